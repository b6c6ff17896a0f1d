/* A .tiled-project. It also holds somebody's folders, commands and types, so the text of the one
 * that is there is copied, and only our types and properties are put into it. */
#include "base/path.h"
#include "common/json_read.h"
#include "common/json_scan.h"
#include "io/found_types.h"
#include "tiled/write/replaced_types.h"

/* What Tiled writes for a new project. */
static const char new_project[] = "{\n"
                                  "    \"automappingRulesFile\": \"\",\n"
                                  "    \"commands\": [\n"
                                  "    ],\n"
                                  "    \"extensionsPath\": \"extensions\",\n"
                                  "    \"folders\": [\n"
                                  "        \".\"\n"
                                  "    ],\n"
                                  "    \"properties\": [\n"
                                  "    ],\n"
                                  "    \"propertyTypes\": [\n"
                                  "    ]\n"
                                  "}\n";

/* An enum, a class or a property of ours. */
typedef struct entry {
    const tw_enum *enum_type;
    const tw_class *class_type;
    const tw_property *property;
    struct entry *namesake; /* The next one of the same name. */
    bool is_placed;
} entry;

/* The entries that belong under one key of the file. */
typedef struct {
    const char *key;
    entry *entries;
    size_t count;
    tw_table by_name;
    bool is_in_file;
} section;

typedef struct {
    tw_tiled_out *out;
    const tw_json *json;
    const char *copied; /* The old text has been dealt with up to here. */
    bool has_moved;     /* The old text is that of another file. */
    tw_tiled_type_changes changes;
    section sections[2];
    tw_table replacements; /* Entries by the address of the node that they replace. */
    tw_table taken_ids;
    uint32_t last_id;
} editor;

static bool list_entries(editor *edit)
{
    const tw_project *project = edit->out->writer->project;
    tw_arena *scratch = &edit->out->job->scratch;
    section *properties = &edit->sections[0];
    section *types = &edit->sections[1];
    *properties = (section){"properties", .count = project->properties.count};
    *types =
        (section){"propertyTypes", .count = (size_t)project->enums.count + project->classes.count};
    properties->entries = tw_alloc(scratch, properties->count, sizeof(entry));
    types->entries = tw_alloc(scratch, types->count, sizeof(entry));
    TW_CHECK(properties->entries && types->entries);
    for (size_t i = properties->count; i-- > 0;) {
        entry *own = &properties->entries[i];
        own->property = project->properties.items[i];
        TW_CHECK(tw_table_put(scratch, &properties->by_name, own->property->name, own));
    }
    for (size_t i = types->count; i-- > 0;) {
        entry *own = &types->entries[i];
        if (i < project->enums.count)
            own->enum_type = project->enums.items[i];
        else
            own->class_type = project->classes.items[i - project->enums.count];
        const char *name = own->enum_type ? own->enum_type->name : own->class_type->name;
        own->namesake = tw_table_get(&types->by_name, name);
        TW_CHECK(tw_table_put(scratch, &types->by_name, name, own));
    }
    return true;
}

/* Line ends are left to the save, as for any other file. */
static void copy_up_to(editor *edit, const char *end)
{
    while (edit->copied < end) {
        const char *skipped = memchr(edit->copied, '\r', (size_t)(end - edit->copied));
        const char *stop = skipped ? skipped : end;
        tw_put_bytes(edit->out->stream, edit->copied, (size_t)(stop - edit->copied));
        edit->copied = skipped ? skipped + 1 : end;
    }
}

static void cut_out(editor *edit, const tw_span *value)
{
    copy_up_to(edit, value->start);
    edit->copied = value->end;
}

/* Steps through a container's text along with its nodes. */
static bool find_text(const editor *edit, const tw_span *container, const cJSON *node,
                      tw_json_item *item)
{
    return tw_json_next_item(container, item) ||
           tw_json_fail(edit->json, node, "this is not valid JSON");
}

/* Types and properties */

/* The id of a type in the file, or 0. */
static uint32_t id_of(const cJSON *type)
{
    const cJSON *id = tw_json_get(type, "id");
    bool is_usable =
        id && cJSON_IsNumber(id) && id->valuedouble >= 1 && id->valuedouble <= INT32_MAX;
    return is_usable ? (uint32_t)id->valuedouble : 0;
}

static uint32_t free_id(editor *edit)
{
    while (tw_table_get_number(&edit->taken_ids, ++edit->last_id)) {
    }
    return edit->last_id;
}

