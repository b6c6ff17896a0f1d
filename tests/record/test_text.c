/* Records as text, as other formats carry them. */
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/extras.h"
#include "model/project.h"
#include "model/properties.h"
#include "model/row.h"
#include "record/record.h"

typedef struct {
    uint32_t number;
    const char *label;
    tw_object object;
    tw_picture *picture;
    tw_tileset *tileset;
    tw_layer *layer;
} sample;

#define OWNER sample
static const tw_attribute sample_rows[] = {
    ROW(1, number, TW_KIND_UINT),
    ROW(2, label, TW_KIND_STRING),
    ROW(3, object, TW_KIND_STRUCT, .type = &tw_object_type),
    ROW(4, picture, TW_KIND_CHILD, .type = &tw_picture_type),
    ROW(5, tileset, TW_KIND_CHILD, .type = &tw_tileset_type),
    ROW(6, layer, TW_KIND_CHILD, .type = &tw_layer_type),
    TW_END_OF_ROWS,
};
static const tw_type sample_type = {"note", sizeof(sample), .attributes = sample_rows};

static tw_job job;
static tw_record_options options;
static tw_arena *const arena = &job.scratch;

static int begin(void **state)
{
    options = (tw_record_options){.job = &job};
    return !tw_job_begin(&job, NULL);
}

static int end(void **state)
{
    return !tw_job_end(&job, true, NULL);
}

#define JOB_TEST(function) cmocka_unit_test_setup_teardown(function, begin, end)

static sample new_sample(void)
{
    sample made;
    tw_record_reset(&sample_type, &made);
    return made;
}

static const char *to_text(const tw_type *type, const void *item, const void *base)
{
    const char *text = tw_record_to_text(&options, arena, type, item, base);
    assert_non_null(text);
    return text;
}

/* Gives the cause of the damage, or "". */
static const char *from_text(const tw_type *type, const char *text, void *item)
{
    const char *damage = NULL;
    assert_true(tw_record_from_text(&options, arena, type, text, item, &damage));
    assert_int_equal(job.error.code, TW_OK);
    return damage ? damage : "";
}

static sample there_and_back(const sample *original)
{
    sample back = new_sample();
    assert_string_equal(from_text(&sample_type, to_text(&sample_type, original, NULL), &back), "");
    return back;
}

static void text_and_fingerprint_are_fixed(void **state)
{
    sample item = new_sample();
    assert_string_equal(to_text(&sample_type, &item, NULL), "");
    item.number = 300;
    item.object.x = -2;
    assert_string_equal(to_text(&sample_type, &item, NULL), "tw1:AASsAg4CFAPaeWEk");

    uint64_t fingerprint = 0;
    assert_true(tw_record_fingerprint(&options, &sample_type, &item, &fingerprint));
    assert_int_equal(fingerprint, UINT64_C(0x8209B724F3DC16F4));

    sample back = there_and_back(&item);
    assert_int_equal(back.number, 300);
    assert_number_equal(back.object.x, -2);
    assert_number_equal(back.object.opacity, 1);
    assert_string_equal(back.label, "");
}

static void only_differences_from_a_base_are_stored(void **state)
{
    tw_object shown = *TW_DEFAULTS(tw_object);
    shown.name = "a long name that the editor shows";
    shown.rotation = 90;
    shown.text = TW_NEW(arena, tw_text);
    assert_true(TW_PUSH(arena, shown.points, ((tw_point){1, 2})));
    tw_object *real = tw_duplicate(arena, &tw_object_type, &shown);
    assert_string_equal(to_text(&tw_object_type, real, &shown), "");

    real->rotation = 0;
    real->points.count = 0;
    real->text->is_bold = true;
    const char *text = to_text(&tw_object_type, real, &shown);
    assert_int_equal(strlen(text), 24);

    tw_object edited = shown;
    edited.name = "renamed";
    assert_string_equal(from_text(&tw_object_type, text, &edited), "");
    assert_string_equal(edited.name, "renamed");
    assert_number_equal(edited.rotation, 0);
    assert_int_equal(edited.points.count, 0);
    assert_true(edited.text->is_bold);
    assert_false(shown.text->is_bold);
}

