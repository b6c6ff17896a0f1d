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

/* The index has the iid, the place and the size of each map. */
bool tw_twm_index_omits(void *user, const tw_type *type, const tw_attribute *row);

/* Where the wanted map comes among those of a file. */
typedef struct {
    bool is_known;
    uint32_t number; /* From 0. */
    uint32_t count;
} tw_twm_place;

/* If just one map of a project's record has the name in options.level, `place` is known and `out`
 * gets the record without the other maps. */
bool tw_twm_narrow_project(tw_job *job, tw_span record, tw_buffer *out, tw_twm_place *place);

/* Adds `added`, which `decoder` has just read, to a project that already has maps. */
bool tw_twm_merge(tw_decoder *decoder, tw_reader *reader, const tw_project *added);

/* Takes the tile out of every brush cell that would get the same one back on loading. */
bool tw_twm_unresolve(tw_writer *writer);

#endif
