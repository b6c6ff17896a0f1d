/* The Unity project in fixtures/unity. Its atlas has 8 x 5 tiles of 8 pixels. */
#ifndef TESTS_UNITY_PROJECT_H
#define TESTS_UNITY_PROJECT_H

#include "support.h"

#define GARDEN "Assets/Scenes/Garden.unity"
#define VILLAGE "Assets/Scenes/Village.unity"
#define COVE "Assets/Rpg/Cove.asset"
#define COAST "Assets/Rpg/Coast.asset"

/* Copies it into the test's folder. */
void copy_project(void);

/* Replaces the first `old` in a file. */
void edit(const char *path, const char *old, const char *replacement);

const tw_map *load_map(const char *path);

/* The tile of the atlas that a cell shows, or those of its four quarters as in "0,2,16,18". A
 * quarter that is cut from another quarter of its tile fails the test. "." is no tile. */
const char *cell_text(const tw_layer *layer, int32_t x, int32_t y);

/* The same for `count` cells side by side, with spaces between. */
const char *row_text(const tw_layer *layer, int32_t x, int32_t y, int32_t count);

const tw_tile *tile_at(const tw_layer *layer, int32_t x, int32_t y);

#endif
