/* A save that ships: where its maps go, and what it may replace. Its result lacks much of what the
 * input holds, so it replaces only files that tileweave wrote and that nobody has touched. */
#ifndef TW_IO_SHIPPING_H
#define TW_IO_SHIPPING_H

#include "io/replacement.h"
#include "ship/ship.h"

/* `format` is NULL for that of a folder. */
bool tw_is_shipping(const tw_job *job, const tw_format *format);

/* Whether a save to a folder ships, as it does with any options to a format that fills folders. */
bool tw_ships_folders(const tw_job *job);

/* Whether the options and a path that ends with a slash ask for a folder of maps. */
bool tw_ships_to_folder(const tw_job *job, const char *path);

/* The format that writes such a folder. */
const tw_format *tw_format_of_shipped_folder(tw_job *job);

/* A file in such a folder: that of `link` with this extension, or for "" one with the map's name.
 */
const char *tw_path_in_shipped_folder(tw_outputs *outputs, const char *link, const char *map_name,
                                      const char *extension);

/* Sets `*folder` if `path` was shipped there with other maps, and else to NULL. */
bool tw_find_shipped_folder(tw_job *job, const char *path, const char **folder);

/* A project that is shipped beside the save's own, and its main file in the folder. */
typedef struct {
    const char *source, *path;
} tw_shipped_input;

typedef TW_LIST(tw_shipped_input) tw_shipped_inputs;

/* In place of tw_replacement_begin and tw_replacement_decide. */
bool tw_shipping_begin(tw_replacement *save);
bool tw_shipping_decide(tw_replacement *save, const tw_shipped_inputs *further);

/* Before `copy` is fitted: gives its maps their new paths, where the writer would be too late for
 * that. `bundle` gets to know them. */
bool tw_place_shipped_maps(tw_outputs *outputs, const tw_format *format, tw_project *copy,
                           tw_bundle *bundle);

/* If a save that flattens keeps one level of several: the layers that all would get together. */
bool tw_list_layers_of_all_levels(tw_outputs *outputs, const tw_format *format,
                                  const tw_project *project, tw_layer_list *layers);

#endif
