/* Laws of whole pictures. */
#include "render/render.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/scene_fixture.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 48, HEIGHT = 28, PIXELS = WIDTH * HEIGHT };

static const Grid GRID = {49, 49, 200, 200, .edges = EDGES_OPEN};

/* Looking north from high over the map's southern part. */
#define CAMERA "\"camera\": {\"position_m\": [0, -4000, 3800], \"target_m\": [0, 4000, 2000]}"

typedef struct {
    uint8_t rgb[PIXELS][3];
} Picture;

static const uint8_t *render_on(Device *device, Grid grid, Landform *landform, const Colors *colors,
                                const char *members, int samples) {
    const Terrain terrain = test_landform(device, grid, landform);
    const Scene scene = test_scene(members);
    return render_terrain(device, &terrain, colors, &scene,
                          (Frame){.width = WIDTH, .height = HEIGHT, .samples = samples});
}

/* The device has only the memory that the plan asked for. */
static Picture render_in(const char *colors, Grid grid, Landform *landform, const char *members,
                         int samples) {
    TestLook look;
    test_look_read(&look, colors);
    Error error;
    Device *planner = device_open_planner();
    render_on(planner, grid, landform, &look.colors, members, samples);
    assert_ok(device_finish(planner, &error), error);
    Device *device = test_device_open(device_record(planner).used.peak_bytes);
    device_close(planner);
    Picture picture;
    device_download(device, &picture,
                    render_on(device, grid, landform, &look.colors, members, samples),
                    sizeof picture);
    test_device_close(device);
    test_look_free(&look);
    return picture;
}

static Picture render(Grid grid, Landform *landform, const char *members, int samples) {
    return render_in("{}", grid, landform, members, samples);
}

/* The mean difference in level, over some rows. */
static float difference(const Picture *a, const Picture *b, int first, int end) {
    int sum = 0;
    for (int i = first * WIDTH; i < end * WIDTH; i++) {
        sum += abs(a->rgb[i][1] - b->rgb[i][1]);
    }
    return (float)sum / (float)((end - first) * WIDTH);
}

static float brightness(const Picture *picture, int first, int end) {
    return difference(picture, &(Picture){0}, first, end);
}

static float flat(float east_m, float north_m) {
    return 0 * east_m * north_m - 30;
}

static float nothing(float east_m, float north_m) {
    return NAN * east_m * north_m;
}

static float holed(float east_m, float north_m) {
    return east_m > 1000 ? NAN : test_mountains(east_m, north_m);
}

static float ridge(float east_m, float north_m) {
    (void)north_m;
    return maxf(2000 - 0.6f * fabsf(east_m), 0);
}

static void more_samples_smooth_the_edges(void **state) {
    (void)state;
    const Picture truth = render(GRID, test_mountains, CAMERA, 40);
    const Picture one = render(GRID, test_mountains, CAMERA, 1);
    const Picture usual = render(GRID, test_mountains, CAMERA, FRAME_DEFAULT_SAMPLES);
    assert_between(difference(&usual, &truth, 0, HEIGHT), 0.01,
                   0.45f * difference(&one, &truth, 0, HEIGHT));
}

static void haze_hides_the_far_ground_before_the_near(void **state) {
    (void)state;
    const char *const near =
        "\"camera\": {\"position_m\": [0, 0, 300], \"target_m\": [0, 1000, 0]}";
    char members[2][200];
    for (int n = 0; n < 2; n++) {
        snprintf(members[n], sizeof members[n], "%s, \"air\": {\"visibility_m\": %d}", near,
                 n ? 30000 : 1000000);
    }
    const Picture clear = render(GRID, nothing, members[0], 1);
    const Picture hazy = render(GRID, nothing, members[1], 1);
    const float clear_fade = brightness(&clear, 0, 3) - brightness(&clear, HEIGHT - 3, HEIGHT);
    const float hazy_fade = brightness(&hazy, 0, 3) - brightness(&hazy, HEIGHT - 3, HEIGHT);
    assert_between(hazy_fade, clear_fade + 8, 255);
}

static void the_slope_that_faces_the_sun_is_brighter(void **state) {
    (void)state;
    const Picture picture = render(GRID, ridge, CAMERA ", \"sun\": {\"azimuth_deg\": 90}", 1);
    int east = 0;
    int west = 0;
    for (int y = HEIGHT / 2; y < HEIGHT; y++) {
        east += picture.rgb[y * WIDTH + WIDTH / 2 + 3][0];
        west += picture.rgb[y * WIDTH + WIDTH / 2 - 4][0];
    }
    assert_between(east, 1.3 * west, 1e9);
}

