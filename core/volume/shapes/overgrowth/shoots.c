/* What grows from one anchor into the air: stems, dangling roots and vines. Each is a walk that is
 * drawn up or down, wanders, tapers, and ends where it would meet the solid. */
#include "volume/shapes/overgrowth/overgrowth.h"

enum { STEM_PATCHES = 2, VINE_PATCHES = 3, DANGLER_PATCHES = 4 };
enum { STEM_KNOTS = 8, BRANCHES = 4, BRANCH_KNOTS = 5, STEM_LEAVES = 12, BRANCH_LEAVES = 9 };
enum { DANGLER_KNOTS = 14, ROOTLETS = 3, ROOTLET_KNOTS = 6 };

_Static_assert(STEM_KNOTS + STEM_LEAVES + BRANCHES * (BRANCH_KNOTS + BRANCH_LEAVES) <= STEM_PARTS,
               "a stem fits");
_Static_assert(DANGLER_KNOTS + ROOTLETS * ROOTLET_KNOTS <= DANGLER_PARTS, "a dangling root fits");
_Static_assert(VINE_KNOTS + VINE_LEAVES <= VINE_PARTS, "a vine fits");

static const float TIP = 0.3f; /* of the radius at the foot */

typedef struct {
    Strand strand; /* its count is the most */
    StrandKnot foot;
    Vec3 direction;
    float length_m;
    float lift;   /* how far it turns up over its length; negative for down */
    float wander; /* how far it turns by chance at each knot */
    Vec3 curl;    /* and how far it turns this way, mostly near its tip */
} Shoot;

/* NO_STRAND if there is no room for half of it. */
static int shoot_grow(Garden *garden, Shoot shoot, uint32_t luck) {
    const float steps = (float)(shoot.strand.count - 1);
    StrandKnot knots[STRAND_MOST_KNOTS] = {shoot.foot};
    Vec3 direction = vec3_unit(shoot.direction);
    int count = 1;
    for (; count < shoot.strand.count; count++) {
        const float t = (float)count / steps;
        const StrandKnot knot = {
            vec3_step(knots[count - 1].at_m, direction, shoot.length_m / steps),
            shoot.foot.radius_m * (1 - (1 - TIP) * t)};
        if (!habitat_is_open(&garden->habitat, knot.at_m, 0)) {
            break;
        }
        knots[count] = knot;
        direction =
            vec3_step(direction, habitat_up(&garden->habitat, knot.at_m), shoot.lift / steps);
        direction = vec3_step(direction, shoot.curl, 2 * t / steps);
        direction = vec3_unit(vec3_step(direction, luck_vector(luck, 100 + count), shoot.wander));
    }
    if (2 * count <= shoot.strand.count) {
        return NO_STRAND;
    }
    shoot.strand.count = count;
    return growth_add_strand(&garden->growth, shoot.strand, knots);
}

static float last_knot(const Garden *garden, int strand) {
    return (float)(garden->growth.strands[strand].count - 1);
}

/* In a spiral up its outer part, each spread to the light. */
static void leaves_add(Garden *garden, int strand, int count, float hue, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    for (int k = 0; k < count; k++) {
        const uint32_t own = hash1(luck, 200 + k);
        const float t = 0.3f + 0.7f * (float)k / (float)(count - 1);
        Vec3 along;
        const StrandKnot knot =
            strand_at(&garden->growth, strand, t * last_knot(garden, strand), &along);
        const Vec3 up = habitat_up(&garden->habitat, knot.at_m);
        const Vec3 out = round_about(along, SPIRAL_ANGLE * (float)k + luck_between(luck, 9, 0, 6));
        const Blade leaf = {
            .foot_m = knot.at_m,
            .along = vec3_step(vec3_step(out, along, k == count - 1 ? 3 : 0.6f), up, -0.25f),
            .face = vec3_step(up, luck_vector(own, 0), 0.5f),
            .length_m = keys->leaf_m * luck_between(own, 1, 0.9f, 1.35f) * (1.15f - 0.3f * t),
            .breadth = 0.5f,
            .fold = 0.3f,
            .albedo = color_varied(keys->leaf_color, keys->leaf_tint, hue + 0.5f * t - 0.3f, own)};
        growth_add_trim(&garden->growth, strand, sprig_blade(leaf));
    }
}

/* A side shoot of the same habit, from that share of the way along. */
static int branch_grow(Garden *garden, Shoot shoot, int parent, float t, int k, uint32_t luck) {
    Vec3 along;
    shoot.foot = strand_at(&garden->growth, parent, t * last_knot(garden, parent), &along);
    shoot.foot.radius_m *= 0.75f;
    shoot.strand.parent = parent;
    const Vec3 out = round_about(along, SPIRAL_ANGLE * (float)k + luck_between(luck, 8, 0, 6));
    shoot.direction = vec3_step(out, along, 0.8f);
    shoot.length_m *= 0.75f * (1 - 0.7f * t);
    shoot.curl = vec3_scale(out, vec3_length(shoot.curl));
    return shoot_grow(garden, shoot, hash1(luck, 20 + k));
}

