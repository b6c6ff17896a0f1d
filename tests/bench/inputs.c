#include <math.h>
#include <zlib.h>

#include "base/codec.h"
#include "bench.h"

static uint32_t random_state;

static int random_below(int count)
{
    random_state = random_state * 1664525U + 1013904223U;
    return (int)(random_state >> 8) % count;
}

void write_sheet(const char *fixtures)
{
    RUN("cp", text("%s/art/meadow.png", fixtures), "sheet.png");
}

static FILE *begin_map(const char *path, int side)
{
    FILE *file = fopen(path, "w");
    require(file != NULL, path);
    random_state = 1;
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16' "
            "infinite='0'>\n<tileset firstgid='1' name='t0' tilewidth='16' tileheight='16'>"
            "<image source='sheet.png'/></tileset>\n",
            side, side);
    return file;
}

static void end_map(FILE *file)
{
    fputs("</map>\n", file);
    require(fclose(file) == 0, "writing an input");
}

void put_cells(FILE *file, int side, int percent)
{
    uint32_t gid = 0;
    for (int i = 0; i < side * side; i++) {
        if (i == 0 || random_below(8) == 0)
            gid = random_below(100) < percent ? (uint32_t)(1 + random_below(TILE_COUNT)) : 0;
        uint32_t flip = gid && random_below(100) == 0 ? 0x80000000U : 0;
        fprintf(file, "%s%s%u", i ? "," : "", i % side ? "" : "\n", gid | flip);
    }
}

static void put_layer(FILE *file, int number, int side, int percent)
{
    fprintf(file, "<layer name='L%d' width='%d' height='%d'><data encoding='csv'>", number, side,
            side);
    put_cells(file, side, percent);
    fputs("</data></layer>\n", file);
}

void write_cells(const char *path, int size)
{
    static const int percents[] = {100, 25, 5, 1};
    int side = (int)lround(sqrt(size));
    FILE *file = begin_map(path, side);
    for (int i = 0; i < 4; i++)
        put_layer(file, i, side, percents[i]);
    end_map(file);
}

void write_objects(const char *path, int size)
{
    static const char *const shapes[] = {"width='16' height='48'>", "gid='20'>", "><point/>",
                                         "><polygon points='0,0 20.5,3 31,40.25 -4,18'/>"};
    FILE *file = begin_map(path, 64);
    fputs("<objectgroup name='O'>\n", file);
    for (int id = 1; id <= size; id++) {
        int x = random_below(1024);
        int y = random_below(1024);
        fprintf(file, "<object id='%d' name='obj%d' type='kind%d' x='%d.25' y='%d' %s", id, id,
                id % 4, x, y, shapes[random_below(4)]);
        if (id % 2)
            fprintf(file,
                    "<properties><property name='hp' type='int' value='%d'/>"
                    "<property name='script' value='ai/s%d.lua'/>"
                    "<property name='next' type='object' value='%d'/></properties>",
                    x, y, id / 2);
        fputs("</object>\n", file);
    }
    fputs("</objectgroup>\n", file);
    end_map(file);
}

static void put_packed_layer(FILE *file, int side, int percent)
{
    uint32_t gids[40 * 40];
    for (int i = 0; i < side * side; i++) {
        bool goes_on = i > 0 && random_below(4) > 0;
        uint32_t gid = random_below(100) < percent ? (uint32_t)(1 + random_below(TILE_COUNT)) : 0;
        gids[i] = goes_on ? gids[i - 1] : gid;
    }
    uint8_t packed[sizeof gids];
    uLongf size = sizeof packed;
    char digits[2 * sizeof packed];
    require(compress(packed, &size, (Bytef *)gids, (uLong)(side * side) * 4) == Z_OK, "packing");
    fprintf(file,
            " <layer name='L%d' width='%d' height='%d'>\n  <data encoding='base64' "
            "compression='zlib'>\n   %.*s\n  </data>\n </layer>\n",
            percent, side, side, (int)tw_base64_encode(packed, size, digits), digits);
}

