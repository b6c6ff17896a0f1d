/* Why a file is not replaced, what it holds, and what the user can do. */
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "io/replacement.h"
#include "io/shipping.h"
#include "model/project.h"

enum {
    MOST_DIFFERENCES = 3
};

/* Cuts between characters, and closes a quotation that it cuts into. */
static const char *shorten(tw_arena *arena, const char *text, size_t most)
{
    if (strlen(text) <= most)
        return text;
    while (most && tw_is_continuation(text[most]))
        most--;
    bool is_quoting = false;
    for (size_t i = 0; i < most; i++)
        is_quoting ^= text[i] == '"' && (i == 0 || text[i - 1] != '\\');
    return tw_sprintf(arena, "%.*s...%s", (int)most, text, is_quoting ? "\"" : "");
}

/* What the input lacks */

static bool saves_a_part(const tw_replacement *save)
{
    const char *level = save->job->options.level;
    return tw_project_is_partial(save->project) || (level && *level);
}

/* A part may replace an earlier save of that part, but not the whole that it came from. */
static size_t count_dropped_levels(const tw_replacement *save)
{
    const tw_project *existing = save->existing;
    size_t dropped = 0;
    if (!existing || existing->maps.count < 2 || !saves_a_part(save))
        return 0;
    const char *level = save->job->options.level;
    for (uint32_t i = 0; i < existing->maps.count; i++) {
        const char *name = existing->maps.items[i]->name;
        dropped += (level && *level && !tw_equal(level, name)) || !tw_find_map(save->project, name);
    }
    /* Several of them may have the name of the one that is saved. */
    if (existing->maps.count > save->project->maps.count)
        dropped = TW_MAX(dropped, (size_t)(existing->maps.count - save->project->maps.count));
    return dropped;
}

/* A link that is broken in the original too is no loss. A save in place keeps broken links. */
static const tw_note *find_missing_part(const tw_replacement *save)
{
    static const tw_warning kinds[] = {TW_WARNING_MISSING_MAP, TW_WARNING_MISSING_TILESET,
                                       TW_WARNING_MISSING_TEMPLATE};
    for (size_t i = 0; !save->outputs->may_be_in_place && i < TW_COUNT_OF(kinds); i++) {
        size_t known = save->existing ? tw_count_load_warnings(save->existing, kinds[i]) : 0;
        if (tw_count_load_warnings(save->project, kinds[i]) > known)
            return tw_first_load_warning(save->project, kinds[i]);
    }
    return tw_first_load_warning(save->project, TW_WARNING_DAMAGED_CARRIED_DATA);
}

bool tw_explain_gap(tw_replacement *save)
{
    const char **gap = &save->gap;
    tw_arena *scratch = &save->job->scratch;
    const tw_note *missing = find_missing_part(save);
    size_t dropped = count_dropped_levels(save);
    const char *cause = missing ? shorten(scratch, missing->message, 200) : "";
    TW_CHECK(cause);
    if (missing)
        *gap = tw_sprintf(scratch, "the input is not whole (%s)", cause);
    else if (dropped)
        *gap = tw_sprintf(scratch,
                          "only a part of a project is being saved, which would drop %zu of the "
                          "%u levels",
                          dropped, (unsigned)save->existing->maps.count);
    else if (!save->existing && saves_a_part(save))
        *gap = "only a part of a project is being saved";
    else
        return true;
    return *gap != NULL;
}

/* What the file holds */

typedef struct {
    tw_arena *arena;
    const char *place;   /* Only differences in this place count, if it is not "". */
    bool wants_settings; /* Their keys are cryptic, so they are a last resort. */
    const char *text;    /* NULL once memory has run out. */
    size_t count;
} difference_list;

