/* Edits of Wang sets, as the terrains of a TileSet. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/project.h"

enum {
    MOST_TERRAINS = 254
};

/* The first Wang set that has the tile, whose colours are then copied. */
static const tw_wang_set *find_colors(tw_tile_ref tile, uint8_t *colors, uint32_t *set_count)
{
    const tw_wang_set *found = NULL;
    memset(colors, 0, 8);
    *set_count = 0;
    for (uint32_t i = 0; tile.tileset && i < tile.tileset->wang_sets.count; i++) {
        const tw_wang_set *set = tile.tileset->wang_sets.items[i];
        for (uint32_t k = 0; k < set->tiles.count; k++) {
            if (set->tiles.items[k].tile_id != tile.id || ++*set_count > 1)
                continue;
            memcpy(colors, set->tiles.items[k].colors, 8);
            found = set;
        }
    }
    return found;
}

static const char *describe_colors(tw_godot_home *home, const tw_wang_set *set,
                                   const uint8_t *colors)
{
    const char *text = "";
    bool has_any = false;
    for (int i = 0; set && i < 8; i++) {
        has_any |= colors[i];
        text = tw_godot_format_text(home->drafts, "%s%s%d", text, i ? "," : "", colors[i]);
    }
    return has_any ? text : "";
}

const char *tw_godot_describe_terrains(tw_godot_home *home, tw_tile_ref tile)
{
    uint8_t colors[8];
    uint32_t count = 0;
    const tw_wang_set *set = find_colors(tile, colors, &count);
    const char *text = describe_colors(home, set, colors);
    return count > 1 ? tw_godot_format_text(home->drafts, "%s and more", text) : text;
}

/* The declarations */

static const char *terrain_key(tw_godot_home *home, int32_t set, int32_t terrain, const char *what)
{
    return tw_godot_format_text(home->drafts, "terrain_set_%d/terrain_%d/%s", set, terrain, what);
}

static bool has_lines(const tw_godot_section *resource, const char *start)
{
    return !resource->draft->drafts->has_failed &&
           tw_godot_first_line(resource, start) < resource->lines.count;
}

static void declare(tw_godot_home *home, tw_godot_section *resource, int32_t set, const char *key,
                    const char *text)
{
    const char *start = tw_godot_format_text(home->drafts, "terrain_set_%d/", set);
    tw_godot_set_line_at(resource,
                         has_lines(resource, start) ? tw_godot_after_lines(resource, start)
                                                    : tw_godot_first_line(resource, "sources/"),
                         key, text);
}

static void set_look(tw_godot_home *home, tw_godot_section *resource, int32_t set, int32_t terrain,
                     tw_color color)
{
    declare(home, resource, set, terrain_key(home, set, terrain, "color"),
            tw_godot_spell_numbers(resource->draft, "Color",
                                   (double[]){color.r / 255.0, color.g / 255.0, color.b / 255.0, 1},
                                   4));
}

static bool is_named(tw_godot_home *home, const tw_godot_section *resource, int32_t set,
                     int32_t terrain, const char *name)
{
    const char *own = tw_godot_line_text(resource, terrain_key(home, set, terrain, "name"));
    return tw_equal(own ? own : "\"\"", tw_godot_quote(home->drafts, name));
}

/* Godot's sets have no names. The writer lists them, the reader numbers them, and any other is told
 * by its first terrain. */
static int32_t find_set(tw_godot_home *home, tw_godot_section *resource,
                        const tw_wang_set *wang_set)
{
    static const char *const modes[] = {
        [TW_WANG_MIXED] = "0", [TW_WANG_CORNER] = "1", [TW_WANG_EDGE] = "2"};
    int32_t named = tw_godot_index(wang_set->name, "Terrain set ");
    const tw_godot_line *names = tw_godot_find_line(&resource->lines, "metadata/terrain_sets");
    for (uint32_t i = names && names->value ? names->value->items.count : 0; i-- > 0;)
        named = tw_equal(tw_godot_string(names->value->items.items[i], "name"), wang_set->name)
                    ? (int32_t)i
                    : named;
    int32_t set = 0;
    for (; has_lines(resource, tw_godot_format_text(home->drafts, "terrain_set_%d/", set)); set++) {
        const char *mode = tw_godot_line_text(
            resource, tw_godot_format_text(home->drafts, "terrain_set_%d/mode", set));
        if (named >= 0
                ? set == named
                : wang_set->colors.count && tw_equal(mode ? mode : "0", modes[wang_set->kind]) &&
                      is_named(home, resource, set, 0, wang_set->colors.items[0]->name))
            return set;
    }
    declare(home, resource, set, tw_godot_format_text(home->drafts, "terrain_set_%d/mode", set),
            modes[wang_set->kind]);
    return set;
}

/* One of that name is taken, at the colour's own index if that has it. Else it is added. */
static int32_t find_terrain(tw_godot_home *home, tw_godot_section *resource, int32_t set,
                            const tw_wang_set *wang_set, uint32_t index)
{
    const tw_wang_color *color = wang_set->colors.items[index];
    int32_t found = -1;
    int32_t count = 0;
    for (; count < MOST_TERRAINS && has_lines(resource, terrain_key(home, set, count, ""));
         count++) {
        if ((found < 0 || (uint32_t)count == index) &&
            is_named(home, resource, set, count, color->name))
            found = count;
    }
    if (found >= 0 && (*color->name || (uint32_t)found == index))
        return found;
    declare(home, resource, set, terrain_key(home, set, count, "name"),
            tw_godot_quote(home->drafts, color->name));
    set_look(home, resource, set, count, color->color);
    return count;
}

