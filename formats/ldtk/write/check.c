/* One pass over the model before anything is written. It checks the shape that the writer relies
 * on, which fitting gives to every project, and builds the writer's tables. */
#include "ldtk/carried.h"
#include "ldtk/write/write.h"
#include "model/geometry.h"
#include "model/tileset.h"
#include "model/validate.h"
#include "query/neighbours.h"

bool tw_ldtk_refuse(tw_ldtk_writer *writer, const tw_map *map, const tw_layer *layer,
                    const char *cause)
{
    tw_fail(writer->job, TW_ERROR_UNSUPPORTED, "cannot be saved as LDtk: %s", cause);
    if (!map)
        return tw_locate(writer->job, "%s", writer->outputs->path);
    return tw_locate(writer->job, "%s: %s", writer->outputs->path,
                     tw_place_name(writer->job, map, layer));
}

/* What a note or an error is about: a place in a level, or else a named definition. */
typedef struct {
    const tw_map *map;
    const tw_layer *layer;
    const char *kind, *name;
} subject;

static const char *describe(tw_ldtk_writer *writer, subject about)
{
    if (about.map)
        return tw_place_name(writer->job, about.map, about.layer);
    return tw_named_place(writer->job, about.kind, about.name);
}

static void lose(tw_ldtk_writer *writer, subject about, tw_feature feature, const char *message)
{
    tw_report(writer->job, TW_NOTE_LOST, feature, describe(writer, about), 1, "%s", message);
}

static bool expect(tw_ldtk_writer *writer, subject about, bool holds, const char *cause)
{
    if (holds)
        return true;
    const char *text = tw_sprintf(writer->scratch, "%s %s", describe(writer, about), cause);
    if (text)
        tw_ldtk_refuse(writer, NULL, NULL, text);
    return false;
}

/* Uids differ within the `list` that a definition is in. Merged files may each bring the same. */
static bool expect_uid(tw_ldtk_writer *writer, subject about, const void *list, int32_t uid)
{
    tw_table *taken =
        tw_table_entry_number(writer->scratch, &writer->uids, TW_KEY(list), sizeof *taken);
    return taken && expect(writer, about, uid != TW_NO_UID, "has no uid") &&
           expect(writer, about, !tw_table_get_number(taken, (uint32_t)uid),
                  "has the uid of another") &&
           tw_table_add_number(writer->scratch, taken, (uint32_t)uid);
}

/* An assignment changes a value and leaves its flag. */
static bool is_default(const tw_ldtk_field *field, const tw_property *value)
{
    return value->is_default && tw_ldtk_values_equal(value, tw_ldtk_default(field));
}

static bool is_beyond_limits(const tw_ldtk_field *field, const tw_property *value)
{
    TW_CHECK((value->type == TW_VALUE_INT || value->type == TW_VALUE_FLOAT) &&
             !is_default(field, value));
    double number = value->type == TW_VALUE_INT ? (double)value->as.integer : value->as.number;
    return tw_ldtk_clamp(field, number) != number;
}

static void check_value(tw_ldtk_writer *writer, subject about, const tw_ldtk_field *field,
                        const tw_property *value)
{
    if (!tw_ldtk_is_blank(field, value)) {
        if (value->type == TW_VALUE_COLOR && value->as.color.a != 255)
            lose(writer, about, TW_FEATURE_FIELD_VALUES, "the opacity of colours in fields");
        if (value->type == TW_VALUE_POINT && tw_has_fraction(value->as.point))
            lose(writer, about, TW_FEATURE_FRACTIONS, "fractions of a cell in points");
        if (is_beyond_limits(field, value))
            lose(writer, about, TW_FEATURE_FIELD_VALUES,
                 "numbers beyond their field's minimum or maximum");
    } else if (!value->is_null && value->type == TW_VALUE_PICTURE && value->as.picture) {
        lose(writer, about, TW_FEATURE_FIELD_VALUES, "tiles in a field of another tileset");
    } else if (!value->is_null && value->type == TW_VALUE_REFERENCE && value->as.reference.id) {
        lose(writer, about, TW_FEATURE_FIELD_VALUES, "references to objects that are not there");
    } else if (!value->is_default && tw_ldtk_shown(field, value)) {
        lose(writer, about, TW_FEATURE_FIELD_VALUES, "empty values in fields that have a default");
    }
}

