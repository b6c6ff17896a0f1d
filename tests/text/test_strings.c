/* Awkward text in every string of the model, through every format: it survives or is reported. */
#include "marks.h"

#include "base/text.h"
#include "model/row.h"

#define PLAIN "Qq"
#define SIGNS " \"'<a>&amp;&#38;]]><!--%s{},:.# "
/* An emoji of three parts, Han, Hebrew, an accent, and what looks like nothing or like damage. */
#define SCRIPTS                                                                                    \
    "\xF0\x9F\x91\xA9\xE2\x80\x8D\xF0\x9F\x8E\xA8\xE5\x9C\xB0\xD7\x90o\xCC\x81\xC2\xA0"            \
    "\xEF\xBB\xBF\xEF\xBF\xBD\x7F\xC2\x85\xE2\x80\xA8"
#define ESCAPES "\\n\\\\\\u0041\\\n\t\r\n\r"
#define AWKWARD SIGNS SCRIPTS ESCAPES " "
#define NOT_IN_XML "\x01\x1B\xEF\xBF\xBE\xEF\xBF\xBF"

/* Between them they use every string of the model, which a test holds them to. */
static const char *const full_samples[] = {"tiled/modern.tmx", "tiled/old.tmx", "ldtk/keep.ldtk",
                                           SCENE};

typedef struct {
    const char *strings; /* Those that came back with their marks. */
    size_t losses;       /* Of text, as reported. */
    size_t warnings;     /* On the way back. */
} outcome;

static tw_project *saved_and_loaded(tw_project *project, const char *extension, bool no_carry,
                                    size_t *losses)
{
    static unsigned count;
    const char *path = tw_sprintf(tw_project_arena(project), "%u/a.%s", count++, extension);
    tw_options options = TW_OPTIONS_INIT;
    options.no_carry = no_carry;
    if (project->maps.count > 1 && !strstr("world ldtk twm", extension))
        options.level = project->maps.items[0]->name;
    save_with(project, path, &options);
    *losses =
        reported(TW_NOTE_LOST, TW_FEATURE_ANY_TEXT) + reported(TW_NOTE_LOST, TW_FEATURE_FREE_NAMES);
    return load(path);
}

/* With the strings that no fixture has. */
static tw_project *load_marked(const char *sample, const char *mark)
{
    tw_project *project = load_sample(sample);
    tw_arena *arena = tw_project_arena(project);
    for (uint32_t i = 0; i < project->layer_defs.count; i++) {
        const tw_layer_def *definition = project->layer_defs.items[i];
        if (definition->rule_groups.count)
            assert_true(TW_PUSH(arena, definition->rule_groups.items[0]->biomes, "Key"));
    }
    if (project->layer_defs.count)
        assert_true(TW_PUSH(arena, project->tilesets.items[0]->tags, "outdoors") &&
                    TW_PUSH(arena, project->enums.items[0]->tags, "loot"));
    mark_texts(project, mark);
    return project;
}

static outcome take_trip(const char *sample, const char *mark, const char *extension, bool no_carry)
{
    outcome result;
    tw_project *project = load_marked(sample, mark);
    result.strings =
        list_marked(saved_and_loaded(project, extension, no_carry, &result.losses), mark);
    result.warnings = reported(TW_NOTE_WARNING, TW_FEATURE_NONE);
    return result;
}

static const char *without_lines(const char *list, const char *start)
{
    char *rest = tw_copy_text(tw_project_arena(new_project()), list, strlen(list));
    for (char *line = strstr(rest, start); line; line = strstr(line, start))
        memmove(line, strchr(line, '\n') + 1, strlen(strchr(line, '\n')));
    return rest;
}

