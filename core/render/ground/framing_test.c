/* The default camera frames any shape, and a given camera is obeyed. */
#include "render/ground/framing.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/ground/march.h"
#include "render/ground/pyramid.h"
#include "render/motion/motion_fixture.h"
#include "render/scene_fixture.h"
#include "terrain/maps/cover.h"

enum { WIDTH = 48, HEIGHT = 27 };

static const Grid GRID = {64, 56, 200, 220, .edges = EDGES_OPEN};

static float cone(float east_m, float north_m) {
    return maxf(2500 - 0.6f * length2(east_m, north_m), 0);
}

static float pit(float east_m, float north_m) {
    return -cone(east_m, north_m);
}

static float ramp(float east_m, float north_m) {
    return 0.3f * east_m + 0.1f * north_m;
}

static float plain(float east_m, float north_m) {
    return 1e-4f * test_mountains(east_m, north_m) - 400;
}

static float needles(float east_m, float north_m) {
    return 5 * test_mountains(4 * east_m, 4 * north_m);
}

static Framing framing_over(Landform *landform, const char *members) {
    Device *device = test_device_open(16 << 20);
    const Terrain terrain = test_landform(device, GRID, landform);
    const Colors colors = test_colors("{}");
    TestScene read;
    test_scene_keep(&read, members);
    const Cover cover =
        cover_build(device, &terrain, &colors, DEVICE_NEW(device, float, grid_cells(GRID)),
                    DEVICE_NEW(device, float, grid_cells(GRID)));
    const Ground ground = {.field = pyramid_build(device, GRID, cover.surface_m),
                           .cover = cover.cells,
                           .palette = cover.palette};
    const Framing framing = framing_choose(device, &ground, &read.scene, WIDTH, HEIGHT);
    test_scene_free(&read);
    test_device_close(device);
    return framing;
}

static Camera camera_over(Landform *landform, const char *members) {
    return framing_over(landform, members).camera;
}

static float altitude_m(const Heightfield *field, Vec3 at_m) {
    return at_m.z - heightfield_height(field, heightfield_spot(field, at_m.x, at_m.y));
}

static void the_default_view_is_clear_and_mostly_ground(void **state) {
    (void)state;
    Landform *const landforms[] = {test_mountains, cone, pit, ramp, plain, needles};
    for (int n = 0; n < (int)COUNT_OF(landforms); n++) {
        const Camera camera = camera_over(landforms[n], "");
        Heightfield field = test_heightfield(GRID, landforms[n]);
        assert_between(altitude_m(&field, camera.position_m), 100, 2e4);
        int ground = 0;
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const Ray ray = camera_ray(&camera, (float)x + 0.5f, (float)y + 0.5f);
                const float distance_m = march_hit(&field, ray, 0, 1e6f, 0);
                assert_between(distance_m, y == 0 ? MARCH_MISS : 500, MARCH_MISS);
                ground += distance_m < MARCH_MISS;
            }
        }
        assert_between(ground, 0.6 * WIDTH * HEIGHT, 0.92 * WIDTH * HEIGHT);
        test_heightfield_free(&field);
    }
}

static void a_given_camera_looks_at_its_target(void **state) {
    (void)state;
    const Vec3 targets_m[] = {{-3000, 500, 0}, {1000, -2000, 0}};
    const char *const members[] = {
        "\"camera\": {\"position_m\": [1000, -2000, 5000], \"target_m\": [-3000, 500, 0]}",
        "\"camera\": {\"position_m\": [1000, -2000, 5000], \"target_m\": [1000, -2000, 0]}"};
    for (int n = 0; n < 2; n++) {
        const Camera camera = camera_over(cone, members[n]);
        const Vec3 sight = vec3_unit(vec3_sub(targets_m[n], vec3(1000, -2000, 5000)));
        assert_true(camera.position_m.x == 1000 && camera.position_m.z == 5000);
        assert_between(vec3_length(vec3_sub(camera.forward, sight)), 0, 1e-5);
        assert_between(camera.up.y, 0.1, 1.001);
    }
}

