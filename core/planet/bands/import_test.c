/* Global height files come back where they lay, and others are refused. */
#include "base/array.h"
#include "io/georeference.h"
#include "io/raster_fixture.h"
#include "planet/catalog.h"
#include "planet/planet_fixture.h"

#include <stdlib.h>

#define IMPORT "{\"kind\": \"planet\", \"layers\": [{\"type\": \"import\", \"file\": \"a.tif\"}]}"

/* Smooth on the sphere, and unlike itself under any turn or mirror. */
static double globe_m(Vec3d up) {
    return 1000 * up.x + 600 * up.y * up.z + 300 * up.y + 450 * up.z;
}

/* Of the first sample's centre, and the steps from it. */
typedef struct {
    int width, height;
    double longitude_deg, latitude_deg, column_deg, row_deg;
    bool is_placed, is_point;
} MapShape;

static Raster map_new(MapShape shape) {
    Raster raster = example_raster(RASTER_VALUES, shape.width, shape.height);
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            raster.channels[0].samples[y * shape.width + x] =
                (float)globe_m(basis_at(shape.latitude_deg + y * shape.row_deg,
                                        shape.longitude_deg + x * shape.column_deg)
                                   .z);
        }
    }
    if (shape.is_placed) {
        const double inset = shape.is_point ? 0 : 0.5;
        Georeference place = {
            .x = {shape.longitude_deg - inset * shape.column_deg, shape.column_deg, 0},
            .y = {shape.latitude_deg - inset * shape.row_deg, 0, shape.row_deg}};
        georeference_set_system(&place, WGS84_SYSTEM, shape.is_point);
        Error error;
        assert_ok(georeference_attach(&raster, &place, &error), error);
    }
    return raster;
}

static void raster_keep(Raster raster) {
    example_save("a.tif", &raster, (Range){0});
    raster_free(&raster);
}

static double worst_error_m(void) {
    TestPlanet *test = test_planet_new(IMPORT);
    const Layout map = {.kind = LAYOUT_EQUIRECT, .width = 50, .height = 75, .blur_m = 1};
    double *z = test_planet_heights(test, map);
    double worst_m = 0;
    for (int i = 0; i < map.width * map.height; i++) {
        const Vec3d up = layout_bearing(&map, 1, i % map.width, i / map.width).direction;
        worst_m = maxd(worst_m, fabs(z[i] - globe_m(up)));
    }
    free(z);
    test_planet_free(test);
    return worst_m;
}

/* A slip of half a cell would be 20 m. */
static void a_map_lies_where_its_georeference_says(void **state) {
    (void)state;
    static const MapShape shapes[] = {
        {180, 90, -179, 89, 2, -2, false, false}, {181, 91, -180, 90, 2, -2, false, false},
        {180, 90, 1, 89, 2, -2, true, false},     {181, 91, 0, 90, 2, -2, true, true},
        {180, 91, -180, 90, 2, -2, true, false},  {180, 120, -179, 89.25, 2, -1.5, true, false}};
    for (int n = 0; n < COUNT_OF(shapes); n++) {
        raster_keep(map_new(shapes[n]));
        assert_between(worst_error_m(), 0, 4);
    }
}

static void a_void_over_the_date_line_is_filled_from_its_rim(void **state) {
    (void)state;
    const Raster raster = map_new((MapShape){180, 90, -179, 89, 2, -2, false, false});
    for (int y = 40; y < 46; y++) {
        for (int x = 177; x < 183; x++) {
            raster.channels[0].samples[y * 180 + x % 180] = NAN;
        }
    }
    raster_keep(raster);
    assert_between(worst_error_m(), 0, 60);
}

static void a_cube_map_comes_back_with_its_sea(void **state) {
    (void)state;
    enum { SIDE = 21 };
    Raster raster = example_raster(RASTER_VALUES, SIDE, CUBE_FACES * SIDE);
    raster.has_sea = true;
    raster.sea_m = 120;
    example_save("a.tif", &raster, (Range){0});
    TestPlanet *test = test_planet_new(IMPORT);
    double *z = test_planet_heights(test, layout_of_cube(test->planet.device, SIDE, 0));
    for (int i = 0; i < CUBE_FACES * SIDE * SIDE; i++) {
        assert_between(z[i] - (double)raster.channels[0].samples[i], -1e-6, 1e-6);
    }
    assert_true(test->planet.sea.present && test->planet.sea.level_m == 120);
    free(z);
    test_planet_free(test);
    raster_free(&raster);
}

static void rough_ground_is_rugged_and_an_even_slope_is_not(void **state) {
    (void)state;
    const Raster raster = map_new((MapShape){180, 90, -179, 89, 2, -2, false, false});
    for (int i = 0; i < 180 * 45; i++) {
        raster.channels[0].samples[i] += (float)(i * i % 7) * 600;
    }
    raster_keep(raster);
    TestPlanet *test = test_planet_new(IMPORT);
    float *rugged = test_planet_shape(
        test, (Layout){.kind = LAYOUT_EQUIRECT, .width = 1, .height = 2}, SHAPE_RUGGED);
    assert_between(rugged[0], 0.5, 1);
    assert_between(rugged[1], 0, 0.05);
    free(rugged);
    test_planet_free(test);
}

static void assert_refused(Raster raster, const char *reason) {
    raster_keep(raster);
    Preset preset = {0};
    Body body;
    Error error;
    assert_ok(draft_parse(&preset.draft, "test", IMPORT, &error), error);
    assert_false(planet_resolve(&preset, &body, &error));
    assert_contains(error.message, reason);
    preset_free(&preset);
}

static void what_is_not_global_is_refused(void **state) {
    (void)state;
    assert_refused(example_raster(RASTER_VALUES, 40, 40), "a.tif: is 40 x 40");
    assert_refused(map_new((MapShape){180, 90, 0.5, 44.5, 1, -1, true, false}),
                   "spans 180 degrees");
    assert_refused(map_new((MapShape){180, 60, -179, 59, 2, -2, true, false}),
                   "latitudes -59 to 59");
    for (int height = 20; height <= 240; height += 220) {
        Raster region = example_raster(RASTER_VALUES, 40, height);
        example_place(&region, false);
        assert_refused(region, "a.tif: is");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_map_lies_where_its_georeference_says),
        scratch_test(a_void_over_the_date_line_is_filled_from_its_rim),
        scratch_test(a_cube_map_comes_back_with_its_sea),
        scratch_test(rough_ground_is_rugged_and_an_even_slope_is_not),
        scratch_test(what_is_not_global_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