static bool check_properties(tw_ldtk_writer *writer, subject about, const tw_field_list *fields,
                             const tw_property_list *properties)
{
    const char *cause = "has properties that do not match their field definitions";
    TW_CHECK(expect(writer, about, properties->count == fields->count, cause));
    for (uint32_t i = 0; i < fields->count; i++) {
        const tw_ldtk_field *field = tw_ldtk_find_field(&writer->catalog, fields->items[i]);
        const tw_property *property = properties->items[i];
        TW_CHECK(expect(writer, about, field != NULL, "has an entity that the project lacks"));
        bool is_list = property->type == TW_VALUE_LIST;
        TW_CHECK(
            expect(writer, about,
                   is_list == field->field->is_list && tw_equal(property->name, field->field->name),
                   cause));
        for (uint32_t j = 0; j < tw_ldtk_value_count(property); j++) {
            const tw_property *value = tw_ldtk_value_at(property, j);
            TW_CHECK(expect(writer, about, value->type == field->field->type, cause));
            check_value(writer, about, field, value);
        }
    }
    return true;
}

static bool check_fields(tw_ldtk_writer *writer, const tw_field_list *fields, bool lacks_picture)
{
    for (uint32_t i = 0; i < fields->count; i++) {
        const tw_field *field = fields->items[i];
        subject about = {.kind = "field", .name = field->name};
        TW_CHECK(expect_uid(writer, about, fields, field->uid));
        TW_CHECK(expect(writer, about, field->type <= TW_VALUE_PICTURE, "has nested values"));
        const char *mode = tw_ldtk_usual_display_mode(field, &lacks_picture);
        const tw_ldtk_field *entry = tw_ldtk_catalog_field(&writer->catalog, field, mode);
        TW_CHECK(entry);
        if (!tw_ldtk_is_blank(entry, field->default_value))
            check_value(writer, about, entry, field->default_value);
    }
    return true;
}

static bool check_class(tw_ldtk_writer *writer, const tw_class *entity)
{
    subject about = {.kind = "class", .name = entity->name};
    if (!entity->is_entity) {
        lose(writer, about, TW_FEATURE_TYPES, "classes that are not entities");
        return true;
    }
    TW_CHECK(expect_uid(writer, about, &writer->project->classes, entity->uid));
    if (tw_ldtk_is_on(entity->extras, "exportToToc")) {
        tw_ldtk_place_list *places = tw_alloc(writer->scratch, 1, sizeof *places);
        TW_CHECK(places &&
                 tw_table_put_number(writer->scratch, &writer->listed, TW_KEY(entity), places));
    }
    return check_fields(writer, &entity->fields, !entity->picture);
}

static bool gives_ids(const tw_tileset *tileset, int32_t width, int32_t height, bool is_exact)
{
    int32_t size = tileset->tile_width;
    int64_t columns = tw_begun_tiles(width, size, tileset->margin, tileset->spacing);
    int64_t rows = tw_begun_tiles(height, size, tileset->margin, tileset->spacing);
    return columns == tileset->columns && (!is_exact || columns * rows == tileset->tile_count);
}

/* A stale stated size stays, for then the editor renumbers the tiles as it would have. */
bool tw_ldtk_sheet_size(const tw_tileset *tileset, int32_t *width, int32_t *height)
{
    const tw_image *image = tileset->image;
    bool is_real = gives_ids(tileset, image->width, image->height, false) &&
                   !gives_ids(tileset, image->stated_width, image->stated_height, true);
    *width = is_real ? image->width : image->stated_width;
    *height = is_real ? image->height : image->stated_height;
    return gives_ids(tileset, *width, *height, false);
}

