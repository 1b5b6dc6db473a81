/* The overgrowth layer: settles its sizes, grows each kind of plant, and packs the lot. */
#include "volume/shapes/overgrowth/overgrowth.h"

#include "math/noise.h"

#include <stdlib.h>

enum { TRIES_A_PLANT = 60, LEAST_TRIES = 3000 };

#define COUNT(member, fallback, most, help)                                                        \
    PARAM(Overgrowth, member, PARAM_INT, fallback, 0, most, "", help)
#define LENGTH(member, help) PARAM(Overgrowth, member, PARAM_FLOAT, NULL, 1e-5, 1e9, "m", help)
#define COLOR(member, hex, help)                                                                   \
    PARAM(Overgrowth, member, PARAM_COLOR, "\"" hex "\"", 0, 0, "", help)

static const char *const UP_NAMES[] = {"z", "outward", NULL};

static const Param PARAMS[] = {
    PARAM(Overgrowth, up, PARAM_CHOICE, "\"z\"", 0, 0, "",
          "Which way plants grow: along Z, or away from center_m, as on a small planet.",
          .choices = UP_NAMES),
    PARAM(Overgrowth, center_m, PARAM_TRIPLE, "[0, 0, 0]", -1e9, 1e9, "m",
          "What outward is away from."),
    PARAM(Overgrowth, low_m, PARAM_TRIPLE, NULL, -1e9, 1e9, "m",
          "The low corner of the box in which plants take root. Default: that of the solid."),
    PARAM(Overgrowth, high_m, PARAM_TRIPLE, NULL, -1e9, 1e9, "m", "Its high corner."),
    LENGTH(scale_m, "What the other sizes default to shares of. Default: that box's longest side."),
    PARAM(Overgrowth, density_kg_m3, PARAM_FLOAT, "400", 0, 1e20, "kg/m³", "Of all that grows."),
    LENGTH(patch_m, "The width of the patches that plants gather in. Default: 1/5 of the scale."),
    COUNT(moss, "400", 10000, "Clumps of moss, on faces that look up or are sheltered."),
    LENGTH(moss_m, "The width of a clump. Default: 1/18 of the scale."),
    COLOR(moss_color, "#47632a", "Of moss."),
    COLOR(moss_tint, "#6f8433", "What it varies towards."),
    COUNT(stems, "40", 2000, "Stems that curve, branch and carry leaves."),
    LENGTH(stem_m, "The length of a tall one. Default: 1/10 of the scale."),
    COLOR(stem_color, "#4d4a2a", "Of stems and stalks."),
    LENGTH(leaf_m, "The length of a leaf, of ivy too. Default: 1/55 of the scale."),
    COLOR(leaf_color, "#3f6a2a", "Of leaves."),
    COLOR(leaf_tint, "#74923a", "What they vary towards."),
    COUNT(roots, "10", 1000, "Roots that sag across gaps."),
    LENGTH(root_m, "The widest gap that one crosses. Default: half the scale."),
    LENGTH(root_radius_m, "Of a thick one, at its ends. Default: 1/130 of the scale."),
    PARAM(Overgrowth, sag, PARAM_FLOAT, "0.2", 0, 1, "",
          "How far the slackest root hangs, over its span."),
    COLOR(root_color, "#66452e", "Of roots."),
    COUNT(dangling, "30", 2000, "Roots that dangle under overhangs."),
    LENGTH(hang_m, "The length of a long one, and of a long vine. Default: 1/5 of the scale."),
    COUNT(ivy, "16", 500, "Strands of ivy that wind round pillars, trunks and roots."),
    COUNT(vines, "30", 2000, "Strands of ivy that hang from brinks."),
    PARAM(
        VineHabit, sway, PARAM_FLOAT, "1", 0, 10, "",
        "How much the breeze and the attractor move those. At 0 they are still, and shed nothing."),
    PARAM(VineHabit, gravity_m_s2, PARAM_FLOAT, NULL, 1e-6, 1e9, "m/s²",
          "That they hang in. Default: 1/3 of the scale, so that plants of any size move alike."),
    PARAM(VineHabit, shed, PARAM_FLOAT, "0.03", 0, 0.25, "",
          "The share of their leaves that is in the air at any time."),
    PARAM(VineHabit, fall_s, PARAM_FLOAT, "6", 0.5, 60, "s",
          "The longest that a leaf flies before it has shrunk away."),
    PARAM(VineHabit, shed_color, PARAM_COLOR, "\"#b8a236\"", 0, 0, "",
          "What it turns to in the air."),
    COLOR(ivy_color, "#27492a", "Of its leaves."),
    COLOR(ivy_tint, "#43692f", "What they vary towards."),
    COUNT(flowers, "120", 5000, "Flowers, in beds of one colour, where there is room."),
    LENGTH(flower_m, "The width of a flower's head. Default: 1/60 of the scale."),
    COLOR(flower_color, "#e86a9a", "Of the petals in some beds."),
    COLOR(flower_color_2, "#f2efe4", "In others."),
    COLOR(flower_color_3, "#f2c230", "In the rest."),
    COLOR(heart_color, "#e8a81e", "Of a flower's middle."),
    {0}};

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    const Overgrowth *keys = params;
    for (int k = 0; k < 3; k++) {
        if (keys->low_m[k] > keys->high_m[k]) {
            return FAIL_AT(json, node, path, error,
                           "low_m lies beyond high_m in %c, so nothing could grow; swap them",
                           "xyz"[k]);
        }
    }
    return true;
}

