/* What the layers that reshape the ground promise. */
#include "base/array.h"
#include "base/test.h"
#include "terrain/terrain_fixture.h"

enum { SIDE = 80, CELLS = SIDE * SIDE }; /* of 100 m */

#define HILLS "{'type': 'noise', 'octaves': 3}"
/* Rises to the north by a tenth, or by a half. */
#define RAMP "{'type': 'gradient', 'from_m': 0, 'to_m': 800}"
#define STEEP "{'type': 'gradient', 'from_m': 0, 'to_m': 4000}"

static Terrain build(const char *edges, const char *layers) {
    return test_terrain_build("{'size': %d, 'base_size': 0, 'edges': '%s', 'layers': [%s]}", SIDE,
                              edges, layers);
}

static float at(const Terrain *terrain, int x, int y) {
    return terrain->fields[FIELD_HEIGHT][grid_index(terrain->grid, x, y)];
}

/* The root mean square of the change from each cell to the one so far from it. */
static double change_along(const Terrain *a, const Terrain *b, int dx, int dy) {
    double squares = 0;
    int count = 0;
    for (int y = 10; y < SIDE - 10; y++) {
        for (int x = 10; x < SIDE - 10; x++, count++) {
            squares += pow((double)((at(a, x + dx, y + dy) - at(b, x + dx, y + dy)) -
                                    (at(a, x, y) - at(b, x, y))),
                           2);
        }
    }
    return sqrt(squares / count);
}

static void clamp_holds_its_limits_and_leaves_what_is_clear_of_them(void **state) {
    (void)state;
    Terrain ramp = build("open", RAMP);
    Terrain held =
        build("open", RAMP ", {'type': 'clamp', 'floor_m': 200, 'ceiling_m': 600, 'knee_m': 50}");
    for (int y = 0; y < SIDE; y++) {
        const float was_m = at(&ramp, 0, y);
        const float to_limit_m = minf(fabsf(was_m - 200), fabsf(was_m - 600));
        assert_between(at(&held, 0, y), 200, 600);
        assert_between(fabsf(at(&held, 0, y) - clampf(was_m, 200, 600)), to_limit_m < 20 ? 4 : 0,
                       to_limit_m < 50 ? 12.5 : 0);
    }
    test_terrain_free(&ramp);
    test_terrain_free(&held);
}

static void terraces_gather_a_slope_on_their_treads_and_keep_it_rising(void **state) {
    (void)state;
    Terrain steps = build("open", RAMP ", {'type': 'terrace', 'step_m': 200, 'unevenness': 0,"
                                       "'irregularity': 0, 'sharpness': 1}");
    int on_treads = 0;
    for (int y = 0; y < SIDE; y++) {
        assert_true(at(&steps, 5, y) >= at(&steps, 5, y + 1));
        on_treads += fabsf(remainderf(at(&steps, 5, y), 200)) < 20;
    }
    assert_between(on_treads, 0.7 * SIDE, SIDE - 4); /* the ramp has a fifth there */
    test_terrain_free(&steps);
}

static void strata_crop_out_along_their_strike(void **state) {
    (void)state;
#define BEDS "{'type': 'strata', 'thickness_m': 400, 'dip_deg': 20, 'fold_m': 0, 'feature_m': 1e6,"
    Terrain level = build("open", "{'type': 'constant', 'height_m': 0}");
    Terrain north = build("open", BEDS "'strike_deg': 0}");
    Terrain north_east = build("open", BEDS "'strike_deg': 45}");
    assert_between(change_along(&north, &level, 1, 0), 10, 200);
    assert_between(change_along(&north, &level, 0, 1), 0, 0.1);
    assert_between(change_along(&north_east, &level, 1, 1), 10, 200);
    assert_between(change_along(&north_east, &level, 1, -1), 0, 0.1);
    test_terrain_free(&level);
    test_terrain_free(&north);
    test_terrain_free(&north_east);
}

