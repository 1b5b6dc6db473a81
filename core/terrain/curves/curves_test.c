/* What curves promise, measured on the heights that result. */
#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "terrain/catalog.h"
#include "terrain/curves/trace.h"
#include "terrain/terrain_fixture.h"

#include <stdlib.h>

enum { SIDE = 81 }; /* cells of 100 m, with one in the middle */

#define HILLS "{'type': 'noise', 'feature_m': 2500}"
#define LEVEL "{'type': 'constant', 'height_m': 100}"
#define BENDS "[[-3500, 2000], [-1000, 2500], [0, 0], [1500, -2000], [3500, -1000]]"
#define SQUARE "[[-2000, -2000], [2000, -2000], [2000, 2000], [-2000, 2000]]"

static Terrain build(int size, const char *edges, const char *layers) {
    return test_terrain_build(
        "{'size': %d, 'base_size': %d, 'extent_m': 8100, 'edges': '%s', 'layers': [%s]}", size,
        SIDE, edges, layers);
}

/* Bilinear, which unlike a cubic takes nothing from the banks. */
static float at(const Terrain *terrain, float east_m, float north_m) {
    const Grid grid = terrain->grid;
    const float x = 0.5f * (float)(grid.width - 1) + east_m / grid.cell_x_m;
    const float y = 0.5f * (float)(grid.height - 1) - north_m / grid.cell_y_m;
    float rows[2];
    for (int row = 0; row < 2; row++) {
        rows[row] = mix(terrain->fields[FIELD_HEIGHT][grid_index(grid, (int)x, (int)y + row)],
                        terrain->fields[FIELD_HEIGHT][grid_index(grid, (int)x + 1, (int)y + row)],
                        x - floorf(x));
    }
    return mix(rows[0], rows[1], y - floorf(y));
}

/* Reads a layer's own keys as a preset does. Returns its parameters, or NULL. */
static CurveSet *curves_read(const char *type, const char *text, Error *error) {
    const LayerType *layer = catalog_layer(&TERRAIN_CATALOG, type, error);
    Json json = {0};
    cJSON *node = json_parse(&json, "test", text, strlen(text), error);
    void *params = memory_new(1, layer->params_bytes);
    if (!params_read(&json, node, "", &(ParamBinding){layer->params, params}, 1, error) ||
        !layer->check(&json, node, "layer", params, error)) {
        free(params);
        params = NULL;
    }
    cJSON_Delete(node);
    json_free(&json);
    return params;
}

static Tracing *trace_of(const char *text, float spacing_m) {
    Error error;
    CurveSet *set = curves_read("ridge", text, &error);
    assert_ok(set, error);
    Tracing *tracing = tracing_new(set, spacing_m, 8100);
    free(set);
    return tracing;
}

static void bezier_handles_draw_their_cubic(void **state) {
    (void)state;
    /* The parabola north = east² / 3000. */
    Tracing *tracing = trace_of("{\"course\": \"bezier\", \"curve\": "
                                "[[0, 0, 10], [1000, 0], [2000, 1000], [3000, 3000, 20]]}",
                                100);
    const Trace *trace = tracing->traces;
    assert_true(trace_interpolate(trace));
    for (const Station *s = trace->stations; s < trace->stations + trace->count; s++) {
        assert_between(s->north_m - s->east_m * s->east_m / 3000, -0.01, 0.01);
        assert_between(s->height_m - (10 + 10 * s->along_m / 4436.8f), -0.01, 0.01);
    }
    assert_between(trace->stations[trace->count - 1].along_m, 4436, 4437);
    free(tracing);
}

static void a_mask_is_a_range_of_the_signed_distance(void **state) {
    (void)state;
#define RAISED LEVEL ", {'type': 'clamp', 'floor_m': 200, 'mask': {'course': 'straight', 'curve': "
    Terrain ring = build(SIDE, "open", RAISED SQUARE ", 'closed': true, 'from': -550, 'to': 250}}");
    Terrain plain = build(SIDE, "open",
                          RAISED "[{'closed': true, 'points': " SQUARE "},"
                                 "[[3000, -3000], [3000, 3000]]], 'width_m': 500, 'soft_m': 0}}");
    for (int i = 0; i < SIDE * SIDE; i++) {
        const float x = 100 * (float)abs(i % SIDE - SIDE / 2) - 2000;
        const float y = 100 * (float)abs(i / SIDE - SIDE / 2) - 2000;
        const float distance_m = length2(maxf(x, 0), maxf(y, 0)) + minf(maxf(x, y), 0);
        const float expected_m = distance_m > -550 && distance_m < 250 ? 200 : 100;
        assert_between(ring.fields[FIELD_HEIGHT][i], expected_m, expected_m);
    }
    assert_true(at(&plain, 0, 0) == 200 && at(&plain, 2500, 0) == 100);
    assert_true(at(&plain, 3200, 0) == 200 && at(&plain, 3300, 0) == 100);
    test_terrain_free(&ring);
    test_terrain_free(&plain);
}

