/* Edits of the properties that list the points of a tile's navigation polygons and occluders. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "godot/write/polygons.h"

static const char *add_occluder(tw_godot_draft *draft, const tw_godot_polygons *outlines)
{
    tw_godot_section *resource = tw_godot_add_internal(draft, "OccluderPolygon2D");
    tw_godot_set_line(resource, "polygon", tw_godot_spell_points(draft, &outlines->items[0]));
    return tw_godot_link_to(resource);
}

static const char *add_navigation(tw_godot_draft *draft, const tw_godot_polygons *outlines)
{
    tw_godot_drafts *drafts = draft->drafts;
    tw_godot_mesh mesh = {0};
    tw_string_list polygons = {0};
    tw_string_list borders = {0};
    drafts->has_failed |= !tw_godot_navigation_mesh(drafts->arena, outlines, &mesh);
    for (uint32_t i = 0; i < mesh.polygons.count; i++) {
        TW_LIST(double) indices = {0};
        for (uint32_t k = 0; k < mesh.polygons.items[i].count; k++)
            TW_GODOT_PUSH(drafts, indices, mesh.polygons.items[i].items[k]);
        TW_GODOT_PUSH(
            drafts, polygons,
            tw_godot_spell_numbers(draft, "PackedInt32Array", indices.items, indices.count));
    }
    for (uint32_t i = 0; i < outlines->count; i++)
        TW_GODOT_PUSH(drafts, borders, tw_godot_spell_points(draft, &outlines->items[i]));
    tw_godot_section *resource = tw_godot_add_internal(draft, "NavigationPolygon");
    tw_godot_set_line(resource, "vertices", tw_godot_spell_points(draft, &mesh.vertices));
    tw_godot_set_line(resource, "polygons", tw_godot_spell_array(draft, &polygons));
    tw_godot_set_line(resource, "outlines", tw_godot_spell_array(draft, &borders));
    /* With any other, editing the outline would shrink the mesh. */
    if (!draft->file->is_godot_3)
        tw_godot_set_line(resource, "agent_radius", "0.0");
    return tw_godot_link_to(resource);
}

/* A layer's first occluder has either of two keys. Godot 4.3 knows only the shorter. */
static const char *key_of(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *layer)
{
    const char *numbered = tw_godot_format_text(home->drafts, "%s/polygon_0/polygon", layer);
    return tw_godot_line_text(edit->section,
                              tw_godot_format_text(home->drafts, "%s%s", edit->start, numbered))
               ? numbered
               : tw_godot_format_text(home->drafts, "%s/polygon", layer);
}

/* The N of navigation_layer_N, occlusion_layer_N or occlusion_layer_N/polygon_M, or -1. */
static int32_t layer_of(tw_godot_home *home, const char *name, bool is_occluder)
{
    int length = (int)strcspn(name, "/");
    if (name[length] && (!is_occluder || tw_godot_index(name + length, "/polygon_") < 0))
        return -1;
    return tw_godot_index(tw_godot_format_text(home->drafts, "%.*s", length, name),
                          is_occluder ? "occlusion_layer_" : "navigation_layer_");
}

bool tw_godot_set_outlines(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *where,
                           const char *name, const tw_property *value)
{
    bool is_old = edit->set->is_godot_3;
    bool is_occluder = tw_starts_with(name, "occlu");
    int32_t layer = is_old ? (tw_equal(name, is_occluder ? "occluder" : "navigation") ? 0 : -1)
                           : layer_of(home, name, is_occluder);
    TW_CHECK(layer >= 0 && layer < TW_GODOT_MOST_TILE_LAYERS);
    const char *points = tw_as_string(value, "");
    tw_affine to_cell = is_old ? tw_godot_picture_to_old_outline(home, edit, name)
                               : tw_godot_picture_to_cell(edit->tile);
    tw_godot_polygons outlines = {0};
    home->drafts->has_failed |=
        !tw_godot_parse_outlines(home->drafts->arena, points, &to_cell, &outlines);
    bool is_removed = !value || (value->type == TW_VALUE_STRING && !*points);
    if (!is_removed && (!outlines.count || (is_occluder && outlines.count > 1))) {
        tw_godot_lose(
            home, TW_FEATURE_PROPERTIES, where,
            "navigation that is no list of points, as in \"0,0 16,0 8,16\", and occluders "
            "that are not one such list");
        return true;
    }
    const char *link =
        is_removed ? NULL
                   : (is_occluder ? add_occluder : add_navigation)(edit->section->draft, &outlines);
    if (is_old) {
        tw_godot_set_old_outline(home, edit, name, link);
        return true;
    }
    if (link)
        tw_godot_declare_layers(edit, is_occluder ? "occlusion" : "navigation", layer,
                                is_occluder ? "light_mask" : "layers");
    tw_godot_set_tile_line(edit, key_of(home, edit, name), link);
    return true;
}
