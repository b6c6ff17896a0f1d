/* What version control and failed saves leave in place of a file. */
#ifndef TW_BASE_MISHAP_H
#define TW_BASE_MISHAP_H

#include "base/input.h"

#define TW_CONFLICT_CAUSE                                                                          \
    "the file has merge-conflict markers (<<<<<<<); resolve the conflict first"

/* Each takes an input that still holds the start of its file. */

/* Why the file has no content, such as "is empty", or NULL if it has some. */
const char *tw_explain_absent_content(const tw_input *input);

/* Fails, naming the file, if it is empty or a Git LFS pointer. */
bool tw_expect_content(const tw_input *input);

/* Also fails for a merge-conflict marker in what is held, naming its line. */
bool tw_expect_merged_content(const tw_input *input);

#endif
