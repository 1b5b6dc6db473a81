/* The one list of layers, in the order that help shows them. */
#include "terrain/catalog.h"

/* clang-format off */
#define TERRAIN_LAYERS(X)                                                                          \
    X(NOISE_LAYER)                                                                                 \
    X(VORONOI_LAYER)                                                                               \
    X(CONSTANT_LAYER)                                                                              \
    X(GRADIENT_LAYER)                                                                              \
    X(SHAPE_LAYER)                                                                                 \
    X(RANGE_LAYER)                                                                                 \
    X(VOLCANO_LAYER)                                                                               \
    X(CRATERS_LAYER)                                                                               \
    X(IMPORT_LAYER)                                                                                \
    X(STAMP_LAYER)                                                                                 \
    X(SCULPT_LAYER)                                                                                \
    X(WARP_LAYER)                                                                                  \
    X(NORMALIZE_LAYER)                                                                             \
    X(REMAP_LAYER)                                                                                 \
    X(CLAMP_LAYER)                                                                                 \
    X(TERRACE_LAYER)                                                                               \
    X(STRATA_LAYER)                                                                                \
    X(BLUR_LAYER)                                                                                  \
    X(SHARPEN_LAYER)                                                                               \
    X(ISLAND_LAYER)                                                                                \
    X(TRANSFORM_LAYER)                                                                             \
    X(GULLIES_LAYER)                                                                               \
    X(FILL_LAYER)                                                                                  \
    X(BREACH_LAYER)                                                                                \
    X(SEA_LAYER)                                                                                   \
    X(GROUP_LAYER)                                                                                 \
    X(FREEZE_LAYER)                                                                                \
    X(RIDGE_LAYER)                                                                                 \
    X(VALLEY_LAYER)                                                                                \
    X(RIVER_LAYER)                                                                                 \
    X(ROAD_LAYER)                                                                                  \
    X(STREAM_POWER_LAYER)                                                                          \
    X(DROPLET_LAYER)                                                                               \
    X(THERMAL_LAYER)                                                                               \
    X(PIPE_LAYER)                                                                                  \
    X(SNOW_LAYER)                                                                                  \
    X(WIND_LAYER)                                                                                  \
    X(GLACIER_LAYER)
/* clang-format on */

#define DECLARED(layer) extern const LayerType layer;
#define LISTED(layer) &(layer),

TERRAIN_LAYERS(DECLARED)

static const LayerType *const LAYERS[] = {TERRAIN_LAYERS(LISTED) NULL};

extern const MaskSource NOISE_SOURCE, CURVE_SOURCE;

static const MaskSource *const SOURCES[] = {&NOISE_SOURCE, &CURVE_SOURCE, NULL};

const Catalog TERRAIN_CATALOG = {.layers = LAYERS, .maps = TERRAIN_MAPS, .sources = SOURCES};
