/* A box filter in whole numbers: along a side cut into `from` old cells and `to` new ones, an old
 * cell is `to` units long and a new one `from`. */
#include "io/shrink.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool shrink_begin(Shrink *shrink, Error *error) {
    shrink->row = calloc((size_t)shrink->width, sizeof(Tally));
    shrink->cells = calloc((size_t)shrink->width, sizeof(Tally));
    return (shrink->row && shrink->cells) || FAIL_RUNNING(error, "out of memory");
}

static void tally_add(Tally *tally, Tally part, int64_t length) {
    tally->sum += part.sum * (double)length;
    tally->area += part.area * (double)length;
}

static void gather_row(Shrink *shrink, const float *samples) {
    memset(shrink->row, 0, (size_t)shrink->width * sizeof(Tally));
    Tally *cell = shrink->row;
    int64_t room = shrink->from_width;
    for (int x = 0; x < shrink->from_width; x++) {
        const bool is_data = !isnan(samples[x]);
        const Tally sample = {is_data ? (double)samples[x] : 0, is_data};
        if (room >= shrink->width) {
            tally_add(cell, sample, shrink->width);
        } else {
            tally_add(cell++, sample, room);
            tally_add(cell, sample, shrink->width - room);
            room += shrink->from_width;
        }
        room -= shrink->width;
    }
}

bool shrink_add(Shrink *shrink, float *samples) {
    gather_row(shrink, samples);
    const int64_t room = (int64_t)(shrink->rows_made + 1) * shrink->from_height -
                         (int64_t)shrink->rows_added * shrink->height;
    const bool completes = room <= shrink->height;
    for (int x = 0; x < shrink->width; x++) {
        Tally *cell = &shrink->cells[x];
        tally_add(cell, shrink->row[x], completes ? room : shrink->height);
        if (completes) {
            samples[x] = cell->area > 0 ? (float)(cell->sum / cell->area) : NAN;
            *cell = (Tally){0};
            tally_add(cell, shrink->row[x], shrink->height - room);
        }
    }
    shrink->rows_added++;
    shrink->rows_made += completes;
    return completes;
}

void shrink_free(Shrink *shrink) {
    free(shrink->row);
    free(shrink->cells);
    shrink->row = shrink->cells = NULL;
}
