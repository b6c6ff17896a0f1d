/* Fills a project with one of everything in the schema, then changes each field in turn. A field
 * that is added to the model is thereby tested too. */
#include <string.h>

#include "base/names.h"
#include "base/text.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/walk.h"
#include "support.h"

typedef struct {
    tw_project *original, *changed;
    bool has_iids;
    size_t changes;
    const char *missed;
} trial;

static void *field_of(void *item, const tw_attribute *attribute)
{
    return (char *)item + attribute->offset;
}

static void fill(tw_arena *arena, const tw_type *type, void *item, int depth);

static void *make(tw_arena *arena, const tw_type *type, int depth)
{
    void *item = type->defaults ? tw_copy(arena, type->defaults, 1, type->size)
                                : tw_alloc(arena, 1, type->size);
    assert_non_null(item);
    fill(arena, type, item, depth + 1);
    return item;
}

static void fill_field(tw_arena *arena, void *item, const tw_attribute *attribute, int depth)
{
    void *field = field_of(item, attribute);
    if (attribute->kind == TW_KIND_STRING || attribute->kind == TW_KIND_PATH) {
        tw_set_pointer(field, "a");
    } else if (attribute->flags & TW_IS_IDENTITY) {
        assert_true(tw_set_number(item, attribute, 7));
    } else if (attribute->kind == TW_KIND_STRUCT) {
        fill(arena, attribute->type, field, depth);
    } else if (attribute->kind == TW_KIND_CHILD) {
        tw_set_pointer(field, make(arena, attribute->type, depth));
    } else if (attribute->kind == TW_KIND_ARRAY) {
        tw_set_list(item, attribute, (tw_any_list){make(arena, attribute->type, depth), 1});
    } else if (attribute->kind == TW_KIND_CHILDREN) {
        void *child = make(arena, attribute->type, depth);
        tw_set_list(item, attribute, (tw_any_list){tw_copy(arena, &child, 1, sizeof child), 1});
    }
}

/* Chunks have tests of their own, and groups would nest without end. */
static void fill(tw_arena *arena, const tw_type *type, void *item, int depth)
{
    for (const tw_attribute *attribute = type->attributes; tw_is_row(attribute); attribute++) {
        bool nests = attribute->type == type && depth > 2;
        if (!(attribute->flags & TW_IS_STORAGE) && attribute->type != &tw_chunk_type && !nests)
            fill_field(arena, item, attribute, depth);
    }
    if (type == &tw_tile_ref_type)
        ((tw_tile_ref *)item)->id = 1;
}

static bool clear_iid(void *context, const tw_type *type, void *item)
{
    (void)context;
    if (type == &tw_layer_type)
        ((tw_layer *)item)->iid = "";
    if (type == &tw_object_type)
        ((tw_object *)item)->iid = "";
    return true;
}

static tw_project *full_project(bool has_iids)
{
    tw_project *project = new_project();
    fill(tw_project_arena(project), &tw_project_type, project, 0);
    assert_true(has_iids || tw_each_owned(&tw_project_type, project, NULL, clear_iid, NULL));
    return project;
}

/* Fields that mean nothing in this project. test_meaning.c covers the pivot. */
static bool is_exempt(const trial *run, const tw_type *type, const void *item, const char *field)
{
    static const char *const grid[] = {"width", "height", "cell_width", "cell_height", NULL};
    if (type != &tw_layer_type && type != &tw_object_type)
        return false;
    const tw_layer *collision = run->changed->tilesets.items[0]->tiles.items[0]->collision;
    return tw_equal(field, run->has_iids ? "id" : "iid") || tw_equal(field, "pivot") ||
           (item == collision && tw_index_of(grid, field) >= 0);
}

