/* What grows where, by the summer's warmth and by the rain over what could evaporate, after Köppen
 * and Holdridge; and its colour, as a linear albedo seen from above. */
#include "planet/bands/surface/biomes_kernel.h"

#include "device/dialect.h"
#include "planet/albedo.h"

#define FREEZING_K 273.15f
#define HOLLOW_PLAIN_M 20.0f
#define HOLLOW_RANGE_M 800.0f
#define FLOOR_WIDTH 0.012f /* over the root of the area that a river drains */
#define CURRENTS_K 3.0f
#define TREE_LINE_C 9.0f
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

/* Deserts run from dark, varnished gravel through red and tan to pale silt. Rain darkens a soil
 * with humus, and in the tropics rusts it. */
INLINE Vec3 earth_color(float hue, float tone, float wet, float year_c) {
    const Vec3 warm = vec3_mix(vec3(0.33f, 0.235f, 0.135f), vec3(0.31f, 0.155f, 0.075f),
                               smoothstep(0, 1.6f, hue));
    const Vec3 lit = vec3_mix(warm, vec3(0.47f, 0.385f, 0.27f), smoothstep(0.2f, 2, tone));
    const Vec3 desert = vec3_mix(lit, vec3(0.125f, 0.095f, 0.07f), smoothstep(-0.4f, -2.2f, tone));
    const Vec3 loam = vec3_mix(vec3(0.105f, 0.08f, 0.052f), vec3(0.15f, 0.08f, 0.042f),
                               smoothstep(16, 26, year_c));
    const Vec3 mild = vec3_mix(desert, loam, smoothstep(-2.6f, -0.2f, wet));
    return vec3_mix(mild, vec3(0.13f, 0.122f, 0.102f), 0.85f * smoothstep(6, -5, year_c));
}

INLINE Vec3 rock_color(float hue, float beds, float wet) {
    const Vec3 weathered = vec3_mix(vec3(0.2f, 0.155f, 0.115f), vec3(0.23f, 0.125f, 0.075f),
                                    smoothstep(-0.5f, 1.5f, hue + beds));
    const Vec3 washed =
        vec3_mix(vec3(0.1f, 0.103f, 0.1f), vec3(0.125f, 0.114f, 0.094f), smoothstep(-1, 1, hue));
    return vec3_mix(weathered, washed, smoothstep(-2.2f, -0.4f, wet));
}

INLINE Vec3 grass_color(float wet, float summer_c, float hue) {
    const Vec3 straw = vec3(0.2f, 0.155f, 0.072f);
    const Vec3 olive = vec3(0.105f, 0.108f, 0.04f);
    const Vec3 green = vec3(0.056f, 0.078f, 0.027f);
    const Vec3 heath = vec3_mix(vec3(0.066f, 0.078f, 0.034f), vec3(0.105f, 0.092f, 0.042f),
                                smoothstep(-1, 1, hue));
    const Vec3 mild = vec3_mix(vec3_mix(straw, olive, smoothstep(-1.9f, -0.7f, wet)), green,
                               smoothstep(-0.9f, 0.5f, wet));
    return vec3_mix(mild, heath, smoothstep(TREE_LINE_C + 2, TREE_LINE_C - 4, summer_c));
}

INLINE Vec3 tree_color(float wet, float year_c, float hue) {
    const Vec3 needles = vec3(0.014f, 0.025f, 0.013f);
    const Vec3 leaves = vec3_mix(vec3(0.026f, 0.045f, 0.016f), vec3(0.018f, 0.042f, 0.012f),
                                 smoothstep(17, 25, year_c));
    const Vec3 moist = vec3_mix(needles, leaves, smoothstep(-1, 11, fmaf(3, hue, year_c)));
    return vec3_mix(vec3(0.045f, 0.052f, 0.023f), moist, smoothstep(-1.2f, 0.1f, wet));
}

/* Coral sand lies under warm seas and silt under cold ones and fresh water, with weed in patches.
 */
INLINE Vec3 bed_color(float year_c, float woods, float fresh) {
    const Vec3 sand = vec3_mix(vec3(0.115f, 0.105f, 0.08f), vec3(0.42f, 0.39f, 0.29f),
                               smoothstep(16, 27, year_c) * (1 - fresh));
    return vec3_mix(sand, vec3(0.05f, 0.06f, 0.035f), 0.7f * smoothstep(-0.3f, 1.3f, woods));
}

/* Near 2^doublings, but even about 1, so that it keeps a mean. */
INLINE float shade_of(float doublings) {
    return 1 + 0.75f * doublings / sqrtf(fmaf(0.7f * doublings, doublings, 1));
}

