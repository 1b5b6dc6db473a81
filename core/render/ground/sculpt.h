/* The form of the ground below the size of a cell: ledges, crags and jointed blocks in rock,
 * hummocks and drifts in soft ground, and stones. The tiers take their heights from it and the
 * shading its slopes, so the two agree. The weights are chosen by eye. Valid as C and as CUDA. */
#pragma once
#include "render/ground/ground.h"
#include "render/ground/stones.h"

/* What the ground is made of, from 0 to 1. It varies no faster than the cells do. */
typedef struct {
    float rock, soft, stony, snow;
} Makeup;

typedef struct {
    float height_m; /* above the smooth surface */
    Vec3 normal;
    float proud; /* about -1 in a cleft and 1 on a rib */
    float joint; /* the share of the pixel that is a crack */
    float tone;  /* of its blocks and beds, about 0 */
    Stone stone;
    Lumps lumps;
} Sculpt;

/* The share of a material of this roughness that is wind-blown sand. */
INLINE float sand_share(float roughness) {
    return smoothstep(0.025f, 0.005f, roughness);
}

/* `dry` falls to 0 at the edge of a lake or a stream. */
INLINE Makeup makeup_at(const Palette *palette, const GroundPoint *point, float dry) {
    const float slope = length2(point->rise_east, point->rise_north);
    const float turf = smoothstep(0.35f, 0.8f, point->levels[COVER_TURF]);
    Makeup makeup = {smoothstep(0.3f, 0.62f, point->levels[COVER_ROCK]), 1, mix(1, 0.09f, turf),
                     smoothstep(0.42f, 0.75f, point->levels[COVER_SNOW])};
    for (int k = 0; k < palette->coats.count; k++) {
        const Coat *coat = &palette->coats.list[k];
        const float share = coat->opacity * coat_mask(coat, point->among);
        const float rough = coat_roughness(coat, slope);
        const float firm = 1 - sand_share(rough);
        makeup.rock = mix(makeup.rock, smoothstep(0.1f, 0.85f, rough), share);
        makeup.soft = mix(makeup.soft, 0.06f + firm * minf(0.65f + 1.5f * rough, 1), share);
        makeup.stony = mix(makeup.stony, firm * minf(0.24f + 3 * rough * rough, 0.7f), share);
    }
    dry *= point->levels[COVER_KNOWN];
    makeup.rock *= dry * (1 - makeup.snow * mix(0.92f, 0.5f, smoothstep(0.6f, 1.3f, slope)));
    makeup.soft = dry * mix(makeup.soft * (1 - makeup.rock), 0.6f, makeup.snow);
    makeup.stony *= dry * (1 - makeup.snow) * smoothstep(1.3f, 0.75f, slope);
    return makeup;
}

/* Beds that weather into treads and risers. */
typedef struct {
    float depth; /* through them, in units */
    float pace;  /* its derivative by the depth before weathering */
    float tone;
} Ledges;

INLINE Ledges ledges_cut(Ledges ledges, float thickness, float strength) {
    const float at = clampf(ledges.depth / thickness, -1e6f, 1e6f);
    const float bed = floorf(at);
    const uint32_t hash = hash1(float_bits(thickness), (int32_t)bed);
    const float hardness = strength * saturate(0.9f + 1.3f * hash_spread(hash, 0));
    const float riser = 0.6f;
    const float foot = (1 - riser) * (0.5f + hash_spread(hash, 1));
    const float t = saturate((at - bed - foot) / riser);
    ledges.depth += thickness * hardness * (t * t * (3 - 2 * t) - (at - bed));
    ledges.pace *= mix(1, 6 * t * (1 - t) / riser, hardness);
    ledges.tone += strength * hash_spread(hash, 2);
    return ledges;
}

/* A displacement along the normal, in units, and its gradient. */
typedef struct {
    float out;
    Vec3 slope;
} Bulge;

