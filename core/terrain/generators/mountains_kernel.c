/* Mountains whose valleys come from a network of streams. */
#include "terrain/generators/mountains_kernel.h"

#include "device/dialect.h"
#include "math/noise.h"
#include "math/smooth.h"

RAGGED_KERNEL(range_raise, 400) {
    const Valleys *v = &a->valleys;
    const Placed at = placement_find(&a->placement, c, a->east_m[c.i], a->north_m[c.i]);
    const float margin = minf(0.5f * (float)(v->width - 1) - fabsf(at.x_m) * v->per_x_m,
                              0.5f * (float)(v->height - 1) - fabsf(at.y_m) * v->per_y_m);
    if (margin > 0) {
        const float share =
            a->per_summit * valleys_height(v, at.x_m, at.y_m, RANGE_FLOOR_WIDTH, RANGE_CEILING);
        const float rough = share * (1 + a->crags[c.i]) * minf(margin, 1) * at.weight;
        a->height_m[c.i] = maxf(a->height_m[c.i], a->summit_m * rough);
    }
}

#define STRATO_DECAY 2.3f

/* From 1 at the rim, t = 0, to 0 at the foot, t = 1, which both reach level. A stratovolcano's
 * flanks fall off exponentially. */
KERNEL_INLINE float flank_share(Flanks flanks, float t) {
    const float u = 1 - t;
    const float strato = (math_exp(STRATO_DECAY * u) - fmaf(STRATO_DECAY, u, 1) + u * u) /
                         (math_exp(STRATO_DECAY) - STRATO_DECAY);
    const float shield = u * u * fmaf(1.6f, t, 1);
    return flanks == FLANKS_STRATO ? maxf(strato, 0) : shield;
}

#define CONE_CRATER 0.3f /* of its radius */

/* A cinder cone: straight sides, rounded at the foot and into the crater. */
KERNEL_INLINE float cone_share(float r) {
    const float side = smooth_max((1 - r) / (1 - CONE_CRATER), 0, 0.6f);
    const float bowl = fmaf(r * r, 0.3f / (CONE_CRATER * CONE_CRATER), 0.7f);
    return smooth_min(side, bowl, 0.15f);
}

/* As shares of their heights, at full roughness. */
#define FLANK_LUMPS 0.05f
#define CONE_LUMPS 0.35f

#define GULLY_FLOOR_WIDTH 0.06f

/* A flank, `t` of the way down, with its cuts and cones. Cuts grow shallow towards the foot without
 * growing narrow, never reach the base, and are buried under a cone. */
KERNEL_INLINE float flank_at(const volcano_raise_args *a, Cell c, float t) {
    const Placed at = placement_find(&a->placement, c, a->east_m[c.i], a->north_m[c.i]);
    float cones_m = 0;
    float bare = 1;
    for (int i = 0; i < a->cone_count; i++) {
        const Cone *cone = &a->cones[i];
        const float off = length2(at.x_m - cone->x_m, at.y_m - cone->y_m) / cone->radius_m;
        if (off < 2) {
            const float rough = fmaf(CONE_LUMPS, a->lumps[c.i], 1);
            cones_m = maxf(cones_m, rough * cone->height_m * cone_share(off));
            bare = minf(bare, smoothstep(0.3f, 1.6f, off));
        }
    }
    const float ravine_m = valleys_height(&a->ravines, at.x_m, at.y_m, GULLY_FLOOR_WIDTH, 0);
    const float gully_m = valleys_height(&a->gullies, at.x_m, at.y_m, GULLY_FLOOR_WIDTH, 0);
    const float cut_m = -bare * a->cut * smoothstep(1, 0.1f, t) *
                        fmaf(ravine_m, smoothstep(-0.06f, 0.2f, t), gully_m);
    const float share = flank_share(a->flanks, t);
    const float whole_m =
        a->rim_m * maxf(fmaf(FLANK_LUMPS * a->lumps[c.i], sqrtf(share), share), 0);
    return fmaf(whole_m, whole_m / maxf(whole_m + cut_m, 1e-9f), cones_m);
}

/* Noise by direction from the summit, which changes slowly down the flank. */
KERNEL_INLINE float lobes_at(uint32_t seed, float x, float y, float r) {
    const float scale = (1 + 0.5f * r) / maxf(r, 1e-6f);
    return noise_perlin(seed, fmaf(0.9f * scale, x, 0.3f), fmaf(0.9f * scale, y, 0.6f)) +
           0.4f * noise_perlin(seed + 1, fmaf(2.3f * scale, x, 0.7f), fmaf(2.3f * scale, y, 0.2f));
}

/* At full roughness. */
#define LOBES 0.45f         /* of the radius */
#define FLOOR_LUMPS 0.12f   /* of the crater's depth */
#define RIM_LUMPS 0.025f    /* of the radius */
#define MOST_RIM_LUMPS 0.3f /* of the crater's */

#define CRATER_WALL 1.6f    /* rise over run under the rim, unless the depth needs more */
#define DEEPEST_CRATER 3.0f /* in its radii */

RAGGED_KERNEL(volcano_raise, 700) {
    const Placed at = placement_find(&a->placement, c, 0, 0);
    const float x = at.x_m / a->radius_x_m;
    const float y = at.y_m / a->radius_y_m;
    const float round = length2(x, y);
    if (round >= 1) {
        return;
    }
    const float lumps = a->lumps[c.i];
    const float lobes = LOBES * a->roughness * lobes_at(a->seed, x, y, round);
    const float r = round * fmaf(lobes, 1 - round * round, 1);
    const float t = saturate((r - a->crater) / (1 - a->crater));
    const float outer_m = flank_at(a, c, t);

    /* The crater's wall is a parabola, which flattens into the floor. */
    const float crater_m = maxf(a->crater * sqrtf(a->radius_x_m * a->radius_y_m), 1e-6f);
    const float depth_m = minf(minf(a->depth_m, a->rim_m), DEEPEST_CRATER * crater_m);
    const float wall = clampf(2 * depth_m / (CRATER_WALL * crater_m), 1e-3f, 1);
    const float within =
        1 - r * fmaf(minf(RIM_LUMPS / maxf(a->crater, 1e-12f), MOST_RIM_LUMPS), lumps, 1) /
                maxf(a->crater, 1e-12f);
    const float down = a->crater > 0 ? saturate(within / wall) : 0;
    const float floor_m = fmaf(FLOOR_LUMPS * lumps, depth_m, a->rim_m - depth_m);
    a->height_m[c.i] = maxf(a->height_m[c.i], at.weight * mix(outer_m, floor_m, down * (2 - down)));
}
