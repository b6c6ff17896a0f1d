/* Keeping the files that a project was read from out of an output, unless they lie in the project
 * folders. Pixels are checked as they are decoded; see image/bitmap.h. */
#ifndef TW_MODEL_SOURCES_H
#define TW_MODEL_SOURCES_H

#include <tileweave/project.h>

#include "base/job.h"

/* Gives a new project the files that the job has read, and then those that it has missed. */
bool tw_keep_sources(const tw_job *job, tw_project *project);

/* The project's sources without the missing ones, which a save need not spare or check. */
const tw_string_list *tw_read_sources(tw_job *job, const tw_project *project);

/* Each table is by path. */
typedef struct {
    tw_table tilesets, templates; /* Those that the output only links to. */
    tw_table outside;             /* Gets those of them that lie outside the project folders. */
} tw_kept_links;

/* Every file that was read counts as copied, but for images and for the links
 * in `kept`, which may be NULL. So a new format is covered without doing anything. */
bool tw_check_copied_sources(tw_job *job, const tw_project *project, tw_kept_links *kept);

#endif
