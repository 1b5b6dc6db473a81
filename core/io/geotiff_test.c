/* GeoTIFF: place, units and orientation. */
#include "io/geotiff.h"

#include "io/georeference.h"
#include "io/raster_fixture.h"

#include <stdlib.h>

enum { LAST_KEY = 16 }; /* the word at which example_place's last key starts */

/* Reads `raster` back from its tags alone, as from another program's file. */
static Raster through_tags(const Raster *raster) {
    example_save("a.tif", raster, (Range){0});
    Bytes bytes = scratch_get("a.tif");
    *(char *)memmem(bytes.data, bytes.size, "{\n", 2) = ' ';
    scratch_put("a.tif", bytes.data, bytes.size);
    free(bytes.data);
    return example_load("a.tif", NULL);
}

static void set_last_key(Raster *raster, uint16_t id, uint16_t code) {
    memcpy(raster->georeference->key_words + LAST_KEY, (uint16_t[]){id, 0, 1, code}, 4 * sizeof id);
}

static void a_resized_grid_covers_the_same_ground(void **state) {
    (void)state;
    for (int is_point = 0; is_point < 2; is_point++) {
        Error error;
        Raster source = example_raster(RASTER_VALUES, 8, 6);
        Raster finer = example_raster(RASTER_VALUES, 16, 24);
        example_place(&source, is_point);
        assert_ok(raster_place_like(&finer, &source, &error), error);
        Raster back = through_tags(&finer);
        assert_true(finer.cell_x_m == 15 && finer.cell_y_m == 5);
        assert_true(back.cell_x_m == 15 && back.cell_y_m == 5);
        assert_true(back.georeference->x.origin == 600000 + is_point * 7.5);
        assert_true(back.georeference->y.origin == 4900000 - is_point * 2.5);
        raster_free(&back);
        raster_free(&finer);
        raster_free(&source);
    }
}

static void a_grid_that_lies_nowhere_keeps_its_cell_size(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 3, 2);
    raster.cell_x_m = 0.1;
    raster.cell_y_m = 7;
    example_save("own.tif", &raster, (Range){0});
    Raster own = example_load("own.tif", NULL);
    Raster foreign = through_tags(&raster);
    assert_null(own.georeference);
    assert_true(own.cell_x_m == 0.1 && foreign.cell_x_m == 0.1 && foreign.cell_y_m == 7);
    raster_free(&foreign);
    raster_free(&own);
    raster_free(&raster);
}

static void south_up_is_turned_north_up(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 2, 3);
    example_place(&raster, true);
    raster.georeference->y = (MapAxis){.origin = 1000, .per_row = 20};
    Raster back = through_tags(&raster);
    assert_true(back.channels[0].samples[0] == raster.channels[0].samples[4]);
    assert_true(back.georeference->y.origin == 1040 && back.georeference->y.per_row == -20);
    raster_free(&back);
    raster_free(&raster);
}

static void degrees_become_metres_at_the_centre_latitude(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 2, 2);
    example_place(&raster, false);
    raster.georeference->key_words[7] = 2; /* the model is geographic */
    set_last_key(&raster, 2048, 4326);
    raster.georeference->x = (MapAxis){.origin = 10, .per_column = 1};
    raster.georeference->y = (MapAxis){.origin = 61, .per_row = -1};
    Raster back = through_tags(&raster);
    assert_between(back.cell_x_m, 55799, 55801);
    assert_between(back.cell_y_m, 111411, 111413);
    raster_free(&back);
    raster_free(&raster);
}

static void feet_become_metres_once(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 1, 1);
    raster.channels[0].samples[0] = 10000;
    example_place(&raster, false);
    set_last_key(&raster, 4099, 9002);
    strcpy(raster.georeference->text, "Zone (ft)|");
    Raster once = through_tags(&raster);
    Raster twice = through_tags(&once);
    assert_true(once.channels[0].samples[0] == 3048 && twice.channels[0].samples[0] == 3048);
    assert_between(twice.cell_x_m, 9.1439, 9.1441);
    raster_free(&twice);
    raster_free(&once);
    raster_free(&raster);
}

