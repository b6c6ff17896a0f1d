/* Properties as the metadata, groups and values of nodes. Each is written as a plain value, so that
 * none can become a script or make Godot load a file. */
#include <ctype.h>

#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "godot/files.h"
#include "godot/write/scene.h"
#include "godot/write/values.h"
#include "model/extras.h"
#include "model/properties.h"

/* Tiled's exporter takes any type, and old maps have only text. */
bool tw_godot_is_on(const tw_property_list *properties, const char *name)
{
    const tw_property *value = tw_find_property(properties, name);
    TW_CHECK(value && !value->is_null);
    if (value->type == TW_VALUE_STRING)
        return *value->as.string && !tw_equal(value->as.string, "0") &&
               strcasecmp(value->as.string, "false") != 0;
    if (value->type == TW_VALUE_INT)
        return value->as.integer != 0;
    if (value->type == TW_VALUE_FLOAT)
        return value->as.number != 0;
    return value->type == TW_VALUE_BOOL && value->as.boolean;
}

/* Links */

static void put_node_path(tw_godot_text *text, tw_arena *arena, const tw_godot_place *from,
                          const tw_godot_place *to)
{
    const tw_godot_place *common = to;
    const char *up = "";
    while (up && from != common) {
        if (from->depth >= common->depth) {
            up = tw_sprintf(arena, "%s%s..", up, *up ? "/" : "");
            from = from->parent;
        } else {
            common = common->parent;
        }
    }
    const char *down =
        common == to ? "" : to->path + (common->parent ? strlen(common->path) + 1 : 0);
    tw_godot_put(text, "NodePath(");
    tw_godot_put_string(text, up ? tw_sprintf(arena, "%s%s%s", up,
                                              *up && *down   ? "/"
                                              : *up || *down ? ""
                                                             : ".",
                                              down)
                                 : NULL);
    tw_godot_put(text, ")");
}

static void put_reference(tw_godot_scene *scene, tw_reference reference)
{
    tw_godot_save *save = scene->save;
    tw_godot_text *text = &scene->nodes;
    const tw_godot_place *target = reference.id
                                       ? tw_table_get_number(&scene->objects_by_id, reference.id)
                                       : tw_table_get(&save->nodes_by_iid, reference.iid);
    if (target && target->scene == scene) {
        put_node_path(text, save->scratch, scene->current, target);
    } else if (target) {
        tw_godot_put(text, "{\n\"node\": ");
        put_node_path(text, save->scratch, target->scene->root, target);
        tw_godot_put(text, ",\n\"scene\": ");
        tw_godot_put_string(text, tw_godot_link(&save->project, target->scene->path));
        tw_godot_put(text, "\n}");
    } else if (*reference.iid) {
        tw_godot_put(text, "{\n\"iid\": ");
        tw_godot_put_string(text, reference.iid);
        tw_godot_put(text, "\n}");
    } else {
        tw_godot_put(text, "NodePath(\"\")");
        tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_PROPERTIES, reference.id != 0,
                        "references to objects that are not in the scene");
    }
}

static void put_path(tw_godot_scene *scene, const char *path)
{
    tw_godot_put_string(&scene->nodes,
                        tw_godot_name_file(&scene->save->project, scene->path, path));
}

static void put_picture(tw_godot_scene *scene, const tw_picture *picture)
{
    tw_rect rect = picture->rect;
    const tw_image *image = picture->tileset ? picture->tileset->image : NULL;
    tw_godot_put(&scene->nodes, "{\n\"image\": ");
    put_path(scene, image ? image->path : "");
    tw_godot_put(&scene->nodes, ",\n\"region\": Rect2i(%d, %d, %d, %d)\n}", rect.x, rect.y,
                 rect.width, rect.height);
}

void tw_godot_put_link(tw_godot_text *text, const tw_property *value)
{
    tw_godot_scene *scene = text->user;
    if (value->type == TW_VALUE_REFERENCE)
        put_reference(scene, value->as.reference);
    else if (value->type == TW_VALUE_FILE)
        put_path(scene, value->as.string);
    else if (value->as.picture)
        put_picture(scene, value->as.picture);
    else
        tw_godot_put(text, "null");
}

/* Values */

static bool put_value(tw_godot_scene *scene, const tw_property *value)
{
    const tw_property *whole =
        tw_godot_with_defaults(scene->save->job, &scene->save->classes, value);
    TW_CHECK(whole);
    tw_godot_put_value(&scene->nodes, whole);
    return true;
}

static bool is_name_letter(char letter)
{
    return (unsigned char)letter < 0x80 && (isalnum((unsigned char)letter) || letter == '_');
}

/* Metadata that starts with an underscore is the editor's own, and some of it names scripts. */
static bool is_valid_name(const char *name)
{
    TW_CHECK(is_name_letter(*name) && isalpha((unsigned char)*name));
    while (is_name_letter(*name))
        name++;
    return !*name;
}

static bool lists_groups(const tw_property *property)
{
    TW_CHECK(property && property->type == TW_VALUE_LIST && tw_equal(property->name, "groups"));
    for (uint32_t i = 0; i < property->as.members.count; i++) {
        const tw_property *group = property->as.members.items[i];
        TW_CHECK(group->type == TW_VALUE_STRING && *group->as.string);
    }
    return property->as.members.count > 0;
}

void tw_godot_end_node_heading(tw_godot_scene *scene, const tw_property_list *properties)
{
    const tw_property *groups = tw_find_property(properties, "groups");
    if (lists_groups(groups)) {
        tw_godot_put(&scene->nodes, " groups=");
        tw_godot_put_value(&scene->nodes, groups);
    }
    tw_godot_end_heading(&scene->nodes);
}

