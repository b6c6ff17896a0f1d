/* What Godot has changed since the input was made, where the model cannot tell. A map shows no
 * timers, signals or materials, and so neither does its base. The ledgers therefore have a checksum
 * of each part of the scene: of each section, and of each layer of a TileMap. */
#include "base/checksum.h"
#include "base/path.h"
#include "base/text.h"
#include "godot/write/home/home.h"
#include "godot/write/home/merge.h"

enum {
    NO_LAYER = -1
};

static uint32_t add_text(uint32_t checksum, const char *text)
{
    return tw_checksum(checksum, text, strlen(text) + 1);
}

/* Links count by the paths of their files, as Godot 3 numbers them anew in each save. */
static tw_godot_version begin_version(tw_godot_draft *draft)
{
    tw_godot_version version = {draft};
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        tw_godot_section *section = draft->sections.items[i];
        if (tw_equal(section->kind, "ext_resource"))
            tw_godot_set_identity(&version, section, tw_godot_attribute(section, "path"));
    }
    return version;
}

/* The order of the lines does not count, and nor does a layer's number. */
static uint32_t sum_lines(const tw_godot_version *version, const tw_godot_lines *lines,
                          int32_t layer)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < lines->count; i++) {
        const tw_godot_line *line = &lines->items[i];
        const char *rest = NULL;
        if (!line->text || tw_godot_layer_of_key(line->key, &rest) != layer)
            continue;
        bool has_cells =
            tw_ends_with(line->key, "tile_data") || tw_equal(line->key, "tile_map_data");
        sum += add_text(add_text(0, layer == NO_LAYER ? line->key : rest),
                        has_cells ? line->text : tw_godot_meaning(version, line->text));
    }
    return sum;
}

static uint32_t checksum_of(const tw_godot_version *version, const tw_godot_section *section,
                            int32_t layer)
{
    uint32_t checksum = add_text(0, tw_path_name(version->draft->file->path));
    for (uint32_t i = 0; i < section->attributes.count; i++) {
        const tw_godot_line *line = &section->attributes.items[i];
        if (line->text && !tw_godot_is_bookkeeping(line->key) && !tw_equal(line->key, "index"))
            checksum = add_text(checksum, tw_godot_meaning(version, line->text));
    }
    uint32_t sum = sum_lines(version, &section->lines, layer);
    return add_text(checksum, tw_godot_format_text(version->draft->drafts, "%u", (unsigned)sum));
}

static tw_checksum_list parts_of(const tw_godot_version *version, const tw_godot_section *section)
{
    tw_godot_drafts *drafts = version->draft->drafts;
    tw_checksum_list parts = {0};
    if (section->is_removed ||
        (tw_index_of((const char *[]){"node", "connection", "sub_resource", NULL}, section->kind) <
         0))
        return parts;
    TW_GODOT_PUSH(drafts, parts, checksum_of(version, section, NO_LAYER));
    int32_t last = NO_LAYER;
    for (uint32_t i = 0; i < section->lines.count; i++) {
        const char *rest = NULL;
        const tw_godot_line *line = &section->lines.items[i];
        int32_t layer = line->text ? tw_godot_layer_of_key(line->key, &rest) : NO_LAYER;
        if (layer > last)
            TW_GODOT_PUSH(drafts, parts, checksum_of(version, section, layer));
        last = TW_MAX(last, layer);
    }
    return parts;
}

bool tw_godot_list_parts(tw_job *job, const tw_godot_file *file, tw_checksum_list *parts)
{
    tw_godot_drafts drafts;
    TW_CHECK(tw_godot_begin_drafts(&drafts, job));
    tw_godot_version version = begin_version(tw_godot_draft_of(&drafts, file));
    for (uint32_t i = 0; i < version.draft->sections.count; i++) {
        tw_checksum_list own = parts_of(&version, version.draft->sections.items[i]);
        for (uint32_t k = 0; k < own.count; k++)
            TW_GODOT_PUSH(&drafts, *parts, own.items[k]);
    }
    return !drafts.has_failed;
}

