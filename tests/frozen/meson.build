programs = ['first']
