/* Allocates, hashes and places rasters. */
#include "io/raster.h"

#include "base/digest.h"
#include "base/memory.h"
#include "io/georeference.h"
#include "io/samples.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 1 << 21 };

size_t raster_cell_count(const Raster *raster) {
    return (size_t)raster->width * (size_t)raster->height;
}

bool raster_set_size(Raster *raster, int64_t width, int64_t height, Error *error) {
    if (width < 1 || height < 1 || width > RASTER_MAX_SIDE || height > RASTER_MAX_SIDE) {
        return FAIL_INPUT(error, "the size is %" PRId64 "x%" PRId64 ", but a side must be 1 to %d",
                          width, height, RASTER_MAX_SIDE);
    }
    raster->width = (int)width;
    raster->height = (int)height;
    return true;
}

static void *allocate_cells(const Raster *raster, size_t cell_bytes, Error *error) {
    const size_t size = raster_cell_count(raster) * cell_bytes;
    void *cells = malloc(size);
    if (!cells) {
        error_set(error, ERROR_RUNNING, "out of memory for %dx%d samples", raster->width,
                  raster->height);
    } else if (size >= 2 * HUGE_PAGE_BYTES) {
        /* Faults on small pages take longer than filling them. */
        const size_t skipped = -(uintptr_t)cells % HUGE_PAGE_BYTES;
        madvise((char *)cells + skipped, size - skipped, MADV_HUGEPAGE);
    }
    return cells;
}

uint8_t *raster_add_pixels(Raster *raster, Error *error) {
    free(raster->pixels);
    raster->content = RASTER_PICTURE;
    raster->pixels = allocate_cells(raster, 3, error);
    return raster->pixels;
}

float *raster_add_channel(Raster *raster, const char *name, Error *error) {
    if (raster->channel_count == RASTER_MAX_CHANNELS) {
        error_set(error, ERROR_RUNNING, "no room for channel \"%s\": a raster holds at most %d",
                  name, RASTER_MAX_CHANNELS);
        return NULL;
    }
    Channel *channel = &raster->channels[raster->channel_count];
    channel->samples = allocate_cells(raster, sizeof(float), error);
    if (channel->samples) {
        snprintf(channel->name, sizeof channel->name, "%s", name);
        raster->channel_count++;
    }
    return channel->samples;
}

const float *raster_channel(const Raster *raster, const char *name) {
    for (int c = 0; c < raster->channel_count; c++) {
        if (strcmp(raster->channels[c].name, name) == 0) {
            return raster->channels[c].samples;
        }
    }
    return NULL;
}

float *raster_add_extra(Raster *raster, const char *name, int width, int height, Error *error) {
    Plane *extras = realloc(raster->extras, sizeof(Plane) * (size_t)(raster->extra_count + 1));
    if (!extras) {
        error_set(error, ERROR_RUNNING, "out of memory");
        return NULL;
    }
    raster->extras = extras;
    float *samples =
        allocate_cells(&(Raster){.width = width, .height = height}, sizeof(float), error);
    if (samples) {
        extras[raster->extra_count++] = (Plane){text_new("%s", name), width, height, samples};
    }
    return samples;
}

const Plane *raster_extra(const Raster *raster, const char *name) {
    for (int i = 0; i < raster->extra_count; i++) {
        if (strcmp(raster->extras[i].name, name) == 0) {
            return &raster->extras[i];
        }
    }
    return NULL;
}

uint64_t raster_extras_digest(const Raster *raster) {
    uint64_t digest = 0;
    for (int i = 0; i < raster->extra_count; i++) {
        const Plane *plane = &raster->extras[i];
        digest = digest_join(digest_text(digest, plane->name), (uint64_t)plane->width);
        digest = digest_bytes(digest, plane->samples, plane_bytes(plane));
    }
    return digest;
}

void raster_hash(const Raster *raster, char hash[HASH_TEXT_SIZE]) {
    RowHash rows = row_hash_begin(raster->width, raster->height);
    for (size_t start = 0; start < raster_cell_count(raster); start += (size_t)raster->width) {
        if (raster->content == RASTER_PICTURE) {
            row_hash_add_pixels(&rows, raster->pixels + 3 * start);
        }
        for (int c = 0; c < raster->channel_count; c++) {
            row_hash_add_samples(&rows, raster->channels[c].samples + start);
        }
    }
    row_hash_end(&rows, hash);
}

bool raster_place_like(Raster *raster, const Raster *source, Error *error) {
    const double stretch_x = (double)source->width / raster->width;
    const double stretch_y = (double)source->height / raster->height;
    Georeference *place = NULL;
    if (source->georeference) {
        place = georeference_copy(source->georeference, error);
        if (!place) {
            return false;
        }
        georeference_regrid(place, (Regrid){.stretch_x = stretch_x, .stretch_y = stretch_y});
    }
    free(raster->georeference);
    raster->georeference = place;
    raster->cell_x_m = source->cell_x_m * stretch_x;
    raster->cell_y_m = source->cell_y_m * stretch_y;
    return true;
}

void raster_free(Raster *raster) {
    for (int c = 0; c < raster->channel_count; c++) {
        free(raster->channels[c].samples);
    }
    for (int i = 0; i < raster->extra_count; i++) {
        free(raster->extras[i].name);
        free(raster->extras[i].samples);
    }
    free(raster->extras);
    free(raster->pixels);
    free(raster->georeference);
    free(raster->recipe);
    *raster = (Raster){0};
}
