/* Loads that share a cache. */
#include "support.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/text.h"

#define MAP(content)                                                                               \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>" content   \
    "</map>"
#define LINK "<tileset firstgid='1' source='a.tsx'/>"
#define TILESET(content)                                                                           \
    "<tileset name='a' tilewidth='16' tileheight='16' tilecount='7'>\n<image "                     \
    "source='a.png'/>" content "</tileset>"
#define TILE(value)                                                                                \
    "<tile id='1'><properties><property name='p' value='" value "'/></properties></tile>"

/* The disk, with a clock that the test winds. */
static struct {
    tw_files files;
    uint64_t time;
    size_t opens;
    tw_options options;
} here;

static int open_counting(void *user, const char *path, void **file, uint64_t *size)
{
    here.opens++;
    return tw_disk_files.open(user, path, file, size);
}

static int tell_time(void *user, const char *path, uint64_t *when)
{
    *when = here.time;
    return file_exists(path) ? 0 : ENOENT;
}

static void write_image(const char *path, uint8_t width, uint8_t height)
{
    write_bytes(path, (uint8_t[32]){'G', 'I', 'F', '8', '9', 'a', width, 0, height}, 32);
}

static int begin(void **state)
{
    int status = enter_sandbox(state);
    here.opens = 0;
    here.files = tw_disk_files;
    here.files.open = open_counting;
    here.files.modified = tell_time;
    here.options = (tw_options){.files = &here.files, .cache = tw_cache_new(NULL, NULL)};
    write_file("a.tmx", MAP(LINK "<objectgroup><object id='1' template='a.tx'/></objectgroup>"));
    write_file("a.tx", "<template>" LINK "<object name='door' gid='2'/><!--c--></template>");
    write_file("a.tsx", TILESET(TILE("one")));
    write_image("a.png", 32, 32);
    return status;
}

static int end(void **state)
{
    tw_cache_free(here.options.cache);
    return leave_sandbox(state);
}

#define CACHE_TEST(function) cmocka_unit_test_setup_teardown(function, begin, end)

static tw_cache_usage usage(void)
{
    return tw_cache_usage_of(here.options.cache);
}

static void keep_note(void *user, const tw_note *note)
{
    char *text = user;
    size_t used = strlen(text);
    snprintf(text + used, 4096 - used, "%d %s %s %zu\n", note->warning, note->message, note->where,
             note->count);
}

/* A .twm holds all of a project, so equal bytes mean equal projects. */
static void assert_same_project(const tw_project *a, const tw_project *b)
{
    assert_int_equal(a->sources.count, b->sources.count);
    for (uint32_t i = 0; i < a->sources.count; i++)
        assert_string_equal(a->sources.items[i], b->sources.items[i]);
    tw_saved *first = tw_save_memory(a, "out.twm", &(tw_options){.root = "/"}, NULL);
    tw_saved *second = tw_save_memory(b, "out.twm", &(tw_options){.root = "/"}, NULL);
    assert_int_equal(first->files.items[0]->size, second->files.items[0]->size);
    assert_memory_equal(first->files.items[0]->bytes, second->files.items[0]->bytes,
                        first->files.items[0]->size);
    tw_saved_free(first);
    tw_saved_free(second);
}

/* Loads without the cache and then twice with it. Returns the code that all three end with. */
static tw_error_code compare(const char *path, tw_options options)
{
    char notes[3][4096] = {""};
    tw_error errors[3];
    tw_project *projects[3];
    options.files = here.options.files;
    options.on_note = keep_note;
    for (int i = 0; i < 3; i++) {
        options.cache = i ? here.options.cache : NULL;
        options.user = notes[i];
        projects[i] = tw_load_file(path, &options, &errors[i]);
        assert_string_equal(errors[i].message, errors[0].message);
        assert_int_equal(errors[i].code, errors[0].code);
        assert_string_equal(notes[i], notes[0]);
        if (i && projects[0])
            assert_same_project(projects[i], projects[0]);
    }
    for (int i = 0; i < 3; i++)
        tw_project_free(projects[i]);
    return errors[0].code;
}

static tw_tileset *load_tileset(void)
{
    return load_with("a.tmx", &here.options)->tilesets.items[0];
}

static const char *value_in(const tw_tileset *tileset)
{
    return property_named(&tw_find_tile(tileset, 1)->properties, "p")->as.string;
}

