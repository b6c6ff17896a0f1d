programs = ['arguments', 'batch', 'commands']
helpers = files('program.c')
if spng.found()
  programs += 'pictures'
endif
