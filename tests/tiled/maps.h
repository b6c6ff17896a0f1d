/* Small Tiled maps for tests. */
#ifndef TESTS_TILED_MAPS_H
#define TESTS_TILED_MAPS_H

#include "support.h"

#define TMX_START                                                                                  \
    "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
#define TMX(body) TMX_START body "</map>"
#define TMJ(members)                                                                               \
    "{'orientation':'orthogonal','width':2,'height':1,'tilewidth':16,'tileheight':16," members "}"

/* A sheet of 8 by 4 tiles, once copy_art has run. */
#define SHEET(first_gid, name)                                                                     \
    "<tileset firstgid='" #first_gid "' name='" name "' tilewidth='16' tileheight='16'>"           \
    "<image source='art.png'/></tileset>"
#define CSV_LAYER(gids)                                                                            \
    "<layer name='L' width='2' height='1'><data encoding='csv'>" gids "</data></layer>"

void copy_art(void);

/* The first map of a file, and of text that is written to in.tmx or in.tmj. */
const tw_map *load_map(const char *path);
tw_project *load_tmx(const char *text);
tw_project *load_tmj(const char *text);

/* Saves, and returns the text of the file. */
const char *saved(const tw_project *project, const char *path);

void assert_tile(tw_tile_ref tile, const char *tileset, uint32_t id, uint32_t flags);

#endif
