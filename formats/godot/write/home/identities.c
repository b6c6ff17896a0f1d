/* Which sections of the three versions are the same. Ids say little: Godot 3 and tileweave number
 * resources anew in each save. So a resource is known by its path, or by what first uses it. */
#include <ctype.h>

#include "base/text.h"
#include "godot/write/home/merge.h"

const char *tw_godot_identity(const tw_godot_version *version, const tw_godot_section *section)
{
    return tw_table_get_number(&version->identities, TW_KEY(section));
}

void tw_godot_set_identity(tw_godot_version *version, tw_godot_section *section,
                           const char *identity)
{
    tw_godot_drafts *drafts = version->draft->drafts;
    /* A file may repeat a section. */
    while (!drafts->has_failed && tw_table_get(&version->sections, identity))
        identity = tw_godot_format_text(drafts, "%s'", identity);
    char *kept = tw_sprintf(drafts->arena, "%s", identity);
    drafts->has_failed |=
        !kept || !tw_table_put(drafts->arena, &version->sections, kept, section) ||
        !tw_table_put_number(drafts->arena, &version->identities, TW_KEY(section), kept);
}

/* Meanings */

typedef struct {
    const tw_godot_version *version;
    const char *kind;
} link_namer;

static const char *name_link(void *user, const char *id)
{
    const link_namer *namer = user;
    const tw_godot_draft *draft = namer->version->draft;
    const tw_godot_section *target = tw_godot_find_resource(draft, namer->kind, id);
    const char *identity = target ? tw_godot_identity(namer->version, target) : NULL;
    return tw_godot_format_text(draft->drafts, "link(%s)",
                                tw_godot_quote(draft->drafts, identity ? identity : ""));
}

/* Godot keeps six digits of a fraction, and spells whole numbers with or without a point. */
static const char *put_number(tw_godot_text *plain, const char *at)
{
    char *end = NULL;
    double number = strtod(at, &end);
    if (at + strspn(at, "0123456789") == end)
        tw_godot_put(plain, "%.*s", (int)(end - at), at);
    else
        tw_godot_put(plain, number < 1e15 && number == (double)(int64_t)number ? "%.0f" : "%.6g",
                     number);
    return end;
}

/* Nor do blanks count, or how a line in a string is ended. */
static void put_token(tw_godot_text *plain, const char *at, const char *end)
{
    for (bool is_string = *at == '"'; at < end && (is_string || !strchr(" \t\r\n;&", *at)); at++) {
        if (*at != '\r')
            tw_godot_put(plain, *at == '\n' ? "\\n" : "%c", *at);
    }
}

const char *tw_godot_meaning(const tw_godot_version *version, const char *text)
{
    tw_godot_drafts *drafts = version->draft->drafts;
    if (!text)
        return "";
    text = tw_godot_rewrite_calls(drafts, text, "SubResource", name_link,
                                  &(link_namer){version, "sub_resource"});
    text = tw_godot_rewrite_calls(drafts, text, "ExtResource", name_link,
                                  &(link_namer){version, "ext_resource"});
    tw_godot_text plain = tw_godot_text_make(drafts->arena);
    for (const char *at = text; *at;) {
        if (isdigit((unsigned char)*at)) {
            at = put_number(&plain, at);
        } else {
            const char *end = tw_godot_skip_token(at);
            put_token(&plain, at, end);
            at = end;
        }
    }
    return tw_godot_take_text(drafts, &plain);
}

/* Identities */

static const char *plain_identity(const tw_godot_section *section)
{
    tw_godot_drafts *drafts = section->draft->drafts;
    if (tw_equal(section->kind, "node"))
        return tw_godot_format_text(drafts, "node \"%s\"", tw_godot_node_path(section));
    if (tw_equal(section->kind, "connection"))
        return tw_godot_format_text(
            drafts, "signal %s from \"%s\" to %s of \"%s\"", tw_godot_attribute(section, "signal"),
            tw_godot_attribute(section, "from"), tw_godot_attribute(section, "method"),
            tw_godot_attribute(section, "to"));
    const char *path = tw_godot_attribute(section, "path");
    return *path ? tw_godot_format_text(drafts, "%s \"%s\"", section->kind, path) : section->kind;
}

typedef struct {
    tw_godot_version *version;
    const tw_godot_version *base; /* NULL for the base itself. */
    const char *user;             /* The section and key whose links are being followed. */
    tw_godot_sections waiting;
} internal_namer;

/* Godot 4 draws ids at random, and keeps them. Those that end in digits may be counted. */
static const char *identity_by_id(const internal_namer *namer, const char *id)
{
    const char *mark = strrchr(id, '_');
    TW_CHECK(namer->base && mark && mark[1 + strspn(mark + 1, "0123456789")]);
    const tw_godot_section *old = tw_godot_find_resource(namer->base->draft, "sub_resource", id);
    return old ? tw_godot_identity(namer->base, old) : NULL;
}

static const char *name_internal(void *user, const char *id)
{
    internal_namer *namer = user;
    tw_godot_section *resource = tw_godot_find_resource(namer->version->draft, "sub_resource", id);
    if (!resource)
        return NULL;
    if (!tw_godot_identity(namer->version, resource))
        tw_godot_set_identity(namer->version, resource,
                              tw_godot_format_text(resource->draft->drafts, "%s, %s", namer->user,
                                                   tw_godot_attribute(resource, "type")));
    for (uint32_t i = 0; i < namer->waiting.count; i++)
        TW_CHECK(namer->waiting.items[i] != resource);
    TW_GODOT_PUSH(resource->draft->drafts, namer->waiting, resource);
    return NULL;
}

static void identify(tw_godot_version *version, const tw_godot_version *base)
{
    tw_godot_drafts *drafts = version->draft->drafts;
    const tw_godot_sections *all = &version->draft->sections;
    internal_namer namer = {version, base};
    for (uint32_t i = 0; i < all->count; i++) {
        bool is_internal = tw_equal(all->items[i]->kind, "sub_resource");
        const char *identity = is_internal
                                   ? identity_by_id(&namer, tw_godot_attribute(all->items[i], "id"))
                                   : plain_identity(all->items[i]);
        if (identity)
            tw_godot_set_identity(version, all->items[i], identity);
        if (!is_internal)
            TW_GODOT_PUSH(drafts, namer.waiting, all->items[i]);
    }
    for (uint32_t i = 0; !drafts->has_failed && i < namer.waiting.count; i++) {
        const tw_godot_section *section = namer.waiting.items[i];
        for (uint32_t k = 0; !drafts->has_failed && k < section->lines.count; k++) {
            const tw_godot_line *line = &section->lines.items[k];
            if (!strstr(line->text, "SubResource"))
                continue;
            namer.user = tw_godot_format_text(drafts, "%.200s, %s",
                                              tw_godot_identity(version, section), line->key);
            tw_godot_rewrite_calls(drafts, line->text, "SubResource", name_internal, &namer);
        }
    }
}

void tw_godot_identify_sections(tw_godot_merge *merge)
{
    identify(&merge->base, NULL);
    identify(&merge->ours, &merge->base);
    identify(&merge->theirs, &merge->base);
}
