/* Kernels of caliper.c, which are all of a mesh's dealings with the solid. */
#pragma once
#include "device/kernel.h"
#include "volume/cubes/trellis.h"
#include "volume/sculpture.h"

/* A normal heeds no distance beyond so many edges, which bounds the reach of an edit. */
#define NORMAL_MOST_EDGES 2.0f

/* No surface lies within r of a point whose distance is over slope × r + slack_m either way. */
typedef struct {
    float slope, slack_m;
} Leeway;

INLINE bool is_clear(Leeway leeway, float distance_m, float radius_m) {
    return fabsf(distance_m) > leeway.slope * radius_m + leeway.slack_m;
}

typedef struct {
    float *distances_m;
    const Vec3 *places_m;
    int count;
    Sculpture sculpture;
} chunks_sound_args;

/* A row is a chunk, and an item a brick. */
typedef struct {
    uint32_t *signs;
    const Chunk *chunks;
    Trellis trellis;
    Leeway leeway;
    Sculpture sculpture;
} bricks_sign_args;

typedef struct {
    Vec3 *vertices;
    const CubesCrossing *crossings;
    int count;
    Trellis trellis;
    float margin; /* the share of an edge that a vertex keeps from its ends */
    bool is_blocky, has_normals, has_colors;
    Sculpture sculpture;
} crossings_place_args;

extern const Kernel chunks_sound, bricks_sign, crossings_place;
