#include "io/syntax.h"

#include <string.h>

const char *tw_explain_syntax_error(const char *text)
{
    if (!text[strspn(text, " \t\r\n\xEF\xBB\xBF")])
        return "the file is empty";
    if (strncmp(text, "version https://git-lfs", 23) == 0)
        return "this is only a Git LFS pointer; run `git lfs pull` to get the file";
    return strncmp(text, "<<<<<<<", 7) == 0 || strstr(text, "\n<<<<<<<") ? TW_CONFLICT_CAUSE : NULL;
}
