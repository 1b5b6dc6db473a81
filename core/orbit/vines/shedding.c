/* A leaf lets go once in each of its seasons, at a time that is a hash of that season's number. In
 * the air it soon takes the velocity of the wind, plus that at which it sinks and circles. */
#include "orbit/vines/shedding.h"

enum { PHASE, LIFE, WHIRL_RATE, WHIRL_START, WHIRL_WIDTH, TUMBLE, SINKING, SEASONS };

/* In seasons: how far the time of letting go strays. */
static const double LATENESS = 0.4;
/* In falls. A new leaf is whole before the shortest time between two sheddings, which is 2.4. */
static const double SHRINKS_FROM = 0.35, FADES_BY = 0.25, BUDS_AT = 0.2, GROWN_AT = 1.5;
/* The share of the way to the air's velocity that it goes in a tick. */
static const double YIELDING = 0.1;
/* With a leaf's length and gravity as units. */
static const double SINKING_SPEED = 0.42, WHIRLING_RATE = 0.65, WHIRLING_RADIUS = 1.7;
static const double LURED_SPEED = 1.6;
static const double MOST_WHIRL = 0.25; /* radians in a tick */
static const double LANDING = 0.3;     /* in leaves, from the solid */
static const double SLIDING = 0.7;     /* the share of its speed that it keeps there, in a tick */
static const float ROCKING = 0.9f;     /* radians */

/* A smaller leaf would lose its digits. */
static const float LEAST_SIZE = 0.02f;

static double leaf_luck(const VineLeaf *leaf, int draw, float low, float high) {
    return (double)luck_between(leaf->luck, draw, low, high);
}

static double fall_ticks(const Vine *vine, const VineLeaf *leaf) {
    return (double)vine->hanging->habit.fall_s * leaf_luck(leaf, LIFE, 0.6f, 1) / VINE_TICK_S;
}

static double season_ticks(const Vine *vine, const VineLeaf *leaf) {
    return fall_ticks(vine, leaf) / maxd((double)vine->hanging->habit.shed, 1e-12);
}

static double shed_tick(const Vine *vine, const VineLeaf *leaf, double season) {
    const uint32_t luck = hash2(hash1(leaf->luck, SEASONS), (int32_t)fmod(season, 0x1p30), 0);
    const double share = leaf_luck(leaf, PHASE, 0, 1) + LATENESS * (double)hash_unit(luck);
    return floor((season + share) * season_ticks(vine, leaf));
}

/* The first in which it lets go at or after that tick. */
static double season_from(const Vine *vine, const VineLeaf *leaf, double tick) {
    double season = floor(tick / season_ticks(vine, leaf)) - 2;
    while (shed_tick(vine, leaf, season) < tick) {
        season++;
    }
    return season;
}

void shedding_begin(Vine *vine, const Trim *trims, int count, uint32_t luck) {
    vine->leaf_count = count;
    for (int i = 0; i < count; i++) {
        const int link = mini(i / VINE_LEAVES_A_LINK, vine->strand->count - 2);
        vine->leaves[i] = (VineLeaf){.grown = &trims[i].sprig,
                                     .link = link,
                                     .share = (float)i / VINE_LEAVES_A_LINK - (float)link,
                                     .luck = hash1(luck, i)};
    }
}

void shedding_rest(Vine *vine, double tick) {
    for (VineLeaf *leaf = vine->leaves; leaf < vine->leaves + vine->leaf_count; leaf++) {
        const bool sheds = vine->hanging->habit.shed > 0;
        const double season = season_from(vine, leaf, tick);
        leaf->is_flying = false;
        leaf->shed_at = sheds ? shed_tick(vine, leaf, season - 1) : -(double)INFINITY;
        leaf->next_shed_at = sheds ? shed_tick(vine, leaf, season) : (double)INFINITY;
    }
}

/* Turned, and made `size` times as large. Its place is left to set. */
static Sprig blade_posed(const Sprig *grown, Quat turn, float size) {
    Sprig blade = *grown;
    blade.along = quat_rotate(turn, grown->along);
    blade.face = quat_rotate(turn, grown->face);
    blade.reach_m *= size;
    blade.half_m *= size;
    blade.radius_m *= size;
    blade.arc_m *= size;
    blade.behind_m *= size;
    return blade;
}

static Sprig blade_carried(const Vine *vine, const VineLeaf *leaf, double share, float size) {
    Sprig blade = blade_posed(leaf->grown, vine_link_turn(vine, leaf->link, share), size);
    const Vec3 foot =
        vec3_mix(vec3d_narrowed(vine_knot_m(vine, leaf->link, share)),
                 vec3d_narrowed(vine_knot_m(vine, leaf->link + 1, share)), leaf->share);
    blade.center_m = vec3_step(foot, blade.along, blade.half_m);
    return blade;
}

static void leaf_let_go(const Vine *vine, VineLeaf *leaf, double tick) {
    leaf->is_flying = true;
    leaf->shed_at = tick;
    leaf->next_shed_at = shed_tick(vine, leaf, season_from(vine, leaf, tick + 1));
    leaf->before_m = vec3_widened(blade_carried(vine, leaf, 0, 1).center_m);
    leaf->at_m = vec3_widened(blade_carried(vine, leaf, 1, 1).center_m);
    leaf->whirl = 0;
    leaf->turn = vine_link_turn(vine, leaf->link, 1);
    leaf->touch = (Touch){0};
}

