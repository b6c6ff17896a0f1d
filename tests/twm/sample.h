/* Models for the tests to store. */
#ifndef TESTS_TWM_SAMPLE_H
#define TESTS_TWM_SAMPLE_H

#include <tileweave/tileweave.h>

/* Every field of every type is set somewhere in it. The schema drives this, so a new field is
 * covered at once. It keeps the model's rules but makes no sense as a map. */
tw_project *project_with_everything(void);

/* A map with one tile layer of tileset "grass", whose cells are all empty. */
tw_map *add_plain_map(tw_project *project, const char *name, int32_t width, int32_t height);
tw_cell *cells_of(const tw_map *map);

/* One world of the maps "a", "b" and "c", whose first cells are 1, 2 and 3. */
tw_project *project_with_three_maps(void);

#endif
