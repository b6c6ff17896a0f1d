#include "common/rpg/auto_tileset.h"

#include <string.h>

#include "base/path.h"
#include "common/rpg/editor_art.h"
#include "common/yaml/guids.h"

typedef struct {
    uint32_t x, y, height; /* In pixels, from the atlas's bottom left. */
    bool has_autotiles;
} subset;

static const tw_attribute subset_fields[] = {
    {"AtlasRec.x", TW_KIND_UINT, offsetof(subset, x), .flags = TW_IS_REQUIRED},
    {"AtlasRec.y", TW_KIND_UINT, offsetof(subset, y), .flags = TW_IS_REQUIRED},
    {"AtlasRec.height", TW_KIND_UINT, offsetof(subset, height), .flags = TW_IS_REQUIRED},
    {"HasAutotiles", TW_KIND_BOOL, offsetof(subset, has_autotiles)},
    TW_END_OF_ROWS,
};

typedef struct {
    uint32_t width, height;
} tile_size;

static const tw_attribute size_fields[] = {
    {"TileWidth", TW_KIND_UINT, offsetof(tile_size, width)},
    {"TileHeight", TW_KIND_UINT, offsetof(tile_size, height)},
    TW_END_OF_ROWS,
};

typedef struct {
    tw_rpg_sheet_id id;
    tw_rect area;     /* In the atlas, in tiles from its top left. Empty if it is not in there. */
    const char *guid; /* Of the picture that was copied there. */
} sheet;

typedef struct {
    tw_reader *reader;
    tw_unity_assets *assets;
    tw_rpg_art *art;
    tile_size size;
    tw_image *atlas_image; /* NULL if it is missing. */
    tw_tileset *atlas;
    TW_LIST(sheet) sheets;
} loader;

/* Sets `*image` to NULL if the project does not have it. */
static bool open_picture(const loader *self, const char *guid, tw_image **image)
{
    const char *path = tw_unity_path(self->assets, guid);
    *image = path && *path ? tw_rpg_open_image(self->reader->job, self->reader->arena, path) : NULL;
    TW_CHECK(path && (*image || !*path));
    *image = *image && (*image)->width ? *image : NULL;
    return true;
}

static tw_rect area_in_atlas(const loader *self, const subset *holder, tw_rpg_sheet_kind kind)
{
    tw_rect area = tw_rpg_layouts[kind].in_slot;
    int64_t columns = self->atlas_image ? self->atlas_image->width / self->art->tile_size : 0;
    int64_t rows = self->atlas_image ? self->atlas_image->height / self->art->tile_size : 0;
    int64_t x = area.x + (int64_t)holder->x / self->size.width;
    int64_t y = area.y + rows - ((int64_t)holder->y + holder->height) / self->size.width;
    if (y < 0 || x + area.width > columns || y + area.height > rows)
        return (tw_rect){0};
    return (tw_rect){(int32_t)x, (int32_t)y, area.width, area.height};
}

static bool list_sheets(loader *self, const tw_yaml *node, uint32_t index)
{
    tw_job *job = self->reader->job;
    subset holder = {0};
    TW_CHECK(index < TW_RPG_MOST_SUBSETS || tw_yaml_fail(job, node, "is one sub-tileset too many"));
    TW_CHECK(tw_yaml_read(job, node, subset_fields, &holder));
    self->art->has_autotiles[index] = holder.has_autotiles;
    tw_yaml_list sources = tw_yaml_items(node, "SourceTexture");
    for (uint32_t i = 0; i < (holder.has_autotiles ? TW_RPG_A5 : 1); i++) {
        tw_rpg_sheet_kind kind = holder.has_autotiles ? (tw_rpg_sheet_kind)(i + 1) : TW_RPG_PLAIN;
        sheet added = {{index, kind},
                       area_in_atlas(self, &holder, kind),
                       i < sources.count ? tw_yaml_text(sources.items[i], "guid") : ""};
        TW_CHECK(TW_PUSH(&job->scratch, self->sheets, added));
    }
    return true;
}

/* Only such an atlas tells its tiles' numbers by its name alone, on the way back to XML. */
static bool has_usual_layout(const loader *self)
{
    TW_CHECK(self->atlas_image);
    for (uint32_t i = 0; i < self->sheets.count; i++) {
        tw_rect usual;
        TW_CHECK(tw_rpg_atlas_area(self->atlas_image->width / self->art->tile_size,
                                   self->atlas_image->height / self->art->tile_size,
                                   self->sheets.items[i].id, &usual) &&
                 memcmp(&usual, &self->sheets.items[i].area, sizeof usual) == 0);
    }
    return true;
}

