/* What the ground looks like at a point. A cell's cover gives each material a level, and grain
 * breaks the line where that level crosses 1/2, so boundaries stay crisp at any distance. The
 * colour map and the renderer share this. The weights are chosen by eye.
 * Valid as C and as CUDA. */
#pragma once
#include "terrain/maps/coat.h"
#include "terrain/maps/grain_shape.h"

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
    Vec3 rock, scree, meadow, heath, forest, snow, water, shallows, sea; /* linear albedo */
    float sea_m, clarity_m;
    Period period_m;
    float tree_height_m;
    float grain_m; /* the longest wavelength of the grain */
    float cell_m;
    Coats coats;
} Palette;

typedef struct {
    Palette palette;
    const CoverCell *cells;
    const float *surface_m; /* the top of the ground, its snow and its lakes, but not of the sea */
} Cover;

typedef struct {
    Vec3 at_m; /* at sea, on the bed */
    Among among;
    float rise_east, rise_north;
    float footprint_m;
    float levels[COVER_COUNT]; /* from 0 to 1 */
    bool in_picture;           /* a map shows a preset's materials as they are, with no grain */
} GroundPoint;

typedef struct {
    Vec3 albedo; /* of the ground itself, under any trees */
    Vec3 normal;
    float relief_m; /* of the grain, above the heightfield */
    float openness; /* to the sky: under 1 in the grain's clefts */
    float woods;    /* the share that trees cover */
} Material;

/* The grain at a point, summed in several ways. The noises have mean 0 and deviation about 0.3. */
typedef struct {
    Geology geology;
    Crags crags;
    float broad, mottle, fine; /* patches, from large to small */
    float streak, band;        /* down the slope, and along the beds */
    float slope;
    float steeper;  /* what the crags add to the slope */
    float softness; /* of boundaries: grain too fine to see blurs them instead of breaking them */
} Pattern;

/* How much of a pixel each material takes from those before it. Scree lies under all. */
typedef struct {
    float turf, scrub, rock, gravel, stream, snow, lake, sea, woods, known;
} Shares;

#define NO_DATA_ALBEDO 0.18f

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

INLINE Pattern material_pattern(const Palette *palette, const GroundPoint *point) {
    const float broad[GRAIN_OCTAVES] = {0.7f, 0.55f, 0.4f, 0.25f, 0.1f, 0, 0, 0};
    const float mottle[GRAIN_OCTAVES] = {-0.3f, 0.35f, -0.45f, -0.5f, 0.5f, -0.4f, 0.3f, -0.2f};
    const float fine[GRAIN_OCTAVES] = {0, -0.2f, 0.35f, -0.5f, 0.5f, 0.5f, 0.45f, 0.4f};
    const float streak[GRAIN_OCTAVES] = {0, 0.3f, 0.5f, 0.6f, 0.45f, 0.2f, 0, 0};
    const float band[GRAIN_OCTAVES] = {0.6f, 0.5f, 0.4f, 0.4f, 0.3f, 0.3f, 0.2f, 0.2f};
    const Vec3 across = vec3_unit(vec3(-point->rise_north, point->rise_east, 0));
    const float unseen = minf(point->footprint_m / palette->grain_m, 0.09f);
    const Period period = {palette->period_m.x / palette->grain_m,
                           palette->period_m.y / palette->grain_m};
    Grain grain;
    Pattern p;
    p.slope = length2(point->rise_east, point->rise_north);
    p.geology = geology_at(point->at_m, palette->grain_m, period);
    grain_sample(&grain, point->at_m, across, p.geology.depth, palette->grain_m, point->footprint_m,
                 period);
    p.crags =
        crags_of(&grain, palette->grain_m, palette->cell_m, across, p.slope, p.geology.bedded);
    p.broad = grain_sum(grain.lump, broad);
    p.mottle = grain_sum(grain.lump, mottle);
    p.fine = grain_sum(grain.lump, fine);
    p.streak = grain_sum(grain.rib, streak) * smoothstep(0.15f, 0.6f, p.slope);
    p.band = grain_sum(grain.bed, band);
    p.steeper =
        length2(point->rise_east + p.crags.east, point->rise_north + p.crags.north) - p.slope;
    p.softness = 0.015f + unseen * (0.5f + 14 * unseen);
    return p;
}

