#include "targets.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "edits.h"
#include "image/bitmap.h"
#include "image/size.h"

enum {
    MOST_CELLS = 1 << 15,
    MOST_PIXELS = 1 << 20,
    MOST_FILE_BYTES = 1 << 21,
    MOST_FILES = 200,
    /* What one call may allocate in all. Within those limits, a need for more is a finding. */
    MEMORY_BUDGET = 128 << 20,
    MOST_LEVELS = 3, /* That are loaded by their keys in an index. */
    VIEW_SIZE = 256,
    PICTURE_SIZE = 48
};

struct trial {
    const fuzz_target *target;
    tw_arena *arena;
    bundle input;
    const char *path; /* Of the file to load. */
    memory_files *inputs;
    tw_options options;
    size_t allocated;
    tw_error error;
    verdict verdict;
};

static void *allocate_in_budget(void *user, size_t size)
{
    trial *self = user;
    self->allocated += TW_MIN(size, (size_t)MEMORY_BUDGET);
    return self->allocated < MEMORY_BUDGET ? malloc(size) : NULL;
}

static void release(void *user, void *memory)
{
    free(memory);
}

static void find(trial *self, const char *what, const char *detail)
{
    if (!*self->verdict.finding)
        snprintf(self->verdict.finding, sizeof self->verdict.finding, "%s: %s", what, detail);
}

/* Follows each call. A failure whose cause nobody recorded shows as a lack of memory. */
static bool judge(trial *self, const char *call, bool succeeded)
{
    if (self->allocated >= MEMORY_BUDGET)
        find(self, call, "it needs too much memory");
    else if (!succeeded && self->error.code == TW_ERROR_MEMORY)
        find(self, call, "it fails without a cause");
    self->allocated = 0;
    return succeeded;
}

/* Reading a string is what lets a sanitizer see that it is gone. */
static void touch(const char *text)
{
    volatile size_t length = strlen(text);
    (void)length;
}

static void touch_note(void *user, const tw_note *note)
{
    touch(note->message);
    touch(note->where);
}

static void touch_name(void *user, const char *name)
{
    touch(name);
}

static uint32_t number_setting(tw_arena *arena, const bundle *input, const char *key)
{
    const char *text = bundle_setting(arena, input, key);
    return text ? (uint32_t)strtoul(text, NULL, 10) : 0;
}

/* Loading */

static tw_project *load_files(trial *self)
{
    const char *paths[] = {self->path, bundle_setting(self->arena, &self->input, "with")};
    tw_project *project = tw_load_files(paths, paths[1] ? 2 : 1, &self->options, &self->error);
    self->verdict.is_loaded = judge(self, "loading", project);
    return project;
}

/* What no probe takes is given to the target's reader by name. */
static tw_project *load_input(trial *self)
{
    tw_project *project = load_files(self);
    if (project || self->error.code != TW_ERROR_FORMAT || !self->target->format)
        return project;
    self->options.from = self->target->format;
    return load_files(self);
}

static void load_indexed_levels(trial *self)
{
    tw_options options = self->options;
    tw_world_index *index = tw_world_index_new(self->path, &options, &self->error);
    if (!judge(self, "indexing", index))
        return;
    for (uint32_t i = 0; i < TW_MIN(index->levels.count, MOST_LEVELS); i++) {
        const tw_level *level = index->levels.items[i];
        for (uint32_t k = 0; k < level->neighbours.count; k++)
            touch(level->neighbours.items[k].level->key);
        tw_level_at(index, level->world, (tw_point){level->area.x, level->area.y}, level->depth);
        options.level = level->key;
        tw_project *project = tw_load_file(self->path, &options, &self->error);
        judge(self, "loading a level", project);
        tw_project_free(project);
    }
    tw_world_index_free(index);
}

/* Drawing */

static void touch_quad(void *user, const tw_quad *quad)
{
    touch(quad->image ? quad->image->path : quad->layer ? quad->layer->name : "");
}

