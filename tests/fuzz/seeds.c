#include "seeds.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "edits.h"
#include "record/record.h"

#define FROZEN "frozen/first/"
#define SECOND "frozen/second/"

typedef struct {
    const char *target;
    const char *path; /* In fixtures/. */
    const char *settings;
    bool is_converted;     /* Its conversions are seeds too. */
    const char *companion; /* A file that it needs, but that is not listed among its sources. */
} source;

static const source sources[] = {
    {"tmx", "meadow.tmx", "", true},
    {"tmx", "tiled/modern.tmx", "tiled-project=" MEMORY_ROOT "tiled/game.tiled-project", true},
    {"tmx", "tiled/old.tmx", "", true},
    {"tmx", "carry_free/keepsake.tmx", "", true},
    {"tmx", "fuzz/hexes.tmx", "", true},
    {"tmx", FROZEN "from_twm/garden.tmx", ""},
    {"tmj", "tiled/old.json", ""},
    {"world", FROZEN "from_ldtk/odd.world", ""},
    {"world", FROZEN "from_tiled/wood.world", ""},
    {"world", "fuzz/patterns.world", "", true},
    {"ldtk", "ldtk/keep.ldtk", "", true},
    {"ldtk", "carry_defined/odd.ldtk", "", true},
    {"ldtk", FROZEN "from_tiled/wood.ldtk", ""},
    {"ldtk", FROZEN "from_twm/ldtk/garden.ldtk", ""},
    {"ldtk", FROZEN "from_twm/porch.ldtk", ""},
    {"ldtk", "fuzz/split.ldtk", "", true},
    {"ldtk", "fuzz/split.ldtk", "level=Cellar\nindex=1"},
    {"twm", FROZEN "twm/everything.twm", "", true},
    {"twm", FROZEN "twm/everything_zlib.twm", "with=" MEMORY_ROOT "fuzz/room_1_2.tmx"},
    {"twm", FROZEN "twm/everything_zlib.twm", ""},
    {"twm", FROZEN "from_twm/garden.twm", "", true},
    {"twm", FROZEN "from_twm/unresolved.twm", ""},
    {"twm", SECOND "twm/keep.twm", "index=1"},
    {"twm", SECOND "twm/keep.twm", "level=Hall"},
    {"twm", SECOND "twm/keep.twm", "level=Hall\nno-seek=1"},
    {"twm", SECOND "twm/keep_zlib.twm", "index=1"},
    {"carried", SECOND "from_ldtk/keep.world", ""},
    {"carried", SECOND "added/hall.ldtk", ""},
    {"carried", SECOND "from_tiled/shore.ldtk", ""},
    {"carried", SECOND "from_tiled/packed.ldtk", ""},
    {"carried", SECOND "brushes/both.ldtk", ""},
    {"carried", SECOND "level_files/game.ldtk", ""},
    {"rpgxml", "rpgxml/isle.xml", "tileset=" MEMORY_ROOT "rpgxml/sheets"},
    {"rpgxml", "rpgxml/isle.xml", "tile-size=4"},
    {"rpgmaker", "rpgmaker/data/Map001.json", "", true},
    {"rpgmaker", "rpgmaker/data/Map002.json", ""},
    {"rpgmaker", "rpgmaker/data/MapInfos.json", ""},
    {"unity", "unity/Assets/Scenes/Garden.unity", "", true},
    {"unity", "unity/Assets/Scenes/Village.unity", ""},
    {"unity", "unity/Assets/Prefabs/Shed.prefab", "", false,
     "unity/Assets/Tiles/Garden.asset.meta"},
    {"unity", "unity/Assets/Rpg/Cove.asset", ""},
    {"unity", "unity/Assets/Rpg/Cove.asset", "tileset=" MEMORY_ROOT "unity/Assets/Rpg/Coast.asset",
     true},
    {"godot", "godot/four/levels/glade.tscn", "", true},
    {"godot", "godot/four/levels/winter.tscn", ""},
    {"godot", "godot/four/levels/town.tscn", ""},
    {"godot", "godot/four/levels/town.tscn",
     "onto=" MEMORY_ROOT "godot/four/levels/town.tscn\nedit=255"},
    {"godot", "godot/four/levels/winter.tscn",
     "onto=" MEMORY_ROOT "godot/four/levels/winter.tscn\nedit=7"},
    {"godot", "godot/three/cave.tscn", "onto=" MEMORY_ROOT "godot/three/cave.tscn\nedit=159"},
    {"godot", "godot/three/cave.tscn", "", true},
    {"brush", "brush/garden.json", ""},
    {"brush", "fuzz/brushes.json", ""},
    {"brush", FROZEN "brushes/kinds.json", ""},
    {"image", "carry_defined/moss.aseprite", ""},
    {"image", "define/small.png", ""},
    {"image", "brush/garden.png", ""},
    {"image", "fuzz/dot.gif", ""},
    {"image", "fuzz/dot.bmp", ""},
    {"image", "fuzz/dot.jpg", ""},
    {"image", "image/animated.webp", ""},
    {"image", "image/lossy_alpha.webp", ""},
    {"image", "fuzz/indexed.aseprite", ""},
};

