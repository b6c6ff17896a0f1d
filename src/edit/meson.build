sources += files(
  'cells.c',
  'changes.c',
  'edit.c',
  'fog.c',
  'maps.c',
  'objects.c',
  'paint.c',
  'properties.c',
  'setter.c',
  'state.c',
  'tilesets.c',
)
