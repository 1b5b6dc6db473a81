/* Reads other programs' files in $TELLUS_TEST_DATA/heights, whose expected.tsv holds what GDAL
 * and OpenImageIO find in each. Skipped if that variable is unset. */
#include "base/array.h"
#include "io/exr_library.h"
#include "io/raster_fixture.h"
#include "io/summary.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The table's columns after the name. A dash becomes NaN. */
enum {
    WIDTH,
    HEIGHT,
    MIN,
    MAX,
    MEAN,
    TOP_LEFT,
    BOTTOM_RIGHT,
    NODATA_CELLS,
    CELL_X,
    CELL_Y,
    COLUMNS
};
enum { CUTS_PER_FILE = 12 };

typedef struct {
    char path[PATH_MAX];
    double columns[COLUMNS];
} Row;

/* Only by a build without the OpenEXR library. */
static const struct {
    const char *name_part, *reason;
} REFUSED[] = {
    {"pxr24", "PXR24"},
    {"ColorCodedLevels", "PXR24"},
    {"GrayRamps", "PXR24"},
    {"WideFloatRange", "PXR24"},
    {"b44", "B44"},
    {"dwa", "DWA"},
    {"Rec709_YC", "subsampled"},
};

static const char *reason_to_refuse(const Row *row) {
    for (int i = 0; !exr_library_read && i < COUNT_OF(REFUSED); i++) {
        if (strstr(strrchr(row->path, '/'), REFUSED[i].name_part)) {
            return REFUSED[i].reason;
        }
    }
    return NULL;
}

static void for_each_file(void (*check)(Row *row)) {
    const char *data = getenv("TELLUS_TEST_DATA");
    if (!data) {
        skip();
    }
    Row row;
    snprintf(row.path, sizeof row.path, "%s/heights/expected.tsv", data);
    Bytes table = scratch_get(row.path);
    char *lines = (char *)table.data;
    strsep(&lines, "\n");
    int checked = 0;
    while (lines && *lines) {
        char *fields = strsep(&lines, "\n");
        snprintf(row.path, sizeof row.path, "%s/heights/%s", data, strsep(&fields, "\t"));
        for (int i = 0; i < COLUMNS; i++) {
            const char *field = strsep(&fields, "\t");
            row.columns[i] = !field || strcmp(field, "-") == 0 ? (double)NAN : strtod(field, NULL);
        }
        check(&row);
        checked++;
    }
    free(table.data);
    assert_true(checked > 0);
}

static void assert_column(const Row *row, int column, double actual, double tolerance) {
    const double expected = row->columns[column];
    if (!isnan(expected) && !(fabs(actual - expected) <= tolerance * (fabs(expected) + 1e-3))) {
        fail_msg("%s: column %d is %.9g, not %.9g", row->path, column + 2, actual, expected);
    }
}

/* The table holds samples as they are stored. */
static void expect_decoded(Row *row) {
    if (strstr(row->path, "u16_scale_offset")) {
        for (int i = MIN; i <= BOTTOM_RIGHT; i++) {
            row->columns[i] = 0.1 * row->columns[i] + 100;
        }
    }
    /* GDAL 3.6 misreads this interlaced file. It is the same image as basn0g16. */
    if (strstr(row->path, "basi0g16")) {
        row->columns[MEAN] = 36969.7949;
        row->columns[BOTTOM_RIGHT] = 255;
    }
    if (strstr(row->path, "f32_southup")) {
        row->columns[TOP_LEFT] = 451.085938;
        row->columns[BOTTOM_RIGHT] = 311.054932;
    }
}

static void assert_samples(const Row *row, const Raster *raster) {
    const RasterSummary summary = raster_summarise(raster);
    const double first = raster_sample(raster, 0, 0);
    const double last = raster_sample(raster, 0, raster_cell_count(raster) - 1);
    assert_column(row, MIN, summary.min, 1e-6);
    assert_column(row, MAX, summary.max, 1e-6);
    if (strstr(row->path, "WideFloatRange")) {
        /* Its samples cancel, so both means are the rounding of sums near the largest float. */
        assert_between((summary.mean - row->columns[MEAN]) / summary.max, -1e-15, 1e-15);
    } else {
        assert_column(row, MEAN, summary.mean, 1e-6);
    }
    assert_column(row, NODATA_CELLS, (double)summary.nodata_cells, 0);
    if (!isnan(first)) {
        assert_column(row, TOP_LEFT, first, 1e-6);
    }
    if (!isnan(last)) {
        assert_column(row, BOTTOM_RIGHT, last, 1e-6);
    }
}

