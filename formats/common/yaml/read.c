#include "common/yaml/read.h"

#include <yaml.h>

#include "base/mishap.h"
#include "base/names.h"
#include "base/text.h"
#include "common/yaml/surrogates.h"

typedef struct {
    tw_job *job;
    const char *path;
    size_t first_line;
    const char *text;
    yaml_parser_t parser;
    yaml_event_t event;
    tw_arena brief;
    tw_table holders; /* For each key, the last mapping that had it. */
} parser;

static bool fail_at(const parser *self, yaml_mark_t mark, const char *cause)
{
    tw_fail(self->job, TW_ERROR_INVALID, "invalid YAML: %s", cause);
    return tw_locate(self->job, "%s: line %zu", self->path, self->first_line + mark.line);
}

static bool advance(parser *self)
{
    yaml_event_delete(&self->event);
    if (yaml_parser_parse(&self->parser, &self->event))
        return true;
    yaml_mark_t mark = self->parser.problem_mark;
    /* For bytes that are not text, libyaml gives only an offset. */
    if (self->parser.error == YAML_READER_ERROR)
        mark.line += tw_line_at(self->text, self->text + self->parser.problem_offset) - 1;
    return self->parser.error != YAML_MEMORY_ERROR && fail_at(self, mark, self->parser.problem);
}

static const char *copy_scalar(parser *self)
{
    const yaml_event_t *event = &self->event;
    TW_CHECK(event->type == YAML_SCALAR_EVENT ||
             fail_at(self, event->start_mark, "a plain value was expected"));
    const char *text = (const char *)event->data.scalar.value;
    TW_CHECK(strlen(text) == event->data.scalar.length ||
             fail_at(self, event->start_mark, "text cannot hold the character \\0"));
    return tw_copy_string(&self->job->scratch, text);
}

static bool note_repeated_keys(parser *self, tw_yaml *mapping)
{
    for (uint32_t i = 0; i < mapping->items.count; i++) {
        const tw_yaml *item = mapping->items.items[i];
        if (tw_table_get(&self->holders, item->key) == mapping)
            tw_warn(self->job, TW_WARNING_ODD_VALUE, self->path, 1,
                    "the key \"%s\" is given twice in one object, and only one counts", item->key);
        TW_CHECK(tw_table_put(&self->brief, &self->holders, item->key, mapping));
    }
    return true;
}

/* Starts on the node's first event, and ends on its last. */
static const tw_yaml *read_node(parser *self, const char *key, size_t depth)
{
    tw_arena *scratch = &self->job->scratch;
    tw_yaml *node = tw_alloc(scratch, 1, sizeof *node);
    TW_CHECK(node && tw_check_depth(self->job, depth));
    *node = (tw_yaml){key, .path = self->path, self->first_line + self->event.start_mark.line};
    bool is_mapping = self->event.type == YAML_MAPPING_START_EVENT;
    if (!is_mapping && self->event.type != YAML_SEQUENCE_START_EVENT) {
        node->text = copy_scalar(self);
        return node->text ? node : NULL;
    }
    while (advance(self)) {
        if (self->event.type == (is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT))
            return !is_mapping || note_repeated_keys(self, node) ? node : NULL;
        const char *item_key = is_mapping ? copy_scalar(self) : "";
        TW_CHECK(item_key && (!is_mapping || advance(self)));
        const tw_yaml *item = read_node(self, item_key, depth + 1);
        TW_CHECK(item && TW_PUSH(scratch, node->items, item));
    }
    return NULL;
}

static const tw_yaml *read_document(parser *self)
{
    do {
        TW_CHECK(advance(self));
    } while (self->event.type == YAML_STREAM_START_EVENT ||
             self->event.type == YAML_DOCUMENT_START_EVENT);
    return read_node(self, "", 0);
}

const tw_yaml *tw_yaml_parse(tw_job *job, const char *text, const char *path, size_t first_line)
{
    text = tw_yaml_join_surrogates(&job->scratch, text);
    parser self = {job, path, first_line, text, .brief = tw_arena_make(&job->scratch.allocator)};
    TW_CHECK(text && yaml_parser_initialize(&self.parser));
    yaml_parser_set_input_string(&self.parser, (const unsigned char *)text, strlen(text));
    const tw_yaml *root = read_document(&self);
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.parser);
    tw_arena_free(&self.brief);
    return root;
}

const tw_yaml *tw_yaml_get(const tw_yaml *node, const char *keys)
{
    size_t length = strcspn(keys, ".");
    for (uint32_t i = 0; node && i < node->items.count; i++) {
        const tw_yaml *item = node->items.items[i];
        if (strncmp(item->key, keys, length) == 0 && !item->key[length])
            return keys[length] ? tw_yaml_get(item, keys + length + 1) : item;
    }
    return NULL;
}

const char *tw_yaml_text(const tw_yaml *node, const char *keys)
{
    node = tw_yaml_get(node, keys);
    return node && node->text ? node->text : "";
}

tw_yaml_list tw_yaml_items(const tw_yaml *node, const char *keys)
{
    node = tw_yaml_get(node, keys);
    return node ? node->items : (tw_yaml_list){0};
}

bool tw_yaml_fail(tw_job *job, const tw_yaml *node, const char *cause)
{
    tw_fail(job, TW_ERROR_INVALID, "%s %s", *node->key ? node->key : "the entry", cause);
    return tw_locate(job, "%s: line %zu", node->path, node->line);
}

static bool set_number(void *target, const tw_attribute *field, double number)
{
    if (field->kind != TW_KIND_ENUM)
        return tw_set_number(target, field, number);
    char room[TW_NUMBER_SIZE];
    for (uint32_t i = 0; tw_has_name_at(field->names, i); i++) {
        if (number == i)
            return tw_set_named(target, field, tw_name_at(field->names, i, room));
    }
    return false;
}

bool tw_yaml_set(tw_job *job, const tw_yaml *scalar, const tw_attribute *field, void *target)
{
    if (!scalar)
        return true;
    if (!scalar->text)
        return tw_yaml_fail(job, scalar, "must be a single value");
    if (field->kind == TW_KIND_STRING) {
        tw_set_pointer((char *)target + field->offset, scalar->text);
        return true;
    }
    double number = 0;
    bool is_number = tw_parse_double(scalar->text, &number);
    if (is_number && set_number(target, field, number))
        return true;
    const char *cause = tw_sprintf(&job->scratch, "is \"%.40s\", which is %s", scalar->text,
                                   is_number ? "out of range" : "not a number");
    return cause && tw_yaml_fail(job, scalar, cause);
}

bool tw_yaml_read(tw_job *job, const tw_yaml *node, const tw_attribute *fields, void *target)
{
    for (; tw_is_row(fields); fields++) {
        const tw_yaml *scalar = tw_yaml_get(node, fields->name);
        if (!scalar && fields->flags & TW_IS_REQUIRED) {
            const char *cause = tw_sprintf(&job->scratch, "has no %s", fields->name);
            return cause && tw_yaml_fail(job, node, cause);
        }
        TW_CHECK(tw_yaml_set(job, scalar, fields, target));
    }
    return true;
}
