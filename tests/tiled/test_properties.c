/* Class members, the project's types, and text that XML cannot hold. */
#include "maps.h"

#define STATS(members)                                                                             \
    TMX("<properties><property name='s' type='class' propertytype='Stats'><properties>" members    \
        "</properties></property></properties>")
#define TYPED_MEMBERS                                                                              \
    "<property name='speed' type='float' value='2'/>"                                              \
    "<property name='aura' type='color' value='#ff112233'/>"                                       \
    "<property name='mood' propertytype='Mood' value='tense'/>"

static tw_options with_project(void)
{
    tw_options options = TW_OPTIONS_INIT;
    options.tiled_project = fixture("tiled/game.tiled-project");
    return options;
}

static const tw_property *member_of(const tw_project *project, const char *name)
{
    return property_named(&project->maps.items[0]->properties.items[0]->as.members, name);
}

static void json_loses_only_the_member_types_that_it_cannot_tell(void **state)
{
    save(load_tmx(STATS("<property name='a' type='int' value='2'/><property name='b' value='x'/>"
                        "<property name='c' type='float' value='2.5'/>")),
         "out.tmj");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    save(load_tmx(STATS(TYPED_MEMBERS)), "out.tmj");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_MEMBER_TYPES), 3);
    assert_int_equal(member_of(load("out.tmj"), "speed")->type, TW_VALUE_INT);
}

static void the_project_gives_members_their_types(void **state)
{
    tw_options options = with_project();
    write_file("in.tmx", STATS(TYPED_MEMBERS));
    save_with(load_with("in.tmx", &options), "out.tmj", &options);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_MEMBER_TYPES), 0);
    tw_project *project = load_with("out.tmj", &options);
    assert_int_equal(member_of(project, "speed")->type, TW_VALUE_FLOAT);
    assert_number_equal(member_of(project, "speed")->as.number, 2);
    assert_int_equal(member_of(project, "aura")->as.color.b, 0x33);
    assert_string_equal(member_of(project, "mood")->type_name, "Mood");
}

static void check_types(const tw_project *project)
{
    const tw_enum *mood = tw_find_enum(project, "Mood");
    assert_true(mood->is_flags && !mood->is_numbered);
    assert_string_equal(mood->values.items[1]->name, "tense");
    assert_int_equal(project->classes.count, 3);
    assert_int_equal(tw_find_class(project, "Chest")->uses, TW_USE_OBJECT | TW_USE_TILE);
    assert_string_equal(property_named(&project->properties, "title")->as.string, "Meadow");

    tw_object *const *objects = layer_named(project->maps.items[0], "Things")->objects.items;
    assert_int_equal(tw_object_property(project, objects[1], "health")->as.integer, 200);
    assert_int_equal(tw_object_property(project, objects[4], "gold")->as.integer, 5);
    assert_int_equal(tw_object_property(project, objects[5], "gold")->as.integer, 99);
    const tw_property *stats = tw_object_property(project, objects[4], "stats");
    assert_number_equal(property_named(&stats->as.members, "speed")->as.number, 3);
}

static void types_are_read_and_written_beside_a_world(void **state)
{
    tw_options options = with_project();
    tw_project *project = load_with(fixture("tiled/modern.tmx"), &options);
    check_types(project);
    save(project, "out/game.world");
    const char *text = read_file("out/game.tiled-project", NULL);
    assert_contains(text, "\"drawFill\": false");
    assert_contains(text, "\"propertyType\": \"Mood\"");
    options.tiled_project = "out/game.tiled-project";
    check_types(load_with("out/game.world", &options));
}

static void object_types_may_be_json(void **state)
{
    write_json("p.tiled-project", "{'objectTypesFile':'types.json'}");
    write_json("types.json", "[{'name':'Key','properties':[{'name':'n','type':'int','value':4}]}]");
    write_file("in.tmx", TMX(""));
    tw_options options = TW_OPTIONS_INIT;
    options.tiled_project = "p.tiled-project";
    const tw_class *key = tw_find_class(load_with("in.tmx", &options), "Key");
    assert_int_equal(key->fields.items[0]->default_value->as.integer, 4);
}

