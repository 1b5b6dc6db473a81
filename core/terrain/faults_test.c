/* Faults that are known from other erosion tools, tried on every simulation. The fixture refuses
 * any sample that is not finite. */
#include "base/array.h"
#include "base/test.h"
#include "terrain/maps/color_fixture.h"
#include "terrain/terrain_fixture.h"

#include <stdlib.h>

/* Each with so few steps as still shows its faults. */
static const char *const SIMULATIONS[] = {"'stream_power', 'steps': 10",
                                          "'droplet', 'droplets': 12000",
                                          "'thermal', 'angle_deg': 20",
                                          "'pipe', 'steps': 40",
                                          "'snow', 'cycles': 2",
                                          "'wind', 'travel': 0.2",
                                          "'glacier'"};
enum { STREAM_POWER, DROPLET, THERMAL, PIPE, SNOW, WIND, GLACIER };

/* Only the wind brings anything in: 40 m of sand. Only ice digs below its outlet. */
static void level_ground_a_bowl_and_nested_lakes_stay_within_their_heights(void **state) {
    (void)state;
#define BOWL "{'type': 'shape', 'shape': 'dome', 'radius_m': 300, 'height_m': -50}"
    static const char *const grounds[] = {"{'type': 'constant'}", BOWL,
                                          BOWL
                                          ", {'type': 'shape', 'radius_m': 150, 'height_m': 30},"
                                          "{'type': 'shape', 'radius_m': 80, 'height_m': -40},"
                                          "{'type': 'shape', 'radius_m': 30, 'height_m': 20}"};
    static const char *const edges[] = {"open", "closed", "wrap"};
    for (int trial = 0; trial < 9 * COUNT_OF(SIMULATIONS); trial++) {
        Terrain worn =
            test_terrain_build("{'size': 36, 'extent_m': 800, 'base_size': 24, 'edges': '%s', "
                               "'layers': [%s, {'type': %s}]}",
                               edges[trial % 3], grounds[trial / 3 % 3], SIMULATIONS[trial / 9]);
        for (int i = 0; i < 36 * 36; i++) {
            assert_between(worn.fields[FIELD_HEIGHT][i], trial / 9 == GLACIER ? -400 : -80,
                           trial / 9 == WIND ? 200 : 6);
        }
        test_terrain_free(&worn);
    }
}

/* A spike is a cell's width, or two in the first case, whose rising summits are at their limit. */
static void extreme_settings_leave_no_spikes(void **state) {
    (void)state;
    static const char *const extremes[] = {
        "'stream_power', 'uplift_m_yr': 0.1, 'hardness_variation': 1, 'bed_contrast': 1",
        "'stream_power', 'duration_yr': 1e9, 'steps': 1, 'erodibility': 1, 'area_exponent': 1",
        "'stream_power', 'duration_yr': 1e9, 'steps': 5, 'diffusion_m2_yr': 100, 'detail': 4",
        "'stream_power', 'erodibility': 1e-3, 'steps': 5, 'deposition': 1, 'fan_slope_deg': 30",
        "'droplet', 'capacity_m': 1000, 'erosion': 1, 'deposition': 1, 'hardness': 0, 'detail': 4",
        "'droplet', 'capacity_m': 1000, 'erosion': 1, 'deposition': 0, 'radius_m': 0",
        "'droplet', 'capacity_m': 1000, 'droplets': 30, 'inertia': 0, 'radius_m': 0",
        "'droplet', 'capacity_m': 1000, 'droplets': 3000, 'inertia': 0.99, 'travel_m': 1e7",
        "'thermal', 'angle_deg': 0, 'repose_deg': 0",
        "'thermal', 'angle_deg': 0, 'repose_deg': 89",
        "'pipe', 'steps': 50, 'strength_m': 1e4, 'erosion': 1, 'deposition': 1, 'detail': 4",
        "'wind', 'sand_m': 1e4, 'travel': 0.5, 'variation': 1, 'wavelength_m': 0.01",
        "'wind', 'sand_m': 1, 'travel': 0.5, 'repose_deg': 60",
        "'glacier', 'line': 0, 'melt': 0, 'width_m': 1, 'cirque_area_m2': 1, 'wall_deg': 85",
        "'glacier', 'depth_m': 1e4, 'cirque_depth_m': 1e4, 'moraine_m': 1000"};
    for (int trial = 0; trial < 2 * COUNT_OF(extremes); trial++) {
        Terrain worn = test_terrain_build(
            "{'size': 48, 'extent_m': 2400, 'base_size': %d, 'layers': [{'type': 'noise', "
            "'feature_m': 1200, 'height_m': 500}, {'type': %s}]}",
            trial % 2 * 24, extremes[trial / 2]);
        if (test_spike_m(&worn) > (trial < 2 ? 100 : 50)) {
            fail_msg("%s leaves a spike of %g m", extremes[trial / 2], test_spike_m(&worn));
        }
        test_terrain_free(&worn);
    }
}

