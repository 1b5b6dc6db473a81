/* The layers `boulders` and `trees`. */
#include "base/memory.h"
#include "volume/shapes/strewing.h"
#include "volume/shapes/textures.h"

#include <stdlib.h>

typedef struct {
    int count;
    float size_m, density_kg_m3;
    float color[3];
} StandingKeys;

static const Param BOULDER_PARAMS[] = {
    PARAM(StandingKeys, count, PARAM_INT, "400", 0, 20000, "", "How many. Most are small."),
    PARAM(StandingKeys, size_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "Across the largest. Default: a twelfth of the radius of what is there."),
    PARAM(StandingKeys, density_kg_m3, PARAM_FLOAT, NULL, 0, 1e20, "kg/m³",
          "Default: that of the first layer."),
    PARAM(StandingKeys, color, PARAM_COLOR, NULL, 0, 0, "",
          "Default: that of the first layer, if it is rock or regolith."),
    {0}};

static const Param TREE_PARAMS[] = {
    PARAM(StandingKeys, count, PARAM_INT, "200", 0, 20000, "",
          "How many, if there is room. After biomes, most stand in forest."),
    PARAM(StandingKeys, size_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "The height of the tallest. Default: an eighth of the radius of what is there, up to 18 "
          "m."),
    PARAM(StandingKeys, density_kg_m3, PARAM_FLOAT, "50", 0, 1e20, "kg/m³",
          "Of trunk and crown alike."),
    PARAM(StandingKeys, color, PARAM_COLOR, "\"#4a6b2a\"", 0, 0, "", "Of their leaves."),
    {0}};

enum { TRIES = 48 };

static const float BOULDER_EXPONENT = 2.6f;
/* A tree's reach over its height, and how far its middle stands over the ground, in reaches. */
static const float TREE_REACH = 0.56f;
static const float TREE_MIDDLE = 0.85f;

static float boulder_size_m(const StandingKeys *keys, Cuboid region) {
    return given_or(keys->size_m, maxf(cuboid_radius_m(region) / 12, 1e-4f));
}

static float tree_size_m(const StandingKeys *keys, Cuboid region) {
    return given_or(keys->size_m, clampf(cuboid_radius_m(region) / 8, 1e-4f, 18));
}

static Cuboid boulders_bounds(const ShapeLayer *shape, Cuboid before) {
    return cuboid_grown(before, 0.8f * boulder_size_m(shape->params, before));
}

static Cuboid trees_bounds(const ShapeLayer *shape, Cuboid before) {
    return cuboid_grown(before, 1.1f * tree_size_m(shape->params, before));
}

static bool is_open_ground(const Sculptor *sculptor, const Touchdown *touchdown) {
    const Piece *piece = &sculptor->pieces[maxi(touchdown->matter.piece, 0)];
    return piece->material != SUBSTANCE_WATER && piece->form != FORM_TREES &&
           piece->form != FORM_BOULDERS;
}

static void boulders_add(const ShapeLayer *shape, Sculptor *sculptor) {
    const StandingKeys *keys = shape->params;
    if (!sculptor->count) {
        return;
    }
    const float largest_m = boulder_size_m(keys, sculptor_region(sculptor));
    const float smallest_m =
        largest_m * math_pow((float)maxi(keys->count, 1), -1 / BOULDER_EXPONENT);
    Strewn *boulders = memory_new((size_t)keys->count + 1, sizeof *boulders);
    for (int i = 0; i < keys->count; i++) {
        Strewn *boulder = &boulders[i];
        boulder->reach_m =
            0.6f * size_by_rank(i, keys->count, smallest_m, largest_m, BOULDER_EXPONENT);
        for (int k = 0; k < TRIES; k++) {
            const uint32_t luck = hash2(shape->seed, i, k);
            Touchdown touchdown;
            /* They lie in fields, with smooth ground between. */
            if (touchdown_find(sculptor, luck, boulder->reach_m, &touchdown) &&
                is_open_ground(sculptor, &touchdown) &&
                hash_unit(luck) <
                    0.5f + 2 * simplex_at(shape->seed, touchdown.at_m, 0.1f / largest_m)) {
                boulder->at_m =
                    vec3_step(touchdown.at_m, touchdown.normal, 0.15f * boulder->reach_m);
                boulder->up = touchdown.normal;
                break;
            }
        }
    }
    const Piece *ground = sculptor->pieces;
    const Vec3 stone =
        ground->material <= SUBSTANCE_REGOLITH ? ground->albedo : substance_albedo(SUBSTANCE_ROCK);
    sculptor_add(sculptor,
                 (Piece){.form = FORM_BOULDERS,
                         .bounds = boulders_bounds(shape, touchdown_region(sculptor)),
                         .density_kg_m3 = given_or(keys->density_kg_m3, ground->density_kg_m3),
                         .albedo = isnan(keys->color[0]) ? stone : vec3_from(keys->color),
                         .seed = shape->seed,
                         .axes = axes_turned(0),
                         .data = strewing_store(sculptor, boulders, keys->count, 0.8f * largest_m,
                                                0.8f * largest_m)});
    free(boulders);
}

