/* Finding the .tiled-project or the object types that a map lies with, and listing what they give.
 */
#include "maps.h"

#include <errno.h>

#include "base/disk.h"
#include "config.h"

#define CHEST_MAP TMX("<objectgroup><object id='1' type='Chest'/></objectgroup>")
#define CHEST_PROJECT(gold)                                                                        \
    "{'folders':['.'],'propertyTypes':[{'id':1,'type':'class','name':'Chest','useAs':['object',"   \
    "'property'],'members':[{'name':'gold','type':'int','value':" gold "},"                        \
    "{'name':'weight','type':'float','value':1}]}]}"
#define CHEST_TYPES(gold)                                                                          \
    "<objecttypes><objecttype name='Chest' color='#ff0000'>"                                       \
    "<property name='gold' type='int' default='" gold "'/></objecttype></objecttypes>"

static const tw_object *first_object(const tw_project *project)
{
    tw_object *object = NULL;
    tw_find_objects(project->maps.items[0], (tw_filter){0}, &object, 1);
    assert_non_null(object);
    return object;
}

static int64_t gold_in(const tw_project *project)
{
    return tw_as_int(tw_object_property(project, first_object(project), "gold"), -1);
}

static void write_game(void)
{
    write_json("game/game.tiled-project", CHEST_PROJECT("5"));
    write_file("game/maps/caves/a.tmx", CHEST_MAP);
}

static void the_nearest_project_above_gives_defaults(void **state)
{
    write_game();
    const tw_project *project = load("game/maps/caves/a.tmx");
    assert_int_equal(gold_in(project), 5);
    assert_string_equal(project->sources.items[1], "game/game.tiled-project");
    write_json("game/maps/near.tiled-project", CHEST_PROJECT("6"));
    write_file("game/maps/._near.tiled-project", "not a project");
    assert_int_equal(gold_in(load("game/maps/caves/a.tmx")), 6);
    assert_string_equal(notes_text(), "");
    write_json("game/maps/other.tiled-project", CHEST_PROJECT("7"));
    assert_int_equal(gold_in(load("game/maps/caves/a.tmx")), 6);
    assert_contains(notes_text(), "come from game/maps/near.tiled-project alone");
}

static void worlds_and_folders_find_it_too(void **state)
{
    write_game();
    write_json("game/maps/a.world", "{'maps':[{'fileName':'caves/a.tmx','x':0,'y':0}]}");
    assert_int_equal(gold_in(load("game/maps/a.world")), 5);
    assert_int_equal(gold_in(load("game/maps/caves")), 5);
}

static void the_search_ends_at_the_project_folder(void **state)
{
    write_game();
    tw_options options = TW_OPTIONS_INIT;
    options.root = "game/maps";
    assert_int_equal(gold_in(load_with("game/maps/caves/a.tmx", &options)), -1);
    options.root = "game";
    assert_int_equal(gold_in(load_with("game/maps/caves/a.tmx", &options)), 5);
    write_file("game/maps/.git/HEAD", "");
    assert_int_equal(gold_in(load("game/maps/caves/a.tmx")), -1);
}

static void an_option_replaces_the_search(void **state)
{
    write_game();
    write_file("types.xml", CHEST_TYPES("8"));
    tw_options options = TW_OPTIONS_INIT;
    options.tiled_project = "types.xml";
    assert_int_equal(gold_in(load_with("game/maps/caves/a.tmx", &options)), 8);
    options.tiled_project = "";
    assert_int_equal(gold_in(load_with("game/maps/caves/a.tmx", &options)), -1);
}

static void object_types_serve_where_there_is_no_project(void **state)
{
    write_file("game/maps/a.tmx", CHEST_MAP);
    write_file("game/objecttypes.xml", CHEST_TYPES("2"));
    write_file("game/maps/objecttypes.xml", CHEST_TYPES("3"));
    const tw_project *project = load("game/maps/a.tmx");
    assert_int_equal(gold_in(project), 3);
    save(project, "out/game.world");
    assert_int_equal(gold_in(load("out/game.world")), 3);
    write_json("game/game.tiled-project", CHEST_PROJECT("5"));
    assert_int_equal(gold_in(load("game/maps/a.tmx")), 5);
}

