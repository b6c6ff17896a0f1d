#include "common/xml/read.h"

#include <libxml/parser.h>

#include "base/mishap.h"
#include "base/names.h"
#include "base/speed.h"
#include "base/system.h"
#include "base/text.h"
#include "common/xml/line_ends.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError *error_pointer;
#else
typedef xmlError *error_pointer;
#endif

#define WRONG_ENCODING                                                                             \
    "the text is not in the encoding that the file declares, or UTF-8 if it declares none; "       \
    "correct the encoding=\"...\" in its first line"

/* libxml2 hands over attributes as five pointers each, and namespaces as two. */
enum {
    LOCAL_NAME,
    PREFIX,
    VALUE_START = 3,
    VALUE_END,
    ATTRIBUTE_POINTERS
};

enum {
    SIGNATURE_SIZE = 4, /* libxml2 wants these bytes first. */
    PROBE_PIECE = 256,
    SHORT_VALUE = 32,
    FIRST_ROOM = 256
};

typedef struct {
    tw_input *input;
    const tw_xml_handlers *handlers;
    void *context;
    xmlParserCtxt *xml;
    tw_xml_line_ends line_ends;
    tw_buffer piece;      /* With its line ends normalised. */
    tw_buffer attributes; /* Of the current element. */
    tw_buffer values;     /* Their text. */
    size_t depth, deepest;
    bool has_root;
    bool is_at_end;
    bool has_failed;
} parser;

static void stop_at(parser *self, int line)
{
    self->has_failed = true;
    tw_locate(self->input->job, "%s: line %d", self->input->path, line);
}

static void stop(parser *self)
{
    stop_at(self, self->xml->input->line);
    xmlStopParser(self->xml);
}

static const char *full_name(const parser *self, const xmlChar *prefix, const xmlChar *name)
{
    return (const char *)(prefix ? xmlDictQLookup(self->xml->dict, prefix, name) : name);
}

static bool list_namespaces(const parser *self, tw_xml_attribute *list, size_t count,
                            const xmlChar **namespaces)
{
    const xmlChar *keyword = (const xmlChar *)"xmlns";
    for (size_t i = 0; i < count; i++, namespaces += 2) {
        list[i].name = namespaces[0] ? full_name(self, keyword, namespaces[0]) : "xmlns";
        list[i].value = namespaces[1] ? (const char *)namespaces[1] : "";
        list[i].length = 0;
        TW_CHECK(list[i].name);
    }
    return true;
}

/* A buffer that is used only for its room. */
static inline void *room_in(tw_buffer *buffer, size_t size)
{
    return size < buffer->size || tw_buffer_extend(buffer, size + FIRST_ROOM) ? buffer->bytes
                                                                              : NULL;
}

static size_t size_of_values(size_t count, const xmlChar **attributes)
{
    size_t size = count;
    for (size_t i = 0; i < count; i++, attributes += ATTRIBUTE_POINTERS)
        size += (size_t)(attributes[VALUE_END] - attributes[VALUE_START]);
    return size;
}

/* Values point into the parser's input, so they are copied to end with a 0. Nearly all are short,
 * and a copy of a fixed size takes no call. False if there is no room for them. */
static inline bool try_listing_attributes(parser *self, tw_xml_attribute *list, size_t count,
                                          const xmlChar **attributes)
{
    const uintptr_t base = (uintptr_t)self->xml->input->base;
    const uintptr_t end = (uintptr_t)self->xml->input->end;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const xmlChar **attribute = attributes + i * ATTRIBUTE_POINTERS;
        const xmlChar *value = attribute[VALUE_START];
        size_t length = (size_t)(attribute[VALUE_END] - value);
        TW_CHECK(used + length + SHORT_VALUE <= self->values.size);
        char *text = self->values.bytes + used;
        if (TW_TAKES_SHORTCUTS && length <= SHORT_VALUE && (uintptr_t)value >= base &&
            (uintptr_t)value + SHORT_VALUE <= end)
            memcpy(text, value, SHORT_VALUE);
        else
            memcpy(text, value, length);
        text[length] = 0;
        used += length + 1;
        list[i] = (tw_xml_attribute){full_name(self, attribute[PREFIX], attribute[LOCAL_NAME]),
                                     text, length};
        TW_CHECK(list[i].name);
    }
    return true;
}

