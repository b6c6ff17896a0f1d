/* Values as text. Godot 3 has other names for its arrays, and blanks inside its brackets. */
#include <ctype.h>

#include "base/text.h"
#include "godot/write/home/draft.h"

static const char *or_empty(tw_godot_drafts *drafts, const char *text)
{
    drafts->has_failed |= !text;
    return text ? text : "";
}

const char *tw_godot_format_text(tw_godot_drafts *drafts, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    const char *text = tw_vsprintf(drafts->arena, format, list);
    va_end(list);
    return or_empty(drafts, text);
}

const char *tw_godot_take_text(tw_godot_drafts *drafts, tw_godot_text *text)
{
    const char *bytes = text->buffer.size ? text->buffer.bytes : "";
    bytes = text->has_failed ? NULL : tw_copy_string(drafts->arena, bytes);
    tw_godot_text_free(text);
    return or_empty(drafts, bytes);
}

const char *tw_godot_quote(tw_godot_drafts *drafts, const char *string)
{
    tw_godot_text text = tw_godot_text_make(drafts->arena);
    tw_godot_put_string(&text, string);
    return tw_godot_take_text(drafts, &text);
}

/* It serves names and paths, in which a backslash only stands before a quote or itself. */
const char *tw_godot_unquote(tw_godot_drafts *drafts, const char *text, size_t length)
{
    bool is_quoted = length >= 2 && *text == '"';
    char *plain = tw_copy_text(drafts->arena, text + is_quoted, length - (is_quoted ? 2 : 0));
    char *to = plain;
    for (const char *from = plain; plain && *from; from++) {
        from += *from == '\\' && from[1];
        *to++ = *from;
    }
    if (to)
        *to = 0;
    return or_empty(drafts, plain);
}

const char *tw_godot_spell_float(const tw_godot_draft *draft, double number)
{
    const char *digits = tw_godot_format_text(draft->drafts, "%.7g", number);
    return strpbrk(digits, ".e") ? digits : tw_godot_format_text(draft->drafts, "%s.0", digits);
}

const char *tw_godot_spell_call(const tw_godot_draft *draft, const char *type, const char *inner)
{
    if (!draft->file->is_godot_3)
        return tw_godot_format_text(draft->drafts, "%s(%s)", type, inner);
    const char *array = tw_after(type, "Packed");
    if (array && tw_equal(array, "Int32Array"))
        array = "IntArray";
    return tw_godot_format_text(draft->drafts, "%s%s( %s )", array ? "Pool" : "",
                                array ? array : type, inner);
}

const char *tw_godot_spell_numbers(const tw_godot_draft *draft, const char *type,
                                   const double *numbers, size_t count)
{
    tw_godot_text text = tw_godot_text_make(draft->drafts->arena);
    tw_godot_put_numbers(&text, "", numbers, count);
    if (!text.has_failed)
        tw_buffer_cut(&text.buffer, text.buffer.size - 1);
    const char *opened = tw_godot_take_text(draft->drafts, &text);
    return tw_godot_spell_call(draft, type, opened + (*opened == '('));
}

const char *tw_godot_spell_vector(const tw_godot_draft *draft, tw_point point)
{
    return tw_godot_spell_numbers(draft, "Vector2", (double[]){point.x, point.y}, 2);
}

const char *tw_godot_spell_points(const tw_godot_draft *draft, const tw_point_list *points)
{
    TW_LIST(double) numbers = {0};
    for (uint32_t i = 0; i < points->count; i++) {
        TW_GODOT_PUSH(draft->drafts, numbers, points->items[i].x);
        TW_GODOT_PUSH(draft->drafts, numbers, points->items[i].y);
    }
    return tw_godot_spell_numbers(draft, "PackedVector2Array", numbers.items, numbers.count);
}

const char *tw_godot_spell_array(const tw_godot_draft *draft, const tw_string_list *items)
{
    const char *blank = draft->file->is_godot_3 ? " " : "";
    tw_godot_text text = tw_godot_text_make(draft->drafts->arena);
    tw_godot_put(&text, "[%s", blank);
    for (uint32_t i = 0; i < items->count; i++)
        tw_godot_put(&text, "%s%s", i ? ", " : "", items->items[i]);
    tw_godot_put(&text, "%s]", blank);
    return tw_godot_take_text(draft->drafts, &text);
}

const char *tw_godot_spell_cells(const tw_godot_draft *draft, const tw_byte_list *bytes,
                                 bool are_bytes, const tw_godot_value *old)
{
    enum {
        FIRST_FORMAT_WITH_BASE64 = 4
    };
    const tw_godot_value_list *sections = &draft->file->sections;
    int32_t format = sections->count ? tw_godot_int(sections->items[0]->heading, "format", 0) : 0;
    tw_godot_text text = tw_godot_text_make(draft->drafts->arena);
    if (are_bytes && (old && old->file == draft->file && (old->items.count || old->numbers.count)
                          ? old->items.count > 0
                          : format >= FIRST_FORMAT_WITH_BASE64)) {
        tw_godot_put_bytes(&text, bytes->items, bytes->count);
        return tw_godot_take_text(draft->drafts, &text);
    }
    for (uint32_t i = 0; i < bytes->count; i += are_bytes ? 1 : 4) {
        uint32_t number = 0;
        for (uint32_t k = are_bytes ? 1 : 4; k-- > 0;)
            number = number << 8 | bytes->items[i + k];
        tw_godot_put(&text, "%s", i ? ", " : "");
        tw_godot_put_int(&text, (int64_t)(number ^ 0x80000000U) - 0x80000000);
    }
    return tw_godot_spell_call(draft, are_bytes ? "PackedByteArray" : "PackedInt32Array",
                               tw_godot_take_text(draft->drafts, &text));
}

const char *tw_godot_skip_token(const char *text)
{
    if (*text == ';')
        return text + strcspn(text, "\n");
    if (*text != '"')
        return text + 1;
    for (text++; *text && *text != '"';)
        text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text == '"');
}

/* The end of the call whose name ends at `at`, or NULL if it is no call with one plain argument. */
static const char *read_argument(tw_godot_drafts *drafts, const char *at, const char **argument)
{
    at += strspn(at, " ");
    TW_CHECK(*at == '(');
    const char *start = at + 1 + strspn(at + 1, " ");
    const char *end =
        *start == '"' ? tw_godot_skip_token(start) : start + strspn(start, "0123456789");
    *argument = tw_godot_unquote(drafts, start, (size_t)(end - start));
    end += strspn(end, " ");
    return *end == ')' ? end + 1 : NULL;
}

const char *tw_godot_rewrite_calls(tw_godot_drafts *drafts, const char *text, const char *name,
                                   tw_godot_rewriter *rewrite, void *user)
{
    if (!strstr(text, name))
        return text;
    tw_godot_text result = tw_godot_text_make(drafts->arena);
    const char *copied = text;
    for (const char *at = text; *at; at = tw_godot_skip_token(at)) {
        const char *argument = NULL;
        bool is_named = tw_starts_with(at, name) && (at == text || !isalnum((unsigned char)at[-1]));
        const char *end = is_named ? read_argument(drafts, at + strlen(name), &argument) : NULL;
        const char *replacement = end ? rewrite(user, argument) : NULL;
        if (replacement) {
            tw_godot_put(&result, "%.*s%s", (int)(at - copied), copied, replacement);
            copied = end;
        }
    }
    if (copied == text)
        return text;
    tw_godot_put(&result, "%s", copied);
    return tw_godot_take_text(drafts, &result);
}
