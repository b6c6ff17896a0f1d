#include <string.h>

#include "twm/section.h"
#include "twm/twm.h"

static bool is_map_name(const tw_attribute *row)
{
    return row->offset == offsetof(tw_map, name);
}

bool tw_twm_project_omits(void *user, const tw_type *type, const tw_attribute *row)
{
    (void)user;
    return type == &tw_map_type && !is_map_name(row);
}

bool tw_twm_map_omits(void *user, const tw_type *type, const tw_attribute *row)
{
    (void)user;
    return type == &tw_map_type && is_map_name(row);
}

/* The rest of the magic is left to the reader, which can say what became of it. */
static bool probe(const char *bytes, size_t size)
{
    return size >= TW_TWM_NAME_SIZE && memcmp(bytes, TW_TWM_MAGIC, TW_TWM_NAME_SIZE) == 0;
}

static const char *const extensions[] = {"twm", NULL};
static const char *const every_family[] = {"*", NULL};

const tw_format tw_twm_format = {
    .name = "twm",
    .description = "tileweave's own packed format",
    .extensions = extensions,
    .holds = UINT64_MAX,
    .extras = every_family,
    .probe = probe,
    .read = tw_twm_read,
    .write = tw_twm_write,
};
