#include "common/xml/read.h"

#include <ctype.h>
#include <libxml/parser.h>
#include <pthread.h>

#include "base/text.h"
#include "io/syntax.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError *error_pointer;
#else
typedef xmlError *error_pointer;
#endif

/* libxml2 hands over attributes as five pointers each, and namespaces as two. */
enum {
    LOCAL_NAME,
    PREFIX,
    VALUE_START = 3,
    VALUE_END,
    ATTRIBUTE_POINTERS
};

typedef struct {
    tw_input *input;
    const tw_xml_handlers *handlers;
    void *context;
    xmlParserCtxt *xml;
    tw_buffer attributes; /* Of the current element. */
    tw_buffer values;     /* Their text. */
    size_t depth;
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
        TW_CHECK(list[i].name);
    }
    return true;
}

/* Values point into the parser's input, so they are copied to end with a 0. */
static bool list_attributes(parser *self, tw_xml_attribute *list, size_t count,
                            const xmlChar **attributes)
{
    size_t size = count;
    for (size_t i = 0; i < count; i++) {
        const xmlChar **attribute = attributes + i * ATTRIBUTE_POINTERS;
        size += (size_t)(attribute[VALUE_END] - attribute[VALUE_START]);
    }
    tw_buffer_cut(&self->values, 0);
    char *text = tw_buffer_extend(&self->values, size + 1);
    TW_CHECK(text);
    for (size_t i = 0; i < count; i++, attributes += ATTRIBUTE_POINTERS) {
        size_t length = (size_t)(attributes[VALUE_END] - attributes[VALUE_START]);
        memcpy(text, attributes[VALUE_START], length);
        text[length] = 0;
        list[i].name = full_name(self, attributes[PREFIX], attributes[LOCAL_NAME]);
        list[i].value = text;
        TW_CHECK(list[i].name);
        text += length + 1;
    }
    return true;
}

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    (void)uri;
    (void)defaulted_count;
    parser *self = user;
    if (self->has_failed)
        return;
    self->depth++;
    self->has_root = true;
    size_t count = (size_t)namespace_count + (size_t)attribute_count;
    tw_buffer_cut(&self->attributes, 0);
    tw_xml_attribute *list =
        (void *)tw_buffer_extend(&self->attributes, (count + 1) * sizeof *list);
    tw_xml_element element = {full_name(self, prefix, name), list, count};
    if (!list || !element.name ||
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

/* Stopping the parser would free the text that it is in the middle of, so it runs on unheard. */
static void on_text(void *user, const xmlChar *text, int length)
{
    parser *self = user;
    if (self->has_failed || self->depth == 0)
        return;
    if (!self->handlers->text(self->context, (const char *)text, (size_t)length))
        stop_at(self, self->xml->input->line);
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
    const tw_buffer *held = &self->input->held;
    /* UTF-16 starts with a 0 soon enough to look like an empty file. */
    bool is_text = held->size > 0 && strlen(held->bytes) == held->size;
    const char *cause = is_text ? tw_explain_syntax_error(held->bytes) : NULL;
    if (!cause && self->input->size == 0)
        cause = tw_explain_syntax_error("");
    if (!cause && self->is_at_end && (self->depth > 0 || !self->has_root))
        cause = "the file ends before the XML is complete";
    if (!cause)
        cause = error->message;
    tw_fail(self->input->job, TW_ERROR_INVALID, "%.*s", (int)strcspn(cause, "\n"), cause);
    stop_at(self, error->line);
}

static bool feed(parser *self, const char *bytes, size_t size)
{
    int status = xmlParseChunk(self->xml, bytes, (int)size, self->is_at_end);
    if (status != XML_ERR_OK && !self->has_failed && self->xml->disableSAX) {
        tw_fail(self->input->job, TW_ERROR_INVALID, "the text is not in its declared encoding");
        stop_at(self, self->xml->input ? self->xml->input->line : 1);
    }
    return !self->has_failed;
}

static bool feed_all(parser *self, size_t already_fed)
{
    const tw_buffer *held = &self->input->held;
    for (size_t at = already_fed; held->size > 0; at = 0) {
        for (; at < held->size; at += TW_INPUT_PIECE)
            TW_CHECK(feed(self, held->bytes + at, TW_MIN(held->size - at, TW_INPUT_PIECE)));
        TW_CHECK(tw_input_advance(self->input));
    }
    self->is_at_end = true;
    return feed(self, NULL, 0);
}

static void stay_silent(void *user, const char *format, ...)
{
    (void)user;
    (void)format;
}

/* libxml2 prints decoding errors past the parser's handler, through one of the thread's own. */
static bool feed_silently(parser *self, size_t already_fed)
{
    xmlGenericErrorFunc callers_handler = xmlGenericError;
    void *callers_context = xmlGenericErrorContext;
    xmlSetGenericErrorFunc(NULL, stay_silent);
    bool succeeded = feed_all(self, already_fed);
    xmlSetGenericErrorFunc(callers_context, callers_handler);
    return succeeded;
}

bool tw_xml_parse(tw_input *input, const tw_xml_handlers *handlers, void *context)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);

    /* With no handlers for them, entities stay undefined and so cannot be loaded or expanded. */
    xmlSAXHandler sax = {.initialized = XML_SAX2_MAGIC,
                         .startElementNs = on_start,
                         .endElementNs = on_end,
                         .characters = on_text,
                         .ignorableWhitespace = on_text,
                         .cdataBlock = on_text,
                         .serror = on_error};
    parser self = {.input = input,
                   .handlers = handlers,
                   .context = context,
                   .attributes = tw_buffer_make(&input->job->scratch),
                   .values = tw_buffer_make(&input->job->scratch)};
    size_t signature = TW_MIN(input->held.size, 4); /* It tells the encoding. */
    self.xml = xmlCreatePushParserCtxt(&sax, &self, input->held.bytes, (int)signature, NULL);
    TW_CHECK(self.xml);
    xmlCtxtUseOptions(self.xml, XML_PARSE_NOENT | XML_PARSE_NONET);
    bool succeeded = feed_silently(&self, signature);
    xmlFreeDoc(self.xml->myDoc); /* Made for entity declarations, even without a tree. */
    xmlFreeParserCtxt(self.xml);
    tw_buffer_free(&self.attributes);
    tw_buffer_free(&self.values);
    return succeeded;
}