static void expect_difference(trial *run, const tw_type *type, const tw_attribute *attribute)
{
    run->changes++;
    if (*differences(run->original, run->changed) && *differences(run->changed, run->original))
        return;
    tw_arena *arena = tw_project_arena(run->original);
    const char *name = tw_sprintf(arena, " %s.%s ", type->name, attribute->name);
    if (!strstr(run->missed, name))
        run->missed = tw_sprintf(arena, "%s%s", run->missed, name + 1);
}

static void change_scalar(void *item, const tw_attribute *attribute)
{
    void *field = field_of(item, attribute);
    char room[TW_NUMBER_SIZE];
    if (attribute->kind == TW_KIND_STRING || attribute->kind == TW_KIND_PATH)
        tw_set_pointer(field, "b");
    else if (attribute->kind == TW_KIND_BOOL)
        *(bool *)field = !*(bool *)field;
    else if (attribute->kind == TW_KIND_COLOR)
        *(tw_color *)field = (tw_color){1, 2, 3, 4, true};
    else if (attribute->kind == TW_KIND_ENUM)
        assert_true(tw_set_named(item, attribute, tw_name_at(attribute->names, 1, room)));
    else
        assert_true(tw_set_number(item, attribute, 5));
}

/* False for a field that is not changed as a whole. */
static bool change(tw_arena *arena, void *item, const tw_attribute *attribute)
{
    void *field = field_of(item, attribute);
    switch (attribute->kind) {
    case TW_KIND_CHILD:
        tw_set_pointer(field, NULL);
        return true;
    case TW_KIND_LINK:
        tw_set_pointer(field, make(arena, attribute->type, 0));
        return true;
    case TW_KIND_ARRAY:
    case TW_KIND_CHILDREN:
        if (!tw_get_list(item, attribute).count)
            return false;
        tw_set_list(item, attribute, (tw_any_list){0});
        return true;
    case TW_KIND_EXTRAS:
        return tw_add_extra(arena, field, TW_EXTRA_TEXT, "any", "key", "value");
    default:
        if (tw_is_scalar(attribute))
            change_scalar(item, attribute);
        return tw_is_scalar(attribute);
    }
}

static void try_each_field(trial *run, const tw_type *type, void *item);

static void try_inside(trial *run, void *item, const tw_attribute *attribute)
{
    void *field = field_of(item, attribute);
    bool is_list = attribute->kind == TW_KIND_ARRAY || attribute->kind == TW_KIND_CHILDREN;
    void *first = is_list ? tw_get_list(item, attribute).items : NULL;
    if (attribute->kind == TW_KIND_STRUCT)
        try_each_field(run, attribute->type, field);
    else if (attribute->kind == TW_KIND_CHILD)
        try_each_field(run, attribute->type, tw_get_pointer(field));
    else if (first)
        try_each_field(run, attribute->type,
                       attribute->kind == TW_KIND_ARRAY ? first : tw_get_pointer(first));
}

static void try_each_field(trial *run, const tw_type *type, void *item)
{
    tw_arena *arena = tw_project_arena(run->changed);
    const void *saved = tw_copy(arena, item, 1, type->size);
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        const tw_attribute *attribute = row->kind == TW_KIND_VALUE ? tw_value_attribute(item) : row;
        if (attribute->flags & TW_IS_STORAGE || is_exempt(run, type, item, attribute->name))
            continue;
        if (change(arena, item, attribute))
            expect_difference(run, type, attribute);
        memcpy(item, saved, type->size);
        try_inside(run, item, attribute);
    }
}

static void expect_every_change_found(bool has_iids)
{
    trial run = {full_project(has_iids), full_project(has_iids), has_iids, 0, " "};
    assert_string_equal(differences(run.original, run.changed), "");
    try_each_field(&run, &tw_project_type, run.changed);
    assert_string_equal(differences(run.original, run.changed), "");
    assert_true(run.changes > 600);
    assert_string_equal(run.missed, " ");
}

static void finds_a_change_to_any_field(void **state)
{
    (void)state;
    expect_every_change_found(false);
    expect_every_change_found(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(finds_a_change_to_any_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
