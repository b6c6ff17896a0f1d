sources += files('common.c', 'ids.c', 'passes.c')
