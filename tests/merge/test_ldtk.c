/* Definitions, rules and brushes. */
#include "merging.h"

#include <stdio.h>
#include <string.h>

#include "building.h"
#include "edit/edit.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/tileset.h"
#include "model/walk.h"

enum {
    YARD,
    HALL
};

static tw_project *keep(void)
{
    return load(fixture("ldtk/keep.ldtk"));
}

static site site_in(tw_project *project, uint32_t map)
{
    return (site){project, project->maps.items[map], project->tilesets.items[0]};
}

static void set_wall(tw_project *project, uint32_t map, int32_t x, int32_t y, uint32_t value)
{
    site here = site_in(project, map);
    put_value(&here, layer_in(project, map, "Walls"), x, y, value);
}

static tw_object *add_entity(tw_project *project, const char *name)
{
    site here = site_in(project, YARD);
    return add_object(&here, layer_in(project, YARD, "Entities"), name, 48, 48);
}

static tw_project *add_level(tw_project *project, const char *name, const char *iid)
{
    tw_map *map = tw_add_map(project, name, &(tw_map_grid)TW_MAP_GRID_INIT(3, 3, 16), NULL, NULL);
    assert_non_null(map);
    map->iid = iid;
    map->uid = tw_take_uid(project);
    map->world_y = 256;
    set_wall(project, project->maps.count - 1, 1, 1, 1);
    return project;
}

static tw_field *add_field(tw_project *project, const char *entity, const char *name)
{
    tw_arena *arena = tw_project_arena(project);
    tw_class *definition = tw_find_class(project, entity);
    tw_field *field =
        tw_duplicate(arena, &tw_field_type, tw_find_class(project, "Hero")->fields.items[0]);
    field->name = name;
    field->uid = tw_take_uid(project);
    assert_true(TW_PUSH(arena, definition->fields, field));
    for (tw_walk at = {0}; tw_next_project_object(project, &at);) {
        if (at.object->definition == definition)
            assert_true(tw_edit_add_fields(&(tw_edit){.arena = arena}, &(tw_field_list){&field, 1},
                                           &at.object->properties));
    }
    return field;
}

static tw_project *saved(const tw_project *project)
{
    return reloaded(project, "side.ldtk");
}

static const char *conflicts;

static tw_project *merged_as(tw_on_conflict choice, const tw_project *ours,
                             const tw_project *theirs)
{
    tw_project *result = saved(ours);
    conflicts = merge(result, keep(), saved(theirs), choice);
    return reloaded(result, "out.ldtk");
}

static tw_project *merged(const tw_project *ours, const tw_project *theirs)
{
    tw_project *result = merged_as(TW_CONFLICT_DEFAULT, ours, theirs);
    assert_string_equal(conflicts, "");
    return result;
}

static void assert_rules_have_run(const tw_project *project)
{
    assert_string_equal(differences(project, load_with("out.ldtk", &(tw_options){.resolve = true})),
                        "");
}

static void rules_run_again_on_the_merged_values(void **state)
{
    tw_project *ours = keep();
    tw_project *theirs = keep();
    tw_project *expected = keep();
    set_wall(ours, YARD, 2, 2, 1);
    set_wall(theirs, YARD, 2, 1, 1);
    set_wall(expected, YARD, 2, 2, 1);
    set_wall(expected, YARD, 2, 1, 1);
    assert_string_equal(differences(expected, merged(ours, theirs)), "");
    assert_string_equal(differences(expected, merged(theirs, ours)), "");
}

static void a_changed_rule_reaches_the_other_sides_new_level(void **state)
{
    tw_project *ours = keep();
    tw_rule_group *group = layer_in(ours, YARD, "Walls")->definition->rule_groups.items[0];
    for (uint32_t i = 0; i < group->rules.count; i++)
        group->rules.items[i]->choices.items[0]->tile_ids.items[0] = 30;
    save(ours, "rules.ldtk");
    ours = load_with("rules.ldtk", &(tw_options){.resolve = true});
    tw_project *theirs = add_level(keep(), "Cellar", "a");
    assert_rules_have_run(merged(ours, theirs));
    assert_rules_have_run(merged(theirs, ours));
}

