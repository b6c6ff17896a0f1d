sources += files('events.c', 'format.c', 'game.c', 'map.c', 'tileset.c')
formats += ['rpgmaker']