static void heavy_rain_builds_no_mound_in_a_hollow(void **state) {
    (void)state;
    Terrain worn = test_terrain_build(
        "{'size': 65, 'extent_m': 1300, 'base_size': 0, 'layers': [{'type': 'shape', 'radius_m': "
        "600, 'height_m': -200}, {'type': 'droplet', 'droplets': 1500, 'capacity_m': 30}]}");
    const float *middle_m = &worn.fields[FIELD_HEIGHT][65 * 65 / 2];
    assert_between(*middle_m, -190, 0);
    assert_between(*middle_m -
                       minf(minf(middle_m[-3], middle_m[3]), minf(middle_m[-6], middle_m[6])),
                   -100, 10);
    test_terrain_free(&worn);
}

static void a_young_uplift_leaves_no_moat_at_the_border(void **state) {
    (void)state;
    Terrain risen = test_terrain_build(
        "{'size': 64, 'extent_m': 3200, 'base_size': 0, 'layers': [{'type': 'gradient', "
        "'direction_deg': 90}, {'type': 'stream_power', 'uplift_m_yr': 0.004, 'uplift_focus': "
        "0}]}");
    double inner_m = 0;
    double outer_m = 0;
    for (int row = 0; row < 64; row++) {
        const float *z = &risen.fields[FIELD_HEIGHT][(size_t)row * 64];
        outer_m += (double)(z[4] - z[0]);
        inner_m += (double)(z[16] - z[12]);
    }
    assert_between(outer_m / inner_m, 0.35, 1.5);
    test_terrain_free(&risen);
}

/* Spokes would show in the change, or in its square, as four or eight waves around the cone. */
static void an_eroded_cone_has_no_spokes(void **state) {
    (void)state;
#define CONE                                                                                       \
    "{'size': 129, 'extent_m': 5000, 'base_size': 0, 'layers': [{'type': 'shape', 'radius_m': "    \
    "2400}"
    Terrain cone = test_terrain_build(CONE "]}");
    for (int kind = STREAM_POWER; kind <= PIPE; kind++) {
        Terrain worn = test_terrain_build(CONE ", {'type': %s}]}", SIMULATIONS[kind]);
        for (int trial = 0; trial < 4; trial++) {
            double total = 0;
            double wave = 0;
            for (int i = 0; i < 129 * 129; i++) {
                const int x = i % 129 - 64;
                const int y = i / 129 - 64;
                const float change_m = worn.fields[FIELD_HEIGHT][i] - cone.fields[FIELD_HEIGHT][i];
                const double wear = pow(fabs((double)change_m), 1 + trial % 2);
                if (hypot(x, y) > 10 && hypot(x, y) < 60) {
                    total += wear;
                    wave += wear * cos((trial < 2 ? 4 : 8) * atan2(y, x));
                }
            }
            if (!(fabs(wave / total) < 0.08)) {
                fail_msg("%s makes spokes: %g in trial %d", SIMULATIONS[kind], wave / total, trial);
            }
        }
        test_terrain_free(&worn);
    }
    test_terrain_free(&cone);
}

/* The greatest of the sums over the four quarters of the map, over the least. Cells on a middle
 * line count for neither side. */
static double quarters_spread(const float *map, int width, int height) {
    double sums[4] = {0};
    for (int i = 0; i < width * height; i++) {
        const int east = 2 * (i % width) + 1 - width;
        const int south = 2 * (i / width) + 1 - height;
        sums[(east > 0) + 2 * (south > 0)] += east && south ? (double)map[i] : 0;
    }
    return fmax(fmax(sums[0], sums[1]), fmax(sums[2], sums[3])) /
           fmin(fmin(sums[0], sums[1]), fmin(sums[2], sums[3]));
}

static float pyramid(float east_m, float north_m) {
    return 0.5f * minf(1800 - fabsf(east_m), 1200 - fabsf(north_m));
}

