/* A raster as the integers that an integer format stores, made a row at a time. */
#pragma once
#include "io/format.h"
#include "io/srgb.h"

typedef struct Levels Levels;

struct Levels {
    const Raster *raster;
    int per_cell; /* 1 or 3 */
    int bits;     /* 8 or 16 */
    Range range;  /* what 16-bit levels span */
    bool clips;
    int64_t nodata_cells;
    /* Fills width × per_cell levels, a cell at a time: uint8_t or uint16_t, as `bits` says. */
    void (*fill_row)(const Levels *levels, int y, void *row);
    SrgbTable srgb;
};

/* Values span `range` if it is given, and else their own. No-data becomes the lowest level, or
 * in a normal map the level of flat ground. */
bool levels_plan(const Raster *raster, Range range, Levels *levels, Error *error);

/* 8-bit grey: black where `raster` has no data, and white elsewhere. */
Levels levels_of_mask(const Raster *raster);

/* A buffer for fill_row, to be freed. */
void *levels_allocate_row(const Levels *levels, Error *error);

/* What raster_hash gives for these levels once they are read back. */
bool levels_hash(const Levels *levels, char hash[HASH_TEXT_SIZE], Error *error);

/* What `level` stands for, where 0 to `top` span `range`. */
static inline float level_value(Range range, double level, double top) {
    const double share = level / top;
    return (float)(range.low * (1 - share) + range.high * share);
}

#define UNIT_RANGE ((Range){.given = true, .low = 0, .high = 1})
