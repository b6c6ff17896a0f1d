/* What the editor makes of fields: their defaults, their limits, and the tile and colour that they
 * give to their owner. */
#ifndef TW_LDTK_FIELDS_H
#define TW_LDTK_FIELDS_H

#include <tileweave/project.h>

#include "base/table.h"

typedef struct {
    const tw_enum *type;
    tw_table values; /* By name. */
} tw_ldtk_enum;

/* A field with its settings worked out. */
typedef struct {
    const tw_field *field;
    const tw_ldtk_enum *choices; /* NULL unless it is an enum. */
    const char *usual_display_mode;
    bool gives_tile, gives_color, is_in_toc;
    double min, max;
    const tw_property *implied; /* The default when the definition gives none; NULL for null. */
} tw_ldtk_field;

typedef struct {
    tw_arena *arena;
    tw_table enums;  /* tw_ldtk_enum by name. */
    tw_table fields; /* tw_ldtk_field by the address of its tw_field. */
} tw_ldtk_catalog;

/* Add enums before the fields that use them. */
bool tw_ldtk_catalog_enum(tw_ldtk_catalog *catalog, const tw_enum *type);
const tw_ldtk_field *tw_ldtk_catalog_field(tw_ldtk_catalog *catalog, const tw_field *field,
                                           const char *usual_display_mode);
const tw_ldtk_field *tw_ldtk_find_field(const tw_ldtk_catalog *catalog, const tw_field *field);

/* Below, a value is a scalar or one item of a list, and NULL stands for null. */

double tw_ldtk_clamp(const tw_ldtk_field *field, double number);

/* Whether there is nothing in the value that the field could store. */
bool tw_ldtk_is_blank(const tw_ldtk_field *field, const tw_property *value);
bool tw_ldtk_is_set_to_null(const tw_property *value);
bool tw_ldtk_values_equal(const tw_property *a, const tw_property *b);

/* What the editor shows for a value that was never set, and for any value. */
const tw_property *tw_ldtk_default(const tw_ldtk_field *field);
const tw_property *tw_ldtk_shown(const tw_ldtk_field *field, const tw_property *value);

/* A property's values: its items, or itself. */
uint32_t tw_ldtk_value_count(const tw_property *property);
const tw_property *tw_ldtk_value_at(const tw_property *property, uint32_t index);

/* These take whole properties, one for each of `fields` in order. */
tw_picture *tw_ldtk_field_tile(const tw_ldtk_field *field, const tw_property *property);
tw_picture *tw_ldtk_smart_tile(const tw_ldtk_catalog *catalog, const tw_object *entity);
tw_color tw_ldtk_smart_color(const tw_ldtk_catalog *catalog, const tw_field_list *fields,
                             const tw_property_list *properties, tw_color otherwise);

#endif
