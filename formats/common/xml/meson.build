sources += files('read.c', 'write.c')