LIST_KERNEL(biomes_paint) {
    const Sites *sites = &a->sites;
    float *const *patch = a->patches.of;
    const float wet = patch[PATCH_WET][i];
    const float year_c = sites->cover[SITE_TEMPERATURE][i] - FREEZING_K;
    const float hue = patch[MOTTLE_HUE][i];
    const float tone = patch[MOTTLE_TONE][i];
    const float beds = patch[PATCH_BEDS][i];
    const float leaf = patch[MOTTLE_LEAF][i];
    const float rugged = saturate((float)sites->shape[SHAPE_RUGGED][i]);
    const float forest = sites->cover[SITE_FOREST][i];
    const float low = sites->cover[SITE_GRASS][i] + sites->cover[SITE_TUNDRA][i];
    const float ice = sites->cover[SITE_ICE][i];
    const float depth_m = site_depth_m(sites, i);
    const float lava = sites->cover[SITE_MARE][i];
    const float crowns = TREE_COVER * forest * fmaf(-PLANT_OVERLAP, forest, 1);
    const Vec3 basalt = vec3(0.05f, 0.043f, 0.04f);

    const Vec3 earth = earth_color(
        fmaf(0.5f, beds, hue),
        tone + 0.6f * beds + 0.9f * patch[PATCH_SILT][i] - 1.8f * rugged + 0.4f, wet, year_c);
    const Vec3 dunes = vec3_mix(vec3(0.46f, 0.335f, 0.195f), vec3(0.41f, 0.235f, 0.11f),
                                smoothstep(-1.2f, 1.2f, hue));
    const Vec3 sand = vec3_mix(dunes, vec3(0.45f, 0.39f, 0.28f), smoothstep(-6, -2, depth_m));
    const Vec3 grass = vec3_scale(
        grass_color(minf(wet, 0.35f) + 0.25f * beds - 0.25f * leaf + 0.3f * patch[MOTTLE_TURF][i],
                    patch[PATCH_SUMMER][i], hue),
        shade_of(0.7f * leaf));
    const Vec3 trees = vec3_scale(tree_color(wet, year_c, hue), shade_of(leaf));
    const Vec3 crown = vec3_scale(trees, 1.15f * patch[PATCH_TREE_LIGHT][i]);
    const Vec3 sage = vec3_mix(vec3(0.075f, 0.08f, 0.045f), trees, smoothstep(-2, 0, wet));
    const Vec3 tufts = vec3_mix(grass, vec3(0.17f, 0.15f, 0.07f), 0.12f);

    Vec3 color = vec3_scale(vec3_mix(earth, basalt, lava), shade_of(0.4f * leaf));
    color = vec3_mix(color, vec3_scale(sand, shade_of(0.13f * tone)), sites->cover[SITE_SAND][i]);
    color = vec3_mix(color, grass, minf(low + forest, 1));
    color = vec3_mix(color, vec3_scale(tufts, patch[PATCH_TUFT_LIGHT][i]), patch[PATCH_TUFTS][i]);
    color = vec3_mix(color, vec3_scale(sage, patch[PATCH_SHRUB_LIGHT][i]), patch[PATCH_SHRUBS][i]);
    color = vec3_mix(color, vec3_scale(trees, 0.5f), 0.92f * (forest - crowns) / (1 - crowns));
    color = vec3_mix(color, crown, patch[PATCH_TREES][i]);
    const float fresh = maxf(smoothstep(0, 1, fabsf((float)sites->shape[SHAPE_WATER][i])),
                             smoothstep(0, 1e8f, sites->cover[SITE_FLOW][i]));
    color = vec3_mix(color, bed_color(year_c, patch[MOTTLE_WOODS][i], fresh),
                     smoothstep(-0.35f, 0.1f, depth_m) * (1 - patch[PATCH_TREES][i]));
    const Vec3 snow =
        vec3_scale(vec3(0.82f, 0.845f, 0.88f), clampf(fmaf(0.02f, tone, 0.98f), 0.9f, 1));
    const Vec3 frozen = depth_m > 0
                            ? bed_under_ice(color, ice * clampf(fmaf(0.08f, tone, 0.92f), 0.6f, 1))
                            : vec3_mix(color, snow, ice);
    const Vec3 stone = vec3_scale(
        vec3_mix(rock_color(hue, beds, wet), basalt, lava),
        shade_of(0.15f * tone + 0.5f * beds + 0.4f * leaf + 0.45f * patch[MOTTLE_TURF][i]));
    /* A tree whose shape shows is green even on a crag. */
    const float blur_m = sites->blur_m[i];
    const Vec3 crag = vec3_mix(stone, crown, smoothstep(5, 2, blur_m) * patch[PATCH_TREES][i]);
    site_paint(sites, SITE_SOIL, i, frozen);
    site_paint(sites, SITE_STONE, i, depth_m > 0 ? frozen : crag);

    /* Samples far apart find gentler slopes, and those very close find the sides of plants. */
    const float held =
        0.66f + 0.8f * forest + 0.32f * low + 0.3f * ice + 0.3f * sites->cover[SITE_SAND][i];
    sites->cover[SITE_REPOSE][i] =
        held * mix(1, 0.5f, blur_m / (blur_m + 500)) +
        smoothstep(0.3f, 0.05f, blur_m) *
            (0.6f + 2 * low + 30 * (patch[PATCH_SHRUBS][i] + patch[PATCH_TUFTS][i]));
}
