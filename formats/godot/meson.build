sources += files(
  'files.c',
  'format.c',
  'grid.c',
  'parse.c',
  'read/cells.c',
  'read/map.c',
  'read/nodes.c',
  'read/objects.c',
  'read/properties.c',
  'read/shapes.c',
  'read/tile_set_3.c',
  'read/tile_set_4.c',
  'read/tiles.c',
  'values.c',
)
save_sources += files(
  'write/text.c',
)
formats += ['godot']
