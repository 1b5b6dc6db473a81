/* Each rift has axes of its own, bent by noise that all share. Grooves are noise drawn far out
 * along a lane, or round a corona, and each lane or corona wipes out those that it crosses. */
#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/airless/ice_kernel.h"
#include "planet/bands/points.h"

#define RENEWED_MARGIN 0.07 /* craters thin out over this much of the radius round new ground */
#define GROOVED_RUGGED 0.16
#define GROOVE_STEP 2.7
enum { GROOVE_OCTAVES = 4 };

typedef struct {
    double sway[PACK], jag[PACK]; /* broad and fine noise */
    double along[PACK], across[PACK];
    double inside[PACK]; /* how far within the border */
    double near[PACK];   /* 0 where the rift does nothing, and 1 from its border in */
    double grooves[PACK], bands[PACK];
    double height_m[PACK];
} Crust;

KERNEL_INLINE void crust_place(Crust *crust, const Rift *rift, const Points *points,
                               const double *room) {
    EACH_IN_PACK (k) {
        const Vec3d at = basis_into(&rift->axes, point_at(points, k));
        crust->along[k] = fmad(-0.035, crust->sway[k], at.x);
        crust->across[k] = fmad(rift->bend * at.x, at.x, fmad(0.05, crust->sway[k], at.y)) +
                           rift->kink * rounded_abs(crust->along[k], 0.01);
        crust->near[k] = eased(room[k] * (0.5 / RENEWED_MARGIN));
    }
}

/* Ridges have round backs, and the troughs between them are sharp. */
KERNEL_INLINE void crust_groove(Crust *crust, const band_rifts_args *a, int first, uint32_t luck) {
    double size = a->groove * (1.15 + 0.5 * hash_signed(luck));
    double height = 1;
    double kept[PACK];
    EACH_IN_PACK (k) {
        crust->grooves[k] = 0;
        crust->bands[k] = site_keeps(&a->sites, first + k, 2 * size * a->radius_m) *
                          flat_noise(~luck, crust->along[k] * (0.09 / size),
                                     fmad(crust->across[k], 0.45 / size, 0.15 * crust->jag[k]));
    }
    for (uint32_t n = 0;
         n < GROOVE_OCTAVES && pack_keeps(&a->sites, first, 0.6 * size * a->radius_m, kept); n++) {
        EACH_IN_PACK (k) {
            const double noise =
                flat_noise(luck + n, fmad(crust->along[k], 0.13 / size, 0.3 * n),
                           fmad(0.005, crust->jag[k], crust->across[k]) * (1 / size));
            const double ridge = fmad(1.3, rounded_abs(noise, 0.06) - 0.25, 0.5 * noise);
            crust->grooves[k] = fmad(height * kept[k], ridge, crust->grooves[k]);
        }
        size *= 1 / GROOVE_STEP;
        height *= 0.36;
    }
}

/* Lays grooved ground within the border, and sinks it a little. */
KERNEL_INLINE void crust_renew(Crust *crust, const band_rifts_args *a, int first,
                               const Rift *rift) {
    const Sites *sites = &a->sites;
    double within[PACK];
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double inside = fmad(0.012, crust->jag[k], crust->inside[k]);
        const double edge = fmad((double)sites->blur_m[i], 1 / a->radius_m, 0.5 * a->groove);
        const double young = crust->near[k] * eased(fmad(inside, 1 / RENEWED_MARGIN, 0.8));
        within[k] = crust->near[k] * eased(inside / edge + 0.5);
        sites->shape[SHAPE_AGE][i] *=
            fmad(-rift->renewal, young, 1) * fmad(-rift->renewal, young, 1);
        sites->shape[SHAPE_RUGGED][i] = mixd(sites->shape[SHAPE_RUGGED][i], GROOVED_RUGGED, young);
    }
    if (!pack_any(within)) {
        return;
    }
    crust_groove(crust, a, first, rift->luck);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double band = fmad(0.6, crust->grooves[k], crust->bands[k]);
        const double own_m = rift->height_m * (crust->grooves[k] + crust->bands[k] - 0.4);
        const float dark = rift->dark * (float)eased(fmad(band, -2.2, 0.62));
        const float bright = 0.4f * rift->dark * (float)eased(fmad(band, 2.2, -0.35));
        crust->height_m[k] = mixd(crust->height_m[k], own_m, within[k]);
        sites->cover[SITE_MARE][i] = mix(sites->cover[SITE_MARE][i], dark, (float)within[k]);
        sites->cover[SITE_EJECTA][i] = mix(sites->cover[SITE_EJECTA][i], bright, (float)within[k]);
    }
}

KERNEL_INLINE void lane_outline(Crust *crust, const Rift *rift) {
    EACH_IN_PACK (k) {
        const double along = crust->along[k] * (1 / rift->length);
        crust->inside[k] = rift->width * (1 - along * along * along * along) -
                           rounded_abs(crust->across[k], 0.1 * rift->width);
    }
}

