sources += files('cells.c', 'layers.c', 'passes.c', 'project.c')
