/* Taking a .twm apart and putting one together, as the manual describes it. */
#ifndef TESTS_TWM_SECTIONS_H
#define TESTS_TWM_SECTIONS_H

#include <stddef.h>
#include <stdint.h>

enum {
    FILE_HEADER_SIZE = 12,
    SECTION_HEADER_SIZE = 24
};

typedef struct {
    uint8_t bytes[16 * 1024];
    size_t size;
} twm_file;

void read_twm(const char *path, twm_file *file);
void start_twm(twm_file *file);
void add_section(twm_file *file, const char *kind, const void *content, size_t size);

/* Where a section starts, counting from 0. The one after the last starts at the file's end. */
size_t section_start(const twm_file *file, size_t index);

/* Makes both checksums right for the section from `start` to `end`. */
void mend_section(twm_file *file, size_t start, size_t end);

#endif
