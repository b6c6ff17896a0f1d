#include "base/options.h"

#include <stdio.h>
#include <string.h>

/* A larger size was never set. */
enum {
    LARGEST_SIZE = 4096
};

static bool refuse(tw_error *error, tw_error_code code, const char *type, const char *fault)
{
    error->code = code;
    snprintf(error->message, sizeof error->message, "the %s %s", type, fault);
    return false;
}

bool tw_copy_sized(void *own, size_t own_size, const void *given, const char *type, tw_error *error)
{
    size_t size = 0;
    memcpy(&size, given, sizeof size);
    if (size == 0 || size > LARGEST_SIZE || size % sizeof size != 0)
        return refuse(error, TW_ERROR_ARGUMENT, type, "has no size: set `size` to its sizeof");
    for (size_t i = own_size; i < size; i++) {
        if (((const char *)given)[i])
            return refuse(error, TW_ERROR_UNSUPPORTED, type, "has a setting of a later release");
    }
    memcpy(own, given, TW_MIN(size, own_size));
    memcpy(own, &own_size, sizeof own_size);
    return true;
}

static bool adopt_files(tw_options *own, tw_files *files, tw_error *error)
{
    *files = (tw_files){0};
    TW_CHECK(tw_copy_sized(files, sizeof *files, own->files, "tw_files", error));
    if (own->files->size != sizeof *files)
        own->files = files;
    if (files->open && !(files->read && files->close))
        return refuse(error, TW_ERROR_ARGUMENT, "tw_files", "has open, but lacks read or close");
    return true;
}

bool tw_adopt_options(tw_options *own, tw_files *files, const tw_options *given, tw_error *error)
{
    tw_options copy = TW_OPTIONS_INIT;
    *own = copy;
    TW_CHECK(!given || tw_copy_sized(&copy, sizeof copy, given, "tw_options", error));
    if (copy.allocator && !(copy.allocator->allocate && copy.allocator->release))
        return refuse(error, TW_ERROR_ARGUMENT, "tw_allocator", "lacks allocate or release");
    TW_CHECK(!copy.files || adopt_files(&copy, files, error));
    *own = copy;
    return true;
}

static const tw_format *adopt_format(tw_arena *arena, const tw_format *given, tw_error *error)
{
    tw_format copy = {0};
    TW_CHECK(tw_copy_sized(&copy, sizeof copy, given, "tw_format", error));
    TW_CHECK(copy.name || refuse(error, TW_ERROR_ARGUMENT, "tw_format", "has no name"));
    /* A built-in format is known by its address. */
    return given->size == sizeof copy ? given : tw_copy(arena, &copy, 1, sizeof copy);
}

bool tw_adopt_formats(tw_arena *arena, tw_options *own, tw_error *error)
{
    if (!own->formats)
        return true;
    size_t count = 0;
    while (own->formats[count])
        count++;
    const tw_format **formats = tw_alloc(arena, count + 1, sizeof *formats);
    TW_CHECK(formats);
    for (size_t i = 0; i < count; i++) {
        formats[i] = adopt_format(arena, own->formats[i], error);
        TW_CHECK(formats[i]);
    }
    own->formats = formats;
    return true;
}
