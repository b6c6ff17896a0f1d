#include "io/shipping.h"

#include "base/disk.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "io/folder.h"
#include "io/registry.h"
#include "io/save.h"
#include "io/update.h"
#include "model/level_choice.h"
#include "model/sources.h"

enum {
    WIDEST_EXTRUSION = 256
};

#define ASSETS "assets"
#define FLAGS "--pack, --trim, --extrude, --bundle or --flatten"

bool tw_is_shipping(const tw_job *job, const tw_format *format)
{
    bool has_own_passes = tw_format_holds(format, TW_FEATURE_DEFINITIONS) &&
                          !tw_format_holds(format, TW_FEATURE_FREE_LAYERS);
    return tw_asks_to_ship(&job->options, has_own_passes);
}

static bool fills_folders(const tw_format *format)
{
    return tw_traits_of(format)->fills_folders;
}

bool tw_ships_folders(const tw_job *job)
{
    return tw_is_shipping(job, NULL) || fills_folders(tw_find_format(job->options.to));
}

bool tw_ships_to_folder(const tw_job *job, const char *path)
{
    return tw_ships_folders(job) && !*tw_path_name(path);
}

const tw_format *tw_format_of_shipped_folder(tw_job *job)
{
    if (fills_folders(tw_find_format(job->options.to)))
        return tw_find_format(job->options.to);
    const tw_format *world = tw_require_format(job, "world", true);
    const tw_format *named =
        job->options.to ? tw_require_format(job, job->options.to, true) : world;
    TW_CHECK(world && named);
    if (tw_equal(named->name, "lua"))
        return named;
    if (tw_are_of_one_editor(world, named))
        return world;
    tw_fail(job, TW_ERROR_ARGUMENT,
            "a folder takes maps as tmx, tmj, lua or godot; name a file for %s", named->name);
    return NULL;
}

/* The maps' files */

static bool refuse_source(tw_job *job, const char *path)
{
    tw_fail(job, TW_ERROR_ARGUMENT,
            "this is one of the sources, which a save with " FLAGS " never replaces; write to "
            "another place");
    return tw_locate(job, "%s", path);
}

/* A file of a folder is one that the caller asked for, so it gets no other name to spare a source.
 */
const char *tw_path_in_shipped_folder(tw_outputs *outputs, const char *link, const char *map_name,
                                      const char *extension)
{
    tw_job *job = outputs->job;
    tw_arena *scratch = &job->scratch;
    const char *subfolder = link != tw_path_name(link) ? tw_path_folder(scratch, link) : "";
    const char *name = *link ? tw_path_stem(scratch, link) : map_name;
    TW_CHECK(subfolder && name);
    const char *usual =
        tw_sprintf(scratch, "%.*s%s%s%s.%s", (int)(tw_path_name(outputs->path) - outputs->path),
                   outputs->path, subfolder, *subfolder ? "/" : "", name, extension);
    bool is_input = false;
    TW_CHECK(usual && tw_outputs_is_input(outputs, usual, &is_input) &&
             (!is_input || refuse_source(job, usual)));
    return tw_companion_path(outputs, subfolder, name, extension);
}

static const char *extension_of_maps(const tw_job *job)
{
    const tw_format *named = job->options.to ? tw_find_format(job->options.to) : NULL;
    return named && !tw_equal(named->name, "world") ? named->extensions[0] : "tmx";
}

static bool note_new_file(tw_job *job, tw_bundle *bundle, const char *former, const char *path)
{
    return path && (!*former || tw_note_new_path(job, bundle, former, path));
}

bool tw_place_shipped_maps(tw_outputs *outputs, const tw_format *format, tw_project *copy,
                           tw_bundle *bundle)
{
    tw_job *job = outputs->job;
    const char *level = job->options.level;
    const char *const *links = job->options.map_files;
    tw_map *only = NULL;
    TW_CHECK(!level || !*level || tw_look_for_level(job, copy, &only));
    bool is_folder = tw_stands_for_folder(outputs->path);
    if (fills_folders(format))
        return true;
    outputs->has_placed_maps =
        is_folder || (job->options.bundle && tw_equal(format->name, "world"));
    for (uint32_t i = 0; i < copy->maps.count; i++) {
        tw_map *map = copy->maps.items[i];
        const char *link = links && *links ? *links++ : tw_file_in_folder(map->extras);
        const char *name = *map->name ? map->name : "map";
        if (only && map != only)
            continue;
        if (!outputs->has_placed_maps) {
            TW_CHECK(tw_format_holds(format, TW_FEATURE_SEVERAL_MAPS) ||
                     note_new_file(job, bundle, map->path, outputs->path));
            continue;
        }
        const char *path =
            is_folder ? tw_path_in_shipped_folder(outputs, link, name, extension_of_maps(job))
                      : tw_companion_path(outputs, NULL, name, extension_of_maps(job));
        TW_CHECK(note_new_file(job, bundle, map->path, path));
        map->path = path;
    }
    return true;
}

