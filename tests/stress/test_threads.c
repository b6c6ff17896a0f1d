/* Threads that load, save and draw at once. scripts/check-threads runs this under ThreadSanitizer
 * and Helgrind; alone, it shows that each thread gets what one thread would. */
#include "tasks.h"

#include <stdio.h>

#include "config.h"

enum {
    THREADS = 3,
    MOST_CHORES = 32
};

typedef struct {
    task *work;
    subject given;
} chore;

typedef struct {
    const chore *chores;
    size_t count;
    uint64_t digests[MOST_CHORES];
    tw_error error; /* The first. */
    bool has_leaked;
    bool shuns_cache;
} worker;

/* It asserts nothing, as cmocka is for one thread. */
static void do_chores(worker *self)
{
    for (size_t i = 0; i < self->count; i++) {
        trial run;
        begin_trial(&run);
        subject given = self->chores[i].given;
        given.settings.cache = self->shuns_cache ? NULL : given.settings.cache;
        if (!self->chores[i].work(&run, &given) && !self->error.code)
            self->error = run.error;
        self->has_leaked |= end_trial(&run) != NULL;
        self->digests[i] = run.digest;
    }
}

typedef struct {
    tw_lock lock;
    worker *next;
} crew;

static void be_next_worker(void *context)
{
    crew *waiting = context;
    tw_system_lock(&waiting->lock);
    worker *self = waiting->next++;
    tw_system_unlock(&waiting->lock);
    do_chores(self);
}

/* The threads go first, so that they meet whatever is set up on first use. */
static void do_at_once(const chore *chores, size_t count)
{
    worker workers[THREADS];
    worker alone = {.chores = chores, .count = count};
    assert_true(count <= MOST_CHORES);
    for (size_t i = 0; i < THREADS; i++)
        workers[i] = alone;
    tw_system_run_on_threads(THREADS, be_next_worker, &(crew){{TW_UNLOCKED}, workers});
    alone.shuns_cache = true;
    do_chores(&alone);
    assert_string_equal(alone.error.message, "");
    for (size_t i = 0; i < THREADS; i++) {
        assert_string_equal(workers[i].error.message, "");
        assert_false(workers[i].has_leaked);
        assert_memory_equal(workers[i].digests, alone.digests, sizeof alone.digests);
    }
}

/* The parsers keep their last error in places of their own. */
static bool refuse_task(trial *run, const subject *given)
{
    tw_error error;
    const memory_file *file = given->files.items[0];
    tw_project_free(tw_load_memory(file->bytes, file->size, file->path, &run->options, &error));
    digest_text(run, error.message);
    run->error = (tw_error){TW_ERROR_ARGUMENT, "a bad file was not refused"};
    return error.code == TW_ERROR_INVALID;
}

/* On the real disk, where all threads write into one folder. */
static bool convert_task(trial *run, const subject *given)
{
    char path[64];
    snprintf(path, sizeof path, "maps/%p.world", (void *)run);
    tw_project *project = tw_load_file(given->path, NULL, &run->error);
    bool succeeded = project && tw_save_file(project, path, NULL, &run->error);
    tw_project_free(project);
    return succeeded;
}

#define TEXT_FILE(path, text)                                                                      \
    {                                                                                              \
        (const memory_file *[]){&(memory_file){path, text, sizeof(text) - 1}}, 1                   \
    }
#define MAP_START "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'"
#define MAP_NAMED(encoding, name)                                                                  \
    "<?xml version='1.0' encoding='" encoding "'?>" MAP_START " class='" name "'/>"
#define MAP_WITH_GZIP                                                                              \
    MAP_START "><layer width='1' height='1'><data encoding='base64' compression='gzip'>"           \
              "H4sIAAAAAAACA2NgYGAAABzfRCEEAAAA</data></layer></map>"

