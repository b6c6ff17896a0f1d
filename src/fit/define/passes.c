#include "fit/define/passes.h"

const tw_fit_pass tw_define_passes[] = {
    /* From here on a map's layers are a flat list, on whole pixels. */
    {TW_FEATURE_GROUPS, tw_flatten_groups},
    {TW_FEATURE_FREE_LAYERS, tw_drop_layer_settings},

    /* From here on maps are finite and orthogonal, with at most a background for an image. */
    {TW_FEATURE_EMBEDDED_IMAGES, tw_extract_images},
    {TW_FEATURE_PROJECTIONS, tw_square_projections},
    {TW_FEATURE_INFINITE_MAPS, tw_bound_maps},
    {TW_FEATURE_IMAGE_LAYERS, tw_replace_image_layers},

    /* Tilesets are compared by what will be left of them. */
    {TW_FEATURE_PROPERTIES_ANYWHERE, tw_reduce_tile_data},
    {TW_FEATURE_FREE_LAYERS, tw_share_tilesets},
    {TW_FEATURE_COLOR_KEYS, tw_drop_idle_keys},

    /* Objects inherit from their tiles before those are cut, and their pictures go by definition.
     */
    {TW_FEATURE_FREE_OBJECTS, tw_define_types},
    {TW_FEATURE_MIXED_TILESETS, tw_cut_tiles},
    {TW_FEATURE_FREE_LAYERS, tw_define_layers},
    {TW_FEATURE_FREE_LAYERS, tw_gather_worlds},

    /* Iids are made from the final names, and a uid ends a thing's being free. */
    {TW_FEATURE_FREE_NAMES, tw_clean_names},
    {TW_FEATURE_FREE_NAMES, tw_assign_ids},
    {0},
};
