#ifndef TESTS_DIFFERENCES_H
#define TESTS_DIFFERENCES_H

#include "support.h"

/* A line for each difference, "where | what | first | second", with " xN" for a count over 1.
 * Valid until the next call. */
const char *differences(const tw_project *first, const tw_project *second);

#endif
