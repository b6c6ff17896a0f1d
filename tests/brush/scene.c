#include "scene.h"

#include <stdio.h>

#include "brush/grid.h"
#include "model/geometry.h"
#include "model/project.h"
#include "model/tileset.h"

scene make_scene(int32_t width, int32_t height)
{
    tw_project *project = new_project();
    tw_arena *arena = tw_project_arena(project);
    tw_map *map = tw_project_add_map(project);
    map->name = "scene";
    map->is_infinite = width == 0;
    map->width = width;
    map->height = height;
    map->cell_width = map->cell_height = 16;
    tw_map_measure(map);
    tw_layer *layer = tw_layer_new(arena, map, TW_LAYER_TILES);
    layer->name = "Ground";
    layer->id = 1;
    map->next_layer_id = 2;
    assert_true(TW_PUSH(arena, map->layers, layer));

    tw_tileset *sheet = TW_NEW(arena, tw_tileset);
    sheet->name = "sheet";
    sheet->tile_width = sheet->tile_height = 16;
    sheet->image = TW_NEW(arena, tw_image);
    sheet->image->width = sheet->image->height = 256;
    tw_tileset_set_grid(sheet, 16, 16);
    assert_true(TW_PUSH(arena, project->tilesets, sheet));
    return (scene){project, map, layer, sheet};
}

tw_brush *add_brush(const scene *here, const char *kind, tw_brush_plan plan)
{
    tw_job job;
    assert_true(tw_job_begin(&job, NULL));
    plan.kind = tw_find_brush_kind(kind);
    plan.sheet = here->sheet;
    assert_non_null(plan.kind);
    tw_brush *brush = tw_brush_make(&job, here->project, &plan);
    assert_int_equal(job.notes.count, 0);
    assert_true(tw_job_end(&job, brush != NULL, NULL));
    return brush;
}

tw_rect paint(const scene *here, int32_t x, int32_t y, const tw_brush *brush)
{
    tw_rect changed;
    tw_error error;
    if (brush)
        tw_paint(here->project, here->map, here->layer, x, y, brush, &changed, NULL, &error);
    else
        tw_erase(here->project, here->map, here->layer, x, y, &changed, NULL, &error);
    assert_string_equal(error.message, "");
    return changed;
}

void paint_rows(const scene *here, const char *const *rows, int32_t count)
{
    for (int32_t y = 0; y < count; y++) {
        for (int32_t x = 0; rows[y][x]; x++)
            paint(here, x, y,
                  rows[y][x] == '.' ? NULL : here->project->brushes.items[rows[y][x] - 'a']);
    }
}

tw_cell cell_at(const tw_layer *layer, int32_t x, int32_t y)
{
    for (uint32_t i = 0; i < layer->chunks.count; i++) {
        if (tw_bounds_have(tw_bounds_of(layer->chunks.items[i]->area), x, y))
            return *tw_chunk_cell(layer->chunks.items[i], x, y);
    }
    return TW_CELL_EMPTY;
}

const char *pieces_of(tw_tile_ref tile)
{
    static char text[100];
    const tw_tile *entry = tw_find_tile(tile.tileset, tile.id);
    assert_non_null(entry);
    assert_int_equal(entry->parts.count, 4);
    int32_t half = tile.tileset->tile_width / 2;
    int length = 0;
    for (int32_t i = 0; i < 4; i++) {
        tw_tile_part part = entry->parts.items[i];
        tw_rect rect = part.picture.rect;
        assert_true(part.x == i % 2 * half && part.y == i / 2 * half);
        assert_true(rect.width == half && rect.height == half);
        assert_true(rect.x % half == 0 && rect.y % half == 0);
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%d,%d", i ? " " : "",
                           rect.x / half, rect.y / half);
    }
    return text;
}
