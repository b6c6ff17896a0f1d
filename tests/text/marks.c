#include "marks.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "model/row.h"
#include "model/walk.h"

/* `type` is that of the struct which has `row`. */
typedef void text_visitor(void *context, const tw_type *type, const tw_attribute *row,
                          const char **text);

typedef struct {
    text_visitor *visit;
    void *context;
} text_walk;

static bool is_text_list(const tw_attribute *row)
{
    return row->kind == TW_KIND_ARRAY && row->type == &tw_string_item_type;
}

bool holds_users_text(const tw_attribute *row)
{
    static const char *const ours[] = {"format", "kind", "sources", NULL};
    return (row->kind == TW_KIND_STRING || is_text_list(row)) && !(row->flags & TW_IS_IDENTITY) &&
           tw_index_of(ours, row->name) < 0;
}

static bool visit_rows(void *context, const tw_type *type, void *item)
{
    const text_walk *walk = context;
    for (const tw_attribute *next = type->attributes; tw_is_row(next); next++) {
        const tw_attribute *row = next->kind == TW_KIND_VALUE ? tw_value_attribute(item) : next;
        void *address = (char *)item + row->offset;
        if (!holds_users_text(row))
            continue;
        tw_string_list one = {address, 1};
        const tw_string_list *list = is_text_list(row) ? address : &one;
        for (uint32_t i = 0; i < list->count; i++)
            walk->visit(walk->context, type, next, &list->items[i]);
    }
    return true;
}

static void each_text(tw_project *project, text_visitor *visit, void *context)
{
    tw_each_owned(&tw_project_type, project, NULL, visit_rows, &(text_walk){visit, context});
}

typedef struct {
    tw_arena *arena;
    const char *mark;
    const char *list;
} marker;

static void add_mark(void *context, const tw_type *type, const tw_attribute *row, const char **text)
{
    const marker *state = context;
    if (**text)
        *text = tw_sprintf(state->arena, "%s%s%s", state->mark, *text, state->mark);
}

void mark_texts(tw_project *project, const char *mark)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        project->tilesets.items[i]->path = "";
    for (uint32_t i = 0; i < project->templates.count; i++)
        project->templates.items[i]->path = "";
    each_text(project, add_mark, &(marker){tw_project_arena(project), mark});
}

static void list_if_marked(void *context, const tw_type *type, const tw_attribute *row,
                           const char **text)
{
    marker *state = context;
    size_t length = strlen(*text);
    size_t edge = strlen(state->mark);
    if (length > 2 * edge && strncmp(*text, state->mark, edge) == 0 &&
        tw_equal(*text + length - edge, state->mark) && !(row->flags & TW_IS_STORAGE))
        state->list = tw_sprintf(state->arena, "%s%s.%s=%.*s\n", state->list, type->name, row->name,
                                 (int)(strstr(*text + edge, state->mark) - *text - (ptrdiff_t)edge),
                                 *text + edge);
}

const char *list_marked(tw_project *project, const char *mark)
{
    marker state = {tw_project_arena(project), mark, ""};
    each_text(project, list_if_marked, &state);
    return state.list;
}
