/* Walking the grammar over JSON. Keys come in any order, so children wait for the attributes. */
#include "base/speed.h"
#include "tiled/read/read.h"

enum {
    PROPERTIES = TW_TILED_MAX_CHILDREN,
    PROPERTY_TYPES,
    PLACE_COUNT
};

typedef struct {
    const cJSON *waiting[PLACE_COUNT]; /* Those that are not attributes: the children first. */
    uint64_t met_rows, met_places;
} members;

typedef struct {
    tw_tiled_file *file;
    tw_tiled_frame *frame;
    tw_tiled_json_reader *read;
    const tw_tiled_node *node;
} item_walk;

static bool visit_item(void *context, const tw_json *json, const cJSON *item)
{
    const item_walk *walk = context;
    bool succeeded = walk->read ? walk->read(walk->file, walk->frame, json, item)
                                : tw_tiled_visit(walk->file, walk->frame, walk->node, json, item);
    return succeeded || tw_json_locate(json, item);
}

bool tw_tiled_each(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                   const cJSON *array, tw_tiled_json_reader *read)
{
    item_walk walk = {file, frame, read};
    return tw_json_each(json, array, visit_item, &walk);
}

static bool read_attribute(tw_tiled_file *file, tw_tiled_frame *frame, const tw_attribute *row,
                           const tw_json *json, const cJSON *value)
{
    if (value->type == cJSON_String)
        return tw_tiled_set_text(file, frame, row, value->valuestring);
    if (row->flags & (TW_TILED_TEXT_ONLY | TW_TILED_NOT_READ))
        return true;
    frame->seen |= value->type == cJSON_NULL ? 0 : row->flags;
    return tw_tiled_set_json(file, tw_tiled_row_owner(frame, row), row, json, value);
}

/* Where a member waits for its turn, or NULL if it is unknown. */
static const cJSON **find_place(const tw_tiled_frame *frame, const char *key, members *found)
{
    if (frame->properties && tw_equal(key, "properties"))
        return &found->waiting[PROPERTIES];
    if (frame->properties && tw_equal(key, "propertytypes"))
        return &found->waiting[PROPERTY_TYPES];
    const tw_tiled_child *children = frame->node->children;
    for (size_t i = 0; children && (*children[i].element || *children[i].key); i++) {
        if (*children[i].key && tw_equal(children[i].key, key))
            return &found->waiting[i];
    }
    return NULL;
}

/* Objects have the same keys over and over, so the row that a key's first letters led to last time
 * is tried first. */
static const tw_attribute *find_row(tw_tiled_file *file, const tw_tiled_frame *frame,
                                    const char *key)
{
    const tw_attribute *rows = frame->node->attributes;
    size_t mixed = (uint8_t)key[0] * 5U + (uint8_t)key[*key != 0] + (uintptr_t)rows / sizeof *rows;
    tw_tiled_likely_row *likely = &file->likely_rows[mixed % TW_COUNT_OF(file->likely_rows)];
    if (likely->rows == rows && tw_equal(likely->row->name, key))
        return likely->row;
    const tw_attribute *row = tw_tiled_find_row(file, frame, key);
    if (row)
        *likely = (tw_tiled_likely_row){rows, row};
    return row;
}

static bool read_member(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                        const cJSON *member, members *found)
{
    const tw_attribute *row = TW_TAKES_SHORTCUTS ? find_row(file, frame, member->string)
                                                 : tw_tiled_find_row(file, frame, member->string);
    if (row) {
        tw_json_warn_if_repeated(json, member, (size_t)(row - frame->node->attributes),
                                 &found->met_rows);
        return read_attribute(file, frame, row, json, member);
    }
    const cJSON **place = find_place(frame, member->string, found);
    if (place) {
        tw_json_warn_if_repeated(json, member, (size_t)(place - found->waiting),
                                 &found->met_places);
        *place = cJSON_IsNull(member) ? NULL : member;
        return true;
    }
    const char *text = tw_json_print(json, member, &file->job->scratch);
    return text && tw_tiled_keep_unknown(file, frame, member->string, text);
}

static bool is_empty(const cJSON *value)
{
    if (cJSON_IsString(value))
        return !value->valuestring[0];
    if (cJSON_IsNumber(value))
        return value->valuedouble == 0;
    return !value->child && !cJSON_IsRaw(value) && !cJSON_IsTrue(value);
}

/* Exporters in Lua and PHP cannot tell an empty list from an empty object, or from nothing. What
 * has content is left for its reader to refuse. */