static void each_thread_loads_projects_of_its_own(void **state)
{
    const tw_options small_art = {.tile_size = 4};
    const chore chores[] = {
        {load_task, {"/fixtures/tiled/modern.tmx"}},
        {load_task, {"/fixtures/tiled/old.json"}},
        {load_task, {"/fixtures/frozen/first/from_ldtk/odd.world"}},
        {load_task, {"/fixtures/frozen/first/from_tiled/wood.ldtk"}},
        {load_task, {"/fixtures/frozen/first/twm/everything_zlib.twm"}},
        {load_task, {"/a.tmx", .files = TEXT_FILE("/a.tmx", MAP_WITH_GZIP)}},
        {load_task,
         {TW_HAS_ZSTD ? "/fixtures/frozen/first/twm/everything_zstd.twm" : "/fixtures/meadow.tmx"}},
        {load_task, {"/fixtures/rpgmaker/data/Map002.json"}},
        {load_task, {"/fixtures/rpgxml/isle.xml", .settings = small_art}},
        {load_task,
         {TW_HAS_LIBYAML ? "/fixtures/unity/Assets/Prefabs/Yard.prefab" : "/fixtures/meadow.tmx"}},
        {load_task,
         {"/a.tmx", .files = TEXT_FILE("/a.tmx", MAP_NAMED("windows-1251", "\xEB\xE5\xF1"))}},
        {load_task,
         {TW_HAS_PCRE2 ? "/fixtures/a.world" : "/fixtures/meadow.tmx",
          .files =
              TEXT_FILE("/fixtures/a.world",
                        "{\"type\": \"world\", \"patterns\": [{\"regexp\": "
                        "\"x(\\\\d+)y(\\\\d+)\"}], \"maps\": [{\"fileName\": \"meadow.tmx\"}]}")}},
        {refuse_task, {.files = TEXT_FILE("/a.tmx", "<map><a></map>")}},
        {refuse_task, {.files = TEXT_FILE("/a.tmx", MAP_NAMED("windows-1251", "\x98"))}},
        {refuse_task, {.files = TEXT_FILE("/a.tmj", "{\"layers\": [], \"tilewidth\": 1.5,}")}},
        {generate_task, {"/fixtures/brush/garden.json"}},
        {convert_task, {fixture("meadow.tmx")}},
    };
    do_at_once(chores, TW_COUNT_OF(chores));
}

/* Nothing is done with the project first, in case a first use sets something up in it. */
static void share(const char *path)
{
    tw_project *shared = load_fixture(path);
    tw_project *other = load_fixture("/fixtures/tiled/old.tmx");
    const chore chores[] = {
        {scene_task, {.project = shared}},
        {mesh_task, {.project = shared}},
        {diff_task, {.project = shared, .second_project = other}},
        {load_task, {path, .settings = {.tilesets_from = shared}}},
        {save_task, {"/out/a.twm", .project = shared}},
        /* These need libpng. */
        {save_task,
         {"/out/a.world", .project = shared, .settings = {.encoding = TW_ENCODING_ZLIB}}},
        {save_task, {"/out/a.ldtk", .project = shared}},
        {save_task,
         {"/out/a.xml", .project = shared, .settings = {.level = shared->maps.items[0]->name}}},
        {minimap_task, {.project = shared}},
        {render_task, {.project = shared}},
    };
    do_at_once(chores, TW_HAS_LIBPNG ? TW_COUNT_OF(chores) : 5);
    tw_project_free(shared);
    tw_project_free(other);
}

static void threads_share_one_project(void **state)
{
    share("/fixtures/carry_free/keepsake.tmx");
    share("/fixtures/carry_defined/odd.ldtk");
    share("/fixtures/rpgmaker/data/Map002.json");
}

/* The disk has times for its files, which the trial's lacks. */
static bool load_from_disk_task(trial *run, const subject *given)
{
    tw_options options = options_for(run, given);
    options.files = NULL;
    return digest_project(run, tw_load_file(given->path, &options, &run->error));
}

static bool clear_cache_task(trial *run, const subject *given)
{
    tw_cache_usage_of(given->settings.cache);
    tw_cache_clear(given->settings.cache);
    return true;
}

/* One path has two contents, so an entry is replaced while other threads use it. */
static void threads_share_one_cache(void **state)
{
    const tw_options cached = {.cache = tw_cache_new(NULL, NULL)};
    const chore chores[] = {
        {load_task, {"/fixtures/meadow.tmx", .settings = cached}},
        {load_task,
         {"/fixtures/meadow.tmx", .settings = cached,
          .files = TEXT_FILE("/fixtures/meadow.tsx", "<tileset name='other' tilewidth='8'/>")}},
        {load_task, {"/fixtures/meadow.tmx", .settings = cached}},
        {load_from_disk_task, {fixture("tiled/modern.tmx"), .settings = cached}},
        {clear_cache_task, {.settings = cached}},
        {load_from_disk_task, {fixture("tiled/modern.tmx"), .settings = cached}},
    };
    do_at_once(chores, TW_COUNT_OF(chores));
    assert_int_not_equal(tw_cache_usage_of(cached.cache).hits, 0);
    tw_cache_free(cached.cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_thread_loads_projects_of_its_own),
        cmocka_unit_test(threads_share_one_project),
        TEST(threads_share_one_cache),
    };
    return cmocka_run_group_tests(tests, read_fixtures, free_fixtures);
}