/* Its grooves follow the border, and their corners sharpen inwards. */
KERNEL_INLINE void corona_outline(Crust *crust, const Rift *rift) {
    EACH_IN_PACK (k) {
        const Vec3d place = vec3d(crust->along[k], crust->across[k], 1);
        const double rounding = 0.5 * vec3d_length(vec3d(place.x, place.y, 0.01));
        double inside = vec3d_dot(rift->sides[0], place);
        UNROLL
        for (int n = 1; n < CORONA_SIDES; n++) {
            inside = smooth_mind(inside, vec3d_dot(rift->sides[n], place), 0.55 * rounding);
        }
        crust->inside[k] = crust->across[k] = inside;
        crust->along[k] = fmad(0.8, place.x, 0.6 * place.y);
    }
}

/* A great fault faces a lesser one across a graben. Its face is bright, and fluted. */
KERNEL_INLINE void cliff_raise(Crust *crust, const band_rifts_args *a, int first,
                               const Rift *rift) {
    const Sites *sites = &a->sites;
    const double face = 1.1 * rift->height_m / a->radius_m;
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double across = fmad(0.018, crust->jag[k], crust->across[k]);
        const double blur = (double)sites->blur_m[i] * (1 / a->radius_m);
        const double strength = crust->near[k] * hump(crust->along[k] * (1 / rift->length)) *
                                hump(across * (1 / rift->width));
        const double up = saturated(across / (face + blur + 1e-9) + 0.5);
        const double lesser = eased(fmad(across, -6 / rift->width, -1.3));
        crust->height_m[k] += strength * rift->height_m * (fmad(0.4, lesser, eased(up)) - 0.65);
        const double bare = strength * 2 * up * (1 - up) * face / (face + blur + 1e-9);
        sites->cover[SITE_EJECTA][i] = mix(sites->cover[SITE_EJECTA][i], 1, (float)bare);
    }
}

/* A narrow trough between shoulders, in a band of coarse, blue ice. */
KERNEL_INLINE void stripe_crack(Crust *crust, const band_rifts_args *a, int first,
                                const Rift *rift) {
    const Sites *sites = &a->sites;
    EACH_IN_PACK (k) {
        const int i = first + k;
        const double along = crust->along[k] * (1 / rift->length);
        const double hook = 0.04 * along * along * along * along * along;
        const double across =
            fmad(0.007, crust->jag[k], crust->across[k] + hook) * (1 / rift->width);
        const double strength = crust->near[k] * hump(along * along);
        const double spread = fmad((double)sites->blur_m[i], 0.5 / (rift->width * a->radius_m), 1);
        const double trough =
            hump(across * 5) * site_keeps(sites, i, 0.4 * rift->width * a->radius_m);
        const double shoulders =
            hump(across * 1.6) * site_keeps(sites, i, rift->width * a->radius_m);
        crust->height_m[k] += strength * rift->height_m * fmad(0.4, shoulders, -1.2 * trough);
        const double blue = strength * hump(across / spread) / spread;
        sites->cover[SITE_MARE][i] = mix(sites->cover[SITE_MARE][i], 1, rift->dark * (float)blue);
    }
}

KERNEL_INLINE void rift_open(Crust *crust, const band_rifts_args *a, int first, const Rift *rift) {
    if (rift->kind == RIFT_CLIFF) {
        cliff_raise(crust, a, first, rift);
    } else if (rift->kind == RIFT_STRIPE) {
        stripe_crack(crust, a, first, rift);
    } else {
        if (rift->kind == RIFT_LANE) {
            lane_outline(crust, rift);
        } else {
            corona_outline(crust, rift);
        }
        crust_renew(crust, a, first, rift);
    }
}

PACK_KERNEL(band_rifts, 300) {
    const Sites *sites = &a->sites;
    Points points;
    Crust crust;
    double room[PACK];
    points_of_sites(sites, first, &points);
    points_octaves(sites, first, &points, octaves_from(a->seed, a->radius_m, 0.3, 2, 0.4),
                   crust.sway);
    points_octaves(sites, first, &points, octaves_from(~a->seed, a->radius_m, 0.06, 4, 0.5),
                   crust.jag);
    EACH_IN_PACK (k) {
        crust.height_m[k] = 0;
    }
    for (const Rift *rift = a->rifts; rift < a->rifts + a->count; rift++) {
        const double margin = 3 * RENEWED_MARGIN;
        const double reach = rift->length + margin;
        const double aside = fmad(fmad(fabs(rift->bend), rift->length, rift->kink), rift->length,
                                  rift->width + margin);
        EACH_IN_PACK (k) {
            const Vec3d up = point_at(&points, k);
            room[k] = mind(reach - sqrt(vec3d_chord2(up, rift->axes.z)),
                           aside - fabs(vec3d_dot(up, rift->axes.y)));
        }
        if (pack_any(room)) {
            crust_place(&crust, rift, &points, room);
            rift_open(&crust, a, first, rift);
        }
    }
    EACH_IN_PACK (k) {
        sites->shape[SHAPE_HEIGHT][first + k] += crust.height_m[k];
    }
}
