#include "common/yaml/guids.h"

#include "base/mishap.h"
#include "base/path.h"
#include "base/root.h"
#include "base/sort.h"
#include "base/text.h"

#define ASSETS "Assets/"

enum {
    GUID_LENGTH = 32,
    MOST_DAMAGES_TOLD = 10,
    META_HEAD = 256 /* The GUID is on the second line. */
};

typedef struct {
    const char *path;
    const char *rival; /* Another file with the same GUID, until that is told. */
} owner;

/* The length of `path` up to the end of its innermost Assets folder, or 0. */
static size_t find_assets(const char *path)
{
    size_t length = 0;
    for (const char *at = strstr(path, ASSETS); at; at = strstr(at + 1, ASSETS)) {
        if (at == path || at[-1] == '/')
            length = (size_t)(at - path) + strlen(ASSETS) - 1;
    }
    return length;
}

tw_unity_assets *tw_unity_assets_of(tw_reader *reader, const char *path)
{
    tw_arena *scratch = &reader->job->scratch;
    const char *full = find_assets(path) ? path : tw_path_absolute(scratch, path);
    TW_CHECK(full);
    size_t length = find_assets(full);
    const char *root = length ? tw_copy_text(scratch, full, length) : tw_path_folder(scratch, path);
    bool is_allowed = false;
    TW_CHECK(root && tw_root_allows(reader->job, root, &is_allowed));
    root = is_allowed ? root : reader->job->options.root;
    const char *key = tw_sprintf(scratch, "<Unity assets>%s", root);
    TW_CHECK(key);
    tw_unity_assets *assets = tw_table_get(&reader->linked, key);
    if (assets)
        return assets;
    assets = tw_copy(scratch, &(tw_unity_assets){reader->job, root, length > 0}, 1, sizeof *assets);
    TW_CHECK(assets && TW_PUSH(scratch, assets->folders, root));
    return tw_table_put(scratch, &reader->linked, key, assets) ? assets : NULL;
}

/* Not through tw_input: the thousands of .meta files that a search passes are no sources of the
 * project. One that cannot be read only hides its own file. */
static bool read_head(const tw_files *files, tw_input *meta)
{
    void *file = NULL;
    TW_CHECK(files->open && files->open(files->user, meta->path, &file, &meta->size) == 0);
    tw_buffer *head = &meta->held;
    head->size = (size_t)TW_MIN(meta->size, META_HEAD);
    bool is_read = !head->size || files->read(files->user, file, head->bytes, head->size) == 0;
    files->close(files->user, file);
    return is_read;
}

static bool note_damage(tw_unity_assets *assets, const char *path, const char *cause)
{
    tw_arena *scratch = &assets->job->scratch;
    const char *damage = tw_sprintf(scratch, "%s %s", path, cause);
    return damage && TW_PUSH(scratch, assets->damages, damage);
}

static bool note_owner(tw_unity_assets *assets, const char *guid, const char *path)
{
    tw_arena *scratch = &assets->job->scratch;
    owner *first = tw_table_get(&assets->owners, guid);
    if (!first) {
        first = tw_copy(scratch, &(owner){path}, 1, sizeof *first);
        return first && tw_table_put(scratch, &assets->owners, guid, first);
    }
    /* A search that has widened passes the inner folders again. */
    if (!first->rival && !tw_equal(first->path, path))
        first->rival = path;
    return true;
}

static bool note_meta(tw_unity_assets *assets, char *path)
{
    char head[META_HEAD + 1] = "";
    bool is_allowed = false;
    TW_CHECK(tw_root_allows(assets->job, path, &is_allowed));
    if (!is_allowed)
        return true;
    tw_input meta = {.path = path, .held.bytes = head};
    if (!read_head(assets->job->options.files, &meta))
        return note_damage(assets, path, "cannot be read");
    const char *start = strstr(head, "guid: ");
    if (!start || strlen(start + 6) < GUID_LENGTH) {
        const char *absence = tw_explain_absent_content(&meta);
        return note_damage(assets, path, absence ? absence : "has no GUID");
    }
    /* The first side's GUID is as likely as any to be the one that is wanted. */
    TW_CHECK(!strstr(start, "\n=======") || note_damage(assets, path, "has a merge conflict"));
    const char *guid = tw_copy_text(&assets->job->scratch, start + 6, GUID_LENGTH);
    TW_CHECK(guid);
    *strrchr(path, '.') = '\0';
    if (assets->is_project && !assets->job->options.files->list_folders &&
        strstr(head, "folderAsset: yes"))
        return TW_PUSH(&assets->job->scratch, assets->folders, path);
    return note_owner(assets, guid, path);
}

