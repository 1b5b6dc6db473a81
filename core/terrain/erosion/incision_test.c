/* One stream-power step against the equations that it claims to solve. */
#include "terrain/erosion/incision.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/field.h"
#include "math/elementary.h"
#include "terrain/maps/color_fixture.h"
#include "terrain/terrain_fixture.h"

/* With rock of even strength, and whatever `incision` leaves zero having no effect. */
static Terrain stepped(Grid grid, Landform *landform, Incision incision, int steps) {
    Device *device = test_device_open(1 << 21);
    const Terrain terrain = test_landform(device, grid, landform);
    float *ones = DEVICE_NEW(device, float, grid_cells(grid));
    field_fill(device, ones, 1, grid_cells(grid));
    incision.strength = ones;
    incision.uplift.pattern = ones;
    incision.most_area_m2 = 1e30f;
    incision.record = true;
    for (int step = 0; step < steps; step++) {
        incision_step(device, &terrain, &incision);
    }
    const Terrain result = test_terrain_fetch(device, &terrain);
    test_device_close(device);
    return result;
}

static float long_slope(float east_m, float north_m) {
    (void)north_m;
    return 0.1f * east_m + 3 * math_sin(east_m / 70) + 300;
}

/* The step is hundreds of times what an explicit one could take. */
static void a_river_equals_the_serial_implicit_solution(void **state) {
    (void)state;
    const Grid grid = {500, 1, 10, 10, .edges = EDGES_CLOSED};
    const Incision incision = {
        .uplift.most_m = 7, .cutting = 20, .area_exponent = 0.5f, .base_level_m = 1e6f};
    Terrain before = stepped(grid, long_slope, incision, 0);
    Terrain after = stepped(grid, long_slope, incision, 1);
    double solved_m = (double)before.fields[FIELD_HEIGHT][0];
    for (int x = 1; x < grid.width; x++) {
        const double factor = 20 * sqrt(100.0 * (grid.width - x)) / 10;
        solved_m = ((double)before.fields[FIELD_HEIGHT][x] + 7 + factor * solved_m) / (1 + factor);
        assert_between((double)after.fields[FIELD_HEIGHT][x] - solved_m, -2e-3, 2e-3);
    }
    assert_between(test_greatest_change(&before, &after), 100, 500);
    test_terrain_free(&before);
    test_terrain_free(&after);
}

static void incision_alone_raises_no_cell(void **state) {
    (void)state;
    const Grid grid = {64, 50, 100, 130, .edges = EDGES_OPEN};
    const Incision incision = {.cutting = 0.5f, .area_exponent = 0.4f, .wander = 1};
    Terrain after = stepped(grid, test_mountains, incision, 5);
    assert_between(test_volume(&after, FIELD_DEPOSIT), 0, 0);
    assert_between(test_volume(&after, FIELD_WEAR) / (64 * 50 * 100 * 130), 10, 2000);
    test_terrain_free(&after);
}

static float ripples(float east_m, float north_m) {
    return 10 * math_cos(2 * MATH_PI * (east_m / 320 + north_m / 480));
}

static void creep_damps_a_wave_as_diffusion_does(void **state) {
    (void)state;
    const Grid grid = {32, 32, 10, 15, .edges = EDGES_WRAP};
    Terrain after = stepped(grid, ripples, (Incision){.spread_m2 = 900}, 1);
    const double wave = 2 * M_PI * hypot(1 / 320.0, 1 / 480.0);
    double crest_m = 0;
    for (int i = 0; i < grid_cells(grid); i++) {
        crest_m = fmax(crest_m, (double)after.fields[FIELD_HEIGHT][i]);
    }
    assert_between(crest_m / (10 * exp(-900 * wave * wave)), 0.99, 1.01);
    test_terrain_free(&after);
}

static float tower(float east_m, float north_m) {
    return length2(east_m, north_m) < 300 ? 1000 : 0;
}

static void landslides_cut_a_tower_to_a_round_cone(void **state) {
    (void)state;
    const Grid grid = {81, 81, 10, 10, .edges = EDGES_CLOSED};
    Terrain after = stepped(grid, tower, (Incision){.most_slope = 0.7f, .slide_sweeps = 40}, 1);
    for (int i = 0; i < grid_cells(grid); i++) {
        const int row = i / 81;
        const float cone_m =
            0.7f * maxf(300 - 10 * length2((float)(i % 81 - 40), (float)(row - 40)), 0);
        assert_between(after.fields[FIELD_HEIGHT][i] - cone_m, -2, 7);
    }
    test_terrain_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_river_equals_the_serial_implicit_solution),
        cmocka_unit_test(incision_alone_raises_no_cell),
        cmocka_unit_test(creep_damps_a_wave_as_diffusion_does),
        cmocka_unit_test(landslides_cut_a_tower_to_a_round_cone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