static void list_difference(void *user, const tw_difference *difference)
{
    difference_list *list = user;
    bool is_setting = strncmp(difference->what, "editor setting", strlen("editor setting")) == 0;
    if (!list->text || !strstr(difference->where, list->place) ||
        (is_setting && !list->wants_settings) || ++list->count > MOST_DIFFERENCES)
        return;
    const char *where = shorten(list->arena, difference->where, 76);
    const char *what = shorten(list->arena, difference->what, 36);
    const char *first = shorten(list->arena, *difference->first ? difference->first : "none", 32);
    const char *second =
        shorten(list->arena, *difference->second ? difference->second : "none", 32);
    list->text =
        where && what && first && second
            ? tw_sprintf(list->arena, "%s%s%s%s%s: %s -> %s", list->text, *list->text ? "; " : "",
                         where, *where ? ", " : "", what, first, second)
            : NULL;
}

/* Those in `place` if there are any, and else all. */
static bool list_differences(const tw_replacement *save, const char *place, difference_list *list)
{
    TW_CHECK(place);
    const difference_list attempts[] = {{&save->job->scratch, place, false, ""},
                                        {&save->job->scratch, "", false, ""},
                                        {&save->job->scratch, "", true, ""}};
    list->count = 0;
    for (size_t i = *place ? 0 : 1; !list->count && i < TW_COUNT_OF(attempts); i++) {
        *list = attempts[i];
        TW_CHECK(tw_diff_existing(save, list_difference, list) && list->text);
    }
    return true;
}

/* The words by which the diff names the level that is stored at `path`, or "". */
static const char *place_of_level(const tw_replacement *save, const char *path)
{
    const char *stem = tw_path_stem(&save->job->scratch, path);
    TW_CHECK(stem);
    bool is_level = !tw_equal(path, save->outputs->path) && tw_find_map(save->existing, stem);
    return is_level ? tw_sprintf(&save->job->scratch, "map \"%s\"", stem) : "";
}

static bool is_read_for_existing(const tw_replacement *save, const char *path)
{
    TW_CHECK(save->existing);
    const tw_origin *origin = tw_project_origin(save->existing);
    for (uint32_t i = 0; i < origin->files.count; i++) {
        if (tw_equal(tw_path_name(origin->files.items[i].path), tw_path_name(path)))
            return true;
    }
    return false;
}

static const char *describe_content(const tw_replacement *save, const char *path)
{
    tw_arena *scratch = &save->job->scratch;
    bool is_main = tw_equal(path, save->outputs->path);
    if (!save->existing && is_main && save->existing_error.code != TW_ERROR_FORMAT) {
        const char *cause = save->existing_error.message;
        if (strncmp(cause, path, strlen(path)) == 0 && cause[strlen(path)] == ':')
            cause += strlen(path) + strlen(": ");
        cause = shorten(scratch, cause, 90);
        TW_CHECK(cause);
        return tw_sprintf(
            scratch, " All that it holds would be lost; it cannot be read as a map (%s).", cause);
    }
    if (!save->existing && is_main)
        return " It is not a map, and all that it holds would be lost.";
    if (!is_main && !is_read_for_existing(save, path))
        return " All that it holds would be lost.";
    difference_list list;
    TW_CHECK(list_differences(save, place_of_level(save, path), &list));
    const tw_note *loss = tw_first_load_loss(save->existing);
    if (loss) {
        const char *message = shorten(scratch, loss->message, 100);
        const char *where = shorten(scratch, loss->where, 40);
        const char *others = shorten(scratch, list.text, 400);
        TW_CHECK(message && where && others);
        list.text =
            tw_sprintf(scratch, "%s (%s)%s%s", message, where, list.count ? "; " : "", others);
    }
    TW_CHECK(list.text);
    if (list.count > MOST_DIFFERENCES)
        return tw_sprintf(scratch, " Saving would change: %s; and %zu more.", list.text,
                          list.count - MOST_DIFFERENCES);
    return *list.text ? tw_sprintf(scratch, " Saving would change: %s.", list.text)
                      : " Its comments, settings or layout would be lost.";
}

/* Why, and what to do */

#define NAME_ANOTHER "Name another file"
#define COPY_EDITS "Convert to another file and copy the edits over"
#define NOT_MERGED ", and the two cannot be merged"

