/* Random projects, built through the public API alone. */
#ifndef TESTS_API_RANDOM_H
#define TESTS_API_RANDOM_H

#include "support.h"

/* The same seed gives the same project. It has only features of `allowed`, as TW_HOLDS bits,
 * besides a tileset and layers of plain tiles. */
tw_project *random_project(uint64_t seed, uint64_t allowed);

#endif
