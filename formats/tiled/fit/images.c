/* Images that Tiled cannot show as they are, and warnings about those that cannot be read. */

#include "base/path.h"
#include "model/image_parts.h"
#include "model/validate.h"
#include "tiled/fit/passes.h"

void tw_tiled_warn_unreadable(tw_fit *fit, const tw_image *image, const char *place,
                              const char *purpose)
{
    bool is_gone = tw_is_image_gone(fit->job, image);
    tw_warn(fit->job, is_gone ? TW_WARNING_MISSING_IMAGE : TW_WARNING_UNREADABLE_IMAGE, place,
            *image->path != 0, "\"%s\" cannot be read %s; name a PNG of it with --image %s=NEW.png",
            image->path, purpose, tw_path_name(image->path));
}

void tw_tiled_warn_of_no_image(tw_fit *fit, const tw_tileset *sheet)
{
    tw_warn(fit->job, TW_WARNING_MISSING_IMAGE, tw_named_place(fit->job, "tileset", sheet->name), 1,
            "a tileset has no image file; to see its tiles, name one with --image %s=NEW.png",
            sheet->name);
}

tw_image *tw_tiled_flatten_image(tw_fit *fit, tw_image *image, const char *place)
{
    const char *extension = tw_path_extension(image->path);
    if (strcasecmp(extension, "aseprite") != 0 && strcasecmp(extension, "ase") != 0)
        return image;
    tw_table *flattened = &tw_tiled_trace_of(fit)->flattened;
    tw_image *flat = tw_table_get(flattened, image->path);
    if (flat)
        return tw_copy(fit->arena, flat, 1, sizeof *flat);
    const tw_bitmap *pixels = tw_image_bitmap(fit->job, image);
    const char *name = tw_path_stem(&fit->job->scratch, image->path);
    TW_CHECK(pixels && name);
    if (!pixels->pixels) {
        tw_tiled_warn_unreadable(fit, image, place, "to flatten it");
        return image;
    }
    flat = tw_fit_save_bitmap(fit, name, pixels);
    TW_CHECK(flat && tw_table_put(&fit->job->scratch, flattened, image->path, flat));
    tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_NONE, place, 1, "Aseprite images, as PNG files");
    return flat;
}

enum {
    FIRST_MINOR_WITH_IMAGE_PARTS = 9
};

static tw_image *save_part(tw_fit *fit, const tw_tile *tile, const tw_bitmap *whole)
{
    tw_rect rect = tile->rect;
    const char *stem = tw_path_stem(&fit->job->scratch, tile->image->path);
    const char *name =
        stem ? tw_sprintf(&fit->job->scratch, "%s_%d_%d", stem, rect.x, rect.y) : NULL;
    tw_bitmap part;
    TW_CHECK(name && tw_bitmap_new(fit->job, rect.width, rect.height, &part));
    for (int32_t y = TW_MAX(0, -rect.y); y < TW_MIN(rect.height, whole->height - rect.y); y++) {
        for (int32_t x = TW_MAX(0, -rect.x); x < TW_MIN(rect.width, whole->width - rect.x); x++)
            memcpy(tw_pixel(&part, x, y), tw_pixel(whole, rect.x + x, rect.y + y), 4);
    }
    return tw_fit_save_bitmap(fit, name, &part);
}

/* `parts` has the images that were cut out so far. */
static bool cut_out_tile(tw_fit *fit, tw_table *parts, tw_tile *tile, const char *place)
{
    tw_arena *scratch = &fit->job->scratch;
    tw_rect rect = tile->rect;
    if (!tile->image || rect.width <= 0 || rect.height <= 0)
        return true;
    const tw_bitmap *whole = tw_image_bitmap(fit->job, tile->image);
    const char *key = tw_sprintf(scratch, "%d %d %d %d %s", rect.x, rect.y, rect.width, rect.height,
                                 tile->image->path);
    TW_CHECK(whole && key);
    if (!whole->pixels) {
        tw_tiled_warn_unreadable(fit, tile->image, place, "to cut out its tiles for Tiled 1.8");
        return true;
    }
    tw_image *part = tw_table_get(parts, key);
    part = part ? part : save_part(fit, tile, whole);
    TW_CHECK(part && tw_table_put(scratch, parts, key, part));
    tile->image = tw_copy(fit->arena, part, 1, sizeof *part);
    tile->rect = (tw_rect){0};
    tw_report(fit->job, TW_NOTE_BAKED, TW_FEATURE_NONE, place, 1,
              "parts of images, as files of their own; --tiled-version 1.9 would keep the links");
    return tile->image != NULL;
}

/* Tiled 1.8 draws the whole image of a collection's tile. Only collections that a reader has
 * marked are cut up, as one that was made in a newer Tiled must stay as it is. */
bool tw_tiled_cut_out_tiles(tw_fit *fit)
{
    if (fit->job->options.tiled_minor >= FIRST_MINOR_WITH_IMAGE_PARTS ||
        !tw_fit_holds(fit, TW_FEATURE_COLLECTIONS))
        return true;
    tw_table parts = {0};
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++) {
        const tw_tileset *tileset = fit->project->tilesets.items[i];
        if (!tw_may_cut_out_tiles(tileset, fit->extras))
            continue;
        const char *place = tw_named_place(fit->job, "tileset", tileset->name);
        for (uint32_t k = 0; k < tileset->tiles.count; k++)
            TW_CHECK(cut_out_tile(fit, &parts, tileset->tiles.items[k], place));
    }
    return true;
}
