/* Valley floors, banks and channels. All streams are drawn at one level of the network, below which
 * they keep their course. Only kernels include this. */
#pragma once
#include "planet/erosion/vicinity.h"

/* A stream shapes the ground as far as its reach. "Halves" are half widths of its channel. */
#define MOST_REACH_CELLS 0.8
#define WIDEST_HALF_CELLS 0.16
#define MOST_SWING_CELLS 0.09
#define REACH_FLOORS 5.0
#define GORGE_SLOPE 1.1
#define FILL_SLOPE 0.15     /* of the ground that holds a stream up, beyond its floor */
#define FLOOR_GRAIN 0.03    /* the share of the hills that a floor keeps */
#define BANK_HALVES 0.7     /* the width of a bank */
#define BANK_DEPTHS 0.6     /* and its height */
#define LEVEL_HALVES 4.0    /* the water's level holds so far from the middle, under the ground */
#define BEND_HALVES 12.0    /* the length of one bend of a meander */
#define BEND_SWING 0.45     /* over its length */
#define MEANDER_SLOPE 0.006 /* halves the swing */
#define LEAST_FLOOR_M 5.0
#define MOUTH_HALVES 4.0   /* from so far, a tributary comes down to its river */
#define CORE_HALVES2 0.002 /* keeps a stream's weight finite on its middle line */
#define DRY_LEAST_SHARE 0.4
#define SWING_REACH 4.0 /* a meander moves the ground for so many swings to each side */

/* What the streams near a place make of it. Heights but for the level are over their water. */
typedef struct {
    double weight;          /* of all of them, which grows without bound towards one */
    double level_m;         /* of their water, times that */
    double cut_m;           /* how far the hills are lowered to make a floor */
    double most_m, least_m; /* the ground's bounds */
    double depth_m;
    double channel; /* 1 in a channel, falling to 0 over its bank */
    double table_m; /* of the water, which sinks under the ground away from a wet channel */
    double wet, flow_m2;
} Valley;

/* What the streams need to know of a site. */
typedef struct {
    double cell_m, blur_m;
    double headroom_m, slope; /* of the hills round it */
    double presence;          /* of streams as forms, and not only as cover */
    double locals, brooks;    /* the presence of tributaries, and of the least baked rivers */
    float river_m2;           /* a river that drains so much is always present */
} Setting;

/* The link that leaves a node. */
typedef struct {
    const Node *from;
    int column, row;
    double to_m;
    Section section;
    double share;           /* of it that is present */
    double away_m, level_m; /* at its nearest to the site */
} Reach;

/* How far a meander moves a place to the right of its link, in lengths of that, and the tangent of
 * the angle by which it turns the channel, which would narrow it. */
typedef struct {
    double aside, shear;
} Swing;

KERNEL_INLINE Swing reach_swing(const Reach *reach, const Setting *setting, Approach approach) {
    const double length = reach->from->link & 1 ? 1.4142 : 1;
    const double length_m = length * setting->cell_m;
    const double bend_m = BEND_HALVES * (double)reach->section.half_m;
    const double slope = fabs((double)reach->from->bed_m - reach->to_m) / length_m;
    const double swing =
        mind(BEND_SWING * bend_m / setting->cell_m * MEANDER_SLOPE / (MEANDER_SLOPE + slope),
             MOST_SWING_CELLS);
    if (approach.away >= SWING_REACH * swing || bend_m <= setting->blur_m) {
        const Swing none = {0, 0};
        return none;
    }
    const double bends = length_m / bend_m;
    const double phase =
        fmad(PRECISE_PI * bends, approach.along, 40 * (double)hash_unit(reach->from->luck));
    const double sine = precise_sin(fmad(1.3, precise_sin(0.29 * phase), phase));
    const double size = setting->presence * reach->share * swing / length *
                        fmad(0.35, precise_sin(0.173 * phase), 0.7) *
                        eased(maxd(bends, 2) * mind(approach.along, 1 - approach.along)) *
                        eased(1.25 - 1.25 * approach.away / (SWING_REACH * swing)) *
                        eased(bend_m / setting->blur_m - 1);
    const Swing result = {size * sine * fmad(-0.3 * sine, sine, 1.2),
                          size * PRECISE_PI * bends * 1.2 * (1 - sine * sine)};
    return result;
}

