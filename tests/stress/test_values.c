/* Every fixture that is text, with one value changed or added, or one key misspelled. It must be
 * refused with its name, or give a sound project, whose conversion to the other editor loads. All
 * that the project holds must come back from there, unless a loss is reported. */
#include "loaders.h"

#include <ctype.h>

#include "base/path.h"
#include "base/table.h"
#include "base/text.h"
#include "config.h"

enum {
    STRIDE = 37 /* Unless is_thorough, only one change in so many is tried. */
};

static struct {
    tw_arena arena;
    loaders *loaders;
    tw_table seen; /* Values under the same two keys in the same kind of file count as one. */
    size_t changes, refused, loaded, converted, compared, reported;
    bool is_frozen; /* Those fixtures are mostly conversions themselves. */

    /* The conversion in hand. */
    const tw_project *project;
    bool is_from_tiled; /* The project was made there, and must come back with nothing added. */
    size_t losses;
    char change[500];
} survey;

typedef struct {
    const loader *reader;
    const memory_file *file;
    uint64_t kind;     /* Of the file. */
    uint64_t keys[2];  /* The last one, and the one before it. */
    size_t start, end; /* Of the text to change. */
} place;

/* Only an LDtk project is carried in Tiled. Elsewhere these keep their look, and a note says so. */
static bool is_baked_for_good(const tw_note *note)
{
    tw_feature feature = note->feature;
    return note->kind == TW_NOTE_BAKED && !survey.project->layer_defs.count &&
           (feature == TW_FEATURE_PLACED_TILES || feature == TW_FEATURE_PICTURES ||
            feature == TW_FEATURE_FITTED_IMAGES || feature == TW_FEATURE_LAYER_GRIDS ||
            strstr(note->message, "parts of images"));
}

static void count_loss(void *run, const tw_note *note)
{
    bool is_renamed = note->kind == TW_NOTE_WARNING && strstr(note->message, "the new name");
    survey.losses += note->kind == TW_NOTE_LOST ||
                     (!survey.is_from_tiled && (is_renamed || is_baked_for_good(note)));
}

/* What the other format must add to hold the project, which takes nothing from it. */
static bool is_addition(const tw_difference *difference)
{
    static const char *const things[] = {"world",    "layer",   "tileset", "field",
                                         "property", "picture", "path",    NULL};
    if (tw_starts_with(difference->what, "world ") && !tw_equal(difference->what, "world depth"))
        return !survey.project->worlds.count; /* The place of a map that had none. */
    if (tw_equal(difference->what, "background"))
        return tw_equal(difference->first, "none"); /* Every level has a colour. */
    if (tw_equal(difference->what, "bytes"))        /* An embedded image is given a file. */
        return tw_equal(difference->second, "[]");
    if (tw_equal(difference->what, "id")) /* LDtk's layers have none, so each load numbers them. */
        return survey.project->layer_defs.count && !strstr(difference->where, ", object ");
    return !*difference->first && tw_index_of(things, difference->what) >= 0;
}

static void keep_first_change(void *user, const tw_difference *difference)
{
    if (!*survey.change && (survey.is_from_tiled || !is_addition(difference)))
        snprintf(survey.change, sizeof survey.change, "%s: the %s goes from %s to %s unreported",
                 difference->where, difference->what, difference->first, difference->second);
}

/* The disk lists no folders, so the load must be told of a Tiled project that the save wrote. */
static const char *saved_types(const trial *run)
{
    for (uint32_t i = 0; i < run->disk.saved.count; i++) {
        const char *path = run->disk.saved.items[i]->path;
        if (tw_starts_with(path, "/out/") && tw_equal(tw_path_extension(path), "tiled-project"))
            return path;
    }
    return NULL;
}

/* What only a text editor can make. LDtk keeps a layer's opacity between 0 and 1, has no rules for
 * entities, and states no size for an image that leaves out its first tile. No call sets these. */
