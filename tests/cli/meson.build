programs = ['arguments', 'batch', 'commands', 'safety']
helpers = files('program.c')
if spng.found()
  programs += 'pictures'
endif
