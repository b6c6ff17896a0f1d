/* Putting a mark around every string of a model, and finding the marks again. */
#ifndef TESTS_TEXT_MARKS_H
#define TESTS_TEXT_MARKS_H

#include "samples.h"

/* Whether a row of the schema is a string, or a list of them, that people write. */
bool holds_users_text(const tw_attribute *row);

/* Names lead to one another, so all change in the same way, and "" stays as it is. Linked files
 * become the project's own, so that a save writes them too. */
void mark_texts(tw_project *project, const char *mark);

/* A line for each string that has the mark at both ends, such as "layer.name=Ground". */
const char *list_marked(tw_project *project, const char *mark);

#endif