static bool is_beyond_editors(const tw_project *project)
{
    bool is_so = false;
    for (uint32_t i = 0; i < project->layer_defs.count; i++) {
        const tw_layer_def *definition = project->layer_defs.items[i];
        is_so |= definition->opacity < 0 || definition->opacity > 1 ||
                 (definition->kind == TW_LAYER_OBJECTS && definition->rule_groups.count);
    }
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        const tw_tileset *tileset = project->tilesets.items[i];
        const tw_image *image = tileset->image;
        is_so |= tileset->uid != TW_NO_UID && image &&
                 (image->stated_width < TW_MIN(image->width, tileset->tile_width) ||
                  image->stated_height < TW_MIN(image->height, tileset->tile_height));
    }
    return is_so;
}

/* Release 1.0.0 counted such a sheet's tiles by its image and not by its stale file. Its
 * conversions go back with the numbers that their originals had, which a load now reads as Tiled
 * does. */
static bool has_stale_sheet(const tw_project *project)
{
    for (uint32_t i = 0; survey.is_frozen && i < project->tilesets.count; i++) {
        const tw_tileset *sheet = project->tilesets.items[i];
        if (*sheet->path && sheet->image && sheet->image->stated_width < sheet->image->width &&
            sheet->columns * (int64_t)sheet->tile_width == sheet->image->width)
            return tw_equal(project->format, "ldtk");
    }
    return false;
}

/* A diff pairs tilesets of one name by their order, and restoring puts LDtk's own first. */
static void tell_namesakes_apart(const tw_project *project)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        for (uint32_t k = 0; tileset->uid != TW_NO_UID && k < project->tilesets.count; k++) {
            const tw_tileset *other = project->tilesets.items[k];
            if (other->uid == TW_NO_UID && tw_equal(other->name, tileset->name))
                tileset->name = tw_sprintf(&survey.arena, "the other %s", other->name);
        }
    }
}

