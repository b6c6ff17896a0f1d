#include "godot/files.h"

#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "image/size.h"
#include "model/geometry.h"
#include "model/schema.h"

enum {
    MOST_ITEMS = 1 << 21,
    BYTES_PER_ITEM = 64,
    DEEPEST_FOLDER = 32,
    UID_REACH = 1024, /* A file's own uid lies within so many bytes of its start. */
    LONGEST_TEXTURE_CHAIN = 8
};

bool tw_godot_spend(tw_godot_reader *reader, uint64_t count)
{
    reader->spent += count;
    return reader->spent <= MOST_ITEMS ||
           tw_fail(reader->job, TW_ERROR_LIMIT,
                   "with all that it links to, it has too many cells, nodes, tiles and values");
}

bool tw_godot_spend_text(tw_godot_reader *reader, size_t length)
{
    return tw_godot_spend(reader, length / BYTES_PER_ITEM);
}

static bool find_if_present(tw_job *job, const char *path, bool *is_present)
{
    tw_input input;
    *is_present = tw_input_open(job, path, 0, &input);
    if (!*is_present)
        return tw_forgive_bad_file(job);
    tw_input_disregard(&input);
    tw_input_close(&input);
    return true;
}

static bool find_project(tw_godot_reader *reader, tw_godot_file *file)
{
    const char *above = tw_path_absolute(reader->scratch, file->path);
    const char *path = tw_path_resolve(reader->scratch, file->path, "project.godot");
    TW_CHECK(above);
    for (; (above = strchr(above, '/')) != NULL; above++) {
        bool is_present = false;
        TW_CHECK(path && find_if_present(reader->job, path, &is_present));
        if (is_present) {
            file->project_file = path;
            return true;
        }
        path = tw_path_resolve(reader->scratch, path, "../project.godot");
        TW_CHECK(path);
    }
    if (file->external.count)
        tw_warn(reader->job, TW_WARNING_ODD_VALUE, file->path, 1,
                "there is no project.godot above this file, so res:// is taken to be its folder");
    return true;
}

const tw_godot_file *tw_godot_read_file(tw_godot_reader *reader, tw_input *input)
{
    tw_godot_file *file = tw_table_get(&reader->files, input->path);
    if (file)
        return file;
    file = tw_godot_parse(input);
    TW_CHECK(file && find_project(reader, file));
    return tw_table_put(reader->scratch, &reader->files, file->path, file) ? file : NULL;
}

/* The uid in the header of a scene or resource, or in an image's .import file. "" if there is none.
 * What is opened counts as copied into the output, so nothing outside the project folders is. */
static const char *read_uid(tw_godot_reader *reader, const char *path)
{
    bool is_in_project = true;
    TW_CHECK(path && (!TW_CAN_SAVE || tw_is_in_project_folders(reader->job, path, &is_in_project)));
    if (!is_in_project)
        return "";
    tw_input input;
    if (!tw_input_open(reader->job, path, UID_REACH, &input))
        return tw_forgive_bad_file(reader->job) ? "" : NULL;
    const char *head = input.held.size ? input.held.bytes : "";
    const char *uid = strstr(head, "uid://");
    bool is_own = uid && (!tw_godot_is_text(head) || uid < head + strcspn(head, "]"));
    uid = is_own ? tw_copy_text(reader->scratch, uid, strcspn(uid, "\"")) : "";
    tw_input_close(&input);
    return uid;
}

static bool holds_own_uid(const char *path)
{
    return tw_equal(tw_path_extension(path), "tscn") || tw_equal(tw_path_extension(path), "tres");
}

static bool index_uid(tw_godot_reader *reader, const char *project_file, const char *path)
{
    bool is_import = tw_equal(tw_path_extension(path), "import");
    const char *uid = is_import || holds_own_uid(path) ? read_uid(reader, path) : "";
    if (!uid || !*uid)
        return uid != NULL;
    const char *key = tw_sprintf(reader->scratch, "%s%s", project_file, uid);
    char *target =
        tw_copy_text(reader->scratch, path, strlen(path) - (is_import ? strlen(".import") : 0));
    return key && target && tw_table_put(reader->scratch, &reader->uids, key, target);
}

