/* The three files may lie in three copies of a game. Then the same link means the same tileset,
 * though it leads to another file; and so does another link that leads to the same file. */
#include "base/path.h"
#include "io/merge_files.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/walk.h"

typedef struct link_walk link_walk;

struct link_walk {
    tw_arena *scratch, *arena;
    bool (*visit)(link_walk *walk, const char **path);
    tw_table ours; /* The paths of ours, by their absolute form. */
    const char *own_place, *our_place;
    size_t shared_count, copied_count; /* Of the links that ours has too. */
};

static bool visit_extras(link_walk *walk, const tw_extra **extras)
{
    for (const tw_extra **link = extras; *link;) {
        tw_extra *copy = tw_copy(walk->arena, *link, 1, sizeof *copy);
        TW_CHECK(copy && (copy->kind != TW_EXTRA_PATH || walk->visit(walk, &copy->value)));
        *link = copy;
        link = &copy->next;
    }
    return true;
}

static bool visit_paths(void *context, const tw_type *type, void *item)
{
    link_walk *walk = context;
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        const tw_attribute *attribute = row->kind == TW_KIND_VALUE ? tw_value_attribute(item) : row;
        void *field = (char *)item + attribute->offset;
        const char **path = attribute->kind == TW_KIND_PATH ? field : NULL;
        TW_CHECK(!path || !*path || !**path || tw_path_is_url(*path) || walk->visit(walk, path));
        TW_CHECK(attribute->kind != TW_KIND_EXTRAS || visit_extras(walk, field));
    }
    return true;
}

static bool each_path(link_walk *walk, tw_project *project,
                      bool (*visit)(link_walk *walk, const char **path))
{
    walk->arena = tw_project_arena(project);
    walk->visit = visit;
    return tw_each_owned(&tw_project_type, project, NULL, visit_paths, walk);
}

static bool list_path(link_walk *walk, const char **path)
{
    const char *key = tw_path_absolute(walk->scratch, *path);
    const char **kept = tw_copy(walk->scratch, path, 1, sizeof *path);
    return key && kept && tw_table_put(walk->scratch, &walk->ours, key, kept);
}

typedef struct {
    const char *moved;           /* Where its link leads from our folder. */
    const char **shared, **copy; /* Our path to the same file, and ours with the same link. */
} counterparts;

static bool find_counterparts(const link_walk *walk, const char *path, counterparts *found)
{
    const char *link = tw_path_link(walk->scratch, walk->own_place, path);
    found->moved = link ? tw_path_resolve(walk->arena, walk->our_place, link) : NULL;
    const char *key = tw_path_absolute(walk->scratch, path);
    const char *moved_key = found->moved ? tw_path_absolute(walk->scratch, found->moved) : NULL;
    TW_CHECK(key && moved_key);
    found->shared = tw_table_get(&walk->ours, key);
    found->copy = tw_table_get(&walk->ours, moved_key);
    return true;
}

static bool count_path(link_walk *walk, const char **path)
{
    counterparts found;
    TW_CHECK(find_counterparts(walk, *path, &found));
    walk->shared_count += found.shared && !found.copy;
    walk->copied_count += found.copy && !found.shared;
    return true;
}

/* A link that ours lacks goes the way of most others. */
static bool match_path(link_walk *walk, const char **path)
{
    counterparts found;
    TW_CHECK(find_counterparts(walk, *path, &found));
    if (found.shared || found.copy)
        *path = tw_copy_string(walk->arena, found.shared ? *found.shared : *found.copy);
    else if (walk->copied_count >= walk->shared_count)
        *path = found.moved;
    return *path != NULL;
}

bool tw_match_links(const tw_file_merge *merge)
{
    const tw_file_version *ours = &merge->versions[TW_OURS];
    link_walk walk = {&merge->job->scratch, .our_place = ours->place};
    for (int side = 0; side < TW_VERSIONS; side++) {
        const tw_file_version *own = &merge->versions[side];
        if (strcmp(own->place, ours->place) == 0)
            continue;
        walk.own_place = own->place;
        walk.shared_count = walk.copied_count = 0;
        TW_CHECK((walk.ours.count || each_path(&walk, ours->project, list_path)) &&
                 each_path(&walk, own->project, count_path) &&
                 each_path(&walk, own->project, match_path));
    }
    return true;
}

static bool take_known_path(link_walk *walk, const char **path)
{
    const char *key = tw_path_absolute(walk->scratch, *path);
    TW_CHECK(key);
    const char **known = tw_table_get(&walk->ours, key);
    if (!known)
        return list_path(walk, path);
    *path = tw_copy_string(walk->arena, *known);
    return *path != NULL;
}

bool tw_spell_paths_alike(tw_arena *scratch, tw_project *const *projects, size_t count)
{
    link_walk walk = {scratch};
    for (size_t i = 0; i < count; i++)
        TW_CHECK(each_path(&walk, projects[i], i ? take_known_path : list_path));
    return true;
}
