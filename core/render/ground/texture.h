/* What each material looks like from close by, down to millimetres. Every pattern fades to nothing
 * as it nears the size of a pixel, and leaves the mean colour much as it was. The weights are
 * chosen by eye. Valid as C and as CUDA. */
#pragma once
#include "render/ground/sculpt.h"
#include "render/ground/sward.h"

/* A place, and the noises that its materials share. */
typedef struct {
    Sculpt sculpt;
    Lumps fine;
    Pin pin;
    float blur, width;           /* in units: of the beam on the ground, and square to itself */
    float blotch, speckle, grit; /* from large to small, of deviation about 0.3 */
    Vec3 grit_slope;
} Closeup;

/* What a material makes of a pixel. */
typedef struct {
    Vec3 albedo;
    Vec3 slope; /* of its bumps */
    float openness;
} Finish;

INLINE void closeup_sample(Closeup *close) {
    const float blotches[GRAIN_OCTAVES] = {0, 0.3f, -0.4f, 0.5f, -0.5f, 0.45f, -0.3f, 0.2f};
    const float coarse_specks[GRAIN_OCTAVES] = {0, 0, 0.15f, 0.25f, 0.35f, 0.45f, 0.5f, 0.5f};
    const float fine_specks[GRAIN_OCTAVES] = {0.45f, 0.35f, 0.3f, 0.25f, 0.2f, 0.15f, 0, 0};
    const float grits[GRAIN_OCTAVES] = {0.3f, -0.35f, 0.4f, -0.45f, 0.5f, -0.5f, 0.5f, -0.5f};
    if (detail_fade(0.11f, close->blur) > 0) {
        lumps_sample(&close->fine, &close->pin, LUMPS_FINE, close->blur);
    } else {
        lumps_clear(&close->fine);
    }
    const float *coarse = close->sculpt.lumps.value;
    close->blotch = grain_sum(coarse, blotches);
    close->speckle = grain_sum(coarse, coarse_specks) + grain_sum(close->fine.value, fine_specks);
    close->grit = grain_sum(close->fine.value, grits);
    close->grit_slope = lumps_slope(&close->fine, grits);
}

INLINE Finish finish_mix(Finish from, Finish to, float t) {
    const Finish finish = {vec3_mix(from.albedo, to.albedo, t), vec3_mix(from.slope, to.slope, t),
                           mix(from.openness, to.openness, t)};
    return finish;
}

/* Crusts of lichen, pale green or black, on rock that is `mossy` from 0 to 1. */
INLINE Vec3 lichen_over(const Closeup *close, Vec3 albedo, float mossy) {
    const float soft = 0.03f + minf(0.6f * close->blur, 0.3f);
    const float patch = 0.55f * close->speckle + 0.75f * close->grit;
    const float pale = material_edge(0.14f + patch + 0.45f * close->blotch, soft);
    const float dark = material_edge(0.14f - patch + 0.3f * close->blotch, soft);
    albedo = vec3_mix(albedo, vec3_mul(albedo, vec3(1.45f, 1.5f, 1.15f)), mossy * pale);
    return vec3_scale(albedo, 1 - mix(0.12f, 0.4f, mossy) * dark);
}