static bool list_attributes(parser *self, tw_xml_attribute *list, size_t count,
                            const xmlChar **attributes)
{
    for (bool has_grown = false; !try_listing_attributes(self, list, count, attributes);
         has_grown = true)
        TW_CHECK(!has_grown &&
                 room_in(&self->values, size_of_values(count, attributes) + SHORT_VALUE));
    return true;
}

/* A DTD's default would be copied to every element, which makes a small file a huge one. */
static bool check_element(parser *self, int defaulted_count)
{
    tw_job *job = self->input->job;
    if (defaulted_count > 0)
        return tw_fail(job, TW_ERROR_INVALID, "an attribute comes from a DTD, which is never used");
    if (self->depth <= self->deepest)
        return true;
    self->deepest = self->depth;
    return tw_check_syntax_depth(job, self->depth);
}

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    (void)uri;
    parser *self = user;
    if (self->has_failed)
        return;
    self->depth++;
    self->has_root = true;
    size_t count = (size_t)namespace_count + (size_t)attribute_count;
    tw_xml_attribute *list = room_in(&self->attributes, count * sizeof *list);
    tw_xml_element element = {full_name(self, prefix, name), list, count, self->xml->input->line};
    if (!list || !element.name || !check_element(self, defaulted_count) ||
        !list_namespaces(self, list, (size_t)namespace_count, namespaces) ||
        !list_attributes(self, list + namespace_count, (size_t)attribute_count, attributes) ||
        !self->handlers->start(self->context, &element))
        stop(self);
}

static void on_end(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)uri;
    parser *self = user;
    if (self->has_failed)
        return;
    self->depth--;
    const char *full = full_name(self, prefix, name);
    if (!full || !self->handlers->end(self->context, full))
        stop(self);
}

/* Only text that was refused is searched, since a property may hold a row of signs. The parser is
 * at the end of the text. */
static void stop_in_text(parser *self, const char *text, size_t length)
{
    tw_job *job = self->input->job;
    int line = self->xml->input->line;
    size_t at = 0;
    while (at < length && !tw_is_conflict_marker(text + at, length - at))
        at++;
    if (at < length && job->error.code == TW_ERROR_INVALID) {
        tw_forgive(job);
        tw_fail_on_conflict(job, text[at]);
        for (; at < length; at++)
            line -= text[at] == '\n';
    }
    stop_at(self, line);
}

/* Stopping the parser would free the text that it is in the middle of, so it runs on unheard. */
static void on_text(void *user, const xmlChar *text, int length)
{
    parser *self = user;
    if (self->has_failed || self->depth == 0)
        return;
    if (!self->handlers->text(self->context, (const char *)text, (size_t)length))
        stop_in_text(self, (const char *)text, (size_t)length);
}

static void on_comment(void *user, const xmlChar *text)
{
    parser *self = user;
    if (!self->has_failed && !self->handlers->comment(self->context, (const char *)text))
        stop_at(self, self->xml->input->line);
}

/* The parser stops at the first of a marker's signs, or just after it. */
static bool is_at_conflict_marker(const parser *self)
{
    const xmlParserInput *text = self->xml ? self->xml->input : NULL;
    TW_CHECK(text && text->cur);
    const char *at = (const char *)text->cur;
    size_t left = (size_t)(text->end - text->cur);
    return tw_is_conflict_marker(at, left) ||
           (text->cur > text->base && tw_is_conflict_marker(at - 1, left + 1));
}

/* From 2.12 on, libxml2 obeys encoding="utf-16" over narrower text, and trips over what it makes of
 * the rest of that line. */
static bool is_declaration_garbled(const parser *self, error_pointer error)
{
    return !self->has_root && error->code == XML_ERR_SPACE_REQUIRED &&
           *self->xml->input->cur >= 0x80;
}

