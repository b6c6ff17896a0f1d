#include "io/outline.h"

#define SPACE " \t\r\n"

static tw_slice between(const char *start, const char *end)
{
    return (tw_slice){start, (size_t)(end - start)};
}

static const char *skip(const char *at, const char *end, const char *letters)
{
    while (at < end && strchr(letters, *at))
        at++;
    return at;
}

static const char *skip_until(const char *at, const char *end, const char *letters)
{
    while (at < end && !strchr(letters, *at))
        at++;
    return at;
}

static const char *find(const char *at, const char *end, char letter)
{
    const char *found = at < end ? memchr(at, letter, (size_t)(end - at)) : NULL;
    return found ? found : end;
}

static bool begins(const char *at, const char *end, const char *text)
{
    return (size_t)(end - at) >= strlen(text) && memcmp(at, text, strlen(text)) == 0;
}

static const char *skip_past(const char *at, const char *end, const char *text)
{
    for (at = find(at, end, *text); at < end; at = find(at + 1, end, *text)) {
        if (begins(at, end, text))
            return at + strlen(text);
    }
    return end;
}

/* XML */

static const char *skip_quoted(const char *at, const char *end)
{
    return at < end ? skip_past(at + 1, end, *at == '"' ? "\"" : "'") : end;
}

static const char *skip_tag(const char *at, const char *end)
{
    if (begins(at, end, "<!--"))
        return skip_past(at, end, "-->");
    if (begins(at, end, "<![CDATA["))
        return skip_past(at, end, "]]>");
    while (at < end && *at != '>')
        at = *at == '"' || *at == '\'' ? skip_quoted(at, end) : at + 1;
    return at + (at < end);
}

static bool is_element(const char *at, const char *end)
{
    return end - at > 1 && !strchr("!?/", at[1]);
}

static const char *skip_markup(const char *at, const char *end)
{
    ptrdiff_t depth = 0;
    for (;;) {
        const char *after = skip_tag(at, end);
        depth += is_element(at, end) && after[-2] != '/';
        depth -= begins(at, end, "</");
        at = depth > 0 ? find(after, end, '<') : after;
        if (depth <= 0 || at == end)
            return at;
    }
}

static bool list_children(tw_arena *arena, const char *at, const char *end,
                          tw_text_outline *outline)
{
    for (const char *start = find(at, end, '<'); start < end && !begins(start, end, "</");
         start = find(at, end, '<')) {
        tw_part part = {.gap = between(at, start)};
        at = skip_markup(start, end);
        part.value = between(start, at);
        part.syntax = is_element(start, end) ? TW_SYNTAX_ELEMENT : TW_SYNTAX_WORD;
        part.name = between(start, begins(start, end, "<!--") ? start + strlen("<!--")
                                                              : skip_until(start, at, SPACE "/>"));
        TW_CHECK(TW_PUSH(arena, outline->parts, part));
    }
    outline->close = between(at, end);
    return true;
}

static bool list_attributes(tw_arena *arena, const char *at, const char *end,
                            tw_text_outline *outline)
{
    outline->has_keys = true;
    while (at < end) {
        const char *start = skip(at, end, SPACE);
        tw_part part = {between(at, start), {0}, between(start, end), {">", 1}, TW_SYNTAX_CONTENT};
        if (start < end && !strchr("/>", *start)) {
            const char *quote = skip_until(start, end, "\"'");
            part =
                (tw_part){part.gap, between(start, quote), between(quote, skip_quoted(quote, end)),
                          between(start, skip_until(start, end, SPACE "=")), TW_SYNTAX_WORD};
        }
        at = part.value.start + part.value.size;
        TW_CHECK(TW_PUSH(arena, outline->parts, part));
    }
    return true;
}

/* JSON */

static const char *skip_string(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end);
}

static const char *skip_value(const char *at, const char *end)
{
    if (at < end && !strchr("\"[{", *at))
        return skip_until(at + 1, end, SPACE ",]}");
    for (size_t depth = 0; at < end;) {
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        at = *at == '"' ? skip_string(at, end) : at + 1;
        if (depth == 0)
            break;
    }
    return at;
}

