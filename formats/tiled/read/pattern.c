#include "tiled/read/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"

/* regcomp expands repeats, so its cost grows with their product. It explodes on anchors, and on
 * repeating what may be empty. No file name needs more than this. */
enum {
    MAX_LENGTH = 255,
    MAX_GROUPS = 16,
    MAX_REPEATS = 1024,
    MAX_ANCHORS = 4
};

typedef struct {
    const char *at;
    tw_buffer posix;
    size_t group_count, capture_count;
    size_t *groups;
    long repeats;
    size_t anchors;
    bool is_group_plain; /* Since the last ( there were only letters and sets. */
    bool can_repeat;     /* What came last is a letter, a set, or a group of only those. */
    bool ignores_case;
    const char *problem; /* Why it cannot be translated. */
} translation;

static bool add(translation *work, const char *text)
{
    return tw_buffer_add(&work->posix, text, strlen(text));
}

static bool refuse(translation *work, const char *problem)
{
    work->problem = problem;
    return false;
}

/* What a shorthand such as \d stands for between brackets, or NULL. */
static const char *shorthand(char letter)
{
    switch (letter) {
    case 'd':
        return "0-9";
    case 'w':
        return "0-9A-Za-z_";
    case 's':
        return "[:space:]";
    default:
        return NULL;
    }
}

static bool is_literal_escape(char letter)
{
    return letter && !isalnum((unsigned char)letter);
}

static bool add_anchor(translation *work, bool is_start)
{
    return (++work->anchors <= MAX_ANCHORS || refuse(work, "it has too many of ^ and $")) &&
           add(work, is_start ? "^" : "$");
}

static bool translate_escape(translation *work)
{
    char letter = *work->at++;
    const char *set = shorthand((char)tolower((unsigned char)letter));
    if (set)
        return add(work, islower((unsigned char)letter) ? "[" : "[^") && add(work, set) &&
               add(work, "]");
    if (letter == 'A' || letter == 'z' || letter == 'Z')
        return add_anchor(work, letter == 'A');
    if (!is_literal_escape(letter))
        return refuse(work, "it has a backslash sequence other than \\d, \\w and \\s");
    return (!strchr(".[\\()*+?{|^$", letter) || add(work, "\\")) &&
           tw_buffer_add(&work->posix, &letter, 1);
}

static bool translate_set_member(translation *work)
{
    const char *name_end = strncmp(work->at, "[:", 2) == 0 ? strstr(work->at, ":]") : NULL;
    if (*work->at != '\\') {
        const char *start = work->at;
        work->at = name_end ? name_end + 2 : start + 1;
        return tw_buffer_add(&work->posix, start, (size_t)(work->at - start));
    }
    char letter = work->at[1];
    if (!shorthand(letter) && !is_literal_escape(letter))
        return refuse(work, "it has a backslash sequence in [] other than \\d, \\w and \\s");
    work->at += 2;
    /* POSIX has no escapes between brackets, but a collating symbol does the same. */
    const char symbol[] = {'[', '.', letter, '.', ']', 0};
    return add(work, shorthand(letter) ? shorthand(letter) : symbol);
}

static bool translate_set(translation *work)
{
    TW_CHECK(add(work, "["));
    if (*work->at == '^')
        TW_CHECK(translate_set_member(work));
    do {
        if (!*work->at)
            return refuse(work, "a [ is not closed");
        TW_CHECK(translate_set_member(work));
    } while (*work->at != ']');
    work->at++;
    return add(work, "]");
}

static bool translate_group(translation *work)
{
    const char *at = work->at;
    if (++work->group_count >= MAX_GROUPS)
        return refuse(work, "it has too many groups");
    if (strncmp(at, "?:", 2) == 0) {
        work->at += 2;
        return add(work, "(");
    }
    if (*at == '?') {
        at += at[1] == 'P' ? 2 : 1;
        if (*at != '<' || !isalpha((unsigned char)at[1]) || !strchr(at, '>'))
            return refuse(work, "it has a look-around or an option");
        work->at = strchr(at, '>') + 1;
    }
    if (work->capture_count < 2)
        work->groups[work->capture_count] = work->group_count;
    work->capture_count++;
    return add(work, "(");
}

static bool translate_repeat(translation *work)
{
    const char *start = work->at - 1;
    long most = *start == '+' ? 2 : 1;
    if (*start == '{') {
        size_t length = strspn(work->at, "0123456789,");
        if (work->at[length] != '}')
            return add(work, "\\{");
        const char *comma = memchr(work->at, ',', length);
        most = strtol(comma && comma[1] != '}' ? comma + 1 : work->at, NULL, 10);
        work->at += length + 1;
    }
    work->repeats *= TW_MIN(TW_MAX(most, 1), MAX_REPEATS + 1);
    if (work->repeats > MAX_REPEATS)
        return refuse(work, "it repeats too much");
    if (*start != '?' && !work->can_repeat)
        return refuse(work, "it repeats a choice or a repeat");
    if (*work->at == '?' || *work->at == '+')
        return refuse(work, "it has a lazy or possessive repeat");
    return tw_buffer_add(&work->posix, start, (size_t)(work->at - start));
}

