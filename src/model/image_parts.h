/* Tiles of a collection that are parts of images. */
#ifndef TW_MODEL_IMAGE_PARTS_H
#define TW_MODEL_IMAGE_PARTS_H

#include <tileweave/tileset.h>

#include "base/text.h"
#include "model/extras.h"

/* The key of a spelling, in any family, by which a reader marks a collection that it has made up
 * from parts of images. The user never chose that form, so a save may cut the parts out. */
#define TW_PARTS_OF_IMAGES "collection"

/* Not for a target that stores the reader's family. `families` are those that it does, or NULL. */
static inline bool tw_may_cut_out_tiles(const tw_tileset *tileset, const char *const *families)
{
    const tw_extra *extra = tileset->extras;
    while (extra && (extra->kind != TW_EXTRA_SPELLING || !tw_equal(extra->key, TW_PARTS_OF_IMAGES)))
        extra = extra->next;
    return extra && (!families || tw_index_of(families, extra->family) < 0);
}

#endif