static const char *explain(const parser *self, error_pointer error)
{
    if (error->code == XML_ERR_INVALID_ENCODING || strstr(error->message, "not proper UTF-8") ||
        is_declaration_garbled(self, error))
        return WRONG_ENCODING;
    if (error->code == XML_ERR_DOCUMENT_EMPTY && self->xml->input->cur < self->xml->input->end)
        return "the file does not start as XML does";
    if (error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
        strstr(error->message, "EntityRef: no name"))
        return "an & in XML must be written as &amp;";
    if (self->is_at_end && (self->depth > 0 || !self->has_root))
        return "the file ends before the XML is complete";
    return error->message;
}

static void on_error(void *user, error_pointer error)
{
    parser *self = user;
    if (self->has_failed || error->level < XML_ERR_ERROR || error->domain == XML_FROM_NAMESPACE)
        return;
    if (error->code == XML_ERR_NO_MEMORY || !error->message) {
        self->has_failed = true;
        return;
    }
    const char *cause = explain(self, error);
    if (is_at_conflict_marker(self))
        tw_fail_on_conflict(self->input->job, (char)*self->xml->input->cur);
    else
        tw_fail(self->input->job, TW_ERROR_INVALID, "%.*s", (int)strcspn(cause, "\n"), cause);
    stop_at(self, error->line);
}

/* libxml2 takes quadratic time over the attributes of a tag, once it has all of it. So those of a
 * tag that it is still waiting for the end of are counted. */
static bool check_waiting_tag(const parser *self)
{
    const size_t most = 1000;
    const xmlParserInput *input = self->xml->input;
    if (!input || input->end - input->cur < 2 || input->cur[0] != '<' ||
        strchr("!?", input->cur[1]))
        return true;
    size_t count = 0;
    for (const xmlChar *at = input->cur; at < input->end; at++) {
        if (*at != '"' && *at != '\'')
            continue;
        at = memchr(at + 1, *at, (size_t)(input->end - at - 1));
        if (!at)
            break;
        count++;
    }
    return count <= most ||
           tw_fail(self->input->job, TW_ERROR_LIMIT, "an element has over %zu attributes", most);
}

static bool feed(parser *self, const char *bytes, size_t size)
{
    if (self->line_ends.follows_cr || memchr(bytes, '\r', size)) {
        TW_CHECK(tw_xml_normalise_line_ends(&self->line_ends, bytes, size, &self->piece));
        bytes = self->piece.bytes;
        size = self->piece.size;
    }
    int status = xmlParseChunk(self->xml, bytes, (int)size, self->is_at_end);
    /* In older versions, a failure to decode does not reach on_error. */
    if (status != XML_ERR_OK && !self->has_failed) {
        tw_fail(self->input->job, TW_ERROR_INVALID, WRONG_ENCODING);
        stop_at(self, self->xml->input ? self->xml->input->line : 1);
    }
    if (!self->has_failed && !check_waiting_tag(self))
        stop_at(self, self->xml->input->line);
    return !self->has_failed;
}

static bool feed_all(parser *self)
{
    const tw_buffer *held = &self->input->held;
    for (size_t at = SIGNATURE_SIZE; held->size > 0; at = 0) {
        for (; at < held->size; at += TW_INPUT_PIECE)
            TW_CHECK(feed(self, held->bytes + at, TW_MIN(held->size - at, TW_INPUT_PIECE)));
        TW_CHECK(tw_input_advance(self->input));
    }
    self->is_at_end = true;
    return feed(self, "", 0);
}

static void stay_silent(void *user, const char *format, ...)
{
    (void)user;
    (void)format;
}

typedef struct {
    xmlGenericErrorFunc function;
    void *context;
} error_handler;

/* libxml2 prints decoding errors past the parser's handler, through one of the thread's own. */
static error_handler enter_libxml(void)
{
    /* A lock, because race detectors do not see the order that pthread_once gives. */
    static tw_lock lock = {TW_UNLOCKED};
    tw_system_lock(&lock);
    xmlInitParser();
    tw_system_unlock(&lock);

    error_handler callers = {xmlGenericError, xmlGenericErrorContext};
    xmlSetGenericErrorFunc(NULL, stay_silent);
    return callers;
}

static void leave_libxml(error_handler callers, xmlParserCtxt *xml)
{
    if (xml)
        xmlFreeDoc(xml->myDoc); /* Made for entity declarations, even without a tree. */
    xmlFreeParserCtxt(xml);
    xmlSetGenericErrorFunc(callers.context, callers.function);
}

