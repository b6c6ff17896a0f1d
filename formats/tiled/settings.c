/* Editor settings, between a file's attributes and the model's extras. */
#include <stdlib.h>

#include "base/text.h"
#include "model/extras.h"
#include "tiled/attributes.h"

const tw_tiled_aside tw_tiled_no_aside = {
    .compression_level = -1,
    .gzip_system = -1,
    .chunk_width = 16,
    .chunk_height = 16,
    .is_filled = true,
    .export_target = "",
    .export_format = "",
    .type = "",
    .version = "",
    .tiled_version = "",
    .class_name = "",
    .link = "",
    .text = "",
    .encoding = "",
    .compression = "",
    .image = {.path = ""},
};

#define AT(field) offsetof(tw_tiled_aside, field)

/* Named by the keys of their extras. TW_IS_STORAGE marks those that are only spelling. */
static const tw_attribute settings[] = {
    {"x", TW_KIND_INT, AT(x)},
    {"y", TW_KIND_INT, AT(y)},
    {"shift x", TW_KIND_INT, AT(shift_x), .flags = TW_IS_STORAGE},
    {"shift y", TW_KIND_INT, AT(shift_y), .flags = TW_IS_STORAGE},
    {"compressionlevel", TW_KIND_INT, AT(compression_level)},
    {"chunkwidth", TW_KIND_INT, AT(chunk_width)},
    {"chunkheight", TW_KIND_INT, AT(chunk_height)},
    {"exporttarget", TW_KIND_PATH, AT(export_target)},
    {"exportformat", TW_KIND_STRING, AT(export_format)},
    {"onlyShowAdjacentMaps", TW_KIND_BOOL, AT(shows_adjacent_only)},
    {"drawFill", TW_KIND_BOOL, AT(is_filled)},
    {"nextlayerid", TW_KIND_UINT, AT(next_layer_id), .flags = TW_IS_STORAGE},
    {"nextobjectid", TW_KIND_UINT, AT(next_object_id), .flags = TW_IS_STORAGE},
    {"version", TW_KIND_STRING, AT(version), .flags = TW_IS_STORAGE},
    {"tiledversion", TW_KIND_STRING, AT(tiled_version), .flags = TW_IS_STORAGE},
    {"long lines", TW_KIND_BOOL, AT(has_long_lines), .flags = TW_IS_STORAGE},
    {"gzip system", TW_KIND_INT, AT(gzip_system), .flags = TW_IS_STORAGE},
    TW_END_OF_ROWS,
};

long tw_tiled_minor(const char *version)
{
    return strncmp(version, "1.", 2) == 0 ? strtol(version + 2, NULL, 10) : 0;
}

bool tw_tiled_keep_settings(tw_arena *arena, const tw_tiled_aside *aside, const tw_extra **extras)
{
    for (const tw_attribute *row = settings; tw_is_row(row); row++) {
        if (tw_scalars_equal(aside, &tw_tiled_no_aside, row))
            continue;
        tw_extra_kind kind = row->kind == TW_KIND_PATH ? TW_EXTRA_PATH : TW_EXTRA_TEXT;
        if (row->flags & TW_IS_STORAGE)
            kind = TW_EXTRA_SPELLING;
        char room[TW_NUMBER_SIZE];
        TW_CHECK(tw_add_extra(arena, extras, kind, TW_TILED_SETTINGS, row->name,
                              tw_scalar_text(aside, row, room)));
    }
    return true;
}

tw_tiled_aside tw_tiled_settings_of(const tw_extra *extras)
{
    tw_tiled_aside aside = tw_tiled_no_aside;
    for (const tw_attribute *row = settings; extras && tw_is_row(row); row++) {
        const char *text = tw_find_extra(extras, TW_TILED_SETTINGS, row->name);
        double number = 0;
        if (!text)
            continue;
        if (row->kind == TW_KIND_STRING || row->kind == TW_KIND_PATH)
            tw_set_pointer((char *)&aside + row->offset, text);
        else if (row->kind == TW_KIND_BOOL)
            tw_set_number(&aside, row, tw_equal(text, "true"));
        else if (tw_parse_double(text, &number))
            tw_set_number(&aside, row, number);
    }
    return aside;
}
