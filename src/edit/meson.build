sources += files(
  'cells.c',
  'edit.c',
  'fog.c',
  'maps.c',
  'objects.c',
  'paint.c',
  'properties.c',
  'setter.c',
  'tilesets.c',
)