/* Each block stands in or out and has a tilted face, which a bevel joins to its neighbours'. */
INLINE Bulge blocks_cut(Sculpt *sculpt, Bulge bulge, RockBlock block, float size, float strength,
                        float blur) {
    const float bevel = maxf(0.17f, blur / size);
    const Vec3 tilt = vec3_scale(
        vec3(hash_spread(block.hash, 0), hash_spread(block.hash, 1), hash_spread(block.hash, 2)),
        0.42f);
    const float face = 0.01f + 0.13f * hash_spread(block.hash, 3) + vec3_dot(tilt, block.outward);
    const float t = minf(block.depth / bevel, 1);
    bulge.out += strength * size * face * t;
    bulge.slope =
        vec3_step(bulge.slope,
                  vec3_step(vec3_scale(tilt, t), block.inward, t < 1 ? face / bevel : 0), strength);
    const float gape = maxf(0.06f * hash_spread(block.joint, 0) + 0.002f, 0);
    const float edge = gape + 0.7f * blur / size;
    sculpt->joint =
        maxf(sculpt->joint, strength * gape / edge * saturate(2 - 2 * block.depth / edge));
    sculpt->tone += 0.6f * strength * hash_spread(block.hash, 1) * minf(block.depth / edge, 1);
    return bulge;
}

INLINE Bulge lumps_heap(Sculpt *sculpt, Makeup makeup, float largest) {
    const float crags[GRAIN_OCTAVES] = {0.26f, 0.22f, 0.15f, 0.1f, 0.08f, 0.07f, 0.07f, 0.07f};
    const float hummocks[GRAIN_OCTAVES] = {0.04f, 0.05f, 0.06f, 0.08f, 0.1f, 0.11f, 0.11f, 0.1f};
    const float drifts[GRAIN_OCTAVES] = {0.1f, 0.13f, 0.13f, 0.08f, 0.04f, 0.02f, 0.01f, 0.01f};
    const float prominence[GRAIN_OCTAVES] = {0.3f, 0.4f, 0.5f, 0.5f, 0.5f, 0.45f, 0.4f, 0.3f};
    const Lumps *lumps = &sculpt->lumps;
    float heights[GRAIN_OCTAVES];
    float slopes[GRAIN_OCTAVES];
    float shapes[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const float missing = saturate(1.5f - 0.3f * lumps->size[k] / largest);
        const float hard = missing * makeup.rock * crags[k];
        const float soft = missing * makeup.soft * mix(hummocks[k], drifts[k], makeup.snow);
        const float crease = 0.21f * lumps->fade[k] - fabsf(lumps->value[k]);
        heights[k] = hard * crease + soft * lumps->value[k];
        slopes[k] = soft + (lumps->value[k] < 0 ? hard : -hard);
        shapes[k] = 3 * makeup.rock * crease + makeup.soft * lumps->value[k];
    }
    sculpt->proud = grain_sum(shapes, prominence);
    const Bulge bulge = {grain_sum(heights, lumps->size), lumps_slope(lumps, slopes)};
    return bulge;
}

/* What leans away from the smooth surface, or lies in a cleft, sees less of the sky. */
INLINE float sculpt_openness(const Sculpt *sculpt, Vec3 smooth) {
    const Vec3 normal = sculpt->normal;
    return clampf(vec3_dot(normal, smooth) + 0.7f * (normal.z - smooth.z) + 0.3f * sculpt->proud,
                  0.3f, 1.25f);
}

/* Cracks bedrock at three sizes, each on the surface that the larger ones leave. `stretch` turns a
 * bulge into a height. */
INLINE Bulge rock_cut(Sculpt *sculpt, Bulge bulge, Pin pin, float rock, float stretch,
                      float largest, float blur) {
    const int32_t alongs[] = {19, -41, 203};
    const int32_t acrosses[] = {8, 59, -141};
    const int32_t ups[] = {22, 105, 380};
    const float sizes[] = {12.4f, 3.56f, 1.04f};
    const float vigours[] = {1, 0.75f, 0.45f};
    const float smooth = pin.within.z;
    UNROLL
    for (int k = 0; k < 3; k++) {
        const float strength = rock * vigours[k] * detail_fade(sizes[k], 2 * blur) *
                               saturate(2 - 0.5f * sizes[k] / largest);
        if (strength > 0) {
            const float *bend = sculpt->lumps.value + 2 * k + 1;
            const Vec3 warp = vec3(0.2f * bend[0], 0.12f * bend[1], 0.08f * bend[2]);
            pin.within.z = smooth + 0.6f * stretch * bulge.out;
            bulge = blocks_cut(sculpt, bulge, block_at(&pin, alongs[k], acrosses[k], ups[k], warp),
                               sizes[k], strength, blur);
        }
    }
    return bulge;
}

