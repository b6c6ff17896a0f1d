/* Reading by the key tables, and the small values that many objects have. */
#include "base/path.h"
#include "ldtk/read/read.h"

const cJSON *tw_ldtk_get(const cJSON *object, const char *name, const char *old_name)
{
    const cJSON *node = tw_json_get(object, name);
    return node || !old_name ? node : tw_json_get(object, old_name);
}

const cJSON *tw_ldtk_require(tw_ldtk_reader *reader, const cJSON *object, const char *name,
                             const char *old_name)
{
    const cJSON *node = tw_ldtk_get(object, name, old_name);
    if (!node)
        tw_json_fail(reader->json, object, "\"%s\" is missing", name);
    return node;
}

typedef struct {
    tw_ldtk_reader *reader;
    tw_ldtk_visitor *visit;
    void *owner;
} item_visit;

static bool visit_item(void *context, const tw_json *json, const cJSON *item)
{
    const item_visit *call = context;
    const tw_json *document = call->reader->json;
    call->reader->json = json;
    bool succeeded =
        tw_json_expect_object(json, item) && call->visit(call->reader, item, call->owner);
    call->reader->json = document;
    return succeeded;
}

bool tw_ldtk_each(tw_ldtk_reader *reader, const cJSON *array, tw_ldtk_visitor *visit, void *owner)
{
    return (tw_json_is_array(array) || tw_ldtk_expect_array(reader, array)) &&
           tw_json_each(reader->json, array, visit_item, &(item_visit){reader, visit, owner});
}

const char *tw_ldtk_text(tw_ldtk_reader *reader, const cJSON *node, const char *if_absent)
{
    return node ? tw_json_print(reader->json, node, &reader->job->scratch) : if_absent;
}

/* The same for any two JSON texts of one type; 0 for null and for no text, which suit any. */
static int type_of(const char *text)
{
    if (text[0] == '-' || (text[0] >= '0' && text[0] <= '9'))
        return '0';
    if (text[0] == 't')
        return 'f';
    return text[0] == 'n' ? 0 : text[0];
}

bool tw_ldtk_keep_text(tw_ldtk_reader *reader, const tw_extra **extras, const char *key,
                       const char *text, const char *usual)
{
    TW_CHECK(text);
    if (type_of(text) && type_of(usual) && type_of(text) != type_of(usual))
        tw_warn(reader->job, TW_WARNING_ODD_VALUE, reader->json->path, 1,
                "the setting \"%s\" should be a value such as %s; it is kept as it is", key, usual);
    return tw_equal(text, usual) ||
           tw_add_extra(reader->arena, extras, TW_EXTRA_TEXT, TW_LDTK, key, text);
}

bool tw_ldtk_keep(tw_ldtk_reader *reader, const tw_extra **extras, const cJSON *object,
                  const char *key, const char *usual)
{
    const char *text = tw_ldtk_text(reader, tw_json_get(object, key), usual);
    return tw_ldtk_keep_text(reader, extras, key, text, usual);
}

bool tw_ldtk_keep_spelling(tw_ldtk_reader *reader, const tw_extra **extras, const char *key,
                           const char *text)
{
    return text && tw_add_extra(reader->arena, extras, TW_EXTRA_SPELLING, TW_LDTK, key, text);
}

static void warn(tw_ldtk_reader *reader, const cJSON *node, size_t count, const char *message,
                 const char *passed_over_in)
{
    tw_warning_group group = {reader->job, TW_WARNING_ODD_VALUE, message, "",
                              count,       passed_over_in};
    if (!tw_warn_again(&group))
        tw_warn_first(&group, tw_json_place(reader->json, node), "%s", message);
}

void tw_ldtk_warn(tw_ldtk_reader *reader, const cJSON *node, size_t count, const char *message)
{
    warn(reader, node, count, message, NULL);
}

void tw_ldtk_pass_over(tw_ldtk_reader *reader, const cJSON *node, size_t count, const char *message)
{
    warn(reader, node, count, message, reader->json->path);
}

