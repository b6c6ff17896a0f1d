/* Maps made from a few lines of TMX, and their quads as text. */
#ifndef TESTS_DRAWING_H
#define TESTS_DRAWING_H

#include "support.h"

/* A map of 16 px cells over the meadow sheet, where gid 1 is animated: 100 ms itself, then 50 ms
 * of tile 9. `attributes` go on <map>, and `content` inside it. */
tw_project *load_map(const char *attributes, const char *content);

/* Each quad as "source x,y > first corner > opposite corner", with "; " between them. */
const char *quads_in(const tw_map *map, tw_view view);
const char *all_quads(const tw_project *project);

/* The last quad of the last call. */
extern tw_quad last_quad;

#endif
