/* The stamps that a free tile layer needs, and where. */
#ifndef TW_DEFINE_SURVEY_H
#define TW_DEFINE_SURVEY_H

#include "base/buffer.h"
#include "fit/define/stamp.h"

typedef struct {
    tw_stamp *stamp;
    int32_t x, y;  /* The square that the stamp's block starts in. */
    int64_t order; /* Later ones are drawn over earlier ones. */
} tw_stamp_use;

typedef struct {
    tw_sheets *sheets;
    tw_map *map;
    tw_layer *layer;
    int32_t side;
    int32_t shift_x, shift_y; /* An offset that all the tiles share, which moves to the layer. */
    tw_table stamps;

    tw_buffer uses; /* Of tw_stamp_use. */
    bool has_overlaps;
} tw_survey;

/* Starts a survey, and makes the stamps, which add to the atlases. Reports what becomes of tiles.
 */
bool tw_survey_layer(tw_survey *survey, tw_sheets *sheets, tw_map *map, tw_layer *layer);

/* Fills `uses`, in drawing order where that matters. The caller frees them. */
bool tw_list_stamp_uses(tw_survey *survey);

/* Adds the layers of one sheet each that show a surveyed layer, bottom first. */
bool tw_lay_stamps(tw_survey *survey, tw_layer_list *layers);

#endif
