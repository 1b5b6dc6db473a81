/* The laws of blown sand. */
#include "base/test.h"
#include "terrain/terrain_fixture.h"

#define REPOSE_SLOPE 0.6494 /* of 33 degrees */

/* Two wavelengths a side. */
static Terrain sand_sea(int size, int from_deg) {
    return test_terrain_build("{'size': %d, 'base_size': 64, 'extent_m': 1000, 'edges': 'wrap', "
                              "'layers': [{'type': 'wind', 'from_deg': %d, 'travel': 0.5}]}",
                              size, from_deg);
}

/* Shares of the map, and means over them. */
typedef struct {
    double windward, windward_slope;
    double faces, face_slope; /* within a tenth of the angle of repose */
    double between;           /* lee slopes that are neither gentle nor slip faces */
    double steepest;
} Slopes;

static Slopes slopes_of(const Terrain *terrain, int from_deg) {
    const Grid grid = terrain->grid;
    const double bearing = from_deg * M_PI / 180;
    const double each = 1.0 / grid_cells(grid);
    Slopes slopes = {0};
    for (int i = 0; i < grid_cells(grid); i++) {
        const Cell c = {i % grid.width, i / grid.width, i, false};
        const Gradient g = grid_gradient(grid, terrain->fields[FIELD_HEIGHT], c);
        const double along = (double)g.y * cos(bearing) - (double)g.x * sin(bearing);
        const double slope = (double)length2(g.x, g.y);
        if (along > 0.05) {
            slopes.windward += each;
            slopes.windward_slope += each * along;
        } else if (slope > 0.9 * REPOSE_SLOPE) {
            slopes.faces += each;
            slopes.face_slope += each * slope;
        } else if (slope > 0.3) {
            slopes.between += each;
        }
        slopes.steepest = fmax(slopes.steepest, slope);
    }
    slopes.windward_slope /= slopes.windward;
    slopes.face_slope /= slopes.faces;
    return slopes;
}

static void dunes_rise_gently_and_fall_at_repose_in_any_wind(void **state) {
    (void)state;
    static const int winds_deg[] = {270, 45, 160};
    for (int i = 0; i < 3; i++) {
        Terrain dunes = sand_sea(64, winds_deg[i]);
        const Slopes slopes = slopes_of(&dunes, winds_deg[i]);
        assert_between(slopes.windward, 0.45, 0.8);
        assert_between(slopes.windward_slope, 0.13, 0.27);
        assert_between(slopes.faces, 0.05, 0.2);
        assert_between(slopes.face_slope / REPOSE_SLOPE, 0.96, 1.04);
        assert_between(slopes.steepest / REPOSE_SLOPE, 1, 1.12);
        test_terrain_free(&dunes);
    }
}

/* A blurred brink would take the same share of the map at every size. */
static void brinks_narrow_with_the_cells(void **state) {
    (void)state;
    Terrain base = sand_sea(64, 290);
    Terrain fine = sand_sea(256, 290);
    const Slopes slopes = slopes_of(&fine, 290);
    assert_between(slopes.between / slopes_of(&base, 290).between, 0.1, 0.7);
    assert_between(slopes.face_slope / REPOSE_SLOPE, 0.96, 1.04);
    test_terrain_free(&base);
    test_terrain_free(&fine);
}

static void wind_conserves_sand_and_wears_no_rock(void **state) {
    (void)state;
#define HILLS                                                                                      \
    "{'size': [61, 40], 'extent_m': [610, 600], 'base_size': 0, 'edges': '%s', 'layers': ["        \
    "{'type': 'noise', 'feature_m': 300, 'height_m': 60}, {'type': 'wind', 'sand_m': 6, "          \
    "'travel': %g, 'winds': [{'from_deg': 250, 'share': 2}, {'from_deg': 10}]}]}"
    static const char *const edges[] = {"open", "closed", "wrap"};
    for (int i = 0; i < 3; i++) {
        Terrain before = test_terrain_build(HILLS, edges[i], 0.0);
        Terrain after = test_terrain_build(HILLS, edges[i], 0.4);
        assert_between(test_greatest_change(&before, &after), 10, 200);
        assert_between(test_volume(&after, FIELD_SEDIMENT) / (6 * 610 * 600), 1 - 1e-5, 1 + 1e-5);
        for (int cell = 0; cell < 61 * 40; cell++) {
            assert_between(after.fields[FIELD_HEIGHT][cell] - after.fields[FIELD_SEDIMENT][cell] -
                               (before.fields[FIELD_HEIGHT][cell] - 6),
                           -1e-3, 1e-3);
        }
        test_terrain_free(&before);
        test_terrain_free(&after);
    }
}

/* A heap of sand in the middle of a bare plain. */
static Terrain heap(double travel, const char *wind) {
    return test_terrain_build(
        "{'size': 80, 'base_size': 0, 'extent_m': 1250, 'layers': ["
        "{'type': 'shape', 'radius_m': 150, 'height_m': 1},"
        "{'id': 'heap', 'type': 'wind', 'travel': 0, 'mask': {'map': 'height', 'from': 0.01}},"
        "{'type': 'wind', 'sand_m': 0, 'variation': 0, 'travel': %g, %s}]}",
        travel, wind);
}

/* Without the thin streams of sand that leave its horns. */
static Vec3 heap_middle_m(double travel, const char *wind) {
    Terrain moved = heap(travel, wind);
    Vec3 sum = {0};
    for (int cell = 0; cell < 80 * 80; cell++) {
        const int row = cell / 80;
        sum = vec3_step(sum, grid_place(moved.grid, (float)(cell % 80), (float)row, 1),
                        maxf(moved.fields[FIELD_SEDIMENT][cell] - 5, 0));
    }
    test_terrain_free(&moved);
    return vec3(sum.x / sum.z, sum.y / sum.z, 0);
}

/* The first ridges shift a heap by chance, so its way is taken between two later times. */
static void a_heap_moves_downwind_about_as_fast_in_any_direction(void **state) {
    (void)state;
    static const char *const winds[] = {"'from_deg': 270", "'from_deg': 225", "'from_deg': 20"};
    static const double towards_deg[] = {90, 45, -160};
    float first_m = 0;
    for (int i = 0; i < 3; i++) {
        const Vec3 way_m =
            vec3_step(heap_middle_m(0.7, winds[i]), heap_middle_m(0.3, winds[i]), -1);
        const float moved_m = length2(way_m.x, way_m.y);
        first_m = i ? first_m : moved_m;
        assert_between(moved_m / (0.4f * 500), 0.6, 1);
        assert_between(moved_m / first_m, 0.85, 1.15);
        assert_between(atan2((double)way_m.x, (double)way_m.y) * 180 / M_PI - towards_deg[i], -2,
                       2);
    }
}

static void pinned_sand_stays(void **state) {
    (void)state;
    Terrain before = heap(0.4, "'enabled': false");
    Terrain after = heap(0.4, "'hardness_mask': {'map': 'height', 'from': -1}");
    assert_between(test_greatest_change(&before, &after), 0, 0);
    test_terrain_free(&before);
    test_terrain_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dunes_rise_gently_and_fall_at_repose_in_any_wind),
        cmocka_unit_test(brinks_narrow_with_the_cells),
        cmocka_unit_test(wind_conserves_sand_and_wears_no_rock),
        cmocka_unit_test(a_heap_moves_downwind_about_as_fast_in_any_direction),
        cmocka_unit_test(pinned_sand_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
