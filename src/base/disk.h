#ifndef TW_BASE_DISK_H
#define TW_BASE_DISK_H

#include <tileweave/options.h>

/* The file callbacks that apply when the caller gives none. */
extern const tw_files tw_disk_files;

#endif
