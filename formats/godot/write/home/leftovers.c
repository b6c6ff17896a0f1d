/* No edit may be dropped without a word. So the input is compared with what it was, and each
 * difference that no step of home.c answers for is reported as lost. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "io/replacement.h"

/* The fields that a step edits or reports, and those that mean nothing to a scene: ids, sizes that
 * follow from the cells, and how an editor shows things. "*" is any field. */
static const struct {
    const char *type, *fields;
} answered[] = {
    {"project", " * "},
    {"map", " name iid uid path width height pixel_width pixel_height is_infinite world_x world_y "
            "world_depth tilesets next_layer_id next_object_id layers extras "},
    {"layer",
     " id iid name kind is_visible is_locked opacity tint offset width height chunks layers "
     "encoding color tileset definition seed cell_width cell_height objects extras "},
    {"object", " id iid name class_name x y width height pivot rotation opacity is_visible shape "
               "points tile picture definition from_template overrides properties extras "},
    {"property", " * "},
    {"tileset", " name uid path tile_count tiles wang_sets object_anchor background extras "},
    {"tile", " id class_name probability frames collision rect image extras "},
    {"frame", " * "},
    {"point", " * "},
    {"wang_tile", " * "},
    {"wang_set", " name icon_tile tiles extras "},
    {"wang_color", " name color icon_tile extras "},
    {"class", " * "},
    {"field", " * "},
    {"enum", " * "},
    {"enum_value", " * "},
    {"layer_def", " * "},
    {"template", " * "},
};

static bool is_answered(tw_godot_home *home, const tw_difference *difference)
{
    const char *field = tw_godot_format_text(home->drafts, " %s ", difference->field);
    bool is_of_tile =
        tw_starts_with(difference->where, "tileset") && strstr(difference->where, ", tile ");
    /* Of the properties of terrains and of tiles' shapes, a step edits only one_way. */
    if (tw_equal(difference->type, "property") && tw_starts_with(difference->where, "tileset") &&
        (strstr(difference->where, ", wang ") ||
         (is_of_tile && strstr(difference->where, ", object ")))) {
        const tw_property *property =
            difference->first_item ? difference->first_item : difference->second_item;
        return tw_equal(property->name, "one_way");
    }
    if (difference->kind == TW_CELL_CHANGED || tw_equal(field, " extras ") ||
        (is_of_tile && !tw_equal(difference->type, "tile")))
        return true;
    if (tw_equal(difference->type, "layer") && tw_equal(field, " parallax "))
        return tw_godot_are_close(((const tw_layer *)difference->first_item)->parallax,
                                  ((const tw_layer *)difference->second_item)->parallax);
    /* Tiled 1.8 drops the classes of layers when it saves. */
    if (tw_equal(difference->type, "layer") && tw_equal(field, " class_name "))
        return !*((const tw_layer *)difference->second_item)->class_name;

    for (size_t i = 0; i < TW_COUNT_OF(answered); i++) {
        if (tw_equal(answered[i].type, difference->type))
            return difference->kind == TW_ITEM_ADDED || difference->kind == TW_ITEM_REMOVED ||
                   strstr(answered[i].fields, field) || tw_equal(answered[i].fields, " * ");
    }
    return false;
}

static void report(void *user, const tw_difference *difference)
{
    tw_godot_home *home = user;
    if (!is_answered(home, difference))
        tw_report(home->update->job, TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS, difference->where,
                  difference->count, "an edit that a Godot scene cannot take: %s",
                  difference->what);
}

void tw_godot_report_leftovers(tw_godot_home *home)
{
    tw_options options = tw_plain_options(home->update->job);
    home->drafts->has_failed |=
        !tw_diff(home->update->before, home->update->after, report, home, &options, NULL);
}
