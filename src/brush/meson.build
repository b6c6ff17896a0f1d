sources += files(
  'art.c',
  'built_in.c',
  'choose.c',
  'compose.c',
  'generate.c',
  'grid.c',
  'kinds.c',
  'make.c',
  'mask.c',
  'resolve.c',
  'shortcuts.c',
  'store.c',
)