static void levels_that_took_one_uid_and_name_are_both_kept(void **state)
{
    tw_project *project =
        merged(add_level(keep(), "Level_2", "a"), add_level(keep(), "Level_2", "b"));
    assert_int_equal(project->maps.count, 4);
    assert_string_equal(project->maps.items[3]->name, "Level_2_2");
    assert_int_not_equal(project->maps.items[2]->uid, project->maps.items[3]->uid);
    assert_true(project->next_uid > project->maps.items[3]->uid);
}

static void new_fields_reach_the_other_sides_new_entities(void **state)
{
    tw_project *ours = keep();
    tw_project *theirs = keep();
    assert_int_equal(add_field(ours, "Zone", "heat")->uid, add_field(theirs, "Zone", "cold")->uid);
    site here = site_in(theirs, YARD);
    set_property(&here, &add_entity(theirs, "Zone")->properties, "cold", INT_VALUE(2));
    tw_project *project = merged(ours, theirs);
    const tw_property_list *values =
        &layer_in(project, YARD, "Entities")->objects.items[3]->properties;
    assert_true(property_named(values, "heat")->is_default);
    assert_int_equal(property_named(values, "cold")->as.integer, 2);
}

static void a_uid_in_a_setting_follows_too(void **state)
{
    tw_project *sides[] = {keep(), keep()};
    for (int i = 0; i < 2; i++) {
        tw_arena *arena = tw_project_arena(sides[i]);
        tw_class *entity = tw_duplicate(arena, &tw_class_type, tw_find_class(sides[i], "Zone"));
        entity->name = i ? "Gate" : "Trap";
        entity->uid = tw_take_uid(sides[i]);
        assert_true(TW_PUSH(arena, sides[i]->classes, entity));
    }
    assert_true(tw_add_extra(tw_project_arena(sides[1]),
                             &tw_find_class(sides[1], "Door")->fields.items[0]->extras,
                             TW_EXTRA_TEXT, "ldtk", "allowedRefsEntityUid", "102"));
    assert_int_equal(tw_find_class(merged(sides[0], sides[1]), "Gate")->uid, 103);
    assert_contains(read_file("out.ldtk", NULL), "\"allowedRefsEntityUid\": 103");
}

static tw_project *without_pickups(void)
{
    tw_project *project = keep();
    tw_layer *layer = layer_in(project, HALL, "Entities");
    assert_true(tw_remove_object(layer, layer->objects.items[1]));
    assert_true(tw_remove_pointer(project->classes.items, &project->classes.count,
                                  tw_find_class(project, "Pickup")));
    return project;
}

static void using_a_deleted_definition_is_a_conflict(void **state)
{
    tw_project *theirs = keep();
    assert_null(tw_find_class(merged(theirs, without_pickups()), "Pickup"));
    add_entity(theirs, "Pickup");
    tw_project *project = merged_as(TW_CONFLICT_DEFAULT, without_pickups(), theirs);
    assert_string_equal(conflicts, "class \"Pickup\" | class |  | deleted | used\n");
    assert_int_equal(layer_in(project, YARD, "Entities")->objects.count, 4);
    project = merged_as(TW_CONFLICT_OURS, without_pickups(), theirs);
    assert_null(tw_find_class(project, "Pickup"));
    assert_int_equal(layer_in(project, YARD, "Entities")->objects.count, 3);
}

static void a_new_field_is_no_edit_of_an_entity_that_was_deleted(void **state)
{
    tw_project *ours = keep();
    tw_project *theirs = keep();
    tw_layer *layer = layer_in(ours, HALL, "Entities");
    assert_true(tw_remove_object(layer, layer->objects.items[2]));
    add_field(theirs, "Zone", "heat");
    assert_int_equal(layer_in(merged(ours, theirs), HALL, "Entities")->objects.count, 2);
}