/* Beds of three thicknesses, which wave and stand out more in some places than in others. */
INLINE Ledges ledges_at(Vec3 at, float depth, float rock, float bedded, float largest, float blur) {
    const float thicknesses[] = {17, 4.7f, 1.3f};
    const float x = clampf(at.x / 41, -1e6f, 1e6f);
    const float y = clampf(at.y / 41, -1e6f, 1e6f);
    const float wave = noise_perlin(51, x, y);
    const float vigour = noise_perlin(52, 1.9f * x + y, 1.9f * y - x);
    const float bent = depth + 2.5f * wave + 0.7f * vigour;
    Ledges ledges = {bent, 1, 0};
    UNROLL
    for (int k = 0; k < 3; k++) {
        ledges = ledges_cut(ledges, thicknesses[k],
                            0.95f * rock * saturate(bedded + (k & 1 ? wave : vigour)) *
                                detail_fade(thicknesses[k], 2.5f * blur) *
                                saturate(1.5f - 0.4f * thicknesses[k] / largest));
    }
    ledges.depth += depth - bent;
    return ledges;
}

/* `pin` and the point lie on the smooth surface. Nothing finer than `blur_m` is kept. */
INLINE void sculpt_at(Sculpt *sculpt, const Ground *ground, const GroundPoint *point, Pin pin,
                      Makeup makeup, float blur_m) {
    const float most_stretch = 1.8f;
    const float blur = blur_m / ground->unit_m;
    const float largest = ground->palette.cell_m / ground->unit_m;
    const bool is_rocky = makeup.rock > 0.01f;

    /* Painted strata are level, so the beds under them are too, and stand out more. */
    const bool is_level = ground->palette.coats.count > 0;
    const Vec3 dip = is_level ? vec3(0, 0, 1) : vec3(0.24f, -0.18f, 1);
    const Vec3 at = vec3_scale(point->at_m, 1 / ground->unit_m);
    const float depth = vec3_dot(dip, at);
    Ledges ledges = {depth, 1, 0};
    if (is_rocky) {
        ledges = ledges_at(at, depth, makeup.rock, is_level ? 1.1f : 0.6f, largest, blur);
    }
    const float east = ledges.pace * (point->rise_east + dip.x) - dip.x;
    const float north = ledges.pace * (point->rise_north + dip.y) - dip.y;
    pin.within.z += ledges.depth - depth;

    lumps_sample(&sculpt->lumps, &pin, LUMPS_COARSE, blur);
    sculpt->joint = 0;
    sculpt->tone = 0.6f * ledges.tone;
    const float stretch =
        minf(length2(length2(point->rise_east, point->rise_north), 1), most_stretch);
    Bulge bulge = lumps_heap(sculpt, makeup, largest);
    if (is_rocky) {
        bulge = rock_cut(sculpt, bulge, pin, (is_level ? 0.7f : 1) * makeup.rock, stretch, largest,
                         blur);
    }
    const float *lump = sculpt->lumps.value;
    const float drifted = makeup.stony * maxf(1 + 2.2f * lump[0] + 1.2f * lump[1], 0.15f);
    sculpt->stone =
        makeup.stony > 0 ? stones_at(&pin, minf(drifted, 1), 0.5f * largest, blur) : stone_none();
    sculpt->height_m =
        ground->unit_m * (stretch * bulge.out + (ledges.depth - depth) + sculpt->stone.height);
    sculpt->normal = normal_bumped(
        vec3_unit(vec3(-east - sculpt->stone.east, -north - sculpt->stone.north, 1)), bulge.slope);
}
