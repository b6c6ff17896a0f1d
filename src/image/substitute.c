#include "image/substitute.h"

#include <string.h>

#include "image/size.h"
#include "model/project.h"
#include "model/walk.h"

/* Only whole parts of a path match: "a.png" is not the end of "sea.png". */
static bool ends_path(const char *path, const char *end, size_t end_length)
{
    size_t length = strlen(path);
    TW_CHECK(length >= end_length);
    const char *tail = path + length - end_length;
    return memcmp(tail, end, end_length) == 0 && (tail == path || tail[-1] == '/');
}

bool tw_substitute_image(tw_job *job, tw_image *image, const char *name)
{
    for (const char *const *pair = job->options.images; pair && *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        if (!equals || equals == *pair || !equals[1])
            return tw_fail(job, TW_ERROR_ARGUMENT, "--image takes OLD=NEW, not \"%s\"", *pair);
        if (ends_path(name, *pair, (size_t)(equals - *pair))) {
            image->path = equals + 1;
            image->is_missing = false;
            break;
        }
    }
    return true;
}

typedef struct {
    tw_arena *arena;
    const char *substitute;
    size_t uses;
} adopter;

static bool adopt_path(void *context, const tw_type *type, void *item)
{
    (void)type;
    adopter *state = context;
    tw_image *image = item;
    if (image->path != state->substitute)
        return true;
    state->uses++;
    image->path = tw_copy_string(state->arena, image->path);
    return image->path != NULL;
}

/* The file of a linked tileset still names the old image, so the tileset leaves it. */
static bool adopt_paths(adopter *state, tw_project *project)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        size_t earlier_uses = state->uses;
        TW_CHECK(tw_each_owned(&tw_tileset_type, tileset, &tw_image_type, adopt_path, state));
        if (state->uses > earlier_uses)
            tileset->path = "";
    }
    return tw_each_owned(&tw_project_type, project, &tw_image_type, adopt_path, state);
}

bool tw_finish_substitutions(tw_job *job, tw_project *project)
{
    for (uint32_t i = 0; job->options.images && i < project->tilesets.count; i++) {
        const tw_tileset *tileset = project->tilesets.items[i];
        if (tileset->image && !*tileset->image->path && tileset->image->bytes.count == 0)
            TW_CHECK(tw_substitute_image(job, tileset->image, tileset->name) &&
                     tw_measure_image(job, tileset->image, project->name));
    }
    for (const char *const *pair = job->options.images; pair && *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        adopter state = {tw_project_arena(project), equals ? equals + 1 : NULL};
        TW_CHECK(adopt_paths(&state, project));
        tw_warn(job, TW_WARNING_ODD_VALUE, project->name, state.uses == 0,
                "--image %s matches no image", *pair);
    }
    return true;
}
