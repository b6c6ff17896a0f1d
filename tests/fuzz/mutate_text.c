/* Changes to XML, JSON and YAML. Nothing is parsed: a token or node is the next one from a random
 * place, and the few that are misjudged make syntax errors, which are wanted too. */
#include <ctype.h>
#include <string.h>

#include "mutate.h"

static stretch whole(const char *text)
{
    MUST(text);
    return stretch_of(text, strlen(text));
}

static const char *unusual_number(mutator *self)
{
    static const char *const numbers[] = {
        "0",          "-1",         "0.5",         "-0.25",       "0.0001",
        "17",         "64",         "255",         "256",         "1000",
        "4095",       "32767",      "65535",       "65536",       "1000000",
        "268435455",  "536870913",  "1073741824",  "2147483647",  "2147483640",
        "2147483649", "4294967295", "-2147483648", "-2147483640", "-1000000",
        "1e9",        "1e18",       "1e308",       "-1e308",      "1e-300",
        "4294967296", "-16",        "46341",       "3e38",        "9223372036854775807"};
    return pick(self, 3) ? PICK_FROM(self, numbers)
                         : tw_sprintf(self->arena, "%zu", pick(self, 10));
}

const char *any_word(mutator *self)
{
    const tw_string_list *words = self->words;
    return words->count ? words->items[pick(self, words->count)] : "name";
}

stretch unusual_text(mutator *self)
{
    static const char *const texts[] = {"",
                                        " ",
                                        ".",
                                        "..",
                                        "/",
                                        "../../x",
                                        "a/b",
                                        "a\\\\b",
                                        "C:/x",
                                        "x.png",
                                        "#ff",
                                        "#80102030",
                                        "../art/meadow.png",
                                        "map.tmx",
                                        "%s%n",
                                        "nan",
                                        "&#1;",
                                        "\\u0001",
                                        "\\ud800",
                                        "\xF0\x9F\x8C\xB2",
                                        "\xC3",
                                        "&#10;",
                                        "\\n",
                                        "1,2",
                                        "0,0 1,1",
                                        "tileweave",
                                        "tw1:",
                                        "A",
                                        "a",
                                        "true",
                                        "false"};
    size_t choice = pick(self, 4);
    return whole(choice == 0   ? any_word(self)
                 : choice == 1 ? unusual_number(self)
                               : PICK_FROM(self, texts));
}

/* Tokens */

static bool is_in_number(char c)
{
    return isdigit((unsigned char)c) || c == '-' || c == '.';
}

static bool is_in_word(char c)
{
    return isalpha((unsigned char)c) || c == '_';
}

static const char *any_place(mutator *self, stretch text)
{
    return text.start + pick(self, size_of(text));
}

static stretch any_token(mutator *self, stretch text, bool (*is_in)(char c))
{
    const char *start = any_place(self, text);
    while (start < text.end && !is_in(*start))
        start++;
    const char *end = start;
    while (end < text.end && is_in(*end))
        end++;
    while (start > text.start && start < text.end && is_in(start[-1]))
        start--;
    return (stretch){start, end};
}

/* The content of a quoted value. */
static stretch any_string(mutator *self, stretch text)
{
    for (const char *at = any_place(self, text); at + 2 < text.end; at++) {
        const char *quote = at + 1 + (at[1] == ' ');
        if ((*at == '=' || *at == ':') && *quote == '"')
            return (stretch){quote + 1, find_part(quote + 1, text.end, "\"")};
    }
    return (stretch){text.end, text.end};
}

/* Nodes: an XML element, a JSON member or item, or a YAML line with those that it indents. */

static stretch xml_node(const char *at, const char *end)
{
    while (at + 1 < end && !(*at == '<' && is_in_word(at[1])))
        at++;
    int depth = 0;
    for (const char *tag = at; tag + 1 < end; tag = find_part(tag + 1, end, "<")) {
        const char *close = find_part(tag + 1, end, ">");
        depth += tag[1] == '/' ? -1 : close[-1] != '/';
        if (depth <= 0 && close < end)
            return (stretch){at, close + 1};
    }
    return (stretch){end, end};
}

