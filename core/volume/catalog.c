/* The one list of volume layers. */
#include "volume/catalog.h"

#include "volume/shape.h"

/* clang-format off */
#define SHAPES(X)                                                                                  \
    X(SPHERE_SHAPE)                                                                                \
    X(BOX_SHAPE)                                                                                   \
    X(CAPSULE_SHAPE)                                                                               \
    X(SLAB_SHAPE)                                                                                  \
    X(NOISE_SHAPE)                                                                                 \
    X(CAVES_SHAPE)                                                                                 \
    X(CRATERS_SHAPE)                                                                               \
    X(BOULDERS_SHAPE)                                                                              \
    X(BIOMES_SHAPE)                                                                                \
    X(TREES_SHAPE)                                                                                 \
    X(PLANET_SHAPE)                                                                                \
    X(MESH_SHAPE)                                                                                  \
    X(GRID_SHAPE)                                                                                  \
    X(OVERGROWTH_SHAPE)
/* clang-format on */

#define DECLARED(shape) extern const ShapeType shape;
#define LISTED(shape) &(shape).type,

SHAPES(DECLARED)

static const LayerType *const LAYERS[] = {SHAPES(LISTED) NULL};
static const MaskSource *const SOURCES[] = {NULL};

const Catalog VOLUME_CATALOG = {LAYERS, VOLUME_MAPS, SOURCES, .is_unblended = true};
