/* The shape of one crater at the sites of a pack. Only the craters' kernel includes this.
 *
 * With t the distance in radii, made uneven, the ground rises by rim × (2 - t)³ outside, which is
 * near McGetchin's (1973) t^-3 and ends at two radii, and sinks inside as a parabola from the crest
 * to the floor's edge. */
#pragma once
#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/crater.h"
#include "planet/site_pack.h"

#define CRISP_WEAR 0.28    /* a simple crater that is more worn is smooth */
#define PEAK_RING_SIZE 7.0 /* in transition diameters: where the peak opens into a ring */
#define LUMP_STEP 2.6

/* What is the same at every site. */
typedef struct {
    Crater crater;
    Vec3d centre, x, y; /* axes that give radii */
    double oval, trefoil;
    double steepness; /* the radius over the wall's width */
    double size;      /* in transition diameters */
    float per_m;      /* radii */
    uint32_t luck;
} CraterPlan;

typedef struct {
    double x[PACK], y[PACK], t[PACK]; /* in radii; t is CRATER_REACH where it is out of reach */
    float blur[PACK];                 /* in radii */
    double lobes[PACK], lumps[PACK];  /* coarse and fine noise */
    double streaks[PACK];             /* noise that is drawn out along the radii */
    double wall[PACK];                /* from 0 at the crest to 1 on the floor */
    double apron[PACK];               /* from 1 at the crest and within it, to 0 */
    double peak[PACK];                /* about 1 on a complex crater's peak, and 0 off it */
    double heaped_m[PACK], sunk_m[PACK];
} CraterForm;

KERNEL_INLINE CraterPlan crater_plan(const Ladder *ladder, const Disc *disc, Crater crater) {
    const Basis axes = basis_by_luck(disc->centre, disc->luck);
    const uint32_t luck = hash1(disc->luck, 1);
    const double uneven = fmad(crater.wear, 0.06, 0.01) * fmad(-0.4, crater.complexity, 1);
    const CraterPlan plan = {crater,
                             disc->centre,
                             vec3d_scale(axes.x, CRATER_REACH / disc->reach),
                             vec3d_scale(axes.y, CRATER_REACH / disc->reach),
                             2 * uneven * hash_signed(luck),
                             0.7 * uneven * hash_signed(luck << 12),
                             1 / (1 - crater.floor),
                             2 * crater.radius_m / ladder->transition_m,
                             1 / (float)crater.radius_m,
                             disc->luck};
    return plan;
}

/* As site_keeps, for a feature of which so many fit a radius. */
KERNEL_INLINE double form_keeps(const CraterForm *form, int k, double cells) {
    return eased(fmad((double)form->blur[k], -2 * cells, 2));
}

/* The outline is a circle with its second and third harmonics. */
KERNEL_INLINE void form_place(CraterForm *form, const CraterPlan *plan, const Sites *sites,
                              int first, const double *out2) {
    EACH_IN_PACK (k) {
        const Vec3d apart = vec3d_sub(site_direction(sites, first + k), plan->centre);
        const double t = CRATER_REACH * sqrt(out2[k]);
        const double x = clampd(vec3d_dot(apart, plan->x), -CRATER_REACH, CRATER_REACH);
        const double y = clampd(vec3d_dot(apart, plan->y), -CRATER_REACH, CRATER_REACH);
        const double wobble = x * fmad(plan->oval, y, plan->trefoil * fmad(-3 * y, y, x * x));
        form->x[k] = x;
        form->y[k] = y;
        form->t[k] = fmad(wobble, (CRATER_REACH - t) * (CRATER_REACH - t), t);
        form->blur[k] = sites->blur_m[first + k] * plan->per_m;
        form->lobes[k] = form->lumps[k] = form->streaks[k] = 0;
    }
}

KERNEL_INLINE void form_octave(const CraterForm *form, uint32_t seed, double cells, double height,
                               double *sum) {
    double kept[PACK];
    EACH_IN_PACK (k) {
        kept[k] = form_keeps(form, k, cells);
    }
    if (!pack_any(kept)) {
        return;
    }
    const double c = cells * (seed & 1 ? 0.8 : 0.28);
    const double s = cells * (seed & 1 ? 0.6 : -0.96);
    EACH_IN_PACK (k) {
        const double noise = flat_noise(seed, fmad(c, form->x[k], fmad(s, form->y[k], 0.37)),
                                        fmad(c, form->y[k], fmad(-s, form->x[k], 0.61)));
        sum[k] = fmad(height * kept[k], noise, sum[k]);
    }
}

