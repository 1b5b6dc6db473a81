/* Noise of the bearing alone would give even spokes. Here each octave also drifts with distance, so
 * that rays break and resume, and the finer ones count for more further out, so that rays keep
 * their width. Clumps of secondary craters feather them. They are cut at a level that rises with
 * distance, and so end at different lengths. */
#include "planet/bands/airless/rays_kernel.h"

#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/crater.h"
#include "planet/bands/points.h"

enum { CLUMP_OCTAVES = 3, STREAK_OCTAVES = 4 };

typedef struct {
    float x[PACK], y[PACK];    /* the bearing */
    float t[PACK], blur[PACK]; /* in radii */
    float clumps[PACK], streaks[PACK];
} Spray;

KERNEL_INLINE float spray_keeps(float blurs_in_size) {
    return tint_ease(saturate(fmaf(-2, blurs_in_size, 2)));
}

KERNEL_INLINE void spray_scatter(Spray *spray, uint32_t luck) {
    float cells = 0.8f;
    for (uint32_t n = 0; n < CLUMP_OCTAVES; n++) {
        EACH_IN_PACK (k) {
            const float out = spray->t[k] * cells;
            const float x = n & 1 ? fmaf(0.8f, spray->x[k], 0.6f * spray->y[k]) : spray->x[k];
            const float y = n & 1 ? fmaf(0.8f, spray->y[k], -0.6f * spray->x[k]) : spray->y[k];
            spray->clumps[k] +=
                spray_keeps(spray->blur[k] * cells) * flat_tint(~luck + n, x * out, y * out);
        }
        cells *= 3.1f;
    }
    cells = 2;
    for (uint32_t n = 0; n < STREAK_OCTAVES; n++) {
        EACH_IN_PACK (k) {
            const float t = spray->t[k];
            const float width = t * (1 / cells);
            const float ring = fmaf(t, fmaf(cells, 0.003f, 0.06f), cells);
            const float weight = width / fmaf(width, fmaf(width, 0.14f, 0.7f), 0.12f);
            const float stray = 0.1f * spray->clumps[k];
            spray->streaks[k] +=
                weight * spray_keeps(spray->blur[k] * cells / maxf(t, 1e-3f)) *
                flat_tint(luck + n, fmaf(spray->x[k], ring, stray), fmaf(spray->y[k], ring, stray));
        }
        cells *= 2.7f;
    }
}

KERNEL_INLINE void rays_paint(const Sites *sites, int first, const RayedCrater *crater,
                              double radius_m, const double *room) {
    const float per_m = 1 / (crater->radius * (float)radius_m);
    const float per_length = 1 / crater->length;
    Spray spray;
    EACH_IN_PACK (k) {
        const Vec3 at = vec3d_narrowed(
            basis_into(&crater->axes, vec3d_sub(site_direction(sites, first + k), crater->axes.z)));
        const float scale = 1 / maxf(length2(at.x, at.y), 1e-9f);
        spray.x[k] = at.x * scale;
        spray.y[k] = at.y * scale;
        spray.t[k] = vec3_length(at) * (1 / crater->radius);
        spray.blur[k] = sites->blur_m[first + k] * per_m;
        spray.streaks[k] = spray.clumps[k] = 0;
    }
    spray_scatter(&spray, crater->luck);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float t = spray.t[k];
        const float clumps = spray.clumps[k];
        const float far = t * per_length;
        const float cut = fmaf(0.8f, sqrtf(far), -0.55f);
        const float over = maxf(fmaf(0.14f, clumps, spray.streaks[k]) - cut, 0);
        const float ray = over * over / fmaf(over, over, 0.55f) * fmaf(-0.6f, far, 1);
        const float nimbus =
            fmaf(0.22f, clumps, fmaf(0.3f, spray.streaks[k], 0.8f)) / fmaf(t * t, 0.13f, 1);
        const float vintage = sqrtf(saturate((float)sites->shape[SHAPE_AGE][i]));
        const float bright = crater->brightness * spray_keeps(far) *
                             (float)crater_shows(crater->vintage, (double)vintage) *
                             saturate(fmaf(ray, fmaf(0.33f, clumps, 0.7f), nimbus));
        sites->cover[SITE_EJECTA][i] =
            mix(sites->cover[SITE_EJECTA][i], 1, room[k] > 0 ? bright : 0);
    }
}

PACK_KERNEL(band_rays, 40) {
    Points points;
    points_of_sites(&a->sites, first, &points);
    const double spread = points_spread(&points);
    for (const RayedCrater *crater = a->craters; crater < a->craters + a->count; crater++) {
        const double reach = (double)(crater->radius * crater->length);
        if (!points_near(&points, spread, crater->axes.z, 1.001 * reach)) {
            continue;
        }
        double room[PACK];
        EACH_IN_PACK (k) {
            room[k] =
                reach * reach - vec3d_chord2(site_direction(&a->sites, first + k), crater->axes.z);
        }
        rays_paint(&a->sites, first, crater, a->radius_m, room);
    }
}