typedef struct {
    tw_arena *arena;
    const char *folder;
    TW_LIST(char *) paths;
    bool has_failed;
} listing;

/* Unity passes over hidden names, and those that end in a tilde. */
static void add_path(void *context, const char *name)
{
    listing *list = context;
    if (*name == '\0' || *name == '.' || name[strlen(name) - 1] == '~')
        return;
    char *path = tw_equal(list->folder, ".")
                     ? tw_sprintf(list->arena, "%s", name)
                     : tw_sprintf(list->arena, "%s%s%s", list->folder,
                                  *tw_path_name(list->folder) ? "/" : "", name);
    list->has_failed |= !path || !TW_PUSH(list->arena, list->paths, path);
}

/* Like a .meta file, a folder that cannot be listed only hides what is in it. */
static bool list_paths(tw_job *job, const char *folder, bool wants_folders, listing *list)
{
    const tw_files *files = job->options.files;
    *list = (listing){&job->scratch, folder};
    bool is_allowed = false;
    TW_CHECK(tw_root_allows(job, folder, &is_allowed));
    if (is_allowed && (wants_folders ? files->list_folders : files->list))
        (wants_folders ? files->list_folders : files->list)(files->user, folder, add_path, list);
    TW_SORT(list->paths, tw_compare_strings);
    return !list->has_failed;
}

static bool search_folder(tw_unity_assets *assets, const char *folder)
{
    tw_job *job = assets->job;
    listing list;
    TW_CHECK(tw_progress(job, folder, 0, 0) && list_paths(job, folder, false, &list));
    for (uint32_t i = 0; i < list.paths.count; i++) {
        if (tw_equal(tw_path_extension(list.paths.items[i]), "meta"))
            TW_CHECK(note_meta(assets, list.paths.items[i]));
    }
    if (!assets->is_project)
        return true;
    TW_CHECK(list_paths(job, folder, true, &list));
    for (uint32_t i = 0; i < list.paths.count; i++)
        TW_CHECK(TW_PUSH(&job->scratch, assets->folders, list.paths.items[i]));
    return true;
}

/* A project may have a folder named Assets within its own, so the search goes on outwards. */
static bool widen_search(tw_unity_assets *assets)
{
    size_t length = find_assets(assets->root);
    if (!length)
        return true;
    const char *outer = tw_copy_text(&assets->job->scratch, assets->root, length);
    bool is_allowed = false;
    TW_CHECK(outer && tw_root_allows(assets->job, outer, &is_allowed));
    if (!is_allowed)
        return true;
    assets->root = outer;
    return TW_PUSH(&assets->job->scratch, assets->folders, outer);
}

/* Any of them may be why a file is not found. Until then they do not matter. */
static void warn_of_damages(tw_unity_assets *assets)
{
    for (uint32_t i = 0; i < TW_MIN(assets->damages.count, MOST_DAMAGES_TOLD); i++)
        tw_warn(assets->job, TW_WARNING_BROKEN_REFERENCE, assets->root, 1,
                "a file may be missing because %s", assets->damages.items[i]);
    assets->damages.count = 0;
}

const char *tw_unity_path(tw_unity_assets *assets, const char *guid)
{
    if (!*guid)
        return "";
    owner *found = tw_table_get(&assets->owners, guid);
    while (!found && assets->searched < assets->folders.count) {
        /* To the end, since a stale copy may come before the file that is meant. */
        while (assets->searched < assets->folders.count)
            TW_CHECK(search_folder(assets, assets->folders.items[assets->searched++]));
        found = tw_table_get(&assets->owners, guid);
        TW_CHECK(widen_search(assets));
    }
    if (!found) {
        warn_of_damages(assets);
        return "";
    }
    if (found->rival)
        tw_warn(
            assets->job, TW_WARNING_ODD_VALUE, assets->root, 1,
            "%s.meta and %s.meta have the same GUID, and the first is used; delete the stale one",
            found->path, found->rival);
    found->rival = NULL;
    return found->path;
}

const tw_unity_file *tw_unity_load_path(tw_unity_assets *assets, const char *path)
{
    static const tw_unity_file missing = {""};
    tw_job *job = assets->job;
    tw_unity_file *file = tw_table_get(&assets->files, path);
    if (file || !*path)
        return file ? file : &missing;
    file = tw_unity_open(job, path);
    if (!file && job->error.code == TW_ERROR_NOT_FOUND) {
        tw_forgive(job);
        return &missing;
    }
    return file && tw_table_put(&job->scratch, &assets->files, file->path, file) ? file : NULL;
}

const tw_unity_file *tw_unity_load(tw_unity_assets *assets, const char *guid)
{
    const char *path = tw_unity_path(assets, guid);
    return path ? tw_unity_load_path(assets, path) : NULL;
}
