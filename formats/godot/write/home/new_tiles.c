/* Adding a tile that the input uses to a TileSet. */
#include "base/path.h"
#include "base/text.h"
#include "godot/write/home/home.h"
#include "model/geometry.h"

typedef struct {
    int32_t id;
    tw_godot_section *section;
    const tw_image *image;
    tw_point start, separation, region; /* `start` is the corner of the first tile. */
} atlas;

typedef TW_LIST(atlas) atlas_list;

typedef struct {
    bool is_read;
    atlas_list all;
    int32_t next_id;
} sources;

static sources *sources_of(tw_godot_home *home, const tw_godot_tile_set *set)
{
    sources *known = tw_godot_entry(home, &home->atlases, TW_KEY(set), sizeof *known);
    const tw_godot_value *links =
        set->is_godot_3 ? set->values : tw_godot_get(set->values, "sources");
    for (uint32_t i = 0; !known->is_read && i < tw_godot_count(links); i++) {
        atlas found = {tw_godot_index(links->items.items[i]->key, "")};
        known->next_id = TW_MAX(known->next_id, found.id + 1);
        const tw_godot_value *values =
            set->is_godot_3 ? NULL : tw_godot_follow(home, links->items.items[i]);
        tw_godot_texture texture = {0};
        if (!values)
            continue;
        if (!tw_godot_read_texture(home->reader, tw_godot_get(values, "texture"), &texture))
            home->drafts->has_failed |= !tw_forgive_bad_file(home->reader->job);
        tw_point margins = tw_godot_point(values, "margins", (tw_point){0});
        found.section = tw_godot_section_of(home->drafts, values);
        found.image = texture.image;
        found.start = (tw_point){texture.rect.x + margins.x, texture.rect.y + margins.y};
        found.separation = tw_godot_point(values, "separation", (tw_point){0});
        found.region = tw_godot_point(values, "texture_region_size", (tw_point){16, 16});
        TW_GODOT_PUSH(home->drafts, known->all, found);
    }
    known->is_read = true;
    return known;
}

tw_godot_section *tw_godot_atlas_section(tw_godot_home *home, const tw_godot_tile_set *set,
                                         int32_t source)
{
    const atlas_list *all = &sources_of(home, set)->all;
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->items[i].id == source)
            return all->items[i].section;
    }
    return home->drafts->spare;
}

static bool overlap(tw_rect a, tw_rect b)
{
    return tw_boxes_overlap(tw_box_of(a), tw_box_of(b));
}

bool tw_godot_is_atlas_place_taken(const tw_godot_tile_set *set, int32_t source, tw_rect rect,
                                   const tw_godot_tile *ignored)
{
    for (uint32_t i = 0; i < set->tiles.count; i++) {
        const tw_godot_tile *tile = set->tiles.items[i];
        if (tile->key.source != source || (ignored && tw_is_same_rect(tile->rect, ignored->rect)))
            continue;
        bool is_taken = overlap(tile->rect, rect);
        for (uint32_t k = 0; k < tile->frames.count; k++)
            is_taken |= overlap(tile->frames.items[k].rect, rect);
        if (is_taken)
            return true;
    }
    return false;
}

/* A tile that is being added. */
typedef struct {
    tw_godot_tile_set *set;
    tw_godot_section *resource;
    const tw_tileset *tileset;
    const tw_image *image;
    const char *link;
    tw_rect rect;
} addition;

static const char *link_to_texture(const addition *added)
{
    tw_godot_draft *draft = added->resource->draft;
    return tw_godot_link_to(tw_godot_use_external(
        draft, draft->file->is_godot_3 ? "Texture" : "Texture2D", added->link));
}

static bool find_place(tw_godot_home *home, const addition *added, const atlas *in,
                       tw_godot_tile_key *key)
{
    const char *link = in->image ? tw_godot_link_in_project(home, in->image->path) : NULL;
    tw_point place = {(added->rect.x - in->start.x) / (in->region.x + in->separation.x),
                      (added->rect.y - in->start.y) / (in->region.y + in->separation.y)};
    TW_CHECK(link && tw_equal(link, added->link) && place.x >= 0 && place.y >= 0 &&
             !tw_has_fraction(place) &&
             tw_is_same_point(in->region, (tw_point){added->rect.width, added->rect.height}) &&
             !tw_godot_is_atlas_place_taken(added->set, in->id, added->rect, NULL));
    *key = (tw_godot_tile_key){in->id, tw_nearest_pixel(place.x), tw_nearest_pixel(place.y)};
    return true;
}

static void set_pair(tw_godot_section *section, const char *key, tw_point pair, double usual)
{
    if (pair.x != usual || pair.y != usual)
        tw_godot_set_line(
            section, key,
            tw_godot_spell_numbers(section->draft, "Vector2i", (double[]){pair.x, pair.y}, 2));
}

