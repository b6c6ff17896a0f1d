/* Streaming a world: its index, one level of it, and files of one's own that have a scheme. */
#include "support.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "config.h"

#define HALL "00000000-0000-4000-8000-000000000014"
#define MAP(width, content)                                                                        \
    "<map orientation='orthogonal' width='" #width                                                 \
    "' height='2' tilewidth='16' tileheight='16'>" content "</map>"

/* Files of one's own. They serve "res://a" from "game/a", "user://a" from "saves/a", and the
 * fixtures as "romfs:/". */

static size_t bytes_read;

static const char *on_disk(const char *path)
{
    static char mapped[512];
    if (strncmp(path, "res://", 6) == 0)
        snprintf(mapped, sizeof mapped, "game/%s", path + 6);
    else if (strncmp(path, "user://", 7) == 0)
        snprintf(mapped, sizeof mapped, "saves/%s", path + 7);
    else if (strncmp(path, "romfs:/", 7) == 0)
        snprintf(mapped, sizeof mapped, "%s", fixture(path + 7));
    else
        fail_msg("asked for %s", path);
    return mapped;
}

static int open_own(void *user, const char *path, void **file, uint64_t *size)
{
    tw_file_status status;
    if (tw_system_examine(on_disk(path), &status) != 0)
        return ENOENT;
    *size = status.size;
    return tw_system_open(on_disk(path), (FILE **)file);
}

static int read_own(void *user, void *file, void *buffer, size_t size)
{
    bytes_read += size;
    return fread(buffer, 1, size, file) == size ? 0 : EIO;
}

static void close_own(void *user, void *file)
{
    fclose(file);
}

static int seek_own(void *user, void *file, uint64_t offset)
{
    return tw_system_seek(file, offset);
}

static int list_own(void *user, const char *folder, void (*visit)(void *, const char *),
                    void *context)
{
    return tw_system_list(on_disk(folder), false, visit, context);
}

static int list_own_folders(void *user, const char *folder, void (*visit)(void *, const char *),
                            void *context)
{
    return tw_system_list(on_disk(folder), true, visit, context);
}

static const tw_files own_files = {.open = open_own,
                                   .read = read_own,
                                   .close = close_own,
                                   .list = list_own,
                                   .list_folders = list_own_folders,
                                   .seek = seek_own};

/* A line for each level: its key, area, depth and neighbours. */
static const char *index_text(const char *path)
{
    static char text[1024];
    tw_error error;
    tw_world_index *index = tw_world_index_new(path, &(tw_options){.level = "ignored"}, &error);
    assert_string_equal(error.message, "");
    size_t at = 0;
    for (uint32_t i = 0; i < index->levels.count; i++) {
        const tw_level *level = index->levels.items[i];
        at += (size_t)snprintf(text + at, sizeof text - at, "%s %d,%d %dx%d %d", level->key,
                               level->area.x, level->area.y, level->area.width, level->area.height,
                               level->depth);
        for (uint32_t k = 0; k < level->neighbours.count; k++)
            at += (size_t)snprintf(text + at, sizeof text - at, " %s:%s",
                                   tw_level_side_name(level->neighbours.items[k].side),
                                   level->neighbours.items[k].level->key);
        at += (size_t)snprintf(text + at, sizeof text - at, "\n");
    }
    tw_world_index_free(index);
    return text;
}

static tw_project *load_level(const char *path, const char *level)
{
    tw_project *project = load_with(path, &(tw_options){.level = level});
    assert_int_equal(project->maps.count, 1);
    return project;
}

static int32_t width_of(const char *path, const char *level)
{
    return load_level(path, level)->maps.items[0]->width;
}

static void copy_keep(void)
{
    copy_file(fixture("ldtk/keep.ldtk"), "game/ldtk/keep.ldtk");
    copy_file(fixture("art/meadow.png"), "game/art/meadow.png");
}

