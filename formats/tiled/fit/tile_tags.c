/* Tile tags and custom data become properties of their tiles. */
#include "model/project.h"
#include "tiled/fit/passes.h"

enum {
    MAX_FLAGS = 31 /* A set of flags must fit a 32-bit integer. */
};

/* The name of an enum with the tags as flags, which an editor shows as check boxes; "" if there
 * can be none. `flags_by_enum` holds those made so far. */
static const char *flags_type(tw_fit *fit, tw_table *flags_by_enum, tw_enum *tags)
{
    if (!tags || tags->values.count > MAX_FLAGS || !tw_fit_holds(fit, TW_FEATURE_TYPES))
        return "";
    tw_enum *flags = tw_table_get_number(flags_by_enum, TW_KEY(tags));
    if (flags)
        return flags->name;
    flags = tw_duplicate(fit->arena, &tw_enum_type, tags);
    TW_CHECK(flags);
    flags->name = tw_sprintf(fit->arena, "%s tags", tags->name);
    flags->uid = tw_take_uid(fit->project);
    flags->is_flags = true;
    TW_CHECK(flags->name && TW_PUSH(fit->arena, fit->project->enums, flags));
    TW_CHECK(tw_table_put_number(&fit->job->scratch, flags_by_enum, TW_KEY(tags), flags));
    return flags->name;
}

static bool bake_tags(tw_fit *fit, tw_table *flags_by_enum, tw_enum *tag_enum, tw_tile *tile)
{
    tw_property *tags = tw_tiled_append_string(fit, &tile->properties, "tags",
                                               tw_tiled_join_tags(fit->arena, &tile->tags));
    TW_CHECK(tags);
    tags->type_name = flags_type(fit, flags_by_enum, tag_enum);
    tile->tags.count = 0;
    return tags->type_name != NULL;
}

static bool bake_tileset(tw_fit *fit, tw_table *flags_by_enum, tw_tileset *tileset)
{
    size_t count = 0;
    for (uint32_t i = 0; i < tileset->tiles.count; i++) {
        tw_tile *tile = tileset->tiles.items[i];
        count += tile->tags.count || *tile->custom_data;
        if (tile->tags.count)
            TW_CHECK(bake_tags(fit, flags_by_enum, tileset->tag_enum, tile));
        if (*tile->custom_data)
            TW_CHECK(
                tw_tiled_append_string(fit, &tile->properties, "custom data", tile->custom_data));
        tile->custom_data = "";
    }
    tileset->tag_enum = NULL;
    if (tileset->tags.count)
        TW_CHECK(tw_tiled_append_string(fit, &tileset->properties, "tags",
                                        tw_tiled_join_tags(fit->arena, &tileset->tags)));
    /* Only a record makes tags of that property again. */
    tw_report_in_named(fit, TW_NOTE_LOST, TW_FEATURE_TILE_TAGS, "tileset", tileset->name,
                       tileset->tags.count && !fit->carries && !fit->job->options.no_carry,
                       "the tags of tilesets from Tiled, which become a plain property");
    tileset->tags.count = 0;
    tw_report_in_named(fit, TW_NOTE_BAKED, TW_FEATURE_TILE_TAGS, "tileset", tileset->name, count,
                       "tile tags and custom data, as tile properties");
    return true;
}

bool tw_tiled_bake_tile_tags(tw_fit *fit)
{
    tw_table flags_by_enum = {0};
    for (uint32_t i = 0; i < fit->project->tilesets.count; i++)
        TW_CHECK(bake_tileset(fit, &flags_by_enum, fit->project->tilesets.items[i]));
    return true;
}
