if libyaml.found()
  sources += files('guids.c', 'read.c', 'unity_file.c')
endif
