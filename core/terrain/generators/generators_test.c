/* What the generators promise. */
#include "base/array.h"
#include "base/test.h"
#include "terrain/generators/network.h"
#include "terrain/generators/probe_fixture.h"

#include <stdlib.h>

static void a_constant_replaces_what_was_there(void **state) {
    (void)state;
    Terrain level = probe_build("open", "{'type': 'noise'}, {'type': 'constant', 'height_m': -12}");
    assert_between(probe_relief(&level).low_m, -12, -12);
    assert_between(probe_relief(&level).high_m, -12, -12);
    test_terrain_free(&level);
}

static void a_gradient_runs_its_way_and_comes_back_if_the_map_wraps(void **state) {
    (void)state;
#define EASTWARD "{'type': 'gradient', 'direction_deg': 90, 'from_m': 100, 'to_m': 910}"
    Terrain plane = probe_build("open", EASTWARD);
    Terrain wave = probe_build("wrap", EASTWARD);
    assert_height(plane, -4000, 1000, 105, 0.01);
    assert_height(plane, 1000, -3000, 605, 0.01);
    assert_height(wave, 0, 2000, 910, 0.01);
    assert_height(wave, -4000, 0, 100, 1);
    assert_height(wave, 4000, 0, 100, 1);
    test_terrain_free(&plane);
    test_terrain_free(&wave);
}

static void the_plain_shape_is_an_exact_cone(void **state) {
    (void)state;
    Terrain cone = probe_build("open", "{'type': 'shape'}");
    for (int i = 0; i < PROBE_CELLS; i++) {
        const div_t cell = div(i, PROBE_SIDE);
        const double away_m = 100 * hypot(cell.quot - 40, cell.rem - 40);
        assert_between((double)cone.fields[FIELD_HEIGHT][i] - fmax(1200 - 0.4 * away_m, 0), -1e-3,
                       1e-3);
    }
    test_terrain_free(&cone);
}

static void shapes_are_placed_and_turned_clockwise(void **state) {
    (void)state;
    Terrain ridge = probe_build("open", "{'type': 'shape', 'shape': 'ridge', 'radius_m': [500, "
                                        "3000], 'center_m': [1000, 0], 'rotation_deg': 45}");
    Terrain dome = probe_build("open", "{'type': 'shape', 'shape': 'dome', 'height_m': -400}");
    Terrain mesa =
        probe_build("wrap", "{'type': 'shape', 'shape': 'plateau', 'center_m': [4000, 0]}");
    assert_height(ridge, 2000, 1000, 1200, 0.01);
    assert_height(ridge, 2000, -1000, 0, 0);
    assert_height(dome, 0, 1500, -300, 0.01);
    assert_height(mesa, -2400, 0, 1200, 0.01);
    assert_height(mesa, 0, 0, 0, 0);
    test_terrain_free(&ridge);
    test_terrain_free(&dome);
    test_terrain_free(&mesa);
}

/* The share of cells whose slope to the east is at most this. */
static double share_gentler(const Terrain *terrain, float slope) {
    const float *height_m = terrain->fields[FIELD_HEIGHT];
    int count = 0;
    for (int i = 0; i < PROBE_CELLS; i++) {
        count += i % PROBE_SIDE == 0 || fabsf(height_m[i] - height_m[i - 1]) <= 100 * slope + 1e-3f;
    }
    return (double)count / PROBE_CELLS;
}

static void voronoi_cells_are_level_until_tilted_and_distances_never_jump(void **state) {
    (void)state;
#define CELLS_WITH(keys) probe_build("open", "{'type': 'voronoi', 'feature_m': 2000, " keys "}")
    Terrain blocks = CELLS_WITH("'tilt_deg': 0");
    Terrain slanted = CELLS_WITH("'tilt_deg': 45");
    Terrain pits = CELLS_WITH("'value': 'center', 'height_m': 1500");
    Terrain pyramids = CELLS_WITH("'value': 'border', 'height_m': 1000");
    assert_between(share_gentler(&blocks, 0), 0.6, 0.95);
    assert_between(share_gentler(&slanted, 0), 0, 0.05);
    assert_between(share_gentler(&pits, 1), 1, 1);
    assert_between(share_gentler(&pyramids, 1), 1, 1);
    assert_between(probe_relief(&pits).high_m, 1000, 2200);
    assert_between(probe_relief(&pyramids).high_m, 700, 1500);
    test_terrain_free(&blocks);
    test_terrain_free(&slanted);
    test_terrain_free(&pits);
    test_terrain_free(&pyramids);
}