static void a_broken_project_is_a_warning(void **state)
{
    write_game();
    write_json("game/game.tiled-project", "{'propertyTypes':[{'type':'class','name':'Chest'},");
    const tw_project *project = load("game/maps/caves/a.tmx");
    assert_int_equal(project->classes.count, 0);
    assert_contains(notes_text(), "classes have no defaults, because of game/game.tiled-project");
}

static int refuse_listing(void *user, const char *folder, void (*visit)(void *, const char *),
                          void *context)
{
    return EIO;
}

static void a_folder_that_cannot_be_searched_is_a_warning(void **state)
{
    write_game();
    tw_files files = tw_disk_files;
    files.list = NULL;
    assert_int_equal(gold_in(load_with("game/maps/caves/a.tmx", &(tw_options){.files = &files})),
                     -1);
    assert_string_equal(notes_text(), "");
    files.list = refuse_listing;
    load_with("game/maps/caves/a.tmx", &(tw_options){.files = &files});
    assert_contains(notes_text(), "cannot be searched for a .tiled-project");
}

static void count_skipped(void *count, const tw_note *note)
{
    *(size_t *)count += note->warning == TW_WARNING_SKIPPED_FILE;
}

static void maps_of_two_projects_get_a_warning(void **state)
{
    write_game();
    write_file("game/maps/b.tmx", CHEST_MAP);
    write_file("other/c.tmx", CHEST_MAP);
    write_json("other/other.tiled-project", CHEST_PROJECT("6"));
    const char *paths[] = {"game/maps/caves/a.tmx", "game/maps/b.tmx", "other/c.tmx"};
    for (size_t count = 2; count <= 3; count++) {
        size_t warnings = 0;
        tw_options options = {.user = &warnings, .on_note = count_skipped};
        tw_project *project = tw_load_files(paths, count, &options, NULL);
        assert_int_equal(gold_in(project), 5);
        assert_int_equal(warnings, count - 2);
        tw_project_free(project);
    }
}

static void a_class_in_a_later_input_starts_the_search(void **state)
{
    write_game();
    write_file("game/plain.tmx", TMX("<tileset firstgid='1' name='t'/><objectgroup/>"));
    write_file("game/chest.tx", "<template><object type='Chest'/></template>");
    const char *const later_maps[] = {
        TMX("<objectgroup/>"),
        CHEST_MAP,
        TMX("<tileset firstgid='1' name='u'><tile id='0' type='Chest'/></tileset>"),
        TMX("<objectgroup><object id='1' template='chest.tx'/></objectgroup>"),
    };
    const char *paths[] = {"game/plain.tmx", "game/later.tmx"};
    for (size_t i = 0; i < sizeof later_maps / sizeof *later_maps; i++) {
        write_file("game/later.tmx", later_maps[i]);
        tw_project *project = tw_load_files(paths, 2, NULL, NULL);
        assert_non_null(project);
        assert_int_equal(project->classes.count, i > 0);
        tw_project_free(project);
    }
}

static void json_members_get_their_types_from_it(void **state)
{
    write_game();
    write_file("game/b.tmx", TMX("<properties><property name='c' type='class' propertytype='Chest'>"
                                 "<properties><property name='weight' type='float' value='2'/>"
                                 "</properties></property></properties>"));
    save(load("game/b.tmx"), "game/c.tmj");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    const tw_property *chest = load("game/c.tmj")->maps.items[0]->properties.items[0];
    assert_int_equal(chest->as.members.items[0]->type, TW_VALUE_FLOAT);
}

static void a_copy_outside_the_project_is_the_same_map(void **state)
{
    write_game();
    const tw_project *original = load("game/maps/caves/a.tmx");
    save(original, "out/a.tmj");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    const tw_project *copy = load("out/a.tmj");
    assert_string_equal(differences(original, copy), "");
    assert_string_equal(differences(copy, original), "");
    write_json("out/other.tiled-project", CHEST_PROJECT("6"));
    assert_contains(differences(original, load("out/a.tmj")), "| 5 | 6");
}

