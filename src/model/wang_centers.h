/* The colour in the middle of a Wang tile, which the tile's Wang id does not say. Whoever knows it
 * notes it on the tile's entry, for an editor that paints by it. A tile that has nothing but a
 * centre, such as that of a lone cell, is in no Wang set, and is known by this alone. */
#ifndef TW_MODEL_WANG_CENTERS_H
#define TW_MODEL_WANG_CENTERS_H

#include <tileweave/tileset.h>

#include "base/text.h"
#include "model/extras.h"

/* Of the extras, whose key is the set's name. A format that wants them lists it. */
#define TW_WANG_CENTERS "wang centers"

static inline bool tw_set_wang_center(tw_arena *arena, tw_tile *entry, const tw_wang_set *set,
                                      uint8_t color)
{
    char text[TW_NUMBER_SIZE];
    tw_format_int(text, color);
    return entry &&
           tw_add_extra(arena, &entry->extras, TW_EXTRA_SPELLING, TW_WANG_CENTERS, set->name, text);
}

/* `families` are those that a target stores, or NULL. */
static inline bool tw_wants_wang_centers(const char *const *families)
{
    return families && tw_index_of(families, TW_WANG_CENTERS) >= 0;
}

/* One-based, or 0 if it is not known. */
static inline uint8_t tw_wang_center(const tw_tile *entry, const tw_wang_set *set)
{
    const char *text = tw_find_extra(entry->extras, TW_WANG_CENTERS, set->name);
    int64_t color = 0;
    return text && tw_parse_int(text, &color) && color > 0 && color <= set->colors.count
               ? (uint8_t)color
               : 0;
}

#endif