/* `old` is what it replaces, or NULL. */
static bool put_entry(editor *edit, const entry *own, const cJSON *old)
{
    tw_tiled_out *out = edit->out;
    out->json.depth = 2;
    if (own->property) {
        tw_tiled_put_property(out, own->property);
        return true;
    }
    uint32_t id = id_of(old) ? id_of(old) : free_id(edit);
    tw_json_begin_object(&out->json, NULL, TW_JSON_HELD);
    if (own->enum_type)
        tw_tiled_put_enum(out, own->enum_type, id);
    else
        TW_CHECK(tw_tiled_put_class(out, own->class_type, id));
    for (const cJSON *member = old ? old->child : NULL; member; member = member->next) {
        if (tw_tiled_is_type_key(member->string))
            continue;
        const char *text = tw_json_print(edit->json, member, &out->job->scratch);
        TW_CHECK(text);
        tw_json_put_raw(&out->json, member->string, text);
    }
    tw_json_end(&out->json);
    return true;
}

/* Finds the entry that replaces each old one. An enum and a class may share a name, so a first
 * pass pairs those of the same kind. */
static bool pair_entries(editor *edit, const section *part, const cJSON *array, bool by_kind)
{
    for (const cJSON *old = array->child; old; old = old->next) {
        const char *name = cJSON_GetStringValue(tw_json_get(old, "name"));
        const char *kind = cJSON_GetStringValue(tw_json_get(old, "type"));
        bool is_class = kind && tw_equal(kind, "class");
        entry *own = name ? tw_table_get(&part->by_name, name) : NULL;
        while (own && (own->is_placed || (by_kind && is_class != (own->class_type != NULL))))
            own = own->namesake;
        if (!own || tw_table_get_number(&edit->replacements, TW_KEY(old)))
            continue;
        own->is_placed = true;
        TW_CHECK(
            tw_table_put_number(&edit->out->job->scratch, &edit->replacements, TW_KEY(old), own));
    }
    return true;
}

/* The file keeps its own text for what it has already. */
static bool is_unchanged(const editor *edit, const entry *own)
{
    if (own->property)
        return tw_tiled_is_stored_already(&edit->changes.properties, own->property->name);
    return tw_tiled_is_stored_already(&edit->changes.types, own->enum_type ? own->enum_type->name
                                                                           : own->class_type->name);
}

/* Adds the entries that replaced nothing, after `count` others. */
static bool append_entries(editor *edit, section *part, size_t count)
{
    for (size_t i = 0; i < part->count; i++) {
        if (part->entries[i].is_placed)
            continue;
        part->entries[i].is_placed = true;
        tw_put(edit->out->stream, count++ > 0 ? ",\n        " : "\n        ");
        TW_CHECK(put_entry(edit, &part->entries[i], NULL));
    }
    return true;
}

static bool put_new_section(editor *edit, section *part)
{
    tw_put(edit->out->stream, "[");
    TW_CHECK(append_entries(edit, part, 0));
    tw_put(edit->out->stream, "\n    ]");
    return true;
}

static bool edit_section(editor *edit, section *part, const cJSON *array, const tw_span *text)
{
    part->is_in_file = true;
    if (!cJSON_IsArray(array) && !cJSON_IsNull(array))
        return tw_json_fail(edit->json, array, "expected a list");
    if (!array->child) {
        cut_out(edit, text);
        return put_new_section(edit, part);
    }
    for (const cJSON *old = array->child; old; old = old->next)
        TW_CHECK(tw_table_add_number(&edit->out->job->scratch, &edit->taken_ids, id_of(old)));
    TW_CHECK(pair_entries(edit, part, array, true) && pair_entries(edit, part, array, false));
    tw_json_item item = {0};
    for (const cJSON *old = array->child; old; old = old->next) {
        TW_CHECK(find_text(edit, text, old, &item));
        const entry *own = tw_table_get_number(&edit->replacements, TW_KEY(old));
        if (!own || is_unchanged(edit, own))
            continue;
        cut_out(edit, &item.value);
        TW_CHECK(put_entry(edit, own, old));
    }
    copy_up_to(edit, item.value.end);
    return append_entries(edit, part, 1);
}

/* Paths */

