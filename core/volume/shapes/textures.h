/* The solid textures of materials. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/forms.h"
#include "volume/shapes/simplex.h"

/* An albedo, and the gradient of a relief that is too fine for the form. */
typedef struct {
    Vec3 albedo, tilt;
} Coating;

/* Octaves of noise about a point, gathered by their size. Each sum has a deviation of about 0.4
 * where it is seen whole, and 0 where it is blurred away. */
typedef struct {
    Wobble grit;  /* under 5 cm */
    Wobble lumps; /* up to a metre */
    Wobble broad; /* larger */
    Vec3 at_m, normal;
    float blur_m;
} Mottle;

enum { MOTTLE_OCTAVES = 8 };

INLINE Vec3 substance_albedo(Substance substance) {
    const Vec3 albedos[] = {
        {0.19f, 0.18f, 0.168f},  {0.15f, 0.138f, 0.122f}, {0.13f, 0.082f, 0.048f},
        {0.082f, 0.13f, 0.036f}, {0.52f, 0.42f, 0.27f},   {0.84f, 0.86f, 0.89f},
        {0.5f, 0.66f, 0.76f},    {0.006f, 0.035f, 0.08f}, {0.3f, 0.17f, 0.08f},
        {0.33f, 0.11f, 0.06f},   {0.42f, 0.38f, 0.31f},   {0.36f, 0.37f, 0.39f},
        {0.5f, 0.5f, 0.5f}};
    return albedos[substance];
}

INLINE Wobble wobble_step(Wobble sum, Wobble more, float weight) {
    const Wobble both = {fmaf(weight, more.value, sum.value),
                         brisk_step(sum.slope, more.slope, weight)};
    return both;
}

/* The octaves are fixed in space. It takes the eight that lie just above the blur, so it costs the
 * same and has detail at every distance. */
OUTLINE Mottle mottle_at(Vec3 at_m, Vec3 normal, float blur_m) {
    const float per_log2 = 0.72542f; /* each is 2.6 times as long as the last */
    const float finest = per_log2 * math_log2(1.6f * blur_m);
    const float first = floorf(finest) + 1;
    Mottle mottle = {{0, {0, 0, 0}}, {0, {0, 0, 0}}, {0, {0, 0, 0}}, at_m, normal, blur_m};
    ROLLED
    for (int k = 0; k < MOTTLE_OCTAVES; k++) {
        const float octave = first + (float)k;
        const float weight = saturate(octave - finest) * saturate(finest + MOTTLE_OCTAVES - octave);
        const Vec3 at = vec3_scale(at_m, math_exp2(octave * (-1 / per_log2)));
        const Wobble wobble = simplex_wobble(hash1(7, (int32_t)octave), at.x, at.y, at.z);
        mottle.grit = wobble_step(mottle.grit, wobble, octave < -3 ? weight : 0);
        mottle.lumps = wobble_step(mottle.lumps, wobble, octave >= -3 && octave < 0 ? weight : 0);
        mottle.broad = wobble_step(mottle.broad, wobble, octave >= 0 ? 0.75f * weight : 0);
    }
    return mottle;
}

INLINE Coating coating_mix(Coating from, Coating to, float t) {
    const Coating mixed = {vec3_mix(from.albedo, to.albedo, t), vec3_mix(from.tilt, to.tilt, t)};
    return mixed;
}

/* Lighter by `light`, and redder by `warm`, both about 0. */
INLINE Vec3 albedo_varied(Vec3 albedo, float light, float warm) {
    return vec3_scale(vec3_mul(albedo, vec3(1 + warm, 1, 1 - warm)), maxf(1 + light, 0.2f));
}

/* The weights are those of grit, lumps and broad forms. */
INLINE Coating mottled(const Mottle *m, Vec3 albedo, Vec3 light, Vec3 relief, float warm) {
    const Coating coating = {
        albedo_varied(albedo, vec3_dot(light, vec3(m->grit.value, m->lumps.value, m->broad.value)),
                      warm * (m->broad.value - 0.5f * m->lumps.value)),
        vec3_step(vec3_step(vec3_scale(m->grit.slope, relief.x), m->lumps.slope, relief.y),
                  m->broad.slope, relief.z)};
    return coating;
}

