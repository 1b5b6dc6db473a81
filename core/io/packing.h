/* Heights packed into the three bytes of a colour, as web maps store them. */
#pragma once
#include "io/raster.h"

/* The bytes, red first, make one number. Its lowest `spare_bytes` carry nothing. */
typedef struct {
    const char *name;
    Range range_m; /* of the lowest and highest numbers; if not given, a sidecar says */
    int spare_bytes;
} Packing;

enum { PACKING_TERRAIN_RGB, PACKING_TERRARIUM, PACKING_RG16, PACKING_COUNT };

extern const Packing PACKINGS[PACKING_COUNT];

/* NULL if `name` is NULL or no packing's. */
const Packing *packing_named(const char *name);

static inline uint32_t packing_top(const Packing *packing) {
    return 0xffffffU >> 8 * packing->spare_bytes;
}

static inline uint32_t packing_level(const Packing *packing, const uint8_t rgb[3]) {
    return ((uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2]) >> 8 * packing->spare_bytes;
}

static inline void packing_split(const Packing *packing, uint32_t level, uint8_t rgb[3]) {
    const uint32_t number = level << 8 * packing->spare_bytes;
    rgb[0] = (uint8_t)(number >> 16);
    rgb[1] = (uint8_t)(number >> 8);
    rgb[2] = (uint8_t)number;
}