static void odd_terrains_have_sky_above_and_ground_below(void **state) {
    (void)state;
    const struct {
        Grid grid;
        Landform *landform;
    } cases[] = {{{1, 1, 30, 30, .edges = EDGES_OPEN}, flat},
                 {{2, 2, 0.01f, 0.01f, .edges = EDGES_WRAP}, flat},
                 {{1, 40, 300, 100, .edges = EDGES_OPEN}, test_mountains},
                 {{9, 7, 1e5f, 1e5f, .edges = EDGES_CLOSED}, test_mountains},
                 {{20, 20, 400, 400, .edges = EDGES_OPEN}, holed},
                 {{5, 5, 10, 10, .edges = EDGES_OPEN}, nothing}};
    for (int n = 0; n < (int)COUNT_OF(cases); n++) {
        const Picture picture = render(cases[n].grid, cases[n].landform, "", 1);
        const uint8_t *sky = picture.rgb[WIDTH / 2];
        assert_between(sky[2], sky[0] + 10, 250);
        assert_between(brightness(&picture, HEIGHT - 4, HEIGHT), 15, 235);
        assert_between(fabsf(brightness(&picture, HEIGHT - 4, HEIGHT) - sky[1]), 5, 255);
    }
}

static void extreme_scenes_give_a_picture(void **state) {
    (void)state;
    const char *const scenes[] = {
        "\"camera\": {\"position_m\": [1e8, -1e8, 1e8], \"target_m\": [0, 0, 0], \"fov_deg\": 0.1}",
        "\"camera\": {\"position_m\": [0, 0, -1e8], \"target_m\": [0, 1, 1e8], \"fov_deg\": 150}",
        CAMERA ", \"sun\": {\"elevation_deg\": 90, \"diameter_deg\": 30}",
        CAMERA ", \"sun\": {\"elevation_deg\": 0}, \"air\": {\"visibility_m\": 10}"};
    for (int n = 0; n < (int)COUNT_OF(scenes); n++) {
        const Picture picture = render(GRID, test_mountains, scenes[n], 1);
        assert_between(brightness(&picture, 0, HEIGHT), 10, 250);
    }
}

/* From close enough to tell trees apart. */
#define CLOSE "\"camera\": {\"position_m\": [0, -300, 200], \"target_m\": [0, 0, -30]}"

static void a_material_hides_the_trees_and_has_grain(void **state) {
    (void)state;
    const Picture woods = render_in("{'woods': 1}", GRID, flat, CLOSE, 1);
    const Picture red = render_in(
        "{'woods': 1, 'materials': [{'color': '#c02020', 'roughness': 1}]}", GRID, flat, CLOSE, 1);
    int contrast = 0;
    for (int i = 1; i < PIXELS; i++) {
        assert_between(red.rgb[i][0], 1.5 * red.rgb[i][1], 255);
        assert_between(woods.rgb[i][0], 0, woods.rgb[i][1] + 10);
        contrast += abs(red.rgb[i][0] - red.rgb[i - 1][0]);
    }
    assert_between((float)contrast / PIXELS, 3, 100);
}

static float islet(float east_m, float north_m) {
    return 600 - 0.4f * length2(east_m, north_m);
}

static void an_island_stands_alone_in_a_sea_that_reaches_the_horizon(void **state) {
    (void)state;
    const char *const colors =
        "{'sea': '#0000ff', 'shallows': '#0000ff', 'materials': [{'color': '#ff0000'}]}";
    const char *const scenes[] = {"\"camera\": {\"position_m\": [0, -3000, 400], \"heading_deg\": "
                                  "180}, \"air\": {\"visibility_m\": 1e8}",
                                  "\"air\": {\"visibility_m\": 1e8}"};
    Grid grid = GRID;
    grid.sea = (Sea){true, 0};
    int land[2] = {0};
    for (int n = 0; n < 2; n++) {
        const Picture picture = render_in(colors, grid, islet, scenes[n], 1);
        for (int i = PIXELS / 5; i < PIXELS; i++) {
            land[n] += picture.rgb[i][0] > picture.rgb[i][2] + 40;
        }
        assert_between(picture.rgb[PIXELS - 1][2], picture.rgb[PIXELS - 1][0] + 60, 255);
    }
    assert_int_equal(land[0], 0);
    assert_between(land[1], 0.05 * PIXELS, 0.5 * PIXELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_samples_smooth_the_edges),
        cmocka_unit_test(haze_hides_the_far_ground_before_the_near),
        cmocka_unit_test(the_slope_that_faces_the_sun_is_brighter),
        cmocka_unit_test(odd_terrains_have_sky_above_and_ground_below),
        cmocka_unit_test(a_material_hides_the_trees_and_has_grain),
        cmocka_unit_test(an_island_stands_alone_in_a_sea_that_reaches_the_horizon),
        cmocka_unit_test(extreme_scenes_give_a_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