/* Wear takes the finest lumps first. */
KERNEL_INLINE void form_roughen(CraterForm *form, const CraterPlan *plan) {
    const Crater *crater = &plan->crater;
    const double crisp = 1 - crater->wear * mixd(1 / CRISP_WEAR, 1.1, crater->complexity);
    double cells = 2.4;
    double height = 1;
    form_octave(form, plan->luck, cells, 1, form->lobes);
    for (uint32_t n = 1; n < fmad(crisp, fmad(4, crater->complexity, 1), 0.6) && n < 4; n++) {
        cells *= LUMP_STEP;
        form_octave(form, plan->luck + n, cells, height, form->lumps);
        height *= 0.27;
    }
    if (crisp > 0.3) {
        EACH_IN_PACK (k) {
            const double fan = fmad(1.3, form->t[k], 6) / maxd(form->t[k], 0.5);
            form->streaks[k] = (crisp - 0.3) * form_keeps(form, k, 8) *
                               flat_noise(~plan->luck, fmad(form->x[k], fan, form->lumps[k]),
                                          fmad(form->y[k], fan, form->lobes[k]));
        }
    }
    const double ragged = mixd(0.03, fmad(crater->wear, 0.05, 0.08), crater->complexity);
    EACH_IN_PACK (k) {
        const double t = form->t[k];
        form->t[k] =
            fmad(ragged * fmad(0.4, form->lumps[k], form->lobes[k]), t * (CRATER_REACH - t), t);
    }
}

KERNEL_INLINE void form_bowl(CraterForm *form, const CraterPlan *plan) {
    const Crater *crater = &plan->crater;
    EACH_IN_PACK (k) {
        const double beyond = form->t[k] - 1;
        const float crest = minf((float)crater->crest + form->blur[k], 0.95f);
        const double overlap = maxd((double)crest - fabs(beyond), 0);
        const double out = fmad(overlap * overlap, (double)(0.25f / crest), maxd(beyond, 0));
        const double wall = mind((out - beyond) * plan->steepness, 1);
        const double in = maxd(1 - out, 0);
        const double bowl = wall * (2 - wall);
        const double hummocks =
            fmad(0.6, form->streaks[k], fmad(0.45, form->lumps[k], 0.7 * form->lobes[k]));
        form->wall[k] = wall;
        form->apron[k] = in;
        form->heaped_m[k] =
            crater->rim_m * (1 - bowl) * in * in * fmad(hummocks, fmad(-0.6, in, 1), in);
        form->sunk_m[k] = (crater->rim_m - crater->depth_m) * bowl;
    }
}

/* The wall slumps in terraces, and the floor rebounds as a peak or a ring of them. */
KERNEL_INLINE void form_collapse(CraterForm *form, const CraterPlan *plan) {
    const Crater *crater = &plan->crater;
    const double steps = mind(fmad(0.4, plan->size, 1.8), 4.5);
    const double crisp = crater->complexity * fmad(-0.85, crater->wear, 1);
    const double step_m = crisp * crater->depth_m * 1.5 / steps;
    const double ring = 0.45 * smoothstepd(PEAK_RING_SIZE, 1.5 * PEAK_RING_SIZE, plan->size);
    const double narrowness = 1 / fmad(-0.3, ring, 0.3);
    const double peak_m = crater->complexity * crater->depth_m * (1 - ring) *
                          maxd(fmad(luck_draw(plan->luck, 2), 0.3, 0.15) - 0.27 * crater->wear, 0);
    EACH_IN_PACK (k) {
        const double wall = form->wall[k];
        const double lobes = form->lobes[k];
        const double lumps = form->lumps[k];
        const double stair = fmad(wall, steps, fmad(0.55, lumps, 1.7 * lobes));
        const double tread = stair - floor(stair);
        const double terrace = (tread - eased(fmad(tread, 1.3, -0.15))) *
                               form_keeps(form, k, 2 * steps) * eased(5 * wall) *
                               (1 - wall * wall) * saturated(fmad(lumps, 1.2, 0.75));
        const double off = fabs(form->t[k] - ring) * narrowness;
        const double massif =
            eased(1 - off) * smooth_maxd(fmad(lumps, 1.1, lobes + 0.7 - ring), 0, 0.3);
        const double hills = 0.12 * crisp * crater->depth_m * wall * maxd(lumps, 0) * fabs(lumps);
        form->peak[k] = massif;
        form->sunk_m[k] += fmad(step_m, terrace, hills);
        form->heaped_m[k] =
            fmad(peak_m * form_keeps(form, k, narrowness), massif, form->heaped_m[k]);
    }
}

KERNEL_INLINE void crater_form(CraterForm *form, const CraterPlan *plan, const Sites *sites,
                               int first, const double *out2) {
    form_place(form, plan, sites, first, out2);
    if (plan->crater.complexity > 0 || plan->crater.wear < CRISP_WEAR) {
        form_roughen(form, plan);
    }
    form_bowl(form, plan);
    if (plan->crater.complexity > 0) {
        form_collapse(form, plan);
    }
}
