/* A vine is a rope of knots of one mass. A bare rope would hang straight, so each knot's weight is
 * turned a little, to where the tensions of the links on either side of it balance it as it grew:
 *
 *     weight[k] = T[k-1] d[k-1] - T[k] d[k],
 *
 * with d the links' grown directions and T the weight of all below. That stands for the stiffness
 * which holds its kinks. In still air it is thus the vine of the solid. */
#include "orbit/vines/vine.h"

#include "orbit/vines/shedding.h"

enum { PASSES = 6 };

/* In a second: the share of the wind's speed that a knot gains, and of its own that it loses. */
static const double DRAG = 0.75, DAMPING = 1.5;
/* In leaves. */
static const double BERTH = 0.4, GRAIN = 0.4;
/* The share of its depth by which the solid moves a knot in a tick. */
static const double FIRMNESS = 0.6;
/* In links. No wind or weight moves a knot further in a tick. */
static const double MOST_SHOVE = 2;

double touch_gap_m(Touch *touch, const Sculpture *solid, Vec3d at_m, double grain_m) {
    if (vec3d_chord2(at_m, touch->at_m) >= touch->range_m * touch->range_m) {
        const Vec3 place_m = vec3d_narrowed(at_m);
        const double gap_m = (double)sculpture_distance_m(solid, place_m);
        const double free_m = gap_m / (double)solid->steepness - grain_m;
        *touch = (Touch){.at_m = at_m, .gap_m = gap_m, .range_m = maxd(free_m, grain_m)};
        if (free_m < grain_m) {
            touch->normal = vec3_widened(sculpture_normal(solid, place_m, (float)grain_m));
        }
    }
    return touch->gap_m + vec3d_dot(touch->normal, vec3d_sub(at_m, touch->at_m));
}

static Vec3d grown_span_m(const Vine *vine, int link) {
    return vec3d_sub(vec3_widened(vine->grown[link + 1].at_m),
                     vec3_widened(vine->grown[link].at_m));
}

void vine_begin(Vine *vine, const Hanging *hanging, int strand, const Trim *trims, int trim_count,
                const Sculpture *solid) {
    const Strand *own = &hanging->vines.strands[strand];
    const StrandKnot *grown = hanging->vines.knots + own->first;
    *vine = (Vine){.hanging = hanging,
                   .strand = own,
                   .grown = grown,
                   .up = vec3_widened(habitat_up(&hanging->habitat, grown->at_m)),
                   .held = 1};
    const double gravity = (double)hanging->habit.gravity_m_s2;
    for (int k = 1; k < own->count; k++) {
        const double below = gravity * (own->count - k);
        const Vec3d pull = vec3d_scale(vec3d_unit(grown_span_m(vine, k - 1)), below);
        vine->weights[k - 1] = vec3d_sub(vine->weights[k - 1], pull);
        vine->weights[k] = pull;
        const double gap_m = (double)sculpture_distance_m(solid, grown[k].at_m);
        vine->berths_m[k] = mind(gap_m, BERTH * (double)hanging->leaf_m);
        /* A later layer may have buried its top. */
        vine->held += vine->held == k && gap_m < 0;
    }
    shedding_begin(vine, trims, trim_count, hash1(hanging->seed, strand));
}

void vine_rest(Vine *vine, const Sculpture *solid, double tick) {
    for (int k = 0; k < vine->strand->count; k++) {
        const Vec3d at_m = vec3_widened(vine->grown[k].at_m);
        vine->knots[k] = (Knot){.at = at_m, .before = at_m, .lightness = k >= vine->held};
        vine->touches[k] = (Touch){0};
        touch_gap_m(&vine->touches[k], solid, at_m, GRAIN * (double)vine->hanging->leaf_m);
    }
    shedding_rest(vine, tick);
}

/* Of the wind, the attractor and the solid. */
static Vec3d knot_push(Vine *vine, int k, const Outdoors *outdoors) {
    const VineHabit *habit = &vine->hanging->habit;
    const Stir *stir = outdoors->stir;
    const Vec3d at_m = vine->knots[k].at;
    const Vec3d wind = breeze_at(&stir->breeze, at_m, outdoors->tick * VINE_TICK_S);
    const Vec3d pull = lure_pull(&stir->lure, vec3d_sub(at_m, outdoors->lure_m));
    const Vec3d stirred = vec3d_step(vec3d_scale(wind, DRAG), pull, (double)habit->gravity_m_s2);
    Touch *touch = &vine->touches[k];
    const double gap_m =
        touch_gap_m(touch, outdoors->solid, at_m, GRAIN * (double)vine->hanging->leaf_m);
    const double depth_m = maxd(vine->berths_m[k] - gap_m, 0);
    return vec3d_step(vec3d_scale(stirred, (double)habit->sway), touch->normal,
                      FIRMNESS * depth_m / (VINE_TICK_S * VINE_TICK_S));
}

void vine_step(Vine *vine, const Outdoors *outdoors) {
    shedding_step(vine, outdoors);
    const int first = vine->held - 1;
    const Rope rope = {.knots = vine->knots + first,
                       .count = vine->strand->count - first,
                       .link = vec3d_length(grown_span_m(vine, 0)),
                       .damping = DAMPING,
                       .passes = PASSES};
    /* Floats may not tell the knots of a tiny vine apart. */
    if (rope.link == 0) {
        return;
    }
    const double most = MOST_SHOVE * rope.link / (VINE_TICK_S * VINE_TICK_S);
    Vec3d accelerations[VINE_KNOTS] = {{0}};
    for (int k = vine->held; k < vine->strand->count; k++) {
        const Vec3d sum = vec3d_add(vine->weights[k], knot_push(vine, k, outdoors));
        accelerations[k] = vec3d_scale(sum, most / maxd(vec3d_length(sum), most));
    }
    rope_fly(&rope, accelerations + first, VINE_TICK_S);
    rope_relax(&rope, VINE_TICK_S);
}

static Vec3d between(Vec3d from, Vec3d to, double share) {
    return vec3d_step(from, vec3d_sub(to, from), share);
}

void vine_mix(Vine *vine, const Vine *other, double share) {
    for (int k = 0; k < vine->strand->count; k++) {
        Knot *knot = &vine->knots[k];
        knot->at = between(knot->at, other->knots[k].at, share);
        knot->before = between(knot->before, other->knots[k].before, share);
    }
    for (int i = 0; i < vine->leaf_count; i++) {
        VineLeaf *leaf = &vine->leaves[i];
        const VineLeaf *twin = &other->leaves[i];
        if (leaf->is_flying && twin->is_flying) {
            leaf->at_m = between(leaf->at_m, twin->at_m, share);
            leaf->before_m = between(leaf->before_m, twin->before_m, share);
            leaf->turn = quat_slerp(leaf->turn, twin->turn, (float)share);
            leaf->whirl = mixd(leaf->whirl, twin->whirl, share);
            leaf->whirl_before = mixd(leaf->whirl_before, twin->whirl_before, share);
        }
    }
}

Vec3d vine_knot_m(const Vine *vine, int knot, double share) {
    const Knot *own = &vine->knots[knot];
    return between(own->before, own->at, share);
}

Quat vine_link_turn(const Vine *vine, int link, double share) {
    const Vec3 from = vec3d_narrowed(vec3d_unit(grown_span_m(vine, link)));
    const Vec3 to = vec3d_narrowed(
        vec3d_unit(vec3d_sub(vine_knot_m(vine, link + 1, share), vine_knot_m(vine, link, share))));
    return quat_unit(quat(maxf(1 + vec3_dot(from, to), 1e-6f), vec3_cross(from, to)));
}