KERNEL_INLINE Valley valley_none(void) {
    const Valley valley = {0, 0, 0, 1e9, -1e9, 0, 0, -1e9, 0, 0};
    return valley;
}

KERNEL_INLINE double section_half_m(Section section, const Setting *setting) {
    return mind((double)section.half_m, WIDEST_HALF_CELLS * setting->cell_m);
}

KERNEL_INLINE double section_reach_m(Section section, const Setting *setting) {
    return mind(REACH_FLOORS * (double)section.floor_m, MOST_REACH_CELLS * setting->cell_m);
}

/* A stream comes down to the level of any larger one before it enters that one's channel. */
KERNEL_INLINE double reach_level_m(const Reach *reach, const Reach *reaches, int count,
                                   const Setting *setting) {
    double most = 0;
    double weight = 0;
    double fall_m = 0;
    for (const Reach *other = reaches; other < reaches + count; other++) {
        const double half_m = section_half_m(other->section, setting);
        if (other->away_m < MOUTH_HALVES * half_m &&
            other->section.area_m2 > reach->section.area_m2) {
            const double ratio = (double)(other->section.area_m2 / reach->section.area_m2);
            const double pull = other->share * eased(ratio - 1) *
                                smoothstepd(MOUTH_HALVES, 1, other->away_m / half_m);
            const double own =
                pull / fmad(other->away_m, other->away_m, CORE_HALVES2 * half_m * half_m);
            most = maxd(most, pull);
            weight = fmad(own, own, weight);
            fall_m = fmad(own * own, reach->level_m - other->level_m, fall_m);
        }
    }
    return most > 0 ? reach->level_m - most * fall_m / (weight + 1e-300) : reach->level_m;
}

/* A stream whose water stands at `level_m`. */
KERNEL_INLINE void valley_add(Valley *valley, const Setting *setting, const Reach *reach,
                              double level_m, double widening) {
    const double away_m = reach->away_m;
    const Section section = reach->section;
    const double presence = setting->presence * reach->share;
    const double per_blur = 1 / setting->blur_m;
    const double reach_m = section_reach_m(section, setting);
    const double half_m = section_half_m(section, setting);
    const double floor_m = (double)section.floor_m;
    const double shows = presence * eased(2 * half_m * per_blur - 1);
    const double spread_m =
        mind(maxd(setting->blur_m, 2 * half_m), MOST_REACH_CELLS * setting->cell_m);
    const double cover = reach->share * maxd(1 - away_m / spread_m, 0);
    const double plain_m = mind(maxd(spread_m, floor_m), MOST_REACH_CELLS * setting->cell_m);
    valley->wet = maxd(valley->wet,
                       (double)section.wet * (1 - shows) * cover * mind(2 * half_m * per_blur, 1));
    valley->flow_m2 = maxd(valley->flow_m2, (double)section.area_m2 * reach->share *
                                                eased(2 - 2 * away_m / plain_m));

    /* Levels blend over the whole reach, so that a tributary crosses a plain on a broad fan. */
    const double closeness = maxd(1 - away_m / (MOST_REACH_CELLS * setting->cell_m), 0) /
                             fmad(away_m, away_m, CORE_HALVES2 * half_m * half_m);
    valley->weight = fmad(closeness * presence, closeness, valley->weight);
    valley->level_m = fmad(closeness * presence * closeness, level_m, valley->level_m);

    const double near = 1 - away_m / reach_m;
    const double kept = presence * eased(reach_m * per_blur - 1);
    if (near * kept <= 1e-9) {
        return;
    }
    const double wall_m = setting->slope * floor_m;
    valley->cut_m = maxd(valley->cut_m, kept * eased(near) * 1.2 * setting->headroom_m * wall_m /
                                            (setting->headroom_m + wall_m + 1e-3));
    /* The distance near the stream, and endless at its reach. */
    const double loose_m = (1 / (near * kept) - 1) * reach_m;
    const double bank_m = BANK_DEPTHS * (double)section.depth_m;
    valley->most_m = mind(valley->most_m, bank_m + GORGE_SLOPE * maxd(loose_m - half_m, 0));
    valley->least_m =
        maxd(valley->least_m,
             bank_m - FILL_SLOPE * maxd(loose_m - maxd(floor_m, LEVEL_HALVES * half_m), 0));

    const double halves = away_m / (half_m * widening);
    valley->depth_m =
        maxd(valley->depth_m, shows * (1 - halves * halves) * (double)section.depth_m);
    valley->channel = maxd(valley->channel, shows * eased(1 - (halves - 1) * (1 / BANK_HALVES)));
    const double lack = 1 / (eased(8 * shows) * (double)section.wet + 1e-9) - 1;
    valley->table_m = maxd(valley->table_m, -FILL_SLOPE * maxd(loose_m - LEVEL_HALVES * half_m, 0) -
                                                maxd(lack, 0) * (double)section.depth_m);
}