static void touch_collider(void *user, const tw_collider *collider)
{
    touch(collider->shape->name);
}

static void draw_meshes(trial *self, const tw_map *map, const tw_layer_list *layers)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        const tw_layer *layer = layers->items[i];
        draw_meshes(self, map, &layer->layers);
        tw_mesh *mesh = tw_mesh_new(map, layer, 0, 0, &self->options, &self->error);
        if (judge(self, "making a mesh", mesh))
            tw_mesh_animate(mesh, 700);
        tw_mesh_free(mesh);
    }
}

static void draw_map(trial *self, const tw_project *project, const tw_map *map)
{
    tw_view view = {{-8, -8, VIEW_SIZE, VIEW_SIZE}, 700, TW_DRAW_VALUES};
    tw_scene *scene = tw_scene_new(map, &self->options, &self->error);
    if (judge(self, "making a scene", scene))
        tw_scene_draw(scene, &view, touch_quad, NULL);
    tw_scene_free(scene);
    draw_meshes(self, map, &map->layers);

    tw_point pixel = {20, 20};
    tw_each_collider(map, NULL, view.box, touch_collider, NULL);
    tw_tile_at(map, NULL, pixel);
    tw_value_at(map, NULL, pixel);
    tw_shape_at(map, NULL, pixel);
    tw_collision_at(project, map, pixel);
}

static void draw_project(trial *self, const tw_project *project)
{
    for (uint32_t i = 0; i < project->maps.count; i++)
        draw_map(self, project, project->maps.items[i]);
}

static void render(trial *self, const tw_project *project, uint32_t flags)
{
    double extent = PICTURE_SIZE;
    for (uint32_t i = 0; i < project->maps.count && !(flags & TW_RENDER_MINIMAP); i++) {
        tw_box bounds = tw_map_bounds(project->maps.items[i]);
        extent = fmax(extent, fmax(bounds.width, bounds.height));
    }
    judge(self, "rendering",
          tw_render_file(project, MEMORY_ROOT "out/map.png", flags, PICTURE_SIZE / extent,
                         &self->options, &self->error));
}

/* Converting */

static void touch_difference(void *user, const tw_difference *difference)
{
    touch(difference->where);
    touch(difference->what);
    touch(difference->first);
    touch(difference->second);
}

static void find_difference(void *user, const tw_difference *difference)
{
    trial *self = user;
    find(self, "a .twm differs from what was saved",
         tw_sprintf(self->arena, "%s: %s: %s, then %s", difference->where, difference->what,
                    difference->first, difference->second));
}

static bool is_about(const tw_error *error, const char *path)
{
    return *path && strstr(error->message, path) == error->message;
}

/* A .twm has a copy of each linked file, so it loads even if the link leads to something else. */
static bool is_about_a_linked_file(const tw_error *error, const tw_project *project)
{
    bool is_linked = false;
    for (uint32_t i = 0; i < project->tilesets.count; i++)
        is_linked |= is_about(error, project->tilesets.items[i]->path);
    for (uint32_t i = 0; i < project->templates.count; i++)
        is_linked |= is_about(error, project->templates.items[i]->path);
    return is_linked && tw_equal(project->format, "twm");
}

static void load_again(trial *self, const tw_project *project, memory_files *written,
                       const char *path, bool is_exact)
{
    tw_files files = files_of(written);
    tw_options options = options_of(self->arena, &(bundle){""}, &files);
    options.allocator = self->options.allocator;
    tw_project *again = tw_load_file(path, &options, &self->error);
    /* Baking may well make more cells than the small limits allow. */
    if (!judge(self, "loading again", again) && self->error.code != TW_ERROR_LIMIT &&
        !is_about_a_linked_file(&self->error, project))
        find(self, "what was written does not load", self->error.message);
    if (!again)
        return;
    judge(self, "comparing",
          tw_diff(project, again, is_exact ? find_difference : touch_difference, self, &options,
                  &self->error));
    draw_project(self, again);
    tw_project_free(again);
}

