/* A custom format: the link to a sheet, then a line of letters for each layer. */
#include "building.h"

#include <stdio.h>
#include <string.h>

#include "model/features.h"

enum {
    WIDTH = 3
};

static bool probe_rows(void *user, const char *bytes, size_t size)
{
    return strncmp(bytes, "rows ", 5) == 0;
}

static bool read_layer(const tw_context *load, tw_map *map, tw_tileset *sheet, const char *letters)
{
    if (strlen(letters) != WIDTH)
        return tw_context_fail(load, TW_ERROR_INVALID, letters, "expected three letters");
    tw_tile_ref tiles[WIDTH];
    for (size_t i = 0; i < WIDTH; i++)
        tiles[i] = (tw_tile_ref){sheet, (uint32_t)(letters[i] - 'A')};
    tw_layer *layer =
        tw_add_layer(load->project, map, NULL, TW_LAYER_TILES, letters, load->options, load->error);
    return layer && tw_set_tiles(load->project, map, layer, (tw_rect){0, 0, WIDTH, 1}, tiles, NULL,
                                 load->options, load->error);
}

static bool read_rows(tw_reader *reader)
{
    const tw_context *load = tw_reader_context(reader);
    const char *title = tw_reader_bytes(reader, tw_reader_path(reader, "title.txt"), NULL);
    const char *text = tw_reader_bytes(reader, load->path, NULL);
    char word[256];
    int length = 0;
    if (!text || sscanf(text, "rows %255s%n", word, &length) != 1)
        return false;
    tw_map_grid grid = TW_MAP_GRID_INIT(WIDTH, 1, *(const int32_t *)load->user);
    tw_sheet art = {tw_reader_path(reader, word), 16, 16};
    tw_tileset *sheet = tw_add_tileset(load->project, "art", &art, load->options, load->error);
    tw_map *map =
        tw_add_map(load->project, title ? title : "untitled", &grid, load->options, load->error);
    for (text += length; sscanf(text, "%255s%n", word, &length) == 1; text += length) {
        if (!read_layer(load, map, sheet, word))
            return false;
    }
    return true;
}

static bool write_text(tw_writer *writer, const char *text)
{
    return text && tw_writer_bytes(writer, text, strlen(text));
}

static bool write_rows(tw_writer *writer)
{
    const tw_context *save = tw_writer_context(writer);
    const tw_map *map = save->project->maps.items[0];
    bool succeeded =
        write_text(writer, "rows ") &&
        write_text(writer, tw_writer_link(writer, map->tilesets.items[0]->image->path));
    if (!tw_writer_companion(writer, "name", "txt", map->name, strlen(map->name)))
        return false;
    for (uint32_t i = 0; succeeded && i < map->layers.count; i++) {
        char line[] = "\n...";
        for (int32_t x = 0; x < WIDTH; x++)
            line[x + 1] = (char)('A' + tw_layer_tile(map->layers.items[i], x, 0).id);
        succeeded = write_text(writer, line);
    }
    tw_context_report(save, TW_NOTE_LOST, TW_FEATURE_NONE, map->name, (size_t)map->height - 1,
                      "rows below the first");
    return succeeded;
}

static int32_t cell_size = 16;
static tw_format rows_format;
static tw_options options;

static int register_format(void **state)
{
    static const char *const extensions[] = {"rows", NULL};
    static const tw_format *const formats[] = {&rows_format, NULL};
    static tw_feature holds[TW_FEATURE_COUNT];
    tw_feature *end = holds;
    for (const tw_feature *feature = tw_find_format("tmx")->holds; *feature; feature++) {
        if (*feature != TW_FEATURE_GROUPS)
            *end++ = *feature;
    }
    rows_format = (tw_format){.size = sizeof(tw_format),
                              .name = "rows",
                              .extensions = extensions,
                              .holds = holds,
                              .probe = probe_rows,
                              .read = read_rows,
                              .write = write_rows,
                              .user = &cell_size};
    options = (tw_options)TW_OPTIONS_INIT;
    options.formats = formats;
    int failure = enter_sandbox(state);
    copy_file(fixture("art/meadow.png"), "sheet.png");
    return failure;
}