static Cuboid bed_within(const Overgrowth *keys, Cuboid solid) {
    const Vec3 low = isnan(keys->low_m[0]) ? solid.low : vec3_from(keys->low_m);
    const Vec3 high = isnan(keys->high_m[0]) ? solid.high : vec3_from(keys->high_m);
    const Cuboid bed = {
        {maxf(low.x, solid.low.x), maxf(low.y, solid.low.y), maxf(low.z, solid.low.z)},
        {minf(high.x, solid.high.x), minf(high.y, solid.high.y), minf(high.z, solid.high.z)}};
    return cuboid_is_empty(bed) ? cuboid_none() : bed;
}

static Overgrowth keys_settled(Overgrowth keys, Cuboid bed) {
    const Vec3 size_m = vec3_sub(bed.high, bed.low);
    const float scale_m =
        given_or(keys.scale_m, maxf(maxf(size_m.x, size_m.y), maxf(size_m.z, 1e-4f)));
    keys.scale_m = scale_m;
    keys.patch_m = given_or(keys.patch_m, scale_m / 5);
    keys.moss_m = given_or(keys.moss_m, scale_m / 18);
    keys.stem_m = given_or(keys.stem_m, scale_m / 10);
    keys.leaf_m = given_or(keys.leaf_m, scale_m / 55);
    keys.root_m = given_or(keys.root_m, scale_m / 2);
    keys.root_radius_m = given_or(keys.root_radius_m, scale_m / 130);
    keys.hang_m = given_or(keys.hang_m, scale_m / 5);
    keys.flower_m = given_or(keys.flower_m, scale_m / 60);
    keys.habit.gravity_m_s2 = given_or(keys.habit.gravity_m_s2, scale_m / 3);
    return keys;
}

/* How far strands may stray from the bed, and how much further what they carry may reach. */
static float stray_m(const Overgrowth *keys) {
    return maxf(maxf(keys->stems ? keys->stem_m : 0, keys->flowers ? 3 * keys->flower_m : 0),
                maxf(keys->dangling || keys->vines ? keys->hang_m : 0,
                     keys->roots ? 0.5f * keys->sag * keys->root_m : 0));
}

static float fringe_m(const Overgrowth *keys) {
    const bool has_leaves = keys->stems || keys->ivy || keys->vines;
    return maxf(maxf(keys->moss ? keys->moss_m : 0, keys->flowers ? 2 * keys->flower_m : 0),
                (has_leaves ? 2 * keys->leaf_m : 0) + (keys->stems ? 0.05f * keys->stem_m : 0) +
                    (keys->roots || keys->dangling ? 3 * keys->root_radius_m : 0));
}

