/* Pictures of before, after and difference. */
#include "io/panels.h"

#include "io/raster_fixture.h"

#include <math.h>

static Raster level(int width, int height, float value) {
    Raster raster = example_raster(RASTER_VALUES, width, height);
    for (size_t i = 0; i < raster_cell_count(&raster); i++) {
        raster.channels[0].samples[i] = value;
    }
    return raster;
}

static const uint8_t *pixel_at(const Raster *panel, int x, int y) {
    return panel->pixels + 3 * ((size_t)y * (size_t)panel->width + (size_t)x);
}

static void all_free(Raster *a, Raster *b, Raster panels[PANEL_COUNT]) {
    raster_free(a);
    raster_free(b);
    for (int i = 0; i < PANEL_COUNT; i++) {
        raster_free(&panels[i]);
    }
}

static void one_changed_cell_shows_with_its_sign_however_large_the_grid(void **state) {
    (void)state;
    Raster a = level(4 * PANEL_MOST_SIDE, 40, 5);
    Raster b = level(4 * PANEL_MOST_SIDE, 40, 5);
    b.channels[0].samples[41] = 6;
    b.channels[0].samples[402] = 4;
    b.channels[0].samples[803] = NAN;
    Raster panels[PANEL_COUNT];
    Error error;
    assert_true(raster_panels(&a, &b, true, panels, &error));
    const Raster *change = &panels[PANEL_DIFFERENCE];
    assert_true(change->width == PANEL_MOST_SIDE && change->height == 10);
    assert_memory_equal(pixel_at(change, 10, 0), "\xb2\x18\x2b", 3);
    assert_memory_equal(pixel_at(change, 100, 0), "\x21\x66\xac", 3);
    assert_memory_equal(pixel_at(change, 200, 0), "\xff\x00\xff", 3);
    assert_int_equal(pixel_at(change, 300, 0)[0], pixel_at(change, 300, 0)[2]);
    all_free(&a, &b, panels);
}

static void both_sides_take_one_scale_also_in_different_shapes(void **state) {
    (void)state;
    Raster a = level(3, 1, 1);
    Raster b = level(1, 2, 2);
    a.channels[0].samples[2] = 2;
    Raster panels[PANEL_COUNT];
    Error error;
    assert_true(raster_panels(&a, &b, false, panels, &error));
    assert_memory_equal(pixel_at(&panels[PANEL_BEFORE], 2, 0), panels[PANEL_AFTER].pixels, 3);
    assert_memory_not_equal(panels[PANEL_BEFORE].pixels, panels[PANEL_AFTER].pixels, 3);
    assert_null(panels[PANEL_DIFFERENCE].pixels);
    all_free(&a, &b, panels);
}

static void a_small_picture_is_its_own_panel(void **state) {
    (void)state;
    Raster a = example_raster(RASTER_PICTURE, 9, 7);
    Raster b = example_raster(RASTER_PICTURE, 9, 7);
    Raster panels[PANEL_COUNT];
    Error error;
    assert_true(raster_panels(&a, &b, true, panels, &error));
    assert_memory_equal(panels[PANEL_AFTER].pixels, b.pixels, 3 * raster_cell_count(&b));
    all_free(&a, &b, panels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_changed_cell_shows_with_its_sign_however_large_the_grid),
        cmocka_unit_test(both_sides_take_one_scale_also_in_different_shapes),
        cmocka_unit_test(a_small_picture_is_its_own_panel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
