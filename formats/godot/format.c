#include "io/format.h"
#include "base/text.h"
#include "godot/fit/passes.h"
#include "godot/read/map.h"
#include "godot/write/home/updates.h"
#include "godot/write/write.h"
#include "model/tileset.h"
#include "model/wang_centers.h"

static bool probe(void *user, const char *bytes, size_t size)
{
    (void)user, (void)size;
    return tw_godot_is_text(bytes) || tw_godot_is_binary(bytes);
}

static bool read_resource(tw_godot_reader *reader, const tw_godot_file *file)
{
    if (!tw_equal(tw_godot_string(file->sections.items[0]->heading, "type"), "TileSet"))
        return tw_fail(reader->job, TW_ERROR_FORMAT,
                       "this Godot resource is neither a scene nor a TileSet");
    if (!file->resource)
        return tw_fail(reader->job, TW_ERROR_INVALID,
                       "it has no [resource], so it may be cut short");
    const tw_godot_tile_set *set = tw_godot_read_tile_set(reader, file->resource, "", false);
    TW_CHECK(set);
    tw_godot_grid grid = tw_godot_grid_4(set->values);
    /* Godot 3 has its grid in the scene, so the first tile stands in for a cell. */
    if (set->is_godot_3 && set->tiles.count) {
        grid.cell = (tw_point){set->tiles.items[0]->rect.width, set->tiles.items[0]->rect.height};
        grid.anchor = TW_GODOT_FROM_TOP_LEFT;
    }
    return tw_godot_show_tile_set(reader, &grid, set, NULL);
}

bool tw_godot_read_content(tw_godot_reader *reader, const tw_godot_file *file)
{
    bool is_scene = tw_equal(file->sections.items[0]->text, "gd_scene");
    return is_scene ? tw_godot_read_map(reader, file) : read_resource(reader, file);
}

static bool read_godot(tw_reader *call)
{
    tw_job *job = call->job;
    tw_godot_reader *reader =
        tw_table_entry(&job->scratch, &call->linked, "res://", sizeof *reader);
    TW_CHECK(reader);
    if (!reader->job)
        *reader = (tw_godot_reader){job, call->project, call->arena, &job->scratch};
    reader->spent = 0;
    const tw_godot_file *file = tw_godot_read_file(reader, call->input);
    TW_CHECK(file && tw_godot_read_content(reader, file));
    for (uint32_t i = 0; i < reader->tilesets.count; i++) {
        tw_tileset *tileset = reader->tilesets.items[i];
        if (tileset->tiles_by_id.count != tileset->tiles.count)
            TW_CHECK(tw_tileset_reindex(call->arena, tileset));
    }
    return true;
}

static const char *const extensions[] = {"tscn", "tres", NULL};

static const tw_feature holds[] = {TW_FEATURE_TILESETS,
                                   TW_FEATURE_OBJECTS,
                                   TW_FEATURE_PROPERTIES,
                                   TW_FEATURE_LAYER_LOOKS,
                                   TW_FEATURE_FLIPPED_TILES,
                                   TW_FEATURE_ROTATED_TILES,
                                   TW_FEATURE_PROJECTIONS,
                                   TW_FEATURE_INFINITE_MAPS,
                                   TW_FEATURE_OBLONG_CELLS,
                                   TW_FEATURE_FREE_LAYERS,
                                   TW_FEATURE_LAYER_GRIDS,
                                   TW_FEATURE_TINTS,
                                   TW_FEATURE_MIXED_TILESETS,
                                   TW_FEATURE_UNKNOWN_TILES,
                                   TW_FEATURE_COLLECTIONS,
                                   TW_FEATURE_OBLONG_TILES,
                                   TW_FEATURE_TILE_OFFSETS,
                                   TW_FEATURE_ANIMATION,
                                   TW_FEATURE_COLLISION_SHAPES,
                                   TW_FEATURE_WANG_SETS,
                                   TW_FEATURE_FREE_OBJECTS,
                                   TW_FEATURE_SHAPES,
                                   TW_FEATURE_OBJECT_ROTATION,
                                   TW_FEATURE_OBJECT_VISIBILITY,
                                   TW_FEATURE_FRACTIONS,
                                   TW_FEATURE_PIVOTS,
                                   TW_FEATURE_PROPERTIES_ANYWHERE,
                                   TW_FEATURE_NESTED_VALUES,
                                   TW_FEATURE_FREE_NAMES,
                                   TW_FEATURE_SEVERAL_MAPS,
                                   TW_FEATURE_RENDER_ORDERS,
                                   TW_FEATURE_PARTIAL_CELLS,
                                   TW_FEATURE_GROUPS,
                                   TW_FEATURE_IMAGE_LAYERS,
                                   TW_FEATURE_BLEND_MODES,
                                   TW_FEATURE_TEXT,
                                   TW_FEATURE_MEMBER_TYPES,
                                   TW_FEATURE_FIELD_VALUES,
                                   TW_FEATURE_FAR_REFERENCES,
                                   TW_FEATURE_IIDS,
                                   TW_FEATURE_ANY_TEXT,
                                   TW_FEATURE_NONE};

const tw_built_in_format tw_godot_format = {
    .format =
        {
            .name = "godot",
            .description = "Godot 3 and 4 scenes and tile sets",
            .extensions = extensions,
            .holds = holds,
            .probe = probe,
            .read = read_godot,
            .write = TW_IF_SAVING(tw_godot_write),
        },
    .extras = (const char *const[]){TW_GODOT_FAMILY, TW_FOLDER_FAMILY, TW_WANG_CENTERS, NULL},
    .passes = TW_IF_SAVING(tw_godot_passes),
    .traits = {.project_file = "project.godot",
               .tileset_extension = TW_GODOT_TILE_SET_EXTENSION,
               .holds_more_than_maps = true,
               .fills_folders = true},
    .carries_nothing = true,
    .list_unused_files = TW_IF_SAVING(tw_godot_list_unused_files),
    .updater = TW_IF_SAVING(&tw_godot_updater),
};
