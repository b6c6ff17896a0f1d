#include "io/patch.h"

#include "base/buffer.h"
#include "base/table.h"

typedef struct {
    tw_arena arena;
    tw_buffer out;
    bool target_wins;
} patcher;

static bool put(patcher *work, tw_slice text)
{
    return text.size == 0 || tw_buffer_add(&work->out, text.start, text.size);
}

/* For a text that is not taken apart. */
static tw_slice choose(const patcher *work, tw_slice target, tw_slice from, tw_slice to)
{
    bool keeps_target =
        tw_slices_equal(from, to) || (work->target_wins && !tw_slices_equal(target, from));
    return keeps_target ? target : to;
}

/* Lists of numbers */

static bool parts_words(char letter)
{
    return letter == ',' || (unsigned char)letter <= ' ' || letter == '[' || letter == ']' ||
           letter == '<' || letter == '>';
}

/* Takes off the start of `text` either a word or what lies between two. */
static tw_slice take(tw_slice *text, bool is_gap)
{
    tw_slice taken = {text->start, 0};
    while (taken.size < text->size && parts_words(text->start[taken.size]) == is_gap)
        taken.size++;
    *text = (tw_slice){text->start + taken.size, text->size - taken.size};
    return taken;
}

/* Cells keep their lines and spaces, as long as there are as many as before. */
static bool patch_words(patcher *work, tw_slice target, tw_slice from, tw_slice to)
{
    tw_slice whole = choose(work, target, from, to);
    size_t start = work->out.size;
    bool is_list = target.size && strchr("[>", *target.start);
    while (is_list && target.size && from.size && to.size) {
        is_list = tw_slices_equal(take(&from, true), take(&to, true));
        TW_CHECK(put(work, take(&target, true)));
        TW_CHECK(
            put(work, choose(work, take(&target, false), take(&from, false), take(&to, false))));
    }
    if (is_list && target.size + from.size + to.size == 0)
        return true;
    tw_buffer_cut(&work->out, start);
    return put(work, whole);
}

/* Pairing the parts of two outlines */

typedef struct twin {
    const tw_part *part;
    struct twin *next_alike;
    bool is_taken;
} twin;

typedef enum {
    BY_TEXT,
    BY_TEXT_BUT_IDENTITY, /* As of something that was given another id. */
    BY_IDENTITY,
    BY_NAME
} likeness;

typedef struct {
    const tw_text_outline *first, *second;
    twin *firsts;
    const tw_part **partners; /* For each part of `second`, one of `first` or NULL. */
} pairing;

/* The start and size tell layers apart, and a wrong pair would still be patched correctly. */
static uint64_t hash_start(uint64_t hash, const char *text, size_t size)
{
    return TW_HASH_NUMBERS(tw_hash(hash, text, TW_MIN(size, 4096)), (int64_t)size);
}

/* Sets `key` to 0 for a part that cannot be told that way. */
static bool key_of(patcher *work, const tw_part *part, likeness by, uint64_t *key)
{
    tw_slice text = part->value;
    tw_slice identity = {0};
    TW_CHECK(by == BY_TEXT || by == BY_NAME || tw_find_identity(&work->arena, part, &identity));
    *key = tw_hash(TW_HASH_START, part->name.start, part->name.size);
    if (by == BY_TEXT) {
        *key = hash_start(*key, text.start, text.size);
    } else if (by == BY_TEXT_BUT_IDENTITY && identity.size) {
        size_t before = (size_t)(identity.start - text.start);
        *key = hash_start(hash_start(*key, text.start, before), identity.start + identity.size,
                          text.size - before - identity.size);
    } else if (by == BY_IDENTITY && (identity.size || part->name.size)) {
        *key = tw_hash(*key, identity.start, identity.size);
    } else if (by != BY_NAME) {
        *key = 0;
    }
    return true;
}

/* Parts that are alike are paired in their order. */
static bool pair_by(patcher *work, const pairing *pairs, likeness by)
{
    tw_table waiting = {0};
    uint64_t key = 0;
    for (uint32_t i = pairs->first->parts.count; i-- > 0;) {
        twin *own = &pairs->firsts[i];
        if (own->is_taken)
            continue;
        TW_CHECK(key_of(work, own->part, by, &key));
        twin **head = tw_table_entry_number(&work->arena, &waiting, key, sizeof(twin *));
        TW_CHECK(head);
        own->next_alike = *head;
        *head = own;
    }
    for (uint32_t i = 0; waiting.count && i < pairs->second->parts.count; i++) {
        if (pairs->partners[i])
            continue;
        TW_CHECK(key_of(work, &pairs->second->parts.items[i], by, &key));
        twin **head = key ? tw_table_get_number(&waiting, key) : NULL;
        if (!head || !*head)
            continue;
        pairs->partners[i] = (*head)->part;
        (*head)->is_taken = true;
        *head = (*head)->next_alike;
    }
    return true;
}