/* Sets how it stands and of what kind it is, unless nothing would grow there. */
static bool tree_roots(const Sculptor *sculptor, const Touchdown *touchdown, uint32_t luck,
                       Strewn *tree) {
    const Piece *first = sculptor->pieces;
    const bool is_round = piece_is_ball(first) || first->form == FORM_ELLIPSOID;
    Vec3 up = is_round ? vec3_unit(vec3_sub(touchdown->at_m, first->center_m)) : vec3(0, 0, 1);
    float chance = 1;
    float cold = 0.3f;
    if (touchdown->matter.coat >= 0) {
        const Piece *sea = &sculptor->pieces[touchdown->matter.coat];
        const Living living = living_at(sea, PIECE_WORDS(Biomes, sea, sculptor->pool),
                                        touchdown->at_m, touchdown->normal, 0);
        up = living.up;
        chance = (0.06f + living.forest) * (1 - living.desert) * (1 - living.beach) *
                 (1 - living.snow) * (1 - living.rock);
        cold = living.cold;
    }
    if (hash_unit(luck) >= chance || vec3_dot(up, touchdown->normal) < 0.8f) {
        return false;
    }
    tree->at_m = vec3_step(touchdown->at_m, up, TREE_MIDDLE * tree->reach_m);
    tree->up = up;
    tree->trait = cold + 0.5f * (hash_unit(hash_mix(luck)) - 0.5f);
    return true;
}

static bool has_room(const Strewn *trees, int count, const Strewn *tree) {
    bool is_clear = true;
    for (int i = 0; i < count && is_clear; i++) {
        const Vec3 apart = vec3_sub(trees[i].at_m, tree->at_m);
        const float room_m =
            0.55f * (trees[i].reach_m + tree->reach_m) * vec3_dot(trees[i].up, trees[i].up);
        is_clear = vec3_dot(apart, apart) >= room_m * room_m;
    }
    return is_clear;
}

static void trees_add(const ShapeLayer *shape, Sculptor *sculptor) {
    const StandingKeys *keys = shape->params;
    const float tallest_m = tree_size_m(keys, sculptor_region(sculptor));
    Strewn *trees = memory_new((size_t)keys->count + 1, sizeof *trees);
    for (int i = 0; i < keys->count; i++) {
        trees[i].reach_m = TREE_REACH * tallest_m * mix(1, 0.55f, (float)i / (float)keys->count);
        for (int k = 0; k < TRIES; k++) {
            const uint32_t luck = hash2(shape->seed, i, k);
            Strewn tree = trees[i];
            Touchdown touchdown;
            if (touchdown_find(sculptor, luck, 0.2f * tree.reach_m, &touchdown) &&
                is_open_ground(sculptor, &touchdown) &&
                tree_roots(sculptor, &touchdown, luck, &tree) && has_room(trees, i, &tree)) {
                trees[i] = tree;
                break;
            }
        }
    }
    sculptor->steepness = maxf(sculptor->steepness, TREE_STEEPNESS);
    sculptor_add(sculptor, (Piece){.form = FORM_TREES,
                                   .bounds = trees_bounds(shape, touchdown_region(sculptor)),
                                   .density_kg_m3 = keys->density_kg_m3,
                                   .albedo = vec3_from(keys->color),
                                   .seed = shape->seed,
                                   .data = strewing_store(sculptor, trees, keys->count,
                                                          0.6f * tallest_m, 1.1f * tallest_m)});
    free(trees);
}

const ShapeType BOULDERS_SHAPE = {
    .type = {.name = "boulders",
             .help = "Broken rocks, half sunk in the surface that is there.",
             .example = "{ 'type': 'boulders', 'count': 600, 'size_m': 150 }",
             .params = BOULDER_PARAMS,
             .params_bytes = sizeof(StandingKeys)},
    .bounds = boulders_bounds,
    .add = boulders_add};

const ShapeType TREES_SHAPE = {
    .type = {.name = "trees",
             .help = "Broadleaves and conifers on the level ground that is there.",
             .example = "{ 'type': 'trees', 'count': 300, 'size_m': 120 }",
             .params = TREE_PARAMS,
             .params_bytes = sizeof(StandingKeys)},
    .bounds = trees_bounds,
    .add = trees_add};