static atlas add_atlas(tw_godot_home *home, const addition *added, sources *known)
{
    const tw_tileset *sheet = added->tileset->image ? added->tileset : NULL;
    atlas made = {known->next_id++,
                  tw_godot_add_internal(added->resource->draft, "TileSetAtlasSource"),
                  added->image,
                  sheet ? (tw_point){sheet->margin, sheet->margin}
                        : (tw_point){added->rect.x, added->rect.y},
                  sheet ? (tw_point){sheet->spacing, sheet->spacing} : (tw_point){0},
                  {added->rect.width, added->rect.height}};
    tw_godot_set_line(made.section, "resource_name",
                      tw_godot_quote(home->drafts, added->tileset->name));
    tw_godot_set_line(made.section, "texture", link_to_texture(added));
    set_pair(made.section, "margins", made.start, 0);
    set_pair(made.section, "separation", made.separation, 0);
    set_pair(made.section, "texture_region_size", made.region, 16);
    tw_godot_set_line_at(added->resource, tw_godot_after_lines(added->resource, "sources/"),
                         tw_godot_format_text(home->drafts, "sources/%d", made.id),
                         tw_godot_link_to(made.section));
    TW_GODOT_PUSH(home->drafts, known->all, made);
    return made;
}

static tw_godot_tile_key add_to_atlas(tw_godot_home *home, const addition *added, tw_point shift)
{
    sources *known = sources_of(home, added->set);
    tw_godot_tile_key key = {-1};
    for (uint32_t i = 0; key.source < 0 && i < known->all.count; i++)
        find_place(home, added, &known->all.items[i], &key);
    if (key.source < 0) {
        atlas made = add_atlas(home, added, known);
        key.source = made.id;
        find_place(home, added, &made, &key);
    }
    tw_godot_section *section = tw_godot_atlas_section(home, added->set, key.source);
    const char *start = tw_godot_format_text(home->drafts, "%d:%d/0", key.x, key.y);
    tw_godot_set_line(section, start, "0");
    set_pair(section, tw_godot_format_text(home->drafts, "%s/texture_origin", start),
             (tw_point){round(-shift.x) + 0.0, round(-shift.y) + 0.0}, 0);
    return key;
}

static tw_godot_tile_key add_old_tile(tw_godot_home *home, const addition *added, tw_point shift)
{
    const tw_godot_draft *draft = added->resource->draft;
    tw_godot_tile_key key = {sources_of(home, added->set)->next_id++};
    tw_rect rect = added->rect;
    tw_godot_tile_edit edit = {.section = added->resource,
                               .start = tw_godot_format_text(home->drafts, "%d/", key.source)};
    tw_godot_set_tile_line(&edit, "name", "\"\"");
    tw_godot_set_tile_line(&edit, "texture", link_to_texture(added));
    tw_godot_set_tile_line(&edit, "tex_offset", tw_godot_spell_vector(draft, shift));
    tw_godot_set_tile_line(
        &edit, "region",
        tw_godot_spell_numbers(draft, "Rect2", (double[]){rect.x, rect.y, rect.width, rect.height},
                               4));
    home->drafts->has_failed |=
        !tw_table_add_number(home->drafts->arena, &added->set->single_ids, (uint64_t)key.source);
    TW_GODOT_PUSH(home->drafts, added->set->old_ids, key.source);
    return key;
}

tw_godot_tile *tw_godot_declare_tile(tw_godot_home *home, tw_godot_tile_set *set,
                                     const tw_godot_grid *grid, tw_tile_ref tile)
{
    const char *where = tw_godot_format_text(home->drafts, "tileset \"%s\"",
                                             tile.tileset ? tile.tileset->name : "");
    addition added = {set, NULL, tile.tileset};
    added.image = tw_godot_picture_of(home, tile, &added.rect);
    if (!set->values) {
        tw_godot_lose(home, TW_FEATURE_TILESETS, where, "tiles on a layer that has no tile set");
        return NULL;
    }
    added.link = tw_godot_link_to_art(home, where, added.image);
    TW_CHECK(tile.tileset && added.link);
    added.resource = tw_godot_section_of(home->drafts, set->values);
    /* The model stands a tile on the bottom left of its cell. */
    tw_point center = tw_godot_tile_center(grid, &(tw_godot_tile){.rect = added.rect}, 0);
    tw_point shift = {tile.tileset->offset_x + (added.rect.width - grid->cell.x) / 2 - center.x,
                      tile.tileset->offset_y + (grid->cell.y - added.rect.height) / 2 - center.y};
    set->is_godot_3 |= set->values->file->is_godot_3;
    tw_godot_tile_key key =
        set->is_godot_3 ? add_old_tile(home, &added, shift) : add_to_atlas(home, &added, shift);
    tw_godot_tile *made = tw_godot_add_tile(home->reader, set, NULL, key);
    home->drafts->has_failed |= !made;
    TW_CHECK(made);
    made->image = added.image;
    made->rect = added.rect;
    made->shift = shift;
    tw_godot_index_tile(home, set, made);
    tw_godot_edit_tile(home, set, made, (tw_tile_ref){0}, tile);
    return made;
}
