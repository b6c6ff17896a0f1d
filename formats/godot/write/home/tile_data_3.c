/* The tiles of Godot 3, whose subtiles share lists of shapes, bitmasks and priorities. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/geometry.h"

typedef struct {
    tw_point subtile;
    const char *text;
} list_item;

typedef struct {
    bool is_read;
    TW_LIST(list_item) items;
} subtile_list;

static bool is_single(const tw_godot_tile_edit *edit)
{
    return tw_table_get_number(&edit->set->single_ids, (uint64_t)edit->tile->key.source) != NULL;
}

static tw_point subtile_of(const tw_godot_tile_edit *edit)
{
    return (tw_point){edit->tile->key.x, edit->tile->key.y};
}

/* Each subtile has `stride` values in a row. */
static void read_list(tw_godot_home *home, const tw_godot_value *array, uint32_t stride,
                      subtile_list *list)
{
    for (uint32_t i = 0; array && i + stride <= array->items.count; i += stride) {
        const tw_godot_value *first = array->items.items[i];
        const tw_godot_value *last = array->items.items[i + stride - 1];
        list_item item = {tw_starts_with(first->text, "Vector")
                              ? tw_godot_point_at(first, 0)
                              : tw_godot_point(first, "autotile_coord", (tw_point){0}),
                          tw_godot_format_text(home->drafts, "%.*s",
                                               (int)(last->end - first->start),
                                               first->file->bytes + first->start)};
        TW_GODOT_PUSH(home->drafts, list->items, item);
    }
}

/* The new items take the place of the first that the subtile had. */
static void replace_items(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *key,
                          uint32_t stride, const tw_string_list *texts)
{
    const char *whole = tw_godot_format_text(home->drafts, "%s%s", edit->start, key);
    const tw_godot_line *line = tw_godot_find_line(&edit->section->lines, whole);
    subtile_list *list = tw_godot_entry(home, &home->subtile_lists,
                                        tw_hash_text(TW_KEY(edit->section), whole), sizeof *list);
    if (!list->is_read)
        read_list(home, line ? line->value : NULL, stride, list);
    subtile_list old = *list;
    *list = (subtile_list){true};
    tw_string_list all = {0};
    bool is_placed = false;
    for (uint32_t i = 0; i <= old.items.count; i++) {
        if (i < old.items.count && !is_single(edit) &&
            !tw_is_same_point(old.items.items[i].subtile, subtile_of(edit))) {
            TW_GODOT_PUSH(home->drafts, list->items, old.items.items[i]);
            continue;
        }
        for (uint32_t k = 0; !is_placed && k < texts->count; k++)
            TW_GODOT_PUSH(home->drafts, list->items,
                          ((list_item){subtile_of(edit), texts->items[k]}));
        is_placed = true;
    }
    for (uint32_t i = 0; i < list->items.count; i++)
        TW_GODOT_PUSH(home->drafts, all, list->items.items[i].text);
    tw_godot_set_tile_line(edit, key, tw_godot_spell_array(edit->section->draft, &all));
}

void tw_godot_set_old_probability(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                  double weight)
{
    if (is_single(edit) || weight < 1 || weight != floor(weight)) {
        tw_godot_lose(home, TW_FEATURE_WANG_SETS, edit->where,
                      "probabilities in Godot 3, unless they are whole numbers and of a subtile");
        return;
    }
    const char *text =
        tw_godot_spell_numbers(edit->section->draft, "Vector3",
                               (double[]){subtile_of(edit).x, subtile_of(edit).y, weight}, 3);
    replace_items(home, edit, "autotile/priority_map", 1, &(tw_string_list){&text, weight != 1});
}

void tw_godot_set_old_bitmask(tw_godot_home *home, const tw_godot_tile_edit *edit,
                              const uint8_t *colors)
{
    enum {
        CENTER = 16
    };
    static const unsigned bits[8] = {2, 4, 32, 256, 128, 64, 8, 1};
    const char *mode = tw_godot_line_text(
        edit->section, tw_godot_format_text(home->drafts, "%stile_mode", edit->start));
    if (is_single(edit) || (mode && !tw_equal(mode, "1"))) {
        tw_godot_lose(home, TW_FEATURE_WANG_SETS, edit->where,
                      "terrains in Godot 3, but for those of an autotile");
        return;
    }
    unsigned mask = 0;
    for (int i = 0; i < 8; i++)
        mask |= colors[i] ? bits[i] | (i % 2 ? 0 : CENTER) : 0;
    const char *sides = tw_godot_line_text(
        edit->section, tw_godot_format_text(home->drafts, "%sautotile/bitmask_mode", edit->start));
    mask |= mask && sides && !tw_equal(sides, "0") ? CENTER : 0;
    const char *text =
        tw_godot_format_text(home->drafts, "%s, %u",
                             tw_godot_spell_vector(edit->section->draft, subtile_of(edit)), mask);
    replace_items(home, edit, "autotile/bitmask_flags", 2, &(tw_string_list){&text, mask != 0});
}

