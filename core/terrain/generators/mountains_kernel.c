/* Mountains whose valleys come from a network of streams. */
#include "terrain/generators/mountains_kernel.h"

#include "device/dialect.h"
#include "math/noise.h"
#include "math/smooth.h"

RAGGED_KERNEL(range_raise, 250) {
    const Placed at = placement_find(&a->placement, c, a->east_m[c.i], a->north_m[c.i]);
    const bool inside = 2 * fabsf(at.x_m) * a->valleys.per_x_m < (float)a->valleys.width &&
                        2 * fabsf(at.y_m) * a->valleys.per_y_m < (float)a->valleys.height;
    if (inside) {
        const float share = a->per_summit * valleys_height(&a->valleys, at.x_m, at.y_m,
                                                           RANGE_FLOOR_WIDTH, RANGE_CEILING);
        const float rough = share * (1 + a->crags[c.i]);
        a->height_m[c.i] = maxf(a->height_m[c.i], a->summit_m * at.weight * rough);
    }
}

#define STRATO_DECAY 2.3f

/* From 1 at the rim, t = 0, to 0 at the foot, t = 1, which both reach level. A stratovolcano's
 * flanks fall off exponentially (Milne 1878). */
KERNEL_INLINE float flank_share(Flanks flanks, float t) {
    const float u = 1 - t;
    const float strato = (math_exp(STRATO_DECAY * u) - fmaf(STRATO_DECAY, u, 1) + u * u) /
                         (math_exp(STRATO_DECAY) - STRATO_DECAY);
    const float shield = u * u * fmaf(1.6f, t, 1);
    return flanks == FLANKS_STRATO ? strato : shield;
}

#define CONE_CRATER 0.3f /* of its radius */

/* A cinder cone: straight sides, rounded at the foot and into the crater. */
KERNEL_INLINE float cone_share(float r) {
    const float side = smooth_max((1 - r) / (1 - CONE_CRATER), 0, 0.4f);
    const float bowl = fmaf(r * r, 0.4f / (CONE_CRATER * CONE_CRATER), 0.6f);
    return smooth_min(side, bowl, 0.15f);
}

#define CRATER_WALL 1.0f /* rise over run, unless the depth needs more */
#define GULLY_FLOOR_WIDTH 0.08f

/* Noise by direction from the summit, changing slowly down the flank. */
KERNEL_INLINE float lobes_at(uint32_t seed, float x, float y, float r, float count) {
    const float scale = count * (1 + 0.5f * r) / maxf(r, 1e-6f);
    return noise_perlin(seed, fmaf(scale, x, 0.3f), fmaf(scale, y, 0.6f));
}

RAGGED_KERNEL(volcano_raise, 300) {
    const Placed at = placement_find(&a->placement, c, 0, 0);
    const float x = at.x_m / a->radius_x_m;
    const float y = at.y_m / a->radius_y_m;
    const float round = length2(x, y);
    if (round >= 1) {
        return;
    }
    const float lumps = a->lumps[c.i];
    const float lobes = lobes_at(a->seed, x, y, round, 0.9f) +
                        0.45f * lobes_at(a->seed + 1, x, y, round, 2.3f) +
                        0.2f * lobes_at(a->seed + 2, x, y, round, 6);
    const float r =
        round * fmaf(fmaf(0.45f * a->roughness, lobes, 0.1f * lumps), 1 - round * round, 1);
    const float t = saturate((r - a->crater) / (1 - a->crater));
    const float flank = flank_share(a->flanks, t);

    float cones_m = 0;
    float bare = 1; /* a cone buries the gullies under it */
    for (int i = 0; i < a->cone_count; i++) {
        const Cone *cone = &a->cones[i];
        const float off = length2(at.x_m - cone->x_m, at.y_m - cone->y_m) / cone->radius_m;
        if (off < 2) {
            cones_m = maxf(cones_m, cone->height_m * cone_share(off));
            bare = minf(bare, smoothstep(0.6f, 1.8f, off));
        }
    }
    const Placed bent = placement_find(&a->placement, c, a->east_m[c.i], a->north_m[c.i]);
    const float gully_m = valleys_height(&a->gullies, bent.x_m, bent.y_m, GULLY_FLOOR_WIDTH, 0);
    const float outer_m =
        fmaf(a->rim_m, fmaf(0.035f * lumps, sqrtf(flank), flank), fmaf(bare, gully_m, cones_m));

    const float radius_m = sqrtf(a->radius_x_m * a->radius_y_m);
    const float within_m = maxf(a->crater - r, 0) * radius_m;
    const float depth_m = minf(a->depth_m, 3 * a->crater * radius_m);
    const float wall_m = maxf(2 * depth_m / CRATER_WALL, 1e-6f);
    const float down = saturate(within_m / minf(wall_m, maxf(a->crater * radius_m, 1e-6f)));
    const float pit = down * (2 - down);
    const float floor_m = fmaf(0.05f * lumps, depth_m, a->rim_m - depth_m);
    a->height_m[c.i] = fmaf(at.weight, mix(outer_m, floor_m, pit), a->height_m[c.i]);
}
