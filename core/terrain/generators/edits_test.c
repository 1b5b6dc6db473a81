/* What stamp and sculpt promise. */
#include "base/array.h"
#include "io/raster_fixture.h"
#include "terrain/generators/probe_fixture.h"
#include "terrain/generators/stroke.h"

#include <stdio.h>

#define LEVEL "{'type': 'constant', 'height_m': 100}, "

static void file_write(const char *path, int side, float (*height_m)(int x, int y)) {
    Raster raster = example_raster(RASTER_VALUES, side, side);
    raster.cell_x_m = raster.cell_y_m = 0;
    for (int i = 0; i < side * side; i++) {
        raster.channels[0].samples[i] = height_m(i % side, i / side);
    }
    example_save(path, &raster, (Range){0});
    raster_free(&raster);
}

/* Of 20 cells: it rises eastwards, and its north-west corner is void. */
static float chipped_ramp(int x, int y) {
    return x < 8 && y < 8 ? NAN : 10 * (float)x;
}

static float stripes(int x, int y) {
    return (x + y) % 3 ? 0 : 300;
}

static float tilted(int x, int y) {
    return (float)(3 * x - y);
}

static float tilted_with_tower(int x, int y) {
    return x == 70 && y == 70 ? NAN : tilted(x, y) + (x == 50 && y == 20 ? 64.0f : 0);
}

static void a_stamp_is_placed_turned_and_transparent_under_every_blend(void **state) {
    (void)state;
    static const struct {
        const char *blend;
        float high_m, low_m; /* over 155 and 25 in the file, on ground at 100 */
    } cases[] = {{"replace", 155, 25},      {"add", 255, 125}, {"subtract", -55, 75},
                 {"multiply", 15500, 2500}, {"max", 155, 100}, {"min", 100, 25}};
    file_write("ramp.exr", 20, chipped_ramp);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char layers[300];
        snprintf(layers, sizeof layers,
                 LEVEL
                 "{'type': 'stamp', 'file': 'ramp.exr', 'center_m': [1000, 500], 'size_m': 2000, "
                 "'rotation_deg': 90, 'outline': 'square', 'edge': 0, 'datum_m': 0, 'blend': '%s'}",
                 cases[i].blend);
        Terrain stamped = probe_build("open", layers);
        assert_height(stamped, 500, -100, cases[i].high_m, 0.1f);
        assert_height(stamped, 500, 1200, cases[i].low_m, 0.1f);
        assert_height(stamped, 1600, 1100, 100, 0.01);
        assert_height(stamped, -1000, 0, 100, 0);
        test_terrain_free(&stamped);
    }
}

static void a_shrunk_stamp_averages_its_file_and_fades_at_its_edge(void **state) {
    (void)state;
    file_write("stripes.exr", 500, stripes);
    Terrain stamped =
        probe_build("wrap", "{'type': 'stamp', 'file': 'stripes.exr', 'size_m': 4100, "
                            "'center_m': [4000, 0], 'rotation_deg': 17, 'datum_m': 0}");
    assert_between(probe_relief(&stamped).high_m, 99, 102);
    assert_height(stamped, -3500, 300, 100, 2);
    assert_height(stamped, 2400, 0, 55, 10);
    assert_height(stamped, 1800, 0, 0, 0);
    test_terrain_free(&stamped);
}

static void a_stamp_adds_its_heights_over_its_border(void **state) {
    (void)state;
    file_write("tilted.exr", 21, tilted);
    Terrain stamped = probe_build(
        "open", LEVEL "{'type': 'stamp', 'file': 'tilted.exr', 'size_m': 2100, 'scale': 2}");
    assert_height(stamped, 0, 0, 100, 0.01);
    assert_height(stamped, 300, 0, 118, 0.01);
    test_terrain_free(&stamped);
}

