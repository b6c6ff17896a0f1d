/* One level of the text of an XML or JSON file, with every byte accounted for. The text has been
 * through a real parser, so nothing is checked here but its bounds. */
#ifndef TW_IO_OUTLINE_H
#define TW_IO_OUTLINE_H

#include <string.h>

#include "base/arena.h"

typedef struct {
    const char *start;
    size_t size;
} tw_slice;

static inline bool tw_slices_equal(tw_slice a, tw_slice b)
{
    return a.size == b.size && (!a.start || !b.start || memcmp(a.start, b.start, a.size) == 0);
}

typedef enum {
    TW_SYNTAX_FILE,
    TW_SYNTAX_ELEMENT, /* Its parts are its attributes, and then its content. */
    TW_SYNTAX_CONTENT, /* From the end of a start tag to the end of the element. */
    TW_SYNTAX_JSON,
    TW_SYNTAX_WORD /* It has no parts. */
} tw_syntax;

/* An attribute, a child element, a comment, a member or an item. */
typedef struct {
    tw_slice gap;  /* Since the part before, with any comma. */
    tw_slice head; /* As in `name=` or `"name": `. */
    tw_slice value;
    tw_slice name; /* Of the attribute, element or member. */
    tw_syntax syntax;
} tw_part;

/* Text and lists of numbers have no parts, since a layer may have millions of those. */
typedef struct {
    tw_slice open, close;
    TW_LIST(tw_part) parts;
    bool has_keys; /* Names tell its parts apart. */
    bool has_commas;
} tw_text_outline;

bool tw_make_outline(tw_arena *arena, const tw_part *whole, tw_text_outline *outline);

/* The value of the id, name or link of an element or object. Its size is 0 if there is none. */
bool tw_find_identity(tw_arena *arena, const tw_part *part, tw_slice *identity);

/* Whether two files are the same but for XML elements whose text is a list of numbers, as cells
 * are. Each has a 0 after it, and none within. */
bool tw_differ_only_in_lists(tw_slice first, tw_slice second);

#endif
