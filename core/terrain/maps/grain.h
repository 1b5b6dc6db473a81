/* Detail finer than a terrain's cells: octaves of three noises, each with its slope, and each faded
 * out as it nears the size of a pixel. The octaves are the lanes of one vectorised loop.
 *
 * Lumps are gradient noise (Perlin 1985). Ribs are triangle waves across the fall line, with a
 * random phase at each lattice point. Beds are dipping layers of random hardness, bent by the
 * lumps. */
#pragma once
#include "terrain/maps/period.h"

enum { GRAIN_OCTAVES = 8 };

#if defined(__CUDACC__)
#define EACH_LANE UNROLL
#else
#define EACH_LANE _Pragma("omp simd")
#endif

/* Values have mean 0 and deviation about 0.3. Slopes are for each wavelength, not each metre. */
typedef struct {
    float fade[GRAIN_OCTAVES];
    float lump[GRAIN_OCTAVES], lump_east[GRAIN_OCTAVES], lump_north[GRAIN_OCTAVES];
    float rib[GRAIN_OCTAVES], rib_across[GRAIN_OCTAVES];
    float bed[GRAIN_OCTAVES];
} Grain;

typedef struct {
    float lump, lump_x, lump_y, rib, rib_across;
} GrainSum;

INLINE void grain_corner(GrainSum *sum, uint32_t hash, float dx, float dy, float across,
                         float weight, float weight_x, float weight_y) {
    const float ribs_per_cell = 1.5f;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash ^= hash >> 16;
    const float gx = (float)(int32_t)hash * (1.7f * 0x1p-31f);
    const float gy = (float)(int32_t)(hash << 16) * (1.7f * 0x1p-31f);
    const float plane = gx * dx + gy * dy;
    sum->lump += weight * plane;
    sum->lump_x += weight * gx + weight_x * plane;
    sum->lump_y += weight * gy + weight_y * plane;
    const float phase = ribs_per_cell * across + (float)(int32_t)(hash << 8) * 0x1p-32f;
    const float wave = phase - floorf(phase) - 0.5f;
    sum->rib += weight * (0.75f - 3 * fabsf(wave));
    sum->rib_across += weight * (wave < 0 ? 3 * ribs_per_cell : -3 * ribs_per_cell);
}

INLINE float grain_hardness(int32_t bed) {
    const uint32_t hash = (uint32_t)bed * HASH_STEP_X;
    return (float)(int32_t)((hash ^ hash >> 15) * HASH_STEP_Y) * (0.55f * 0x1p-31f);
}

INLINE float grain_beds(float depth) {
    const float bed = floorf(depth);
    const float below = grain_hardness((int32_t)bed);
    const float t = saturate(3 * (depth - bed) - 1);
    return below + t * (grain_hardness((int32_t)bed + 1) - below);
}

/* The hashes of the lattice lines before and after a point. With `waves`, they repeat. */
typedef struct {
    uint32_t before, after;
} GrainLines;

INLINE GrainLines grain_lines(float line, float waves, bool repeats, int32_t salt, uint32_t step) {
    const float folded = period_fold(line + 0.5f, waves);
    const int32_t before = (int32_t)(repeats ? folded : line);
    const int32_t after = (repeats & (folded + 1 > waves)) ? 0 : before + 1;
    const GrainLines lines = {(uint32_t)(before + salt) * step, (uint32_t)(after + salt) * step};
    return lines;
}

/* `across` is a level unit vector along the contour. `depth` is how far the point lies through the
 * beds, in coarsest wavelengths and within ±1e6. The period is in them too. */
