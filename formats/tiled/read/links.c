#include "io/links.h"

#include "base/path.h"
#include "tiled/read/read.h"

bool tw_read_linked_tileset(tw_job *job, tw_arena *arena, const char *holder, const char *path,
                            tw_project *project, tw_tileset **tileset)
{
    tw_reader reader = {job, project, arena};
    tw_tiled_load load = {&reader};
    for (uint32_t i = 0; i < project->templates.count; i++) {
        const char *key = tw_path_absolute(&job->scratch, project->templates.items[i]->path);
        TW_CHECK(key &&
                 tw_table_put(&job->scratch, &load.templates, key, project->templates.items[i]));
    }
    tw_tiled_file file = {.load = &load, .job = job, .arena = arena, .path = holder};
    *tileset = tw_tiled_link_tileset(&file, path);
    return *tileset;
}
