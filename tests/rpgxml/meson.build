programs = ['read', 'write']
helpers = files('maps.c')
