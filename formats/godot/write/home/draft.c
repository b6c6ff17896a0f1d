#include "godot/write/home/draft.h"

#include "base/text.h"

/* Reading */

typedef struct {
    tw_godot_draft *draft;
    size_t at;
} cutter;

static const char *cut_to(cutter *state, size_t end)
{
    tw_godot_drafts *drafts = state->draft->drafts;
    const char *text =
        tw_copy_text(drafts->arena, state->draft->file->bytes + state->at, end - state->at);
    state->at = end;
    drafts->has_failed |= !text;
    return text ? text : "";
}

/* Where the line ends, if only blanks and a comment follow `at`. */
static size_t end_of_trail(const char *bytes, size_t at)
{
    size_t end = at + strspn(bytes + at, " \t");
    if (bytes[end] == ';')
        end += strcspn(bytes + end, "\r\n");
    return strchr("\r\n", bytes[end]) ? end : at;
}

static void cut_lines(cutter *state, const tw_godot_value *owner, tw_godot_lines *lines)
{
    for (uint32_t i = 0; i < owner->items.count; i++) {
        const tw_godot_value *value = owner->items.items[i];
        tw_godot_line line = {value->key, cut_to(state, value->start), .value = value};
        line.text = cut_to(state, value->end);
        line.trail = cut_to(state, end_of_trail(value->file->bytes, value->end));
        TW_GODOT_PUSH(state->draft->drafts, *lines, line);
    }
}

static tw_godot_section *append(tw_godot_draft *draft, tw_godot_section section)
{
    tw_godot_drafts *drafts = draft->drafts;
    tw_godot_section *made = tw_copy(drafts->arena, &section, 1, sizeof section);
    if (made && TW_PUSH(drafts->arena, draft->sections, made))
        return made;
    drafts->has_failed = true;
    return drafts->spare;
}

static void cut_section(cutter *state, const tw_godot_value *parsed)
{
    tw_godot_draft *draft = state->draft;
    const char *bytes = draft->file->bytes;
    tw_godot_section section = {draft, parsed->text, cut_to(state, parsed->start)};
    state->at =
        (size_t)(strstr(bytes + parsed->start, parsed->text) - bytes) + strlen(parsed->text);
    cut_lines(state, parsed->heading, &section.attributes);
    section.close = cut_to(state, end_of_trail(bytes, parsed->heading->end));
    cut_lines(state, parsed, &section.lines);
    draft->drafts->has_failed |= !tw_table_put_number(
        draft->drafts->arena, &draft->sections_by_start, parsed->start, append(draft, section));
}

bool tw_godot_begin_drafts(tw_godot_drafts *drafts, tw_job *job)
{
    static const tw_godot_file no_file = {"", ""};
    *drafts = (tw_godot_drafts){job, &job->scratch};
    tw_godot_draft *empty =
        tw_copy(drafts->arena, &(tw_godot_draft){drafts, &no_file, "\n", ""}, 1, sizeof *empty);
    drafts->spare = tw_copy(drafts->arena, &(tw_godot_section){empty, "", "", .close = ""}, 1,
                            sizeof *drafts->spare);
    return empty && drafts->spare;
}

tw_godot_draft *tw_godot_draft_of(tw_godot_drafts *drafts, const tw_godot_file *file)
{
    for (uint32_t i = 0; i < drafts->all.count; i++) {
        if (drafts->all.items[i]->file == file)
            return drafts->all.items[i];
    }
    tw_godot_draft *draft = tw_alloc(drafts->arena, 1, sizeof *draft);
    if (!draft || !TW_PUSH(drafts->arena, drafts->all, draft)) {
        drafts->has_failed = true;
        return drafts->spare->draft;
    }
    bool is_crlf = tw_starts_with(file->bytes + strcspn(file->bytes, "\r\n"), "\r\n");
    *draft = (tw_godot_draft){drafts, file, is_crlf ? "\r\n" : "\n"};
    cutter state = {draft};
    for (uint32_t i = 0; i < file->sections.count; i++)
        cut_section(&state, file->sections.items[i]);
    draft->tail = file->bytes + state.at;
    tw_godot_note_resources(draft);
    return draft;
}

tw_godot_section *tw_godot_section_of(tw_godot_drafts *drafts, const tw_godot_value *parsed)
{
    const tw_godot_draft *draft = tw_godot_draft_of(drafts, parsed->file);
    tw_godot_section *section = tw_table_get_number(&draft->sections_by_start, parsed->start);
    return section ? section : drafts->spare;
}