static void save_claim(int width, int height, int compression) {
    float sample = 0;
    MemoryTiff file;
    assert_true(memory_tiff_create(&file, 1024));
    TIFFSetField(file.tiff, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(file.tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(file.tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(file.tiff, TIFFTAG_COMPRESSION, compression);
    TIFFWriteRawStrip(file.tiff, 0, &sample, sizeof sample);
    TIFFFlush(file.tiff);
    scratch_put("a.tif", file.bytes.data, file.bytes.size);
    memory_tiff_close(&file);
}

static void a_huge_claimed_size_is_refused(void **state) {
    (void)state;
    save_claim(500000, 400000, COMPRESSION_LZW);
    assert_raster_refused("a.tif", NULL, "500000x400000");
    assert_raster_refused("a.tif", &(ReadOptions){.may_reduce = true}, "too short");
    save_claim(RASTER_MAX_SIDE, RASTER_MAX_SIDE, COMPRESSION_ADOBE_DEFLATE);
    assert_raster_refused("a.tif", NULL, "too short");
}

/* Two rows of one sample each, in strips of their own. */
static Bytes two_strips(int compression) {
    int16_t samples[] = {-5, 7};
    MemoryTiff file;
    assert_true(memory_tiff_create(&file, 1024));
    TIFFSetField(file.tiff, TIFFTAG_IMAGEWIDTH, 1);
    TIFFSetField(file.tiff, TIFFTAG_IMAGELENGTH, 2);
    TIFFSetField(file.tiff, TIFFTAG_ROWSPERSTRIP, 1);
    TIFFSetField(file.tiff, TIFFTAG_BITSPERSAMPLE, 16);
    TIFFSetField(file.tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT);
    TIFFSetField(file.tiff, TIFFTAG_COMPRESSION, compression);
    TIFFWriteEncodedStrip(file.tiff, 0, &samples[0], sizeof(int16_t));
    TIFFWriteEncodedStrip(file.tiff, 1, &samples[1], sizeof(int16_t));
    TIFFFlush(file.tiff);
    scratch_put("a.tif", file.bytes.data, file.bytes.size);
    memory_tiff_close(&file);
    return scratch_get("a.tif");
}

static void blocks_outside_the_window_are_not_decoded(void **state) {
    (void)state;
    enum { FIRST_STRIP = 8 };
    Bytes bytes = two_strips(COMPRESSION_ADOBE_DEFLATE);
    bytes.data[FIRST_STRIP] ^= 0xff;
    scratch_put("a.tif", bytes.data, bytes.size);
    assert_raster_refused("a.tif", NULL, "damaged");
    Raster second = example_load("a.tif", &(ReadOptions){.crop = {0, 1, 1, 1}});
    assert_true(second.channels[0].samples[0] == 7 && second.read_bits == 16);
    raster_free(&second);
    free(bytes.data);
}

static void strips_that_are_not_listed_are_not_taken_for_sparse(void **state) {
    (void)state;
    /* The directory's entry: tag, type, count and value. */
    const uint16_t length_entry[] = {TIFFTAG_IMAGELENGTH, TIFF_SHORT, 1, 0, 2};
    Bytes bytes = two_strips(COMPRESSION_LZW);
    uint8_t *entry = memmem(bytes.data, bytes.size, length_entry, sizeof length_entry);
    assert_non_null(entry);
    entry[sizeof length_entry - sizeof(uint16_t)] = 9;
    scratch_put("a.tif", bytes.data, bytes.size);
    assert_raster_refused("a.tif", NULL, "too few strips");
    free(bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_resized_grid_covers_the_same_ground),
        scratch_test(a_grid_that_lies_nowhere_keeps_its_cell_size),
        scratch_test(south_up_is_turned_north_up),
        scratch_test(degrees_become_metres_at_the_centre_latitude),
        scratch_test(feet_become_metres_once),
        scratch_test(a_huge_claimed_size_is_refused),
        scratch_test(blocks_outside_the_window_are_not_decoded),
        scratch_test(strips_that_are_not_listed_are_not_taken_for_sparse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