static void check_values(Row *row) {
    const bool has_undeclared_voids = strstr(row->path, "craterlake");
    const ReadOptions options = {
        .as_heights = true, .nodata_rule = has_undeclared_voids ? NODATA_NONE : NODATA_GUESSED};
    if (reason_to_refuse(row)) {
        assert_raster_refused(row->path, &options, reason_to_refuse(row));
        return;
    }
    expect_decoded(row);
    Raster raster = example_load(row->path, &options);
    assert_column(row, WIDTH, raster.width, 0);
    assert_column(row, HEIGHT, raster.height, 0);
    assert_column(row, CELL_X, raster.cell_x_m, 1e-5);
    assert_column(row, CELL_Y, raster.cell_y_m, 1e-5);
    assert_int_equal(raster.content, RASTER_VALUES);
    assert_samples(row, &raster);
    raster_free(&raster);
}

/* The window is off centre, so that rows counted from the wrong edge would show. */
static void check_window(Row *row) {
    ReadOptions options = {.as_heights = true};
    if (reason_to_refuse(row)) {
        return;
    }
    Raster whole = example_load(row->path, &options);
    const Window crop = {whole.width / 3, whole.height / 5, (whole.width + 1) / 2,
                         (whole.height + 1) / 2};
    options.crop = crop;
    Raster part = example_load(row->path, &options);
    assert_true(part.width == crop.width && part.height == crop.height);
    for (int y = 0; y < crop.height; y++) {
        if (memcmp(part.channels[0].samples + y * crop.width,
                   whole.channels[0].samples + (crop.y + y) * whole.width + crop.x,
                   sizeof(float) * (size_t)crop.width) != 0) {
            fail_msg("%s: row %d of the window differs", row->path, y);
        }
    }
    raster_free(&part);
    raster_free(&whole);
}

static void check_guessed_voids(Row *row) {
    if (!strstr(row->path, "craterlake")) {
        return;
    }
    Raster stored = example_load(row->path, &(ReadOptions){.nodata_rule = NODATA_NONE});
    Raster guessed = example_load(row->path, NULL);
    for (size_t i = 0; i < raster_cell_count(&stored); i++) {
        const float sample = stored.channels[0].samples[i];
        const float kept = guessed.channels[0].samples[i];
        assert_true(sample == -32767 ? isnan(kept) : kept == sample);
    }
    assert_between(raster_summarise(&guessed).min, 1000, 1880);
    raster_free(&guessed);
    raster_free(&stored);
}

static void check_cuts(Row *row) {
    const ReadOptions options = {.width = (int)row->columns[WIDTH],
                                 .height = (int)row->columns[HEIGHT]};
    Bytes whole = scratch_get(row->path);
    for (size_t i = 1; i < CUTS_PER_FILE; i++) {
        const size_t size = whole.size * i / CUTS_PER_FILE;
        const Bytes cut = {.data = malloc(size), .size = size};
        memcpy(cut.data, whole.data, size);
        Raster raster;
        Error error;
        if (raster_decode(row->path, &cut, &options, &raster, &error) ||
            error.kind != ERROR_INPUT) {
            fail_msg("%s: not refused when cut to %zu bytes", row->path, size);
        }
        free(cut.data);
    }
    free(whole.data);
}

static void real_files_read_as_other_programs_read_them(void **state) {
    (void)state;
    for_each_file(check_values);
}

static void windows_of_real_files_hold_the_same_samples(void **state) {
    (void)state;
    for_each_file(check_window);
}

static void undeclared_voids_of_a_real_file_are_found(void **state) {
    (void)state;
    for_each_file(check_guessed_voids);
}

static void real_files_are_refused_when_cut(void **state) {
    (void)state;
    for_each_file(check_cuts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_read_as_other_programs_read_them),
        cmocka_unit_test(windows_of_real_files_hold_the_same_samples),
        cmocka_unit_test(undeclared_voids_of_a_real_file_are_found),
        cmocka_unit_test(real_files_are_refused_when_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