static void streams_run_downhill_and_gather_into_rivers(void **state) {
    (void)state;
    Network network = network_new(40, 30, 1, 7);
    const int count = network.width * network.height;
    for (int n = 0; n < count; n++) {
        network.nodes[n].steepness = 1;
    }
    network_grow(&network, 0.5f, 0, 7);
    float drained = 0;
    float largest = 0;
    for (int n = 0; n < count; n++) {
        const Node *node = &network.nodes[n];
        assert_true(node->receiver == n ? node->level == 0
                                        : node->level > network.nodes[node->receiver].level);
        drained += node->receiver == n ? node->area : 0;
        largest = maxf(largest, node->area);
    }
    assert_between(drained, count, count);
    assert_between(largest, 45, count); /* a stream that never branched would drain 15 */
    free(network.nodes);
    free(network.reaches);
}

static void a_range_reaches_its_height_along_its_axis_and_leaves_the_plain(void **state) {
    (void)state;
    Terrain range = probe_build("open", "{'type': 'range', 'direction_deg': 90, 'width_m': 5000, "
                                        "'length_m': 12000, 'wander': 0, 'peaks': 0}");
    assert_between(probe_relief(&range).low_m, 0, 0);
    assert_between(probe_relief(&range).high_m, 850, 1080);
    for (int x = -20; x <= 20; x++) {
        const float east_m = 100 * (float)x;
        assert_height(range, east_m, 0, 700, 380);
        assert_height(range, east_m, -2000, 100, 100);
        assert_height(range, east_m, 2700, 0, 0);
    }
    test_terrain_free(&range);
}

static void a_volcano_has_its_rim_floor_and_flanks_and_gullies_only_cut(void **state) {
    (void)state;
#define VOLCANO_WITH(keys)                                                                         \
    probe_build("open",                                                                            \
                "{'type': 'volcano', 'roughness': 0, 'cones': 0, 'crater_radius_m': 600, " keys    \
                "}")
    Terrain strato = VOLCANO_WITH("'gullies': 0");
    Terrain shield = VOLCANO_WITH("'gullies': 0, 'flanks': 'shield'");
    Terrain cut = VOLCANO_WITH("'gullies': 1");
    assert_height(strato, 600, 0, 1100, 0.1);
    assert_height(strato, 0, 0, 930, 0.1);
    assert_height(strato, 0, 300, 930, 0.1);
    assert_height(strato, 0, 3800, 0, 0.1);
    assert_between(probe_height_m(&strato, 1400, 0), 300, 600); /* a straight flank has 825 */
    assert_between(probe_height_m(&shield, 1400, 0), 830, 1000);
    for (int i = 0; i < PROBE_CELLS; i++) {
        assert_between(cut.fields[FIELD_HEIGHT][i], 0, strato.fields[FIELD_HEIGHT][i] + 0.01f);
    }
    assert_between(test_greatest_change(&strato, &cut), 80, 600);
    test_terrain_free(&strato);
    test_terrain_free(&shield);
    test_terrain_free(&cut);
}

static int pits_count(const Terrain *terrain, float under_m) {
    int count = 0;
    for (int i = 0; i < grid_cells(terrain->grid); i++) {
        const div_t cell = div(i, terrain->grid.width);
        const float *height_m = terrain->fields[FIELD_HEIGHT];
        bool lowest = height_m[i] < under_m;
        for (int n = 0; n < 9; n++) {
            lowest &=
                height_m[i] <=
                height_m[grid_index(terrain->grid, cell.rem + n % 3 - 1, cell.quot + n / 3 - 1)];
        }
        count += lowest;
    }
    return count;
}

static Terrain craters_of(int diameter_m, const char *keys) {
    return test_terrain_build("{'size': 200, 'base_size': 0, 'edges': 'wrap', 'layers': [{'type': "
                              "'craters', 'largest_m': %d, 'smallest_m': %d, 'density': 0.3, %s}]}",
                              diameter_m, diameter_m, keys);
}

/* Overlapping bowls that merely added up would be twice as deep. */
static void craters_have_bowls_and_rims_that_wear_and_overprint(void **state) {
    (void)state;
    Terrain fresh = craters_of(500, "'age': 0");
    Terrain worn = craters_of(500, "'age': 1");
    assert_between(probe_relief(&fresh).low_m, -125, -70);
    assert_between(probe_relief(&fresh).high_m, 20, 70);
    assert_between(pits_count(&fresh, -50), 35, 65); /* 0.3 of (8000 / 625)² */
    assert_between(pits_count(&worn, -50), 1, pits_count(&fresh, -50) / 3.0);
    test_terrain_free(&fresh);
    test_terrain_free(&worn);
}

static void a_large_crater_has_a_peak_on_its_floor(void **state) {
    (void)state;
    Terrain simple = craters_of(1500, "'age': 0, 'complex_m': 5000");
    Terrain peaked = craters_of(1500, "'age': 0, 'complex_m': 1000");
    double rise = 0;
    int count = 0;
    for (int i = 0; i < grid_cells(simple.grid); i++) {
        if (simple.fields[FIELD_HEIGHT][i] < -217 && simple.fields[FIELD_HEIGHT][i] > -220) {
            rise += (double)peaked.fields[FIELD_HEIGHT][i];
            count++;
        }
    }
    assert_between(rise / count, -120, 30); /* the floor is at -165 */
    test_terrain_free(&simple);
    test_terrain_free(&peaked);
}

