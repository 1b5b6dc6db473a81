/* Meshes of real solids: their form, their caps, their levels, and their edits. */
#include "volume/cubes/cubes.h"

#include "base/memory.h"
#include "base/test.h"
#include "mesh/closure_fixture.h"
#include "volume/volume_fixture.h"

#include <stdlib.h>

enum { DEVICE_BYTES = 16 << 20 };

static const VertexTrim SHADED = {.normals = true, .colors = true};
static const char BALL[] = "{'extent_m': 100, 'layers': [{'type': 'sphere', 'radius_m': 40}]}";
static const double BALL_M3 = 4 * M_PI / 3 * 40 * 40 * 40;

static CubesStyle evenly(const TestVolume *test, int side) {
    return (CubesStyle){.trellis = trellis_over(test->volume.voxels, side), .trim = SHADED};
}

static CubesStyle near(const TestVolume *test, int side, double x, double y, double z) {
    CubesStyle style = evenly(test, side);
    style.trellis = trellis_focused(style.trellis, (double[]){x, y, z}, CHUNK_CELLS);
    return style;
}

static Mesh mesh_after(Cubes *cubes, const Sculptor *sculptor, int piece_count) {
    Mesh mesh = {0};
    Error error;
    assert_ok(cubes_update(cubes, sculptor, piece_count, &error) &&
                  cubes_weld(cubes, &mesh, &error) && device_finish(sculptor->device, &error),
              error);
    assert_mesh_is_closed(&mesh);
    return mesh;
}

static Mesh mesh_of(const TestVolume *test, CubesStyle style) {
    Cubes cubes = {.style = style};
    const Mesh mesh = mesh_after(&cubes, &test->volume.sculptor, test->volume.sculptor.count);
    cubes_free(&cubes);
    return mesh;
}

/* Frees the mesh. */
static void assert_solid(Mesh mesh, int euler_number, double volume_m3, double tolerance) {
    assert_int_equal(mesh_euler_number(&mesh), euler_number);
    assert_between(mesh_volume_m3(&mesh) / volume_m3, 1 - tolerance, 1 + tolerance);
    mesh_free(&mesh);
}

/* Frees both. */
static void assert_same_bytes(Mesh a, Mesh b) {
    assert_true(mesh_digest(&a) == mesh_digest(&b));
    assert_memory_equal(a.normals, b.normals, a.vertex_count * sizeof(Vec3));
    assert_memory_equal(a.colors, b.colors, a.vertex_count * sizeof(Vec3));
    mesh_free(&a);
    mesh_free(&b);
}

static void a_ball_has_its_volume_normals_and_colours(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(
        &test,
        "{'extent_m': 100, 'layers': [{'type': 'sphere', 'radius_m': 40, 'color': '#ff0000'}]}",
        DEVICE_BYTES);
    const Mesh mesh = mesh_of(&test, evenly(&test, 61));
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        assert_between(vec3_dot(mesh.normals[v], vec3_unit(mesh.positions[v])), 0.9995, 1.0001);
        assert_between(mesh.colors[v].x, 2 * mesh.colors[v].z + 0.1f, 1);
    }
    assert_solid(mesh, 2, BALL_M3, 0.002);
    test_volume_close(&test);
}

static void a_ring_of_capsules_is_a_torus(void **state) {
    (void)state;
    enum { LINKS = 48 };
    char text[8192] = "{'extent_m': 100, 'layers': [";
    for (int i = 0; i < LINKS; i++) {
        const double from = 2 * M_PI * i / LINKS;
        const double to = 2 * M_PI * (i + 1) / LINKS;
        text_append(
            text, sizeof text,
            "{'type': 'capsule', 'radius_m': 12, 'from_m': [%f, %f, 0], 'to_m': [%f, %f, 0]}%s",
            30 * cos(from), 30 * sin(from), 30 * cos(to), 30 * sin(to), i + 1 < LINKS ? "," : "]}");
    }
    TestVolume test;
    test_volume_open(&test, text, DEVICE_BYTES);
    assert_solid(mesh_of(&test, evenly(&test, 64)), 0, 2 * M_PI * M_PI * 30 * 12 * 12, 0.01);
    test_volume_close(&test);
}

