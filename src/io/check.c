/* The faults that a load does not look for, as they do not keep a map from being used. */
#include <errno.h>
#include <tileweave/tileweave.h>

#include "base/path.h"
#include "base/root.h"
#include "config.h"
#include "io/load.h"
#include "merge/marks.h"
#include "model/project.h"
#include "model/validate.h"
#include "model/walk.h"

/* Repeated ids */

typedef struct {
    tw_job *job;
    tw_table iids, uids;
    const tw_map *map; /* With `layer`, the place. NULL among the definitions. */
    const tw_layer *layer;
} id_check;

/* One bad merge can repeat hundreds of ids, so each kind gets one warning. */
static bool warn_of_repeat(const id_check *state, const char *kind, const char *id)
{
    tw_job *job = state->job;
    tw_warning_group group = {job, TW_WARNING_REPEATED_ID, kind, "", 1};
    TW_CHECK(id);
    if (!tw_warn_again(&group))
        tw_warn_first(&group,
                      state->map ? tw_place_name(job, state->map, state->layer) : "the definitions",
                      "%s %s is used more than once", kind, id);
    return true;
}

static bool take_number(const id_check *state, tw_table *taken, const char *kind, int64_t id)
{
    tw_arena *scratch = &state->job->scratch;
    if (!tw_table_get_number(taken, (uint64_t)id))
        return tw_table_add_number(scratch, taken, (uint64_t)id);
    return warn_of_repeat(state, kind, tw_sprintf(scratch, "%lld", (long long)id));
}

static bool take_iid(id_check *state, const char *iid)
{
    if (!*iid)
        return true;
    return tw_table_get(&state->iids, iid) ? warn_of_repeat(state, "iid", iid)
                                           : tw_table_add(&state->job->scratch, &state->iids, iid);
}

/* LDtk takes the uids of levels and of all kinds of definition from one counter. */
static bool take_uid(void *context, const tw_type *type, void *item)
{
    id_check *state = context;
    const tw_attribute *row = tw_find_attribute(type->attributes, "uid");
    int32_t uid = TW_NO_UID;
    if (row)
        memcpy(&uid, (const char *)item + row->offset, sizeof uid);
    if (uid == TW_NO_UID)
        return true;
    state->map = type == &tw_map_type ? item : NULL;
    return take_number(state, &state->uids, "uid", uid);
}

static bool check_map_ids(id_check *state, const tw_map *map)
{
    tw_table layer_ids = {0};
    tw_table object_ids = {0};
    state->map = map;
    state->layer = NULL;
    TW_CHECK(take_iid(state, map->iid));
    for (tw_walk at = {0}; tw_next_layer(map, &at);) {
        state->layer = at.layer;
        TW_CHECK(take_iid(state, at.layer->iid) &&
                 (!at.layer->id || take_number(state, &layer_ids, "layer id", at.layer->id)));
    }
    for (tw_walk at = {0}; tw_next_object(map, &at);) {
        state->layer = at.layer;
        TW_CHECK(take_iid(state, at.object->iid) &&
                 (!at.object->id || take_number(state, &object_ids, "object id", at.object->id)));
    }
    return true;
}

/* Restoring carried data takes a repeated id for a copy and gives it another, so this runs first.
 */
static bool check_ids(tw_job *job, tw_project *project)
{
    id_check state = {job};
    TW_CHECK(tw_each_owned(&tw_project_type, project, NULL, take_uid, &state));
    for (uint32_t i = 0; i < project->worlds.count; i++)
        TW_CHECK(take_iid(&state, project->worlds.items[i]->iid));
    for (uint32_t i = 0; i < project->maps.count; i++)
        TW_CHECK(check_map_ids(&state, project->maps.items[i]));
    return true;
}

/* File properties */

typedef struct {
    tw_job *job;
    tw_table seen_properties;
    tw_table present; /* Whether each file is, by its path. */
    const char *place;
} file_check;

typedef enum {
    NOT_ASKED,
    PRESENT,
    ABSENT
} presence;

