/* Finding what is wrong with JSON text. cJSON gives no cause, and a place that is often off. */
#ifndef TW_COMMON_JSON_SYNTAX_H
#define TW_COMMON_JSON_SYNTAX_H

#include <tileweave/types.h>

#define TW_JSON_BAD_ESCAPE "a bad escape: a backslash in JSON text must be written twice"

typedef struct {
    const char *at; /* NULL if the text is sound; its final 0 if it is cut short. */
    const char *cause;
} tw_json_fault;

/* The first fault of `text`, which ends with a 0. It is slow, and meant for text that has failed.
 */
tw_json_fault tw_json_find_fault(const char *text);

/* Whether the text is not JSON, and has one of `words` (as in "a|b") anywhere. */
bool tw_json_is_broken_with(const char *text, size_t size, const char *words);

#endif
