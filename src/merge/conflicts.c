/* Telling the caller where the sides disagree. */
#include "merge/merging.h"

#include "base/buffer.h"

tw_merge_side tw_winner(const tw_merging *merge)
{
    return merge->job->options.on_conflict == TW_CONFLICT_THEIRS ? TW_THEIRS : TW_OURS;
}

bool tw_marks_conflicts(const tw_merging *merge)
{
    return merge->job->options.on_conflict <= TW_CONFLICT_MARK;
}

const char *tw_place_of(tw_merging *merge, tw_match *match)
{
    const tw_subject *subject = tw_subject_of(merge, match, TW_OURS, TW_THEIRS);
    return subject ? tw_diff_where(merge->scratch, subject) : NULL;
}

bool tw_add_mark(tw_merging *merge, tw_mark mark)
{
    tw_conflict *told = &mark.told;
    told->count = TW_MAX(mark.cells.count, 1);
    TW_CHECK(told->where && told->what && told->base && told->ours && told->theirs);
    if (merge->visit)
        merge->visit(merge->user, told);
    return !tw_marks_conflicts(merge) || TW_PUSH(merge->scratch, merge->marks, mark);
}

bool tw_add_conflict(tw_merging *merge, tw_match *match, const char *what,
                     const char *const values[TW_VERSIONS])
{
    tw_conflict told = {tw_place_of(merge, match), what, values[TW_BASE], values[TW_OURS],
                        values[TW_THEIRS]};
    return tw_add_mark(merge, (tw_mark){match, told});
}

static const char *value_text(tw_arena *arena, const void *item, const tw_attribute *field);

static const char *shape_text(tw_arena *arena, const tw_object *shape)
{
    const tw_attribute *rows = tw_object_type.attributes;
    const char *kind = tw_diff_value_text(arena, shape, tw_find_attribute(rows, "shape"));
    const char *points = value_text(arena, shape, tw_find_attribute(rows, "points"));
    TW_CHECK(kind && points);
    return tw_sprintf(arena, "%s of %g x %g at (%g, %g)%s%s", kind, shape->width, shape->height,
                      shape->x, shape->y, shape->points.count ? " through " : "",
                      shape->points.count ? points : "");
}

/* Unlike the diff's, this text is whole, since a mark may be all that is left of theirs. */
static const char *value_text(tw_arena *arena, const void *item, const tw_attribute *field)
{
    if (!item)
        return "";
    if (field->kind == TW_KIND_VALUE && ((const tw_property *)item)->is_null)
        return "null";
    field = field->kind == TW_KIND_VALUE ? tw_value_attribute(item) : field;
    if (field->kind == TW_KIND_STRING)
        return tw_sprintf(arena, "\"%s\"",
                          (const char *)tw_get_pointer(tw_diff_field(item, field)));
    bool is_collision = field->kind == TW_KIND_CHILD && field->type == &tw_layer_type;
    if (is_collision && ((const tw_tile *)item)->collision) {
        item = ((const tw_tile *)item)->collision;
        field = tw_find_attribute(tw_layer_type.attributes, "objects");
    }
    if (field->kind != TW_KIND_ARRAY && field->kind != TW_KIND_CHILDREN)
        return tw_diff_value_text(arena, item, field);
    tw_any_list list = tw_get_list(item, field);
    if (field->type->size == 1)
        return tw_sprintf(arena, "%u bytes", list.count);
    tw_buffer text = tw_buffer_make(arena);
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < list.count; i++) {
        const void *member = tw_diff_item(list, field, i);
        const char *label =
            is_collision ? shape_text(arena, member) : tw_diff_label(arena, field->type, member);
        succeeded = label && tw_buffer_add(&text, ", ", i ? 2 : 0) &&
                    tw_buffer_add(&text, label, strlen(label));
    }
    const char *joined = succeeded ? tw_sprintf(arena, "[%s]", list.count ? text.bytes : "") : NULL;
    tw_buffer_free(&text);
    return joined;
}

bool tw_add_field_conflict(tw_merging *merge, tw_match *match, const tw_attribute *field)
{
    const char *values[TW_VERSIONS];
    for (int side = 0; side < TW_VERSIONS; side++)
        values[side] = value_text(merge->scratch, match->items[side], field);
    return tw_add_conflict(
        merge, match,
        field->kind == TW_KIND_VALUE ? "value" : tw_diff_words(merge->scratch, field->name),
        values);
}

bool tw_add_deletion_conflict(tw_merging *merge, tw_match *match, const char *deed)
{
    if (match->type == &tw_property_type)
        return tw_add_field_conflict(merge, match,
                                     tw_find_attribute(tw_property_type.attributes, "as"));
    const char *values[] = {"", match->items[TW_OURS] ? deed : "deleted",
                            match->items[TW_THEIRS] ? deed : "deleted"};
    return tw_add_conflict(merge, match, tw_diff_words(merge->scratch, match->type->name), values);
}