/* The layers of levels that are left out */

typedef struct {
    tw_arena *arena;
    tw_layer_list *layers;
    bool is_complete;
} layer_listing;

static bool list_layers(const layer_listing *listing, const tw_layer_list *layers)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        tw_layer *example = TW_NEW(listing->arena, tw_layer);
        TW_CHECK(example && TW_PUSH(listing->arena, *listing->layers, example));
        example->kind = layers->items[i]->kind;
        example->is_visible = layers->items[i]->is_visible;
        example->name = tw_copy_string(listing->arena, layers->items[i]->name);
        TW_CHECK(example->name);
    }
    return true;
}

static void on_all_fitted(void *user, const tw_project *fitted)
{
    layer_listing *listing = user;
    listing->is_complete = list_layers(listing, &fitted->maps.items[0]->layers);
}

/* Only fitting tells how many layers a level needs, so this is a dry run of the whole project. */
bool tw_list_layers_of_all_levels(tw_outputs *outputs, const tw_format *format,
                                  const tw_project *project, tw_layer_list *layers)
{
    tw_job *job = outputs->job;
    tw_options options = job->options;
    if (!options.flatten || !options.level || project->maps.count < 2 ||
        !project->layer_defs.count || !tw_format_holds(format, TW_FEATURE_GROUPS) ||
        tw_format_holds(format, TW_FEATURE_DEFINITIONS))
        return true;
    layer_listing listing = {&job->scratch, layers};
    options.user = &listing;
    options.on_fitted = on_all_fitted;
    options.on_note = NULL;
    options.on_progress = NULL;
    options.level = options.to = NULL;
    options.map_files = NULL;
    options.further_projects = NULL;
    options.strict = options.pack = options.trim = options.bundle = false;
    options.extrude = 0;
    options.dry_run = true;
    const char *path = tw_sprintf(&job->scratch, "%s.world", outputs->path);
    tw_error error;
    TW_CHECK(path);
    if (tw_save(project, path, &options, true, &error))
        return listing.is_complete;
    return error.code != TW_ERROR_MEMORY && tw_fail(job, error.code, "%s", error.message);
}

/* What is in the way */

bool tw_shipping_begin(tw_replacement *save)
{
    tw_job *job = save->job;
    tw_outputs *outputs = save->outputs;
    if (job->options.extrude > WIDEST_EXTRUSION)
        return tw_fail(job, TW_ERROR_ARGUMENT, "tiles can be extruded by at most %d pixels",
                       WIDEST_EXTRUSION);
    if (tw_stands_for_folder(outputs->path))
        outputs->companion_folder = ASSETS;
    if (outputs->ignores_existing)
        return true;
    bool is_input = false;
    TW_CHECK(tw_outputs_is_input(outputs, outputs->path, &is_input));
    TW_CHECK(is_input ? refuse_source(job, outputs->path) : tw_gather_evidence(save));
    /* Not even --force may cost such a file its scripts. */
    return !tw_updater_of(save->format) || !save->was_input_made_from_output ||
           tw_fail(job, TW_ERROR_ARGUMENT,
                   "not changed, as the input was made from it. It takes the input's edits if you "
                   "leave out --bundle, --pack, --trim, --extrude and --flatten");
}

/* The files of a folder have the names of their maps, so other inputs take no file from these. */
static bool trusts_ledger(const tw_replacement *save)
{
    TW_CHECK(!save->outputs->ledger.is_original && !save->outputs->ledger.is_merged &&
             !save->was_input_made_from_output);
    return tw_stands_for_folder(save->outputs->path) ||
           tw_protection_of_output(save) == TW_FREE_FOR_INPUT;
}

/* Whether the file is as a conversion of one of `sources` to `main_path` left it. */
static bool is_untouched_from(tw_job *job, const tw_staged_file *staged, const char *main_path,
                              const char *const *sources, uint32_t count, bool *is_so)
{
    const tw_ledger_entry *listed = NULL;
    tw_ledger ledger;
    TW_CHECK(tw_ledger_load(job, main_path, &ledger) &&
             tw_ledger_find(&ledger, staged->path, &listed));
    if (!listed || listed->checksum != staged->found.checksum || ledger.is_original ||
        ledger.is_merged || ledger.was_found_equal || ledger.inputs.entries.count != 1)
        return true;
    for (uint32_t i = 0; !*is_so && i < count; i++)
        TW_CHECK(tw_ledger_has_input(&ledger, sources[i], is_so));
    return true;
}