static bool rebase(editor *edit, const cJSON *node, const tw_span *text)
{
    tw_json_item item = {0};
    for (const cJSON *child = cJSON_IsArray(node) ? node->child : NULL; child; child = child->next)
        TW_CHECK(find_text(edit, text, child, &item) && rebase(edit, child, &item.value));
    if (!cJSON_IsString(node) || !node->valuestring[0])
        return true;
    const char *path =
        tw_path_resolve(&edit->out->job->scratch, edit->json->path, node->valuestring);
    TW_CHECK(path);
    const char *link = tw_tiled_link(edit->out, path);
    cut_out(edit, text);
    tw_json_put_string(&edit->out->json, NULL, link[0] ? link : ".");
    return true;
}

/* The file */

static bool edit_member(editor *edit, const cJSON *member, const tw_span *text)
{
    static const char *const path_keys[] = {"automappingRulesFile", "extensionsPath", "folders",
                                            "objectTypesFile", NULL};
    for (size_t i = 0; i < TW_COUNT_OF(edit->sections); i++) {
        if (edit->sections[i].count > 0 && tw_equal(member->string, edit->sections[i].key))
            return edit_section(edit, &edit->sections[i], member, text);
    }
    return !edit->has_moved || tw_index_of(path_keys, member->string) < 0 ||
           rebase(edit, member, text);
}

static bool edit_project(editor *edit)
{
    const tw_json *json = edit->json;
    tw_span root = {strchr(json->text, '{'), json->text + strlen(json->text)};
    tw_json_item item = {0};
    for (const cJSON *member = json->root->child; member; member = member->next)
        TW_CHECK(find_text(edit, &root, member, &item) && edit_member(edit, member, &item.value));
    bool has_members = json->root->child;
    copy_up_to(edit, has_members ? item.value.end : root.start + 1);
    for (size_t i = 0; i < TW_COUNT_OF(edit->sections); i++) {
        section *part = &edit->sections[i];
        if (part->is_in_file || part->count == 0)
            continue;
        tw_put(edit->out->stream, has_members ? ",\n    \"" : "\n    \"");
        tw_put(edit->out->stream, part->key);
        tw_put(edit->out->stream, "\": ");
        TW_CHECK(put_new_section(edit, part));
        has_members = true;
    }
    copy_up_to(edit, root.end);
    return true;
}

static bool write_edited(tw_tiled_out *out, const char *path, const tw_json *json)
{
    editor edit = {out, json, json->text, !tw_equal(json->path, path)};
    bool exists = !edit.has_moved && json->text != new_project;
    TW_CHECK(tw_tiled_compare_types(out, exists ? path : NULL, &edit.changes) &&
             list_entries(&edit) && tw_tiled_open_qt_file(out, path));
    return edit_project(&edit) && tw_tiled_close_file(out) &&
           tw_tiled_declare_types(out, &edit.changes);
}

/* Leaves `input` closed if there is no such file. */
static bool open_if_present(tw_job *job, const char *path, tw_input *input)
{
    if (tw_input_open_anywhere(job, path, 0, input))
        return true;
    TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND);
    tw_forgive(job);
    return true;
}

/* The types may have come from a list of object types, which is no project to start from. Nor
 * does a bundle ship the commands and folders of a project that nobody has named. */
static bool open_source_project(const tw_tiled_out *out, tw_input *input)
{
    tw_job *job = out->job;
    bool is_private = job->options.bundle && tw_remembers_found_types(out->writer->project);
    const char *source = is_private ? NULL : job->options.tiled_project;
    TW_CHECK(!source || !*source || open_if_present(job, source, input));
    if (!input->is_open)
        return true;
    bool is_held = tw_input_hold(input, TW_INPUT_PIECE);
    if (!is_held || *tw_json_skip_space(tw_json_skip_mark(input->held.bytes)) != '{')
        tw_input_close(input);
    return is_held;
}

bool tw_tiled_write_project(tw_tiled_out *out, const char *path)
{
    tw_job *job = out->job;
    tw_input input;
    TW_CHECK(open_if_present(job, path, &input) &&
             (input.is_open || open_source_project(out, &input)));
    tw_json json;
    bool is_parsed = input.is_open ? tw_json_parse(&input, &job->scratch, NULL, &json)
                                   : tw_json_parse_text(job, path, new_project, &json);
    bool succeeded =
        is_parsed && tw_json_expect_object(&json, json.root) && write_edited(out, path, &json);
    tw_json_free(&json);
    tw_input_close(&input);
    return succeeded;
}