/* Plain text shows which strings the format has a place for. */
static void assert_survives_or_is_reported(const char *sample, const char *extension, bool no_carry)
{
    bool is_xml = strstr("tmx world xml", extension);
    bool is_ldtk = tw_equal(extension, "ldtk");
    outcome plain = take_trip(sample, PLAIN, extension, no_carry);
    outcome awkward = take_trip(sample, is_xml ? AWKWARD : AWKWARD NOT_IN_XML, extension, no_carry);
    assert_string_not_equal(plain.strings, "");
    assert_int_equal(awkward.warnings, plain.warnings);
    if (is_ldtk && no_carry) {
        assert_true(awkward.losses > plain.losses);
    } else if (tw_equal(extension, "world") && awkward.losses) {
        /* Each map whose name is its file's, and nothing else. */
        assert_string_equal(without_lines(awkward.strings, "map.name="),
                            without_lines(plain.strings, "map.name="));
    } else if (is_ldtk) {
        /* A project that carries exact text also carries the name of its only world. Names that are
         * no identifiers are reported, though they come back from the file. */
        assert_string_equal(without_lines(awkward.strings, "world.name="),
                            without_lines(plain.strings, "world.name="));
    } else {
        assert_string_equal(awkward.strings, plain.strings);
        assert_int_equal(awkward.losses, plain.losses);
    }
    if (!is_xml)
        return;
    outcome impossible = take_trip(sample, NOT_IN_XML, extension, no_carry);
    assert_true(impossible.losses > plain.losses);
    assert_int_equal(warned(TW_WARNING_MISSING_TILESET) + warned(TW_WARNING_MISSING_MAP), 0);
}

static void every_string_survives_or_is_reported(void **state)
{
    static const char *const extensions[] = {"tmx", "tmj", "world", "ldtk", "twm", "xml"};
    copy_samples();
    for (size_t i = 0; i < TW_COUNT_OF(full_samples); i++) {
        for (size_t k = 0; k < TW_COUNT_OF(extensions); k++) {
            assert_survives_or_is_reported(full_samples[i], extensions[k], false);
            if (!strstr("twm xml", extensions[k]))
                assert_survives_or_is_reported(full_samples[i], extensions[k], true);
        }
    }
}

/* `seen` has the types that were met. */
static void assert_rows_listed(tw_arena *arena, const tw_type *type, const char *list,
                               const char **seen)
{
    const char *key = tw_sprintf(arena, " %s ", type->name);
    if (strstr(*seen, key))
        return;
    *seen = tw_sprintf(arena, "%s%s", *seen, key);
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        if (holds_users_text(row) && !(row->flags & TW_IS_STORAGE))
            assert_contains(list, tw_sprintf(arena, "\n%s.%s=", type->name, row->name));
        else if (!tw_is_scalar(row) && row->type && row->type != &tw_string_item_type)
            assert_rows_listed(arena, row->type, list, seen);
    }
}

static void the_samples_use_every_string(void **state)
{
    tw_arena *arena = copy_samples();
    const char *list = "\n";
    const char *seen = "";
    for (size_t i = 0; i < TW_COUNT_OF(full_samples); i++) {
        tw_project *project = load_marked(full_samples[i], PLAIN);
        list = tw_sprintf(arena, "%s%s", list, list_marked(project, PLAIN));
    }
    assert_rows_listed(arena, &tw_project_type, list, &seen);
}

#define MAP(body)                                                                                  \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>" body "</"   \
    "map>"

/* As the name of a layer and of an object, as a text object, and as a property's value. */
static void assert_whole_text_survives(const char *text, const char *extension, bool is_name_too)
{
    write_file("a.tmx", MAP("<objectgroup><object id='1' width='8' height='8'><properties>"
                            "<property name='p' value='x'/></properties><text>x</text></object>"
                            "</objectgroup>"));
    tw_project *project = load("a.tmx");
    tw_layer *layer = project->maps.items[0]->layers.items[0];
    tw_object *object = layer->objects.items[0];
    const char *name = is_name_too ? text : "a";
    layer->name = object->name = name;
    object->text->text = object->properties.items[0]->as.string = text;

    size_t losses = 0;
    layer = saved_and_loaded(project, extension, false, &losses)->maps.items[0]->layers.items[0];
    object = layer->objects.items[0];
    assert_int_equal(losses, 0);
    assert_string_equal(layer->name, name);
    assert_string_equal(object->name, name);
    assert_string_equal(object->text->text, text);
    assert_string_equal(property_named(&object->properties, "p")->as.string, text);
}

