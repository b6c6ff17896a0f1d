/* Merged solids and sweeps on seeded random maps, against brute force. */
#include <math.h>

#include "building.h"

enum {
    SIDE = 6, /* In cells. */
    SEEDS = 40
};

static uint32_t random_state;

static int random_below(int limit)
{
    random_state = random_state * 1664525 + 1013904223;
    return (int)((random_state >> 8) % (uint32_t)limit);
}

/* Two value layers about the origin. On an orthogonal map the second is shifted and finer. */
static site make_random_site(uint32_t seed, tw_projection projection)
{
    random_state = seed;
    tw_map_grid grid = TW_MAP_GRID_INIT(SIDE, SIDE, 16);
    grid.is_infinite = true;
    grid.projection = projection;
    grid.hex_side = projection == TW_HEXAGONAL ? 8 : 0;
    grid.staggers_x = seed & 1;
    grid.skew_x = projection == TW_OBLIQUE ? 4 : 0;
    site here = make_site_with(&grid);
    int percent = 10 + random_below(50);
    for (int i = 0; i < 2; i++) {
        tw_layer *layer = add_layer(&here, NULL, TW_LAYER_VALUES, "Values");
        for (int k = 0; k < SIDE * SIDE; k++)
            put_value(&here, layer, k % SIDE - SIDE / 2, k / SIDE - SIDE / 2,
                      random_below(100) < percent);
        if (i == 1 && projection == TW_ORTHOGONAL) {
            layer->cell_width = layer->cell_height = 8;
            layer->offset.x = 4 * random_below(5);
            layer->offset.y = -4 * random_below(5);
        }
    }
    return here;
}

static double side_of(tw_point a, tw_point b, tw_point at)
{
    return (b.x - a.x) * (at.y - a.y) - (b.y - a.y) * (at.x - a.x);
}

/* How often the outline goes clockwise about the point. */
static int winding(tw_point_list points, tw_point at)
{
    int turns = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        tw_point a = points.items[i];
        tw_point b = points.items[(i + 1) % points.count];
        turns += a.y <= at.y && b.y > at.y && side_of(a, b, at) > 0;
        turns -= a.y > at.y && b.y <= at.y && side_of(a, b, at) < 0;
    }
    return turns;
}

static void assert_simple(tw_point_list points)
{
    for (uint32_t i = 0; i < points.count; i++) {
        tw_point here = points.items[i];
        assert_true(side_of(here, points.items[(i + 1) % points.count],
                            points.items[(i + 2) % points.count]) != 0);
        for (uint32_t k = 0; k < i; k++)
            assert_false(points.items[k].x == here.x && points.items[k].y == here.y);
    }
}

static void assert_covered_once(const site *here, const tw_solids *solids, tw_point position)
{
    tw_point pixel = tw_object_pixel(here->map, position);
    int expected = tw_value_at(here->map, NULL, pixel) != 0;
    int turns = 0;
    for (uint32_t i = 0; i < solids->outlines.count; i++) {
        int own = winding(solids->outlines.items[i].points, pixel);
        assert_true(own == 0 || own == (solids->outlines.items[i].is_hole ? -1 : 1));
        turns += own;
    }
    assert_int_equal(turns, expected);
    int boxes = 0;
    for (uint32_t i = 0; i < solids->boxes.count; i++) {
        tw_box box = solids->boxes.items[i];
        boxes += position.x > box.x && position.x < box.x + box.width && position.y > box.y &&
                 position.y < box.y + box.height;
    }
    tw_projection projection = here->map->projection;
    assert_int_equal(boxes,
                     projection == TW_STAGGERED || projection == TW_HEXAGONAL ? 0 : expected);
}

static void boxes_and_outlines_cover_exactly_the_solid_cells(void **state)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        site here = make_random_site(seed, seed < SEEDS / 2 ? TW_ORTHOGONAL : 1 + seed / 2 % 4);
        tw_solids *solids = tw_solids_new(here.project, here.map, NULL, NULL, NULL);
        assert_non_null(solids);
        for (uint32_t i = 0; i < solids->outlines.count; i++)
            assert_simple(solids->outlines.items[i].points);
        for (int y = -56; y < 60; y += 4) {
            for (int x = -56; x < 60; x += 4)
                assert_covered_once(&here, solids, (tw_point){x + 1.31, y + 2.17});
        }
        tw_solids_free(solids);
    }
}