/* Of the triangles' middles that lie above that height, the furthest from the ball. */
static float ball_error_m(Mesh mesh, float above_m) {
    float error_m = 0;
    for (size_t t = 0; t < mesh.triangle_count; t++) {
        Vec3 middle = vec3_all(0);
        for (int k = 0; k < 3; k++) {
            middle = vec3_step(middle, mesh.positions[mesh.triangles[t].corners[k]], 1.0f / 3);
        }
        error_m = maxf(error_m, middle.z > above_m ? fabsf(vec3_length(middle) - 40) : 0);
        assert_true(vec3_dot(mesh_area_vector(&mesh, t), middle) > 0);
    }
    mesh_free(&mesh);
    return error_m;
}

static void the_error_falls_with_the_square_of_the_detail(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test, BALL, DEVICE_BYTES);
    const float coarse_m = ball_error_m(mesh_of(&test, evenly(&test, 15)), -40);
    assert_between(coarse_m / ball_error_m(mesh_of(&test, evenly(&test, 30)), -40), 3, 5);
    assert_between(coarse_m / ball_error_m(mesh_of(&test, evenly(&test, 60)), -40), 12, 20);
    test_volume_close(&test);
}

static void nine_levels_make_one_ball_that_is_finest_near_the_point(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test, BALL, DEVICE_BYTES);
    Cubes cubes = {.style = near(&test, 4096, 0, 0, 40)};
    const Mesh mesh = mesh_after(&cubes, &test.volume.sculptor, 1);
    assert_int_equal(cubes.patches[0].chunk.level, 0);
    assert_true(mesh.triangle_count < 150000);
    assert_int_equal(mesh_euler_number(&mesh), 2);
    assert_between(ball_error_m(mesh, 39.999f), 1e-7, 2e-4);
    cubes_free(&cubes);
    assert_solid(mesh_of(&test, near(&test, 3001, 23, -23, 23)), 2, BALL_M3, 0.01);
    test_volume_close(&test);
}

/* Its faces pass through the centres of cells, of level 0 and of level 1. */
static void samples_of_exactly_zero_leave_no_triangle_flat(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test,
                     "{'extent_m': 128, 'layers': [{'type': 'box', 'size_m': [65, 66, 41]}]}",
                     DEVICE_BYTES);
    assert_solid(mesh_of(&test, evenly(&test, 128)), 2, 65 * 66 * 41, 0.003);
    assert_solid(mesh_of(&test, near(&test, 128, 32, 33, 20)), 2, 65 * 66 * 41, 0.02);
    test_volume_close(&test);
}

static void matter_is_capped_at_the_edge_of_the_grid(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test, "{'extent_m': 100, 'layers': [{'type': 'sphere', 'radius_m': 5000}]}",
                     DEVICE_BYTES);
    const CubesStyle styles[] = {evenly(&test, 48), evenly(&test, 49),
                                 near(&test, 331, 50, 9, -50)};
    for (int i = 0; i < 3; i++) {
        const Mesh mesh = mesh_of(&test, styles[i]);
        for (size_t v = 0; v < mesh.vertex_count; v++) {
            assert_between(vec3_dot(mesh.positions[v], mesh.normals[v]), 49.98, 50.0001);
        }
        assert_solid(mesh, 2, 1e6, 0.005);
    }
    test_volume_close(&test);
    test_volume_open(&test, "{'extent_m': 100, 'bubble': {}, 'layers': []}", DEVICE_BYTES);
    assert_solid(mesh_of(&test, near(&test, 1000, 0, 0, 0)), 2, 5e5, 0.005);
    test_volume_close(&test);
}

static void blocky_vertices_lie_midway_between_two_cells(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test, BALL, DEVICE_BYTES);
    CubesStyle style = evenly(&test, 50);
    style.is_blocky = true;
    const Mesh mesh = mesh_of(&test, style);
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        const float at_m[] = {mesh.positions[v].x, mesh.positions[v].y, mesh.positions[v].z};
        int even = 0;
        for (int axis = 0; axis < 3; axis++) {
            assert_true(at_m[axis] == floorf(at_m[axis]));
            even += (int)at_m[axis] % 2 == 0;
        }
        assert_int_equal(even, 1);
    }
    assert_solid(mesh, 2, BALL_M3, 0.01);
    test_volume_close(&test);
}

static const char ROUGH[] = "{'extent_m': 100, 'layers': [{'type': 'sphere', 'radius_m': 36},"
                            " {'type': 'noise', 'feature_m': 20, 'height_m': 6}]}";

