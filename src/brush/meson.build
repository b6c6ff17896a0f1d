sources += files(
  'choose.c',
  'compose.c',
  'grid.c',
  'kinds.c',
  'make.c',
  'mask.c',
  'paint.c',
  'resolve.c',
  'store.c',
)
