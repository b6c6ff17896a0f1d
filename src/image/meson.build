sources += files('bitmap.c', 'size.c')
