/* Reading a project for one of its levels. The layers of the others are nearly all of the file, and
 * are dropped as it is read. Only their line ends stay, so that errors name the right line. */
#include "common/json_skim.h"
#include "io/levels.h"
#include "ldtk/read/read.h"

typedef enum {
    KEY_OTHER,
    KEY_IDENTIFIER,
    KEY_IID,
    KEY_LEVELS, /* Or worlds. */
    KEY_LAYERS
} key_kind;

typedef struct {
    tw_input *input;
    size_t at; /* In the text that is held. */
    size_t depth;
    size_t string_start; /* After the quote of the string that is open, or 0. */
    bool is_escaped, has_escape;
    key_kind key;
    bool is_after_colon;
    size_t named_depth;   /* Of the innermost open object that has had its identifier, or 0. */
    bool is_skipped;      /* Whether that names a level which is not wanted. */
    size_t skipped_depth; /* Of the list of its layers while that is open, or 0. */
    size_t wanted_depth;  /* Of the open object that has had the wanted iid, or 0. */
    size_t dropped_depth; /* Of the open level whose layers have been dropped, or 0. */
    bool has_dropped_wanted;
} scanner;

static bool hold_piece(tw_input *input)
{
    return tw_input_hold(input, input->offset + TW_INPUT_PIECE);
}

static size_t count_lines(const char *at, const char *end)
{
    enum {
        BLOCK_SIZE = 128 /* A fixed length lets the compiler use vectors. */
    };
    size_t count = 0;
    for (; end - at >= BLOCK_SIZE; at += BLOCK_SIZE) {
        uint8_t in_block = 0;
        for (int i = 0; i < BLOCK_SIZE; i++)
            in_block = (uint8_t)(in_block + (at[i] == '\n'));
        count += in_block;
    }
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}

/* From just after the brace that opens a layer, up to the closing one or the end of the file. */
static bool drop_members(scanner *scan)
{
    tw_buffer *held = &scan->input->held;
    tw_json_skimmer skimmer = {.is_curly_only = true, .found.depth = 1};
    for (;;) {
        char *start = held->bytes + scan->at;
        const char *held_end = held->bytes + held->size;
        tw_json_skim_on(&skimmer, start, held_end);
        const char *end = skimmer.found.end ? skimmer.found.end - 1 : held_end;
        size_t lines = count_lines(start, end);
        memset(start, '\n', lines);
        memmove(start + lines, end, (size_t)(held_end - end));
        scan->at += lines;
        tw_buffer_cut(held, scan->at + (size_t)(held_end - end));
        if (skimmer.found.end || scan->input->offset == scan->input->size)
            return true;
        TW_CHECK(hold_piece(scan->input));
    }
}

/* From just after the bracket that opens a value with no levels in it, to its end. */
static bool pass_value(scanner *scan)
{
    const tw_buffer *held = &scan->input->held;
    tw_json_skimmer skimmer = {.found.depth = 1};
    scan->is_after_colon = false;
    for (;;) {
        tw_json_skim_on(&skimmer, held->bytes + scan->at, held->bytes + held->size);
        scan->at = skimmer.found.end ? (size_t)(skimmer.found.end - held->bytes) : held->size;
        if (skimmer.found.end || scan->input->offset == scan->input->size)
            return true;
        TW_CHECK(hold_piece(scan->input));
    }
}

static bool is_wanted_iid(const scanner *scan, const char *text)
{
    const char *level = scan->input->job->options.level;
    return level && scan->depth > 1 && (scan->has_escape || tw_equal(level, text));
}

/* A name with escapes is not decoded here, so its level is kept. */
static void end_string(scanner *scan, char *quote)
{
    const char *text = scan->input->held.bytes + scan->string_start;
    *quote = '\0';
    if (!scan->is_after_colon) {
        scan->key = tw_equal(text, "layerInstances") ? KEY_LAYERS : KEY_OTHER;
        scan->key = tw_equal(text, "identifier") ? KEY_IDENTIFIER : scan->key;
        scan->key = tw_equal(text, "iid") ? KEY_IID : scan->key;
        scan->key = tw_equal(text, "levels") || tw_equal(text, "worlds") ? KEY_LEVELS : scan->key;
    } else if (scan->key == KEY_IID && !scan->wanted_depth && is_wanted_iid(scan, text)) {
        scan->wanted_depth = scan->depth;
        scan->has_dropped_wanted |= scan->dropped_depth == scan->depth;
    } else if (scan->key == KEY_IDENTIFIER && scan->named_depth != scan->depth) {
        scan->named_depth = scan->depth;
        scan->is_skipped =
            scan->depth > 1 && !scan->has_escape && tw_may_skip_map(scan->input->job, text, "", "");
    }
    *quote = '"';
    scan->string_start = 0;
}

static void scan_in_string(scanner *scan, char *at)
{
    if (!scan->is_escaped && *at == '"')
        end_string(scan, at);
    scan->is_escaped = !scan->is_escaped && *at == '\\';
    scan->has_escape |= scan->is_escaped;
}

static bool scan_outside_strings(scanner *scan, char sign)
{
    if (sign == '[' && scan->is_after_colon && scan->key == KEY_LAYERS && scan->is_skipped &&
        scan->named_depth == scan->depth && scan->wanted_depth != scan->depth) {
        scan->skipped_depth = scan->depth + 1;
        scan->dropped_depth = scan->depth;
    } else if ((sign == '[' || sign == '{') && scan->is_after_colon && scan->key != KEY_LEVELS) {
        return pass_value(scan);
    }
    bool starts_skipped_layer = sign == '{' && scan->depth && scan->depth == scan->skipped_depth;
    if (sign == '"') {
        scan->string_start = scan->at;
        scan->has_escape = false;
    } else if (sign == ':' || sign == ',') {
        scan->is_after_colon = sign == ':';
    } else if (sign == '[' || sign == '{') {
        scan->is_after_colon = false;
        scan->depth++;
    } else if ((sign == ']' || sign == '}') && scan->depth) {
        scan->named_depth = scan->named_depth == scan->depth ? 0 : scan->named_depth;
        scan->skipped_depth = scan->skipped_depth == scan->depth ? 0 : scan->skipped_depth;
        scan->wanted_depth = scan->wanted_depth == scan->depth ? 0 : scan->wanted_depth;
        scan->dropped_depth = scan->dropped_depth == scan->depth ? 0 : scan->dropped_depth;
        scan->depth--;
    }
    return !starts_skipped_layer || drop_members(scan);
}

bool tw_ldtk_hold_wanted_levels(tw_input *input, bool *has_dropped_wanted)
{
    scanner scan = {input};
    while (scan.at < input->held.size || input->offset < input->size) {
        TW_CHECK(scan.at < input->held.size || hold_piece(input));
        char *at = input->held.bytes + scan.at++;
        if (scan.string_start)
            scan_in_string(&scan, at);
        else
            TW_CHECK(scan_outside_strings(&scan, *at));
    }
    *has_dropped_wanted = scan.has_dropped_wanted;
    return true;
}
