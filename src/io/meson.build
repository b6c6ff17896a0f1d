sources += files('features.c', 'load.c', 'registry.c', 'save.c', 'syntax.c')
