/* Maps of a planet whose ground is known: the height A (n · direction), for a unit vector n. At an
 * angle t from n its slope is A sin t / R, and its curvature 2 A cos t / R². */
#include "planet/maps.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "planet/state_fixture.h"

#include <stdlib.h>

static const double RADIUS_M = 1e5;
static const double SWELL_M = 2e4;
static const Vec3d SUMMIT = {0.6, -0.48, 0.64};

static void swell_apply(const Stage *stage, const Sites *sites) {
    const size_t bytes = sizeof(double) * (size_t)sites->count;
    double *x = test_download(stage->device, sites->x, bytes);
    double *y = test_download(stage->device, sites->y, bytes);
    double *z = test_download(stage->device, sites->z, bytes);
    for (int i = 0; i < sites->count; i++) {
        x[i] = SWELL_M * vec3d_dot(vec3d(x[i], y[i], z[i]), SUMMIT);
    }
    device_upload(stage->device, sites->shape[SHAPE_HEIGHT], x, bytes);
    free(x);
    free(y);
    free(z);
}

static TestPlanet *swell_new(void) {
    static const Band swell = {.apply = swell_apply};
    TestPlanet *test = test_planet_new(
        "{'kind': 'planet', 'radius_m': %g, 'layers': [{'type': 'noise', 'blend': 'replace'}]}",
        RADIUS_M);
    test->planet.stages[0].band = &swell;
    return test;
}

/* The caller frees it. */
static float *map_fetch(const TestPlanet *test, const char *name, int plane, Layout layout,
                        int border, int cells) {
    Device *device = test->planet.device;
    const int mark = device_mark(device);
    MapChart chart = {.map = planet_map(name)};
    chart_allocate(device, &chart, cells);
    charts_draw(&test->planet, &chart, 1, layout, border);
    float *values = test_download(device, chart.planes[plane], sizeof(float) * (size_t)cells);
    device_release(device, mark);
    return values;
}

static void swell_check(const TestPlanet *test, Layout layout, int border, int cells) {
    enum { LATITUDE, LONGITUDE, SLOPE, ASPECT, CURVATURE, OCCLUSION, EAST, COUNT };
    static const char *const names[COUNT] = {"latitude",  "longitude", "slope", "aspect",
                                             "curvature", "occlusion", "normal"};
    float *maps[COUNT];
    for (int m = 0; m < COUNT; m++) {
        maps[m] = map_fetch(test, names[m], 0, layout, border, cells);
    }
    for (int i = 0; i < cells; i++) {
        const Basis basis = basis_at((double)maps[LATITUDE][i], (double)maps[LONGITUDE][i]);
        const Vec3d toward = vec3d_scale(basis_into(&basis, SUMMIT), SWELL_M / RADIUS_M);
        const double rise = hypot(toward.x, toward.y);
        const double upright = 1 / hypot(rise, 1);
        const double aspect = (double)maps[ASPECT][i] * PRECISE_DEGREE;
        assert_between((double)maps[SLOPE][i] - atan(rise) / PRECISE_DEGREE, -0.03, 0.03);
        assert_between(hypot(rise * sin(aspect) + toward.x, rise * cos(aspect) + toward.y), 0,
                       1e-3);
        assert_between(2 * (double)maps[EAST][i] - 1 + toward.x * upright, -1e-3, 1e-3);
        assert_between((double)maps[CURVATURE][i] * RADIUS_M - 2 * toward.z, -4e-3, 4e-3);
        assert_between((double)maps[OCCLUSION][i] - (1 + upright) / 2, -0.01, 0.01);
    }
    for (int m = 0; m < COUNT; m++) {
        free(maps[m]);
    }
}

/* It is large enough to come in several batches. */
static void slopes_are_true_at_the_poles_and_the_date_line(void **state) {
    (void)state;
    TestPlanet *test = swell_new();
    swell_check(test, (Layout){.kind = LAYOUT_EQUIRECT, .width = 288, .height = 144}, 0, 288 * 144);
    test_planet_free(test);
}

