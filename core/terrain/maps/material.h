/* What the ground looks like at a point. A cell's cover gives each material a level, and grain
 * breaks the line where that level crosses 1/2, so boundaries stay crisp at any distance. The
 * colour map and the renderer share this. Valid as C and as CUDA. */
#pragma once
#include "math/noise.h"
#include "terrain/maps/grain.h"

enum {
    COVER_ROCK,
    COVER_TURF, /* what is neither rock nor turf is scree */
    COVER_FOREST,
    COVER_SNOW,
    COVER_LUSH,   /* from heath to meadow */
    COVER_STREAM, /* the share of the cell that is a stream's bed */
    COVER_LAKE,
    COVER_KNOWN, /* 0 at no-data */
    COVER_COUNT
};

typedef struct __attribute__((aligned(COVER_COUNT))) {
    uint8_t levels[COVER_COUNT];
} CoverCell;

typedef struct {
    Vec3 rock, scree, meadow, heath, forest, snow, water; /* linear albedo */
    float tree_height_m;
    float grain_m; /* the longest wavelength of the grain */
    float cell_m;
} Palette;

typedef struct {
    Vec3 at_m;
    float rise_east, rise_north;
    float footprint_m;
    float levels[COVER_COUNT]; /* from 0 to 1 */
} GroundPoint;

typedef struct {
    Vec3 albedo; /* of the ground itself, under any trees */
    Vec3 normal;
    float relief_m; /* of the grain, above the heightfield */
    float openness; /* to the sky: under 1 in the grain's clefts */
    float woods;    /* the share that trees cover */
    float water;    /* the share that is open water */
} Material;

/* The grain as a shape: crags, ribs that run down the slope, and ledges that cross it. */
typedef struct {
    float east, north; /* its slope */
    float height_m;
    float proud; /* about -1 in a cleft and 1 on a rib, counting all scales */
} Crags;

/* What changes only from one mountainside to the next. */
typedef struct {
    float region; /* noise */
    float depth;  /* through the dipping, folded beds, in grains */
    float bedded; /* from 0 in massive rock to 1 in layered */
} Geology;

#define NO_DATA_ALBEDO 0.18f

INLINE Geology material_geology(const Palette *palette, Vec3 at_m) {
    const float x = clampf(at_m.x / palette->grain_m, -1e5f, 1e5f);
    const float y = clampf(at_m.y / palette->grain_m, -1e5f, 1e5f);
    const float z = clampf(at_m.z / palette->grain_m, -1e5f, 1e5f);
    const float fold = noise_perlin(5, 0.5f * x - 0.3f * y, 0.3f * x + 0.5f * y + 0.2f * z);
    Geology geology;
    geology.region = noise_perlin(4, 0.17f * x + 0.1f * z, 0.17f * y);
    geology.depth = z + 0.4f * x - 0.3f * y + 1.6f * geology.region + 0.35f * fold;
    geology.bedded = saturate(0.55f + geology.region + fold);
    return geology;
}

INLINE Crags material_crags(const Palette *palette, const Grain *grain, Vec3 across, float slope,
                            float bedded) {
    const float wavelengths[GRAIN_OCTAVES] = {1,       0.455f,  0.207f,  0.094f,
                                              0.0427f, 0.0194f, 0.0088f, 0.004f};
    const float prominence[GRAIN_OCTAVES] = {0.45f, 0.6f, 0.6f, 0.55f, 0.45f, 0.35f, 0.25f, 0.15f};
    const float ledges[GRAIN_OCTAVES] = {0.5f, 0.65f, 0.6f, 0.55f, 0.5f, 0.4f, 0.3f, 0.3f};
    const float lump_slope = 0.27f;
    const float rib_slope = 0.06f * smoothstep(0.1f, 0.7f, slope);
    const float cells = palette->grain_m / palette->cell_m;
    float lumps[GRAIN_OCTAVES];
    float ribs[GRAIN_OCTAVES];
    float heights[GRAIN_OCTAVES];
    float shapes[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        /* The heightfield has its own forms at wavelengths of many cells. */
        const float missing = saturate(1.3f - 0.035f * cells * wavelengths[k]);
        const float crease = 0.24f * grain->fade[k] - fabsf(grain->lump[k]);
        lumps[k] = missing * (grain->lump[k] < 0 ? lump_slope : -lump_slope);
        ribs[k] = missing * rib_slope;
        heights[k] = missing * (lump_slope * crease + rib_slope * grain->rib[k]);
        shapes[k] = 5 * heights[k];
    }
    const float rib = grain_sum(grain->rib_across, ribs);
    const float ledge = mix(0.3f, 0.9f, bedded) * minf(slope, 2) * grain_sum(grain->bed, ledges);
    Crags crags;
    crags.east = grain_sum(grain->lump_east, lumps) + rib * across.x + ledge * across.y;
    crags.north = grain_sum(grain->lump_north, lumps) + rib * across.y - ledge * across.x;
    crags.height_m = palette->grain_m * grain_sum(heights, wavelengths);
    crags.proud = 2 * grain_sum(shapes, prominence);
    return crags;
}

/* The share of a pixel that lies past a boundary. */
INLINE float material_edge(float level, float softness) {
    return smoothstep(0.5f - softness, 0.5f + softness, level);
}

/* The share of the ground under trees. */
INLINE float material_woods(float forest_level) {
    return 0.93f * smoothstep(0.42f, 0.68f, forest_level) +
           0.05f * smoothstep(0.15f, 0.45f, forest_level);
}

INLINE Vec3 material_tint(Vec3 color, float lighter, float warmer) {
    const float gain = maxf(1 + lighter, 0.25f);
    return vec3_mul(color, vec3(gain * (1 + warmer), gain, gain * (1 - warmer)));
}

