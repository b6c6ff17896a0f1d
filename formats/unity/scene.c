#include "unity/scene.h"

#include "base/path.h"
#include "base/text.h"

enum {
    /* Prefabs that each hold the next several times multiply their objects. */
    MOST_OBJECTS = 1 << 21
};

typedef struct {
    int64_t id;
    tw_unity_object *object;
} member;

struct tw_unity_scope {
    tw_unity_scope *outer;
    const tw_yaml *changes; /* The instance's m_Modification, whose references are `outer`'s. */
    bool is_missing;
    size_t depth;
    TW_LIST(member) members;
    tw_table objects, instances; /* By id. */
};

static int64_t file_id(const tw_yaml *reference)
{
    int64_t id = 0;
    return tw_parse_int(tw_yaml_text(reference, "fileID"), &id) ? id : 0;
}

static bool add_member(tw_unity_scene *scene, tw_unity_scope *scope, int64_t id,
                       tw_unity_object *object)
{
    tw_arena *scratch = &scene->job->scratch;
    if (++scene->object_count > MOST_OBJECTS)
        return tw_fail(scene->job, TW_ERROR_LIMIT, "with its prefabs it has over %d objects",
                       MOST_OBJECTS);
    return TW_PUSH(scratch, scope->members, ((member){id, object})) &&
           tw_table_put_number(scratch, &scope->objects, (uint64_t)id, object);
}

static tw_unity_object *add_object(tw_unity_scene *scene, tw_unity_scope *scope, int64_t id,
                                   tw_unity_document *document)
{
    tw_unity_object *object =
        tw_copy(&scene->job->scratch, &(tw_unity_object){document, scope}, 1, sizeof *object);
    return object && add_member(scene, scope, id, object) ? object : NULL;
}

/* The objects of a missing prefab come to be as they are named. */
static bool find_target(tw_unity_scene *scene, tw_unity_scope *scope, const tw_yaml *reference,
                        tw_unity_object **found)
{
    int64_t id = file_id(reference);
    *found = tw_table_get_number(&scope->objects, (uint64_t)id);
    if (*found || !scope->is_missing)
        return true;
    *found = add_object(scene, scope, id, NULL);
    return *found != NULL;
}

static bool apply_changes(tw_unity_scene *scene, tw_unity_scope *scope)
{
    tw_arena *scratch = &scene->job->scratch;
    tw_yaml_list entries = tw_yaml_items(scope->changes, "m_Modifications");
    for (uint32_t i = 0; i < entries.count; i++) {
        const tw_yaml *entry = entries.items[i];
        tw_unity_object *target = NULL;
        TW_CHECK(find_target(scene, scope, tw_yaml_get(entry, "target"), &target));
        if (!target)
            continue;
        tw_unity_change *change =
            tw_copy(scratch, &(tw_unity_change){entry, scope->outer}, 1, sizeof *change);
        TW_CHECK(change && TW_PUSH(scratch, target->changes, change) &&
                 tw_table_put(scratch, &target->changes_by_path,
                              tw_yaml_text(entry, "propertyPath"), change));
    }
    return true;
}

static void apply_removals(const tw_unity_scope *scope, const char *key)
{
    tw_yaml_list removed = tw_yaml_items(scope->changes, key);
    for (uint32_t i = 0; i < removed.count; i++) {
        tw_unity_object *object =
            tw_table_get_number(&scope->objects, (uint64_t)file_id(removed.items[i]));
        if (object)
            object->is_removed = true;
    }
}

/* An instance may also be of a 3D model, which is no Unity file and has no tilemaps. */
static const tw_unity_file *source_of(tw_unity_scene *scene, const tw_unity_document *instance)
{
    static const tw_unity_file model = {"model"};
    const char *path = tw_unity_path(scene->assets, instance->guid);
    TW_CHECK(path);
    bool is_model = *path && strcasecmp(tw_path_extension(path), "prefab") != 0;
    return is_model ? &model : tw_unity_load_path(scene->assets, path);
}

static bool is_instance(const tw_unity_document *document)
{
    return document->class_id == TW_UNITY_PREFAB_INSTANCE && *document->guid;
}

static bool is_about_tiles(const tw_unity_document *document)
{
    return tw_equal(document->guid, TW_UNITY_TILEMAP) || tw_equal(document->guid, TW_UNITY_CHUNK);
}

static void note_unreadable(tw_unity_scene *scene, const tw_unity_document *instance,
                            const tw_unity_file *source, bool *has_tiles)
{
    *has_tiles = strstr(instance->text, "propertyPath: m_tileDataList") ||
                 strstr(instance->text, "propertyPath: m_mapBounds");
    scene->lacks_cells |= *has_tiles;
    scene->unseen_prefabs += !*has_tiles && !source->is_binary;
    if (source->is_binary)
        tw_warn(scene->job, TW_WARNING_MISSING_MAP, scene->path, 1,
                "prefab %s is binary, so the cells of any tilemap in it are missing; "
                "" TW_UNITY_FORCE_TEXT,
                source->path);
    else if (*has_tiles)
        tw_warn(scene->job, TW_WARNING_MISSING_MAP, scene->path, 1,
                "cells are missing: they lie in the prefab with GUID %s, which no .meta file "
                "under %s has",
                instance->guid, scene->assets->root);
}