/* Writing */

/* Of what comes before something that is gone, the comments stay. */
static void put_comments(tw_godot_text *text, const char *lead)
{
    const char *end = lead;
    for (const char *at = lead + strspn(lead, " \t\r\n"); *at == ';';
         at = end + strspn(end, " \t\r\n"))
        end = at + strcspn(at, "\r\n");
    tw_godot_put(text, "%.*s", (int)(end - lead), lead);
}

static void put_lines(tw_godot_text *text, const tw_godot_lines *lines)
{
    for (uint32_t i = 0; i < lines->count; i++) {
        const tw_godot_line *line = &lines->items[i];
        if (line->text)
            tw_godot_put(text, "%s%s%s", line->lead, line->text, line->trail);
        else
            put_comments(text, line->lead);
    }
}

const char *tw_godot_draft_text(tw_godot_draft *draft)
{
    if (!draft->is_changed)
        return draft->drafts->has_failed ? NULL : draft->file->bytes;
    tw_godot_settle_resources(draft);
    tw_godot_text text = tw_godot_text_make(draft->drafts->arena);
    const char *last_kind = "";
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        const tw_godot_section *section = draft->sections.items[i];
        if (section->is_removed) {
            put_comments(&text, section->gap);
            continue;
        }
        /* The first of a list that has lost its head gets the blank line before it. */
        if (i > 0 && draft->sections.items[i - 1]->is_removed &&
            !tw_equal(last_kind, section->kind) && tw_equal(section->gap, draft->line_end))
            tw_godot_put(&text, "%s", draft->line_end);
        tw_godot_put(&text, "%s[%s", section->gap, section->kind);
        put_lines(&text, &section->attributes);
        tw_godot_put(&text, "%s", section->close);
        put_lines(&text, &section->lines);
        last_kind = section->kind;
    }
    tw_godot_put(&text, "%s", draft->tail);
    const char *result = tw_godot_take_text(draft->drafts, &text);
    return draft->drafts->has_failed ? NULL : result;
}

/* Lines */

tw_godot_line *tw_godot_find_line(const tw_godot_lines *lines, const char *key)
{
    for (uint32_t i = lines->count; i-- > 0;) {
        if (lines->items[i].text && tw_equal(lines->items[i].key, key))
            return &lines->items[i];
    }
    return NULL;
}

const char *tw_godot_line_text(const tw_godot_section *section, const char *key)
{
    const tw_godot_line *line = tw_godot_find_line(&section->lines, key);
    return line ? line->text : NULL;
}

const char *tw_godot_attribute(const tw_godot_section *section, const char *key)
{
    tw_godot_line *line = tw_godot_find_line(&section->attributes, key);
    if (line && !line->unquoted)
        line->unquoted = tw_godot_unquote(section->draft->drafts, line->text, strlen(line->text));
    return line ? line->unquoted : "";
}

static const char *lead_of(const tw_godot_draft *draft, const char *key)
{
    tw_godot_text text = tw_godot_text_make(draft->drafts->arena);
    tw_godot_put_key(&text, "%s", key);
    return tw_godot_format_text(draft->drafts, "%s%s", draft->line_end,
                                tw_godot_take_text(draft->drafts, &text));
}

static void set(tw_godot_section *section, tw_godot_lines *lines, uint32_t index, const char *key,
                const char *text)
{
    tw_godot_draft *draft = section->draft;
    tw_godot_line *line = tw_godot_find_line(lines, key);
    draft->drafts->has_failed |= !text;
    if (!text || (line && tw_equal(line->text, text)))
        return;
    draft->is_changed = true;
    section->path = NULL;
    if (line) {
        line->text = text;
        line->unquoted = NULL;
        return;
    }
    const char *lead = lines == &section->lines ? lead_of(draft, key)
                                                : tw_godot_format_text(draft->drafts, " %s=", key);
    tw_godot_line added = {key, lead, text, ""};
    TW_GODOT_PUSH(draft->drafts, *lines, added);
    if (draft->drafts->has_failed || index >= lines->count)
        return;
    memmove(lines->items + index + 1, lines->items + index,
            (lines->count - 1 - index) * sizeof added);
    lines->items[index] = added;
}

