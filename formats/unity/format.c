#include <string.h>

#include "common/rpg/auto_tileset.h"
#include "io/format.h"
#include "unity/rpg_map.h"
#include "unity/tilemaps.h"

static bool probe(void *user, const char *bytes, size_t size)
{
    (void)user;
    return tw_unity_is_text(bytes) || tw_unity_is_binary(bytes, size);
}

/* A binary file names the fields of its scripts, each followed by a 0, which tells a map from the
 * lighting data and terrain that are binary in every project. */
static bool refuse_binary(const tw_input *input)
{
    const char *end = input->held.bytes + input->held.size;
    for (const char *name = input->held.bytes; name < end; name += strlen(name) + 1) {
        if (strcmp(name, "m_tileDataList") == 0 || strcmp(name, "TileMapWidth") == 0)
            return tw_fail(input->job, TW_ERROR_UNSUPPORTED,
                           "this Unity file is binary; " TW_UNITY_FORCE_TEXT);
    }
    return tw_fail(input->job, TW_ERROR_FORMAT,
                   "this Unity file is binary, and shows no sign of a map; if it should have one: "
                   "" TW_UNITY_FORCE_TEXT);
}

static bool refuse_mapless(const tw_unity_scene *scene, const tw_unity_file *file)
{
    if (tw_unity_find_script(file, TW_RPG_AUTO_TILESET_SCRIPT))
        return tw_fail(scene->job, TW_ERROR_FORMAT,
                       "this Unity file has no map in it: it is a tileset of RPG Map Editor; "
                       "give the map, and pass this as --tileset");
    return tw_fail(scene->job, TW_ERROR_FORMAT,
                   "this Unity file has no map in it: no tilemap of Super Tilemap Editor, and no "
                   "map data of RPG Map Editor%s",
                   scene->unseen_prefabs ? "; it uses prefabs that are missing" : "");
}

static bool read_unity(tw_reader *reader)
{
    const tw_unity_file *file = tw_unity_read(reader->input);
    TW_CHECK(file);
    if (file->is_binary)
        return refuse_binary(reader->input);
    tw_unity_document *rpg_map = tw_unity_find_script(file, TW_UNITY_RPG_MAP);
    if (rpg_map)
        return tw_unity_read_rpg_map(reader, rpg_map);

    if (tw_unity_find_script(file, TW_UNITY_TILESET))
        return tw_fail(reader->job, TW_ERROR_FORMAT,
                       "this Unity file has no map in it: it is a tileset of Super Tilemap Editor; "
                       "give the scene or prefab that uses it");

    tw_unity_scene scene;
    tw_unity_tilemap_list tilemaps = {0};
    TW_CHECK(tw_unity_open_scene(reader, file, &scene) &&
             tw_unity_read_tilemaps(reader, &scene, &tilemaps));
    if (tilemaps.count == 0 && !scene.lacks_cells)
        return refuse_mapless(&scene, file);
    tw_warn(reader->job, TW_WARNING_MISSING_MAP, file->path, scene.unseen_prefabs,
            "prefabs are not under %s; if they have tilemaps, those cells are missing",
            scene.assets->root);
    return tw_unity_add_map(reader, tilemaps);
}

static const char *const extensions[] = {"unity", "prefab", "asset", NULL};

static const tw_feature holds[] = {TW_FEATURE_TILESETS,
                                   TW_FEATURE_PROPERTIES,
                                   TW_FEATURE_LAYER_LOOKS,
                                   TW_FEATURE_FLIPPED_TILES,
                                   TW_FEATURE_ROTATED_TILES,
                                   TW_FEATURE_FREE_LAYERS,
                                   TW_FEATURE_GROUPS,
                                   TW_FEATURE_LAYER_GRIDS,
                                   TW_FEATURE_TINTS,
                                   TW_FEATURE_OBLONG_CELLS,
                                   TW_FEATURE_OBLONG_TILES,
                                   TW_FEATURE_ANIMATION,
                                   TW_FEATURE_COLLISION_SHAPES,
                                   TW_FEATURE_BRUSHES,
                                   TW_FEATURE_COMPOSED_TILES,
                                   TW_FEATURE_FOG,
                                   TW_FEATURE_NONE};

const tw_built_in_format tw_unity_format = {
    .format =
        {
            .name = "unity",
            .description = "Super Tilemap Editor and RPG Map Editor maps in Unity's text files",
            .extensions = extensions,
            .holds = holds,
            .probe = probe,
            .read = read_unity,
        },
    .traits = {.holds_more_than_maps = true},
};
