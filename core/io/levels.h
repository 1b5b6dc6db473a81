/* A raster as the integers that an integer format stores, made a row at a time. */
#pragma once
#include "io/format.h"
#include "io/packing.h"
#include "io/srgb.h"

typedef struct Levels Levels;

struct Levels {
    const Raster *raster;
    int per_cell;           /* 1, 3, or 4 for vectors with a fourth channel */
    int bits;               /* 8 or 16 */
    const Packing *packing; /* if the three bytes of a cell make one level */
    Range range;            /* what the levels span */
    bool clips, south_first;
    const float *valid; /* as in WriteOptions */
    /* Fills width × per_cell levels, a cell at a time: uint8_t or uint16_t, as `bits` says. */
    void (*fill_row)(const Levels *levels, int y, void *row);
    SrgbTable srgb;
};

/* Values span the options' range if it is given, and else their own. NaN becomes the lowest level,
 * or in a normal map the level of flat ground. */
bool levels_plan(const Raster *raster, const WriteOptions *options, Levels *levels, Error *error);

/* 8-bit grey: black where a sample is NaN or `valid`, unless NULL, is under a half. */
Levels levels_of_mask(const Raster *raster, const float *valid);

/* The black cells of such a mask. */
int64_t levels_count_voids(const Levels *mask);

static inline size_t levels_row_bytes(const Levels *levels) {
    return (size_t)levels->raster->width * (size_t)(levels->per_cell * levels->bits / 8);
}

/* A buffer for fill_row, to be freed. */
void *levels_allocate_row(const Levels *levels, Error *error);

/* What raster_hash gives for these levels once they are read back, with a mask if one is given. */
bool levels_hash(const Levels *levels, const Levels *mask, char hash[HASH_TEXT_SIZE], Error *error);

/* What `level` stands for, where 0 to `top` span `range`. */
static inline float level_value(Range range, double level, double top) {
    const double share = level / top;
    return (float)(range.low * (1 - share) + range.high * share);
}

#define UNIT_RANGE ((Range){.given = true, .low = 0, .high = 1})
