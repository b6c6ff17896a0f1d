/* Every fixture, cut short. It must be refused, or warned of, or give the same map. */
#include "loaders.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "config.h"
#include "image/bitmap.h"

enum {
    STRIDE = 101, /* Unless is_thorough, only these lengths are tried, and those near the ends. */
    NEAR = 3,
    IMAGE_HEADER = 64
};

static size_t cuts_tried;

/* What a map does with an image while it loads. */
static tw_project *open_image(trial *run, const char *path)
{
    tw_project *project = tw_project_new(&run->options, &run->error);
    if (tw_add_tileset(project, "Sheet", &(tw_sheet){path, 1, 1}, &run->options, &run->error))
        return project;
    tw_project_free(project);
    return NULL;
}

static bool is_image(const memory_file *file)
{
    static const char *const extensions[] = {"png",  "aseprite", "ase", "jpg",
                                             "webp", "gif",      "bmp", NULL};
    return tw_index_of(extensions, tw_path_extension(file->path)) >= 0;
}

/* The cost grows with the square of a file's size, so trying every length waits to be asked for. */
static bool is_tried(size_t length, size_t end)
{
    return is_thorough() || length % STRIDE == 0 || length < NEAR || end - length <= NEAR;
}

/* Unity's YAML and Godot's text have no closing mark, so a file of whole lines may be a whole file.
 * Without libpng, nothing but the header of an image is looked at. */
static bool can_show_cut(const memory_file *cut)
{
    bool has_no_mark = tw_starts_with(cut->bytes, "%YAML") || tw_starts_with(cut->bytes, "[gd_");
    if (!TW_HAS_LIBPNG && is_image(cut) && cut->size > IMAGE_HEADER)
        return false;
    return !has_no_mark || cut->bytes[cut->size - 1] != '\n';
}

static void begin_cut_trial(trial *run, const memory_file *cut)
{
    begin_trial(run);
    assert_true(TW_PUSH(&run->disk.arena, run->disk.saved, cut));
    cuts_tried++;
}

static const char *end_cut_trial(trial *run)
{
    run->disk.saved.count = 0;
    return end_trial(run);
}

/* A digest of its pixels, or 0 if it counts as unreadable or is said to be damaged. */
static uint64_t decode(const memory_file *file)
{
    trial run;
    tw_job job;
    tw_bitmap bitmap;
    begin_cut_trial(&run, file);
    assert_true(tw_job_begin(&job, &run.options));
    assert_true(tw_bitmap_load(&job, &(tw_image){.path = file->path}, &bitmap));
    size_t size = (size_t)bitmap.width * (size_t)bitmap.height * 4;
    bool is_whole = bitmap.pixels && job.notes.count == 0;
    uint64_t digest = is_whole ? tw_hash(TW_HASH_START, bitmap.pixels, size) : 0;
    assert_true(tw_job_end(&job, true, NULL));
    assert_null(end_cut_trial(&run));
    return digest;
}

static const char *judge_refusal(const tw_error *error, const loader *reader,
                                 const memory_file *cut)
{
    if (error->code == TW_OK || error->code == TW_ERROR_MEMORY)
        return "it fails without a cause";
    bool names_a_file = strstr(error->message, cut->path) || strstr(error->message, reader->path);
    return names_a_file ? NULL : "the error names neither file";
}

/* An image may lack its last bytes and still have all its pixels. */
static void try_cut(const loader *reader, const memory_file *cut, const tw_project *whole,
                    uint64_t usual_warnings)
{
    trial run;
    begin_cut_trial(&run, cut);
    tw_project *project = reader->open(&run, reader->path);
    const char *fault = project ? NULL : judge_refusal(&run.error, reader, cut);
    if (project && run.warning_digest == usual_warnings && can_show_cut(cut) &&
        *differences(project, whole) && !(is_image(cut) && decode(cut)))
        fault = "it is misread in silence";
    tw_project_free(project);
    const char *leak = end_cut_trial(&run);
    if (fault || leak)
        fail_msg("%s, cut to %zu bytes and read for %s: %s. %s", cut->path, cut->size, reader->path,
                 fault ? fault : leak, run.error.message);
}

static void try_cuts(const loader *reader, const memory_file *file)
{
    trial plain;
    begin_trial(&plain);
    tw_project *whole = reader->open(&plain, reader->path);
    size_t end = TW_MIN(reader->bytes_read + 1, file->size);
    for (size_t length = 0; length < end; length++) {
        if (is_tried(length, end))
            try_cut(reader, &(memory_file){file->path, file->bytes, length}, whole,
                    plain.warning_digest);
    }
    tw_project_free(whole);
    assert_null(end_trial(&plain));
}

static bool is_for_no_reader(const memory_file *file)
{
    static const char *const extensions[] = {"md", "txt", NULL};
    return tw_index_of(extensions, tw_path_extension(file->path)) >= 0 ||
           *tw_path_name(file->path) == '.' || (!TW_HAS_ZSTD && strstr(file->path, "zstd")) ||
           (!TW_HAS_PCRE2 && strstr(file->path, "patterns.world")) ||
           (!TW_HAS_LIBYAML && strstr(file->path, "/unity/"));
}

static void a_cut_file_is_never_misread(void **state)
{
    loaders *found = find_loaders();
    for (uint32_t i = 0; i < all_fixtures().count; i++) {
        const memory_file *file = all_fixtures().items[i];
        if (found[i].own.open)
            try_cuts(&found[i].own, file);
        if (found[i].linking.open)
            try_cuts(&found[i].linking, file);
        else if (is_image(file))
            try_cuts(&(loader){open_image, file->path, IMAGE_HEADER}, file);
        else if (!found[i].own.open && !is_for_no_reader(file))
            fail_msg("nothing reads %s: add the way to loaders.c", file->path);
    }
    free(found);
}

static bool is_copy(uint32_t index)
{
    const memory_file *file = all_fixtures().items[index];
    for (uint32_t i = 0; i < index; i++) {
        const memory_file *earlier = all_fixtures().items[i];
        if (earlier->size == file->size && memcmp(earlier->bytes, file->bytes, file->size) == 0)
            return true;
    }
    return false;
}

static void a_cut_image_is_never_misread(void **state)
{
    size_t decoded = 0;
    for (uint32_t i = 0; i < all_fixtures().count; i++) {
        const memory_file *file = all_fixtures().items[i];
        uint64_t whole = is_image(file) && !is_copy(i) ? decode(file) : 0;
        decoded += whole != 0;
        for (size_t length = 0; whole && length < file->size; length++) {
            memory_file cut = {file->path, file->bytes, length};
            uint64_t digest = is_tried(length, file->size) ? decode(&cut) : 0;
            if (digest && digest != whole)
                fail_msg("%s, cut to %zu bytes, gives other pixels", file->path, length);
        }
    }
    /* Aseprite files need no libpng. */
    assert_true(decoded >= (TW_HAS_LIBPNG ? 10 : 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_file_is_never_misread),
        cmocka_unit_test(a_cut_image_is_never_misread),
    };
    int failures = cmocka_run_group_tests(tests, read_fixtures, free_fixtures);
    printf("%zu cuts were tried.\n", cuts_tried);
    return failures;
}
