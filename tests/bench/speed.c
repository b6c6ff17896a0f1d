/* speed PROGRAM FIXTURES [LIBTILED_LOAD]: CPU time and peak memory against the targets.
 * $TILEWEAVE_WORKLOADS may name a folder that has the inputs; otherwise they are made.
 * $TILEWEAVE_GAME may name a folder of .tmx files, in place of the game that is made. */
#include <cJSON.h>
#include <glob.h>
#include <libxml/parser.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <tileweave/edit.h>
#include <tileweave/paint.h>
#include <tileweave/tileweave.h>
#include <time.h>

#include "base/text.h"
#include "bench.h"

enum {
    SIDE = 2048,
    LAYER_BYTES = SIDE * SIDE * 4,
    STROKES = 10000,
    RUNS = 5
};

#define FIRST_LEVEL "Entrance"

static const char *self, *program, *libtiled_load, *inputs = ".";
static bool has_missed;

static double file_megabytes(const char *path)
{
    struct stat status = {0};
    require(stat(path, &status) == 0, path);
    return (double)status.st_size / (1 << 20);
}

/* The work of one process, which prints how long it took. */

static void load(const char *path, const char *level, long count)
{
    for (long i = 0; i < count; i++) {
        tw_project *project =
            tw_load_file(path, &(tw_options){sizeof(tw_options), .level = level}, NULL);
        require(project != NULL, path);
        tw_project_free(project);
    }
}

static void load_game(const char *folder, bool has_cache)
{
    glob_t maps;
    require(glob(text("%s/*.tmx", folder), 0, NULL, &maps) == 0, folder);
    tw_options options = {.cache = has_cache ? tw_cache_new(NULL, NULL) : NULL};
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        tw_project *project = tw_load_file(maps.gl_pathv[i], &options, NULL);
        require(project != NULL, maps.gl_pathv[i]);
        tw_project_free(project);
    }
    tw_cache_free(options.cache);
    globfree(&maps);
}

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
}

static void on_end(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
}

static void on_text(void *user, const xmlChar *letters, int length)
{
}

/* As formats/common/xml/read.c runs the parser, but with callbacks that do nothing. */
static void parse_with_libxml(const char *path)
{
    static char piece[64 * 1024];
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC,
                         .startElementNs = on_start,
                         .endElementNs = on_end,
                         .characters = on_text,
                         .ignorableWhitespace = on_text};
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    setvbuf(file, NULL, _IONBF, 0);
    size_t size = fread(piece, 1, sizeof piece, file);
    xmlParserCtxt *xml = size > 4 ? xmlCreatePushParserCtxt(&sax, NULL, piece, 4, NULL) : NULL;
    require(xml != NULL, path);
    xmlCtxtUseOptions(xml, XML_PARSE_NOENT | XML_PARSE_NONET);
    xmlParseChunk(xml, piece + 4, (int)size - 4, false);
    while (size == sizeof piece) {
        size = fread(piece, 1, sizeof piece, file);
        xmlParseChunk(xml, piece, (int)size, false);
    }
    require(xmlParseChunk(xml, "", 0, true) == 0 && xml->wellFormed, path);
    xmlFreeParserCtxt(xml);
    fclose(file);
}

/* A map, and the tileset of its name if there is one. */
static void parse_map_with_libxml(const char *path, long count)
{
    const char *tileset = text("%.*s.tsx", (int)(strlen(path) - strlen(".tmx")), path);
    bool has_tileset = stat(tileset, &(struct stat){0}) == 0;
    for (long i = 0; i < count; i++) {
        parse_with_libxml(path);
        if (has_tileset)
            parse_with_libxml(tileset);
    }
}

static void parse_with_cjson(const char *path)
{
    size_t size = (size_t)(file_megabytes(path) * (1 << 20));
    char *bytes = calloc(size + 1, 1);
    FILE *file = fopen(path, "rb");
    require(bytes && file && fread(bytes, 1, size, file) == size && cJSON_Parse(bytes), path);
    fclose(file);
    free(bytes);
}

static void fill_cells(long layers)
{
    static void *volatile cells;
    cells = malloc((size_t)layers * LAYER_BYTES);
    require(cells != NULL, "memory");
    memset(cells, 1, (size_t)layers * LAYER_BYTES);
}

