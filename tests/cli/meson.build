programs = ['arguments', 'batch', 'commands']
helpers = files('program.c')
