#include "unity/tilemaps.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"

#define WORD_PATH "m_tileDataList.Array.data["

enum {
    CHUNK_SIDE = 60,
    FARTHEST_CELL = 1 << 28,
    LONGEST_CHAIN = 1024 /* Of parents. Any more, and they form a ring. */
};

#define FIELD(key, kind, member)                                                                   \
    {                                                                                              \
        key, kind, offsetof(tw_unity_tilemap, member)                                              \
    }
static const tw_attribute tilemap_fields[] = {
    FIELD("m_minGridX", TW_KIND_INT, min_x),
    FIELD("m_minGridY", TW_KIND_INT, min_y),
    FIELD("m_maxGridX", TW_KIND_INT, max_x),
    FIELD("m_maxGridY", TW_KIND_INT, max_y),
    FIELD("m_cellSize.x", TW_KIND_DOUBLE, cell_size.x),
    FIELD("m_cellSize.y", TW_KIND_DOUBLE, cell_size.y),
    FIELD("m_sortingLayer", TW_KIND_INT64, sorting_id),
    FIELD("m_orderInLayer", TW_KIND_INT, order),
    FIELD("m_isVisible", TW_KIND_BOOL, is_visible),
    FIELD("m_tintColor.r", TW_KIND_DOUBLE, tint[0]),
    FIELD("m_tintColor.g", TW_KIND_DOUBLE, tint[1]),
    FIELD("m_tintColor.b", TW_KIND_DOUBLE, tint[2]),
    FIELD("m_tintColor.a", TW_KIND_DOUBLE, tint[3]),
    FIELD("m_parallaxFactor.x", TW_KIND_DOUBLE, parallax.x),
    FIELD("m_parallaxFactor.y", TW_KIND_DOUBLE, parallax.y),
    FIELD("ColliderType", TW_KIND_INT, collider_type),
    TW_END_OF_ROWS,
};
#undef FIELD

typedef struct {
    double position[3], scale[3], turn[3];
} placement;

#define AXIS(key, member, i)                                                                       \
    {                                                                                              \
        key, TW_KIND_DOUBLE, offsetof(placement, member) + (i) * sizeof(double)                    \
    }
#define AXES(key, member)                                                                          \
    AXIS(key ".x", member, 0), AXIS(key ".y", member, 1), AXIS(key ".z", member, 2)
static const tw_attribute transform_fields[] = {
    AXES("m_LocalPosition", position),
    AXES("m_LocalScale", scale),
    AXES("m_LocalRotation", turn),
    TW_END_OF_ROWS,
};
#undef AXES

static const tw_attribute chunk_fields[] = {
    {"GridPosX", TW_KIND_INT, offsetof(tw_rect, x)},
    {"GridPosY", TW_KIND_INT, offsetof(tw_rect, y)},
    {"m_width", TW_KIND_INT, offsetof(tw_rect, width)},
    {"m_height", TW_KIND_INT, offsetof(tw_rect, height)},
    TW_END_OF_ROWS,
};

typedef struct {
    tw_reader *reader;
    tw_unity_scene *scene;
    tw_unity_tilemap_list *list;
    tw_table by_object; /* Removed tilemaps too. */
} collector;

static const char *text_of(const tw_unity_object *object, const char *key, const char *fallback)
{
    const tw_yaml *value = tw_unity_value(object, key);
    return value && value->text ? value->text : fallback;
}

static bool find_name(tw_job *job, const tw_unity_object *component, const char **name)
{
    tw_unity_object *owner = NULL;
    TW_CHECK(tw_unity_follow(job, component, "m_GameObject", &owner));
    *name = text_of(owner, "m_Name", "Tilemap");
    return true;
}

/* Returns whether the placement is one that a layer can have. */
static bool move_by(tw_unity_tilemap *tilemap, const placement *by)
{
    tw_point scale = {fabs(by->scale[0]), fabs(by->scale[1])};
    tilemap->origin.x = by->position[0] + tilemap->origin.x * scale.x;
    tilemap->origin.y = by->position[1] + tilemap->origin.y * scale.y;
    tilemap->depth += by->position[2];
    tilemap->cell_size.x *= scale.x;
    tilemap->cell_size.y *= scale.y;
    return by->scale[0] > 0 && by->scale[1] > 0 &&
           fabs(by->turn[0]) + fabs(by->turn[1]) + fabs(by->turn[2]) < 1e-5;
}

