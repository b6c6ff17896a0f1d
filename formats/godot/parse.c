/* The syntax of Godot's text resources. */
#include <ctype.h>
#include <math.h>

#include "base/mishap.h"
#include "base/text.h"
#include "base/utf8.h"
#include "godot/text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define BLANKS " \t\r\n"

enum {
    FIRST_GODOT_4_FORMAT = 3,
    NEWEST_FORMAT = 4
};

typedef struct {
    tw_job *job;
    tw_arena *arena;
    tw_godot_file *file;
    const char *at;
} parser;

static tw_godot_value *parse_value(parser *state, size_t depth);

static const char *skip_space(const char *at)
{
    for (at += strspn(at, BLANKS); *at == ';'; at += strspn(at, BLANKS))
        at += strcspn(at, "\n");
    return at;
}

static const char *first_heading(const char *bytes)
{
    return skip_space(tw_starts_with(bytes, BYTE_ORDER_MARK) ? bytes + 3 : bytes);
}

bool tw_godot_is_text(const char *bytes)
{
    const char *at = first_heading(bytes);
    return tw_starts_with(at, "[gd_scene") || tw_starts_with(at, "[gd_resource");
}

bool tw_godot_is_binary(const char *bytes)
{
    return tw_starts_with(bytes, "RSRC") || tw_starts_with(bytes, "RSCC");
}

static char peek(parser *state)
{
    state->at = skip_space(state->at);
    return *state->at;
}

static bool take(parser *state, char sign)
{
    TW_CHECK(peek(state) == sign);
    state->at++;
    return true;
}

static bool refuse(const parser *state, const char *expected)
{
    if (!*state->at)
        return tw_fail(state->job, TW_ERROR_INVALID,
                       "the file ends where %s was expected, so it may be cut short", expected);
    return tw_fail(state->job, TW_ERROR_INVALID, "%s was expected", expected);
}

static size_t offset(const parser *state)
{
    return (size_t)(state->at - state->file->bytes);
}

static tw_godot_value *begin_value(parser *state, tw_godot_kind kind)
{
    tw_godot_value value = {kind, "", "", .file = state->file, .start = offset(state)};
    return tw_copy(state->arena, &value, 1, sizeof value);
}

static const char *parse_word(parser *state, const char *expected)
{
    peek(state);
    const char *start = state->at;
    while (isalnum((unsigned char)*state->at) || *state->at == '_')
        state->at++;
    TW_CHECK(state->at > start || refuse(state, expected));
    return tw_copy_text(state->arena, start, (size_t)(state->at - start));
}

static bool parse_digits(parser *state, int count, uint32_t *code)
{
    *code = 0;
    for (int i = 0; i < count; i++, state->at++) {
        int digit = tolower((unsigned char)*state->at);
        TW_CHECK(isxdigit(digit) || refuse(state, "a hexadecimal digit"));
        *code = *code << 4 | (uint32_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return true;
}

/* What follows \u or \U. A pair of surrogates is one character. */
static bool parse_code(parser *state, int digits, char **to)
{
    uint32_t code = 0;
    uint32_t low = 0;
    TW_CHECK(parse_digits(state, digits, &code));
    if (code >> 10 == 0xD800 >> 10 && tw_starts_with(state->at, "\\u")) {
        state->at += 2;
        TW_CHECK(parse_digits(state, 4, &low));
        code = low >> 10 == 0xDC00 >> 10 ? 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF)) : 0;
    }
    if (code == 0 || code > 0x10FFFF || code >> 11 == 0xD800 >> 11)
        return refuse(state, "the code of a character");
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int rest = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *(*to)++ = (char)(leads[rest] | code >> 6 * rest);
    while (rest-- > 0)
        *(*to)++ = (char)(0x80 | (code >> 6 * rest & 0x3F));
    return true;
}

static bool parse_escape(parser *state, char **to)
{
    static const char letters[] = "btnfr";
    char sign = *state->at++;
    if (sign == 'u' || sign == 'U')
        return parse_code(state, sign == 'u' ? 4 : 6, to);
    const char *letter = strchr(letters, sign);
    *(*to)++ = (char)(letter ? "\b\t\n\f\r"[letter - letters] : sign);
    return true;
}

static const char *parse_string(parser *state)
{
    const char *end = ++state->at;
    while (*end && *end != '"')
        end += *end == '\\' && end[1] ? 2 : 1;
    TW_CHECK(*end || tw_fail(state->job, TW_ERROR_INVALID,
                             "a string has no closing quote, so the file may be cut short"));
    char *text = tw_alloc(state->arena, (size_t)(end - state->at) + 1, 1);
    TW_CHECK(text);
    for (char *to = text; state->at < end;) {
        char sign = *state->at++;
        if (sign == '\\')
            TW_CHECK(parse_escape(state, &to));
        else if (sign != '\r' || *state->at != '\n')
            *to++ = sign;
    }
    state->at++;
    return text;
}