/* Laminae, flakes and hairline cracks. `height` is in units. */
INLINE Finish rock_finish(const Closeup *close, Vec3 albedo, float height, float mossy) {
    const Sculpt *sculpt = &close->sculpt;
    const float *lump = sculpt->lumps.value;
    const float depth = height + 0.8f * lump[1] + 0.15f * lump[3] + 0.04f * lump[5];
    const float bedded = saturate(0.75f + lump[0] + 0.8f * lump[3]) * (1 - sculpt->stone.share);
    float bands = 0;
    float recess = 0; /* under each hard bed, a soft one has weathered back */
    float thickness = 2.7f;
    for (int octave = 0; octave < 5; octave++) {
        const float at = clampf(depth / thickness, -1e6f, 1e6f);
        const float fade = bedded * detail_fade(thickness, 2 * close->blur);
        const float hardness = grain_beds(at);
        bands += fade * hardness;
        recess += fade * (maxf(grain_beds(at + 0.3f) - hardness, 0) - 0.055f);
        thickness *= 0.31f;
    }
    Finish finish = {albedo, vec3_scale(close->grit_slope, 0.24f), 1};
    finish.slope.z += 0.45f * bands + recess;
    float joint = sculpt->joint;
    float tone = sculpt->tone;
    const float flaky = detail_fade(0.3f, 2 * close->blur);
    if (flaky > 0) {
        const RockBlock flake = block_at(&close->pin, 731, 402, 1500,
                                         vec3(0.3f * lump[6], 0.3f * lump[7], 0.4f * lump[5]));
        const Vec3 tilt = vec3(hash_spread(flake.hash, 0), hash_spread(flake.hash, 1),
                               hash_spread(flake.hash, 2));
        finish.slope = vec3_step(finish.slope, tilt, 0.5f * flaky);
        tone += 0.4f * flaky * hash_spread(flake.hash, 3);
        const float edge = 0.01f + 2 * close->blur;
        joint = maxf(joint, flaky * (hash_spread(flake.joint, 0) > 0.3f ? 0.009f / edge : 0) *
                                saturate(1 - flake.depth / edge));
    }
    const float lighter = 0.35f * tone + (0.45f - 0.25f * mossy) * bands -
                          (1.1f - 0.5f * mossy) * recess + 0.25f * close->speckle +
                          0.3f * close->grit;
    finish.albedo = vec3_scale(
        lichen_over(close, material_tint(albedo, lighter, 0.07f * tone + 0.1f * close->blotch),
                    mossy),
        1 - 0.75f * saturate(joint));
    return finish;
}

/* A layer of stones `size` across, in the share of a lattice's cells that `density` gives. */
INLINE Finish pebbles_over(const Closeup *close, Finish under, Vec3 albedo, RockBlock block,
                           float size, float density) {
    const float fade = detail_fade(size, 1.6f * close->blur);
    const float rim = 0.05f + close->blur / size;
    const float present = saturate(10 * (density - 0.5f - hash_spread(block.hash, 3)));
    const float inside = minf(block.depth - 0.02f, 0.62f - vec3_length(block.outward));
    const Vec3 tilt =
        vec3(hash_spread(block.hash, 0), hash_spread(block.hash, 1), hash_spread(block.hash, 2));
    Finish stone = {
        material_tint(albedo, 0.12f + 0.7f * tilt.x + 0.25f * close->grit, 0.12f * tilt.y),
        vec3_step(vec3_step(vec3_step(vec3_scale(close->grit_slope, 0.08f), tilt, 0.8f),
                            block.outward, -0.9f),
                  block.inward, 0.7f * saturate(1 - 7 * block.depth)),
        1};
    under.albedo = vec3_scale(under.albedo, 1 - 0.5f * fade * present * saturate(1 + 8 * inside));
    return finish_mix(under, stone, fade * present * saturate(inside / rim));
}

/* Earth, with stones over a share of it: nearly all on scree. */
INLINE Finish soil_finish(const Closeup *close, Vec3 albedo, float stony) {
    Finish finish = {
        material_tint(albedo, 0.22f * close->speckle + 0.12f * close->blotch + 0.35f * close->grit,
                      0.05f * close->blotch),
        vec3_scale(close->grit_slope, 0.17f), 1};
    const int32_t alongs[] = {6100, -1300, 511};
    const int32_t acrosses[] = {2900, 1810, -420};
    const int32_t ups[] = {6700, 2300, 700};
    const float sizes[] = {0.038f, 0.115f, 0.39f};
    const float shares[] = {1.1f, 0.8f, 0.5f};
    const float drifted = stony * maxf(1 + 1.5f * close->blotch, 0.2f);
    UNROLL
    for (int k = 0; k < 3; k++) {
        if (drifted > 0.02f && detail_fade(sizes[k], 1.6f * close->blur) > 0) {
            const RockBlock block =
                block_at(&close->pin, alongs[k], acrosses[k], ups[k], vec3_all(0));
            finish = pebbles_over(close, finish, albedo, block, sizes[k],
                                  shares[k] * drifted * (k == 2 ? stony : 1));
        }
    }
    return finish;
}

/* The slope of ripples that have a long stoss side and a short lee, in `east` and `north` waves to
 * a tile. Its z is their height. */
