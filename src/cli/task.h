/* A task is the work on one input, with all that there is to say about it afterwards. */
#ifndef TW_CLI_TASK_H
#define TW_CLI_TASK_H

#include "command.h"

typedef struct {
    tw_note_kind kind;
    const char *key; /* The name of the warning or feature. */
    char *message;
    char *where;
    size_t count;
} tw_cli_note;

typedef struct {
    char *where, *what, *first, *second;
    size_t count;
} tw_cli_difference;

typedef struct {
    char *where, *what, *base, *ours, *theirs;
    size_t count;
} tw_cli_conflict;

/* Which task of a batch reads or writes each file. */
typedef struct tw_cli_claims tw_cli_claims;

typedef struct {
    char *input;
    char *output;    /* As found, the input's path below the folder that was named. */
    bool is_renamed; /* The output's usual name was taken. */
    char *route;     /* The formats of a round trip. */
    /* Of a task that writes a whole folder: its inputs, and the place of each in the folder. */
    tw_cli_strings members, member_files;
    /* The files of each of the last members, which the save loads. Each list ends with NULL. */
    struct {
        tw_cli_strings *items;
        size_t count;
    } further_files;
    tw_project *project; /* Those inputs, which are loaded beforehand. */
    bool shows_progress;
    size_t files_read, files_written; /* For that. */
    const char *last_written;
    tw_cli_claims *claims;
    const char *rival; /* The input whose file this task was stopped from writing. */

    tw_error error;
    bool has_faults;        /* They are no error, but make the exit status 1. */
    tw_cli_strings written; /* All files of the result. */
    tw_cli_strings changed; /* Those that were not up to date. */
    cJSON *plan;            /* What a dry run would write, or NULL. */
    struct {
        tw_cli_note *items;
        size_t count;
    } notes;
    struct {
        tw_cli_difference *items;
        size_t count;
    } differences;
    struct {
        tw_cli_conflict *items;
        size_t count;
    } conflicts;
} tw_cli_task;

typedef struct {
    tw_cli_task *items;
    size_t count;
} tw_cli_tasks;

/* task.c */

/* The request's options, with notes going to `task`. */
tw_options tw_cli_task_options(const tw_cli_request *request, tw_cli_task *task);
void tw_cli_erase_progress(const tw_cli_task *task);
void tw_cli_drop_notes(tw_cli_task *task, size_t kept);
void tw_cli_free_task(tw_cli_task *task);
void tw_cli_free_tasks(tw_cli_tasks *tasks);
void tw_cli_set_error(tw_cli_task *task, tw_error_code code, const char *format, ...)
    TW_PRINTF(3, 4);
int tw_cli_task_status(const tw_cli_task *task);

/* Whether the task can write `path` at all. Sets its error if not. */
bool tw_cli_check_output(tw_cli_task *task, const char *path);

/* ask.c */

/* After writing `path` was refused: asks, if there is a terminal, and on a yes sets `force`. */
bool tw_cli_ask_to_force(tw_cli_task *task, const char *path, tw_options *options);

/* Saves, and asks so. */
void tw_cli_save(tw_cli_task *task, const tw_project *project, const char *path,
                 tw_options options);

/* notes.c */

/* Prints the task's warnings and its error. */
void tw_cli_print_problems(const tw_cli_task *task);
void tw_cli_print_notes(FILE *stream, const char *indent, const tw_cli_task *task,
                        tw_note_kind kind);
size_t tw_cli_count_notes(const tw_cli_task *task, tw_note_kind kind);

/* Prints the notes of a kind over all tasks, each once. */
void tw_cli_print_note_totals(const tw_cli_tasks *tasks, tw_note_kind kind);

/* An object with "ok", "warnings" and any "error". */
cJSON *tw_cli_task_json(const tw_cli_task *task);
void tw_cli_add_notes_json(cJSON *json, const tw_cli_task *task, tw_note_kind kind);

/* dry_run.c */

/* Make up the task's plan. The first is for options.on_fitted, with the task as `user`. */
void tw_cli_plan_project(void *user, const tw_project *fitted);
void tw_cli_plan_file(tw_cli_task *task, const tw_note *written);

/* Prints the layers, the definitions and the files. */
void tw_cli_print_plan(const tw_cli_task *task);

