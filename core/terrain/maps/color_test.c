/* Laws of the colour map. Each test paints one material pure red and the rest black, so that the
 * red plane shows where that material lies. */
#include "terrain/maps/color.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "terrain/maps/color_fixture.h"
#include "terrain/maps/material.h"

#include <stdlib.h>

enum { SIDE = 96, CELLS = SIDE * SIDE, MEMORY = 16 << 20 };

static const Grid GRID = {SIDE, SIDE, 60, 60, .edges = EDGES_OPEN};

typedef struct {
    Landform *landform;
    Field field; /* with a depth, the terrain has a history and this field is that deep */
    float depth_m;
} Land;

static float *paint(Land land, const Colors *colors) {
    Device *device = test_device_open(MEMORY);
    Terrain terrain = test_landform(device, GRID, land.landform);
    if (land.depth_m > 0) {
        terrain.has_history = true;
        device_fill(device, terrain.fields[land.field], float_bits(land.depth_m), CELLS);
    }
    float *red = DEVICE_NEW(device, float, 3 * CELLS);
    float *green = red + CELLS;
    terrain_color(device, &terrain, colors, (float *[]){red, green, green + CELLS});
    float *planes = test_download(device, red, sizeof(float) * 3 * CELLS);
    test_device_close(device);
    return planes;
}

/* About the share of rows `first` to before `end` that the material at `offset` covers. */
static float share(Land land, const char *json, size_t offset, int first, int end) {
    Colors colors = test_colors(json);
    float *tints[] = {colors.rock,   colors.scree, colors.meadow, colors.heath,
                      colors.forest, colors.snow,  colors.water};
    for (int k = 0; k < (int)COUNT_OF(tints); k++) {
        tints[k][0] = (char *)tints[k] == (char *)&colors + offset ? 0.5f : 0;
    }
    float *red = paint(land, &colors);
    float sum = 0;
    for (int i = first * SIDE; i < end * SIDE; i++) {
        sum += 2 * red[i];
    }
    free(red);
    return sum / (float)((end - first) * SIDE);
}

#define SHARE_IN(land, json, material, first, end)                                                 \
    share(land, json, offsetof(Colors, material), first, end)
#define SHARE(land, json, material) SHARE_IN(land, json, material, 0, SIDE)

/* From 4000 m in the north down to 0. */
static float ramp(float east_m, float north_m) {
    (void)east_m;
    return 2000 + 0.5f * north_m;
}

static float sunken_ramp(float east_m, float north_m) {
    return ramp(east_m, north_m) - 6000;
}

static float hills(float east_m, float north_m) {
    return 0.1f * test_mountains(east_m, north_m);
}

static float wall(float east_m, float north_m) {
    (void)north_m;
    return 1.8f * east_m;
}

static float roof(float east_m, float north_m) {
    (void)east_m;
    return 3000 - 0.5f * fabsf(north_m);
}

static float bowl(float east_m, float north_m) {
    return 0.1f * minf(length2(east_m, north_m), 2000);
}

static float valley(float east_m, float north_m) {
    return 0.2f * fabsf(east_m - 30) + 0.05f * north_m;
}

static float half_void(float east_m, float north_m) {
    return north_m > 0 ? NAN : hills(east_m, north_m);
}

static void forest_lies_low_and_snow_high(void **state) {
    (void)state;
    const Land lands[] = {{.landform = ramp}, {.landform = sunken_ramp}};
    for (int n = 0; n < 2; n++) {
        assert_between(SHARE_IN(lands[n], "{}", snow, 0, 10), 0.8, 1.001);
        assert_between(SHARE_IN(lands[n], "{}", snow, SIDE / 2, SIDE), 0, 0.001);
        assert_between(SHARE_IN(lands[n], "{}", forest, 0, SIDE / 3), 0, 0.001);
        assert_between(SHARE_IN(lands[n], "{}", forest, SIDE - 15, SIDE), 0.4, 1.1);
    }
}

static void low_hills_have_no_snow_unless_asked(void **state) {
    (void)state;
    const Land land = {.landform = hills};
    assert_between(SHARE(land, "{}", snow), 0, 0);
    assert_between(SHARE(land, "{}", rock), 0, 0.01);
    assert_between(SHARE(land, "{\"snow_line_m\": -500, \"woods\": 0}", snow), 0.95, 1.001);
    assert_between(SHARE(land, "{\"woods\": 0}", forest), 0, 0.01);
}

static void cliffs_are_bare(void **state) {
    (void)state;
    const Land land = {.landform = wall};
    assert_between(SHARE(land, "{\"snow_line_m\": 1e5}", rock), 0.8, 1.2);
    assert_between(SHARE(land, "{\"snow_line_m\": 1e5, \"cliff_deg\": 80}", rock), 0, 0.1);
}

static void snow_lasts_lower_on_north_faces(void **state) {
    (void)state;
    const Land land = {.landform = roof};
    const float north = SHARE_IN(land, "{\"snow_line_m\": 2400}", snow, 0, SIDE / 2);
    const float south = SHARE_IN(land, "{\"snow_line_m\": 2400}", snow, SIDE / 2, SIDE);
    assert_between(north - south, 0.08, 0.5);
}

static void simulated_snow_shows_below_the_line(void **state) {
    (void)state;
    const Land land = {hills, FIELD_SNOW, 2};
    assert_between(SHARE(land, "{\"woods\": 0, \"lakes\": false}", snow), 0.95, 1.001);
}

static void simulated_hollows_hold_lakes(void **state) {
    (void)state;
    const Land land = {bowl, FIELD_SEDIMENT, 1};
    const float disc = MATH_PI * 2000 * 2000 / (CELLS * GRID.cell_x_m * GRID.cell_y_m);
    assert_between(SHARE(land, "{\"streams\": 0}", water), 0.93f * disc, 1.02f * disc);
    assert_between(SHARE(land, "{\"streams\": 0, \"lakes\": false}", water), 0, 0);
    assert_between(SHARE((Land){.landform = bowl}, "{\"streams\": 0}", water), 0, 0);
}

static void streams_widen_downhill(void **state) {
    (void)state;
    const Land land = {.landform = valley};
    const float upper = SHARE_IN(land, "{\"streams\": 3}", water, 0, 10);
    const float lower = SHARE_IN(land, "{\"streams\": 3}", water, SIDE - 10, SIDE);
    assert_between(lower, 2 * upper + 0.004f, 0.04);
}

static void albedo_is_physical_and_no_data_is_grey(void **state) {
    (void)state;
    const Colors colors = test_colors("{}");
    float *planes = paint((Land){.landform = test_mountains}, &colors);
    for (int i = 0; i < 3 * CELLS; i++) {
        assert_between(planes[i], 0.002, 0.9);
    }
    free(planes);
    planes = paint((Land){.landform = half_void}, &colors);
    for (int i = 0; i < 3 * CELLS; i++) {
        assert_int_equal(planes[i] == NO_DATA_ALBEDO, i % CELLS < CELLS / 2);
    }
    free(planes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(forest_lies_low_and_snow_high),
                                       cmocka_unit_test(low_hills_have_no_snow_unless_asked),
                                       cmocka_unit_test(cliffs_are_bare),
                                       cmocka_unit_test(snow_lasts_lower_on_north_faces),
                                       cmocka_unit_test(simulated_snow_shows_below_the_line),
                                       cmocka_unit_test(simulated_hollows_hold_lakes),
                                       cmocka_unit_test(streams_widen_downhill),
                                       cmocka_unit_test(albedo_is_physical_and_no_data_is_grey)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