/* A batch that does not ship keeps a ledger for each map or world. */
static bool is_untouched_from_batch(const tw_replacement *save, const tw_shipped_inputs *further,
                                    const tw_staged_file *staged, bool *is_so)
{
    const tw_string_list *sources = tw_read_sources(save->job, save->project);
    TW_CHECK(sources && is_untouched_from(save->job, staged, staged->path, sources->items,
                                          sources->count, is_so));
    for (uint32_t i = 0; !*is_so && i < further->count; i++) {
        const tw_shipped_input *input = &further->items[i];
        const char *main_path = tw_stands_for_folder(input->path) ? staged->path : input->path;
        TW_CHECK(is_untouched_from(save->job, staged, main_path, &input->source, 1, is_so));
    }
    return true;
}

/* The files of such a format are for editing too. One gets here if its edits could not be merged,
 * which matters only if the save has something new for it. */
static bool keep_edited_file(const tw_replacement *save, const tw_ledger_entry *earlier,
                             tw_staged_file *staged)
{
    staged->is_listed = false;
    staged->action = TW_SAVE_LEAVE;
    if (earlier->checksum == staged->checksum)
        return true;
    tw_fail(save->job, TW_ERROR_EXISTS,
            "not replaced, as it has been edited since tileweave wrote it, and the two cannot be "
            "merged. Move it away and copy the edits over, or replace it with --force");
    return tw_locate(save->job, "%s", staged->path);
}

static bool check_file(const tw_replacement *save, const tw_shipped_inputs *further,
                       tw_staged_file *staged)
{
    if (staged->action != TW_SAVE_WRITE && tw_stands_for_folder(save->outputs->path)) {
        const tw_ledger_entry *listed = NULL;
        bool is_ours = false;
        TW_CHECK(tw_ledger_find(&save->outputs->ledger, staged->path, &listed) &&
                 (listed || is_untouched_from_batch(save, further, staged, &is_ours)));
        /* Somebody's file does not become ours by being equal. */
        staged->is_listed = listed || is_ours;
        if (is_ours && staged->action == TW_SAVE_REFUSE)
            staged->action = TW_SAVE_WRITE;
    }
    if (staged->action != TW_SAVE_REFUSE)
        return true;
    const tw_ledger_entry *earlier = NULL;
    TW_CHECK(tw_ledger_find(&save->outputs->ledger, staged->path, &earlier));
    if (earlier && tw_updater_of(save->format) && trusts_ledger(save))
        return keep_edited_file(save, earlier, staged);
    tw_fail(save->job, TW_ERROR_EXISTS,
            "not replaced, as it is no untouched conversion of this input%s. Write to another "
            "place, or replace it with --force",
            tw_is_shipping(save->job, save->format) ? ", and a save with " FLAGS
                                                      " is only for a game to load"
                                                    : "");
    return tw_locate(save->job, "%s", staged->path);
}

/* A folder that maps were converted back to has a ledger too, with one input and a base. */
static bool is_of_shipped_folder(const tw_ledger *ledger)
{
    for (uint32_t i = 0; i < ledger->written.entries.count; i++) {
        if (tw_starts_with(ledger->written.entries.items[i]->link, ASSETS "/"))
            return !ledger->is_original;
    }
    return ledger->inputs.entries.count != 1 || !ledger->base.id;
}

bool tw_find_shipped_folder(tw_job *job, const char *path, const char **folder)
{
    *folder = NULL;
    for (size_t length = strlen(path); !*folder && length-- > 0;) {
        if (length ? !strchr(TW_SLASHES, path[length - 1]) : tw_path_root_length(path) > 0)
            continue;
        const char *above = length ? tw_copy_text(&job->scratch, path, length) : "./";
        const char *main_path = above ? tw_main_path(job, above) : NULL;
        const tw_ledger_entry *listed = NULL;
        tw_ledger ledger;
        TW_CHECK(main_path && tw_ledger_load(job, main_path, &ledger) &&
                 tw_ledger_find(&ledger, path, &listed));
        *folder = listed && is_of_shipped_folder(&ledger) ? above : NULL;
    }
    return true;
}

