/* A grid of samples in host memory, with what a file says about it. The first row is north and
 * the first column west. */
#pragma once
#include "base/error.h"
#include "grid/window.h"

#include <stddef.h>
#include <stdint.h>

enum { RASTER_MAX_SIDE = 16385, RASTER_MAX_CHANNELS = 8, HASH_TEXT_SIZE = 17 };

typedef enum {
    RASTER_VALUES,  /* channel "Y" first, in any unit; an EXR may carry further named channels */
    RASTER_VECTORS, /* channels "R", "G", "B" from 0 to 1, stored as they are: a normal map */
    RASTER_COLOR,   /* channels "R", "G", "B" in linear light; integer formats store sRGB */
    RASTER_PICTURE, /* no channels: `pixels` holds 8-bit sRGB triples */
} RasterContent;

typedef struct {
    char name[32];
    float *samples; /* width × height; NaN is no-data, and infinities count as NaN */
} Channel;

/* Samples of a size of their own, none of them no-data. */
typedef struct {
    char *name;
    int width, height;
    float *samples;
} Plane;

static inline size_t plane_bytes(const Plane *plane) {
    return sizeof(float) * (size_t)plane->width * (size_t)plane->height;
}

typedef struct {
    bool given;
    double low, high;
} Range;

/* Where a grid lies on Earth. */
typedef struct Georeference Georeference;

/* Owns all that it points to. */
typedef struct {
    int width, height;
    RasterContent content;
    int channel_count;
    Channel channels[RASTER_MAX_CHANNELS];
    uint8_t *pixels;
    double cell_x_m, cell_y_m;  /* 0 where unknown */
    Georeference *georeference; /* or NULL */
    char *recipe;               /* the resolved preset as JSON text, or NULL */
    Range read_range_m; /* given if it was read from integer levels that span a known range */
    int read_bits;      /* of a sample, if it was read from integers; otherwise 0 */
    bool states_height_unit;
    Window tile; /* where it lies in the grid that --tiles cut it from; otherwise zero */
    bool has_sea;
    double sea_m;
    Plane *extras; /* only an EXR holds these, and the hash leaves them out; names may repeat */
    int extra_count;
} Raster;

size_t raster_cell_count(const Raster *raster);

/* Sets the size that a file claims, or refuses it. */
bool raster_set_size(Raster *raster, int64_t width, int64_t height, Error *error);

/* Makes `raster` a picture and returns its unset pixels; NULL, with an error, if memory is short.
 */
uint8_t *raster_add_pixels(Raster *raster, Error *error);

/* Appends a channel of unset samples and returns them; NULL, with an error, if memory is short. */
float *raster_add_channel(Raster *raster, const char *name, Error *error);

/* NULL if there is none of that name. */
const float *raster_channel(const Raster *raster, const char *name);

/* The same for extra planes. */
float *raster_add_extra(Raster *raster, const char *name, int width, int height, Error *error);
const Plane *raster_extra(const Raster *raster, const char *name);
uint64_t raster_extras_digest(const Raster *raster);

/* One sample of a channel, or one of a pixel's three levels. */
static inline double raster_sample(const Raster *raster, size_t channel, size_t cell) {
    return raster->content == RASTER_PICTURE ? raster->pixels[3 * cell + channel]
                                             : (double)raster->channels[channel].samples[cell];
}

/* Covers dimensions and samples only, with all no-data alike and -0 as 0. Hexadecimal. */
void raster_hash(const Raster *raster, char hash[HASH_TEXT_SIZE]);

/* Gives `raster` the place of `source`: the same ground, at raster's own width and height. */
bool raster_place_like(Raster *raster, const Raster *source, Error *error);

void raster_free(Raster *raster);
