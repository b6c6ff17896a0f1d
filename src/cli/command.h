/* Commands and their flags. A new flag is a row in flags.c; a new command is a file with a
 * tw_cli_command, and a row in main.c. Parsing and --help follow from those. */
#ifndef TW_CLI_COMMAND_H
#define TW_CLI_COMMAND_H

#include <tileweave/paint.h>
#include <tileweave/tileweave.h>

#include "files.h"
#include "text.h"

typedef struct {
    const char **items;
    size_t count;
} tw_cli_words;

typedef struct {
    bool is_given;
    int32_t pixels;
} tw_cli_pixels;

typedef struct {
    tw_feature *items;
    size_t count;
} tw_cli_features;

/* What the command line asks for. */
typedef struct {
    tw_options options;
    const char *output_folder;
    const char *output_file;
    const char *real_path;
    const char *via;
    uint32_t jobs; /* 0 for one per processor. */
    bool wants_watch;
    bool wants_json;
    bool wants_help;
    bool wants_undo;
    bool wants_shown;

    tw_generator generator;
    const char *picture;
    double scale;
    bool wants_only_tiles;
    bool wants_minimap;
    bool wants_usage, wants_index;
    const char *table;
    const char *kind;
    tw_cli_pixels margin, spacing;

    tw_cli_words images, int_grids, renames, drops, scenes; /* The lists of `options`. */
    tw_cli_features allowed_losses;
    tw_cli_words paths;
    tw_cli_strings matches; /* Holds the paths that wildcards gave. */
} tw_cli_request;

/* Sets of flags, as bits. Each flag is in one or more, and each command takes some. */
enum {
    FLAGS_ALWAYS = 1,
    FLAGS_LIMITS = 2,
    FLAGS_LOADING = 4,
    FLAGS_SAVING = 8,
    FLAGS_LEVEL = 16,
    FLAGS_BATCH = 32,
    FLAGS_CONVERT = 64,
    FLAGS_ROUNDTRIP = 128,
    FLAGS_WRITING = 256,
    FLAGS_DIFF = 512,
    FLAGS_RENDER = 1024,
    FLAGS_GENERATE = 2048,
    FLAGS_FORCE = 4096,
    FLAGS_SIDES = 8192, /* --ours and --theirs */
    FLAGS_MARK_CONFLICTS = 16384,
    FLAGS_RETILE = 1 << 22,
    FLAGS_USAGE = 1 << 23,
    FLAGS_DRY_RUN = 32768,
    FLAGS_TERRAIN = 1 << 21,
    FLAGS_CHECK = 1 << 24,
    FLAGS_GIT_SETUP = 1 << 29,
    FLAGS_GIT_DIFF = 1 << 30,
    FLAGS_MERGE = 1 << 25
};

typedef struct {
    const char *name;
    const char *value_name; /* NULL for a switch. */
    uint64_t set;
    /* Stores the value in `field`. If it is bad, returns what was expected, for free(). */
    char *(*parse)(const char *value, void *field);
    size_t offset; /* Of the field, in tw_cli_request. */
    const char *help;
    char letter;
} tw_cli_flag;

typedef struct {
    const char *name;
    const char *summary;
    const char *usage; /* This and the next two are printed as they are. */
    const char *description;
    const char *examples;
    uint64_t flag_sets;
    size_t min_paths, max_paths;
    int (*run)(const tw_cli_request *request); /* Returns the exit status. */
} tw_cli_command;

extern const tw_cli_command tw_cli_convert, tw_cli_info, tw_cli_check, tw_cli_diff, tw_cli_merge,
    tw_cli_roundtrip, tw_cli_render, tw_cli_retile, tw_cli_generate, tw_cli_formats,
    tw_cli_completions;

extern const tw_cli_command tw_cli_git_setup, tw_cli_git_diff;
extern const tw_cli_command tw_cli_terrain;

extern const tw_cli_command *const tw_cli_commands[]; /* Ends with NULL. */
extern const tw_cli_flag tw_cli_flags[];              /* Ends with a NULL name. */

static inline bool tw_cli_takes(const tw_cli_command *command, const tw_cli_flag *flag)
{
    return (flag->set & (command->flag_sets | FLAGS_ALWAYS)) != 0;
}

/* Fills `request` from the arguments, the first of which is the command's name. Prints the
 * mistake if there is one. Free the request either way. */
bool tw_cli_parse(const tw_cli_command *command, char **arguments, tw_cli_request *request);
void tw_cli_free_request(tw_cli_request *request);

/* Copies the arguments to `words`, with those that a file holds in place of each @FILE, and adds a
 * NULL. Prints the mistake if there is one. */
bool tw_cli_read_argument_files(char **arguments, tw_cli_strings *words);

/* Whether `typed` is likely a slip of the fingers for `name`. */
bool tw_cli_is_near(const char *typed, const char *name);

/* The names of the formats that can do what is asked, as "a, b, c", for free(). */
char *tw_cli_format_names(bool for_reading, bool for_writing);

/* The values that a flag is limited to, as "a b c", or else "". For free(). */
char *tw_cli_flag_choices(const tw_cli_flag *flag);

void tw_cli_print_overview(FILE *stream);
void tw_cli_print_help(const tw_cli_command *command);

/* Follows an error about the arguments with the right way to give them. Returns STATUS_ERROR. */
int tw_cli_print_usage(const tw_cli_command *command);

#endif
