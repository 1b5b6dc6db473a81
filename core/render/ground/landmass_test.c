/* Laws of the surfaces that a terrain gives, under an even sky of luminance 1 and no air. */
#include "render/ground/landmass.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/reduce.h"
#include "render/ground/diorama.h"
#include "render/ground/trace_kernel.h"
#include "render/scene_fixture.h"

#include <stdlib.h>

enum { SIDE = 48, BEAMS = SIDE * SIDE };

typedef struct {
    Grid grid;
    Landform *landform;
    const char *colors;
    Vec3 from_m, to_m;
    float fov;
    float sun_elevation; /* it stands in the east, and gives no lux */
    bool is_plain, is_diorama, has_history;
    float blur; /* widens the beams by so many pixels */
} Trial;

typedef struct {
    Surface surfaces[BEAMS];
    Vec3 at_m[BEAMS];
} Seen;

/* The caller frees it. */
static Seen *look(Trial trial) {
    Device *device = test_device_open(4 << 20);
    Terrain terrain = test_landform(device, trial.grid, trial.landform);
    terrain.has_history = trial.has_history;
    TestLook colors;
    test_look_read(&colors, trial.colors);
    Landmass landmass = landmass_new(device, &terrain, &colors.colors);
    const Subject subject = landmass_subject(&landmass);

    const Vec3 sight = vec3_sub(trial.to_m, trial.from_m);
    const Shot shot = {.scene.ground.diorama = trial.is_diorama,
                       .camera = camera_new(trial.from_m, atan2f(sight.x, sight.y),
                                            atan2f(sight.z, length2(sight.x, sight.y)), trial.fov,
                                            SIDE, SIDE)};
    const Lighting lighting = {
        .radius_m = GLOBE_FLAT_M,
        .key = {.toward = vec3_bearing(MATH_PI / 2, trial.sun_elevation), .radius = 0.005f},
        .glow = {1, 1, 1}};
    const Setting setting = {.shot = &shot,
                             .camera = &shot.camera,
                             .lighting = &lighting,
                             .lighting_version = 1,
                             .is_plain = trial.is_plain};
    static Beam beams[BEAMS];
    for (int i = 0; i < BEAMS; i++) {
        const int row = i / SIDE;
        const Ray ray = camera_ray(&shot.camera, (float)(i % SIDE) + 0.5f, (float)row + 0.5f);
        beams[i] = (Beam){ray.origin_m, 0, ray.direction, (1 + trial.blur) * shot.camera.pixel};
    }
    const Batch batch = {.beams = test_upload(device, beams, sizeof beams),
                         .surfaces = device_alloc_zeros(device, BEAMS * sizeof(Surface) / 4),
                         .width = SIDE,
                         .rows = SIDE,
                         .samples = 1};
    subject.shade(device, subject.body, lighting.radius_m, lighting.key);
    subject.prepare(device, subject.body, &setting);
    subject.trace(device, subject.body, &setting, batch);
    Seen *seen = malloc(sizeof *seen);
    assert_non_null(seen);
    device_download(device, seen->surfaces, batch.surfaces, sizeof seen->surfaces);
    for (int i = 0; i < BEAMS; i++) {
        seen->at_m[i] = ray_at(beam_ray(&beams[i]), minf(seen->surfaces[i].distance_m, 1e9f));
    }
    test_device_close(device);
    test_look_free(&colors);
    return seen;
}

static const Grid GRID = {65, 65, 16, 16, .edges = EDGES_OPEN};

#define BARE "{'natural': false}"

static float crags(float east_m, float north_m) {
    return 0.2f * test_mountains(9 * east_m, 9 * north_m) - 200;
}

static float plain(float east_m, float north_m) {
    return 0 * east_m * north_m + 100;
}

