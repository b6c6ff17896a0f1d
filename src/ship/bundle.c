/* Copying all that the result links to into its own folder. */
#include "base/input.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "model/walk.h"
#include "ship/ship.h"

bool tw_note_new_path(tw_job *job, tw_bundle *bundle, const char *from, const char *to)
{
    const char *key = tw_real_path(job, from);
    char *value = tw_copy_text(&job->scratch, to, strlen(to));
    return key && value && tw_table_put(&job->scratch, &bundle->new_paths, key, value);
}

static void report_left_out(tw_job *job, tw_feature feature, const char *path)
{
    tw_report(job, TW_NOTE_LOST, feature, path, 1,
              "links that lead to no file, which the bundle therefore lacks");
}

bool tw_copy_to_bundle(tw_outputs *outputs, const char *path, const char *new_path)
{
    tw_input input;
    TW_CHECK(tw_input_open(outputs->job, path, TW_INPUT_PIECE, &input));
    tw_stream *stream = tw_output_open(outputs, new_path);
    bool succeeded = stream != NULL;
    while (succeeded && input.held.size) {
        tw_put_bytes(stream, input.held.bytes, input.held.size);
        succeeded = tw_input_advance(&input);
    }
    tw_input_close(&input);
    return succeeded && tw_output_close(outputs);
}

static bool find_file(tw_job *job, const char *path, bool *is_found)
{
    tw_input input;
    *is_found = tw_input_open(job, path, TW_INPUT_PIECE, &input);
    if (*is_found) {
        tw_input_close(&input);
        return true;
    }
    TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND || input.is_irregular);
    tw_forgive(job);
    return true;
}

static bool may_have_links(const char *path)
{
    static const char *const linking[] = {"tmx", "tmj", "json",  "tsx",  "tsj", "tx",
                                          "tj",  "twm", "world", "ldtk", NULL};
    return tw_index_of(linking, tw_path_extension(path)) >= 0;
}

/* Gives the file's path in the bundle, or its own if it is missing. */
static const char *add_file(const tw_shipping *work, const char *path, tw_feature feature)
{
    tw_job *job = work->fit->job;
    bool is_found = false;
    TW_CHECK(find_file(job, path, &is_found));
    if (!is_found) {
        report_left_out(job, feature, path);
        return path;
    }
    const char *stem = tw_check_copied_link(job, path) ? tw_path_stem(&job->scratch, path) : NULL;
    TW_CHECK(stem);
    tw_linked_map file = {
        tw_copy_string(&job->scratch, path),
        tw_companion_path(work->fit->outputs, NULL, stem, tw_path_extension(path))};
    TW_CHECK(file.path && file.new_path);
    TW_CHECK(feature == TW_FEATURE_PROPERTIES && may_have_links(path)
                 ? TW_PUSH(&job->scratch, work->bundle->linked_maps, file)
                 : tw_copy_to_bundle(work->fit->outputs, path, file.new_path));
    return file.new_path;
}

/* What this save has written is in the bundle already. */
static bool note_staged(const tw_outputs *outputs, tw_bundle *bundle)
{
    for (; bundle->staged_count < outputs->staged.count; bundle->staged_count++) {
        const char *path = outputs->staged.items[bundle->staged_count]->path;
        TW_CHECK(tw_note_new_path(outputs->job, bundle, path, path));
    }
    return true;
}

static bool bundle_link(const tw_shipping *work, const char **path, tw_feature feature)
{
    tw_job *job = work->fit->job;
    if (!**path || tw_is_url(job, *path))
        return true;
    const char *key = tw_real_path(job, *path);
    TW_CHECK(key && note_staged(work->fit->outputs, work->bundle));
    const char *new_path = tw_table_get(&work->bundle->new_paths, key);
    if (!new_path) {
        new_path = add_file(work, *path, feature);
        /* Two owners may share the struct with this link, which then comes here again. */
        TW_CHECK(new_path && tw_note_new_path(job, work->bundle, *path, new_path) &&
                 tw_note_new_path(job, work->bundle, new_path, new_path));
    }
    *path = new_path;
    return true;
}

static bool bundle_struct(void *context, const tw_type *type, void *item)
{
    const tw_shipping *work = context;
    if (type == &tw_image_type)
        return bundle_link(work, &((tw_image *)item)->path, TW_FEATURE_TILESETS);
    if (type == &tw_property_type && ((tw_property *)item)->type == TW_VALUE_FILE)
        return bundle_link(work, &((tw_property *)item)->as.string, TW_FEATURE_PROPERTIES);
    if (type == &tw_enum_type && tw_fit_holds(work->fit, TW_FEATURE_DEFINITIONS))
        return bundle_link(work, &((tw_enum *)item)->path, TW_FEATURE_TYPES);
    if (type == &tw_tileset_type) {
        tw_tileset *tileset = item;
        if (!tileset->is_missing)
            return tw_rewrite_tileset(work->fit, tileset);
        report_left_out(work->fit->job, TW_FEATURE_LINKED_TILESETS, tileset->path);
    } else if (type == &tw_template_type) {
        tw_template *template = item;
        if (template->object)
            return tw_rewrite_template(work->fit, template);
        report_left_out(work->fit->job, TW_FEATURE_TEMPLATES, template->path);
    }
    return true;
}

bool tw_bundle_links(const tw_shipping *shipping)
{
    tw_shipping work = *shipping;
    return tw_each_owned(&tw_project_type, work.fit->project, NULL, bundle_struct, &work);
}
