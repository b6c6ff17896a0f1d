#include "edit/changes.h"

#include "edit/state.h"
#include "model/cells.h"
#include "model/level_choice.h"
#include "model/origin.h"
#include "model/validate.h"

typedef TW_LIST(uint64_t) state_list;

/* None of these is ever removed, so their places stand for them, in a copy too. */
typedef struct tw_changes {
    state_list tilesets, templates, brushes; /* Their states as they were loaded. */
    TW_LIST(uint32_t) added_tilesets;
} tw_changes;

bool tw_watch_changes(tw_project *project)
{
    if (tw_project_origin(project)->changes)
        return true;
    tw_arena *arena = tw_project_arena(project);
    tw_changes *changes = tw_alloc(arena, 1, sizeof *changes);
    TW_CHECK(changes);
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        uint64_t state = tw_state_of(&tw_tileset_type, project->tilesets.items[i]);
        TW_CHECK(TW_PUSH(arena, changes->tilesets, state));
    }
    for (uint32_t i = 0; i < project->templates.count; i++) {
        uint64_t state = tw_state_of(&tw_template_type, project->templates.items[i]);
        TW_CHECK(TW_PUSH(arena, changes->templates, state));
    }
    for (uint32_t i = 0; i < project->brushes.count; i++) {
        uint64_t state = tw_state_of(&tw_brush_type, project->brushes.items[i]);
        TW_CHECK(TW_PUSH(arena, changes->brushes, state));
    }
    tw_project_origin(project)->changes = changes;
    return true;
}

bool tw_remember_added_tileset(tw_project *project)
{
    tw_changes *changes = tw_project_origin(project)->changes;
    return !changes ||
           TW_PUSH(tw_project_arena(project), changes->added_tilesets, project->tilesets.count - 1);
}

static void end_link(tw_job *job, const tw_type *type, const char **path)
{
    bool is_tileset = type == &tw_tileset_type;
    tw_report(job, TW_NOTE_BAKED, is_tileset ? TW_FEATURE_LINKED_TILESETS : TW_FEATURE_TEMPLATES,
              *path, **path != 0, "edited %ss, as copies in place of their links", type->name);
    *path = "";
}

static bool has_changed(const tw_type *type, const void *item, const state_list *states,
                        uint32_t index)
{
    return tw_state_of(type, item) != states->items[index];
}

/* The file of a template names the file of its tileset, so that link cannot outlive this one. */
static bool shows_unlinked_tile(const tw_object *original, const tw_object *copy)
{
    return original->tile.tileset && *original->tile.tileset->path && !*copy->tile.tileset->path;
}

void tw_unlink_changed(tw_job *job, const tw_project *project, tw_project *copy)
{
    const tw_changes *changes = tw_project_origin(project)->changes;
    for (uint32_t i = 0; changes && i < changes->tilesets.count; i++) {
        const tw_tileset *tileset = project->tilesets.items[i];
        if (*tileset->path && !tileset->is_missing &&
            has_changed(&tw_tileset_type, tileset, &changes->tilesets, i))
            end_link(job, &tw_tileset_type, &copy->tilesets.items[i]->path);
    }
    for (uint32_t i = 0; changes && i < changes->templates.count; i++) {
        const tw_template *base = project->templates.items[i];
        tw_template *saved = copy->templates.items[i];
        if (base->object && (has_changed(&tw_template_type, base, &changes->templates, i) ||
                             shows_unlinked_tile(base->object, saved->object)))
            end_link(job, &tw_template_type, &saved->path);
    }
}

void tw_report_changed_art(tw_job *job, const tw_project *project)
{
    const tw_changes *changes = tw_project_origin(project)->changes;
    for (uint32_t i = 0; changes && i < changes->tilesets.count; i++) {
        const tw_tileset *tileset = project->tilesets.items[i];
        if (has_changed(&tw_tileset_type, tileset, &changes->tilesets, i))
            tw_report(job, TW_NOTE_LOST, TW_FEATURE_TILESETS,
                      tw_named_place(job, "tileset", tileset->name), 1, "edits to tilesets");
    }
    for (uint32_t i = 0; changes && i < changes->brushes.count; i++) {
        const tw_brush *brush = project->brushes.items[i];
        if (has_changed(&tw_brush_type, brush, &changes->brushes, i))
            tw_report(job, TW_NOTE_LOST, TW_FEATURE_BRUSHES,
                      tw_named_place(job, "brush", brush->name), 1, "edits to brushes");
    }
}

bool tw_use_added_tilesets(tw_job *job, const tw_project *project, tw_project *copy)
{
    const tw_changes *changes = tw_project_origin(project)->changes;
    if (!changes || !changes->added_tilesets.count || !copy->maps.count)
        return true;
    tw_table used = {0};
    TW_CHECK(tw_index_used_tilesets(&job->scratch, copy, &used));
    tw_map *saved = NULL;
    const char *level = job->options.level;
    TW_CHECK(!level || !*level || tw_look_for_level(job, copy, &saved));
    saved = saved ? saved : copy->maps.items[0];
    for (uint32_t i = 0; i < changes->added_tilesets.count; i++) {
        tw_tileset *tileset = copy->tilesets.items[changes->added_tilesets.items[i]];
        TW_CHECK(tw_table_get_number(&used, TW_KEY(tileset)) ||
                 tw_map_use_tileset(tw_project_arena(copy), saved, tileset));
    }
    return true;
}
