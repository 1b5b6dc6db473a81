/* Flowers, in beds of one colour. Each stands on ground that faces up, and only where its head is
 * clear of the solid and of all that grew before it. */
#include "base/memory.h"
#include "volume/shapes/overgrowth/overgrowth.h"

#include <stdlib.h>

enum { PETALS = 5, STALK_KNOTS = 4, STALK_LEAVES = 2, TRIES_A_BED = 16, BARREN_BEDS = 400 };

_Static_assert(PETALS + 1 + STALK_KNOTS + STALK_LEAVES <= FLOWER_PARTS, "a flower fits");

/* In widths of a head. */
static const float BED_RADIUS = 3.5f;
static const float TALLEST = 2.4f;

/* All forms so far, and those of them near one bed. */
typedef struct {
    Sprig *all;
    const Sprig **near;
    int count, near_count;
} Neighbours;

static void neighbours_gather(Neighbours *neighbours, Vec3 middle_m, float within_m) {
    neighbours->near_count = 0;
    for (int i = 0; i < neighbours->count; i++) {
        const Vec3 off_m = vec3_sub(neighbours->all[i].center_m, middle_m);
        const float reach_m = within_m + neighbours->all[i].reach_m;
        if (vec3_dot(off_m, off_m) < reach_m * reach_m) {
            neighbours->near[neighbours->near_count++] = &neighbours->all[i];
        }
    }
}

static bool neighbours_leave_room(const Neighbours *neighbours, Vec3 at_m, float radius_m) {
    for (int i = 0; i < neighbours->near_count; i++) {
        if (sprig_distance_m(neighbours->near[i], at_m) <= radius_m) {
            return false;
        }
    }
    return true;
}

static void head_add(Garden *garden, int stalk, StrandKnot head, Vec3 face, const float color[3],
                     uint32_t luck) {
    const float width_m = head.radius_m / FLOWER_ROOM;
    const Vec3 albedo = color_varied(color, color, 0, luck);
    for (int k = 0; k < PETALS; k++) {
        const Vec3 out =
            round_about(face, 2 * MATH_PI * ((float)k + luck_between(luck, 5, 0, 1)) / PETALS);
        growth_add_trim(&garden->growth, stalk,
                        sprig_blade((Blade){.foot_m = head.at_m,
                                            .along = vec3_step(out, face, 0.35f),
                                            .face = face,
                                            .length_m = 0.52f * width_m,
                                            .breadth = 0.8f,
                                            .fold = 0.2f,
                                            .albedo = albedo}));
    }
    const Vec3 heart_m = vec3_step(head.at_m, face, 0.05f * width_m);
    growth_add_trim(&garden->growth, stalk,
                    sprig_cone(heart_m, 0.13f * width_m, heart_m, 0.13f * width_m,
                               vec3_from(garden->keys.heart_color)));
}

