sources += files('cells.c', 'edit.c', 'fog.c', 'maps.c', 'objects.c', 'properties.c', 'tilesets.c')
