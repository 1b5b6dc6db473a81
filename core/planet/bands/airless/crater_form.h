/* The shape of one crater at the sites of a pack. Only the craters' kernel includes this.
 *
 * With t the distance in radii, made uneven, the ground rises by rim × (2 - t)³ outside, which is
 * near McGetchin's (1973) t^-3 and ends at two radii, and sinks inside as a parabola from the crest
 * to the floor's edge. */
#pragma once
#include "planet/bands/airless/crater.h"
#include "planet/bands/airless/flat_noise.h"
#include "planet/site_pack.h"

#define CRISP_WEAR 0.3     /* a simple crater that is more worn is smooth */
#define PEAK_RING_SIZE 7.0 /* in transition diameters: where the peak opens into a ring */
enum { CRATER_OCTAVES = 5 };

typedef struct {
    double x[PACK], y[PACK], t[PACK]; /* in radii; t is CRATER_REACH where it is out of reach */
    double blur[PACK];                /* in radii */
    double lumps[PACK];               /* noise, with a deviation of about 0.3 */
    double streaks[PACK];             /* the same, drawn out along the radii */
    double wall[PACK];                /* from 0 at the crest to 1 on the floor */
    double apron[PACK];               /* from 1 at the crest and within it, to 0 */
    double heaped_m[PACK], sunk_m[PACK];
} CraterForm;

/* As site_keeps, with both in radii. */
KERNEL_INLINE double form_keeps(double size, double blur) {
    return eased(fmad(blur, -2 / size, 2));
}

/* The outline is a circle with its second, third and fifth harmonics. */
KERNEL_INLINE void form_place(CraterForm *form, const Crater *crater, const Disc *disc,
                              const Sites *sites, int first, const double *inside) {
    const Basis axes = basis_by_luck(disc->centre, disc->luck);
    const uint32_t luck = hash1(disc->luck, 1);
    const double uneven = fmad(crater->wear, 0.035, 0.015);
    const double oval = uneven * hash_signed(luck);
    const double trefoil = uneven * hash_signed(luck << 8);
    const double fivefold = 0.5 * uneven * hash_signed(luck << 16);
    const double to_radii = CRATER_REACH / disc->reach;
    const double per_m = 1 / crater->radius_m;
    EACH_IN_PACK (k) {
        const Vec3d apart = vec3d_sub(site_direction(sites, first + k), disc->centre);
        const double t = inside[k] > 0 ? vec3d_length(apart) * to_radii : CRATER_REACH;
        const double x = clampd(vec3d_dot(apart, axes.x) * to_radii, -2, 2);
        const double y = clampd(vec3d_dot(apart, axes.y) * to_radii, -2, 2);
        const double near = 1 / maxd(t, 0.5);
        const double c = x * near;
        const double s = y * near;
        const double c2 = c * c - s * s;
        const double s2 = 2 * c * s;
        const double c3 = c2 * c - s2 * s;
        const double s3 = s2 * c + c2 * s;
        const double wobble = fmad(oval, s2, fmad(trefoil, c3, fivefold * (s3 * c2 + c3 * s2)));
        form->x[k] = x;
        form->y[k] = y;
        form->t[k] = fmad(wobble, t * (CRATER_REACH - t), t);
        form->blur[k] = (double)sites->blur_m[first + k] * per_m;
        form->lumps[k] = 0;
        form->streaks[k] = 0;
    }
}

KERNEL_INLINE void form_roughen(CraterForm *form, const Crater *crater, uint32_t luck) {
    double cells = 2.3;
    double height = 1;
    double kept[PACK];
    for (int n = 0; n < CRATER_OCTAVES; n++) {
        EACH_IN_PACK (k) {
            kept[k] = form_keeps(1 / cells, form->blur[k]);
        }
        if (!pack_any(kept)) {
            break;
        }
        const double c = cells * (n & 1 ? 0.8 : 0.28);
        const double s = cells * (n & 1 ? 0.6 : -0.96);
        EACH_IN_PACK (k) {
            const double noise =
                flat_noise(luck + (uint32_t)n, fmad(c, form->x[k], fmad(s, form->y[k], 0.37)),
                           fmad(c, form->y[k], fmad(-s, form->x[k], 0.61)));
            form->lumps[k] = fmad(height * kept[k], noise, form->lumps[k]);
        }
        cells *= 2.3;
        height *= 0.52;
    }
    const double ragged = mixd(0.03, fmad(crater->wear, 0.06, 0.09), crater->complexity);
    EACH_IN_PACK (k) {
        const double t = form->t[k];
        const double fan = fmad(0.9, t, 6) / maxd(t, 0.5);
        form->streaks[k] = form_keeps(0.12, form->blur[k]) *
                           flat_noise(~luck, fmad(form->x[k], fan, 0.5 * form->lumps[k]),
                                      fmad(form->y[k], fan, 0.5));
        form->t[k] = fmad(ragged * form->lumps[k], t * (CRATER_REACH - t), t);
    }
}

