#include "common/xml/read.h"
#include "base/text.h"
#include "common/rpg/editor_art.h"
#include "rpgxml/rpgxml.h"

/* The elements that hold others. */
typedef enum {
    IN_DOCUMENT,
    IN_ROOT,
    IN_METADATA,
    IN_TILE_DATA,
    IN_LAYER,
    IN_TILES,
    CONTAINER_COUNT
} container;

static const tw_attribute root_fields[] = {
    {"TileMapWidth", TW_KIND_INT, offsetof(tw_rpg_tree, width)},
    {"TileMapHeight", TW_KIND_INT, offsetof(tw_rpg_tree, height)},
    TW_END_OF_ROWS,
};
static const tw_attribute metadata_fields[] = {
    {"version", TW_KIND_STRING, offsetof(tw_rpg_tree, version)},
    {"compressedTileData", TW_KIND_CUSTOM}, /* The editor ignores it too. */
    TW_END_OF_ROWS,
};
static const tw_attribute tiles_fields[] = {{"int", TW_KIND_INT}, TW_END_OF_ROWS};
static const tw_attribute no_fields[] = {TW_END_OF_ROWS};

static const struct {
    const char *name;
    container parent;
    const tw_attribute *fields;
} containers[CONTAINER_COUNT] = {
    [IN_DOCUMENT] = {"", IN_DOCUMENT, no_fields},
    [IN_ROOT] = {TW_RPGXML_ROOT, IN_DOCUMENT, root_fields},
    [IN_METADATA] = {"Metadata", IN_ROOT, metadata_fields},
    [IN_TILE_DATA] = {"TileData", IN_ROOT, no_fields},
    [IN_LAYER] = {"TileLayer", IN_TILE_DATA, tw_rpg_layer_fields},
    [IN_TILES] = {"Tiles", IN_LAYER, tiles_fields},
};

typedef struct {
    tw_job *job;
    const char *path;
    tw_rpg_tree tree;
    tw_rpg_layer *layer;
    container place;
    const tw_attribute *field; /* The one whose text is being gathered. */
    tw_buffer text;
    size_t skipped_depth; /* Inside an unknown element. */
} parser;

static bool enter(parser *self, container place)
{
    self->place = place;
    if (place == IN_LAYER)
        self->layer = tw_rpg_add_layer(&self->job->scratch, &self->tree);
    return place != IN_LAYER || self->layer;
}

static bool on_start(void *context, const tw_xml_element *element)
{
    parser *self = context;
    if (self->skipped_depth)
        return ++self->skipped_depth;
    if (self->field)
        return tw_fail(self->job, TW_ERROR_INVALID, "<%s> holds a value, and cannot hold <%.60s>",
                       self->field->name, element->name);
    self->field = tw_find_attribute(containers[self->place].fields, element->name);
    tw_buffer_cut(&self->text, 0);
    if (self->field)
        return true;
    for (container child = IN_ROOT; child < CONTAINER_COUNT; child++) {
        if (containers[child].parent == self->place &&
            tw_equal(containers[child].name, element->name))
            return enter(self, child);
    }
    if (self->place == IN_DOCUMENT)
        return tw_fail(self->job, TW_ERROR_INVALID,
                       "the root is <%.60s>, and an RPG Map Editor map has <" TW_RPGXML_ROOT ">",
                       element->name);
    tw_pass_over(self->job, self->path, self->path, 1,
                 "the unknown element <%.60s> in <%s> is passed over", element->name,
                 containers[self->place].name);
    self->skipped_depth = 1;
    return true;
}

static bool on_text(void *context, const char *text, size_t length)
{
    parser *self = context;
    if (self->field)
        return tw_buffer_add(&self->text, text, length);
    for (size_t i = 0; !self->skipped_depth && i < length; i++) {
        if (!tw_xml_is_space(text[i]))
            return tw_fail(self->job, TW_ERROR_INVALID, "<%s> holds elements, and cannot hold text",
                           containers[self->place].name);
    }
    return true;
}

static const char *trimmed_text(tw_buffer *text)
{
    while (text->size && tw_xml_is_space(text->bytes[text->size - 1]))
        tw_buffer_cut(text, text->size - 1);
    return text->size ? text->bytes + strspn(text->bytes, " \t\r\n") : "";
}

static bool set_value(void *target, const tw_attribute *field, const char *text)
{
    if (field->kind == TW_KIND_ENUM)
        return tw_set_named(target, field, text);
    bool is_true = strcasecmp(text, "true") == 0;
    if (field->kind == TW_KIND_BOOL && (is_true || strcasecmp(text, "false") == 0))
        return tw_set_number(target, field, is_true);
    double number = 0;
    return tw_parse_double(text, &number) && tw_set_number(target, field, number);
}

static bool read_field(parser *self, const tw_attribute *field, void *target)
{
    static const char *const expectations[] = {
        [TW_KIND_BOOL] = "true or false",
        [TW_KIND_INT] = "a whole number of 32 bits",
        [TW_KIND_DOUBLE] = "a number",
        [TW_KIND_ENUM] = "Ground, Overlay, Objects or FogOfWar",
    };
    if (field->kind == TW_KIND_CUSTOM)
        return true;
    if (field->kind == TW_KIND_STRING) {
        const char *copy =
            tw_copy_string(&self->job->scratch, self->text.size ? self->text.bytes : "");
        tw_set_pointer((char *)target + field->offset, copy);
        return copy != NULL;
    }
    const char *text = trimmed_text(&self->text);
    return set_value(target, field, text) ||
           tw_fail(self->job, TW_ERROR_INVALID, "<%s> should be %s, not \"%.60s\"", field->name,
                   expectations[field->kind], text);
}

static bool end_field(parser *self, const tw_attribute *field)
{
    if (self->place == IN_TILES) {
        int32_t entry = 0;
        return read_field(self, field, &entry) &&
               TW_PUSH(&self->job->scratch, self->layer->runs, entry);
    }
    if (self->place != IN_LAYER)
        return read_field(self, field, &self->tree);
    self->layer->has_fields = true;
    return read_field(self, field, self->layer);
}

static bool on_end(void *context, const char *name)
{
    (void)name;
    parser *self = context;
    const tw_attribute *field = self->field;
    self->field = NULL;
    if (field)
        return end_field(self, field);
    if (self->skipped_depth)
        self->skipped_depth--;
    else
        self->place = containers[self->place].parent;
    return true;
}

static bool on_comment(void *context, const char *text)
{
    (void)text;
    const parser *self = context;
    tw_pass_over(self->job, self->path, self->path, 1, "comments are passed over");
    return true;
}

bool tw_rpgxml_read(tw_reader *reader)
{
    static const tw_xml_handlers handlers = {on_start, on_text, on_end, on_comment};
    parser self = {reader->job, reader->input->path, .text = tw_buffer_make(reader->arena)};
    bool succeeded = tw_xml_parse(reader->input, &handlers, &self);
    tw_buffer_free(&self.text);
    tw_rpg_art *art = succeeded ? tw_rpg_editor_art(reader) : NULL;
    return art && tw_rpg_add_map(reader, art, &self.tree);
}
