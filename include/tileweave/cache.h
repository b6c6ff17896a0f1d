/* A cache that many loads share, so that a file which they all link to is parsed once:
 *
 *     tw_options options = TW_OPTIONS_INIT;
 *     options.cache = tw_cache_new(NULL, NULL);
 *     tw_project *town = tw_load_file("town.tmx", &options, &error);
 *     tw_project *cave = tw_load_file("cave.tmx", &options, &error);
 *     tw_cache_free(options.cache);
 *
 * It keeps Tiled's tilesets, templates and project files, the sizes of images, and the names in
 * folders. A load gives what it would without it, whatever options the other loads had: each file
 * is checked for changes whenever it is needed. A project gets copies, so projects and the cache
 * may be edited and freed in any order. Calls on several threads may use one cache at once.
 */
#ifndef TILEWEAVE_CACHE_H
#define TILEWEAVE_CACHE_H

#include <tileweave/options.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An empty cache, for options.cache. Of `options` it takes only the allocator, which every thread
 * that uses the cache will call. */
TW_API tw_cache *tw_cache_new(const tw_options *options, tw_error *error);

/* No call may be using it. */
TW_API void tw_cache_free(tw_cache *cache);

/* Gives its memory back, as between two chapters of a game. Loads may be running. There is no need
 * for this when files change: a file's new version takes the place of the old one. */
TW_API void tw_cache_clear(tw_cache *cache);

typedef struct tw_cache_usage {
    size_t files, bytes; /* What it holds now. */
    /* How often since it was made a load took a file from it, and how often it had to add one. */
    uint64_t hits, misses;
} tw_cache_usage;

TW_API tw_cache_usage tw_cache_usage_of(tw_cache *cache);

#ifdef __cplusplus
}
#endif

#endif