static void a_property_may_change_its_type(void **state)
{
    tw_property *shown = tw_property_new(arena, "n", TW_VALUE_INT);
    shown->as.integer = 7;
    const char *text =
        to_text(&tw_property_type, tw_property_new(arena, "n", TW_VALUE_FILE), shown);
    assert_string_equal(from_text(&tw_property_type, text, shown), "");
    assert_int_equal(shown->type, TW_VALUE_FILE);
    assert_string_equal(shown->as.string, "");
}

static bool omits_names(void *user, const tw_type *type, const tw_attribute *row)
{
    return type == &tw_object_type && strcmp(row->name, "name") == 0;
}

static void omitted_rows_are_neither_stored_nor_hashed(void **state)
{
    options.omits = omits_names;
    sample item = new_sample();
    item.object.name = "door";
    uint64_t fingerprint = 0;
    assert_string_equal(to_text(&sample_type, &item, NULL), "");
    assert_true(tw_record_fingerprint(&options, &sample_type, &item, &fingerprint));
    assert_int_equal(fingerprint, UINT64_C(0xCBF29CE484222325));
}

static const char *tileset_name(void *user, const tw_type *type, const void *thing)
{
    assert_ptr_equal(type, &tw_tileset_type);
    return ((const tw_tileset *)thing)->name;
}

static bool find_tileset(void *user, const tw_type *type, const char *key, void **thing)
{
    *thing = strcmp(key, ((tw_tileset *)user)->name) == 0 ? user : NULL;
    return true;
}

static void links_out_of_the_record_go_by_key(void **state)
{
    tw_tileset here = {.name = "grass"};
    tw_tileset there = {.name = "grass"};
    sample item = new_sample();
    item.object.tile = (tw_tile_ref){&here, 5, TW_FLIP_H};
    options = (tw_record_options){&job, NULL, &there, NULL, tileset_name, find_tileset};
    assert_ptr_equal(there_and_back(&item).object.tile.tileset, &there);

    there.name = "sand";
    assert_null(there_and_back(&item).object.tile.tileset);
    item.picture = &(tw_picture){&here, {0, 0, 8, 8}};
    sample back = new_sample();
    assert_string_equal(from_text(&sample_type, to_text(&sample_type, &item, NULL), &back),
                        "one picture has no tileset");
    assert_int_equal(back.object.tile.id, 0);
}

static void links_within_the_record_need_no_keys(void **state)
{
    sample item = new_sample();
    item.tileset = TW_NEW(arena, tw_tileset);
    item.picture = &(tw_picture){item.tileset, {0, 0, 8, 8}};
    sample back = there_and_back(&item);
    assert_non_null(back.tileset);
    assert_ptr_equal(back.picture->tileset, back.tileset);
}

static void cells_come_with_their_numbering(void **state)
{
    tw_cell cells[600];
    for (uint32_t i = 0; i < 600; i++)
        cells[i] = i < 400 ? TW_CELL_EMPTY : i | TW_FLIP_V;
    tw_numbering numbering = {{&(tw_range){0, 700, NULL, 9, 0}, 1, 0}};
    tw_chunk chunks[] = {{{-4, 2, 30, 20}, cells, &numbering}, {{0, 0, 1, 1}, cells, &numbering}};
    sample item = new_sample();
    item.layer = TW_NEW(arena, tw_layer);
    assert_true(TW_PUSH(arena, item.layer->chunks, chunks) &&
                TW_PUSH(arena, item.layer->chunks, chunks + 1));
    tw_chunk **back = there_and_back(&item).layer->chunks.items;
    assert_memory_equal(back[0]->cells, cells, sizeof cells);
    assert_int_equal(back[0]->numbering->ranges.items[0].first_local_id, 9);
    assert_ptr_equal(back[1]->numbering, back[0]->numbering);
}

static void paths_follow_the_file_that_holds_them(void **state)
{
    sample item = new_sample();
    assert_true(tw_add_extra(arena, &item.object.extras, TW_EXTRA_PATH, "x", "art", "a/art/p.png"));
    options.holder = "a/maps/m.tmx";
    const char *text = to_text(&sample_type, &item, NULL);
    options.holder = "b/maps/m.tmx";
    assert_string_equal(from_text(&sample_type, text, &item), "");
    assert_string_equal(tw_find_extra(item.object.extras, "x", "art"), "b/art/p.png");
}

