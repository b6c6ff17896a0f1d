sources += files('api.c', 'read.c', 'table.c', 'values.c')