static void an_island_has_sea_bed_all_round_and_no_round_coast(void **state) {
    (void)state;
    Terrain island = build("open", "{'type': 'constant', 'height_m': 300},"
                                   "{'type': 'island', 'radius_m': 3500, 'depth_m': 150}");
    float nearest_sea_m = 1e9f;
    float farthest_land_m = 0;
    for (int i = 0; i < CELLS; i++) {
        const int row = i / SIDE;
        const float out_m = vec3_length(grid_place(island.grid, (float)(i % SIDE), (float)row, 0));
        const float z = island.fields[FIELD_HEIGHT][i];
        assert_between(z, -150, out_m < 3500 ? 300 : -150);
        nearest_sea_m = z < 0 ? minf(nearest_sea_m, out_m) : nearest_sea_m;
        farthest_land_m = z > 0 ? maxf(farthest_land_m, out_m) : farthest_land_m;
    }
    assert_between(nearest_sea_m, 500, farthest_land_m - 500);
    test_terrain_free(&island);
}

/* A Gaussian adds its variance to that of a mound. */
static double spread_m2(const Terrain *terrain) {
    double moment = 0;
    for (int i = 0; i < CELLS; i++) {
        const float east_m = grid_place(terrain->grid, (float)(i % SIDE), 0, 0).x;
        moment += (double)(terrain->fields[FIELD_HEIGHT][i] * east_m * east_m);
    }
    return moment * 1e4 / test_volume(terrain, FIELD_HEIGHT);
}

static void blur_spreads_a_mound_by_its_radius_and_keeps_its_volume(void **state) {
    (void)state;
#define MOUND                                                                                      \
    "{'type': 'constant', 'height_m': 100}, {'type': 'island', 'radius_m': 600, 'depth_m': 0}"
    static const int radii_m[] = {120, 400, 900};
    Terrain mound = build("open", MOUND);
    for (int r = 0; r < COUNT_OF(radii_m); r++) {
        Terrain blurred = test_terrain_build("{'size': %d, 'base_size': 0, 'layers': [" MOUND
                                             ", {'type': 'blur', 'radius_m': %d}]}",
                                             SIDE, radii_m[r]);
        assert_between(sqrt(spread_m2(&blurred) - spread_m2(&mound)) / radii_m[r], 0.97, 1.03);
        assert_between(test_volume(&blurred, FIELD_HEIGHT) / test_volume(&mound, FIELD_HEIGHT),
                       0.998, 1.002);
        test_terrain_free(&blurred);
    }
    test_terrain_free(&mound);
}

static void sharpen_adds_what_blur_takes_and_gives_a_slope_no_rim(void **state) {
    (void)state;
    Terrain hills = build("wrap", HILLS);
    Terrain soft = build("wrap", HILLS ", {'type': 'blur', 'radius_m': 200}");
    Terrain sharp = build("wrap", HILLS ", {'type': 'sharpen', 'radius_m': 200, 'amount': 1}");
    for (int x = 0; x < SIDE; x++) {
        assert_between(at(&sharp, x, 3) + at(&soft, x, 3) - 2 * at(&hills, x, 3), -1e-3, 1e-3);
    }
    Terrain ramp = build("open", RAMP);
    Terrain same = build("open", RAMP ", {'type': 'sharpen', 'radius_m': 200, 'amount': 1}");
    assert_between(test_greatest_change(&ramp, &same), 0, 0.5); /* unfaded, it is 11 m */
    test_terrain_free(&hills);
    test_terrain_free(&soft);
    test_terrain_free(&sharp);
    test_terrain_free(&ramp);
    test_terrain_free(&same);
}

