/* The passes of tw_define_passes, and what they share.
 *
 * "Free" means not yet defined: a layer or an object without a definition, a property without a
 * field, anything else without a uid. The passes touch only what is free. */
#ifndef TW_DEFINE_PASSES_H
#define TW_DEFINE_PASSES_H

#include "fit/fit.h"

/* In the order that they run; passes.c says what each relies on. */
bool tw_flatten_groups(tw_fit *fit);
bool tw_drop_layer_settings(tw_fit *fit);
bool tw_extract_images(tw_fit *fit);
bool tw_reduce_tile_data(tw_fit *fit);
bool tw_square_projections(tw_fit *fit);
bool tw_bound_maps(tw_fit *fit);
bool tw_replace_image_layers(tw_fit *fit);
bool tw_share_tilesets(tw_fit *fit);
bool tw_drop_idle_keys(tw_fit *fit);
bool tw_define_types(tw_fit *fit);
bool tw_cut_tiles(tw_fit *fit);
bool tw_define_layers(tw_fit *fit);
bool tw_gather_worlds(tw_fit *fit);
bool tw_clean_names(tw_fit *fit);
bool tw_assign_ids(tw_fit *fit);

/* A place in a walk over the layers of all maps, once groups are gone. It starts zeroed. */
typedef struct {
    tw_map *map;
    tw_layer *layer;
    uint32_t map_index, next_layer;
    bool takes_defined; /* It visits the layers with a definition too. */
} tw_layer_walk;

bool tw_next_free_layer(const tw_project *project, tw_layer_walk *walk);

/* A kind of note for what the target cannot show: it is carried if there is a trail, else lost. */
#define TW_NOTE_HIDDEN ((tw_note_kind)(TW_NOTE_LOST + 1))

/* tw_report, which also takes TW_NOTE_HIDDEN. What is carried gets one short line for each kind. */
void tw_report_fate(tw_fit *fit, tw_note_kind kind, tw_feature feature, const char *where,
                    size_t count, const char *message);

/* A warning that something will look wrong, if there is a trail. Without one it is a loss. */
void tw_warn_of_look(tw_fit *fit, tw_warning warning, const tw_map *map, const tw_layer *layer,
                     size_t count, const char *message);

/* tw_report_fate for a place in a map. `layer` may be NULL. */
void tw_report_in_map(tw_fit *fit, tw_note_kind kind, tw_feature feature, const tw_map *map,
                      const tw_layer *layer, size_t count, const char *message);

/* tw_report_fate for a place such as: tileset "water". */
void tw_report_in_named(tw_fit *fit, tw_note_kind kind, tw_feature feature, const char *noun,
                        const char *name, size_t count, const char *message);

/* Coordinates are kept within this, so that a few of them add up without overflow. */
enum {
    TW_FARTHEST = 1 << 28
};

/* The nearest whole number that is no farther out than TW_FARTHEST. */
int32_t tw_nearest_pixel(double value);

/* The cell that a coordinate falls in, or the nearest one inside the map. */
double tw_cell_inside(double position, int32_t side, int32_t map_length, bool *is_exact);

/* Quotients for a positive divisor. */
int64_t tw_divide_down(int64_t value, int64_t divisor);
int64_t tw_divide_up(int64_t value, int64_t divisor);

/* The side of the square cells that stand in for cells or tiles of this size. */
int32_t tw_square_side(int32_t width, int32_t height);

/* That of the first map, for what belongs to no map. */
int32_t tw_usual_side(const tw_project *project);

/* A colour for the definition of that index, which stands out from those before it. */
tw_color tw_distinct_color(uint32_t index);

/* Finds the most frequent of a run of keys; of equals, the first to get there. It starts zeroed. */
typedef struct {
    tw_table counts;
    uint64_t winner;
    size_t lead; /* The winner's count. */
} tw_tally;

bool tw_tally_add(tw_arena *arena, tw_tally *tally, uint64_t key);

#endif