/* Godot moves a subtile's occluder, but not its navigation. */
tw_affine tw_godot_picture_to_old_outline(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                          const char *key)
{
    const tw_godot_line *line = tw_godot_find_line(
        &edit->section->lines, tw_godot_format_text(home->drafts, "%s%s_offset", edit->start, key));
    bool is_moved = line && (is_single(edit) || tw_equal(key, "occluder"));
    tw_point offset = tw_godot_point_at(is_moved ? line->value : NULL, 0);
    tw_point shift = edit->tile->shift;
    return tw_scaled_at((tw_point){shift.x - offset.x, shift.y - offset.y}, 1, 1);
}

void tw_godot_set_old_outline(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *key,
                              const char *link)
{
    if (is_single(edit)) {
        tw_godot_set_tile_line(edit, key, link);
        return;
    }
    const char *text = tw_godot_format_text(
        home->drafts, "%s, %s", tw_godot_spell_vector(edit->section->draft, subtile_of(edit)),
        link ? link : "");
    replace_items(home, edit,
                  tw_equal(key, "occluder") ? "autotile/occluder_map" : "autotile/navpoly_map", 2,
                  &(tw_string_list){&text, link != NULL});
}

static bool is_convex(const tw_point_list *points)
{
    bool turns[2] = {false};
    for (uint32_t i = 0; i < points->count; i++) {
        tw_point a = points->items[i];
        tw_point b = points->items[(i + 1) % points->count];
        tw_point c = points->items[(i + 2) % points->count];
        double turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
        turns[turn > 0] |= turn != 0;
    }
    return !turns[0] || !turns[1];
}

static const char *add_shape(tw_godot_home *home, tw_godot_draft *draft,
                             const tw_point_list *points, bool is_closed)
{
    bool is_solid = is_closed && is_convex(points);
    tw_point_list ends = {0};
    for (uint32_t i = 0; i + !is_closed < points->count; i++) {
        TW_GODOT_PUSH(home->drafts, ends, points->items[i]);
        TW_GODOT_PUSH(home->drafts, ends, points->items[(i + 1) % points->count]);
    }
    tw_godot_section *shape =
        tw_godot_add_internal(draft, is_solid ? "ConvexPolygonShape2D" : "ConcavePolygonShape2D");
    tw_godot_set_line(shape, is_solid ? "points" : "segments",
                      tw_godot_spell_points(draft, is_solid ? points : &ends));
    return tw_godot_link_to(shape);
}

void tw_godot_set_old_collision(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                const tw_object_list *shapes)
{
    tw_godot_draft *draft = edit->section->draft;
    const char *end = draft->line_end;
    tw_affine to_cell = tw_scaled_at(edit->tile->shift, 1, 1);
    tw_string_list texts = {0};
    for (uint32_t i = 0; i < shapes->count; i++) {
        const tw_object *shape = shapes->items[i];
        tw_point_list points = tw_godot_outline_of(home, NULL, shape, &to_cell);
        if (points.count < 2) {
            tw_godot_lose(home, TW_FEATURE_COLLISION_SHAPES, edit->where,
                          "collision shapes of tiles that are points");
            continue;
        }
        TW_GODOT_PUSH(
            home->drafts, texts,
            tw_godot_format_text(
                home->drafts, "{%s\"autotile_coord\": %s,%s\"one_way\": %s,%s\"shape\": %s%s}", end,
                tw_godot_spell_vector(draft, subtile_of(edit)), end,
                tw_as_bool(tw_find_property(&shape->properties, "one_way"), false) ? "true"
                                                                                   : "false",
                end, add_shape(home, draft, &points, shape->shape != TW_SHAPE_POLYLINE), end));
    }
    replace_items(home, edit, "shapes", 1, &texts);
    /* It only repeats the first of the list. */
    tw_godot_set_tile_line(edit, "shape", NULL);
}
