/* Changes to Godot's text, which is sections of lines. As in mutate_text.c, nothing is parsed. */
#include <string.h>

#include "base/codec.h"
#include "mutate.h"

static stretch whole(const char *text)
{
    return stretch_of(text, strlen(text));
}

/* From the next `opening` after a random place up to the one after it. */
static stretch any_part(mutator *self, stretch text, const char *opening)
{
    const char *start = find_part(text.start + pick(self, size_of(text)), text.end, opening);
    return (stretch){start, start < text.end ? find_part(start + 1, text.end, opening) : start};
}

static stretch any_line_or_section(mutator *self, stretch text)
{
    return any_part(self, text, pick(self, 3) ? "\n" : "\n[");
}

static stretch value_of(stretch line)
{
    const char *sign = find_part(line.start, line.end, " = ");
    return (stretch){sign < line.end ? sign + strlen(" = ") : sign, line.end};
}

static stretch unusual_value(mutator *self)
{
    static const char *const values[] = {"null",
                                         "true",
                                         "false",
                                         "1",
                                         "2",
                                         "-inf",
                                         "[]",
                                         "{\"a\": [1], 2: {}}",
                                         "&\"a\"",
                                         "Vector2(-1, 2)",
                                         "Vector2i(3, 2)",
                                         "Rect2(0, 0, 8, 8)",
                                         "Color(1, 0, 1, 0.5)",
                                         "Transform2D(0, 1, -1, 0, 2, 3)",
                                         "NodePath(\"..\")",
                                         "ExtResource(\"1\")",
                                         "SubResource(1)",
                                         "Object(Node, \"a\": 1)",
                                         "PackedVector2Array(0, 0, 8, 0, 8, 8)"};
    size_t choice = pick(self, 4);
    return choice == 0   ? value_of(any_part(self, self->donor, "\n"))
           : choice == 1 ? unusual_text(self)
                         : whole(PICK_FROM(self, values));
}

/* The key is a word of the dictionary, after the start of a neighbour's key, as in "0:0/0/". */
static stretch add_line(mutator *self, stretch text)
{
    stretch line = any_part(self, text, "\n");
    stretch start = {line.start, value_of(line).start};
    while (start.end > start.start && start.end[-1] != '/')
        start.end--;
    stretch key = joined(self, size_of(start) ? start : whole("\n"), whole(any_word(self)));
    return replaced(self, text, (stretch){line.end, line.end},
                    joined(self, joined(self, key, whole(" = ")), unusual_value(self)));
}

static stretch change_value(mutator *self, stretch text)
{
    return replaced(self, text, value_of(any_part(self, text, "\n")), unusual_value(self));
}

static stretch remove_part(mutator *self, stretch text)
{
    return replaced(self, text, any_line_or_section(self, text), whole(""));
}

static stretch borrow_part(mutator *self, stretch text)
{
    stretch part = any_line_or_section(self, pick(self, 3) ? self->donor : text);
    const char *at = any_line_or_section(self, text).start;
    return replaced(self, text, (stretch){at, at}, part);
}

/* Godot 4.3 writes a layer's cells in base64. */
static stretch change_cells(mutator *self, stretch text)
{
    static const char opening[] = "PackedByteArray(\"";
    static tw_stream spelled;
    stretch base64 = any_part(self, text, opening);
    base64.start += TW_MIN(strlen(opening), size_of(base64));
    base64.end = find_part(base64.start, base64.end, "\"");
    size_t size = 0;
    size_t room = TW_BASE64_BOUND(size_of(base64));
    uint8_t *bytes = tw_alloc(self->arena, room, 1);
    MUST(bytes);
    if (size_of(base64) == 0 || room > sizeof spelled.bytes / 2 ||
        !tw_base64_decode(&(tw_job){0}, &(tw_base64){0}, base64.start, size_of(base64), bytes, room,
                          &size))
        return mutate_text(self, text);
    stretch cells = mutate_binary(self, stretch_of((char *)bytes, size));
    spelled.used = 0;
    tw_put_base64(&spelled, cells.start, size_of(cells));
    return replaced(self, text, base64, stretch_of(spelled.bytes, spelled.used));
}

stretch mutate_godot(mutator *self, stretch text)
{
    static stretch (*const changes[])(mutator * self, stretch text) = {
        mutate_token, mutate_token, mutate_token, mutate_token, add_line,    add_line,
        change_value, remove_part,  borrow_part,  borrow_part,  change_cells};
    return PICK_FROM(self, changes)(self, text);
}
