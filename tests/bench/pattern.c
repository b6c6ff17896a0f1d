#include <math.h>
#include <string.h>

#include "bench.h"

typedef struct {
    FILE *file;
    int size, index;
} expansion;

static void expand(expansion *state, const char *at, const char *end);

static int number_for(const expansion *state, char letter)
{
    int columns = (int)ceil(sqrt(state->size));
    int before = state->index - 1;
    const char *letters = "inrgtuxyd";
    const int numbers[] = {state->index,
                           state->size,
                           state->size - before,
                           1 + before * TILE_COUNT,
                           1 + before % TILE_COUNT,
                           100 + state->index,
                           before % columns * 64,
                           before / columns * 64,
                           state->index * 32};
    const char *found = strchr(letters, letter);
    require(found != NULL, "a letter of a pattern");
    return numbers[found - letters];
}

static void close_file(const expansion *state)
{
    require(!state->file || fclose(state->file) == 0, "writing an input");
}

static const char *open_file(expansion *state, const char *name_pattern)
{
    char name[64];
    const char *end = strchr(name_pattern, '>');
    close_file(state);
    state->file = fmemopen(name, sizeof name, "w");
    require(end && state->file, name_pattern);
    expand(state, name_pattern, end);
    close_file(state);
    state->file = fopen(name, "w");
    require(state->file != NULL, name);
    return end;
}

static const char *repeat(expansion *state, const char *start)
{
    const char *item_end = start + strcspn(start, "|`");
    const char *end = start + strcspn(start, "`");
    for (state->index = 1; state->index <= state->size; state->index++) {
        expand(state, start, item_end);
        if (state->index < state->size)
            expand(state, item_end + 1, end);
    }
    state->index = 1;
    return end;
}

static void expand(expansion *state, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '`')
            at = repeat(state, at + 1);
        else if (*at != '%')
            fputc(*at == '\'' ? '"' : *at, state->file);
        else if (*++at == '>')
            at = open_file(state, at + 1);
        else if (*at == 'c' || *at == 'C')
            put_cells(state->file, *at == 'c' ? 4 : 16, 80);
        else
            fprintf(state->file, "%d", number_for(state, *at));
    }
}

void write_pattern(const char *pattern, int size)
{
    expansion state = {NULL, size, 1};
    expand(&state, pattern, pattern + strlen(pattern));
    close_file(&state);
}
