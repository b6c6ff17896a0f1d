/* growth PROGRAM FIXTURES [ROW[=SIZE]...]: how much more each command costs on ten times the input.
 * Each cell is the factor for CPU time, then that for peak memory. */
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench.h"

#define MOST_GROWTH 13.0

/* Two far chunks may cost this many times what two neighbouring ones do. */
#define MOST_FAR_COST 2.0

enum {
    NEAR_DISTANCE = 16,
    MOST_TRIES = 4,
    REFUSED = 2 /* The exit status, such as for several maps and a format that holds one. */
};

/* A NULL stands for the input. Later steps read what earlier ones wrote. */
static const struct step {
    const char *name, *command, *from, *to, *flag;
} steps[] = {
    {"load", "info", NULL, "--json"},
    {">tmj", "convert", NULL, "out.tmj"},
    {">world", "convert", NULL, "out.world"},
    {">twm", "convert", NULL, "out.twm"},
    {">ldtk", "convert", NULL, "out.ldtk"},
    {">rpgxml", "convert", NULL, "out.xml"},
    {"tmj>tmx", "convert", "out.tmj", "a.tmx"},
    {"world>ldtk", "convert", "out.world", "b.ldtk"},
    {"twm>world", "convert", "out.twm", "c.world"},
    {"ldtk>world", "convert", "out.ldtk", "d.world"},
    {"rpgxml>twm", "convert", "out.xml", "e.twm"},
    {"diff", "diff", NULL, "out.twm"},
    {"render", "render", NULL, "out.png", "--scale=0.0625"},
};

static const char *program, *fixtures;

/* Returns the folder that it made. */
static const char *write_input(const dimension *row, int size)
{
    const char *folder = text("%s=%d", row->name, size);
    require(mkdir(folder, 0700) == 0 && chdir(folder) == 0, folder);
    write_sheet(fixtures);
    if (row->write)
        row->write(row->input, size);
    else
        write_pattern(row->pattern, size);
    require(chdir("..") == 0, folder);
    return folder;
}

static measurement run_step(const dimension *row, const struct step *step, const char *folder)
{
    require(chdir(folder) == 0, folder);
    const char *arguments[7] = {program, step->command, step->from ? step->from : row->input,
                                step->to, step->flag && row->scale ? row->scale : step->flag};
    if (access("in.tiled-project", F_OK) == 0)
        arguments[step->flag ? 5 : 4] = "--project=in.tiled-project";
    measurement result = measure(1, arguments);
    require(chdir("..") == 0, folder);
    return result;
}

static measurement better(measurement a, measurement b)
{
    a.process_ms = fmin(a.process_ms, b.process_ms);
    a.megabytes = fmin(a.megabytes, b.megabytes);
    return a;
}

/* Noise only ever adds, so a cell that is over the limit gets further tries. A refusal counts like
 * a result: it must be as cheap. */
static bool print_cell(const dimension *row, const struct step *step, const char *const folders[2],
                       double limit)
{
    measurement small = run_step(row, step, folders[0]);
    measurement large = run_step(row, step, folders[1]);
    small = better(small, run_step(row, step, folders[0]));
    for (int try = 1; try < MOST_TRIES && large.process_ms > limit * small.process_ms; try++)
        large = better(large, run_step(row, step, folders[1]));

    double time = large.process_ms / small.process_ms;
    double memory = large.megabytes / small.megabytes;
    bool is_refused = large.status == REFUSED;
    bool is_good = fmax(time, memory) <= limit && (is_refused || large.status == 0) &&
                   (small.status == 0 || small.status == large.status);
    const char *figures = text("%s%.1f/%.1f", is_good ? "" : "!", time, memory);
    printf("%11s", is_refused && is_good ? "refused" : figures);
    return is_good;
}

static bool print_row(const dimension *row, int small, int large, double limit)
{
    const char *const folders[] = {write_input(row, small), write_input(row, large)};
    bool is_within = true;
    printf("%-14s%8d", row->name, large);
    for (size_t i = 0; i < TW_COUNT_OF(steps); i++)
        is_within &= print_cell(row, &steps[i], folders, limit);
    putchar('\n');
    RUN("rm", "-r", folders[0], folders[1]);
    return is_within;
}

/* The size to run a row at, or 0 if only others are asked for. */
static int chosen_size(const dimension *row, char **names)
{
    size_t length = strlen(row->name);
    for (char **name = names; *name; name++) {
        if (strcspn(*name, "=") == length && strncmp(*name, row->name, length) == 0)
            return (*name)[length] ? (int)strtol(*name + length + 1, NULL, 10) : row->size;
    }
    return *names ? 0 : row->size;
}

int main(int count, char **arguments)
{
    require(count >= 3, "usage: growth PROGRAM FIXTURES [ROW[=SIZE]...]");
    program = absolute(arguments[1]);
    fixtures = absolute(arguments[2]);
    enter_temporary_folder();
    printf("%-14s%8s", "time/memory", "to");
    for (size_t i = 0; i < TW_COUNT_OF(steps); i++)
        printf("%11s", steps[i].name);
    putchar('\n');

    bool is_within = true;
    int rows = 0;
    for (const dimension *row = dimensions; row->name; row++) {
        int size = chosen_size(row, arguments + 3);
        is_within &= !size || print_row(row, size, 10 * size, MOST_GROWTH);
        rows += size != 0;
    }
    for (const dimension *row = far_chunks; row->name; row++) {
        int size = chosen_size(row, arguments + 3);
        is_within &= !size || print_row(row, NEAR_DISTANCE, size, MOST_FAR_COST);
        rows += size != 0;
    }
    require(rows >= count - 3, "finding every row that was named");
    return is_within ? 0 : 1;
}