static void a_second_load_opens_only_its_map(void **state)
{
    load_tileset();
    assert_int_equal(here.opens, 4);
    const tw_project *project = load_with("a.tmx", &here.options);
    assert_int_equal(here.opens, 5);
    assert_int_equal(project->sources.count, 4);
    const tw_object *door = project->maps.items[0]->layers.items[0]->objects.items[0];
    assert_string_equal(door->name, "door");
    assert_ptr_equal(door->tile.tileset, project->tilesets.items[0]);
    assert_number_equal(door->width, 16);
    assert_int_equal(usage().files, 3);
    assert_int_equal(usage().misses, 3);
    assert_int_equal(usage().hits, 3);

    const char *text = read_file("a.tmx", NULL);
    for (int i = 0; i < 2; i++) {
        here.opens = 0;
        tw_project_free(tw_load_memory(text, strlen(text), "b.tmx", &here.options, NULL));
    }
    assert_int_equal(here.opens, 0);
}

static void fixtures_load_as_without_it(void **state)
{
    static const char *const names[] = {"meadow.tmx",
                                        "tiled/modern.tmx",
                                        "tiled/old.json",
                                        "carry_free/keepsake.tmx",
                                        "frozen/first/from_ldtk/odd.world",
                                        "frozen/first/from_tiled/wood.ldtk",
                                        "ldtk/keep.ldtk"};
    const char *types = fixture("tiled/game.tiled-project");
    for (size_t i = 0; i < TW_COUNT_OF(names); i++) {
        assert_int_equal(compare(fixture(names[i]), (tw_options){0}), TW_OK);
        assert_int_equal(compare(fixture(names[i]), (tw_options){.tiled_project = types}), TW_OK);
    }
    assert_true(usage().hits > 3 * usage().misses);
}

static void each_load_has_its_own_options(void **state)
{
    write_image("b.png", 64, 16);
    write_file("in/a.tmx", MAP("<tileset firstgid='1' source='../a.tsx'/>"));
    write_file("in/b.tmx", MAP("<objectgroup><object id='1' template='b.tx'/></objectgroup>"));
    write_file("in/b.tx",
               "<template>\n<tileset firstgid='1' source='../a.tsx'/><object/></template>");
    write_file("in/c.tmx", MAP("<tileset firstgid='1' source='c.tsx'/>"));
    write_file("in/c.tsx",
               "<tileset tilewidth='8' tileheight='8'>\n<image source='../a.png'/></tileset>");
    const char *const images[] = {"a.png=b.png", NULL};
    assert_int_equal(compare("a.tmx", (tw_options){.images = images}), TW_OK);
    assert_int_equal(compare("a.tmx", (tw_options){0}), TW_OK);
    assert_int_equal(compare("a.tmx", (tw_options){.alone = true}), TW_OK);
    for (uint32_t most = 1; most <= 4; most++)
        assert_int_equal(compare("a.tmx", (tw_options){.max_files = most}),
                         most < 4 ? TW_ERROR_LIMIT : TW_OK);
    assert_int_equal(compare("in/a.tmx", (tw_options){.max_file_size = 150}), TW_ERROR_LIMIT);
    assert_int_equal(compare("in/a.tmx", (tw_options){.root = "in"}), TW_ERROR_LIMIT);
    assert_int_equal(compare("in/b.tmx", (tw_options){.root = "in"}), TW_ERROR_LIMIT);
    assert_int_equal(compare("in/c.tmx", (tw_options){.root = "in"}), TW_ERROR_LIMIT);
}

#define NESTED(content)                                                                            \
    "<properties><property name='n' type='class'>" content "</property></properties>"

static void nesting_is_limited_for_each_load(void **state)
{
    write_file("a.tsx", TILESET(NESTED(NESTED(NESTED(NESTED(""))))));
    assert_int_equal(compare("a.tmx", (tw_options){0}), TW_OK);
    assert_int_equal(compare("a.tmx", (tw_options){.max_depth = 2}), TW_ERROR_LIMIT);
}

