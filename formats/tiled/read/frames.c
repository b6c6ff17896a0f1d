/* The life of an element, which is the same in both syntaxes. */
#include "base/path.h"
#include "model/properties.h"
#include "tiled/read/read.h"

bool tw_tiled_invalid(const tw_tiled_file *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tw_vfail(file->job, TW_ERROR_INVALID, format, arguments);
    va_end(arguments);
    return false;
}

static bool make_target(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_tiled_node *node = frame->node;
    const tw_tiled_frame *parent = frame->parent;
    if (parent && !node->type) {
        frame->target = parent->target;
        frame->extras = parent->extras;
        return true;
    }
    char *target =
        parent ? tw_copy(file->arena, node->type->defaults, 1, node->type->size) : file->root;
    TW_CHECK(target);
    frame->target = target;
    frame->extras = node->extras_at ? (void *)(target + node->extras_at) : NULL;
    frame->properties = node->properties_at ? (void *)(target + node->properties_at) : NULL;
    if (!parent || parent->node->type != node->type)
        return true;
    frame->depth = parent->depth + 1;
    return tw_check_depth(file->job, frame->depth);
}

bool tw_tiled_open(tw_tiled_file *file, tw_tiled_frame *frame, const tw_tiled_node *node,
                   tw_tiled_frame *parent)
{
    frame->node = node;
    frame->parent = parent;
    frame->properties = NULL;
    frame->depth = 0;
    frame->seen = frame->unread = 0;
    frame->aside = tw_tiled_no_aside;
    return make_target(file, frame) && (!node->open || node->open(file, frame));
}

bool tw_tiled_start(tw_tiled_file *file, tw_tiled_frame *frame)
{
    if (frame->unread & TW_IS_KEY)
        return true;
    TW_CHECK(!frame->node->start || frame->node->start(file, frame));
    return !(frame->seen & TW_TILED_SETTING) ||
           tw_tiled_keep_settings(file->arena, &frame->aside, frame->extras);
}

bool tw_tiled_finish(tw_tiled_file *file, tw_tiled_frame *frame)
{
    if (frame->unread & TW_IS_KEY)
        return true;
    uint32_t count = frame->properties ? frame->properties->count : 0;
    if (count > 1) {
        TW_CHECK(tw_drop_repeated_properties(file->arena, frame->properties));
        if (frame->properties->count < count)
            TW_TILED_PASS_OVER(file,
                               "of properties with one name, all but the last are passed over");
    }
    return !frame->node->finish || frame->node->finish(file, frame);
}

const tw_attribute *tw_tiled_find_row(const tw_tiled_file *file, const tw_tiled_frame *frame,
                                      const char *name)
{
    uint32_t other_syntax = file->is_json ? TW_TILED_XML_ONLY : TW_TILED_JSON_ONLY;
    for (const tw_attribute *row = frame->node->attributes; tw_is_row(row); row++) {
        if (tw_equal(row->name, name))
            return row->flags & other_syntax ? NULL : row;
    }
    return NULL;
}

void *tw_tiled_row_owner(tw_tiled_frame *frame, const tw_attribute *row)
{
    return row->flags & TW_TILED_ASIDE ? &frame->aside : frame->target;
}

static bool set_string(void *field, const char *text)
{
    TW_CHECK(text);
    *(const char **)field = text;
    return true;
}

const char *tw_tiled_resolve(const tw_tiled_file *file, const char *link)
{
    link = tw_path_from_file_url(&file->job->scratch, link);
    const char *path = link ? tw_path_resolve(file->arena, file->path, link) : NULL;
    tw_tiled_deferred *deferred = file->load->deferred;
    if (!path || !deferred || !tw_starts_with(link, ".."))
        return path;
    link = tw_copy_string(file->arena, link);
    TW_CHECK(link && TW_PUSH(file->arena, deferred->climbing_links, link) &&
             TW_PUSH(file->arena, deferred->climbing_links, path));
    return path;
}

bool tw_tiled_set_text(tw_tiled_file *file, tw_tiled_frame *frame, const tw_attribute *row,
                       const char *text)
{
    /* Empty text counts as left out, but a key or a size of 0 would be a wrong guess. */
    if ((!text[0] && !(row->flags & (TW_IS_KEY | TW_MARK_RECT))) || row->flags & TW_TILED_NOT_READ)
        return true;
    void *owner = tw_tiled_row_owner(frame, row);
    if (row->kind < TW_KIND_STRING && !tw_tiled_set_scalar(file, owner, row, text))
        return !(row->flags & TW_IS_REQUIRED);
    frame->seen |= row->flags;
    void *field = (char *)owner + row->offset;
    if (row->kind == TW_KIND_PATH)
        return set_string(field, tw_tiled_resolve(file, text));
    return row->kind != TW_KIND_STRING ||
           set_string(field,
                      row->flags & TW_TILED_ASIDE ? text : tw_copy_string(file->arena, text));
}

bool tw_tiled_keep_unknown(const tw_tiled_file *file, const tw_tiled_frame *frame, const char *key,
                           const char *value)
{
    /* What links to a project's types leaves the rest of that file where it is. */
    if ((file->kind == TW_TILED_PROJECT && !TW_IS_ALONE(file->job)) ||
        file->kind == TW_TILED_OBJECT_TYPES)
        return true;
    if (!frame || !frame->node->extras_at) {
        TW_TILED_PASS_OVER(file, "unknown \"%s\" is passed over", key);
        return true;
    }
    const char *family = file->is_json ? TW_TILED_JSON : TW_TILED_XML;
    if (file->kind == TW_TILED_WORLD_FILE)
        family = TW_TILED_WORLD;
    return tw_add_extra(file->arena, frame->extras, TW_EXTRA_TEXT, family, key, value);
}

bool tw_tiled_gather_text(tw_tiled_file *file, const char *text, size_t length)
{
    return tw_buffer_add(&file->text, text, length);
}

bool tw_tiled_take_class(const tw_tiled_file *file, const tw_tiled_frame *frame,
                         const char **class_name)
{
    const char *name = frame->aside.class_name;
    if (!name[0])
        return true;
    if (!(*class_name)[0])
        TW_CHECK(tw_add_extra(file->arena, frame->extras, TW_EXTRA_SPELLING, TW_TILED_SETTINGS,
                              TW_TILED_SAYS_CLASS, ""));
    return set_string(class_name, tw_copy_string(file->arena, name));
}
