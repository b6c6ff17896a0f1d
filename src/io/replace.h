/* What a save may replace. docs/safety.md states the rules. */
#ifndef TW_IO_REPLACE_H
#define TW_IO_REPLACE_H

#include <tileweave/project.h>

#include "base/outputs.h"

/* Whether the project that it came from has maps that this save leaves out, or may have. */
bool tw_saves_a_part(const tw_job *job, const tw_project *project);

/* Fails if the main file would replace somebody's work, and keeps companions off what is in use. */
bool tw_guard_existing_files(tw_outputs *outputs, const tw_project *project,
                             const tw_format *format);

#endif
