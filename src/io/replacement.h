/* What a save may replace: nothing that exists only in the file in its way. docs/safety.md states
 * the rules. The output is the input's "original" if the input was once converted from it. */
#ifndef TW_IO_REPLACEMENT_H
#define TW_IO_REPLACEMENT_H

#include <tileweave/tileweave.h>

#include "base/outputs.h"
#include "io/conflicts.h"
#include "io/origin.h"

typedef TW_LIST(tw_ledger) tw_ledgers;

/* The files at the two ends of a save, and the save that last passed between them. */
typedef struct {
    tw_ledgers inputs;
    tw_ledgers outputs;     /* The output's first, then those of the worlds that go with it. */
    const tw_ledger *last;  /* That save's ledger, which has a base; or NULL if none is known. */
    bool went_other_way;    /* That save wrote the input. */
    const tw_ledger *rival; /* That of a save the other way, which may as well be the last. */
    tw_ledgers levels;      /* Those of the inputs to which single levels have gone back since. */
} tw_history;

/* The merge that a save writes in place of its project. */
typedef struct {
    tw_project *result; /* What the output held, with the input's edits. */
    tw_project *input;  /* A copy of the input, in which things have their ids in the result. */
    tw_project *output; /* As it was loaded, for its files. It may be the result. */
    tw_conflict_list conflicts;
} tw_merged;

/* What a save has done to an output that it changes where it lies. */
typedef enum {
    TW_NOT_UPDATED,
    TW_CAME_HOME, /* It has made the input's edits in it. */
    TW_KEPT_EDITS /* It has merged the output's own edits into the new text. */
} tw_update_kind;

typedef struct {
    tw_job *job;
    tw_outputs *outputs;
    const tw_project *project;
    const tw_format *format;
    bool is_known_lossy;     /* An earlier attempt at this save reported a loss. */
    const tw_merged *merged; /* What came of an earlier attempt that was refused, or NULL. */
    const char *fingerprint; /* Of the project. */
    tw_carried_fingerprints to_carry;

    /* From tw_gather_evidence: */
    tw_ledger input_ledger; /* The one beside the input. */
    uint32_t input_place, input_origin;
    bool was_input_made_from_output; /* From this very file, not just from one of its name. */
    const char *lost_source;   /* The name of an earlier input of the output that is not found. */
    const char *reverted_file; /* A file of the input that has lost the edits that came back. */

    const char *gap; /* From tw_explain_gap, once the existing project is loaded. */
    tw_history history;
    bool is_refused;
    tw_update_kind update;
    bool has_own_edits; /* The file that the input's edits are made in has some that it lacks. */

    /* The project that the output holds now. It is loaded only if checksums leave a doubt, and is
     * NULL if there is none. */
    tw_project *existing;
    bool is_existing_tried;
    tw_error existing_error;
    tw_string_list unused_files; /* Of earlier saves. They are deleted if this one succeeds. */

    TW_LIST(tw_ledger_entry) unmerged; /* By path, the files that kept edits, as without those. */
} tw_replacement;

/* The project that is written. */
static inline const tw_project *tw_project_to_write(const tw_replacement *save)
{
    return save->merged ? save->merged->result : save->project;
}

/* replace.c */

/* Before `copy`, the project's copy that is to be written, is fitted. */
bool tw_replacement_begin(tw_replacement *save, tw_project *copy);

/* Once all files are staged: gives each its action, or fails with TW_ERROR_EXISTS. */
bool tw_replacement_decide(tw_replacement *save);

/* After the files have taken their places. */
void tw_replacement_done(const tw_replacement *save);

/* evidence.c: what ledgers and checksums say. */

bool tw_gather_evidence(tw_replacement *save);

/* Sets `*path` if a file of `project` took the other side's edits, as `own` says, and is again byte
 * for byte what that side was made from. Version control does that, and leaves the ledger alone. */
bool tw_find_reverted_file(const tw_project *project, const tw_ledger *own, const tw_ledger *other,
                           const char **path);

/* Whether the input and the output are in formats of the same editor. */
bool tw_is_within_one_editor(const tw_replacement *save);

/* Whether the input was converted from the output, or from some file of the output's editor. */
bool tw_is_converting_back(const tw_replacement *save);

/* Whether the ledger beside the input names the output as a source, whatever it holds now. */
bool tw_is_output_a_source(const tw_replacement *save);

/* Whether the output's ledger was last written by a save of this same input. */
bool tw_is_input_as_before(const tw_replacement *save);

/* Whether the output was last made from these inputs, though they may have changed or moved. */
bool tw_is_source_as_before(const tw_replacement *save);

/* Why files that tileweave wrote and nobody has touched are not free for this input, if so. */
typedef enum {
    TW_FREE_FOR_INPUT,
    TW_KEPT_AS_ORIGINAL,
    TW_KEPT_AS_FOUND,
    TW_KEPT_AS_ONLY_COPY,
    TW_KEPT_FROM_OTHER_MAP /* From a generated one, or another file of the output's format. */
} tw_protection;

tw_protection tw_protection_of_output(const tw_replacement *save);

/* Whether the ledger beside the input has not been outrun by an older copy of the input. */
bool tw_does_input_match_ledger(const tw_replacement *save);

/* The file among those that the project was loaded from, or NULL. */
tw_source_file *tw_find_source_file(const tw_replacement *save, const char *path,
                                    const tw_file_state *state);

/* Whether the input holds all that a file in this state does. */
bool tw_does_input_include(const tw_replacement *save, const char *path,
                           const tw_file_state *state);

