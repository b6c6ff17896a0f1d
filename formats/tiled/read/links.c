#include "io/links.h"

#include "tiled/read/read.h"

bool tw_read_linked_tileset(tw_job *job, tw_arena *arena, const char *holder, const char *path,
                            tw_project *project, tw_table *templates, tw_tileset **tileset)
{
    tw_reader reader = {job, project, arena};
    tw_tiled_load load = {&reader, .templates = *templates};
    tw_tiled_file file = {.load = &load, .job = job, .arena = arena, .path = holder};
    *tileset = tw_tiled_link_tileset(&file, path);
    *templates = load.templates;
    return *tileset;
}
