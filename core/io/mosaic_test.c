/* Tiles cut from a raster make that raster again. */
#include "io/mosaic.h"

#include "base/array.h"
#include "io/canvas.h"
#include "io/georeference.h"
#include "io/raster_fixture.h"
#include "io/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_TILES = 300, NAME_SIZE = 32 };

typedef struct {
    char names[MOST_TILES][NAME_SIZE];
    const char *paths[MOST_TILES];
    int count;
} Tiles;

static void save_window(const char *path, const Raster *whole, Window window, bool marks_tile) {
    Error error;
    Raster tile = {.width = whole->width, .height = whole->height};
    assert_ok(raster_place_like(&tile, whole, &error), error);
    tile.width = window.width;
    tile.height = window.height;
    raster_reframe(&tile, whole->width, whole->height, window);
    for (int c = 0; c < whole->channel_count; c++) {
        float *samples = raster_add_channel(&tile, whole->channels[c].name, &error);
        for (int y = 0; y < window.height; y++) {
            memcpy(samples + y * window.width,
                   whole->channels[c].samples + (window.y + y) * whole->width + window.x,
                   sizeof(float) * (size_t)window.width);
        }
    }
    tile.tile = marks_tile ? window : (Window){0};
    tile.recipe = whole->recipe ? strdup(whole->recipe) : NULL;
    tile.has_sea = whole->has_sea;
    tile.sea_m = whole->sea_m;
    example_save(path, &tile, (Range){0});
    raster_free(&tile);
}

typedef struct {
    int columns, rows, shared;
    bool marks_tiles, names_tiles, only_exr;
} Cutting;

/* The paths run backwards, and the formats take turns. */
static void cut(const Raster *whole, Cutting cutting, Tiles *tiles) {
    static const char *const EXTENSIONS[] = {"exr", "tif", "r32"};
    const int step_x = (whole->width - cutting.shared) / cutting.columns;
    const int step_y = (whole->height - cutting.shared) / cutting.rows;
    tiles->count = cutting.columns * cutting.rows;
    for (int i = 0; i < tiles->count; i++) {
        const int x = i % cutting.columns;
        const int y = i / cutting.columns;
        snprintf(tiles->names[i], NAME_SIZE, cutting.names_tiles ? "t_x%d_y%d.%s" : "t%d-%d.%s", x,
                 y, EXTENSIONS[cutting.only_exr ? 0 : i % COUNT_OF(EXTENSIONS)]);
        tiles->paths[tiles->count - 1 - i] = tiles->names[i];
        const Window window = {x * step_x, y * step_y, step_x + cutting.shared,
                               step_y + cutting.shared};
        save_window(tiles->names[i], whole, window, cutting.marks_tiles);
    }
}

static Raster join(const char *const *paths, int count, const ReadOptions *options) {
    Error error;
    Raster raster;
    assert_ok(raster_read_mosaic(paths, count, options, &raster, &error), error);
    return raster;
}

static Raster assert_rejoins(const Raster *whole, Cutting cutting) {
    Tiles tiles;
    char hash[HASH_TEXT_SIZE];
    cut(whole, cutting, &tiles);
    raster_hash(whole, hash);
    Raster joined = join(tiles.paths, tiles.count, NULL);
    assert_raster_hash(&joined, hash);
    assert_true(joined.cell_x_m == whole->cell_x_m && joined.cell_y_m == whole->cell_y_m);
    return joined;
}

