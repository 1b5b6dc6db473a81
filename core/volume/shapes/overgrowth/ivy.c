/* Ivy that winds. On a post it crawls over the surface at a steady angle to the level, which on any
 * pillar or trunk is a helix. On a root it is a helix about the root's own curve. */
#include "volume/shapes/overgrowth/overgrowth.h"

enum { IVY_HUES = 5, POST_SIDES = 6, LEAST_KNOTS = 12, KNOTS_A_TURN = 8, FOOT_STEPS = 40 };

static const float STEM_RADIUS = 0.11f; /* of a leaf's length */
static const float THICKEST_POST = 9;   /* the same */

void ivy_leaf_add(Garden *garden, int strand, Vec3 at_m, Vec3 outward, float size, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    const Vec3 up = habitat_up(&garden->habitat, at_m);
    const Vec3 out = vec3_unit(outward);
    const Vec3 hang = vec3_unit(square_to(vec3_step(luck_vector(luck, 0), up, -0.45f), out));
    const Blade leaf = {.foot_m = at_m,
                        .along = vec3_step(hang, out, 0.5f),
                        .face = vec3_step(out, up, 0.4f),
                        .length_m = keys->leaf_m * size * luck_between(luck, 1, 0.8f, 1.2f),
                        .breadth = 0.75f,
                        .fold = -0.2f,
                        .albedo = color_varied(keys->ivy_color, keys->ivy_tint,
                                               0.4f * garden_patch(garden, IVY_HUES, at_m) +
                                                   luck_between(luck, 2, 0, 1),
                                               luck)};
    growth_add_trim(&garden->growth, strand, sprig_blade(leaf));
}

/* Tapers the strand, and gives each knot a leaf. */
static void ivy_add(Garden *garden, int parent, StrandKnot *knots, const Vec3 *outwards, int count,
                    uint32_t luck) {
    for (int k = 0; k < count; k++) {
        knots[k].radius_m *= 1 - 0.4f * (float)k / (float)count;
    }
    const int ivy = growth_add_strand(
        &garden->growth,
        (Strand){STRAND_IVY, parent, .count = count, .albedo = vec3_from(garden->keys.ivy_color)},
        knots);
    for (int k = 0; k < count; k++) {
        ivy_leaf_add(garden, ivy, knots[k].at_m, outwards[k],
                     (parent == NO_STRAND ? 1.1f : 0.8f) - 0.3f * (float)k / (float)count,
                     hash1(luck, 200 + k));
    }
}

/* How thick the solid is behind a steep spot, if it has air all round there; or else 0. */
static float post_width_m(const Garden *garden, const Foothold *spot) {
    const Habitat *habitat = &garden->habitat;
    const float most_m = THICKEST_POST * garden->keys.leaf_m;
    const Vec3 inward = vec3_unit(square_to(vec3_scale(spot->normal, -1), spot->up));
    const Vec3 start_m = vec3_step(spot->at_m, inward, habitat->grain_m);
    const float width_m = habitat_cast_m(habitat, start_m, inward, most_m);
    const Vec3 middle_m = vec3_step(start_m, inward, 0.5f * width_m);
    bool is_post = width_m < most_m && habitat_distance_m(habitat, middle_m) < 0;
    for (int k = 0; k < POST_SIDES && is_post; k++) {
        const Vec3 out = round_about(spot->up, 2 * MATH_PI * (float)k / POST_SIDES);
        is_post = habitat_distance_m(habitat, vec3_step(middle_m, out, 0.9f * width_m)) > 0;
    }
    return is_post ? width_m : 0;
}

static bool is_steep(const Foothold *spot) {
    return fabsf(vec3_dot(spot->normal, spot->up)) < 0.8f;
}

/* One step over the surface: so far round, and so far up. It stays put if it would leave the post.
 */
