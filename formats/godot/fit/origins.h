/* Where tilesets and images came from, which names the files that several saves share. */
#ifndef TW_GODOT_FIT_ORIGINS_H
#define TW_GODOT_FIT_ORIGINS_H

#include "fit/fit.h"

#define TW_GODOT_SHARED_FOLDER "tilesets"

/* An extra of a tileset or an image: the path that it had before it was unlinked or bundled. */
#define TW_GODOT_ORIGIN_KEY "origin"

/* The pass that adds those. It follows the one that replaces images. */
bool tw_godot_note_origins(tw_fit *fit);

/* In any case, as Godot has it. The list ends with NULL. */
bool tw_godot_has_extension(const char *const *extensions, const char *path);
bool tw_godot_can_load(const tw_image *image);

/* As tw_image_bitmap, also for an image whose copy in a bundle is not yet in its place. */
const tw_bitmap *tw_godot_image_bitmap(tw_job *job, const tw_image *image);

/* The start of `name`, and then the hash. */
const char *tw_godot_shared_name(tw_arena *arena, const char *name, uint64_t hash);

/* Whether the file has such a name, to which a rebuilt image adds the id of its atlas. */
bool tw_godot_is_shared_file(const char *path);

/* tw_fit_save_bitmap for the shared folder. `bitmap` must outlast the job. */
tw_image *tw_godot_save_shared_image(tw_fit *fit, const char *name, const tw_bitmap *bitmap);

#endif
