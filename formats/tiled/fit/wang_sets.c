#include "tiled/fit/wang_sets.h"

#include "brush/make.h"
#include "brush/mask.h"
#include "fit/report.h"
#include "model/tileset.h"
#include "model/wang_centers.h"
#include "tiled/restore/wang_sets.h"

static bool depends_on_corners(const tw_brush *brush)
{
    for (unsigned mask = 0; mask < TW_MASK_COUNT; mask++) {
        if (tw_brush_mask_shape(brush, (uint8_t)mask) !=
            tw_brush_mask_shape(brush, (uint8_t)(mask & TW_SIDES)))
            return true;
    }
    return false;
}

static bool add_tiles(tw_arena *arena, const tw_tileset *tileset, const tw_brush_shape *shape,
                      uint8_t mask, tw_wang_set *set, tw_table *listed)
{
    for (uint32_t i = 0; shape && i < shape->choices.count; i++) {
        tw_tile_ref tile = shape->choices.items[i].tile;
        if (tile.tileset != tileset || tile.flags || tw_table_get_number(listed, tile.id))
            continue;
        tw_wang_tile entry = {tile.id};
        for (unsigned side = 0; side < 8; side++)
            entry.colors[side] = (mask & tw_directions[side].bit) != 0;
        TW_CHECK(TW_PUSH(arena, set->tiles, entry) && tw_table_add_number(arena, listed, tile.id));
    }
    return true;
}

/* A tile has only one Wang id, so it gets the fullest of the masks that draw it. The tile of a lone
 * cell would have no colour at all, so it is left out. */
static tw_wang_set *make_set(tw_arena *arena, const tw_tileset *tileset, const tw_brush *brush)
{
    tw_wang_set *set = TW_NEW(arena, tw_wang_set);
    tw_wang_color *color = TW_NEW(arena, tw_wang_color);
    TW_CHECK(set && color && TW_PUSH(arena, set->colors, color));
    set->name = color->name = brush->name;
    set->kind = depends_on_corners(brush) ? TW_WANG_MIXED : TW_WANG_EDGE;
    color->color = brush->color.is_set ? brush->color : tw_distinct_color(brush->id);
    tw_table listed = {0};
    for (uint8_t mask = UINT8_MAX; mask > 0; mask--) {
        if (mask == (set->kind == TW_WANG_EDGE ? mask & TW_SIDES : tw_mask_reduce(mask)))
            TW_CHECK(
                add_tiles(arena, tileset, tw_brush_mask_shape(brush, mask), mask, set, &listed));
    }
    if (set->tiles.count)
        set->icon_tile = color->icon_tile = (int32_t)set->tiles.items[0].tile_id;
    return set;
}

static bool note_lone_tiles(tw_arena *arena, tw_tileset *tileset, const tw_brush *brush,
                            const tw_wang_set *set)
{
    const tw_brush_shape *lone = tw_brush_mask_shape(brush, 0);
    for (uint32_t i = 0; lone && i < lone->choices.count; i++) {
        tw_tile_ref tile = lone->choices.items[i].tile;
        if (tile.tileset == tileset)
            TW_CHECK(tw_set_wang_center(arena, tw_tileset_entry(arena, tileset, tile.id), set, 1));
    }
    return true;
}

static bool add_sets(tw_fit *fit, tw_tileset *tileset, tw_brushes_record *record)
{
    const tw_brush_list *brushes = &record->brushes;
    tw_table by_name = {0};
    for (uint32_t i = 0; i < tileset->wang_sets.count; i++)
        TW_CHECK(tw_table_put(&fit->job->scratch, &by_name, tileset->wang_sets.items[i]->name,
                              tileset->wang_sets.items[i]));
    for (uint32_t i = 0; i < brushes->count; i++) {
        const tw_brush *brush = brushes->items[i];
        if (tw_table_get(&by_name, brush->name))
            continue;
        tw_wang_set *set = make_set(fit->arena, tileset, brush);
        TW_CHECK(set && tw_tiled_swap_weights(fit->arena, tileset, brush, true));
        if (tw_wants_wang_centers(fit->extras))
            TW_CHECK(note_lone_tiles(fit->arena, tileset, brush, set));
        TW_CHECK(set->tiles.count == 0 || (TW_PUSH(fit->arena, tileset->wang_sets, set) &&
                                           TW_PUSH(&fit->job->scratch, record->wang_sets,
                                                   (int32_t)tw_tiled_wang_set_fingerprint(set))));
    }
    tw_report_in_named(fit, TW_NOTE_BAKED, TW_FEATURE_BRUSHES, "tileset", tileset->name,
                       brushes->count, "brushes, as terrain sets");
    return true;
}

bool tw_tiled_show_brushes(tw_brush_baking *baking)
{
    tw_fit *fit = baking->fit;
    for (uint32_t i = 0; tw_fit_holds(fit, TW_FEATURE_WANG_SETS) && i < baking->list.count; i++)
        TW_CHECK(add_sets(fit, baking->list.items[i]->tileset, &baking->list.items[i]->record));
    return true;
}