/* A ball in a share of the cells of a lattice, as the surface cuts it. */
typedef struct {
    float cover;
    Vec3 from; /* its middle, in radii */
    uint32_t luck;
} Speck;

INLINE Speck speck_at(const Mottle *m, uint32_t seed, float cell_m, float radius, float share) {
    const Vec3 at = vec3_scale(m->at_m, 1 / cell_m);
    const uint32_t luck =
        hash1(hash2(seed, floor_to_int(at.x), floor_to_int(at.y)), floor_to_int(at.z));
    const Vec3 within = {at.x - floorf(at.x), at.y - floorf(at.y), at.z - floorf(at.z)};
    const Vec3 jitter = {hash_unit(luck << 8), hash_unit(luck << 16), hash_unit(luck << 24)};
    const Vec3 off = vec3_sub(within, vec3_step(vec3_all(radius), jitter, 1 - 2 * radius));
    const float edge = maxf(m->blur_m / (cell_m * radius), 0.05f);
    const Vec3 from = vec3_scale(off, 1 / radius);
    const float cover = saturate((0.9f + 0.35f * m->grit.value - vec3_length(from)) / edge) *
                        saturate(2 - 2 * edge);
    const Speck speck = {hash_unit(luck) < share ? cover : 0, from, hash_mix(luck)};
    return speck;
}

OUTLINE Coating pebbles_on(const Mottle *m, Coating ground, Vec3 stone, float share) {
    float cell_m = 0.05f;
    for (uint32_t k = 0; k < 3; k++) {
        const Speck speck = speck_at(m, k, cell_m, 0.33f, share);
        const Coating pebble = {
            albedo_varied(stone, hash_unit(speck.luck) - 0.45f + 0.3f * m->grit.value, 0),
            vec3_scale(speck.from, -0.9f)};
        ground = coating_mix(ground, pebble, speck.cover);
        cell_m *= 2.7f;
    }
    return ground;
}

/* A dark line where a noise crosses 0, which thins to nothing as it is blurred. */
INLINE float crack_at(const Mottle *m, uint32_t seed, float wavelength_m) {
    const float width = 0.014f + 0.8f * m->blur_m / wavelength_m;
    const float noise = simplex_at(seed, m->at_m, 1 / wavelength_m) + 0.07f * m->lumps.value;
    return saturate(1 - fabsf(noise) / width) * 0.014f / width;
}

/* Stone breaks along edges, so its relief is folded where each noise crosses 0. */
OUTLINE Coating rock_coating(const Mottle *m, Vec3 albedo) {
    const Vec3 relief = {0.11f, 0.16f * clampf(25 * m->lumps.value, -1, 1),
                         0.12f * clampf(25 * m->broad.value, -1, 1)};
    Coating rock = mottled(m, albedo, vec3(0.34f, 0.26f, 0.22f), relief, 0.05f);
    rock.albedo = vec3_scale(rock.albedo, 1 - 0.7f * crack_at(m, 11, 1.7f) *
                                                  saturate(0.5f + 2 * m->broad.value));
    return rock;
}

OUTLINE Coating soil_coating(const Mottle *m, Vec3 albedo) {
    return pebbles_on(m,
                      mottled(m, albedo, vec3(0.5f, 0.32f, 0.2f), vec3(0.2f, 0.15f, 0.03f), 0.06f),
                      vec3_mix(albedo, substance_albedo(SUBSTANCE_ROCK), 0.7f), 0.35f);
}

/* Tufts are light at their tips and dark between, and flowers grow in drifts. */
OUTLINE Coating grass_coating(const Mottle *m, Vec3 albedo, float flowers) {
    Coating grass =
        mottled(m, albedo, vec3(0.85f, 0.36f, 0.17f), vec3(0.22f, 0.08f, 0.015f), 0.13f);
    const float straw =
        smoothstep(0.25f, 0.9f, m->grit.value + 0.6f * m->lumps.value + 0.4f * m->broad.value);
    grass.albedo =
        vec3_mix(grass.albedo, vec3_scale(vec3(1.7f, 1.6f, 0.55f), albedo.y), 0.55f * straw);
    const Speck flower = speck_at(m, 5, 0.11f, 0.19f, flowers * saturate(2.5f * m->broad.value));
    const Vec3 petal = flower.luck & 3 ? vec3(0.8f, 0.78f, 0.7f) : vec3(0.8f, 0.58f, 0.04f);
    grass.albedo = vec3_mix(grass.albedo, petal, flower.cover);
    return grass;
}

