#ifndef TW_GODOT_WRITE_WRITE_H
#define TW_GODOT_WRITE_WRITE_H

#include "io/format.h"

bool tw_godot_write(tw_writer *writer);

/* The format's `list_unused_files`. */
bool tw_godot_list_unused_files(tw_outputs *outputs, bool has_kept_edits, tw_string_list *paths);

#endif
