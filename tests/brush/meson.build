programs = ['kinds', 'paint', 'files', 'generate', 'editors', 'levels']
helpers = files('scene.c')
