sources += files('json_parse.c', 'json_place.c', 'json_print.c', 'json_read.c', 'json_scan.c', 'json_write.c')
subdir('xml')
