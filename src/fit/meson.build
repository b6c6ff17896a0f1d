sources += files('fit.c', 'foreign_extras.c', 'pictures.c', 'regrid.c', 'select.c', 'unlink.c')
subdir('bake')
subdir('define')
