/* Packed heights lie within Earth's and make a smooth surface. A picture with little red, or a
 * middling red, may pass for that too, but its bytes do not carry: where one changes, the next is
 * much as it was, while in a number the next wraps round. */
#include "io/packed_read.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEEPEST_M (-11500.0)
#define HIGHEST_M 9000.0

/* Between neighbours. The whole Earth in one tile has about 400 m. */
#define MOST_MEAN_STEP_M 800.0

/* Where water may lie, and so a tile be level. */
#define LOWEST_LAKE_M (-450.0)
#define HIGHEST_LAKE_M 4800.0

/* Unrelated bytes are this close one time in four, and a picture's nearly always. */
enum { GENTLE_STEP = 32 };

void decoding_expect_packed(Decoding *decoding, const Packing *packing, Raster *raster) {
    decoding->canvas.coding = (HeightCoding){.scale = 1, .nodata = (double)NAN};
    raster->read_bits = 8 * (3 - packing->spare_bytes);
    if (!packing->range_m.given) {
        decoding_expect_levels(decoding, raster->read_bits, raster);
    }
    decoding->is_packed = true;
}

/* 0 for what may be a void. */
static uint32_t number_of(const uint8_t rgba[4]) {
    return rgba[3] ? packing_level(&PACKINGS[PACKING_TERRARIUM], rgba) : 0;
}

static void weigh_step(PackingEvidence *evidence, const uint8_t *from, const uint8_t *to) {
    evidence->steps++;
    evidence->climb += labs((long)number_of(to) - (long)number_of(from));
    evidence->blue_varies |= from[2] != to[2];
    if (from[0] != to[0]) {
        evidence->red.count++;
        evidence->red.gentle += abs(to[1] - from[1]) < GENTLE_STEP;
    } else if (from[1] != to[1]) {
        evidence->green.count++;
        evidence->green.gentle += abs(to[2] - from[2]) < GENTLE_STEP;
    }
}

static void weigh_pixel(PackingEvidence *evidence, const uint8_t *pixel, const uint8_t *beside) {
    const uint32_t number = number_of(pixel);
    if (!number) {
        return;
    }
    const bool is_first = evidence->pixels++ == 0;
    evidence->lowest = is_first || number < evidence->lowest ? number : evidence->lowest;
    evidence->highest = number > evidence->highest ? number : evidence->highest;
    if (number_of(beside)) {
        weigh_step(evidence, beside, pixel);
    }
}

void packing_weigh_row(PackingEvidence *evidence, const uint8_t *rgba, int width) {
    for (int x = 0; x < width; x++) {
        weigh_pixel(evidence, rgba + 4 * x, x > 0 ? rgba + 4 * (x - 1) : evidence->above);
    }
    memcpy(evidence->above, rgba, sizeof evidence->above);
}

static bool lies_between(const PackingEvidence *evidence, const Packing *packing, double lowest_m,
                         double highest_m) {
    const double top = packing_top(packing);
    return (double)level_value(packing->range_m, evidence->lowest, top) >= lowest_m &&
           (double)level_value(packing->range_m, evidence->highest, top) <= highest_m;
}

/* Earth's heights have different reds in the two. */
static const Packing *find_earthly(const PackingEvidence *evidence) {
    for (int i = 0; i < PACKING_COUNT; i++) {
        if (PACKINGS[i].range_m.given &&
            lies_between(evidence, &PACKINGS[i], DEEPEST_M, HIGHEST_M)) {
            return &PACKINGS[i];
        }
    }
    return NULL;
}

bool packing_is_possible(const PackingEvidence *evidence) {
    return !evidence->pixels || find_earthly(evidence);
}

static bool carries(Carries steps) {
    return 2 * steps.gentle <= steps.count;
}

const Packing *packing_recognise(const PackingEvidence *evidence) {
    const Packing *packing = evidence->steps > 0 ? find_earthly(evidence) : NULL;
    if (!packing) {
        return NULL;
    }
    const double step_m = (packing->range_m.high - packing->range_m.low) / packing_top(packing);
    /* Terrarium holds whole metres with a blue of 0. In it green may carry into red alone. */
    const bool is_terrarium = packing == &PACKINGS[PACKING_TERRARIUM];
    const bool is_whole = is_terrarium && !evidence->blue_varies && evidence->lowest % 256 == 0;
    const bool green_tells = !is_whole && !(is_terrarium && evidence->red.count > 0);
    const bool any_tells = evidence->red.count > 0 || (green_tells && evidence->green.count > 0);
    const bool is_surface =
        step_m * (double)evidence->climb <= MOST_MEAN_STEP_M * (double)evidence->steps &&
        carries(evidence->red) && (!green_tells || carries(evidence->green)) &&
        (any_tells || lies_between(evidence, packing, LOWEST_LAKE_M, HIGHEST_LAKE_M));
    return is_surface ? packing : NULL;
}