/* Times a fill of a square, or strokes of one cell on it. Those are on an infinite map, whose many
 * chunks are the harder case. */
static int paint_terrain(const char *tileset, int32_t side, bool times_fill)
{
    tw_map_grid grid = TW_MAP_GRID_INIT(side, side, 16);
    grid.is_infinite = !times_fill;
    tw_project *project = tw_project_new(NULL, NULL);
    tw_map *map = tw_add_map(project, "map", &grid, NULL, NULL);
    tw_layer *layer = tw_add_layer(project, map, NULL, TW_LAYER_TILES, "layer", NULL, NULL);
    const tw_brush *brushes[] = {tw_load_brushes(project, tileset, NULL, NULL), NULL, NULL};
    brushes[1] = tw_find_terrain(project, "Water", NULL);
    brushes[2] = tw_find_terrain(project, "Rock", NULL);
    clock_t start = clock();
    require(tw_paint_area(project, map, layer, (tw_rect){0, 0, side, side}, brushes[0], NULL, NULL,
                          NULL),
            tileset);
    start = times_fill ? start : clock();
    for (int32_t i = 0; !times_fill && i < STROKES; i++)
        require(tw_paint(project, map, layer, side / 2 + i * 7 % 31, side / 2 + i * 5 % 29,
                         brushes[i % 3], NULL, NULL, NULL),
                tileset);
    printf("%f\n",
           1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / (times_fill ? 1 : STROKES));
    return 0;
}

static int run_one(const char *work, const char *path, long count)
{
    if (tw_equal(work, "terrain") || tw_equal(work, "strokes"))
        return paint_terrain(path, (int32_t)count, tw_equal(work, "terrain"));
    tw_project *cave = tw_equal(work, "resolve") ? tw_load_file(path, NULL, NULL) : NULL;
    clock_t start = clock();
    if (cave)
        require(
            tw_resolve(cave, cave->maps.items[0], cave->maps.items[0]->layers.items[1], NULL, NULL),
            path);
    else if (tw_equal(work, "fill"))
        fill_cells(count);
    else if (tw_equal(work, "cjson"))
        parse_with_cjson(path);
    else if (tw_equal(work, "libxml"))
        parse_map_with_libxml(path, count);
    else if (tw_equal(work, "game") || tw_equal(work, "cached"))
        load_game(path, tw_equal(work, "cached"));
    else
        load(path, tw_equal(work, "level") ? FIRST_LEVEL : NULL, count);
    double repeats = tw_equal(work, "load") || tw_equal(work, "libxml") ? (double)count : 1;
    printf("%f\n", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / repeats);
    return 0;
}

static measurement time_work(const char *work, const char *path, const char *count)
{
    measurement result = MEASURE(RUNS, self, "--run", work, path, count);
    require(result.status == 0, path);
    return result;
}

/* The report */

static const char *verdict(bool is_met)
{
    has_missed |= !is_met;
    return is_met ? "" : " MISSED";
}

/* A target under 1 is a most for how much slower we may be. */
static void report(const char *name, double ours, double theirs, const char *peer, double target)
{
    printf("%-16s%10.3f ms  ", name, ours);
    if (theirs <= 0)
        printf("%s is not here", peer);
    else if (target >= 1)
        printf("%5.1fx as fast as %s (target %g)%s", theirs / ours, peer, target,
               verdict(theirs / ours >= target));
    else
        printf("%5.2fx as slow as %s (at most %g)%s", ours / theirs, peer, 1 / target,
               verdict(theirs / ours >= target));
    putchar('\n');
}

static void report_size(const char *name, double megabytes, double most)
{
    printf("%-16s%10.1f MB  (at most %.1f)%s\n", name, megabytes, most, verdict(megabytes <= most));
}

typedef struct {
    measurement ours;
    double theirs; /* 0 if the peer is not here. */
} race;

/* Taking turns lets both meet the same moods of a shared machine. A NULL `peer_work` is libtiled's
 * loading. */