static FILE *begin_file(const char *path, const char *root)
{
    FILE *file = fopen(path, "w");
    require(file != NULL, path);
    fprintf(file,
            "<?xml version='1.0' encoding='UTF-8'?>\n<%s version='1.8' tiledversion='1.8.2' "
            "tilewidth='16' tileheight='16'>\n",
            root);
    return file;
}

static FILE *begin_linking_map(const char *path, int side)
{
    return begin_file(path,
                      text("map orientation='orthogonal' width='%d' height='%d'", side, side));
}

static FILE *begin_tileset(const char *path, const char *image)
{
    FILE *file = begin_file(path, "tileset name='t'");
    fprintf(file, " <image source='%s'/>\n", image);
    return file;
}

static void end_tileset(FILE *file)
{
    fputs("</tileset>\n", file);
    require(fclose(file) == 0, "writing an input");
}

void write_small_map(const char *path, const char *tileset_path)
{
    random_state = 1;
    FILE *file = begin_tileset(tileset_path, "sheet.png");
    fputs(" <wangsets>\n  <wangset name='Desert' type='corner' tile='5'>\n", file);
    for (int i = 0; i < 4; i++)
        fprintf(file, "   <wangcolor name='C%d' color='#ff0000' tile='%d' probability='1'/>\n", i,
                i);
    for (int i = 0; i < 48; i++)
        fprintf(file, "   <wangtile tileid='%d' wangid='0,%d,0,1,0,%d,0,2'/>\n", i, 1 + i % 4,
                1 + i / 12);
    fputs("  </wangset>\n </wangsets>\n", file);
    end_tileset(file);

    file = begin_linking_map(path, 40);
    fprintf(file, " <tileset firstgid='1' source='%s'/>\n", tileset_path);
    put_packed_layer(file, 40, 15);
    end_map(file);
}

/* How many tiles of each of Tuxemon's tilesets have properties, and how many maps use it. */
static const struct {
    int tiles, maps;
} game_tilesets[] = {{1530, 34}, {680, 73}, {650, 21}, {330, 53}, {190, 51},
                     {3, 114},   {4, 90},   {0, 86},   {0, 27}};

enum {
    GAME_MAPS = 215,
    GAME_SHEET_SIDE = 40 /* In tiles. */
};

static void write_game_tileset(const char *path, int tiles)
{
    FILE *file = begin_tileset(path, "sheet.bmp");
    for (int id = 0; id < tiles; id++)
        fprintf(
            file,
            " <tile id='%d'>\n  <properties>\n   <property name='enter_from' value='%s,down'/>\n"
            "   <property name='exit_from' value='right,left,up'/>\n%s  </properties>\n </tile>\n",
            id, id % 2 ? "left" : "right",
            id % 3 ? "" : "   <property name='endure' value='down'/>\n");
    end_tileset(file);
}

/* A black BMP of one bit a pixel. */
static void write_game_sheet(const char *path)
{
    const uint32_t side = GAME_SHEET_SIDE * 16;
    const uint32_t start = 62;
    const uint32_t header[] = {start + side * side / 8, 0, start, 40, side, side, 0x10001};
    FILE *file = fopen(path, "wb");
    require(file && fputs("BM", file) >= 0 && fwrite(header, sizeof header, 1, file) == 1 &&
                fseek(file, (long)header[0] - 1, SEEK_SET) == 0 && fputc(0, file) == 0 &&
                fclose(file) == 0,
            path);
}

