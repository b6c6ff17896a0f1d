programs = ['grid', 'mesh', 'quads']
if spng.found()
  programs += 'pictures'
endif
helpers = files('drawing.c')