KERNEL_INLINE void form_bowl(CraterForm *form, const Crater *crater) {
    const double steepness = 1 / (1 - crater->floor);
    EACH_IN_PACK (k) {
        const double beyond = form->t[k] - 1;
        const double out = smooth_maxd(beyond, 0, mind(crater->crest + form->blur[k], 0.95));
        const double wall = mind((out - beyond) * steepness, 1);
        const double in = maxd(1 - out, 0);
        const double bowl = wall * (2 - wall);
        const double hummocks = fmad(0.5, form->streaks[k], 0.7 * form->lumps[k]);
        const double apron = in * in * in;
        form->wall[k] = wall;
        form->apron[k] = in;
        form->heaped_m[k] =
            crater->rim_m * (1 - bowl) * fmad(hummocks, in * in * fmad(-0.55, in, 1), apron);
        form->sunk_m[k] = (crater->rim_m - crater->depth_m) * bowl;
    }
}

/* The wall slumps in terraces, and the floor rebounds as a peak or a ring of them. */
KERNEL_INLINE void form_collapse(CraterForm *form, const Crater *crater, const Ladder *ladder,
                                 uint32_t luck) {
    const double size = 2 * crater->radius_m / ladder->transition_m;
    const double steps = mind(fmad(0.45, size, 2), 5);
    const double crisp = crater->complexity * fmad(-0.75, crater->wear, 1);
    const double step_m = crisp * crater->depth_m * 1.6 / steps;
    const double ring = 0.45 * smoothstepd(PEAK_RING_SIZE, 1.5 * PEAK_RING_SIZE, size);
    const double width = fmad(-0.25, ring, 0.27);
    const double peak_m = crater->complexity * crater->depth_m * (1 - ring) *
                          maxd(fmad(luck_draw(luck, 2), 0.6, 0.2) - 0.5 * crater->wear, 0);
    EACH_IN_PACK (k) {
        const double wall = form->wall[k];
        const double lumps = form->lumps[k];
        const double stair = fmad(wall, steps, 1.3 * lumps);
        const double tread = stair - floor(stair);
        const double terrace = (tread - eased(fmad(tread, 1.5, -0.25))) *
                               form_keeps(0.5 / steps, form->blur[k]) * eased(5 * wall) *
                               (1 - wall * wall);
        const double off = form->t[k] - ring;
        const double cone = maxd(1 - sqrt(fmad(off, off, 0.001)) * (1 / width), 0);
        const double massif = eased(cone) * maxd(fmad(lumps, 1.7, 0.8 - ring), 0);
        const double hills = 0.06 * crisp * crater->depth_m * wall * maxd(lumps, -0.1);
        form->sunk_m[k] += fmad(step_m, terrace, hills);
        form->heaped_m[k] =
            fmad(peak_m * form_keeps(width, form->blur[k]), massif, form->heaped_m[k]);
    }
}

KERNEL_INLINE void crater_form(CraterForm *form, const Crater *crater, const Disc *disc,
                               const Ladder *ladder, const Sites *sites, int first,
                               const double *inside) {
    form_place(form, crater, disc, sites, first, inside);
    if (crater->complexity > 0 || crater->wear < CRISP_WEAR) {
        form_roughen(form, crater, disc->luck);
    }
    form_bowl(form, crater);
    if (crater->complexity > 0) {
        form_collapse(form, crater, ladder, disc->luck);
    }
}
