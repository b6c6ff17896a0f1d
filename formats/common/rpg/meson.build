sources += files('art.c', 'editor_art.c', 'runs.c', 'sheets.c', 'stand_in.c', 'tree.c')