static void marks_are_layers_and_entities_of_the_project(void **state)
{
    tw_project *sides[] = {keep(), keep()};
    for (uint32_t i = 0; i < 2; i++) {
        site here = site_in(sides[i], YARD);
        set_wall(sides[i], YARD, 2, 2, i + 1);
        put_tile(&here, layer_in(sides[i], YARD, "Ground"), 0, 0, tile_of(&here, 20 + i, 0));
        layer_in(sides[i], YARD, "Entities")->objects.items[1]->x += 1 + i;
    }
    tw_project *project = merged_as(TW_CONFLICT_DEFAULT, sides[0], sides[1]);
    assert_int_equal(tw_layer_value(layer_in(project, YARD, "Walls"), 2, 2), 1);
    assert_int_equal(tw_layer_value(layer_in(project, YARD, "Walls_theirs"), 2, 2), 2);
    assert_int_equal(tw_layer_tile(layer_in(project, YARD, "Ground_theirs"), 0, 0).id, 21);
    assert_string_equal(layer_in(project, YARD, "Entities_theirs")->objects.items[0]->class_name,
                        "Chest");
    assert_int_equal(layer_in(project, YARD, "Merge_conflicts")->objects.count, 3);
    assert_int_equal(count_marks(project), 6);
    assert_lacks(read_file("out.ldtk", NULL), "tw1:");
    assert_rules_have_run(project);
}

static tw_project *painted_garden(int32_t first_x, int32_t last_x)
{
    site here = make_site(6, 3);
    const tw_brush *brush = tw_load_brushes(here.project, fixture("brush/garden.json"), NULL, NULL);
    assert_non_null(brush);
    for (int32_t x = first_x; x <= last_x; x++)
        assert_true(tw_paint(here.project, here.map, here.ground, x, 1, brush, NULL, NULL, NULL));
    return reloaded(here.project, "garden.twm");
}

static void brushes_choose_again_between_both_sides_edits(void **state)
{
    tw_project *ours = painted_garden(1, 2);
    assert_string_equal(
        merge(ours, painted_garden(2, 2), painted_garden(2, 3), TW_CONFLICT_DEFAULT), "");
    assert_string_equal(differences(painted_garden(1, 3), ours), "");
}

/* The fixture, with a name replaced wherever it stands. */
static tw_project *renamed(const char *name, const char *same_length)
{
    static char text[1 << 18];
    save_with(keep(), "renamed.ldtk", &(tw_options){.force = true});
    assert_in_range(snprintf(text, sizeof text, "%s", read_file("renamed.ldtk", NULL)), 1,
                    sizeof text - 1);
    for (char *at = text; (at = strstr(at, name)) != NULL;) {
        for (const char *letter = same_length; *letter; letter++)
            *at++ = *letter;
    }
    write_file("renamed.ldtk", text);
    return load("renamed.ldtk");
}

static tw_object *last_entity(const tw_project *project)
{
    const tw_object_list *entities = &layer_in(project, YARD, "Entities")->objects;
    return entities->items[entities->count - 1];
}

static tw_project *with_new_key(void)
{
    tw_project *project = keep();
    site here = site_in(project, YARD);
    set_property(&here, &add_entity(project, "Chest")->properties, "prize", STRING_VALUE("Key"));
    return project;
}

static void new_fields_and_values_follow_a_renamed_enum(void **state)
{
    tw_project *theirs = keep();
    tw_arena *arena = tw_project_arena(theirs);
    tw_field *field =
        tw_duplicate(arena, &tw_field_type, tw_find_class(theirs, "Pickup")->fields.items[0]);
    field->uid = tw_take_uid(theirs);
    assert_true(TW_PUSH(arena, theirs->map_fields, field));
    for (uint32_t i = 0; i < theirs->maps.count; i++)
        assert_true(tw_edit_add_fields(&(tw_edit){.arena = arena}, &(tw_field_list){&field, 1},
                                       &theirs->maps.items[i]->properties));
    assert_string_equal(merged(renamed("Item\"", "Loot\""), theirs)->map_fields.items[2]->type_name,
                        "Loot");

    const tw_project *project = merged(with_new_key(), renamed("\"Key\"", "\"Gem\""));
    assert_string_equal(property_named(&last_entity(project)->properties, "prize")->as.string,
                        "Gem");
    assert_int_equal(tw_find_enum(project, "Item")->values.count, 2);
}

