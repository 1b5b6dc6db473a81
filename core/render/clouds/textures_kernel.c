/* Bulges are minus the square of the distance to the nearest of some scattered points (Worley
 * 1996), summed over octaves. The gains bring each table to TEXTURE_DEVIATION. */
#include "render/clouds/textures_kernel.h"

#include "device/dialect.h"
#include "math/noise.h"

/* The mean of that square, with one point in each cell. */
#define MEAN_SQUARE_IN_SHEET 0.209f
#define MEAN_SQUARE_IN_BLOCK 0.29f

KERNEL_INLINE uint8_t byte_of(float value) {
    return (uint8_t)(int)clampf(fmaf(value, 128, 128.5f), 0, 255);
}

/* `at` is in periods of so many cells. A sheet has no `depth`, and a block has 1. */
KERNEL_INLINE float bulge_at(Vec3 at, int cells, int depth) {
    at = vec3_scale(at, (float)cells);
    float least = 9;
    for (int z = (int)at.z - depth; z <= (int)at.z + depth; z++) {
        for (int y = (int)at.y - 1; y <= (int)at.y + 1; y++) {
            for (int x = (int)at.x - 1; x <= (int)at.x + 1; x++) {
                const uint32_t hash = hash2(hash1((uint32_t)cells, (z + cells) % cells),
                                            (x + cells) % cells, (y + cells) % cells);
                const Vec3 within = vec3((float)(hash & 1023), (float)(hash >> 10 & 1023),
                                         (float)(hash >> 20 & 1023) * (float)depth);
                const Vec3 away =
                    vec3_sub(vec3_step(vec3((float)x, (float)y, (float)z), within, 0x1p-10f), at);
                least = minf(least, vec3_dot(away, away));
            }
        }
    }
    return (depth ? MEAN_SQUARE_IN_BLOCK : MEAN_SQUARE_IN_SHEET) - least;
}

KERNEL_INLINE float swell_at(Vec3 at, int cells) {
    return noise_periodic(hash1(1, cells), (at.x + 0.37f) * (float)cells,
                          (at.y + 0.61f) * (float)cells, cells, cells);
}

RAGGED_KERNEL(cloud_sheets_fill, 200) {
    const Vec3 at = vec3((float)c.x / SHEET_SIDE, (float)c.y / SHEET_SIDE, 0);
    a->heaps[c.i] =
        byte_of(1.05f * bulge_at(at, HEAPS_A_PERIOD, 0) + 0.55f * bulge_at(at, 37, 0) +
                0.55f * swell_at(at, 11) + 0.45f * swell_at(at, 23) + 0.15f * swell_at(at, 53));
    float sum = 0;
    float gain = 0.72f;
    for (int cells = 4; cells < SHEET_SIDE / 2; cells = 2 * cells - 1) {
        sum += gain * swell_at(at, cells);
        gain *= 0.7f;
    }
    a->fractal[c.i] = byte_of(sum);
}

RAGGED_KERNEL(cloud_block_fill, 300) {
    const Vec3 at =
        vec3_scale(vec3((float)c.x, (float)(c.y & (BLOCK_SIDE - 1)), (float)(c.y >> BLOCK_BITS)),
                   1.0f / BLOCK_SIDE);
    a->billows[c.i] =
        byte_of(1.55f * bulge_at(at, BILLOWS_A_PERIOD, 1) + 0.7f * bulge_at(at, 11, 1));
}

RAGGED_KERNEL(cloud_corners_pack, 3) {
    const int last = a->side - 1;
    const uint8_t *near = a->bytes + c.y * a->side;
    const uint8_t *far = a->bytes + ((c.y & ~last) | ((c.y + 1) & last)) * a->side;
    const int next = (c.x + 1) & last;
    a->corners[c.i] = (uint32_t)near[c.x] | (uint32_t)near[next] << 8 | (uint32_t)far[c.x] << 16 |
                      (uint32_t)far[next] << 24;
}
