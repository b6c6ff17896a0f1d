programs = ['arguments', 'batch', 'commands', 'safety', 'text']
helpers = files('program.c')
if spng.found()
  programs += 'pictures'
endif
