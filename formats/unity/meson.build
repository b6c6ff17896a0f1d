if libyaml.found()
  sources += files(
    'brushes.c',
    'cells.c',
    'format.c',
    'layout.c',
    'order.c',
    'quarters.c',
    'rpg_map.c',
    'scene.c',
    'tile_data.c',
    'tilemaps.c',
    'tileset.c',
  )
  formats += ['unity']
endif