static void convert(trial *self, const tw_project *project, const tw_format *format)
{
    tw_options options = self->options;
    options.to = format->name;
    options.bundle |= tw_equal(format->name, "godot"); /* It links to no art elsewhere. */
    tw_saved *saved =
        tw_save_memory(project, output_path(self->arena, format), &options, &self->error);
    bool is_exact = tw_equal(format->name, "twm") && !options.resolve && !options.embed;
    if (judge(self, "saving", saved) && format->read) {
        memory_files written = {self->arena, self->inputs};
        add_saved_files(&written, saved);
        load_again(self, project, &written, saved->files.items[0]->path, is_exact);
    }
    tw_saved_free(saved);
}

/* `to` is a format, "png" to draw it, or NULL for all of those. */
static void use(trial *self, const tw_project *project, const char *to)
{
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_format_at(i)) != NULL; i++) {
        if (format->write && (!to || tw_equal(to, format->name)))
            convert(self, project, format);
    }
    if (!to || tw_equal(to, "png")) {
        draw_project(self, project);
        render(self, project, 0);
        render(self, project, TW_RENDER_MINIMAP);
    }
}

/* A save keeps what the user has done to a file and its links, even if that has broken them. */
static bool was_broken(trial *self, const char *path)
{
    tw_options options = options_of(self->arena, &(bundle){""}, self->options.files);
    tw_project *before = tw_load_file(path, &options, NULL);
    bool is_broken = !before && find_file(self->inputs, path);
    tw_project_free(before);
    return is_broken;
}

/* Unlike a save to memory, this reads what is there: the file, its checksum list and its base. */
static void save_onto(trial *self, tw_project *project, const char *path)
{
    memory_files disk = {self->arena, self->inputs, .keeps_writes = true};
    tw_files files = files_of(&disk);
    tw_options options = self->options;
    options.files = &files;
    edit_project(project, number_setting(self->arena, &self->input, "edit"), &options);
    judge(self, "editing", true);
    self->verdict.is_saved_onto =
        judge(self, "saving onto a file", tw_save_file(project, path, &options, &self->error));
    if (self->verdict.is_saved_onto && !was_broken(self, path))
        load_again(self, project, &disk, path, false);
}

static void use_as_asked(trial *self, tw_project *project)
{
    const char *to = bundle_setting(self->arena, &self->input, "to");
    const char *onto = bundle_setting(self->arena, &self->input, "onto");
    if (project && onto && self->target->converts)
        save_onto(self, project, onto);
    else if (project && to && self->target->converts)
        use(self, project, to);
}

/* Targets */

static void run_reader(trial *self)
{
    tw_project *project = load_input(self);
    use_as_asked(self, project);
    tw_project_free(project);
    if (self->options.level)
        judge(self, "listing",
              tw_list_maps(self->path, touch_name, NULL, &self->options, &self->error));
    if (number_setting(self->arena, &self->input, "index"))
        load_indexed_levels(self);
}

static void run_brush(trial *self)
{
    tw_generator generator = TW_GENERATOR_INIT;
    generator.width = generator.height = 6;
    generator.steps = 0;
    generator.brush = self->path;
    tw_project *project = tw_generate(&generator, &self->options, &self->error);
    self->verdict.is_loaded = judge(self, "generating", project);
    for (uint32_t i = 0; project && i < TW_MIN(project->brushes.count, 8); i++) {
        tw_map *map = project->maps.items[0];
        judge(self, "painting",
              tw_paint(project, map, map->layers.items[1], (int32_t)i % 3, (int32_t)i / 3,
                       project->brushes.items[i], NULL, &self->options, &self->error));
    }
    use_as_asked(self, project);
    tw_project_free(project);
}

