/* The globe's mesh, on heights that are a function of direction. */
#include "planet/globe.h"

#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>

static const double RADIUS_M = 1000;

/* The caller frees its heights. */
static Globe globe_new(int cells, double swell_m) {
    float *height_m = memory_new(globe_sample_count(cells), sizeof(float));
    for (int i = 0; i < (int)globe_sample_count(cells); i++) {
        const int row = i / (cells + 1);
        const Vec3d p = cube_direction(row / (cells + 1), 2.0 * (i % (cells + 1)) / cells - 1,
                                       2.0 * (row % (cells + 1)) / cells - 1);
        height_m[i] = (float)(swell_m * sin(3 * p.x + p.y) * p.z);
    }
    return (Globe){cells, RADIUS_M, height_m};
}

static Mesh mesh_of(int cells, double swell_m, bool unfolded) {
    const Globe globe = globe_new(cells, swell_m);
    uint32_t *vertices = memory_new(globe_sample_count(cells), sizeof *vertices);
    Mesh mesh;
    Error error;
    assert_ok(globe_mesh(&globe, unfolded, &mesh, vertices, &error), error);
    free(vertices);
    free((float *)globe.height_m);
    return mesh;
}

static void every_edge_has_one_triangle_on_each_side(void **state) {
    (void)state;
    for (int cells = 1; cells < 8; cells++) {
        Mesh mesh = mesh_of(cells, 50, false);
        const size_t count = mesh.vertex_count;
        assert_int_equal(count, mesh.triangle_count / 2 + 2);
        uint8_t *uses = memory_new(count * count, 1);
        for (size_t n = 0; n < 3 * mesh.triangle_count; n++) {
            const uint32_t *corners = mesh.triangles[n / 3].corners;
            uses[corners[n % 3] * count + corners[(n + 1) % 3]]++;
        }
        for (size_t n = 0; n < count * count; n++) {
            assert_true(uses[n] <= 1 && uses[n] == uses[n % count * count + n / count]);
        }
        free(uses);
        mesh_free(&mesh);
    }
}

static void a_smooth_globe_has_a_spheres_volume_and_normals(void **state) {
    (void)state;
    Mesh mesh = mesh_of(24, 0, false);
    double volume_m3 = 0;
    for (const Triangle *t = mesh.triangles; t < mesh.triangles + mesh.triangle_count; t++) {
        volume_m3 += vec3d_dot(vec3_widened(mesh.positions[t->corners[0]]),
                               vec3d_cross(vec3_widened(mesh.positions[t->corners[1]]),
                                           vec3_widened(mesh.positions[t->corners[2]]))) /
                     6;
    }
    assert_between(volume_m3 / (4 * PRECISE_PI / 3 * pow(RADIUS_M, 3)), 0.995, 1);
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        assert_between(vec3_dot(mesh.normals[v], vec3_unit(mesh.positions[v])), 0.9995, 1.0001);
    }
    mesh_free(&mesh);
}

static void unfolding_moves_no_corner_and_turns_no_normal(void **state) {
    (void)state;
    Mesh whole = mesh_of(5, 50, false);
    Mesh parted = mesh_of(5, 50, true);
    for (size_t n = 0; n < 3 * whole.triangle_count; n++) {
        const uint32_t a = whole.triangles[n / 3].corners[n % 3];
        const uint32_t b = parted.triangles[n / 3].corners[n % 3];
        assert_memory_equal(&whole.positions[a], &parted.positions[b], sizeof(Vec3));
        assert_memory_equal(&whole.normals[a], &parted.normals[b], sizeof(Vec3));
    }
    mesh_free(&whole);
    mesh_free(&parted);
}

/* A cube's corners touch the sphere, and the middles of its faces lie R (1 - 1/√3) under it. */
static void the_error_is_that_of_flat_triangles(void **state) {
    (void)state;
    const Globe globes[] = {globe_new(1, 0), globe_new(8, 0), globe_new(8, 50), globe_new(16, 50),
                            globe_new(64, 50)};
    assert_between(globe_error_m(&globes[0], &globes[1]) / (RADIUS_M * (1 - 1 / sqrt(3))), 0.99999,
                   1.00001);
    assert_between(globe_error_m(&globes[2], &globes[2]), 0, 1e-9);
    assert_between(globe_error_m(&globes[2], &globes[4]) / globe_error_m(&globes[3], &globes[4]),
                   3.3, 4.5);
    for (size_t i = 0; i < sizeof globes / sizeof *globes; i++) {
        free((float *)globes[i].height_m);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edge_has_one_triangle_on_each_side),
        cmocka_unit_test(a_smooth_globe_has_a_spheres_volume_and_normals),
        cmocka_unit_test(unfolding_moves_no_corner_and_turns_no_normal),
        cmocka_unit_test(the_error_is_that_of_flat_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
