#include "mutate.h"

#include <inttypes.h>
#include <string.h>

#include "base/checksum.h"
#include "edits.h"
#include "record/record.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

#define BASE_HEADING "# tileweave base\n"

enum {
    ROOM_TO_GROW = 64
};

size_t pick(mutator *self, size_t count)
{
    self->random = self->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return count ? (size_t)(self->random >> 33) % count : 0;
}

stretch joined(mutator *self, stretch first, stretch second)
{
    return replaced(self, first, (stretch){first.end, first.end}, second);
}

stretch replaced(mutator *self, stretch whole, stretch part, stretch replacement)
{
    size_t before = (size_t)(part.start - whole.start);
    size_t size = size_of(whole) - size_of(part) + size_of(replacement);
    char *bytes = tw_alloc_uninitialised(self->arena, size, 1);
    MUST(bytes);
    memcpy(bytes, whole.start, before);
    memcpy(bytes + before, replacement.start, size_of(replacement));
    memcpy(bytes + before + size_of(replacement), part.end, (size_t)(whole.end - part.end));
    return stretch_of(bytes, size);
}

stretch mutate_bytes(mutator *self, stretch bytes)
{
    size_t room = size_of(bytes) + ROOM_TO_GROW;
    char *copy = tw_alloc(self->arena, room, 1);
    MUST(copy);
    memcpy(copy, bytes.start, size_of(bytes));
    return stretch_of(copy, LLVMFuzzerMutate((uint8_t *)copy, size_of(bytes), room));
}

/* Binary headers hold sizes and counts, mostly of 16 bits. */
stretch mutate_binary(mutator *self, stretch file)
{
    static const char *const words[] = {"\0\0", "\1\0",     "\2\0",     "\3\0",   "\x08\0",
                                        "\0\1", "\xFF\xFF", "\xFF\x7F", "\0\x80", "\x10\0"};
    if (size_of(file) < 2 || pick(self, 2))
        return mutate_bytes(self, file);
    const char *at = file.start + pick(self, size_of(file) - 1);
    return replaced(self, file, stretch_of(at, 2), stretch_of(PICK_FROM(self, words), 2));
}

static bool starts_with(stretch file, const char *magic)
{
    return size_of(file) >= strlen(magic) && memcmp(file.start, magic, strlen(magic)) == 0;
}

static stretch mutate_file(mutator *self, stretch file)
{
    if (starts_with(file, BASE_HEADING)) {
        stretch twm = {file.start + strlen(BASE_HEADING), file.end};
        return replaced(self, file, twm, mutate_twm(self, twm));
    }
    if (starts_with(file, "\x89TWM"))
        return mutate_twm(self, file);
    if (starts_with(file, "\x89PNG"))
        return mutate_png(self, file);
    if (memchr(file.start, 0, TW_MIN(size_of(file), 32)) || pick(self, 50) == 0)
        return mutate_binary(self, file);
    if (starts_with(file, "[gd_"))
        return mutate_godot(self, file);
    if (pick(self, 2) && find_part(file.start, file.end, TW_RECORD_PREFIX) != file.end)
        return mutate_carried(self, file);
    return mutate_text(self, file);
}

static size_t few_edits(mutator *self)
{
    size_t half = pick(self, ALL_EDITS + 1);
    return half & pick(self, ALL_EDITS + 1);
}

/* The first line for a key counts, so a new one goes in front. The oldest are let go. */
static const char *mutate_settings(mutator *self, const char *settings, bool converts)
{
    static const char *const of_loading[] = {"level=Hall",
                                             "level=Cellar",
                                             "level=map",
                                             "level=",
                                             "no-seek=1",
                                             "index=1",
                                             "tile-size=1",
                                             "tile-size=6",
                                             "root=/maps/out",
                                             "with=/maps/out/map.twm",
                                             "with=/maps/frozen/first/twm/everything_zlib.twm",
                                             "with=/maps/meadow.tmx"};
    static const char *const of_saving[] = {
        "to=tmx",       "to=tmj",        "to=world",   "to=ldtk",        "to=ldtk",
        "to=twm",       "to=rpgxml",     "to=png",     "embed=1",        "embed=0",
        "resolve=1",    "resolve=0",     "no-carry=1", "no-carry=0",     "encoding=1",
        "encoding=2",   "encoding=5",    "encoding=6", "tiled-minor=12", "unresolved=1",
        "unresolved=0", "tiled-minor=9", "to=godot",   "terrains=1"};
    static const char *const of_merging[] = {"on-conflict=0", "on-conflict=1", "on-conflict=2",
                                             "on-conflict=3", "force=1",       "force=0"};
    const char *line =
        converts && pick(self, 16) ? PICK_FROM(self, of_saving) : PICK_FROM(self, of_loading);
    if (strstr(settings, "onto=") && pick(self, 4))
        line = pick(self, 3) ? tw_sprintf(self->arena, "edit=%zu", few_edits(self))
                             : PICK_FROM(self, of_merging);
    MUST(line);
    const char *changed = tw_sprintf(self->arena, "%s\n%.400s", line, settings);
    MUST(changed);
    return changed;
}

/* Mostly the main file, and seldom an image that goes with it. */
static memory_file *pick_file(mutator *self, const bundle *input)
{
    memory_file *file = &input->files.items[pick(self, input->files.count)];
    bool is_image = starts_with(stretch_of(file->bytes, file->size), "\x89PNG");
    return pick(self, is_image ? 16 : 4) == 0 || (!is_image && pick(self, 2)) ? file
                                                                              : input->files.items;
}

static memory_file *find_base(const bundle *input)
{
    for (uint32_t i = 0; i < input->files.count; i++) {
        memory_file *file = &input->files.items[i];
        if (starts_with(stretch_of(file->bytes, file->size), BASE_HEADING))
            return file;
    }
    return NULL;
}

static const char *spelled_checksum(mutator *self, stretch file)
{
    const char *text =
        tw_sprintf(self->arena, " %08" PRIx32 " ", tw_checksum(0, file.start, size_of(file)));
    MUST(text);
    return text;
}

/* A base is read only if a checksum list vouches for it. */
static void vouch_for_base(mutator *self, bundle *input, stretch old, stretch changed)
{
    const char *old_sum = spelled_checksum(self, old);
    stretch sum = stretch_of(spelled_checksum(self, changed), strlen(old_sum));
    for (uint32_t i = 0; i < input->files.count; i++) {
        memory_file *file = &input->files.items[i];
        stretch text = stretch_of(file->bytes, file->size);
        const char *at = find_part(text.start, text.end, old_sum);
        if (at < text.end)
            file->bytes = replaced(self, text, stretch_of(at, size_of(sum)), sum).start;
    }
}

void mutate_bundle(mutator *self, bundle *input, const bundle *donor, bool converts)
{
    if (pick(self, converts ? 20 : 200) == 0 || !input->files.count || !donor->files.count) {
        input->settings = mutate_settings(self, input->settings, converts);
        return;
    }
    if (input->files.count > 1 && pick(self, 50) == 0) {
        size_t dropped = 1 + pick(self, input->files.count - 1);
        input->files.items[dropped] = input->files.items[--input->files.count];
        return;
    }
    const memory_file *lender = pick_file(self, donor);
    self->donor = stretch_of(lender->bytes, lender->size);
    memory_file *base = find_base(input);
    memory_file *file = base && pick(self, 3) == 0 ? base : pick_file(self, input);
    stretch old = stretch_of(file->bytes, file->size);
    stretch changed = mutate_file(self, old);
    if (file == base)
        vouch_for_base(self, input, old, changed);
    file->bytes = changed.start;
    file->size = size_of(changed);
}