static race take_turns(const char *work, const char *peer_work, const char *path, const char *count)
{
    bool has_peer = peer_work || libtiled_load;
    race best = {{.reported_ms = INFINITY}, has_peer ? INFINITY : 0};
    for (int i = 0; i < RUNS; i++) {
        measurement next = MEASURE(1, self, "--run", work, path, count);
        require(next.status == 0, path);
        best.ours = next.reported_ms < best.ours.reported_ms ? next : best.ours;
        if (!has_peer)
            continue;
        next = peer_work ? MEASURE(1, self, "--run", peer_work, path, count)
                         : MEASURE(1, libtiled_load, path, count);
        require(next.status == 0, path);
        best.theirs = fmin(best.theirs, next.reported_ms);
    }
    return best;
}

static void compare_with_libtiled(const char *name, double target, double most_megabytes)
{
    race best = take_turns("load", NULL, text("%s/%s", inputs, name), "1");
    report(name, best.ours.reported_ms, best.theirs, "libtiled", target);
    if (most_megabytes > 0)
        report_size("", best.ours.megabytes, most_megabytes);
}

static void compare_with_libxml(const char *name, const char *count, double most_megabytes)
{
    race best = take_turns("load", "libxml", text("%s/%s", inputs, name), count);
    report(name, best.ours.reported_ms, best.theirs, "a bare libxml2 pass", 1 / 1.6);
    if (most_megabytes > 0)
        report_size("", best.ours.megabytes, most_megabytes);
}

/* Each run starts with an empty cache. */
static void compare_game(const char *folder)
{
    race best = take_turns("cached", "game", folder, "1");
    report("cached game", best.ours.reported_ms, best.theirs, "without the cache", 3);
    best = take_turns("cached", NULL, folder, "1");
    report("", best.ours.reported_ms, best.theirs, "libtiled", 15);
}

static void compare_conversion(const char *name, const char *output, const char *tiled_format)
{
    const char *path = text("%s/%s", inputs, name);
    measurement ours = MEASURE(RUNS, program, "convert", path, output);
    measurement theirs = MEASURE(1, "tiled", "--export-map", tiled_format, path, output);
    require(ours.status == 0, path);
    report(text("to %s", tiled_format), ours.process_ms, theirs.status ? 0 : theirs.process_ms,
           "tiled --export-map", 15);
}

static void compare_with_filling(double most_megabytes)
{
    RUN(program, "convert", text("%s/big_csv.tmx", inputs), "big.twm");
    measurement ours = time_work("load", "big.twm", "1");
    report("big.twm", ours.reported_ms, time_work("fill", "", "4").reported_ms, "filling its cells",
           1 / 1.5);
    report_size("", ours.megabytes, most_megabytes);
    report_size("on disk", file_megabytes("big.twm"),
                file_megabytes(text("%s/big_zlib.tmx", inputs)));

    RUN(program, "generate", "cave.twm", "--size", "2048x2048");
    report("resolving", time_work("resolve", "cave.twm", "1").reported_ms,
           time_work("fill", "", "1").reported_ms, "filling its cells", 1 / 5.0);
}

static void compare_terrains(const char *fixtures)
{
    const char *tileset = text("%s/brush/dunes.tsx", fixtures);
    report("terrain fill", time_work("terrain", tileset, "2048").reported_ms,
           time_work("fill", "", "1").reported_ms, "filling its cells", 1 / 5.0);
    report("terrain cell", time_work("strokes", tileset, "2048").reported_ms,
           time_work("strokes", tileset, "128").reported_ms, "on 128 x 128 cells", 1 / 1.5);
}

/* A copy of a map of CSV cells, with 100 other tiles from the fraction `start` of the file on. */
static void write_edited(const char *from, const char *to, double start)
{
    RUN("cp", from, to);
    FILE *file = fopen(to, "r+b");
    require(file && fseek(file, (long)(file_megabytes(to) * start * (1 << 20)), SEEK_SET) == 0, to);
    for (int edits = 0, letter = 0; edits < 100 && letter != EOF;) {
        letter = fgetc(file);
        long place = letter == '\n' ? ftell(file) : 0;
        if (!place || (letter = fgetc(file)) < '1' || letter > '9' || fgetc(file) != ',')
            continue;
        require(fseek(file, place, SEEK_SET) == 0 &&
                    fputc(letter == '1' ? '2' : '1', file) != EOF && fflush(file) == 0,
                to);
        edits++;
    }
    require(fclose(file) == 0, to);
}

