/* The patchiness of the ground at every size. Each octave has four channels, and is pushed about
 * by the last, which draws its patches out into streaks and lobes. */
#include "planet/albedo.h"
#include "planet/bands/surface/biomes_kernel.h"
#include "planet/bands/surface/charts.h"

#define PUSH_CELLS 0.2f
#define CLEAR_DEPTH_M 30 /* below which a bed is not seen, and needs no detail */

enum { CHANNELS = 4, BED_OCTAVES = 6 };

typedef struct {
    float of[CHANNELS][PACK];
} Channels;

/* The weights' squares sum to about 1, which keeps the contrast where charts meet. */
KERNEL_INLINE void octave_find(const Chart *charts, uint32_t seed, double size_m,
                               const Channels *last, Channels *noise) {
    const double per_m = 1 / size_m;
    EACH_IN_PACK (k) {
        UNROLL
        for (int c = 0; c < CHANNELS; c++) {
            noise->of[c][k] = 0;
        }
    }
    for (int axis = 0; axis < CHARTS; axis++) {
        if (!chart_counts(&charts[axis], size_m)) {
            continue;
        }
        const Mesh2 mesh = mesh2_new(hash1(seed, axis), size_m);
        EACH_IN_PACK (k) {
            const float share = (float)chart_weight(&charts[axis], k, per_m);
            const float weight = share * fmaf(-0.8f, share, 1.8f);
            const Mesh2Cell cell = mesh2_cell(&mesh, &charts[axis], k, PUSH_CELLS * last->of[1][k],
                                              PUSH_CELLS * last->of[3][k]);
            UNROLL
            for (int c = 0; c < CHANNELS; c++) {
                noise->of[c][k] = fmaf(weight, mesh2_noise(cell, c), noise->of[c][k]);
            }
        }
    }
}

/* Beds lie nearly level, so their outcrops follow the contours of the land. */
KERNEL_INLINE void beds_find(const biomes_mottle_args *a, int first, const float *dip) {
    const Sites *sites = &a->sites;
    float *beds = a->patches.of[PATCH_BEDS] + first;
    float rise_m[PACK]; /* roughly, from one sample to the next */
    EACH_IN_PACK (k) {
        const float rugged = saturate((float)sites->shape[SHAPE_RUGGED][first + k]);
        rise_m[k] = sites->blur_m[first + k] * fmaf(0.5f, rugged * rugged, 0.008f);
        beds[k] = 0;
    }
    float per_thickness = 1 / 420.0f;
    float weight = 0.6f;
    for (int n = 0; n < BED_OCTAVES; n++) {
        EACH_IN_PACK (k) {
            const Mesh2Place place = mesh2_place(
                (sites->shape[SHAPE_HEIGHT][first + k] + (double)dip[k]) * (double)per_thickness);
            const uint32_t seed = place.cell * HASH_STEP_X + a->seed + (uint32_t)n;
            const float bed =
                mix(bits_signed(hash_mix(seed), 0), bits_signed(hash_mix(seed + HASH_STEP_X), 0),
                    smoothstep(0.1f, 0.9f, place.part));
            beds[k] =
                fmaf(weight * smoothstep(0.8f, 0.3f, rise_m[k] * per_thickness), bed, beds[k]);
        }
        per_thickness *= 2.7f;
        weight *= 0.9f;
    }
}

PACK_KERNEL(biomes_mottle, 220) {
    const Sites *sites = &a->sites;
    Chart charts[CHARTS];
    Channels last;
    Channels noise;
    float sums[MOTTLES][PACK];
    float per_blur[PACK];
    float woods_kept[PACK];
    float turf_kept[PACK];
    float dip_m[PACK];
    charts_of_sites(sites, first, a->radius_m, charts);
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float depth_m = site_depth_m(sites, i);
        const float thawed = smoothstep(270, 278, sites->cover[SITE_TEMPERATURE][i]);
        per_blur[k] = 1 / maxf(sites->blur_m[i], 100 * thawed * minf(depth_m - CLEAR_DEPTH_M, 100));
        woods_kept[k] = turf_kept[k] = dip_m[k] = last.of[1][k] = last.of[3][k] = 0;
        UNROLL
        for (int m = 0; m < MOTTLES; m++) {
            sums[m][k] = 0;
        }
    }
    float finest = 0;
    for (int k = 0; k < PACK; k++) {
        finest = maxf(finest, per_blur[k]);
    }
    for (int n = 0; n < a->count && (float)a->octaves[n].size_m * finest > 0.99f; n++) {
        const MottleOctave octave = a->octaves[n];
        const float dip = minf(0.002f * (float)octave.size_m, 60);
        octave_find(charts, hash1(a->seed, n), octave.size_m, &last, &noise);
        EACH_IN_PACK (k) {
            const float kept = smoothstep(1, 2, (float)octave.size_m * per_blur[k]);
            const float woods = kept * octave.weights[MOTTLE_WOODS];
            const float turf = kept * octave.weights[MOTTLE_TURF];
            woods_kept[k] = fmaf(woods, woods, woods_kept[k]);
            turf_kept[k] = fmaf(turf, turf, turf_kept[k]);
            dip_m[k] = fmaf(dip * kept, noise.of[1][k], dip_m[k]);
            last.of[1][k] = noise.of[1][k];
            last.of[3][k] = noise.of[3][k];
            UNROLL
            for (int m = 0; m < MOTTLES; m++) {
                const int channel = m == MOTTLE_WOODS || m == MOTTLE_BUMPS     ? 0
                                    : m == MOTTLE_TURF || m == MOTTLE_HUE      ? 1
                                    : m == MOTTLE_DAMP || m == MOTTLE_CURRENTS ? 2
                                                                               : 3;
                sums[m][k] = fmaf(kept * octave.weights[m], noise.of[channel][k], sums[m][k]);
            }
        }
    }
    EACH_IN_PACK (k) {
        UNROLL
        for (int m = 0; m < MOTTLES; m++) {
            a->patches.of[m][first + k] = sums[m][k];
        }
        a->patches.of[PATCH_WOODS_LOST][first + k] = maxf(a->woods_variance - woods_kept[k], 0);
        a->patches.of[PATCH_TURF_LOST][first + k] = maxf(a->turf_variance - turf_kept[k], 0);
    }
    beds_find(a, first, dip_m);
}
