/* For files that write tables of tagged rows: the model's own, and those of carried data. */
#ifndef TW_MODEL_ROW_H
#define TW_MODEL_ROW_H

#include "model/schema.h"

/* A row of the struct that OWNER names at the time. More designators may follow the kind. */
#define ROW(number, field, ...)                                                                    \
    {                                                                                              \
        .tag = (number), .name = #field, .offset = offsetof(OWNER, field), .kind = __VA_ARGS__     \
    }

/* The items of lists of plain values are structs of one nameless field. */
extern const tw_type tw_string_item_type, tw_int_item_type, tw_byte_item_type;

extern const tw_type tw_point_type, tw_rect_type;
extern const char tw_fill_names[], tw_shape_names[];

#endif