static void a_conversion_gets_the_defaults_and_comes_home(void **state)
{
    write_game();
    save(load("game/maps/caves/a.tmx"), "game/out/a.ldtk");
    assert_contains(squeezed(read_file("game/out/a.ldtk", NULL)), "\"__value\":5");
    save(load("game/out/a.ldtk"), "game/maps/caves/a.tmx");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    assert_string_equal(read_file("game/maps/caves/a.tmx", NULL), CHEST_MAP);
}

static void write_world(const char *path)
{
    write_game();
    write_json(path, strstr(path, "maps/") ? "{'maps':[{'fileName':'caves/a.tmx'}]}"
                                           : "{'maps':[{'fileName':'maps/caves/a.tmx'}]}");
}

/* Converts to LDtk and edits there, while the project gets another default. */
static tw_project *edit_on_both_sides(const char *original)
{
    save(load(original), "game/out/a.ldtk");
    write_json("game/game.tiled-project", CHEST_PROJECT("6"));
    tw_project *converted = load("game/out/a.ldtk");
    converted->maps.items[0]->layers.items[0]->opacity = 0.5;
    return converted;
}

static void a_world_or_folder_comes_home_without_a_second_project(void **state)
{
    static const char *const originals[] = {"game/maps/a.world", "game/maps/caves/"};
    for (size_t i = 0; i < 2; i++) {
        write_world("game/maps/a.world");
        remove("game/out/a.ldtk");
        save(edit_on_both_sides(originals[i]), originals[i]);
        assert_contains(read_file("game/maps/caves/a.tmx", NULL), "opacity=\"0.5\"");
        assert_int_equal(gold_in(load(originals[i])), 6);
    }
}

static void a_new_world_gets_a_project_only_outside_its_own(void **state)
{
    write_world("game/maps/a.world");
    const tw_project *project = load("game/maps/a.world");
    save(project, "game/maps/copy.world");
    save(project, "game/game.world");
    save(project, "out/game.world");
    write_json("game/game.tiled-project", CHEST_PROJECT("6"));
    assert_int_equal(gold_in(load("game/maps/copy.world")), 6);
    assert_int_equal(gold_in(load("game/game.world")), 6);
    assert_string_equal(notes_text(), "");
    assert_int_equal(gold_in(load("out/game.world")), 5);
    save(load("game/maps/a.world"), "out/game.world");
    assert_int_equal(gold_in(load("out/game.world")), 6);
}

static tw_project *add_new_type(tw_project *project)
{
    tw_value value = {TW_VALUE_INT, .as.integer = 3};
    assert_non_null(tw_set_property(project, &project->properties, "lives", value, NULL));
    return project;
}

static void a_new_type_gets_a_project_and_a_warning(void **state)
{
    write_world("game/maps/a.world");
    save(add_new_type(edit_on_both_sides("game/maps/a.world")), "game/maps/a.world");
    assert_contains(notes_text(), "a new .tiled-project holds \"lives\"");
    assert_contains(read_file("game/maps/a.tiled-project", NULL), "lives");
}

static void old_copies_of_types_stay_out_of_the_worlds_own_project(void **state)
{
    write_world("game/game.world");
    save(add_new_type(edit_on_both_sides("game/game.world")), "game/game.world");
    const tw_project *project = load("game/game.world");
    assert_int_equal(gold_in(project), 6);
    assert_int_equal(project->properties.count, 1);
}

static void a_bundle_gets_the_types_but_not_the_commands(void **state)
{
    write_game();
    write_json(
        "game/game.tiled-project",
        "{'commands':[{'name':'upload'}],'propertyTypes':[{'type':'class','name':'Chest'}]}");
    tw_options options = TW_OPTIONS_INIT;
    options.bundle = true;
    save_with(load("game/maps/caves/a.tmx"), "game/ship/a.world", &options);
    const char *text = read_file("game/ship/a.tiled-project", NULL);
    assert_contains(text, "Chest");
    assert_null(strstr(text, "upload"));
}

static void a_conversion_without_types_or_a_checksum_list_comes_home(void **state)
{
    write_game();
    tw_options options = TW_OPTIONS_INIT;
    options.tiled_project = "";
    save(load_with("game/maps/caves/a.tmx", &options), "game/out/a.ldtk");
    assert_int_equal(remove("game/out/.a.ldtk.tileweave"), 0);
    tw_project *converted = load("game/out/a.ldtk");
    converted->maps.items[0]->layers.items[0]->opacity = 0.5;
    save(converted, "game/maps/caves/a.tmx");
    assert_contains(read_file("game/maps/caves/a.tmx", NULL), "opacity=\"0.5\"");
}

