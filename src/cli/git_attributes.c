/* Which files of a repository git hands to tileweave, as lines of its .gitattributes. */
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "git.h"

#define FIRST_LINE                                                                                 \
    "# Tile maps. Run \"tileweave git-setup\" in each clone; it rewrites these lines."
#define LAST_LINE "# End of tile maps."
#define OUR_DRIVER " merge=tileweave"
#define FOR_MAPS OUR_DRIVER " diff=tileweave"

typedef struct {
    const char *extension;
    enum {
        OURS_ALONE,  /* Only the editors use it. */
        MOSTLY_OURS, /* It gets a pattern unless the repository shows another use. */
        SHARED       /* Its maps are listed by name. */
    } use;
    const char *attributes;
} kind_of_file;

static const kind_of_file kinds[] = {
    {".tmx", OURS_ALONE, FOR_MAPS},
    {".tmj", OURS_ALONE, FOR_MAPS},
    {".tsx", MOSTLY_OURS, FOR_MAPS}, /* TypeScript has these too. */
    {".tsj", OURS_ALONE, FOR_MAPS},
    {".tx", MOSTLY_OURS, FOR_MAPS},
    {".tj", OURS_ALONE, FOR_MAPS},
    {".world", MOSTLY_OURS, FOR_MAPS},
    {".tiled-project", OURS_ALONE, FOR_MAPS},
    {".ldtk", OURS_ALONE, FOR_MAPS},
    {".ldtkl", OURS_ALONE, FOR_MAPS},
    {".twm", OURS_ALONE, FOR_MAPS " -text"},
    {".tscn", SHARED, OUR_DRIVER}, /* Their text shows more than a diff of maps would. */
    {".tres", SHARED, OUR_DRIVER},
    {".json", SHARED, FOR_MAPS},
    {".xml", SHARED, FOR_MAPS},
};

/* Neither can be merged. Ours is safe to keep: it then shows the other side's work as edits. */
static const char *const hidden_file_lines[] = {
    ".*.tileweave" OUR_DRIVER "-keep",
    ".*.tileweave-base" OUR_DRIVER "-keep -diff -text",
};

typedef struct {
    const char *top;
    const char *former;
    tw_cli_bytes files; /* Each path ends with a 0. */
    tw_table in_lfs;
    size_t left_to_lfs;
} repository;

/* A pattern for this one file. */
static char *line_for(const char *path, const char *attributes)
{
    bool needs_quotes = false;
    for (const char *at = path; *at; at++)
        needs_quotes |= (unsigned char)*at <= ' ' || *at == '"';
    const char *backslash = needs_quotes ? "\\\\" : "\\";
    char *line = tw_cli_copy(needs_quotes ? "\"/" : "/");
    for (; *path; path++) {
        if (strchr("*?[\\", *path))
            tw_cli_append(&line, "%s", backslash);
        if (*path == '\\')
            tw_cli_append(&line, "%s", backslash);
        else if ((unsigned char)*path < ' ' || *path == '"')
            tw_cli_append(&line, "\\%03o", (unsigned)*path);
        else
            tw_cli_append(&line, "%c", *path);
    }
    tw_cli_append(&line, "%s%s", needs_quotes ? "\"" : "", attributes);
    return line;
}

typedef enum {
    MAP,
    OTHER_FILE,
    UNKNOWN /* It is not checked out, or is damaged, or has a conflict. */
} verdict;

/* RPG Maker's maps are JSON too, but what cannot be written cannot be merged. */
static verdict judge(const repository *repo, const char *path)
{
    char *full_path = tw_cli_join(repo->top, path);
    tw_options options = TW_OPTIONS_INIT;
    options.alone = true;
    tw_error error;
    tw_project *project = tw_load_file(full_path, &options, &error);
    verdict result = error.code == TW_ERROR_FORMAT ? OTHER_FILE : UNKNOWN;
    if (project)
        result = tw_find_format(project->format)->write ? MAP : OTHER_FILE;
    tw_project_free(project);
    free(full_path);
    return result;
}

