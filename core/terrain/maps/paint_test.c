/* Laws of materials, their ramps and their weights. */
#include "base/test.h"
#include "device/device_fixture.h"
#include "terrain/maps/color.h"
#include "terrain/maps/color_fixture.h"
#include "terrain/maps/weights.h"

#include <stdlib.h>

enum { WIDTH = 40, HEIGHT = 101, CELLS = WIDTH * HEIGHT, MEMORY = 4 << 20 };

static const Grid GRID = {WIDTH, HEIGHT, 50, 50, .edges = EDGES_OPEN};

typedef struct {
    float color[3][CELLS];
    float weights[MAX_WEIGHTS][CELLS];
    char names[MAX_WEIGHTS][PAINT_NAME_SIZE];
    int count;
} Painted;

/* As high as ten times the row's number. */
static float stairs(float east_m, float north_m) {
    (void)east_m;
    return 500 - north_m / 5;
}

static Painted *painted_on(Grid grid, Landform *landform, float snow_m, const char *colors) {
    TestLook look;
    test_look_read(&look, colors);
    Device *device = test_device_open(MEMORY);
    Terrain terrain = test_landform(device, grid, landform);
    terrain.has_history = snow_m > 0;
    device_fill(device, terrain.fields[FIELD_SNOW], float_bits(snow_m), CELLS);
    Painted *painted = test_calloc(1, sizeof *painted);
    float *rgb = DEVICE_NEW(device, float, 3 * CELLS);
    terrain_color(device, &terrain, &look.colors,
                  (float *[]){rgb, rgb + CELLS, rgb + CELLS + CELLS});
    device_download(device, painted->color, rgb, sizeof painted->color);
    const WeightNames known = weights_names(&look.colors);
    float *planes[MAX_WEIGHTS];
    weights_make(device, &terrain, &look.colors, 0, known.count, planes);
    for (; painted->count < known.count; painted->count++) {
        const int k = painted->count;
        device_download(device, painted->weights[k], planes[k], sizeof painted->weights[k]);
        memcpy(painted->names[k], known.names[k], strlen(known.names[k]));
    }
    test_device_close(device);
    test_look_free(&look);
    return painted;
}

static Painted *paint_stairs(const char *colors) {
    return painted_on(GRID, stairs, 0, colors);
}

static float red_at(const Painted *painted, int height_m) {
    return painted->color[0][height_m / 10 * WIDTH + WIDTH / 2];
}

static void the_colour_is_the_sum_of_the_materials_by_weight(void **state) {
    (void)state;
    Painted *p = paint_stairs(
        "[{'name': 'a', 'color': [1, 0, 0]},"
        " {'name': 'b', 'color': [0, 1, 0], 'opacity': 0.5, 'mask': {'map': 'height', 'from': "
        "295}},"
        " {'name': 'c', 'color': [0, 0, 1], 'mask': {'map': 'height', 'from': 800, 'fade': 200}}]");
    assert_int_equal(p->count, 3);
    assert_string_equal(p->names[1], "b");
    for (int i = 0; i < 3 * CELLS; i++) {
        assert_between(p->color[i / CELLS][i % CELLS] - p->weights[i / CELLS][i % CELLS], -1e-6,
                       1e-6);
    }
    assert_between(red_at(p, 200), 1, 1);
    assert_between(red_at(p, 500), 0.5, 0.5);
    assert_between(red_at(p, 700), 0.24, 0.26);
    assert_between(red_at(p, 900), 0, 0);
    test_free(p);
}

static void weights_add_up_to_one_over_the_natural_cover(void **state) {
    (void)state;
    Grid grid = GRID;
    grid.cell_x_m = 200;
    grid.sea = (Sea){true, 1400};
    Painted *p = painted_on(
        grid, test_mountains, 0,
        "{'snow_line_m': 2400, 'materials': [{'name': 'rock', 'color': '#804020', 'opacity': 0.2},"
        " {'name': 'ash', 'color': '#202020', 'mask': {'map': 'aspect', 'from': 270}}]}");
    assert_int_equal(p->count, NATURAL_WEIGHTS + 1);
    float most[MAX_WEIGHTS] = {0};
    for (int i = 0; i < CELLS; i++) {
        float sum = 0;
        for (int k = 0; k < p->count; k++) {
            assert_between(p->weights[k][i], 0, 1);
            sum += p->weights[k][i];
            most[k] = maxf(most[k], p->weights[k][i]);
        }
        assert_between(sum, 0.999999, 1.000001);
        assert_false(p->weights[NATURAL_WEIGHTS][i] > 0 && p->weights[WEIGHT_FOREST][i] > 0);
    }
    for (int k = 0; k < p->count; k++) {
        assert_between(most[k], 0.3, 1);
    }
    test_free(p);
}

