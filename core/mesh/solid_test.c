/* A solid is closed, and holds what lies under its surface. */
#include "mesh/solid.h"

#include "base/test.h"
#include "mesh/closure_fixture.h"
#include "mesh/heights_fixture.h"

static const float BASE_M = 900;

static Vec3 corner_at(const Mesh *mesh, size_t triangle, int k) {
    return mesh->positions[mesh->triangles[triangle].corners[k]];
}

/* As prisms between the surface and the base. */
static double volume_under(const Mesh *mesh) {
    double volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            volume += (double)mesh_area_vector(mesh, i).z *
                      (double)(corner_at(mesh, i, k).z - BASE_M) / 6;
        }
    }
    return volume;
}

static void assert_closes(Window window, double max_error_m) {
    Heights heights = heights_rough(530, 280, 14, false);
    Tin tin = tin_of(&heights, (TinRequest){window, max_error_m, max_error_m});
    const double volume = volume_under(&tin.mesh);
    Error error;
    assert_ok(mesh_make_solid(&tin.mesh, BASE_M, &error), error);
    assert_mesh_is_closed(&tin.mesh);
    assert_int_equal(mesh_euler_number(&tin.mesh), 2);
    assert_between(mesh_volume_m3(&tin.mesh) / volume, 0.9999, 1.0001);
    assert_between(mesh_bounds(&tin.mesh).low.z, BASE_M, BASE_M);
    tin_free(&tin);
    heights_free(&heights);
}

static void a_surface_of_many_blocks_closes(void **state) {
    (void)state;
    assert_closes((Window){0, 0, 530, 280}, 3);
    assert_closes((Window){0, 0, 530, 280}, 1e9);
}

static void a_cell_a_strip_and_a_full_grid_close(void **state) {
    (void)state;
    assert_closes((Window){7, 9, 2, 2}, 1);
    assert_closes((Window){0, 100, 530, 2}, 1);
    assert_closes((Window){200, 30, 300, 20}, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_surface_of_many_blocks_closes),
        cmocka_unit_test(a_cell_a_strip_and_a_full_grid_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
