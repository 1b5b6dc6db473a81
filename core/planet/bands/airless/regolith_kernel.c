/* soil = mix(highland, mare, dark, sand, ejecta) × mineral × mottling
 *
 * One ladder of noise gives the provinces from its coarse end, the ragged borders of dark ground
 * from its middle, and mottling from all of it. */
#include "planet/bands/airless/regolith_kernel.h"

#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/color.h"
#include "planet/site_pack.h"

#define TINT_STEP 3.1
#define FINEST_TINT_M 15.0 /* grit takes over from here */
#define ZONAL_STRETCH 1.7  /* winds draw the provinces out from east to west */
enum { PROVINCE_OCTAVES = 3 };

typedef struct {
    float province[PACK], mineral[PACK], ragged[PACK], tone[PACK];
} Tints;

KERNEL_INLINE void tints_sum(Tints *tints, const band_regolith_args *a, int first) {
    const Sites *sites = &a->sites;
    double size_m = 0.62 * a->radius_m;
    double kept[PACK];
    float fray = 1;
    EACH_IN_PACK (k) {
        tints->province[k] = tints->mineral[k] = tints->ragged[k] = tints->tone[k] = 0;
    }
    for (int n = 0; size_m > FINEST_TINT_M && pack_keeps(sites, first, size_m, kept); n++) {
        const Solid solid = solid_new(hash1(a->seed, n), a->radius_m / size_m);
        const double stretch = n < PROVINCE_OCTAVES ? ZONAL_STRETCH : 1;
        const float broad = n == 0 ? 1 : n == 1 ? 0.55f : 0;
        const float ragged = n < 2 ? 0 : fray;
        const float mineral = n == 0 ? -0.3f : 1.3f / (float)(n * n + 1);
        const float tone = (n & 1 ? -1.0f : 1.0f) * (n >= 2 && n <= 4 ? 1.7f : 1);
        EACH_IN_PACK (k) {
            const int i = first + k;
            const float tint = (float)kept[k] * solid_tint(&solid, vec3d(sites->x[i], sites->y[i],
                                                                         stretch * sites->z[i]));
            tints->province[k] = fmaf(broad, tint, tints->province[k]);
            tints->ragged[k] = fmaf(ragged, tint, tints->ragged[k]);
            tints->mineral[k] = fmaf(mineral, tint, tints->mineral[k]);
            tints->tone[k] = fmaf(tone, tint, tints->tone[k]);
        }
        fray *= n < 2 ? 1 : 0.68f;
        size_m *= 1 / TINT_STEP;
    }
}

/* Dust falls on the leading side. Dark ground then warms and loses its ice to bright ground, so
 * that each place is one or the other, and hollows are dark (Spencer and Denk 2010). */
KERNEL_INLINE float site_stain(const band_regolith_args *a, int i, float ragged, float province) {
    const Sites *sites = &a->sites;
    const Vec3 up = vec3d_narrowed(site_direction(sites, i));
    const float along = math_atan2(fabsf(up.x), -up.y) / maxf(a->leading, 1e-3f);
    const float across = up.z / minf(maxf(0.42f * a->leading, 1e-3f), 0.95f);
    const float low = clampf((float)sites->shape[SHAPE_HEIGHT][i] / a->relief_m, -0.5f, 0.5f);
    const float inside =
        1 - length2(along, across) + 0.26f * ragged + 0.1f * province - 0.35f * low;
    const float edge = 0.01f + 0.5f * sqrtf(sites->blur_m[i] / (float)a->radius_m);
    return 0.68f * smoothstep(-edge, edge, inside) + 0.32f * smoothstep(-0.5f, 0.15f, inside);
}

PACK_KERNEL(band_regolith, 80) {
    const Sites *sites = &a->sites;
    Tints tints;
    float dark[PACK];
    tints_sum(&tints, a, first);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float high = clampf((float)sites->shape[SHAPE_HEIGHT][i] / a->relief_m, -1, 1);
        const float old = (float)sites->shape[SHAPE_AGE][i] - 0.5f;
        const float swept = tints.province[k] + 0.3f * tints.ragged[k] + 0.45f * old -
                            1.5f * fabsf(high) + 0.15f + a->bareness;
        dark[k] =
            (0.4f * smoothstep(-0.15f, 0.2f, swept) + 0.6f * smoothstep(-0.55f, 0.55f, swept)) *
            saturate(4 + 4 * a->bareness);
    }
    if (a->leading > 0) {
        EACH_IN_PACK (k) {
            dark[k] = maxf(dark[k], site_stain(a, first + k, tints.ragged[k], tints.province[k]));
        }
    }
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float mare = sites->cover[SITE_MARE][i];
        const float mineral = saturate(
            fmaf(fmaf(-0.45f, mare, 0.6f), tints.mineral[k], sites->cover[SITE_MINERAL][i]));
        const float tone =
            maxf(fmaf(a->mottling * fmaf(-0.03f, mare, 0.06f), tints.tone[k], 1), 0.2f);
        const Vec3 shade = vec3_scale(
            vec3_step(vec3_all(1), a->mineral, (mineral - 0.5f) * fmaf(0.7f, mare, 1)), tone);
        const Vec3 plain = vec3_mix(vec3_mix(a->soil, a->mare, mare), a->dark, dark[k]);
        const float fresh =
            sites->cover[SITE_EJECTA][i] * fmaf(-0.45f, mare, 1) * fmaf(-0.98f, dark[k], 1);
        const Vec3 soil = vec3_mul(
            vec3_mix(vec3_mix(plain, a->ejecta, fresh), a->sand, sites->cover[SITE_SAND][i]),
            shade);
        /* Rock is as much darker or lighter as its soil is. */
        const float match = (plain.y + 1e-3f) / (a->soil.y + 1e-3f);
        const Vec3 stone = vec3_scale(vec3_mul(a->stone, shade), match * fmaf(0.3f, fresh, 1));
        site_paint(sites, SITE_SOIL, i, color_bounded(soil));
        site_paint(sites, SITE_STONE, i, color_bounded(stone));
        sites->cover[SITE_MINERAL][i] = mineral;
        sites->cover[SITE_MARE][i] = maxf(mare, dark[k]);
    }
}