static Cuboid reach_from(const Overgrowth *given, Cuboid bed) {
    const Overgrowth keys = keys_settled(*given, bed);
    return cuboid_is_empty(bed) ? bed : cuboid_grown(bed, stray_m(&keys) + fringe_m(&keys));
}

static Cuboid bounds(const ShapeLayer *shape, Cuboid before) {
    return cuboid_join(before, reach_from(shape->params, bed_within(shape->params, before)));
}

/* A bubble's body has no bounds, so there the grid's first place stands in for them. */
static Cuboid bed_of(const ShapeLayer *shape, const Sculptor *sculptor) {
    const Design *design = sculptor->design;
    return bed_within(shape->params, design->is_bubble ? cuboid_join(sculptor->bounds,
                                                                     voxels_bounds(design->voxels))
                                                       : sculptor->bounds);
}

static int parts_most(const Overgrowth *keys) {
    return keys->moss * MOSS_PARTS + keys->stems * STEM_PARTS + keys->roots * ROOT_PARTS +
           keys->dangling * DANGLER_PARTS + keys->ivy * IVY_PARTS + keys->vines * VINE_PARTS +
           keys->flowers * FLOWER_PARTS;
}

float garden_patch(const Garden *garden, int kind, Vec3 at_m) {
    const uint32_t seed = hash1(garden->seed, -1 - kind);
    const Vec3 at = vec3_scale(vec3_sub(at_m, garden->habitat.bed.low), 1 / garden->keys.patch_m);
    const Vec3 held =
        vec3(clampf(at.x, -1e8f, 1e8f), clampf(at.y, -1e8f, 1e8f), clampf(at.z, -1e8f, 1e8f));
    return clampf(1.5f * (noise_perlin(seed, held.x + 0.4f * held.z, held.y) +
                          noise_perlin(~seed, held.z + 0.3f * held.y, held.x - 0.6f * held.y)),
                  -1, 1);
}

Vec3 color_varied(const float color[3], const float tint[3], float share, uint32_t luck) {
    const Vec3 mixed = vec3_scale(vec3_mix(vec3_from(color), vec3_from(tint), saturate(share)),
                                  luck_between(luck, -3, 0.85f, 1.15f));
    return vec3(minf(mixed.x, 1), minf(mixed.y, 1), minf(mixed.z, 1));
}

/* Returns how many took. It gives up sooner if none does. */
static int plant_many(Garden *garden, bool (*plant)(Garden *, uint32_t), const char *name,
                      int count) {
    const uint32_t luck = hash_text(garden->seed, name);
    int planted = 0;
    for (int n = 0; planted < count && n < LEAST_TRIES + TRIES_A_PLANT * planted; n++) {
        planted += plant(garden, hash1(luck, n));
    }
    return planted;
}

/* Roots get a third of the ivy, and whatever finds no post. */
static void ivy_plant(Garden *garden) {
    const int count = garden->keys.ivy;
    const int strands = garden->growth.strand_count;
    int roots = 0;
    for (int i = 0; i < strands; i++) {
        roots += garden->growth.strands[i].kind == STRAND_ROOT;
    }
    int planted = plant_many(garden, ivy_plant_on_post, "ivy", count - mini(roots, count / 3));
    for (int i = 0; i < strands && planted < count; i++) {
        if (garden->growth.strands[i].kind == STRAND_ROOT) {
            planted += ivy_plant_on_root(garden, i, hash1(hash_text(garden->seed, "twine"), i));
        }
    }
}

