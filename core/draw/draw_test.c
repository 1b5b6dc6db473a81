/* Laws of shapes, text, scales and legends. */
#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "draw/font.h"
#include "draw/legend.h"
#include "draw/text.h"

#include <stdlib.h>

static const Ink WHITE = {{1, 1, 1}, 1};

typedef struct {
    Device *device;
    Print print;
} Board;

static Board board_new(int width, int height) {
    Device *device = test_device_open(1 << 23);
    return (Board){device, {device_alloc_zeros(device, 3 * width * height), width, height}};
}

/* The caller frees the pixels. */
static Print board_end(Board board) {
    Print print = board.print;
    print.pixels = test_download(board.device, print.pixels,
                                 sizeof(Vec3) * (size_t)(print.width * print.height));
    test_device_close(board.device);
    return print;
}

typedef struct {
    float ink;
    int left, top, right, bottom; /* the last two lie just past it */
} Stain;

static Stain stain_of(Board board) {
    const Print print = board_end(board);
    Stain stain = {.left = print.width, .top = print.height};
    for (int i = 0; i < print.width * print.height; i++) {
        assert_between(print.pixels[i].y, 0, 1);
        if (print.pixels[i].y > 0) {
            const int x = i % print.width;
            const int y = i / print.width;
            stain = (Stain){stain.ink + print.pixels[i].y, mini(stain.left, x), mini(stain.top, y),
                            maxi(stain.right, x + 1), maxi(stain.bottom, y + 1)};
        }
    }
    free(print.pixels);
    return stain;
}

static void dash_draw(Board board, Dash dash, float width) {
    draw_strokes(board.device, board.print,
                 &(Strokes){.dashes = {dash}, .count = 1, .width = width, .ink = WHITE});
}

static void a_shape_lays_as_much_ink_as_its_area(void **state) {
    (void)state;
    const float widths[] = {0.4f, 1, 3.5f};
    for (int k = 0; k < COUNT_OF(widths); k++) {
        const Board board = board_new(100, 80);
        dash_draw(board, (Dash){{10.3f, 10}, {90.3f, 70}}, widths[k]);
        const float area = 100 * widths[k] + 0.25f * MATH_PI * widths[k] * widths[k];
        assert_between(stain_of(board).ink / area, 0.97, 1.03);
    }
    const Board board = board_new(60, 40);
    draw_box(board.device, board.print, (Rect){5.25f, 4.5f, 40, 30}, 10, WHITE);
    assert_between(stain_of(board).ink - (1200 - (4 - MATH_PI) * 100), -2, 2);
}

static void what_falls_off_the_print_is_left_out(void **state) {
    (void)state;
    const Board board = board_new(8, 6);
    dash_draw(board, (Dash){{-1e9f, -50}, {1e9f, -50}}, 3);
    draw_strokes(board.device, board.print, &(Strokes){.width = 3, .ink = WHITE});
    draw_text(board.device, board.print, "far", (Dot){500, 3}, 100,
              (Lettering){.size = 9, .ink = WHITE});
    draw_box(board.device, board.print, (Rect){-100, 4, 103, 100}, 0, WHITE);
    assert_between(stain_of(board).ink, 6, 6);
}

static void every_glyph_is_its_own_and_keeps_to_its_box(void **state) {
    (void)state;
    char all[256] = "αβγδεßøØ°²³×µψ⁰¹⁴⁵⁶⁷⁸⁹⁻\x01";
    for (int c = '!'; c <= '~'; c++) {
        all[strlen(all)] = (char)c;
    }
    const char *paths[128];
    int count = 0;
    for (const char *text = all; *text; count++) {
        const Glyph glyph = glyph_take(&text);
        paths[count] = glyph.path;
        for (int k = 0; k < count; k++) {
            assert_string_not_equal(paths[k], glyph.path);
        }
        Dash dashes[GLYPH_MOST_DASHES];
        const int dash_count = glyph_trace(glyph, dashes);
        assert_between(dash_count, 1, GLYPH_MOST_DASHES);
        for (int k = 0; k < dash_count; k++) {
            assert_between(dashes[k].to.x, 0, glyph.width);
            assert_between(dashes[k].to.y, FONT_LOWEST, FONT_HIGHEST);
        }
    }
    assert_int_equal(count, 118);
}