/* A file and its conversion. Both are edited, and then each is saved onto the other. */
typedef struct {
    const char *target;
    const char *original, *copy;
    bool comes_back;
} trip;

static const trip trips[] = {
    {"twm", "meadow.tmx", "out/map.tmj", true},
    {"twm", "fuzz/hexes.tmx", "out/map.tmj", true},
    {"carried", "meadow.tmx", "out/map.ldtk", true},
    {"carried", "fuzz/split.ldtk", "out/map.world", true},
    {"godot", "godot/four/levels/town.tscn", "godot/four/out/town.tmx", true},
    {"godot", "godot/three/cave.tscn", "godot/three/out/cave.tmx", true},
    {"godot", "godot/tile_data.tmx", "godot/four/out/map.tscn", false},
};

typedef struct {
    tw_arena *arena;
    const memory_files *fixtures;
    seed_visitor *visit;
    void *user;
} sower;

/* Indentation is much of an LDtk project, and would only slow each run down. */
static memory_file unindented(tw_arena *arena, memory_file file)
{
    if (file.size == 0 || *file.bytes != '{')
        return file;
    char *bytes = tw_alloc(arena, file.size, 1);
    MUST(bytes);
    size_t size = 0;
    bool is_indent = false;
    for (const char *at = file.bytes; at < file.bytes + file.size; at++) {
        is_indent = *at == '\n' || (is_indent && (*at == ' ' || *at == '\t'));
        if (!is_indent)
            bytes[size++] = *at;
    }
    return (memory_file){file.path, bytes, size};
}

static void emit_as_it_is(const sower *self, const char *target, const bundle *seed)
{
    tw_buffer packed = tw_buffer_make(self->arena);
    pack_bundle(seed, &packed);
    self->visit(self->user, target, &packed);
    tw_buffer_free(&packed);
}

static void emit(const sower *self, const char *target, const bundle *seed)
{
    bundle lean = {seed->settings};
    for (uint32_t i = 0; i < seed->files.count; i++)
        MUST(TW_PUSH(self->arena, lean.files, unindented(self->arena, seed->files.items[i])));
    emit_as_it_is(self, target, &lean);
}

static bool has_carried_data(const bundle *seed)
{
    bool is_found = false;
    for (uint32_t i = 0; i < seed->files.count && !is_found; i++) {
        const char *start = seed->files.items[i].bytes;
        const char *end = start + seed->files.items[i].size;
        is_found = find_part(start, end, TW_RECORD_PREFIX) != end;
    }
    return is_found;
}

/* Images are served from the fixtures, which keeps a seed small. */
static bundle bundle_sources(const sower *self, bundle seed, const tw_project *project)
{
    for (uint32_t i = 0; i < project->sources.count; i++) {
        const memory_file *file = find_file(self->fixtures, project->sources.items[i]);
        const char *extension = tw_path_extension(project->sources.items[i]);
        if (file && !tw_equal(file->path, seed.files.items[0].path) &&
            !tw_equal(extension, "png") && !tw_equal(extension, "aseprite"))
            MUST(TW_PUSH(self->arena, seed.files, *file));
    }
    return seed;
}

/* A conversion that the library refuses makes no seed. */
static void sow_conversion(const sower *self, const tw_project *project, const tw_format *format,
                           tw_options options)
{
    options.to = format->name;
    tw_saved *saved = tw_save_memory(project, output_path(self->arena, format), &options, NULL);
    if (!saved)
        return;
    bundle seed = {""};
    for (uint32_t i = 0; i < saved->files.count; i++) {
        const tw_saved_file *file = saved->files.items[i];
        memory_file entry = {file->path, file->bytes, file->size};
        MUST(TW_PUSH(self->arena, seed.files, entry));
    }
    emit(self, has_carried_data(&seed) ? "carried" : format->name, &seed);
    if (tw_equal(format->name, "twm") && project->maps.count > 1) {
        const char *last = project->maps.items[project->maps.count - 1]->name;
        seed.settings = tw_sprintf(self->arena, "level=%s\nindex=1", last);
        emit(self, format->name, &seed);
    }
    tw_saved_free(saved);
}