typedef struct {
    const char *at, *end;
} cursor;

/* The next ASCII letter, or 0 at the end. This sees through byte order marks and UTF-16. */
static char next_letter(cursor *text)
{
    while (text->at < text->end) {
        unsigned char byte = (unsigned char)*text->at++;
        if (byte > 0 && byte < 0x80)
            return (char)byte;
    }
    return 0;
}

static void skip_comment(cursor *text)
{
    size_t dashes = 0;
    for (char letter; (letter = next_letter(text)) && !(letter == '>' && dashes >= 2);)
        dashes = letter == '-' ? dashes + 1 : 0;
}

bool tw_xml_has_root(const char *bytes, size_t size, const char *const *names)
{
    cursor text = {bytes, bytes + size};
    char letter = next_letter(&text);
    while (tw_xml_is_space(letter))
        letter = next_letter(&text);
    TW_CHECK(letter == '<');
    for (bool is_in_tag = false; letter && !(is_in_tag && isalpha((unsigned char)letter));) {
        if (is_in_tag && letter == '!' && next_letter(&text) == '-')
            skip_comment(&text);
        is_in_tag = letter == '<';
        letter = next_letter(&text);
    }
    char name[64] = "";
    for (size_t i = 0; i + 1 < sizeof name && letter && !strchr(" \t\r\n/>", letter); i++) {
        name[i] = letter;
        letter = next_letter(&text);
    }
    return tw_index_of(names, name) >= 0;
}