static void text_stays_in_its_room(void **state) {
    (void)state;
    const char *const texts[] = {
        "Wj", "|{gy}| a label far too long for any of these rooms @@@@@@@@",
        "Zürich 山 \xf0\x9f\x8f\x94 \xff\x80\n and more of it, cut short \xe2\x82"};
    for (int n = 0; n < 3 * 3 * COUNT_OF(texts); n++) {
        const int halves = n / 3 % 3;
        const Lettering lettering = {.size = (float)(5 + n % 3 * 9),
                                     .ink = WHITE,
                                     .is_bold = n % 2,
                                     .align = 0.5f * (float)halves};
        const Board board = board_new(260, 70);
        const float width =
            draw_text(board.device, board.print, texts[n / 9], (Dot){130, 40}, 110, lettering);
        const Stain stain = stain_of(board);
        const float left = 130 - lettering.align * width;
        assert_between(width, n < 9 ? 5 : 70, 110);
        assert_between(stain.left, left - 1, left + 3);
        assert_between(stain.right, left + width - 2, left + width + 1);
        assert_between(stain.top, 40 - TEXT_ASCENT * lettering.size - 1, 40 - lettering.size);
        assert_between(stain.bottom, 40, 40 + TEXT_DESCENT * lettering.size + 1);
    }
    const Board board = board_new(40, 20);
    draw_text(board.device, board.print, "no room", (Dot){5, 15}, 3,
              (Lettering){.size = 10, .ink = WHITE});
    assert_between(stain_of(board).ink, 0, 0);
}

static void a_strange_character_is_one_placeholder(void **state) {
    (void)state;
    const Lettering lettering = {.size = 10, .ink = WHITE};
    const float one = text_width("\x7f", lettering);
    assert_true(one > 0);
    assert_true(text_width("ж", lettering) == one && text_width("山", lettering) == one &&
                text_width("\xf0\x9f\x8f\x94", lettering) == one &&
                text_width("\xc2", lettering) == one);
}

static void scales_run_evenly_in_lightness(void **state) {
    (void)state;
    for (ScaleName name = 0; name < SCALE_COUNT; name++) {
        const ColorScale scale = color_scale_named(name);
        float lightness[SCALE_STOPS];
        for (int i = 0; i < SCALE_STOPS; i++) {
            lightness[i] = oklab_of_linear(color_decode(scale.stops[i])).x;
        }
        const int middle = SCALE_STOPS / 2;
        const float step = (lightness[middle] - lightness[0]) / (float)middle;
        for (int i = 1; i < SCALE_STOPS; i++) {
            const float way = name >= SCALE_DIVERGING && i > middle ? -1.0f : 1.0f;
            assert_between(way * (lightness[i] - lightness[i - 1]) / step, 0.8, 1.2);
        }
    }
    const ColorScale cyclic = color_scale_named(SCALE_CYCLIC);
    assert_between(vec3_length(vec3_sub(cyclic.stops[0], cyclic.stops[SCALE_STOPS - 1])), 0, 1e-4);
}

static void assert_ticks(Axis axis, const char *expected) {
    Tick ticks[AXIS_MOST_TICKS];
    char text[256] = "";
    for (int i = 0, count = axis_ticks(axis, 7, ticks); i < count; i++) {
        text_append(text, sizeof text, "%s%s", i ? " " : "", ticks[i].label);
    }
    assert_string_equal(text, expected);
}

static void ticks_are_round_numbers(void **state) {
    (void)state;
    assert_ticks(axis_around(655, 2776, false), "1000 1500 2000 2500");
    assert_ticks(axis_around(-0.029f, 0.03f, false), "-0.03 -0.02 -0.01 0 0.01 0.02 0.03");
    assert_ticks(axis_around(240, 9e6f, true), "100 1k 10k 100k 1M 10M");
    assert_ticks(axis_around(0, 0, false), "0 0.2 0.4 0.6 0.8 1");
    assert_ticks((Axis){200, 800, true}, "200 300 400 500 600 700 800");
}