/* Applies a transform and its parents. */
static bool place(collector *self, tw_unity_tilemap *tilemap, tw_unity_object *transform,
                  bool *is_removed)
{
    tw_job *job = self->reader->job;
    bool is_upright = true;
    for (int length = 0; transform; length++) {
        if (length == LONGEST_CHAIN)
            return tw_fail(job, TW_ERROR_INVALID, "the parents of \"%s\" form a ring",
                           tilemap->name);
        placement by = {.scale = {1, 1, 1}};
        tw_unity_object *owner = NULL;
        TW_CHECK(tw_unity_read_fields(job, transform, transform_fields, &by) &&
                 tw_unity_follow(job, transform, "m_GameObject", &owner) &&
                 tw_unity_parent_of(job, transform, &transform));
        is_upright &= move_by(tilemap, &by);
        tilemap->is_visible &= !tw_equal(text_of(owner, "m_IsActive", ""), "0");
        *is_removed |= owner && owner->is_removed;
    }
    tw_warn(job, TW_WARNING_MOVED_TILES, self->scene->path, !is_upright && !*is_removed,
            "tilemap \"%s\" is turned or mirrored in Unity, but is laid out upright",
            tilemap->name);
    return true;
}

static tw_unity_tilemap *add_tilemap(collector *self, const tw_unity_object *object,
                                     tw_unity_object *transform)
{
    tw_job *job = self->reader->job;
    tw_unity_tilemap fresh = {object,
                              .cell_size = {1, 1},
                              .index = self->list->count,
                              .is_visible = true,
                              .tint = {1, 1, 1, 1},
                              .parallax = {1, 1}};
    tw_unity_tilemap *tilemap = tw_copy(&job->scratch, &fresh, 1, sizeof fresh);
    tw_unity_object *group = NULL;
    bool is_removed = object && object->is_removed;
    TW_CHECK(tilemap && tw_unity_read_fields(job, object, tilemap_fields, tilemap) &&
             find_name(job, object, &tilemap->name) &&
             tw_unity_follow(job, object, "m_parentTilemapGroup", &group) &&
             find_name(job, group, &tilemap->group_name) &&
             place(self, tilemap, transform, &is_removed));
    tilemap->group = group;
    TW_CHECK(is_removed || TW_PUSH(&job->scratch, *self->list, tilemap));
    return tw_table_put_number(&job->scratch, &self->by_object, TW_KEY(object), tilemap) ? tilemap
                                                                                         : NULL;
}

/* A chunk whose tilemap is not at hand gets a plain one, where the chunk's parent is. */
static tw_unity_tilemap *tilemap_of(collector *self, const tw_unity_object *chunk)
{
    tw_job *job = self->reader->job;
    tw_unity_object *object = NULL;
    tw_unity_object *transform = NULL;
    TW_CHECK(tw_unity_follow(job, chunk, "ParentTilemap", &object));
    tw_unity_tilemap *tilemap = tw_table_get_number(&self->by_object, TW_KEY(object));
    if (tilemap)
        return tilemap;
    tw_warn(job, TW_WARNING_MISSING_MAP, self->scene->path, 1,
            "cells may be missing: chunks belong to a tilemap in a prefab that is not under %s",
            self->scene->assets->root);
    TW_CHECK(tw_unity_transform_of(job, chunk, &transform) &&
             tw_unity_parent_of(job, transform, &transform));
    return add_tilemap(self, object, transform);
}

static bool change_word(tw_job *job, const tw_yaml *entry, size_t size, tw_int_list *words)
{
    static const tw_attribute value_fields[] = {{"value", TW_KIND_INT64, .flags = TW_IS_REQUIRED},
                                                TW_END_OF_ROWS};
    const char *path = tw_yaml_text(entry, "propertyPath");
    if (!tw_starts_with(path, WORD_PATH))
        return true;
    unsigned long long index = strtoull(path + strlen(WORD_PATH), NULL, 10);
    int64_t word = 0;
    TW_CHECK(tw_yaml_read(job, entry, value_fields, &word));
    if (index >= size)
        return tw_yaml_fail(job, entry, "changes a cell outside its chunk");
    while (words->count < size)
        TW_CHECK(TW_PUSH(&job->scratch, *words, (int32_t)TW_CELL_EMPTY));
    words->items[index] = (int32_t)(uint32_t)word;
    return true;
}

static bool read_words(tw_job *job, const tw_unity_object *object, tw_unity_chunk *chunk)
{
    const tw_yaml *fields = object->document->fields;
    const tw_yaml *stored = tw_yaml_get(fields, "m_tileDataList");
    tw_rect area = chunk->area;
    if (!stored)
        return tw_yaml_fail(job, fields, "is a chunk with no m_tileDataList");
    if (llabs(area.x) > FARTHEST_CELL || llabs(area.y) > FARTHEST_CELL || area.width < 1 ||
        area.height < 1 || (int64_t)area.width * area.height > UINT16_MAX)
        return tw_yaml_fail(job, fields, "is a chunk whose place or size cannot be right");
    size_t size = (size_t)area.width * (size_t)area.height;
    TW_CHECK(tw_unity_integers(job, stored, &chunk->words));
    if (chunk->words.count && chunk->words.count != size)
        return tw_yaml_fail(job, stored, "does not have m_width x m_height cells");
    for (uint32_t i = 0; i < object->changes.count; i++)
        TW_CHECK(change_word(job, object->changes.items[i]->entry, size, &chunk->words));
    if (tw_equal(text_of(object, "m_tileDataList.Array.size", ""), "0"))
        chunk->words.count = 0;
    return true;
}