static void skipping_what_the_distance_rules_out_changes_nothing(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test, ROUGH, DEVICE_BYTES);
    const CubesStyle style = near(&test, 90, 30, 25, 0);
    const Mesh quick = mesh_of(&test, style);
    test.volume.sculptor.steepness = 1e6f;
    assert_same_bytes(quick, mesh_of(&test, style));
    test_volume_close(&test);
}

static void ball_edit(TestVolume *test, PieceOp op, Vec3 center_m, float radius_m, float smooth_m) {
    Piece ball = piece_of(&(Stuff){.op = op, .smooth_m = smooth_m, .color = {0, 0, 1}});
    ball.form = FORM_SPHERE;
    ball.center_m = center_m;
    ball.size_m = vec3_all(radius_m);
    ball.bounds = cuboid_around(center_m, ball.size_m);
    volume_edit(&test->volume, ball);
}

/* The third edit stops just short of the surface, and the fifth takes the fourth's chunks away. */
static void an_edit_rebuilds_few_chunks_and_equals_a_build_from_nothing(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test, BALL, DEVICE_BYTES);
    ball_edit(&test, OP_DIG, vec3(0, 0, 40), 4, 0);
    ball_edit(&test, OP_BUILD, vec3(-23, 23, 23), 3, 4);
    ball_edit(&test, OP_BUILD, vec3(-38, -16, 0), 1.2f, 0);
    ball_edit(&test, OP_BUILD, vec3(44, 44, 44), 4, 0);
    ball_edit(&test, OP_DIG, vec3(44, 44, 44), 5, 0);
    const Sculptor *sculptor = &test.volume.sculptor;
    const CubesStyle styles[] = {evenly(&test, 96), near(&test, 200, 0, 8, 40)};
    for (int i = 0; i < 2; i++) {
        Cubes kept = {.style = styles[i]};
        size_t whole = 0;
        for (int count = 1; count <= sculptor->count; count++) {
            Cubes fresh = {.style = styles[i]};
            assert_same_bytes(mesh_after(&kept, sculptor, count),
                              mesh_after(&fresh, sculptor, count));
            whole = count == 1 ? kept.marched_count : whole;
            assert_true(count == 1 || kept.marched_count < whole / (i == 0 ? 5 : 2));
            cubes_free(&fresh);
        }
        assert_true(i > 0 || kept.emptied_count == 1);
        cubes_free(&kept);
    }
    test_volume_close(&test);
}

static void a_mesh_that_is_too_large_is_refused_by_a_poll(void **state) {
    (void)state;
    TestVolume test;
    test_volume_open(&test, BALL, DEVICE_BYTES);
    Cubes cubes = {.style = evenly(&test, 4096), .most_triangles = 50000000, .limiter = "a test"};
    Error error;
    assert_false(cubes_update(&cubes, &test.volume.sculptor, 1, &error));
    assert_contains(error.message, "a test holds 50 million");
    /* Three triangles to a cell's face of area, with 1638.4 cells in the radius. */
    assert_between(strtod(strstr(error.message, "about ") + 6, NULL) / 101.2, 0.87, 1.15);
    cubes_free(&cubes);
    cubes = (Cubes){.style = evenly(&test, 32), .most_triangles = 1000, .limiter = "a test"};
    assert_false(cubes_update(&cubes, &test.volume.sculptor, 1, &error));
    cubes_free(&cubes);
    test_volume_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_has_its_volume_normals_and_colours),
        cmocka_unit_test(a_ring_of_capsules_is_a_torus),
        cmocka_unit_test(the_error_falls_with_the_square_of_the_detail),
        cmocka_unit_test(nine_levels_make_one_ball_that_is_finest_near_the_point),
        cmocka_unit_test(samples_of_exactly_zero_leave_no_triangle_flat),
        cmocka_unit_test(matter_is_capped_at_the_edge_of_the_grid),
        cmocka_unit_test(blocky_vertices_lie_midway_between_two_cells),
        cmocka_unit_test(skipping_what_the_distance_rules_out_changes_nothing),
        cmocka_unit_test(an_edit_rebuilds_few_chunks_and_equals_a_build_from_nothing),
        cmocka_unit_test(a_mesh_that_is_too_large_is_refused_by_a_poll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