static void assert_no_mosaic(const char *a, const char *b, const char *reason) {
    Error error;
    Raster raster;
    assert_false(raster_read_mosaic((const char *[]){a, b}, 2, NULL, &raster, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, a);
    assert_contains(error.message, b);
    assert_contains(error.message, reason);
}

static void hundreds_of_placed_tiles_rejoin(void **state) {
    (void)state;
    Raster whole = example_raster(RASTER_VALUES, 41, 31);
    example_place(&whole, true);
    Raster joined = assert_rejoins(&whole, (Cutting){.columns = 20, .rows = 15, .shared = 1});
    assert_memory_equal(joined.georeference, whole.georeference, sizeof(Georeference));
    raster_free(&joined);
    raster_free(&whole);
}

static void own_tiles_rejoin_with_their_state(void **state) {
    (void)state;
    Raster whole = example_raster(RASTER_VECTORS, 13, 9);
    whole.content = RASTER_VALUES;
    strcpy(whole.channels[0].name, "Y");
    whole.cell_x_m = whole.cell_y_m = 100.0 / 3;
    whole.recipe = strdup("{\"seed\": 3}");
    whole.has_sea = true;
    whole.sea_m = 12;
    Raster joined = assert_rejoins(
        &whole,
        (Cutting){.columns = 3, .rows = 2, .shared = 1, .marks_tiles = true, .only_exr = true});
    assert_string_equal(joined.recipe, whole.recipe);
    assert_true(joined.has_sea && joined.sea_m == 12 && !joined.tile.width);
    raster_free(&joined);
    raster_free(&whole);
}

static void named_tiles_rejoin_whether_or_not_they_share_edges(void **state) {
    (void)state;
    for (int shared = 0; shared < 2; shared++) {
        /* Tiles of 5 abut and tiles of 6 share, against what their sizes suggest. */
        Raster whole = example_raster(RASTER_VALUES, 55 + shared, 10 + shared);
        Raster joined = assert_rejoins(
            &whole, (Cutting){.columns = 11, .rows = 2, .shared = shared, .names_tiles = true});
        raster_free(&joined);
        raster_free(&whole);
    }
}

static void data_beats_voids_in_any_order_and_gaps_are_voids(void **state) {
    (void)state;
    Raster whole = example_raster(RASTER_VALUES, 3, 3);
    example_place(&whole, false);
    whole.channels[0].samples[4] = NAN;
    whole.channels[0].samples[5] = 1;
    save_window("a.tif", &whole, (Window){0, 0, 3, 2}, false);
    whole.channels[0].samples[4] = 7;
    whole.channels[0].samples[5] = 2;
    save_window("b.tif", &whole, (Window){1, 1, 2, 2}, false);
    for (int first = 0; first < 2; first++) {
        const char *paths[] = {first ? "a.tif" : "b.tif", first ? "b.tif" : "a.tif"};
        Raster joined = join(paths, 2, NULL);
        const float *samples = joined.channels[0].samples;
        assert_true(samples[4] == 7 && samples[5] == 1 && isnan(samples[6]));
        assert_int_equal(raster_summarise(&joined).nodata_cells, 1);
        raster_free(&joined);
    }
    raster_free(&whole);
}

static void a_mosaic_past_the_limit_is_cropped_or_averaged(void **state) {
    (void)state;
    enum { WIDTH = 2 * RASTER_MAX_SIDE };
    Tiles tiles;
    Raster whole = example_raster(RASTER_VALUES, WIDTH, 2);
    const float *samples = whole.channels[0].samples;
    example_place(&whole, false);
    cut(&whole, (Cutting){.columns = 2, .rows = 1}, &tiles);
    Error error;
    Raster part;
    assert_false(raster_read_mosaic(tiles.paths, 2, NULL, &part, &error));
    assert_contains(error.message, "--crop");

    part = join(tiles.paths, 2, &(ReadOptions){.crop = {RASTER_MAX_SIDE - 1, 1, 2, 1}});
    assert_memory_equal(part.channels[0].samples, samples + WIDTH + RASTER_MAX_SIDE - 1,
                        2 * sizeof(float));
    assert_true(part.georeference->x.origin == 600000 + 30 * (RASTER_MAX_SIDE - 1));

    Raster reduced = join(tiles.paths, 2, &(ReadOptions){.may_reduce = true});
    const float *seam = samples + RASTER_MAX_SIDE - 1;
    const float mean = (seam[0] + seam[1] + seam[WIDTH] + seam[WIDTH + 1]) / 4;
    assert_true(reduced.width == RASTER_MAX_SIDE && reduced.cell_x_m == 60);
    assert_between(reduced.channels[0].samples[RASTER_MAX_SIDE / 2] - mean, -1e-3, 1e-3);
    raster_free(&reduced);
    raster_free(&part);
    raster_free(&whole);
}

static void tiles_that_do_not_belong_together_are_refused_by_name(void **state) {
    (void)state;
    Raster tile = example_raster(RASTER_VALUES, 4, 4);
    example_save("nowhere.tif", &tile, (Range){0});
    example_save("elsewhere.tif", &tile, (Range){0});
    example_place(&tile, false);
    example_save("a.tif", &tile, (Range){0});
    assert_no_mosaic("nowhere.tif", "elsewhere.tif", "NAME_x0_y0");
    assert_no_mosaic("a.tif", "nowhere.tif", "only the first has a georeference");

    Georeference *place = tile.georeference;
    place->x.origin += 4.5 * 30;
    example_save("b.tif", &tile, (Range){0});
    assert_no_mosaic("a.tif", "b.tif", "part of a cell");
    place->x.per_column = 31;
    example_save("b.tif", &tile, (Range){0});
    assert_no_mosaic("a.tif", "b.tif", "cells differ");
    georeference_set_system(place, (CoordinateSystem){.code = 32619, .unit = 1}, false);
    example_save("b.tif", &tile, (Range){0});
    assert_no_mosaic("a.tif", "b.tif", "systems differ");
    raster_free(&tile);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(hundreds_of_placed_tiles_rejoin),
        scratch_test(own_tiles_rejoin_with_their_state),
        scratch_test(named_tiles_rejoin_whether_or_not_they_share_edges),
        scratch_test(data_beats_voids_in_any_order_and_gaps_are_voids),
        scratch_test(a_mosaic_past_the_limit_is_cropped_or_averaged),
        scratch_test(tiles_that_do_not_belong_together_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
