#include "base/names.h"

#include "base/check.h"

const char *tw_next_name(const char *at)
{
    at = strchr(at, '|');
    return at ? at + 1 : NULL;
}

static const char *find_name(const char *names, uint64_t index)
{
    for (; names && index; index--)
        names = tw_next_name(names);
    return names;
}

int tw_name_index_sized(const char *names, const char *name, size_t length)
{
    for (int index = 0; names; index++, names = tw_next_name(names)) {
        size_t same = 0;
        while (same < length && !tw_ends_name(names[same]) && names[same] == name[same])
            same++;
        if (same == length && tw_ends_name(names[same]))
            return index;
    }
    return -1;
}

int tw_name_index(const char *names, const char *name)
{
    return tw_name_index_sized(names, name, strlen(name));
}

bool tw_has_name_at(const char *names, uint64_t index)
{
    return find_name(names, index) != NULL;
}

const char *tw_name_at(const char *names, uint64_t index, char *room)
{
    const char *name = find_name(names, index);
    name = name ? name : names;
    size_t length = TW_MIN(strcspn(name, "|"), (size_t)TW_NUMBER_SIZE - 1);
    memcpy(room, name, length);
    room[length] = '\0';
    return room;
}
