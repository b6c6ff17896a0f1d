/* Turns a level back into its map, with the user's edits. */
#include "base/text.h"
#include "ldtk/restore/field_values.h"
#include "ldtk/restore/group_layers.h"
#include "ldtk/restore/restore.h"
#include "model/geometry.h"
#include "model/validate.h"
#include "model/walk.h"

enum {
    DEFAULT_BACKGROUND = 0x696A79 /* What LDtk shows for a map that has no colour. */
};

/* LDtk gives each new level a higher uid than any that we wrote. */
static bool had_record(const tw_ldtk_index *index, const tw_map *shown)
{
    return tw_ldtk_is_generated(index, shown->uid) ||
           (!index->record->has_generated_levels && shown->uid < index->record->first_uid);
}

static bool index_recorded_entities(tw_ldtk_level_restore *work)
{
    const tw_int_list *hashes = &work->record->recorded_entities;
    for (uint32_t i = 0; i < hashes->count; i++)
        TW_CHECK(tw_table_add_number(work->restore->index.scratch, &work->recorded_entities,
                                     (uint32_t)hashes->items[i]));
    return true;
}

static bool read_level_record(tw_ldtk_level_restore *work, const tw_map *shown)
{
    const tw_ldtk_index *index = &work->restore->index;
    const char *where = tw_place_name(index->job, shown, NULL);
    const char *text = tw_ldtk_carried_text(index, &shown->properties);
    bool is_read = false;
    TW_CHECK(tw_carrier_read(&index->carrier, &tw_ldtk_level_record_type, text, where, work->record,
                             &is_read));
    work->is_new = !is_read || !work->record->map.numbering ||
                   !tw_ldtk_is_tree(work->record, index->job->options.max_depth);
    work->is_copy = !work->is_new && work->record->iid_hash != tw_ldtk_hash_name(shown->iid);
    if (!work->is_new)
        return index_recorded_entities(work);
    if (is_read)
        tw_ldtk_warn_of_damage(index->job, where, "its layers do not make up a map");
    else if (!*text && had_record(index, shown))
        tw_ldtk_warn_of_damage(index->job, where, "it was removed from a level");

    /* Without a record, a level becomes a map of square cells, just as it is shown. */
    tw_record_reset(&tw_ldtk_level_record_type, work->record);
    tw_map *map = &work->record->map;
    map->cell_width = shown->cell_width;
    map->cell_height = shown->cell_height;
    map->numbering = TW_NEW(index->arena, tw_numbering);
    if (!index->record->has_generated_levels || shown->uid < index->record->first_uid)
        map->uid = shown->uid;
    return map->numbering;
}

static void take_size(const tw_ldtk_level *level, tw_map *map)
{
    const tw_map *shown = level->shown;
    tw_rect written = level->record->written_box;
    if (map->is_infinite ||
        (shown->pixel_width == written.width && shown->pixel_height == written.height))
        return;
    map->width = (int32_t)tw_divide_up(shown->pixel_width, level->cell_width);
    map->height = (int32_t)tw_divide_up(shown->pixel_height, level->cell_height);
    tw_map_measure(map);
    if (map->uid != TW_NO_UID) {
        map->pixel_width = shown->pixel_width;
        map->pixel_height = shown->pixel_height;
    }
}

static bool take_identity(const tw_ldtk_level_restore *work, tw_map *map)
{
    const tw_map *shown = work->level.shown;
    const char *written_name = *work->record->written_name ? work->record->written_name : map->name;
    bool is_renamed = !tw_equal(shown->name, written_name);
    map->name = is_renamed ? shown->name : map->name;
    if (map->uid != TW_NO_UID) {
        map->uid = shown->uid;
        map->iid = shown->iid;
        return true;
    }
    map->iid = work->is_copy ? "" : map->iid;
    return (!is_renamed && !work->is_copy) ||
           tw_ldtk_keep_iid(work->level.index->arena, &map->extras, shown->iid);
}

