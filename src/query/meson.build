sources += files('collision.c', 'find.c', 'position.c', 'properties.c', 'shapes.c')
