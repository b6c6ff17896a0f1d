/* The native format, which docs/twm.md specifies. */
#ifndef TW_TWM_TWM_H
#define TW_TWM_TWM_H

#include "io/format.h"
#include "record/codec.h"

bool tw_twm_read(tw_reader *reader);
bool tw_twm_write(tw_writer *writer);

/* The project's section has only the name of each map, and a map's section has all the rest. */
bool tw_twm_project_omits(void *user, const tw_type *type, const tw_attribute *row);
bool tw_twm_map_omits(void *user, const tw_type *type, const tw_attribute *row);

/* Adds `added`, which `decoder` has just read, to a project that already has maps. */
bool tw_twm_merge(tw_decoder *decoder, tw_reader *reader, const tw_project *added);

/* Takes the tile out of every brush cell that would get the same one back on loading. */
bool tw_twm_unresolve(tw_writer *writer);

#endif