/* It circles the attractor as it is drawn in. */
static Vec3d air_velocity(const Vine *vine, const VineLeaf *leaf, const Outdoors *outdoors,
                          double speed, double whirl_rate) {
    const Stir *stir = outdoors->stir;
    const double angle = leaf->whirl + leaf_luck(leaf, WHIRL_START, 0, 2 * MATH_PI);
    const Vec3d round = vec3_widened(round_about(vec3d_narrowed(vine->up), (float)angle));
    const double radius_m =
        WHIRLING_RADIUS * (double)vine->hanging->leaf_m * leaf_luck(leaf, WHIRL_WIDTH, 0.5f, 1.3f);
    const double sinking = SINKING_SPEED * leaf_luck(leaf, SINKING, 0.7f, 1.2f) *
                           (1 + 0.6 * (double)math_sin((float)angle));
    const Vec3d pull = lure_pull(&stir->lure, vec3d_sub(leaf->at_m, outdoors->lure_m));
    Vec3d velocity = breeze_at(&stir->breeze, leaf->at_m, outdoors->tick * VINE_TICK_S);
    velocity = vec3d_step(velocity, round, radius_m * whirl_rate);
    velocity = vec3d_step(velocity, vine->up, -sinking * speed);
    return vec3d_step(velocity, vec3d_add(pull, vec3d_cross(vine->up, pull)), LURED_SPEED * speed);
}

static void leaf_fly(const Vine *vine, VineLeaf *leaf, const Outdoors *outdoors) {
    const double leaf_m = (double)vine->hanging->leaf_m;
    const double speed = sqrt((double)vine->hanging->habit.gravity_m_s2 * leaf_m);
    const double draw = leaf_luck(leaf, WHIRL_RATE, -0.6f, 0.6f);
    const double whirl = mind(WHIRLING_RATE * speed / leaf_m * VINE_TICK_S, MOST_WHIRL) *
                         (draw + (draw < 0 ? -0.7 : 0.7));
    const Vec3d air_m =
        vec3d_scale(air_velocity(vine, leaf, outdoors, speed, whirl / VINE_TICK_S), VINE_TICK_S);
    Vec3d move_m = vec3d_sub(leaf->at_m, leaf->before_m);
    move_m = vec3d_step(move_m, vec3d_sub(air_m, move_m), YIELDING);
    const double gap_m = touch_gap_m(&leaf->touch, outdoors->solid, leaf->at_m, LANDING * leaf_m);
    const double sunk_m =
        -vec3d_dot(move_m, leaf->touch.normal) - maxd(gap_m - LANDING * leaf_m, 0);
    if (sunk_m > 0) {
        move_m = vec3d_scale(vec3d_step(move_m, leaf->touch.normal, sunk_m), SLIDING);
    }
    leaf->before_m = leaf->at_m;
    leaf->at_m = vec3d_add(leaf->at_m, move_m);
    leaf->whirl_before = leaf->whirl;
    leaf->whirl += whirl * mind(vec3d_length(move_m) / (SINKING_SPEED * speed * VINE_TICK_S), 1);
}

void shedding_step(Vine *vine, const Outdoors *outdoors) {
    for (VineLeaf *leaf = vine->leaves; leaf < vine->leaves + vine->leaf_count; leaf++) {
        if (outdoors->tick == leaf->next_shed_at) {
            leaf_let_go(vine, leaf, outdoors->tick);
        }
        leaf->is_flying =
            leaf->is_flying && outdoors->tick < leaf->shed_at + fall_ticks(vine, leaf);
        if (leaf->is_flying) {
            leaf_fly(vine, leaf, outdoors);
        }
    }
}

/* In falls, since it last let go. */
static double leaf_age(const Vine *vine, const VineLeaf *leaf, double tick, double share) {
    return mind((tick - leaf->shed_at - 1 + share) / fall_ticks(vine, leaf), GROWN_AT);
}

bool leaf_on_vine(const Vine *vine, const VineLeaf *leaf, double tick, double share, Sprig *sprig) {
    const float size = (float)smoothstepd(BUDS_AT, GROWN_AT, leaf_age(vine, leaf, tick, share));
    *sprig = blade_carried(vine, leaf, share, size);
    return size > LEAST_SIZE;
}

bool leaf_in_air(const Vine *vine, const VineLeaf *leaf, double tick, double share, Sprig *sprig) {
    if (!leaf->is_flying) {
        return false;
    }
    const double age = leaf_age(vine, leaf, tick, share);
    const float size = (float)(1 - smoothstepd(SHRINKS_FROM, 1, age));
    const float whirl = (float)mixd(leaf->whirl_before, leaf->whirl, share);
    const Vec3 axis = vec3_unit(
        vec3_step(vec3_scale(luck_vector(leaf->luck, TUMBLE), 0.5f), vec3d_narrowed(vine->up), 1));
    const Quat rocked = quat_about(leaf->grown->along, ROCKING * math_sin(2 * whirl));
    *sprig = blade_posed(leaf->grown,
                         quat_mul(quat_about(axis, whirl), quat_mul(leaf->turn, rocked)), size);
    sprig->center_m =
        vec3d_narrowed(vec3d_step(leaf->before_m, vec3d_sub(leaf->at_m, leaf->before_m), share));
    sprig->albedo = vec3_mix(sprig->albedo, vec3_from(vine->hanging->habit.shed_color),
                             (float)smoothstepd(0, FADES_BY, age));
    return size > LEAST_SIZE;
}