static void a_ridge_reaches_its_heights_and_a_closed_one_raises_its_inside(void **state) {
    (void)state;
#define EXACT "{'type': 'ridge', 'irregularity': 0, 'width_m': 1000, "
    Terrain hills = build(SIDE, "open", HILLS);
    Terrain crest =
        build(SIDE, "open", HILLS "," EXACT "'curve': [[-2000, 0, 2000], [2000, 0, 3000]]}");
    Terrain plateau =
        build(SIDE, "open", HILLS "," EXACT "'height_m': 70, 'closed': true, 'curve': " SQUARE "}");
    for (int step = -20; step <= 20; step++) {
        const float east_m = 100 * (float)step;
        assert_between(at(&crest, east_m, 0) - (2500 + east_m / 4), -0.01, 0.01);
        assert_between(at(&crest, east_m, 500) - at(&hills, east_m, 500), 0, 1e-3);
        assert_between(at(&plateau, east_m, 300) - at(&hills, east_m, 300), 69.99, 70.01);
    }
    test_terrain_free(&hills);
    test_terrain_free(&crest);
    test_terrain_free(&plateau);
}

static void a_valley_is_a_v_or_a_u_and_joins_round_the_spur_between_two(void **state) {
    (void)state;
#define CARVED                                                                                     \
    LEVEL ", {'type': 'valley', 'depth_m': 100, 'width_m': 2000, 'irregularity': 0, 'curve': "     \
          "[[[-4000, 0], [4000, 0]], [[3000, -4000], [3000, 4000]]], "
    Terrain v = build(SIDE, "open", CARVED "'roundness': 0, 'join_m': 0}");
    Terrain u = build(SIDE, "open", CARVED "'roundness': 1, 'join_m': 0}");
    Terrain joined = build(SIDE, "open", CARVED "'roundness': 0, 'join_m': 400}");
    assert_between(at(&v, 0, 0), -0.01, 0.01);
    assert_between(at(&v, 0, 200) / at(&v, 0, 100), 1.9, 2.1);
    assert_between(at(&u, 0, 200), 0, 1);
    assert_between(at(&u, 0, 1000), 99.99, 100);
    assert_between(at(&joined, 2500, 500) - at(&v, 0, 400), -0.01, 0.01);
    assert_between(at(&joined, 0, 500) - at(&v, 0, 500), -0.01, 0.01);
    test_terrain_free(&v);
    test_terrain_free(&u);
    test_terrain_free(&joined);
}

static void a_curve_that_leaves_a_wrapping_map_comes_back_on_the_other_side(void **state) {
    (void)state;
#define LOOP LEVEL ", {'type': 'ridge', 'irregularity': 0, 'closed': true, 'curve': "
    Terrain middle = build(SIDE, "wrap", LOOP "[[-1500, -1000], [1500, -1000], [0, 2000]]}");
    Terrain corner = build(SIDE, "wrap", LOOP "[[2500, 3000], [5500, 3000], [4000, 6000]]}");
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int there = grid_index(corner.grid, i % SIDE + 40, i / SIDE - 40);
        assert_between(corner.fields[FIELD_HEIGHT][there] - middle.fields[FIELD_HEIGHT][i], -0.01,
                       0.01);
    }
    assert_between(at(&middle, 0, 0), 599.99, 600.01);
    test_terrain_free(&middle);
    test_terrain_free(&corner);
}

/* The least and the greatest rise over run along the curve. */
typedef struct {
    float least, most;
} Grades;

static Grades grades_along(const Terrain *terrain, const char *text) {
    Tracing *tracing = trace_of(text, 200);
    const Station *stations = tracing->stations;
    Grades grades = {1e9f, -1e9f};
    for (int from = 0, to = 1; to < tracing->station_count; to++) {
        const float run_m = stations[to].along_m - stations[from].along_m;
        const float rise_m = at(terrain, stations[to].east_m, stations[to].north_m) -
                             at(terrain, stations[from].east_m, stations[from].north_m);
        if (run_m >= terrain->grid.cell_x_m) {
            grades =
                (Grades){minf(grades.least, rise_m / run_m), maxf(grades.most, rise_m / run_m)};
            from = to;
        }
    }
    free(tracing);
    return grades;
}

static void a_river_only_runs_downhill_on_every_size(void **state) {
    (void)state;
    Terrain hills = build(SIDE, "open", HILLS);
    assert_true(grades_along(&hills, "{\"curve\": " BENDS "}").most > 0.2f);
    for (int size = SIDE; size < 200; size += 60) {
        Terrain cut = build(size, "open",
                            HILLS ", {'type': 'river', 'width_m': 700, 'source_share': 0.9,"
                                  "'least_grade': 0.01, 'curve': " BENDS "}");
        assert_between(grades_along(&cut, "{\"curve\": " BENDS "}").most, -0.012, -0.008);
        test_terrain_free(&cut);
    }
    test_terrain_free(&hills);
}

