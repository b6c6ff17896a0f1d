/* The shapes of objects, what counts as solid, merging it, and moving a box among it. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "building.h"

#define ALL ((tw_box){-1e12, -1e12, 2e12, 2e12})

static tw_object *resized(tw_object *object, tw_box box)
{
    object->x = box.x;
    object->y = box.y;
    object->width = box.width;
    object->height = box.height;
    return object;
}

static tw_object *add_shape(const site *here, uint32_t id, tw_box box)
{
    return resized(tw_add_collision(here->project, edit_tile(here, id), NULL), box);
}

static tw_object *add_box(const site *here, tw_layer *layer, tw_box box)
{
    return resized(add_object(here, layer, "", 0, 0), box);
}

static void set_points(const site *here, tw_object *object, tw_shape shape, const tw_point *points,
                       size_t count)
{
    assert_true(tw_set_object_points(here->project, object, shape, points, count, NULL));
}

static char text[2048];

#define APPEND(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

static void append_points(const tw_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        APPEND("%s%g,%g", i ? " " : "", points[i].x + 0.0, points[i].y + 0.0);
    APPEND(";");
}

static void append_collider(void *user, const tw_collider *collider)
{
    tw_point points[8];
    size_t count = tw_collider_points(collider, points, 8);
    append_points(points, count < 8 ? count : 8);
    *(tw_collider *)user = *collider;
}

static tw_collider last;

static const char *object_shapes(const site *here, tw_box box)
{
    text[0] = '\0';
    tw_each_object_collider(here->map, NULL, box, append_collider, &last);
    return text;
}

/* The boxes, and then the corners of the shapes that were not merged. */
static const char *boxes_of(const site *here, tw_solid_filter filter)
{
    tw_solids *solids = tw_solids_new(here->project, here->map, &filter, NULL, NULL);
    assert_non_null(solids);
    text[0] = '\0';
    for (uint32_t i = 0; i < solids->boxes.count; i++) {
        tw_box box = solids->boxes.items[i];
        APPEND("%.12g,%.12g %gx%g;", box.x, box.y, box.width, box.height);
    }
    for (uint32_t i = 0; i < solids->shapes.count; i++)
        append_collider(&last, &solids->shapes.items[i]);
    tw_solids_free(solids);
    return text;
}

static const char *outlines_of(const site *here)
{
    tw_solids *solids = tw_solids_new(here->project, here->map, NULL, NULL, NULL);
    assert_non_null(solids);
    text[0] = '\0';
    for (uint32_t i = 0; i < solids->outlines.count; i++) {
        const tw_outline *outline = &solids->outlines.items[i];
        APPEND("%s", outline->is_hole ? "hole " : "");
        append_points(outline->points.items, outline->points.count);
    }
    tw_solids_free(solids);
    return text;
}

/* A value layer from rows such as "1.2/..1". */
static tw_layer *add_values(const site *here, const char *rows)
{
    tw_layer *layer = add_layer(here, NULL, TW_LAYER_VALUES, "Values");
    for (int32_t x = 0, y = 0; *rows; rows++) {
        if (*rows > '0')
            put_value(here, layer, x, y, (uint32_t)(*rows - '0'));
        y += *rows == '/';
        x = *rows == '/' ? 0 : x + 1;
    }
    return layer;
}

/* Cells of one pixel keep the numbers short. */
static site make_small_site(const char *rows)
{
    tw_map_grid grid = TW_MAP_GRID_INIT(8, 8, 1);
    site here = make_site_with(&grid);
    add_values(&here, rows);
    return here;
}