/* Beside the art, a file with a map's extension may be one that was bundled, such as a script. */
static bool is_shipped_map(const tw_ledger *ledger, const char *link)
{
    static const char *const extensions[] = {"tmx", "tmj", "lua", "tscn", NULL};
    TW_CHECK(tw_index_of(extensions, tw_path_extension(link)) >= 0);
    const char *name = tw_path_name(link);
    if (!tw_starts_with(link, ASSETS "/") || name != link + strlen(ASSETS "/"))
        return true;
    size_t stem_length = (size_t)(tw_path_extension(name) - name);
    for (uint32_t i = 0; i < ledger->inputs.entries.count; i++) {
        if (strncmp(ledger->inputs.entries.items[i]->link, name, stem_length) == 0)
            return true;
    }
    return false;
}

/* Sets `*path` to a file of the ledger if it is still there and this save does not write it, and
 * else to NULL. */
static bool find_if_left_out(const tw_outputs *outputs, const tw_ledger_entry *entry,
                             const char **path, tw_file_state *state)
{
    bool is_taken = false;
    *state = (tw_file_state){0};
    *path = tw_path_resolve(&outputs->job->scratch, outputs->ledger.path, entry->link);
    TW_CHECK(*path && tw_outputs_is_taken(outputs, *path, &is_taken) &&
             (is_taken || tw_examine_file(outputs->job, *path, state)));
    *path = state->exists ? *path : NULL;
    return true;
}

static bool find_map_left_out(const tw_outputs *outputs, const char **path)
{
    const tw_ledger_list *written = &outputs->ledger.written;
    tw_file_state state;
    *path = NULL;
    for (uint32_t i = 0; !*path && i < written->entries.count; i++)
        TW_CHECK(!is_shipped_map(&outputs->ledger, written->entries.items[i]->link) ||
                 find_if_left_out(outputs, written->entries.items[i], path, &state));
    return true;
}

static bool replaces_art(const tw_outputs *outputs)
{
    static const char *const others[] = {"tmx",           "tmj",  "lua",  "world",
                                         "tiled-project", "tscn", "tres", NULL};
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        const tw_staged_file *staged = outputs->staged.items[i];
        if (staged->found.exists && staged->action == TW_SAVE_WRITE &&
            tw_index_of(others, tw_path_extension(staged->path)) < 0)
            return true;
    }
    return false;
}

static bool is_atlas(const char *link)
{
    const char *name = tw_path_name(link);
    return name != link && !strstr(link, "../") &&
           (tw_starts_with(name, TW_ATLAS_NAME ".") || tw_starts_with(name, TW_ATLAS_NAME "_") ||
            strstr(name, TW_EXTRUDED_ENDING));
}

/* Those that an earlier save wrote, and that nobody has edited or uses as a source. */
static bool list_stale_atlases(tw_replacement *save)
{
    const tw_outputs *outputs = save->outputs;
    const tw_ledger_list *written = &outputs->ledger.written;
    for (uint32_t i = 0; i < written->entries.count; i++) {
        const tw_ledger_entry *entry = written->entries.items[i];
        const char *path = NULL;
        tw_file_state state = {0};
        bool is_needed = true;
        TW_CHECK(!is_atlas(entry->link) || find_if_left_out(outputs, entry, &path, &state));
        if (!path || !state.is_readable || state.checksum != entry->checksum)
            continue;
        TW_CHECK(tw_outputs_is_needed(outputs, path, &is_needed));
        TW_CHECK(is_needed || (tw_check_written_companion(save->job, outputs->path, path) &&
                               TW_PUSH(&save->job->scratch, save->unused_files, path)));
    }
    return true;
}

/* A map of an earlier save that this one leaves out would show the wrong tiles of a new atlas. In
 * a world that does no harm, as the world no longer lists it. */
static bool settle_earlier_files(tw_replacement *save)
{
    const tw_outputs *outputs = save->outputs;
    const char *map = NULL;
    TW_CHECK(find_map_left_out(outputs, &map));
    if (!map)
        return !trusts_ledger(save) || list_stale_atlases(save);
    if (save->job->options.force || !tw_stands_for_folder(outputs->path) || !replaces_art(outputs))
        return true;
    tw_fail(save->job, TW_ERROR_EXISTS,
            "this map is from an earlier call, and needs art that would be replaced. "
            "Convert all maps of the folder in one call, or delete it, or give --force");
    return tw_locate(save->job, "%s", map);
}

bool tw_shipping_decide(tw_replacement *save, const tw_shipped_inputs *further)
{
    tw_outputs *outputs = save->outputs;
    TW_CHECK(tw_outputs_examine(outputs, trusts_ledger(save)));
    for (uint32_t i = 0; i < outputs->staged.count; i++)
        TW_CHECK(check_file(save, further, outputs->staged.items[i]));
    TW_CHECK(settle_earlier_files(save) && tw_update_ledger(save, false));
    outputs->ledger.is_original = false; /* Not even in the format that the input came from. */
    return true;
}