static void white_ground_returns_all_the_light_of_an_even_sky(void **state) {
    (void)state;
    const Seen *seen =
        look((Trial){GRID,
                     crags,
                     "{'natural': false, 'materials': [{'color': [1, 1, 1], 'roughness': 0}]}",
                     {0, -600, 2500},
                     {0, 0, 200},
                     0.4f,
                     1,
                     .is_plain = true});
    float least_open = 1;
    for (int i = 0; i < BEAMS; i++) {
        const Surface *surface = &seen->surfaces[i];
        assert_between(surface->albedo.y, 0.999, 1);
        assert_between(surface->bounce.y + surface->openness, 0.995, 1.005);
        least_open = minf(least_open, surface->openness);
    }
    assert_between(least_open, 0.1, 0.75);
    free((void *)seen);
}

enum { POLE_M = 30 };

static float pole(float east_m, float north_m) {
    return fabsf(east_m) < 1.1f && fabsf(north_m) < 2.1f ? 100 + POLE_M : 100;
}

/* Its top ends 1 m west of the middle. */
static void a_pole_casts_a_shadow_of_the_right_length(void **state) {
    (void)state;
    for (int degrees = 20; degrees <= 60; degrees += 20) {
        const float elevation = (float)degrees * RADIANS_PER_DEGREE;
        const float length_m = 1 + POLE_M / tanf(elevation);
        Seen *seen = look((Trial){{257, 33, 1, 1, .edges = EDGES_OPEN},
                                  pole,
                                  BARE,
                                  {-length_m, -1, 1100},
                                  {-length_m, 0, 100},
                                  0.012f,
                                  elevation,
                                  .is_plain = true});
        float reach_m = 0;
        for (int i = 0; i < BEAMS; i++) {
            const bool is_dark = seen->surfaces[i].unshaded < 0.5f;
            reach_m = is_dark ? maxf(reach_m, -seen->at_m[i].x) : reach_m;
            assert_false(is_dark && fabsf(seen->at_m[i].y) > 3);
        }
        assert_between(reach_m, length_m - 0.5f, length_m + 0.5f);
        free(seen);
    }
}

static float coast(float east_m, float north_m) {
    return 0.2f * east_m + 0 * north_m;
}

static void a_diorama_is_a_block_that_shades_its_floor(void **state) {
    (void)state;
    Grid grid = GRID;
    grid.sea = (Sea){true, 0};
    const float half_m = 512;
    const float floor_m = -0.2f * half_m - DIORAMA_PLINTH * grid_extent_m(grid);
    Seen *seen = look((Trial){grid,
                              coast,
                              "{'natural': false, 'rock': '#804040', 'scree': '#804040'}",
                              {-1500, -2500, 900},
                              {-200, 0, 0},
                              0.6f,
                              0.3f,
                              .is_diorama = true});
    int rock = 0;
    int water = 0;
    int shaded = 0;
    for (int i = 0; i < BEAMS; i++) {
        const Surface *surface = &seen->surfaces[i];
        const Vec3 at_m = seen->at_m[i];
        const float out_m = maxf(fabsf(at_m.x), fabsf(at_m.y)) - half_m;
        if (surface->object == OBJECT_SIDE) {
            const float above_m = at_m.z - coast(at_m.x, 0);
            assert_between(out_m, -0.01, 0.01);
            assert_between(at_m.z, floor_m, maxf(coast(at_m.x, 0), 0) + 0.01f);
            assert_between(vec3_dot(surface->normal, at_m), half_m - 0.1f, half_m + 0.1f);
            assert_true(fabsf(above_m) < 25 ||
                        (surface->albedo.z > surface->albedo.x) == (above_m > 0));
            rock += above_m < -25;
            water += above_m > 25;
        } else if (surface->object == OBJECT_FLOOR) {
            assert_between(at_m.z, floor_m - 0.1f, floor_m + 0.1f);
            assert_between(out_m, 0, 1e9);
            assert_true(surface->unshaded > 0.5f || (at_m.x < 0 && fabsf(at_m.y) < half_m + 1));
            shaded += surface->unshaded < 0.5f;
        } else if (surface->object != OBJECT_SKY) {
            assert_between(out_m, -half_m, 0.01);
        }
    }
    assert_between(mini(mini(rock, water), shaded), 10, BEAMS);
    free(seen);
}

