/* The way back. restore.c gives the order of these steps. */
#ifndef TW_CARRY_DEFINED_HOME_H
#define TW_CARRY_DEFINED_HOME_H

#include "carry/defined/shown.h"

/* A map that becomes a level. */
typedef struct {
    tw_map *map;
    const char *base;
    tw_map_note note;
    bool has_carrier, has_note;
    bool is_copy; /* Of another map's file, so its ids are that one's. */
    bool is_resized;
    tw_table objects_by_id;
} tw_level;

typedef struct {
    tw_job *job;
    tw_project *project;
    tw_arena *arena, *scratch;
    tw_notebook book;
    tw_project_note carried;
    TW_LIST(tw_level) levels;

    tw_table sheets;     /* tw_baked_sheet by the shown tileset's address. */
    tw_table made_types; /* By name. */
    tw_table iids;       /* Those that are taken. */
    tw_table defs_by_uid, defs_by_name;
    tw_table looks; /* For layer_defs.c. */
} tw_home;

/* restore.c */

/* Gives an empty or taken iid a new one, which depends only on `owner` and `number`. */
bool tw_claim_iid(tw_home *home, const char **iid, const char *owner, int64_t number);

/* Makes a name that the user chose an identifier that is not in `taken`, and adds it there. */
bool tw_claim_identifier(tw_home *home, tw_table *taken, const char **name, const char *place);

/* Takes every note out of something that is not restored, and counts them. */
size_t tw_strip_notes(const tw_type *type, void *item);

/* tilesets.c */
bool tw_restore_tilesets(tw_home *home);

/* numbering.c */

/* Has a map number its tiles anew. Call the second once its defined layers are filled. */
bool tw_begin_numbering(tw_home *home, tw_map *map, tw_tileset_list *shown);
bool tw_finish_numbering(tw_home *home, tw_map *map, const tw_tileset_list *shown);
/* Leaves the originals, and of the others those that are not ours or are still in use. */
bool tw_list_tilesets(tw_home *home);

/* levels.c */
bool tw_find_levels(tw_home *home);
bool tw_restore_worlds(tw_home *home);

/* entities.c: also the fields of levels. */
bool tw_restore_entities(tw_home *home);

/* layers.c */
bool tw_restore_layers(tw_home *home, tw_level *level);

/* layer_defs.c: a definition is shared by every level, so an edit in one counts for all. */
bool tw_index_layer_defs(tw_home *home);
/* Notes the look of a layer that shows a definition. `fade` is as in its note, and 0 for a layer
 * that has none, and so no say. `name` may be NULL. */
void tw_note_look(tw_home *home, const tw_map *map, const tw_layer *shown, const char *name,
                  double fade);
bool tw_settle_layer_defs(tw_home *home);

#endif