static void water_follows_a_river_that_is_narrower_than_a_cell(void **state) {
    (void)state;
    Terrain cut = build(SIDE, "open", HILLS ", {'type': 'river', 'curve': " BENDS "}");
    const float *z = cut.fields[FIELD_HEIGHT];
    int x = 5;
    int y = 20;
    for (int last = -1; last != y * SIDE + x;) {
        last = y * SIDE + x;
        for (int way = 0; way < 9; way++) {
            const int next =
                grid_index(cut.grid, last % SIDE + way % 3 - 1, last / SIDE + way / 3 - 1);
            if (z[next] < z[y * SIDE + x]) {
                x = next % SIDE;
                y = next / SIDE;
            }
        }
    }
    assert_between(abs(x - 75) + abs(y - 50), 0, 2);
    test_terrain_free(&cut);
}

static void a_river_widens_and_deepens_downstream(void **state) {
    (void)state;
    Terrain cut =
        build(SIDE, "open",
              LEVEL ", {'type': 'river', 'width_m': 1000, 'depth_m': 20, 'least_grade': 0,"
                    "'irregularity': 0, 'curve': [[-3000, 0], [3000, 0]]}");
    assert_between(at(&cut, -3000, 0), 94, 95);
    assert_between(at(&cut, -3000, 300), 100, 100);
    assert_between(at(&cut, 3000, 200), 79.99, 80.01);
    test_terrain_free(&cut);
}

static void a_road_keeps_its_grade_on_every_size_and_round_a_loop(void **state) {
    (void)state;
#define ROAD HILLS ", {'type': 'road', 'width_m': 320, 'max_grade': 0.05, "
    for (int size = SIDE; size < 200; size += 60) {
        Terrain open = build(size, "open", ROAD "'curve': " BENDS "}");
        Terrain loop = build(size, "open", ROAD "'closed': true, 'curve': " SQUARE "}");
        const Grades grades[] = {grades_along(&open, "{\"curve\": " BENDS "}"),
                                 grades_along(&loop, "{\"closed\": true, \"curve\": " SQUARE "}")};
        for (int g = 0; g < COUNT_OF(grades); g++) {
            assert_between(maxf(grades[g].most, -grades[g].least), 0.04, 0.052);
        }
        test_terrain_free(&open);
        test_terrain_free(&loop);
    }
}

static void a_road_is_level_across_meets_its_heights_and_stands_on_embankments(void **state) {
    (void)state;
    Terrain road = build(SIDE, "open",
                         LEVEL ", {'type': 'road', 'width_m': 200, 'fill_deg': 45, 'curve': "
                               "[[-4000, 0], [0, 0, 400], [4000, 0]]}");
    assert_between(at(&road, 0, 0), 399.99, 400.01);
    assert_between(at(&road, 1000, 0), 299.99, 300.01);
    assert_between(at(&road, 1000, 100) - at(&road, 1000, 0), -0.01, 0.01);
    assert_between(at(&road, 1000, 200), 195, 205);
    assert_between(at(&road, 1000, 800), 100, 100);
    test_terrain_free(&road);
}

static void bad_curves_are_refused_with_the_reason(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"ridge", "{\"curve\": []}", "needs 2 points"},
        {"ridge", "{\"curve\": [[0, 0],\n[1, \"a\"]]}", "test:2: layer.curve: point 1 must be"},
        {"ridge", "{\"curve\": [[0, 0], [1, 1]], \"closed\": true}", "needs 3 points"},
        {"road", "{\"curve\": " BENDS ", \"course\": \"bezier\"}", "4, 7, 10"},
        {"road", "{\"curve\": [" BENDS ", {\"pionts\": []}]}", "curve[1]: unknown key"},
        {"river", "{\"curve\": " SQUARE ", \"closed\": true}", "cannot be closed"},
        {"river", "{\"curve\": [[0, 0, 5], [1, 1], [2, 2, 6]]}", "point 2 of curve 0 is higher"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        CurveSet *set = curves_read(cases[i][0], cases[i][1], &error);
        const bool refused = !set;
        free(set);
        assert_true(refused);
        assert_contains(error.message, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bezier_handles_draw_their_cubic),
        cmocka_unit_test(a_mask_is_a_range_of_the_signed_distance),
        cmocka_unit_test(a_ridge_reaches_its_heights_and_a_closed_one_raises_its_inside),
        cmocka_unit_test(a_valley_is_a_v_or_a_u_and_joins_round_the_spur_between_two),
        cmocka_unit_test(a_curve_that_leaves_a_wrapping_map_comes_back_on_the_other_side),
        cmocka_unit_test(a_river_only_runs_downhill_on_every_size),
        cmocka_unit_test(water_follows_a_river_that_is_narrower_than_a_cell),
        cmocka_unit_test(a_river_widens_and_deepens_downstream),
        cmocka_unit_test(a_road_keeps_its_grade_on_every_size_and_round_a_loop),
        cmocka_unit_test(a_road_is_level_across_meets_its_heights_and_stands_on_embankments),
        cmocka_unit_test(bad_curves_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