static bool crawl(const Habitat *habitat, Foothold *spot, float round_m, float up_m) {
    const Vec3 round = vec3_unit(vec3_cross(spot->up, spot->normal));
    const Vec3 step_m =
        vec3_step(vec3_scale(round, round_m), vec3_cross(spot->normal, round), up_m);
    const float length_m = vec3_length(step_m);
    /* From just off the surface, a sharp corner is rounded and a ledge is climbed. */
    const Vec3 near_m = vec3_step(vec3_add(spot->at_m, step_m), spot->normal, 0.3f * length_m);
    Foothold next;
    if (!habitat_settle(habitat, near_m, 2 * length_m, &next) || !is_steep(&next)) {
        return false;
    }
    *spot = next;
    return true;
}

bool ivy_plant_on_post(Garden *garden, uint32_t luck) {
    const Habitat *habitat = &garden->habitat;
    const float leaf_m = garden->keys.leaf_m;
    Foothold spot;
    if (!habitat_pick(habitat, luck, &spot) || fabsf(vec3_dot(spot.normal, spot.up)) > 0.5f) {
        return false;
    }
    const float width_m = post_width_m(garden, &spot);
    if (width_m <= 0) {
        return false;
    }
    for (int n = 0; n < FOOT_STEPS && crawl(habitat, &spot, 0, -leaf_m); n++) {
    }
    const float step_m = minf(0.55f * leaf_m, MATH_PI * width_m / KNOTS_A_TURN);
    const float pitch = luck_between(luck, 0, 0.45f, 0.7f);
    const float radius_m = STEM_RADIUS * leaf_m;
    StrandKnot knots[STRAND_MOST_KNOTS];
    Vec3 outwards[STRAND_MOST_KNOTS];
    int count = 0;
    do {
        knots[count] =
            (StrandKnot){vec3_step(spot.at_m, spot.normal, count ? 0.6f * radius_m : 0), radius_m};
        outwards[count++] = spot.normal;
    } while (count < STRAND_MOST_KNOTS &&
             crawl(habitat, &spot, step_m * math_cos(pitch), step_m * math_sin(pitch)));
    if (count < LEAST_KNOTS) {
        return false;
    }
    ivy_add(garden, NO_STRAND, knots, outwards, count, luck);
    return true;
}

bool ivy_plant_on_root(Garden *garden, int root, uint32_t luck) {
    const Growth *growth = &garden->growth;
    const StrandKnot *own = growth->knots + growth->strands[root].first;
    const int last = growth->strands[root].count - 1;
    float length_m = 0;
    for (int k = 0; k < last; k++) {
        length_m += vec3_length(vec3_sub(own[k + 1].at_m, own[k].at_m));
    }
    const float radius_m = STEM_RADIUS * garden->keys.leaf_m;
    const float turn_m = maxf(10 * own[0].radius_m, 3 * garden->keys.leaf_m);
    const float knots_along = KNOTS_A_TURN * length_m / turn_m;
    const int count =
        mini(floor_to_int(knots_along * luck_between(luck, 0, 0.6f, 1)), STRAND_MOST_KNOTS);
    if (count < LEAST_KNOTS) {
        return false;
    }
    StrandKnot knots[STRAND_MOST_KNOTS];
    Vec3 outwards[STRAND_MOST_KNOTS];
    for (int k = 0; k < count; k++) {
        Vec3 along;
        const StrandKnot core = strand_at(growth, root, (float)(last * k) / knots_along, &along);
        const Axes axes = axes_facing(along, habitat_up(&garden->habitat, core.at_m));
        const float angle = 2 * MATH_PI * (float)k / KNOTS_A_TURN;
        outwards[k] = axes_out_of(&axes, vec3(math_cos(angle), math_sin(angle), 0));
        knots[k] = (StrandKnot){vec3_step(core.at_m, outwards[k], core.radius_m + 0.6f * radius_m),
                                radius_m};
    }
    ivy_add(garden, root, knots, outwards, count, luck);
    return true;
}