static void odd_files_warn_and_fail_every_time(void **state)
{
    static const struct {
        const char *path, *text;
        tw_error_code code;
    } cases[] = {
        {"a.png", "version https://git-lfs"},
        {"a.tsx", TILESET("<tile id='1' probability='often'/>")},
        {"a.tsx",
         TILESET("<tile id='1'><image source='b.png'/></tile><tile id='0'>"
                 "<image source='c.tmx'/></tile><tile id='1'><image source='d.png'/></tile>")},
        {"a.tx", "<template><tileset firstgid='1' tilewidth='8'/><object gid='1'/></template>"},
        {"a.tsx",
         TILESET("<tile id='1'><objectgroup><object template='a.tx'/></objectgroup></tile>")},
        {"a.tx", "<template>" LINK "<object/></template>", TW_ERROR_INVALID},
        {"a.tsx", "<tileset", TW_ERROR_INVALID},
        {"a.tsx", "", TW_ERROR_INVALID},
    };
    for (size_t i = 0; i < TW_COUNT_OF(cases); i++, here.time++) {
        write_file(cases[i].path, cases[i].text);
        assert_int_equal(compare("a.tmx", (tw_options){0}), cases[i].code);
    }
    here.files.modified = NULL;
    assert_int_equal(compare("a.tmx", (tw_options){0}), TW_ERROR_INVALID);
}

static void json_members_take_the_types_of_each_load(void **state)
{
    write_json("a.tsx", "{'tilewidth': 8, 'properties': [{'name': 'p', 'type': 'class', "
                        "'propertytype': 'C', 'value': {'m': 1}}]}");
    write_json("types.json", "{'propertyTypes': [{'type': 'class', 'name': 'C', 'members': "
                             "[{'name': 'm', 'type': 'float', 'value': 0}]}]}");
    assert_int_equal(load_tileset()->properties.items[0]->as.members.items[0]->type, TW_VALUE_INT);
    here.options.tiled_project = "types.json";
    for (int i = 0; i < 2; i++)
        assert_int_equal(load_tileset()->properties.items[0]->as.members.items[0]->type,
                         TW_VALUE_FLOAT);
}

/* Each version has the size of the one before. */
static void change_files_again_and_again(void)
{
    load_tileset();
    for (uint8_t i = 1; i <= 6; i++) {
        here.time++;
        write_file("a.tsx", i % 2 ? TILESET(TILE("two")) : TILESET(TILE("one")));
        assert_string_equal(value_in(load_tileset()), i % 2 ? "two" : "one");
        here.time++;
        write_image("a.png", (uint8_t)(16 * i), 16);
        assert_int_equal(load_tileset()->tile_count, i);
    }
}

static void a_new_version_takes_the_place_of_the_old(void **state)
{
    load_tileset();
    size_t bytes = usage().bytes;
    change_files_again_and_again();
    assert_int_equal(usage().files, 3);
    assert_int_equal(usage().bytes, bytes);
}

static void changes_are_noticed_without_times(void **state)
{
    here.files.modified = NULL;
    change_files_again_and_again();
    assert_int_equal(usage().misses, 2 + 6);
}

/* Windows has no stamps for folders. */
static void wait_until_settled(const char *path)
{
    uint64_t stamp = 0;
    for (int i = 0; i < 40 && tw_system_settled_stamp(path, &stamp) == EAGAIN; i++)
        tw_system_sleep(100);
}

static void changes_on_the_disk_are_noticed_within_a_moment(void **state)
{
    here.options.files = NULL;
    wait_until_settled("a.png");
    load_tileset();
    assert_int_equal(usage().files, 3);
    change_files_again_and_again();
}

static void files_may_go_and_come(void **state)
{
    load_tileset();
    remove("a.png");
    assert_int_equal(load_tileset()->tile_count, 7);
    assert_int_equal(warned(TW_WARNING_MISSING_IMAGE), 1);
    write_image("a.png", 48, 16);
    assert_int_equal(load_tileset()->tile_count, 3);
    assert_string_equal(notes_text(), "");
    remove("a.tsx");
    assert_true(load_tileset()->is_missing);
    assert_int_equal(usage().files, 2);
}

static void a_link_past_a_symbolic_link_follows_the_files(void **state)
{
    write_file("far/sets/a.tsx",
               "<tileset tilewidth='8' tileheight='8'><image source='../b.png'/></tileset>");
    write_file("b.tmx", MAP("<tileset firstgid='1' source='sets/a.tsx'/>"));
    write_image("far/b.png", 8, 8);
    assert_int_equal(symlink("far/sets", "sets"), 0);
    assert_int_equal(load_with("b.tmx", &here.options)->tilesets.items[0]->tile_count, 1);
    write_image("b.png", 16, 8);
    assert_int_equal(load_with("b.tmx", &here.options)->tilesets.items[0]->tile_count, 2);
}

