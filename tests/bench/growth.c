/* growth PROGRAM FIXTURES: how much more each command costs on ten times the input. */
#include <math.h>

#include "bench.h"

#define MOST_GROWTH 13.0

static const struct {
    const char *name, *input;
    void (*write)(const char *path, int size);
    int size;
} dimensions[] = {
    {"cells", "in.tmx", write_cells, 20000},          {"objects", "in.tmx", write_objects, 5000},
    {"properties", "in.tmx", write_properties, 5000}, {"layers", "in.tmx", write_layers, 400},
    {"tilesets", "in.tmx", write_tilesets, 200},      {"levels", "in.world", write_levels, 200},
    {"chunks", "in.tmx", write_chunks, 60},
};

/* A NULL stands for the input. Each output is read again by a later row. */
static const struct {
    const char *name, *command, *from, *to, *flag;
} steps[] = {
    {"load", "check", NULL, "--json"},
    {">tmj", "convert", NULL, "out.tmj"},
    {">world", "convert", NULL, "out.world"},
    {">twm", "convert", NULL, "out.twm"},
    {">ldtk", "convert", NULL, "out.ldtk"},
    {">rpgxml", "convert", NULL, "out.xml"},
    {"twm>", "convert", "out.twm", "back.world"},
    {"ldtk>", "convert", "out.ldtk", "back.world"},
    {"diff", "diff", NULL, "out.twm"},
    {"render", "render", NULL, "out.png", "--scale=0.25"},
};

static void run_steps(const char *program, const char *input, measurement *results)
{
    for (size_t i = 0; i < TW_COUNT_OF(steps); i++)
        results[i] = MEASURE(3, program, steps[i].command, steps[i].from ? steps[i].from : input,
                             steps[i].to, steps[i].flag);
}

/* Exit status 2 is a refusal, such as of several maps by a format that holds one. */
static bool print_growth(const measurement *small, const measurement *large)
{
    bool is_within = true;
    for (size_t i = 0; i < TW_COUNT_OF(steps); i++) {
        double time = large[i].process_ms / small[i].process_ms;
        double memory = large[i].megabytes / small[i].megabytes;
        bool is_refused = small[i].status == 2 && large[i].status == 2;
        bool is_good = is_refused || (small[i].status == 0 && large[i].status == 0 &&
                                      fmax(time, memory) <= MOST_GROWTH);
        printf("%11s",
               is_refused ? "refused" : text("%s%.1f/%.1f", is_good ? "" : "!", time, memory));
        is_within &= is_good;
    }
    putchar('\n');
    return is_within;
}

int main(int count, char **arguments)
{
    require(count >= 3, "usage: growth PROGRAM FIXTURES");
    const char *program = absolute(arguments[1]);
    const char *fixtures = absolute(arguments[2]);
    enter_temporary_folder();
    write_sheet(fixtures);
    printf("%-11s", "time/memory");
    for (size_t i = 0; i < TW_COUNT_OF(steps); i++)
        printf("%11s", steps[i].name);
    putchar('\n');

    bool is_within = true;
    measurement results[2][TW_COUNT_OF(steps)];
    for (size_t i = 0; i < TW_COUNT_OF(dimensions); i++) {
        for (int round = 0; round < 2; round++) {
            dimensions[i].write(dimensions[i].input, dimensions[i].size * (round ? 10 : 1));
            run_steps(program, dimensions[i].input, results[round]);
        }
        printf("%-11s", dimensions[i].name);
        is_within &= print_growth(results[0], results[1]);
    }

    RUN("rm", "out.ldtk");
    write_far_chunks("in.tmx", 1000000);
    run_steps(program, "in.tmx", results[0]);
    printf("%-11s", "far, ms/MB");
    for (size_t i = 0; i < TW_COUNT_OF(steps); i++) {
        measurement far = results[0][i];
        printf("%11s",
               far.status == 2 ? "refused" : text("%.0f/%.0f", far.process_ms, far.megabytes));
    }
    putchar('\n');
    return is_within ? 0 : 1;
}