static bool check_tileset(tw_ldtk_writer *writer, const tw_tileset *tileset)
{
    subject about = {.kind = "tileset", .name = tileset->name};
    int32_t width = 0;
    int32_t height = 0;
    TW_CHECK(expect_uid(writer, about, &writer->project->tilesets, tileset->uid));
    TW_CHECK(expect(writer, about,
                    tileset->image && tileset->tile_width > 0 &&
                        tileset->tile_width == tileset->tile_height,
                    "is not one sheet of square tiles"));
    TW_CHECK(expect(writer, about, tw_ldtk_sheet_size(tileset, &width, &height),
                    "has columns that do not match its image"));
    const tw_ldtk_enum *tags =
        tileset->tag_enum ? tw_table_get(&writer->catalog.enums, tileset->tag_enum->name) : NULL;
    for (uint32_t i = 0; i < tileset->tiles.count; i++) {
        const tw_tile *tile = tileset->tiles.items[i];
        for (uint32_t j = 0; j < tile->tags.count; j++)
            if (!tags || !tw_table_get(&tags->values, tile->tags.items[j]))
                lose(writer, about, TW_FEATURE_TILE_TAGS, "tile tags that their enum lacks");
    }
    return true;
}

static bool check_layer_def(tw_ldtk_writer *writer, const tw_layer_def *definition)
{
    subject about = {.kind = "layer", .name = definition->name};
    TW_CHECK(expect_uid(writer, about, &writer->project->layer_defs, definition->uid));
    TW_CHECK(expect(writer, about,
                    definition->kind <= TW_LAYER_OBJECTS && definition->cell_size > 0,
                    "is not a grid of tiles, values or entities"));
    for (uint32_t i = 0; i < definition->rule_groups.count; i++) {
        const tw_rule_group *group = definition->rule_groups.items[i];
        for (uint32_t j = 0; j < group->rules.count; j++) {
            tw_rule *rule = group->rules.items[j];
            TW_CHECK(
                tw_table_put_number(writer->scratch, &writer->rules, (uint32_t)rule->uid, rule));
        }
    }
    return true;
}

static bool is_beyond_32_bits(double pixels)
{
    return pixels < INT32_MIN || pixels > INT32_MAX;
}

static bool check_entity(tw_ldtk_writer *writer, tw_ldtk_place place)
{
    const tw_object *entity = place.entity;
    subject about = {place.map, place.layer};
    TW_CHECK(expect(writer, about,
                    entity->definition && entity->definition->is_entity && entity->iid[0],
                    "has an object that is not an entity with an iid"));
    TW_CHECK(check_properties(writer, about, &entity->definition->fields, &entity->properties));
    if (entity->picture && !tw_is_same_picture(entity->picture, entity->definition->picture) &&
        !tw_is_same_picture(entity->picture, tw_ldtk_smart_tile(&writer->catalog, entity)))
        lose(writer, about, TW_FEATURE_PICTURES,
             "pictures of entities that neither their definition nor a field gives");
    if (is_beyond_32_bits(entity->x) || is_beyond_32_bits(entity->y) ||
        is_beyond_32_bits(entity->width) || is_beyond_32_bits(entity->height))
        lose(writer, about, TW_FEATURE_FREE_OBJECTS,
             "positions and sizes of entities that are too large for LDtk");
    tw_ldtk_place *kept = tw_copy(writer->scratch, &place, 1, sizeof place);
    TW_CHECK(kept && tw_table_put(writer->scratch, &writer->places, entity->iid, kept));
    tw_ldtk_place_list *listed = tw_table_get_number(&writer->listed, TW_KEY(entity->definition));
    return !listed || TW_PUSH(writer->scratch, *listed, kept);
}

const tw_layer *tw_ldtk_background(const tw_map *map)
{
    const tw_layer *bottom = map->layers.count > 0 ? map->layers.items[0] : NULL;
    return bottom && bottom->kind == TW_LAYER_IMAGE && bottom->image ? bottom : NULL;
}

