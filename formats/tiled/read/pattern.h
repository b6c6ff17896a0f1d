/* The regular expressions with which a world finds its maps. */
#ifndef TW_TILED_READ_PATTERN_H
#define TW_TILED_READ_PATTERN_H

#include <regex.h>

#include "base/job.h"

enum {
    TW_TILED_MAX_WIDE = 63
};

typedef struct {
    regex_t regex;
    size_t groups[2];                 /* The groups of `regex` that capture x and y. */
    uint32_t wide[TW_TILED_MAX_WIDE]; /* Its characters beyond ASCII. */
    size_t wide_count;
} tw_tiled_pattern;

/* Compiles Perl's syntax, as far as POSIX can say the same. On success, regfree the result. */
bool tw_tiled_compile_pattern(tw_job *job, const char *perl, tw_tiled_pattern *pattern);

/* Whether a file name matches, and if so the two numbers in it. */
bool tw_tiled_match_pattern(const tw_tiled_pattern *pattern, const char *name, int64_t *numbers);

#endif
