/* Using the tilesets of another project. The enums of their tags come along, as they link to them.
 */
#include "io/share.h"

#include "base/text.h"
#include "model/walk.h"
#include "record/rows.h"

typedef struct {
    const tw_type *type;
    const void *own;
    void *lent; /* NULL once they have turned out to differ. */
} pair;

typedef struct {
    tw_job *job;
    TW_LIST(pair *) pairs;
    tw_table by_address; /* Of either side. */
    tw_table relinked;   /* The numberings that are done. */
    char key[TW_NUMBER_SIZE];
} sharer;

static pair *pair_of(const sharer *state, const void *address)
{
    return tw_table_get_number(&state->by_address, TW_KEY(address));
}

static bool add_pair(sharer *state, const tw_type *type, const void *own, void *lent)
{
    tw_arena *scratch = &state->job->scratch;
    if (!own || !lent || pair_of(state, own) || pair_of(state, lent))
        return true;
    pair *added = tw_copy(scratch, &(pair){type, own, lent}, 1, sizeof *added);
    return added && TW_PUSH(scratch, state->pairs, added) &&
           tw_table_put_number(scratch, &state->by_address, TW_KEY(own), added) &&
           tw_table_put_number(scratch, &state->by_address, TW_KEY(lent), added);
}

static const char *identity(tw_arena *scratch, const tw_tileset *tileset)
{
    return tw_sprintf(scratch, "%s\n%s\n%s", tileset->name, tileset->path,
                      tileset->image ? tileset->image->path : "");
}

static bool pair_up(sharer *state, const tw_project *project, const tw_project *lender)
{
    tw_arena *scratch = &state->job->scratch;
    tw_table offered = {0};
    for (uint32_t i = 0; i < lender->tilesets.count; i++) {
        const char *key = identity(scratch, lender->tilesets.items[i]);
        TW_CHECK(key && tw_table_put(scratch, &offered, key, lender->tilesets.items[i]));
    }
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        const tw_tileset *own = project->tilesets.items[i];
        const char *key = identity(scratch, own);
        TW_CHECK(key);
        tw_tileset *lent = tw_table_get(&offered, key);
        TW_CHECK(!lent || (add_pair(state, &tw_tileset_type, own, lent) &&
                           add_pair(state, &tw_enum_type, own->tag_enum, lent->tag_enum)));
    }
    return true;
}

/* Two links are equal if they lead to the two sides of a pair that still stands. */
static const char *key_of(void *user, const tw_type *type, const void *thing)
{
    (void)type;
    sharer *state = user;
    const pair *found = pair_of(state, thing);
    if (!found || !found->lent)
        return "";
    tw_format_int(state->key, (int64_t)(TW_KEY(found) >> 1));
    return state->key;
}

static bool compare(sharer *state, const pair *candidate, bool *is_equal)
{
    tw_record_options options = {.job = state->job, .user = state, .key_of = key_of};
    *is_equal = true;
    for (const tw_attribute *row = candidate->type->attributes; tw_is_row(row) && *is_equal; row++)
        TW_CHECK(!tw_row_is_stored(&options, candidate->type, row) ||
                 tw_rows_equal(&options, row, candidate->own, candidate->lent, is_equal));
    return true;
}

/* A pair that falls may take down those that link to it. */
static bool drop_unequal_pairs(sharer *state)
{
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        for (uint32_t i = 0; i < state->pairs.count; i++) {
            pair *candidate = state->pairs.items[i];
            bool is_equal = true;
            TW_CHECK(!candidate->lent || compare(state, candidate, &is_equal));
            candidate->lent = is_equal ? candidate->lent : NULL;
            has_dropped |= !is_equal;
        }
    }
    return true;
}

static bool relink(void *context, const tw_attribute *row, void *address)
{
    sharer *state = context;
    void *target = tw_get_pointer(address);
    const pair *found = pair_of(state, target);
    if (found && found->lent) {
        tw_set_pointer(address, found->lent);
        return true;
    }
    if (row->kind == TW_KIND_CHILD || row->kind == TW_KIND_CHILDREN)
        return !target || tw_each_pointer(row->type, target, relink, state);
    /* Numberings have no owner, only links. */
    if (!target || row->type != &tw_numbering_type ||
        tw_table_get_number(&state->relinked, TW_KEY(target)))
        return true;
    ((tw_numbering *)target)->index = NULL;
    return tw_table_add_number(&state->job->scratch, &state->relinked, TW_KEY(target)) &&
           tw_each_pointer(row->type, target, relink, state);
}

bool tw_share_lent_tilesets(tw_job *job, tw_project *project)
{
    sharer state = {job};
    const tw_project *lender = job->options.tilesets_from;
    return !lender || (pair_up(&state, project, lender) && drop_unequal_pairs(&state) &&
                       tw_each_pointer(&tw_project_type, project, relink, &state));
}