static bool check_map(tw_ldtk_writer *writer, const tw_world *world, const tw_map *map)
{
    const tw_project *project = writer->project;
    const char *cause = "does not have one layer for each layer definition";
    subject about = {map};
    uint32_t first = tw_ldtk_background(map) ? 1 : 0;
    TW_CHECK(expect(writer, about, map->layers.count - first == project->layer_defs.count, cause));
    TW_CHECK(expect(writer, about, map->uid != TW_NO_UID && map->iid[0], "has no uid or no iid"));
    TW_CHECK(check_properties(writer, about, &project->map_fields, &map->properties));
    for (uint32_t i = project->layer_defs.count; i-- > 0;) { /* The `toc` goes from the top. */
        const tw_layer_def *definition = project->layer_defs.items[i];
        const tw_layer *layer = map->layers.items[first + i];
        TW_CHECK(expect(writer, about,
                        layer->definition == definition && layer->kind == definition->kind, cause));
        TW_CHECK(expect(writer, (subject){map, layer}, layer->iid[0], "has no iid"));
        for (uint32_t j = 0; j < layer->objects.count; j++)
            TW_CHECK(
                check_entity(writer, (tw_ldtk_place){world, map, layer, layer->objects.items[j]}));
    }
    return true;
}

/* A lone world's name has no key. Other formats carry it, so only a renamed LDtk world loses it. */
static void check_world_name(tw_ldtk_writer *writer, const tw_world *world)
{
    const tw_project *project = writer->project;
    if (project->worlds.count == 1 && tw_equal(project->format, "ldtk") &&
        !tw_equal(world->name, "World") && !tw_ldtk_has_flag(project, "MultiWorlds") &&
        !tw_find_tileset(project, TW_CARRIER_NAME))
        lose(writer, (subject){.kind = "world", .name = world->name}, TW_FEATURE_FREE_NAMES,
             "the name of a project's only world");
}

static bool check_worlds(tw_ldtk_writer *writer)
{
    const tw_project *project = writer->project;
    size_t maps = 0;
    for (uint32_t i = 0; i < project->worlds.count; i++) {
        const tw_world *world = project->worlds.items[i];
        maps += world->maps.count;
        check_world_name(writer, world);
        for (uint32_t j = 0; j < world->maps.count; j++)
            TW_CHECK(check_map(writer, world, world->maps.items[j]));
        TW_CHECK(
            tw_ldtk_is_linear(world) ||
            tw_find_neighbours(writer->job, world, " until LDtk saves it", &writer->neighbours));
    }
    if (project->maps.count == 0)
        return tw_ldtk_refuse(writer, NULL, NULL, "a project needs at least one level");
    return maps == project->maps.count ||
           tw_ldtk_refuse(writer, NULL, NULL, "every map must be in exactly one world");
}

/* A project that was made in LDtk keeps LDtk's layout, however large it is. */
static void choose_layout(tw_ldtk_writer *writer)
{
    const size_t many_rules = 8000;
    const size_t many_entities = 10000;
    bool is_converted = tw_find_tileset(writer->project, TW_CARRIER_NAME);
    writer->has_tight_rules = is_converted && writer->rules.count >= many_rules;
    writer->has_tight_entities = is_converted && writer->places.count >= many_entities;
}

bool tw_ldtk_check_project(tw_ldtk_writer *writer)
{
    const tw_project *project = writer->project;
    for (uint32_t i = 0; i < project->enums.count; i++) {
        const tw_enum *type = project->enums.items[i];
        TW_CHECK(expect_uid(writer, (subject){.kind = "enum", .name = type->name}, &project->enums,
                            type->uid));
        TW_CHECK(tw_ldtk_catalog_enum(&writer->catalog, type));
    }
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        TW_CHECK(check_tileset(writer, project->tilesets.items[i]));
    for (uint32_t i = 0; i < project->classes.count; i++)
        TW_CHECK(check_class(writer, project->classes.items[i]));
    for (uint32_t i = 0; i < project->layer_defs.count; i++)
        TW_CHECK(check_layer_def(writer, project->layer_defs.items[i]));
    TW_CHECK(check_fields(writer, &project->map_fields, false) && check_worlds(writer));
    choose_layout(writer);
    return true;
}