static void a_tile_objects_shapes_lie_as_it_is_drawn(void **state)
{
    site here = make_site(8, 8);
    tw_layer *things = add_layer(&here, NULL, TW_LAYER_OBJECTS, "Things");
    const tw_object *shape = add_shape(&here, 0, (tw_box){0, 0, 8, 4});
    tw_object *tree = add_box(&here, things, (tw_box){0});
    assert_true(tw_set_object_tile(here.project, here.map, tree, tile_of(&here, 0, 0), NULL));
    resized(tree, (tw_box){100, 100, 32, 64})->pivot = (tw_point){0, 1};
    assert_string_equal(object_shapes(&here, ALL), "100,36 116,36 116,52 100,52;");
    assert_ptr_equal(last.object, tree);
    assert_ptr_equal(last.shape, shape);
    assert_ptr_equal(last.layer, things);
    assert_ptr_equal(last.tile.tileset, here.sheet);
    assert_ptr_equal(tw_object_at(here.map, NULL, (tw_point){101, 40}), tree);
    assert_null(tw_object_at(here.map, NULL, (tw_point){120, 40}));
    assert_string_equal(object_shapes(&here, (tw_box){100, 60, 32, 40}), "");

    tree->tile.flags = TW_FLIP_H;
    assert_string_equal(object_shapes(&here, ALL), "132,36 116,36 116,52 132,52;");
    tree->pivot = (tw_point){0.5, 0.5};
    tree->rotation = 90;
    things->offset = (tw_point){1, 2};
    assert_string_equal(object_shapes(&here, ALL), "133,118 133,102 117,102 117,118;");
    tree->width = 0;
    assert_null(tw_object_at(here.map, NULL, (tw_point){120, 105}));
    tree->tile.id = 1;
    assert_string_equal(object_shapes(&here, ALL), "");
}

static void plain_objects_are_colliders_only_on_request(void **state)
{
    site here = make_site(8, 8);
    tw_layer *things = add_layer(&here, NULL, TW_LAYER_OBJECTS, "Things");
    tw_object *door = add_box(&here, things, (tw_box){10, 20, 4, 2});
    door->rotation = 90;
    set_points(&here, add_box(&here, things, (tw_box){50, 0}), TW_SHAPE_POLYLINE,
               (tw_point[]){{0, 0}, {5, 5}}, 2);
    add_box(&here, things, (tw_box){0, 0, 99, 99})->shape = TW_SHAPE_TEXT;
    tw_object *start = add_box(&here, things, (tw_box){7, 7});
    assert_string_equal(object_shapes(&here, ALL), "10,20 10,24 8,24 8,20;50,0 55,5;7,7;");
    assert_ptr_equal(last.object, start);
    assert_ptr_equal(last.shape, start);
    assert_string_equal(object_shapes(&here, (tw_box){54, 4, 9, 9}), "50,0 55,5;");
    assert_ptr_equal(tw_object_at(here.map, things, (tw_point){9, 21}), door);

    text[0] = '\0';
    tw_each_collider(here.map, NULL, ALL, append_collider, &last);
    tw_each_collider(here.map, things, ALL, append_collider, &last);
    assert_string_equal(text, "");
    assert_null(tw_shape_at(here.map, NULL, (tw_point){9, 21}));
    assert_string_equal(boxes_of(&here, (tw_solid_filter){0}), "");

    tw_layer *group = add_layer(&here, NULL, TW_LAYER_GROUP, "Group");
    tw_layer *inner = add_layer(&here, group, TW_LAYER_OBJECTS, "Inner");
    const char *all = "8,20 2x4;50,0 55,5;";
    assert_string_equal(boxes_of(&here, (tw_solid_filter){things}), all);
    assert_string_equal(boxes_of(&here, (tw_solid_filter){here.ground, 0, things}), all);
    assert_string_equal(boxes_of(&here, (tw_solid_filter){NULL, TW_SOLID_OBJECTS, things}), all);
    assert_string_equal(boxes_of(&here, (tw_solid_filter){things, 0, group}), all);
    add_box(&here, inner, (tw_box){0, 0, 3, 0});
    assert_string_equal(boxes_of(&here, (tw_solid_filter){inner, 0, group}), "0,0 3,0 3,0 0,0;");
    set_property(&here, &door->properties, "shut", INT_VALUE(1));
    assert_string_equal(boxes_of(&here, (tw_solid_filter){things, .property = "shut"}),
                        "8,20 2x4;");
}