INLINE void grain_sample(Grain *grain, Vec3 at_m, Vec3 across, float depth, float coarsest_m,
                         float footprint_m, Period period) {
    /* Each octave is 2.2 times finer than the last, and turned by the golden angle unless it
     * repeats. */
    const float fineness[GRAIN_OCTAVES] = {1, 2.2f, 4.84f, 10.6f, 23.4f, 51.5f, 113, 249};
    const float cosines[GRAIN_OCTAVES] = {0.921f,  -0.942f, 0.468f,  0.251f,
                                          -0.839f, 0.986f,  -0.615f, -0.079f};
    const float sines[GRAIN_OCTAVES] = {0.389f,  0.335f,  -0.884f, 0.968f,
                                        -0.544f, -0.166f, 0.789f,  -0.997f};
    const float east = clampf(at_m.x / coarsest_m, -1e6f, 1e6f);
    const float north = clampf(at_m.y / coarsest_m, -1e6f, 1e6f);
    const bool repeats = period.x > 0;
    const float per_period_x = repeats ? 1 / period.x : 0;
    const float per_period_y = repeats ? 1 / period.y : 0;
    const float blur = footprint_m / coarsest_m;
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const float waves_x = period_waves(period.x, fineness[k]);
        const float waves_y = period_waves(period.y, fineness[k]);
        const float turning = repeats ? 0.0f : 1.0f;
        const float cosine = turning * cosines[k] + (1 - turning);
        const float sine = turning * sines[k];
        const float x =
            (turning * fineness[k] + waves_x * per_period_x) * (cosine * east + sine * north) +
            (sines[k] - sine);
        const float y =
            (turning * fineness[k] + waves_y * per_period_y) * (cosine * north - sine * east) +
            (cosines[k] - cosine);
        const float ax = cosine * across.x + sine * across.y;
        const float ay = cosine * across.y - sine * across.x;
        const float floor_x = floorf(x);
        const float floor_y = floorf(y);
        const float dx = x - floor_x;
        const float dy = y - floor_y;
        const GrainLines column = grain_lines(floor_x, waves_x, repeats, 1013 * k, HASH_STEP_X);
        const GrainLines row = grain_lines(floor_y, waves_y, repeats, 7919, HASH_STEP_Y);
        const float u = dx * dx * (3 - 2 * dx);
        const float v = dy * dy * (3 - 2 * dy);
        const float du = 6 * dx * (1 - dx);
        const float dv = 6 * dy * (1 - dy);
        const float along = ax * dx + ay * dy;
        GrainSum sum = {0, 0, 0, 0, 0};
        grain_corner(&sum, column.before ^ row.before, dx, dy, along, (1 - u) * (1 - v),
                     -du * (1 - v), -dv * (1 - u));
        grain_corner(&sum, column.after ^ row.before, dx - 1, dy, along - ax, u * (1 - v),
                     du * (1 - v), -dv * u);
        grain_corner(&sum, column.before ^ row.after, dx, dy - 1, along - ay, (1 - u) * v, -du * v,
                     dv * (1 - u));
        grain_corner(&sum, column.after ^ row.after, dx - 1, dy - 1, along - ax - ay, u * v, du * v,
                     dv * u);
        const float fade = saturate(1.6f - 2 * blur * fineness[k]);
        grain->fade[k] = fade;
        grain->lump[k] = fade * sum.lump;
        grain->lump_east[k] = fade * (cosine * sum.lump_x - sine * sum.lump_y);
        grain->lump_north[k] = fade * (sine * sum.lump_x + cosine * sum.lump_y);
        grain->bed[k] = saturate(1.6f - 3.5f * blur * fineness[k]) *
                        grain_beds(1.7f * fineness[k] * depth + 1.3f * sum.lump + 0.7f * sum.rib);
        grain->rib[k] = fade * sum.rib;
        grain->rib_across[k] = fade * sum.rib_across;
    }
}

INLINE float grain_sum(const float octaves[GRAIN_OCTAVES], const float weights[GRAIN_OCTAVES]) {
    float terms[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        terms[k] = octaves[k] * weights[k];
    }
    return ((terms[0] + terms[4]) + (terms[2] + terms[6])) +
           ((terms[1] + terms[5]) + (terms[3] + terms[7]));
}