/* Whether each level of the existing project has been converted back to one of the inputs. */
bool tw_do_inputs_include_each_level(const tw_replacement *save, bool *do_include);

/* Whether the output will lack something of the input, by what has been reported so far. */
bool tw_is_save_lossy(const tw_replacement *save);

/* Fills in the output's ledger for the files as they will be. */
bool tw_update_ledger(tw_replacement *save, bool is_all_left);

/* existing.c: what the output holds now. */

/* The caller's limits, files and art, without what picks out a part or asks for a change. */
tw_options tw_plain_options(const tw_job *job);

/* Fails if a call of the library's own was cancelled or ran out of memory. */
bool tw_pass_on_stop(tw_job *job, const tw_error *error);

bool tw_load_existing(tw_replacement *save);

/* Visits the differences between the existing project and the one that is written. */
bool tw_diff_existing(const tw_replacement *save,
                      void (*visit)(void *user, const tw_difference *difference), void *user);

bool tw_count_differences(const tw_job *job, const tw_project *first, const tw_project *second,
                          size_t *count);

/* The file that `project`, which may be NULL, was read from, if it is `path` in this state. */
const tw_source_file *tw_find_read_file(const tw_project *project, const char *path,
                                        const tw_file_state *state);

/* Gives the maps of `copy` the paths that they have in the existing project, and offers the writer
 * those and the files of its worlds. */
bool tw_send_maps_to_their_files(const tw_replacement *save, tw_project *copy);

/* The existing project's fingerprint as seen from the file `holder`. It is "" if there is no such
 * project, or if its files hold more than it does. */
const char *tw_existing_fingerprint(const tw_replacement *save, const char *holder);

/* The same for the output as it reads without the types that it has found, as it did for a
 * conversion by release 1.0 or with --no-project. "" if it has found none. */
const char *tw_existing_fingerprint_without_types(const tw_replacement *save);

/* Lists in `ledger` the files that writing the existing project anew would give, and sets
 * `is_lossy` if that would lose something. It stays empty if the output has another format. */
bool tw_rewrite_existing(const tw_replacement *save, tw_ledger *ledger);

/* folder_save.c: for an output that stands for a folder. */

/* Fails for a project that no folder can take. Lets the save write in the folder. */
bool tw_check_save_to_folder(tw_job *job, const tw_project *project, const char *path);

/* Offers the writer the files of all the existing maps, and gives the worlds and the types of
 * `copy` the files that they have there. */
bool tw_offer_files_of_folder(const tw_replacement *save, tw_project *copy);

/* Once all files are staged. */
bool tw_warn_of_maps_left_in_folder(const tw_replacement *save);

/* history.c: which base the input and the output have in common. */

/* Fills in `history`, unless that is done. The existing project is loaded by then, if ever. */
bool tw_trace_history(tw_replacement *save);

/* Whether the output was made from the input, and is not the original of the two. */
bool tw_is_output_the_copy(const tw_replacement *save);

/* Makes the output's ledger outdate the earlier bases, and list a new one with this checksum, if
 * that is not NULL. Call it before the ledger's inputs change. */
bool tw_record_history(tw_replacement *save, const uint32_t *checksum);

/* base.c: the file that holds a base. */

/* Stages the base of this save, if its output could come back, and records it. */
bool tw_keep_base(tw_replacement *save);

/* Sets `*base` to the ledger's, or to NULL if that cannot be had. `level` may pick one map. */
bool tw_load_base(tw_job *job, const tw_ledger *ledger, const char *level, tw_project **base);

/* read_back.c */

/* Sets `*result` to what a load would give after a save of `project` to `path`, or to NULL if that
 * fails. With `is_strict`, a loss is a failure. No file is written. */
bool tw_read_back(tw_job *job, const tw_project *project, const char *path, const char *format,
                  bool is_strict, tw_project **result);

/* both_edited.c */

/* After a refusal. If the two sides can be merged, this withdraws it and fills in `merged`. */
bool tw_merge_refused_save(tw_replacement *save, tw_merged *merged);

void tw_free_merged(tw_merged *merged);

/* Makes the notes of a merge, and fails if it has conflicts that nobody has settled. */
bool tw_report_merge(const tw_replacement *save, const tw_conflict_list *conflicts);

/* update.c */

/* After tw_replacement_begin. If it sets `update`, all files are staged. Those that came home are
 * judged too. */
bool tw_update_output(tw_replacement *save);

/* Lists the parts of the inputs in the output's ledger, if edits could come back to them. */
bool tw_record_parts(const tw_replacement *save);

/* keep_edits.c */

/* The same for an output that was made from the input, which may be shipped. */
bool tw_keep_own_edits(tw_replacement *save);

/* A file that has kept edits is listed as it would be without them, so that it counts as edited. */
bool tw_list_unmerged_files(const tw_replacement *save);

/* refusal.c */

/* Sets `gap` to what the input lacks of the project that it was made from, as a clause. It stays
 * NULL if that is nothing. */
bool tw_explain_gap(tw_replacement *save);

/* Fails, saying why `path` and `others` more files stay, what they hold, and what to do. */
bool tw_refuse(tw_replacement *save, const char *path, size_t others);

/* The same for a merge with conflicts. */
bool tw_refuse_conflicts(const tw_replacement *save, const tw_conflict_list *conflicts);

/* spare.c */

/* Keeps companions off the files that are in use. */
bool tw_spare_used_files(tw_outputs *outputs, const tw_project *project);

#endif
