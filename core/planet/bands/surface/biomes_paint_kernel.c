/* The colours of soil and stone under what biomes_zone and biomes_plant have put there, as linear
 * albedos seen from above; and the slope that such cover holds. */
#include "device/dialect.h"
#include "planet/albedo.h"
#include "planet/bands/surface/biomes_kernel.h"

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

/* Coral sand lies under warm seas, and silt under cold ones and fresh water. Weed is patchy. */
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