/* By cutting the polygon down to the box, which is no way that the sweep knows. */
static bool overlaps(const tw_point *points, size_t count, tw_box box)
{
    const tw_point corners[] = {{box.x, box.y},
                                {box.x + box.width, box.y},
                                {box.x + box.width, box.y + box.height},
                                {box.x, box.y + box.height}};
    tw_point cuts[4][80];
    for (int side = 0; side < 4 && count; side++) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            tw_point a = points[i];
            tw_point b = points[(i + 1) % count];
            double from = side_of(corners[side], corners[(side + 1) % 4], a);
            double to = side_of(corners[side], corners[(side + 1) % 4], b);
            if (from > 0)
                cuts[side][kept++] = a;
            if ((from > 0) != (to > 0))
                cuts[side][kept++] = (tw_point){a.x + (b.x - a.x) * from / (from - to),
                                                a.y + (b.y - a.y) * from / (from - to)};
        }
        points = cuts[side];
        count = kept;
    }
    return count > 0;
}

static bool is_blocked(const tw_solids *solids, tw_box box, double margin)
{
    box = (tw_box){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
    bool is_hit = false;
    for (uint32_t i = 0; i < solids->boxes.count; i++) {
        tw_box other = solids->boxes.items[i];
        is_hit |= box.x < other.x + other.width && other.x < box.x + box.width &&
                  box.y < other.y + other.height && other.y < box.y + box.height;
    }
    for (uint32_t i = 0; i < solids->shapes.count; i++) {
        tw_point points[34];
        is_hit |= overlaps(points, tw_collider_points(&solids->shapes.items[i], points, 34), box);
    }
    return is_hit;
}

static void add_random_shapes(const site *here)
{
    tw_object *slope = tw_add_collision(here->project, edit_tile(here, 0), NULL);
    assert_true(tw_set_object_points(here->project, slope, TW_SHAPE_POLYGON,
                                     (tw_point[]){{0, 16}, {16, 4}, {16, 16}}, 3, NULL));
    tw_object *log = tw_add_collision(here->project, edit_tile(here, 1), NULL);
    log->width = 14;
    log->height = 3;
    log->rotation = random_below(90);
    for (uint32_t i = 0; i < 4; i++) {
        int place = random_below(SIDE * SIDE);
        put_tile(here, here->ground, place % SIDE - SIDE / 2, place / SIDE - SIDE / 2,
                 tile_of(here, i % 2, (uint32_t)random_below(8) * TW_ROTATE));
    }
}

static tw_box moved(tw_box box, tw_point motion, double time)
{
    return (tw_box){box.x + motion.x * time, box.y + motion.y * time, box.width, box.height};
}

/* Whole numbers are frequent, since ties are where a sweep goes wrong. */
static tw_point random_point(int reach)
{
    tw_point point = {4 * random_below(reach / 2) - reach, 0};
    point.y = 4 * random_below(reach / 2) - reach;
    point.x += random_below(2) ? random_below(1000) / 250.0 : 0;
    return point;
}

/* Returns whether it was a hit from outside. */
static bool check_sweep(const site *here, const tw_solids *solids, tw_box box, tw_point motion)
{
    const double depth = 1.01 * TW_CONTACT_DEPTH;
    tw_hit hit;
    bool is_hit = tw_sweep_box(NULL, here->map, NULL, box, motion, &hit);
    assert_int_equal(hit.starts_inside, is_blocked(solids, box, -TW_CONTACT_DEPTH));
    tw_slide slide = tw_slide_box(NULL, here->map, NULL, box, motion);
    assert_true(slide.is_stuck ? hit.starts_inside : !is_blocked(solids, slide.box, -depth));
    if (hit.starts_inside)
        return false;
    for (int step = 0; step <= 20; step++)
        assert_false(is_blocked(solids, moved(box, motion, hit.time * step / 20), -depth));
    assert_float_equal(hit.box.x, box.x + motion.x * hit.time, 1e-4);
    assert_float_equal(hit.box.y, box.y + motion.y * hit.time, 1e-4);
    if (is_hit) {
        assert_true(is_blocked(solids, moved(hit.box, hit.normal, -0.01), depth));
        assert_true(hit.normal.x * motion.x + hit.normal.y * motion.y < 0);
        assert_true(is_blocked(solids, moved(hit.box, motion, 1e-5), 1e-9));
    }
    return is_hit;
}

static void a_sweep_stops_at_the_first_overlap(void **state)
{
    int hits = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        site here = make_random_site(seed, TW_ORTHOGONAL);
        add_random_shapes(&here);
        tw_solids *solids = tw_solids_new(here.project, here.map, NULL, NULL, NULL);
        assert_non_null(solids);
        for (int i = 0; i < 50; i++) {
            tw_point start = random_point(64);
            double size = 4 + 4 * random_below(4);
            hits += check_sweep(&here, solids, (tw_box){start.x, start.y, size, 8},
                                random_point(i % 2 ? 8 : 100));
        }
        tw_solids_free(solids);
    }
    assert_true(hits > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(boxes_and_outlines_cover_exactly_the_solid_cells),
        TEST(a_sweep_stops_at_the_first_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