static void a_deleted_enum_value_that_wins_leaves_no_uses(void **state)
{
    tw_project *ours = renamed("\"Key\"", "\"Gem\"");
    tw_find_enum(ours, "Item")->values.items[0]->color.g = 1; /* So it is no rename. */
    const tw_project *project = merged_as(TW_CONFLICT_OURS, ours, with_new_key());
    assert_contains(conflicts, "| deleted | used");
    assert_true(property_named(&last_entity(project)->properties, "prize")->is_null);
}

static void moving_a_deleted_value_is_a_new_use(void **state)
{
    tw_project *ours = keep();
    tw_project *theirs = keep();
    set_wall(ours, YARD, 3, 2, 0);
    set_wall(ours, YARD, 4, 2, 0);
    layer_in(ours, YARD, "Walls")->definition->values.count = 1;
    set_wall(theirs, YARD, 3, 2, 0);
    set_wall(theirs, YARD, 2, 1, 2);
    const tw_project *project = merged_as(TW_CONFLICT_OURS, ours, theirs);
    assert_contains(conflicts, "| deleted | used");
    assert_int_equal(tw_layer_value(layer_in(project, YARD, "Walls"), 2, 1), 0);
}

static void entities_follow_the_size_and_pivot_of_their_definition(void **state)
{
    tw_project *ours = keep();
    tw_object *pickup = layer_in(ours, HALL, "Entities")->objects.items[1];
    pickup->width = pickup->definition->width = 32;
    pickup->pivot.x = pickup->definition->pivot.x = 0.5;
    tw_project *theirs = keep();
    tw_layer *layer = layer_in(theirs, HALL, "Entities");
    assert_true(tw_remove_object(layer, layer->objects.items[1]));
    add_entity(theirs, "Pickup");
    assert_number_equal(last_entity(merged(ours, theirs))->width, 32);
}

static void a_field_may_change_its_type_while_its_entity_conflicts(void **state)
{
    tw_project *sides[] = {keep(), keep()};
    tw_property *coins[2];
    for (int i = 0; i < 2; i++) {
        tw_object *chest = layer_in(sides[i], YARD, "Entities")->objects.items[1];
        chest->x += 1 + i;
        coins[i] = chest->properties.items[0];
    }
    coins[1]->as.integer = 30;
    coins[0]->field->default_value = NULL;
    coins[0]->type = coins[0]->field->type = TW_VALUE_FLOAT;
    coins[0]->as.number = 25;
    const tw_project *project = merged_as(TW_CONFLICT_DEFAULT, sides[0], sides[1]);
    assert_lacks(conflicts, "coins");
    assert_number_equal(
        layer_in(project, YARD, "Entities")->objects.items[1]->properties.items[0]->as.number, 30);

    coins[0]->type = coins[0]->field->type = TW_VALUE_STRING;
    coins[0]->as.string = "25";
    merged_as(TW_CONFLICT_DEFAULT, sides[0], sides[1]);
    assert_contains(conflicts, "property \"coins\" | value | 25 | \"25\" | 30");
}

static tw_rule_group *wall_rules(const tw_project *project, uint32_t group)
{
    return layer_in(project, YARD, "Walls")->definition->rule_groups.items[group];
}

static void a_rule_keeps_its_edits_when_it_is_moved_to_another_group(void **state)
{
    tw_project *ours = keep();
    tw_project *theirs = keep();
    tw_arena *arena = tw_project_arena(ours);
    tw_rule_group *group = tw_duplicate(arena, &tw_rule_group_type, wall_rules(ours, 0));
    group->name = "Other";
    group->uid = tw_take_uid(ours);
    layer_in(ours, YARD, "Walls")->definition->rule_groups.items[0] = group;
    wall_rules(theirs, 0)->rules.items[1]->chance = 0.5;
    const tw_project *project = merged(ours, theirs);
    assert_string_equal(wall_rules(project, 0)->name, "Other");
    assert_number_equal(wall_rules(project, 0)->rules.items[1]->chance, 0.5);
}

