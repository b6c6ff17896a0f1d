/* The ext_resource and sub_resource sections of a draft. */
#include "base/text.h"
#include "godot/write/home/draft.h"

static bool is_external(const tw_godot_section *section)
{
    return tw_equal(section->kind, "ext_resource");
}

static bool is_resource(const tw_godot_section *section)
{
    return !section->is_removed &&
           (is_external(section) || tw_equal(section->kind, "sub_resource"));
}

static tw_godot_section *find_by(const tw_godot_draft *draft, const char *kind, const char *key,
                                 const char *wanted)
{
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        tw_godot_section *section = draft->sections.items[i];
        const tw_godot_line *line = tw_equal(section->kind, kind) && !section->is_removed
                                        ? tw_godot_find_line(&section->attributes, key)
                                        : NULL;
        if (line && strstr(line->text, wanted) &&
            tw_equal(tw_godot_attribute(section, key), wanted))
            return section;
    }
    return NULL;
}

tw_godot_section *tw_godot_find_resource(const tw_godot_draft *draft, const char *kind,
                                         const char *id)
{
    return find_by(draft, kind, "id", id);
}

void tw_godot_give_id(tw_godot_section *resource, const char *wanted)
{
    tw_godot_draft *draft = resource->draft;
    tw_godot_drafts *drafts = draft->drafts;
    bool is_godot_3 = draft->file->is_godot_3;
    const char *type =
        is_external(resource) || is_godot_3 ? "" : tw_godot_attribute(resource, "type");
    const char *id = wanted;
    for (uint32_t number = 1; !drafts->has_failed; number++) {
        const tw_godot_section *owner = tw_godot_find_resource(draft, resource->kind, id);
        const tw_table *read =
            is_external(resource) ? &draft->file->external : &draft->file->internal;
        if (*id && (!owner || owner == resource) && !tw_table_get(read, id))
            break;
        id = tw_godot_format_text(drafts, "%s%s%u", type, *type ? "_" : "", (unsigned)number);
    }
    tw_godot_set_attribute(resource, "id", is_godot_3 ? id : tw_godot_quote(drafts, id));
}

const char *tw_godot_link_to(const tw_godot_section *resource)
{
    const tw_godot_line *id = tw_godot_find_line(&resource->attributes, "id");
    return tw_godot_spell_call(
        resource->draft, is_external(resource) ? "ExtResource" : "SubResource", id ? id->text : "");
}

tw_godot_section *tw_godot_use_external(tw_godot_draft *draft, const char *type, const char *path)
{
    tw_godot_section *section = find_by(draft, "ext_resource", "path", path);
    if (section)
        return section;
    section = tw_godot_add_section(draft, "ext_resource");
    if (draft->file->is_godot_3)
        tw_godot_set_attribute(section, "path", tw_godot_quote(draft->drafts, path));
    tw_godot_set_attribute(section, "type", tw_godot_quote(draft->drafts, type));
    tw_godot_set_attribute(section, "path", tw_godot_quote(draft->drafts, path));
    tw_godot_give_id(section, "");
    return section;
}

tw_godot_section *tw_godot_add_internal(tw_godot_draft *draft, const char *type)
{
    tw_godot_section *section = tw_godot_add_section(draft, "sub_resource");
    tw_godot_set_attribute(section, "type", tw_godot_quote(draft->drafts, type));
    tw_godot_give_id(section, "");
    return section;
}

/* Following links */

typedef struct {
    tw_godot_draft *draft;
    tw_table by_id[2]; /* Internal and external. */
    int is_external;
    tw_godot_sections found;
} link_finder;

static link_finder begin_finding(tw_godot_draft *draft)
{
    link_finder finder = {draft};
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        tw_godot_section *section = draft->sections.items[i];
        draft->drafts->has_failed |=
            is_resource(section) &&
            !tw_table_put(draft->drafts->arena, &finder.by_id[is_external(section)],
                          tw_godot_attribute(section, "id"), section);
    }
    return finder;
}

