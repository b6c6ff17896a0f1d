/* Holds the tables of tags in docs/twm.md and docs/carried.md to the code. */
#include "support.h"

#include "base/names.h"
#include "base/text.h"
#include "carry/brushes/records.h"
#include "ldtk/carried.h"
#include "model/project.h"
#include "record/rows.h"
#include "tiled/carried.h"

typedef struct {
    tw_arena *arena;
    const char *page, *table;
    tw_table seen;
    size_t lines, missing;
} checker;

static const char *describe_kind(tw_arena *arena, const tw_attribute *row)
{
    static const char *const names[TW_KIND_CUSTOM + 1] = {
        [TW_KIND_BOOL] = "bool",   [TW_KIND_CHOICE] = "bool",
        [TW_KIND_BYTE] = "byte",   [TW_KIND_INT] = "int",
        [TW_KIND_UINT] = "uint",   [TW_KIND_INT64] = "int64",
        [TW_KIND_FLOAT] = "float", [TW_KIND_DOUBLE] = "double",
        [TW_KIND_COLOR] = "color", [TW_KIND_STRING] = "text",
        [TW_KIND_PATH] = "path",   [TW_KIND_VALUE] = "value",
        [TW_KIND_CELLS] = "cells", [TW_KIND_EXTRAS] = "list of extra",
    };
    if (names[row->kind])
        return names[row->kind];
    if (row->kind == TW_KIND_ENUM) {
        const char *text = "one of";
        char room[TW_NUMBER_SIZE];
        for (size_t i = 0; tw_has_name_at(row->names, i); i++)
            text =
                tw_sprintf(arena, "%s%s %s", text, i ? "," : "", tw_name_at(row->names, i, room));
        return text;
    }
    if (row->kind == TW_KIND_STRUCT)
        return row->type->name;
    if (row->kind == TW_KIND_CHILD || row->kind == TW_KIND_LINK)
        return tw_sprintf(arena, "%s %s", row->kind == TW_KIND_LINK ? "link to" : "optional",
                          row->type->name);
    tw_attribute item = tw_item_row(row);
    if (item.kind == TW_KIND_BYTE)
        return "bytes";
    return tw_sprintf(arena, "list of %s",
                      item.kind == TW_KIND_CHILD ? row->type->name : describe_kind(arena, &item));
}

/* "" for one that is all zero or empty. */
static const char *describe_default(tw_arena *arena, const tw_attribute *row, const void *defaults)
{
    char room[TW_NUMBER_SIZE];
    if (tw_is_scalar(row)) {
        const char *text = tw_scalar_text(defaults, row, room);
        bool is_zero = tw_equal(text, "0") || tw_equal(text, "false") ||
                       (row->kind == TW_KIND_ENUM && tw_name_index(row->names, text) == 0);
        return is_zero ? "" : tw_copy_string(arena, text);
    }
    const char *text = "";
    if (row->kind != TW_KIND_STRUCT)
        return text;
    const void *own = tw_ldtk_new_record(arena, row->type);
    for (const tw_attribute *part = row->type->attributes; tw_is_row(part); part++) {
        const char *value = describe_default(arena, part, tw_row_address(defaults, row));
        if (!tw_equal(value, describe_default(arena, part, own)))
            text = tw_sprintf(arena, "%s%s%s %s", text, *text ? ", " : "", part->name, value);
    }
    return text;
}

static void check_line(checker *state, const tw_type *type, const tw_attribute *row)
{
    const char *value = describe_default(state->arena, row, tw_ldtk_new_record(state->arena, type));
    const char *line =
        tw_sprintf(state->arena, "\n| %s | %u | %s | %s | %s%s|\n", type->name, row->tag, row->name,
                   describe_kind(state->arena, row), value, *value ? " " : "");
    state->lines++;
    if (!strstr(state->table, line)) {
        print_error("Add to the table of tags in %s: %s", state->page, line + 1);
        state->missing++;
    }
}

static void check_type(checker *state, const tw_type *type)
{
    if (!type || !*type->attributes->name || tw_table_get(&state->seen, type->name))
        return;
    assert_true(tw_table_put(state->arena, &state->seen, type->name, state));
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        assert_int_not_equal(row->tag, TW_TAG_ID);
        for (const tw_attribute *earlier = type->attributes; earlier < row; earlier++)
            assert_int_not_equal(earlier->tag, row->tag);
        if (tw_row_is_stored(&(tw_record_options){0}, type, row))
            check_line(state, type, row);
    }
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++)
        check_type(state, tw_is_scalar(row) ? NULL : row->type);
}

static void open_page(checker *state, const char *page)
{
    state->page = page;
    state->table =
        strstr(read_file(fixture(tw_sprintf(state->arena, "../%s", page)), NULL), "\n## Tags\n");
    state->lines = 0;
    assert_non_null(state->table);
}

static void close_page(const checker *state)
{
    size_t lines = 0;
    for (const char *at = strstr(state->table, "\n| "); at; at = strstr(at + 1, "\n| "))
        lines++;
    assert_int_equal(state->missing, 0);
    assert_int_equal(lines, state->lines + 1); /* With the heading. */
}

static void the_tables_have_every_tag_and_no_other(void **state)
{
    static const tw_type *const carried[] = {
        &tw_tiled_project_record_type, &tw_tiled_tileset_record_type, &tw_tiled_map_record_type,
        &tw_tiled_layer_record_type,   &tw_tiled_object_record_type,  &tw_ldtk_project_record_type,
        &tw_ldtk_level_record_type,    &tw_ldtk_entity_record_type,   &tw_brushes_record_type,
        &tw_brush_cells_record_type,   &tw_fog_record_type,           &tw_values_record_type};
    checker check = {.arena = tw_project_arena(new_project())};
    open_page(&check, "docs/twm.md");
    check_type(&check, &tw_project_type);
    for (tw_value_type type = TW_VALUE_STRING; type <= TW_VALUE_LIST; type++)
        check_type(&check, tw_value_attribute(&(tw_property){.type = type})->type);
    check_type(&check, &tw_stored_extra_type);
    close_page(&check);

    open_page(&check, "docs/carried.md");
    for (size_t i = 0; i < TW_COUNT_OF(carried); i++)
        check_type(&check, carried[i]);
    close_page(&check);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(the_tables_have_every_tag_and_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