OUTLINE Coating sand_coating(const Mottle *m, Vec3 albedo) {
    const float ripple_m = 0.22f;
    const Vec3 wind = {0.62f, 0.55f, 0.56f};
    const float turns = vec3_dot(m->at_m, wind) / ripple_m + 2.6f * simplex_at(3, m->at_m, 0.5f) +
                        0.25f * m->lumps.value;
    const float ripple = math_cos(2 * MATH_PI * (turns - floorf(turns))) *
                         blur_keeps(1 / ripple_m, m->blur_m) * saturate(0.6f + m->broad.value);
    Coating sand =
        mottled(m, albedo, vec3(0.13f, 0.05f, 0.09f), vec3(0.04f, 0.025f, 0.025f), 0.04f);
    sand.tilt = vec3_step(sand.tilt, wind, 0.2f * ripple);
    return pebbles_on(m, sand, vec3_scale(albedo, 0.7f), 0.03f);
}

INLINE Coating snow_coating(const Mottle *m, Vec3 albedo) {
    return mottled(m, albedo, vec3(0.03f, 0.015f, 0.02f), vec3(0.04f, 0.04f, 0.045f), 0.01f);
}

INLINE Coating ice_coating(const Mottle *m, Vec3 albedo) {
    Coating ice = mottled(m, albedo, vec3(0.03f, 0.08f, 0.14f), vec3(0.005f, 0.015f, 0.02f), 0.07f);
    ice.albedo = vec3_mix(ice.albedo, vec3_all(0.85f), crack_at(m, 13, 2.3f));
    return ice;
}

/* Rings about the z of a point in the wood's own axes. */
INLINE Coating wood_coating(const Mottle *m, Vec3 albedo, Vec3 own) {
    const float ring_m = 0.035f;
    const Vec3 drawn = {own.x, own.y, 0.08f * own.z};
    const float streaks = simplex_at(17, drawn, 4);
    const float rings = length2(own.x, own.y) / ring_m + 2.5f * streaks;
    const float late = (rings - floorf(rings) - 0.5f) * blur_keeps(1 / ring_m, m->blur_m);
    const float fibres = simplex_at(19, drawn, 70) * blur_keeps(70, m->blur_m);
    return mottled(
        m,
        albedo_varied(albedo,
                      0.3f * streaks * blur_keeps(4, m->blur_m) - 0.5f * late + 0.35f * fibres,
                      0.1f * late),
        vec3(0.06f, 0.05f, 0.1f), vec3(0.02f, 0.01f, 0), 0.03f);
}

/* Courses of blocks in running bond, at `run_m` along a wall and `rise_m` up it. `along` and `up`
 * are those ways in the volume's axes. */
