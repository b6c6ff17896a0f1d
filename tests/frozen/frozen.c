#include "frozen.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "config.h"

/* Restoring reads the pixels of baked sheets, and rules read those of their tiles. */
const tw_project *open_whole(const char *path, const tw_project *original)
{
    if (!TW_HAS_LIBPNG)
        skip();
    const tw_project *project = load(path);
    assert_string_equal(notes_text(), "");
    assert_string_equal(differences(original, project), "");
    return project;
}

void assert_saved_alike(const tw_project *first, const tw_project *second, const char *name,
                        const char *level)
{
    tw_options options = TW_OPTIONS_INIT;
    options.level = level;
    save_with(first, name, &options);
    const char *expected = read_file(name, NULL);
    save_with(second, name, &options);
    assert_string_equal(read_file(name, NULL), expected);
}

uint32_t sum_checksums(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        size_t size = 0;
        const char *bytes = read_file(path, &size);
        return (uint32_t)crc32_z(0, (const Bytef *)bytes, size);
    }
    uint32_t sum = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        char inner[4096];
        snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name);
        if (entry->d_name[0] != '.' || strstr(entry->d_name, ".tileweave") ||
            strstr(entry->d_name, ".retiled"))
            sum += sum_checksums(inner);
    }
    closedir(folder);
    return sum;
}