static void formats_give_the_same_index(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    static const char *const paths[] = {"game/ldtk/keep.ldtk", "keep.twm", "keep.world"};
    copy_keep();
    save(load(paths[0]), paths[1]);
    save(load(paths[0]), paths[2]);
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(index_text(paths[i]),
                            "Yard 0,0 128x80 0 east:Hall\nHall 128,0 96x64 0 west:Yard\n");
        assert_string_equal(load_level(paths[i], HALL)->maps.items[0]->name, "Hall");

        tw_project *yard = load_level(paths[i], "Yard");
        tw_object *door = NULL;
        tw_find_objects(yard->maps.items[0],
                        (tw_filter){.iid = "00000000-0000-4000-8000-000000000005"}, &door, 1);
        const tw_property *exit = property_named(&door->properties, "leadsTo");
        assert_string_equal(tw_target_level(yard, yard->maps.items[0], exit),
                            i < 2 ? HALL : "Hall");
        assert_string_equal(tw_target_level(NULL, NULL, exit), "");
    }
    tw_world_index *index = tw_world_index_new("keep.twm", NULL, NULL);
    const tw_level *hall = index->levels.items[1];
    assert_ptr_equal(tw_find_level(index, HALL), hall);
    assert_ptr_equal(tw_level_at(index, "World", (tw_point){128, 63.5}, 0), hall);
    assert_null(tw_level_at(index, NULL, (tw_point){128, 64}, 0));
    assert_null(tw_level_at(index, "Other", (tw_point){128, 0}, 0));
    assert_null(tw_level_at(index, NULL, (tw_point){128, 0}, 1));
    assert_null(tw_find_level(index, ""));
    tw_world_index_free(index);
    assert_null(tw_world_index_new("absent.twm", NULL, NULL));
}

static void ldtk_worlds_depths_and_level_files(void **state)
{
    write_json(
        "a.ldtk",
        "{'jsonVersion':'1.5.3','defs':{},'worlds':["
        "{'identifier':'Up','worldLayout':'Free','levels':["
        "{'identifier':'A','iid':'a','uid':1,'pxWid':16,'pxHei':16,'layerInstances':[]},"
        "{'identifier':'B','iid':'b','uid':2,'pxWid':32,'pxHei':16,'worldDepth':1,"
        "'externalRelPath':'a/B.ldtkl'}]},"
        "{'identifier':'Row','worldLayout':'LinearHorizontal','levels':["
        "{'identifier':'A','uid':3,'pxWid':48,'pxHei':16,'layerInstances':[],'iid':'late'},"
        "{'identifier':'C','iid':'c','uid':4,'pxWid':16,'pxHei':16,'layerInstances':[]}]}]}");
    assert_string_equal(index_text("a.ldtk"),
                        "a 0,0 16x16 0 above:B\nB 0,0 32x16 1 below:a\n"
                        "late 0,0 48x16 0 east:C\nC 96,0 16x16 0 west:late\n");
    tw_project *project = load_level("a.ldtk", "a/B.ldtkl");
    assert_string_equal(project->maps.items[0]->name, "B");
    assert_string_equal(project->sources.items[1], "a/B.ldtkl");
    assert_int_equal(width_of("a.ldtk", "late"), 3);
    assert_contains(load_error("a.ldtk", &(tw_options){.level = "A"}, TW_ERROR_ARGUMENT),
                    "2 maps are named \"A\"; choose one of: a, late");
}

static void a_world_from_ldtk_has_its_iids_and_depths(void **state)
{
    write_json("a.ldtk",
               "{'jsonVersion':'1.5.3','defs':{},'worldLayout':'Free','levels':["
               "{'identifier':'A','iid':'a','uid':1,'pxWid':16,'pxHei':16,'layerInstances':[]},"
               "{'identifier':'NUL','iid':'b','uid':2,'pxWid':32,'pxHei':16,'worldDepth':1,"
               "'layerInstances':[]}]}");
    save(load("a.ldtk"), "w/a.world");
    assert_string_equal(index_text("w/a.world"), "A 0,0 16x16 0 above:a_files/_NUL.tmx\n"
                                                 "a_files/_NUL.tmx 0,0 32x16 1 below:A\n");
    tw_world_index *index = tw_world_index_new("w/a.world", NULL, NULL);
    const tw_level *level = tw_find_level(index, "b");
    assert_string_equal(level->name, "NUL");
    assert_string_equal(load_level("w/a.world", level->key)->maps.items[0]->iid, "b");
    tw_world_index_free(index);
}

