/* Measures and draws the difference between two rasters. */
#include "io/compare.h"

#include "io/summary.h"
#include "math/precise.h"

#include <math.h>
#include <string.h>

enum { PATCHES_PER_SIDE = 64, LEAST_PATCH_CELLS = 4 };
enum { DARKEST_GREY = 16, GREY_SPAN = 80, PATCH_BLUE = 150 };

typedef struct {
    double max_abs, sum_of_squares, size;
    int compared;
    bool nodata_mismatch;
} CellDifference;

static size_t samples_per_cell(const Raster *raster) {
    return raster->content == RASTER_PICTURE ? 3 : (size_t)raster->channel_count;
}

static bool have_same_shape(const Raster *a, const Raster *b) {
    return a->width == b->width && a->height == b->height && a->channel_count == b->channel_count;
}

static CellDifference compare_cell(const Raster *a, const Raster *b, size_t cell) {
    CellDifference difference = {0};
    for (size_t c = 0; c < samples_per_cell(a); c++) {
        const double first = raster_sample(a, c, cell);
        const double second = raster_sample(b, c, cell);
        if (isfinite(first) && isfinite(second)) {
            const double distance = fabs(first - second);
            difference.max_abs = distance > difference.max_abs ? distance : difference.max_abs;
            difference.sum_of_squares += distance * distance;
            difference.size = maxd(difference.size, maxd(fabs(first), fabs(second)));
            difference.compared++;
        } else if (isfinite(first) || isfinite(second)) {
            difference.nodata_mismatch = true;
        }
    }
    return difference;
}

static bool differs(CellDifference cell) {
    return cell.nodata_mismatch || cell.max_abs > 0;
}

Difference raster_compare(const Raster *a, const Raster *b) {
    Difference total = {.same_shape = have_same_shape(a, b)};
    const size_t cells = total.same_shape ? raster_cell_count(a) : 0;
    double sum_of_squares = 0;
    double size = 0;
    int64_t compared = 0;
    for (size_t i = 0; i < cells; i++) {
        const CellDifference cell = compare_cell(a, b, i);
        total.differing_cells += differs(cell);
        total.nodata_mismatches += cell.nodata_mismatch;
        total.max_abs = cell.max_abs > total.max_abs ? cell.max_abs : total.max_abs;
        sum_of_squares += cell.sum_of_squares;
        size = maxd(size, cell.size);
        compared += cell.compared;
    }
    total.rms = compared > 0 ? sqrt(sum_of_squares / (double)compared) : 0;
    total.cells = (int64_t)cells;
    total.max_share = size > 0 ? total.max_abs / size : 0;
    total.rms_share = size > 0 ? total.rms / size : 0;
    return total;
}

static void draw_backdrop(const Raster *raster, uint8_t *pixels) {
    const RasterSummary summary = raster_summarise(raster);
    const double span = summary.max - summary.min;
    const size_t channel =
        raster->content == RASTER_VALUES ? 0 : 1; /* green is most of the light */
    const size_t cells = raster_cell_count(raster);
    for (size_t i = 0; i < cells; i++) {
        const double value = raster_sample(raster, channel, i);
        const double share = isfinite(value) && span > 0 ? (value - summary.min) / span : 0;
        memset(pixels + 3 * i, DARKEST_GREY + (int)(GREY_SPAN * share), 3);
    }
}

typedef struct {
    size_t left, top, right, bottom; /* the last two are exclusive */
} CellPatch;

static bool patch_differs(const Raster *a, const Raster *b, CellPatch patch) {
    for (size_t y = patch.top; y < patch.bottom; y++) {
        for (size_t x = patch.left; x < patch.right; x++) {
            if (differs(compare_cell(a, b, y * (size_t)a->width + x))) {
                return true;
            }
        }
    }
    return false;
}

static void draw_patch(const Raster *a, const Raster *b, CellPatch patch, double max_abs,
                       uint8_t *pixels) {
    for (size_t y = patch.top; y < patch.bottom; y++) {
        for (size_t x = patch.left; x < patch.right; x++) {
            const size_t i = y * (size_t)a->width + x;
            const CellDifference cell = compare_cell(a, b, i);
            uint8_t *pixel = pixels + 3 * i;
            if (differs(cell)) {
                pixel[0] = UINT8_MAX;
                pixel[1] =
                    (uint8_t)(cell.nodata_mismatch ? 0 : UINT8_MAX * (1 - cell.max_abs / max_abs));
                pixel[2] = cell.nodata_mismatch ? UINT8_MAX : 0;
            } else {
                pixel[2] += PATCH_BLUE;
            }
        }
    }
}

static size_t at_most(size_t value, int limit) {
    return value < (size_t)limit ? value : (size_t)limit;
}

bool raster_difference_picture(const Raster *a, const Raster *b, Raster *picture, Error *error) {
    *picture = (Raster){0};
    if (!have_same_shape(a, b)) {
        return FAIL_INPUT(error,
                          "cannot draw the difference of files of different sizes or channels");
    }
    *picture = (Raster){.width = a->width, .height = a->height};
    uint8_t *pixels = raster_add_pixels(picture, error);
    if (!pixels) {
        return false;
    }
    draw_backdrop(a, pixels);
    const double max_abs = raster_compare(a, b).max_abs;
    const int longer = a->width > a->height ? a->width : a->height;
    const size_t side = LEAST_PATCH_CELLS + (size_t)longer / PATCHES_PER_SIDE;
    for (size_t top = 0; top < (size_t)a->height; top += side) {
        for (size_t left = 0; left < (size_t)a->width; left += side) {
            const CellPatch patch = {.left = left,
                                     .top = top,
                                     .right = at_most(left + side, a->width),
                                     .bottom = at_most(top + side, a->height)};
            if (patch_differs(a, b, patch)) {
                draw_patch(a, b, patch, max_abs, pixels);
            }
        }
    }
    return true;
}
