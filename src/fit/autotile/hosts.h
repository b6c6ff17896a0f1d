/* The steps of baking brushes and composed tiles. A host is a tileset that is composed, or that
 * brushes take their tiles from. Each is baked, and carries its brushes, on its own. */
#ifndef TW_AUTOTILE_HOSTS_H
#define TW_AUTOTILE_HOSTS_H

#include "fit/autotile/carried.h"

typedef struct {
    tw_tileset *tileset;
    const char *name; /* The tileset's, before the target's rules for names. */
    tw_carried_brushes carried;
} tw_host;

typedef struct {
    tw_fit *fit;
    TW_LIST(tw_host *) list;
    tw_table by_tileset;
    tw_table by_brush_id;
    tw_table brushes; /* By id. */
    tw_table shown;   /* The tilesets that maps have. */
    int64_t kit;
} tw_hosts;

/* hosts.c: finds them, and puts each in a map if none has it. */
bool tw_find_hosts(tw_hosts *hosts);

/* pack.c: fills in `original` and `sheets`, and attaches the record. */
bool tw_carry_host(tw_hosts *hosts, tw_host *host);

/* atlas.c: makes a composed tileset a sheet. Its tiles keep their ids, and for now their parts. */
bool tw_bake_atlas(tw_fit *fit, tw_host *host);

/* The columns of a baked sheet, and an empty picture for it. */
bool tw_begin_sheet(tw_fit *fit, tw_tileset *tileset, uint32_t tile_count, tw_bitmap *bitmap);

/* Makes the picture a companion file, and that the tileset's image. */
bool tw_save_sheet(tw_fit *fit, tw_tileset *tileset, const tw_bitmap *bitmap);

/* value_layers.c: moves brush cells to value layers whose rules draw them. */
bool tw_make_value_layers(tw_hosts *hosts);

/* plain_cells.c: takes the brush off every cell that is left. */
bool tw_make_cells_plain(tw_hosts *hosts);

/* fog.c */
bool tw_bake_fog(tw_fit *fit);

#endif
