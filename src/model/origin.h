/* What a load found out about a project's files, for a save to judge what it may replace. It is no
 * part of the model: it is never stored, and a copy of the project has next to none. */
#ifndef TW_MODEL_ORIGIN_H
#define TW_MODEL_ORIGIN_H

#include <tileweave/options.h>
#include <tileweave/project.h>

#include "base/table.h"

/* Which state of its source a conversion was made from. The project and each map have their own,
 * since an editor may save an earlier copy of one map's file among the later ones. */
typedef struct {
    const char *of_project; /* Followed by those of all its maps, with spaces between. Or NULL. */
    tw_table of_maps;       /* By the map's address. */
} tw_carried_fingerprints;

typedef struct {
    const char *path;
    uint32_t checksum;
    /* As the last save in place left it. Only such saves touch this, so that others may run on
     * several threads. */
    uint32_t saved_checksum;
    const char *passed_over; /* A warning of content that the project lacks, or NULL. */
} tw_source_file;

typedef struct {
    tw_string_list inputs;         /* The files that the caller named. */
    TW_LIST(tw_source_file) files; /* Those that were read to their end, but for pictures. */
    TW_LIST(tw_note) notes;        /* The load's warnings and losses. */
    /* The stretch of the project's sources that were missing. A copy does have these two. */
    uint32_t first_missing, missing_count;
    const char *level;             /* The options.level that has chosen its only map, or NULL. */
    tw_table level_files;          /* By a map's address, the path of its .ldtkl. */
    const tw_extra *target_levels; /* See far_references.h. A copy does have these. */
    bool is_one_level;             /* The options picked it from among others. */
    bool was_carried;              /* The project was restored from another editor's file. */
    bool has_new_world;            /* Maps that were in no world have been arranged there. */
    tw_carried_fingerprints carried;
    const char *fingerprint;  /* What tw_sum_up_fingerprints makes of those. */
    const char *outdated_map; /* The name of one that is from another conversion, or NULL. */
    /* A numbering is as a file stored it, and so needs tw_number_all_cells before it grows. */
    bool has_stored_numberings;
    struct tw_changes *changes; /* See edit/changes.h. NULL while it is being loaded. */
    /* What edits keep from one call to the next, by the address of what it is for. */
    tw_table chunk_finders, terrain_sets, terrain_brushes;
} tw_origin;

tw_origin *tw_project_origin(const tw_project *project);

#endif
