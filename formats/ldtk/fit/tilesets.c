/* Simplifies the tilesets before they are cut: merges equal ones, and drops unused colour keys. */
#include "base/path.h"
#include "base/text.h"
#include "ldtk/fit/passes.h"
#include "ldtk/fit/trace.h"
#include "model/cells.h"

static const char *describe_image(tw_arena *arena, const tw_image *image)
{
    if (!image)
        return "";
    char key[TW_NUMBER_SIZE];
    tw_format_color(key, image->color_key);
    const char *path = *image->path ? tw_path_absolute(arena, image->path) : "";
    TW_CHECK(path);
    return tw_sprintf(arena, "%s %s %d %d %llx", path, key, image->width, image->height,
                      (unsigned long long)tw_hash(0, image->bytes.items, image->bytes.count));
}

/* Two tilesets get the same text if they differ in nothing that LDtk will show. */
static const char *describe_tileset(tw_arena *arena, const tw_tileset *tileset, bool shows_name)
{
    uint64_t hash = TW_HASH_START;
    for (uint32_t i = 0; i < tileset->tiles_by_id.count; i++) {
        const tw_tile *tile = tileset->tiles_by_id.items[i];
        if (!tile->image && !*tile->custom_data)
            continue;
        const char *image = describe_image(arena, tile->image);
        TW_CHECK(image);
        hash = tw_hash(hash, &tile->id, sizeof tile->id);
        hash = tw_hash(hash, &tile->rect, sizeof tile->rect);
        hash = tw_hash_terminated(hash, image);
        hash = tw_hash_terminated(hash, tile->custom_data);
    }
    const char *image = describe_image(arena, tileset->image);
    TW_CHECK(image);
    return tw_sprintf(arena, "%s\n%s\n%s\n%d %d %d %d %d %d %d %d %llx",
                      shows_name ? tileset->name : "", tileset->is_missing ? tileset->path : "",
                      image, tileset->tile_width, tileset->tile_height, tileset->margin,
                      tileset->spacing, tileset->offset_x, tileset->offset_y,
                      tileset->is_scaled_to_cell, (int)tileset->fill, (unsigned long long)hash);
}

static bool use_original(void *context, tw_tile_ref *tile)
{
    tw_tileset *original = tw_table_get_number(context, TW_KEY(tile->tileset));
    if (original)
        tile->tileset = original;
    return true;
}

static bool use_originals(tw_fit *fit, tw_map *map, tw_table *originals)
{
    TW_CHECK(tw_rewrite_tiles(fit->arena, map, use_original, originals));
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        tw_tileset *original = tw_table_get_number(originals, TW_KEY(map->tilesets.items[i]));
        if (original)
            map->tilesets.items[i] = original;
    }
    map->numbering->index = NULL;
    return true;
}

bool tw_ldtk_merge_equal_tilesets(tw_fit *fit)
{
    tw_arena *scratch = &fit->job->scratch;
    tw_tileset_list *tilesets = &fit->project->tilesets;
    tw_table by_description = {0};
    tw_table originals = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tilesets->count; i++) {
        tw_tileset *tileset = tilesets->items[i];
        if (tileset->uid == TW_NO_UID) {
            bool is_packed = fit->job->options.pack && tw_ldtk_is_sheet(tileset);
            const char *description = describe_tileset(scratch, tileset, !is_packed);
            TW_CHECK(description);
            tw_tileset *original = tw_table_get(&by_description, description);
            if (original) {
                tw_ldtk_source_record *record = tw_ldtk_traced(fit, tileset);
                const tw_ldtk_source_record *equal = tw_ldtk_traced(fit, original);
                if (record && equal)
                    record->equal_source = equal->place;
                if (!original->wang_sets.count)
                    original->wang_sets = tileset->wang_sets;
                TW_CHECK(tw_table_put_number(scratch, &originals, TW_KEY(tileset), original));
                continue;
            }
            TW_CHECK(tw_table_put(scratch, &by_description, description, tileset));
        }
        tilesets->items[kept++] = tileset;
    }
    tilesets->count = kept;
    for (uint32_t i = 0; originals.count && i < fit->project->maps.count; i++)
        TW_CHECK(use_originals(fit, fit->project->maps.items[i], &originals));
    return true;
}

static bool has_color(const tw_bitmap *bitmap, tw_color color)
{
    const uint8_t opaque[] = {color.r, color.g, color.b, 255};
    for (int32_t y = 0; y < bitmap->height; y++)
        for (int32_t x = 0; x < bitmap->width; x++)
            if (memcmp(tw_pixel(bitmap, x, y), opaque, 4) == 0)
                return true;
    return false;
}

/* Many tilesets name a colour key that no pixel has. Those need no baking. */
static bool drop_unused_key(tw_fit *fit, const tw_tileset *tileset)
{
    /* The key of one of LDtk's own tilesets is an addition, which is yet to be recorded. */
    if (!tileset->image || !tileset->image->color_key.is_set ||
        (fit->trace && tileset->uid != TW_NO_UID))
        return true;
    tw_image *plain = tw_copy(fit->arena, tileset->image, 1, sizeof *plain);
    TW_CHECK(plain);
    plain->color_key = (tw_color){0};
    const tw_bitmap *bitmap = tw_inspect_image(fit->job, plain);
    TW_CHECK(bitmap);
    tw_report_in_named(
        fit, TW_NOTE_HIDDEN, TW_FEATURE_COLOR_KEYS, "tileset", tileset->name, !bitmap->pixels,
        "transparent colours of images that cannot be read; --image OLD=NEW can supply a PNG");
    if (!bitmap->pixels || !has_color(bitmap, tileset->image->color_key))
        *tileset->image = *plain;
    return true;
}

bool tw_ldtk_drop_unused_color_keys(tw_fit *fit)
{
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++)
        TW_CHECK(drop_unused_key(fit, fit->project->tilesets.items[i]));
    return true;
}