/* Rock shows first on ribs and steps, and snow lies last in clefts and on ledges. */
INLINE Shares material_shares(const Palette *palette, const GroundPoint *point, const Pattern *p) {
    const float *levels = point->levels;
    const float shore_m = 0.01f + 0.3f * p->slope * point->footprint_m;
    const float outcrop = 0.2f * p->crags.proud + 0.17f * p->steeper;
    const float exposure =
        1.3f * mix(0.4f, 1, levels[COVER_ROCK]) * saturate(6 * levels[COVER_SNOW]);
    const float fringe =
        0.15f + 0.3f * minf(p->slope, 0.5f) + 0.45f * minf(levels[COVER_FOREST], 0.45f);
    const float patchiness = 0.16f * p->broad + 0.3f * p->fine + 0.25f * p->streak;
    Shares s;
    s.turf = material_edge(levels[COVER_TURF] + patchiness, 0.04f + p->softness);
    s.scrub = s.turf * material_edge(fringe + 0.4f * p->mottle, 0.03f + p->softness);
    s.rock = material_edge(levels[COVER_ROCK] + outcrop + 0.14f * p->fine, p->softness);
    s.gravel = material_edge(levels[COVER_STREAM] * (1.7f + 1.2f * p->mottle), 0.45f);
    s.stream = material_edge(levels[COVER_STREAM] * (0.95f + 0.5f * p->fine), 0.35f);
    s.snow = material_edge(levels[COVER_SNOW] + 0.05f * p->broad - exposure * outcrop,
                           0.7f * p->softness);
    s.lake = material_edge(levels[COVER_LAKE] * (1 + 0.4f * p->fine), 0.1f);
    s.known = material_edge(levels[COVER_KNOWN], 0.25f);
    s.sea = smoothstep(-shore_m, shore_m, maxf(palette->sea_m - point->at_m.z, -shore_m));
    s.woods =
        material_woods(levels[COVER_FOREST] + 0.2f * p->fine * saturate(8 * levels[COVER_FOREST])) *
        (1 - s.lake) * (1 - s.sea) * s.known;
    return s;
}

INLINE Vec3 material_rock(const Palette *palette, const Pattern *p) {
    const float formation = 0.6f * p->geology.depth + 0.2f * p->broad;
    const Vec3 bedrock =
        material_tint(palette->rock, 0.5f * p->geology.region + 0.45f * grain_beds(formation),
                      0.16f * grain_beds(0.6f * formation + 7) + 0.08f * p->geology.region);
    /* Steps in the rock overhang, and shade themselves from a sun at any height. */
    const float recess =
        smoothstep(0.3f, 0.55f, p->steeper - 0.5f * p->fine - 0.2f * p->crags.proud);
    const float weathering =
        0.4f * p->fine + 0.1f * p->broad + 0.25f * p->band + 0.2f * p->crags.proud;
    return material_tint(bedrock, 0.1f + weathering - 0.1f * p->steeper - 0.5f * recess,
                         0.05f * p->band);
}

INLINE Vec3 material_turf(const Palette *palette, const Pattern *p, float lush, float scrub) {
    const float uneven = minf(p->slope, 0.6f);
    const float moist = saturate(lush + 0.4f * p->broad - 0.8f * uneven * p->crags.proud);
    const Vec3 grass = vec3_mix(palette->heath, palette->meadow, moist);
    return material_tint(vec3_mix(grass, palette->forest, 0.7f * scrub),
                         (0.25f + 0.35f * uneven) * p->fine - 0.15f * p->streak, 0);
}

/* The dry ground, as it is built up. */
typedef struct {
    Vec3 albedo;
    float rough; /* how much of the crags it has */
    float gap;   /* what no coat hides */
} DryLand;

INLINE DryLand land_natural(const Palette *palette, const Pattern *p, const Shares *s, float lush) {
    Vec3 albedo =
        material_tint(palette->scree, 0.35f * p->streak + 0.25f * p->fine, 0.06f * p->broad);
    albedo = vec3_mix(albedo, material_turf(palette, p, lush, s->scrub), s->turf);
    albedo = vec3_mix(albedo, material_rock(palette, p), s->rock);
    albedo = vec3_mix(albedo, vec3_scale(palette->scree, 0.75f), s->gravel);
    const DryLand land = {albedo, mix(0.2f + 0.15f * s->scrub, 1, s->rock), 1};
    return land;
}

INLINE float coat_roughness(const Coat *coat, float slope) {
    const float cliff = smoothstep(0.7f, 1.1f, slope);
    return coat->roughness < 0 ? mix(0.2f, 0.85f, cliff) : coat->roughness;
}

