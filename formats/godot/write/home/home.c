#include "godot/write/home/home.h"
#include "godot/fit/origins.h"

#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "godot/write/home/merge.h"
#include "io/alone.h"
#include "io/replacement.h"
#include "model/project.h"

void tw_godot_remember(tw_godot_home *home, tw_table *table, uint64_t key, const void *value)
{
    home->drafts->has_failed |=
        !value || !tw_table_put_number(home->drafts->arena, table, key, tw_get_pointer(&value));
}

void *tw_godot_entry(tw_godot_home *home, tw_table *table, uint64_t key, size_t size)
{
    void *entry = tw_table_entry_number(home->drafts->arena, table, key, size);
    home->drafts->has_failed |= !entry;
    return entry ? entry : memset(home->spare, 0, size);
}

void tw_godot_lose(tw_godot_home *home, tw_feature feature, const char *where, const char *what)
{
    tw_report(home->update->job, TW_NOTE_LOST, feature, where, 1, "%s", what);
}

bool tw_godot_overrules(tw_godot_home *home, const char *where, const char *what,
                        const char *in_scene, const char *after)
{
    return tw_godot_list_conflict(home->drafts, &home->update->conflicts, home->update->on_conflict,
                                  (tw_conflict){where, what, "", in_scene, after, 1});
}

bool tw_godot_is_due(tw_godot_home *home, const char *where, const char *what, const char *before,
                     const char *in_scene, const char *after)
{
    TW_CHECK(!tw_equal(before, after) && !tw_equal(in_scene, after));
    return tw_equal(before, in_scene) ||
           tw_godot_list_conflict(home->drafts, &home->update->conflicts, home->update->on_conflict,
                                  (tw_conflict){where, what, before, in_scene, after, 1});
}

bool tw_godot_is_close(double a, double b)
{
    return fabs(a - b) <= 2e-3 + 1e-5 * fabs(a);
}

bool tw_godot_are_close(tw_point a, tw_point b)
{
    return tw_godot_is_close(a.x, b.x) && tw_godot_is_close(a.y, b.y);
}

const char *tw_godot_link_in_project(tw_godot_home *home, const char *path)
{
    const tw_godot_file *file = home->draft->file;
    const char *link = tw_path_link(home->drafts->arena,
                                    file->project_file ? file->project_file : file->path, path);
    home->drafts->has_failed |= !link;
    TW_CHECK(link && *link && !tw_starts_with(link, "../") && !tw_path_root_length(link) &&
             !tw_path_is_url(link));
    return tw_godot_format_text(home->drafts, "res://%s", link);
}

bool tw_godot_is_own_art(tw_godot_home *home, const tw_image *image)
{
    const tw_ledger_entry *made = NULL;
    home->drafts->has_failed |=
        image && !tw_ledger_find(home->update->input_ledger, image->path, &made);
    return image && !made;
}

const char *tw_godot_link_to_art(tw_godot_home *home, const char *where, const tw_image *image)
{
    if (!tw_godot_is_own_art(home, image)) {
        tw_godot_lose(home, TW_FEATURE_TILESETS, where,
                      "tiles that have no image, or one that was only made for the other editor");
        return NULL;
    }
    const char *link = tw_godot_link_in_project(home, image->path);
    if (!link && !home->drafts->has_failed)
        tw_fail(home->update->job, TW_ERROR_UNSUPPORTED,
                "not changed, as %s needs the image %s, which is not in the Godot project. Move it "
                "there, and convert again",
                where, tw_path_name(image->path));
    home->drafts->has_failed |= !link;
    return link;
}

const tw_godot_value *tw_godot_follow(tw_godot_home *home, const tw_godot_value *link)
{
    const tw_godot_value *resource = NULL;
    if (!tw_godot_resource(home->reader, link, TW_WARNING_MISSING_TEMPLATE, &resource))
        home->drafts->has_failed |= !tw_forgive_bad_file(home->reader->job);
    return resource;
}

/* The steps */

static void add_set(tw_godot_home *home, tw_godot_tile_set *set)
{
    for (uint32_t i = 0; i < home->sets.count; i++) {
        if (home->sets.items[i] == set)
            return;
    }
    TW_GODOT_PUSH(home->drafts, home->sets, set);
}

static bool have_same_pixels(const tw_map *a, const tw_map *b)
{
    const tw_property *scales[] = {tw_find_property(&a->properties, "scale"),
                                   tw_find_property(&b->properties, "scale")};
    return a->projection == b->projection && a->cell_width == b->cell_width &&
           a->cell_height == b->cell_height &&
           tw_equal(tw_as_string(scales[0], ""), tw_as_string(scales[1], ""));
}

static bool pair_maps(tw_godot_home *home)
{
    const tw_update *update = home->update;
    tw_arena *arena = home->drafts->arena;
    const tw_map *before = update->before->maps.items[0];
    if (!have_same_pixels(before, home->scene->map))
        return tw_fail(
            update->job, TW_ERROR_EXISTS,
            "not changed, as its fullest layer has another grid or scale than when the "
            "input was made from it. Convert it to a new file, and repeat the edits there");
    for (uint32_t i = 0; i < home->scene->layers.count; i++) {
        const tw_godot_drawn_layer *drawn = home->scene->layers.items[i];
        tw_godot_remember(home, &home->drawn_layers, TW_KEY(drawn->layer), drawn);
        if (drawn->source)
            add_set(home, drawn->source->set);
    }
    return tw_flatten_map(arena, before, &home->before) &&
           tw_flatten_map(arena, update->after->maps.items[0], &home->after) &&
           tw_flatten_map(arena, home->scene->map, &home->in_scene) &&
           tw_pair_alike(arena, &home->before, &home->after, update->shares_ids, &home->partners) &&
           tw_pair_alike(arena, &home->before, &home->in_scene, false, &home->likes);
}