/* convert.c */

/* Reports and frees a task that wrote one output, and returns its status. */
int tw_cli_end_writing(const tw_cli_request *request, tw_cli_task *task, bool tells_of_losses);

/* conflicts.c */

/* Copies it into the task. It can serve as the `visit` of tw_merge. */
void tw_cli_keep_conflict(void *task, const tw_conflict *conflict);
void tw_cli_free_conflicts(tw_cli_task *task);
void tw_cli_print_conflicts(FILE *stream, const char *indent, const tw_cli_task *task);
void tw_cli_add_conflicts_json(cJSON *json, const tw_cli_task *task);
/* info.c */

const char *tw_cli_layer_kind(const tw_layer *layer); /* Such as "tiles". */
bool tw_cli_has_content(const tw_layer *layer);

/* diff.c */

/* Puts the differences, or the error, in `task`. */
void tw_cli_compare(const tw_project *first, const tw_project *second, const tw_options *options,
                    tw_cli_task *task);
size_t tw_cli_count_differences(const tw_cli_task *task);
void tw_cli_print_difference(const char *indent, const tw_cli_difference *difference);
void tw_cli_add_differences_json(cJSON *json, const tw_cli_task *task);

/* render.c */

/* Prints what is wrong, so that a map that is named by mistake is not replaced. */
bool tw_cli_check_picture_name(const char *path);

/* Renders, and asks before it replaces a file. */
void tw_cli_render_file(tw_cli_task *task, const tw_project *project, const char *path,
                        uint32_t flags, double scale, tw_options options);

/* index.c */

int tw_cli_report_index(const tw_cli_request *request);

/* usage.c */

int tw_cli_report_usage(const tw_cli_request *request);

/* find_maps.c */

/* A task for each file that the request names, and for each map in the folders that it names.
 * What cannot be searched is a task that has failed already. */
tw_cli_tasks tw_cli_find_maps(const tw_cli_request *request);

/* Takes out the scenes that, by the checksum `lists`, were converted from other inputs. */
void tw_cli_drop_converted_scenes(const tw_cli_request *request, const tw_cli_strings *lists,
                                  tw_cli_tasks *tasks);

/* Whether it has the extension of one of Tiled's tilesets or templates. */
bool tw_cli_is_linked_file(const char *path);
/* Whether the path has the extension of that format's files for tilesets alone. */
bool tw_cli_is_tileset_of(const tw_format *format, const char *path);

/* outputs.c */

/* Gives each task an output in the request's folder that is no other task's input or output. */
tw_cli_claims *tw_cli_name_outputs(const tw_cli_request *request, tw_cli_tasks *tasks);
void tw_cli_free_claims(tw_cli_claims *claims);

/* Gives the task such an output with another ending, which is not its input either. */
void tw_cli_change_ending(tw_cli_task *task, const char *ending);

/* For companion files, whose names are not known beforehand. Sets `rival` if it may not. */
bool tw_cli_may_write(tw_cli_task *task, const char *path);

/* save_maps.c */

/* Whether the format is one that the maps of a world can have. */
bool tw_cli_is_tiled_map(const tw_format *format);
void tw_cli_save_maps(const tw_project *project, const tw_options *options, tw_cli_task *task);

/* shipping.c */

bool tw_cli_ships(const tw_options *options);

/* Loads those that are to share their art and makes one task of them, before outputs are named. */
void tw_cli_join_tasks(const tw_cli_request *request, tw_cli_tasks *tasks);
void tw_cli_save_members(const tw_project *project, tw_options options, tw_cli_task *task);

/* batch.c */

typedef struct {
    const char *verb;                                               /* For the progress line. */
    void (*work)(const tw_cli_request *request, tw_cli_task *task); /* On any thread. */
    void (*print)(const tw_cli_task *task);                         /* In order, one at a time. */
    void (*print_summary)(const tw_cli_tasks *tasks, const size_t *count_by_status);
    cJSON *(*to_json)(const tw_cli_task *task); /* Under --json, in place of both. */
} tw_cli_batch;

/* Does, reports and frees the tasks, and returns the worst of their statuses. */
int tw_cli_run_batch(const tw_cli_request *request, const tw_cli_batch *batch, tw_cli_tasks tasks);

#endif