static void it_is_detected_by_content_and_reads_linked_files(void **state)
{
    write_file("in/a.txt", "rows ../sheet.png ABC DEF");
    assert_string_equal(load_with("in/a.txt", &options)->maps.items[0]->name, "untitled");
    write_file("in/title.txt", "Pond");
    const tw_project *project = load_with("in/a.txt", &options);
    assert_string_equal(project->format, "rows");
    assert_string_equal(project->maps.items[0]->name, "Pond");
    assert_int_equal(tw_tile_at(project->maps.items[0], NULL, (tw_point){40, 0}).id, 5);
    assert_int_equal(project->sources.count, 3);
    assert_lacks(load_error("in/a.txt", NULL, TW_ERROR_FORMAT), "rows");
}

static void without_a_probe_its_extension_or_name_chooses_it(void **state)
{
    rows_format.probe = NULL;
    write_file("a.rows", "rows sheet.png ABC");
    write_file("a.txt", "rows sheet.png ABC");
    assert_string_equal(load_with("a.rows", &options)->format, "rows");
    assert_contains(load_error("a.txt", &options, TW_ERROR_FORMAT), "(rows, tmx");
    options.from = "rows";
    assert_string_equal(load_with("a.txt", &options)->format, "rows");
}

static void its_failures_warnings_and_limits_are_those_of_the_load(void **state)
{
    write_file("a.rows", "rows sheet.png ABC DE");
    assert_string_equal(load_error("a.rows", &options, TW_ERROR_INVALID),
                        "a.rows: DE: expected three letters");
    write_file("a.rows", "rows sheet.png ABz");
    assert_string_equal(load_error("a.rows", &options, TW_ERROR_ARGUMENT),
                        "a.rows: tileset \"art\" has no tile 57");
    write_file("a.rows", "rows ");
    assert_string_equal(load_error("a.rows", &options, TW_ERROR_INVALID),
                        "a.rows: format \"rows\" failed");
    write_file("a.rows", "rows absent.png ABC DEF");
    load_with("a.rows", &options);
    assert_int_equal(warned(TW_WARNING_MISSING_IMAGE), 1);
    options.max_cells = 5;
    assert_contains(load_error("a.rows", &options, TW_ERROR_LIMIT), "a.rows: 3 x 1 more cells");
}

static void it_writes_a_model_fitted_to_what_it_holds(void **state)
{
    site here = make_site(WIDTH, 3);
    set_string(&here, &here.sheet->image->path, "sheet.png");
    tw_layer *group = add_layer(&here, NULL, TW_LAYER_GROUP, "Above");
    put_tile(&here, add_layer(&here, group, TW_LAYER_TILES, "Roofs"), 1, 0, tile_of(&here, 7, 0));
    save_with(here.project, "out/a.rows", &options);
    assert_string_equal(read_file("out/a.rows", NULL), "rows ../sheet.png\nAAA\nAHA");
    assert_string_equal(read_file("out/a_files/name.txt", NULL), "site");
    assert_contains(notes_text(), "rows below the first (site)");

    options.strict = true;
    save_error(here.project, "b.rows", &options, TW_ERROR_LOSS);
    assert_false(file_exists("b_files/name.txt"));
}

