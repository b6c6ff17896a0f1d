/* From a map's tiles back to the editor's numbers.
 *
 * A sheet or brush whose name has a code (see common/rpg/sheets.h) keeps the numbers that the code
 * gives. Any other tileset is foreign: it is cut into pages of 16 x 16 tiles, and each page is the
 * next free plain sub-tileset.
 */
#ifndef TW_RPGXML_NUMBERING_H
#define TW_RPGXML_NUMBERING_H

#include "common/rpg/sheets.h"
#include "io/format.h"

typedef struct tw_rpg_numbering tw_rpg_numbering;

/* In scratch memory. */
tw_rpg_numbering *tw_rpg_numbering_new(tw_job *job, const tw_project *project, const tw_map *map);

/* The number for a cell, or TW_RPG_EMPTY. `where` is for reports. Fails if it would be too high. */
bool tw_rpg_number_cell(tw_rpg_numbering *numbering, const tw_chunk *chunk, tw_cell cell,
                        const char *where, int32_t *number);

/* Once all cells are numbered: reports the foreign tilesets and where their tiles went. */
bool tw_rpg_report_numbering(const tw_rpg_numbering *numbering);

#endif