static void maps_of_one_name_are_told_apart(void **state)
{
    write_file("w/main.tmx", MAP(2, ""));
    write_file("w/east/main.tmx", MAP(3, ""));
    write_json("w/all.world", "{'maps':[{'fileName':'main.tmx','x':0,'y':0,'width':32,'height':32},"
                              "{'fileName':'east/main.tmx','x':32,'y':32}]}");
    assert_string_equal(index_text("w/all.world"),
                        "main.tmx 0,0 32x32 0 south-east:east/main.tmx\n"
                        "east/main.tmx 32,32 48x32 0 north-west:main.tmx\n");
    assert_int_equal(width_of("w/all.world", "main.tmx"), 2);
    assert_int_equal(width_of("w/all.world", "./w/east/main.tmx"), 3);
    assert_int_equal(load_level("w/all.world", "east/main.tmx")->sources.count, 2);
    tw_options options = {.level = "main"};
    assert_contains(load_error("w/all.world", &options, TW_ERROR_ARGUMENT),
                    "choose one of: main.tmx, east/main.tmx");

    tw_project *all = load("w/all.world");
    assert_contains(save_error(all, "one.tmx", &options, TW_ERROR_ARGUMENT), "choose one of");
    options.level = "east/main.tmx";
    save_with(all, "one.tmx", &options);
    assert_int_equal(load("one.tmx")->maps.items[0]->width, 3);
    save_error(load_level("w/all.world", options.level), "w/all.world", NULL, TW_ERROR_EXISTS);

    save(all, "all.twm");
    assert_contains(index_text("all.twm"), "main#2 32,32 48x32 0 north-west:main#1\n");
    options.level = "main#2";
    save_with(load_level("all.twm", options.level), "two.tmx", &options);
    assert_int_equal(load("two.tmx")->maps.items[0]->width, 3);
}

static void a_twm_of_release_1_has_an_index_too(void **state)
{
    const char *path = fixture("frozen/first/twm/everything.twm");
    tw_project *all = load(path);
    tw_world_index *index = tw_world_index_new(path, NULL, NULL);
    assert_int_equal(index->levels.count, all->maps.count);
    for (uint32_t i = 0; i < all->maps.count; i++) {
        assert_int_equal(index->levels.items[i]->area.width, all->maps.items[i]->pixel_width);
        assert_int_equal(width_of(path, index->levels.items[i]->key), all->maps.items[i]->width);
    }
    tw_world_index_free(index);
}

enum {
    LEVELS = 40,
    HEADER = 24,
    ENTRY = 12
};

static void save_levels(void)
{
    tw_project *project = new_project();
    for (int i = 0; i < LEVELS; i++) {
        char name[16];
        snprintf(name, sizeof name, "L%d", i);
        tw_map_grid grid = {.width = 9 + i, .height = 9, .cell_width = 8, .cell_height = 8};
        tw_map *map = tw_add_map(project, name, &grid, NULL, NULL);
        for (int k = 0; k < 8; k++)
            assert_non_null(tw_add_layer(project, map, NULL, TW_LAYER_TILES, name, NULL, NULL));
    }
    save_with(project, "game/all.twm", &(tw_options){.encoding = TW_ENCODING_CSV});
}

static void the_last_level_is_read_without_the_others(void **state)
{
    size_t size = 0;
    save_levels();
    read_file("game/all.twm", &size);
    tw_files files = own_files;
    tw_options options = {.files = &files, .level = "L39"};
    bytes_read = 0;
    assert_int_equal(load_with("res://all.twm", &options)->maps.items[0]->width, 48);
    assert_in_range(bytes_read, 1, size / 6);
    files.seek = NULL;
    assert_int_equal(load_with("res://all.twm", &options)->maps.items[0]->width, 48);
}

static void put_word(uint8_t *at, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(word >> i * 8);
}