/* Grain breaks a mask's fade into patches, in which the rougher of two coats takes the ribs. */
INLINE float coat_frayed(float mask, const Pattern *p, int order, float rougher) {
    const float grain = (order & 1 ? 0.5f : -0.5f) * p->fine +
                        (order & 2 ? 0.3f : -0.3f) * p->mottle + 0.3f * p->streak +
                        0.3f * rougher * p->crags.proud;
    const float patches = material_edge(mask + grain, 0.03f + 2 * p->softness);
    return mix(mask, patches, 0.75f * saturate(12 * mask * (1 - mask)));
}

INLINE Vec3 coat_weathered(Vec3 color, const Pattern *p, float rough) {
    const float soil = 0.2f * p->fine + 0.08f * p->broad + 0.18f * p->streak;
    const float stone = 0.3f * p->fine + 0.12f * p->streak + 0.18f * p->crags.proud -
                        0.3f * smoothstep(0.3f, 0.55f, p->steeper - 0.5f * p->fine);
    const float lighter = saturate(0.25f + 4 * rough) * mix(soil, stone, rough);
    return material_tint(color, lighter, 0.04f * p->mottle);
}

INLINE DryLand land_painted(DryLand land, const Palette *palette, const GroundPoint *point,
                            const Pattern *p) {
    const float blur_m = 0.7f * point->footprint_m;
    const Dab dab = {point->among,
                     point->at_m,
                     palette->period_m,
                     blur_m * p->slope,
                     blur_m / palette->cell_m,
                     point->in_picture ? 0.3f * minf(p->slope, 1) * p->crags.height_m : 0};
    for (int k = 0; k < palette->coats.count; k++) {
        const Coat *coat = &palette->coats.list[k];
        float share = coat_mask(coat, point->among);
        if (share <= 0) {
            continue;
        }
        const float rough = coat_roughness(coat, p->slope + 0.35f * p->steeper);
        Vec3 color = coat_color(coat, &dab);
        if (point->in_picture) {
            share = coat_frayed(share, p, k, rough - land.rough);
            color = coat_weathered(color, p, rough);
        }
        share *= coat->opacity;
        land.albedo = share < 1 ? vec3_mix(land.albedo, color, share) : color;
        land.rough = mix(land.rough, rough, share);
        land.gap *= 1 - share;
    }
    return land;
}

/* Deep water has the sea's colour, and the bed shows through the first metres. */
INLINE Vec3 material_sea(const Palette *palette, float depth_m, Vec3 bed) {
    const float clear = palette->clarity_m / (palette->clarity_m + depth_m);
    const Vec3 near =
        vec3_mix(palette->shallows, bed, 0.6f * math_exp(-8 * depth_m / palette->clarity_m));
    return vec3_mix(palette->sea, near, clear * clear);
}

/* Lays water and snow over the dry land. */
INLINE Material material_over(const Palette *palette, const GroundPoint *point, const Pattern *p,
                              const Shares *s, DryLand land) {
    Vec3 albedo = vec3_mix(land.albedo, palette->water, s->stream);
    albedo = vec3_mix(albedo, palette->snow, s->snow);
    albedo = vec3_mix(albedo, palette->water, s->lake);
    if (s->sea > 0) {
        const float depth_m = maxf(palette->sea_m - point->at_m.z, 0);
        albedo = vec3_mix(albedo, material_sea(palette, depth_m, land.albedo), s->sea);
    }

    const float dry = (1 - s->lake) * (1 - s->sea);
    const float rough = mix(land.rough, 0.24f, s->snow) * dry * s->known;
    Material material;
    material.albedo = s->known < 1 ? vec3_mix(vec3_all(NO_DATA_ALBEDO), albedo, s->known) : albedo;
    material.normal = vec3_unit(vec3(-(dry * point->rise_east + rough * p->crags.east),
                                     -(dry * point->rise_north + rough * p->crags.north), 1));
    material.relief_m = rough * p->crags.height_m;
    material.openness = clampf(1 + 0.4f * rough * (p->crags.proud - 0.3f), 0.3f, 1.1f);
    material.woods = s->woods * land.gap;
    return material;
}

INLINE Material material_at(const Palette *palette, const GroundPoint *point) {
    const Pattern p = material_pattern(palette, point);
    const Shares s = material_shares(palette, point, &p);
    const DryLand land =
        land_painted(land_natural(palette, &p, &s, point->levels[COVER_LUSH]), palette, point, &p);
    return material_over(palette, point, &p, &s, land);
}

/* As seen from too far to tell one tree from the next. */
INLINE Vec3 material_wooded(const Palette *palette, const Material *material) {
    return vec3_mix(material->albedo, palette->forest, material->woods);
}