/* An even size has ties along its crests, and an odd one has cells on them. */
static void a_pyramid_drains_evenly(void **state) {
    (void)state;
#define FACE(direction, to)                                                                        \
    "{'type': 'gradient', 'direction_deg': " #direction ", 'to_m': " #to ", 'blend': 'min'},"
    for (int odd = 0; odd < 2; odd++) {
        const Grid grid = {120 + odd, 80 + odd, 30, 30, EDGES_OPEN, {0}};
        for (int spread = 0; spread < 2; spread++) {
            float *flow = test_map(spread ? "flow" : "flow_d8", grid, pyramid);
            assert_between(quarters_spread(flow, grid.width, grid.height), 1, spread ? 1.01 : 1.06);
            free(flow);
        }
        for (int kind = STREAM_POWER; kind <= PIPE; kind++) {
            Terrain worn = test_terrain_build(
                "{'size': [%d, %d], 'extent_m': 3600, 'base_size': 0, 'layers': [{'type': "
                "'constant', 'height_m': 1e4}," FACE(0, 1200) FACE(90, 1800) FACE(180, 1200)
                    FACE(270, 1800) "{'type': %s%s}]}",
                grid.width, grid.height, SIMULATIONS[kind],
                kind == STREAM_POWER ? ", 'hardness_variation': 0" : "");
            assert_between(quarters_spread(worn.fields[FIELD_WEAR], grid.width, grid.height), 1,
                           1.1);
            test_terrain_free(&worn);
        }
    }
}

static void a_wrapping_map_has_no_seam(void **state) {
    (void)state;
    for (int kind = 0; kind < COUNT_OF(SIMULATIONS); kind++) {
        Terrain tile =
            test_terrain_build("{'size': 80, 'extent_m': 4000, 'base_size': 40, 'edges': "
                               "'wrap', 'layers': [{'type': 'noise', 'feature_m': 1500, "
                               "'height_m': 700, 'octaves': 3}, {'type': %s}]}",
                               SIMULATIONS[kind]);
        for (int i = 0; i < 80 * 80; i++) {
            tile.fields[FIELD_HEIGHT][i] += tile.fields[FIELD_SNOW][i];
        }
        for (int row = 0; row < 2; row++) {
            double most_m = 0;
            for (int line = 3; line < 77; line++) {
                most_m = fmax(most_m, test_bend_m(&tile, line, row));
            }
            assert_between(fmax(test_bend_m(&tile, 0, row), test_bend_m(&tile, 79, row)), 0,
                           1.2 * most_m);
        }
        test_terrain_free(&tile);
    }
}

static void a_dry_mask_gets_no_rain(void **state) {
    (void)state;
#define SLOPE                                                                                      \
    "{'size': 48, 'extent_m': 2400, 'base_size': %d, 'layers': [{'type': 'gradient', "             \
    "'direction_deg': 270, 'to_m': 700}"
    static const int kinds[] = {STREAM_POWER, DROPLET, PIPE, SNOW};
    static const char *const no_creep[] = {", 'diffusion_m2_yr': 0, 'max_slope_deg': 89", "", "",
                                           ", 'line_m': -1000"};
    for (int trial = 0; trial < 2 * COUNT_OF(kinds); trial++) {
        Terrain slope = test_terrain_build(SLOPE "]}", trial % 2 * 24);
        Terrain worn = test_terrain_build(
            SLOPE ", {'type': %s%s, 'rain_mask': {'map': 'height', 'to': 280}}]}", trial % 2 * 24,
            SIMULATIONS[kinds[trial / 2]], no_creep[trial / 2]);
        double touched_m[2] = {0};
        for (int i = 0; i < 48 * 48; i++) {
            const float was_m = slope.fields[FIELD_HEIGHT][i];
            assert_true(was_m <= 480 || worn.fields[FIELD_WATER][i] == 0);
            touched_m[was_m > 480] +=
                (double)(fabsf(worn.fields[FIELD_HEIGHT][i] - was_m) + worn.fields[FIELD_WATER][i] +
                         worn.fields[FIELD_SNOW][i]);
        }
        assert_between(touched_m[false] / (48 * 48), 0.05, 1e6);
        assert_between(touched_m[true] / touched_m[false], 0, 0.02);
        test_terrain_free(&slope);
        test_terrain_free(&worn);
    }
}

static void a_dry_lake_does_not_silt_up(void **state) {
    (void)state;
#define HOLLOWS "{'size': 48, 'base_size': 24, 'layers': [{'type': 'noise', 'octaves': 3}"
    Terrain hills = test_terrain_build(HOLLOWS "]}");
    Terrain dry = test_terrain_build(HOLLOWS ", {'type': 'stream_power', 'diffusion_m2_yr': 0, "
                                             "'rain_mask': {'map': 'height', 'from': 1e5}}]}");
    assert_between(test_greatest_change(&hills, &dry), 0, 0.1);
    test_terrain_free(&hills);
    test_terrain_free(&dry);
}

