#include "godot/fit/passes.h"

#include "base/root.h"
#include "base/text.h"
#include "fit/report.h"
#include "godot/fit/origins.h"
#include "godot/write/scene.h"
#include "io/shipping.h"
#include "model/properties.h"
#include "model/walk.h"

static bool drop_maps_for_tile_set(tw_fit *fit)
{
    tw_project *project = fit->project;
    if (strcasecmp(tw_path_extension(fit->outputs->path), TW_GODOT_TILE_SET_EXTENSION) != 0)
        return true;
    tw_report(fit->job, TW_NOTE_LOST, TW_FEATURE_SEVERAL_MAPS, "the project", project->maps.count,
              "maps, as a .tres holds only their tiles");
    project->maps.count = project->worlds.count = 0;
    return project->tilesets.count ||
           tw_fail(fit->job, TW_ERROR_ARGUMENT, "there is no tileset to save");
}

static bool keep_exported(tw_arena *scratch, const tw_table *classes, tw_layer_list *layers)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layers->count; i++) {
        tw_layer *layer = layers->items[i];
        tw_property_list properties = {0};
        TW_CHECK(tw_merge_class_properties(scratch, classes, layer->class_name, TW_USE_LAYER,
                                           &layer->properties, &properties) &&
                 keep_exported(scratch, classes, &layer->layers));
        if (!tw_godot_is_on(&properties, "noExport"))
            layers->items[kept++] = layer;
    }
    layers->count = kept;
    return true;
}

/* Tiled's own exporter leaves out the layers that have the property noExport. */
static bool drop_unexported_layers(tw_fit *fit)
{
    tw_table classes = {0};
    TW_CHECK(tw_index_classes(&fit->job->scratch, fit->project, &classes));
    for (uint32_t i = 0; i < fit->project->maps.count; i++)
        TW_CHECK(keep_exported(&fit->job->scratch, &classes, &fit->project->maps.items[i]->layers));
    return true;
}

/* Godot has no rules, so terrains are all that can be painted with in their place. */
static bool ask_for_terrains(tw_fit *fit)
{
    const tw_layer_def_list *definitions = &fit->project->layer_defs;
    for (uint32_t i = 0; i < definitions->count; i++)
        fit->job->options.terrains |= definitions->items[i]->rule_groups.count > 0;
    return true;
}

/* Images */

typedef struct {
    tw_fit *fit;
    tw_table redrawn; /* By colour key and path. */
} image_work;

/* Godot goes by a file's extension, so any other might be loaded as a script or a scene. */
static bool is_texture(const char *path)
{
    return tw_godot_can_load(&(tw_image){path});
}

static const tw_image *redraw(image_work *work, const tw_image *image, const tw_bitmap *pixels)
{
    tw_fit *fit = work->fit;
    tw_arena *scratch = &fit->job->scratch;
    char color[TW_NUMBER_SIZE];
    tw_format_color(color, image->color_key);
    const char *key = tw_sprintf(scratch, "%s %s", color, image->path);
    const char *name = *image->path ? tw_path_stem(scratch, image->path) : "image";
    TW_CHECK(key && name);
    tw_image *made = *image->path ? tw_table_get(&work->redrawn, key) : NULL;
    if (made)
        return made;
    const char *shared_name =
        tw_godot_shared_name(scratch, name, tw_hash_pixels(TW_HASH_START, pixels));
    made = shared_name ? tw_godot_save_shared_image(fit, shared_name, pixels) : NULL;
    if (image->color_key.is_set)
        tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_COLOR_KEYS, name, 1,
                  "transparent colours, in copies of their images");
    else if (image->bytes.count)
        tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_EMBEDDED_IMAGES, name, 1,
                  "embedded images, as files");
    else
        tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_NONE, name, 1,
                  "images that Godot cannot import, as PNG files");
    return made && tw_table_put(scratch, &work->redrawn, key, made) ? made : NULL;
}

static bool replace_image(image_work *work, tw_image *image, bool is_loadable)
{
    const tw_bitmap *pixels = tw_image_bitmap(work->fit->job, image);
    TW_CHECK(pixels);
    if (pixels->pixels) {
        const tw_image *made = redraw(work, image, pixels);
        TW_CHECK(made);
        *image = *made;
    } else if (!is_loadable) {
        tw_report(work->fit->job, TW_NOTE_LOST, TW_FEATURE_TILESETS, image->path, 1,
                  "images that Godot cannot import; name a PNG of each with --image OLD=NEW.png");
        image->path = "";
        image->bytes.count = 0;
        image->is_missing = true;
    }
    return true;
}

static bool fit_image(void *work, const tw_type *type, void *item)
{
    (void)type;
    tw_image *image = item;
    bool is_loadable =
        *image->path ? is_texture(image->path) : !image->bytes.count || tw_is_embedded_png(image);
    return (is_loadable && !image->color_key.is_set) || replace_image(work, image, is_loadable);
}

/* tw_extract_images leaves the images of a collection embedded, but here each is a texture. */
static bool extract_tile_image(void *work, const tw_type *type, void *item)
{
    (void)type;
    tw_image *image = ((tw_tile *)item)->image;
    return !image || !image->bytes.count || replace_image(work, image, false);
}

