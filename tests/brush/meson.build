programs = ['kinds', 'paint']
helpers = files('scene.c')
