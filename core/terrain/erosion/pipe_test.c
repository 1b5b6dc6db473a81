/* The laws of shallow water and the ground that it carries. */
#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "math/elementary.h"
#include "terrain/erosion/pipe_storm.h"
#include "terrain/maps/color_fixture.h"
#include "terrain/terrain_fixture.h"

static const Storm STORM = {.steps = 75,
                            .rain_m = 0.5f,
                            .travel_m = 6000,
                            .strength_m = 20,
                            .slope_m = 100,
                            .erosion = 0.15f,
                            .deposition = 0.15f,
                            .hardness = 0.5f,
                            .spread = 0.8f,
                            .rock_slope = 1.2f,
                            .loose_slope = 0.6f};

enum { WIDTH = 42, HEIGHT = 31, CELLS = WIDTH * HEIGHT };

typedef struct {
    Terrain before, after;
} Outcome;

static Grid grid_with(Edges edges) {
    return (Grid){WIDTH, HEIGHT, 30, 40, edges, {0}};
}

static const float *mask_new(Device *device, Grid grid, Landform *shape) {
    return shape ? test_landform(device, grid, shape).fields[FIELD_HEIGHT] : NULL;
}

static Outcome masked_storm_on(Landform *landform, Grid grid, Storm storm, Landform *rain,
                               Landform *hardness) {
    Device *device = test_device_open(1 << 22);
    const Terrain terrain = test_landform(device, grid, landform);
    Outcome outcome = {.before = test_terrain_fetch(device, &terrain)};
    storm.rain_mask = mask_new(device, grid, rain);
    storm.hardness_mask = mask_new(device, grid, hardness);
    storm_run(device, &terrain, &storm);
    outcome.after = test_terrain_fetch(device, &terrain);
    test_device_close(device);
    return outcome;
}

static Outcome storm_on(Landform *landform, Grid grid, Storm storm) {
    return masked_storm_on(landform, grid, storm, NULL, NULL);
}

static void outcome_free(Outcome *outcome) {
    test_terrain_free(&outcome->before);
    test_terrain_free(&outcome->after);
}

static float change_m(const Outcome *outcome, int cell) {
    return outcome->after.fields[FIELD_HEIGHT][cell] - outcome->before.fields[FIELD_HEIGHT][cell];
}

static void ground_is_lost_only_over_an_open_edge(void **state) {
    (void)state;
    for (int trial = 0; trial < 6; trial++) {
        const Edges edges = (Edges)(trial / 2);
        Storm storm = STORM;
        storm.capacity = (Capacity)(trial % 2);
        Outcome outcome = storm_on(test_mountains, grid_with(edges), storm);
        const double worn_m3 = test_volume(&outcome.after, FIELD_WEAR);
        const double laid_m3 = test_volume(&outcome.after, FIELD_DEPOSIT);
        const double gone_m3 =
            test_volume(&outcome.before, FIELD_HEIGHT) - test_volume(&outcome.after, FIELD_HEIGHT);
        assert_between(worn_m3 / (CELLS * 30 * 40), 1, 100);
        assert_between(gone_m3 / worn_m3, edges == EDGES_OPEN ? 0.05 : -1e-5,
                       edges == EDGES_OPEN ? 1 : 1e-5);
        assert_between((worn_m3 - laid_m3 - gone_m3) / worn_m3, -1e-5, 1e-5);
        outcome_free(&outcome);
    }
}

static float east_half(float east_m, float north_m) {
    (void)north_m;
    return east_m > 0 ? 1 : 0;
}

/* Falls eastwards all the way. */
static float ramp(float east_m, float north_m) {
    (void)north_m;
    return -0.3f * east_m;
}

static void a_dry_mask_gets_no_rain(void **state) {
    (void)state;
    Outcome outcome = masked_storm_on(ramp, grid_with(EDGES_OPEN), STORM, east_half, NULL);
    for (int i = 0; i < CELLS; i++) {
        const float passed_m = outcome.after.fields[FIELD_WATER][i];
        assert_true(i % WIDTH < WIDTH / 2 ? passed_m == 0 : passed_m > 0);
        assert_true(i % WIDTH >= WIDTH / 2 - 1 || change_m(&outcome, i) == 0);
    }
    outcome_free(&outcome);
}

static void hard_ground_does_not_wear(void **state) {
    (void)state;
    Outcome outcome =
        masked_storm_on(test_mountains, grid_with(EDGES_OPEN), STORM, NULL, east_half);
    float deepest_m[2] = {0};
    for (int i = 0; i < CELLS; i++) {
        const bool hard = i % WIDTH >= WIDTH / 2;
        deepest_m[hard] = maxf(deepest_m[hard], -change_m(&outcome, i));
    }
    assert_between(deepest_m[false], 5, 200);
    assert_between(deepest_m[true], 0, 0.001);
    outcome_free(&outcome);
}

