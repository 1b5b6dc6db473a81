/* A solid is closed, and holds what lies under its surface. */
#include "mesh/solid.h"

#include "base/memory.h"
#include "base/test.h"
#include "mesh/heights_fixture.h"

#include <stdlib.h>

static const float BASE_M = 900;

static int key_compare(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void assert_each_edge_runs_once_each_way(const Mesh *mesh) {
    const size_t count = 3 * mesh->triangle_count;
    uint64_t *edges = memory_new(count, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = mesh->triangles[i / 3].corners;
        edges[i] = (uint64_t)corners[i % 3] << 32 | corners[(i + 1) % 3];
    }
    qsort(edges, count, sizeof *edges, key_compare);
    for (size_t i = 0; i < count; i++) {
        const uint64_t back = edges[i] << 32 | edges[i] >> 32;
        assert_true(i == 0 || edges[i] != edges[i - 1]);
        assert_non_null(bsearch(&back, edges, count, sizeof *edges, key_compare));
    }
    free(edges);
}

static Vec3 corner_at(const Mesh *mesh, size_t triangle, int k) {
    return mesh->positions[mesh->triangles[triangle].corners[k]];
}

/* Twice the triangle's area, along its normal. */
static Vec3 area_vector(const Mesh *mesh, size_t triangle) {
    const Vec3 first = corner_at(mesh, triangle, 0);
    return vec3_cross(vec3_sub(corner_at(mesh, triangle, 1), first),
                      vec3_sub(corner_at(mesh, triangle, 2), first));
}

/* As prisms between the surface and the base. */
static double volume_under(const Mesh *mesh) {
    double volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            volume +=
                (double)area_vector(mesh, i).z * (double)(corner_at(mesh, i, k).z - BASE_M) / 6;
        }
    }
    return volume;
}

/* As pyramids from the origin, to which walls and base count too. */
static double volume_within(const Mesh *mesh) {
    double volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const Vec3 area = area_vector(mesh, i);
        assert_true(vec3_dot(area, area) > 0);
        volume += (double)vec3_dot(area, corner_at(mesh, i, 0)) / 6;
    }
    return volume;
}

static void assert_closes(Window window, double max_error_m) {
    Heights heights = heights_rough(530, 280, 14, false);
    Tin tin = tin_of(&heights, (TinRequest){window, max_error_m, max_error_m});
    const double volume = volume_under(&tin.mesh);
    Error error;
    assert_ok(mesh_make_solid(&tin.mesh, BASE_M, &error), error);
    assert_each_edge_runs_once_each_way(&tin.mesh);
    assert_int_equal(2 * tin.mesh.vertex_count - tin.mesh.triangle_count, 4); /* Euler: a sphere */
    assert_between(volume_within(&tin.mesh) / volume, 0.9999, 1.0001);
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