static bool index_uids(tw_godot_reader *reader, const char *project_file, const char *folder,
                       int depth)
{
    TW_CHECK(folder);
    const char *slash = *tw_path_name(folder) ? "/" : ""; /* A root such as res:// has one. */
    tw_string_list files = {0};
    tw_string_list folders = {0};
    if (!tw_list_folder(reader->job, folder, &files) ||
        !tw_list_subfolders(reader->job, folder, &folders))
        return tw_forgive_bad_file(reader->job);
    TW_CHECK(tw_godot_spend(reader, (uint64_t)files.count + folders.count));
    for (uint32_t i = 0; i < files.count; i++) {
        const char *path = tw_sprintf(reader->scratch, "%s%s%s", folder, slash, files.items[i]);
        TW_CHECK(path && index_uid(reader, project_file, path));
    }
    for (uint32_t i = 0; depth < DEEPEST_FOLDER && i < folders.count; i++) {
        if (*folders.items[i] != '.')
            TW_CHECK(index_uids(
                reader, project_file,
                tw_sprintf(reader->scratch, "%s%s%s", folder, slash, folders.items[i]), depth + 1));
    }
    return true;
}

/* Whether there is no file at the path, or one that has another uid. */
static bool has_moved(tw_godot_reader *reader, const char *path, const char *uid, bool *is_moved)
{
    bool is_present = tw_table_get(&reader->files, path) != NULL;
    TW_CHECK(is_present || tw_is_url(reader->job, path) ||
             find_if_present(reader->job, path, &is_present));
    *is_moved = !is_present;
    if (!is_present)
        return true;
    const char *own = read_uid(
        reader, holds_own_uid(path) ? path : tw_sprintf(reader->scratch, "%s.import", path));
    *is_moved = own && *own && !tw_equal(own, uid);
    return own != NULL;
}

/* As in Godot, the uid beats the path. The project is searched for it only if the two disagree, as
 * that reads every folder. */
static const char *search_path(tw_godot_reader *reader, const tw_godot_value *external)
{
    const tw_godot_file *file = external->file;
    const char *project_file = file->project_file;
    const char *link = tw_godot_string(external, "path");
    const char *uid = tw_starts_with(link, "uid://") ? link : tw_godot_string(external, "uid");
    const char *within = tw_after(link, "res://");
    const char *path =
        tw_path_resolve(reader->scratch, within && project_file ? project_file : file->path,
                        within ? within + strspn(within, "/") : link);
    TW_CHECK(path);
    bool is_moved = false;
    TW_CHECK(!*uid || !project_file || has_moved(reader, path, uid, &is_moved));
    if (!is_moved)
        return path;
    if (!tw_table_get(&reader->uids, project_file))
        TW_CHECK(
            tw_table_add(reader->scratch, &reader->uids, project_file) &&
            index_uids(reader, project_file, tw_path_folder(reader->scratch, project_file), 0));
    const char *key = tw_sprintf(reader->scratch, "%s%s", project_file, uid);
    TW_CHECK(key);
    const char *moved = tw_table_get(&reader->uids, key);
    return moved ? moved : path;
}

/* Where the file of an ext_resource is. */
static const char *find_path(tw_godot_reader *reader, const tw_godot_value *external)
{
    const char **path =
        tw_table_entry_number(reader->scratch, &reader->paths, TW_KEY(external), sizeof *path);
    TW_CHECK(path);
    *path = *path ? *path : search_path(reader, external);
    return *path;
}

static const tw_godot_value *find_section(const tw_godot_value *link, bool is_external)
{
    TW_CHECK(link && link->kind == TW_GODOT_CONSTRUCTOR &&
             tw_equal(link->text, is_external ? "ExtResource" : "SubResource"));
    char number[TW_NUMBER_SIZE];
    tw_format_int(number, (int64_t)tw_godot_number_at(link, 0, -1));
    return tw_table_get(is_external ? &link->file->external : &link->file->internal,
                        link->items.count ? link->items.items[0]->text : number);
}

const tw_godot_value *tw_godot_external(const tw_godot_value *link)
{
    const tw_godot_value *section = find_section(link, true);
    return section ? section->heading : NULL;
}

static bool refuse_undeclared(tw_godot_reader *reader, const tw_godot_value *link)
{
    tw_fail(reader->job, TW_ERROR_INVALID, "\"%s\" names a resource that the file does not declare",
            link->key);
    return tw_godot_locate(reader->job, link);
}

