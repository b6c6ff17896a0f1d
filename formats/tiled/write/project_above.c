/* A new .tiled-project would be nearer to the maps than the one that they lie under, and so would
 * hide that one, with all its later edits. It is written only for a type that the other lacks. */
#include "base/path.h"
#include "base/text.h"
#include "io/found_types.h"
#include "tiled/read/find_types.h"
#include "tiled/write/replaced_types.h"

/* Types that this very load has read are not out of date. If they differ, they are others. */
static bool is_copy_from(const tw_tiled_out *out, const char *name, const char *above)
{
    return !out->job->options.tiled_project &&
           tw_was_type_found_in(out->writer->project, name, above);
}

static const char *first_lacking(const tw_tiled_out *out, const tw_tiled_checksums *checksums,
                                 const char *above)
{
    for (uint32_t i = 0; i < checksums->own_names.count; i++) {
        const char *name = checksums->own_names.items[i];
        if (!tw_tiled_is_stored_already(checksums, name) && !is_copy_from(out, name, above))
            return name;
    }
    return NULL;
}

static void drop_copies(const tw_tiled_out *out, const char *above)
{
    tw_project *project = out->writer->project;
    TW_KEEP_IF(project->classes, i, !is_copy_from(out, project->classes.items[i]->name, above));
    TW_KEEP_IF(project->enums, i, !is_copy_from(out, project->enums.items[i]->name, above));
    TW_KEEP_IF(project->properties, i,
               !is_copy_from(out, project->properties.items[i]->name, above));
}

/* Whether the save would write into `above` rather than beside it. */
static bool would_write_into(const tw_tiled_out *out, const char *above, bool *would)
{
    tw_arena *scratch = &out->job->scratch;
    const tw_outputs *outputs = out->writer->outputs;
    int length = (int)(strlen(outputs->path) - strlen(tw_path_extension(outputs->path)));
    const char *usual = tw_sprintf(scratch, "%.*stiled-project", length, outputs->path);
    const char *full_usual = usual ? tw_path_absolute(scratch, usual) : NULL;
    const char *full_above = tw_path_absolute(scratch, above);
    bool was_read = false;
    TW_CHECK(full_usual && full_above && tw_outputs_is_input(outputs, above, &was_read));
    *would = !was_read && tw_equal(full_usual, full_above);
    return true;
}

bool tw_tiled_leave_types_to_project_above(tw_tiled_out *out, bool *needs_file)
{
    tw_job *job = out->job;
    const tw_outputs *outputs = out->writer->outputs;
    const char *above = NULL;
    bool is_target = false;
    if (!*needs_file || job->options.bundle || !tw_remembers_found_types(out->writer->project))
        return true;
    TW_CHECK(tw_tiled_find_types_file(job, outputs->path, &above) &&
             (!above || would_write_into(out, above, &is_target)));
    /* That of an earlier export is brought up to date. */
    if (!above || (is_target && !outputs->offered.count))
        return true;

    tw_tiled_type_changes changes;
    TW_CHECK(tw_tiled_compare_types(out, above, &changes));
    const char *lacking = first_lacking(out, &changes.types, above);
    lacking = lacking ? lacking : first_lacking(out, &changes.properties, above);
    *needs_file = lacking != NULL;
    if (is_target)
        drop_copies(out, above);
    else if (lacking)
        tw_warn(job, TW_WARNING_SKIPPED_FILE, above, 1,
                "a new .tiled-project holds \"%s\", and counts in place of this one for the maps "
                "beside it; to avoid that, move its new types here and delete it",
                lacking);
    return true;
}
