/* Which of Godot's tiles a tile of the input stands for. The names and numbers of the model's
 * tilesets depend on what the cells use, so a tile is told by its picture, and they only choose
 * among the tiles that share one. */
#include "base/path.h"
#include "base/text.h"
#include "diff/comparison.h"
#include "godot/write/home/home.h"
#include "model/geometry.h"

typedef struct candidate {
    tw_godot_tile_set *set;
    tw_godot_tile *tile;
    const struct candidate *next;
} candidate;

static const char *stem_of(tw_godot_home *home, const char *path)
{
    const char *stem = tw_path_stem(home->drafts->arena, path);
    home->drafts->has_failed |= !stem;
    return stem ? stem : "";
}

static uint64_t picture_key(const char *name, tw_rect rect)
{
    return TW_HASH_NUMBERS(tw_hash_text(TW_HASH_START, name), rect.width, rect.height);
}

/* A part that was cut out for Tiled has this name too. */
static const char *picture_name(tw_godot_home *home, const tw_image *image, tw_rect rect)
{
    return tw_godot_format_text(home->drafts, "%s_%d_%d", stem_of(home, image->path), rect.x,
                                rect.y);
}

void tw_godot_index_tile(tw_godot_home *home, tw_godot_tile_set *set, tw_godot_tile *tile)
{
    if (!tile->image)
        return;
    uint64_t key = picture_key(picture_name(home, tile->image, tile->rect), tile->rect);
    candidate added = {set, tile, tw_table_get_number(&home->tiles_by_picture, key)};
    tw_godot_remember(home, &home->tiles_by_picture, key,
                      tw_copy(home->drafts->arena, &added, 1, sizeof added));
}

/* By their names, and then by their images. */
static void pair_tilesets(tw_godot_home *home, bool by_name)
{
    const tw_tileset_list *before = &home->update->before->tilesets;
    const tw_tileset_list *after = &home->update->after->tilesets;
    for (uint32_t i = 0; i < before->count; i++) {
        const tw_tileset *old = before->items[i];
        for (uint32_t k = 0; k < after->count && !tw_godot_lookup(&home->partners, old); k++) {
            const tw_tileset *new = after->items[k];
            bool is_alike =
                by_name ? tw_equal(old->name, new->name) && !old->image == !new->image
                        : old->image &&new->image &&tw_equal(tw_path_name(old->image->path),
                                                             tw_path_name(new->image->path));
            if (is_alike && !tw_godot_lookup(&home->partners, new)) {
                tw_godot_remember(home, &home->partners, TW_KEY(old), new);
                tw_godot_remember(home, &home->partners, TW_KEY(new), old);
            }
        }
    }
}

void tw_godot_index_tiles(tw_godot_home *home)
{
    pair_tilesets(home, true);
    pair_tilesets(home, false);
    for (uint32_t i = 0; i < home->sets.count; i++) {
        tw_godot_tile_set *set = home->sets.items[i];
        for (uint32_t k = 0; k < set->tiles.count; k++)
            tw_godot_index_tile(home, set, set->tiles.items[k]);
    }
}

tw_tile_ref tw_godot_tile_before(const tw_godot_home *home, tw_tile_ref tile)
{
    tw_tile_ref old = {tw_godot_lookup(&home->partners, tile.tileset), tile.id, tile.flags};
    if (!old.tileset)
        return tile;
    if (tile.tileset->image && tile.tileset->columns > 0) {
        uint32_t column = tile.id % (uint32_t)tile.tileset->columns;
        if (column >= (uint32_t)old.tileset->columns)
            return tile;
        old.id =
            tile.id / (uint32_t)tile.tileset->columns * (uint32_t)old.tileset->columns + column;
    }
    return tw_tile_image(old.tileset, old.id, NULL) || !tw_tile_image(tile.tileset, tile.id, NULL)
               ? old
               : tile;
}

static bool is_same_file(tw_godot_home *home, const tw_image *a, const tw_image *b)
{
    const char *paths[] = {tw_path_absolute(home->drafts->arena, a->path),
                           tw_path_absolute(home->drafts->arena, b->path)};
    home->drafts->has_failed |= !paths[0] || !paths[1];
    return paths[0] && paths[1] && tw_equal(paths[0], paths[1]);
}

/* How well a tile that has the picture fits. A tile that was never shown is a new one. */
static int rate(const tw_godot_tile *tile, tw_tile_ref wanted)
{
    uint64_t offset =
        (uint64_t)(uint32_t)wanted.tileset->offset_x << 32 | (uint32_t)wanted.tileset->offset_y;
    const tw_tile_ref *made = tw_table_get_number(&tile->made, offset);
    bool is_of_source = tile->source && tw_starts_with(wanted.tileset->name, tile->source->name);
    if (!made || !made->tileset)
        return 1 + is_of_source + !tile->key.alternative;
    return 2 + is_of_source + 4 * (!made->tileset->image == !wanted.tileset->image) +
           2 * (made->id == wanted.id) + 3 * tw_equal(made->tileset->name, wanted.tileset->name);
}

