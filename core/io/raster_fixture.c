/* Helpers for tests of files. */
#include "io/raster_fixture.h"

#include "base/memory.h"
#include "io/georeference.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char home[PATH_MAX];
static char folder[PATH_MAX];
static char notices[4096];

static void keep_notice(const char *message) {
    text_append(notices, sizeof notices, "%s\n", message);
}

int scratch_enter(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/tellus-test-XXXXXX", parent ? parent : "/tmp");
    notices[0] = '\0';
    notice_listen(keep_notice);
    return getcwd(home, sizeof home) && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    notice_listen(NULL);
    return chdir(home) || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int scratch_entry_count(void) {
    int count = -2; /* . and .. */
    DIR *entries = opendir(".");
    if (entries) {
        while (readdir(entries)) {
            count++;
        }
        closedir(entries);
    }
    return count;
}

void scratch_put(const char *path, const void *data, size_t size) {
    Error error;
    FileBatch *batch = file_batch_begin();
    assert_ok(file_batch_write(batch, path, data, size, &error), error);
    assert_ok(file_batch_commit(batch, &error), error);
    file_batch_end(batch);
}

Bytes scratch_get(const char *path) {
    Error error;
    Bytes bytes;
    assert_ok(file_read(path, RASTER_MAX_FILE_BYTES, &bytes, &error), error);
    return bytes;
}

const char *scratch_take_notices(void) {
    static char taken[sizeof notices];
    memcpy(taken, notices, sizeof notices);
    notices[0] = '\0';
    return taken;
}

Raster example_raster(RasterContent content, int width, int height) {
    static const char *const COLOR_NAMES[] = {"R", "G", "B"};
    Error error;
    Raster raster = {.width = width, .height = height, .content = content};
    const size_t cells = raster_cell_count(&raster);
    if (content == RASTER_PICTURE) {
        assert_ok(raster_add_pixels(&raster, &error), error);
        for (size_t i = 0; i < 3 * cells; i++) {
            raster.pixels[i] = (uint8_t)(i * 37 % 251);
        }
        return raster;
    }
    const bool is_values = content == RASTER_VALUES;
    for (size_t c = 0; c < (is_values ? 1 : 3); c++) {
        assert_ok(raster_add_channel(&raster, is_values ? "Y" : COLOR_NAMES[c], &error), error);
        for (size_t i = 0; i < cells; i++) {
            const float share = (float)((i * 7919 + c * 3331) % 10007) / 10006;
            raster.channels[c].samples[i] = is_values ? 900 * share - 123.4F : share;
        }
    }
    return raster;
}

void example_place(Raster *raster, bool pixel_is_point) {
    const double inset = pixel_is_point ? 0.5 : 0;
    const Georeference place = {
        .x = {.origin = 600000 + 30 * inset, .per_column = 30},
        .y = {.origin = 4900000 - 20 * inset, .per_row = -20},
        .key_word_count = 20,
        .key_words = {1,    1,     0,  4, 1024, 0, 1, 1,    1025, 0, 1, pixel_is_point ? 2 : 1,
                      1026, 34737, 10, 0, 3072, 0, 1, 32618},
        .number_count = 1,
        .numbers = {0.1 + 0.2},
        .text = "UTM \"18N\"|",
    };
    Error error;
    raster->georeference = georeference_copy(&place, &error);
    assert_ok(raster->georeference, error);
    georeference_measure_cells(raster);
}

const char *example_save(const char *path, const Raster *raster, Range range) {
    static char hash[HASH_TEXT_SIZE];
    Error error;
    const WriteOptions options = {.format = format_choose(NULL, path, &error), .range = range};
    assert_ok(options.format, error);
    FileBatch *batch = file_batch_begin();
    assert_ok(raster_write(batch, path, raster, &options, hash, &error), error);
    assert_ok(file_batch_commit(batch, &error), error);
    file_batch_end(batch);
    return hash;
}

Raster example_load(const char *path, const ReadOptions *options) {
    Error error;
    Raster raster;
    assert_ok(raster_read(path, options, &raster, &error), error);
    return raster;
}

void assert_raster_hash(const Raster *raster, const char *hash) {
    char actual[HASH_TEXT_SIZE];
    raster_hash(raster, actual);
    assert_string_equal(actual, hash);
}

void assert_raster_refused(const char *path, const ReadOptions *options, const char *reason) {
    Error error;
    Raster raster;
    assert_false(raster_read(path, options, &raster, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, path);
    assert_contains(error.message, reason);
}
