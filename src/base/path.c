#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Few paths have a colon, and strspn is slow with so many letters. */
static size_t scheme_length(const char *path)
{
    return strchr(path, ':') && strspn(path, LETTERS) ? strspn(path, LETTERS "0123456789+-.") : 0;
}

bool tw_path_is_url(const char *path)
{
    size_t length = scheme_length(path);
    return (length != 1 && strncmp(path + length, ":/", 2) == 0) ||
           strncmp(path, "data:", 5) == 0 || strncmp(path, "ext:", 4) == 0;
}

size_t tw_path_scheme_root_length(const char *path)
{
    size_t length = strchr(path, ':') ? scheme_length(path) : 0;
    bool is_root = length > 1 && strncmp(path + length, ":/", 2) == 0;
    return is_root ? length + 1 + strspn(path + length + 1, "/") : 0;
}

bool tw_paths_share_scheme(const char *a, const char *b)
{
    return tw_path_scheme_root_length(a) && strncmp(a, b, scheme_length(a) + strlen(":/")) == 0;
}

/* As "mailto:a" or "asset:hero". In a link that is a URL, though it could be the name of a file. */
static bool has_scheme(const char *link)
{
    size_t length = scheme_length(link);
    return length > 1 && link[length] == ':' && link[length + 1] != ' ';
}

const char *tw_path_from_file_url(tw_arena *arena, const char *link)
{
    if (!tw_starts_with_any_case(link, "file:/"))
        return link;
    const char *at = link + strlen("file:");
    at += strncmp(at, "///", 3) == 0 ? 2 : 0;
    at += strspn(at + 1, LETTERS) == 1 && at[2] == ':'; /* As "/C:/art". */
    char *path = tw_copy_text(arena, at, strlen(at));
    TW_CHECK(path);
    char *out = path;
    for (; *at; at++) {
        *out++ = *at;
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            out[-1] = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
    }
    *out = '\0';
    return path + tw_utf8_span(path, SIZE_MAX) == out ? path : link;
}

static bool starts_with_drive(const char *path)
{
    return path[0] && path[1] == ':' && strchr(LETTERS, path[0]);
}

/* Whether it is no path of this system, and so must stay as it is. */
static bool is_foreign(const char *path)
{
    bool is_on_drive = starts_with_drive(path) && (path[2] == '/' || path[2] == '\\');
    return !*path || tw_path_is_url(path) || (is_on_drive && !TW_IS_WINDOWS);
}

/* As \\server\share, which Tiled writes with either slash. It stays as it is, like a foreign path,
 * but only in a link: elsewhere two slashes are one. */
static bool is_foreign_link(const char *link)
{
    bool is_on_server = strspn(link, "/\\") == 2;
    return is_foreign(link) || (is_on_server && !TW_IS_WINDOWS);
}

static bool is_slash(char letter)
{
    return letter == '/' || (TW_IS_WINDOWS && letter == '\\');
}

size_t tw_path_root_length(const char *path)
{
    size_t length = tw_path_scheme_root_length(path);
    if (length)
        return length;
    if (TW_IS_WINDOWS && starts_with_drive(path)) {
        length = 2;
    } else if (TW_IS_WINDOWS && is_slash(path[0]) && is_slash(path[1])) {
        length = 2 + strcspn(path + 2, TW_SLASHES);
        length += is_slash(path[length]);
        length += strcspn(path + length, TW_SLASHES);
    }
    return length + is_slash(path[length]);
}

static void turn_backslashes(char *path)
{
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
}

static bool starts_by_going_up(const char *path)
{
    return path[0] == '.' && path[1] == '.' && (path[2] == '/' || path[2] == '\0');
}

/* Drops "." and empty parts and collapses "..", in place. What is left of "a/.." is ".". */
static char *tidy(char *path)
{
    if (TW_IS_WINDOWS)
        turn_backslashes(path);
    if (TW_IS_WINDOWS && starts_with_drive(path))
        *path = (char)toupper((unsigned char)*path);
    char *const start = path + tw_path_root_length(path);
    char *floor = start; /* What lies before it cannot be collapsed. */
    char *out = start;
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        bool is_up = starts_by_going_up(part);
        if (is_up && out > floor) {
            while (out > floor && *--out != '/') {
            }
        } else if (is_up ? start == path : length > (size_t)(*part == '.')) {
            if (out > start)
                *out++ = '/';
            memmove(out, part, length);
            out += length;
            floor = is_up ? out : floor;
        }
        part = next;
    }
    if (out == path)
        *out++ = '.';
    *out = '\0';
    return path;
}

static char *join(tw_arena *arena, const char *folder, size_t folder_length, const char *rest)
{
    size_t rest_length = strlen(rest);
    char *path = tw_alloc(arena, folder_length + rest_length + sizeof ".", 1);
    TW_CHECK(path);
    memcpy(path, folder, folder_length);
    memcpy(path + folder_length, rest, rest_length + 1);
    return path;
}

static const char *unlike_url(tw_arena *arena, const char *path)
{
    return path && has_scheme(path) ? join(arena, "./", 2, path) : path;
}

