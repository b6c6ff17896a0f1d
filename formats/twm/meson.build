sources += files('format.c', 'merge.c', 'one_map.c', 'read.c', 'section.c')
save_sources += files('unresolve.c', 'write.c')
formats += ['twm']