bool stem_plant(Garden *garden, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    Foothold spot;
    if (!habitat_pick(&garden->habitat, luck, &spot) ||
        vec3_dot(spot.normal, spot.up) < luck_between(luck, 0, -0.1f, 0.9f) ||
        garden_patch(garden, STEM_PATCHES, spot.at_m) < luck_between(luck, 1, -0.2f, 0.5f)) {
        return false;
    }
    const float length_m = keys->stem_m * luck_between(luck, 2, 0.45f, 1);
    const float radius_m = 0.028f * length_m;
    Shoot shoot = {.strand = {STRAND_STEM, NO_STRAND, .count = STEM_KNOTS,
                              .albedo = color_varied(keys->stem_color, keys->stem_color, 0, luck)},
                   .foot = {vec3_step(spot.at_m, spot.normal, -0.5f * radius_m), radius_m},
                   .direction = vec3_step(spot.normal, luck_vector(luck, 3), 0.4f),
                   .length_m = length_m,
                   .lift = 1.3f,
                   .wander = 0.16f,
                   .curl = round_about(spot.up, luck_between(luck, 4, 0, 2 * MATH_PI))};
    const int stem = shoot_grow(garden, shoot, luck);
    if (stem == NO_STRAND) {
        return false;
    }
    /* A short stem has fewer leaves, and not smaller ones. */
    const float fullness = length_m / (4 * keys->leaf_m);
    const float hue = luck_between(luck, 5, 0.1f, 0.9f);
    leaves_add(garden, stem, clampi(floor_to_int(fullness * STEM_LEAVES), 4, STEM_LEAVES), hue,
               luck);
    shoot.strand.count = BRANCH_KNOTS;
    shoot.lift = 0.8f;
    for (int k = 0; k < BRANCHES; k++) {
        const int branch = branch_grow(garden, shoot, stem, 0.2f + 0.14f * (float)k, k, luck);
        if (branch != NO_STRAND) {
            leaves_add(garden, branch, clampi(floor_to_int(fullness * 6), 3, BRANCH_LEAVES), hue,
                       hash1(luck, 30 + k));
        }
    }
    return true;
}

bool dangler_plant(Garden *garden, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    Foothold spot;
    if (!habitat_pick(&garden->habitat, luck, &spot) || vec3_dot(spot.normal, spot.up) > -0.3f ||
        garden_patch(garden, DANGLER_PATCHES, spot.at_m) < luck_between(luck, 0, -0.6f, 0.4f)) {
        return false;
    }
    const float size = luck_between(luck, 1, 0.35f, 1);
    const float radius_m = keys->root_radius_m * (0.25f + 0.55f * size);
    Shoot shoot = {.strand = {STRAND_DANGLER, NO_STRAND, .count = DANGLER_KNOTS,
                              .albedo = color_varied(keys->root_color, keys->root_color, 0, luck)},
                   .foot = {vec3_step(spot.at_m, spot.normal, -0.5f * radius_m), radius_m},
                   .direction = spot.normal,
                   .length_m = keys->hang_m * size,
                   .lift = -7,
                   .wander = 0.45f};
    const int root = shoot_grow(garden, shoot, luck);
    shoot.strand.count = ROOTLET_KNOTS;
    shoot.length_m *= 0.7f;
    shoot.lift = -3;
    for (int k = 0; root != NO_STRAND && k < floor_to_int(size * (ROOTLETS + 0.5f)); k++) {
        branch_grow(garden, shoot, root, luck_between(luck, 2 + k, 0.15f, 0.65f), k, luck);
    }
    return root != NO_STRAND;
}

/* It starts on a steep face just under a top, and falls freely. */
bool vine_plant(Garden *garden, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    const float leaf_m = keys->leaf_m;
    Foothold spot;
    if (!habitat_pick(&garden->habitat, luck, &spot) ||
        fabsf(vec3_dot(spot.normal, spot.up)) > 0.6f ||
        garden_patch(garden, VINE_PATCHES, spot.at_m) < luck_between(luck, 0, -0.5f, 0.3f) ||
        habitat_distance_m(&garden->habitat, vec3_step(vec3_step(spot.at_m, spot.normal, -leaf_m),
                                                       spot.up, 4 * leaf_m)) < 0) {
        return false;
    }
    const float length_m = keys->hang_m * luck_between(luck, 1, 0.3f, 1);
    const Shoot shoot = {
        .strand = {STRAND_VINE, NO_STRAND,
                   .count = clampi(floor_to_int(1.3f * length_m / leaf_m), 4, VINE_KNOTS),
                   .albedo = vec3_from(keys->ivy_color)},
        .foot = {spot.at_m, 0.13f * leaf_m},
        .direction = vec3_step(spot.normal, spot.up, -0.6f),
        .length_m = length_m,
        .lift = -16,
        .wander = 0.2f};
    const int vine = shoot_grow(garden, shoot, luck);
    const int leaves =
        vine == NO_STRAND ? 0 : VINE_LEAVES_A_LINK * (garden->growth.strands[vine].count - 1) + 1;
    for (int k = 0; k < leaves; k++) {
        Vec3 along;
        const StrandKnot knot =
            strand_at(&garden->growth, vine, (float)k / VINE_LEAVES_A_LINK, &along);
        ivy_leaf_add(garden, vine, knot.at_m,
                     vec3_step(round_about(spot.up, SPIRAL_ANGLE * (float)k), spot.normal, 0.7f),
                     1.15f - 0.55f * (float)k / (float)leaves, hash1(luck, 200 + k));
    }
    return vine != NO_STRAND;
}