INLINE Vec3 ripples_at(const Closeup *close, int32_t east, int32_t north, float warp) {
    const float count = length2((float)east, (float)north);
    const float t = pin_notch(&close->pin, east, north, 0, warp).t;
    const float fade = detail_fade(PIN_TILE / count, 2.2f * close->blur);
    const float bent = t * mix(t, 1, 0.45f);
    const float rise = fade * 10.4f * bent * (1 - bent) * (1 - 2 * bent) * (0.45f + 1.1f * t);
    return vec3(rise * (float)east / count, rise * (float)north / count,
                fade * (4 * bent * (1 - bent) - 0.66f));
}

/* The wind ripples all but its slip faces. Crests fork where two trains of ripples trade places. */
INLINE Finish sand_finish(const Closeup *close, Vec3 albedo, float slope) {
    const float *lump = close->sculpt.lumps.value;
    const float warp = 6 * lump[2] + 2.4f * lump[3] + 1.3f * lump[4] + 0.8f * lump[5] +
                       0.45f * lump[6] + 0.12f * lump[7];
    const Vec3 small =
        vec3_mix(ripples_at(close, 1530, 420, warp), ripples_at(close, 1840, 640, warp),
                 smoothstep(-0.12f, 0.12f, lump[4] + 0.5f * lump[5]));
    const Vec3 large =
        ripples_at(close, 215, 40, 5 * lump[1] + 2 * lump[2] + 0.8f * lump[3] + 0.25f * lump[4]);
    const float windward = smoothstep(0.62f, 0.45f, slope);
    const Vec3 ripple = vec3_scale(vec3_step(vec3_scale(small, saturate(0.8f + lump[2])), large,
                                             saturate(0.15f + 0.6f * lump[0])),
                                   windward);
    const Finish finish = {
        material_tint(albedo, 0.15f * close->grit + 0.04f * close->blotch + 0.13f * ripple.z, 0),
        vec3_step(vec3(0.22f * ripple.x, 0.22f * ripple.y, 0), close->grit_slope, 0.025f), 1};
    return finish;
}

/* A crust that the wind has carved into sastrugi. */
INLINE Finish snow_finish(const Closeup *close, Vec3 albedo) {
    const float *lump = close->sculpt.lumps.value;
    const Vec3 drift = ripples_at(
        close, 60, 31, 2.5f * lump[1] + 1.6f * lump[2] + 0.7f * lump[3] + 0.2f * lump[4]);
    const Vec3 crust =
        ripples_at(close, 380, 260, 5 * lump[3] + 2.5f * lump[4] + 1.2f * lump[5] + 0.4f * lump[6]);
    const Vec3 carved = vec3_step(vec3_scale(drift, saturate(0.5f + 2 * lump[1])), crust,
                                  saturate(0.3f + 2 * lump[3]));
    const Finish finish = {
        albedo, vec3_step(vec3(0.1f * carved.x, 0.1f * carved.y, 0), close->grit_slope, 0.05f), 1};
    return finish;
}

/* Fallen blades, where the fine noises cross zero. Its mean is about 0. */
INLINE float thatch_of(const Closeup *close) {
    const float weights[GRAIN_OCTAVES] = {0.2f, 0.35f, 0.45f, 0.45f, 0.4f, 0.3f, 0, 0};
    float strands[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const float fade = close->fine.fade[k];
        strands[k] = maxf(fade - 9 * fabsf(close->fine.value[k]), 0) - 0.17f * fade;
    }
    return grain_sum(strands, weights);
}