static void an_axis_holds_its_values_whatever_they_are(void **state) {
    (void)state;
    const float values[] = {-3e9f, -1, -1e-9f, 0, 1e-20f, 0.3f, 8848, 8848.001f, 1e15f};
    for (int i = 0; i < COUNT_OF(values); i++) {
        for (int j = i; j < COUNT_OF(values); j++) {
            const Axis axis = axis_around(values[i], values[j], values[i] > 0 && j % 2);
            assert_true(axis.low < axis.high);
            assert_between(axis_share(axis, values[i]), -1e-3, 1.001);
            assert_between(axis_share(axis, values[j]), -1e-3, 1.001);
            Tick ticks[AXIS_MOST_TICKS];
            assert_between(axis_ticks(axis, 7, ticks), 2, 7);
        }
    }
}

static void a_legend_keeps_to_its_corner_or_stays_away(void **state) {
    (void)state;
    Legend legend = {.title = "A title that goes on for far longer than the card is wide",
                     .unit = "m²",
                     .has_scale = true,
                     .scale = color_scale_named(SCALE_DUSK),
                     .axis = {-1.25e14f, 1e15f, false}};
    legend_add_swatch(&legend, "a name that is too long for its column", vec3_all(1));
    Board board = board_new(480, 270);
    const Rect bar = draw_legend(board.device, board.print, &legend);
    const Stain stain = stain_of(board);
    assert_true(stain.left > 0 && stain.right < 240 && stain.top > 135 && stain.bottom < 270);
    assert_between((float)stain.right - (bar.left + bar.width), bar.left - (float)stain.left,
                   bar.left - (float)stain.left);
    board = board_new(96, 54);
    draw_legend(board.device, board.print, &legend);
    assert_between(stain_of(board).ink, 0, 0);
}

static void an_accent_stands_over_its_plain_letter(void **state) {
    (void)state;
    const char *text = "Ééÿ";
    for (const char *plain = "Eey"; *plain;) {
        Dash dashes[GLYPH_MOST_DASHES];
        const Glyph letter = glyph_take(&plain);
        const Glyph glyph = glyph_take(&text);
        const int count = glyph_trace(glyph, dashes);
        assert_true(glyph.path == letter.path && glyph.width == letter.width);
        assert_between(dashes[count - 1].to.y, FONT_X_HEIGHT + 4,
                       TEXT_ASCENT * FONT_CAP_HEIGHT + 1);
    }
    assert_string_equal(text, "");
}

static void sharp_text_is_whole_pixels(void **state) {
    (void)state;
    for (int side = 1; side <= 2; side++) {
        const Lettering lettering = {.size = (float)(5 * side), .ink = WHITE, .is_sharp = true};
        const Board board = board_new(60, 20);
        const float width =
            draw_text(board.device, board.print, "Té1", (Dot){5.3f, 15.2f}, 50, lettering);
        const Stain stain = stain_of(board);
        assert_between(width, 11 * side, 11 * side);
        assert_between(stain.ink, 25 * side * side - 0.01, 25 * side * side + 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sharp_text_is_whole_pixels),
        cmocka_unit_test(an_accent_stands_over_its_plain_letter),
        cmocka_unit_test(a_shape_lays_as_much_ink_as_its_area),
        cmocka_unit_test(what_falls_off_the_print_is_left_out),
        cmocka_unit_test(every_glyph_is_its_own_and_keeps_to_its_box),
        cmocka_unit_test(text_stays_in_its_room),
        cmocka_unit_test(a_strange_character_is_one_placeholder),
        cmocka_unit_test(scales_run_evenly_in_lightness),
        cmocka_unit_test(ticks_are_round_numbers),
        cmocka_unit_test(an_axis_holds_its_values_whatever_they_are),
        cmocka_unit_test(a_legend_keeps_to_its_corner_or_stays_away)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