typedef struct {
    const char *reason; /* NULL if memory ran out. */
    const char *remedy;
    bool is_enough; /* The reason says what would be lost. */
} advice;

static const char *with_name(const tw_replacement *save, const char *before, const char *name,
                             const char *after)
{
    name = shorten(&save->job->scratch, name, 80);
    return name ? tw_sprintf(&save->job->scratch, "%s%s%s", before, name, after) : NULL;
}

/* For a file that the input was made from. */
static advice advise_on_source(const tw_replacement *save)
{
    const char *outdated_map = tw_project_origin(save->project)->outdated_map;
    if (save->input_ledger.is_lossy && save->existing &&
        tw_project_origin(save->existing)->has_new_world)
        return (advice){"levels were moved in it, and only a .world can hold their places",
                        "Convert it to a .world and work on that, name another file"};
    if (*save->input_ledger.lone_level)
        return (advice){"the input was made from only one of its levels",
                        "Convert each level back and give all the maps, name another file"};
    if (save->input_ledger.is_lossy)
        return (advice){"the input was made from it with losses", NAME_ANOTHER};
    if (outdated_map)
        return (advice){with_name(save, "the input's map \"", outdated_map,
                                  "\" is from another conversion than the rest"),
                        COPY_EDITS};
    if (!tw_does_input_match_ledger(save))
        return (advice){"the input is not the conversion that was last made from it", COPY_EDITS};
    if (save->reverted_file)
        return (advice){with_name(save, "its edits were converted back, but ",
                                  tw_path_name(save->reverted_file), " has lost them since"),
                        "Convert its edits back again, name another file"};
    return (advice){"it has changed since the input was made from it" NOT_MERGED, COPY_EDITS};
}

/* For a file that the output's ledger lists. */
static advice advise_on_output(const tw_replacement *save, bool is_edited)
{
    tw_protection protection = tw_protection_of_output(save);
    bool is_same_source = tw_is_source_as_before(save);
    if (protection == TW_KEPT_AS_ORIGINAL)
        return (advice){"it is an original, and the input was not made from it as it is now",
                        NAME_ANOTHER};
    if (is_edited && is_same_source &&
        !tw_equal(save->fingerprint, save->outputs->ledger.fingerprint))
        return (advice){
            "it has been edited since tileweave wrote it, and so has the input" NOT_MERGED,
            COPY_EDITS};
    if (is_edited || protection == TW_FREE_FOR_INPUT)
        return (advice){"it has been edited since tileweave wrote it",
                        is_same_source && save->input_place
                            ? "Convert its edits back first, name another file"
                            : NAME_ANOTHER};
    if (protection == TW_KEPT_AS_FOUND)
        return (advice){"tileweave did not write it, and only found it equal to another input",
                        NAME_ANOTHER};
    if (protection == TW_KEPT_AS_ONLY_COPY && save->lost_source)
        return (advice){
            with_name(save, "it was made from ", save->lost_source,
                      ", which is not beside the input or the output, so it may be the only copy"),
            NAME_ANOTHER};
    return (advice){"it holds a map from another source", NAME_ANOTHER};
}

/* For a file that no ledger of this input or output lists. */
static advice advise_on_unlisted(const tw_replacement *save, const char *path)
{
    const char *folder = NULL;
    if (!tw_find_shipped_folder(save->job, path, &folder))
        return (advice){NULL};
    if (folder)
        return (advice){with_name(save, "it was shipped with the other maps of ", folder,
                                  " by --pack, --trim, --extrude or --bundle, and this conversion "
                                  "has none of those flags"),
                        "Ship it again with its flags, write to another folder"};
    return (advice){"nothing shows that tileweave wrote it or that the input came from it",
                    NAME_ANOTHER};
}

static const tw_staged_file *find_staged(const tw_outputs *outputs, const char *path)
{
    for (uint32_t i = 0; i < outputs->staged.count; i++) {
        if (tw_equal(outputs->staged.items[i]->path, path))
            return outputs->staged.items[i];
    }
    return NULL;
}

