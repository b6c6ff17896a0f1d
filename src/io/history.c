/* Which base the input and the output have in common.
 *
 * After a save, the output holds all that the input held, so that is the base of the next merge of
 * the two, in either direction. It is kept beside the output, and a save may write nothing beside
 * its input. So the base that is already there stays, and the output's ledger outdates it. */
#include "base/text.h"
#include "io/registry.h"
#include "io/replacement.h"
#include "io/update.h"

static bool load_ledgers(tw_job *job, const tw_ledger *first, const tw_string_list *paths,
                         tw_ledgers *ledgers)
{
    TW_CHECK(TW_PUSH(&job->scratch, *ledgers, *first));
    for (uint32_t i = 1; paths && i < paths->count; i++) {
        tw_ledger ledger;
        TW_CHECK(tw_ledger_load(job, paths->items[i], &ledger) &&
                 TW_PUSH(&job->scratch, *ledgers, ledger));
    }
    return true;
}

/* How many of `files` the ledger's output was made from. A namesake elsewhere does not count. */
static bool count_inputs(const tw_ledger *ledger, const tw_ledgers *files, uint32_t *count)
{
    *count = 0;
    for (uint32_t i = 0; ledger->inputs.entries.count && i < files->count; i++) {
        bool is_input = false;
        TW_CHECK(tw_ledger_has_input(ledger, files->items[i].main_path, &is_input));
        *count += is_input;
    }
    return true;
}

static bool is_outdated_by(const tw_ledgers *ledgers, uint32_t id)
{
    for (uint32_t i = 0; i < ledgers->count; i++) {
        if (tw_ledger_outdates(&ledgers->items[i], id))
            return true;
    }
    return false;
}

/* Otherwise the other side's ledger is lost, or an earlier one has been put back. It then cannot
 * say which saves have followed. */
static bool is_known_to(const tw_ledgers *others, uint32_t id)
{
    for (uint32_t i = 0; id && i < others->count; i++) {
        if (others->items[i].base.id == id)
            return true;
    }
    return !id || is_outdated_by(others, id);
}

/* Whether the ledger, which is among `own`, has the base of the last save from `others`. Unless
 * one level is saved, those must be all that it was made from: the rest would seem deleted. */
static bool is_current(const tw_ledger *ledger, const tw_ledgers *own, const tw_ledgers *others,
                       bool may_be_part, bool *is_so)
{
    uint32_t count = 0;
    TW_CHECK(count_inputs(ledger, others, &count));
    *is_so = ledger->base.id && count && (may_be_part || count == ledger->inputs.entries.count) &&
             !is_outdated_by(own, ledger->base.id) && !is_outdated_by(others, ledger->base.id);
    return true;
}

/* Maps that were converted together come back one by one, each with a base for its own level.
 * Those go to `levels`, and the ledgers of the other inputs to `rest`. */
static bool set_levels_aside(tw_replacement *save, tw_ledgers *rest)
{
    tw_history *history = &save->history;
    for (uint32_t i = 0; i < history->inputs.count; i++) {
        const tw_ledger *ledger = &history->inputs.items[i];
        bool is_level = history->inputs.count > 1 && *ledger->lone_level;
        TW_CHECK(!is_level ||
                 is_current(ledger, &history->inputs, &history->outputs, false, &is_level));
        tw_ledger other = *ledger;
        if (is_level && is_known_to(&history->outputs, ledger->base.follows)) {
            TW_CHECK(TW_PUSH(&save->job->scratch, history->levels, *ledger));
            other.base.id = 0;
            other.outdated_bases.count = 0;
        }
        TW_CHECK(TW_PUSH(&save->job->scratch, *rest, other));
    }
    return true;
}

/* A merge of two branches can leave a save in each direction that knows nothing of the other. Any
 * other two that both seem to be the last are as good as none. */
