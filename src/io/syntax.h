#ifndef TW_IO_SYNTAX_H
#define TW_IO_SYNTAX_H

/* Why text does not parse, if it is for one of the reasons that real files have: it is empty, has
 * merge-conflict markers, or is a Git LFS pointer. NULL for any other. */
const char *tw_explain_syntax_error(const char *text);

#endif