static bool is_map_file(const char *path)
{
    static const char *const extensions[] = {"tmx", "tmj", "ldtkl", NULL};
    return tw_index_of(extensions, tw_path_extension(path)) >= 0;
}

/* For causes that lie in this one file. Leaves `result` if there is none. */
static bool advise_on_file(const tw_replacement *save, const tw_staged_file *staged, advice *result)
{
    const char *stem = tw_path_stem(&save->job->scratch, staged->path);
    TW_CHECK(stem);
    const tw_source_file *loaded = tw_find_read_file(save->existing, staged->path, &staged->found);
    bool is_new_level = !staged->is_main && save->existing && tw_find_map(save->project, stem) &&
                        !tw_find_map(save->existing, stem) && is_map_file(staged->path);
    if (staged->edited_part)
        *result = (advice){with_name(save, "it has its own version of the ", staged->edited_part,
                                     ", which would be replaced"),
                           "Rename or remove that there, name another file", true};
    else if (loaded && loaded->passed_over)
        *result = (advice){with_name(save, "it holds something that tileweave cannot keep (",
                                     loaded->passed_over, ")"),
                           "Correct that in it and convert it again, name another file", true};
    else if (is_new_level)
        *result = (advice){with_name(save, "it is no part of the output, and the level \"", stem,
                                     "\" would take its name"),
                           "Rename that level, move the file away", true};
    return true;
}

static bool advise(const tw_replacement *save, const char *path, advice *result)
{
    const tw_outputs *outputs = save->outputs;
    const tw_staged_file *staged = find_staged(outputs, path);
    const tw_ledger_entry *listed = NULL;
    TW_CHECK(tw_ledger_find(&outputs->ledger, path, &listed));
    bool is_source = tw_ledger_names_source(&save->input_ledger, path);
    bool is_edited = listed && (!staged || staged->found.checksum != listed->checksum);
    const tw_origin *origin = tw_project_origin(save->project);
    if (save->gap && (is_source || outputs->may_be_in_place || outputs->ledger.is_original ||
                      origin->was_carried)) {
        *result =
            (advice){save->gap, "Give or put back all of the input's files, name another file"};
        return true;
    }
    if (outputs->may_be_in_place)
        *result =
            (advice){"it has changed since it was loaded", "Load it again, name another file"};
    else if (is_source || (origin->outdated_map && tw_is_converting_back(save)))
        *result = advise_on_source(save);
    else if (listed)
        *result = advise_on_output(save, is_edited);
    else
        *result = advise_on_unlisted(save, path);
    return (!staged || advise_on_file(save, staged, result)) && result->reason;
}

bool tw_refuse(tw_replacement *save, const char *path, size_t others)
{
    advice help;
    save->is_refused = true;
    TW_CHECK(advise(save, path, &help));
    const char *content = help.is_enough ? "" : describe_content(save, path);
    const char *company = others ? tw_sprintf(&save->job->scratch, " (nor %zu more file%s)", others,
                                              others == 1 ? "" : "s")
                                 : "";
    TW_CHECK(content && company);
    tw_fail(save->job, TW_ERROR_EXISTS, "not replaced%s, as %s.%s %s, or replace it with --force",
            company, help.reason, content, help.remedy);
    return tw_locate(save->job, "%s", path);
}

bool tw_refuse_conflicts(const tw_replacement *save, const tw_conflict_list *conflicts)
{
    tw_arena *scratch = &save->job->scratch;
    const tw_conflict *first = &conflicts->items[0];
    unsigned count = conflicts->count;
    const char *where = shorten(scratch, first->where, 160);
    const char *what = shorten(scratch, first->what, 60);
    TW_CHECK(where && what);
    return tw_fail(save->job, TW_ERROR_EXISTS,
                   "not replaced, as its edits conflict with the input's in %u place%s%s%s%s. Keep "
                   "this file's version there with --ours, take the input's with --theirs, get "
                   "both with --mark-conflicts, or replace the whole file with --force",
                   count, count == 1 ? ": " : "s, first in ", where, *where ? ", " : "", what);
}