typedef struct {
    bool has_tiles, is_done;
} finding;

/* Whether an instance brings tilemaps or chunks with it. Each prefab is looked through once. */
static bool survey(tw_unity_scene *scene, const tw_unity_document *instance, size_t depth,
                   bool *has_tiles)
{
    const tw_unity_file *source = source_of(scene, instance);
    TW_CHECK(source && tw_check_depth(scene->job, depth));
    bool is_unreadable = !*source->path || source->is_binary;
    uint64_t key = is_unreadable ? TW_KEY(instance) : TW_KEY(source);
    finding *known = tw_table_get_number(&scene->surveys, key);
    if (known && !known->is_done) {
        tw_fail(scene->job, TW_ERROR_INVALID, "this prefab contains itself");
        return tw_locate(scene->job, "%s", source->path);
    }
    if (!known) {
        known = tw_alloc(&scene->job->scratch, 1, sizeof *known);
        TW_CHECK(known && tw_table_put_number(&scene->job->scratch, &scene->surveys, key, known));
        if (is_unreadable)
            note_unreadable(scene, instance, source, &known->has_tiles);
        for (uint32_t i = 0; i < source->documents.count; i++) {
            const tw_unity_document *document = source->documents.items[i];
            bool brings_tiles = is_about_tiles(document);
            TW_CHECK(!is_instance(document) || survey(scene, document, depth + 1, &brings_tiles));
            known->has_tiles |= brings_tiles;
        }
        known->is_done = true;
    }
    *has_tiles = known->has_tiles;
    return true;
}

static bool fill_scope(tw_unity_scene *scene, tw_unity_scope *scope, const tw_unity_file *file);

static tw_unity_scope *instantiate(tw_unity_scene *scene, tw_unity_scope *outer,
                                   tw_unity_document *instance)
{
    tw_job *job = scene->job;
    uint64_t instance_id = (uint64_t)instance->id;
    tw_unity_scope *scope = tw_table_get_number(&outer->instances, instance_id);
    if (scope)
        return scope;
    const tw_unity_file *source = source_of(scene, instance);
    const tw_yaml *fields = source ? tw_unity_fields(job, instance) : NULL;
    scope = tw_alloc(&job->scratch, 1, sizeof *scope);
    TW_CHECK(fields && scope && tw_check_depth(job, outer->depth + 1));
    *scope = (tw_unity_scope){outer, tw_yaml_get(fields, "m_Modification"),
                              source->documents.count == 0, outer->depth + 1};
    TW_CHECK(fill_scope(scene, scope, source) && apply_changes(scene, scope));
    apply_removals(scope, "m_RemovedComponents");
    apply_removals(scope, "m_RemovedGameObjects");

    /* This is how the objects of a prefab within a prefab are known from outside. */
    for (uint32_t i = 0; outer->outer && i < scope->members.count; i++) {
        member inner = scope->members.items[i];
        int64_t id = (int64_t)((instance_id ^ (uint64_t)inner.id) & INT64_MAX);
        TW_CHECK(add_member(scene, outer, id, inner.object));
    }
    return tw_table_put_number(&job->scratch, &outer->instances, instance_id, scope) ? scope : NULL;
}

/* Keys were renamed in Unity 2018. */
static const tw_yaml *either(const tw_yaml *fields, const char *key, const char *old_key)
{
    const tw_yaml *value = tw_yaml_get(fields, key);
    return value ? value : tw_yaml_get(fields, old_key);
}

static bool add_stripped(tw_unity_scene *scene, tw_unity_scope *scope, const tw_table *instances,
                         tw_unity_document *stripped)
{
    const tw_yaml *fields = tw_unity_fields(scene->job, stripped);
    TW_CHECK(fields);
    int64_t instance_id = file_id(either(fields, "m_PrefabInstance", "m_PrefabInternal"));
    tw_unity_document *instance = tw_table_get_number(instances, (uint64_t)instance_id);
    tw_unity_object *object = NULL;
    if (instance) {
        tw_unity_scope *inner = instantiate(scene, scope, instance);
        const tw_yaml *source =
            either(fields, "m_CorrespondingSourceObject", "m_PrefabParentObject");
        TW_CHECK(inner && find_target(scene, inner, source, &object));
    }
    return object ? add_member(scene, scope, stripped->id, object)
                  : add_object(scene, scope, stripped->id, NULL) != NULL;
}

