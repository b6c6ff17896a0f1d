/* The text of a scene: its resources, and the names and headings of its nodes. */
#include "godot/write/scene.h"

#include "base/path.h"
#include "base/text.h"
#include "model/geometry.h"
#include "model/validate.h"

const char *tw_godot_valid_name(tw_arena *arena, const char *wanted)
{
    char *name = wanted ? tw_sprintf(arena, "%s", *wanted ? wanted : "Node") : NULL;
    for (char *at = name; at && *at; at++) {
        if ((unsigned char)*at < ' ' || strchr(".:@/\"%", *at))
            *at = '_';
    }
    return name;
}

bool tw_godot_begin_scene(tw_godot_save *save, const tw_map *map, const char *path,
                          tw_godot_scene *scene)
{
    tw_arena *scratch = save->scratch;
    tw_godot_text empty = tw_godot_text_make(scratch);
    *scene = (tw_godot_scene){save, map, path, NULL, empty, empty, empty, ""};
    scene->nodes.put_link = tw_godot_put_link;
    scene->nodes.user = scene;
    const char *name = map && *map->name ? map->name : tw_path_stem(scratch, path);
    tw_godot_place root = {scene, NULL, tw_godot_valid_name(scratch, name), "."};
    scene->root = root.name ? tw_copy(scratch, &root, 1, sizeof root) : NULL;
    return scene->root != NULL;
}

void tw_godot_free_scene(tw_godot_scene *scene)
{
    tw_godot_text_free(&scene->externals);
    tw_godot_text_free(&scene->internals);
    tw_godot_text_free(&scene->nodes);
}

bool tw_godot_save_scene(tw_godot_scene *scene)
{
    const tw_godot_text *parts[] = {&scene->externals, &scene->internals, &scene->nodes};
    tw_godot_text file = tw_godot_text_make(scene->save->scratch);
    tw_godot_put(&file, "[gd_scene format=4]");
    for (size_t i = 0; i < TW_COUNT_OF(parts); i++) {
        if (parts[i]->buffer.size)
            tw_godot_put_blank_line(&file);
        tw_godot_put_text(&file, parts[i]);
    }
    return tw_godot_text_save(&file, scene->save->writer->outputs, scene->path);
}

static const char *path_below(tw_arena *arena, const tw_godot_place *parent, const char *name)
{
    return name && parent->parent ? tw_sprintf(arena, "%s/%s", parent->path, name) : name;
}

tw_godot_place *tw_godot_add_place(tw_godot_scene *scene, const tw_godot_place *parent,
                                   const char *wanted)
{
    tw_arena *scratch = scene->save->scratch;
    tw_godot_place *place = tw_alloc(scratch, 1, sizeof *place);
    const char *name = tw_godot_valid_name(scratch, wanted);
    const char *path = path_below(scratch, parent, name);
    TW_CHECK(place && path);
    *place = (tw_godot_place){scene, parent, name, path, parent->depth + 1, 1};
    tw_godot_place *namesake = tw_table_get(&scene->places, path);
    while (namesake && tw_table_get(&scene->places, place->path)) {
        place->name = tw_sprintf(scratch, "%s_%u", name, ++namesake->last_number);
        place->path = path_below(scratch, parent, place->name);
        TW_CHECK(place->path);
    }
    return tw_table_put(scratch, &scene->places, place->path, place) ? place : NULL;
}

static char *take_id(tw_godot_scene *scene)
{
    return tw_sprintf(scene->save->scratch, "%s%u", scene->id_start, ++scene->last_id);
}

static const char *use_link(tw_godot_scene *scene, const char *type, const char *link)
{
    char *id = tw_table_get(&scene->resource_ids, link);
    if (id)
        return id;
    id = take_id(scene);
    tw_godot_put_external(&scene->externals, type, link, id);
    return id && tw_table_put(scene->save->scratch, &scene->resource_ids, link, id) ? id : NULL;
}

const char *tw_godot_use_file(tw_godot_scene *scene, const char *type, const char *path)
{
    tw_arena *scratch = scene->save->scratch;
    const char *key = tw_sprintf(scratch, "file %s", path);
    const char **id = key ? tw_table_entry(scratch, &scene->resource_ids, key, sizeof *id) : NULL;
    if (!id || *id)
        return id ? *id : NULL;
    const char *link = tw_godot_link(&scene->save->project, path);
    *id = link ? use_link(scene, type, link) : NULL;
    return *id;
}