static void a_stroke_is_as_high_however_many_points_it_has(void **state) {
    (void)state;
#define STROKE(points)                                                                             \
    LEVEL "{'type': 'sculpt', 'strokes': [{'points': [" points                                     \
          "], 'radius_m': 600, 'height_m': 80, 'strength': 0.5}]}"
    Terrain plain = probe_build("wrap", STROKE("[1000, 0], [6000, 0]"));
    Terrain busy = probe_build("wrap", STROKE("[1000, 0], [1100, 0], [6000, 0], [3000, 0]"));
    assert_between(test_greatest_change(&plain, &busy), 0, 1e-3);
    assert_height(plain, 2000, 0, 140, 1e-3);
    assert_height(plain, -3000, 300, 120, 1e-3);
    assert_height(plain, 0, 0, 100, 0);
    test_terrain_free(&plain);
    test_terrain_free(&busy);
}

static void each_brush_works_on_what_the_last_left(void **state) {
    (void)state;
    Terrain sculpted = probe_build(
        "open",
        "{'type': 'gradient', 'direction_deg': 90, 'to_m': 810}, {'type': 'sculpt', 'strokes': ["
        "{'brush': 'lower', 'points': [[0, 2000], [0, -2000]], 'radius_m': 150, 'falloff': 0},"
        "{'brush': 'flatten', 'points': [[0, 2000]], 'radius_m': 900, 'falloff': 0.3},"
        "{'brush': 'flatten', 'points': [[3000, 0]], 'height_m': 7},"
        "{'brush': 'smooth', 'points': [[0, -1000]], 'radius_m': 1200}]}");
    assert_height(sculpted, 0, 500, 305, 0.01);
    assert_height(sculpted, 500, 2200, 305, 0.01);
    assert_height(sculpted, 3000, 0, 7, 0.01);
    assert_height(sculpted, 0, -1000, 367, 5);
    assert_height(sculpted, -3000, 0, 105, 0.01);
    test_terrain_free(&sculpted);
}

static void a_bad_stroke_is_refused_by_its_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[[0, 0]]", "strokes[0]: a stroke is an object"},
        {"[{\"points\": []}]", "at least one"},
        {"[{\"points\": [[0, 0]]}, {\"points\": [[0, 0], 5]}]", "strokes[1]: points[1] must be"},
        {"[{\"points\": [[0, 0]], \"radius\": 5}]", "radius_m"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Json json = {0};
        Error error;
        cJSON *list = json_parse(&json, "test", cases[i][0], strlen(cases[i][0]), &error);
        assert_ok(list, error);
        assert_false(strokes_check(&json, list, "layers[0]", &error));
        assert_contains(error.message, cases[i][1]);
        cJSON_Delete(list);
        json_free(&json);
    }
}

static void an_edit_of_one_terrain_lands_on_another(void **state) {
    (void)state;
    file_write("before.exr", PROBE_SIDE, tilted);
    file_write("after.exr", PROBE_SIDE, tilted_with_tower);
    Terrain hills = probe_build("open", "{'type': 'noise'}");
    Terrain edited = probe_build(
        "open",
        "{'type': 'noise'}, {'type': 'sculpt', 'file': 'after.exr', 'original': 'before.exr'}");
    hills.fields[FIELD_HEIGHT][20 * PROBE_SIDE + 50] += 64;
    assert_between(test_greatest_change(&hills, &edited), 0, 0);
    test_terrain_free(&hills);
    test_terrain_free(&edited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_stamp_is_placed_turned_and_transparent_under_every_blend),
        scratch_test(a_shrunk_stamp_averages_its_file_and_fades_at_its_edge),
        scratch_test(a_stamp_adds_its_heights_over_its_border),
        cmocka_unit_test(a_stroke_is_as_high_however_many_points_it_has),
        cmocka_unit_test(each_brush_works_on_what_the_last_left),
        cmocka_unit_test(a_bad_stroke_is_refused_by_its_place),
        scratch_test(an_edit_of_one_terrain_lands_on_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
