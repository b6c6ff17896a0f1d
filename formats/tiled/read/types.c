/* The classes and enums of a .tiled-project, and the object types that came before them. */
#include "tiled/classes.h"
#include "tiled/read/read.h"

static bool read_file(tw_tiled_load *load, const char *path, tw_tiled_kind kind)
{
    tw_tiled_linked_file link = {load, path, kind, load->reader->project};
    TW_CHECK(tw_tiled_ask_cache(&link));
    if (link.is_read)
        return true;
    tw_input input;
    TW_CHECK(tw_input_open(load->reader->job, path, TW_INPUT_PIECE, &input));
    bool succeeded = tw_tiled_read_input(load, &input, kind, load->reader->project);
    tw_input_close(&input);
    return succeeded;
}

/* Classes. Their members are read as properties, which become the fields' defaults. */

static bool open_type(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_project *project = file->root;
    tw_class *type = frame->target;
    type->uses = frame->node->variant;
    frame->properties = tw_alloc(&file->job->scratch, 1, sizeof *frame->properties);
    return frame->properties && TW_PUSH(file->arena, project->classes, type);
}

static bool read_uses(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                      const cJSON *value)
{
    (void)file;
    tw_class *type = frame->target;
    tw_string_list names = {0};
    TW_CHECK(tw_json_strings(json, value, &names));
    type->uses = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        int bit = TW_INDEX_IN(tw_tiled_class_uses, names.items[i]);
        type->uses |= bit < 0 ? 0 : 1U << bit;
    }
    return true;
}

static bool finish_class(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_class *type = frame->target;
    for (uint32_t i = 0; i < frame->properties->count; i++) {
        tw_property *member = frame->properties->items[i];
        tw_field *field = TW_NEW(file->arena, tw_field);
        TW_CHECK(field && TW_PUSH(file->arena, type->fields, field));
        field->name = member->name;
        field->type = member->type;
        field->type_name = member->type_name;
        field->default_value = member;
    }
    return true;
}

static const tw_tiled_child class_children[] = {
    {"property", "members", .node = &tw_tiled_property_node, .is_list = true},
    {"", "useAs", .read_json = read_uses},
    {""},
};
static const tw_tiled_node class_node = {tw_tiled_class_rows, class_children,
                                         TW_MAKES(tw_class),  .variant = TW_USE_PROPERTY,
                                         .open = open_type,   .finish = finish_class};
const tw_tiled_node tw_tiled_object_type_node = {
    tw_tiled_class_rows, class_children,
    TW_MAKES(tw_class),  .variant = TW_USE_OBJECT | TW_USE_TILE,
    .open = open_type,   .finish = finish_class};

static const tw_tiled_child object_types_children[] = {
    {"objecttype", "", .node = &tw_tiled_object_type_node},
    {""},
};
const tw_tiled_node tw_tiled_object_types_node = {tw_tiled_no_rows, object_types_children};

/* Enums */

static bool open_enum(tw_tiled_file *file, tw_tiled_frame *frame)
{
    tw_project *project = file->root;
    return TW_PUSH(file->arena, project->enums, (tw_enum *)frame->target);
}

static bool read_enum_value(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                            const cJSON *name)
{
    tw_enum *type = frame->target;
    tw_enum_value *value = TW_NEW(file->arena, tw_enum_value);
    return value &&
           tw_tiled_set_json(file, &value->name, &(tw_attribute){"a value", TW_KIND_STRING}, json,
                             name) &&
           TW_PUSH(file->arena, type->values, value);
}

static const tw_tiled_child enum_children[] = {
    {"", "values", .is_list = true, .read_json = read_enum_value},
    {""},
};
static const tw_tiled_node enum_node = {tw_tiled_enum_rows, enum_children, TW_MAKES(tw_enum),
                                        .open = open_enum};

/* The project */

/* No map refers to a type's id, so it matters only to a project file that is taken alone. */
static bool read_id(const tw_tiled_file *file, const tw_json *json, const cJSON *type, int32_t *uid)
{
    tw_project *project = file->root;
    if (!TW_IS_ALONE(file->job))
        return true;
    TW_CHECK(tw_json_int(json, tw_json_get(type, "id"), uid));
    project->next_uid = TW_MAX(project->next_uid, TW_MIN(*uid, INT32_MAX - 1) + 1);
    return true;
}

static bool read_type(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                      const cJSON *value)
{
    const tw_project *project = file->root;
    const char *kind = cJSON_GetStringValue(tw_json_get(value, "type"));
    if (!kind || tw_equal(kind, "enum"))
        return tw_tiled_visit(file, frame, &enum_node, json, value) &&
               read_id(file, json, value, &project->enums.items[project->enums.count - 1]->uid);
    if (tw_equal(kind, "class"))
        return tw_tiled_visit(file, frame, &class_node, json, value) &&
               read_id(file, json, value, &project->classes.items[project->classes.count - 1]->uid);
    TW_TILED_PASS_OVER(file, "a custom type of the unknown kind \"%s\" is passed over", kind);
    return true;
}

/* Read twice: a default may be of a class that comes later, whose members' types it needs. */
static bool read_types(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                       const cJSON *value)
{
    tw_project *project = file->root;
    uint32_t class_count = project->classes.count;
    uint32_t enum_count = project->enums.count;
    TW_CHECK(tw_tiled_each(file, frame, json, value, read_type) &&
             tw_tiled_index_classes(&file->job->scratch, project, &file->load->classes));
    project->classes.count = class_count;
    project->enums.count = enum_count;
    return tw_tiled_each(file, frame, json, value, read_type);
}

static bool read_object_types(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                              const cJSON *value)
{
    if (TW_IS_ALONE(file->job)) {
        const char *text = tw_json_print(json, value, &file->job->scratch);
        return text && tw_tiled_keep_unknown(file, frame, value->string, text);
    }
    const char *path = "";
    tw_attribute row = tw_make_row(value->string, TW_KIND_PATH);
    TW_CHECK(tw_tiled_set_json(file, &path, &row, json, value));
    if (!path[0] || read_file(file->load, path, TW_TILED_OBJECT_TYPES))
        return true;
    TW_CHECK(file->job->error.code == TW_ERROR_NOT_FOUND);
    tw_forgive(file->job);
    tw_tiled_warn(file, "the object types file \"%s\" is missing", path);
    return true;
}

/* As a child, so that it comes after the types. */
static bool read_properties(tw_tiled_file *file, tw_tiled_frame *frame, const tw_json *json,
                            const cJSON *value)
{
    frame->properties = &((tw_project *)file->root)->properties;
    return tw_tiled_read_json_properties(file, frame, json, value, NULL);
}

static const tw_tiled_child project_children[] = {
    {"", "propertyTypes", .read_json = read_types},
    {"", "objectTypesFile", .read_json = read_object_types},
    {"", "properties", .read_json = read_properties},
    {""},
};
const tw_tiled_node tw_tiled_project_node = {tw_tiled_no_rows, project_children,
                                             .extras_at = offsetof(tw_project, extras)};

bool tw_tiled_read_project(tw_tiled_load *load, const char *path)
{
    return read_file(load, path, TW_TILED_PROJECT);
}