Garden garden_grow(const ShapeLayer *shape, const Sculptor *sculptor) {
    const Cuboid bed = bed_of(shape, sculptor);
    const Overgrowth keys = keys_settled(*(const Overgrowth *)shape->params, bed);
    Garden garden = {
        .keys = keys,
        .habitat = {.solid = sculptor_on_host(sculptor),
                    .bare = sculptor->hangings ? sculptor_bare_on_host(sculptor) : (Sculpture){0},
                    .bed = bed,
                    .room = cuboid_grown(bed, stray_m(&keys) + 0.1f * fringe_m(&keys)),
                    .up = keys.up,
                    .center_m = vec3_from(keys.center_m),
                    .grain_m = 0.1f * minf(keys.leaf_m, keys.moss_m)},
        .growth = growth_new(parts_most(&keys)),
        .seed = shape->seed};
    habitat_survey(&garden.habitat);
    plant_many(&garden, root_plant, "roots", keys.roots);
    ivy_plant(&garden);
    plant_many(&garden, dangler_plant, "dangling", keys.dangling);
    plant_many(&garden, vine_plant, "vines", keys.vines);
    plant_many(&garden, stem_plant, "stems", keys.stems);
    plant_many(&garden, moss_plant, "moss", keys.moss);
    flowers_plant(&garden, hash_text(garden.seed, "flowers"));
    return garden;
}

void garden_free(Garden *garden) {
    habitat_free(&garden->habitat);
    growth_free(&garden->growth);
}

/* Gives the number of its forms. */
static int growth_pack(const Growth *growth, float *words, int most) {
    int count;
    Sprig *sprigs = growth_sprigs(growth, &count);
    thicket_pack(words, most, sprigs, count);
    free(sprigs);
    return count;
}

/* Packs the layer again without its vines, and hands those to the sculptor. While planning, nothing
 * has grown. */
static void vines_part(const ShapeLayer *shape, Sculptor *sculptor, const Overgrowth *keys,
                       const Growth *growth) {
    const int most = parts_most(keys) - keys->vines * VINE_PARTS;
    const int data = sculptor_reserve(sculptor, thicket_words(most));
    Growth rest = growth_sifted(growth, false);
    growth_pack(&rest, sculptor->pool + data, most);
    growth_free(&rest);
    hanging_add(sculptor,
                (Hanging){.layer = shape->layer->id,
                          .piece = sculptor->count - 1,
                          .bare_data = data,
                          .most = keys->vines,
                          .habit = keys->habit,
                          .scale_m = keys->scale_m,
                          .leaf_m = keys->leaf_m,
                          .seed = shape->seed,
                          .habitat = {.up = keys->up, .center_m = vec3_from(keys->center_m)},
                          .vines = growth_sifted(growth, true)});
}

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    const Overgrowth *keys = shape->params;
    const int most = parts_most(keys);
    const Piece piece = {.form = FORM_THICKET,
                         .bounds = reach_from(keys, bed_of(shape, sculptor)),
                         .density_kg_m3 = keys->density_kg_m3,
                         .albedo = vec3_from(keys->leaf_color),
                         .seed = shape->seed,
                         .axes = axes_turned(0),
                         .data = sculptor_reserve(sculptor, thicket_words(most))};
    Garden garden = {.keys = keys_settled(*keys, bed_of(shape, sculptor))};
    if (device_is_live(sculptor->device)) {
        garden = garden_grow(shape, sculptor);
        if (!growth_pack(&garden.growth, sculptor->pool + piece.data, most) && most) {
            notice("layer \"%s\" found nowhere to grow; it needs a solid in an earlier layer, "
                   "within its low_m and high_m",
                   shape->layer->id);
        }
    }
    sculptor_add(sculptor, piece);
    if (keys->vines && keys->habit.sway > 0) {
        vines_part(shape, sculptor, &garden.keys, &garden.growth);
    }
    garden_free(&garden);
    if (sculptor->design->is_bubble) {
        sculptor->bounds = cuboid_join(sculptor->bounds, piece.bounds);
    }
}

const ShapeType OVERGROWTH_SHAPE = {
    .type = {.name = "overgrowth",
             .help = "Grows moss, stems, roots, ivy and flowers on the solid so far.",
             .example = "{ 'type': 'overgrowth', 'moss': 200, 'roots': 6, 'flowers': 60 }",
             .params = PARAMS,
             .params_bytes = sizeof(Overgrowth),
             .check = check},
    .bounds = bounds,
    .add = add};
