/* What is found out about bare samples: size, depth and byte order. */
#include "io/raster_fixture.h"

enum { SIDE = 12, CELLS = SIDE * SIDE };

static int hill(int cell) {
    return 40 + 3 * (cell % SIDE) + 5 * (cell / SIDE);
}

static void assert_hill(const char *path, const ReadOptions *options, int width, int bits,
                        float scale) {
    Raster raster = example_load(path, options);
    assert_true(raster.width == width && raster.height == CELLS / width);
    assert_int_equal(raster.read_bits, bits);
    for (int i = 0; i < CELLS; i++) {
        assert_true(raster.channels[0].samples[i] == scale * (float)hill(i));
    }
    raster_free(&raster);
}

static void put_words(const char *path, int scale, bool is_big_endian) {
    uint8_t bytes[CELLS][2];
    for (int i = 0; i < CELLS; i++) {
        bytes[i][is_big_endian] = (uint8_t)(scale * hill(i));
        bytes[i][!is_big_endian] = (uint8_t)(scale * hill(i) >> 8);
    }
    scratch_put(path, bytes, sizeof bytes);
}

static void the_depth_of_a_raw_file_comes_from_its_length(void **state) {
    (void)state;
    uint8_t bytes[CELLS];
    float floats[CELLS];
    for (int i = 0; i < CELLS; i++) {
        bytes[i] = (uint8_t)hill(i);
        floats[i] = 1.37F * (float)hill(i);
    }
    const ReadOptions oblong = {.width = 2 * SIDE, .height = SIDE / 2};
    scratch_put("a.raw", bytes, sizeof bytes);
    assert_hill("a.raw", NULL, SIDE, 8, 1);
    assert_hill("a.raw", &oblong, 2 * SIDE, 8, 1);
    scratch_put("a.raw", floats, sizeof floats);
    assert_hill("a.raw", NULL, SIDE, 0, 1.37F);
    assert_hill("a.raw", &oblong, 2 * SIDE, 0, 1.37F);
    put_words("a.RAW", 7, false);
    assert_hill("a.RAW", NULL, SIDE, 16, 7);
    assert_raster_refused("a.RAW", &(ReadOptions){.width = 8, .height = 12}, "1, 2 or 4 bytes");
}

static void a_size_in_the_name_counts_if_it_fits(void **state) {
    (void)state;
    put_words("v2_24x6.r16", 7, false);
    assert_hill("v2_24x6.r16", NULL, 24, 16, 7);
    put_words("8x8km.r16", 7, false);
    assert_hill("8x8km.r16", NULL, SIDE, 16, 7);
}

static void big_endian_is_recognised_or_named(void **state) {
    (void)state;
    put_words("a.r16", 7, true);
    assert_hill("a.r16", NULL, SIDE, 16, 7);
    assert_contains(scratch_take_notices(), "big-endian");
    Raster little = example_load("a.r16", &(ReadOptions){.format = "r16"});
    assert_true(little.channels[0].samples[0] == 0x1801); /* 7 × 40 is 0x0118 */
    raster_free(&little);

    put_words("a.dat", 1, true);
    assert_hill("a.dat", &(ReadOptions){.format = "r16be"}, SIDE, 16, 1);
    put_words("a.r16", 256, false);
    assert_hill("a.r16", NULL, SIDE, 16, 256);
    assert_null(strstr(scratch_take_notices(), "big-endian"));
}

static void an_unknown_format_is_refused_with_the_known_ones(void **state) {
    (void)state;
    put_words("a.dat", 1, false);
    assert_raster_refused("a.dat", NULL, "--input-format");
    assert_raster_refused("a.dat", &(ReadOptions){.format = "r61"}, "r16be");
    assert_raster_refused("a.dat", &(ReadOptions){.format = "terrarium"}, "neither PNG nor TIFF");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_depth_of_a_raw_file_comes_from_its_length),
        scratch_test(a_size_in_the_name_counts_if_it_fits),
        scratch_test(big_endian_is_recognised_or_named),
        scratch_test(an_unknown_format_is_refused_with_the_known_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
