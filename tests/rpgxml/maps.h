/* What the tests of the RPG formats share. */
#ifndef TESTS_RPGXML_MAPS_H
#define TESTS_RPGXML_MAPS_H

#include "support.h"

/* Writes map.xml. In `layers`, "[5 -1]" stands for a <TileLayer>'s start and its <Tiles>, and "|"
 * for its end. */
void write_map(int width, int height, const char *layers);

/* The run lists of a file, such as "[-4 5][7]". */
const char *runs_in(const char *path);

/* The text of each element of that name in a file, with "|" after it. */
const char *fields_in(const char *path, const char *name);

/* What a cell shows: "Isle_B 17" for a plain tile, and for a composed one its sheet and the
 * half-tile pieces of its four quarters, as in "Isle_A2 0,2 1,2 0,3 1,3". */
const char *cell_text(const tw_layer *layer, int32_t x, int32_t y);
const char *tile_text(tw_tile_ref tile);

tw_project *load_with_art(const char *path, const char *tileset, uint32_t tile_size);

/* Writes only the header of a PNG, which is all that loading reads. */
void write_picture(const char *path, uint16_t width, uint16_t height);

#endif
