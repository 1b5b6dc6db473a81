/* What grows where, by the summer's warmth and by the rain over what could evaporate, after Köppen
 * and Holdridge. */
#include "planet/bands/surface/biomes_kernel.h"

#include "device/dialect.h"
#include "planet/albedo.h"

#define HOLLOW_PLAIN_M 20.0f
#define HOLLOW_RANGE_M 800.0f
#define FLOOR_WIDTH 0.012f /* over the root of the area that a river drains */
#define CURRENTS_K 3.0f
#define SNOW_LINE_C 1.5f
#define PACK_ICE_C (-12.5f) /* of the year's mean */

/* The share in which `value` plus noise of the variance `lost` is above 0. So an edge is crisp from
 * near by, and from afar keeps its mean. */
INLINE float share_above(float value, float lost) {
    return smoothstep(-2.3f, 2.3f, value / sqrtf(lost + 0.004f));
}

/* The seasons grow with latitude, but for the poles, where the ice damps them. */
INLINE float summer_excess_k(float sine2, float contrast_k) {
    return 0.43f * contrast_k * sine2 * fmaf(-0.45f, smoothstep(0.8f, 1, sine2), 1);
}

/* From 0 to 1 on the floor of a river's valley, and less where that is narrower than the blur. */
INLINE float riverside(const Sites *sites, int i) {
    const float flow_m2 = sites->cover[SITE_FLOW][i];
    const float floor_m = FLOOR_WIDTH * sqrtf(flow_m2);
    return smoothstep(18, 33, math_log2(flow_m2)) * floor_m / (floor_m + sites->blur_m[i]);
}

/* From -1 on a ridge to 1 in a valley. The warmth that the ground has gained since the climate was
 * worked out tells how far the layers between, such as rivers, have lowered it. */
INLINE float hollowness(const Sites *sites, int i, float warmth_k, float metres_a_kelvin,
                        float rugged) {
    const float sunk_m = (warmth_k - sites->cover[SITE_TEMPERATURE][i]) * metres_a_kelvin;
    return sunk_m / length2(sunk_m, fmaf(HOLLOW_RANGE_M * rugged, sqrtf(rugged), HOLLOW_PLAIN_M));
}

