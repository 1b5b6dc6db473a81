/* The kernels that trace a batch against a volume, in the order that they run. One item is one
 * beam.
 */
#pragma once
#include "device/kernel.h"
#include "render/lens/bead_tree.h"
#include "render/lens/patches.h"
#include "render/lens/siting.h"
#include "render/lighting.h"
#include "render/surface.h"
#include "volume/ray_search.h"

enum { LANDED_NOWHERE = -2, LANDED_ON_MATTER = -1 };

/* Where a beam's path ends, in the volume's axes. */
typedef struct __attribute__((aligned(16))) {
    Vec3 at_m;     /* once it is dressed, the place that a shadow ray starts from */
    float width_m; /* of the beam there */
    Vec3 direction;
    int32_t part; /* a bead's node, or one of those */
} Arrival;

typedef struct {
    Batch batch;
    Arrival *arrivals;
    Siting siting;
    Optics optics;
    Cuboid scenery;  /* of all matter and beads */
    float fetch;     /* of its water */
    float dustiness; /* from 0 for Lambert's law to 1 for the regolith's */
    bool is_plain;
    BeadTree beads;
    Patches patches;
    RaySolid solid;
    Lighting lighting;
    PsiView view;
} lens_find_args;

typedef lens_find_args lens_swallow_args, lens_dress_args, lens_shadow_args;

extern const Kernel lens_find, lens_swallow, lens_dress, lens_shadow;
