/* Every fixture that is text, with one value changed or added, or one key misspelled. It must be
 * refused with its name, or give a sound project, whose conversion to the other editor loads. A map
 * that was made in Tiled must come back the same from there, unless a loss is reported. */
#include "loaders.h"

#include <ctype.h>

#include "base/path.h"
#include "base/table.h"
#include "base/text.h"
#include "config.h"

enum {
    STRIDE = 23 /* Unless is_thorough, only one change in so many is tried. */
};

static struct {
    tw_arena arena;
    tw_table seen; /* Values under the same two keys in the same kind of file count as one. */
    size_t changes, refused, loaded, converted;
    size_t losses;  /* Of the conversion in hand. */
    bool is_frozen; /* Those fixtures are mostly conversions themselves. */
} survey;

typedef struct {
    const loader *reader;
    const memory_file *file;
    uint64_t kind;     /* Of the file. */
    uint64_t keys[2];  /* The last one, and the one before it. */
    size_t start, end; /* Of the text to change. */
} place;

static void count_loss(void *run, const tw_note *note)
{
    survey.losses += note->kind == TW_NOTE_LOST;
}

/* Through the other editor and back. */
static const char *convert(trial *run, const tw_project *project)
{
    bool is_ldtk = tw_equal(project->format, "ldtk");
    const char *path = is_ldtk ? "/out/a.world" : "/out/a.ldtk";
    run->options.on_note = count_loss;
    survey.losses = 0;
    if (!tw_save_file(project, path, &run->options, &run->error))
        return run->error.code == TW_ERROR_MEMORY ? "its save fails without a cause" : NULL;
    tw_project *back = tw_load_file(path, &run->options, &run->error);
    if (!back)
        return run->error.code == TW_ERROR_LIMIT ? NULL : "its conversion does not load";
    survey.converted++;
    bool is_exact = !is_ldtk && !survey.is_frozen && !survey.losses;
    const char *changes = is_exact ? differences(project, back) : "";
    tw_project_free(back);
    return *changes ? changes : NULL;
}

/* RPG Maker's autotiles make thousands of composed tiles. */
static bool is_slow_to_save(const tw_project *project)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        if (project->tilesets.items[i]->tiles.count > 500)
            return true;
    }
    return false;
}

/* Many changes give the same project, which is converted once. */
static const char *judge_project(trial *run, const tw_project *project)
{
    static const char *const editors[] = {"tmx", "tmj", "world", "ldtk", NULL};
    if (!project->maps.count || is_slow_to_save(project))
        return NULL;
    tw_saved *saved = tw_save_memory(project, "/a.twm", &run->options, &run->error);
    if (!saved)
        return "it gives an unsound project";
    uint64_t key =
        tw_hash(TW_HASH_START, saved->files.items[0]->bytes, saved->files.items[0]->size);
    tw_saved_free(saved);
    if (tw_index_of(editors, project->format) < 0 || tw_table_get_number(&survey.seen, key))
        return NULL;
    assert_true(tw_table_add_number(&survey.arena, &survey.seen, key));
    return convert(run, project);
}

static const char *judge(trial *run, tw_project *project)
{
    if (project) {
        survey.loaded++;
        const char *fault = judge_project(run, project);
        tw_project_free(project);
        return fault;
    }
    survey.refused++;
    if (run->error.code == TW_OK || run->error.code == TW_ERROR_MEMORY)
        return "it fails without a cause";
    return strstr(run->error.message, "/fixtures/") ? NULL : "the error names no file";
}

static void try_change(const place *at, const char *text)
{
    if (!is_thorough() && survey.changes++ % STRIDE)
        return;
    trial run;
    begin_trial(&run);
    run.options.max_cells = 1 << 16;
    run.options.max_pixels = 1 << 22;
    const char *old = at->file->bytes;
    const char *bytes =
        tw_sprintf(&run.disk.arena, "%.*s%s%s", (int)at->start, old, text, old + at->end);
    const memory_file changed = {at->file->path, bytes, strlen(bytes)};
    assert_true(TW_PUSH(&run.disk.arena, run.disk.saved, &changed));
    const char *fault = judge(&run, at->reader->open(&run, at->reader->path));
    run.disk.saved.count = 0;
    const char *leak = end_trial(&run);
    if (fault || leak)
        fail_msg("%s, with %s for %.*s at byte %zu: %s. %s", at->file->path, text,
                 (int)TW_MIN(at->end - at->start, 40), old + at->start, at->start,
                 fault ? fault : leak, run.error.message);
}

/* `texts` ends with NULL, and also stands for the kind of value. */
static void try_changes(const place *at, const char *const *texts)
{
    const uint64_t key[] = {at->kind, at->keys[0], at->keys[1], (uintptr_t)texts};
    if (tw_table_get_number(&survey.seen, tw_hash(TW_HASH_START, key, sizeof key)))
        return;
    assert_true(
        tw_table_add_number(&survey.arena, &survey.seen, tw_hash(TW_HASH_START, key, sizeof key)));
    for (; *texts; texts++)
        try_change(at, *texts);
}

static size_t end_of_string(const char *text, size_t start)
{
    size_t end = start + 1;
    while (text[end] && text[end] != '"')
        end += text[end] == '\\' && text[end + 1] ? 2 : 1;
    return end + (text[end] != 0);
}

