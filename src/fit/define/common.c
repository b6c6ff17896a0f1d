#include <math.h>

#include "fit/define/passes.h"
#include "model/validate.h"

bool tw_next_free_layer(const tw_project *project, tw_layer_walk *walk)
{
    for (; walk->map_index < project->maps.count; walk->map_index++, walk->next_layer = 0) {
        walk->map = project->maps.items[walk->map_index];
        while (walk->next_layer < walk->map->layers.count) {
            walk->layer = walk->map->layers.items[walk->next_layer++];
            if (!walk->layer->definition || walk->takes_defined)
                return true;
        }
    }
    return false;
}

/* One phrase serves several features, and goes by the first of them. */
static const char *carried_as(tw_feature *feature)
{
    switch (*feature) {
    case TW_FEATURE_FREE_NAMES:
        return "names that are not identifiers";
    case TW_FEATURE_SHAPES:
    case TW_FEATURE_TEXT:
    case TW_FEATURE_OBJECT_ROTATION:
    case TW_FEATURE_OBJECT_VISIBILITY:
    case TW_FEATURE_FRACTIONS:
    case TW_FEATURE_TILE_OFFSETS:
        *feature = TW_FEATURE_SHAPES;
        return "exact shapes and positions";
    case TW_FEATURE_ANIMATION:
    case TW_FEATURE_COLLISION_SHAPES:
    case TW_FEATURE_WANG_SETS:
        *feature = TW_FEATURE_ANIMATION;
        return "animations, collision shapes and terrains of tiles";
    case TW_FEATURE_PROPERTIES_ANYWHERE:
    case TW_FEATURE_TYPES:
    case TW_FEATURE_NESTED_VALUES:
    case TW_FEATURE_MEMBER_TYPES:
    case TW_FEATURE_ANY_TEXT:
    case TW_FEATURE_FREE_OBJECTS:
        *feature = TW_FEATURE_PROPERTIES_ANYWHERE;
        return "properties and types that no field shows exactly";
    case TW_FEATURE_GROUPS:
    case TW_FEATURE_BLEND_MODES:
    case TW_FEATURE_RENDER_ORDERS:
    case TW_FEATURE_FREE_LAYERS:
    case TW_FEATURE_EDITOR_SETTINGS:
        *feature = TW_FEATURE_GROUPS;
        return "groups and settings";
    case TW_FEATURE_INFINITE_MAPS:
        return "that maps are infinite";
    case TW_FEATURE_PROJECTIONS:
        return "projections";
    case TW_FEATURE_TEMPLATES:
    case TW_FEATURE_LINKED_TILESETS:
        *feature = TW_FEATURE_TEMPLATES;
        return "links to missing files";
    default:
        *feature = TW_FEATURE_UNKNOWN_TILES;
        return "tiles and images that cannot be shown";
    }
}

void tw_report_fate(tw_fit *fit, tw_note_kind kind, tw_feature feature, const char *where,
                    size_t count, const char *message)
{
    if (kind == TW_NOTE_HIDDEN) {
        kind = fit->trail ? TW_NOTE_CARRIED : TW_NOTE_LOST;
        message = fit->trail ? carried_as(&feature) : message;
    }
    tw_report(fit->job, kind, feature, where, count, "%s", message);
}

void tw_warn_of_look(tw_fit *fit, tw_warning warning, const tw_map *map, const tw_layer *layer,
                     size_t count, const char *message)
{
    if (count && fit->trail)
        tw_warn(fit->job, warning, tw_place_name(fit->job, map, layer), count, "not shown: %s",
                message);
}

void tw_report_in_map(tw_fit *fit, tw_note_kind kind, tw_feature feature, const tw_map *map,
                      const tw_layer *layer, size_t count, const char *message)
{
    if (count)
        tw_report_fate(fit, kind, feature, tw_place_name(fit->job, map, layer), count, message);
}

void tw_report_in_named(tw_fit *fit, tw_note_kind kind, tw_feature feature, const char *noun,
                        const char *name, size_t count, const char *message)
{
    if (count)
        tw_report_fate(fit, kind, feature, tw_named_place(fit->job, noun, name), count, message);
}

int32_t tw_nearest_pixel(double value)
{
    return (int32_t)fmax(-TW_FARTHEST, fmin(floor(value + 0.5), TW_FARTHEST));
}

int64_t tw_divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

int64_t tw_divide_up(int64_t value, int64_t divisor)
{
    return value / divisor + (value % divisor > 0);
}

int32_t tw_square_side(int32_t width, int32_t height)
{
    int32_t shorter = TW_MAX(1, TW_MIN(width, height));
    int32_t divisor = shorter;
    for (int32_t rest = TW_MAX(width, height) % divisor; rest > 0;) {
        int32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    /* A common divisor keeps tiles aligned, but a tiny one would grind them to dust. */
    return divisor >= shorter / 4 ? divisor : shorter;
}

int32_t tw_usual_side(const tw_project *project)
{
    if (!project->maps.count)
        return 16;
    return tw_square_side(project->maps.items[0]->cell_width, project->maps.items[0]->cell_height);
}

tw_color tw_distinct_color(uint32_t index)
{
    /* Steps of the golden angle around the colour wheel never come close for long. */
    static const double sector_of_channel[] = {5, 3, 1};
    double sector = fmod(index * 137.508 + 200, 360) / 60;
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        double at = fmod(sector + sector_of_channel[i], 6);
        channels[i] = (uint8_t)(230 - 150 * fmax(0, fmin(1, fmin(at, 4 - at))));
    }
    return (tw_color){channels[0], channels[1], channels[2], 255, true};
}

bool tw_tally_add(tw_arena *arena, tw_tally *tally, uint64_t key)
{
    size_t *count = tw_table_get_number(&tally->counts, key);
    if (!count) {
        count = tw_alloc(arena, 1, sizeof *count);
        TW_CHECK(count && tw_table_put_number(arena, &tally->counts, key, count));
    }
    if (++*count > tally->lead) {
        tally->winner = key;
        tally->lead = *count;
    }
    return true;
}
