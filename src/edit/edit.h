/* What the editing functions share. */
#ifndef TW_EDIT_EDIT_H
#define TW_EDIT_EDIT_H

#include <tileweave/edit.h>

#include "base/job.h"
#include "model/project.h"

/* One call of an editing function. */
typedef struct {
    tw_job *job; /* `own`, or that of the load or save whose options were given. */
    tw_project *project;
    tw_arena *arena;
    tw_job own;
} tw_edit;

/* Call tw_edit_end even if this fails. */
bool tw_edit_begin(tw_edit *edit, tw_project *project, const tw_options *options);
bool tw_edit_end(tw_edit *edit, bool succeeded, tw_error *error);

/* Fails for a wrong argument unless `condition` holds. */
static inline bool tw_edit_expect(tw_edit *edit, bool condition, const char *cause)
{
    if (!condition)
        tw_fail(edit->job, TW_ERROR_ARGUMENT, "%s", cause);
    return condition;
}

/* Options for the calls that a format of one's own makes, which tie them to `job`. */
tw_options tw_options_within(tw_job *job);

/* Their callbacks, whose `user` is that job. */
void tw_pass_note_on(void *user, const tw_note *note);
bool tw_pass_progress_on(void *user, const char *path, uint64_t done, uint64_t total);

/* Sets `*field` to a copy of `text`, or to "" for NULL. */
bool tw_edit_string(tw_edit *edit, const char **field, const char *text);

tw_image *tw_edit_image(tw_edit *edit, const char *path, const char *owner);

/* Each fails unless the thing is the project's, and a layer the map's. */
bool tw_edit_check_map(tw_edit *edit, const tw_map *map);
bool tw_edit_check_layer(tw_edit *edit, const tw_map *map, const tw_layer *layer);
bool tw_edit_check_tileset(tw_edit *edit, const tw_tileset *tileset);

/* Fails unless the tile's tileset has it, and its flags suit the map. */
bool tw_edit_check_tile(tw_edit *edit, const tw_map *map, tw_tile_ref tile);

/* Adds a chunk of empty cells to a tile or value layer. */
bool tw_edit_add_chunk(tw_edit *edit, tw_map *map, tw_layer *layer, tw_rect area);

/* Adds a property for each field, at its default. */
bool tw_edit_add_fields(tw_edit *edit, const tw_field_list *fields, tw_property_list *properties);

/* Whether a TW_LIST of pointers has `item`. It looks at the newest first. */
bool tw_has_pointer(const void *items, uint32_t count, const void *item);

/* Takes `item` out of a TW_LIST of pointers. False if it is not there. */
bool tw_remove_pointer(void *items, uint32_t *count, const void *item);

/* The smallest rectangle that holds both. One without width holds nothing. */
tw_rect tw_rect_union(tw_rect a, tw_rect b);

#endif
