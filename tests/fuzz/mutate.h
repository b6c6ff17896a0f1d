/* Changes that keep a file's syntax and checksums whole, so that runs get past the parsers. */
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include "bundle.h"

typedef struct {
    const char *start, *end;
} stretch;

typedef struct {
    tw_arena *arena;
    uint64_t random;
    const tw_string_list *words; /* The target's dictionary. */
    stretch donor;               /* A file to borrow parts from. */
} mutator;

static inline size_t size_of(stretch bytes)
{
    return (size_t)(bytes.end - bytes.start);
}

static inline stretch stretch_of(const char *bytes, size_t size)
{
    const char *start = size ? bytes : "";
    return (stretch){start, start + size};
}

/* From 0 to count - 1, or 0 if there are none. */
size_t pick(mutator *self, size_t count);
#define PICK_FROM(self, array) ((array)[pick(self, TW_COUNT_OF(array))])

/* These return new bytes in the mutator's arena. */
stretch joined(mutator *self, stretch first, stretch second);
stretch replaced(mutator *self, stretch whole, stretch part, stretch replacement);
stretch mutate_bytes(mutator *self, stretch bytes);
stretch mutate_binary(mutator *self, stretch file);
stretch mutate_token(mutator *self, stretch text); /* A number, word or string of any syntax. */
stretch mutate_text(mutator *self, stretch text);  /* XML, JSON or YAML. */
stretch mutate_godot(mutator *self, stretch text);
stretch mutate_carried(mutator *self, stretch text);
stretch mutate_twm(mutator *self, stretch file);
stretch mutate_png(mutator *self, stretch file);

const char *any_word(mutator *self); /* Of the dictionary. */

/* A name, path or value of the sort that trips programs up. */
stretch unusual_text(mutator *self);

/* Changes one file or setting. `donor` may be the same bundle. */
void mutate_bundle(mutator *self, bundle *input, const bundle *donor, bool converts);

#endif
