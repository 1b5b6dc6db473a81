/* Each size of dune is a wave, height = |z| × profile(distance downwind / spacing + arg z), where z
 * is a complex noise. Round each zero of z the phase gains a turn, so there a crest forks or ends:
 * the phasor noise of Tricard and others (2019). */
#include "planet/bands/surface/dunes_kernel.h"

#include "planet/bands/airless/cheap_noise.h"
#include "planet/bands/points.h"
#include "planet/bands/surface/charts.h"

#define ERG_RADII 0.19
#define VEER_RADII 0.06 /* the distance over which the wind turns */
#define DRY_M 0.07      /* of rain, under which no plant holds the sand */
#define DAMP_M 0.2
#define MEAN_PROFILE 0.33

/* The rain is read anew, since SITE_RAIN is too coarse a number to scale heights by. Near the poles
 * little evaporates, so it counts for more. */
KERNEL_FUNCTION double dryness(CubeField rain_m, Vec3d up) {
    const double sine2 = up.z * up.z;
    return smoothstepd(DAMP_M, DRY_M,
                       cube_field_at(rain_m, up, false).value * fmad(6 * sine2, sine2 * sine2, 1));
}

/* The share of the ground that has sand enough, from 0 to 1. */
KERNEL_INLINE bool ergs_find(const band_dunes_args *a, int first, double *erg) {
    const Sites *sites = &a->sites;
    EACH_IN_PACK (k) {
        const int i = first + k;
        erg[k] = smoothstepd(0.45, 0.05, sites->shape[SHAPE_RUGGED][i]) *
                 smoothstepd(0, 60, sites->shape[SHAPE_HEIGHT][i] - sites->shape[SHAPE_WATER][i]);
    }
    for (int k = 0; k < PACK && a->rain_m.values; k++) {
        erg[k] *= erg[k] > 0 ? dryness(a->rain_m, site_direction(sites, first + k)) : 0;
    }
    if (!pack_any(erg)) {
        return false;
    }
    Points points;
    double supply[PACK];
    points_of_sites(sites, first, &points);
    EACH_IN_PACK (k) {
        points.z[k] *= 1.7; /* the winds draw ergs out to east and west */
    }
    points_octaves(sites, first, &points, octaves_from(a->seed, a->radius_m, ERG_RADII, 7, 0.53),
                   supply);
    EACH_IN_PACK (k) {
        const double low = -a->per_m * sites->shape[SHAPE_HEIGHT][first + k];
        const double edge = 0.32 + (double)sites->blur_m[first + k] / (ERG_RADII * a->radius_m);
        erg[k] =
            eased(0.5 +
                  (supply[k] + clampd(low, -0.9, 0.15) - a->bar + 1.1 * (erg[k] - 0.85)) / edge) *
            eased(4 * erg[k]);
    }
    return pack_any(erg);
}

/* Rises with the angle of (x, y), by 1 in a turn. */
INLINE double turns_of(double x, double y) {
    const double quarter = 0.25 * y / (fabs(x) + fabs(y) + 1e-30);
    return x < 0 ? 0.5 - quarter : quarter;
}

typedef struct {
    double height[PACK]; /* about 0 to 1 */
    double lee[PACK];
} Waves;

KERNEL_INLINE void waves_add(const Sites *sites, int first, const Chart *chart,
                             const DuneRung *rung, uint32_t seed, const double *under,
                             Waves *waves) {
    const double per_m = 1 / rung->spacing_m;
    EACH_IN_PACK (k) {
        const double down = per_m * (chart->u[k] * rung->cosine + chart->v[k] * rung->sine);
        const double aside = per_m * (chart->v[k] * rung->cosine - chart->u[k] * rung->sine);
        const double real = flat_noise(seed, 0.3 * down + 0.08 * aside, 0.22 * aside);
        const double imaginary = flat_noise(~seed, 0.26 * down + 0.5, 0.24 * aside - 0.1 * down);
        const double bend = flat_noise(seed + 1, 0.55 * down + 0.2 * aside, 0.8 * aside);
        const double phase = down + turns_of(real, imaginary) + rung->sinuosity * bend + under[k];
        const double power = real * real + imaginary * imaginary;
        const double size = power / (power + 0.02) * fmad(-0.6, bend, 1);
        const double t = phase - floor(phase);
        const double blur = mind((double)sites->blur_m[first + k] * per_m, 0.5);
        const double lee = mind(rung->lee + blur, 0.5);
        const double up = mind(t / (1 - lee), 1.1);
        const double stoss = up * up * fmad(-1.1, up, 2.1);
        const double fall = (1 - t) / lee;
        const double face = fall * fall / (fall + 0.08) * 1.08;
        const double weight = chart_weight(chart, k, 0.5 * per_m);
        waves->height[k] =
            fmad(weight * size, smooth_mind(stoss, face, fmad(2, blur, 0.004) * eased(4 * t)),
                 waves->height[k]);
        waves->lee[k] =
            fmad(weight * mind(size, 1), eased(5 * (1.25 - fall)) * eased(4 * fall), waves->lee[k]);
    }
}

