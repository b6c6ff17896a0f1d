programs = ['locale', 'mishaps', 'saved']
helpers = files('marks.c', 'samples.c')
if spng.found()
  programs += 'strings'
endif
