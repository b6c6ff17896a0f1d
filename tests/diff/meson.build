programs = ['every_field', 'meaning']