static void a_converted_project_keeps_its_own_types(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    write_game();
    tw_options options = TW_OPTIONS_INIT;
    const tw_project *original = load(fixture("ldtk/keep.ldtk"));
    options.level = original->maps.items[0]->name;
    save_with(original, "game/maps/keep.tmx", &options);
    const tw_project *restored = load("game/maps/keep.tmx");
    assert_int_equal(restored->classes.count, original->classes.count);
}

static void the_project_of_a_converted_world_hides_no_other(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    write_file("game/maps/a.tmx", CHEST_MAP);
    const tw_project *keep = load(fixture("ldtk/keep.ldtk"));
    save(keep, "game/maps/keep.world");
    assert_string_equal(tw_found_tiled_project(load("game/maps/a.tmx")),
                        "game/maps/keep.tiled-project");
    write_game();
    assert_int_equal(gold_in(load("game/maps/a.tmx")), 5);
    write_file("game/maps/keep_files/new.tmx", CHEST_MAP);
    assert_int_equal(gold_in(load("game/maps/keep_files/new.tmx")), -1);
    assert_string_equal(differences(keep, load("game/maps/keep.world")), "");
}

static void an_objects_properties_are_listed_once_each(void **state)
{
    write_game();
    write_file("game/t.tsx", "<tileset name='t' tilewidth='8' tileheight='8'><tile id='0' "
                             "type='Chest'><properties><property name='weight' value='tile'/>"
                             "<property name='lid' value='tile'/></properties></tile></tileset>");
    write_file("game/t.tx", "<template><tileset firstgid='1' source='t.tsx'/><object gid='1'>"
                            "<properties><property name='lid' value='template'/>"
                            "<property name='key' value='template'/></properties></object>"
                            "</template>");
    write_file("game/b.tmx", TMX("<objectgroup><object id='1' template='t.tx'><properties>"
                                 "<property name='key' value='own'/></properties></object>"
                                 "</objectgroup>"));
    const tw_project *project = load("game/b.tmx");
    const tw_object *object = first_object(project);
    const tw_property *found[4] = {0};
    assert_int_equal(tw_object_properties(project, object, found, 3), 4);
    assert_null(found[3]);
    assert_int_equal(tw_object_properties(project, object, found, 4), 4);
    assert_string_equal(tw_as_string(found[0], ""), "own");
    assert_string_equal(tw_as_string(found[1], ""), "template");
    assert_string_equal(tw_as_string(found[2], ""), "tile");
    assert_int_equal(tw_as_int(found[3], 0), 5);
    assert_int_equal(tw_object_properties(NULL, object, NULL, 9), 3);
    assert_int_equal(tw_object_properties(project, NULL, found, 4), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_nearest_project_above_gives_defaults),
        TEST(worlds_and_folders_find_it_too),
        TEST(the_search_ends_at_the_project_folder),
        TEST(an_option_replaces_the_search),
        TEST(object_types_serve_where_there_is_no_project),
        TEST(a_broken_project_is_a_warning),
        TEST(a_folder_that_cannot_be_searched_is_a_warning),
        TEST(maps_of_two_projects_get_a_warning),
        TEST(a_class_in_a_later_input_starts_the_search),
        TEST(json_members_get_their_types_from_it),
        TEST(a_copy_outside_the_project_is_the_same_map),
        TEST(a_conversion_gets_the_defaults_and_comes_home),
        TEST(a_world_or_folder_comes_home_without_a_second_project),
        TEST(a_new_world_gets_a_project_only_outside_its_own),
        TEST(a_new_type_gets_a_project_and_a_warning),
        TEST(old_copies_of_types_stay_out_of_the_worlds_own_project),
        TEST(a_bundle_gets_the_types_but_not_the_commands),
        TEST(a_conversion_without_types_or_a_checksum_list_comes_home),
        TEST(a_converted_project_keeps_its_own_types),
        TEST(the_project_of_a_converted_world_hides_no_other),
        TEST(an_objects_properties_are_listed_once_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
