#include "common/json_syntax.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "base/mishap.h"
#include "base/names.h"
#include "base/text.h"
#include "common/json_scan.h"

/* Each check returns the text after what it read, or NULL once it has filled in the fault. */

static const char *fail(tw_json_fault *fault, const char *at, const char *cause)
{
    *fault = (tw_json_fault){
        at, *at ? cause : "a bracket or quote is never closed; the file may be cut short"};
    return NULL;
}

/* Some slips are plain whatever was expected in their place. */
static const char *fail_on_stray(tw_json_fault *fault, const char *at, const char *otherwise)
{
    if (tw_starts_with_any_case(at, "//") || tw_starts_with_any_case(at, "/*") || *at == '#')
        return fail(fault, at, "JSON does not allow comments");
    if (*at == '\'')
        return fail(fault, at, "JSON needs double quotes, not single quotes");
    if (tw_starts_with_any_case(at, "\xE2\x80\x9C") || tw_starts_with_any_case(at, "\xE2\x80\x9D"))
        return fail(fault, at, "JSON needs straight double quotes, not curly quotes");
    return fail(fault, at, *at == ',' ? "there is a comma too many" : otherwise);
}

static const char *check_escape(tw_json_fault *fault, const char *at)
{
    size_t digits = at[1] == 'u' ? strspn(at + 2, "0123456789abcdefABCDEF") : 0;
    if (!at[1] || (at[1] == 'u' && !at[2 + digits]))
        return at + strlen(at);
    if (digits < 4 && !strchr("\"\\/bfnrt", at[1]))
        return fail(fault, at, TW_JSON_BAD_ESCAPE);
    if (!tw_starts_with_any_case(at, "\\ud") || at[3] < '8')
        return at + 2;
    bool is_pair = strchr("89abAB", at[3]) && tw_starts_with_any_case(at + 6, "\\ud") && at[9] &&
                   strchr("cdefCDEF", at[9]);
    return is_pair
               ? at + 8
               : fail(fault, at, "text holds half of a character: a surrogate without its partner");
}

static const char *check_string(tw_json_fault *fault, const char *at)
{
    for (at++; at && *at != '"'; at = *at == '\\' ? check_escape(fault, at) : at + 1) {
        if (!*at || *at == '\n' || *at == '\r')
            return fail(fault, at,
                        "text runs past the end of its line; close it with a quote, or write "
                        "the line break as \\n");
    }
    return at ? at + 1 : NULL;
}

static const char *check_word(tw_json_fault *fault, const char *at)
{
    size_t length = strcspn(at, ",:[]{}\"'/# \t\r\n");
    if (tw_name_index_sized("true|false|null", at, length) >= 0)
        return at + length;
    if (tw_starts_with_any_case(at + (*at == '-'), "nan") ||
        tw_starts_with_any_case(at + (*at == '-'), "infinity"))
        return fail(fault, at, "JSON has no NaN or Infinity; write a number");
    bool is_numeric = *at && strchr("+-.0123456789", *at);
    char *end = NULL;
    (void)strtod(at, &end);
    if (is_numeric && !strchr("+.", *at) && end == at + length &&
        strspn(at, "+-.0123456789eE") == length)
        return end;
    if (!at[length] || is_numeric)
        return fail(fault, at[length] ? at : at + length, "this is not a number as JSON writes it");
    return fail_on_stray(fault, at,
                         length ? "expected a number, true, false, null or text in double quotes"
                                : "a value is missing");
}

static const char *check_key(tw_json_fault *fault, const char *at)
{
    if (*at != '"')
        return fail_on_stray(fault, at, "expected a key in double quotes");
    at = check_string(fault, at);
    TW_CHECK(at);
    at = tw_json_skip_space(at);
    return *at == ':' ? at + 1 : fail_on_stray(fault, at, "a colon is missing after the key");
}

static const char *check_value(tw_json_fault *fault, const char *at, size_t depth);

static const char *check_items(tw_json_fault *fault, const char *at, size_t depth)
{
    char closer = *at == '[' ? ']' : '}';
    if (depth >= CJSON_NESTING_LIMIT)
        return fail(fault, at, "brackets nest deeper than the JSON parser can follow");
    for (at = tw_json_skip_space(at + 1); *at != closer;) {
        at = closer == '}' ? check_key(fault, at) : at;
        at = at ? check_value(fault, at, depth + 1) : NULL;
        TW_CHECK(at);
        const char *comma = tw_json_skip_space(at);
        if (*comma == closer)
            return comma + 1;
        if (*comma == ']' || *comma == '}')
            return fail(fault, comma, "this closing bracket does not match the one that is open");
        if (*comma == ':')
            return fail(fault, comma, "a bracket or quote is missing before this colon");
        if (*comma != ',')
            return fail_on_stray(fault, comma, "a comma is missing before this");
        at = tw_json_skip_space(comma + 1);
        if (*at == closer)
            return fail(fault, comma, "JSON allows no trailing comma before a closing bracket");
    }
    return at + 1;
}

static const char *check_value(tw_json_fault *fault, const char *at, size_t depth)
{
    at = tw_json_skip_space(at);
    if (*at == '[' || *at == '{')
        return check_items(fault, at, depth);
    return *at == '"' ? check_string(fault, at) : check_word(fault, at);
}

tw_json_fault tw_json_find_fault(const char *text)
{
    tw_json_fault fault = {0};
    const char *end = check_value(&fault, tw_json_skip_mark(text), 0);
    if (end && *tw_json_skip_space(end))
        fail_on_stray(&fault, tw_json_skip_space(end), "more text follows the end of the JSON");
    return fault;
}

bool tw_json_is_broken_with(const char *text, size_t size, const char *words)
{
    return tw_has_word(text, size, words) && tw_json_find_fault(text).at;
}
