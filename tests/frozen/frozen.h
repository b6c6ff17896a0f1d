/* What the tests of each release's files share. */
#ifndef TESTS_FROZEN_H
#define TESTS_FROZEN_H

#include "support.h"

/* Loads a file that must give no note, and mean the same as `original`. */
const tw_project *open_whole(const char *path, const tw_project *original);

/* This also sees what is no difference in meaning: uids, links, overrides and orders. */
void assert_saved_alike(const tw_project *first, const tw_project *second, const char *name,
                        const char *level);

/* Of all files below a folder. Of hidden ones, only ours count. */
uint32_t sum_checksums(const char *path);

#endif
