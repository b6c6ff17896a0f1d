/* The files of one save: the main file and its companions. All are written out of sight, one at
 * a time, and take their places together. */
#ifndef TW_BASE_OUTPUTS_H
#define TW_BASE_OUTPUTS_H

#include "base/checksum.h"
#include "base/ledger.h"

#define TW_USED_BY_INPUT "the input uses this file; name another, or replace it with --force"

typedef enum {
    TW_SAVE_REFUSE, /* The file in its place may hold somebody's work. */
    TW_SAVE_WRITE,
    TW_SAVE_LEAVE /* The file in its place is as good, and keeps its bytes. */
} tw_save_action;

typedef struct {
    const char *path;
    void *file;
    uint64_t size;
    uint32_t checksum;
    bool is_main;
    bool is_hidden;          /* The ledger or the base, which are no part of the result. */
    bool is_shared;          /* See tw_output_share. */
    bool is_in_parts;        /* See tw_output_declare_part. */
    const char *edited_part; /* The first such part whose edits would be replaced, or NULL. */
    /* From tw_outputs_examine on: */
    tw_file_state found;
    tw_save_action action;
    bool is_listed; /* The ledger gets its checksum, so that a later save may replace it. */
} tw_staged_file;

typedef struct {
    tw_job *job;
    const char *path; /* The main file. */
    tw_table inputs;
    tw_table spared;
    tw_table offered;
    tw_table taken_paths; /* Each with the last number that was tried after its name. */
    bool is_in_place;     /* The main file is the first of the inputs. */
    bool may_be_in_place; /* Or it would be, on a disk that ignores case. */

    /* Only a save that ships sets these two. */
    const char *companion_folder; /* In place of the usual one. */
    bool has_placed_maps;         /* The `path` of each map is taken already, for its new file. */

    tw_stream *stream;
    TW_LIST(tw_staged_file *) staged;
    bool carries_project; /* The project's own extras went into carried data. */
    bool is_one_way;      /* Loading the result does not give the project, even with no loss. */
    bool drops_patterns;  /* One of the reported losses is that of a world's patterns. */

    bool ignores_existing; /* The files go to memory, so none is in the way and none is listed. */
    bool is_examined;
    bool has_unsealed_file; /* The last one is closed, and not yet sealed. */
    tw_ledger ledger;       /* As it was found. What it holds at the end is written. */
    bool keeps_ledger;      /* Unless this is set. */
} tw_outputs;

/* `inputs` are the files that were read, the main one first. Only saving in place replaces any. */
bool tw_outputs_begin(tw_outputs *outputs, tw_job *job, const char *path,
                      const tw_string_list *inputs);
bool tw_outputs_begin_in_memory(tw_outputs *outputs, tw_job *job, const char *path,
                                const tw_string_list *inputs);

/* Close one file before opening the next. After a failure it may be left open. */
tw_stream *tw_output_open(tw_outputs *outputs, const char *path);
/* The same for text, which gets the line ends of the file that it replaces. */
tw_stream *tw_output_open_text(tw_outputs *outputs, const char *path);
bool tw_output_close(tw_outputs *outputs);

/* For a companion that saves of other main files write too, after it is closed. It gets a ledger of
 * its own, so that each of them may replace what another wrote. */
void tw_output_share(tw_outputs *outputs);
/* Whether the file that was found is such a one, as the last of those saves left it. */
bool tw_is_as_shared(tw_job *job, const char *path, const tw_file_state *found, bool *is_so);

/* Closes the ledger or the base. It takes its place after the result's files, if it differs. */
bool tw_output_close_hidden(tw_outputs *outputs);

/* For a file that keeps all of the one in its place but some named parts, after it is closed. Each
 * part is then judged as a file would be. `old` is NULL for one that is new. `name` is kept. */
bool tw_output_declare_part(tw_outputs *outputs, const char *name, const uint32_t *old,
                            uint32_t new);

/* Gives each staged file the action that checksums alone call for. A caller that knows more may
 * then change those. */
bool tw_outputs_examine(tw_outputs *outputs, bool trusts_ledger);

/* Carries out the actions if `keep` is set and none is a refusal, or else throws all away. */
bool tw_outputs_end(tw_outputs *outputs, bool keep);

/* companions.c */

/* The first step of a save. NULL for `inputs` is a failed allocation. */
bool tw_outputs_take_main_path(tw_outputs *outputs, const tw_string_list *inputs);

/* Keeps companions from taking the path of a file that the result refers to. */
bool tw_outputs_spare(tw_outputs *outputs, const char *path);

/* The same for the companions of the main file's namesake with this extension, as they share a
 * folder with ours. */
bool tw_outputs_spare_namesake(tw_outputs *outputs, const char *extension);

/* A free path for a companion, made from any `name`, in `folder` beside the main file. The folder
 * is "" for none, or NULL for the usual "<main file's stem>_files". The same calls give the same
 * paths, and no two differ by case alone. */
const char *tw_companion_path(tw_outputs *outputs, const char *folder, const char *name,
                              const char *extension);

/* Whether the file was read for the project, whether it was either read or spared, and whether this
 * save has taken its path. */
bool tw_outputs_is_input(const tw_outputs *outputs, const char *path, bool *is_input);
bool tw_outputs_is_needed(const tw_outputs *outputs, const char *path, bool *is_needed);
bool tw_outputs_is_taken(const tw_outputs *outputs, const char *path, bool *is_taken);

/* Lets tw_output_reclaim take a file of the original that the main file replaces. */
bool tw_outputs_offer(tw_outputs *outputs, const char *path);

/* Takes `path` for a companion if it was offered or, when saving in place, is an input. */
bool tw_output_reclaim(tw_outputs *outputs, const char *path, bool *is_reclaimed);

#endif