static void the_size_of_a_rule_goes_with_its_pattern(void **state)
{
    tw_project *ours = keep();
    tw_project *theirs = keep();
    int32_t pattern[] = {0, 0, 0, 0, 1, 0, 0, 0, 1};
    wall_rules(ours, 0)->rules.items[0]->pattern.items[0] = -1;
    wall_rules(theirs, 0)->rules.items[0]->pattern = (tw_int_list){pattern, 9};
    wall_rules(theirs, 0)->rules.items[0]->size = 3;
    assert_int_equal(wall_rules(merged_as(TW_CONFLICT_OURS, ours, theirs), 0)->rules.items[0]->size,
                     1);
    assert_int_equal(
        wall_rules(merged_as(TW_CONFLICT_THEIRS, ours, theirs), 0)->rules.items[0]->size, 3);
}

static void rules_follow_a_sheet_that_was_widened(void **state)
{
    tw_project *ours = keep();
    tw_project *theirs = keep();
    tw_tileset_set_grid(ours->tilesets.items[0], 16, 4);
    wall_rules(theirs, 0)->rules.items[0]->choices.items[0]->tile_ids.items[0] = 9;
    assert_string_equal(merge(ours, keep(), theirs, TW_CONFLICT_DEFAULT), "");
    assert_int_equal(wall_rules(ours, 0)->rules.items[0]->choices.items[0]->tile_ids.items[0], 17);
}

static tw_project *with_snow(void)
{
    tw_project *project = keep();
    tw_arena *arena = tw_project_arena(project);
    tw_tileset *snow = tw_duplicate(arena, &tw_tileset_type, project->tilesets.items[0]);
    snow->name = "Snow";
    snow->uid = tw_take_uid(project);
    assert_true(TW_PUSH(arena, project->tilesets, snow));
    return project;
}

static bool use_tileset(void *tileset, tw_tile_ref *tile)
{
    tile->tileset = tileset;
    return true;
}

static void new_tiles_follow_a_layer_that_got_another_tileset(void **state)
{
    tw_project *ours = with_snow();
    tw_project *theirs = with_snow();
    tw_tileset *snow = ours->tilesets.items[1];
    for (tw_walk at = {0}; tw_next_project_layer(ours, &at);) {
        if (at.layer->tileset)
            at.layer->tileset = at.layer->definition->tileset = snow;
    }
    for (uint32_t i = 0; i < ours->maps.count; i++)
        assert_true(
            tw_rewrite_tiles(tw_project_arena(ours), ours->maps.items[i], use_tileset, snow));
    site here = site_in(theirs, YARD);
    put_tile(&here, layer_in(theirs, YARD, "Ground"), 0, 0, tile_of(&here, 9, 0));
    assert_string_equal(merge(theirs, with_snow(), ours, TW_CONFLICT_DEFAULT), "");
    const tw_project *project = reloaded(theirs, "out.ldtk");
    tw_tile_ref tile = tw_layer_tile(layer_in(project, YARD, "Ground"), 0, 0);
    assert_ptr_equal(tile.tileset, project->tilesets.items[1]);
    assert_int_equal(tile.id, 9);
}

/* Three levels that LDtk names by their place, without the one at `deleted`. */
static tw_project *numbered_levels(uint32_t deleted)
{
    static const char *const names[] = {"Level_0", "Level_1", "Level_2"};
    tw_project *project = add_level(keep(), "Cellar", "a");
    tw_map_list *listed = &project->worlds.items[0]->maps;
    TW_KEEP_IF(project->maps, i, i != deleted);
    TW_KEEP_IF(*listed, i, i != deleted);
    for (uint32_t i = 0; i < TW_MIN(project->maps.count, 3); i++) {
        tw_map *map = project->maps.items[i];
        map->name = names[i];
        assert_true(tw_add_extra(tw_project_arena(project), &map->extras, TW_EXTRA_TEXT, "ldtk",
                                 "useAutoIdentifier", "true"));
    }
    return project;
}