static const char *note_link(void *user, const char *id)
{
    link_finder *finder = user;
    tw_godot_section *target = tw_table_get(&finder->by_id[finder->is_external], id);
    if (target)
        TW_GODOT_PUSH(finder->draft->drafts, finder->found, target);
    return NULL;
}

/* The resources that a section links to, each as often as it does. */
static tw_godot_sections find_links(link_finder *finder, const tw_godot_section *section)
{
    const tw_godot_lines *lists[] = {&section->attributes, &section->lines};
    finder->found = (tw_godot_sections){0};
    for (size_t list = 0; !section->is_removed && list < TW_COUNT_OF(lists); list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            const char *text = lists[list]->items[i].text;
            for (finder->is_external = 0; text && finder->is_external < 2; finder->is_external++)
                tw_godot_rewrite_calls(finder->draft->drafts, text,
                                       finder->is_external ? "ExtResource" : "SubResource",
                                       note_link, finder);
        }
    }
    return finder->found;
}

uint32_t tw_godot_count_links(const tw_godot_section *internal)
{
    tw_godot_draft *draft = internal->draft;
    link_finder finder = begin_finding(draft);
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        tw_godot_sections links = find_links(&finder, draft->sections.items[i]);
        for (uint32_t k = 0; k < links.count; k++)
            count += links.items[k] == internal;
    }
    return count;
}

static void mark_links(link_finder *finder, const tw_godot_section *section, tw_table *used)
{
    tw_godot_drafts *drafts = finder->draft->drafts;
    tw_godot_sections links = find_links(finder, section);
    for (uint32_t i = 0; i < links.count; i++)
        drafts->has_failed |= !tw_table_add_number(drafts->arena, used, TW_KEY(links.items[i]));
}

void tw_godot_note_resources(tw_godot_draft *draft)
{
    link_finder finder = begin_finding(draft);
    for (uint32_t i = 0; i < draft->sections.count; i++) {
        draft->resource_count += is_resource(draft->sections.items[i]);
        mark_links(&finder, draft->sections.items[i], &draft->once_used);
    }
}

/* Resources that link to each other in a ring have no right order, so the moves are limited. */
static void put_before_uses(link_finder *finder)
{
    const tw_godot_sections *all = &finder->draft->sections;
    uint32_t moves_left = all->count;
    for (uint32_t i = 0; i < all->count && moves_left; i++) {
        tw_godot_sections links =
            is_resource(all->items[i]) ? find_links(finder, all->items[i]) : (tw_godot_sections){0};
        for (uint32_t k = 0; k < links.count; k++) {
            if (tw_godot_section_index(links.items[k]) > i) {
                tw_godot_move_section(links.items[k], i--);
                moves_left--;
                break;
            }
        }
    }
}

void tw_godot_settle_resources(tw_godot_draft *draft)
{
    link_finder finder = begin_finding(draft);
    put_before_uses(&finder);
    tw_table used = {0};
    int64_t added = -(int64_t)draft->resource_count;
    for (uint32_t i = draft->sections.count; i-- > 0;) {
        tw_godot_section *section = draft->sections.items[i];
        if (is_resource(section) && !tw_table_get_number(&used, TW_KEY(section)) &&
            tw_table_get_number(&draft->once_used, TW_KEY(section)))
            tw_godot_remove_section(section);
        added += is_resource(section);
        mark_links(&finder, section, &used);
    }
    const tw_godot_line *steps =
        draft->sections.count
            ? tw_godot_find_line(&draft->sections.items[0]->attributes, "load_steps")
            : NULL;
    if (added && steps && steps->value)
        tw_godot_set_attribute(
            draft->sections.items[0], "load_steps",
            tw_godot_format_text(draft->drafts, "%d", (int)(draft->resource_count + added + 1)));
}