void tw_ldtk_warn_of_unknown(tw_ldtk_reader *reader, const cJSON *object, const char *const *keys,
                             const char *message)
{
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object)
        tw_ldtk_pass_over(reader, member, member->string && tw_index_of(keys, member->string) < 0,
                          message);
}

bool tw_ldtk_take_implied(tw_ldtk_reader *reader, const cJSON *node)
{
    const int64_t cells_of_the_same_size = 64;
    return tw_take_cells(reader->job, cells_of_the_same_size, 1) ||
           tw_json_locate(reader->json, node);
}

bool tw_ldtk_expect_least(tw_ldtk_reader *reader, const cJSON *object, const char *key,
                          double value, int least)
{
    const cJSON *node = tw_json_get(object, key);
    return value >= least ||
           tw_json_fail(reader->json, node ? node : object, "must be at least %d", least);
}

bool tw_ldtk_read_path(tw_ldtk_reader *reader, const cJSON *node, const char **path)
{
    if (!node)
        return true;
    if (!cJSON_IsString(node))
        return tw_json_fail(reader->json, node, "expected a path");
    *path = tw_path_resolve(reader->arena, reader->path, node->valuestring);
    return *path != NULL;
}

bool tw_ldtk_name_by_uid(tw_ldtk_reader *reader, const char **name, const char *noun, int32_t uid)
{
    *name = (*name)[0] ? *name : tw_sprintf(reader->arena, "%s%d", noun, uid);
    return *name != NULL;
}

bool tw_ldtk_define(tw_ldtk_reader *reader, const cJSON *object, tw_table *table, int32_t uid,
                    void *definition)
{
    if (tw_table_get_number(table, (uint32_t)uid))
        return tw_json_fail(reader->json, object, "uid %d is used twice", uid);
    return tw_table_put_number(&reader->job->scratch, table, (uint32_t)uid, definition);
}

bool tw_ldtk_read_link(tw_ldtk_reader *reader, const cJSON *node, const tw_table *table,
                       const char *what, void **found)
{
    int32_t uid = 0;
    TW_CHECK(tw_ldtk_read_int(reader, node, &uid));
    *found = node ? tw_table_get_number(table, (uint32_t)uid) : NULL;
    if (node && !*found) {
        const char *message =
            tw_sprintf(&reader->job->scratch, "link to an undefined %s, ignored", what);
        TW_CHECK(message);
        tw_ldtk_warn(reader, node, 1, message);
    }
    return true;
}

void *tw_ldtk_read_definition(tw_ldtk_reader *reader, const cJSON *node, const tw_table *table,
                              const char *what)
{
    int32_t uid = 0;
    TW_CHECK(node && tw_ldtk_read_int(reader, node, &uid));
    void *found = tw_table_get_number(table, (uint32_t)uid);
    if (!found)
        tw_json_fail(reader->json, node, "no %s has the uid %d", what, uid);
    return found;
}

bool tw_ldtk_read_tileset(tw_ldtk_reader *reader, const cJSON *node, tw_tileset **tileset)
{
    void *found = NULL;
    TW_CHECK(tw_ldtk_read_link(reader, node, &reader->tilesets, "tileset", &found));
    if (found)
        *tileset = found;
    return true;
}

/* A tileset that `*picture` has already is used if the node names none. */
bool tw_ldtk_read_picture(tw_ldtk_reader *reader, const cJSON *node, tw_picture **picture)
{
    if (!node)
        return true;
    TW_CHECK(tw_json_expect_object(reader->json, node));
    tw_picture read = {.tileset = *picture ? (*picture)->tileset : NULL};
    static const char *const keys[] = {"x", "y", "w", "h", "tilesetUid", NULL};
    tw_ldtk_warn_of_unknown(reader, node, keys, "unknown keys in tile rectangles, ignored");
    int32_t *members[] = {&read.rect.x, &read.rect.y, &read.rect.width, &read.rect.height};
    bool is_whole = true;
    for (size_t i = 0; i < TW_COUNT_OF(members); i++) {
        const cJSON *member = tw_json_get(node, keys[i]);
        TW_CHECK(tw_ldtk_read_int(reader, member, members[i]));
        is_whole = is_whole && member;
    }
    const cJSON *uid = tw_json_get(node, "tilesetUid");
    TW_CHECK(tw_ldtk_read_tileset(reader, uid, &read.tileset));
    *picture = NULL;
    if (!is_whole || (!uid && !read.tileset))
        tw_ldtk_pass_over(reader, node, 1, "incomplete tile rectangle, ignored");
    if (!is_whole || !read.tileset)
        return true;
    *picture = tw_copy(reader->arena, &read, 1, sizeof read);
    return *picture != NULL;
}

