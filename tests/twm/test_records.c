/* Files written by hand from the manual: a sound one, and one for each way to break it. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

#include "sample.h"
#include "sections.h"

/* A record is spelled as fields. "9=5" is a number, "9:FF00" is bytes in hex, "9!" is nothing,
 * "9~" and 16 hex digits is a double, and "9{...}" is a record or a list. */
typedef struct {
    uint8_t bytes[1024];
    size_t size;
} record;

static void add_varint(record *out, uint64_t number)
{
    for (; number > 127; number >>= 7)
        out->bytes[out->size++] = (uint8_t)(number | 128);
    out->bytes[out->size++] = (uint8_t)number;
}

static const char *add_hex(record *out, const char *text)
{
    for (; *text && strchr("0123456789ABCDEF", *text); text += 2)
        out->bytes[out->size++] = (uint8_t)strtoul((char[]){text[0], text[1], 0}, NULL, 16);
    return text;
}

static const char *add_fields(record *out, const char *text)
{
    for (text += strspn(text, " "); *text && *text != '}'; text += strspn(text, " ")) {
        char *rest = NULL;
        uint64_t tag = strtoull(text, &rest, 10);
        char mark = *rest;
        add_varint(out, tag * 4 + (mark == '=' ? 0 : mark == '~' ? 1 : mark == '!' ? 3 : 2));
        text = rest + 1;
        record inner = {.size = 0};
        if (mark == '=') {
            add_varint(out, strtoull(text, &rest, 10));
            text = rest;
        } else if (mark == '~') {
            text = add_hex(out, text);
        } else if (mark != '!') {
            text = mark == ':' ? add_hex(&inner, text) : add_fields(&inner, text) + 1;
            add_varint(out, inner.size);
            memcpy(out->bytes + out->size, inner.bytes, inner.size);
            out->size += inner.size;
        }
    }
    return text;
}

static void add_record(twm_file *file, const char *kind, const char *first, const char *second)
{
    record content = {.size = 0};
    add_fields(&content, first);
    add_fields(&content, second);
    add_section(file, kind, content.bytes, content.size);
}

/* Map "m" has id 1. Unless `project` has tilesets, tileset 2 is there. `cells` may be "". */
static void write_twm(const char *project, const char *map, const char *cells, const char *more)
{
    twm_file file;
    start_twm(&file);
    add_record(&file, "PROJ",
               strncmp(project, "6{", 2) == 0 ? "4{0{0=1 1:6D}}" : "4{0{0=1 1:6D}} 6{0{0=2}}",
               project);
    add_record(&file, "MAP ", map, "");
    record content = {.size = 0};
    add_hex(&content, cells);
    if (content.size)
        add_section(&file, "CELL", content.bytes, content.size);
    if (more)
        add_section(&file, more, "?", 1);
    add_section(&file, "END ", "", 0);
    write_bytes("m.twm", file.bytes, file.size);
}

/* What every map needs: a grid and a numbering. */
#define SOUND_MAP "11=16 12=16 26{0=3} "
#define THREE_CELLS SOUND_MAP "27{0{13=16 14=16 17{0{1{3=6 4=2} 3=3}}}}"

static void a_file_written_from_the_manual_loads(void **state)
{
    write_twm(
        "",
        "9=6 10=2 11=16 12=16 25{0=2} 26{0=3 1{0{2=8 3=2}}} 27{0{8~000000000000E03F 9:FF800040 "
        "13=16 14=16 17{0{1{1=1 3=6 4=2} 3=3}}}}",
        "02010007FF00FF00FF40FF", NULL);
    tw_project *project = load("m.twm");
    const tw_map *map = project->maps.items[0];
    const tw_layer *layer = map->layers.items[0];
    assert_string_equal(project->name, "m");
    assert_int_equal(map->width, 3);
    assert_number_equal(layer->opacity, 0.5);
    assert_memory_equal(&layer->tint, "\xFF\x80\x00\x40\1", 5);
    assert_memory_equal(cells_of(map), ((tw_cell[]){0x40000007, 0x40000007, TW_CELL_EMPTY}), 12);
    assert_ptr_equal(tw_layer_tile(layer, -1, 0).tileset, project->tilesets.items[0]);
}

static void newer_fields_and_sections_are_skipped(void **state)
{
    write_twm("900=1 901:0102", "902! 903~0000000000000000 9=6 " SOUND_MAP, "", "NEW!");
    assert_int_equal(load("m.twm")->maps.items[0]->width, 3);
    assert_int_equal(warned(TW_WARNING_NEWER_VERSION), 5);
}

static void expect_cause(const char *project, const char *map, const char *cells, const char *cause)
{
    write_twm(project, map, cells, NULL);
    assert_contains(load_error("m.twm", NULL, TW_ERROR_INVALID), cause);
}

