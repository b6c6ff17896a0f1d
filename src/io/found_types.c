#include "io/found_types.h"

#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "model/extras.h"
#include "model/project.h"

static bool remember(tw_project *copy, const char *name, const char *path)
{
    return tw_was_type_found_in(copy, name, path) ||
           tw_add_extra(tw_project_arena(copy), &copy->extras, TW_EXTRA_SPELLING, TW_FOUND_TYPE,
                        name, tw_path_name(path));
}

bool tw_remember_found_types(const tw_project *project, tw_project *copy)
{
    const char *path = *tw_project_found_types(project);
    if (!path || !tw_is_utf8(tw_path_name(path)))
        return true;
    for (uint32_t i = 0; i < project->classes.count; i++)
        TW_CHECK(remember(copy, project->classes.items[i]->name, path));
    for (uint32_t i = 0; i < project->enums.count; i++)
        TW_CHECK(remember(copy, project->enums.items[i]->name, path));
    for (uint32_t i = 0; i < project->properties.count; i++)
        TW_CHECK(remember(copy, project->properties.items[i]->name, path));
    return true;
}

bool tw_remembers_found_types(const tw_project *project)
{
    const tw_extra *extra = project->extras;
    while (extra && !tw_equal(extra->family, TW_FOUND_TYPE))
        extra = extra->next;
    return extra != NULL;
}

bool tw_was_type_found_in(const tw_project *project, const char *name, const char *path)
{
    const char *file = tw_find_extra(project->extras, TW_FOUND_TYPE, name);
    return file && tw_equal(file, tw_path_name(path));
}