/* Links that leave the vicinity are at least a cell away, and so out of reach. */
KERNEL_FUNCTION Valley valley_gather(Vicinity vicinity, const Setting *setting) {
    const float furthest = (float)(MOST_REACH_CELLS + 2 * MOST_SWING_CELLS);
    float away2[4][4];
    vicinity_measure(&vicinity, away2);
    Reach reaches[16];
    int count = 0;
    bool is_near = false;
    double widening2 = 1;
    double x = vicinity.x;
    double y = vicinity.y;
    for (int n = 0; n < 16; n++) {
        const Node *node = vicinity_node(&vicinity, n % 4, n / 4);
        const bool is_local = node->runoff_m == LOCAL_RUNOFF;
        if (away2[n / 4][n % 4] >= furthest * furthest || node->link == LINK_OUTLET ||
            (is_local && setting->locals <= 0)) {
            continue;
        }
        const Reach reach = {
            node,
            n % 4,
            n / 4,
            (double)node[link_dy(node->link) * BLOCK_SIDE + link_dx(node->link)].bed_m,
            section_of(node->area_m2, is_local ? node->local_runoff_m : node->runoff_m),
            is_local ? setting->locals
                     : mixd(setting->brooks, 1,
                            (double)smoothstep(0.5f, 1, node->area_m2 / setting->river_m2)),
            0,
            0};
        const double within =
            maxd(section_reach_m(reach.section, setting), setting->blur_m) / setting->cell_m +
            2 * MOST_SWING_CELLS;
        if ((double)away2[n / 4][n % 4] < within * within) {
            const Swing swing =
                reach_swing(&reach, setting,
                            vicinity_approach(&vicinity, n % 4, n / 4, vicinity.x, vicinity.y));
            x -= swing.aside * link_dy(node->link);
            y += swing.aside * link_dx(node->link);
            widening2 = fmad(swing.shear, swing.shear, widening2);
            is_near = true;
        }
        reaches[count++] = reach;
    }
    count = is_near ? count : 0;
    for (Reach *reach = reaches; reach < reaches + count; reach++) {
        const Approach approach = vicinity_approach(&vicinity, reach->column, reach->row, x, y);
        reach->away_m = approach.away * setting->cell_m;
        reach->level_m = mixd((double)reach->from->bed_m, reach->to_m, approach.along);
    }
    Valley valley = valley_none();
    for (const Reach *reach = reaches; reach < reaches + count; reach++) {
        valley_add(&valley, setting, reach, reach_level_m(reach, reaches, count, setting),
                   sqrt(widening2));
    }
    return valley;
}

/* From 0 on the hills to 1 on a valley's floor. */
KERNEL_INLINE double valley_floor_share(const Valley *valley, double rise_m) {
    return eased(1.5 * (valley->cut_m - maxd(rise_m, 0)) / (valley->cut_m + LEAST_FLOOR_M));
}

/* How far a dead river's valley lies under the hills. It has not kept pace with what happened to
 * them since, so it cuts no gorge and builds no bank. */
KERNEL_INLINE double valley_dry_depth_m(const Valley *valley, double rise_m) {
    return mixd(DRY_LEAST_SHARE, 1, eased(rise_m / (valley->cut_m + LEAST_FLOOR_M))) *
               valley->cut_m +
           valley->depth_m;
}

/* The ground's height over the water, from that of the hills alone. */
KERNEL_INLINE double valley_shape_m(const Valley *valley, double rise_m) {
    const double cut_m = smooth_maxd(rise_m - valley->cut_m, mind(rise_m, 0), 0.5 * valley->cut_m);
    const double floor_m = mind(mixd(cut_m, rise_m, FLOOR_GRAIN), valley->most_m);
    const double banked_m = maxd(floor_m, valley->least_m);
    return mixd(banked_m, mind(banked_m, -valley->depth_m), valley->channel);
}