static void an_automatic_name_is_no_edit(void **state)
{
    tw_project *ours = numbered_levels(0);
    assert_string_equal(merge(ours, numbered_levels(3), numbered_levels(2), TW_CONFLICT_DEFAULT),
                        "");
    assert_int_equal(ours->maps.count, 1);
    assert_string_equal(ours->maps.items[0]->name, "Level_0");
}

static void a_uid_that_the_base_has_twice_stays(void **state)
{
    tw_project *versions[] = {keep(), keep(), keep()};
    for (int i = 0; i < 3; i++)
        wall_rules(versions[i], 0)->rules.items[1]->uid = 93;
    assert_string_equal(merge(versions[0], versions[1], versions[2], TW_CONFLICT_DEFAULT), "");
    assert_int_equal(wall_rules(versions[0], 0)->rules.items[1]->uid, 93);
}

static void a_new_level_conflicts_with_a_new_grid(void **state)
{
    tw_project *ours = keep();
    layer_in(ours, YARD, "Walls")->definition->cell_size = 8;
    assert_string_equal(merge(ours, keep(), add_level(keep(), "Cellar", "a"), TW_CONFLICT_DEFAULT),
                        "map \"Cellar\", layer \"Walls\" | cell size | 16 | 8 | 16\n");
}

static tw_project *with_tags(const char *first, const char *second, const char *third)
{
    tw_project *project = keep();
    const char *tags[] = {first, second, third};
    tw_string_list *list = &tw_find_class(project, "Hero")->tags;
    list->count = 0;
    for (size_t i = 0; i < TW_COUNT_OF(tags) && tags[i]; i++)
        assert_true(TW_PUSH(tw_project_arena(project), *list, tags[i]));
    return project;
}

static void each_tag_is_an_edit_of_its_own(void **state)
{
    const tw_project *expected = with_tags("brave", "tall", "swift");
    assert_string_equal(differences(expected, merged(with_tags("actor", "brave", "tall"),
                                                     with_tags("tall", "swift", NULL))),
                        "");
}

static tw_project *with_setting(const char *value)
{
    tw_project *project = keep();
    assert_true(tw_remove_extra(tw_project_arena(project), &project->extras, "ldtk", "mood"));
    assert_true(!value || tw_add_extra(tw_project_arena(project), &project->extras, TW_EXTRA_TEXT,
                                       "ldtk", "mood", value));
    return project;
}

static void a_setting_that_both_changed_is_a_conflict(void **state)
{
    static const char *const cases[][4] = {
        {"1", "2", "3", "editor setting \"mood\" | 1 | 2 | 3\n"},
        {NULL, "2", "3", "editor setting \"mood\" |  | 2 | 3\n"},
        {"1", NULL, "3", "editor setting \"mood\" | 1 |  | 3\n"},
        {"1", "2", NULL, "editor setting \"mood\" | 1 | 2 | \n"},
    };
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++) {
        tw_project *ours = with_setting(cases[i][1]);
        const tw_project *theirs = with_setting(cases[i][2]);
        assert_contains(merge(ours, with_setting(cases[i][0]), theirs, TW_CONFLICT_THEIRS),
                        cases[i][3]);
        assert_string_equal(differences(theirs, ours), "");
    }
}

static tw_project *with_narrower_yard(int32_t pixels)
{
    tw_project *project = keep();
    project->maps.items[YARD]->pixel_width -= pixels;
    return project;
}

static void a_level_that_both_resized_is_kept_twice(void **state)
{
    tw_project *project = merged_as(TW_CONFLICT_MARK, with_narrower_yard(2), with_narrower_yard(4));
    assert_contains(conflicts, "size | 128 x 80 pixels | 126 x 80 pixels | 124 x 80 pixels");
    const tw_map *ours = tw_find_map(project, "Yard");
    const tw_map *theirs = tw_find_map(project, "Yard_theirs");
    assert_non_null(theirs);
    assert_int_equal(ours->pixel_width, 126);
    assert_int_equal(theirs->pixel_width, 124);
    assert_int_equal(theirs->world_depth, ours->world_depth + 1);
    assert_string_not_equal(theirs->iid, ours->iid);
}

