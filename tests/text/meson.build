programs = ['locale', 'saved']
helpers = files('samples.c')
