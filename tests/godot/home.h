/* What the tests of coming home share: a copy of a Godot project, and edits of its files. */
#ifndef TESTS_GODOT_HOME_H
#define TESTS_GODOT_HOME_H

#include <stdio.h>
#include <string.h>

#include "support.h"

#define TOWN "game/levels/town.tscn"
#define TILES "game/meadow.tres"
#define MAP "out/town.tmx"

enum {
    LONGEST_TEXT = 1 << 16
};

static inline void copy_project(void)
{
    static const char *const names[] = {
        "project.godot",     "meadow.png",         "meadow.tres",     "chest.tscn",
        "levels/glade.tscn", "levels/winter.tscn", "levels/town.tscn"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char from[64];
        char to[64];
        snprintf(from, sizeof from, "godot/four/%s", names[i]);
        snprintf(to, sizeof to, "game/%s", names[i]);
        copy_file(fixture(from), to);
    }
}

static inline void convert(const char *from, const char *to)
{
    save(load(from), to);
}

static inline void unquote(char *to, const char *from)
{
    do
        *to++ = (char)(*from == '\'' ? '"' : *from);
    while (*from++);
}

/* Replaces the first `old` in a file. In both texts ' stands for ". */
static inline void edit(const char *path, const char *old, const char *new)
{
    static char texts[3][LONGEST_TEXT];
    const char *text = read_file(path, NULL);
    unquote(texts[0], old);
    unquote(texts[1], new);
    assert_contains(text, texts[0]);
    const char *found = strstr(text, texts[0]);
    assert_true(snprintf(texts[2], LONGEST_TEXT, "%.*s%s%s", (int)(found - text), text, texts[1],
                         found + strlen(old)) < LONGEST_TEXT);
    write_file(path, texts[2]);
}

static inline size_t count_lines(const char *text, const char *end, const char *line, size_t length)
{
    size_t count = 0;
    for (; *text && text != end; text += strcspn(text, "\n") + 1)
        count += strcspn(text, "\n") == length && strncmp(text, line, length) == 0;
    return count;
}

/* The lines that only `old` has, each after a minus, and then those of the file after a plus. Blank
 * lines are left out, and " is shown as '. */
static inline const char *changes(const char *old, const char *path)
{
    static char list[LONGEST_TEXT];
    const char *texts[] = {old, read_file(path, NULL)};
    char *end = list;
    for (int side = 0; side < 2; side++) {
        for (const char *line = texts[side]; *line; line += strcspn(line, "\n") + 1) {
            size_t length = strcspn(line, "\n");
            if (!length || count_lines(texts[side], line, line, length) <
                               count_lines(texts[!side], NULL, line, length))
                continue;
            *end++ = "-+"[side];
            for (size_t i = 0; i <= length; i++)
                *end++ = (char)(line[i] == '"' ? '\'' : line[i]);
        }
    }
    *end = 0;
    return list;
}

static inline void assert_in_order(const char *path, const char *first, const char *second)
{
    const char *text = read_file(path, NULL);
    assert_contains(text, first);
    assert_contains(strstr(text, first), second);
}

/* Paints in the file, as its editor would. An empty name erases. */
static inline void paint(const char *path, const char *layer, int32_t x, int32_t y,
                         const char *tileset, uint32_t id, uint32_t flags)
{
    tw_project *project = load(path);
    tw_map *map = project->maps.items[0];
    tw_tile_ref tile = {tw_find_tileset(project, tileset), id, flags};
    assert_true(tw_set_tiles(project, map, tw_find_layer(map, layer), (tw_rect){x, y, 1, 1}, &tile,
                             NULL, NULL, NULL));
    save(project, path);
}

#endif