static tw_project *with_stack_in_hall(uint32_t id)
{
    tw_project *project = keep();
    tw_layer *ground = layer_in(project, HALL, "Ground");
    assert_int_not_equal(ground->placed.count, 0);
    ground->placed.items[0].tile.id = id;
    return project;
}

static void a_conflict_names_all_the_tiles_of_a_stack(void **state)
{
    merged_as(TW_CONFLICT_OURS, with_stack_in_hall(1), with_stack_in_hall(2));
    assert_contains(conflicts, "Meadow #5 + Meadow #1");
    assert_contains(conflicts, "Meadow #5 + Meadow #2");
}

static void painting_conflicts_with_a_new_grid(void **state)
{
    for (int order = 0; order < 2; order++) {
        tw_project *sides[] = {keep(), keep()};
        layer_in(sides[0], YARD, "Walls")->definition->cell_size = 32;
        for (uint32_t map = YARD; map <= HALL; map++) {
            tw_layer *walls = layer_in(sides[0], map, "Walls");
            walls->cell_width = walls->cell_height = 32;
        }
        set_wall(sides[1], YARD, 2, 2, 1);
        assert_contains(merge(sides[order], keep(), sides[!order], TW_CONFLICT_OURS),
                        "map \"Yard\", layer \"Walls\" | cell width | 16 | ");
    }
}

static void a_new_level_keeps_the_look_that_it_gave_a_layer(void **state)
{
    tw_project *ours = keep();
    tw_layer_def *walls = layer_in(ours, YARD, "Walls")->definition;
    walls->opacity = 0.5;
    walls->parallax = (tw_point){2, 2};
    tw_project *theirs = add_level(keep(), "Cellar", "a");
    tw_layer *own = layer_in(theirs, 2, "Walls");
    own->name = "Rock";
    own->opacity = 0.25;
    own->parallax = (tw_point){3, 3};
    assert_string_equal(merge(ours, keep(), theirs, TW_CONFLICT_DEFAULT), "");
    assert_number_equal(layer_in(ours, 2, "Rock")->opacity, 0.25);
    assert_number_equal(layer_in(ours, 2, "Rock")->parallax.x, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(rules_run_again_on_the_merged_values),
        TEST(a_changed_rule_reaches_the_other_sides_new_level),
        TEST(levels_that_took_one_uid_and_name_are_both_kept),
        TEST(new_fields_reach_the_other_sides_new_entities),
        TEST(a_uid_in_a_setting_follows_too),
        TEST(using_a_deleted_definition_is_a_conflict),
        TEST(a_new_field_is_no_edit_of_an_entity_that_was_deleted),
        TEST(marks_are_layers_and_entities_of_the_project),
        TEST(brushes_choose_again_between_both_sides_edits),
        TEST(new_fields_and_values_follow_a_renamed_enum),
        TEST(a_deleted_enum_value_that_wins_leaves_no_uses),
        TEST(moving_a_deleted_value_is_a_new_use),
        TEST(entities_follow_the_size_and_pivot_of_their_definition),
        TEST(a_field_may_change_its_type_while_its_entity_conflicts),
        TEST(a_rule_keeps_its_edits_when_it_is_moved_to_another_group),
        TEST(the_size_of_a_rule_goes_with_its_pattern),
        TEST(rules_follow_a_sheet_that_was_widened),
        TEST(new_tiles_follow_a_layer_that_got_another_tileset),
        TEST(an_automatic_name_is_no_edit),
        TEST(a_uid_that_the_base_has_twice_stays),
        TEST(a_new_level_conflicts_with_a_new_grid),
        TEST(each_tag_is_an_edit_of_its_own),
        TEST(a_setting_that_both_changed_is_a_conflict),
        TEST(a_level_that_both_resized_is_kept_twice),
        TEST(a_conflict_names_all_the_tiles_of_a_stack),
        TEST(painting_conflicts_with_a_new_grid),
        TEST(a_new_level_keeps_the_look_that_it_gave_a_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
