sources += files(
  'fit.c',
  'foreign_extras.c',
  'misfits.c',
  'own.c',
  'pictures.c',
  'select.c',
  'split.c',
  'unheld.c',
  'unlink.c',
)
subdir('autotile')
subdir('strip')
subdir('bake')
subdir('define')