static void write_game_map(const char *path, int number)
{
    FILE *file = begin_linking_map(path, 24);
    for (int i = 0, first_gid = 1; i < (int)TW_COUNT_OF(game_tilesets); i++) {
        if ((number + i * 53) % GAME_MAPS >= game_tilesets[i].maps)
            continue;
        fprintf(file, " <tileset firstgid='%d' source='../art/%d.tsx'/>\n", first_gid, i);
        first_gid += GAME_SHEET_SIDE * GAME_SHEET_SIDE;
    }
    fputs(" <tileset firstgid='20000' name='own' tilewidth='16' tileheight='16'>\n"
          "  <image source='../art/sheet.bmp'/>\n </tileset>\n",
          file);
    for (int percent = 100; percent > 1; percent /= 3)
        put_packed_layer(file, 24, percent);
    fputs(" <objectgroup name='Events'>\n", file);
    for (int id = 1; id <= 35; id++) {
        fprintf(file, "  <object id='%d' type='%s' x='%d' y='%d' width='16' height='32'>\n", id,
                id % 2 ? "collision" : "event", 16 * random_below(24), 16 * random_below(24));
        for (int i = 0; id % 2 == 0 && i < 5; i++)
            fprintf(
                file,
                "%s    <property name='act%d' value='transition_teleport map%d.tmx,3,4,0.3'/>\n%s",
                i == 0 ? "   <properties>\n" : "", i, id, i == 4 ? "   </properties>\n" : "");
        fputs("  </object>\n", file);
    }
    fputs(" </objectgroup>\n", file);
    end_map(file);
}

void write_game(const char *folder)
{
    random_state = 1;
    RUN("mkdir", "-p", text("%s/art", folder), text("%s/maps", folder));
    write_game_sheet(text("%s/art/sheet.bmp", folder));
    for (size_t i = 0; i < TW_COUNT_OF(game_tilesets); i++)
        write_game_tileset(text("%s/art/%zu.tsx", folder, i), game_tilesets[i].tiles);
    for (int i = 0; i < GAME_MAPS; i++)
        write_game_map(text("%s/maps/map%d.tmx", folder, i), i);
}

static void put_level(FILE *file, const char *name, int uid)
{
    const int side = 32;
    fprintf(file,
            "{\"identifier\": \"%s\", \"uid\": %d, \"pxWid\": 512, \"pxHei\": 512, "
            "\"layerInstances\": [{\"layerDefUid\": 2, \"gridTiles\": [\n",
            name, uid);
    for (int i = 0; i < side * side; i++) {
        int id = random_below(TILE_COUNT);
        fprintf(
            file,
            "{ \"px\": [%d,%d], \"src\": [%d,%d], \"f\": 0, \"t\": %d, \"d\": [%d], \"a\": 1 }%s\n",
            i % side * 16, i / side * 16, id % 8 * 16, id / 8 * 16, id, i,
            i + 1 < side * side ? "," : "");
    }
    fputs("]}, {\"layerDefUid\": 3, \"entityInstances\": [\n", file);
    for (int i = 0; i < side; i++)
        fprintf(
            file,
            "%s{ \"__identifier\": \"E\", \"__grid\": [%d,0], \"__pivot\": [0,0], \"__tags\": [], "
            "\"__tile\": null, \"iid\": \"e%d-%d\", \"width\": 16, \"height\": 16, "
            "\"defUid\": 4, \"px\": [%d,0], \"fieldInstances\": [] }\n",
            i ? "," : "", i, uid, i, i * 16);
    fputs("]}]}", file);
}

void write_levels(const char *path, const char *first_name)
{
    FILE *file = fopen(path, "w");
    require(file != NULL, path);
    fputs("{\"jsonVersion\": \"1.5.3\", \"nextUid\": 999, \"defs\": {\"tilesets\": [{\"uid\": 1, "
          "\"relPath\": \"sheet.png\", \"pxWid\": 128, \"pxHei\": 64, \"tileGridSize\": 16}], "
          "\"layers\": [{\"uid\": 2, \"type\": \"Tiles\", \"tilesetDefUid\": 1}, "
          "{\"uid\": 3, \"type\": \"Entities\"}], "
          "\"entities\": [{\"uid\": 4, \"identifier\": \"E\"}]}, \"levels\": [\n",
          file);
    put_level(file, first_name, 10);
    for (int uid = 11; uid < 410; uid++) {
        fputs(",\n", file);
        put_level(file, text("Level%d", uid), uid);
    }
    fputs("]}\n", file);
    require(fclose(file) == 0, path);
}
