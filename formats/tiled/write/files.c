/* A save of one map, and the companion files that maps need. */
#include "base/path.h"
#include "base/root.h"
#include "base/text.h"
#include "io/folder.h"
#include "model/extras.h"
#include "model/walk.h"
#include "ship/ship.h"
#include "tiled/classes.h"
#include "tiled/write/write.h"

typedef struct {
    tw_tiled_out *out;
    bool is_json;
    const char *name; /* Of what owns the images that are being written. */
} companions;

static const char *path_for(const companions *work, const char *name, const char *fallback,
                            const char *extension)
{
    return tw_companion_path(work->out->writer->outputs, NULL, name[0] ? name : fallback,
                             extension);
}

/* Embedded images. JSON holds none, and XML before Tiled 1.11 only those of single tiles. */

/* A map that may have come from Tiled stays as it is. */
static bool extracts_sheets(const companions *work)
{
    const char *source = work->out->writer->project->format;
    return work->is_json ||
           (work->out->job->options.tiled_minor < 11 && *source &&
            tw_index_of((const char *const[]){"tmx", "world", "twm", NULL}, source) < 0);
}

static bool extract_image(void *context, const tw_type *type, void *item)
{
    (void)type;
    const companions *work = context;
    tw_outputs *outputs = work->out->writer->outputs;
    tw_image *image = item;
    if (image->path[0] || image->bytes.count == 0)
        return true;
    image->path = path_for(work, work->name, "image", tw_tiled_image_format(image));
    tw_stream *stream = image->path ? tw_output_open(outputs, image->path) : NULL;
    TW_CHECK(stream);
    tw_put_bytes(stream, image->bytes.items, image->bytes.count);
    tw_report(work->out->job, TW_NOTE_BAKED, TW_FEATURE_EMBEDDED_IMAGES, image->path, 1,
              "embedded images, as files");
    return tw_output_close(outputs);
}

static bool extract_tileset_images(companions *work, tw_tileset *tileset)
{
    work->name = tileset->name;
    if (work->is_json)
        return tw_each_owned(&tw_tileset_type, tileset, &tw_image_type, extract_image, work);
    return !tileset->image || !extracts_sheets(work) ||
           extract_image(work, &tw_image_type, tileset->image);
}

static bool extract_map_images(companions *work, const tw_map *map)
{
    for (uint32_t i = 0; i < map->tilesets.count; i++) {
        tw_tileset *tileset = map->tilesets.items[i];
        TW_CHECK(tileset->path[0] || extract_tileset_images(work, tileset));
    }
    for (tw_walk at = {0}; tw_next_layer(map, &at);) {
        work->name = at.layer->name;
        TW_CHECK(!at.layer->image || extract_image(work, &tw_image_type, at.layer->image));
    }
    return true;
}

/* Tilesets and templates */

static bool write_template(companions *work, tw_template *template);

static bool write_template_of(void *context, const tw_type *type, void *item)
{
    (void)type;
    const tw_object *object = item;
    return !object->from_template || write_template(context, object->from_template);
}

static const char *asked_file_name(const tw_extra *extras)
{
    return tw_find_extra(extras, TW_SHIP_FAMILY, TW_SHIP_FILE_NAME);
}

/* A file that is written in place of a linked one keeps that one's name and syntax. */
static const char *path_for_linked(const companions *work, const tw_extra *extras, const char *name,
                                   const char *fallback, const char *extension)
{
    static const char *const known[] = {"tsx", "tx", "xml", "tsj", "tj", "json", NULL};
    const char *asked = asked_file_name(extras);
    if (asked && tw_index_of(known, tw_path_extension(asked)) >= 0)
        extension = tw_path_extension(asked);
    name = asked ? tw_path_stem(&work->out->job->scratch, asked) : name;
    return name ? path_for(work, name, fallback, extension) : NULL;
}

static bool has_json_extension(const char *path)
{
    return strchr(tw_path_extension(path), 'j') != NULL;
}

static bool write_tileset(companions *work, tw_tileset *tileset)
{
    if (tileset->path[0])
        return true;
    tileset->path = path_for_linked(work, tileset->extras, tileset->name, "tileset",
                                    work->is_json ? "tsj" : "tsx");
    TW_CHECK(tileset->path && extract_tileset_images(work, tileset) &&
             tw_each_owned(&tw_tileset_type, tileset, &tw_object_type, write_template_of, work));
    return tw_tiled_write_tileset(work->out, tileset, tileset->path,
                                  has_json_extension(tileset->path));
}

static bool write_template(companions *work, tw_template *template)
{
    if (template->path[0] || !template->object)
        return true;
    template->path = path_for_linked(work, template->extras, template->name, "template",
                                     work->is_json ? "tj" : "tx");
    /* Tiled wants a template's tileset in a file of its own. */
    tw_tileset *tileset = template->object->tile.tileset;
    return template->path && (!tileset || write_tileset(work, tileset)) &&
           tw_tiled_write_template(work->out, template, has_json_extension(template->path));
}

/* A tileset stays in its map if it is that map's alone, and no editor has numbered it. In a
 * folder, a map that starts to use another's tileset gets a copy, and leaves that map as it is. */