static bool place_sheet(loader *self, const sheet *listed, bool is_usual)
{
    tw_rpg_art *art = self->art;
    tw_image *source = NULL;
    TW_CHECK(is_usual || open_picture(self, listed->guid, &source));
    if (source)
        return tw_rpg_art_add_sheet(art, listed->id, art->name, source);
    if (listed->area.width == 0)
        return true;
    if (!self->atlas) {
        self->atlas = tw_rpg_art_add_atlas(art, self->atlas_image);
        TW_CHECK(self->atlas);
        if (!is_usual)
            self->atlas->name = tw_sprintf(self->reader->arena, "%s_Atlas", art->name);
    }
    tw_rpg_sheet *entry = tw_rpg_art_sheet(art, listed->id);
    TW_CHECK(entry && self->atlas->name);
    *entry = (tw_rpg_sheet){self->atlas, listed->area};
    return true;
}

/* Tiles that the map does not use yet get their collision types too. */
static bool describe_tiles(tw_rpg_art *art, tw_rpg_sheet_id id)
{
    const tw_rpg_sheet *entry = tw_rpg_art_sheet(art, id);
    TW_CHECK(entry);
    for (uint32_t i = 0; !tw_rpg_has_blocks(id.kind) && i < tw_rpg_layouts[id.kind].count; i++) {
        tw_rect tile = tw_rpg_block_at(id.kind, i).area;
        if (tile.x < entry->area.width && tile.y < entry->area.height)
            TW_CHECK(tw_rpg_art_paint(art, tw_rpg_number(id, i), art->name));
    }
    return true;
}

static bool start_art(loader *self, const tw_yaml *fields)
{
    tw_job *job = self->reader->job;
    TW_CHECK(tw_yaml_read(job, fields, size_fields, &self->size));
    if (self->size.width == 0 || self->size.width != self->size.height)
        return tw_yaml_fail(job, fields, "must have square tiles: see TileWidth and TileHeight");
    tw_rpg_art *art = self->art =
        tw_rpg_art_new(job, self->reader->project, tw_rpg_editor_styles, self->size.width);
    TW_CHECK(art);
    art->name = tw_path_stem(&job->scratch, fields->path);
    art->if_missing = tw_sprintf(&job->scratch,
                                 "tiles get stand-in art: %s has no sheet for them, or its "
                                 "pictures and their .meta files are not under %s",
                                 tw_path_name(fields->path), self->assets->root);
    return art->name && art->if_missing &&
           tw_unity_integers(job, tw_yaml_get(fields, "AutotileCollType"), &art->collision_types);
}

static const tw_yaml *open_asset(tw_job *job, const char *path)
{
    const tw_unity_file *file = tw_unity_open(job, path);
    TW_CHECK(file);
    tw_unity_document *document = tw_unity_find_script(file, TW_RPG_AUTO_TILESET_SCRIPT);
    if (document)
        return tw_unity_fields(job, document);
    if (file->is_binary)
        tw_fail(job, TW_ERROR_UNSUPPORTED, "this Unity file is binary; " TW_UNITY_FORCE_TEXT);
    else
        tw_fail(job, TW_ERROR_ARGUMENT, "this is not an AutoTileset of RPG Map Editor");
    tw_locate(job, "%s", path);
    return NULL;
}

tw_rpg_art *tw_rpg_auto_tileset_art(tw_reader *reader, const char *path)
{
    const tw_yaml *fields = open_asset(reader->job, path);
    loader self = {reader, tw_unity_assets_of(reader, path), .size = {32, 32}};
    TW_CHECK(fields && self.assets && start_art(&self, fields) &&
             open_picture(&self, tw_yaml_text(fields, "m_atlasTexture.guid"), &self.atlas_image));
    tw_yaml_list subsets = tw_yaml_items(fields, "SubTilesets");
    for (uint32_t i = 0; i < subsets.count; i++)
        TW_CHECK(list_sheets(&self, subsets.items[i], i));
    bool is_usual = has_usual_layout(&self);
    for (uint32_t i = 0; i < self.sheets.count; i++)
        TW_CHECK(place_sheet(&self, &self.sheets.items[i], is_usual) &&
                 describe_tiles(self.art, self.sheets.items[i].id));
    return self.art;
}