static void count_cells(tw_unity_tilemap *tilemap, const tw_unity_chunk *chunk)
{
    for (int32_t i = 0; i < (int32_t)chunk->words.count; i++) {
        tw_cell word = (tw_cell)chunk->words.items[i];
        if (word == TW_CELL_EMPTY)
            continue;
        int32_t x = chunk->area.x + i % chunk->area.width;
        int32_t y = chunk->area.y + i / chunk->area.width;
        tilemap->min_x = TW_MIN(tilemap->min_x, x);
        tilemap->min_y = TW_MIN(tilemap->min_y, y);
        tilemap->max_x = TW_MAX(tilemap->max_x, x);
        tilemap->max_y = TW_MAX(tilemap->max_y, y);
        tilemap->cell_count++;
        if (tw_cell_tile_id(word) != TW_TILE_UNCHOSEN)
            tilemap->highest_tile = TW_MAX(tilemap->highest_tile, tw_cell_tile_id(word));
    }
}

/* A chunk's renderer knows its sorting layer's place among the others as it was when saved. */
static bool add_chunk(collector *self, const tw_unity_object *object)
{
    static const tw_attribute renderer_fields[] = {
        {"m_SortingLayer", TW_KIND_INT, offsetof(tw_unity_tilemap, sorting_rank)}, TW_END_OF_ROWS};
    tw_job *job = self->reader->job;
    tw_unity_object *owner = NULL;
    tw_unity_object *renderer = NULL;
    TW_CHECK(tw_unity_follow(job, object, "m_GameObject", &owner) &&
             tw_unity_follow(job, object, "m_meshRenderer", &renderer));
    if (object->is_removed || (owner && owner->is_removed))
        return true;
    tw_unity_tilemap *tilemap = tilemap_of(self, object);
    tw_unity_chunk chunk = {{0, 0, CHUNK_SIDE, CHUNK_SIDE}};
    TW_CHECK(tilemap && tw_unity_read_fields(job, renderer, renderer_fields, tilemap) &&
             tw_unity_read_fields(job, object, chunk_fields, &chunk.area) &&
             read_words(job, object, &chunk));
    count_cells(tilemap, &chunk);
    tw_warn(job, TW_WARNING_ODD_VALUE, self->scene->path,
            tw_yaml_items(object->document->fields, "m_tileColorList").count > 0,
            "the colours painted on cells of tilemap \"%s\" are left out", tilemap->name);
    return TW_PUSH(&job->scratch, tilemap->chunks, chunk);
}

/* A stand-in for a missing tileset must have room for the tiles of every tilemap that uses it. */
static bool load_tilesets(collector *self)
{
    tw_arena *scratch = &self->reader->job->scratch;
    tw_table widest = {0};
    for (uint32_t i = 0; i < self->list->count; i++) {
        tw_unity_tilemap *tilemap = self->list->items[i];
        const char *guid = tw_unity_linked_guid(tilemap->object, "m_tileset");
        const tw_unity_tilemap *other = tw_table_get(&widest, guid);
        if (!other || other->highest_tile < tilemap->highest_tile)
            TW_CHECK(tw_table_put(scratch, &widest, guid, tilemap));
    }
    for (uint32_t i = 0; i < self->list->count; i++) {
        tw_unity_tilemap *tilemap = self->list->items[i];
        const char *guid = tw_unity_linked_guid(tilemap->object, "m_tileset");
        const tw_unity_tilemap *other = tw_table_get(&widest, guid);
        tilemap->tileset = tw_unity_load_tileset(self->reader, self->scene->assets, guid,
                                                 other->highest_tile + 1, self->scene->path);
        TW_CHECK(tilemap->tileset);
    }
    return true;
}

bool tw_unity_read_tilemaps(tw_reader *reader, tw_unity_scene *scene, tw_unity_tilemap_list *list)
{
    collector self = {reader, scene, list};
    for (uint32_t i = 0; i < scene->tilemaps.count; i++) {
        tw_unity_object *transform = NULL;
        TW_CHECK(tw_unity_transform_of(reader->job, scene->tilemaps.items[i], &transform) &&
                 add_tilemap(&self, scene->tilemaps.items[i], transform));
    }
    for (uint32_t i = 0; i < scene->chunks.count; i++)
        TW_CHECK(add_chunk(&self, scene->chunks.items[i]));
    return load_tilesets(&self) && tw_unity_sort_tilemaps(scene, *list);
}
