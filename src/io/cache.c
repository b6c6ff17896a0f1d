#include "io/cache.h"

#include <tileweave/cache.h>

#include "base/disk.h"
#include "base/root.h"
#include "image/size.h"
#include "io/links.h"
#include "model/row.h"

/* One allocation: after it come the entry's pointers, content and text. */
typedef struct tw_cache_block {
    tw_cache_entry entry;
    size_t size;
    size_t holders; /* Its slot, and the loads that are using it. */
} block;

typedef struct slot {
    block *block; /* Or NULL. */
    uint64_t stamp;
    struct slot *next;
} slot;

typedef struct {
    tw_cache calls;
    tw_allocator allocator;

    tw_lock lock;   /* Guards the rest, and the holders of blocks. */
    tw_arena arena; /* For the slots. */
    tw_table slots_by_path[TW_CACHED_KIND_COUNT];
    slot *slots;
    tw_cache_usage usage;
} storage;

static storage *locked(tw_cache *cache)
{
    storage *store = (storage *)cache;
    tw_system_lock(&store->lock);
    return store;
}

/* These need the lock. */

static void let_go(const storage *store, block *held)
{
    if (held && --held->holders == 0)
        store->allocator.release(store->allocator.user, held);
}

static void empty_slot(storage *store, slot *place)
{
    if (!place || !place->block)
        return;
    store->usage.files--;
    store->usage.bytes -= place->block->size;
    let_go(store, place->block);
    place->block = NULL;
}

static slot *find_slot(const storage *store, const tw_cache_use *use)
{
    return tw_table_get(&store->slots_by_path[use->kind], use->path);
}

static slot *make_slot(storage *store, const tw_cache_use *use)
{
    slot *place = find_slot(store, use);
    if (place)
        return place;
    const char *path = tw_copy_string(&store->arena, use->path);
    place = tw_copy(&store->arena, &(slot){.next = store->slots}, 1, sizeof *place);
    TW_CHECK(path && tw_table_put(&store->arena, &store->slots_by_path[use->kind], path, place));
    store->slots = place;
    return place;
}

/* Using an entry */

/* It is taken before the file is read, so a change in between is noticed the next time. */
static uint64_t stamp_of(const tw_files *files, const char *path)
{
    uint64_t when = 0;
    TW_CHECK(files->modified && files->modified(files->user, path, &when) == 0);
    return tw_stamp_of(files, when);
}

void tw_cache_begin(tw_cache_use *use)
{
    use->stamp = stamp_of(use->job->options.files, use->path);
    storage *store = locked(use->job->options.cache);
    const slot *place = find_slot(store, use);
    if (place && place->block && place->block->entry.setting == use->setting) {
        use->held = place->block;
        use->held->holders++;
        use->entry = &use->held->entry;
        use->is_current = use->stamp && use->stamp == place->stamp;
        store->usage.hits += use->is_current && use->entry->content.size;
    }
    tw_system_unlock(&store->lock);
}

void tw_cache_end(tw_cache_use *use)
{
    storage *store = locked(use->job->options.cache);
    let_go(store, use->held);
    tw_system_unlock(&store->lock);
}

bool tw_cache_count_as_read(const tw_cache_use *use)
{
    tw_job *job = use->job;
    const tw_cache_entry *entry = use->entry;
    if (entry->file_size > job->options.max_file_size)
        return tw_fail(job, TW_ERROR_LIMIT, "it is too large");
    TW_CHECK(tw_check_link(job, use->path) && tw_progress(job, use->path, 0, 0) &&
             tw_record_opened(job, use->path));
    if (entry->is_read_whole) {
        tw_opened_file *file = tw_table_get(&job->opened_by_path, use->path);
        file->is_read_whole = true;
        file->checksum = entry->checksum;
    }
    return tw_progress(job, use->path, entry->file_size, entry->file_size);
}

bool tw_cache_open(const tw_cache_use *use, size_t head_size, tw_input *input)
{
    if (tw_input_open(use->job, use->path, head_size, input))
        return true;
    storage *store = locked(use->job->options.cache);
    empty_slot(store, find_slot(store, use));
    tw_system_unlock(&store->lock);
    return false;
}

bool tw_cache_confirm(const tw_cache_use *use, const tw_input *input)
{
    const tw_cache_entry *entry = use->entry;
    TW_CHECK(entry && entry->file_size == input->size && entry->text_size == input->held.size &&
             memcmp(entry->text, input->held.bytes, entry->text_size) == 0);
    storage *store = locked(use->job->options.cache);
    slot *place = find_slot(store, use);
    if (place && place->block == use->held)
        place->stamp = use->stamp;
    store->usage.hits += entry->content.size > 0;
    tw_system_unlock(&store->lock);
    return true;
}

static void *append(char **end, const void *bytes, size_t size)
{
    char *start = *end;
    *end += size;
    return size ? memcpy(start, bytes, size) : start;
}

static block *make_block(const tw_allocator *allocator, tw_cache_entry entry)
{
    tw_flat *content = &entry.content;
    size_t pointers_size = content->pointer_count * sizeof *content->pointers;
    size_t size = sizeof(block) + pointers_size + content->size + entry.text_size;
    block *made = allocator->allocate(allocator->user, size);
    TW_CHECK(made);
    char *end = (char *)(made + 1);
    content->pointers = append(&end, content->pointers, pointers_size);
    content->bytes = append(&end, content->bytes, content->size);
    entry.text = append(&end, entry.text, entry.text_size);
    *made = (block){entry, size, 1};
    return made;
}