LIST_KERNEL(biomes_zone) {
    const Sites *sites = &a->sites;
    float *const *patch = a->patches.of;
    const float woods = patch[MOTTLE_WOODS][i];
    const float turf = patch[MOTTLE_TURF][i];
    const float woods_lost = patch[PATCH_WOODS_LOST][i];
    const float rugged = saturate((float)sites->shape[SHAPE_RUGGED][i]);
    const float dry_m = -site_depth_m(sites, i);
    const float sine2 = (float)(sites->z[i] * sites->z[i]);
    const float currents_k = CURRENTS_K * sine2 * patch[MOTTLE_CURRENTS][i];
    const float warmth_k = site_warmth_k(sites, i, a->warmth);
    const float hollow = hollowness(sites, i, warmth_k, a->metres_a_kelvin, rugged);
    const float year_c = warmth_k + currents_k - FREEZING_K;
    /* The variance of the summer's warmth over the peaks and valleys that are too small to show. */
    const float hills_lost = 36 * rugged * rugged * sites->blur_m[i] / (sites->blur_m[i] + 9000);
    const float summer_c = year_c + summer_excess_k(sine2, a->warmth.contrast_k);
    const float thirst_m = fmaf(0.042f, maxf(year_c, 0), fmaf(0.012f, maxf(summer_c, 0), 0.14f));
    const float rain_m = sites->cover[SITE_RAIN][i] + a->even_rain_m + 0.01f;
    const float river = riverside(sites, i);
    const float zonal = math_log2(rain_m / thirst_m) + patch[MOTTLE_DAMP][i] + 0.4f * hollow;
    const float wet = mix(zonal, maxf(zonal + 0.6f, -0.2f), 0.9f * river);

    const float snow = share_above(0.9f * (SNOW_LINE_C - summer_c + 1.1f * clampf(wet, -3, 1.5f)) +
                                       1.2f * woods + 0.5f * turf,
                                   1.7f * woods_lost + hills_lost);
    const float floes = share_above(1.1f * (PACK_ICE_C - year_c) + woods, 0.7f * woods_lost);
    const float ice = maxf(dry_m > 0 ? snow : floes, dry_m > 0 ? sites->cover[SITE_ICE][i] : 0);
    const float shore_m = fmaf(0.45f, woods, 1.1f);
    const float beach = smoothstep(1, 0.6f, dry_m / maxf(shore_m, 0.3f)) *
                        smoothstep(150, 30, sites->blur_m[i]) *
                        smoothstep(8, 3, fabsf((float)sites->shape[SHAPE_WATER][i]));
    const float sand = maxf(sites->cover[SITE_SAND][i], beach);
    const float crag = share_above(fmaf(1.6f, rugged, -3.1f) +
                                       rugged * 0.4f * clampf(TREE_LINE_C - 2 - summer_c, 0, 6) +
                                       rugged * 0.6f * clampf(-wet - 0.8f, 0, 2) - 0.6f * woods -
                                       0.5f * hollow + 0.5f * patch[PATCH_BEDS][i],
                                   0.36f * woods_lost + 0.02f);
    const float rock = maxf(sites->cover[SITE_ROCK][i], crag * (1 - sand)) * (1 - ice);
    const float soil = a->life * (1 - ice) * (1 - sand) * (1 - rock) * smoothstep(0, 0.25f, dry_m) *
                       smoothstep(55, 42, year_c);

    const float timber = minf(2.1f * (wet + 0.35f), 0.75f * (summer_c - TREE_LINE_C));
    const float stand =
        share_above(minf(timber, fmaf(0.9f, smoothstep(14, 24, year_c), 1.3f)) + woods +
                        0.3f * hollow - 1.6f * river * smoothstep(0, 1, timber),
                    1.5f * woods_lost + 0.05f + 0.2f * hills_lost);
    const float strays = 0.1f * smoothstep(-3.5f, 0, timber + 0.7f * woods) *
                         smoothstep(TREE_LINE_C - 3, TREE_LINE_C, summer_c);
    const float forest = soil * mix(strays, 1, stand);
    const float vigour = minf(1.5f * (wet + 1.75f), 0.6f * (summer_c - 3));
    const float sward =
        share_above(minf(vigour, 2.2f) + turf, 1.2f * patch[PATCH_TURF_LOST][i] + 0.12f);
    const float low = (soil - forest) * sward;
    const float cold = smoothstep(TREE_LINE_C + 3, TREE_LINE_C - 1, summer_c);
    const float scrub = smoothstep(-3.2f, -0.6f, vigour + 0.4f * woods);

    sites->cover[SITE_TEMPERATURE][i] = year_c + FREEZING_K;
    sites->cover[SITE_ICE][i] = ice;
    sites->cover[SITE_SAND][i] = sand * (1 - ice);
    sites->cover[SITE_ROCK][i] = rock;
    sites->cover[SITE_FOREST][i] = forest;
    sites->cover[SITE_GRASS][i] = low * (1 - cold);
    sites->cover[SITE_TUNDRA][i] = low * cold;
    patch[PATCH_WET][i] = wet;
    patch[PATCH_SILT][i] = hollow + river;
    patch[PATCH_SUMMER][i] = summer_c;
    patch[PATCH_TREES][i] = forest;
    patch[PATCH_SHRUBS][i] =
        soil * scrub * (1 - cold) * mix(0.55f, 0.06f, smoothstep(0, 2, vigour));
    patch[PATCH_TUFTS][i] = soil * scrub * mix(0.3f, 0.75f, sward) * smoothstep(-1.8f, 0.8f, -turf);
}