static bool read_parallax(tw_ldtk_reader *reader, const cJSON *node, double *parallax)
{
    double factor = 0;
    TW_CHECK(tw_ldtk_read_double(reader, node, &factor));
    *parallax = tw_ldtk_flip_parallax(factor);
    return true;
}

static bool read_member(tw_ldtk_reader *reader, const cJSON *node, const tw_ldtk_key *key,
                        void *target)
{
    void *member = (char *)target + key->attribute.offset;
    switch (key->role) {
    case TW_LDTK_OPTIONAL_NAME:
        return tw_ldtk_read_string(reader, node, member);
    case TW_LDTK_COLOR:
        tw_ldtk_read_color(reader, node, member);
        return true;
    case TW_LDTK_WHOLE:
        return tw_ldtk_read_whole(reader, node, member);
    case TW_LDTK_PARALLAX:
        return read_parallax(reader, node, member);
    case TW_LDTK_STRINGS:
        return tw_ldtk_read_strings(reader, node, member);
    case TW_LDTK_INTS:
        return tw_ldtk_read_ints(reader, node, member);
    case TW_LDTK_TILESET:
        return tw_ldtk_read_tileset(reader, node, member);
    case TW_LDTK_PICTURE:
        return tw_ldtk_read_picture(reader, node, member);
    default:
        return tw_ldtk_read_scalar(reader, node, &key->attribute, target);
    }
}

static bool read_key(tw_ldtk_reader *reader, const cJSON *object, const tw_ldtk_key *key,
                     void *target, const tw_extra **extras)
{
    const char *name = key->name;
    const cJSON *node = tw_ldtk_get(object, name, key->old_name);
    if (key->role == TW_LDTK_SETTING) {
        const char *text = tw_ldtk_text(reader, node, key->if_absent ? key->if_absent : key->usual);
        return tw_ldtk_keep_text(reader, extras, name, text, key->usual);
    }
    if (!node)
        return !(key->attribute.flags & TW_IS_REQUIRED) ||
               tw_ldtk_require(reader, object, name, NULL);
    if (key->role == TW_LDTK_CACHE)
        return tw_ldtk_keep_spelling(reader, extras, name, tw_ldtk_text(reader, node, NULL));
    return read_member(reader, node, key, target);
}

bool tw_ldtk_keep_unknown(tw_ldtk_reader *reader, const cJSON *object, const tw_ldtk_key *keys,
                          const char *prefix, const tw_extra **extras)
{
    const tw_ldtk_key *expected = keys; /* Files mostly keep the editor's order. */
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, object) {
        if (expected->name && tw_equal(expected->name, node->string)) {
            expected++;
        } else if (!tw_ldtk_is_known_key(keys, node->string)) {
            const char *name = tw_sprintf(&reader->job->scratch, "%s%s", prefix, node->string);
            TW_CHECK(name);
            TW_CHECK(tw_ldtk_keep_text(reader, extras, name, tw_ldtk_text(reader, node, NULL), ""));
        }
    }
    return true;
}

bool tw_ldtk_read_keys(tw_ldtk_reader *reader, const cJSON *object, const tw_ldtk_key *keys,
                       void *target, const tw_extra **extras)
{
    for (const tw_ldtk_key *key = keys; key->name; key++)
        if (key->role < TW_LDTK_CODED)
            TW_CHECK(read_key(reader, object, key, target, extras));
    return tw_ldtk_keep_unknown(reader, object, keys, "", extras);
}
