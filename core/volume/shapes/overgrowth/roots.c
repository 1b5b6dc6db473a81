/* Roots across gaps. A root is the cubic Bézier curve between two spots that face each other,
 * whose inner control points hang below the chord. */
#include "volume/shapes/overgrowth/overgrowth.h"

enum { ROOT_KNOTS = ROOT_PARTS, CHECKS_A_KNOT = 2, FAR_SIDE_TRIES = 48 };

static const float LEAST_SPAN = 0.2f; /* of the widest */
static const float STEEPEST = 0.5f;   /* the sine of a chord's slope */
static const float ANCHORED = 0.14f;  /* the share at either end that may lie against the solid */
static const float GAP_RADII = 4;     /* of air round its middle */
static const float WAIST = 0.6f;      /* of the radius at its ends */

static Vec3 bezier_at(const Vec3 points[4], float t) {
    const Vec3 middle = vec3_mix(points[1], points[2], t);
    return vec3_mix(vec3_mix(vec3_mix(points[0], points[1], t), middle, t),
                    vec3_mix(middle, vec3_mix(points[2], points[3], t), t), t);
}

static bool curve_is_clear(const Habitat *habitat, const Vec3 points[4], float radius_m) {
    const int checks = CHECKS_A_KNOT * (ROOT_KNOTS - 1);
    bool is_clear = habitat_is_open(habitat, bezier_at(points, 0.5f), GAP_RADII * radius_m);
    for (int k = 1; k < checks && is_clear; k++) {
        const float t = (float)k / (float)checks;
        is_clear = habitat_is_open(habitat, bezier_at(points, t),
                                   minf(t, 1 - t) < ANCHORED ? -2 * radius_m : radius_m);
    }
    return is_clear;
}

/* Roots would otherwise crowd into the easiest gap. */
static bool gap_is_taken(const Growth *growth, Vec3 middle_m, float within_m) {
    for (int i = 0; i < growth->strand_count; i++) {
        const StrandKnot *knot =
            &growth->knots[growth->strands[i].first + growth->strands[i].count / 2];
        if (vec3_length(vec3_sub(knot->at_m, middle_m)) < within_m) {
            return true;
        }
    }
    return false;
}

static bool faces(const Garden *garden, const Foothold *from, Vec3 to_m) {
    const Vec3 chord_m = vec3_sub(to_m, from->at_m);
    const float span_m = vec3_length(chord_m);
    return span_m <= garden->keys.root_m && span_m >= LEAST_SPAN * garden->keys.root_m &&
           fabsf(vec3_dot(chord_m, from->up)) < STEEPEST * span_m &&
           vec3_dot(vec3_step(chord_m, from->up, -garden->keys.sag * span_m), from->normal) >
               0.2f * span_m;
}

static bool far_side_find(const Garden *garden, const Foothold *from, uint32_t luck, Foothold *to) {
    for (int n = 0; n < FAR_SIDE_TRIES; n++) {
        const uint32_t own = hash1(luck, 1000 + n);
        if (faces(garden, from, habitat_cube_m(&garden->habitat, own)) &&
            habitat_pick(&garden->habitat, own, to) && faces(garden, from, to->at_m) &&
            faces(garden, to, from->at_m)) {
            return true;
        }
    }
    return false;
}

bool root_plant(Garden *garden, uint32_t luck) {
    const Overgrowth *keys = &garden->keys;
    const Habitat *habitat = &garden->habitat;
    Foothold from;
    if (!habitat_pick(habitat, luck, &from) || vec3_dot(from.normal, from.up) > 0.6f) {
        return false;
    }
    Foothold to;
    if (!far_side_find(garden, &from, luck, &to)) {
        return false;
    }
    const float span_m = vec3_length(vec3_sub(to.at_m, from.at_m));
    const Vec3 level = vec3_unit(vec3_sub(to.at_m, from.at_m));
    const float radius_m = keys->root_radius_m * luck_between(luck, 2, 0.55f, 1);
    /* The middle of the curve falls three quarters as far as the control points. */
    const float drop_m = keys->sag * span_m * luck_between(luck, 3, 0.55f, 1) / 0.75f;
    Vec3 points[4] = {
        vec3_step(from.at_m, from.normal, -0.5f * radius_m), [3] = vec3_step(to.at_m, to.normal,
                                                                             -0.5f * radius_m)};
    for (int k = 1; k < 3; k++) {
        const Vec3 chord_m = vec3_mix(points[0], points[3], k == 1 ? 0.28f : 0.72f);
        const Vec3 up = habitat_up(habitat, chord_m);
        points[k] = vec3_step(vec3_step(chord_m, up, -drop_m), vec3_cross(up, level),
                              span_m * luck_between(luck, 3 + k, -0.12f, 0.12f));
    }
    if (gap_is_taken(&garden->growth, bezier_at(points, 0.5f), 0.1f * span_m) ||
        !curve_is_clear(habitat, points, radius_m)) {
        return false;
    }
    StrandKnot knots[ROOT_KNOTS];
    for (int k = 0; k < ROOT_KNOTS; k++) {
        const float t = (float)k / (ROOT_KNOTS - 1);
        const float end = (2 * t - 1) * (2 * t - 1);
        knots[k] = (StrandKnot){bezier_at(points, t), radius_m * (WAIST + (1 - WAIST) * end) *
                                                          luck_between(luck, 100 + k, 0.88f, 1)};
    }
    growth_add_strand(&garden->growth,
                      (Strand){STRAND_ROOT, NO_STRAND, .count = ROOT_KNOTS,
                               .albedo = color_varied(keys->root_color, keys->root_color, 0, luck)},
                      knots);
    return true;
}