/* Each conversion writes a file as Tiled spells it. */
static void compare_merging(const char *encoding)
{
    const char *const names[] = {"base.tmx", "ours.tmx", "theirs.tmx"};
    const char *big = text("%s/big_csv.tmx", inputs);
    for (int side = 0; side < 3; side++) {
        RUN(program, "convert", big, "plain.tmx", "--force");
        write_edited("plain.tmx", "edited.tmx", side * 0.1);
        RUN(program, "convert", side ? "edited.tmx" : "plain.tmx", names[side], "--encoding",
            encoding, "--force");
    }
    measurement once = MEASURE(RUNS, program, "convert", "ours.tmx", "copy.tmx", "--force");
    measurement merge = MEASURE(RUNS, program, "merge", names[0], names[1], names[2], "-o",
                                "merged.tmx", "--force");
    require(once.status == 0 && merge.status == 0, "merging");
    report(text("merging %s", encoding), merge.process_ms, once.process_ms, "one load and save",
           1 / 5.0);
}

static void compare_with_all_levels(const char *path)
{
    race best = take_turns("level", "load", path, "1");
    report("one level", best.ours.reported_ms, best.theirs, "all levels", 5);
}

static void measure_entities(void)
{
    RUN(program, "convert", text("%s/obj.tmx", inputs), "obj.ldtk");
    bool is_separate = stat("obj/obj.ldtkl", &(struct stat){0}) == 0;
    report_size("obj.ldtk", time_work("load", "obj.ldtk", "1").megabytes,
                3 * file_megabytes(is_separate ? "obj/obj.ldtkl" : "obj.ldtk"));
}

static void make_inputs(const char *fixtures)
{
    write_sheet(fixtures);
    write_cells("big_csv.tmx", SIDE * SIDE);
    write_objects("obj.tmx", 50000);
    write_small_map("desert.tmx", "desert.tsx");
    RUN(program, "convert", "big_csv.tmx", "big_b64.tmx", "--encoding", "base64");
    RUN(program, "convert", "big_csv.tmx", "big_zlib.tmx", "--encoding", "zlib");
    RUN(program, "convert", "big_csv.tmx", "big.json");
    RUN(program, "convert", "obj.tmx", "obj.json");
    RUN(program, "generate", "vania30.ldtk", "--size", "480x480");
    write_levels("levels.ldtk", FIRST_LEVEL);
}

int main(int count, char **arguments)
{
    if (count == 5 && tw_equal(arguments[1], "--run"))
        return run_one(arguments[2], arguments[3], strtol(arguments[4], NULL, 10));
    require(count >= 3, "usage: speed PROGRAM FIXTURES [LIBTILED_LOAD]");
    const char *given = getenv("TILEWEAVE_WORKLOADS");
    const char *fixtures = absolute(arguments[2]);
    self = absolute(arguments[0]);
    program = absolute(arguments[1]);
    libtiled_load = count > 3 ? absolute(arguments[3]) : NULL;
    inputs = given ? absolute(given) : inputs;
    const char *game = getenv("TILEWEAVE_GAME");
    game = game ? absolute(game) : NULL;
    enter_temporary_folder();
    if (!game)
        write_game("game");
    if (!given)
        make_inputs(fixtures);

    const double most = 1.15 * 64;
    compare_with_libtiled("big_csv.tmx", 6.5, most);
    compare_with_libtiled("big_b64.tmx", 8, most);
    compare_with_libtiled("big_zlib.tmx", 9, most);
    compare_with_libtiled("big.json", 28, most + file_megabytes(text("%s/big.json", inputs)));
    compare_with_libtiled("obj.json", 5, 0);
    compare_with_libxml("obj.tmx", "1", 30);
    compare_with_libxml("desert.tmx", "2000", 0);
    compare_game(game ? game : "game/maps");

    const char *levels = text("%s/vania30.ldtk", inputs);
    measurement ours = time_work("load", levels, "1");
    report("vania30.ldtk", ours.reported_ms, time_work("cjson", levels, "1").reported_ms,
           "cJSON_Parse", 5);
    report_size("", ours.megabytes, 90);
    compare_with_all_levels(given ? levels : "levels.ldtk");
    measure_entities();
    compare_conversion("big_csv.tmx", "out.json", "json");
    compare_conversion("big.json", "out.tmx", "tmx");
    compare_merging("csv");
    compare_merging("zlib");
    compare_with_filling(most);
    compare_terrains(fixtures);
    return has_missed ? 1 : 0;
}
