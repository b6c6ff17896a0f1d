programs = ['kinds', 'paint', 'files', 'generate', 'editors']
helpers = files('scene.c')
