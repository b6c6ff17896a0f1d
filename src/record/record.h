/* Any struct that has a tw_type, as text that another editor can carry: "tw1:" and base64.
 * docs/carried.md specifies the bytes.
 *
 * A type of your own is a table like those in model/schema.c, and may embed or own model types:
 *
 *     typedef struct { uint32_t hash; tw_object object; } stamp;
 *     #define OWNER stamp
 *     static const tw_attribute stamp_rows[] = {
 *         ROW(1, hash, TW_KIND_UINT),
 *         ROW(2, object, TW_KIND_STRUCT, .type = &tw_object_type),
 *         TW_END_OF_ROWS};
 *     static const tw_type stamp_type = {"stamp", sizeof(OWNER), .attributes = stamp_rows};
 *
 * Tags count from 1. Tags, defaults and the name of the outermost type are a stored format, so
 * they never change. A list of scalars has items of a type with one row, named "".
 */
#ifndef TW_RECORD_RECORD_H
#define TW_RECORD_RECORD_H

#include "base/job.h"
#include "model/schema.h"

#define TW_RECORD_PREFIX "tw1:"

/* Only `job` is required. Decode with the same `omits` that encoded. */
typedef struct {
    tw_job *job;
    const char *holder; /* The file that paths are relative to. NULL leaves them as they are. */
    void *user;         /* Given to the callbacks. */

    /* Whether to leave out a row, wherever a struct of `type` occurs. */
    bool (*omits)(void *user, const tw_type *type, const tw_attribute *row);

    /* These two serve links that lead out of the record, or to its outermost struct. Links to
     * what the record itself holds, and to numberings, need no help.
     *
     * A key is any UTF-8 text, and need not outlive the call to the codec. "" stores no link.
     * NULL is a failure. */
    const char *(*key_of)(void *user, const tw_type *type, const void *thing);
    /* Leave `*thing` NULL if it is gone: the link is then NULL, or missing from its list. */
    bool (*find)(void *user, const tw_type *type, const char *key, void **thing);
} tw_record_options;

/* Sets `item` to the type's defaults. For a type whose `defaults` is NULL, those are zero, "" and
 * the defaults of the types that it embeds. */
void tw_record_reset(const tw_type *type, void *item);

/* The text, in `arena`, for what `item` has that differs from `base`, or from the defaults if that
 * is NULL. Structs and single children are compared field by field; a list or the extras are
 * stored whole if anything in them differs. Gives "" if nothing differs, and NULL on failure. */
const char *tw_record_to_text(const tw_record_options *options, tw_arena *arena,
                              const tw_type *type, const void *item, const void *base);

/* Sets the fields of `item` that `text` holds, so `item` should start as the base or the defaults.
 * What it points to is replaced, from `arena`, and never written to.
 *
 * If the text is damaged, is of a later version, or would break a rule of the model that `item`
 * kept, `item` is left as it was and `*damage` is the cause; else that is NULL. False only if the
 * job must stop. */
bool tw_record_from_text(const tw_record_options *options, tw_arena *arena, const tw_type *type,
                         const char *text, void *item, const char **damage);

/* A hash of the record that `item` would become, to tell whether two structs are equal. A new field
 * in the schema changes it, so never store it. */
bool tw_record_fingerprint(const tw_record_options *options, const tw_type *type, const void *item,
                           uint64_t *fingerprint);

#endif