static bool starts_number(const char *at)
{
    return isdigit((unsigned char)at[*at == '-']);
}

static double parse_number(parser *state)
{
    char *end = NULL;
    double number = strtod(state->at, &end);
    state->at = end;
    return number;
}

static bool parse_argument(parser *state, tw_godot_value *owner, size_t depth)
{
    bool is_constructor = owner->kind == TW_GODOT_CONSTRUCTOR;
    if (is_constructor && starts_number(state->at)) {
        double number = parse_number(state);
        return TW_PUSH(state->arena, owner->numbers, number);
    }
    tw_godot_value *item = parse_value(state, depth);
    TW_CHECK(item);
    if (is_constructor && item->kind == TW_GODOT_FLOAT)
        return TW_PUSH(state->arena, owner->numbers, item->number);
    /* Dictionaries have keys, and so has Object(Class, "key": value). */
    if (owner->kind != TW_GODOT_ARRAY && take(state, ':')) {
        const char *key =
            item->kind == TW_GODOT_STRING ? item->text : tw_godot_spelling(state->arena, item);
        item = key ? parse_value(state, depth) : NULL;
        TW_CHECK(item);
        item->key = key;
    } else if (owner->kind == TW_GODOT_DICTIONARY) {
        return refuse(state, "a colon");
    }
    return TW_PUSH(state->arena, owner->items, item);
}

static bool parse_items(parser *state, tw_godot_value *owner, char closer, size_t depth)
{
    TW_CHECK(tw_check_syntax_depth(state->job, ++depth));
    while (!take(state, closer)) {
        TW_CHECK(parse_argument(state, owner, depth));
        TW_CHECK(take(state, ',') || peek(state) == closer ||
                 refuse(state, "a comma or a closing bracket"));
    }
    return true;
}

static bool parse_constructor(parser *state, tw_godot_value *value, size_t depth)
{
    value->kind = TW_GODOT_CONSTRUCTOR;
    bool is_typed = *state->at == '[';
    if (is_typed) {
        tw_godot_value types = {TW_GODOT_ARRAY};
        state->at++;
        TW_CHECK(parse_items(state, &types, ']', depth));
    }
    TW_CHECK((take(state, '(') || refuse(state, "a bracket")) &&
             parse_items(state, value, ')', depth));
    /* Array[int]([1]) is the array within. */
    if (is_typed && value->items.count == 1) {
        size_t start = value->start;
        *value = *value->items.items[0];
        value->start = start;
    }
    return true;
}

static bool parse_named(parser *state, tw_godot_value *value, size_t depth)
{
    bool is_negative = take(state, '-');
    const char *word = parse_word(state, "a value");
    TW_CHECK(word);
    if (tw_equal(word, "true") || tw_equal(word, "false")) {
        value->kind = TW_GODOT_BOOL;
        value->number = *word == 't';
    } else if (tw_equal(word, "inf") || tw_equal(word, "inf_neg") || tw_equal(word, "nan")) {
        value->kind = TW_GODOT_FLOAT;
        value->number = *word == 'n' ? NAN : is_negative || word[3] ? -INFINITY : INFINITY;
    } else if (!tw_equal(word, "null") && !tw_equal(word, "nil")) {
        value->text = word;
        state->at += strspn(state->at, " \t");
        if (*state->at == '(' || *state->at == '[')
            return parse_constructor(state, value, depth);
        /* Only a type stands alone, and only within brackets. */
        value->kind = TW_GODOT_STRING;
        return depth > 0 || refuse(state, "a value");
    }
    return true;
}

static bool parse_content(parser *state, tw_godot_value *value, size_t depth)
{
    const char *start = state->at;
    if (*start == '"' || ((*start == '&' || *start == '^' || *start == '@') && start[1] == '"')) {
        state->at += *start != '"';
        value->kind = TW_GODOT_STRING;
        value->text = parse_string(state);
        return value->text != NULL;
    }
    if (*start == '[' || *start == '{') {
        state->at++;
        value->kind = *start == '[' ? TW_GODOT_ARRAY : TW_GODOT_DICTIONARY;
        return parse_items(state, value, *start == '[' ? ']' : '}', depth);
    }
    if (*start == '#') {
        state->at++;
        value->kind = TW_GODOT_STRING;
        const char *digits = parse_word(state, "a colour");
        value->text = digits ? tw_sprintf(state->arena, "#%s", digits) : NULL;
        return value->text != NULL;
    }
    if (!starts_number(start))
        return parse_named(state, value, depth);
    value->number = parse_number(state);
    bool is_whole = start + 1 + strspn(start + 1, "0123456789") == state->at;
    value->kind = is_whole ? TW_GODOT_INT : TW_GODOT_FLOAT;
    return true;
}

static tw_godot_value *parse_value(parser *state, size_t depth)
{
    peek(state);
    tw_godot_value *value = begin_value(state, TW_GODOT_NULL);
    TW_CHECK(value && parse_content(state, value, depth));
    value->end = offset(state);
    return value;
}

