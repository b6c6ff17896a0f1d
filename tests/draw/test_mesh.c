#include "drawing.h"

#include "model/project.h"

#define ROW "orientation='orthogonal' width='2' height='1'"
#define CELLS(list) "<layer width='2' height='1'><data encoding='csv'>" list "</data></layer>"

static tw_mesh *first_block(const tw_project *project)
{
    const tw_map *map = project->maps.items[0];
    tw_mesh *mesh = tw_mesh_new(map, map->layers.items[0], 0, 0, NULL, NULL);
    assert_non_null(mesh);
    return mesh;
}

static void animation_changes_texture_coordinates_only(void **state)
{
    tw_mesh *mesh = first_block(load_map(ROW, CELLS("2,1")));
    const uint16_t indexes[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    assert_int_equal(mesh->batches.count, 1);
    assert_int_equal(mesh->batches.items[0].index_count, 12);
    assert_memory_equal(mesh->indexes.items, indexes, sizeof indexes);
    assert_memory_equal(&mesh->vertices.items[6],
                        (&(tw_vertex){32, 16, 0.125F, 0.25F, 255, 255, 255, 255}),
                        sizeof(tw_vertex));

    assert_false(tw_mesh_animate(mesh, 99));
    assert_true(tw_mesh_animate(mesh, 100));
    assert_memory_equal(&mesh->vertices.items[6],
                        (&(tw_vertex){32, 16, 0.25F, 0.5F, 255, 255, 255, 255}), sizeof(tw_vertex));
    tw_mesh_free(mesh);
}

static void frames_on_other_images_swap_their_own_batch(void **state)
{
    tw_mesh *mesh = first_block(load_map(
        ROW, "<tileset firstgid='100' tilewidth='16' tileheight='16'>"
             "<tile id='0'><image source='a.png' width='16' height='16'/></tile>"
             "<tile id='1'><image source='b.png' width='16' height='16'/><animation>"
             "<frame tileid='0' duration='5'/><frame tileid='1' duration='5'/></animation></tile>"
             "</tileset>" CELLS("101,100")));
    assert_true(tw_mesh_animate(mesh, 5));
    assert_int_equal(mesh->batches.count, 2);
    assert_string_equal(mesh->batches.items[0].image->path, "b.png");
    assert_string_equal(mesh->batches.items[1].image->path, "a.png");
    tw_mesh_free(mesh);
}

static void more_vertices_than_16_bits_reach_start_a_new_batch(void **state)
{
    tw_project *project = load_map(ROW, CELLS("0,0"));
    tw_placed_tile placed = {{project->tilesets.items[0], 1}, .alpha = 1};
    for (int i = 0; i < 20000; i++)
        assert_true(TW_PUSH(tw_project_arena(project),
                            project->maps.items[0]->layers.items[0]->placed, placed));
    tw_mesh *mesh = first_block(project);
    const tw_batch *second = &mesh->batches.items[1];
    assert_int_equal(mesh->batches.count, 2);
    assert_int_equal(second->first_vertex + mesh->indexes.items[mesh->indexes.count - 1], 79999);
    tw_mesh_free(mesh);
}

static void a_paint_touches_only_its_blocks(void **state)
{
    tw_rect blocks = tw_blocks_of((tw_rect){61, -1, 2, 1});
    assert_memory_equal(&blocks, (&(tw_rect){0, -1, 2, 1}), sizeof blocks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(animation_changes_texture_coordinates_only),
        TEST(frames_on_other_images_swap_their_own_batch),
        TEST(more_vertices_than_16_bits_reach_start_a_new_batch),
        TEST(a_paint_touches_only_its_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
