programs = ['first', 'second']
helpers = files('frozen.c')
