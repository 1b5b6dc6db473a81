/* height += Σ slope_n × size_n × noise_n. The slope grows towards the fine end, as it does in the
 * Apollo close-ups (Helfenstein and Shepard 1999), where the noise also turns into clods: only its
 * crests stand out, and they gather on the swells of the octaves before. */
#define PACK_LEAST_BLOCKS 8
#include "planet/bands/airless/grit_kernel.h"

#include "planet/bands/airless/color.h"
#include "planet/site_pack.h"

#define CLOD_M 0.1 /* the size at which half of the noise is clods */
#define CREST_MEAN 0.045

PACK_KERNEL(band_grit, 40) {
    const Sites *sites = &a->sites;
    double size_m = a->octaves.feature_m;
    double kept[PACK], height_m[PACK], tone[PACK], swell[PACK];
    EACH_IN_PACK (k) {
        height_m[k] = tone[k] = swell[k] = 0;
    }
    for (int n = 0; n < a->octaves.count && pack_keeps(sites, first, size_m, kept); n++) {
        const Solid solid = solid_new(hash1(a->octaves.seed, n), a->octaves.radius_m / size_m);
        const double clods = CLOD_M / (CLOD_M + size_m);
        const double rise_m = size_m * mixd(0.04, 0.27, clods);
        const double shade = (n & 1 ? 1 : -0.6) * mixd(0.08, 0.26, clods);
        EACH_IN_PACK (k) {
            const double noise = solid_noise(&solid, site_direction(sites, first + k));
            const double crest = maxd(noise, 0) * maxd(noise, 0) - CREST_MEAN;
            const double lumpy = crest * clampd(fmad(swell[k], 3.5, 2.4), 0.3, 5);
            height_m[k] = fmad(rise_m * kept[k], mixd(noise, lumpy, 0.8 * clods), height_m[k]);
            tone[k] = fmad(shade * kept[k], noise, tone[k]);
            swell[k] = fmad(0.75, swell[k], 0.66 * noise);
        }
        size_m *= 1 / OCTAVE_STEP;
    }
    EACH_IN_PACK (k) {
        const int i = first + k;
        const float smooth = maxf(sites->cover[SITE_SAND][i], sites->cover[SITE_ICE][i]);
        const float rough = fmaf(-0.75f, smooth, 1) * fmaf(0.6f, sites->cover[SITE_ROCK][i], 1);
        const float shade = (float)clampd(tone[k] * a->mottling, -0.6, 0.6);
        sites->shape[SHAPE_HEIGHT][i] += a->roughness * (double)rough * height_m[k];
        const float soil = fmaf(shade, fmaf(-0.8f, smooth, 1), 1);
        site_paint(sites, SITE_SOIL, i,
                   color_bounded(vec3_scale(site_color(sites, SITE_SOIL, i), soil)));
        site_paint(sites, SITE_STONE, i,
                   color_bounded(vec3_scale(site_color(sites, SITE_STONE, i), 1 + shade)));
    }
}
