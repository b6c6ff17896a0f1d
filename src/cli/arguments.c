/* From the words of a command line to a request. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "command.h"

enum {
    PATH_CODE = 1,        /* What getopt_long returns for a word that is no flag. */
    FIRST_FLAG_CODE = 256 /* Plus its row, for a flag without a letter. */
};

static int code_of(const tw_cli_flag *flag)
{
    return flag->letter ? flag->letter : FIRST_FLAG_CODE + (int)(flag - tw_cli_flags);
}

static const tw_cli_flag *flag_with_code(int code)
{
    for (const tw_cli_flag *flag = tw_cli_flags; flag->name; flag++) {
        if (code_of(flag) == code)
            return flag;
    }
    return NULL;
}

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

/* getopt_long also takes the start of a name, which a new flag could make ambiguous. */
static bool is_abbreviated(const char *word, const tw_cli_flag *flag)
{
    return strncmp(word, "--", 2) == 0 && strcspn(word + 2, "=") != strlen(flag->name);
}

/* `word` is where getopt_long found `code`. */
static bool take(const tw_cli_command *command, int code, const char *word, tw_cli_request *request)
{
    if (code == PATH_CODE && strcmp(word, "-") == 0) {
        tw_cli_fail("maps link to other files by their place, so \"-\" cannot stand for a file");
        return false;
    }
    if (code == PATH_CODE) {
        PUSH(request->paths, word);
        return true;
    }
    bool is_misused = code == ':' || code == '?';
    const tw_cli_flag *flag = flag_with_code(is_misused ? optopt : code);
    if (!flag || !tw_cli_takes(command, flag) || is_abbreviated(word, flag)) {
        explain_unknown_flag(command, word);
        return false;
    }
    if (is_misused) {
        tw_cli_fail("--%s takes %s%s", flag->name, flag->value_name ? "a value: " : "no value",
                    flag->value_name ? flag->value_name : "");
        return false;
    }
    char *expected = flag->parse(optarg, (char *)request + flag->offset);
    if (!expected)
        return true;
    tw_cli_fail("--%s takes %s, not \"%s\"", flag->name, expected, optarg);
    free(expected);
    return false;
}

static bool parse_words(const tw_cli_command *command, int count, char **arguments,
                        tw_cli_request *request)
{
    struct {
        struct option *items;
        size_t count;
    } names = {0};
    char *letters = tw_cli_copy("-:"); /* Keep the order of words, and print nothing. */
    for (const tw_cli_flag *flag = tw_cli_flags; flag->name; flag++) {
        if (!tw_cli_takes(command, flag))
            continue;
        int has_value = flag->value_name ? required_argument : no_argument;
        PUSH(names, ((struct option){flag->name, has_value, NULL, code_of(flag)}));
        if (flag->letter)
            tw_cli_append(&letters, "%c%s", flag->letter, flag->value_name ? ":" : "");
    }
    PUSH(names, (struct option){0});

    bool is_good = true;
    while (is_good) {
        const char *word = arguments[optind];
        int code = getopt_long(count, arguments, letters, names.items, NULL);
        if (code == -1)
            break;
        is_good = take(command, code, word, request);
    }
    free(letters);
    free(names.items);
    return is_good;
}

bool tw_cli_parse(const tw_cli_command *command, int count, char **arguments,
                  tw_cli_request *request)
{
    *request =
        (tw_cli_request){.options = TW_OPTIONS_INIT, .generator = TW_GENERATOR_INIT, .scale = 1};
    if (!parse_words(command, count, arguments, request))
        return false;
    for (int i = optind; i < count; i++) /* What follows "--". */
        PUSH(request->paths, arguments[i]);
    if (request->images.count) {
        PUSH(request->images, NULL);
        request->options.images = request->images.items;
    }

    if (request->wants_help)
        return true;
    size_t given = request->paths.count;
    if (given < command->min_paths)
        tw_cli_fail("%s needs %s", command->name, given ? "another file" : "a file");
    else if (given > command->max_paths)
        tw_cli_fail("\"%s\" is one argument too many", request->paths.items[command->max_paths]);
    return given >= command->min_paths && given <= command->max_paths;
}
