#include "io/syntax.h"

#include <string.h>

const char *tw_explain_syntax_error(const char *text)
{
    static const char pointer_start[] = "version https://git-lfs";
    if (text[strspn(text, " \t\r\n\xEF\xBB\xBF")] == '\0')
        return "the file is empty";
    if (strncmp(text, pointer_start, sizeof pointer_start - 1) == 0)
        return "this is only a Git LFS pointer; run `git lfs pull` to get the file";
    if (strncmp(text, "<<<<<<< ", 8) == 0 || strstr(text, "\n<<<<<<< "))
        return "the file has merge-conflict markers (<<<<<<<); resolve the conflict first";
    return NULL;
}
