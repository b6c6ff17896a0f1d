#ifndef TW_GODOT_WRITE_WRITE_H
#define TW_GODOT_WRITE_WRITE_H

#include "io/format.h"

bool tw_godot_write(tw_writer *writer);

#endif
