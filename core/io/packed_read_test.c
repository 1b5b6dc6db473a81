/* Other programs' colour PNGs: packed heights are told from pictures. */
#include "io/georeference.h"
#include "io/mosaic.h"
#include "io/packing.h"
#include "io/raster_fixture.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

enum { SIDE = 32, CELLS = SIDE * SIDE };

typedef struct {
    uint8_t rgba[CELLS][4];
} Pixels;

static const ReadOptions AS_HEIGHTS = {.as_heights = true};

static void save(const char *path, const Pixels *pixels) {
    uint8_t file[2 * sizeof *pixels];
    png_alloc_size_t size = sizeof file;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_memory(&image, file, &size, false, pixels->rgba, 0, NULL));
    scratch_put(path, file, size);
}

static double hill_m(int cell, double relief_m) {
    const int row = cell / SIDE;
    return 700 + relief_m * sin(0.21 * (cell % SIDE)) * cos(0.13 * row);
}

/* By the formulas that Mapbox and Mapzen publish. */
static Pixels pack(int packing, double relief_m) {
    Pixels pixels;
    for (int i = 0; i < CELLS; i++) {
        const double metres = hill_m(i, relief_m);
        const long number = packing == PACKING_TERRAIN_RGB ? lround((metres + 10000) * 10)
                                                           : lround((metres + 32768) * 256);
        const uint8_t rgba[] = {(uint8_t)(number >> 16), (uint8_t)(number >> 8), (uint8_t)number,
                                UINT8_MAX};
        memcpy(pixels.rgba[i], rgba, sizeof rgba);
    }
    return pixels;
}

static void both_packings_are_recognised_at_any_relief(void **state) {
    (void)state;
    for (int packing = PACKING_TERRAIN_RGB; packing <= PACKING_TERRARIUM; packing++) {
        for (int relief_m = 3; relief_m <= 3000; relief_m *= 10) {
            Pixels pixels = pack(packing, relief_m);
            pixels.rgba[0][3] = 0;
            save("a.png", &pixels);
            Raster raster = example_load("a.png", &AS_HEIGHTS);
            assert_contains(scratch_take_notices(), PACKINGS[packing].name);
            assert_true(isnan(raster.channels[0].samples[0]) && raster.read_bits == 24);
            for (int i = 1; i < CELLS; i++) {
                assert_between((double)raster.channels[0].samples[i] - hill_m(i, relief_m), -0.051,
                               0.051);
            }
            raster_free(&raster);
        }
    }
}

/* Each would be smooth ground within Earth's heights, but its bytes do not carry. */
static void pictures_are_not_taken_for_packed_heights(void **state) {
    (void)state;
    static const int REDS[][2] = {{1, 0}, {128, 0}, {120, 1}};
    for (int kind = 0; kind < 3; kind++) {
        Pixels pixels;
        for (int i = 0; i < CELLS; i++) {
            const int x = i % SIDE;
            const uint8_t rgba[] = {(uint8_t)(REDS[kind][0] + REDS[kind][1] * x / 2),
                                    (uint8_t)(90 + x), (uint8_t)(200 - 2 * x), UINT8_MAX};
            memcpy(pixels.rgba[i], rgba, sizeof rgba);
        }
        save("a.png", &pixels);
        Raster red = example_load("a.png", &AS_HEIGHTS);
        assert_contains(scratch_take_notices(), "its red channel is read");
        assert_true(red.channels[0].samples[0] == (float)REDS[kind][0]);
        raster_free(&red);
    }
}

static void options_outrank_the_look_of_the_colours(void **state) {
    (void)state;
    const Pixels pixels = pack(PACKING_TERRAIN_RGB, 300);
    save("a.png", &pixels);
    Raster picture = example_load("a.png", NULL);
    Raster green = example_load("a.png", &(ReadOptions){.as_heights = true, .channel = "g"});
    Raster rg16 =
        example_load("a.png", &(ReadOptions){.format = "rg16", .range_m = {true, 0, 655.35}});
    assert_int_equal(picture.content, RASTER_PICTURE);
    assert_true(green.channels[0].samples[5] == pixels.rgba[5][1]);
    assert_between(100 * rg16.channels[0].samples[5] - (float)(256 + pixels.rgba[5][1]), -0.01,
                   0.01);
    assert_raster_refused("a.png", &(ReadOptions){.channel = "5"}, "1 to 4");
    raster_free(&rg16);
    raster_free(&green);
    raster_free(&picture);
}

static void web_tiles_lie_in_web_mercator_and_vouch_for_each_other(void **state) {
    (void)state;
    static const char *const PATHS[] = {"map/2/3/1.png", "map/2/2/1.png"};
    const Pixels hills = pack(PACKING_TERRARIUM, 300);
    Pixels deep;
    for (int i = 0; i < CELLS; i++) {
        memcpy(deep.rgba[i], (uint8_t[]){112, 0, 0, UINT8_MAX}, 4);
    }
    save(PATHS[0], &deep);
    save(PATHS[1], &hills);
    Error error;
    Raster raster;
    assert_ok(raster_read_mosaic(PATHS, 2, &AS_HEIGHTS, &raster, &error), error);
    assert_true(raster.width == 2 * SIDE && raster.channels[0].samples[SIDE] == -4096);
    assert_int_equal(georeference_system(raster.georeference).code, 3857);
    assert_between(raster.georeference->x.origin, -0.01, 0.01);
    assert_between(raster.georeference->y.origin, 10018754.17, 10018754.18);
    assert_between(raster.cell_x_m * SIDE, 10018754.17, 10018754.18);
    raster_free(&raster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(both_packings_are_recognised_at_any_relief),
        scratch_test(pictures_are_not_taken_for_packed_heights),
        scratch_test(options_outrank_the_look_of_the_colours),
        scratch_test(web_tiles_lie_in_web_mercator_and_vouch_for_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
