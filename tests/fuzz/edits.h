/* Edits as a user might make them, so that a save onto an existing file has something to merge. */
#ifndef TESTS_FUZZ_EDITS_H
#define TESTS_FUZZ_EDITS_H

#include <tileweave/tileweave.h>

enum {
    EDIT_CELLS = 1 << 0,
    EDIT_PLACES = 1 << 1,
    EDIT_PROPERTIES = 1 << 2,
    EDIT_NAMES = 1 << 3,
    EDIT_ADDITIONS = 1 << 4,
    EDIT_REMOVALS = 1 << 5,
    EDIT_ORDER = 1 << 6,
    EDIT_TILES = 1 << 7,
    ALL_EDITS = (1 << 8) - 1
};

/* Makes the edits of those kinds throughout the project. One that it refuses is left out. */
void edit_project(tw_project *project, uint32_t kinds, const tw_options *options);

#endif