static void the_last_of_one_name_wins(void **state)
{
    const tw_map *map = load_tmx(TMX("<properties><property name='a' value='1'/></properties>"
                                     "<properties><property name='a' value='2'/></properties>"))
                            ->maps.items[0];
    assert_int_equal(map->properties.count, 1);
    assert_string_equal(map->properties.items[0]->as.string, "2");
}

static void a_value_of_the_wrong_type_is_a_warning(void **state)
{
    const char *text =
        saved(load_tmx(TMX("<properties><property name='n' type='int' value='many'/>"
                           "<property name='b' type='bool' value='no'/><property name='o' "
                           "type='object' value='-1'/>"
                           "<property name='f' type='float' value='inf'/></properties>")),
              "out.tmx");
    assert_contains(text, "name=\"n\" value=\"many\"");
    assert_contains(text, "name=\"b\" type=\"bool\" value=\"true\"");
    assert_contains(text, "name=\"o\" type=\"object\" value=\"0\"");
    assert_contains(text, "name=\"f\" value=\"inf\"");

    const tw_map *map =
        load_tmj(TMJ("'properties':[{'name':'n','type':'int','value':1.5}]"))->maps.items[0];
    assert_int_equal(map->properties.items[0]->as.integer, 2);
    assert_contains(notes_text(), "property \"n\" cannot be \"1.5\", and is read as 2");
}

static void xml_holds_all_text_but_control_characters(void **state)
{
    tw_project *project = load_tmj(TMJ("'properties':[{'name':'a','value':' \\n\\t'},"
                                       "{'name':'b','value':'x\\r\\n]]>'},"
                                       "{'name':'c','value':'bell\\u0007'}]"));
    save(project, "out.tmx");
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_ANY_TEXT), 1);
    tw_property *const *properties = load_map("out.tmx")->properties.items;
    assert_string_equal(properties[0]->as.string, " \n\t");
    assert_string_equal(properties[1]->as.string, "x\r\n]]>");
    assert_string_equal(properties[2]->as.string, "bell\xEF\xBF\xBD");
}

static void a_class_gives_defaults_only_to_what_it_is_for(void **state)
{
    write_json("a.tiled-project", "{'propertyTypes':[{'type':'class','name':'Cave','useAs':['map'],"
                                  "'members':[{'name':'depth','type':'int','value':7}]},"
                                  "{'type':'class','name':'Cave','useAs':['layer'],"
                                  "'members':[{'name':'depth','type':'int','value':2}]}]}");
    write_file("in.tmx", TMX("<objectgroup class='Cave'><object type='Cave'/></objectgroup>"));
    tw_options options = TW_OPTIONS_INIT;
    options.tiled_project = "a.tiled-project";
    const tw_project *project = load_with("in.tmx", &options);
    const tw_layer *layer = project->maps.items[0]->layers.items[0];
    assert_int_equal(tw_as_int(tw_layer_property(project, layer, "depth"), 0), 2);
    assert_null(tw_object_property(project, layer->objects.items[0], "depth"));
}

static void only_a_reference_to_an_absent_id_is_a_warning(void **state)
{
    static const struct {
        const char *id;
        size_t warnings;
    } cases[] = {{"1", 0},  {"63", 0}, {"64", 0},  {"4000000000", 0}, {"2", 1},
                 {"31", 1}, {"65", 1}, {"128", 1}, {"4000000032", 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 TMX("<properties><property name='to' type='object' value='%s'/></properties>"
                     "<objectgroup><object id='64'/><object id='1'/><object id='4000000000'/>"
                     "<object id='63'/></objectgroup>"),
                 cases[i].id);
        load_tmx(text);
        assert_int_equal(warned(TW_WARNING_BROKEN_REFERENCE), cases[i].warnings);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(json_loses_only_the_member_types_that_it_cannot_tell),
        TEST(the_project_gives_members_their_types),
        TEST(types_are_read_and_written_beside_a_world),
        TEST(object_types_may_be_json),
        TEST(the_last_of_one_name_wins),
        TEST(a_value_of_the_wrong_type_is_a_warning),
        TEST(xml_holds_all_text_but_control_characters),
        TEST(a_class_gives_defaults_only_to_what_it_is_for),
        TEST(only_a_reference_to_an_absent_id_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