/* Changes a byte of the second map's entry in the section of offsets. */
static const char *error_with_offset(size_t at, uint8_t change, bool is_mended)
{
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    const char *sound = read_file("game/all.twm", &size);
    assert_in_range(size, 1, sizeof bytes);
    memcpy(bytes, sound, size);
    uint8_t *header = bytes + size - (2 * HEADER + LEVELS * ENTRY);
    header[HEADER + ENTRY + at] ^= change;
    if (is_mended) {
        put_word(header + 16, (uint32_t)crc32(0, header + HEADER, LEVELS * ENTRY));
        put_word(header + 20, (uint32_t)crc32(0, header, 20));
    }
    write_bytes("bad.twm", bytes, size);
    assert_contains(load_error("bad.twm", NULL, TW_ERROR_INVALID), "offset section at byte");
    return load_error("bad.twm", &(tw_options){.level = "L1"}, TW_ERROR_INVALID);
}

static void bad_offsets_are_errors(void **state)
{
    save_levels();
    assert_contains(error_with_offset(0, 1, false), "(map \"L1\"): its checksum does not match");
    assert_contains(error_with_offset(7, 0x80, true), "out of order, or outside the maps");
    assert_contains(error_with_offset(0, 1, true), "its section is not here");
    assert_contains(error_with_offset(8, 1, true), "its section is not here");
}

static const char *sources_text(const tw_project *project)
{
    static char text[1024];
    size_t at = 0;
    for (uint32_t i = 0; i < project->sources.count; i++)
        at += (size_t)snprintf(text + at, sizeof text - at, "%s ", project->sources.items[i]);
    return text;
}

static void a_cut_twm_gives_the_right_level_or_an_error(void **state)
{
    static char bytes[1 << 16];
    size_t size = 0;
    save_levels();
    const char *sound = read_file("game/all.twm", &size);
    assert_in_range(size, 1, sizeof bytes);
    memcpy(bytes, sound, size);
    tw_files files = own_files;
    size_t loads = 0;
    for (size_t length = 1; length<size; length += size - length> 600 ? 211 : 11) {
        write_bytes("game/cut.twm", bytes, length);
        files.seek = files.seek ? NULL : own_files.seek;
        tw_options options = {.files = &files, .level = "L20"};
        tw_error error;
        tw_project *project = tw_load_file("res://cut.twm", &options, &error);
        if (project)
            assert_int_equal(project->maps.items[0]->width, 29);
        else
            assert_contains(error.message, "res://cut.twm");
        loads += project != NULL;
        tw_project_free(project);
        tw_world_index *index = tw_world_index_new("res://cut.twm", &options, &error);
        assert_int_equal(index ? index->levels.items[LEVELS - 1]->area.width : 0,
                         error.code == TW_OK ? 48 * 8 : 0);
        tw_world_index_free(index);
    }
    assert_in_range(loads, 1, size);
}

static void links_keep_their_scheme(void **state)
{
    copy_keep();
    copy_file(fixture("meadow.tsx"), "game/meadow.tsx");
    write_file("game/ex/a.tmx",
               MAP(2, "<tileset firstgid='1' source='../meadow.tsx'/>"
                      "<tileset firstgid='90' source='gone.tsx'/>"
                      "<imagelayer><image source='http://host/a.png'/></imagelayer>"
                      "<imagelayer><image source='gone.png'/></imagelayer>"
                      "<objectgroup><object template='gone.tx'/></objectgroup>"));
    tw_options options = {.files = &own_files};
    tw_project *project = load_with("res://ex/a.tmx", &options);
    assert_string_equal(sources_text(project),
                        "res://ex/a.tmx res://meadow.tsx res://art/meadow.png res://ex/gone.tsx "
                        "res://ex/gone.png res://ex/gone.tx ");

    static const char *const outputs[] = {"res://out/b.tmx", "user://b.tmx", "res://out/b.twm",
                                          "res://out/b.ldtk"};
    static const char *const links[] = {"\"../meadow.tsx\"", "\"res://meadow.tsx\"", "TWM",
                                        "\"../art/meadow.png\""};
    for (size_t i = 0; i < 4; i++) {
        tw_error error;
        tw_saved *saved = tw_save_memory(project, outputs[i], &options, &error);
        assert_string_equal(error.message, "");
        assert_contains(saved->files.items[0]->bytes, links[i]);
        for (uint32_t k = 0; k < saved->files.count; k++) {
            const tw_saved_file *file = saved->files.items[k];
            write_bytes(on_disk(file->path), file->bytes, file->size);
        }
        tw_saved_free(saved);
        const tw_image *image = load_with(outputs[i], &options)->tilesets.items[0]->image;
        assert_string_equal(image->path, "res://art/meadow.png");
        assert_false(image->is_missing);
    }
    assert_contains(sources_text(load_with("res://ldtk/keep.ldtk", &options)),
                    "res://art/meadow.png");
    write_file("game/project.godot", "config_version=5\n");
    tw_saved *scene = tw_save_memory(project, "res://out/b.tscn", &options, NULL);
    assert_non_null(scene);
    bool has_image = false;
    for (uint32_t i = 0; i < scene->files.count; i++)
        has_image |= strstr(scene->files.items[i]->bytes, "\"res://art/meadow.png\"") != NULL;
    tw_saved_free(scene);
    assert_true(has_image);
    options.root = "res://ex";
    assert_contains(load_error("res://ex/a.tmx", &options, TW_ERROR_LIMIT), "leads out of");
}

