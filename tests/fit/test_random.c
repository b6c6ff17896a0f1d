/* Random projects go through every writable format and back. A feature that a save reports as lost
 * is taken out of the project, and what remains must come back without any difference.
 * TILEWEAVE_SEEDS="FIRST COUNT" tries other seeds. */
#include "random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "building.h"
#include "config.h"

static uint64_t lost_features(void)
{
    uint64_t lost = 0;
    for (int feature = TW_FEATURE_NONE + 1; feature < TW_FEATURE_COUNT; feature++)
        lost |= reported(TW_NOTE_LOST, (tw_feature)feature) ? FEATURE_BIT(feature) : 0;
    return lost;
}

/* Where the tilesets themselves are lost, what is left to compare is which cells have tiles. */
static const char *compare_grids(const tw_map *first, const tw_map *second)
{
    if (first->width != second->width || first->height != second->height ||
        first->layers.count != second->layers.count)
        return "the size or the count of layers differs\n";
    for (uint32_t i = 0; i < first->layers.count; i++) {
        const tw_layer *a = first->layers.items[i];
        const tw_layer *b = second->layers.items[i];
        if (strcmp(a->name, b->name) != 0 || a->is_visible != b->is_visible)
            return "a layer's name or visibility differs\n";
        for (int32_t cell = 0; cell < first->width * first->height; cell++) {
            int32_t x = cell % first->width;
            int32_t y = cell / first->width;
            if (!tw_layer_tile(a, x, y).tileset != !tw_layer_tile(b, x, y).tileset ||
                tw_layer_value(a, x, y) >> 1 != tw_layer_value(b, x, y) >> 1)
                return "a cell differs\n";
        }
    }
    return "";
}

/* A scene does not give back its project, but it must load, with all that it links to. */
static const char *try_seed_in_godot(uint64_t seed)
{
    char path[64];
    snprintf(path, sizeof path, "godot-%llu/First.tscn", (unsigned long long)seed);
    write_file("project.godot", "");
    save_with(random_project(seed, UINT64_MAX), path, &(tw_options){.bundle = true});
    load(path);
    return warned(TW_WARNING_MISSING_IMAGE) || warned(TW_WARNING_MISSING_TILESET) ||
                   warned(TW_WARNING_MISSING_TEMPLATE) || warned(TW_WARNING_UNKNOWN_TILE)
               ? notes_text()
               : "";
}

/* What is wrong, or "". */
static const char *try_seed(uint64_t seed, const tw_format *format)
{
    if (format == tw_find_format("godot"))
        return try_seed_in_godot(seed);
    char path[64];
    uint64_t allowed = UINT64_MAX;
    if (!tw_format_holds(format, TW_FEATURE_SEVERAL_MAPS))
        allowed &= ~FEATURE_BIT(TW_FEATURE_SEVERAL_MAPS);
    for (int attempt = 0;; attempt++) {
        snprintf(path, sizeof path, "%s-%llu-%d/First.%s", format->name, (unsigned long long)seed,
                 attempt, format->extensions[0]);
        const tw_project *project = random_project(seed, allowed);
        save(project, path);
        uint64_t lost = lost_features();
        if (!lost)
            return differences(project, load(path));
        if (lost & allowed)
            allowed &= ~lost;
        else if (lost & FEATURE_BIT(TW_FEATURE_TILESETS))
            return compare_grids(project->maps.items[0], load(path)->maps.items[0]);
        else
            return notes_text();
    }
}

static void random_projects_come_back_but_for_what_was_reported_lost(void **state)
{
    if (!TW_HAS_LIBPNG)
        skip();
    char *rest = getenv("TILEWEAVE_SEEDS");
    uint64_t first = rest ? strtoull(rest, &rest, 10) : 1;
    uint64_t count = rest ? strtoull(rest, NULL, 10) : 100;
    size_t failures = 0;
    const tw_format *format = NULL;
    for (size_t i = 0; (format = tw_format_at(i)) != NULL; i++) {
        for (uint64_t seed = first; format->write && format->read && seed < first + count; seed++) {
            const char *fault = try_seed(seed, format);
            if (*fault)
                printf("seed %llu through %s:\n%s", (unsigned long long)seed, format->name, fault);
            failures += *fault != '\0';
        }
    }
    assert_int_equal(failures, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_projects_come_back_but_for_what_was_reported_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