/* A flower needs room for its head, and keeps that ball and its stalk free of later heads. */
static bool flower_plant(Garden *garden, Neighbours *neighbours, const Foothold *bed,
                         const float color[3], uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    const Habitat *habitat = &garden->habitat;
    const Vec3 aside = round_about(bed->normal, luck_between(luck, 0, 0, 2 * MATH_PI));
    const float out_m = keys->flower_m * luck_between(luck, 1, 0, BED_RADIUS);
    Foothold spot;
    if (!habitat_take_root(habitat, vec3_step(bed->at_m, aside, out_m), 2 * keys->flower_m,
                           &spot) ||
        vec3_dot(spot.normal, spot.up) < 0.4f) {
        return false;
    }
    const float width_m = keys->flower_m * luck_between(luck, 2, 0.75f, 1);
    const float height_m = width_m * luck_between(luck, 3, 1.1f, TALLEST);
    const Vec3 lean = round_about(spot.up, luck_between(luck, 4, 0, 2 * MATH_PI));
    StrandKnot knots[STALK_KNOTS];
    for (int k = 0; k < STALK_KNOTS; k++) {
        const float t = (float)k / (STALK_KNOTS - 1);
        knots[k] = (StrandKnot){
            vec3_step(vec3_step(spot.at_m, spot.up, t * height_m), lean, 0.25f * t * t * height_m),
            width_m * (0.06f - 0.02f * t)};
    }
    const StrandKnot head = {knots[STALK_KNOTS - 1].at_m, FLOWER_ROOM * width_m};
    const Sprig stalk_room =
        sprig_cone(spot.at_m, 0.2f * width_m, head.at_m, 0.2f * width_m, vec3_all(0));
    if (!habitat_is_open(habitat, head.at_m, head.radius_m * habitat->solid.steepness) ||
        !habitat_is_open(habitat, knots[STALK_KNOTS / 2].at_m, 0) ||
        !neighbours_leave_room(neighbours, head.at_m, head.radius_m) ||
        !neighbours_leave_room(neighbours, knots[STALK_KNOTS - 2].at_m, 0.2f * width_m)) {
        return false;
    }
    const int stalk = growth_add_strand(&garden->growth,
                                        (Strand){STRAND_STALK, NO_STRAND, .count = STALK_KNOTS,
                                                 .albedo = vec3_from(keys->leaf_color)},
                                        knots);
    head_add(garden, stalk, head, vec3_unit(vec3_step(spot.up, lean, 0.9f)), color, luck);
    for (int k = 0; k < STALK_LEAVES; k++) {
        const Vec3 out = vec3_scale(vec3_cross(spot.up, lean), k ? 1 : -1);
        growth_add_trim(&garden->growth, stalk,
                        sprig_blade((Blade){.foot_m = spot.at_m,
                                            .along = vec3_step(out, spot.up, 0.6f),
                                            .face = spot.up,
                                            .length_m = 0.6f * width_m,
                                            .breadth = 0.4f,
                                            .fold = 0.3f,
                                            .albedo = vec3_from(keys->leaf_color)}));
    }
    const Sprig rooms[2] = {sprig_lump(head.at_m, head.radius_m, spot.up, vec3_all(0)), stalk_room};
    for (int k = 0; k < 2; k++) {
        neighbours->all[neighbours->count] = rooms[k];
        neighbours->near[neighbours->near_count++] = &neighbours->all[neighbours->count++];
    }
    return true;
}

void flowers_plant(Garden *garden, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    const float *const colors[FLOWER_COLORS] = {keys->flower_color, keys->flower_color_2,
                                                keys->flower_color_3};
    Neighbours neighbours = {0};
    Sprig *grown = growth_sprigs(&garden->growth, &neighbours.count);
    const size_t most = (size_t)neighbours.count + 2 * (size_t)keys->flowers + 1;
    neighbours.all = memory_new(most, sizeof(Sprig));
    neighbours.near = memory_new(most, sizeof(Sprig *));
    for (int i = 0; i < neighbours.count; i++) {
        neighbours.all[i] = grown[i];
    }
    int planted = 0;
    int beds = 0;
    for (int n = 0, barren = 0; planted < keys->flowers && barren < BARREN_BEDS; n++, barren++) {
        const uint32_t own = hash1(luck, n);
        Foothold bed;
        if (!habitat_pick(&garden->habitat, own, &bed) || vec3_dot(bed.normal, bed.up) < 0.6f) {
            continue;
        }
        neighbours_gather(&neighbours, bed.at_m, keys->flower_m * (BED_RADIUS + TALLEST + 3));
        const int before = planted;
        for (int k = 0; k < TRIES_A_BED && planted < keys->flowers; k++) {
            planted += flower_plant(garden, &neighbours, &bed, colors[beds % FLOWER_COLORS],
                                    hash1(own, k));
        }
        beds += planted > before;
        barren = planted > before ? 0 : barren;
    }
    free(grown);
    free(neighbours.all);
    free((void *)neighbours.near);
}