static void every_reader_keeps_a_scheme(void **state)
{
    static const char *const names[] = {"godot/three/cave.tscn",
                                        "godot/four/meadow.tres",
                                        "rpgmaker/data/MapInfos.json",
                                        "unity/Assets/Scenes/Garden.unity",
                                        "rpgxml/isle.xml",
                                        "frozen/first/from_ldtk/odd.world"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strstr(names[i], ".unity") && !tw_find_format("unity"))
            continue;
        char path[128];
        snprintf(path, sizeof path, "romfs:/%s", names[i]);
        const tw_project *plain = load(fixture(names[i]));
        size_t missing = warned(TW_WARNING_MISSING_IMAGE) + warned(TW_WARNING_MISSING_TILESET);
        const tw_project *own = load_with(path, &(tw_options){.files = &own_files});
        assert_int_equal(warned(TW_WARNING_MISSING_IMAGE) + warned(TW_WARNING_MISSING_TILESET),
                         missing);
        assert_int_equal(own->tilesets.count, plain->tilesets.count);
    }
}

static void a_cache_lists_missing_files_too(void **state)
{
    write_file(
        "a.tmx",
        MAP(2, "<tileset firstgid='1' source='a.tsx'/><tileset firstgid='9' source='b.tsx'/>"));
    write_file("a.tsx",
               "<tileset tilewidth='16' tileheight='16'><image source='a.png'/></tileset>");
    tw_options options = {.cache = tw_cache_new(NULL, NULL)};
    for (int i = 0; i < 2; i++)
        assert_contains(sources_text(load_with("a.tmx", &options)), "a.png b.tsx ");
    tw_cache_free(options.cache);
}

static void a_missing_file_is_no_input_of_a_save(void **state)
{
    write_file("a.tmx", MAP(2, ""));
    write_json("all.world", "{'maps':[{'fileName':'a.tmx'},{'fileName':'b.tmx'},"
                            "{'fileName':'/absent/c.tmx'}]}");
    tw_project *project = load("all.world");
    assert_contains(sources_text(project), "all.world a.tmx b.tmx ");
    save(project, "b.tmx");
    assert_int_equal(load("all.world")->maps.count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(formats_give_the_same_index),
        TEST(ldtk_worlds_depths_and_level_files),
        TEST(a_world_from_ldtk_has_its_iids_and_depths),
        TEST(maps_of_one_name_are_told_apart),
        TEST(a_twm_of_release_1_has_an_index_too),
        TEST(the_last_level_is_read_without_the_others),
        TEST(bad_offsets_are_errors),
        TEST(a_cut_twm_gives_the_right_level_or_an_error),
        TEST(links_keep_their_scheme),
        TEST(every_reader_keeps_a_scheme),
        TEST(a_cache_lists_missing_files_too),
        TEST(a_missing_file_is_no_input_of_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
