/* Edited animations. Godot has no list of frames: they follow the tile in its atlas, in rows. */
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/geometry.h"

typedef TW_LIST(tw_godot_frame) frame_list;

static frame_list frames_of(tw_godot_home *home, tw_tile_ref tile)
{
    frame_list frames = {0};
    const tw_tile *data = tile.tileset ? tw_find_tile(tile.tileset, tile.id) : NULL;
    for (uint32_t i = 0; data && data->frames.count > 1 && i < data->frames.count; i++) {
        tw_godot_frame frame = {{0}, data->frames.items[i].milliseconds};
        tw_godot_picture_of(home, (tw_tile_ref){tile.tileset, data->frames.items[i].tile_id},
                            &frame.rect);
        TW_GODOT_PUSH(home->drafts, frames, frame);
    }
    return frames;
}

static const char *describe(tw_godot_home *home, const tw_godot_frame *frames, uint32_t count,
                            bool has_times)
{
    tw_godot_text text = tw_godot_text_make(home->drafts->arena);
    for (uint32_t i = 0; i < count; i++)
        tw_godot_put(&text, "%s(%d, %d) %u ms", i ? ", " : "", frames[i].rect.x, frames[i].rect.y,
                     has_times ? (unsigned)frames[i].milliseconds : 0U);
    return tw_godot_take_text(home->drafts, &text);
}

/* How many frames make a row, or 0 if they do not lie as Godot needs. */
static uint32_t count_columns(const tw_godot_tile_edit *edit, const frame_list *frames)
{
    const tw_godot_line *line = tw_godot_find_line(&edit->section->lines, "separation");
    tw_point gap = tw_godot_point_at(line ? line->value : NULL, 0);
    tw_rect first = edit->tile->rect;
    uint32_t columns = 1;
    while (columns < frames->count && frames->items[columns].rect.y == first.y)
        columns++;
    for (uint32_t i = 0; i < frames->count; i++) {
        tw_rect rect = first;
        rect.x += (int32_t)(i % columns) * (first.width + (int32_t)gap.x);
        rect.y += (int32_t)(i / columns) * (first.height + (int32_t)gap.y);
        TW_CHECK(tw_is_same_rect(rect, frames->items[i].rect) &&
                 (i == 0 || !tw_godot_is_atlas_place_taken(edit->set, edit->tile->key.source, rect,
                                                           edit->tile)));
    }
    return columns;
}

/* These lines come before the tile's own. */
static void set_line(tw_godot_home *home, const tw_godot_tile_edit *edit, const char *key,
                     const char *text)
{
    tw_godot_tile_key tile = edit->tile->key;
    const char *whole =
        tw_godot_format_text(home->drafts, "%d:%d/animation_%s", tile.x, tile.y, key);
    const char *next = tw_godot_format_text(home->drafts, "%d:%d/%s", tile.x, tile.y,
                                            tw_starts_with(key, "frame_") ? "0" : "");
    if (text)
        tw_godot_set_line_at(edit->section, tw_godot_first_line(edit->section, next), whole, text);
    else
        tw_godot_remove_line(edit->section, whole);
}

void tw_godot_edit_animation(tw_godot_home *home, const tw_godot_tile_edit *edit,
                             tw_tile_ref before)
{
    tw_godot_tile *tile = edit->tile;
    frame_list old = frames_of(home, before);
    frame_list new = frames_of(home, edit->after);
    if (!tw_godot_is_due(home, edit->where, "animation", describe(home, old.items, old.count, true),
                         describe(home, tile->frames.items, tile->frames.count, true),
                         describe(home, new.items, new.count, true)))
        return;
    bool keeps_pictures = tw_equal(describe(home, tile->frames.items, tile->frames.count, false),
                                   describe(home, new.items, new.count, false));
    uint32_t columns = keeps_pictures ? 0 : count_columns(edit, &new);
    if (edit->set->is_godot_3 || (!keeps_pictures && !columns)) {
        tw_godot_lose(home, TW_FEATURE_ANIMATION, edit->where,
                      "animations in Godot 3, and those whose frames are tiles themselves or do "
                      "not follow the first in rows");
        return;
    }
    if (!keeps_pictures) {
        set_line(home, edit, "separation", NULL);
        set_line(home, edit, "columns",
                 columns < new.count ? tw_godot_format_text(home->drafts, "%u", (unsigned)columns)
                                     : NULL);
    }
    const char *speed = tw_godot_line_text(
        edit->section,
        tw_godot_format_text(home->drafts, "%d:%d/animation_speed", tile->key.x, tile->key.y));
    for (uint32_t i = 0; i < TW_MAX(new.count, tile->frames.count); i++) {
        if (i < TW_MIN(new.count, tile->frames.count) &&
            new.items[i].milliseconds == tile->frames.items[i].milliseconds)
            continue;
        set_line(home, edit, tw_godot_format_text(home->drafts, "frame_%u/duration", (unsigned)i),
                 i < new.count ? tw_godot_spell_float(edit->section->draft,
                                                      new.items[i].milliseconds / 1000.0 *
                                                          (speed ? strtod(speed, NULL) : 1))
                               : NULL);
    }
    tile->frames.items = new.items;
    tile->frames.count = tile->frames.capacity = new.count;
}