/* `name` is what the picture is listed under. With an `image`, the tile must be of that file. */
static const candidate *choose(tw_godot_home *home, const tw_godot_tile_set *set,
                               tw_tile_ref wanted, const char *name, tw_rect rect,
                               const tw_image *image)
{
    const candidate *best = NULL;
    int highest = 0;
    for (const candidate *at =
             tw_table_get_number(&home->tiles_by_picture, picture_key(name, rect));
         at; at = at->next) {
        int rating = rate(at->tile, wanted);
        if ((!set || at->set == set) && rating >= highest &&
            (!image || is_same_file(home, image, at->tile->image))) {
            best = at;
            highest = rating;
        }
    }
    return best;
}

static const candidate *match(tw_godot_home *home, const tw_godot_tile_set *set, tw_tile_ref tile)
{
    tw_rect rect;
    const tw_image *image = tile.tileset ? tw_tile_image(tile.tileset, tile.id, &rect) : NULL;
    TW_CHECK(image);
    const char *name = picture_name(home, image, rect);
    const candidate *found = choose(home, set, tile, name, rect, image);
    /* The input may have been moved along with a copy of the art. */
    if (!found && tw_godot_lookup(&home->partners, tile.tileset) &&
        !choose(home, NULL, tile, name, rect, image))
        found = choose(home, set, tile, name, rect, NULL);
    if (found || tile.tileset->image || rect.x || rect.y)
        return found;
    /* A part that was cut out gets a number if another has its name. */
    const char *stem = stem_of(home, image->path);
    const char *number = strrchr(stem, '_');
    found = choose(home, set, tile, stem, rect, NULL);
    return found || !number
               ? found
               : choose(home, set, tile,
                        tw_godot_format_text(home->drafts, "%.*s", (int)(number - stem), stem),
                        rect, NULL);
}

tw_godot_tile *tw_godot_match_tile(tw_godot_home *home, const tw_godot_tile_set *set,
                                   tw_tile_ref tile, tw_godot_tile_set **found_in)
{
    uint64_t key = TW_HASH_NUMBERS(TW_HASH_START, (int64_t)TW_KEY(set),
                                   (int64_t)TW_KEY(tile.tileset), tile.id);
    const candidate *found = tw_table_get_number(&home->found_tiles, key);
    found = found ? found : match(home, set, tile);
    TW_CHECK(found);
    tw_godot_remember(home, &home->found_tiles, key, found);
    if (found_in)
        *found_in = found->set;
    return found->tile;
}

const tw_image *tw_godot_picture_of(tw_godot_home *home, tw_tile_ref tile, tw_rect *rect)
{
    const tw_image *image = tile.tileset ? tw_tile_image(tile.tileset, tile.id, rect) : NULL;
    TW_CHECK(image);
    const tw_godot_tile *known =
        tw_godot_match_tile(home, NULL, tw_godot_tile_before(home, tile), NULL);
    if (known) {
        *rect = known->rect;
        return known->image;
    }
    /* Sprites, and the later frames of an animation, are no tiles of a set. */
    const tw_tileset_list *read = &home->reader->tilesets;
    const char *stem = stem_of(home, image->path);
    for (uint32_t i = 0; !tile.tileset->image && i < read->count; i++) {
        for (uint32_t k = 0; !read->items[i]->image && k < read->items[i]->tiles.count; k++) {
            const tw_tile *own = read->items[i]->tiles.items[k];
            const char *rest =
                own->image ? tw_after(stem, picture_name(home, own->image, own->rect)) : NULL;
            if (rest && (!*rest || *rest == '_') && own->rect.width == rect->width &&
                own->rect.height == rect->height) {
                *rect = own->rect;
                return own->image;
            }
        }
    }
    return image;
}

bool tw_godot_has_new_picture(tw_godot_home *home, tw_tile_ref before, tw_tile_ref after)
{
    const tw_image *image = tw_tile_image(after.tileset, after.id, NULL);
    /* A part of a missing image could not be cut out, and Tiled 1.8 forgets which it was. */
    TW_CHECK(before.tileset && !before.tileset->image && image && !image->is_missing);
    const tw_godot_tile *old = tw_godot_match_tile(home, NULL, before, NULL);
    const tw_godot_tile *new = tw_godot_match_tile(home, NULL, after, NULL);
    return old && !(new &&new->image == old->image &&tw_is_same_rect(new->rect, old->rect));
}