static bool add_whole(tw_unity_scene *scene, tw_unity_scope *scope, tw_unity_document *document)
{
    tw_arena *scratch = &scene->job->scratch;
    tw_unity_object *object = add_object(scene, scope, document->id, document);
    TW_CHECK(object);
    if (!is_about_tiles(document))
        return true;
    TW_CHECK(tw_unity_fields(scene->job, document));
    return tw_equal(document->guid, TW_UNITY_CHUNK) ? TW_PUSH(scratch, scene->chunks, object)
                                                    : TW_PUSH(scratch, scene->tilemaps, object);
}

/* Only the instances that have tiles, or that something else refers to, are expanded. */
static bool fill_scope(tw_unity_scene *scene, tw_unity_scope *scope, const tw_unity_file *file)
{
    tw_table instances = {0};
    for (uint32_t i = 0; i < file->documents.count; i++) {
        tw_unity_document *document = file->documents.items[i];
        if (is_instance(document)) {
            bool has_tiles = false;
            TW_CHECK(survey(scene, document, 0, &has_tiles) &&
                     tw_table_put_number(&scene->job->scratch, &instances, (uint64_t)document->id,
                                         document));
            TW_CHECK(!has_tiles || instantiate(scene, scope, document));
        } else if (!document->is_stripped) {
            TW_CHECK(add_whole(scene, scope, document));
        }
    }
    for (uint32_t i = 0; i < file->documents.count; i++) {
        tw_unity_document *document = file->documents.items[i];
        TW_CHECK(!document->is_stripped || add_stripped(scene, scope, &instances, document));
    }
    return true;
}

bool tw_unity_open_scene(tw_reader *reader, const tw_unity_file *file, tw_unity_scene *scene)
{
    *scene = (tw_unity_scene){reader->job, tw_unity_assets_of(reader, file->path), file->path};
    tw_unity_scope *scope = tw_alloc(&reader->job->scratch, 1, sizeof *scope);
    return scene->assets && scope && fill_scope(scene, scope, file);
}

static const tw_yaml *find_field(const tw_unity_object *object, const char *keys,
                                 const char *key_in_change)
{
    TW_CHECK(object);
    const tw_unity_change *change = tw_table_get(&object->changes_by_path, keys);
    if (change)
        return tw_yaml_get(change->entry, key_in_change);
    return object->document ? tw_yaml_get(object->document->fields, keys) : NULL;
}

const tw_yaml *tw_unity_value(const tw_unity_object *object, const char *keys)
{
    return find_field(object, keys, "value");
}

bool tw_unity_read_fields(tw_job *job, const tw_unity_object *object, const tw_attribute *fields,
                          void *target)
{
    for (; tw_is_row(fields); fields++)
        TW_CHECK(tw_yaml_set(job, tw_unity_value(object, fields->name), fields, target));
    return true;
}

const char *tw_unity_linked_guid(const tw_unity_object *object, const char *key)
{
    return tw_yaml_text(find_field(object, key, "objectReference"), "guid");
}

static bool resolve(tw_job *job, const tw_unity_scope *scope, const tw_yaml *reference,
                    tw_unity_object **found)
{
    int64_t id = file_id(reference);
    *found = id ? tw_table_get_number(&scope->objects, (uint64_t)id) : NULL;
    return !*found || !(*found)->document || tw_unity_fields(job, (*found)->document);
}

bool tw_unity_follow(tw_job *job, const tw_unity_object *object, const char *key,
                     tw_unity_object **found)
{
    *found = NULL;
    if (!object)
        return true;
    const tw_unity_change *change = tw_table_get(&object->changes_by_path, key);
    return resolve(job, change ? change->scope : object->scope,
                   find_field(object, key, "objectReference"), found);
}

/* The transform is the first component. The key before each reference differs between releases. */
bool tw_unity_transform_of(tw_job *job, const tw_unity_object *component, tw_unity_object **found)
{
    tw_unity_object *owner = NULL;
    TW_CHECK(tw_unity_follow(job, component, "m_GameObject", &owner));
    const tw_yaml *components = tw_unity_value(owner, "m_Component");
    *found = NULL;
    if (!components || !components->items.count || !components->items.items[0]->items.count)
        return true;
    return resolve(job, owner->scope, components->items.items[0]->items.items[0], found);
}

/* The root of a prefab has its parent from the instance, or from an instance around that. */
bool tw_unity_parent_of(tw_job *job, const tw_unity_object *transform, tw_unity_object **found)
{
    TW_CHECK(tw_unity_follow(job, transform, "m_Father", found));
    for (const tw_unity_scope *scope = transform ? transform->scope : NULL;
         !*found && scope && scope->outer; scope = scope->outer)
        TW_CHECK(
            resolve(job, scope->outer, tw_yaml_get(scope->changes, "m_TransformParent"), found));
    return true;
}