static void long_records_are_deflated_if_that_helps(void **state)
{
    enum {
        LENGTH = 200000
    };
    char *label = tw_alloc(arena, LENGTH + 1, 1);
    sample item = new_sample();
    item.label = memset(label, 'a', LENGTH);
    assert_in_range(strlen(to_text(&sample_type, &item, NULL)), 100, 400);
    assert_string_equal(there_and_back(&item).label, label);

    for (uint32_t i = 0, noise = 1; i < LENGTH; i++, noise = noise * 1664525 + 1013904223)
        label[i] = (char)(1 + (noise >> 16) % 127);
    assert_string_equal(there_and_back(&item).label, label);
}

static void damage_is_named_and_changes_nothing(void **state)
{
    sample item = new_sample();
    item.label = "nine char";
    item.number = 1;
    const char *text = to_text(&sample_type, &item, NULL);
    sample back = new_sample();
    for (size_t i = 1; i < strlen(text); i++) {
        char *changed = tw_copy_text(arena, text, strlen(text));
        changed[i] = changed[i] == 'A' ? 'B' : 'A';
        assert_string_not_equal(from_text(&sample_type, changed, &back), "");
        assert_string_not_equal(from_text(&sample_type, tw_copy_text(arena, text, i), &back), "");
    }
    assert_int_equal(back.number, 0);
    assert_string_equal(from_text(&sample_type, "tw2:AAAA", &back),
                        "it is from a newer version of tileweave");
    assert_string_equal(from_text(&sample_type, "hello", &back), "it does not start with \"tw1:\"");
    assert_string_equal(from_text(&tw_object_type, text, &back.object),
                        "its checksum does not match");
}

static void *allocate_nothing(void *user, size_t size)
{
    return NULL;
}

static void lack_of_memory_is_not_damage(void **state)
{
    sample item = new_sample();
    item.label = "text";
    tw_arena empty = tw_arena_make(&(tw_allocator){.allocate = allocate_nothing});
    const char *damage = "unset";
    assert_false(tw_record_from_text(&options, &empty, &sample_type,
                                     to_text(&sample_type, &item, NULL), &item, &damage));
    assert_null(damage);
    assert_string_equal(item.label, "text");
}

static void fields_of_a_newer_version_are_skipped(void **state)
{
    sample item = new_sample();
    item.number = 4;
    item.label = "kept";
    item.object.x = 0.5;
    const tw_type older = {"note", sizeof(sample),
                           .attributes = (tw_attribute[]){sample_rows[1], TW_END_OF_ROWS}};
    sample back = new_sample();
    assert_string_equal(from_text(&older, to_text(&sample_type, &item, NULL), &back), "");
    assert_string_equal(back.label, "kept");
    assert_int_equal(job.notes.count, 1);
    assert_int_equal(job.notes.items[0]->warning, TW_WARNING_NEWER_VERSION);
    assert_int_equal(job.notes.items[0]->count, 2);
}

static void what_could_not_be_read_is_not_written(void **state)
{
    sample item = new_sample();
    item.object.x = NAN;
    assert_null(tw_record_to_text(&options, arena, &sample_type, &item, NULL));
    assert_string_equal(job.error.message, "\"x\" cannot be stored: it is not a finite number");
    tw_forgive(&job);
    item.label = "caf\xE9";
    assert_null(tw_record_to_text(&options, arena, &sample_type, &item, NULL));
    assert_string_equal(job.error.message, "\"label\" cannot be stored: it is not UTF-8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(text_and_fingerprint_are_fixed),
        JOB_TEST(only_differences_from_a_base_are_stored),
        JOB_TEST(a_property_may_change_its_type),
        JOB_TEST(omitted_rows_are_neither_stored_nor_hashed),
        JOB_TEST(links_out_of_the_record_go_by_key),
        JOB_TEST(links_within_the_record_need_no_keys),
        JOB_TEST(cells_come_with_their_numbering),
        JOB_TEST(paths_follow_the_file_that_holds_them),
        JOB_TEST(long_records_are_deflated_if_that_helps),
        JOB_TEST(damage_is_named_and_changes_nothing),
        JOB_TEST(lack_of_memory_is_not_damage),
        JOB_TEST(fields_of_a_newer_version_are_skipped),
        JOB_TEST(what_could_not_be_read_is_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
