#include "io/registry.h"

#include <tileweave/tileweave.h>

#include "base/path.h"
#include "base/text.h"
#include "config.h"

#define DECLARE(name) extern const tw_built_in_format name;
#define ADDRESS_OF(name) &(name).format,
TW_EACH_FORMAT(DECLARE)
static const tw_format *const formats[] = {TW_EACH_FORMAT(ADDRESS_OF) NULL};

const char *tw_version(void)
{
    return TW_VERSION;
}

const tw_format *tw_format_at(size_t index)
{
    return index < TW_COUNT_OF(formats) ? formats[index] : NULL;
}

const tw_format *tw_find_format(const char *name)
{
    TW_CHECK(name);
    const tw_format *const *format = formats;
    while (*format && strcasecmp((*format)->name, name) != 0)
        format++;
    return *format;
}

bool tw_format_has_extension(const tw_format *format, const char *path)
{
    for (const char *const *extension = format->extensions; extension && *extension; extension++) {
        if (strcasecmp(*extension, tw_path_extension(path)) == 0)
            return true;
    }
    return false;
}

const tw_format *tw_format_for_path(const char *path)
{
    TW_CHECK(path);
    const tw_format *const *format = formats;
    while (*format && !((*format)->write && tw_format_has_extension(*format, path)))
        format++;
    return *format;
}

static bool is_able(const tw_format *format, bool is_for_writing)
{
    return is_for_writing ? format->write != NULL : format->read != NULL;
}

static size_t count_custom_formats(const tw_job *job)
{
    size_t count = 0;
    while (job->options.formats && job->options.formats[count])
        count++;
    return count;
}

const tw_format *tw_job_format(const tw_job *job, size_t index)
{
    size_t own = count_custom_formats(job);
    return index < own ? job->options.formats[index] : tw_format_at(index - own);
}

bool tw_is_custom_format(const tw_format *format)
{
    const tw_format *const *built_in = formats;
    while (*built_in && *built_in != format)
        built_in++;
    return *built_in == NULL;
}

const tw_built_in_format *tw_as_built_in(const tw_format *format)
{
    return tw_is_custom_format(format) ? NULL : (const tw_built_in_format *)format;
}

const tw_format *tw_job_format_for_path(const tw_job *job, const char *path, bool is_for_writing)
{
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_job_format(job, i)) != NULL; i++) {
        if (is_able(format, is_for_writing) && tw_format_has_extension(format, path))
            break;
    }
    return format;
}

const char *tw_format_names(tw_job *job, bool is_for_writing)
{
    const char *names = "";
    const tw_format *format = NULL;
    for (size_t i = 0; names && (format = tw_job_format(job, i)) != NULL; i++) {
        if (is_able(format, is_for_writing))
            names = tw_sprintf(&job->scratch, "%s%s%s", names, *names ? ", " : "", format->name);
    }
    return names;
}

const tw_format *tw_require_format(tw_job *job, const char *name, bool is_for_writing)
{
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_job_format(job, i)) != NULL; i++) {
        if (is_able(format, is_for_writing) && strcasecmp(format->name, name) == 0)
            return format;
    }
    const char *names = tw_format_names(job, is_for_writing);
    if (names)
        tw_fail(job, TW_ERROR_ARGUMENT, "\"%s\" is not a format that can be %s; these are: %s",
                name, is_for_writing ? "written" : "read", names);
    return NULL;
}

const tw_format_traits *tw_traits_of(const tw_format *format)
{
    static const tw_format_traits none = {0};
    const tw_built_in_format *built_in = tw_as_built_in(format);
    return built_in ? &built_in->traits : &none;
}

bool tw_is_tileset_file(const tw_format *format, const char *path)
{
    const char *extension = tw_traits_of(format)->tileset_extension;
    return extension && strcasecmp(extension, tw_path_extension(path)) == 0;
}

bool tw_is_editor_format(const tw_format *format)
{
    const tw_built_in_format *built_in = tw_as_built_in(format);
    return built_in && format->read && built_in->extras && !tw_equal(*built_in->extras, "*");
}

bool tw_are_of_one_editor(const tw_format *first, const tw_format *second)
{
    const tw_built_in_format *a = tw_as_built_in(first);
    const tw_built_in_format *b = tw_as_built_in(second);
    return a && b && first->read && second->read && a->extras && b->extras &&
           tw_equal(*a->extras, *b->extras);
}
