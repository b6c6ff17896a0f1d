#include "fit/autotile/hosts.h"

#include <string.h>

#include "brush/random.h"
#include "model/cells.h"

static bool is_composed(const tw_tileset *tileset)
{
    for (uint32_t i = 0; !tileset->image && i < tileset->tiles.count; i++) {
        if (tileset->tiles.items[i]->parts.count)
            return true;
    }
    return false;
}

static tw_host *host_for(tw_hosts *hosts, tw_tileset *tileset)
{
    tw_arena *scratch = &hosts->fit->job->scratch;
    tw_host *host = tw_table_get_number(&hosts->by_tileset, TW_KEY(tileset));
    if (host)
        return host;
    host = tw_alloc(scratch, 1, sizeof *host);
    TW_CHECK(host && TW_PUSH(scratch, hosts->list, host) &&
             tw_table_put_number(scratch, &hosts->by_tileset, TW_KEY(tileset), host));
    *host = (tw_host){tileset, tileset->name, {hosts->kit, .is_composed = is_composed(tileset)}};
    return host;
}

/* The tileset of a brush's first tile. A brush that only hands cells on lives where they go. */
static tw_tileset *find_home(const tw_hosts *hosts, const tw_brush *brush)
{
    for (uint32_t hops = 0; brush && hops < 16; hops++) {
        uint32_t next = 0;
        for (uint32_t i = 0; i < brush->shapes.count; i++) {
            const tw_brush_shape *shape = brush->shapes.items[i];
            for (uint32_t j = 0; j < shape->choices.count; j++) {
                if (shape->choices.items[j].tile.tileset)
                    return shape->choices.items[j].tile.tileset;
                next = next ? next : shape->choices.items[j].brush_id;
            }
        }
        brush = tw_table_get_number(&hosts->brushes, next);
    }
    return NULL;
}

static bool index_project(tw_hosts *hosts)
{
    const tw_project *project = hosts->fit->project;
    tw_arena *scratch = &hosts->fit->job->scratch;
    uint64_t kit = TW_HASH_START;
    for (uint32_t i = 0; i < project->brushes.count; i++) {
        tw_brush *brush = project->brushes.items[i];
        kit = tw_hash(tw_scramble(kit + brush->id), brush->name, strlen(brush->name));
        TW_CHECK(tw_table_put_number(scratch, &hosts->brushes, brush->id, brush));
    }
    hosts->kit = (int64_t)(kit >> 32);
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_tileset_list *tilesets = &project->maps.items[i]->tilesets;
        for (uint32_t j = 0; j < tilesets->count; j++)
            TW_CHECK(
                tw_table_put_number(scratch, &hosts->shown, TW_KEY(tilesets->items[j]), hosts));
    }
    return true;
}

/* Asking for one level is asking for the tilesets of that level alone. */
static bool is_wanted(const tw_hosts *hosts, const tw_tileset *tileset)
{
    const char *level = hosts->fit->job->options.level;
    return !level || !*level || tileset->uid != TW_NO_UID ||
           tw_table_get_number(&hosts->shown, TW_KEY(tileset));
}

static bool add_brush(tw_hosts *hosts, tw_brush *brush)
{
    tw_fit *fit = hosts->fit;
    tw_tileset *home = find_home(hosts, brush);
    if (home && !is_wanted(hosts, home))
        return true;
    if (!home || home->is_missing) {
        tw_report(fit->job, TW_NOTE_LOST, TW_FEATURE_BRUSHES, brush->name, 1,
                  "brushes that have no tiles");
        return true;
    }
    tw_host *host = host_for(hosts, home);
    return host && TW_PUSH(&fit->job->scratch, host->carried.brushes, brush) &&
           tw_table_put_number(&fit->job->scratch, &hosts->by_brush_id, brush->id, host);
}

bool tw_find_hosts(tw_hosts *hosts)
{
    tw_fit *fit = hosts->fit;
    tw_project *project = fit->project;
    TW_CHECK(index_project(hosts));
    for (uint32_t i = 0; i < project->tilesets.count; i++) {
        tw_tileset *tileset = project->tilesets.items[i];
        TW_CHECK(!is_composed(tileset) || !is_wanted(hosts, tileset) || host_for(hosts, tileset));
    }
    for (uint32_t i = 0; !tw_fit_holds(fit, TW_FEATURE_BRUSHES) && i < project->brushes.count; i++)
        TW_CHECK(add_brush(hosts, project->brushes.items[i]));

    for (uint32_t i = 0; i < hosts->list.count; i++) {
        tw_tileset *tileset = hosts->list.items[i]->tileset;
        if (!tw_table_get_number(&hosts->shown, TW_KEY(tileset)))
            TW_CHECK(
                tw_map_use_tileset(fit->arena, project->maps.items[0], tileset) &&
                tw_table_put_number(&fit->job->scratch, &hosts->shown, TW_KEY(tileset), hosts));
    }
    return true;
}
