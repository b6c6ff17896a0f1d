/* Unity's text files: a YAML document for each object. Objects are parsed only when they are
 * needed, since most have nothing to do with maps and Unity's YAML is not always valid. */
#ifndef TW_COMMON_YAML_UNITY_FILE_H
#define TW_COMMON_YAML_UNITY_FILE_H

#include "base/input.h"
#include "common/yaml/read.h"

#define TW_UNITY_FORCE_TEXT                                                                        \
    "in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, and "     \
    "save again"

/* The classes of object that are kept. */
enum {
    TW_UNITY_GAME_OBJECT = 1,
    TW_UNITY_TRANSFORM = 4,
    TW_UNITY_MESH_RENDERER = 23,
    TW_UNITY_TAG_MANAGER = 78,
    TW_UNITY_SCRIPT = 114,
    TW_UNITY_RECT_TRANSFORM = 224,
    TW_UNITY_PREFAB_INSTANCE = 1001
};

typedef struct {
    int64_t class_id, id;
    bool is_stripped; /* It only stands for an object of a prefab instance. */
    const char *guid; /* Of its script, or of the prefab that it is an instance of; or "". */
    const char *text;
    const char *path;
    size_t line;
    const tw_yaml *fields; /* NULL until tw_unity_fields is called. */
} tw_unity_document;

/* It lives in the job's scratch memory. */
typedef struct {
    const char *path;
    bool is_binary; /* Then it has no documents. */
    TW_LIST(tw_unity_document *) documents;
} tw_unity_file;

/* For probes. A 0 follows `bytes`. */
bool tw_unity_is_text(const char *bytes);
bool tw_unity_is_binary(const char *bytes, size_t size);

/* Reads the rest of `input`, which then holds all of it. */
tw_unity_file *tw_unity_read(tw_input *input);
tw_unity_file *tw_unity_open(tw_job *job, const char *path);

/* The first object with the script of that GUID, or NULL. */
tw_unity_document *tw_unity_find_script(const tw_unity_file *file, const char *guid);

const tw_yaml *tw_unity_fields(tw_job *job, tw_unity_document *document);

/* A list of integers, which Unity stores as little-endian hex. `node` may be NULL. */
bool tw_unity_integers(tw_job *job, const tw_yaml *node, tw_int_list *integers);

#endif
