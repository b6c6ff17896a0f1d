sources += files('format.c', 'merge.c', 'read.c', 'section.c', 'unresolve.c', 'write.c')
formats += ['twm']
