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

static void a_huge_claimed_size_is_refused(void **state) {
    (void)state;
    float sample = 0;
    MemoryTiff file;
    assert_true(memory_tiff_create(&file, 1024));
    TIFFSetField(file.tiff, TIFFTAG_IMAGEWIDTH, 500000);
    TIFFSetField(file.tiff, TIFFTAG_IMAGELENGTH, 400000);
    TIFFSetField(file.tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(file.tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    TIFFWriteRawStrip(file.tiff, 0, &sample, sizeof sample);
    TIFFFlush(file.tiff);
    scratch_put("a.tif", file.bytes.data, file.bytes.size);
    memory_tiff_close(&file);
    assert_raster_refused("a.tif", NULL, "500000x400000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_resized_grid_covers_the_same_ground),
        scratch_test(a_grid_that_lies_nowhere_keeps_its_cell_size),
        scratch_test(south_up_is_turned_north_up),
        scratch_test(degrees_become_metres_at_the_centre_latitude),
        scratch_test(feet_become_metres_once),
        scratch_test(a_huge_claimed_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
