/* Reads heights that are packed into colours, and tells them from pictures. */
#pragma once
#include "io/codec.h"

/* Readies the canvas for the numbers that packed_sample gives. */
void decoding_expect_packed(Decoding *decoding, const Packing *packing, Raster *raster);

/* Metres if the packing has a range of its own, and otherwise the level. */
static inline double packed_sample(const Packing *packing, const uint8_t rgb[3]) {
    const uint32_t level = packing_level(packing, rgb);
    return packing->range_m.given
               ? (double)level_value(packing->range_m, level, packing_top(packing))
               : level;
}

/* Steps between neighbours where a byte changes and those above it do not. */
typedef struct {
    int64_t count;
    int64_t gentle; /* the byte below it hardly changes */
} Carries;

/* What the pixels so far say. Starts as zero. */
typedef struct {
    int64_t pixels, steps;
    uint32_t lowest, highest; /* of the 24-bit numbers */
    int64_t climb;            /* the sum of the steps between them */
    Carries red, green;
    bool blue_varies;
    uint8_t above[4]; /* the first pixel of the last row */
} PackingEvidence;

/* Adds a row of 8-bit RGBA. Transparent and black pixels may be voids, and do not count. */
void packing_weigh_row(PackingEvidence *evidence, const uint8_t *rgba, int width);

/* Whether further rows could still make it packed heights. */
bool packing_is_possible(const PackingEvidence *evidence);

/* Terrain-RGB, Terrarium, or NULL for a picture. */
const Packing *packing_recognise(const PackingEvidence *evidence);