static void bare_rock_shows_where_no_material_lies(void **state) {
    (void)state;
    Painted *p = paint_stairs("[{'color': '#ffffff', 'mask': {'map': 'height', 'from': 500}}]");
    assert_int_equal(p->count, 2);
    assert_string_equal(p->names[0], "rock");
    assert_string_equal(p->names[1], "material-1");
    assert_between(p->weights[0][0], 1, 1);
    assert_between(p->weights[1][CELLS - 1], 1, 1);
    test_free(p);
}

static void a_ramp_passes_through_its_stops(void **state) {
    (void)state;
    const char *const ramps[] = {
        "[{'ramp': [[0, 0, 0], [1, 0, 0]], 'from': 200, 'to': 600}]",
        "[{'ramp': [[1, 0, 0], [0, 0, 0]], 'from': 600, 'to': 200}]",
        "[{'ramp': [[200, '#000000'], [600, '#ff0000']]}]",
        "[{'ramp': [[0, '#000000'], [0.2, '#000000'], [0.6, '#ff0000'], [1, '#ff0000']]}]"};
    for (int n = 0; n < 4; n++) {
        Painted *p = paint_stairs(ramps[n]);
        assert_between(red_at(p, 100), 0, 0.001);
        assert_between(red_at(p, 300), 0.249, 0.251);
        assert_between(red_at(p, 900), 0.999, 1);
        test_free(p);
    }
}

static void any_map_drives_a_ramp(void **state) {
    (void)state;
    Painted *p =
        paint_stairs("[{'ramp': ['#000000', '#ff0000'], 'map': 'slope', 'from': 0, 'to': 22.62}]");
    assert_between(red_at(p, 100), 0.499, 0.501);
    test_free(p);
}

#define STRATA "[{'ramp': ['#000000', '#ff0000'], 'repeat': true, 'sharpness': 1, 'from': 0, "

static void strata_repeat_bend_and_blend_when_too_thin(void **state) {
    (void)state;
    Painted *level = paint_stairs(STRATA "'to': 100}]");
    Painted *bent = paint_stairs(STRATA "'to': 100, 'jitter': 80, 'jitter_feature_m': 500}]");
    Painted *thin = paint_stairs(STRATA "'to': 0.7}]");
    int moved = 0;
    for (int height_m = 0; height_m < 1000; height_m += 100) {
        assert_between(red_at(level, height_m + 10), 0, 0.001);
        assert_between(red_at(level, height_m + 60), 0.999, 1);
        assert_between(red_at(thin, height_m + 10), 0.47, 0.53);
    }
    for (int i = 0; i < CELLS; i++) {
        moved += fabsf(bent->color[0][i] - level->color[0][i]) > 0.5f;
    }
    assert_between(moved, 0.1 * CELLS, 0.6 * CELLS);
    test_free(level);
    test_free(bent);
    test_free(thin);
}

static void snow_and_the_sea_lie_on_top(void **state) {
    (void)state;
    Grid grid = GRID;
    grid.sea = (Sea){true, 505};
    Painted *p = painted_on(
        grid, stairs, 1,
        "{'natural': false, 'materials': [{'color': '#000000'}], 'snow': [0.9, 0.9, 0.9],"
        " 'shallows': [0.5, 0, 0], 'sea': [0, 0, 0], 'clarity_m': 100}");
    assert_between(red_at(p, 600), 0.899, 0.901);
    assert_between(red_at(p, 400), 0.11, 0.13);
    assert_between(red_at(p, 0), 0.01, 0.02);
    test_free(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_colour_is_the_sum_of_the_materials_by_weight),
        cmocka_unit_test(weights_add_up_to_one_over_the_natural_cover),
        cmocka_unit_test(bare_rock_shows_where_no_material_lies),
        cmocka_unit_test(a_ramp_passes_through_its_stops),
        cmocka_unit_test(any_map_drives_a_ramp),
        cmocka_unit_test(strata_repeat_bend_and_blend_when_too_thin),
        cmocka_unit_test(snow_and_the_sea_lie_on_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