static bool list_items(tw_arena *arena, const char *at, const char *end, tw_text_outline *outline)
{
    for (const char *start = skip(at, end, SPACE); start < end && !strchr("]}", *start);
         start = skip(at, end, SPACE ",")) {
        tw_part part = {.gap = between(at, start), .syntax = TW_SYNTAX_JSON};
        if (outline->has_keys) {
            part.name = between(start, skip_string(start, end));
            part.head = between(start, skip(start + part.name.size, end, SPACE ":"));
            start += part.head.size;
        }
        at = skip_value(start, end);
        part.value = between(start, at);
        TW_CHECK(TW_PUSH(arena, outline->parts, part));
    }
    outline->close = between(at, end);
    return true;
}

static bool lists_only_numbers(const char *at, const char *end)
{
    return find(at + 1, end, '"') == end && find(at + 1, end, '[') == end;
}

/* Either */

bool tw_make_outline(tw_arena *arena, const tw_part *whole, tw_text_outline *outline)
{
    const char *start = whole->value.start;
    const char *end = start + whole->value.size;
    *outline = (tw_text_outline){0};
    if (start == end || whole->syntax == TW_SYNTAX_WORD)
        return true;
    if (whole->syntax == TW_SYNTAX_FILE) {
        const char *first = skip(start, end, SPACE "\xEF\xBB\xBF");
        outline->open = between(start, first);
        if (begins(first, end, "{"))
            return list_items(arena, first, end, outline);
        return !begins(first, end, "<") || list_children(arena, first, end, outline);
    }
    if (whole->syntax == TW_SYNTAX_ELEMENT) {
        outline->open = whole->name;
        return list_attributes(arena, start + whole->name.size, end, outline);
    }
    outline->open = between(start, start + 1);
    if (whole->syntax == TW_SYNTAX_CONTENT)
        return list_children(arena, start + 1, end, outline);
    outline->has_keys = *start == '{';
    outline->has_commas = true;
    bool has_parts = *start == '{' || (*start == '[' && !lists_only_numbers(start, end));
    return !has_parts || list_items(arena, start + 1, end, outline);
}

static tw_slice without_quotes(tw_slice text)
{
    bool is_quoted = text.size >= 2 && strchr("\"'", *text.start);
    return is_quoted ? (tw_slice){text.start + 1, text.size - 2} : text;
}

bool tw_find_identity(tw_arena *arena, const tw_part *part, tw_slice *identity)
{
    static const char *const keys[] = {"iid",        "iids",   "uid",      "defUid",   "id",
                                       "identifier", "source", "fileName", "levelIid", "name"};
    tw_text_outline outline;
    TW_CHECK(tw_make_outline(arena, part, &outline));
    *identity = (tw_slice){0};
    for (size_t key = 0; outline.has_keys && !identity->size && key < TW_COUNT_OF(keys); key++) {
        for (uint32_t i = 0; i < outline.parts.count; i++) {
            const tw_part *member = &outline.parts.items[i];
            if (tw_slices_equal(without_quotes(member->name),
                                (tw_slice){keys[key], strlen(keys[key])}))
                *identity = without_quotes(member->value);
        }
    }
    return true;
}

#define IN_LIST "0123456789," SPACE

static bool is_in_list(const char *start, const char *at)
{
    while (at > start && strchr(IN_LIST, at[-1]))
        at--;
    return at > start && at[-1] == '>';
}

static size_t count_same(const char *a, const char *b, size_t size)
{
    const size_t step = 4096;
    size_t count = 0;
    while (size - count >= step && memcmp(a + count, b + count, step) == 0)
        count += step;
    while (count < size && a[count] == b[count])
        count++;
    return count;
}

bool tw_differ_only_in_lists(tw_slice first, tw_slice second)
{
    const char *a = first.start;
    const char *b = second.start;
    for (;;) {
        size_t left = TW_MIN(first.size - (size_t)(a - first.start),
                             second.size - (size_t)(b - second.start));
        size_t same = count_same(a, b, left);
        a += same;
        b += same;
        if (!*a && !*b)
            return true;
        TW_CHECK(is_in_list(first.start, a));
        a += strspn(a, IN_LIST);
        b += strspn(b, IN_LIST);
        TW_CHECK(*a == *b && strncmp(a, "</", 2) == 0);
    }
}