/* Bends the charts, so that the wind turns from place to place. */
KERNEL_INLINE void charts_veer(const band_dunes_args *a, Chart *charts) {
    const double size_m = VEER_RADII * a->radius_m;
    for (int axis = 0; axis < CHARTS; axis++) {
        Chart *chart = &charts[axis];
        if (chart_counts(chart, 2 * a->rungs[0].spacing_m)) {
            EACH_IN_PACK (k) {
                const double x = chart->u[k] * (1 / size_m);
                const double y = chart->v[k] * (1 / size_m);
                chart->u[k] += 0.3 * size_m * flat_noise(a->seed, 0.4 * x, y);
                chart->v[k] += 0.3 * size_m * flat_noise(~a->seed, x, 0.4 * y);
            }
        }
    }
}

/* Where sand is scarce it lies only in the great dunes, and the corridors between them are bare. */
PACK_KERNEL(band_dunes, 40) {
    const Sites *sites = &a->sites;
    double erg[PACK];
    if (!ergs_find(a, first, erg)) {
        return;
    }
    Chart charts[CHARTS];
    double sand[PACK];
    double room[PACK];
    double under[PACK]; /* turns of phase, by which the larger forms bend the smaller */
    double kept[PACK];
    charts_of_sites(sites, first, a->radius_m, charts);
    charts_veer(a, charts);
    EACH_IN_PACK (k) {
        sand[k] = erg[k];
        room[k] = 1;
        under[k] = 0;
    }
    for (int n = 0; n < DUNE_RUNGS && pack_keeps(sites, first, 0.5 * a->rungs[n].spacing_m, kept);
         n++) {
        const DuneRung rung = a->rungs[n];
        const double sorts = n == 0 ? 1 : 0;
        Waves waves;
        EACH_IN_PACK (k) {
            waves.height[k] = waves.lee[k] = 0;
        }
        for (int axis = 0; axis < CHARTS; axis++) {
            if (chart_counts(&charts[axis], 2 * rung.spacing_m)) {
                waves_add(sites, first, &charts[axis], &rung, hash2(a->seed, n, axis), under,
                          &waves);
            }
        }
        EACH_IN_PACK (k) {
            const double heaped =
                eased(4 * (waves.height[k] + 1.15 * erg[k] - 0.95)) * eased(5 * erg[k]);
            sites->shape[SHAPE_HEIGHT][first + k] +=
                rung.height_m * kept[k] * sand[k] * room[k] * (waves.height[k] - MEAN_PROFILE);
            sand[k] = mixd(sand[k], heaped, sorts * kept[k]);
            under[k] = rung.bending * waves.height[k];
            room[k] *= 1 - rung.shelter * kept[k] * saturated(waves.lee[k]);
        }
    }
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float share = (float)sand[k];
        sites->cover[SITE_SAND][i] = mix(sites->cover[SITE_SAND][i], 1, share);
        sites->cover[SITE_ROCK][i] *= 1 - share;
        sites->cover[SITE_REPOSE][i] += share;
        sites->shape[SHAPE_AGE][i] *= 1 - erg[k];
        site_paint(sites, SITE_SOIL, i, vec3_mix(site_color(sites, SITE_SOIL, i), a->color, share));
    }
}