static bool pair_up(patcher *work, const pairing *pairs, likeness loosest)
{
    if (pairs->first->has_keys)
        return pair_by(work, pairs, BY_NAME);
    for (int by = BY_TEXT; by <= (int)loosest; by++)
        TW_CHECK(pair_by(work, pairs, (likeness)by));
    return true;
}

static bool begin_pairing(patcher *work, const tw_text_outline *first,
                          const tw_text_outline *second, pairing *pairs)
{
    *pairs = (pairing){first, second, tw_alloc(&work->arena, first->parts.count, sizeof(twin)),
                       tw_alloc(&work->arena, second->parts.count, sizeof(tw_part *))};
    TW_CHECK(pairs->firsts && pairs->partners);
    for (uint32_t i = 0; i < first->parts.count; i++)
        pairs->firsts[i].part = &first->parts.items[i];
    return true;
}

/* Two spellings of one list have their parts in the same places, even if some are equal. */
static bool pair_by_place(patcher *work, const pairing *pairs)
{
    uint32_t count = pairs->first->parts.count;
    if (pairs->first->has_keys || count != pairs->second->parts.count)
        return true;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t keys[2];
        TW_CHECK(key_of(work, &pairs->first->parts.items[i], BY_IDENTITY, &keys[0]) &&
                 key_of(work, &pairs->second->parts.items[i], BY_IDENTITY, &keys[1]));
        if (keys[0] != keys[1])
            return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        pairs->partners[i] = pairs->firsts[i].part;
        pairs->firsts[i].is_taken = true;
    }
    return true;
}

/* The parts of the result */

/* A part in each of the three texts that has it. */
typedef struct {
    const tw_part *target, *from, *to;
    uint64_t place; /* After which part of the target, and then in which order. */
} row;

typedef struct {
    tw_text_outline target, from, to;
    TW_LIST(row) rows;
} plan;

static uint64_t place_in_target(const plan *made, const tw_part *part)
{
    return (uint64_t)(part - made->target.parts.items + 1) << 32;
}

static int compare_places(const void *first, const void *second)
{
    uint64_t a = ((const row *)first)->place;
    uint64_t b = ((const row *)second)->place;
    return (a > b) - (a < b);
}

/* A part stays where the target has it. One that is new or has moved follows the one before it. */
static bool add_rows_of_to(patcher *work, plan *made, const pairing *changes, const pairing *added)
{
    const tw_part *last_in_place = NULL;
    uint64_t place = 0;
    for (uint32_t i = 0; i < made->to.parts.count; i++) {
        row own = {added->partners[i], changes->partners[i], &made->to.parts.items[i]};
        if (!own.target && own.from &&
            (work->target_wins || tw_slices_equal(own.from->value, own.to->value)))
            continue;
        bool stays = own.target && (!own.from || !last_in_place || own.from > last_in_place);
        if (stays && own.from)
            last_in_place = own.from;
        own.place = place = stays ? place_in_target(made, own.target) : place + 1;
        TW_CHECK(TW_PUSH(&work->arena, made->rows, own));
    }
    return true;
}

static bool make_rows(patcher *work, plan *made)
{
    pairing spellings;
    pairing changes;
    /* Two sides that each replaced an item must not get a blend of the two. */
    likeness loosest = work->target_wins && made->from.has_commas ? BY_IDENTITY : BY_NAME;
    TW_CHECK(begin_pairing(work, &made->target, &made->from, &spellings) &&
             pair_by_place(work, &spellings) && pair_up(work, &spellings, BY_NAME) &&
             begin_pairing(work, &made->from, &made->to, &changes) &&
             pair_up(work, &changes, loosest));

    /* The target may have a part that `to` adds, such as an attribute at its default. */
    pairing added = {&made->target, &made->to, spellings.firsts,
                     tw_alloc(&work->arena, made->to.parts.count, sizeof(tw_part *))};
    TW_CHECK(added.partners);
    for (uint32_t i = 0; i < made->to.parts.count; i++) {
        if (changes.partners[i])
            added.partners[i] = spellings.partners[changes.partners[i] - made->from.parts.items];
    }
    TW_CHECK(pair_up(work, &added, BY_IDENTITY) && add_rows_of_to(work, made, &changes, &added));
    for (uint32_t i = 0; i < made->target.parts.count; i++) {
        const twin *own = &spellings.firsts[i];
        row kept = {own->part, .place = place_in_target(made, own->part)};
        TW_CHECK(own->is_taken || TW_PUSH(&work->arena, made->rows, kept));
    }
    TW_SORT(made->rows, compare_places);
    return true;
}

