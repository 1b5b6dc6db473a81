/* What fill, breach and sea promise. */
#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/graph.h"
#include "terrain/shaping/shore.h"
#include "terrain/terrain_fixture.h"

#include <stdlib.h>

enum { SIDE = 64, CELLS = SIDE * SIDE };

#define HILLS "{'type': 'noise', 'feature_m': 2000}"

static Terrain build(const char *layers) {
    return test_terrain_build("{'size': %d, 'base_size': 0, 'layers': [%s]}", SIDE, layers);
}

/* Cells with no lower neighbour, other than on an open edge. */
static int pit_count(const Terrain *terrain) {
    const Graph graph = {terrain->grid};
    const float *z = terrain->fields[FIELD_HEIGHT];
    int count = 0;
    for (int i = 0; i < graph_cells(graph); i++) {
        const Cell c = graph_cell(graph, i);
        bool drains = graph_borders_outside(graph, c);
        for (int link = 0; link < GRAPH_LINKS; link++) {
            drains |= z[graph_neighbour_or_self(graph, c, link)] < z[i];
        }
        count += !drains;
    }
    return count;
}

static void after_fill_or_breach_every_cell_has_a_way_down(void **state) {
    (void)state;
    static const char *const edges[] = {"open", "closed", "wrap"};
    static const char *const grounds[] = {HILLS, "{'type': 'constant', 'height_m': 4095.99}"};
    for (int trial = 0; trial < 12; trial++) {
        Terrain drained = test_terrain_build(
            "{'size': [50, 37], 'base_size': 20, 'edges': '%s', 'layers': [%s, {'type': '%s', "
            "'grade': 0}]}",
            edges[trial % 3], grounds[trial / 6], trial % 2 ? "fill" : "breach");
        assert_int_equal(pit_count(&drained), trial % 3 != 0); /* else the lowest is the outlet */
        test_terrain_free(&drained);
    }
}

static void fill_only_raises_and_books_it_as_sediment(void **state) {
    (void)state;
    Terrain hills = build(HILLS);
    Terrain full = build(HILLS ", {'type': 'fill'}");
    Terrain partly = build(HILLS ", {'type': 'fill', 'depth_m': 30}");
    assert_between(test_greatest_change(&hills, &full), 100, 1000);
    for (int i = 0; i < CELLS; i++) {
        const float laid_m = full.fields[FIELD_HEIGHT][i] - hills.fields[FIELD_HEIGHT][i];
        assert_between(full.fields[FIELD_SEDIMENT][i], laid_m, laid_m);
        assert_between(partly.fields[FIELD_SEDIMENT][i], laid_m <= 30 ? laid_m : 0,
                       laid_m < 60.01f ? 30.001 : 0);
    }
    test_terrain_free(&hills);
    test_terrain_free(&full);
    test_terrain_free(&partly);
}

static void breach_only_cuts_and_leaves_no_slot(void **state) {
    (void)state;
    Terrain hills = build(HILLS);
    Terrain cut = build(HILLS ", {'type': 'breach', 'bank_deg': 15}");
    const float *wear_m = cut.fields[FIELD_WEAR];
    const double deepest_m = test_greatest_change(&hills, &cut);
    assert_between(deepest_m, 100, 1000);
    for (int i = 0; i < CELLS; i++) {
        assert_between(hills.fields[FIELD_HEIGHT][i] - cut.fields[FIELD_HEIGHT][i] - wear_m[i],
                       -1e-3, 1e-3);
        if (i % SIDE > 0 && i % SIDE < SIDE - 1) {
            assert_between(wear_m[i] - maxf(wear_m[i - 1], wear_m[i + 1]), -1000, deepest_m / 3);
        }
    }
    test_terrain_free(&hills);
    test_terrain_free(&cut);
}