static bool is_listed_already(const repository *repo, const char *line)
{
    const char *found = strstr(repo->former, line);
    while (found && found != repo->former && found[-1] != '\n')
        found = strstr(found + 1, line);
    return found != NULL;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Steps through the files. One with a conflict is there several times. */
static const char *next_path(const tw_cli_bytes *files, const char *path)
{
    const char *next = path ? path : files->bytes;
    while (path && next < files->bytes + files->size && strcmp(next, path) == 0)
        next += strlen(next) + 1;
    return next && next < files->bytes + files->size ? next : NULL;
}

/* A file that cannot be judged now stays as it was: with tileweave or not. */
static bool is_map(const repository *repo, const kind_of_file *kind, const char *path)
{
    verdict result = kind->use == OURS_ALONE ? MAP : judge(repo, path);
    if (result != UNKNOWN)
        return result == MAP;
    char *named = line_for(path, kind->attributes);
    char *pattern = tw_cli_format("*%s%s", kind->extension, kind->attributes);
    bool was_map = is_listed_already(repo, named) || is_listed_already(repo, pattern);
    free(pattern);
    free(named);
    return was_map;
}

/* A pattern must take no file from another program, nor from Git LFS. */
static void add_lines(repository *repo, const kind_of_file *kind, tw_cli_strings *lines)
{
    tw_cli_words maps = {0};
    bool has_pattern = kind->use != SHARED;
    for (const char *path = NULL; (path = next_path(&repo->files, path)) != NULL;) {
        if (strcasecmp(tw_cli_extension(path), kind->extension) != 0)
            continue;
        bool is_ours = is_map(repo, kind, path);
        bool is_in_lfs = tw_table_get(&repo->in_lfs, path);
        repo->left_to_lfs += is_ours && is_in_lfs;
        if (is_ours && !is_in_lfs)
            PUSH(maps, path);
        else
            has_pattern = false;
    }
    if (has_pattern)
        PUSH(*lines, tw_cli_format("*%s%s", kind->extension, kind->attributes));
    TW_SORT(maps, compare_paths);
    for (size_t i = 0; i < maps.count; i++) {
        if (!has_pattern || strcmp(tw_cli_extension(maps.items[i]), kind->extension) != 0)
            PUSH(*lines, line_for(maps.items[i], kind->attributes));
    }
    free(maps.items);
}

static bool list_files(const char *top, const char *pathspec, tw_cli_bytes *files)
{
    return GIT(files, "-C", top, "ls-files", "-z", "--cached", "--others", "--exclude-standard",
               "--", pathspec) == 0;
}

bool tw_cli_choose_attributes(const char *top, const char *former, tw_cli_strings *lines,
                              size_t *left_to_lfs)
{
    repository repo = {top, former};
    tw_cli_bytes lfs_files = {0};
    tw_arena arena = tw_arena_make(NULL);
    bool is_listed =
        list_files(top, ".", &repo.files) && list_files(top, ":(attr:filter=lfs)", &lfs_files);
    for (const char *path = NULL; (path = next_path(&lfs_files, path)) != NULL;)
        tw_cli_must(tw_table_add(&arena, &repo.in_lfs, path) ? &repo : NULL);
    for (size_t i = 0; is_listed && i < TW_COUNT_OF(kinds); i++)
        add_lines(&repo, &kinds[i], lines);
    for (size_t i = 0; i < TW_COUNT_OF(hidden_file_lines); i++)
        PUSH(*lines, tw_cli_copy(hidden_file_lines[i]));
    *left_to_lfs = repo.left_to_lfs;
    tw_arena_free(&arena);
    free(lfs_files.bytes);
    free(repo.files.bytes);
    return is_listed;
}

static void append_block(char **text, const tw_cli_strings *lines, const char *line_end)
{
    if (lines->count == 0)
        return;
    bool is_line_open = **text && (*text)[strlen(*text) - 1] != '\n';
    tw_cli_append(text, "%s%s%s", is_line_open ? line_end : "", FIRST_LINE, line_end);
    for (size_t i = 0; i < lines->count; i++)
        tw_cli_append(text, "%s%s", lines->items[i], line_end);
    tw_cli_append(text, "%s%s", LAST_LINE, line_end);
}

/* The block stays where it is, since later lines win. A line that the user put into it moves to
 * just after it. */
char *tw_cli_replace_attributes(const char *former, const tw_cli_strings *lines)
{
    const char *line_end = strstr(former, "\r\n") ? "\r\n" : "\n";
    size_t mark_length = strncmp(former, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *before = tw_cli_copy("");
    char *after = tw_cli_copy("");
    bool has_met_block = false;
    bool is_in_block = false;
    for (const char *rest = former + mark_length; *rest;) {
        size_t length = strcspn(rest, "\n");
        length += rest[length] == '\n';
        char *line = tw_cli_format("%.*s", (int)length, rest);
        if (strncmp(line, FIRST_LINE, strlen(FIRST_LINE)) == 0)
            has_met_block = is_in_block = true;
        else if (strncmp(line, LAST_LINE, strlen(LAST_LINE)) == 0)
            is_in_block = false;
        else if (!is_in_block || !strstr(line, OUR_DRIVER))
            tw_cli_append(has_met_block ? &after : &before, "%s", line);
        free(line);
        rest += length;
    }
    append_block(&before, lines, line_end);
    char *text = tw_cli_format("%.*s%s%s", (int)mark_length, former, before, after);
    free(after);
    free(before);
    return text;
}