/* Writing */

/* The first part has no comma before it, and the first of a file no line end. */
static bool is_first(const tw_text_outline *outline, const tw_part *part)
{
    return part == outline->parts.items;
}

static bool put_usual_gap(patcher *work, const plan *made, bool is_at_start)
{
    const tw_part *parts = made->target.parts.items;
    if (is_at_start || made->target.parts.count > 1)
        return put(work, parts[!is_at_start].gap);
    if (made->to.parts.count > 1 && tw_slices_equal(parts->gap, made->to.parts.items->gap))
        return put(work, made->to.parts.items[1].gap);
    return put(work, (tw_slice){",", made->target.has_commas}) && put(work, parts->gap);
}

static bool put_gap(patcher *work, const plan *made, const row *own, bool is_at_start)
{
    bool is_in_tag = made->target.has_keys && !made->target.has_commas;
    if (is_in_tag && !(own->target && own->from))
        return put(work, own->target ? own->target->gap : own->to->gap);
    if (!own->target || (!is_in_tag && is_first(&made->target, own->target) != is_at_start))
        return put_usual_gap(work, made, is_at_start);
    bool follows_to = own->from && is_first(&made->from, own->from) == is_at_start &&
                      is_first(&made->to, own->to) == is_at_start &&
                      tw_slices_equal(own->target->gap, own->from->gap);
    return put(work, follows_to ? own->to->gap : own->target->gap);
}

static bool patch_value(patcher *work, const tw_part *target, const tw_part *from,
                        const tw_part *to);

static bool put_row(patcher *work, const row *own)
{
    if (own->target && own->from)
        return put(work, choose(work, own->target->head, own->from->head, own->to->head)) &&
               patch_value(work, own->target, own->from, own->to);
    const tw_part *part = own->target && (!own->to || work->target_wins) ? own->target : own->to;
    return put(work, part->head) && put(work, part->value);
}

static bool have_one_shape(const tw_text_outline *a, const tw_text_outline *b)
{
    return a->has_keys == b->has_keys &&
           (a->parts.count == 0 || b->parts.count == 0 || a->has_commas == b->has_commas);
}

static bool patch_value(patcher *work, const tw_part *target, const tw_part *from,
                        const tw_part *to)
{
    if (tw_slices_equal(from->value, to->value))
        return put(work, target->value);
    if (tw_slices_equal(target->value, from->value) || tw_slices_equal(target->value, to->value))
        return put(work, to->value);
    plan made = {0};
    TW_CHECK(tw_make_outline(&work->arena, target, &made.target) &&
             tw_make_outline(&work->arena, from, &made.from) &&
             tw_make_outline(&work->arena, to, &made.to));
    if (made.target.parts.count && have_one_shape(&made.target, &made.from) &&
        have_one_shape(&made.target, &made.to))
        TW_CHECK(make_rows(work, &made));
    if (made.rows.count == 0)
        return made.target.parts.count && !made.to.parts.count
                   ? put(work, to->value)
                   : patch_words(work, target->value, from->value, to->value);

    bool are_all_lists = made.from.parts.count && made.to.parts.count;
    bool takes_open = are_all_lists && tw_slices_equal(made.target.open, made.from.open);
    bool takes_close = are_all_lists && tw_slices_equal(made.target.close, made.from.close);
    TW_CHECK(put(work, takes_open ? made.to.open : made.target.open));
    for (uint32_t i = 0; i < made.rows.count; i++)
        TW_CHECK(put_gap(work, &made, &made.rows.items[i], i == 0) &&
                 put_row(work, &made.rows.items[i]));
    return put(work, takes_close ? made.to.close : made.target.close);
}

bool tw_apply_patch(tw_arena *arena, tw_patch patch, tw_slice *result)
{
    *result = tw_slices_equal(patch.from, patch.to) ? patch.target : patch.to;
    if (result->start == patch.target.start || tw_slices_equal(patch.target, patch.from))
        return true;
    patcher work = {tw_arena_make(&arena->allocator), tw_buffer_make(arena), patch.target_wins};
    bool succeeded = patch_value(&work, &(tw_part){.value = patch.target},
                                 &(tw_part){.value = patch.from}, &(tw_part){.value = patch.to});
    *result = (tw_slice){succeeded ? tw_copy_text(arena, work.out.bytes, work.out.size) : NULL,
                         work.out.size};
    tw_buffer_free(&work.out);
    tw_arena_free(&work.arena);
    return result->start != NULL;
}