static bool fit_images(tw_fit *fit)
{
    image_work work = {fit};
    return tw_each_owned(&tw_project_type, fit->project, &tw_image_type, fit_image, &work) &&
           tw_each_owned(&tw_project_type, fit->project, &tw_tile_type, extract_tile_image, &work);
}

/* Scenes, and the properties that name files */

typedef struct {
    tw_fit *fit;
    tw_table scenes; /* The path of each, by the real path of its map. */
    tw_table name_counts;
    tw_godot_project project;
} link_work;

/* Maps of one name are told apart by their folders, as numbers would shift when one is added. */
static const char *name_of_scene(link_work *work, const tw_map *map)
{
    tw_arena *scratch = &work->fit->job->scratch;
    const unsigned *namesakes = tw_table_get(&work->name_counts, map->name);
    const char *name = *map->name ? map->name : "map";
    if (*namesakes < 2 || !*map->path)
        return name;
    const char *path = tw_path_absolute(scratch, map->path);
    const char *folder = path ? tw_path_folder(scratch, path) : NULL;
    return folder ? tw_sprintf(scratch, "%s_%s", tw_path_name(folder), name) : NULL;
}

static const char *path_of_scene(link_work *work, const tw_map *map, const char *link)
{
    tw_outputs *outputs = work->fit->outputs;
    if (tw_godot_saves_one_scene(outputs, work->fit->project))
        return outputs->path;
    const char *name = name_of_scene(work, map);
    TW_CHECK(name);
    return tw_stands_for_folder(outputs->path)
               ? tw_path_in_shipped_folder(outputs, link, name, "tscn")
               : tw_companion_path(outputs, NULL, name, "tscn");
}

static bool count_names(link_work *work)
{
    const tw_map_list *maps = &work->fit->project->maps;
    for (uint32_t i = 0; i < maps->count; i++) {
        unsigned *count = tw_table_entry(&work->fit->job->scratch, &work->name_counts,
                                         maps->items[i]->name, sizeof *count);
        TW_CHECK(count);
        ++*count;
    }
    return true;
}

static bool place_scenes(link_work *work)
{
    tw_fit *fit = work->fit;
    const char *const *links = fit->job->options.map_files;
    for (uint32_t i = 0; i < fit->project->maps.count; i++) {
        tw_map *map = fit->project->maps.items[i];
        const char *link = links && *links ? *links++ : tw_file_in_folder(map->extras);
        const char *path = path_of_scene(work, map, link);
        const char *former = *map->path ? tw_real_path(fit->job, map->path) : "";
        char *kept = path ? tw_sprintf(&fit->job->scratch, "%s", path) : NULL;
        TW_CHECK(kept && former && tw_table_put(&fit->job->scratch, &work->scenes, former, kept));
        if (!tw_godot_saves_one_scene(fit->outputs, fit->project))
            map->path = path;
    }
    return true;
}

/* Godot runs none of these, so a bundle may bring them into the project. */
static bool is_plain_data(const char *path)
{
    static const char *const extensions[] = {"ogg", "wav", "mp3", "ogv",  "ttf", "otf",
                                             "txt", "csv", "xml", "json", NULL};
    return is_texture(path) || tw_godot_has_extension(extensions, path);
}

/* A property that names a map of this save comes to name its scene. One that a bundle must not copy
 * becomes text. */
static bool fit_link(void *context, const tw_type *type, void *item)
{
    (void)type;
    link_work *work = context;
    tw_job *job = work->fit->job;
    tw_outputs *outputs = work->fit->outputs;
    tw_property *property = item;
    if (property->type != TW_VALUE_FILE || !*property->as.string ||
        tw_is_url(job, property->as.string))
        return true;
    const char *path = property->as.string;
    const char *real_path = tw_real_path(job, path);
    TW_CHECK(real_path);
    const char *scene = tw_table_get(&work->scenes, real_path);
    if (!scene && (!job->options.bundle || is_plain_data(path)))
        return true;
    TW_CHECK(work->project.job || tw_godot_find_project(outputs, &work->project));
    const char *link = tw_godot_res_path(&work->project, scene ? scene : path);
    TW_CHECK(link);
    tw_report(job, TW_NOTE_LOST, TW_FEATURE_PROPERTIES, path, !*link,
              "files that a property names and that are not bundled, as they may be scripts");
    property->type = TW_VALUE_STRING;
    property->as.string = *link ? link : tw_path_link(&job->scratch, outputs->path, path);
    return property->as.string != NULL;
}

static bool fit_links(tw_fit *fit)
{
    link_work work = {fit};
    return count_names(&work) && place_scenes(&work) &&
           tw_each_owned(&tw_project_type, fit->project, &tw_property_type, fit_link, &work);
}

const tw_fit_pass tw_godot_passes[] = {
    {TW_FEATURE_NONE, drop_maps_for_tile_set},
    {TW_FEATURE_NONE, drop_unexported_layers},
    {TW_FEATURE_RULES, ask_for_terrains},
    {TW_FEATURE_NONE, fit_images},
    {TW_FEATURE_NONE, tw_godot_note_origins},
    {TW_FEATURE_NONE, fit_links},
    {0},
};
