/* Shapes made of grain: the beds of the rock, and the crags that weather out of them. The weights
 * are chosen by eye. Valid as C and as CUDA. */
#pragma once
#include "terrain/maps/grain.h"

/* The grain as a shape: crags, ribs that run down the slope, and ledges that cross it. */
typedef struct {
    float east, north; /* its slope */
    float height_m;
    float proud; /* about -1 in a cleft and 1 on a rib, counting all scales */
} Crags;

/* What changes only from one mountainside to the next. */
typedef struct {
    float region; /* noise */
    float depth;  /* through the dipping, folded beds, in grains */
    float bedded; /* from 0 in massive rock to 1 in layered */
} Geology;

/* The period is in grains. Beds that dipped could not repeat. */
INLINE Geology geology_at(Vec3 at_m, float grain_m, Period period) {
    const float x = clampf(at_m.x / grain_m, -1e5f, 1e5f);
    const float y = clampf(at_m.y / grain_m, -1e5f, 1e5f);
    const float z = clampf(at_m.z / grain_m, -1e5f, 1e5f);
    const float fold = period_noise(period, 5, x, y, 0.5f, 0.3f, 0, 0.2f * z);
    const float dip = period.x > 0 ? 0 : 0.4f * x - 0.3f * y;
    Geology geology;
    geology.region = period_noise(period, 4, x, y, 0.17f, 0, 0.1f * z, 0);
    geology.depth = z + dip + 1.6f * geology.region + 0.35f * fold;
    geology.bedded = saturate(0.55f + geology.region + fold);
    return geology;
}

INLINE Crags crags_of(const Grain *grain, float grain_m, float cell_m, Vec3 across, float slope,
                      float bedded) {
    const float wavelengths[GRAIN_OCTAVES] = {1,       0.455f,  0.207f,  0.094f,
                                              0.0427f, 0.0194f, 0.0088f, 0.004f};
    const float prominence[GRAIN_OCTAVES] = {0.45f, 0.6f, 0.6f, 0.55f, 0.45f, 0.35f, 0.25f, 0.15f};
    const float ledges[GRAIN_OCTAVES] = {0.5f, 0.65f, 0.6f, 0.55f, 0.5f, 0.4f, 0.3f, 0.3f};
    const float ribbing[GRAIN_OCTAVES] = {1.3f, 1, 0.65f, 0.5f, 0.45f, 0.4f, 0.4f, 0.4f};
    const float lump_slope = 0.3f;
    const float rib_slope = mix(0.075f, 0.035f, bedded) * smoothstep(0.1f, 0.7f, slope);
    const float cells = grain_m / cell_m;
    float lumps[GRAIN_OCTAVES];
    float ribs[GRAIN_OCTAVES];
    float heights[GRAIN_OCTAVES];
    float shapes[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        /* The heightfield has its own forms at wavelengths of many cells. */
        const float missing = saturate(1.3f - 0.035f * cells * wavelengths[k]);
        const float crease = 0.24f * grain->fade[k] - fabsf(grain->lump[k]);
        lumps[k] = missing * (grain->lump[k] < 0 ? lump_slope : -lump_slope);
        ribs[k] = missing * rib_slope * ribbing[k];
        heights[k] = missing * lump_slope * crease + ribs[k] * grain->rib[k];
        shapes[k] = 5 * heights[k];
    }
    const float rib = grain_sum(grain->rib_across, ribs);
    const float ledge = mix(0.45f, 1.1f, bedded) * minf(slope, 2) * grain_sum(grain->bed, ledges);
    Crags crags;
    crags.east = grain_sum(grain->lump_east, lumps) + rib * across.x + ledge * across.y;
    crags.north = grain_sum(grain->lump_north, lumps) + rib * across.y - ledge * across.x;
    crags.height_m = grain_m * grain_sum(heights, wavelengths);
    crags.proud = 2 * grain_sum(shapes, prominence);
    return crags;
}
