#ifndef TW_IO_BRUSH_FILES_H
#define TW_IO_BRUSH_FILES_H

#include <stdbool.h>

/* Brush files are no format of maps, so no probe knows them. */
bool tw_is_brush_file(const char *text);

#endif
