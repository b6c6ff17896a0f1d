/* Brush files: see docs/brushes.md. */
#ifndef TW_BRUSH_FILE_H
#define TW_BRUSH_FILE_H

#include "brush/kinds.h"
#include "common/json_read.h"

/* One brush of a file, as it is read. */
typedef struct {
    const tw_json *json;
    const cJSON *node;
    tw_project *project;
    const tw_table *brushes_by_name; /* Those of the file. */

    tw_brush_kind kind; /* A copy, since the file may change its pieces. */
    tw_quarters cases[TW_CASE_COUNT];
    tw_brush_plan plan;
    tw_brush *brush;
} tw_brush_entry;

/* On failure the project may have gained some of the file's brushes and tilesets. */
bool tw_read_brush_file(tw_job *job, tw_project *project, const char *path);

/* Applies the entry's "table", once all the file's brushes are made. */
bool tw_read_brush_table(tw_brush_entry *entry);

/* Fails unless `node` is an object whose keys are all in `keys`, which ends with NULL. */
bool tw_brush_check_keys(const tw_json *json, const cJSON *node, const char *const *keys);

/* A whole number in a range. Like the next, it leaves its result alone for a NULL node. */
bool tw_brush_read_number(const tw_json *json, const cJSON *node, int32_t low, int32_t high,
                          int32_t *value);

/* Two of those, as [x, y]. */
bool tw_brush_read_pair(const tw_json *json, const cJSON *node, int32_t low, int32_t high,
                        int32_t pair[2]);

/* Four pieces of the entry's block. */
bool tw_brush_read_quarters(const tw_brush_entry *entry, const cJSON *node, tw_quarters *quarters);

/* A list of tiles of the entry's sheet with their "weights", which are NULL if `owner` has none. */
bool tw_brush_read_tiles(const tw_brush_entry *entry, const cJSON *owner, tw_brush_plan *into);

/* The brush of the file that a string names. */
const tw_brush *tw_brush_read_name(const tw_brush_entry *entry, const cJSON *node);

#endif