static void the_shore_of_a_cone_is_as_far_as_its_circle(void **state) {
    (void)state;
    const Grid grid = {SIDE, SIDE, 10, 14, EDGES_OPEN, {true, 100}};
    float height_m[CELLS];
    for (int i = 0; i < CELLS; i++) {
        const int row = i / SIDE;
        height_m[i] = 300 - vec3_length(grid_place(grid, (float)(i % SIDE), (float)row, 0));
    }
    Device *device = test_device_open(1 << 20);
    float *found = DEVICE_NEW(device, float, CELLS);
    shore_distance(device, found, test_upload(device, height_m, sizeof height_m), grid, 250);
    float *distance_m = test_download(device, found, sizeof height_m);
    for (int i = 0; i < CELLS; i++) {
        assert_between(distance_m[i] - maxf(height_m[i] - 100, -250), -3, 3); /* a quarter cell */
    }
    free(distance_m);
    test_device_close(device);
}

static void the_sea_floods_its_share_at_the_same_level_on_every_size(void **state) {
    (void)state;
#define FLOODED                                                                                    \
    "{'size': %d, 'base_size': 64, 'layers': [" HILLS ", {'type': 'sea', 'share': 0.4,"            \
    "'retreat_m': 0, 'beach_m': 0, 'shelf_m': 0}]}"
    Terrain base = test_terrain_build(FLOODED, SIDE);
    Terrain fine = test_terrain_build(FLOODED, 100);
    int wet = 0;
    for (int i = 0; i < CELLS; i++) {
        wet += base.fields[FIELD_HEIGHT][i] < grid_sea_m(base.grid);
    }
    assert_between(wet, 0.399 * CELLS, 0.401 * CELLS);
    assert_between(grid_sea_m(fine.grid) - grid_sea_m(base.grid), 0, 0);
    test_terrain_free(&base);
    test_terrain_free(&fine);
}

static void waves_cut_a_slope_back_to_a_cliff_over_a_shelf(void **state) {
    (void)state;
#define SHORE "{'type': 'gradient', 'from_m': -1000, 'to_m': 1000}"
    Terrain slope = build(SHORE);
    Terrain coast = build(SHORE ", {'type': 'sea', 'level_m': 0, 'retreat_m': 800, 'cliff_deg': 80,"
                                "'shelf_m': 1500, 'shelf_depth_m': 20, 'feature_m': 2000}");
    const float *z = coast.fields[FIELD_HEIGHT];
    float cliffs_m = 0;
    for (int x = 0; x < SIDE; x++) {
        int y = 0;
        while (z[(y + 1) * SIDE + x] > 0) {
            y++;
        }
        cliffs_m += z[(y - 1) * SIDE + x] / SIDE;
        assert_between(z[(y + 4) * SIDE + x], -30, -3);
        assert_between(z[x] - slope.fields[FIELD_HEIGHT][x], 0, 0);
    }
    assert_between(cliffs_m, 120, 400); /* the slope alone is under 63 m there */
    test_terrain_free(&slope);
    test_terrain_free(&coast);
}

static void the_sea_leaves_ground_far_above_it_and_digs_no_trench_without_a_shelf(void **state) {
    (void)state;
    Terrain hills = build(HILLS);
    Terrain dry = build(HILLS ", {'type': 'sea', 'level_m': -9000}");
    Terrain steep = build(HILLS ", {'type': 'sea', 'shelf_m': 0, 'retreat_m': 0}");
    assert_between(test_greatest_change(&hills, &dry), 0, 0);
    assert_between(test_greatest_change(&hills, &steep), 1, 100);
    test_terrain_free(&hills);
    test_terrain_free(&dry);
    test_terrain_free(&steep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_fill_or_breach_every_cell_has_a_way_down),
        cmocka_unit_test(fill_only_raises_and_books_it_as_sediment),
        cmocka_unit_test(breach_only_cuts_and_leaves_no_slot),
        cmocka_unit_test(the_shore_of_a_cone_is_as_far_as_its_circle),
        cmocka_unit_test(the_sea_floods_its_share_at_the_same_level_on_every_size),
        cmocka_unit_test(waves_cut_a_slope_back_to_a_cliff_over_a_shelf),
        cmocka_unit_test(the_sea_leaves_ground_far_above_it_and_digs_no_trench_without_a_shelf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
