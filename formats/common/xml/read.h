/* Reading XML piece by piece with libxml2's push parser. No DTD or entity is ever loaded. */
#ifndef TW_COMMON_XML_READ_H
#define TW_COMMON_XML_READ_H

#include "base/input.h"

typedef struct {
    const char *name; /* With its prefix, if it has one. */
    const char *value;
    /* Of the value, at which eight bytes may then be read however short it is. 0 for a namespace.
     */
    size_t length;
} tw_xml_attribute;

typedef struct {
    const char *name;
    const tw_xml_attribute *attributes; /* Namespace declarations too. */
    size_t attribute_count;
    int line;
} tw_xml_element;

/* What they are given is UTF-8, and valid during the call only. Text may come in many pieces.
 * But a name stays at its address, and no other name comes there, until the parse ends.
 * One that returns false stops the parser, which adds the file and line to the failure. */
typedef struct {
    bool (*start)(void *context, const tw_xml_element *element);
    bool (*text)(void *context, const char *text, size_t length);
    bool (*end)(void *context, const char *name);
    bool (*comment)(void *context, const char *text);
} tw_xml_handlers;

/* Reads `input` from the piece that it holds to its end. */
bool tw_xml_parse(tw_input *input, const tw_xml_handlers *handlers, void *context);

/* For probes: whether the start of a file is XML whose root has one of `names` (as in "a|b"). */
bool tw_xml_has_root(const char *bytes, size_t size, const char *names);

static inline bool tw_xml_is_space(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

#endif
