/* A stitch covers a pixel as a stroke of draw/shapes_kernel.c does. A sharp one covers one pixel in
 * each column, or in each row if it is steep, and fades in a few steps. */
#include "render/orrery/spoor_kernel.h"

#include "device/dialect.h"
#include "draw/color.h"

enum { OPAQUE_STEPS = 65535, SHARP_SHADES = 4 };

/* `t` becomes the share of the way along it. */
KERNEL_INLINE float smooth_cover(const Stitch *stitch, float x, float y, float *t) {
    const float run_x = stitch->dash.to.x - stitch->dash.from.x;
    const float run_y = stitch->dash.to.y - stitch->dash.from.y;
    *t = saturate((x * run_x + y * run_y) / maxf(run_x * run_x + run_y * run_y, 1e-12f));
    const float apart = length2(x - *t * run_x, y - *t * run_y);
    return smoothstep(0.7f, -0.7f, apart - 0.5f * maxf(stitch->width, 1)) * minf(stitch->width, 1);
}

KERNEL_INLINE float sharp_cover(const Stitch *stitch, float x, float y, float *t) {
    const float run_x = stitch->dash.to.x - stitch->dash.from.x;
    const float run_y = stitch->dash.to.y - stitch->dash.from.y;
    const bool is_steep = fabsf(run_y) > fabsf(run_x);
    const float run = is_steep ? run_y : run_x;
    const float along = fabsf(run) > 1e-6f ? (is_steep ? y : x) / run : -1;
    const float aside = is_steep ? x - along * run_x : y - along * run_y;
    *t = saturate(along);
    return along == *t && aside > -0.5f && aside <= 0.5f ? 1.0f : 0.0f;
}

SCATTER_KERNEL(stitch_claim, 600) {
    const Stitch *stitch = &a->stitches[i];
    const Dot from = stitch->dash.from;
    const Dot to = stitch->dash.to;
    const float reach = 0.5f * maxf(stitch->width, 1) + 0.5f;
    const int left = maxi(floor_to_int(minf(from.x, to.x) - reach), 0);
    const int right = mini(floor_to_int(maxf(from.x, to.x) + reach), a->width - 1);
    const int top = maxi(floor_to_int(minf(from.y, to.y) - reach), 0);
    const int bottom = mini(floor_to_int(maxf(from.y, to.y) + reach), a->height - 1);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const float x = (float)column + 0.5f - from.x;
            const float y = (float)row + 0.5f - from.y;
            float t;
            const float cover =
                a->is_sharp ? sharp_cover(stitch, x, y, &t) : smooth_cover(stitch, x, y, &t);
            const float own = mix(stitch->opacities[0], stitch->opacities[1], t);
            const float opacity =
                cover * (a->is_sharp ? floorf(own * SHARP_SHADES + 0.7f) / SHARP_SHADES : own);
            const int seen = (2 * row + 1) * a->depth_height / (2 * a->height) * a->depth_width +
                             (2 * column + 1) * a->depth_width / (2 * a->width);
            if (opacity > 0 && mix(stitch->depths[0], stitch->depths[1], t) < a->depths[seen]) {
                const uint32_t clear =
                    (uint32_t)(OPAQUE_STEPS - floor_to_int(saturate(opacity) * OPAQUE_STEPS));
                atomic_min_64(&a->claims[row * a->width + column],
                              (uint64_t)clear << 32 | stitch->color);
            }
        }
    }
}

SCATTER_KERNEL(stitch_lay, 2) {
    const uint32_t clear = (uint32_t)(a->claims[i] >> 32);
    if (clear < OPAQUE_STEPS) {
        a->pixels[i] = vec3_mix(color_of_hex((uint32_t)a->claims[i]), a->pixels[i],
                                (float)(int32_t)clear / OPAQUE_STEPS);
    }
}
