programs = ['carry']
