/* What version control and failed saves leave in place of a file. */
#ifndef TW_IO_SYNTAX_H
#define TW_IO_SYNTAX_H

#include "base/mishap.h"

/* Why text is no map, if it is empty, a Git LFS pointer or in conflict; else NULL. */
const char *tw_explain_syntax_error(const char *text);

#endif
