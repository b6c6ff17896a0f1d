/* Reading YAML with libyaml, into a tree in the job's scratch memory. Scalars stay text. */
#ifndef TW_COMMON_YAML_READ_H
#define TW_COMMON_YAML_READ_H

#include "base/job.h"
#include "model/schema.h"

typedef struct tw_yaml tw_yaml;
typedef TW_LIST(const tw_yaml *) tw_yaml_list;

struct tw_yaml {
    const char *key;  /* "" outside a mapping. */
    const char *text; /* NULL for a sequence or a mapping. */
    tw_yaml_list items;
    const char *path;
    size_t line;
};

/* One document, which starts on `first_line` of the file at `path`. */
const tw_yaml *tw_yaml_parse(tw_job *job, const char *text, const char *path, size_t first_line);

/* These take NULL for a node that is absent. `keys` is a path such as "uv.width". */
const tw_yaml *tw_yaml_get(const tw_yaml *node, const char *keys);
const char *tw_yaml_text(const tw_yaml *node, const char *keys);   /* Or "". */
tw_yaml_list tw_yaml_items(const tw_yaml *node, const char *keys); /* Or none. */

/* Fails with the node's file, line and key, followed by `cause`. */
bool tw_yaml_fail(tw_job *job, const tw_yaml *node, const char *cause);

/* Sets a field of `target` from a scalar, or leaves it if that is absent. Bools and enums are
 * numbers. */
bool tw_yaml_set(tw_job *job, const tw_yaml *scalar, const tw_attribute *field, void *target);

/* The same for each row of `fields`, whose names are paths of keys. */
bool tw_yaml_read(tw_job *job, const tw_yaml *node, const tw_attribute *fields, void *target);

#endif
