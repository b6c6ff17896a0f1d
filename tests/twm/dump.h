#ifndef TESTS_TWM_DUMP_H
#define TESTS_TWM_DUMP_H

#include "model/schema.h"

/* A line for each field that is not at its default, in the project's arena. It shares no code with
 * the codec, so it can judge it. Paths are relative to the file `holder`. */
const char *dump_project(tw_project *project, const char *holder);

#endif
