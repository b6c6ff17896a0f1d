/* Writing XML to a stream, an element to a line. Failures stick to the stream. */
#ifndef TW_COMMON_XML_WRITE_H
#define TW_COMMON_XML_WRITE_H

#include "base/stream.h"

typedef struct {
    tw_stream *stream;
    size_t depth;
    bool is_in_tag;  /* Attributes may still follow. */
    bool has_text;   /* The open element does, so white space would change it. */
    size_t replaced; /* Characters that XML cannot hold, which became U+FFFD. */
} tw_xml_out;

/* Writes the XML declaration. */
tw_xml_out tw_xml_out_make(tw_stream *stream);

void tw_xml_begin(tw_xml_out *out, const char *name);
void tw_xml_end(tw_xml_out *out, const char *name);
void tw_xml_put_attribute(tw_xml_out *out, const char *name, const char *value);

/* With "" it only ends the tag, and the caller then puts text on the stream. */
void tw_xml_put_text(tw_xml_out *out, const char *text);

/* Writes a child element that is XML already. */
void tw_xml_put_markup(tw_xml_out *out, const char *markup);

/* What stands for a character in text or in an attribute, or NULL if it stands for itself. */
const char *tw_xml_escape(char letter, bool is_in_attribute);

#endif