static void edit_scene(tw_godot_home *home)
{
    const tw_godot_node *root = home->scene->root;
    tw_godot_find_sections(home);
    tw_godot_pair_other_forms(home);
    tw_godot_edit_layers(home);
    tw_godot_edit_objects(home);
    tw_godot_edit_properties(
        home,
        (tw_godot_property_states){"the map", &home->update->before->maps.items[0]->properties,
                                   &home->update->after->maps.items[0]->properties,
                                   &home->scene->map->properties},
        tw_godot_set_node_property, &(tw_godot_value_owner){root});
    tw_godot_write_cells(home);
    tw_godot_order_layers(home);
    tw_godot_renumber_layers(home, root);
    tw_godot_finish_nodes(home);
}

/* The text is parsed once more, so that no fault in an edit can cost the user the file. */
static bool stage_draft(tw_godot_home *home, tw_godot_draft *draft)
{
    tw_outputs *outputs = home->update->outputs;
    const char *path = draft == home->draft ? outputs->path : draft->file->path;
    const char *text = tw_godot_draft_text(draft);
    TW_CHECK(text);
    if (draft != home->draft && tw_equal(text, draft->file->bytes))
        return true;
    if (!tw_godot_parse_text(home->reader->job, path, text, strlen(text)))
        return tw_take_error(outputs->job, &home->reader->job->error);
    TW_CHECK(draft == home->draft || tw_check_written_link(outputs->job, path));
    tw_stream *stream = tw_output_open(outputs, path);
    TW_CHECK(stream);
    tw_put(stream, text);
    return tw_output_close(outputs);
}

static const tw_godot_file *read_output(tw_godot_reader *reader, const char *path)
{
    tw_input input;
    TW_CHECK(tw_check_named_file(reader->job, path) &&
             tw_input_open_anywhere(reader->job, path, 0, &input));
    const tw_godot_file *file = tw_godot_read_file(reader, &input);
    tw_input_close(&input);
    return file && tw_godot_read_content(reader, file) ? file : NULL;
}

static bool edit_output(tw_update *update, tw_godot_reader *reader)
{
    tw_godot_drafts drafts;
    const tw_godot_file *file = read_output(reader, update->outputs->path);
    if (!file)
        return reader->job->error.code && tw_take_error(update->job, &reader->job->error);
    TW_CHECK(tw_godot_begin_drafts(&drafts, update->job));
    tw_godot_home home = {update, &drafts, reader, tw_godot_draft_of(&drafts, file), reader->scene};
    if (!home.scene)
        add_set(&home, tw_godot_read_tile_set(reader, file->resource, "", false));
    else if (!update->after->maps.count)
        return tw_fail(update->job, TW_ERROR_ARGUMENT, "there is no map to save");
    TW_CHECK((!home.scene || pair_maps(&home)) && !drafts.has_failed);
    tw_godot_find_changed_sections(&home);
    tw_godot_index_tiles(&home);
    tw_godot_edit_tile_sets(&home);
    if (home.scene && !drafts.has_failed)
        edit_scene(&home);
    tw_godot_edit_unplaced_tiles(&home);
    tw_godot_report_leftovers(&home);
    tw_godot_record_edited_parts(&home);
    if (update->on_conflict == TW_CONFLICT_MARK)
        tw_godot_mark_conflicts(home.draft, &update->conflicts);
    for (uint32_t i = 0; i < drafts.all.count; i++)
        TW_CHECK(stage_draft(&home, drafts.all.items[i]));
    return !drafts.has_failed;
}

/* The scene is read in a job of its own, as its warnings are no news. */
static bool apply_edits(tw_update *update)
{
    tw_options options = tw_plain_options(update->job);
    tw_job reading;
    tw_project *project = tw_project_make(options.allocator);
    bool succeeded = tw_job_begin(&reading, &options) && project;
    if (succeeded) {
        tw_godot_reader reader = {&reading, project, tw_project_arena(project), &reading.scratch,
                                  .keeps_origins = true};
        succeeded = edit_output(update, &reader);
    }
    tw_job_end(&reading, true, NULL);
    tw_project_free(project);
    return succeeded;
}

/* A file that cannot be read again has no parts, so all of it will count as changed. */
static bool list_parts(tw_job *job, const char *path, tw_checksum_list *parts)
{
    tw_options options = tw_plain_options(job);
    tw_job reading;
    tw_slice text = {0};
    bool succeeded = tw_job_begin(&reading, &options);
    const tw_godot_file *file = succeeded && tw_read_text(&reading, path, &text)
                                    ? tw_godot_parse_text(&reading, path, text.start, text.size)
                                    : NULL;
    succeeded = file ? tw_godot_list_parts(job, file, parts)
                     : succeeded && reading.error.code && tw_pass_on_stop(job, &reading.error);
    tw_job_end(&reading, true, NULL);
    return succeeded;
}

const tw_updater tw_godot_updater = {apply_edits, tw_godot_merge_texts, tw_godot_is_shared_file,
                                     list_parts};