static bool find_last_save(tw_replacement *save)
{
    tw_history *history = &save->history;
    const tw_format *source = tw_find_format(save->project->format);
    bool is_each_input_whole =
        history->inputs.count == 1 || tw_format_holds(source, TW_FEATURE_SEVERAL_MAPS);
    bool is_one_level =
        !tw_format_holds(save->format, TW_FEATURE_SEVERAL_MAPS) || tw_updater_of(save->format);
    tw_ledgers inputs = {0};
    TW_CHECK(set_levels_aside(save, &inputs));
    const tw_ledger *found[2] = {NULL}; /* By whether it went the other way. */
    for (int other_way = 0; other_way < 2; other_way++) {
        const tw_ledgers *own = other_way ? &inputs : &history->outputs;
        const tw_ledgers *others = other_way ? &history->outputs : &inputs;
        for (uint32_t i = 0; i < own->count; i++) {
            bool is_last = false;
            TW_CHECK(is_current(&own->items[i], own, others, other_way && is_one_level, &is_last));
            if (is_last && (found[other_way] || (other_way && !is_each_input_whole)))
                return true;
            found[other_way] = is_last ? &own->items[i] : found[other_way];
        }
    }
    history->went_other_way = found[1] != NULL;
    history->last = found[history->went_other_way];
    history->rival = history->went_other_way ? found[0] : NULL;
    const tw_ledgers *others = history->went_other_way ? &history->outputs : &inputs;
    if (history->last && !history->rival && !is_known_to(others, history->last->base.follows))
        history->last = NULL;
    return true;
}

bool tw_trace_history(tw_replacement *save)
{
    tw_history *history = &save->history;
    const tw_string_list *inputs = &tw_project_origin(save->project)->inputs;
    if (history->outputs.count || !inputs->count || save->outputs->may_be_in_place)
        return true;
    const tw_string_list *worlds =
        save->existing ? &tw_project_origin(save->existing)->inputs : NULL;
    return load_ledgers(save->job, &save->input_ledger, inputs, &history->inputs) &&
           load_ledgers(save->job, &save->outputs->ledger, worlds, &history->outputs) &&
           find_last_save(save);
}

bool tw_is_output_the_copy(const tw_replacement *save)
{
    const tw_ledger *ledger = &save->outputs->ledger;
    return !ledger->is_original && ledger->inputs.entries.count && tw_is_source_as_before(save);
}

/* Recording */

static bool outdate(tw_ledger *ledger, uint32_t id)
{
    return !id || tw_ledger_outdates(ledger, id) ||
           TW_PUSH(&ledger->job->scratch, ledger->outdated_bases, id);
}

/* The bases that came from the other side. `*id` gets that of the last of them. */
static bool outdate_each(tw_ledger *ledger, const tw_ledgers *own, uint32_t first,
                         const tw_ledgers *others, uint32_t *id)
{
    for (uint32_t i = first; i < own->count; i++) {
        uint32_t count = 0;
        TW_CHECK(count_inputs(&own->items[i], others, &count) &&
                 (!count || outdate(ledger, own->items[i].base.id)));
        *id = count ? own->items[i].base.id : *id;
    }
    return true;
}

/* The same save gives the same id, so that repeating it changes no file. A second copy of one
 * original gets another, and so does a save of the same map after a trip back. */
static bool make_id(const tw_replacement *save, tw_ledger_base *base)
{
    uint32_t place = 0;
    TW_CHECK(tw_ledger_place(&save->input_ledger, save->outputs->path, &place));
    const char *text =
        tw_sprintf(&save->job->scratch, "%u %u %u %u", (unsigned)base->checksum, (unsigned)place,
                   (unsigned)save->input_ledger.outdated_bases.count,
                   (unsigned)save->outputs->ledger.outdated_bases.count);
    TW_CHECK(text);
    base->id = TW_MAX(tw_checksum(0, text, strlen(text)), 1U);
    return true;
}

bool tw_record_history(tw_replacement *save, const uint32_t *checksum)
{
    const tw_history *history = &save->history;
    tw_ledger *ledger = &save->outputs->ledger;
    uint32_t follows = 0;
    uint32_t of_other_world = 0;
    uint32_t same_inputs = 0;
    TW_CHECK(tw_trace_history(save) && count_inputs(ledger, &history->inputs, &same_inputs) &&
             outdate_each(ledger, &history->inputs, 0, &history->outputs, &follows) &&
             outdate_each(ledger, &history->outputs, 1, &history->inputs, &of_other_world));
    /* When a second copy comes back, the first one's ledger may follow the base that goes here. */
    TW_CHECK(same_inputs || !follows || outdate(ledger, ledger->base.id));
    ledger->base = (tw_ledger_base){0};
    if (!checksum)
        return true;
    ledger->base = (tw_ledger_base){0, *checksum, history->inputs.count == 1 ? follows : 0};
    return make_id(save, &ledger->base);
}
