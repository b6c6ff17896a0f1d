/* A scene or prefab as Unity shows it: with the objects of its prefab instances, and their changes
 * applied. All of it lives in the job's scratch memory. */
#ifndef TW_UNITY_SCENE_H
#define TW_UNITY_SCENE_H

#include "common/yaml/guids.h"

#define TW_UNITY_TILEMAP "4dec3ca0fe88506448df84e8bf55b2dc"
#define TW_UNITY_CHUNK "a051f113ac87d794981232e7a95e7201"

/* One use of a file: the scene itself, or an instance of a prefab. */
typedef struct tw_unity_scope tw_unity_scope;

/* What an instance sets in an object of its prefab. */
typedef struct {
    const tw_yaml *entry; /* Its propertyPath, value and objectReference. */
    tw_unity_scope *scope;
} tw_unity_change;

typedef struct {
    tw_unity_document *document; /* NULL if its prefab is missing, so only its changes are known. */
    tw_unity_scope *scope;
    TW_LIST(tw_unity_change *) changes; /* A later one wins. */
    tw_table changes_by_path;
    bool is_removed;
} tw_unity_object;

typedef struct {
    tw_job *job;
    tw_unity_assets *assets;
    const char *path;
    TW_LIST(tw_unity_object *) tilemaps, chunks;
    bool lacks_cells; /* It changes tilemaps of a prefab that is missing. */

    size_t unseen_prefabs; /* Instances of missing prefabs that show no sign of a tilemap. */
    size_t object_count;
    tw_table surveys;
} tw_unity_scene;

bool tw_unity_open_scene(tw_reader *reader, const tw_unity_file *file, tw_unity_scene *scene);

/* Each of these takes NULL for an object, which has no fields. */

/* The value at a path of keys, or NULL. */
const tw_yaml *tw_unity_value(const tw_unity_object *object, const char *keys);

/* As tw_yaml_read. */
bool tw_unity_read_fields(tw_job *job, const tw_unity_object *object, const tw_attribute *fields,
                          void *target);

/* The GUID of the file that a field refers to, or "". */
const char *tw_unity_linked_guid(const tw_unity_object *object, const char *key);

/* These set `*found` to an object with its fields parsed, or to NULL if there is none. */
bool tw_unity_follow(tw_job *job, const tw_unity_object *object, const char *key,
                     tw_unity_object **found);
bool tw_unity_transform_of(tw_job *job, const tw_unity_object *component, tw_unity_object **found);
bool tw_unity_parent_of(tw_job *job, const tw_unity_object *transform, tw_unity_object **found);

#endif
