#include "sections.h"

#include "support.h"

#include <string.h>
#include <zlib.h>

static void set_word(uint8_t *at, size_t word)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(word >> i * 8);
}

void read_twm(const char *path, twm_file *file)
{
    const char *bytes = read_file(path, &file->size);
    assert_in_range(file->size, 0, sizeof file->bytes - 1);
    memcpy(file->bytes, bytes, file->size);
}

void start_twm(twm_file *file)
{
    *file = (twm_file){"\x89TWM\r\n\x1A\n\1", FILE_HEADER_SIZE};
}

void add_section(twm_file *file, const char *kind, const void *content, size_t size)
{
    size_t start = file->size;
    file->size += SECTION_HEADER_SIZE + size;
    assert_in_range(file->size, 0, sizeof file->bytes);
    memcpy(file->bytes + start, kind, 4);
    set_word(file->bytes + start + 4, 0);
    set_word(file->bytes + start + 8, size);
    set_word(file->bytes + start + 12, size);
    memcpy(file->bytes + start + SECTION_HEADER_SIZE, content, size);
    mend_section(file, start, file->size);
}

size_t section_start(const twm_file *file, size_t index)
{
    size_t at = FILE_HEADER_SIZE;
    while (index--)
        at += SECTION_HEADER_SIZE + file->bytes[at + 8] + file->bytes[at + 9] * (size_t)256;
    return at;
}

void mend_section(twm_file *file, size_t start, size_t end)
{
    uint8_t *header = file->bytes + start;
    size_t size = end - start - SECTION_HEADER_SIZE;
    set_word(header + 16, crc32_z(0, header + SECTION_HEADER_SIZE, size));
    set_word(header + 20, crc32_z(0, header, 20));
}