static void slopes_are_true_at_the_edges_and_corners_of_the_cube(void **state) {
    (void)state;
    enum { SIDE = 48 };
    TestPlanet *test = swell_new();
    swell_check(test, layout_of_cube(test->planet.device, SIDE, OCCLUSION_REACH), OCCLUSION_REACH,
                CUBE_FACES * SIDE * SIDE);
    test_planet_free(test);
}

typedef struct {
    const Planet *planet;
    MapChart chart;
} Draping;

static void panel_drape(void *context, const Sites *sites, int first, int count) {
    const Draping *draping = context;
    assert_int_equal(first, 0);
    chart_draw(draping->planet, &draping->chart, sites, count, TILE_SAMPLES + 2 * OCCLUSION_REACH,
               OCCLUSION_REACH);
}

static void a_batch_of_panels_gives_the_maps_that_a_sweep_does(void **state) {
    (void)state;
    enum { CELLS = TILE_SAMPLES * TILE_SAMPLES };
    TestPlanet *test = test_planet_new(
        "{'kind': 'planet', 'ocean': 0.5, 'layers': [{'type': 'noise'}, {'type': 'sea'}]}");
    Device *device = test->planet.device;
    const Layout layout = layout_of_tiles(device, &(Tile){3, 1, 0, 1}, 1, OCCLUSION_REACH);
    for (const MapType *map = PLANET_MAPS; map->name; map++) {
        Draping draping = {&test->planet, {.map = map}};
        chart_allocate(device, &draping.chart, CELLS);
        planet_sweep(&test->planet, layout, panel_drape, &draping);
        float *draped = test_download(device, draping.chart.planes[0], sizeof(float) * CELLS);
        float *swept = map_fetch(test, map->name, 0, layout, OCCLUSION_REACH, CELLS);
        assert_memory_equal(draped, swept, sizeof(float) * CELLS);
        free(draped);
        free(swept);
    }
    test_planet_free(test);
}

static void weights_add_up_to_one_and_the_sea_is_no_lake(void **state) {
    (void)state;
    enum { CELLS = 48 * 24 };
    const Layout layout = {.kind = LAYOUT_EQUIRECT, .width = 48, .height = 24};
    TestPlanet *test = test_planet_builtin("earth");
    double sums[CELLS] = {0};
    for (int p = 0; p < PLANET_MATERIALS; p++) {
        float *shares = map_fetch(test, "weights", p, layout, 0, CELLS);
        for (int i = 0; i < CELLS; i++) {
            assert_between(shares[i], 0, 1);
            sums[i] += (double)shares[i];
        }
        free(shares);
    }
    float *height_m = map_fetch(test, "height", 0, layout, 0, CELLS);
    float *water_m = map_fetch(test, "water", 0, layout, 0, CELLS);
    float *lakes_m = map_fetch(test, "lakes", 0, layout, 0, CELLS);
    int deep = 0;
    for (int i = 0; i < CELLS; i++) {
        assert_between(sums[i], 1 - 1e-5, 1 + 1e-5);
        if (height_m[i] < test->planet.sea.level_m - 2000) {
            assert_between(water_m[i] + height_m[i] - test->planet.sea.level_m, -0.01, 0.01);
            assert_between(lakes_m[i], 0, 0);
            deep++;
        }
    }
    assert_true(deep > CELLS / 4);
    free(height_m);
    free(water_m);
    free(lakes_m);
    test_planet_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slopes_are_true_at_the_poles_and_the_date_line),
        cmocka_unit_test(slopes_are_true_at_the_edges_and_corners_of_the_cube),
        cmocka_unit_test(a_batch_of_panels_gives_the_maps_that_a_sweep_does),
        cmocka_unit_test(weights_add_up_to_one_and_the_sea_is_no_lake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
