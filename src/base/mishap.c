#include "base/mishap.h"

#include <string.h>

#include "base/names.h"

enum {
    MARKER_LENGTH = 7
};

bool tw_is_conflict_marker(const char *line, size_t size)
{
    return size >= MARKER_LENGTH && *line && strchr(TW_MARKER_SIGNS, *line) &&
           memcmp(line, line + 1, MARKER_LENGTH - 1) == 0;
}

bool tw_fail_on_conflict(tw_job *job, char sign)
{
    char marker[MARKER_LENGTH + 1] = "";
    memset(marker, sign, MARKER_LENGTH);
    return tw_fail(job, TW_ERROR_INVALID,
                   "the file has merge-conflict markers (%s); resolve the conflict first", marker);
}

size_t tw_line_at(const char *text, const char *at)
{
    size_t line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

static bool starts_with_word(const char *at, const char *end, const char *word)
{
    for (; at < end && !tw_ends_name(*word) && (!*at || *at == *word); at++)
        word += *at != '\0';
    return tw_ends_name(*word);
}

bool tw_has_word(const char *bytes, size_t size, const char *words)
{
    const char *end = bytes + size;
    for (const char *word = words; word; word = tw_next_name(word)) {
        for (const char *at = bytes; (at = memchr(at, *word, (size_t)(end - at))) != NULL; at++) {
            if (starts_with_word(at, end, word))
                return true;
        }
    }
    return false;
}

/* White space, byte order marks, and the zeros that a crash can leave. */
static bool is_blank(const tw_buffer *held)
{
    size_t at = 0;
    while (at < held->size && strchr(" \t\r\n\xEF\xBB\xBF\xFE\xFF", held->bytes[at]))
        at++;
    return at == held->size;
}

bool tw_is_empty(const tw_input *input)
{
    const tw_buffer *held = &input->held;
    return held->size == input->size && is_blank(held) && (!held->size || held->bytes[0]);
}

const char *tw_explain_absent_content(const tw_input *input)
{
    static const char pointer_start[] = "version https://git-lfs";
    const tw_buffer *held = &input->held;
    if (held->size == input->size && is_blank(held))
        return tw_is_empty(input) ? "is empty" : "is empty but for zero bytes";
    if (strncmp(held->bytes, pointer_start, sizeof pointer_start - 1) == 0)
        return "is only a Git LFS pointer; run `git lfs pull` to get it";
    return NULL;
}

bool tw_expect_content(const tw_input *input)
{
    const char *cause = tw_explain_absent_content(input);
    if (!cause)
        return true;
    tw_fail(input->job, TW_ERROR_INVALID, "the file %s", cause);
    return tw_locate(input->job, "%s", input->path);
}

static const char *find_marker(const tw_buffer *held, const char *signs)
{
    const char *text = held->bytes;
    for (const char *at = strpbrk(text, signs); at; at = strpbrk(at + 1, signs)) {
        if ((at == text || at[-1] == '\n') &&
            tw_is_conflict_marker(at, held->size - (size_t)(at - text)))
            return at;
    }
    return NULL;
}

bool tw_expect_merged_content(const tw_input *input, const char *signs)
{
    TW_CHECK(tw_expect_content(input));
    const char *marker = find_marker(&input->held, signs);
    if (!marker)
        return true;
    tw_fail_on_conflict(input->job, *marker);
    return tw_locate(input->job, "%s: line %zu", input->path,
                     tw_line_at(input->held.bytes, marker));
}
