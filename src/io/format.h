/* A format of the library, and what its read and write functions are given. */
#ifndef TW_IO_FORMAT_H
#define TW_IO_FORMAT_H

#include <tileweave/project.h>

#include "base/input.h"
#include "base/outputs.h"
#include "config.h"
#include "fit/fit.h"

/* For the members of a format that a build with -Dsave=false does not have. */
#if TW_CAN_SAVE
#define TW_IF_SAVING(member) member
#else
#define TW_IF_SAVING(member) NULL
#endif

/* What a merge must know of a format whose maps can lie in files of their own. Each function is
 * for a project that was loaded alone. */
typedef struct {
    const char *(*file_of_map)(const tw_map *map); /* NULL if it lies in the project's file. */
    /* Puts a list of conflicts in the file, in place of marks, which would need its maps. */
    bool (*list_conflicts)(tw_project *project, const tw_string_list *lines);
    /* If the file of a map cannot be read without its project: whether it was loaded from such a
     * file, and where the project of one lies. */
    bool (*is_part)(const tw_project *project);
    const char *(*project_of_part)(tw_arena *arena, const char *path);
} tw_split_files;

typedef struct {
    tw_format format;
    const char *const *extras; /* The families that it stores, or "*"; ends with NULL. */
    const tw_fit_pass *passes; /* Those of this format alone, or NULL. */
    /* Features that it does not hold, and that its writer bakes or reports by itself. The audit
     * passes over them. Ends with TW_FEATURE_NONE. */
    const tw_feature *left_to_writer;
    /* For a whole .json or .xml file that no probe took: whether it is a damaged file of this
     * format, and not one of another program. May be NULL. */
    bool (*is_damaged)(const char *bytes, size_t size);
    const tw_split_files *split_files; /* Or NULL. */
    tw_format_traits traits; /* With `fills_folders`, its passes must give each map a file. */
    bool carries_nothing;    /* Its reader restores no records. */
    /* It reads one map without the rest, so it does not want a whole first piece held. */
    bool seeks;
    const struct tw_updater *updater; /* If its files are changed where they lie; see update.h. */
    /* Adds the files of earlier saves that can be deleted after this one, whose actions are
     * decided. With `has_kept_edits`, the files that it writes hold more than the writer put. May
     * be NULL. */
    bool (*list_unused_files)(tw_outputs *outputs, bool has_kept_edits, tw_string_list *paths);
} tw_built_in_format;

/* What the functions of <tileweave/custom.h> keep. */
typedef struct tw_format_call tw_format_call;

/* A reader adds to `project`, which already has maps if several files are loaded together. */
struct tw_reader {
    tw_job *job;
    tw_project *project;
    tw_arena *arena; /* The project's. */
    tw_input *input; /* Open, with its first piece held, but for `seeks`. The caller closes it. */
    tw_table linked; /* For a reader's own use: what it has loaded, by path, over all files. */
    tw_format_call *call;
    bool has_several_inputs;
};

/* A writer opens outputs->path and any companions. */
struct tw_writer {
    tw_job *job;
    tw_project *project; /* A copy, fitted to the format, that the writer may change. */
    tw_arena *arena;     /* The copy's. */
    tw_outputs *outputs;
    tw_format_call *call;
};

#endif
