#include "dump.h"

#include "support.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/table.h"
#include "base/text.h"
#include "model/cells.h"
#include "model/extras.h"
#include "model/project.h"
#include "model/walk.h"

typedef struct {
    tw_arena *arena;
    const char *holder;
    tw_buffer text;
    tw_table labels; /* Of what links may lead to. */
} dumper;

static void dump_struct(dumper *state, int depth, const tw_type *type, const void *item,
                        const void *defaults);

static void put_line(dumper *state, int depth, const char *name, const char *value)
{
    const char *line =
        tw_sprintf(state->arena, "%*s%s:%s%s\n", depth * 2, "", name, *value ? " " : "", value);
    assert_true(tw_buffer_add(&state->text, line, strlen(line)));
}

static bool label(void *context, const tw_type *type, void *item)
{
    dumper *state = context;
    return !type->is_linked ||
           tw_table_put_number(state->arena, &state->labels, TW_KEY(item),
                               tw_sprintf(state->arena, "#%zu", state->labels.count + 1));
}

static const char *label_of(const dumper *state, const void *item)
{
    const char *text = tw_table_get_number(&state->labels, TW_KEY(item));
    return text ? text : "";
}

static void dump_child(dumper *state, int depth, const tw_attribute *row, void *child)
{
    bool is_link = row->kind == TW_KIND_LINK || row->kind == TW_KIND_LINKS;
    if (is_link && *label_of(state, child)) {
        put_line(state, depth, row->name,
                 tw_sprintf(state->arena, "to %s", label_of(state, child)));
        return;
    }
    if (is_link) {
        assert_ptr_equal(row->type, &tw_numbering_type);
        assert_true(label(state, row->type, child));
    }
    put_line(state, depth, row->name, label_of(state, child));
    dump_struct(state, depth + 1, row->type, child, row->type->defaults);
}

static const char *scalar_text(dumper *state, const void *owner, const tw_attribute *row)
{
    char room[TW_NUMBER_SIZE];
    const char *text = tw_copy_string(state->arena, tw_scalar_text(owner, row, room));
    return row->kind == TW_KIND_PATH ? tw_path_link(state->arena, state->holder, text) : text;
}

static void dump_list(dumper *state, int depth, const tw_attribute *row, tw_any_list list)
{
    const char *scalars = "";
    for (size_t i = 0; i < list.count; i++) {
        if (row->kind != TW_KIND_ARRAY) {
            dump_child(state, depth, row, tw_get_pointer((void **)list.items + i));
            continue;
        }
        const char *item = (char *)list.items + i * row->type->size;
        if (*row->type->attributes->name) {
            put_line(state, depth, row->name, "");
            dump_struct(state, depth + 1, row->type, item, row->type->defaults);
        } else {
            scalars = tw_sprintf(state->arena, "%s%s%s", scalars, i ? "," : "",
                                 scalar_text(state, item, row->type->attributes));
        }
    }
    if (*scalars)
        put_line(state, depth, row->name, scalars);
}

static void dump_cells(dumper *state, int depth, const tw_chunk *chunk)
{
    size_t count = tw_area_size(chunk->area);
    for (size_t i = 0, start = 0; i < count; i++) {
        if (i + 1 < count && chunk->cells[i + 1] == chunk->cells[i])
            continue;
        put_line(state, depth, "cells",
                 tw_sprintf(state->arena, "%zu of %08X", i + 1 - start, chunk->cells[i]));
        start = i + 1;
    }
}

static void dump_extras(dumper *state, int depth, const tw_extra *extra)
{
    for (; extra; extra = extra->next) {
        const char *value = extra->kind == TW_EXTRA_PATH
                                ? tw_path_link(state->arena, state->holder, extra->value)
                                : extra->value;
        put_line(
            state, depth, "extra",
            tw_sprintf(state->arena, "%d %s %s=%s", extra->kind, extra->family, extra->key, value));
    }
}

/* `defaults` is NULL for a property's value, which is always shown. */
static void dump_row(dumper *state, int depth, const tw_attribute *row, const void *owner,
                     const void *defaults)
{
    const char *address = (const char *)owner + row->offset;
    if (tw_is_scalar(row)) {
        if (!defaults || !tw_scalars_equal(owner, defaults, row))
            put_line(state, depth, row->name, scalar_text(state, owner, row));
    } else if (row->kind == TW_KIND_STRUCT) {
        size_t before = state->text.size;
        put_line(state, depth, row->name, "");
        size_t after = state->text.size;
        dump_struct(state, depth + 1, row->type, address,
                    defaults ? (const char *)defaults + row->offset : row->type->defaults);
        tw_buffer_cut(&state->text, state->text.size == after ? before : state->text.size);
    } else if (row->kind == TW_KIND_CHILD || row->kind == TW_KIND_LINK) {
        if (tw_get_pointer(address))
            dump_child(state, depth, row, tw_get_pointer(address));
    } else if (row->kind == TW_KIND_VALUE) {
        dump_row(state, depth, tw_value_attribute(owner), owner, NULL);
    } else if (row->kind == TW_KIND_CELLS) {
        dump_cells(state, depth, owner);
    } else if (row->kind == TW_KIND_EXTRAS) {
        dump_extras(state, depth, tw_get_pointer(address));
    } else {
        dump_list(state, depth, row, tw_get_list(owner, row));
    }
}

static void dump_struct(dumper *state, int depth, const tw_type *type, const void *item,
                        const void *defaults)
{
    for (const tw_attribute *row = type->attributes; tw_is_row(row); row++) {
        if (type != &tw_project_type ||
            (!tw_equal(row->name, "format") && !tw_equal(row->name, "sources")))
            dump_row(state, depth, row, item, defaults);
    }
}

const char *dump_project(tw_project *project, const char *holder)
{
    tw_arena *arena = tw_project_arena(project);
    dumper state = {.arena = arena, .holder = holder, .text = tw_buffer_make(arena)};
    assert_true(tw_each_owned(&tw_project_type, project, NULL, label, &state));
    dump_struct(&state, 0, &tw_project_type, project, tw_project_type.defaults);
    const char *text = tw_copy_text(arena, state.text.bytes, state.text.size);
    tw_buffer_free(&state.text);
    return text;
}
