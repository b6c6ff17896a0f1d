/* The paths of a save: which are in use, and which a companion may take. */
#include <ctype.h>

#include "base/outputs.h"
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "base/utf8.h"

enum {
    LONGEST_NAME = 120
};

/* Equal for two paths that any file system would take for the same file. */
static char *path_key(const tw_outputs *outputs, const char *path)
{
    const char *real_path = tw_real_path(outputs->job, path);
    return real_path ? tw_system_fold_case(&outputs->job->scratch, real_path) : NULL;
}

static bool add_path(tw_outputs *outputs, tw_table *table, const char *path)
{
    char *key = path_key(outputs, path);
    return key && tw_table_put(&outputs->job->scratch, table, key, key);
}

static bool take_path(tw_outputs *outputs, const char *key)
{
    tw_arena *scratch = &outputs->job->scratch;
    unsigned *last_number = tw_copy(scratch, &(unsigned){1}, 1, sizeof *last_number);
    return last_number && tw_table_put(scratch, &outputs->taken_paths, key, last_number);
}

/* A name that differs from the first input's by case alone may be that file or not, so it is as
 * safe to write, but leaves what that links to alone. */
static bool check_main_path(tw_outputs *outputs, const char *key, const char *first_input)
{
    tw_job *job = outputs->job;
    const char *first = tw_real_path(job, first_input);
    const char *first_key = first ? tw_system_fold_case(&job->scratch, first) : NULL;
    const char *own = tw_real_path(job, outputs->path);
    TW_CHECK(first_key && own);
    outputs->is_in_place = tw_path_compare(own, first) == 0;
    outputs->may_be_in_place = tw_equal(key, first_key);
    return job->options.force || outputs->may_be_in_place || !tw_table_get(&outputs->inputs, key) ||
           tw_fail(job, TW_ERROR_EXISTS, TW_USED_BY_INPUT);
}

bool tw_outputs_take_main_path(tw_outputs *outputs, const tw_string_list *inputs)
{
    TW_CHECK(inputs);
    for (uint32_t i = 0; i < inputs->count; i++)
        TW_CHECK(add_path(outputs, &outputs->inputs, inputs->items[i]));
    const char *key = path_key(outputs, outputs->path);
    return key && (inputs->count == 0 || check_main_path(outputs, key, inputs->items[0])) &&
           take_path(outputs, key);
}

/* Only where a name may hold a backslash. A link that is not rebased is of another system. */
static bool warn_of_backslash(tw_outputs *outputs, const char *path)
{
    if (!strchr(path, '\\'))
        return true;
    const char *link = tw_path_link(&outputs->job->scratch, outputs->path, path);
    TW_CHECK(link);
    tw_warn(outputs->job, TW_WARNING_BROKEN_REFERENCE, path, link != path && strchr(link, '\\'),
            "a link will not be found again, as a backslash in a name is read as a slash");
    return true;
}

bool tw_outputs_spare(tw_outputs *outputs, const char *path)
{
    return !*path ||
           (add_path(outputs, &outputs->spared, path) && warn_of_backslash(outputs, path));
}

bool tw_outputs_spare_namesake(tw_outputs *outputs, const char *extension)
{
    tw_job *job = outputs->job;
    const char *path = outputs->path;
    if (strcasecmp(extension, tw_path_extension(path)) == 0)
        return true;
    const char *stem = tw_path_stem(&job->scratch, path);
    TW_CHECK(stem);
    const char *namesake = tw_sprintf(&job->scratch, "%.*s%s.%s", (int)(tw_path_name(path) - path),
                                      path, stem, extension);
    tw_ledger ledger;
    TW_CHECK(namesake && tw_ledger_load(job, namesake, &ledger));
    for (uint32_t i = 0; i < ledger.written.entries.count; i++) {
        const char *link = ledger.written.entries.items[i]->link;
        const char *companion = tw_path_resolve(&job->scratch, path, link);
        TW_CHECK(companion && tw_outputs_spare(outputs, companion));
    }
    return true;
}

static bool is_windows_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    size_t length = strcspn(name, ".");
    while (length && name[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < TW_COUNT_OF(devices); i++) {
        if (length == strlen(devices[i]) && strncasecmp(name, devices[i], length) == 0)
            return true;
    }
    /* A port's number may be a superscript digit. */
    return (strncasecmp(name, "com", 3) == 0 || strncasecmp(name, "lpt", 3) == 0) &&
           (length == 4 ? isdigit((unsigned char)name[3]) : length == 5 && name[3] == '\xC2');
}