/* A plain map among levels is given their fields. A default must not hide its own property. */
static bool drop_namesake_defaults(tw_arena *scratch, tw_map *map)
{
    tw_property_list *properties = &map->properties;
    tw_table own = {0};
    for (uint32_t i = 0; map->uid == TW_NO_UID && i < properties->count; i++)
        TW_CHECK(properties->items[i]->field ||
                 tw_table_add(scratch, &own, properties->items[i]->name));
    TW_KEEP_IF(*properties, i,
               !properties->items[i]->field || !properties->items[i]->is_default ||
                   !tw_table_get(&own, properties->items[i]->name));
    return true;
}

static bool take_edits(const tw_ldtk_level_restore *work, tw_map *map)
{
    const tw_ldtk_level *level = &work->level;
    const tw_map *shown = level->shown;
    take_size(level, map);
    map->world_depth = shown->world_depth;
    uint32_t color = map->background.is_set ? tw_color_to_rgb(map->background) : DEFAULT_BACKGROUND;
    if (tw_color_to_rgb(shown->background) != color)
        map->background = shown->background;
    return take_identity(work, map) &&
           tw_ldtk_add_shown_extras(level->index->arena, &map->extras, shown->extras,
                                    map->uid != TW_NO_UID) &&
           tw_ldtk_merge_level_values(level, &work->record->written, map) &&
           drop_namesake_defaults(level->index->scratch, map);
}

static bool remember_position(const tw_ldtk_level_restore *work)
{
    tw_arena *scratch = work->level.index->scratch;
    const tw_map *shown = work->level.shown;
    tw_rect written = work->record->written_box;
    /* A loose map had no place to keep, so growing at its left or top does not move it. */
    bool is_loose = work->record->is_loose && !work->is_copy;
    int64_t left = (int64_t)shown->world_x + (is_loose ? work->level.grown_x : 0);
    int64_t top = (int64_t)shown->world_y + (is_loose ? work->level.grown_y : 0);
    tw_ldtk_map_position position = {tw_nearest_pixel(shown->world_x - work->level.origin.x),
                                     tw_nearest_pixel(shown->world_y - work->level.origin.y),
                                     work->is_new || left != written.x || top != written.y,
                                     is_loose};
    void *kept = tw_copy(scratch, &position, 1, sizeof position);
    return kept &&
           tw_table_put_number(scratch, &work->restore->maps, TW_KEY(work->level.map), kept);
}

bool tw_ldtk_restore_level(tw_ldtk_restore *restore, tw_map *map)
{
    const tw_ldtk_index *index = &restore->index;
    const tw_map shown = *map;
    tw_ldtk_level_restore work = {
        restore, .record = tw_ldtk_new_record(index->scratch, &tw_ldtk_level_record_type)};
    TW_CHECK(work.record && read_level_record(&work, &shown));
    *map = work.record->map;
    map->layers = (tw_layer_list){0};
    return tw_ldtk_level_begin(&work.level, index, work.record, &shown, map) &&
           take_edits(&work, map) && remember_position(&work) && tw_ldtk_restore_layers(&work) &&
           tw_ldtk_number_new_objects(&work);
}

typedef struct {
    const tw_ldtk_restore *restore;
    const tw_map *map;
} linker;

/* Gives a reference its target's id. It keeps its iid only if the id is not enough, and the target
 * then keeps its iid too. */
static bool link_reference(void *context, const tw_type *type, void *item)
{
    const linker *links = context;
    tw_property *property = item;
    (void)type;
    if (property->type != TW_VALUE_REFERENCE || !*property->as.reference.iid)
        return true;
    tw_reference *reference = &property->as.reference;
    const tw_ldtk_restored_object *target = tw_table_get(&links->restore->objects, reference->iid);
    reference->id = target && target->map == links->map ? target->object->id : 0;
    if (reference->id && !*target->object->iid)
        reference->iid = "";
    else if (target)
        target->object->iid = reference->iid;
    return true;
}

bool tw_ldtk_restore_references(tw_ldtk_restore *restore, tw_map *map)
{
    return tw_each_owned(&tw_map_type, map, &tw_property_type, link_reference,
                         &(linker){restore, map});
}
