sources += files('aseprite.c', 'bitmap.c', 'size.c', 'substitute.c')
