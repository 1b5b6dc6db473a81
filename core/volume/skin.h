/* The look of a solid's surface. Valid as C and as CUDA. */
#pragma once
#include "volume/sculpture.h"
#include "volume/shapes/foliage.h"

/* What a cut shows `depth_m` under the ground: dark topsoil, paler subsoil, and beds of rock. */
INLINE Coating strata_coating(const Mottle *m, const Biomes *biomes, const Living *living,
                              Vec3 stone, float depth_m) {
    const float deep = depth_m / biomes->soil_m + 0.2f * m->broad.value + 0.15f * m->lumps.value;
    const float bed_m = 0.55f * biomes->soil_m;
    const float beds = living->height_m / bed_m + 0.45f * m->broad.value + 0.08f * m->lumps.value;
    /* Weather has worn the beds of a natural cliff to nearly one colour. */
    const float seen = blur_keeps(0.7f / bed_m, m->blur_m) * mix(0.45f, 1, saturate(deep));
    const uint32_t luck = hash1(31, floor_to_int(beds));
    const float within = beds - floorf(beds);
    Coating rock = rock_coating(
        m, albedo_varied(stone,
                         seen * (0.7f * hash_unit(luck) - 0.35f - 0.35f * saturate(1 - 8 * within)),
                         seen * (0.08f + 0.15f * saturate(deep)) * hash_unit(luck << 8)));
    rock.tilt = vec3_step(rock.tilt, living->up, 0.5f * seen * (0.5f - within));
    const Vec3 loam = vec3_mix(vec3_scale(substance_albedo(SUBSTANCE_SOIL), 0.7f),
                               vec3(0.27f, 0.16f, 0.075f), smoothstep(0.25f, 0.8f, deep));
    const Vec3 soil = vec3_mix(loam, vec3_scale(substance_albedo(SUBSTANCE_SAND), 0.6f),
                               maxf(living->desert, living->beach));
    const float bare = maxf(smoothstep(0.9f, 1.1f, deep), living->rock);
    return bare < 1 ? coating_mix(soil_coating(m, soil), rock, bare) : rock;
}

INLINE Coating land_coating(const Mottle *m, const Biomes *biomes, const Living *living, Vec3 stone,
                            float depth_m) {
    const Vec3 lush = vec3_mix(substance_albedo(SUBSTANCE_GRASS), vec3(0.11f, 0.12f, 0.055f),
                               living->cold * living->cold);
    const Vec3 meadow =
        vec3_mix(lush, vec3(0.21f, 0.19f, 0.08f), smoothstep(0.2f, 0.62f, living->dry));
    Coating land =
        grass_coating(m, vec3_mix(meadow, vec3(0.045f, 0.075f, 0.024f), 0.8f * living->forest),
                      0.45f * (1 - living->forest));
    const float sandy = maxf(living->desert, living->beach);
    if (sandy > 0) {
        const float wet =
            biomes->has_sea ? smoothstep(0.35f, 0.15f, living->height_m / biomes->beach_m) : 0;
        const Vec3 sand =
            vec3_mix(vec3(0.52f, 0.35f, 0.17f), substance_albedo(SUBSTANCE_SAND), living->beach);
        land = coating_mix(land, sand_coating(m, vec3_scale(sand, 1 - 0.4f * wet)), sandy);
    }
    const float turf_m = 0.08f * biomes->soil_m + m->blur_m;
    const float cut = smoothstep(turf_m, 1.6f * turf_m, depth_m * maxf(1 + m->lumps.value, 0.5f));
    if (maxf(cut, living->rock) > 0) {
        land = coating_mix(land, strata_coating(m, biomes, living, stone, depth_m),
                           maxf(cut, living->rock));
    }
    return coating_mix(land, snow_coating(m, substance_albedo(SUBSTANCE_SNOW)),
                       living->snow * smoothstep(4 * turf_m, 3 * turf_m, depth_m));
}

/* The bed shows through shallow water, red least of all, and foam lines the shore. */
INLINE Skin sea_skin(const Mottle *m, const Biomes *biomes, const Living *living, float depth_m,
                     Vec3 *tilt) {
    const float deep = maxf(depth_m, 0) / biomes->relief_m;
    const Vec3 clear = vec3_exp(vec3_scale(vec3(-60, -24, -17), deep));
    const Vec3 bed =
        albedo_varied(vec3_scale(substance_albedo(SUBSTANCE_SAND), 0.6f), 0.2f * m->broad.value, 0);
    const Vec3 open = substance_albedo(SUBSTANCE_WATER);
    const float surf = depth_m / biomes->beach_m + 0.14f * m->lumps.value + 0.1f * m->broad.value +
                       0.06f * m->grit.value;
    const float foam = 0.7f * smoothstep(0.16f, 0.04f, surf);
    const Vec3 water =
        vec3_mix(vec3_add(open, vec3_mul(vec3_sub(bed, open), clear)), vec3_all(0.75f), foam);
    Skin skin = {water, 1 - foam};
    if (living->frozen > 0) {
        const Coating ice = ice_coating(
            m, vec3_mix(substance_albedo(SUBSTANCE_ICE), substance_albedo(SUBSTANCE_SNOW), 0.65f));
        skin.albedo = vec3_mix(water, ice.albedo, living->frozen);
        skin.water *= 1 - living->frozen;
        *tilt = vec3_scale(ice.tilt, living->frozen);
    }
    return skin;
}

