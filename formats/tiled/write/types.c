/* The enums and classes of a .tiled-project. */
#include "model/properties.h"
#include "tiled/write/write.h"

void tw_tiled_put_enum(tw_tiled_out *out, const tw_enum *type, uint32_t id)
{
    tw_tiled_aside aside = tw_tiled_no_aside;
    aside.type = "enum";
    aside.gid = id;
    tw_tiled_put_attributes(
        out, &(tw_tiled_values){tw_tiled_enum_rows, type, TW_DEFAULTS(tw_enum), &aside});
    tw_json_begin_array(&out->json, "values", TW_JSON_HELD);
    for (uint32_t i = 0; i < type->values.count; i++)
        tw_json_put_string(&out->json, NULL, type->values.items[i]->name);
    tw_json_end(&out->json);
}

const tw_property *tw_tiled_member_of(tw_arena *arena, const tw_field *field)
{
    tw_property *member = tw_property_new(arena, field->name, field->type);
    TW_CHECK(member);
    member->type_name = field->type_name;
    if (field->default_value)
        *member = *field->default_value;
    member->name = field->name;
    return member;
}

static bool put_member(tw_tiled_out *out, const tw_field *field)
{
    const tw_property *member = tw_tiled_member_of(&out->job->scratch, field);
    TW_CHECK(member);
    out->is_in_types = true;
    tw_tiled_put_property(out, member);
    out->is_in_types = false;
    return true;
}

bool tw_tiled_put_class(tw_tiled_out *out, const tw_class *type, uint32_t id)
{
    tw_tiled_aside aside = tw_tiled_settings_of(type->extras);
    aside.type = "class";
    aside.gid = id;
    tw_class colorless = *type;
    colorless.color = TW_DEFAULTS(tw_class)->color;
    tw_tiled_put_attributes(
        out, &(tw_tiled_values){tw_tiled_class_rows, &colorless, TW_DEFAULTS(tw_class), &aside});
    char room[TW_NUMBER_SIZE];
    if (type->color.is_set)
        tw_json_put_string(&out->json, "color", tw_tiled_color_with_alpha(type->color, room));
    tw_json_begin_array(&out->json, "useAs", TW_JSON_HELD);
    for (uint32_t bit = 0; bit < TW_COUNT_OF(tw_tiled_class_uses); bit++) {
        if (type->uses >> bit & 1)
            tw_json_put_string(&out->json, NULL, tw_tiled_class_uses[bit]);
    }
    tw_json_end(&out->json);
    tw_json_begin_array(&out->json, "members", TW_JSON_HELD);
    for (uint32_t i = 0; i < type->fields.count; i++)
        TW_CHECK(put_member(out, type->fields.items[i]));
    tw_json_end(&out->json);
    return true;
}

bool tw_tiled_is_type_key(const char *key)
{
    static const char *const lists[] = {"members", "useAs", "values", NULL};
    return tw_find_attribute(tw_tiled_class_rows, key) ||
           tw_find_attribute(tw_tiled_enum_rows, key) || tw_index_of(lists, key) >= 0;
}