static float plain(float east_m, float north_m) {
    return 0 * east_m * north_m + 100;
}

static float bowl(float east_m, float north_m) {
    return (east_m * east_m + north_m * north_m) / 3000;
}

static float nested_lakes(float east_m, float north_m) {
    return bowl(east_m, north_m) + 25 * math_cos(length2(east_m, north_m) / 40);
}

/* The fixture refuses what is not finite. */
static void level_ground_stays_and_hollows_silt_up(void **state) {
    (void)state;
    for (Edges edges = EDGES_OPEN; edges <= EDGES_WRAP; edges++) {
        Outcome level = storm_on(plain, grid_with(edges), STORM);
        assert_between(test_greatest_change(&level.before, &level.after), 0, 0);
        Outcome one = storm_on(bowl, grid_with(edges), STORM);
        assert_between(change_m(&one, CELLS / 2), 1, 100);
        Outcome nested = storm_on(nested_lakes, grid_with(edges), STORM);
        assert_between(change_m(&nested, CELLS / 2 + 4), 1, 100);
        outcome_free(&level);
        outcome_free(&one);
        outcome_free(&nested);
    }
}

static void an_open_edge_gets_no_rim_or_moat(void **state) {
    (void)state;
    Outcome outcome = storm_on(ramp, grid_with(EDGES_OPEN), STORM);
    const float *z = outcome.after.fields[FIELD_HEIGHT];
    double last_m = 0;
    double inner_m = 0;
    for (int i = WIDTH - 1; i < CELLS; i += WIDTH) {
        last_m += (double)(z[i - 1] - z[i]);
        inner_m += (double)(z[i - 6] - z[i - 2]) / 4;
    }
    assert_between(last_m / inner_m, 0.85, 1.15);
    outcome_free(&outcome);
}

static void rivers_end_in_the_sea_and_build_out_its_shore(void **state) {
    (void)state;
    Grid grid = grid_with(EDGES_CLOSED);
    grid.sea = (Sea){true, 0};
    Outcome outcome = storm_on(ramp, grid, STORM);
    for (int i = 0; i < CELLS; i += WIDTH) {
        assert_between(change_m(&outcome, i + WIDTH / 2 + 1), 1, 50);
        assert_between(change_m(&outcome, i + WIDTH - 1), 0, 0.1);
        assert_between(outcome.after.fields[FIELD_HEIGHT][i + WIDTH / 2 - 1], 0, 50);
    }
    outcome_free(&outcome);
}

static void extreme_settings_leave_no_spikes(void **state) {
    (void)state;
    static const char *const extremes[] = {
        "'strength_m': 1e4, 'erosion': 1, 'deposition': 1, 'hardness': 0, 'spread': 0",
        "'strength_m': 1e4, 'erosion': 1, 'deposition': 0, 'rain_m': 1000, 'travel_m': 1e8",
        "'strength_m': 1e4, 'erosion': 1, 'deposition': 1, 'rain_m': 0.001, 'angle_deg': 89",
        "'strength_m': 1e4, 'capacity': 'velocity', 'travel_m': 0.01, 'repose_deg': 89",
        "'angle_deg': 0, 'repose_deg': 0, 'hardness': 0"};
    static const float cells_m[] = {0.01f, 30, 10000};
    for (int trial = 0; trial < COUNT_OF(extremes) * COUNT_OF(cells_m); trial++) {
        const double cell_m = (double)cells_m[trial % COUNT_OF(cells_m)];
        Terrain worn = test_terrain_build(
            "{'size': [42, 31], 'extent_m': %g, 'base_size': 0, 'edges': 'closed', 'layers': ["
            "{'type': 'noise', 'feature_m': %g, 'height_m': %g}, {'type': 'pipe', 'steps': 60, "
            "%s}]}",
            WIDTH * cell_m, 20 * cell_m, 10 * cell_m, extremes[trial / COUNT_OF(cells_m)]);
        assert_between(test_spike_m(&worn) / cell_m, 0, 0.5);
        test_terrain_free(&worn);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_is_lost_only_over_an_open_edge),
        cmocka_unit_test(a_dry_mask_gets_no_rain),
        cmocka_unit_test(hard_ground_does_not_wear),
        cmocka_unit_test(level_ground_stays_and_hollows_silt_up),
        cmocka_unit_test(an_open_edge_gets_no_rim_or_moat),
        cmocka_unit_test(rivers_end_in_the_sea_and_build_out_its_shore),
        cmocka_unit_test(extreme_settings_leave_no_spikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
