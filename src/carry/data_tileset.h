#ifndef TW_CARRY_DATA_TILESET_H
#define TW_CARRY_DATA_TILESET_H

/* The name of the tileset, and of its file, in which Tiled's maps carry their project. */
#define TW_TILED_DATA_TILESET "tileweave"

#endif