OUTLINE Coating bond_coating(const Mottle *m, Vec3 albedo, float course_m, float run_m,
                             float rise_m, Vec3 along, Vec3 up) {
    const float block_m = 2.2f * course_m;
    const float joint_m = 0.004f + 0.025f * course_m;
    const float course = floorf(rise_m / course_m);
    const float blocks =
        run_m / block_m + 0.5f * course + 0.25f * hash_unit(hash1(23, floor_to_int(course)));
    const uint32_t luck = hash2(29, floor_to_int(blocks), floor_to_int(course));
    const float across = blocks - floorf(blocks) - 0.5f;
    const float over = rise_m / course_m - course - 0.5f;
    const float chipped_m = joint_m * (0.5f * m->lumps.value + 0.4f * m->grit.value);
    const float end_m = (0.5f - fabsf(across)) * block_m + chipped_m;
    const float bed_m = (0.5f - fabsf(over)) * course_m + chipped_m;
    const float seen = blur_keeps(0.7f / course_m, m->blur_m);
    const float width_m = maxf(joint_m, m->blur_m);
    const float mortar =
        mix(2.9f * joint_m / course_m,
            saturate(2 - minf(end_m, bed_m) / (0.66f * width_m)) * joint_m / width_m, seen);
    Coating block = mottled(m,
                            albedo_varied(albedo, 0.5f * seen * (hash_unit(luck) - 0.5f),
                                          0.16f * seen * (hash_unit(luck << 8) - 0.5f)),
                            vec3(0.18f, 0.2f, 0.2f), vec3(0.06f, 0.06f, 0.005f), 0.05f);
    const float bevel = 0.6f * seen * joint_m / width_m;
    block.tilt = vec3_step(block.tilt, along,
                           (across < 0 ? bevel : -bevel) * saturate(1 - end_m / (3 * width_m)));
    block.tilt = vec3_step(block.tilt, up,
                           (over < 0 ? bevel : -bevel) * saturate(1 - bed_m / (3 * width_m)));
    block.albedo =
        vec3_mix(block.albedo,
                 course_m < 0.1f ? vec3(0.4f, 0.37f, 0.32f) : vec3_scale(albedo, 0.35f), mortar);
    return block;
}

/* Courses are level in the piece's own axes, and run round one that is round. */
INLINE Coating wall_coating(const Mottle *m, const Piece *piece, Vec3 own, float course_m) {
    const Axes *axes = &piece->axes;
    const Vec3 facing = part_sizes(axes_into(axes, m->normal));
    const bool is_floor = facing.z > 0.85f;
    const bool is_round =
        !is_floor && piece->form != FORM_BOX && piece->form != FORM_SLAB && piece_is_simple(piece);
    const bool runs_in_x = is_floor || facing.y > facing.x;
    const float run_m = is_round    ? math_atan2(own.y, own.x) * piece->size_m.x
                        : runs_in_x ? own.x
                                    : own.y;
    const Vec3 along = is_round    ? vec3_unit(axes_out_of(axes, vec3(-own.y, own.x, 0)))
                       : runs_in_x ? axes->x
                                   : axes->y;
    return bond_coating(m, piece->albedo, course_m, run_m, is_floor ? own.y : own.z, along,
                        is_floor ? axes->y : axes->z);
}

OUTLINE Coating substance_coating(const Mottle *m, const Piece *piece) {
    const Vec3 albedo = piece->albedo;
    const Vec3 own = axes_into(&piece->axes, vec3_sub(m->at_m, piece->center_m));
    switch (piece->material) {
    case SUBSTANCE_ROCK:
        return rock_coating(m, albedo);
    case SUBSTANCE_REGOLITH:
        return pebbles_on(
            m, mottled(m, albedo, vec3(0.25f, 0.14f, 0.15f), vec3(0.14f, 0.1f, 0.075f), 0.03f),
            albedo, 0.3f);
    case SUBSTANCE_SOIL:
        return soil_coating(m, albedo);
    case SUBSTANCE_GRASS:
        return grass_coating(m, albedo, 0.3f);
    case SUBSTANCE_SAND:
        return sand_coating(m, albedo);
    case SUBSTANCE_SNOW:
        return snow_coating(m, albedo);
    case SUBSTANCE_ICE:
        return ice_coating(m, albedo);
    case SUBSTANCE_WOOD:
        return wood_coating(m, albedo, own);
    case SUBSTANCE_BRICK:
    case SUBSTANCE_MASONRY:
        return wall_coating(m, piece, own, piece->material == SUBSTANCE_BRICK ? 0.085f : 0.36f);
    case SUBSTANCE_METAL: {
        Coating metal =
            mottled(m, albedo, vec3(0.05f, 0.05f, 0.08f), vec3(0.004f, 0.004f, 0.006f), -0.02f);
        const float rust =
            smoothstep(0.45f, 0.9f, m->broad.value + 0.7f * m->lumps.value + 0.3f * m->grit.value);
        metal.albedo = vec3_mix(metal.albedo, vec3(0.2f, 0.075f, 0.03f), 0.7f * rust);
        return metal;
    }
    default: {
        const Coating plain = {albedo, {0, 0, 0}};
        return plain;
    }
    }
}