/* A name from a map must not steer a path, hide a file or trouble any system. */
static const char *safe_name(tw_arena *arena, const char *name)
{
    size_t length = strnlen(name, LONGEST_NAME);
    while (length && tw_is_continuation(name[length]))
        length--;
    char *safe = tw_sprintf(arena, "%s%.*s", is_windows_device(name) ? "_" : "", (int)length, name);
    TW_CHECK(safe);
    for (char *at = safe; *at; at += length) {
        uint32_t code = 0;
        length = tw_utf8_decode(at, TW_LONGEST_CHARACTER, &code);
        /* No link in XML could hold U+FFFE or U+FFFF. */
        bool is_odd = !length || tw_steers_terminal(code) || (code | 1) == 0xFFFF;
        length = TW_MAX(length, 1);
        if (is_odd || strchr("/\\:*?\"<>|", *at) || (at == safe && *at == '.'))
            memset(at, '_', length);
    }
    return *safe ? safe : "unnamed";
}

/* Saving in place writes the linked files anew, but for the user's project. */
static bool is_free_for_companion(const tw_outputs *outputs, const char *key, const char *extension)
{
    bool may_be_input = outputs->is_in_place && !tw_equal(extension, "tiled-project");
    return (may_be_input || !tw_table_get(&outputs->inputs, key)) &&
           !tw_table_get(&outputs->spared, key) && !tw_table_get(&outputs->taken_paths, key);
}

static bool look_up(const tw_outputs *outputs, const tw_table *table, const char *path, bool *is_in)
{
    const char *key = path_key(outputs, path);
    *is_in = key && tw_table_get(table, key);
    return key != NULL;
}

bool tw_outputs_is_input(const tw_outputs *outputs, const char *path, bool *is_input)
{
    return look_up(outputs, &outputs->inputs, path, is_input);
}

bool tw_outputs_is_needed(const tw_outputs *outputs, const char *path, bool *is_needed)
{
    return tw_outputs_is_input(outputs, path, is_needed) &&
           (*is_needed || look_up(outputs, &outputs->spared, path, is_needed));
}

bool tw_outputs_is_taken(const tw_outputs *outputs, const char *path, bool *is_taken)
{
    return look_up(outputs, &outputs->taken_paths, path, is_taken);
}

bool tw_outputs_offer(tw_outputs *outputs, const char *path)
{
    return add_path(outputs, &outputs->offered, path);
}

bool tw_output_reclaim(tw_outputs *outputs, const char *path, bool *is_reclaimed)
{
    char *key = path_key(outputs, path);
    TW_CHECK(key);
    const tw_table *own_files = outputs->is_in_place ? &outputs->inputs : &outputs->offered;
    *is_reclaimed = tw_table_get(own_files, key) && !tw_table_get(&outputs->taken_paths, key);
    return !*is_reclaimed || (tw_check_written_link(outputs->job, path) && take_path(outputs, key));
}

static const char *companion_stem(tw_outputs *outputs, const char *folder, const char *name)
{
    tw_arena *scratch = &outputs->job->scratch;
    folder = folder ? folder : outputs->companion_folder;
    /* A folder may be named after the main file's stem. That of "...ldtk" leads out, and without an
     * extension it is the file's own name. */
    if (!folder || tw_equal(folder, "..") || tw_equal(folder, tw_path_name(outputs->path))) {
        const char *stem = tw_path_stem(scratch, outputs->path);
        folder = stem ? tw_sprintf(scratch, "%s_files", stem) : NULL;
    }
    name = safe_name(scratch, name);
    TW_CHECK(folder && name);
    int beside_length = (int)(tw_path_name(outputs->path) - outputs->path);
    return tw_sprintf(scratch, "%.*s%s%s%s", beside_length, outputs->path, folder,
                      *folder ? "/" : "", name);
}

const char *tw_companion_path(tw_outputs *outputs, const char *folder, const char *name,
                              const char *extension)
{
    tw_arena *scratch = &outputs->job->scratch;
    const char *stem = companion_stem(outputs, folder, name);
    const char *dot = *extension ? "." : "";
    extension = *extension ? safe_name(scratch, extension) : "";
    const char *path =
        stem && extension ? tw_sprintf(scratch, "%s%s%s", stem, dot, extension) : NULL;
    const char *key = path ? path_key(outputs, path) : NULL;
    TW_CHECK(key && warn_of_backslash(outputs, path));
    bool is_free = is_free_for_companion(outputs, key, extension);
    TW_CHECK(tw_table_get(&outputs->taken_paths, key) || take_path(outputs, key));
    unsigned *last_number = tw_table_get(&outputs->taken_paths, key);
    while (!is_free) {
        path = tw_sprintf(scratch, "%s_%u%s%s", stem, ++*last_number, dot, extension);
        key = path ? path_key(outputs, path) : NULL;
        TW_CHECK(key);
        is_free = is_free_for_companion(outputs, key, extension);
        TW_CHECK(!is_free || take_path(outputs, key));
    }
    return path;
}
