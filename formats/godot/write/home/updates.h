/* How Godot's files are changed where they lie. */
#ifndef TW_GODOT_UPDATES_H
#define TW_GODOT_UPDATES_H

#include "io/update.h"

extern const tw_updater tw_godot_updater;

bool tw_godot_merge_texts(tw_text_merge *merge);

#endif