/* Before and after the edits */

static void know_parts(tw_godot_home *home, const tw_ledger *ledger)
{
    for (uint32_t i = 0; i < ledger->parts.count; i++)
        tw_godot_remember(home, &home->known_parts, ledger->parts.items[i], ledger);
}

void tw_godot_find_changed_sections(tw_godot_home *home)
{
    know_parts(home, &home->update->outputs->ledger);
    know_parts(home, home->update->input_ledger);
    if (home->update->is_output_unedited)
        return;
    tw_godot_version version = begin_version(home->draft);
    for (uint32_t i = 0; i < home->draft->sections.count; i++) {
        const tw_godot_section *section = home->draft->sections.items[i];
        tw_checksum_list parts = parts_of(&version, section);
        for (uint32_t k = 0; k < parts.count; k++) {
            if (!tw_table_get_number(&home->known_parts, parts.items[k]))
                tw_godot_remember(home, &home->changed_sections, TW_KEY(section), section);
        }
    }
}

void tw_godot_record_edited_parts(tw_godot_home *home)
{
    tw_godot_version version = begin_version(home->draft);
    tw_checksum_list *recorded = &home->update->outputs->ledger.parts;
    *recorded = (tw_checksum_list){0};
    for (uint32_t i = 0; i < home->draft->sections.count; i++) {
        const tw_godot_section *section = home->draft->sections.items[i];
        tw_checksum_list parts = parts_of(&version, section);
        for (uint32_t k = 0; k < parts.count; k++) {
            const tw_ledger *holder = tw_table_get_number(&home->known_parts, parts.items[k]);
            if (holder ? holder != home->update->input_ledger
                       : !tw_godot_lookup(&home->changed_sections, section))
                TW_GODOT_PUSH(home->drafts, *recorded, parts.items[k]);
        }
    }
}

/* What a deletion would take along */

typedef struct {
    tw_godot_home *home;
    tw_table seen;
    bool is_found;
} change_finder;

static const char *look_in_resource(void *user, const char *id);

static void look_in_section(change_finder *finder, const tw_godot_section *section)
{
    finder->is_found |= tw_godot_lookup(&finder->home->changed_sections, section) != NULL;
    for (uint32_t i = 0; !finder->is_found && i < section->lines.count; i++) {
        if (section->lines.items[i].text)
            tw_godot_rewrite_calls(finder->home->drafts, section->lines.items[i].text,
                                   "SubResource", look_in_resource, finder);
    }
}

static const char *look_in_resource(void *user, const char *id)
{
    change_finder *finder = user;
    tw_godot_home *home = finder->home;
    const tw_godot_section *resource = tw_godot_find_resource(home->draft, "sub_resource", id);
    TW_CHECK(resource && !tw_godot_lookup(&finder->seen, resource) && !home->drafts->has_failed);
    tw_godot_remember(home, &finder->seen, TW_KEY(resource), resource);
    /* A tile set stays for the other layers. */
    if (!tw_equal(tw_godot_attribute(resource, "type"), "TileSet") ||
        tw_godot_count_links(resource) == 1)
        look_in_section(finder, resource);
    return NULL;
}

bool tw_godot_has_branch_changed(tw_godot_home *home, const tw_godot_node *node)
{
    change_finder finder = {home};
    const tw_godot_sections *all = &home->draft->sections;
    for (uint32_t i = 0; !home->update->is_output_unedited && i < all->count; i++) {
        if (tw_godot_is_of_branch(all->items[i], node->path))
            look_in_section(&finder, all->items[i]);
    }
    return finder.is_found;
}

bool tw_godot_has_layer_changed(tw_godot_home *home, const tw_godot_node *tile_map, int32_t layer)
{
    const tw_godot_section *section = tw_godot_edit_of(home, tile_map)->section;
    TW_CHECK(tw_godot_lookup(&home->changed_sections, section));
    tw_godot_version version = begin_version(home->draft);
    return !tw_table_get_number(&home->known_parts, checksum_of(&version, section, layer));
}