const char *tw_path_resolve_as_text(tw_arena *arena, const char *holder, const char *link)
{
    if ((is_foreign_link(link) || has_scheme(link)) && !tw_paths_share_scheme(holder, link))
        return tw_copy_string(arena, link);
    bool is_absolute = *link == '\\' || tw_path_root_length(link) > 0;
    size_t folder_length = is_absolute ? 0 : (size_t)(tw_path_name(holder) - holder);
    char *path = join(arena, holder, folder_length, link);
    TW_CHECK(path);
    turn_backslashes(path + folder_length);
    bool has_own_scheme = tw_path_scheme_root_length(holder);
    return has_own_scheme ? tidy(path) : unlike_url(arena, tidy(path));
}

static const char *tidy_copy(tw_arena *arena, const char *path)
{
    char *copy = path ? join(arena, "", 0, path) : NULL;
    return copy ? tidy(copy) : NULL;
}

const char *tw_path_absolute(tw_arena *arena, const char *path)
{
    if (is_foreign(path))
        return tw_copy_string(arena, path);
    return tidy_copy(arena, tw_system_full_path(arena, path));
}

/* Windows takes names in any case. */
static bool start_alike(const char *a, const char *b, size_t length)
{
    return (TW_IS_WINDOWS ? strncasecmp(a, b, length) : strncmp(a, b, length)) == 0;
}

bool tw_path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return length > 0 && start_alike(path, folder, length) &&
           (path[length] == '\0' || path[length] == '/' || folder[length - 1] == '/');
}

static bool have_same_root(const char *a, const char *b)
{
    size_t length = tw_path_root_length(a);
    return length == tw_path_root_length(b) && start_alike(a, b, length);
}

/* Both are tidy, and start from the same place. */
static const char *link_between(tw_arena *arena, const char *holder, const char *path)
{
    size_t shared = 0;
    size_t i = 0;
    for (; holder[i] && start_alike(holder + i, path + i, 1); i++)
        shared = holder[i] == '/' ? i + 1 : shared;
    const char *rest = strcmp(path, ".") == 0 ? "" : path + shared;
    if (holder[i] == '/' && path[i] == '\0') {
        shared = i + 1;
        rest = "";
    }
    size_t ups = 0;
    for (const char *at = holder + shared; *at; at++)
        ups += *at == '/';

    char *link = tw_alloc(arena, ups * 3 + strlen(rest) + sizeof ".", 1);
    TW_CHECK(link);
    for (size_t up = 0; up < ups; up++)
        memcpy(link + up * 3, "../", sizeof "../");
    memcpy(link + ups * 3, rest, strlen(rest) + 1);
    return tidy(link);
}

/* Whether a path that goes up may come down again on the way to the working directory, and so has a
 * shorter spelling. */
static bool turns_back(tw_arena *arena, const char *path)
{
    TW_CHECK(starts_by_going_up(path));
    const char *here = tw_path_absolute(arena, ".");
    const char *there = tw_path_absolute(arena, path);
    if (!here || !there)
        return true; /* The caller then goes by whole paths, which is always right. */
    size_t length = tw_path_root_length(here);
    length += strcspn(here + length, "/");
    return *tw_path_name(here) && start_alike(here, there, length) && there[length] == '/';
}

const char *tw_path_link_as_text(tw_arena *arena, const char *holder, const char *path)
{
    /* The files of a save start like the path that the caller gave, even if that has a colon. */
    bool is_url = has_scheme(path) && strncmp(holder, path, scheme_length(path) + 1) != 0;
    if ((is_url || is_foreign_link(path)) && !tw_paths_share_scheme(holder, path))
        return path;
    holder = tidy_copy(arena, holder);
    path = tidy_copy(arena, path);
    TW_CHECK(holder && path);
    if (!have_same_root(holder, path) || starts_by_going_up(holder) || turns_back(arena, path)) {
        holder = tw_path_absolute(arena, holder);
        path = tw_path_absolute(arena, path);
        TW_CHECK(holder && path);
    }
    /* No relative path leads to another drive. */
    return have_same_root(holder, path) ? unlike_url(arena, link_between(arena, holder, path))
                                        : path;
}

const char *tw_path_name(const char *path)
{
    const char *root_end = path + tw_path_root_length(path);
    const char *name = root_end + strlen(root_end);
    while (name > root_end && !is_slash(name[-1]))
        name--;
    return name;
}

const char *tw_path_extension(const char *path)
{
    const char *name = tw_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : "";
}

const char *tw_path_stem(tw_arena *arena, const char *path)
{
    const char *name = tw_path_name(path);
    size_t extension_length = strlen(tw_path_extension(name));
    size_t length = strlen(name) - (extension_length ? extension_length + 1 : 0);
    char *stem = tw_copy_text(arena, name, length);
    TW_CHECK(stem);
    /* It becomes a name in the model, and a file's name need not be UTF-8. */
    for (char *at = stem; *(at += tw_utf8_span(at, SIZE_MAX));)
        *at = '_';
    return stem;
}

const char *tw_path_folder(tw_arena *arena, const char *path)
{
    size_t length = (size_t)(tw_path_name(path) - path);
    return length ? tw_copy_text(arena, path, TW_MAX(length - 1, tw_path_root_length(path))) : ".";
}

static const char *after_letter(const char *text)
{
    while (tw_is_continuation(*++text)) {
    }
    return text;
}

bool tw_matches_wildcards(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *star_end = NULL; /* How much of the name the last star has taken. */
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? after_letter(name) : name + 1;
        } else {
            TW_CHECK(after_star);
            pattern = after_star;
            name = star_end = after_letter(star_end);
        }
    }
    return !pattern[strspn(pattern, "*")];
}