/* A property must not move an instance, or take the place of one of its resources. */
bool tw_godot_put_exported_values(tw_godot_scene *scene, const tw_property_list *properties)
{
    static const char *const built_in[] = {
        "script",   "name",     "owner",    "scene_file_path", "position",
        "rotation", "scale",    "skew",     "transform",       "rotation_degrees",
        "visible",  "modulate", "material", "texture",         "sprite_frames",
        "shape",    "stream",   "tile_set", "curve",           "theme",
        NULL};
    for (uint32_t i = 0; i < properties->count; i++) {
        const tw_property *value = properties->items[i];
        if (value->is_null || !is_valid_name(value->name) || lists_groups(value) ||
            tw_index_of(built_in, value->name) >= 0 || tw_starts_with(value->name, "global_"))
            continue;
        tw_point vector;
        tw_godot_put_key(&scene->nodes, "%s", value->name);
        if (tw_godot_parse_vector(value, &vector))
            tw_godot_put_vector(&scene->nodes, vector);
        else
            TW_CHECK(put_value(scene, value));
    }
    return true;
}

/* Metadata */

typedef struct {
    tw_godot_scene *scene;
    tw_table last_numbers;    /* Of each name that is taken. */
    tw_property_list renamed; /* The name that each had, under its new one. */
} metadata;

static const char *take_name(metadata *node, const char *wanted)
{
    tw_arena *scratch = node->scene->save->scratch;
    unsigned *last = tw_table_entry(scratch, &node->last_numbers, wanted, sizeof *last);
    TW_CHECK(last);
    if (++*last == 1)
        return wanted;
    const char *name = tw_sprintf(scratch, "%s_%u", wanted, *last);
    while (name && tw_table_get(&node->last_numbers, name))
        name = tw_sprintf(scratch, "%s_%u", wanted, ++*last);
    return name ? take_name(node, name) : NULL;
}

static const char *make_valid(tw_arena *arena, const char *name)
{
    bool starts_well = is_name_letter(*name) && isalpha((unsigned char)*name);
    char *valid = tw_sprintf(arena, "%s%s", starts_well ? "" : "meta_", name);
    TW_CHECK(valid);
    char *end = valid;
    for (const char *at = valid; *at; at++) {
        if (is_name_letter(*at))
            *end++ = *at;
        else if (!tw_is_continuation(*at))
            *end++ = '_';
    }
    *end = 0;
    return valid;
}

static bool put_named(metadata *node, const char *name, const tw_property *value)
{
    TW_CHECK(name);
    tw_godot_put_key(&node->scene->nodes, "metadata/%s", name);
    return put_value(node->scene, value);
}

static bool put_renamed(metadata *node, const tw_property *value)
{
    tw_arena *scratch = node->scene->save->scratch;
    const char *valid = make_valid(scratch, value->name);
    const char *name = valid ? take_name(node, valid) : NULL;
    tw_property former = {.type = TW_VALUE_STRING, .as.string = value->name};
    return put_named(node, name, value) && tw_add_property(scratch, &node->renamed, name, former);
}

static bool put_text(metadata *node, const char *name, const char *text)
{
    return !*text || put_named(node, take_name(node, name),
                               &(tw_property){.type = TW_VALUE_STRING, .as.string = text});
}

/* What the reader kept of a scene, such as its signals, is not written to a new one. */
static void report_extras(const tw_godot_scene *scene, const tw_godot_description *description)
{
    size_t count = 0;
    bool was_node = tw_find_extra(description->extras, TW_GODOT_FAMILY, "node") != NULL;
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS,
                    was_node && tw_find_property(&description->properties, "script"),
                    "the scripts of nodes, whose paths and values are only metadata now");
    for (const tw_extra *extra = description->extras; extra; extra = extra->next)
        count += tw_extra_has_meaning(extra);
    tw_godot_report(scene, TW_NOTE_LOST, TW_FEATURE_EDITOR_SETTINGS, count,
                    "signals, resources and nodes of a Godot scene that are no part of its map");
}

/* Godot has no metadata that is null. Valid names go first, so that they stay as they are. */
bool tw_godot_put_metadata(tw_godot_scene *scene, const tw_godot_description *description)
{
    const tw_property_list *properties = &description->properties;
    metadata node = {scene};
    for (uint32_t i = 0; i < properties->count; i++) {
        const tw_property *value = properties->items[i];
        if (!value->is_null && is_valid_name(value->name) && !lists_groups(value))
            TW_CHECK(put_named(&node, take_name(&node, value->name), value));
    }
    for (uint32_t i = 0; i < properties->count; i++) {
        const tw_property *value = properties->items[i];
        TW_CHECK(value->is_null || is_valid_name(value->name) || put_renamed(&node, value));
    }
    bool has_its_name = tw_equal(description->name, scene->current->name);
    TW_CHECK(put_text(&node, "name", has_its_name ? "" : description->name) &&
             put_text(&node, "class", description->class_name) &&
             put_text(&node, "iid", description->iid));
    report_extras(scene, description);
    tw_godot_report(scene, TW_NOTE_BAKED, TW_FEATURE_FREE_NAMES, node.renamed.count,
                    "names of properties, as names that Godot allows for metadata");
    return !node.renamed.count ||
           put_named(&node, take_name(&node, "property_names"),
                     &(tw_property){"", "", TW_VALUE_CLASS, .as.members = node.renamed});
}