/* A property may name a folder, or a file of any size. One outside the root is not looked for. */
static bool look_for(tw_job *job, const char *path, presence *result)
{
    const tw_files *files = job->options.files;
    bool is_allowed = false;
    TW_CHECK(tw_root_allows(job, path, &is_allowed) && tw_progress(job, path, 0, 0));
    *result = PRESENT;
    if (!is_allowed)
        return true;
    void *file = NULL;
    uint64_t size = 0;
    int failure = files->open(files->user, path, &file, &size);
    if (!failure)
        files->close(files->user, file);
    *result = failure == ENOENT ? ABSENT : PRESENT;
    return failure != ENOMEM;
}

static bool check_file_property(void *context, const tw_type *type, void *item)
{
    (void)type;
    file_check *state = context;
    tw_arena *scratch = &state->job->scratch;
    const tw_property *property = item;
    if (property->type != TW_VALUE_FILE || !*property->as.string ||
        tw_is_url(state->job, property->as.string) ||
        tw_table_get_number(&state->seen_properties, TW_KEY(property)))
        return true;
    const char *path = property->as.string;
    presence *file = tw_table_entry(scratch, &state->present, path, sizeof *file);
    TW_CHECK(file && tw_table_add_number(scratch, &state->seen_properties, TW_KEY(property)) &&
             (*file != NOT_ASKED || look_for(state->job, path, file)));
    if (*file == ABSENT)
        tw_warn(state->job, TW_WARNING_MISSING_FILE, state->place, 1,
                "a file property leads to \"%s\", which is missing", path);
    return true;
}

static bool check_files_of(file_check *state, const tw_type *type, void *owner, const char *place)
{
    state->place = place;
    return tw_each_owned(type, owner, &tw_property_type, check_file_property, state);
}

/* Smaller owners go first, so that a warning names the closest place. */
static bool check_file_properties(tw_job *job, tw_project *project)
{
    file_check state = {job};
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        for (tw_walk at = {0}; tw_next_layer(map, &at);)
            TW_CHECK(at.layer->kind == TW_LAYER_GROUP ||
                     check_files_of(&state, &tw_layer_type, at.layer,
                                    tw_place_name(job, map, at.layer)));
        TW_CHECK(check_files_of(&state, &tw_map_type, map, tw_place_name(job, map, NULL)));
    }
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        TW_CHECK(check_files_of(&state, &tw_tileset_type, tileset,
                                tw_named_place(job, "tileset", tileset->name)));
    }
    for (uint32_t i = 0; i < project->templates.count; i++) {
        tw_template *template = project->templates.items[i];
        TW_CHECK(check_files_of(&state, &tw_template_type, template,
                                tw_named_place(job, "template", template->name)));
    }
    return check_files_of(&state, &tw_project_type, project, "the project");
}

static bool warn_of_mark(void *job, const tw_map *map, const tw_layer *layer, const char *what)
{
    tw_warn(job, TW_WARNING_CONFLICT_MARK, map ? tw_place_name(job, map, layer) : "", 1,
            "a conflict of a merge is not settled: %s is left", what);
    return true;
}

/* A tileset or a template loads only when it is taken alone. */
static bool is_linked_file(const char *path)
{
    static const char *const extensions[] = {"tsx", "tsj", "tx", "tj"};
    for (size_t i = 0; path && i < TW_COUNT_OF(extensions); i++) {
        if (strcasecmp(tw_path_extension(path), extensions[i]) == 0)
            return true;
    }
    return false;
}

bool tw_check_file(const char *path, const tw_options *options, tw_error *error)
{
    tw_job job;
    tw_project *project =
        tw_job_begin(&job, options) ? tw_project_make(job.options.allocator) : NULL;
    job.options.alone |= TW_CAN_SAVE && is_linked_file(path);
    bool succeeded = project && tw_load(&job, &project, &path, 1, check_ids) &&
                     ((check_file_properties(&job, project) &&
                       tw_visit_conflict_marks(project, warn_of_mark, &job) && !job.lacks_notes) ||
                      tw_locate(&job, "%s", path));
    tw_project_free(project);
    return tw_job_end(&job, succeeded, error);
}