void tw_godot_set_line(tw_godot_section *section, const char *key, const char *text)
{
    set(section, &section->lines, UINT32_MAX, key, text);
}

void tw_godot_set_line_at(tw_godot_section *section, uint32_t index, const char *key,
                          const char *text)
{
    set(section, &section->lines, index, key, text);
}

void tw_godot_set_attribute(tw_godot_section *section, const char *key, const char *text)
{
    set(section, &section->attributes, UINT32_MAX, key, text);
}

static void remove_from(tw_godot_section *section, const tw_godot_lines *lines, const char *key)
{
    for (tw_godot_line *line = NULL; (line = tw_godot_find_line(lines, key)) != NULL;) {
        line->text = NULL;
        section->draft->is_changed = true;
    }
}

void tw_godot_remove_line(tw_godot_section *section, const char *key)
{
    remove_from(section, &section->lines, key);
}

void tw_godot_remove_attribute(tw_godot_section *section, const char *key)
{
    remove_from(section, &section->attributes, key);
}

void tw_godot_rename_line(tw_godot_section *section, tw_godot_line *line, const char *key)
{
    tw_godot_text text = tw_godot_text_make(section->draft->drafts->arena);
    put_comments(&text, line->lead);
    tw_godot_put(&text, "%s", lead_of(section->draft, key));
    line->lead = tw_godot_take_text(section->draft->drafts, &text);
    line->key = key;
    section->draft->is_changed = true;
}

uint32_t tw_godot_first_line(const tw_godot_section *section, const char *start)
{
    uint32_t index = 0;
    while (index < section->lines.count && !tw_starts_with(section->lines.items[index].key, start))
        index++;
    return index;
}

uint32_t tw_godot_after_lines(const tw_godot_section *section, const char *start)
{
    uint32_t index = section->lines.count;
    while (index > 0 && !tw_starts_with(section->lines.items[index - 1].key, start))
        index--;
    return index ? index : section->lines.count;
}

/* Sections */

uint32_t tw_godot_section_index(const tw_godot_section *section)
{
    const tw_godot_sections *all = &section->draft->sections;
    uint32_t index = 0;
    while (index < all->count && all->items[index] != section)
        index++;
    return index;
}

void tw_godot_move_section(tw_godot_section *section, uint32_t before)
{
    tw_godot_sections *all = &section->draft->sections;
    uint32_t at = tw_godot_section_index(section);
    if (at == all->count || before > all->count)
        return;
    section->draft->is_changed = true;
    for (; at > before; at--)
        all->items[at] = all->items[at - 1];
    for (; at + 1 < before; at++)
        all->items[at] = all->items[at + 1];
    all->items[at] = section;
}

static int rank_of(const char *kind)
{
    static const char *const kinds[] = {"ext_resource", "sub_resource", "resource", "node",
                                        "connection",   "editable",     NULL};
    return tw_index_of(kinds, kind);
}

tw_godot_section *tw_godot_add_section(tw_godot_draft *draft, const char *kind)
{
    uint32_t index = draft->sections.count;
    while (index > 1 && rank_of(draft->sections.items[index - 1]->kind) > rank_of(kind))
        index--;
    bool is_listed = index && tw_equal(draft->sections.items[index - 1]->kind, kind) &&
                     (tw_equal(kind, "ext_resource") || rank_of(kind) > rank_of("node"));
    const char *gap = tw_godot_format_text(draft->drafts, "%s%s", draft->line_end,
                                           is_listed ? "" : draft->line_end);
    tw_godot_section *section = append(draft, (tw_godot_section){draft, kind, gap, .close = "]"});
    tw_godot_move_section(section, index);
    return section;
}

static void copy_lines(tw_godot_section *section, tw_godot_lines *lines, const tw_godot_lines *from)
{
    for (uint32_t i = 0; i < from->count; i++) {
        if (from->items[i].text)
            set(section, lines, UINT32_MAX, from->items[i].key, from->items[i].text);
    }
}

tw_godot_section *tw_godot_copy_section(tw_godot_draft *draft, const tw_godot_section *original)
{
    tw_godot_section *section = tw_godot_add_section(draft, original->kind);
    copy_lines(section, &section->attributes, &original->attributes);
    copy_lines(section, &section->lines, &original->lines);
    return section;
}

void tw_godot_remove_section(tw_godot_section *section)
{
    section->is_removed = section->draft->is_changed = true;
}