static void sow_conversions(const sower *self, bundle seed, const tw_project *project,
                            tw_options options)
{
    const char *settings = seed.settings;
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_format_at(i)) != NULL; i++) {
        if (!format->write)
            continue;
        seed.settings = tw_sprintf(self->arena, "to=%s\n%s", format->name, settings);
        emit(self, "convert", &seed);
        if (!format->read)
            continue;
        options.no_carry = options.embed = false;
        options.encoding = TW_ENCODING_CSV;
        sow_conversion(self, project, format, options);
        options.no_carry = options.embed = true;
        options.encoding = TW_ENCODING_ZLIB;
        sow_conversion(self, project, format, options);
    }
    seed.settings = tw_sprintf(self->arena, "to=png\n%s", settings);
    emit(self, "convert", &seed);
}

static void add_fixture(const sower *self, bundle *seed, const char *path)
{
    const memory_file *file =
        find_file(self->fixtures, tw_sprintf(self->arena, MEMORY_ROOT "%s", path));
    if (!file)
        give_up(path);
    MUST(TW_PUSH(self->arena, seed->files, *file));
}

static void sow(const sower *self, const source *from)
{
    bundle seed = {from->settings};
    add_fixture(self, &seed, from->path);
    if (from->companion)
        add_fixture(self, &seed, from->companion);

    memory_files served = {self->arena, self->fixtures};
    tw_files files = files_of(&served);
    tw_options options = options_of(self->arena, &seed, &files);
    tw_project *project = tw_load_file(seed.files.items[0].path, &options, NULL);
    if (project)
        seed = bundle_sources(self, seed, project);
    emit(self, from->target, &seed);
    if (has_carried_data(&seed) && !tw_equal(from->target, "carried"))
        emit(self, "carried", &seed);
    if (project && from->is_converted)
        sow_conversions(self, seed, project, options);
    tw_project_free(project);
}

/* The seed has `input` first, and then all that the conversion has read and written. */
static void sow_return(const sower *self, const char *target, const bundle *all, const char *input,
                       const char *output)
{
    bundle seed = {tw_sprintf(self->arena, "onto=%s\nedit=%d\non-conflict=%d", output,
                              EDIT_CELLS | EDIT_PROPERTIES | EDIT_ADDITIONS, TW_CONFLICT_MARK)};
    for (int is_input = 1; is_input >= 0; is_input--) {
        for (uint32_t i = 0; i < all->files.count; i++) {
            if (tw_equal(all->files.items[i].path, input) == is_input)
                MUST(TW_PUSH(self->arena, seed.files, all->files.items[i]));
        }
    }
    emit_as_it_is(self, target, &seed);
}

static void sow_trip(const sower *self, const trip *from)
{
    memory_files disk = {self->arena, self->fixtures, .keeps_writes = true};
    tw_files files = files_of(&disk);
    bundle all = {""};
    tw_options options = options_of(self->arena, &all, &files);
    add_fixture(self, &all, from->original);
    const char *original = all.files.items[0].path;
    const char *copy = tw_sprintf(self->arena, MEMORY_ROOT "%s", from->copy);
    tw_error error;
    tw_project *project = tw_load_file(original, &options, &error);
    if (!project || !tw_save_file(project, copy, &options, &error))
        give_up(error.message);
    all = bundle_sources(self, all, project);
    tw_project_free(project);

    project = tw_load_file(copy, &options, &error);
    if (project)
        edit_project(project, EDIT_CELLS | EDIT_PLACES, &options);
    if (!project || !tw_save_file(project, copy, &options, &error))
        give_up(error.message);
    tw_project_free(project);
    for (uint32_t i = 0; i < disk.files.count; i++)
        MUST(!disk.files.items[i]->bytes || TW_PUSH(self->arena, all.files, *disk.files.items[i]));
    sow_return(self, from->target, &all, original, copy);
    if (from->comes_back)
        sow_return(self, from->target, &all, copy, original);
}

void each_seed(const memory_files *fixtures, seed_visitor *visit, void *user)
{
    tw_arena arena = tw_arena_make(NULL);
    for (size_t i = 0; i < TW_COUNT_OF(sources); i++)
        sow(&(sower){&arena, fixtures, visit, user}, &sources[i]);
    for (size_t i = 0; i < TW_COUNT_OF(trips); i++)
        sow_trip(&(sower){&arena, fixtures, visit, user}, &trips[i]);
    tw_arena_free(&arena);
}