static void lose_removal(tw_godot_home *home, const char *where)
{
    tw_godot_lose(home, TW_FEATURE_WANG_SETS, where,
                  "the removal of terrains and their sets, which stay declared");
}

static void edit_names(tw_godot_home *home, tw_godot_section *resource, const tw_wang_set *before,
                       const tw_wang_set *after)
{
    if (before->colors.count > after->colors.count)
        lose_removal(home, after->name);
    for (uint32_t i = 0; before->colors.count <= after->colors.count && i < after->colors.count;
         i++) {
        const tw_wang_color *old = i < before->colors.count ? before->colors.items[i] : NULL;
        const tw_wang_color *new = after->colors.items[i];
        bool is_recolored = old && tw_color_to_rgb(old->color) != tw_color_to_rgb(new->color);
        if (old && !is_recolored && tw_equal(old->name, new->name))
            continue;
        int32_t set = find_set(home, resource, before);
        bool is_renamed = old && is_named(home, resource, set, (int32_t)i, old->name);
        if (is_renamed)
            declare(home, resource, set, terrain_key(home, set, (int32_t)i, "name"),
                    tw_godot_quote(home->drafts, new->name));
        int32_t terrain = find_terrain(home, resource, set, after, i);
        if (is_recolored)
            set_look(home, resource, set, terrain, new->color);
    }
}

void tw_godot_edit_terrain_names(tw_godot_home *home, const tw_godot_tile_set *set,
                                 const tw_tileset *before, const tw_tileset *after)
{
    if (before->wang_sets.count > after->wang_sets.count && !set->is_godot_3)
        lose_removal(home, after->name);
    for (uint32_t i = 0;
         !set->is_godot_3 && i < TW_MIN(before->wang_sets.count, after->wang_sets.count); i++) {
        const tw_wang_set *old = before->wang_sets.items[i];
        const tw_wang_set *new = TW_FIND_NAMED(tw_wang_set, after->wang_sets, old->name);
        if (new || before->wang_sets.count <= after->wang_sets.count)
            edit_names(home, tw_godot_section_of(home->drafts, set->values), old,
                       new ? new : after->wang_sets.items[i]);
    }
}

/* A tile's bits */

static void set_bits(tw_godot_home *home, const tw_godot_tile_edit *edit,
                     const tw_wang_set *wang_set, const uint8_t *colors)
{
    const char *const *names =
        tw_godot_peering_bits(tw_godot_int(edit->set->values, "tile_shape", TW_GODOT_SQUARE));
    if (!names || edit->tile->flips) {
        tw_godot_lose(home, TW_FEATURE_WANG_SETS, edit->where,
                      "terrains of hexagons, half-offset squares and flipped alternatives");
        return;
    }
    int32_t set = wang_set ? find_set(home, edit->resource, wang_set) : -1;
    int32_t terrains[8];
    int32_t center = -1;
    int most = 0;
    const char *old_center = tw_godot_line_text(
        edit->section, tw_godot_format_text(home->drafts, "%sterrain", edit->start));
    for (int i = 0; i < 8; i++) {
        terrains[i] = wang_set && colors[i] && colors[i] <= wang_set->colors.count
                          ? find_terrain(home, edit->resource, set, wang_set, colors[i] - 1U)
                          : -1;
        /* A Wang set has no centre, so the tile keeps its own or gets its most usual terrain. */
        int weight = old_center && strtol(old_center, NULL, 10) == terrains[i] ? 8 : 0;
        for (int k = 0; k < 8; k++)
            weight += colors[k] == colors[i];
        if (terrains[i] >= 0 && weight > most) {
            most = weight;
            center = terrains[i];
        }
    }
    tw_godot_set_tile_line(edit, "terrain_set",
                           center < 0 ? NULL : tw_godot_format_text(home->drafts, "%d", set));
    tw_godot_set_tile_line(edit, "terrain",
                           center < 0 ? NULL : tw_godot_format_text(home->drafts, "%d", center));
    for (int i = 0; i < 8; i++)
        tw_godot_set_tile_line(
            edit, tw_godot_format_text(home->drafts, "terrains_peering_bit/%s", names[i]),
            terrains[i] < 0 ? NULL : tw_godot_format_text(home->drafts, "%d", terrains[i]));
}

void tw_godot_edit_tile_terrains(tw_godot_home *home, const tw_godot_tile_edit *edit,
                                 tw_tile_ref before)
{
    uint8_t old[8];
    uint8_t colors[8];
    uint32_t old_count = 0;
    uint32_t count = 0;
    const tw_wang_set *old_set = find_colors(before, old, &old_count);
    const tw_wang_set *wang_set = find_colors(edit->after, colors, &count);
    if (count > 1 && count != old_count)
        tw_godot_lose(home, TW_FEATURE_WANG_SETS, edit->where,
                      "a tile's terrains in more than one set");
    if (!tw_godot_is_due(home, edit->where, "terrains", describe_colors(home, old_set, old),
                         describe_colors(home, edit->tile->terrains, edit->tile->colors),
                         describe_colors(home, wang_set, colors)))
        return;
    if (edit->set->is_godot_3)
        tw_godot_set_old_bitmask(home, edit, colors);
    else
        set_bits(home, edit, wang_set, colors);
}