/* Its rim is 100 m high and 300 m out. */
static float basin(float east_m, float north_m) {
    const float out = length2(east_m, north_m) / 300;
    return out < 1 ? 60 + 40 * out * out
                   : 100 + 60 * (out - 1) * (east_m > 0 && fabsf(north_m) < 20 ? -1.0f : 1.0f);
}

static void a_lake_is_level_to_its_shore_and_darker_where_it_is_deep(void **state) {
    (void)state;
    Seen *seen = look((Trial){GRID,
                              basin,
                              "{'natural': false, 'lakes': true}",
                              {-240, 0, 106},
                              {-256, 0, 99},
                              0.9f,
                              1,
                              .has_history = true});
    Extremes level = {1e9f, -1e9f};
    float shore_m = 0;
    float green[2] = {0};
    for (int i = 0; i < BEAMS; i++) {
        const Surface *surface = &seen->surfaces[i];
        const float out_m = length2(seen->at_m[i].x, seen->at_m[i].y);
        if (surface->object == OBJECT_SKY) {
            continue;
        }
        assert_true(out_m > 275 || surface->water == 1);
        if (surface->water == 1 && seen->at_m[i].x < 0 && out_m < 400) {
            level = (Extremes){minf(level.low, seen->at_m[i].z), maxf(level.high, seen->at_m[i].z)};
            shore_m = maxf(shore_m, out_m);
            green[out_m > 256] = maxf(green[out_m > 256], surface->albedo.y);
            assert_between(surface->fetch, 0.05, 0.3);
        }
    }
    assert_between(level.high - level.low, 0, 0.05);
    assert_between(shore_m, 280, 300);
    assert_between(green[0], 0.001, 0.85f * green[1]);
    free(seen);
}

static float across_valley_m(float east_m, float north_m) {
    return (north_m - 0.4f * east_m) / length2(1, 0.4f);
}

static float valley(float east_m, float north_m) {
    return 100 + 0.02f * east_m + 0.2f * fabsf(across_valley_m(east_m, north_m));
}

static void a_stream_is_unbroken_and_keeps_to_a_slanting_valley(void **state) {
    (void)state;
    Seen *seen = look((Trial){GRID,
                              valley,
                              "{'natural': false, 'streams': 3}",
                              {-200, -81, 1100},
                              {-200, -80, 100},
                              0.12f,
                              .sun_elevation = 1});
    for (int column = 0; column < SIDE; column++) {
        float water = 0;
        float moment_m = 0;
        for (int i = column; i < BEAMS; i += SIDE) {
            const float across_m = across_valley_m(seen->at_m[i].x, seen->at_m[i].y);
            const float share = fabsf(across_m) < 20 ? seen->surfaces[i].water : 0;
            water += share;
            moment_m += share * across_m;
        }
        assert_between(water, 1.5, 8);
        assert_between(moment_m / water, -0.3f * GRID.cell_x_m, 0.3f * GRID.cell_x_m);
    }
    free(seen);
}

static float surveyed_coast(float east_m, float north_m) {
    return maxf(coast(east_m, north_m), 0);
}

static void a_flat_at_exactly_zero_is_sea_unless_there_are_no_lakes(void **state) {
    (void)state;
    for (int dry = 0; dry < 2; dry++) {
        Seen *seen = look((Trial){GRID,
                                  surveyed_coast,
                                  dry ? "{'lakes': false, 'streams': 0}" : "{'streams': 0}",
                                  {0, -1, 3000},
                                  {0, 0, 0},
                                  0.3f,
                                  .sun_elevation = 1});
        for (int i = 0; i < BEAMS; i++) {
            if (fabsf(seen->at_m[i].x) > 100) {
                assert_int_equal(seen->surfaces[i].object == OBJECT_WATER,
                                 !dry && seen->at_m[i].x < 0);
            }
        }
        free(seen);
    }
}