static void text_that_looks_like_nothing_or_a_number_survives(void **state)
{
    static const char *const texts[] = {"",     " ",    "\n",  "\r",   "\t",
                                        " \n ", "null", "007", "1.5f", "C:\\new"};
    static const char *const extensions[] = {"tmx", "tmj", "ldtk", "twm"};
    for (size_t i = 0; i < TW_COUNT_OF(texts); i++) {
        for (size_t k = 0; k < TW_COUNT_OF(extensions); k++)
            assert_whole_text_survives(texts[i], extensions[k], true);
    }
}

static const char *repeated(const char *part, size_t count)
{
    char *text = tw_alloc(tw_project_arena(new_project()), count + 1, strlen(part));
    for (char *end = text; count--;)
        end = stpcpy(end, part);
    return text;
}

static void long_text_survives(void **state)
{
    static const char *const extensions[] = {"tmx", "tmj", "ldtk", "twm"};
    for (size_t k = 0; k < TW_COUNT_OF(extensions); k++)
        assert_whole_text_survives(repeated("\xE5\x9C\xB0& \\", 30000), extensions[k], true);
    /* Escaped, this is more than libxml2 takes in one tag. */
    assert_whole_text_survives(repeated("\"", 1700000), "tmx", false);
}

static void what_is_not_utf_8_is_never_written(void **state)
{
    static const char *const paths[] = {"b.tmx", "b.tmj", "b.ldtk", "b.twm", "b.xml"};
    write_file("a.tmx", MAP("<layer width='1' height='1'><data encoding='csv'>0</data></layer>"));
    tw_project *project = load("a.tmx");
    project->maps.items[0]->layers.items[0]->name = "caf\xE9";
    for (size_t i = 0; i < TW_COUNT_OF(paths); i++) {
        assert_contains(save_error(project, paths[i], NULL, TW_ERROR_INVALID), "it is not UTF-8");
        assert_false(file_exists(paths[i]));
    }
}

static void what_ldtk_would_alter_is_reported_unless_carried(void **state)
{
    static const char *const texts[] = {"a\r\nb", "a\tb", "\x01", "1.5f", "C:\\new"};
    write_file("a.tmx", MAP("<properties><property name='p' value='x'/></properties>"));
    tw_project *project = load("a.tmx");
    for (size_t i = 0; i < TW_COUNT_OF(texts); i++) {
        size_t losses = 0;
        project->maps.items[0]->properties.items[0]->as.string = texts[i];
        saved_and_loaded(project, "ldtk", true, &losses);
        assert_int_equal(losses, 1);
        const tw_map *back = saved_and_loaded(project, "ldtk", false, &losses)->maps.items[0];
        assert_int_equal(losses, 0);
        assert_string_equal(property_named(&back->properties, "p")->as.string, texts[i]);
    }
}

static void a_map_that_its_file_renames_is_reported(void **state)
{
    write_file("a.tmx", MAP(""));
    tw_project *project = load("a.tmx");
    project->maps.items[0]->name = "Inn: 2F";
    save(project, "w.world");
    assert_contains(notes_text(),
                    "the spelling of map names that a file cannot have (\"Inn: 2F\", now Inn_ 2F)");
}

static void messages_are_safe_to_print(void **state)
{
    write_json("a.tmj", "{'orientation':'\\u001b[2J\\u009b\\n','layers':[]}");
    assert_contains(load_error("a.tmj", NULL, TW_ERROR_INVALID), "\"\\u001b[2J\\u009b\\n\"");
    /* The quotation ends within a character. */
    write_file("a.tmx", tw_sprintf(tw_project_arena(new_project()),
                                   MAP("<properties><property name='&#9;' type='int' value='a%s'/>"
                                       "</properties>"),
                                   repeated("\xE5\x9C\xB0", 30)));
    load("a.tmx");
    assert_contains(notes_text(), "property \"\\u0009\" is kept as text");
    assert_contains(notes_text(), "\xE5\x9C\xB0\xEF\xBF\xBD\" is no int");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_string_survives_or_is_reported),
        TEST(the_samples_use_every_string),
        TEST(text_that_looks_like_nothing_or_a_number_survives),
        TEST(long_text_survives),
        TEST(what_is_not_utf_8_is_never_written),
        TEST(what_ldtk_would_alter_is_reported_unless_carried),
        TEST(a_map_that_its_file_renames_is_reported),
        TEST(messages_are_safe_to_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
