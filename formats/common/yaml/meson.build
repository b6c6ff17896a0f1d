if libyaml.found()
  sources += files('guids.c', 'read.c', 'surrogates.c', 'unity_file.c')
endif