static bool translate_part(translation *work)
{
    char letter = *work->at++;
    if (letter == '\\')
        return translate_escape(work);
    if (letter == '[')
        return translate_set(work);
    if (letter == '(')
        return translate_group(work);
    if (letter == '^' || letter == '$')
        return add_anchor(work, letter == '^');
    return strchr("*+?{", letter) ? translate_repeat(work)
                                  : tw_buffer_add(&work->posix, &letter, 1);
}

static bool translate(translation *work)
{
    work->ignores_case = strncmp(work->at, "(?i)", 4) == 0;
    work->at += work->ignores_case ? 4 : 0;
    while (*work->at) {
        char letter = *work->at;
        size_t anchors = work->anchors;
        TW_CHECK(translate_part(work));
        bool is_plain = !strchr("()|*+?{", letter) && work->anchors == anchors;
        work->can_repeat = letter == ')' ? work->is_group_plain && work->can_repeat : is_plain;
        work->is_group_plain = letter == '(' || (work->is_group_plain && is_plain);
    }
    return work->capture_count == 2 || refuse(work, "it must capture two numbers, x and y");
}

static uint32_t take_character(const char **text)
{
    uint32_t code = 0;
    size_t length = tw_utf8_decode(*text, TW_LONGEST_CHARACTER, &code);
    *text += TW_MAX(length, 1);
    return length ? code : UINT32_MAX;
}

static bool list_wide_characters(tw_tiled_pattern *pattern, const char *perl)
{
    for (pattern->wide_count = 0; *perl;) {
        uint32_t code = take_character(&perl);
        if (code < 0x80)
            continue;
        TW_CHECK(pattern->wide_count < TW_TILED_MAX_WIDE);
        pattern->wide[pattern->wide_count++] = code;
    }
    return true;
}

/* regexec matches bytes, so each character becomes one. Those of the pattern stay distinct, and
 * all keep their order among those, which is what a range needs. False if the text is too long. */
static bool narrow(const tw_tiled_pattern *pattern, const char *text, char bytes[MAX_LENGTH + 1])
{
    size_t length = 0;
    for (; *text && length < MAX_LENGTH; length++) {
        uint32_t code = take_character(&text);
        uint32_t byte = TW_MIN(code, 0x80);
        for (size_t i = 0; i < pattern->wide_count; i++)
            byte += (uint32_t)(code >= pattern->wide[i]) + (code > pattern->wide[i]);
        bytes[length] = (char)byte;
    }
    bytes[length] = '\0';
    return !*text;
}

bool tw_tiled_compile_pattern(tw_job *job, const char *perl, tw_tiled_pattern *pattern)
{
    char bytes[MAX_LENGTH + 1] = "";
    translation work = {.at = bytes,
                        .posix = tw_buffer_make(&job->scratch),
                        .groups = pattern->groups,
                        .repeats = 1};
    bool succeeded = list_wide_characters(pattern, perl) && narrow(pattern, perl, bytes)
                         ? translate(&work)
                         : refuse(&work, "it is too long");
    if (succeeded && regcomp(&pattern->regex, work.posix.bytes,
                             REG_EXTENDED | (work.ignores_case ? REG_ICASE : 0)) != 0)
        succeeded = refuse(&work, "it is not a regular expression");
    tw_buffer_free(&work.posix);
    if (work.problem)
        tw_fail(job, TW_ERROR_UNSUPPORTED, "the pattern \"%s\" cannot be used: %s", perl,
                work.problem);
    return succeeded;
}

bool tw_tiled_match_pattern(const tw_tiled_pattern *pattern, const char *name, int64_t *numbers)
{
    regmatch_t matches[MAX_GROUPS];
    char bytes[MAX_LENGTH + 1] = "";
    TW_CHECK(narrow(pattern, name, bytes) &&
             regexec(&pattern->regex, bytes, MAX_GROUPS, matches, 0) == 0);
    for (size_t i = 0; i < 2; i++) {
        const regmatch_t *match = &matches[pattern->groups[i]];
        char digits[16] = "";
        size_t length = (size_t)(match->rm_eo - match->rm_so);
        if (match->rm_so >= 0 && length < sizeof digits)
            memcpy(digits, bytes + match->rm_so, length);
        long long number = strtoll(digits, NULL, 10);
        numbers[i] = TW_MAX(TW_MIN(number, INT32_MAX), INT32_MIN);
    }
    return true;
}
