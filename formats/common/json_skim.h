/* Finding the end of a JSON array or object, which may be most of a large file. */
#ifndef TW_COMMON_JSON_SKIM_H
#define TW_COMMON_JSON_SKIM_H

#include <tileweave/types.h>

typedef struct {
    const char *end; /* What follows the closing bracket, or NULL if there is none. */
    bool is_ascii;   /* Whether all before that is. */
} tw_json_extent;

/* `start` is at an opening bracket. Square and curly brackets are not told apart. */
tw_json_extent tw_json_skim(const char *start, const char *text_end);

/* The same a byte at a time, which is what processors without SSE2 get. */
tw_json_extent tw_json_skim_portably(const char *start, const char *text_end);

#endif