static bool write_shared_tilesets(companions *work, const tw_project *project)
{
    tw_table users = {0};
    bool shares = !tw_stands_for_folder(work->out->writer->outputs->path);
    for (uint32_t i = 0; i < project->maps.count; i++) {
        tw_map *map = project->maps.items[i];
        for (uint32_t k = 0; k < map->tilesets.count; k++) {
            tw_tileset *tileset = map->tilesets.items[k];
            if (tileset->uid != TW_NO_UID ||
                (shares && tw_table_get_number(&users, TW_KEY(tileset))))
                TW_CHECK(write_tileset(work, tileset));
            TW_CHECK(tw_table_put_number(&work->out->job->scratch, &users, TW_KEY(tileset), map));
        }
    }
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        TW_CHECK(tileset->uid == TW_NO_UID || write_tileset(work, tileset));
    }
    return true;
}

/* A .twm holds what its links stood for, and those files may have gone since. */
static bool forget_dead_link(tw_job *job, const char **path)
{
    tw_input input;
    if (!(*path)[0] || tw_is_url(job, *path))
        return true;
    if (tw_input_open(job, *path, 0, &input)) {
        tw_input_close(&input);
        return true;
    }
    TW_CHECK(job->error.code == TW_ERROR_NOT_FOUND);
    tw_forgive(job);
    tw_report(job, TW_NOTE_BAKED, TW_FEATURE_LINKED_TILESETS, *path, 1,
              "linked files that are gone, written anew");
    *path = "";
    return true;
}

static bool forget_dead_links(tw_job *job, const tw_project *project)
{
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        TW_CHECK(tileset->is_missing || forget_dead_link(job, &tileset->path));
    }
    for (uint32_t i = 0; i < project->templates.count; i++) {
        tw_template *template = project->templates.items[i];
        TW_CHECK(!template->object || forget_dead_link(job, &template->path));
    }
    return true;
}

bool tw_tiled_write_companions(tw_tiled_out *out, bool is_json, bool is_world)
{
    const tw_project *project = out->writer->project;
    companions work = {out, is_json};
    TW_CHECK(forget_dead_links(out->job, project));
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        TW_CHECK(!asked_file_name(project->tilesets.items[i]->extras) ||
                 write_tileset(&work, project->tilesets.items[i]));
    if (is_world && !out->job->options.embed) {
        TW_CHECK(write_shared_tilesets(&work, project));
        for (uint32_t i = 0; i < project->templates.count; i++)
            TW_CHECK(write_template(&work, project->templates.items[i]));
    }
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_map *map = project->maps.items[i];
        for (tw_walk at = {0}; tw_next_object(map, &at);)
            TW_CHECK(write_template_of(&work, &tw_object_type, at.object));
        TW_CHECK(!extracts_sheets(&work) || extract_map_images(&work, map));
    }
    return true;
}

bool tw_tiled_write_with(tw_writer *writer, bool (*write)(tw_tiled_out *out))
{
    tw_arena *scratch = &writer->job->scratch;
    tw_tiled_out out = {.writer = writer,
                        .job = writer->job,
                        .text = tw_buffer_make(scratch),
                        .numbers = tw_buffer_make(scratch),
                        .packed = tw_buffer_make(scratch)};
    bool succeeded = tw_tiled_index_classes(scratch, writer->project, &out.classes) &&
                     tw_tiled_take_sparse_cells(&out) && write(&out);
    tw_json_out_free(&out.json);
    tw_buffer_free(&out.text);
    tw_buffer_free(&out.numbers);
    tw_buffer_free(&out.packed);
    return succeeded;
}

/* Writes all that the one map of the project needs beside it. */
static bool prepare_lone_map(tw_tiled_out *out, bool is_json)
{
    const tw_project *project = out->writer->project;
    if (project->maps.count != 1)
        return tw_fail(out->job, TW_ERROR_ARGUMENT, "a Tiled map file holds exactly one map");
    /* Those of a Tiled project stay where they are, and LDtk has none but those that it carried. */
    if (!out->job->options.tiled_project && !tw_equal(project->format, "ldtk"))
        tw_report(out->job, TW_NOTE_LOST, TW_FEATURE_PROPERTIES_ANYWHERE, "the project",
                  project->properties.count, "project properties");
    return out->job->options.alone || tw_tiled_write_companions(out, is_json, false);
}

static bool write_lone_map(tw_tiled_out *out, bool is_json)
{
    const tw_map_list *maps = &out->writer->project->maps;
    if (maps->count == 0)
        return tw_tiled_write_without_map(out, is_json);
    return prepare_lone_map(out, is_json) &&
           tw_tiled_write_map(out, maps->items[0], out->writer->outputs->path, is_json);
}

static bool write_xml(tw_tiled_out *out)
{
    return write_lone_map(out, false);
}

static bool write_json(tw_tiled_out *out)
{
    return write_lone_map(out, true);
}

static bool write_lua_folder(tw_tiled_out *out)
{
    const tw_map_list *maps = &out->writer->project->maps;
    TW_CHECK(tw_tiled_write_companions(out, true, false));
    for (uint32_t i = 0; i < maps->count; i++)
        TW_CHECK(tw_tiled_write_lua_map(out, maps->items[i], maps->items[i]->path));
    return true;
}

/* Like JSON, Lua holds no images. Fitting has left it no other companions. */
static bool write_lua(tw_tiled_out *out)
{
    if (out->writer->outputs->has_placed_maps)
        return write_lua_folder(out);
    return prepare_lone_map(out, true) &&
           tw_tiled_write_lua_map(out, out->writer->project->maps.items[0],
                                  out->writer->outputs->path);
}

bool tw_tiled_write_xml(tw_writer *writer)
{
    return tw_tiled_write_with(writer, write_xml);
}

bool tw_tiled_write_json(tw_writer *writer)
{
    return tw_tiled_write_with(writer, write_json);
}

bool tw_tiled_write_lua(tw_writer *writer)
{
    return tw_tiled_write_with(writer, write_lua);
}