static const char *const ROUGH_LAYERS[] = {
    "'noise', 'noise': 'simplex'",
    "'noise', 'noise': 'billow'",
    "'noise', 'noise': 'worley'",
    "'noise', 'noise': 'swiss'",
    "'noise', 'noise': 'jordan', 'feature_m': 1500",
    "'voronoi', 'value': 'border'",
    "'shape', 'radius_m': [2000, 15000], 'rotation_deg': 20, 'roughness': 1",
    "'range', 'center_m': [3000, 2000], 'spur_m': 300",
    "'volcano', 'center_m': [-3500, 2500], 'gully_m': 300",
    "'craters', 'density': 1",
};

static void every_generator_tiles(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(ROUGH_LAYERS); i++) {
        Terrain tile = test_terrain_build(
            "{'size': [120, 90], 'base_size': 0, 'edges': 'wrap', 'layers': [{'type': %s}]}",
            ROUGH_LAYERS[i]);
        for (int down = 0; down < 2; down++) {
            double beside_m = 0;
            for (int at = 2; at < 8; at++) {
                beside_m = fmax(beside_m,
                                fmax(test_bend_m(&tile, at, down), test_bend_m(&tile, -at, down)));
            }
            assert_between(test_bend_m(&tile, 0, down), 0, 1.3 * beside_m);
        }
        test_terrain_free(&tile);
    }
}

static void extreme_settings_stay_within_their_heights(void **state) {
    (void)state;
    static const char *const layers[] = {
        "'noise', 'noise': 'swiss', 'feature_m': 1e8, 'octaves': 24, 'gain': 1, 'lacunarity': 8",
        "'noise', 'noise': 'jordan', 'octaves': 24, 'gain': 1, 'lacunarity': 1.1, 'height_m': 300",
        "'voronoi', 'feature_m': 0.01, 'bevel_m': 0, 'tilt_deg': 80",
        "'voronoi', 'feature_m': 1e8, 'value': 'border', 'bevel_m': 0",
        "'shape', 'radius_m': [0.01, 1e8], 'top': 0.99, 'shape': 'ridge', 'roughness': 1",
        "'shape', 'center_m': [1e8, -1e8], 'radius_m': 1e8, 'roughness': 1",
        "'range', 'length_m': 1, 'width_m': 1e8, 'peaks': 1, 'wander': 1",
        "'range', 'spur_m': 1e8, 'roughness': 1",
        "'volcano', 'radius_m': [1, 1e8], 'crater_radius_m': 1e8, 'cones': 64, 'gullies': 1",
        "'volcano', 'height_m': 0, 'crater_radius_m': 0, 'crater_depth_m': 1e6, 'gully_m': 1e8",
        "'craters', 'density': 1, 'exponent': 4, 'depth': 0.5, 'age': 0, 'complex_m': 0.01",
        "'craters', 'largest_m': 1e8, 'smallest_m': 0.01, 'exponent': 0.5, 'complex_m': 1",
    };
    for (int trial = 0; trial < 2 * COUNT_OF(layers); trial++) {
        Terrain terrain =
            test_terrain_build("{'size': [45, 9], 'extent_m': [8000, 5000], 'base_size': 0, "
                               "'edges': '%s', 'layers': [{'type': %s}]}",
                               trial % 2 ? "wrap" : "closed", layers[trial / 2]);
        assert_between(probe_relief(&terrain).low_m, -2000, 2000);
        assert_between(probe_relief(&terrain).high_m, -2000, 2000);
        test_terrain_free(&terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constant_replaces_what_was_there),
        cmocka_unit_test(a_gradient_runs_its_way_and_comes_back_if_the_map_wraps),
        cmocka_unit_test(the_plain_shape_is_an_exact_cone),
        cmocka_unit_test(shapes_are_placed_and_turned_clockwise),
        cmocka_unit_test(voronoi_cells_are_level_until_tilted_and_distances_never_jump),
        cmocka_unit_test(streams_run_downhill_and_gather_into_rivers),
        cmocka_unit_test(a_range_reaches_its_height_along_its_axis_and_leaves_the_plain),
        cmocka_unit_test(a_volcano_has_its_rim_floor_and_flanks_and_gullies_only_cut),
        cmocka_unit_test(craters_have_bowls_and_rims_that_wear_and_overprint),
        cmocka_unit_test(a_large_crater_has_a_peak_on_its_floor),
        cmocka_unit_test(every_generator_tiles),
        cmocka_unit_test(extreme_settings_stay_within_their_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