/* Waves, and not rain or wind, shape the sea bed. Deltas and blown sand stay near the shore. */
static void the_deep_sea_gets_no_rills_dunes_or_snow(void **state) {
    (void)state;
#define SHORE                                                                                      \
    "{'size': 64, 'extent_m': 1600, 'base_size': 32, 'edges': 'closed', 'layers': [{'type': "      \
    "'gradient', 'direction_deg': 90}, {'type': 'sea', 'level_m': 300, 'retreat_m': 0, "           \
    "'shelf_m': 0}"
    static const char *const layers[] = {"'droplet', 'droplets': 3000", "'wind', 'travel': 0.2",
                                         "'snow', 'line_m': 0, 'melt': 0"};
    Terrain shore = test_terrain_build(SHORE "]}");
    for (int kind = 0; kind < COUNT_OF(layers); kind++) {
        Terrain worn = test_terrain_build(SHORE ", {'type': %s}]}", layers[kind]);
        for (int i = 0; i < 64 * 64; i++) {
            const float was_m = shore.fields[FIELD_HEIGHT][i];
            assert_true(was_m >= 300 || worn.fields[FIELD_SNOW][i] == 0);
            assert_true(was_m > 150 || fabsf(worn.fields[FIELD_HEIGHT][i] - was_m) < 0.05f);
        }
        assert_between(test_greatest_change(&shore, &worn) + test_volume(&worn, FIELD_SNOW), 0.5,
                       1e9);
        test_terrain_free(&worn);
    }
    test_terrain_free(&shore);
}

static void a_slope_under_its_limit_stands_on_oblong_cells(void **state) {
    (void)state;
#define OBLONG                                                                                     \
    "{'size': [90, 30], 'extent_m': [5000, 5000], 'base_size': 0, 'layers': [{'type': 'shape', "   \
    "'radius_m': 2400}"
    Terrain cone = test_terrain_build(OBLONG "]}");
    Terrain after = test_terrain_build(OBLONG ", {'type': 'thermal', 'angle_deg': 32}]}");
    assert_between(test_greatest_change(&cone, &after), 0, 0);
    test_terrain_free(&cone);
    test_terrain_free(&after);
}

/* A droplet's brush reaches two cells over the edge of a mask. */
static float lowest_around_m(const Terrain *terrain, int cell) {
    const Grid grid = terrain->grid;
    float lowest_m = 3e38f;
    for (int n = 0; n < 25; n++) {
        const int near =
            grid_index(grid, cell % grid.width + n % 5 - 2, cell / grid.width + n / 5 - 2);
        lowest_m = minf(lowest_m, terrain->fields[FIELD_HEIGHT][near]);
    }
    return lowest_m;
}

static void the_hardest_rock_does_not_wear(void **state) {
    (void)state;
#define STEEP "{'size': 40, 'extent_m': 2000, 'base_size': 0, 'layers': [{'type': 'noise'}"
    Terrain hills = test_terrain_build(STEEP "]}");
    for (int kind = STREAM_POWER; kind <= PIPE; kind++) {
        Terrain worn = test_terrain_build(
            STEEP ", {'type': %s, 'hardness_mask': {'map': 'height', 'from': 750}}]}",
            SIMULATIONS[kind]);
        float deepest_m[2] = {-1, -1};
        for (int i = 0; i < 40 * 40; i++) {
            const bool hard = lowest_around_m(&hills, i) >= 750;
            deepest_m[hard] =
                maxf(deepest_m[hard], hills.fields[FIELD_HEIGHT][i] - worn.fields[FIELD_HEIGHT][i]);
        }
        assert_between(deepest_m[false], 1, 1000);
        assert_between(deepest_m[true], -0.5, 0.01);
        test_terrain_free(&worn);
    }
    test_terrain_free(&hills);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_a_bowl_and_nested_lakes_stay_within_their_heights),
        cmocka_unit_test(extreme_settings_leave_no_spikes),
        cmocka_unit_test(heavy_rain_builds_no_mound_in_a_hollow),
        cmocka_unit_test(a_young_uplift_leaves_no_moat_at_the_border),
        cmocka_unit_test(an_eroded_cone_has_no_spokes),
        cmocka_unit_test(a_pyramid_drains_evenly),
        cmocka_unit_test(a_wrapping_map_has_no_seam),
        cmocka_unit_test(a_dry_mask_gets_no_rain),
        cmocka_unit_test(a_dry_lake_does_not_silt_up),
        cmocka_unit_test(the_deep_sea_gets_no_rills_dunes_or_snow),
        cmocka_unit_test(a_slope_under_its_limit_stands_on_oblong_cells),
        cmocka_unit_test(the_hardest_rock_does_not_wear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
