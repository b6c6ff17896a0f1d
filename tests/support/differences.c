#include "support.h"

#include <stdio.h>

static void print_difference(void *stream, const tw_difference *difference)
{
    fprintf(stream, "%s | %s | %s | %s", difference->where, difference->what, difference->first,
            difference->second);
    if (difference->count != 1)
        fprintf(stream, " x%zu", difference->count);
    fputc('\n', stream);
}

const char *differences(const tw_project *first, const tw_project *second)
{
    static char text[16384];
    text[0] = '\0';
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    assert_non_null(stream);
    assert_true(tw_diff(first, second, print_difference, stream, NULL, NULL));
    fclose(stream);
    return text;
}
