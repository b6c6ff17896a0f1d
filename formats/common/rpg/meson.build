sources += files('art.c', 'editor_art.c', 'runs.c', 'sheets.c', 'stand_in.c', 'tree.c')
if libyaml.found()
  sources += files('auto_tileset.c')
endif