static size_t end_of_brackets(const char *text, size_t start)
{
    size_t end = start;
    int depth = 0;
    do {
        depth += (strchr("[{(", text[end]) != NULL) - (strchr("]})", text[end]) != NULL);
        end = text[end] == '"' ? end_of_string(text, end) : end + 1;
    } while (depth > 0 && text[end]);
    return end;
}

static size_t end_of_word(const char *text, size_t end)
{
    while (isalnum((unsigned char)text[end]) || (text[end] && strchr("_.-+", text[end])))
        end++;
    return end;
}

static bool is_number(const char *text, const place *at)
{
    size_t length = at->end - at->start;
    return length && strspn(text + at->start, "0123456789.-") >= length;
}

static const char *const for_a_key[] = {"z", NULL};
static const char *const for_a_number[] = {"0",     "-1",         "3",    "0.5",
                                           "70000", "5000000000", "true", NULL};
static const char *const for_a_word[] = {"true", "false", "7", "null", NULL};
static const char *const for_a_string[] = {"\"\"", "\"z\"", "7", NULL};
static const char *const for_a_list[] = {"7", "[]", "[7]", "[\"z\"]", "[{}]", NULL};
static const char *const for_members[] = {"7", "{}", NULL};
static const char *const for_arguments[] = {"()", "(7)", "(\"z\", \"z\")", NULL};

/* These editors leave out what has its default, so no change to a value reaches it. */
static const char *const for_an_element[] = {" visible='0'",
                                             " opacity='0.5'",
                                             " offsetx='3'",
                                             " offsety='3'",
                                             " parallaxx='2'",
                                             " parallaxy='2'",
                                             " tintcolor='#804020'",
                                             " rotation='90'",
                                             " repeatx='1'",
                                             " repeaty='1'",
                                             " name='z'",
                                             " class='Z'",
                                             " margin='1'",
                                             " spacing='1'",
                                             " trans='000000'",
                                             " probability='2'",
                                             NULL};
static const char *const for_a_section[] = {
    "\nvisible = false",          "\nrotation = 0.5",
    "\nscale = Vector2(1, -2)",   "\nz_index = 1",
    "\nposition = Vector2(0, 3)", "\nmodulate = Color(1, 0, 0, 0.5)",
    "\ny_sort_enabled = true",    NULL};

static void add_at(const place *owner, size_t end, const char *const *texts)
{
    place at = *owner;
    at.start = at.end = end;
    try_changes(&at, texts);
}

/* Takes a word or a string, and returns where the next may start. */
static size_t change_token(place *at)
{
    const char *text = at->file->bytes;
    bool is_quoted = text[at->start] == '"';
    size_t end = at->end = (is_quoted ? end_of_string : end_of_word)(text, at->start);
    place inner = *at;
    inner.start += is_quoted;
    inner.end -= is_quoted;
    char next = text[end + strspn(text + end, " ")];
    bool is_element = at->start && text[at->start - 1] == '<';
    if (next == ':' || next == '=' || next == '(' || is_element) {
        inner.keys[1] = at->keys[1] = at->keys[0];
        inner.keys[0] = at->keys[0] = tw_hash(TW_HASH_START, text + at->start, end - at->start);
        try_changes(&inner, for_a_key);
        if (is_element)
            add_at(at, end, for_an_element);
    } else if (is_number(text, &inner)) {
        try_changes(&inner, for_a_number);
    } else {
        try_changes(at, is_quoted ? for_a_string : for_a_word);
    }
    return end;
}

/* JSON, XML, YAML and Godot's text are alike enough for this. */
static void change_values(const loader *reader, const memory_file *file)
{
    const char *text = file->bytes;
    const char *extension = tw_path_extension(file->path);
    place at = {reader, file, tw_hash(TW_HASH_START, extension, strlen(extension))};
    at.kind += strstr(text, "tw1:") != NULL;
    survey.is_frozen = strstr(file->path, "/frozen/");
    while (text[at.start]) {
        char first = text[at.start];
        if (first == '"' || end_of_word(text, at.start) > at.start) {
            at.start = change_token(&at);
            continue;
        }
        if (strchr("[{(", first)) {
            at.end = end_of_brackets(text, at.start);
            try_changes(&at, first == '['   ? for_a_list
                             : first == '{' ? for_members
                                            : for_arguments);
            if (tw_starts_with(text + at.start, "[node "))
                add_at(&at, at.end, for_a_section);
        }
        at.start++;
    }
}

static void a_changed_value_is_refused_or_gives_a_sound_project(void **state)
{
    survey.arena = tw_arena_make(NULL);
    loaders *found = find_loaders();
    for (uint32_t i = 0; i < all_fixtures().count; i++) {
        const memory_file *file = all_fixtures().items[i];
        const loader *reader = found[i].own.open ? &found[i].own : &found[i].linking;
        if (reader->open && strlen(file->bytes) == file->size)
            change_values(reader, file);
    }
    free(found);
    tw_arena_free(&survey.arena);
    printf("%zu changes were refused and %zu loaded, of which %zu were converted.\n",
           survey.refused, survey.loaded, survey.converted);
    assert_true(survey.refused > 50 && survey.loaded > 50 &&
                (survey.converted > 10 || !TW_HAS_LIBPNG));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_value_is_refused_or_gives_a_sound_project),
    };
    return cmocka_run_group_tests(tests, read_fixtures, free_fixtures);
}