static bool is_empty_of_wrong_type(const tw_tiled_file *file, const cJSON *value, int wanted_types)
{
    TW_CHECK(!(value->type & wanted_types) && is_empty(value));
    tw_tiled_warn(file, "\"%s\" has a value of the wrong type, and counts as left out",
                  value->string);
    return true;
}

static int types_of(const tw_tiled_child *child)
{
    if (child->is_list)
        return cJSON_Array;
    return child->read_json ? ~0 : cJSON_Object;
}

static bool read_children(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                          const members *found)
{
    const cJSON *properties = found->waiting[PROPERTIES];
    if (properties && !is_empty_of_wrong_type(file, properties, cJSON_Array | cJSON_Object))
        TW_CHECK(tw_tiled_read_json_properties(file, frame, json, properties,
                                               found->waiting[PROPERTY_TYPES]));
    const tw_tiled_child *children = frame->node->children;
    for (size_t i = 0; children && (*children[i].element || *children[i].key); i++) {
        const cJSON *value = found->waiting[i];
        if (!value || is_empty_of_wrong_type(file, value, types_of(&children[i])))
            continue;
        item_walk walk = {file, frame, children[i].read_json, children[i].node};
        TW_CHECK(children[i].is_list ? tw_json_each(json, value, visit_item, &walk)
                                     : visit_item(&walk, json, value));
    }
    return true;
}

static bool read_object(tw_tiled_file *file, tw_tiled_frame *frame)
{
    const tw_json *json = frame->json;
    members found = {0};
    for (const cJSON *member = frame->object->child; member; member = member->next)
        TW_CHECK(read_member(file, frame, json, member, &found) || tw_json_locate(json, member));
    return frame->unread & TW_IS_KEY ||
           (tw_tiled_start(file, frame) && read_children(file, frame, json, &found) &&
            tw_tiled_finish(file, frame));
}

bool tw_tiled_visit(tw_tiled_file *file, tw_tiled_frame *parent, const tw_tiled_node *node,
                    const tw_json *json, const cJSON *object)
{
    tw_tiled_frame frame;
    TW_CHECK(tw_json_expect_object(json, object) && tw_tiled_open(file, &frame, node, parent));
    frame.json = json;
    frame.object = object;
    tw_tiled_frame *outer = file->frame;
    file->frame = &frame;
    bool succeeded = read_object(file, &frame);
    file->frame = outer;
    return succeeded;
}

/* Old files have no "type", so their keys must tell. */
static tw_tiled_kind kind_of(const cJSON *root)
{
    static const struct {
        char key[24];
        tw_tiled_kind kind;
    } signs[] = {
        {"layers", TW_TILED_MAP},
        {"orientation", TW_TILED_MAP},
        {"tilesets", TW_TILED_MAP},
        {"object", TW_TILED_TEMPLATE},
        {"tilewidth", TW_TILED_TILESET},
        {"tiles", TW_TILED_TILESET},
        {"maps", TW_TILED_WORLD_FILE},
        {"patterns", TW_TILED_WORLD_FILE},
        {"folders", TW_TILED_PROJECT},
        {"propertyTypes", TW_TILED_PROJECT},
        {"objectTypesFile", TW_TILED_PROJECT},
        {"onlyShowAdjacentMaps", TW_TILED_WORLD_FILE},
    };
    for (size_t i = 0; i < TW_COUNT_OF(signs); i++) {
        if (tw_json_get(root, signs[i].key))
            return signs[i].kind;
    }
    return cJSON_IsArray(root) ? TW_TILED_OBJECT_TYPES : TW_TILED_UNKNOWN;
}

static bool walk_root(tw_tiled_file *file, const tw_json *json)
{
    const tw_tiled_node *node = tw_tiled_root_node(file, kind_of(json->root));
    TW_CHECK(node);
    if (file->kind != TW_TILED_OBJECT_TYPES)
        return tw_tiled_visit(file, NULL, node, json, json->root);
    tw_tiled_frame frame;
    item_walk walk = {file, &frame, NULL, &tw_tiled_object_type_node};
    return tw_tiled_open(file, &frame, node, NULL) &&
           tw_json_each(json, json->root, visit_item, &walk);
}

bool tw_tiled_walk_json(tw_tiled_file *file, tw_input *input)
{
    static const char *const bulk_keys[] = {"data", "objects", NULL};
    tw_json json;
    bool succeeded = tw_json_parse(input, file->arena, bulk_keys, &json);
    succeeded = succeeded && (walk_root(file, &json) || tw_locate(file->job, "%s", file->path));
    tw_json_free(&json);
    return succeeded;
}
