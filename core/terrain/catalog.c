/* The one list of layers, in the order that help shows them. */
#include "terrain/catalog.h"

extern const LayerType NOISE_LAYER, IMPORT_LAYER, WARP_LAYER, NORMALIZE_LAYER, REMAP_LAYER,
    STREAM_POWER_LAYER, DROPLET_LAYER, THERMAL_LAYER;

static const LayerType *const LAYERS[] = {
    &NOISE_LAYER,     &IMPORT_LAYER,  &WARP_LAYER,
    &NORMALIZE_LAYER, &REMAP_LAYER,   &STREAM_POWER_LAYER,
    &DROPLET_LAYER,   &THERMAL_LAYER, NULL,
};

const Catalog TERRAIN_CATALOG = {.layers = LAYERS, .maps = TERRAIN_MAPS};