static stretch json_node(const char *at, const char *end)
{
    while (at < end && *at != '{' && *at != '[' && *at != ',')
        at++;
    const char *start = at < end ? at + 1 : end;
    while (start < end && isspace((unsigned char)*start))
        start++;
    int depth = 0;
    bool is_quoted = false;
    for (at = start; at < end; at++) {
        is_quoted ^= *at == '"' && at[-1] != '\\';
        depth += is_quoted ? 0 : (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (depth < 0 || (depth == 0 && !is_quoted && *at == ','))
            break;
    }
    return (stretch){start, at};
}

static const char *next_line(const char *at, const char *end)
{
    at = find_part(at, end, "\n");
    return at < end ? at + 1 : end;
}

/* The start of a document is less indented than anything in it. */
static int indent_of(const char *line, const char *end)
{
    const char *at = line;
    while (at < end && *at == ' ')
        at++;
    return at < end && *line == '-' ? -1 : (int)(at - line);
}

static stretch yaml_node(const char *at, const char *end)
{
    const char *start = next_line(at, end);
    at = next_line(start, end);
    while (at < end && indent_of(at, end) > indent_of(start, end))
        at = next_line(at, end);
    return (stretch){start, at};
}

static bool is_xml(stretch text)
{
    return size_of(text) && *text.start == '<';
}

static bool is_json(stretch text)
{
    return size_of(text) && (*text.start == '{' || *text.start == '[');
}

static stretch node_from(stretch text, const char *at)
{
    return is_xml(text)    ? xml_node(at, text.end)
           : is_json(text) ? json_node(at, text.end)
                           : yaml_node(at, text.end);
}

/* Most places lie in leaves, so half the time this looks on for something larger. */
static stretch any_node(mutator *self, stretch text)
{
    stretch node = node_from(text, any_place(self, text));
    for (size_t tries = pick(self, 2) * pick(self, 12); tries > 0; tries--) {
        stretch other = node_from(text, any_place(self, text));
        node = size_of(other) > size_of(node) ? other : node;
    }
    return node;
}

static stretch insert_node(mutator *self, stretch text, const char *at, stretch node, size_t times)
{
    stretch added = joined(self, node, whole(is_json(text) ? "," : ""));
    for (; times > 1 && size_of(added) < 8192; times /= 2)
        added = joined(self, added, added);
    return replaced(self, text, (stretch){at, at}, added);
}

/* Changes */

static stretch change_number(mutator *self, stretch text)
{
    stretch number =
        pick(self, 5) ? whole(unusual_number(self)) : any_token(self, self->donor, is_in_number);
    return replaced(self, text, any_token(self, text, is_in_number), number);
}

/* Sizes and positions come in pairs, and it often takes both to go wrong. */
static stretch change_two_numbers(mutator *self, stretch text)
{
    stretch number = whole(unusual_number(self));
    stretch first = any_token(self, text, is_in_number);
    stretch second = {first.end, first.end};
    while (second.start < text.end && !is_in_number(*second.start))
        second.start++;
    for (second.end = second.start; second.end < text.end && is_in_number(*second.end);)
        second.end++;
    stretch between = joined(self, number, (stretch){first.end, second.start});
    return replaced(self, text, (stretch){first.start, second.end}, joined(self, between, number));
}

static stretch change_word(mutator *self, stretch text)
{
    stretch word = pick(self, 3) ? whole(any_word(self)) : any_token(self, self->donor, is_in_word);
    return replaced(self, text, any_token(self, text, is_in_word), word);
}

static stretch change_string(mutator *self, stretch text)
{
    stretch old = any_string(self, text);
    size_t choice = pick(self, 4);
    return replaced(self, text, old,
                    choice == 0   ? mutate_bytes(self, old)
                    : choice == 1 ? any_string(self, self->donor)
                                  : unusual_text(self));
}

static stretch unusual_value(mutator *self)
{
    static const char *const values[] = {"null", "true", "false", "[]", "{}", "[{}]", "[1,2]"};
    size_t choice = pick(self, 3);
    if (choice == 0)
        return joined(self, joined(self, whole("\""), unusual_text(self)), whole("\""));
    return whole(choice == 1 ? unusual_number(self) : PICK_FROM(self, values));
}

/* In XML, which has no types to confuse, an attribute goes. */
static stretch change_type(mutator *self, stretch text)
{
    if (is_xml(text)) {
        stretch attribute = any_string(self, text);
        while (attribute.start > text.start && *--attribute.start != ' ') {
        }
        attribute.end += attribute.end < text.end;
        return replaced(self, text, attribute, whole(""));
    }
    stretch node = any_node(self, text);
    const char *colon = find_part(node.start, node.end, ":");
    if (colon < node.end && *node.start != '{' && *node.start != '[')
        node.start = colon + 1;
    stretch value = joined(self, whole(" "), unusual_value(self));
    return replaced(self, text, node, joined(self, value, whole(is_json(text) ? "" : "\n")));
}

static stretch add_key(mutator *self, stretch text)
{
    const char *key = any_word(self);
    stretch node = any_node(self, text);
    if (is_xml(text) && pick(self, 6) == 0)
        return insert_node(self, text, node.start, whole(tw_sprintf(self->arena, "<%s/>", key)), 1);
    stretch value = is_xml(text) ? unusual_text(self) : unusual_value(self);
    int length = (int)size_of(value);
    const char *at = node.start;
    const char *added = NULL;
    if (is_xml(text)) {
        for (at += at < node.end; at < node.end && is_in_word(*at);)
            at++;
        added = tw_sprintf(self->arena, " %s=\"%.*s\"", key, length, value.start);
    } else if (is_json(text)) {
        added = tw_sprintf(self->arena, "\"%s\":%.*s,", key, length, value.start);
    } else {
        added = tw_sprintf(self->arena, "%*s%s: %.*s\n", TW_MAX(indent_of(at, text.end), 0), "",
                           key, length, value.start);
    }
    return replaced(self, text, (stretch){at, at}, whole(added));
}

static stretch remove_node(mutator *self, stretch text)
{
    stretch node = any_node(self, text);
    if (is_json(text) && node.end < text.end && *node.end == ',') {
        node.end++;
    } else if (is_json(text)) {
        const char *before = node.start - 1;
        while (before > text.start && isspace((unsigned char)*before))
            before--;
        node.start = *before == ',' ? before : node.start;
    }
    return replaced(self, text, node, whole(""));
}

static stretch repeat_node(mutator *self, stretch text)
{
    stretch node = any_node(self, text);
    return insert_node(self, text, node.start, node, pick(self, 16) ? 1 : pick(self, 128));
}

/* It goes where a node starts as it does, if there is one. */
static stretch borrow_node(mutator *self, stretch text)
{
    stretch node = any_node(self, self->donor);
    const char *start = tw_copy_text(self->arena, node.start, TW_MIN(size_of(node), 7));
    MUST(start);
    const char *like = *start ? find_part(any_place(self, text), text.end, start) : text.end;
    const char *at = like < text.end && pick(self, 4) ? like : any_node(self, text).start;
    return insert_node(self, text, at, node, 1);
}

stretch mutate_token(mutator *self, stretch text)
{
    static stretch (*const changes[])(mutator * self, stretch text) = {
        change_number, change_number, change_two_numbers, change_word, change_string};
    return PICK_FROM(self, changes)(self, text);
}

stretch mutate_text(mutator *self, stretch text)
{
    static stretch (*const changes[])(mutator * self, stretch text) = {
        change_number, change_number, change_number, change_two_numbers,
        change_word,   change_string, change_string, change_type,
        add_key,       add_key,       remove_node,   remove_node,
        repeat_node,   borrow_node,   borrow_node};
    return PICK_FROM(self, changes)(self, text);
}