/* Through the other editor and back. */
static const char *convert(trial *run, const tw_project *project)
{
    static const char *const of_tiled[] = {"tmx", "tmj", "world", NULL};
    bool is_tiled = tw_index_of(of_tiled, project->format) >= 0;
    const char *path = is_tiled ? "/out/a.ldtk" : "/out/a.world";
    survey.project = project;
    survey.is_from_tiled = is_tiled && !survey.is_frozen;
    survey.losses = 0;
    run->options.on_note = count_loss;
    if (!tw_save_file(project, path, &run->options, &run->error))
        return run->error.code == TW_ERROR_MEMORY ? "its save fails without a cause" : NULL;
    bool is_reported = survey.losses > 0;
    bool is_exact = !is_reported && (survey.is_from_tiled || !is_beyond_editors(project)) &&
                    !has_stale_sheet(project);
    run->options.tiled_project = saved_types(run);
    tw_project *back = tw_load_file(path, &run->options, &run->error);
    if (!back)
        return run->error.code == TW_ERROR_LIMIT ? NULL : "its conversion does not load";
    survey.converted++;
    survey.compared += is_exact;
    survey.reported += is_reported;
    *survey.change = '\0';
    tell_namesakes_apart(project);
    tell_namesakes_apart(back);
    assert_true(!is_exact || tw_diff(project, back, keep_first_change, NULL, NULL, NULL));
    tw_project_free(back);
    return *survey.change ? survey.change : NULL;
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
    if (!project->maps.count || is_slow_to_save(project))
        return NULL;
    tw_saved *saved = tw_save_memory(project, "/a.twm", &run->options, &run->error);
    if (!saved)
        return "it gives an unsound project";
    uint64_t key =
        tw_hash(TW_HASH_START, saved->files.items[0]->bytes, saved->files.items[0]->size);
    tw_saved_free(saved);
    if (tw_table_get_number(&survey.seen, key))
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
    survey.is_frozen = strstr(at->file->path, "/frozen/");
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
    for (; *texts; texts++) {
        if (is_thorough() || survey.changes++ % STRIDE == 0)
            try_change(at, *texts);
    }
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

static const loader *reader_of(uint32_t fixture)
{
    const loaders *found = &survey.loaders[fixture];
    return found->own.open ? &found->own : &found->linking;
}

typedef enum {
    KEPT,
    REPORTED,
    REFUSED
} fate;

/* Puts `text` for the `old` that first follows `before`. */
static void expect_fate(fate expected, const char *file, const char *before, const char *old,
                        const char *text)
{
    uint32_t i = 0;
    while (i < all_fixtures().count && !strstr(all_fixtures().items[i]->path, file))
        i++;
    assert_true(i < all_fixtures().count);
    place at = {reader_of(i), all_fixtures().items[i]};
    const char *start = strstr(at.file->bytes, before);
    assert_non_null(start);
    assert_true(tw_starts_with(start + strlen(before), old));
    at.start = (size_t)(start - at.file->bytes) + strlen(before);
    at.end = at.start + strlen(old);
    size_t *const counts[] = {&survey.compared, &survey.reported, &survey.refused};
    size_t count = *counts[expected];
    try_change(&at, text);
    if (*counts[expected] != count + 1)
        fail_msg("%s, with %s after %s, has another fate", file, text, before);
}

/* Changes that a sample may pass over. */
static void rare_edits_are_kept_or_reported(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    const char *hall = "first/from_ldtk/odd_files/Hall.tmx";
    const char *odd = "carry_defined/odd.ldtk";
    expect_fate(REPORTED, "level_files/game/hut.ldtkl", "\"worldDepth\": ", "0", "3");
    expect_fate(REPORTED, hall, "type=\"Zone\" x=\"", "24", "5000000000");
    expect_fate(REPORTED, hall, "\"right-down\" width=\"", "6", "3");
    expect_fate(REPORTED, odd, "\"doc\":null,\"width\":", "16", "0");
    expect_fate(REPORTED, odd, "000000000003\",\"width\":", "16", "0");
    expect_fate(REPORTED, "from_twm/garden.tmx", "firstgid=\"", "1", "3");
    expect_fate(REPORTED, "from_twm/ldtk/garden.ldtk", "\"padding\": 0,\n\t\t\t\t\"tags\": ", "[]",
                "[\"z\"]");
    expect_fate(KEPT, "from_tiled/shore.ldtk", "KilledByOtherLayerUid\": 7", "", "0");
    expect_fate(REPORTED, "split/Cellar.ldtkl", "\"V_String\",\"params\":[\"", "Key", "");
    if (tw_find_format("unity"))
        expect_fate(KEPT, "Tiles/Garden.asset", "7673c8, type: 2}\n  ", "m_tiles", "z");
    expect_fate(KEPT, hall, "infinite=\"", "0", "1");
    expect_fate(KEPT, odd, "\"entities\":[{\"identifier\":\"", "Hero", "");
    expect_fate(KEPT, "pivots/pivots.tmx", "<image", "", " trans='000000'");
    expect_fate(KEPT, "added/hall.tmx", "</animation>\n </tile>\n <tile", "", " unknown='1'");
    expect_fate(KEPT, "split/Cellar.ldtkl", "\"d\":[11,0],\"a\":", "0.5", "0");
    expect_fate(REFUSED, "pivots/pivots.ldtk", "\"Small\",\"uid\":", "1", "5000000000");
}

static void a_changed_value_is_refused_or_gives_a_sound_project(void **state)
{
    for (uint32_t i = 0; i < all_fixtures().count; i++) {
        const memory_file *file = all_fixtures().items[i];
        const loader *reader = reader_of(i);
        if (reader->open && strlen(file->bytes) == file->size)
            change_values(reader, file);
    }
    printf(
        "%zu changes were refused and %zu loaded, of which %zu were converted and %zu compared.\n",
        survey.refused, survey.loaded, survey.converted, survey.compared);
    assert_true(survey.refused > 50 && survey.loaded > 50 &&
                (survey.compared > 10 || !TW_HAS_LIBPNG));
}

static int begin_survey(void **state)
{
    int failure = read_fixtures(state);
    survey.arena = tw_arena_make(NULL);
    survey.loaders = failure ? NULL : find_loaders();
    return failure;
}

static int end_survey(void **state)
{
    free(survey.loaders);
    tw_arena_free(&survey.arena);
    return free_fixtures(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rare_edits_are_kept_or_reported),
        cmocka_unit_test(a_changed_value_is_refused_or_gives_a_sound_project),
    };
    return cmocka_run_group_tests(tests, begin_survey, end_survey);
}
