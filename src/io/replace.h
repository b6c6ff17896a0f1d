/* What a save may replace. docs/safety.md states the rules. */
#ifndef TW_IO_REPLACE_H
#define TW_IO_REPLACE_H

#include <tileweave/project.h>

#include "base/outputs.h"

/* Fails if the main file would replace somebody's work, and keeps companions off what is in use. */
bool tw_guard_existing_files(tw_outputs *outputs, const tw_project *project,
                             const tw_format *format);

#endif
