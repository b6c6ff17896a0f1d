/* One call of the public API: its options, its error and its notes. */
#ifndef TW_BASE_JOB_H
#define TW_BASE_JOB_H

#include "base/system.h"
#include "base/table.h"
#include "config.h"

#define TW_USUAL_FILE_LIMIT (UINT64_C(1) << 30)
#define TW_HIGHEST_MAX_DEPTH 1000 /* Readers and writers recurse, so the stack sets this bound. */

typedef struct {
    const char *path;
    bool is_read_whole;
    uint32_t checksum; /* If it is. */
} tw_opened_file;

typedef struct {
    tw_options options; /* With every limit and `files` filled in. */
    tw_arena scratch;   /* Freed when the job ends. */
    tw_error error;
    bool is_error_located;
    bool lists_maps;    /* Only an index of the maps is wanted, so a reader may skip all else. */
    bool measures_maps; /* That index needs their places and sizes, beside their names. */

    TW_LIST(tw_note *) notes;
    tw_table notes_by_key, warnings_by_group;
    bool lacks_notes; /* Memory ran out for one, so the job must fail rather than stay silent. */

    uint64_t cells_taken, pixels_taken;
    uint64_t bytes_unpacked;  /* By all records together. */
    tw_string_list opened;    /* The paths of the files read so far. */
    tw_table opened_by_path;  /* The tw_opened_file of each. */
    tw_string_list missing;   /* The linked files that were looked for and not found. */
    tw_table missing_by_path; /* A set of those. */
    tw_table passed_over;     /* By a file's path, the first warning of tw_pass_over. */
    tw_table bitmaps;         /* The images decoded so far. */

    /* The files that the caller named, in this call or when the project was loaded. Their project
     * folders are found when they are first needed; see root.h. */
    tw_string_list named_files;
    struct tw_project_folders *project_folders;
    bool makes_output; /* So it takes pixels only from those folders. */

    /* The thread is in the C locale during a job, so printf and strtod are safe to use. */
    tw_locale_switch locale;
} tw_job;

/* Call tw_job_end even if this fails. */
bool tw_job_begin(tw_job *job, const tw_options *options);

/* Forgets the notes and what was counted against the limits, before the work is done again. */
void tw_job_start_over(tw_job *job);

/* Hands out the notes and the error, and returns whether the job succeeded. */
bool tw_job_end(tw_job *job, bool succeeded, tw_error *error);

/* Records the cause of a failure, unless one is recorded already. Returns false. */
bool tw_fail(tw_job *job, tw_error_code code, const char *format, ...) TW_PRINTF(3, 4);
bool tw_vfail(tw_job *job, tw_error_code code, const char *format, va_list arguments)
    TW_PRINTF(3, 0);

/* Puts the file and place before the cause, unless a deeper caller has. Returns false. */
bool tw_locate(tw_job *job, const char *format, ...) TW_PRINTF(2, 3);

/* Forgets a failure that turned out to be only a warning, such as a missing linked file. */
void tw_forgive(tw_job *job);

/* The same for any fault of a file that one can do without. False if the job must stop. */
bool tw_forgive_bad_file(tw_job *job);

/* Whether one file is taken by itself. A game's loader has none of that code. */
#define TW_IS_ALONE(job) (TW_CAN_SAVE && (job)->options.alone)

/* Notes with the same message are merged: they add up their counts and keep the first `where`.
 * So name in a message only what deserves a line of its own. */
void tw_warn(tw_job *job, tw_warning warning, const char *where, size_t count, const char *format,
             ...) TW_PRINTF(5, 6);
/* Warns of content of the file at `path` that the project will lack. A save keeps such a file. */
void tw_pass_over(tw_job *job, const char *path, const char *where, size_t count,
                  const char *format, ...) TW_PRINTF(5, 6);

/* A fault of an exporter can be in every object of a map, each time with another value. Such a
 * group gets one warning, which names the first value and its place, and counts the rest. */
typedef struct {
    tw_job *job;
    tw_warning warning;
    const char *kind, *name; /* These two tell it from other groups. */
    size_t count;
    const char *passed_over_in; /* As the path of tw_pass_over, or NULL. */
} tw_warning_group;

/* Adds to the group's warning. False if it has none yet: then call tw_warn_first. So a message and
 * a place, which can be slow to find, are made only once. */
bool tw_warn_again(const tw_warning_group *group);
void tw_warn_first(const tw_warning_group *group, const char *where, const char *format, ...)
    TW_PRINTF(3, 4);
void tw_withdraw_warning(const tw_warning_group *group);

/* Says what became of a feature. Does nothing for a count of 0. */
void tw_report(tw_job *job, tw_note_kind kind, tw_feature feature, const char *where, size_t count,
               const char *format, ...) TW_PRINTF(6, 7);
bool tw_job_has_losses(const tw_job *job);

/* Count against the limits, and fail past them. Negative sizes fail too. */
bool tw_take_cells(tw_job *job, int64_t width, int64_t height);
bool tw_check_depth(tw_job *job, size_t depth);

/* For elements or brackets, of which one level of the model takes several. */
bool tw_check_syntax_depth(tw_job *job, size_t depth);

/* Fails if the caller cancels. */
bool tw_progress(tw_job *job, const char *path, uint64_t done, uint64_t total);

#endif
