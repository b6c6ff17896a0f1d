#include "convert.h"

#define THING(id, properties)                                                                      \
    "<object id='" #id "' type='Thing'><properties>" properties "</properties></object>"
#define THINGS(content) "<objectgroup name='A'>" content "</objectgroup>"
#define VALUE(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"

static const tw_object *thing(const tw_project *project, uint32_t index)
{
    return layer_named(project->maps.items[0], "A")->objects.items[index];
}

static const tw_property *field_of(const tw_project *project, uint32_t index, const char *name)
{
    return property_named(&thing(project, index)->properties, name);
}

static void every_instance_has_every_field(void **state)
{
    const tw_project *project = convert(
        "", THINGS(THING(1, VALUE("hp", "int", "3") VALUE("art", "file", "small.png"))
                       THING(2, VALUE("on", "bool", "true") VALUE("c", "color", "#102030"))));
    assert_string_equal(field_names(&thing(project, 0)->definition->fields), "hp art on c");
    assert_int_equal(field_of(project, 0, "hp")->type, TW_VALUE_INT);
    assert_int_equal(field_of(project, 0, "hp")->as.integer, 3);
    assert_string_equal(field_of(project, 0, "art")->as.string, "small.png");
    assert_false(field_of(project, 0, "on")->as.boolean);
    assert_true(field_of(project, 1, "hp")->is_null);
    assert_int_equal(field_of(project, 1, "c")->as.color.g, 0x20);
    assert_int_equal(note_count(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
}

static void numbers_share_a_field_and_other_types_do_not(void **state)
{
    const tw_project *project =
        convert("", THINGS(THING(1, VALUE("v", "int", "3")) THING(2, VALUE("v", "float", "0.5"))
                               THING(3, VALUE("v", "string", "fast"))));
    assert_string_equal(field_names(&thing(project, 0)->definition->fields), "v v_text");
    assert_number_equal(field_of(project, 0, "v")->as.number, 3);
    assert_number_equal(field_of(project, 1, "v")->as.number, 0.5);
    assert_string_equal(field_of(project, 2, "v_text")->as.string, "fast");
}

static void references_find_their_objects(void **state)
{
    const tw_project *project =
        convert("", THINGS(THING(4, VALUE("to", "object", "9")) THING(9, VALUE("to", "object", "0"))
                               THING(10, VALUE("to", "object", "77"))));
    assert_string_equal(field_of(project, 0, "to")->as.reference.iid, thing(project, 1)->iid);
    assert_true(field_of(project, 1, "to")->is_null);
    assert_true(field_of(project, 2, "to")->is_null);
    assert_int_equal(note_count(TW_NOTE_LOST, TW_FEATURE_NONE), 1);
}

#define LIST(name, items) "<property name='" name "' type='list'>" items "</property>"
#define ITEM(type, value) "<item type='" type "' value='" value "'/>"

static void uniform_lists_are_arrays_and_mixed_ones_json(void **state)
{
    const tw_project *project =
        convert("", THINGS(THING(1, LIST("even", ""))
                               THING(2, LIST("even", ITEM("int", "4") ITEM("int", "5"))
                                            LIST("mixed", ITEM("int", "4") ITEM("string", "x")))));
    assert_string_equal(field_names(&thing(project, 0)->definition->fields), "even mixed");
    assert_int_equal(field_of(project, 0, "even")->as.members.count, 0);
    assert_int_equal(field_of(project, 1, "even")->as.members.items[1]->as.integer, 5);
    assert_string_equal(field_of(project, 1, "mixed")->as.string, "[4, \"x\"]");
}

static void text_is_made_safe(void **state)
{
    const tw_project *project = convert(
        "", THINGS(THING(1, VALUE("a", "string", "x&#13;&#10;y") VALUE("b", "string", "x&#9;y")
                                VALUE("c", "color", "#80102030"))));
    assert_string_equal(field_of(project, 0, "a")->as.string, "x\ny");
    assert_true(field_of(project, 0, "a")->field->is_multiline);
    assert_string_equal(field_of(project, 0, "b")->as.string, "x y");
    assert_int_equal(note_count(TW_NOTE_LOST, TW_FEATURE_ANY_TEXT), 2);
    assert_int_equal(note_count(TW_NOTE_LOST, TW_FEATURE_NONE), 3);
}

static void classes_give_defaults_and_colours(void **state)
{
    const tw_project *project = convert_with_types(
        "{'type': 'class', 'name': 'Size', 'useAs': ['property'], 'members': ["
        "  {'name': 'w', 'type': 'int', 'value': 1}, {'name': 'h', 'type': 'int', 'value': 2}]},"
        "{'type': 'class', 'name': 'Thing', 'useAs': ['object'], 'color': '#ff112233', 'members': ["
        "  {'name': 'hp', 'type': 'int', 'value': 10}]},"
        "{'type': 'class', 'name': 'Spare', 'useAs': ['object'], 'members': []}",
        THINGS(THING(1, "<property name='size' type='class' propertytype='Size'><properties>" VALUE(
                            "h", "int", "7") "</properties></property>")));
    assert_int_equal(project->classes.count, 2);
    assert_string_equal(project->classes.items[1]->name, "Spare");
    assert_int_equal(thing(project, 0)->definition->color.b, 0x33);
    assert_true(field_of(project, 0, "hp")->is_default);
    assert_int_equal(field_of(project, 0, "hp")->as.integer, 10);
    assert_int_equal(field_of(project, 0, "size_w")->as.integer, 1);
    assert_int_equal(field_of(project, 0, "size_h")->as.integer, 7);
    assert_int_equal(note_count(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
}

#define CHOICE(name, type, enum_name, value)                                                       \
    "<property name='" name "' type='" type "' propertytype='" enum_name "' value='" value "'/>"

static void enums_hold_clean_names_however_they_were_stored(void **state)
{
    const tw_project *project = convert_with_types(
        "{'type': 'enum', 'name': 'Way', 'storageType': 'string', 'values': ['Up', 'Far left']},"
        "{'type': 'enum', 'name': 'Bits', 'storageType': 'int', 'valuesAsFlags': true,"
        " 'values': ['A', 'B', 'C']}",
        THINGS(THING(1, CHOICE("way", "string", "Way", "Far left") CHOICE(
                            "bits", "int", "Bits", "5") CHOICE("odd", "string", "Way", "Down"))));
    assert_string_equal(field_of(project, 0, "way")->type_name, "Way");
    assert_string_equal(field_of(project, 0, "way")->as.string, "Far_left");
    assert_int_equal(field_of(project, 0, "bits")->as.members.count, 2);
    assert_string_equal(field_of(project, 0, "bits")->as.members.items[1]->as.string, "C");
    assert_string_equal(field_of(project, 0, "odd")->type_name, "");
    assert_string_equal(field_of(project, 0, "odd")->as.string, "Down");
    assert_int_equal(note_count(TW_NOTE_LOST, TW_FEATURE_TYPES), 1);
}

static void map_properties_are_level_fields(void **state)
{
    const tw_project *project = convert(
        "class='Cave'", "<properties>" VALUE("2nd song!", "string", "drip") "</properties>");
    assert_string_equal(field_names(&project->map_fields), "class _2nd_song");
    assert_string_equal(project->maps.items[0]->properties.items[0]->as.string, "Cave");
    assert_string_equal(project->maps.items[0]->properties.items[1]->as.string, "drip");
    assert_int_equal(note_count(TW_NOTE_LOST, TW_FEATURE_FREE_NAMES), 1);
}

static void an_enum_that_is_stored_as_a_number_holds_its_name(void **state)
{
    const tw_project *project = convert_with_types(
        "{'type': 'enum', 'name': 'Way', 'storageType': 'int', 'values': ['Up', 'Down']}",
        THINGS(THING(1, CHOICE("way", "int", "Way", "1") CHOICE("low", "int", "Way", "-1")
                            CHOICE("high", "int", "Way", "2"))));
    assert_string_equal(field_of(project, 0, "way")->as.string, "Down");
    assert_int_equal(field_of(project, 0, "low")->as.integer, -1);
    assert_int_equal(field_of(project, 0, "high")->as.integer, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_instance_has_every_field),
        TEST(numbers_share_a_field_and_other_types_do_not),
        TEST(references_find_their_objects),
        TEST(uniform_lists_are_arrays_and_mixed_ones_json),
        TEST(text_is_made_safe),
        TEST(classes_give_defaults_and_colours),
        TEST(enums_hold_clean_names_however_they_were_stored),
        TEST(map_properties_are_level_fields),
        TEST(an_enum_that_is_stored_as_a_number_holds_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
