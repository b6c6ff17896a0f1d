/* Takes the place of the two links.c of formats/tiled in a build without the tiled family. */
#include "io/links.h"

#include "io/format.h"

static bool refuse(tw_job *job, const char *holder, const char *path)
{
    tw_fail(job, TW_ERROR_UNSUPPORTED, "it links to \"%s\", and this build lacks the tiled format",
            path);
    return tw_locate(job, "%s", holder);
}

bool tw_read_linked_tileset(tw_job *job, tw_arena *arena, const char *holder, const char *path,
                            tw_project *project, tw_table *templates, tw_tileset **tileset)
{
    (void)arena, (void)project, (void)templates, (void)tileset;
    return refuse(job, holder, path);
}

bool tw_read_linked_template(tw_job *job, tw_arena *arena, const char *holder, const char *path,
                             tw_project *project, tw_table *tilesets)
{
    (void)arena, (void)project, (void)tilesets;
    return refuse(job, holder, path);
}

bool tw_read_linked_types(tw_job *job, tw_arena *arena, const char *path, tw_project *project)
{
    (void)arena;
    return refuse(job, project->name, path);
}

bool tw_read_cached_link(struct tw_tiled_linked_file *link)
{
    (void)link;
    return true;
}

bool tw_write_linked_file(const tw_writer *writer, const tw_tileset *tileset,
                          const tw_template *template)
{
    return refuse(writer->job, writer->outputs->path, tileset ? tileset->path : template->path);
}
