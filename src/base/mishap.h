/* What version control and failed saves leave in place of a file. */
#ifndef TW_BASE_MISHAP_H
#define TW_BASE_MISHAP_H

#include "base/input.h"

/* A merge conflict's marker is a line that starts with seven of one sign. */
#define TW_MARKER_SIGNS "<|=>"

/* Whether a line that starts here is a marker. */
bool tw_is_conflict_marker(const char *line, size_t size);

/* Says that the file has the marker of that sign. The caller adds the place. Returns false. */
bool tw_fail_on_conflict(tw_job *job, char sign);

/* The line of `text` that `at` is on, from 1. */
size_t tw_line_at(const char *text, const char *at);

/* Whether one of `words` (ASCII, as in "a|b") is among the bytes. Zeros are passed over, so
 * that it is found in UTF-16 too. */
bool tw_has_word(const char *bytes, size_t size, const char *words);

/* The rest take an input that still holds the start of its file. */

/* Whether the file has white space at most. Zeros are what is left of lost content. */
bool tw_is_empty(const tw_input *input);

/* Why the file has no content, such as "is empty", or NULL if it has some. */
const char *tw_explain_absent_content(const tw_input *input);

/* Fails, naming the file, if it is empty or a Git LFS pointer. */
bool tw_expect_content(const tw_input *input);

/* Also fails for a marker of one of `signs` in what is held, naming its line. */
bool tw_expect_merged_content(const tw_input *input, const char *signs);

#endif