static void a_project_file_is_found_when_it_arrives(void **state)
{
    here.options.files = NULL;
    write_file("game/a.tmx", MAP("<objectgroup class='C'/>"));
    wait_until_settled("game");
    for (int i = 0; i < 2; i++)
        assert_int_equal(load_with("game/a.tmx", &here.options)->classes.count, 0);
    assert_int_equal(usage().hits > 0, !TW_IS_WINDOWS);
    write_json("game/a.tiled-project", "{'propertyTypes': [{'type': 'class', 'name': 'C'}]}");
    for (int i = 0; i < 2; i++)
        assert_non_null(tw_find_class(load_with("game/a.tmx", &here.options), "C"));
}

static void two_archives_may_give_the_same_time(void **state)
{
    load_tileset();
    write_file("a.tsx", TILESET(TILE("two")));
    here.files.user = &here;
    assert_string_equal(value_in(load_tileset()), "two");
}

static void projects_share_nothing(void **state)
{
    tw_project *first = tw_load_file("a.tmx", &here.options, NULL);
    tw_project *second = load_with("a.tmx", &here.options);
    tw_edit_tile(first, first->tilesets.items[0], 1, NULL)->properties.items[0]->as.string = "mine";
    assert_non_null(tw_edit_tile(first, first->tilesets.items[0], 0, NULL));
    assert_string_equal(value_in(first->tilesets.items[0]), "mine");
    assert_string_equal(value_in(load_tileset()), "one");
    save(first, "edited.tmx");
    assert_contains(read_file("edited_files/a.tsx", NULL), "mine");
    tw_project_free(first);

    tw_cache_clear(here.options.cache);
    assert_int_equal(usage().files + usage().bytes, 0);
    assert_string_equal(value_in(load_tileset()), "one");
    tw_cache_free(here.options.cache);
    here.options.cache = NULL;
    assert_int_equal(usage().hits, 0);
    assert_string_equal(value_in(second->tilesets.items[0]), "one");
    save(second, "plain.tmx");
    assert_contains(read_file("plain.tmx", NULL), "source=\"a.tsx\"");
}

static void a_lender_still_gives_one_address(void **state)
{
    here.options.tilesets_from = load_with("a.tmx", &here.options);
    assert_ptr_equal(load_tileset(), here.options.tilesets_from->tilesets.items[0]);
}

static bool goes_on_until(void *user, const char *path, uint64_t done, uint64_t total)
{
    return !tw_equal(path, user);
}

static void a_load_may_be_cancelled_at_a_cached_file(void **state)
{
    load_tileset();
    here.options.on_progress = goes_on_until;
    here.options.user = (char[]){"a.tsx"};
    tw_error error;
    assert_null(tw_load_file("a.tmx", &here.options, &error));
    assert_string_equal(error.message, "a.tsx: cancelled");
    here.options.user = (char[]){"a.png"};
    assert_null(tw_load_file("a.tmx", &here.options, &error));
    assert_string_equal(error.message, "a.png: cancelled");
}

static void a_cache_needs_a_whole_allocator(void **state)
{
    tw_error error;
    assert_null(tw_cache_new(&(tw_options){.allocator = &(tw_allocator){0}}, &error));
    assert_int_equal(error.code, TW_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CACHE_TEST(a_second_load_opens_only_its_map),
        CACHE_TEST(fixtures_load_as_without_it),
        CACHE_TEST(each_load_has_its_own_options),
        CACHE_TEST(nesting_is_limited_for_each_load),
        CACHE_TEST(odd_files_warn_and_fail_every_time),
        CACHE_TEST(json_members_take_the_types_of_each_load),
        CACHE_TEST(a_new_version_takes_the_place_of_the_old),
        CACHE_TEST(changes_are_noticed_without_times),
        CACHE_TEST(changes_on_the_disk_are_noticed_within_a_moment),
        CACHE_TEST(files_may_go_and_come),
        CACHE_TEST(a_link_past_a_symbolic_link_follows_the_files),
        CACHE_TEST(a_project_file_is_found_when_it_arrives),
        CACHE_TEST(two_archives_may_give_the_same_time),
        CACHE_TEST(projects_share_nothing),
        CACHE_TEST(a_lender_still_gives_one_address),
        CACHE_TEST(a_load_may_be_cancelled_at_a_cached_file),
        cmocka_unit_test(a_cache_needs_a_whole_allocator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
