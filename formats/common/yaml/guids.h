/* Finding the files of a Unity project by GUID. Each file's is in its NAME.meta. */
#ifndef TW_COMMON_YAML_GUIDS_H
#define TW_COMMON_YAML_GUIDS_H

#include "common/yaml/unity_file.h"
#include "io/format.h"

/* Folders are searched once a GUID is asked for. It lives in the job's scratch memory. */
typedef struct {
    tw_job *job;
    const char *root; /* The Assets folder. */
    bool is_project;  /* If not, `root` is a file's own folder, and nothing below it counts. */
    tw_string_list folders;
    uint32_t searched;      /* How many of `folders`. */
    tw_table owners, files; /* By GUID, and by path. */
    tw_string_list damages; /* What is wrong with the .meta files that were passed. */
} tw_unity_assets;

/* The assets of the project that the file at `path` lies in. */
tw_unity_assets *tw_unity_assets_of(tw_reader *reader, const char *path);

/* The path of a file, or "" if no .meta file has that GUID. Warns if several have. */
const char *tw_unity_path(tw_unity_assets *assets, const char *guid);

/* That file, read once. If it is not there, the result has no documents and its path is "". */
const tw_unity_file *tw_unity_load(tw_unity_assets *assets, const char *guid);

/* The same by path. */
const tw_unity_file *tw_unity_load_path(tw_unity_assets *assets, const char *path);

#endif
