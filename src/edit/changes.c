#include "edit/changes.h"

#include "edit/state.h"
#include "model/cells.h"

/* Tilesets and templates are never removed, so their places stand for them, in a copy too. */
struct tw_changes {
    TW_LIST(uint64_t) tilesets, templates; /* Their states as they were loaded. */
    TW_LIST(uint32_t) added_tilesets;
};

bool tw_watch_changes(tw_project *project)
{
    if (tw_project_changes(project))
        return true;
    tw_arena *arena = tw_project_arena(project);
    tw_changes *changes = tw_alloc(arena, 1, sizeof *changes);
    TW_CHECK(changes);
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        const tw_tileset *tileset = project->tilesets.items[i];
        uint64_t state = *tileset->path ? tw_state_of(&tw_tileset_type, tileset) : 0;
        TW_CHECK(TW_PUSH(arena, changes->tilesets, state));
    }
    for (uint32_t i = 0; i < project->templates.count; i++) {
        uint64_t state = tw_state_of(&tw_template_type, project->templates.items[i]);
        TW_CHECK(TW_PUSH(arena, changes->templates, state));
    }
    tw_project_set_changes(project, changes);
    return true;
}

bool tw_note_added_tileset(tw_project *project)
{
    tw_changes *changes = tw_project_changes(project);
    return !changes ||
           TW_PUSH(tw_project_arena(project), changes->added_tilesets, project->tilesets.count - 1);
}

static void unlink_if_changed(tw_job *job, const tw_type *type, const void *item, uint64_t before,
                              const char **path)
{
    if (!**path || tw_state_of(type, item) == before)
        return;
    bool is_tileset = type == &tw_tileset_type;
    tw_report(job, TW_NOTE_BAKED, is_tileset ? TW_FEATURE_LINKED_TILESETS : TW_FEATURE_TEMPLATES,
              *path, 1, "edited %ss, as copies in place of their links", type->name);
    *path = "";
}

void tw_unlink_changed(tw_job *job, const tw_project *project, tw_project *copy)
{
    const tw_changes *changes = tw_project_changes(project);
    for (uint32_t i = 0; changes && i < changes->tilesets.count; i++) {
        const tw_tileset *tileset = project->tilesets.items[i];
        if (!tileset->is_missing)
            unlink_if_changed(job, &tw_tileset_type, tileset, changes->tilesets.items[i],
                              &copy->tilesets.items[i]->path);
    }
    for (uint32_t i = 0; changes && i < changes->templates.count; i++) {
        const tw_template *base = project->templates.items[i];
        if (base->object)
            unlink_if_changed(job, &tw_template_type, base, changes->templates.items[i],
                              &copy->templates.items[i]->path);
    }
}

bool tw_use_added_tilesets(tw_job *job, const tw_project *project, tw_project *copy)
{
    const tw_changes *changes = tw_project_changes(project);
    if (!changes || !changes->added_tilesets.count || !copy->maps.count)
        return true;
    tw_table used = {0};
    for (uint32_t i = 0; i < copy->maps.count; i++) {
        tw_map *map = copy->maps.items[i];
        for (uint32_t k = 0; k < map->tilesets.count; k++)
            TW_CHECK(
                tw_table_put_number(&job->scratch, &used, TW_KEY(map->tilesets.items[k]), map));
    }
    tw_map *host = tw_find_map(copy, job->options.level);
    host = host ? host : copy->maps.items[0];
    for (uint32_t i = 0; i < changes->added_tilesets.count; i++) {
        tw_tileset *tileset = copy->tilesets.items[changes->added_tilesets.items[i]];
        TW_CHECK(tw_table_get_number(&used, TW_KEY(tileset)) ||
                 tw_map_use_tileset(tw_project_arena(copy), host, tileset));
    }
    return true;
}