static float hill(float east_m, float north_m) {
    return 1000 - 0.45f * fabsf(north_m) + 0 * east_m;
}

/* Along a wooded skyline, no sky shows under a tree that is a plain cone. */
static void far_trees_stand_on_the_skyline(void **state) {
    (void)state;
    Seen *seen = look((Trial){{65, 257, 16, 16, .edges = EDGES_OPEN},
                              hill,
                              "{'woods': 1, 'streams': 0, 'tree_line_m': 3000}",
                              {0, -1000, 1010},
                              {0, 0, 1010},
                              0.08f,
                              .sun_elevation = 1});
    int trees = 0;
    int gaps = 0;
    for (int i = 0; i < BEAMS - SIDE; i++) {
        const bool is_tree = seen->surfaces[i].object >= OBJECT_TREE;
        trees += is_tree;
        gaps += is_tree && seen->surfaces[i + SIDE].object == OBJECT_SKY;
        assert_true(!is_tree || seen->at_m[i].y > 1000 ||
                    seen->at_m[i].z < hill(0, seen->at_m[i].y) + 23);
    }
    assert_between(trees, 0.2 * BEAMS, 0.7 * BEAMS);
    assert_between(gaps, 0, 0.01 * trees);
    free(seen);
}

typedef struct {
    float mean;
    float contrast; /* the mean step from one pixel to the next, over the mean */
    int repeats;    /* pixels that equal the last */
} Greens;

static Greens greens_of(Trial trial) {
    Seen *seen = look(trial);
    Greens greens = {0};
    for (int i = 1; i < BEAMS; i++) {
        const float step = seen->surfaces[i].albedo.y - seen->surfaces[i - 1].albedo.y;
        greens.mean += seen->surfaces[i].albedo.y / (BEAMS - 1);
        greens.contrast += fabsf(step) / (BEAMS - 1);
        greens.repeats += step == 0;
    }
    greens.contrast /= greens.mean;
    free(seen);
    return greens;
}

/* 30 km out, floats are 2 mm apart, and the nearest pixels are under 1 mm wide. */
static void texture_shows_at_every_distance_and_filters_to_its_mean(void **state) {
    (void)state;
    const char *const covers[] = {BARE, "{'woods': 0, 'streams': 0}",
                                  "{'materials': [{'color': '#907060', 'roughness': 0.2}]}"};
    for (int n = 0; n < 12; n++) {
        const Vec3 at_m = {30000, -30000, 100};
        const float zoom = powf(3, (float)(n % 4));
        Trial trial = {GRID, plain,        covers[n / 4],     vec3_add(at_m, vec3(0, -1, 4 * zoom)),
                       at_m, 0.01f * zoom, .sun_elevation = 1};
        const Greens sharp = greens_of(trial);
        trial.blur = 2;
        const Greens soft = greens_of(trial);
        assert_between(sharp.contrast, 0.015, 0.5);
        assert_between(sharp.repeats, 0, 0.02 * BEAMS);
        assert_between(soft.contrast, 0, sharp.contrast);
        assert_between(soft.mean / sharp.mean, 0.88, 1.12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_ground_returns_all_the_light_of_an_even_sky),
        cmocka_unit_test(a_pole_casts_a_shadow_of_the_right_length),
        cmocka_unit_test(a_diorama_is_a_block_that_shades_its_floor),
        cmocka_unit_test(a_lake_is_level_to_its_shore_and_darker_where_it_is_deep),
        cmocka_unit_test(a_stream_is_unbroken_and_keeps_to_a_slanting_valley),
        cmocka_unit_test(a_flat_at_exactly_zero_is_sea_unless_there_are_no_lakes),
        cmocka_unit_test(far_trees_stand_on_the_skyline),
        cmocka_unit_test(texture_shows_at_every_distance_and_filters_to_its_mean)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