static void transform_mirrors_then_turns_clockwise_then_shifts_every_field(void **state) {
    (void)state;
#define SILTED HILLS ", {'type': 'fill'}"
    Terrain before = build("wrap", SILTED);
    Terrain after = build("wrap", SILTED ", {'type': 'transform', 'mirror': 'east_west',"
                                         "'rotate_deg': 90, 'shift_m': [300, 500]}");
    assert_true(test_volume(&before, FIELD_SEDIMENT) > 0);
    for (int i = 0; i < CELLS; i++) {
        const int to = grid_index(after.grid, SIDE - 1 - i / SIDE + 3, SIDE - 1 - i % SIDE - 5);
        for (int f = 0; f < FIELD_COUNT; f++) {
            assert_between(after.fields[f][to], before.fields[f][i], before.fields[f][i]);
        }
    }
    Terrain wide = build("open", RAMP ", {'type': 'transform', 'scale': 2, 'rotate_deg': 30,"
                                      "'height_scale': 3}");
    assert_between(at(&wide, 41, 40) - at(&wide, 40, 40), 7.49, 7.51); /* 15 m × sin 30° */
    test_terrain_free(&before);
    test_terrain_free(&after);
    test_terrain_free(&wide);
}

static void gullies_run_down_a_slope_and_leave_level_ground(void **state) {
    (void)state;
#define GULLIES ", {'type': 'gullies', 'spacing_m': 1200, 'octaves': 1}"
    Terrain slope = build("open", STEEP);
    Terrain cut = build("open", STEEP GULLIES);
    Terrain level = build("open", "{'type': 'constant', 'height_m': 50}");
    Terrain uncut = build("open", "{'type': 'constant', 'height_m': 50}" GULLIES);
    assert_between(change_along(&cut, &slope, 1, 0), 2 * change_along(&cut, &slope, 0, 1), 100);
    assert_between(change_along(&cut, &slope, 1, 0), 20, 100);
    assert_between(test_greatest_change(&level, &uncut), 0, 0);
    test_terrain_free(&slope);
    test_terrain_free(&cut);
    test_terrain_free(&level);
    test_terrain_free(&uncut);
}

static void the_edge_of_a_wrapping_map_bends_no_more_than_the_rest(void **state) {
    (void)state;
    static const char *const layers[] = {
        "'terrace', 'step_m': 300",
        "'strata', 'thickness_m': 300, 'dip_deg': 20",
        "'island', 'center_m': [3000, 3000], 'radius_m': 3000",
        "'sea', 'share': 0.5, 'retreat_m': 200",
        "'blur', 'radius_m': 700",
        "'transform', 'scale': 0.6, 'rotate_deg': 70, 'shift_m': [130, 0]",
        "'gullies', 'spacing_m': 1500",
        "'fill'",
        "'breach'"};
    for (int trial = 0; trial < COUNT_OF(layers); trial++) {
        Terrain tile = test_terrain_build(
            "{'size': %d, 'base_size': 0, 'edges': 'wrap', 'layers': [" HILLS ", {'type': %s}]}",
            SIDE, layers[trial]);
        for (int row = 0; row < 2; row++) {
            double most_m = 0;
            for (int line = 1; line < SIDE - 1; line++) {
                most_m = fmax(most_m, test_bend_m(&tile, line, row));
            }
            assert_between(test_bend_m(&tile, 0, row), 0, 1.2 * most_m);
        }
        test_terrain_free(&tile);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clamp_holds_its_limits_and_leaves_what_is_clear_of_them),
        cmocka_unit_test(terraces_gather_a_slope_on_their_treads_and_keep_it_rising),
        cmocka_unit_test(strata_crop_out_along_their_strike),
        cmocka_unit_test(an_island_has_sea_bed_all_round_and_no_round_coast),
        cmocka_unit_test(blur_spreads_a_mound_by_its_radius_and_keeps_its_volume),
        cmocka_unit_test(sharpen_adds_what_blur_takes_and_gives_a_slope_no_rim),
        cmocka_unit_test(transform_mirrors_then_turns_clockwise_then_shifts_every_field),
        cmocka_unit_test(gullies_run_down_a_slope_and_leave_level_ground),
        cmocka_unit_test(the_edge_of_a_wrapping_map_bends_no_more_than_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