static void run_image(trial *self)
{
    tw_job job;
    tw_image image = {.path = self->path};
    tw_bitmap bitmap = {0};
    bool succeeded = tw_job_begin(&job, &self->options) &&
                     tw_measure_image(&job, &image, MEMORY_ROOT "map.tmx") &&
                     tw_bitmap_load(&job, &image, &bitmap);
    self->verdict.is_loaded = succeeded && image.width > 0;
    judge(self, "decoding", tw_job_end(&job, succeeded, &self->error));
}

/* An input that names one format makes for a shorter run. */
static void run_convert(trial *self)
{
    tw_project *project = load_input(self);
    if (project)
        use(self, project, bundle_setting(self->arena, &self->input, "to"));
    tw_project_free(project);
}

const fuzz_target fuzz_targets[] = {
    {"tmx", run_reader, "tmx"},
    {"tmj", run_reader, "tmj"},
    {"world", run_reader, "world"},
    {"ldtk", run_reader, "ldtk"},
    {"twm", run_reader, "twm", true},
    {"rpgxml", run_reader, "rpgxml", true},
    {"rpgmaker", run_reader, "rpgmaker", true},
    {"unity", run_reader, "unity", true},
    {"godot", run_reader, "godot", true},
    {"brush", run_brush, NULL, true},
    {"image", run_image},
    {"carried", run_reader, NULL, true},
    {"convert", run_convert, NULL, true},
    {0},
};

const fuzz_target *find_target(const char *name)
{
    const fuzz_target *target = fuzz_targets;
    while (target->name && !tw_equal(target->name, name))
        target++;
    return target->name ? target : NULL;
}

const char *output_path(tw_arena *arena, const tw_format *format)
{
    const char *path = tw_sprintf(arena, MEMORY_ROOT "out/map.%s", format->extensions[0]);
    MUST(path);
    return path;
}

tw_options options_of(tw_arena *arena, const bundle *input, const tw_files *files)
{
    tw_options options = TW_OPTIONS_INIT;
    options.files = files;
    options.on_note = touch_note;
    options.max_cells = MOST_CELLS;
    options.max_pixels = MOST_PIXELS;
    options.max_file_size = MOST_FILE_BYTES;
    options.max_files = MOST_FILES;
    options.level = bundle_setting(arena, input, "level");
    options.root = bundle_setting(arena, input, "root");
    options.tileset = bundle_setting(arena, input, "tileset");
    options.tiled_project = bundle_setting(arena, input, "tiled-project");
    options.tile_size = number_setting(arena, input, "tile-size");
    options.encoding = number_setting(arena, input, "encoding") % (TW_ENCODING_ZSTD + 1);
    options.tiled_minor = number_setting(arena, input, "tiled-minor");
    options.embed = number_setting(arena, input, "embed");
    options.resolve = number_setting(arena, input, "resolve");
    options.no_carry = number_setting(arena, input, "no-carry");
    options.unresolved = number_setting(arena, input, "unresolved");
    options.terrains = number_setting(arena, input, "terrains");
    options.force = number_setting(arena, input, "force");
    options.on_conflict = number_setting(arena, input, "on-conflict") % (TW_CONFLICT_THEIRS + 1);
    return options;
}

verdict run_target(const fuzz_target *target, const memory_files *fixtures, const void *bytes,
                   size_t size)
{
    tw_arena arena = tw_arena_make(NULL);
    memory_files inputs = {&arena, fixtures};
    tw_files files = files_of(&inputs);
    trial self = {target, &arena, unpack_bundle(&arena, bytes, size), .inputs = &inputs};
    tw_allocator allocator = {&self, allocate_in_budget, release};
    self.options = options_of(&arena, &self.input, &files);
    self.options.allocator = &allocator;
    if (bundle_setting(&arena, &self.input, "no-seek"))
        files.seek = NULL;
    for (uint32_t i = 0; i < self.input.files.count; i++) {
        const memory_file *file = &self.input.files.items[i];
        add_file(&inputs, file->path, file->bytes, file->size);
    }
    if (self.input.files.count) {
        self.path = self.input.files.items[0].path;
        target->run(&self);
    }
    tw_arena_free(&arena);
    return self.verdict;
}