bool tw_godot_load_link(tw_godot_reader *reader, const tw_godot_value *link, tw_warning warning,
                        const tw_godot_file **file)
{
    tw_job *job = reader->job;
    const tw_godot_value *external = tw_godot_external(link);
    *file = NULL;
    if (!external)
        return refuse_undeclared(reader, link);
    const char *path = find_path(reader, external);
    TW_CHECK(path);
    *file = tw_table_get(&reader->files, path);
    if (*file)
        return true;
    if (tw_is_url(reader->job, path)) {
        tw_warn(job, warning, link->file->path, 1,
                "%s is no file of the project, so it is not read", path);
        return true;
    }
    tw_input input;
    if (tw_input_open(job, path, 0, &input)) {
        *file = tw_godot_read_file(reader, &input);
        tw_input_close(&input);
    }
    if (*file)
        return true;
    bool is_binary = job->error.code == TW_ERROR_UNSUPPORTED;
    TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND ||
             (is_binary && warning != TW_WARNING_MISSING_TILESET));
    tw_forgive(job);
    tw_warn(job, warning, link->file->path, 1, "%s %s", path,
            is_binary ? "is binary, so it is not read; save it as .tscn or .tres in Godot"
                      : "is missing");
    return true;
}

bool tw_godot_resource(tw_godot_reader *reader, const tw_godot_value *link, tw_warning warning,
                       const tw_godot_value **resource)
{
    *resource = find_section(link, false);
    if (*resource || !link || link->kind != TW_GODOT_CONSTRUCTOR)
        return true;
    const tw_godot_file *file = NULL;
    TW_CHECK(tw_godot_load_link(reader, link, warning, &file));
    *resource = file ? file->resource : NULL;
    if (!file || *resource)
        return true;
    tw_fail(reader->job, TW_ERROR_INVALID, "it has no [resource], so it may be cut short");
    return tw_locate(reader->job, "%s", file->path);
}

const char *tw_godot_resource_type(const tw_godot_value *resource)
{
    if (resource && resource == resource->file->resource)
        resource = resource->file->sections.items[0];
    return resource ? tw_godot_string(resource->heading, "type") : "";
}

static const tw_image *load_image(tw_godot_reader *reader, const tw_godot_value *external)
{
    const char *path = find_path(reader, external);
    TW_CHECK(path);
    tw_image *image = tw_table_get(&reader->images, path);
    if (image)
        return image;
    image = TW_NEW(reader->arena, tw_image);
    TW_CHECK(image);
    image->path = tw_copy_string(reader->arena, path);
    TW_CHECK(image->path && tw_measure_image(reader->job, image, external->file->path));
    return tw_table_put(reader->scratch, &reader->images, path, image) ? image : NULL;
}

static bool follow_texture(tw_godot_reader *reader, const tw_godot_value *link, int depth,
                           tw_godot_texture *texture)
{
    static const char *const resources[] = {"tres", "res", "tex", "atlastex", NULL};
    const tw_godot_value *external = tw_godot_external(link);
    const char *path = external ? find_path(reader, external) : "";
    TW_CHECK(path);
    if (external && tw_index_of(resources, tw_path_extension(path)) < 0) {
        texture->image = load_image(reader, external);
        TW_CHECK(texture->image);
        texture->rect = (tw_rect){0, 0, texture->image->width, texture->image->height};
        return true;
    }
    const tw_godot_value *resource = NULL;
    TW_CHECK(tw_godot_resource(reader, link, TW_WARNING_MISSING_IMAGE, &resource));
    const tw_godot_value *atlas = tw_godot_get(resource, "atlas");
    const tw_godot_value *inner = atlas ? atlas : tw_godot_get(resource, "diffuse_texture");
    if (!inner || depth == LONGEST_TEXTURE_CHAIN) {
        if (resource)
            tw_warn(reader->job, TW_WARNING_UNREADABLE_IMAGE, link->file->path, 1,
                    "a texture of type %s has no image file, so it is not drawn",
                    tw_godot_resource_type(resource));
        return true;
    }
    TW_CHECK(follow_texture(reader, inner, depth + 1, texture));
    tw_rect region = tw_godot_rect(resource, "region");
    if (region.width > 0 && region.height > 0)
        texture->rect = (tw_rect){tw_nearest_pixel((double)texture->rect.x + region.x),
                                  tw_nearest_pixel((double)texture->rect.y + region.y),
                                  region.width, region.height};
    return true;
}

bool tw_godot_read_texture(tw_godot_reader *reader, const tw_godot_value *link,
                           tw_godot_texture *texture)
{
    *texture = (tw_godot_texture){0};
    return follow_texture(reader, link, 0, texture);
}