/* Blades are dark at the root and may be straw at the tip. `smooth` is the slope's normal. */
INLINE Finish grass_finish(const Closeup *close, Vec3 albedo, Vec3 direction, Vec3 smooth) {
    const Vec3 normal = close->sculpt.normal;
    const float *lump = close->sculpt.lumps.value;
    albedo = material_tint(albedo, 0.16f * close->speckle + 0.08f * close->blotch,
                           0.1f * close->blotch + 0.04f * close->speckle);
    /* Blades catch the light however the hummocks under them lean. */
    Finish finish = {albedo, vec3_scale(vec3_sub(normal, smooth), 0.4f), 1};
    const float tufted = detail_fade(1.0f / SWARD_TUFTS, 1.3f * close->width);
    if (tufted <= 0) {
        return finish;
    }
    const float height = 0.3f * clampf(1 + 1.3f * lump[2] + 0.8f * lump[3], 0.35f, 1.8f);
    const Blade blade = sward_meet(&close->pin, direction, normal, height);
    Finish standing = {material_tint(albedo,
                                     0.5f * close->grit + thatch_of(close) -
                                         0.4f * (1 + vec3_dot(direction, normal)),
                                     0.1f + 0.3f * close->grit),
                       vec3_scale(close->grit_slope, 0.3f), 0.8f};
    if (blade.back > 0) {
        const float single = detail_fade(0.03f, close->width);
        const float straw =
            saturate(6 * (hash_spread(blade.blade, 2) + 0.5f * hash_spread(blade.tuft, 2) - 0.3f));
        standing.albedo =
            material_tint(albedo,
                          1.9f * blade.rise - 0.5f + 0.6f * hash_spread(blade.tuft, 3) +
                              single * (0.6f * hash_spread(blade.blade, 1) + 0.7f * straw - 0.15f),
                          0.2f * hash_spread(blade.tuft, 2));
        standing.albedo =
            vec3_mix(standing.albedo, vec3_scale(vec3(1.5f, 1.25f, 0.65f), standing.albedo.y),
                     0.7f * single * straw);
        standing.slope = vec3_scale(
            vec3(hash_spread(blade.blade, 2), hash_spread(blade.blade, 3), 0), 0.9f * single);
        standing.openness = 1;
    }
    standing.slope = vec3_add(standing.slope, finish.slope);
    return finish_mix(finish, standing, tufted);
}

/* The share of a painted colour that is taken for plants: dark, and green or olive. */
INLINE float verdure_of(Vec3 albedo) {
    return saturate((albedo.y - 0.74f * albedo.x) / (0.12f * albedo.x + 1e-6f)) *
           saturate((0.68f * albedo.y - albedo.z) / (0.12f * albedo.y + 1e-6f)) *
           smoothstep(0.24f, 0.17f, albedo.y);
}

/* Breaks the blurred edge of a share into patches. */
INLINE float share_frayed(float share, float noise, float nearness) {
    return mix(share, material_edge(share + 4 * share * (1 - share) * noise, 0.14f), nearness);
}

/* The finish of the ground with these shares, whose land has that colour without its snow. */
INLINE Finish texture_at(const Closeup *close, const Palette *palette, const Shares *s,
                         DryLand land, Vec3 smooth, float height, Vec3 direction) {
    const Sculpt *sculpt = &close->sculpt;
    const float slope = length2(smooth.x, smooth.y) / maxf(smooth.z, 0.01f);
    const float rock = smoothstep(0.4f, 0.8f, land.rough);
    const float painted = (1 - land.gap) * share_frayed(verdure_of(land.albedo), close->speckle, 1);
    const float grass = land.gap * s->turf * (1 - s->gravel) + painted;
    const float sand = sand_share(land.rough);
    const float stony = mix(minf(0.1f + 1.1f * land.rough, 0.5f), 1, maxf(land.gap, s->gravel));
    Finish finish = {land.albedo, vec3_all(0), 1};
    if (maxf(maxf(rock, grass), maxf(sand, s->snow)) < 1) {
        finish = soil_finish(close, land.albedo, stony);
    }
    if (sand > 0) {
        finish = finish_mix(finish, sand_finish(close, land.albedo, slope), sand);
    }
    if (grass > 0 && maxf(rock, s->snow) < 1) {
        finish = finish_mix(finish, grass_finish(close, land.albedo, direction, smooth),
                            grass * (1 - sculpt->stone.share));
    }
    finish.albedo = vec3_scale(finish.albedo, 1 - 0.3f * sculpt->stone.shelter);
    const float bare = maxf(rock, sculpt->stone.share);
    if (bare > 0 && s->snow < 1) {
        const Vec3 own = vec3_mix(land.albedo, vec3_mix(palette->rock, palette->scree, 0.6f),
                                  grass * (1 - rock));
        const Vec3 stone = material_tint(own, 0.6f * hash_spread(sculpt->stone.hash, 2),
                                         0.08f * hash_spread(sculpt->stone.hash, 1));
        finish = finish_mix(
            finish,
            rock_finish(close, vec3_mix(land.albedo, stone, sculpt->stone.share), height, land.gap),
            bare);
    }
    return s->snow > 0 ? finish_mix(finish, snow_finish(close, palette->snow), s->snow) : finish;
}