/* It has had the first bytes, up to SIGNATURE_SIZE. */
static xmlParserCtxt *new_parser(xmlSAXHandler *sax, void *user, const char *bytes, size_t size)
{
    xmlParserCtxt *xml =
        xmlCreatePushParserCtxt(sax, user, bytes, (int)TW_MIN(size, SIGNATURE_SIZE), NULL);
    /* An editor that saves a file as Unicode marks it so, but leaves what its first line declares.
     * No XML starts with such a byte but a byte order mark's. */
    bool is_marked = size > 0 && (unsigned char)*bytes >= 0xEF;
    if (xml)
        xmlCtxtUseOptions(xml, XML_PARSE_NOENT | XML_PARSE_NONET |
                                   (is_marked ? XML_PARSE_IGNORE_ENC : 0));
    return xml;
}

bool tw_xml_parse(tw_input *input, const tw_xml_handlers *handlers, void *context)
{
    TW_CHECK(tw_expect_content(input));
    /* With no handlers for them, entities stay undefined and so cannot be loaded or expanded. */
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC,
                         .startElementNs = on_start,
                         .endElementNs = on_end,
                         .characters = on_text,
                         .ignorableWhitespace = on_text,
                         .cdataBlock = on_text,
                         .comment = on_comment,
                         .serror = on_error};
    parser self = {.input = input,
                   .handlers = handlers,
                   .context = context,
                   .line_ends = tw_xml_line_ends_of(input->held.bytes, input->held.size),
                   .piece = tw_buffer_make(&input->job->scratch),
                   .attributes = tw_buffer_make(&input->job->scratch),
                   .values = tw_buffer_make(&input->job->scratch)};
    error_handler callers = enter_libxml();
    self.xml = new_parser(&sax, &self, input->held.bytes, input->held.size);
    bool succeeded = self.xml && feed_all(&self);
    leave_libxml(callers, self.xml);
    tw_buffer_free(&self.piece);
    tw_buffer_free(&self.attributes);
    tw_buffer_free(&self.values);
    return succeeded;
}

typedef struct {
    const char *names;
    xmlParserCtxt *xml;
    bool has_root, is_named;
} probe;

static void on_root(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count,
                    int defaulted_count, const xmlChar **attributes)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces;
    (void)attribute_count, (void)defaulted_count, (void)attributes;
    probe *self = user;
    self->has_root = true;
    self->is_named = tw_name_index(self->names, (const char *)name) >= 0;
    xmlStopParser(self->xml);
}

/* As Tiled writes a file. Starting a parser for this takes a tenth of a small map's time. */
static bool starts_plainly(const char *bytes, size_t size, const char *names)
{
    static const char declaration[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";
    const char *end = bytes + size;
    TW_CHECK(size > sizeof declaration && memcmp(bytes, declaration, strlen(declaration)) == 0);
    const char *tag = bytes + strlen(declaration);
    while (tag < end && tw_xml_is_space(*tag))
        tag++;
    const char *tag_end = memchr(tag, '>', (size_t)(end - tag));
    TW_CHECK(tag_end && *tag == '<');
    const char *space = memchr(tag, ' ', (size_t)(tag_end - tag));
    return space && tw_name_index_sized(names, tag + 1, (size_t)(space - tag - 1)) >= 0;
}

bool tw_xml_has_root(const char *bytes, size_t size, const char *names)
{
    if (TW_TAKES_SHORTCUTS && starts_plainly(bytes, size, names))
        return true;
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC, .startElementNs = on_root};
    probe self = {names};
    error_handler callers = enter_libxml();
    self.xml = new_parser(&sax, &self, bytes, size);
    size_t end = TW_MIN(size, TW_INPUT_PIECE);
    for (size_t at = SIGNATURE_SIZE; self.xml && !self.has_root && at < end; at += PROBE_PIECE) {
        if (xmlParseChunk(self.xml, bytes + at, (int)TW_MIN(end - at, PROBE_PIECE), false))
            break;
    }
    leave_libxml(callers, self.xml);
    return self.is_named;
}
