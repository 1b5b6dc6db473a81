/* Grass that stands up. Tufts are fans of blades, drawn on two families of upright planes. A beam
 * that has met the ground is traced back through the last planes that it crossed, so tufts hide
 * what is behind them but never the skyline. Sizes are in units. Valid as C and as CUDA. */
#pragma once
#include "render/ground/lumps.h"

#define SWARD_PLANES 7 /* in a unit */
#define SWARD_TUFTS 4  /* along a unit of a plane */
#define TUFT_BLADES 13

typedef struct {
    float back;    /* along the beam from the ground; 0 if it met no blade */
    float rise;    /* from 0 at the root to 1 at the top of the sward */
    uint32_t tuft; /* hashes */
    uint32_t blade;
} Blade;

/* The planes cross the axis on which the beam lands at `across` with a pace of `pace`. `along` and
 * `drift` are the same on the other axis. It falls by `descent` towards the ground. */
INLINE Blade sward_cross(Blade best, float across, float pace, float along, float drift,
                         float descent, float height, uint32_t seed) {
    const float sense = pace < 0 ? -1.0f : 1.0f;
    const float stride = 1 / (SWARD_PLANES * maxf(fabsf(pace), 1e-3f));
    const float landing = sense * across * SWARD_PLANES;
    const float first = floorf(landing - height / (descent * stride)) + 1;
    float backs[GRAIN_OCTAVES];
    uint32_t tufts[GRAIN_OCTAVES];
    uint32_t blades[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const float plane = first + (float)k;
        const float back = (landing - plane) * stride;
        const uint32_t row =
            hash1(seed, (int32_t)period_fold(sense * plane + 0.5f, PIN_TILE * SWARD_PLANES));
        const float at = period_fold((along - drift * back) * SWARD_TUFTS + hash_spread(row, 0),
                                     PIN_TILE * SWARD_TUFTS);
        const uint32_t tuft = hash1(row, (int32_t)at);
        const float size = 0.5f + hash_spread(tuft, 0);
        const float up = back * descent / (height * (0.25f + 0.75f * size * size));
        const float fan = (at - floorf(at) - 0.5f - 0.3f * hash_spread(tuft, 1) * up * up) /
                          (0.2f + 0.3f * clampf(up, 0, 1));
        const float among = clampf(fan, -2, 2) * (0.5f * TUFT_BLADES);
        const uint32_t blade = hash1(tuft, (int32_t)floorf(among));
        const float length = (0.72f + 0.55f * hash_spread(blade, 0)) * (1 - 0.45f * fan * fan);
        const bool hits = (fabsf(fan) < 1) & (up > 0) &
                          (fabsf(among - floorf(among) - 0.5f) < 0.9f * (length - up));
        backs[k] = hits ? back : 0;
        tufts[k] = tuft;
        blades[k] = blade;
    }
    UNROLL
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        if (backs[k] > best.back) {
            const Blade blade = {backs[k], backs[k] * descent / height, tufts[k], blades[k]};
            best = blade;
        }
    }
    return best;
}

/* The first blade that a beam meets before it lands on ground with this normal. */
INLINE Blade sward_meet(const Pin *pin, Vec3 direction, Vec3 normal, float height) {
    const float descent = maxf(-vec3_dot(direction, normal) / maxf(normal.z, 0.2f), 0.03f);
    const Vec3 at = pin->within;
    const Blade none = {0, 0, 0, 0};
    return sward_cross(sward_cross(none, at.x, direction.x, at.y, direction.y, descent, height, 41),
                       at.y, direction.y, at.x, direction.x, descent, height, 42);
}