static void a_buried_camera_rises_to_eye_level(void **state) {
    (void)state;
    const Camera camera = camera_over(cone, "\"camera\": {\"position_m\": [900, 0, -50]}");
    Heightfield field = test_heightfield(GRID, cone);
    assert_between(altitude_m(&field, camera.position_m), 1.99, 2.01);
    test_heightfield_free(&field);
}

static void a_given_heading_is_kept(void **state) {
    (void)state;
    const Camera camera = camera_over(test_mountains, "\"camera\": {\"heading_deg\": 100}");
    assert_between(math_atan2(camera.forward.x, camera.forward.y) / RADIANS_PER_DEGREE, 99.99,
                   100.01);
}

static void pitch_roll_and_a_quaternion_turn_the_camera(void **state) {
    (void)state;
    const Camera down = camera_over(cone, "\"camera\": {\"position_m\": [0, 0, 9000], "
                                          "\"target_m\": [0, 0, 0], \"heading_deg\": 90}");
    assert_between(vec3_length(vec3_sub(down.up, vec3(1, 0, 0))), 0, 1e-5);
    const Camera tilted = camera_over(cone, "\"camera\": {\"target_m\": [0, 0, 2500], "
                                            "\"pitch_deg\": -30, \"roll_deg\": 90}");
    assert_between(tilted.forward.z, -0.5001, -0.4999);
    assert_between(tilted.right.z, -0.8661, -0.8659);
    const Camera turned =
        camera_over(cone, "\"camera\": {\"position_m\": [0, 0, 9000], \"target_m\": [0, 5, 0], "
                          "\"orientation\": [3, 0, 0, 3]}");
    assert_between(vec3_length(vec3_sub(turned.forward, vec3(-1, 0, 0))), 0, 1e-5);
}

static void a_diorama_is_seen_whole_and_large(void **state) {
    (void)state;
    Landform *const landforms[] = {test_mountains, cone, ramp, plain, needles};
    for (int n = 0; n < (int)COUNT_OF(landforms); n++) {
        const Camera camera = camera_over(landforms[n], "\"ground\": {\"diorama\": true}");
        Heightfield field = test_heightfield(GRID, landforms[n]);
        float widest = 0;
        for (int i = 0; i < 2 * grid_cells(GRID); i++) {
            const int cell = i / 2;
            const int row = cell / GRID.width;
            const Vec3 at_m = grid_place(GRID, (float)(cell % GRID.width), (float)row,
                                         i % 2 ? field.heights[cell] : field.low_m - 400);
            const Vec3 sight = vec3_sub(at_m, camera.position_m);
            const float half_pixel_m = 0.5f * vec3_dot(sight, camera.forward) * camera.pixel;
            widest = maxf(widest, fabsf(vec3_dot(sight, camera.right)) / (half_pixel_m * WIDTH));
            widest = maxf(widest, fabsf(vec3_dot(sight, camera.up)) / (half_pixel_m * HEIGHT));
        }
        assert_between(widest, 0.8, 0.97);
        test_heightfield_free(&field);
    }
}

static void the_light_comes_from_the_side_and_lower_over_a_plain(void **state) {
    (void)state;
    const Framing chosen = framing_over(test_mountains, "");
    const Framing given = framing_over(plain, "\"sun\": {\"azimuth_deg\": 90}");
    assert_between(fabsf(vec3_dot(chosen.camera.right, chosen.toward_sun)), 0.8, 1);
    assert_between(fabsf(vec3_dot(given.camera.right, given.toward_sun)), 0.8, 1);
    assert_between(given.toward_sun.y, -1e-6, 1e-6);
    assert_between(given.toward_sun.z, 0.1, chosen.toward_sun.z - 0.05f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_view_is_clear_and_mostly_ground),
        cmocka_unit_test(a_given_camera_looks_at_its_target),
        cmocka_unit_test(a_buried_camera_rises_to_eye_level),
        cmocka_unit_test(a_given_heading_is_kept),
        cmocka_unit_test(pitch_roll_and_a_quaternion_turn_the_camera),
        cmocka_unit_test(a_diorama_is_seen_whole_and_large),
        cmocka_unit_test(the_light_comes_from_the_side_and_lower_over_a_plain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
