/* Where the camera goes. */
#include "render/motion/sequence.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/ground/march.h"
#include "render/motion/motion_fixture.h"
#include "render/scene_fixture.h"

enum { WIDTH = 48, HEIGHT = 27, LENGTH = 120 };

static const Grid GRID = {64, 56, 200, 220, .edges = EDGES_OPEN};

static float cone(float east_m, float north_m) {
    return 2500 - 0.6f * length2(east_m, north_m);
}

static float pit(float east_m, float north_m) {
    return -maxf(cone(east_m, north_m), 0);
}

static float plain(float east_m, float north_m) {
    (void)east_m, (void)north_m;
    return -400;
}

static float needles(float east_m, float north_m) {
    return 3 * test_mountains(4 * east_m, 4 * north_m);
}

static float wall(float east_m, float north_m) {
    (void)north_m;
    return fabsf(east_m) < 300 ? 600 : 0;
}

/* A terrain on the device, with its heights on the host too. */
typedef struct {
    Device *device;
    Landmass landmass;
    Heightfield field;
    Camera cameras[LENGTH];
    Shot last;
} Set;

static void set_open(Set *set, Grid grid, Landform *landform, const char *colors_text) {
    set->field = test_heightfield(grid, landform);
    set->device = test_device_open(32 << 20);
    const Terrain terrain = test_landform(set->device, grid, landform);
    const Colors colors = test_colors(colors_text);
    set->landmass = landmass_new(set->device, &terrain, &colors);
}

static void set_close(Set *set) {
    test_device_close(set->device);
    test_heightfield_free(&set->field);
}

/* A given camera spares the search for a view, which is slow and has tests of its own. */
#define PLACED "\"camera\": {\"position_m\": [-4000, -3000, 2000], \"target_m\": [500, 0, 1000]}"

static void set_film(Set *set, const char *members) {
    TestScene read;
    test_scene_keep(&read, members);
    read.scene.motion.length = LENGTH;
    Sequence *sequence = sequence_new(set->device, &set->landmass, NULL, &read.scene,
                                      (Frame){.width = WIDTH, .height = HEIGHT});
    for (int frame = 0; frame < LENGTH; frame++) {
        const Shot shot = sequence_shot(sequence, frame);
        assert_true(frame == 0 || shot.scene.sun.azimuth_deg == set->last.scene.sun.azimuth_deg);
        set->last = shot;
        set->cameras[frame] = shot.camera;
    }
    sequence_free(sequence);
    test_scene_free(&read);
}

static float altitude_m(const Set *set, int frame) {
    const Vec3 at_m = set->cameras[frame].position_m;
    const float ground_m =
        heightfield_height(&set->field, heightfield_spot(&set->field, at_m.x, at_m.y));
    return at_m.z - maxf(ground_m, grid_sea_m(set->field.grid));
}