bool tw_cache_keep(tw_cache_use *use, const tw_input *input, const tw_flat *content)
{
    storage *store = (storage *)use->job->options.cache;
    block *made = make_block(&store->allocator,
                             (tw_cache_entry){use->setting, input->size,
                                              input->offset == input->size, input->checksum,
                                              input->held.bytes, input->held.size, *content});
    TW_CHECK(made);
    tw_system_lock(&store->lock);
    let_go(store, use->held);
    use->held = made;
    use->entry = &made->entry;
    slot *place = make_slot(store, use);
    if (place) {
        empty_slot(store, place);
        place->block = made;
        place->stamp = use->stamp;
        made->holders++;
        store->usage.files++;
        store->usage.bytes += made->size;
        store->usage.misses++;
    }
    tw_system_unlock(&store->lock);
    return place != NULL;
}

/* Images */

static bool read_image(tw_cache_use *use, tw_image_size *size)
{
    tw_input input;
    TW_CHECK(tw_cache_open(use, 0, &input));
    bool succeeded = tw_read_image_size(&input, size);
    /* Its bytes are not worth keeping, as a header takes no longer to read than to compare. */
    input.held.size = 0;
    succeeded = succeeded && (!use->stamp || size->width == 0 ||
                              tw_cache_keep(use, &input, &(tw_flat){(char *)size, sizeof *size}));
    tw_input_close(&input);
    return succeeded;
}

static bool measure_image(tw_job *job, const char *path, tw_image_size *size)
{
    tw_cache_use use = {job, TW_CACHED_IMAGE, path};
    tw_image_size found = {0};
    tw_cache_begin(&use);
    if (use.is_current)
        memcpy(&found, use.entry->content.bytes, sizeof found);
    bool succeeded = use.is_current ? tw_cache_count_as_read(&use)
                                    : !(use.stamp || use.entry) || read_image(&use, &found);
    tw_cache_end(&use);
    if (succeeded)
        *size = found;
    return succeeded || tw_forgive_bad_file(job);
}

/* Folders */

static const tw_attribute listing_rows[] = {{"names", TW_KIND_ARRAY, .type = &tw_string_item_type},
                                            TW_END_OF_ROWS};
static const tw_type listing_type = {"listing", sizeof(tw_string_list), .attributes = listing_rows};

static bool read_folder(tw_cache_use *use, tw_string_list *names)
{
    tw_flat flat;
    TW_CHECK(tw_list_folder(use->job, use->path, names));
    return !use->stamp || (tw_flatten(&use->job->scratch, &listing_type, names, &flat) &&
                           tw_cache_keep(use, &(tw_input){0}, &flat));
}

static bool copy_names(const tw_cache_use *use, tw_string_list *names)
{
    const tw_string_list *copy = tw_unflatten(&use->job->scratch, &use->entry->content);
    TW_CHECK(copy);
    *names = *copy;
    return tw_check_link(use->job, use->path) && tw_progress(use->job, use->path, 0, 0);
}

static bool list_folder(tw_job *job, const char *folder, tw_string_list *names)
{
    /* A caller's `modified` need not know of folders. */
    if (!tw_is_disk(job->options.files))
        return tw_list_folder(job, folder, names);
    tw_cache_use use = {job, TW_CACHED_FOLDER, folder};
    tw_cache_begin(&use);
    bool succeeded = use.is_current ? copy_names(&use, names) : read_folder(&use, names);
    tw_cache_end(&use);
    return succeeded;
}

/* The public calls */

tw_cache *tw_cache_new(const tw_options *options, tw_error *error)
{
    tw_job job;
    bool is_ready = tw_job_begin(&job, options);
    tw_allocator allocator = job.scratch.allocator;
    storage *store = is_ready ? allocator.allocate(allocator.user, sizeof *store) : NULL;
    if (store)
        *store = (storage){{measure_image, list_folder, tw_read_cached_link},
                           allocator,
                           {TW_UNLOCKED},
                           tw_arena_make(&allocator)};
    return tw_job_end(&job, store != NULL, error) ? (tw_cache *)store : NULL;
}

void tw_cache_clear(tw_cache *cache)
{
    if (!cache)
        return;
    storage *store = locked(cache);
    for (; store->slots; store->slots = store->slots->next)
        empty_slot(store, store->slots);
    memset(store->slots_by_path, 0, sizeof store->slots_by_path);
    tw_arena_free(&store->arena);
    tw_system_unlock(&store->lock);
}

void tw_cache_free(tw_cache *cache)
{
    storage *store = (storage *)cache;
    tw_cache_clear(cache);
    if (store)
        store->allocator.release(store->allocator.user, store);
}

tw_cache_usage tw_cache_usage_of(tw_cache *cache)
{
    if (!cache)
        return (tw_cache_usage){0};
    storage *store = locked(cache);
    tw_cache_usage usage = store->usage;
    tw_system_unlock(&store->lock);
    return usage;
}
