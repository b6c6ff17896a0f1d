sources += files('aseprite.c', 'bitmap.c', 'bmp.c', 'jpeg.c', 'pixels.c', 'png.c', 'size.c', 'substitute.c', 'webp.c')
save_sources += files('area.c')