INLINE Vec3 material_bedrock(const Palette *palette, Geology geology, float wander) {
    const float formation = 0.6f * geology.depth + 0.2f * wander;
    return material_tint(palette->rock, 0.5f * geology.region + 0.45f * grain_beds(formation),
                         0.16f * grain_beds(0.6f * formation + 7) + 0.08f * geology.region);
}

INLINE Material material_at(const Palette *palette, const GroundPoint *point) {
    const float broad_weights[GRAIN_OCTAVES] = {0.7f, 0.55f, 0.4f, 0.25f, 0.1f, 0, 0, 0};
    const float fine_weights[GRAIN_OCTAVES] = {0, -0.2f, 0.35f, -0.5f, 0.5f, 0.5f, 0.45f, 0.4f};
    const float streak_weights[GRAIN_OCTAVES] = {0, 0.3f, 0.5f, 0.6f, 0.45f, 0.2f, 0, 0};
    const float mottle_weights[GRAIN_OCTAVES] = {-0.3f, 0.35f, -0.45f, -0.5f,
                                                 0.5f,  -0.4f, 0.3f,   -0.2f};
    const float band_weights[GRAIN_OCTAVES] = {0.6f, 0.5f, 0.4f, 0.4f, 0.3f, 0.3f, 0.2f, 0.2f};
    const float *levels = point->levels;
    const float slope = length2(point->rise_east, point->rise_north);
    const Vec3 across = vec3_unit(vec3(-point->rise_north, point->rise_east, 0));
    const Geology geology = material_geology(palette, point->at_m);
    Grain grain;
    grain_sample(&grain, point->at_m, across, geology.depth, palette->grain_m, point->footprint_m);
    const Crags crags = material_crags(palette, &grain, across, slope, geology.bedded);
    const float broad = grain_sum(grain.lump, broad_weights);
    const float fine = grain_sum(grain.lump, fine_weights);
    const float mottle = grain_sum(grain.lump, mottle_weights);
    const float band = grain_sum(grain.bed, band_weights);
    const float streak = grain_sum(grain.rib, streak_weights) * smoothstep(0.15f, 0.6f, slope);
    const float steeper =
        length2(point->rise_east + crags.east, point->rise_north + crags.north) - slope;
    /* Grain too fine to see blurs a boundary instead of breaking it. */
    const float softness = 0.015f + minf(0.9f * point->footprint_m / palette->grain_m, 0.12f);

    const float rock = material_edge(
        levels[COVER_ROCK] + 0.2f * crags.proud + 0.17f * steeper + 0.14f * fine, softness);
    const float turf = material_edge(
        levels[COVER_TURF] + 0.16f * broad + 0.3f * fine + 0.25f * streak, 0.04f + 1.5f * softness);
    const float snow =
        material_edge(levels[COVER_SNOW] + 0.05f * broad -
                          mix(0.4f, 1, levels[COVER_ROCK]) * saturate(6 * levels[COVER_SNOW]) *
                              (0.25f * crags.proud + 0.22f * steeper),
                      0.7f * softness);
    const float scrub = material_edge(0.15f + 0.3f * minf(slope, 0.5f) +
                                          0.45f * minf(levels[COVER_FOREST], 0.45f) + 0.4f * mottle,
                                      0.03f + softness);
    const float bed = material_edge(levels[COVER_STREAM] * (1.3f + 0.6f * fine), 0.3f);
    const float stream = material_edge(levels[COVER_STREAM] * (0.75f + 0.7f * fine), 0.15f);
    const float lake = material_edge(levels[COVER_LAKE] * (1 + 0.4f * fine), 0.1f);

    Vec3 grass = vec3_mix(
        palette->heath, palette->meadow,
        saturate(levels[COVER_LUSH] + 0.4f * broad - 0.8f * minf(slope, 0.6f) * crags.proud));
    grass = vec3_mix(grass, palette->forest, 0.7f * scrub);
    Vec3 albedo = material_tint(palette->scree, 0.35f * streak + 0.25f * fine, 0.06f * broad);
    albedo = vec3_mix(
        albedo, material_tint(grass, (0.25f + 0.4f * minf(slope, 0.5f)) * fine - 0.15f * streak, 0),
        turf);
    albedo = vec3_mix(albedo,
                      material_tint(material_bedrock(palette, geology, broad),
                                    0.3f * fine + 0.12f * broad + 0.25f * band +
                                        0.25f * crags.proud - 0.2f * steeper,
                                    0.05f * band),
                      rock);
    albedo = vec3_mix(albedo, palette->scree, bed);
    albedo = vec3_mix(albedo, palette->water, stream);
    albedo = vec3_mix(albedo, palette->snow, snow);
    albedo = vec3_mix(albedo, palette->water, lake);

    const float known = material_edge(levels[COVER_KNOWN], 0.25f);
    const float rough =
        mix(mix(0.2f + 0.15f * scrub * turf, 1, rock), 0.16f, snow) * (1 - lake) * known;
    Material material;
    material.albedo = vec3_mix(vec3_all(NO_DATA_ALBEDO), albedo, known);
    material.normal = vec3_unit(vec3(-(point->rise_east * (1 - lake) + rough * crags.east),
                                     -(point->rise_north * (1 - lake) + rough * crags.north), 1));
    material.relief_m = rough * crags.height_m;
    material.openness = clampf(1 + 0.4f * rough * (crags.proud - 0.3f), 0.3f, 1.1f);
    material.woods = material_woods(levels[COVER_FOREST] + 0.2f * fine);
    material.water = maxf(lake, stream * (1 - snow)) * known;
    return material;
}

/* As seen from too far to tell one tree from the next. */
INLINE Vec3 material_wooded(const Palette *palette, const Material *material) {
    return vec3_mix(material->albedo, palette->forest, material->woods);
}
