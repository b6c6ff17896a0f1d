/* From the words of a command line to a request. */
#include <stdlib.h>
#include <string.h>

#include "command.h"

/* Whether so many letters added, dropped or changed turn one word into the other. */
static bool is_within(const char *a, const char *b, int edits)
{
    while (*a && strncasecmp(a, b, 1) == 0) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)edits;
    return edits > 0 && (is_within(a + 1, b, edits - 1) || is_within(a, b + 1, edits - 1) ||
                         is_within(a + 1, b + 1, edits - 1));
}

bool tw_cli_is_near(const char *typed, const char *name)
{
    return is_within(typed, name, strlen(typed) > 3 && strlen(name) > 3 ? 2 : 1);
}

static void explain_unknown_flag(const tw_cli_command *command, const char *word)
{
    char *typed = tw_cli_format("%.*s", (int)strcspn(word, "="), word);
    const char *name = typed + strspn(typed, "-");
    char *near = tw_cli_copy("");
    for (const tw_cli_flag *flag = tw_cli_flags; flag->name; flag++) {
        bool is_start = strlen(name) > 1 && strncmp(name, flag->name, strlen(name)) == 0;
        if (tw_cli_takes(command, flag) && (is_start || tw_cli_is_near(name, flag->name)))
            tw_cli_append(&near, "%s--%s", *near ? " or " : "; did you mean ", flag->name);
    }
    tw_cli_fail("%s has no flag %s%s%s", command->name, typed, near, *near ? "?" : "");
    free(near);
    free(typed);
}

typedef struct {
    const tw_cli_command *command;
    tw_cli_request *request;
    char **words; /* Those still to be read. NULL follows the last. */
} parser;

/* `word` is "--name" or "-n", and either may go on with a value. */
static const tw_cli_flag *find_flag(const tw_cli_command *command, const char *word)
{
    size_t length = strcspn(word + 2, "=");
    for (const tw_cli_flag *flag = tw_cli_flags; flag->name; flag++) {
        bool is_named = word[1] == '-' ? length == strlen(flag->name) &&
                                             strncmp(word + 2, flag->name, length) == 0
                                       : word[1] == flag->letter;
        if (is_named && tw_cli_takes(command, flag))
            return flag;
    }
    return NULL;
}

/* As in "--to=ldtk" and "-j4". */
static const char *attached_value(const char *word)
{
    if (word[1] != '-')
        return word[2] ? word + 2 : NULL;
    const char *equals = strchr(word, '=');
    return equals ? equals + 1 : NULL;
}

static bool take_flag(parser *line, const char *word)
{
    const tw_cli_flag *flag = find_flag(line->command, word);
    const char *value = attached_value(word);
    /* "-height" is a slip for a long flag, and not -h with a value. */
    if (!flag || (value && !flag->value_name && word[1] != '-')) {
        explain_unknown_flag(line->command, word);
        return false;
    }
    if (flag->value_name && !value && *line->words)
        value = *line->words++;
    if (!value != !flag->value_name) {
        tw_cli_fail("--%s takes %s%s", flag->name, flag->value_name ? "a value: " : "no value",
                    flag->value_name ? flag->value_name : "");
        return false;
    }
    char *expected = flag->parse(value, (char *)line->request + flag->offset);
    if (!expected)
        return true;
    if (value)
        tw_cli_fail("--%s takes %s, not \"%s\"", flag->name, expected, value);
    else
        tw_cli_fail("--%s goes with %s", flag->name, expected);
    free(expected);
    return false;
}

/* The shells of Windows leave wildcards to the program. */
static void take_path(tw_cli_request *request, const char *word)
{
    size_t first = request->matches.count;
    if (TW_IS_WINDOWS)
        tw_cli_expand_wildcards(word, &request->matches);
    else
        PUSH(request->paths, word);
    for (size_t i = first; i < request->matches.count; i++)
        PUSH(request->paths, request->matches.items[i]);
}

static bool parse_words(parser *line)
{
    bool takes_flags = true;
    while (*line->words) {
        const char *word = *line->words++;
        if (!takes_flags || *word != '-') {
            take_path(line->request, word);
        } else if (strcmp(word, "--") == 0) {
            takes_flags = false;
        } else if (strcmp(word, "-") == 0) {
            tw_cli_fail(
                "maps link to other files by their place, so \"-\" cannot stand for a file");
            return false;
        } else {
            TW_CHECK(take_flag(line, word));
        }
    }
    return true;
}

static const char *const *end_list(tw_cli_words *list)
{
    if (list->count)
        PUSH(*list, NULL);
    return list->items;
}

bool tw_cli_parse(const tw_cli_command *command, char **arguments, tw_cli_request *request)
{
    *request =
        (tw_cli_request){.options = TW_OPTIONS_INIT, .generator = TW_GENERATOR_INIT, .scale = 1};
    TW_CHECK(parse_words(&(parser){command, request, arguments + 1}));
    request->options.images = end_list(&request->images);
    request->options.int_grid_layers = end_list(&request->int_grids);
    request->options.renamed_layers = end_list(&request->renames);
    request->options.class_scenes = end_list(&request->scenes);
    request->options.dropped_layers = end_list(&request->drops);
    PUSH(request->allowed_losses, TW_FEATURE_NONE);
    request->options.allowed_losses = request->allowed_losses.items;

    if (request->wants_help)
        return true;
    size_t given = request->paths.count;
    if (given < command->min_paths)
        tw_cli_fail("%s needs %s", command->name, given ? "another file" : "a file");
    else if (given > command->max_paths)
        tw_cli_fail("\"%s\" is one argument too many", request->paths.items[command->max_paths]);
    return given >= command->min_paths && given <= command->max_paths;
}

void tw_cli_free_request(tw_cli_request *request)
{
    free(request->paths.items);
    free(request->images.items);
    free(request->int_grids.items);
    free(request->renames.items);
    free(request->drops.items);
    free(request->scenes.items);
    free(request->allowed_losses.items);
    tw_cli_free_strings(&request->matches);
}