static float apart(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

static float jolt(Vec3 before, Vec3 at, Vec3 after) {
    return apart(vec3_sub(after, at), vec3_sub(at, before));
}

/* No change of velocity from one frame to the next is more than a share of the top speed, and the
 * view turns as gently. */
static void assert_smooth(const Set *set, double share, double most_turn) {
    const Camera *cameras = set->cameras;
    float fastest_m = 0;
    for (int n = 1; n < LENGTH; n++) {
        fastest_m = maxf(fastest_m, apart(cameras[n].position_m, cameras[n - 1].position_m));
    }
    for (const Camera *at = cameras + 1; at < cameras + LENGTH - 1; at++) {
        assert_between(jolt(at[-1].position_m, at->position_m, at[1].position_m), 0,
                       share * (double)fastest_m);
        assert_between(jolt(at[-1].forward, at->forward, at[1].forward), 0, most_turn);
        assert_between(jolt(at[-1].right, at->right, at[1].right), 0, most_turn);
    }
}

static void every_path_stays_smoothly_above_rough_and_odd_ground(void **state) {
    (void)state;
    const struct {
        Grid grid;
        Landform *landform;
    } grounds[] = {{GRID, test_mountains},
                   {GRID, pit},
                   {GRID, plain},
                   {GRID, needles},
                   {{64, 56, 200, 220, EDGES_OPEN, {true, 0}}, cone},
                   {{32, 32, 300, 300, EDGES_WRAP, {true, 1800}}, test_mountains},
                   {{90, 2, 100, 100, .edges = EDGES_OPEN}, test_mountains},
                   {{1, 1, 30, 30, .edges = EDGES_OPEN}, plain}};
    const char *const paths[] = {"\"path\": \"turntable\", " PLACED,
                                 "\"path\": \"flyover\", " PLACED,
                                 "\"path\": \"descent\", " PLACED};
    for (int g = 0; g < COUNT_OF(grounds); g++) {
        Set set;
        set_open(&set, grounds[g].grid, grounds[g].landform, "{}");
        for (int p = 0; p < COUNT_OF(paths); p++) {
            set_film(&set, paths[p]);
            for (int frame = 0; frame < LENGTH; frame++) {
                assert_between(altitude_m(&set, frame), p == 1 ? 1 : 1.99, 1e5);
            }
            assert_smooth(&set, 0.15, 0.004);
        }
        set_close(&set);
    }
}

static bool is_in_view(const Camera *camera, Vec3 at_m) {
    const Vec3 sight = vec3_sub(at_m, camera->position_m);
    const float pixel_m = vec3_dot(sight, camera->forward) * camera->pixel;
    return fabsf(vec3_dot(sight, camera->right)) < 0.5f * WIDTH * pixel_m &&
           fabsf(vec3_dot(sight, camera->up)) < 0.5f * HEIGHT * pixel_m;
}

static void a_turntable_loops_at_one_height_with_the_whole_island_in_view(void **state) {
    (void)state;
    const float shore_m = 2500 / 0.6f;
    Grid grid = GRID;
    grid.sea = (Sea){true, 0};
    Set set;
    set_open(&set, grid, cone, "{}");
    set_film(&set, "\"path\": \"turntable\"");
    const float step_m = apart(set.cameras[0].position_m, set.cameras[1].position_m);
    assert_between(step_m * LENGTH / (2 * MATH_PI * shore_m), 2, 3.2);
    for (int frame = 0; frame < LENGTH; frame++) {
        const Camera *camera = &set.cameras[frame];
        assert_true(camera->position_m.z == set.cameras[0].position_m.z);
        assert_between(apart(camera->position_m, set.cameras[(frame + 1) % LENGTH].position_m),
                       0.999f * step_m, 1.001f * step_m);
        assert_true(is_in_view(camera, vec3(0, 0, 2500)));
        for (int k = 0; k < 12; k++) {
            assert_true(is_in_view(camera, vec3_scale(vec3_bearing(0.52f * (float)k, 0), shore_m)));
        }
    }
    assert_true(set.last.time_s == 0);
    set_close(&set);
}

static void a_flight_looks_ahead_at_open_ground_and_banks_into_its_turns(void **state) {
    (void)state;
    Set set;
    set_open(&set, GRID, test_mountains, "{}");
    set_film(&set, "\"path\": \"flyover\", " PLACED);
    float most_bank = 0;
    for (const Camera *at = set.cameras + 1; at < set.cameras + LENGTH - 1; at++) {
        const Vec3 way = vec3_sub(at[1].position_m, at[-1].position_m);
        assert_between(vec3_dot(vec3_unit(vec3(way.x, way.y, 0)), at->forward), 0.95, 1);
        const float rightward = vec3_cross(at[1].forward, at[-1].forward).z;
        assert_true(fabsf(at->right.z) < 0.06f || at->right.z * rightward < 0);
        most_bank = maxf(most_bank, fabsf(at->right.z));
        const Ray middle = camera_ray(at, 0.5f * WIDTH, 0.5f * HEIGHT);
        assert_between(march_hit(&set.field, middle, 0, 1e5f, 0), 1000, MARCH_MISS);
        const Ray top = camera_ray(at, 0.5f * WIDTH, 0);
        assert_true(march_hit(&set.field, top, 0, 1e5f, 0) == MARCH_MISS);
    }
    assert_between(most_bank, 0.06, 0.4);
    assert_between(apart(set.cameras[0].position_m, set.last.camera.position_m), 5000, 12000);
    set_close(&set);
}

static void a_descent_falls_from_straight_above_into_the_still_view(void **state) {
    (void)state;
    Set set;
    set_open(&set, GRID, pit, "{}");
    set_film(&set, PLACED);
    const Camera still = set.last.camera;
    set_film(&set, "\"path\": \"descent\", " PLACED);
    assert_between(set.cameras[0].forward.z, -1.0001, -0.9999);
    assert_between(set.cameras[0].position_m.z, 12000, 30000);
    for (int frame = 1; frame < LENGTH; frame++) {
        assert_true(set.cameras[frame].position_m.z < set.cameras[frame - 1].position_m.z);
    }
    assert_between(apart(set.last.camera.position_m, still.position_m), 0, 0.01);
    assert_between(apart(set.last.camera.up, still.up), 0, 1e-6);
    set_close(&set);
}

static void a_keyframed_camera_rises_smoothly_over_a_wall_and_its_trees(void **state) {
    (void)state;
    const char *members =
        PLACED ", \"keyframes\": ["
               "{\"ease\": \"linear\", \"camera\": {\"position_m\": [-5000, 0, 100]}},"
               "{\"camera\": {\"position_m\": [5000, 0, 100]}}]";
    const char *const looks[] = {"{'woods': 0}",
                                 "{'woods': 1, 'tree_line_m': 9000, 'cliff_deg': 85}"};
    for (int wooded = 0; wooded < 2; wooded++) {
        Set set;
        set_open(&set, GRID, wall, looks[wooded]);
        set_film(&set, members);
        float least_m = INFINITY;
        for (int frame = 0; frame < LENGTH; frame++) {
            least_m = minf(least_m, altitude_m(&set, frame));
        }
        assert_between(least_m, wooded ? 23 : 1.99, wooded ? 50 : 5);
        assert_true(set.cameras[0].position_m.z == 100 && set.last.camera.position_m.z == 100);
        for (const Camera *at = set.cameras + 1; at < set.cameras + LENGTH - 1; at++) {
            assert_between(jolt(at[-1].position_m, at->position_m, at[1].position_m), 0, 6);
            const Vec3 sight = vec3_unit(vec3_sub(vec3(500, 0, 1000), at->position_m));
            assert_between(apart(at->forward, sight), 0, 1e-5);
        }
        set_close(&set);
    }
}

static void a_camera_beside_a_diorama_may_be_under_its_ground_and_sea(void **state) {
    (void)state;
    Grid grid = GRID;
    grid.sea = (Sea){true, 0};
    Set set;
    set_open(&set, grid, cone, "{}");
    set_film(&set, "\"ground\": {\"diorama\": true}, \"camera\": {\"target_m\": [0, 0, 0], "
                   "\"position_m\": [0, -9000, -2000]}");
    assert_true(set.last.camera.position_m.z == -2000);
    set_film(&set, "\"ground\": {\"diorama\": true}, " PLACED ", \"keyframes\": ["
                   "{\"camera\": {\"position_m\": [0, -20000, -2000]}},"
                   "{\"camera\": {\"position_m\": [0, -5000, -2000]}}]");
    assert_true(set.cameras[0].position_m.z == -2000);
    assert_between(set.last.camera.position_m.z, 1.99, 3);
    set_close(&set);
}

static void a_camera_that_passes_right_over_its_target_turns_round_gradually(void **state) {
    (void)state;
    Set set;
    set_open(&set, GRID, plain, "{}");
    set_film(&set, "\"camera\": {\"target_m\": [0, 0, -400]}, \"keyframes\": ["
                   "{\"ease\": \"linear\", \"camera\": {\"position_m\": [0, -2000, 3000]}},"
                   "{\"camera\": {\"position_m\": [0, 2000, 3000]}}]");
    assert_smooth(&set, 0.001, 0.01);
    assert_between(set.cameras[0].right.x, 0.9999, 1.0001);
    assert_between(set.last.camera.right.x, -1.0001, -0.9999);
    set_close(&set);
}

static void keyframed_angles_and_quaternions_outrank_the_scenes_target(void **state) {
    (void)state;
    Set set;
    set_open(&set, GRID, plain, "{}");
    set_film(&set,
             PLACED ", \"keyframes\": [{\"camera\": {\"heading_deg\": 0, \"pitch_deg\": -90}},"
                    "{\"camera\": {\"heading_deg\": 450, \"pitch_deg\": 0, \"roll_deg\": 30}}]");
    assert_between(apart(set.cameras[0].forward, vec3(0, 0, -1)), 0, 1e-5);
    assert_between(apart(set.last.camera.forward, vec3(1, 0, 0)), 0, 1e-5);
    assert_between(set.last.camera.right.z, -0.5001, -0.4999);
    assert_between(set.last.time_s, (LENGTH - 1.01) / 24, (LENGTH - 0.99) / 24);
    set_film(&set, PLACED ", \"keyframes\": [{\"camera\": {\"orientation\": [1, 0, 0, 0]}},"
                          "{\"camera\": {\"orientation\": [-2, 0, 0, -2]}}]");
    assert_smooth(&set, 0, 0.001);
    assert_between(apart(set.cameras[LENGTH / 2].forward, vec3(-0.707f, 0.707f, 0)), 0, 0.02);
    assert_between(apart(set.last.camera.forward, vec3(-1, 0, 0)), 0, 1e-5);
    set_close(&set);
}

static void a_keyframed_hour_moves_the_sun_and_a_keyframed_angle_outranks_it(void **state) {
    (void)state;
    Set set;
    set_open(&set, GRID, plain, "{}");
    TestScene read;
    test_scene_keep(&read, PLACED ", \"length\": 2, \"keyframes\": ["
                                  "{\"sun\": {\"hour\": 8, \"elevation_deg\": 7}},"
                                  "{\"sun\": {\"hour\": 16}}]");
    Sequence *sequence = sequence_new(set.device, &set.landmass, NULL, &read.scene,
                                      (Frame){.width = WIDTH, .height = HEIGHT});
    assert_between(math_sin(sequence_shot(sequence, 0).scene.sun.azimuth_deg * RADIANS_PER_DEGREE),
                   0.7, 1);
    const SceneSun evening = sequence_shot(sequence, 1).scene.sun;
    assert_between(math_sin(evening.azimuth_deg * RADIANS_PER_DEGREE), -1, -0.7);
    assert_true(evening.elevation_deg == 7);
    sequence_free(sequence);
    test_scene_free(&read);
    set_close(&set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_stays_smoothly_above_rough_and_odd_ground),
        cmocka_unit_test(a_turntable_loops_at_one_height_with_the_whole_island_in_view),
        cmocka_unit_test(a_flight_looks_ahead_at_open_ground_and_banks_into_its_turns),
        cmocka_unit_test(a_descent_falls_from_straight_above_into_the_still_view),
        cmocka_unit_test(a_keyframed_camera_rises_smoothly_over_a_wall_and_its_trees),
        cmocka_unit_test(a_camera_beside_a_diorama_may_be_under_its_ground_and_sea),
        cmocka_unit_test(a_camera_that_passes_right_over_its_target_turns_round_gradually),
        cmocka_unit_test(keyframed_angles_and_quaternions_outrank_the_scenes_target),
        cmocka_unit_test(a_keyframed_hour_moves_the_sun_and_a_keyframed_angle_outranks_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
