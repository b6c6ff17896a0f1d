sources += files('restore.c')