const char *tw_godot_use_resource(tw_godot_scene *scene, const char *type, const char *key,
                                  bool *is_new)
{
    tw_arena *scratch = scene->save->scratch;
    const char *typed_key = key ? tw_sprintf(scratch, "%s %s", type, key) : "";
    char *id = key && typed_key ? tw_table_get(&scene->resource_ids, typed_key) : NULL;
    *is_new = !id;
    if (id || !typed_key)
        return id;
    id = take_id(scene);
    tw_godot_put_internal(&scene->internals, type, id);
    return id && (!key || tw_table_put(scratch, &scene->resource_ids, typed_key, id)) ? id : NULL;
}

void tw_godot_begin_node(tw_godot_scene *scene, const tw_godot_place *place, const char *type,
                         const char *link)
{
    tw_godot_text *text = &scene->nodes;
    scene->current = place;
    tw_godot_begin_heading(text, "node");
    tw_godot_put_attribute(text, "name", place->name);
    if (type)
        tw_godot_put_attribute(text, "type", type);
    if (place->parent)
        tw_godot_put_attribute(text, "parent", place->parent->path);
    if (type)
        return;
    tw_godot_put(text, " instance=ExtResource(");
    tw_godot_put_string(text, use_link(scene, "PackedScene", link));
    tw_godot_put(text, ")");
}

const tw_godot_place *tw_godot_put_child(tw_godot_scene *scene, const tw_godot_place *parent,
                                         const char *type)
{
    const tw_godot_place *place = tw_godot_add_place(scene, parent, type);
    TW_CHECK(place);
    tw_godot_begin_node(scene, place, type, NULL);
    tw_godot_end_heading(&scene->nodes);
    return place;
}

void tw_godot_set(tw_godot_scene *scene, const char *key, const char *spelling)
{
    tw_godot_put_key(&scene->nodes, "%s", key);
    tw_godot_put(&scene->nodes, "%s", spelling);
}

void tw_godot_set_link(tw_godot_scene *scene, const char *key, const char *kind, const char *id)
{
    tw_godot_put_key(&scene->nodes, "%s", key);
    tw_godot_put(&scene->nodes, "%s(", kind);
    tw_godot_put_string(&scene->nodes, id);
    tw_godot_put(&scene->nodes, ")");
}

void tw_godot_set_vector(tw_godot_scene *scene, const char *key, tw_point value, tw_point usual)
{
    if (fabs(value.x - usual.x) < 1e-9 && fabs(value.y - usual.y) < 1e-9)
        return;
    tw_godot_put_key(&scene->nodes, "%s", key);
    tw_godot_put_vector(&scene->nodes, value);
}

void tw_godot_set_transform(tw_godot_scene *scene, const tw_affine *transform)
{
    tw_point right = transform->right;
    tw_point down = transform->down;
    bool is_mirrored = right.x * down.y < right.y * down.x;
    /* Either axis can take the mirror, and the x axis does if that spares a half turn. */
    tw_point sign = {is_mirrored && right.x < 0 ? -1 : 1, is_mirrored && right.x >= 0 ? -1 : 1};
    double turn = atan2(sign.x * right.y + 0.0, sign.x * right.x);
    double skew = remainder(atan2(-sign.y * down.x, sign.y * down.y) - turn, 2 * M_PI);
    tw_godot_set_vector(scene, "position", transform->origin, (tw_point){0, 0});
    if (fabs(turn) > 1e-9) {
        tw_godot_put_key(&scene->nodes, "rotation");
        tw_godot_put_float(&scene->nodes, turn);
    }
    tw_godot_set_vector(
        scene, "scale",
        (tw_point){sign.x * hypot(right.x, right.y), sign.y * hypot(down.x, down.y)},
        (tw_point){1, 1});
    if (fabs(skew) > 1e-6) {
        tw_godot_put_key(&scene->nodes, "skew");
        tw_godot_put_float(&scene->nodes, skew);
    }
}

void tw_godot_set_edges(tw_godot_scene *scene, tw_box box)
{
    static const char *const sides[] = {"left", "top", "right", "bottom"};
    double edges[] = {box.x, box.y, box.x + box.width, box.y + box.height};
    for (size_t i = 0; i < TW_COUNT_OF(sides); i++) {
        tw_godot_put_key(&scene->nodes, "offset_%s", sides[i]);
        tw_godot_put_float(&scene->nodes, edges[i]);
    }
}

void tw_godot_report(const tw_godot_scene *scene, tw_note_kind kind, tw_feature feature,
                     size_t count, const char *message)
{
    tw_job *job = scene->save->job;
    if (count)
        tw_report(job, kind, feature,
                  scene->map ? tw_place_name(job, scene->map, scene->layer) : "the world", count,
                  "%s", message);
}