INLINE Skin peel_skin(const Mottle *m, const Piece *piece, const Peel *peel, Vec3 *tilt) {
    const PeelPlace place =
        peel_place(peel, axes_into(&piece->axes, vec3_sub(m->at_m, piece->center_m)));
    const Vec3 color = {peel_value(peel, PEEL_RED, place), peel_value(peel, PEEL_GREEN, place),
                        peel_value(peel, PEEL_BLUE, place)};
    const float water = peel_value(peel, PEEL_WATER, place);
    const float near =
        (1 - water) * blur_keeps((float)peel->side / (4 * piece->size_m.x), m->blur_m);
    const Coating ground = mottled(m, color, vec3_all(0.15f * near), vec3_all(0.05f * near), 0);
    const Skin skin = {ground.albedo, water};
    *tilt = ground.tilt;
    return skin;
}

/* Fresh craters lay bare what the sun has not yet darkened. */
INLINE float skin_brightening(const Sculpture *sculpture, int first, Vec3 at_m) {
    float freshness = 0;
    for (const Piece *piece = sculpture->pieces + first;
         piece < sculpture->pieces + sculpture->count; piece++) {
        if (piece->form == FORM_CRATERS) {
            freshness = maxf(
                freshness, craters_freshness(PIECE_WORDS(Strewing, piece, sculpture->pool), at_m));
        }
    }
    return 0.32f * freshness;
}

/* At a point on the surface, without detail finer than `blur_m`. It may tilt the unit normal, for
 * roughness that is too fine for the form. */
INLINE Skin matter_skin(const Sculpture *sculpture, Matter matter, Vec3 at_m, Vec3 *normal,
                        float blur_m) {
    const float *pool = sculpture->pool;
    Skin skin = {{0, 0, 0}, 0};
    if (matter.piece < 0) {
        return skin;
    }
    const Piece *piece = &sculpture->pieces[matter.piece];
    if (piece->form == FORM_THICKET) {
        return thicket_skin(pool + piece->data, at_m, normal, blur_m);
    }
    /* A float can place nothing finer. */
    const Mottle m =
        mottle_at(at_m, *normal, clampf(blur_m, 2e-6f * vec3_length(at_m) + 1e-9f, 1e12f));
    const float depth_m = matter.distance_m - matter.ground_m;
    Coating coating = {{0, 0, 0}, {0, 0, 0}};
    if (matter.coat >= 0 && piece->form != FORM_TREES && piece->form != FORM_BOULDERS) {
        const Piece *sea = &sculpture->pieces[matter.coat];
        const Biomes *biomes = PIECE_WORDS(Biomes, sea, pool);
        const float fray = 0.6f * m.broad.value + 0.6f * m.lumps.value + 0.3f * m.grit.value;
        /* The wall of a cut is no cliff. */
        const bool is_cut = depth_m > 1e-3f * biomes->soil_m;
        const Living living = living_at(
            sea, biomes, at_m, is_cut ? vec3_unit(vec3_sub(at_m, sea->center_m)) : *normal, fray);
        if (piece == sea) {
            skin = sea_skin(&m, biomes, &living, matter.ground_m, &coating.tilt);
        } else {
            coating =
                land_coating(&m, biomes, &living,
                             piece->material == SUBSTANCE_ROCK ? piece->albedo
                                                               : substance_albedo(SUBSTANCE_ROCK),
                             depth_m);
            skin.albedo = coating.albedo;
        }
    } else if (piece->form == FORM_PLANET &&
               piece_distance_m(piece, pool, at_m) > -0.01f * piece->size_m.x - m.blur_m) {
        skin = peel_skin(&m, piece, PIECE_WORDS(Peel, piece, pool), &coating.tilt);
    } else {
        coating = piece->form == FORM_TREES
                      ? tree_coating(&m, piece, PIECE_WORDS(Strewing, piece, pool))
                      : substance_coating(&m, piece);
        const float fresh =
            skin_brightening(sculpture, matter.piece, at_m) * maxf(1 + m.broad.value, 0);
        skin.water = piece->material == SUBSTANCE_WATER ? 1.0f : 0;
        skin.albedo =
            fresh > 0 ? albedo_varied(coating.albedo, fresh, -0.15f * fresh) : coating.albedo;
    }
    skin.albedo = vec3(saturate(skin.albedo.x), saturate(skin.albedo.y), saturate(skin.albedo.z));
    *normal = vec3_unit(
        vec3_step(vec3_sub(*normal, coating.tilt), *normal, vec3_dot(coating.tilt, *normal)));
    return skin;
}

OUTLINE Skin sculpture_skin(const Sculpture *sculpture, Vec3 at_m, Vec3 *normal, float blur_m) {
    return matter_skin(sculpture, sculpture_matter(sculpture, at_m), at_m, normal, blur_m);
}