static bool parse_assignment(parser *state, tw_godot_value *owner, const char *key)
{
    TW_CHECK(key && (take(state, '=') || refuse(state, "an equals sign")));
    tw_godot_value *value = parse_value(state, 0);
    TW_CHECK(value);
    value->key = key;
    owner->end = value->end;
    return TW_PUSH(state->arena, owner->items, value);
}

static const char *parse_key(parser *state)
{
    if (*state->at == '"')
        return parse_string(state);
    const char *start = state->at;
    /* Only here is a row of = a conflict's marker: in a string it may be an ornament. */
    TW_CHECK(!tw_is_conflict_marker(start, strcspn(start, "\n") + 1) ||
             tw_fail_on_conflict(state->job, *start));
    const char *end = start + strcspn(start, "=\n");
    while (end > start && strchr(BLANKS, end[-1]))
        end--;
    state->at = end;
    return tw_copy_text(state->arena, start, (size_t)(end - start));
}

static tw_godot_value *parse_section(parser *state)
{
    tw_godot_value *section = begin_value(state, TW_GODOT_SECTION);
    TW_CHECK(section);
    section->heading = begin_value(state, TW_GODOT_DICTIONARY);
    TW_CHECK(section->heading && take(state, '['));
    section->text = parse_word(state, "the name of a section");
    TW_CHECK(section->text);
    while (!take(state, ']'))
        TW_CHECK(parse_assignment(state, section->heading, parse_word(state, "an attribute")));
    section->end = section->heading->end = offset(state);
    while (peek(state) && *state->at != '[')
        TW_CHECK(parse_assignment(state, section, parse_key(state)));
    return section;
}

static bool add_section(parser *state, tw_godot_value *section)
{
    tw_godot_file *file = state->file;
    TW_CHECK(section && TW_PUSH(state->arena, file->sections, section));
    if (tw_equal(section->text, "resource"))
        file->resource = section;
    bool is_external = tw_equal(section->text, "ext_resource");
    const tw_godot_value *id = tw_godot_get(section->heading, "id");
    if (!id || (!is_external && !tw_equal(section->text, "sub_resource")))
        return true;
    const char *key = id->kind == TW_GODOT_STRING ? id->text : tw_godot_spelling(state->arena, id);
    return key && tw_table_put(state->arena, is_external ? &file->external : &file->internal, key,
                               section);
}

static bool parse_sections(parser *state, size_t size)
{
    tw_godot_file *file = state->file;
    state->at = file->bytes + tw_utf8_span(file->bytes, size);
    if (offset(state) < size)
        return tw_fail(state->job, TW_ERROR_INVALID,
                       "this is not UTF-8 text, as Godot needs; save the file as UTF-8");
    state->at = first_heading(file->bytes);
    TW_CHECK(tw_godot_is_text(file->bytes) || refuse(state, "[gd_scene] or [gd_resource]"));
    do
        TW_CHECK(add_section(state, parse_section(state)));
    while (peek(state));
    int32_t format = tw_godot_int(file->sections.items[0]->heading, "format", 1);
    file->is_godot_3 = format < FIRST_GODOT_4_FORMAT;
    if (format > NEWEST_FORMAT)
        tw_warn(state->job, TW_WARNING_NEWER_VERSION, file->path, 1,
                "Godot's format %d is newer than format %d, the newest known", format,
                NEWEST_FORMAT);
    /* The format has no closing mark, but Godot ends every line. */
    if (file->bytes[size - 1] != '\n')
        tw_warn(state->job, TW_WARNING_CUT_FILE, file->path, 1,
                "%s ends in the middle of a line, so it may be cut short", file->path);
    return true;
}

tw_godot_file *tw_godot_parse_text(tw_job *job, const char *path, const char *bytes, size_t size)
{
    tw_godot_file *file = tw_alloc(&job->scratch, 1, sizeof *file);
    TW_CHECK(file);
    file->path = tw_copy_string(&job->scratch, path);
    file->bytes = tw_copy_text(&job->scratch, bytes, size);
    TW_CHECK(file->path && file->bytes);
    parser state = {job, &job->scratch, file};
    if (parse_sections(&state, size))
        return file;
    tw_godot_locate(job, &(tw_godot_value){.file = file, .start = offset(&state)});
    return NULL;
}

tw_godot_file *tw_godot_parse(tw_input *input)
{
    tw_job *job = input->job;
    TW_CHECK(tw_input_hold(input, input->size) && tw_expect_content(input));
    if (tw_godot_is_binary(input->held.bytes)) {
        tw_fail(job, TW_ERROR_UNSUPPORTED,
                "this Godot file is binary; open it in Godot and use Save As with the extension "
                ".tscn for a scene, or .tres for a resource");
        tw_locate(job, "%s", input->path);
        return NULL;
    }
    TW_CHECK(tw_expect_merged_content(input, "<>"));
    return tw_godot_parse_text(job, input->path, input->held.bytes, input->held.size);
}
