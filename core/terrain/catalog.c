/* The one list of layers, in the order that help shows them. */
#include "terrain/catalog.h"

extern const LayerType NOISE_LAYER, VORONOI_LAYER, CONSTANT_LAYER, GRADIENT_LAYER, SHAPE_LAYER,
    RANGE_LAYER, VOLCANO_LAYER, CRATERS_LAYER, IMPORT_LAYER, STAMP_LAYER, SCULPT_LAYER, WARP_LAYER,
    NORMALIZE_LAYER, REMAP_LAYER, CLAMP_LAYER, TERRACE_LAYER, STRATA_LAYER, BLUR_LAYER,
    SHARPEN_LAYER, ISLAND_LAYER, TRANSFORM_LAYER, GULLIES_LAYER, FILL_LAYER, BREACH_LAYER,
    SEA_LAYER, GROUP_LAYER, FREEZE_LAYER, RIDGE_LAYER, VALLEY_LAYER, RIVER_LAYER, ROAD_LAYER,
    STREAM_POWER_LAYER, DROPLET_LAYER, THERMAL_LAYER, PIPE_LAYER, SNOW_LAYER, WIND_LAYER,
    GLACIER_LAYER;

static const LayerType *const LAYERS[] = {&NOISE_LAYER,     &VORONOI_LAYER,      &CONSTANT_LAYER,
                                          &GRADIENT_LAYER,  &SHAPE_LAYER,        &RANGE_LAYER,
                                          &VOLCANO_LAYER,   &CRATERS_LAYER,      &IMPORT_LAYER,
                                          &STAMP_LAYER,     &SCULPT_LAYER,       &WARP_LAYER,
                                          &NORMALIZE_LAYER, &REMAP_LAYER,        &CLAMP_LAYER,
                                          &TERRACE_LAYER,   &STRATA_LAYER,       &BLUR_LAYER,
                                          &SHARPEN_LAYER,   &ISLAND_LAYER,       &TRANSFORM_LAYER,
                                          &GULLIES_LAYER,   &FILL_LAYER,         &BREACH_LAYER,
                                          &SEA_LAYER,       &GROUP_LAYER,        &FREEZE_LAYER,
                                          &RIDGE_LAYER,     &VALLEY_LAYER,       &RIVER_LAYER,
                                          &ROAD_LAYER,      &STREAM_POWER_LAYER, &DROPLET_LAYER,
                                          &THERMAL_LAYER,   &PIPE_LAYER,         &SNOW_LAYER,
                                          &WIND_LAYER,      &GLACIER_LAYER,      NULL};

extern const MaskSource NOISE_SOURCE, CURVE_SOURCE;

static const MaskSource *const SOURCES[] = {&NOISE_SOURCE, &CURVE_SOURCE, NULL};

const Catalog TERRAIN_CATALOG = {.layers = LAYERS, .maps = TERRAIN_MAPS, .sources = SOURCES};