static bool read_with_remarks(tw_reader *reader)
{
    const tw_context *load = tw_reader_context(reader);
    tw_context_warn(load, TW_WARNING_ODD_VALUE, "row 1", 2, "an odd letter");
    tw_context_warn(load, TW_WARNING_ODD_VALUE, "row 1", 1, NULL);
    tw_context_warn(NULL, TW_WARNING_ODD_VALUE, "row 1", 1, "unheard");
    tw_context_report(load, TW_NOTE_LOST, TW_FEATURE_NONE, "row 1", 1, NULL);
    tw_context_report(NULL, TW_NOTE_LOST, TW_FEATURE_NONE, "row 1", 1, "unheard");
    assert_null(tw_reader_path(reader, NULL));
    assert_null(tw_reader_path(NULL, "a"));
    assert_null(tw_reader_bytes(reader, NULL, NULL));
    assert_false(tw_context_fail(NULL, TW_ERROR_IO, "", ""));

    size_t size = 0;
    const char *text = tw_reader_bytes(reader, load->path, &size);
    assert_int_equal(size, strlen(text));
    if (strstr(text, "causeless"))
        return tw_context_fail(load, TW_OK, NULL, NULL);
    if (strstr(text, "linking") && !tw_reader_bytes(reader, "absent", NULL))
        return tw_context_fail(load, TW_ERROR_INVALID, "", load->error->message);
    tw_project *other = tw_load_file("other.tmx", load->options, load->error);
    tw_project_free(other);
    return other && read_rows(reader);
}

static void it_can_warn_load_other_files_and_restate_a_failure(void **state)
{
    rows_format.read = read_with_remarks;
    write_file("other.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='8' "
                            "tileheight='8'><tileset firstgid='1' source='gone.tsx'/></map>");
    write_file("a.rows", "rows sheet.png ABC");
    load_with("a.rows", &options);
    assert_int_equal(warned(TW_WARNING_ODD_VALUE), 2);
    assert_int_equal(warned(TW_WARNING_MISSING_TILESET), 1);
    assert_int_equal(reported(TW_NOTE_LOST, TW_FEATURE_NONE), 0);
    write_file("a.rows", "rows causeless");
    assert_string_equal(load_error("a.rows", &options, TW_ERROR_INVALID), "a.rows: ");
    write_file("a.rows", "rows linking");
    assert_contains(load_error("a.rows", &options, TW_ERROR_INVALID), "absent");
}

static int mistake;

static bool write_carelessly(tw_writer *writer)
{
    assert_null(tw_writer_link(writer, NULL));
    assert_null(tw_writer_link(NULL, "a"));
    assert_null(tw_writer_companion(NULL, "a", "txt", "", 0));
    assert_true(tw_writer_bytes(writer, NULL, 0));
    assert_non_null(tw_writer_companion(writer, "empty", "txt", NULL, 0));
    if (mistake == 0)
        assert_false(tw_writer_bytes(writer, NULL, 1));
    else
        assert_null(tw_writer_companion(writer, mistake == 1 ? NULL : "a",
                                        mistake == 2 ? NULL : "txt", mistake == 3 ? NULL : "a", 1));
    assert_null(tw_writer_companion(writer, "later", "txt", "a", 1));
    return true;
}

static void a_save_fails_though_its_writer_ignores_a_mistake(void **state)
{
    rows_format.write = write_carelessly;
    for (mistake = 0; mistake < 4; mistake++) {
        assert_contains(save_error(make_site(1, 1).project, "a.rows", &options, TW_ERROR_ARGUMENT),
                        mistake ? "a companion needs" : "no bytes to write");
        assert_false(file_exists("a.rows") || file_exists("a_files/empty.txt"));
    }
}

#define WITH_FORMAT(test) cmocka_unit_test_setup_teardown(test, register_format, leave_sandbox)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FORMAT(it_is_detected_by_content_and_reads_linked_files),
        WITH_FORMAT(without_a_probe_its_extension_or_name_chooses_it),
        WITH_FORMAT(its_failures_warnings_and_limits_are_those_of_the_load),
        WITH_FORMAT(it_writes_a_model_fitted_to_what_it_holds),
        WITH_FORMAT(it_can_warn_load_other_files_and_restate_a_failure),
        WITH_FORMAT(a_save_fails_though_its_writer_ignores_a_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
