#include <math.h>

#include "bench.h"

enum {
    TILE_COUNT = 32,
    CHUNK_SIDE = 16
};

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

static void put_tileset(FILE *file, int number)
{
    fprintf(file,
            "<tileset firstgid='%d' name='t%d' tilewidth='16' tileheight='16'>"
            "<image source='sheet.png'/></tileset>\n",
            1 + number * TILE_COUNT, number);
}

static FILE *begin_map(const char *path, int side, bool is_infinite)
{
    FILE *file = fopen(path, "w");
    require(file != NULL, path);
    random_state = 1;
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16' "
            "infinite='%d'>\n",
            side, side, is_infinite);
    put_tileset(file, 0);
    return file;
}

static void end_map(FILE *file)
{
    fputs("</map>\n", file);
    require(fclose(file) == 0, "writing an input");
}

/* Runs of one tile, of which `percent` are not empty and a few are flipped. */
static void put_cells(FILE *file, int side, int percent, int first_gid)
{
    uint32_t gid = 0;
    for (int i = 0; i < side * side; i++) {
        if (i == 0 || random_below(8) == 0)
            gid =
                random_below(100) < percent ? (uint32_t)(first_gid + random_below(TILE_COUNT)) : 0;
        uint32_t flip = gid && random_below(100) == 0 ? 0x80000000U : 0;
        fprintf(file, "%s%s%u", i ? "," : "", i % side ? "" : "\n", gid | flip);
    }
}

static void put_layer(FILE *file, int number, int side, int percent, int first_gid)
{
    fprintf(file, "<layer name='L%d' width='%d' height='%d'><data encoding='csv'>", number, side,
            side);
    put_cells(file, side, percent, first_gid);
    fputs("</data></layer>\n", file);
}

void write_cells(const char *path, int size)
{
    static const int percents[] = {100, 25, 5, 1};
    int side = (int)lround(sqrt(size));
    FILE *file = begin_map(path, side, false);
    for (int i = 0; i < 4; i++)
        put_layer(file, i, side, percents[i], 1);
    end_map(file);
}

void write_objects(const char *path, int size)
{
    static const char *const shapes[] = {"width='16' height='48'>", "gid='20'>", "><point/>",
                                         "><polygon points='0,0 20.5,3 31,40.25 -4,18'/>"};
    FILE *file = begin_map(path, 64, false);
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

void write_properties(const char *path, int size)
{
    FILE *file = begin_map(path, 8, false);
    fputs("<properties>\n", file);
    for (int i = 0; i < size; i++)
        fprintf(file, "<property name='p%d' type='int' value='%d'/>\n", i, i);
    fputs("</properties>\n", file);
    end_map(file);
}

void write_layers(const char *path, int size)
{
    FILE *file = begin_map(path, 8, false);
    for (int i = 0; i < size; i++)
        put_layer(file, i, 8, 50, 1);
    end_map(file);
}

void write_tilesets(const char *path, int size)
{
    FILE *file = begin_map(path, 8, false);
    for (int i = 1; i < size; i++)
        put_tileset(file, i);
    for (int i = 0; i < size; i++)
        put_layer(file, i, 8, 50, 1 + i * TILE_COUNT);
    end_map(file);
}

void write_levels(const char *path, int size)
{
    FILE *file = fopen(path, "w");
    require(file != NULL, path);
    fputs("{\"type\": \"world\", \"maps\": [", file);
    for (int i = 0; i < size; i++) {
        const char *name = text("level%d.tmx", i);
        write_cells(name, 64);
        fprintf(file,
                "%s{\"fileName\": \"%s\", \"x\": %d, \"y\": %d, \"width\": 128, \"height\": 128}",
                i ? ",\n" : "", name, i % 20 * 128, i / 20 * 128);
    }
    fputs("]}\n", file);
    require(fclose(file) == 0, path);
}

/* Twenty to a row, `step` cells apart. */
static void write_spaced_chunks(const char *path, int count, int step)
{
    FILE *file = begin_map(path, CHUNK_SIDE, true);
    fputs("<layer name='L' width='16' height='16'><data encoding='csv'>\n", file);
    for (int i = 0; i < count; i++) {
        fprintf(file, "<chunk x='%d' y='%d' width='16' height='16'>", i % 20 * step,
                (count == 2 ? i : i / 20) * step);
        put_cells(file, CHUNK_SIDE, 80, 1);
        fputs("</chunk>\n", file);
    }
    fputs("</data></layer>\n", file);
    end_map(file);
}

void write_chunks(const char *path, int size)
{
    write_spaced_chunks(path, size, 2 * CHUNK_SIDE);
}

void write_far_chunks(const char *path, int size)
{
    write_spaced_chunks(path, 2, size);
}