static void round_shapes_become_polygons(void **state)
{
    static const struct {
        tw_object shape;
        size_t count;
        tw_point first, ninth, eighteenth;
    } cases[] = {
        {{.shape = TW_SHAPE_CAPSULE, .width = 20, .height = 8}, 34, {16, 0}, {20, 4}, {4, 8}},
        {{.shape = TW_SHAPE_CAPSULE, .width = 8, .height = 20}, 34, {8, 16}, {4, 20}, {0, 4}},
        {{.shape = TW_SHAPE_CAPSULE, .width = 8, .height = 8}, 32, {8, 4}, {4, 8}, {0.08, 3.22}},
        {{.shape = TW_SHAPE_ELLIPSE, .width = 20, .height = 8}, 32, {20, 4}, {10, 8}, {0.19, 3.22}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tw_point points[34];
        tw_collider collider = {&cases[i].shape, .right = {1, 0}, .down = {0, 1}};
        assert_int_equal(tw_collider_points(&collider, NULL, 0), cases[i].count);
        tw_collider_points(&collider, points, 34);
        assert_memory_equal(&points[0], &cases[i].first, sizeof(tw_point));
        assert_memory_equal(&points[8], &cases[i].ninth, sizeof(tw_point));
        assert_float_equal(points[17].x, cases[i].eighteenth.x, 0.01);
        assert_float_equal(points[17].y, cases[i].eighteenth.y, 0.01);
    }
    assert_int_equal(
        tw_collider_points(&(tw_collider){&(tw_object){.shape = TW_SHAPE_TEXT}}, NULL, 0), 0);
}

static bool is_in_first_column(void *user, const tw_collider *collider)
{
    return collider->cell.x == 0;
}

static void the_filter_says_what_is_solid(void **state)
{
    site here = make_site(4, 3);
    tw_layer *values = add_values(&here, "12");
    tw_layer *fog = add_values(&here, "1111");
    fog->is_fog = true;
    add_shape(&here, 0, (tw_box){0, 0, 16, 16});
    add_shape(&here, 1, (tw_box){0, 8, 16, 8});
    set_points(&here, add_shape(&here, 2, (tw_box){0}), TW_SHAPE_POLYGON,
               (tw_point[]){{0, 0}, {16, 16}, {0, 16}}, 3);
    for (int32_t x = 0; x < 4; x++)
        put_tile(&here, here.ground, x, 2, tile_of(&here, (uint32_t)x, x ? 0 : TW_ROTATE));
    set_property(&here, &edit_tile(&here, 1)->properties, "hard",
                 (tw_value){TW_VALUE_BOOL, .as.boolean = true});
    set_property(&here, &edit_tile(&here, 2)->properties, "hard", INT_VALUE(0));
    edit_tile(&here, 3)->tags = (tw_string_list){(const char *[]){"soft", "hard"}, 2};

    assert_string_equal(boxes_of(&here, (tw_solid_filter){0}),
                        "0,0 32x16;0,32 16x8;0,40 32x8;32,32 48,48 32,48;");
    assert_int_equal(last.cell.x, 2);
    assert_string_equal(boxes_of(&here, (tw_solid_filter){values, .values = (uint32_t[]){3, 2, 0}}),
                        "16,0 16x16;");
    assert_string_equal(boxes_of(&here, (tw_solid_filter){.kinds = TW_SOLID_TILES}), "0,32 64x16;");
    assert_string_equal(boxes_of(&here, (tw_solid_filter){.property = "hard"}),
                        "16,32 16x16;48,32 16x16;");
    assert_string_equal(
        boxes_of(&here, (tw_solid_filter){NULL, TW_SOLID_SHAPES, .property = "hard"}),
        "16,40 16x8;");
    assert_string_equal(boxes_of(&here, (tw_solid_filter){.is_solid = is_in_first_column}),
                        "0,0 16x16;0,32 16x16;");

    values->placed = (tw_placed_tile_list){&(tw_placed_tile){tile_of(&here, 1, 0), 3, 50}, 1};
    assert_string_equal(boxes_of(&here, (tw_solid_filter){values, TW_SOLID_TILES}), "3,50 16x16;");
    assert_string_equal(boxes_of(&here, (tw_solid_filter){values}), "0,0 32x16;3,58 16x8;");
}

static void collision_types_are_solid_by_quarters(void **state)
{
    site here = make_site(8, 5);
    tw_layer *bridges = add_layer(&here, NULL, TW_LAYER_TILES, "Bridges");
    here.ground->class_name = bridges->class_name = "Ground";
    for (uint32_t type = 1; type <= TW_COLLISION_OVERLAY; type++)
        set_property(&here, &edit_tile(&here, type)->properties, "collision_type", INT_VALUE(type));
    put_tile(&here, here.ground, 0, 0, tile_of(&here, TW_COLLISION_BLOCK, 0));
    put_tile(&here, here.ground, 1, 0, tile_of(&here, TW_COLLISION_BLOCK, 0));
    put_tile(&here, bridges, 0, 0, tile_of(&here, TW_COLLISION_OVERLAY, 0));
    put_tile(&here, bridges, 1, 0, tile_of(&here, TW_COLLISION_PASSABLE, 0));
    put_tile(&here, here.ground, 3, 0, tile_of(&here, TW_COLLISION_FENCE, 0));
    put_tile(&here, here.ground, 1, 2, tile_of(&here, TW_COLLISION_WALL, 0));
    assert_string_equal(outlines_of(&here),
                        "0,0 16,0 16,16 0,16;52,0 60,0 60,16 52,16;"
                        "16,32 32,32 32,48 16,48;hole 20,36 20,44 28,44 28,36;");
    assert_false(tw_sweep_box(NULL, here.map, NULL, (tw_box){0, 0, 8, 8}, (tw_point){0}, NULL));
}

static void outlines_have_holes_and_part_at_corners(void **state)
{
    site ring = make_small_site("111/1.1/111");
    assert_string_equal(outlines_of(&ring), "0,0 3,0 3,3 0,3;hole 1,1 1,2 2,2 2,1;");
    assert_string_equal(boxes_of(&ring, (tw_solid_filter){0}), "0,0 3x1;0,1 1x1;2,1 1x1;0,2 3x1;");
    site diagonal = make_small_site("1./.1/.1");
    assert_string_equal(outlines_of(&diagonal), "0,0 1,0 1,1 0,1;1,1 2,1 2,3 1,3;");
    site pinched = make_small_site("111/1.1/11.");
    assert_string_equal(outlines_of(&pinched), "hole 2,2 2,1 1,1 1,2;0,0 3,0 3,2 2,2 2,3 0,3;");
}

static void chunks_may_lie_far_apart_or_overlap(void **state)
{
    tw_map_grid grid = TW_MAP_GRID_INIT(8, 8, 16);
    grid.is_infinite = true;
    site here = make_site_with(&grid);
    tw_layer *values = add_values(&here, "1");
    put_value(&here, values, 100000000, 100000000, 1);
    put_value(&here, values, -1, 0, 1);
    assert_string_equal(boxes_of(&here, (tw_solid_filter){0}),
                        "-16,0 32x16;1600000000,1600000000 16x16;");
    tw_hit hit;
    assert_true(
        tw_sweep_box(NULL, here.map, NULL, (tw_box){32, 32, 8, 8}, (tw_point){3e9, 3e9}, &hit));
    assert_int_equal(hit.collider.cell.x, 100000000);

    tw_chunk under = {{0, 0, 3, 1}, (tw_cell[]){1, 1, 1}};
    tw_chunk over = {{1, 0, 1, 1}, (tw_cell[]){0}};
    values->chunks = (tw_chunk_list){(tw_chunk *[]){&under, &over}, 2};
    assert_string_equal(boxes_of(&here, (tw_solid_filter){0}), "0,0 16x16;32,0 16x16;");
}

static void cells_of_other_projections_merge_too(void **state)
{
    tw_map_grid grid = TW_MAP_GRID_INIT(2, 2, 16);
    grid.cell_height = 8;
    grid.projection = TW_ISOMETRIC;
    site isometric = make_site_with(&grid);
    add_values(&isometric, "11");
    assert_string_equal(outlines_of(&isometric), "16,0 32,8 24,12 8,4;");
    assert_string_equal(boxes_of(&isometric, (tw_solid_filter){0}), "0,0 16x8;");
    add_box(&isometric, add_layer(&isometric, NULL, TW_LAYER_OBJECTS, "O"), (tw_box){0, 0, 16, 8});
    assert_string_equal(object_shapes(&isometric, ALL), "16,0 32,8 24,12 8,4;");

    grid.projection = TW_STAGGERED;
    site staggered = make_site_with(&grid);
    add_values(&staggered, "1/1");
    add_values(&staggered, "1");
    assert_string_equal(outlines_of(&staggered), "8,0 24,8 16,12 0,4;");

    grid.projection = TW_HEXAGONAL;
    grid.hex_side = 8;
    grid.staggers_x = true;
    site hexagonal = make_site_with(&grid);
    add_values(&hexagonal, "1/1");
    assert_string_equal(outlines_of(&hexagonal),
                        "4,0 12,0 16,4 12,8 16,12 12,16 4,16 0,12 4,8 0,4;");
    assert_string_equal(boxes_of(&hexagonal, (tw_solid_filter){0}), "");
}

static const char *swept(const site *here, tw_box box, tw_point motion)
{
    tw_hit hit;
    bool is_hit = tw_sweep_box(here->project, here->map, NULL, box, motion, &hit);
    snprintf(text, sizeof text, "%s %.3g at %g,%g by %.2g,%.2g",
             hit.starts_inside ? "inside" : (is_hit ? "hit" : "free"), hit.time, hit.box.x,
             hit.box.y, hit.normal.x + 0.0, hit.normal.y + 0.0);
    last = hit.collider;
    return text;
}

static const char *slid(const site *here, tw_box box, tw_point motion)
{
    tw_solid_filter filter = {.object_layer = tw_find_layer(here->map, "Walls")};
    tw_slide slide = tw_slide_box(here->project, here->map, &filter, box, motion);
    snprintf(text, sizeof text, "%.5g,%.5g%s%s%s%s%s", slide.box.x, slide.box.y,
             slide.hits_floor ? " floor" : "", slide.hits_ceiling ? " ceiling" : "",
             slide.hits_left ? " left" : "", slide.hits_right ? " right" : "",
             slide.is_stuck ? " stuck" : "");
    return text;
}

static void a_sweep_says_when_where_and_what(void **state)
{
    site here = make_site(5, 4);
    tw_layer *values = add_values(&here, "...../....2/11111/11111");
    assert_string_equal(swept(&here, (tw_box){0, 20, 8, 8}, (tw_point){112, 0}),
                        "hit 0.5 at 56,20 by -1,0");
    assert_ptr_equal(last.layer, values);
    assert_null(last.shape);
    assert_int_equal(last.value, 2);
    assert_int_equal(last.cell.x, 4);
    assert_string_equal(swept(&here, (tw_box){0, 0, 8, 8}, (tw_point){0, 24e6}),
                        "hit 1e-06 at 0,24 by 0,-1");
    assert_string_equal(swept(&here, (tw_box){4, 0}, (tw_point){0, 64}),
                        "hit 0.5 at 4,31.998 by 0,-1");
    /* Onto a seam, and onto a corner. */
    assert_string_equal(swept(&here, (tw_box){0, 16, 8, 8}, (tw_point){16, 16}),
                        "hit 0.5 at 8,24 by 0,-1");
    assert_string_equal(swept(&here, (tw_box){48, 0, 8, 8}, (tw_point){16, 16}),
                        "hit 0.5 at 56,8 by 0,-1");

    tw_box standing = {0, 24, 8, 8};
    assert_string_equal(swept(&here, standing, (tw_point){56, 0}), "free 1 at 56,24 by 0,0");
    assert_string_equal(swept(&here, standing, (tw_point){0, -1}), "free 1 at 0,23 by 0,0");
    assert_string_equal(swept(&here, standing, (tw_point){0, 0}), "free 1 at 0,24 by 0,0");
    assert_string_equal(swept(&here, standing, (tw_point){5, 1}), "hit 0 at 0,24 by 0,-1");
    assert_false(tw_sweep_box(NULL, here.map, NULL, standing, (tw_point){0, INFINITY}, NULL));

    assert_string_equal(swept(&here, (tw_box){9, 26, 8, 8}, (tw_point){5, 0}),
                        "inside 0 at 9,24 by 0,-1");
    assert_string_equal(swept(&here, (tw_box){57, 20, 8, 8}, (tw_point){0, 0}),
                        "inside 0 at 56,20 by -1,0");
    assert_string_equal(swept(&here, (tw_box){36, 44, 8, 8}, (tw_point){5, 0}),
                        "inside 0 at 36,44 by 0,0");
    assert_string_equal(slid(&here, (tw_box){36, 36, 8, 8}, (tw_point){5, 0}), "36,36 stuck");
    assert_string_equal(slid(&here, (tw_box){9, 26, 8, 8}, (tw_point){20, 1}), "29,24 floor");
    assert_string_equal(slid(&here, (tw_box){9, 26, 8, 8}, (tw_point){0, -4}), "9,20");
    assert_string_equal(slid(&here, (tw_box){0, 0, 8, 8}, (tw_point){99, 99}), "56,24 floor right");
    assert_string_equal(slid(&here, (tw_box){90, 20, 8, 8}, (tw_point){-20, 4}), "80,24 left");
    assert_string_equal(slid(&here, (tw_box){0, 70, 8, 8}, (tw_point){40, -20}), "40,64 ceiling");
}

static void a_box_slides_over_the_seams_of_slopes(void **state)
{
    site here = make_site(6, 6);
    set_points(&here, add_shape(&here, 0, (tw_box){0}), TW_SHAPE_POLYGON,
               (tw_point[]){{0, 16}, {16, 0}, {16, 16}}, 3);
    add_shape(&here, 1, (tw_box){0, 0, 16, 16});
    for (int32_t x = 0; x < 5; x++) {
        put_tile(&here, here.ground, x, 4 - x, tile_of(&here, 0, 0));
        put_tile(&here, here.ground, x, 5 - x, tile_of(&here, 1, 0));
    }
    assert_string_equal(swept(&here, (tw_box){0, 0, 8, 8}, (tw_point){0, 128}),
                        "hit 0.5 at 0,64 by -0.71,-0.71");
    assert_string_equal(slid(&here, (tw_box){0, 64, 8, 8}, (tw_point){120, 0}), "60,4 floor");
    tw_box box = {0, 64, 8, 8};
    for (int i = 0; i < 200; i++)
        box = tw_slide_box(NULL, here.map, NULL, box, (tw_point){0.7, 0.1}).box;
    assert_float_equal(box.x, 60, 1e-4);
    assert_float_equal(box.y, 4, 1e-4);
}

static void a_polyline_is_a_thin_open_wall(void **state)
{
    site here = make_site(1, 1);
    tw_layer *walls = add_layer(&here, NULL, TW_LAYER_OBJECTS, "Walls");
    set_points(&here, add_box(&here, walls, (tw_box){0}), TW_SHAPE_POLYLINE,
               (tw_point[]){{0, 0}, {10, 40}, {20, 0}}, 3);
    assert_string_equal(slid(&here, (tw_box){8, -10, 4, 4}, (tw_point){0, 99}), "8,28 left right");
    assert_string_equal(slid(&here, (tw_box){8, 10, 4, 4}, (tw_point){0, -20}), "8,-10");
}

static void append_object(void *user, const tw_object *object, tw_box bounds)
{
    APPEND("%g,%g %gx%g;", bounds.x, bounds.y, bounds.width, bounds.height);
}

static const char *objects_in(const site *here, tw_box box)
{
    text[0] = '\0';
    tw_each_object(here->map, NULL, box, append_object, NULL);
    return text;
}

static void whole_objects_are_found_with_or_without_shapes(void **state)
{
    site here = make_site(8, 8);
    tw_layer *things = add_layer(&here, NULL, TW_LAYER_OBJECTS, "Things");
    things->offset = (tw_point){100, 0};
    tw_object *coin = add_box(&here, things, (tw_box){0, 32, 32, 16});
    coin->tile = tile_of(&here, 1, 0);
    coin->pivot = (tw_point){0, 1};
    add_box(&here, things, (tw_box){50, 50, 10, 20})->pivot = (tw_point){0.5, 1};
    add_box(&here, things, (tw_box){80, 0, 10, 20})->rotation = 90;
    assert_string_equal(objects_in(&here, ALL), "100,16 32x16;145,30 10x20;160,0 20x10;");
    assert_string_equal(objects_in(&here, (tw_box){130, 30, 16, 1}), "100,16 32x16;145,30 10x20;");
    assert_string_equal(objects_in(&here, (tw_box){161, 1, 1, 1}), "160,0 20x10;");
    assert_string_equal(objects_in(&here, (tw_box){0, 0, 99, 99}), "");
    tw_each_object(here.map, NULL, ALL, NULL, NULL);
}

static void the_topmost_tile_without_a_star_blocks_its_sides(void **state)
{
    enum {
        WATER = 1,
        BRIDGE,
        TREE_TOP,
        LEDGE
    };
    site here = make_site(8, 1);
    tw_layer *upper = add_layer(&here, NULL, TW_LAYER_TILES, "Upper");
    set_property(&here, &edit_tile(&here, WATER)->properties, "blockedSides", INT_VALUE(15));
    set_property(&here, &edit_tile(&here, LEDGE)->properties, "blockedSides", INT_VALUE(1 + 4));
    set_property(&here, &edit_tile(&here, TREE_TOP)->properties, "blockedSides", INT_VALUE(15));
    set_property(&here, &edit_tile(&here, TREE_TOP)->properties, "aboveCharacters",
                 (tw_value){TW_VALUE_BOOL, .as.boolean = true});
    for (int32_t x = 0; x < 4; x++)
        put_tile(&here, here.ground, x, 0, tile_of(&here, WATER, 0));
    put_tile(&here, upper, 1, 0, tile_of(&here, TREE_TOP, 0));
    put_tile(&here, upper, 2, 0, tile_of(&here, BRIDGE, 0));
    put_tile(&here, upper, 3, 0, tile_of(&here, LEDGE, 0));
    put_tile(&here, upper, 5, 0, tile_of(&here, TREE_TOP, 0));
    assert_string_equal(outlines_of(&here),
                        "0,0 32,0 32,16 0,16;63,0 64,0 64,16 48,16 48,15 63,15;");
    assert_string_equal(boxes_of(&here, (tw_solid_filter){.kinds = TW_SOLID_SHAPES}), "");
}

static void a_box_slides_across_the_border_of_two_maps(void **state)
{
    site west = make_small_site("/11111111");
    site east = make_small_site("//..1/11111111");
    const tw_solid_map maps[] = {{west.project, west.map, NULL, {-8, 0}},
                                 {east.project, east.map, NULL, {0, -2}}};
    tw_slide slide = tw_slide_box_among(maps, 2, (tw_box){-5, 0, 1, 1}, (tw_point){20, 3});
    assert_number_equal(slide.box.x, 1);
    assert_number_equal(slide.box.y, 0);
    assert_true(slide.hits_floor && slide.hits_right);

    tw_hit hit;
    assert_true(tw_sweep_box_among(maps, 2, (tw_box){-5, 0, 1, 1}, (tw_point){20, 0}, &hit));
    assert_ptr_equal(hit.map, east.map);
    assert_int_equal(hit.collider.cell.y, 2);
    assert_true(tw_sweep_box_among(maps, 2, (tw_box){-5, 0.5, 1, 1}, (tw_point){0}, &hit));
    assert_ptr_equal(hit.map, west.map);
    assert_false(tw_sweep_box_among(NULL, 2, (tw_box){0}, (tw_point){0}, NULL));
}

static void regions_are_solid_only_on_request(void **state)
{
    site here = make_small_site("");
    tw_layer *regions = add_values(&here, "12");
    regions->name = "Regions";
    assert_string_equal(boxes_of(&here, (tw_solid_filter){0}), "");
    assert_string_equal(boxes_of(&here, (tw_solid_filter){regions}), "0,0 2x1;");
    assert_string_equal(boxes_of(&here, (tw_solid_filter){.values = (uint32_t[]){2, 0}}),
                        "1,0 1x1;");
}

static void values_have_the_designers_names(void **state)
{
    tw_value_def ladder = {2, "ladder"};
    tw_layer_def definition = {.values = {.items = (tw_value_def *[]){&ladder}, .count = 1}};
    tw_layer layer = {.definition = &definition};
    assert_string_equal(tw_value_name(&layer, 2), "ladder");
    assert_string_equal(tw_value_name(&layer, 1), "");
    assert_string_equal(tw_value_name(NULL, 2), "");
}

static void null_is_answered_with_nothing(void **state)
{
    tw_error error;
    assert_null(tw_solids_new(NULL, NULL, NULL, NULL, &error));
    assert_int_equal(error.code, TW_ERROR_ARGUMENT);
    tw_solids_free(NULL);
    assert_null(tw_object_at(NULL, NULL, (tw_point){0}));
    assert_int_equal(tw_collider_points(NULL, NULL, 0), 0);
    assert_int_equal(tw_collider_points(&(tw_collider){0}, NULL, 0), 0);
    assert_number_equal(tw_slide_box(NULL, NULL, NULL, (tw_box){0}, (tw_point){3, 0}).box.x, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_tile_objects_shapes_lie_as_it_is_drawn),
        TEST(plain_objects_are_colliders_only_on_request),
        TEST(round_shapes_become_polygons),
        TEST(the_filter_says_what_is_solid),
        TEST(collision_types_are_solid_by_quarters),
        TEST(outlines_have_holes_and_part_at_corners),
        TEST(chunks_may_lie_far_apart_or_overlap),
        TEST(cells_of_other_projections_merge_too),
        TEST(a_sweep_says_when_where_and_what),
        TEST(a_box_slides_over_the_seams_of_slopes),
        TEST(a_polyline_is_a_thin_open_wall),
        TEST(whole_objects_are_found_with_or_without_shapes),
        TEST(the_topmost_tile_without_a_star_blocks_its_sides),
        TEST(a_box_slides_across_the_border_of_two_maps),
        TEST(regions_are_solid_only_on_request),
        TEST(values_have_the_designers_names),
        TEST(null_is_answered_with_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
