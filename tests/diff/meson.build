programs = ['every_field', 'meaning']
helpers = files('differences.c')