static void a_broken_map_is_an_error(void **state)
{
    static const char *const cases[][2] = {
        {"", "m.twm: map section at byte 51 (map \"m\"): map \"m\" has no numbering"},
        {"6=5", "map.projection has a value from a newer version of tileweave"},
        {"8=2", "map.is_infinite is out of range"},
        {"9=4294967296", "map.width is out of range"},
        {"9:01", "map.width holds the wrong kind of value"},
        {"9=2 9=2", "map.width occurs twice"},
        {SOUND_MAP "9=1", "map \"m\" has a negative size"},
        {SOUND_MAP "14=1", "map \"m\" has a negative size"},
        {"26{0=3} 11=16", "map \"m\" has cells of no size"},
        {SOUND_MAP "27{0{13=16}}", "has a layer with cells of no size"},
        {SOUND_MAP "27{0{1=2 23{0{15{12=3}}}}}", "one text is justified from top to bottom"},
        {"2:C080", "map.class_name is not UTF-8 text"},
        {"2:EDA080", "map.class_name is not UTF-8 text"},
        {"2:610062", "map.class_name is not UTF-8 text"},
        {"20{1~000000000000F07F}", "point.x is not a finite number"},
        {"21:0102", "map.background is not a colour"},
        {"20:0A05", "a field is longer than the record that holds it"},
        {"20:04FFFFFFFFFFFFFFFFFF02", "a number has more than 64 bits"},
        {"25{0=9}", "a link leads to tileset 9, which is not there"},
        {"25{0=1}", "a link leads to tileset 1, which is not there"},
        {"25{0!}", "map.tilesets holds something that is not an item"},
        {"25{0:61}", "map.tilesets links to something that is not stored with it"},
        {"26{0=2}", "the id of this numbering is misplaced or taken"},
        {"26{1{0{1=5} 0{1=4}}}", "one numbering has ranges out of order or out of range"},
        {SOUND_MAP "27{0{17{0{}}}}", "has tiles without a numbering"},
        {SOUND_MAP "27{0{17{0{1{3=1}}}}}", "a size of -1 x 0 is negative"},
        {SOUND_MAP "27{0{17{0{1{1=4294967294 3=2} 3=3}}}}", "one chunk lies out of range"},
        {SOUND_MAP "27{0{17{0{1{3=2 4=2} 2: 3=3}}}}", "a chunk has 0 of its 1 cells"},
        {SOUND_MAP "27{0{23{0{}}}}", "holds what belongs on another kind of layer"},
        {SOUND_MAP "27{0{1=2 23{0{13=6}}}}", "one object is a text, but has none"},
        {SOUND_MAP "27{0{1=2 23{0{16{3=1}}}}}", "one tile_ref has unknown flags"},
        {SOUND_MAP "27{0{1=2 23{0{17{}}}}}", "one picture has no tileset"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_cause("", cases[i][0], "", cases[i][1]);
}

static void a_broken_project_is_an_error(void **state)
{
    static const char *const cases[][2] = {
        {"14{0{6=5 3=0}}", "property.value holds the wrong kind of value"},
        {"14{0{3=8}}", "one property is a picture, but has none"},
        {"10{0{14{0=1}}}", "one class does not have four borders"},
        {"11{0{}}", "one layer_def has cells of no size"},
        {"6{0{16=2}}", "one tileset has a fill that tiles cannot have"},
        {"8{0{}}", "one brush has an id outside 1 to 4094"},
        {"8{0{1=1 7:00 8{0{}}}}", "one brush lacks a shape for one of the 256 masks"},
        {"7{0{0=5 3{19=5}}}", "one template is made from a template"},
        {"11{0{13{0{7{0{3=6 4{0=0}}}}}}}", "one rule has a pattern that is not of its size"},
        {"6{0{26{0{1=4} 0{1=4}}}}", "one tileset has two tiles with one id"},
        {"6{0{26{0{1=268435455}}}}", "one tile has an id out of range"},
        {"6{0{26{0{5{3=1}}}}}", "one tile has a negative size"},
        {"6{0{6{4=1}}}", "one image has a negative size"},
        {"6{0{6{} 7=16}}", "one tileset has an image but no tile size"},
        {"6{0{26{0{6{0{}}}}}}", "one tile has a part without a tileset"},
        {"6{0{26{0{8{}}}}}", "one tile has collision shapes that are not objects"},
        {"6{0{27{0{6{0{2=1}}}}}}", "one wang_set uses a colour that it does not have"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_cause(cases[i][0], SOUND_MAP, "", cases[i][1]);
}

static void broken_cells_are_an_error(void **state)
{
    static const char *const cases[][2] = {
        {"010307000000", "cell section at byte 103 (map \"m\"): a run of cells passes the end"},
        {"010107000000", "end section at byte 133 (map \"m\"): more of the map's cells should be"},
        {"0102070000", "a block of cells is cut short"},
        {"00", "a block of cells is empty"},
        {"010207000000010007000000", "it has more cells than the map's chunks"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_cause("", THREE_CELLS, cases[i][0], cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_file_written_from_the_manual_loads),
        TEST(newer_fields_and_sections_are_skipped),
        TEST(a_broken_map_is_an_error),
        TEST(a_broken_project_is_an_error),
        TEST(broken_cells_are_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
