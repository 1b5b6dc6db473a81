/* The ground is a spline through the beds of the finest level that a site's blur can show, with
 * hillsides that rise from the nearest link to meet in crests. They rise by what the finer levels
 * would add on average. Forms that the bake missed return as the ground leaves its streams. */
#include "planet/erosion/valleys_kernel.h"

#include "planet/cube_field.h"
#include "planet/erosion/streams.h"

#define WHOLE_BLURS 2.2  /* a level is whole when its cells are so wide, and gone at half that */
#define PLAIN_LEVELS 3.0 /* a plain lacks so many of the finest levels */
#define CREST_HEADROOMS 1.25 /* the most that a hillside rises in a cell */
#define WALL_SHARE 0.75      /* of the steepest slope, that a valley's walls have on average */
/* Ground that stands so far above what the bake saw, in headrooms, is a volcano or the like. */
#define SPARED_FROM 0.3
#define SPARED_TO 0.8
#define SPARED_LEAST_M 300.0
#define SPARED_SHARE 0.85
#define RIVER_CELLS 12       /* a river that drains so many cuts through even that */
#define FLOOR_SMOOTHING 0.85 /* the share of its ruggedness that a valley's floor loses */
#define FOOT_CRAGS 0.3
#define LAKE_RIM_SHARE 0.02
#define CORNER_CELLS 3.5 /* faces are blended so far along the edges, and so far across them */
#define CORNER_BLEND_CELLS 0.08

typedef struct {
    double height_m, water_m;
    double wet, flow_m2, floor;
} Carved;

typedef struct {
    double height_m, water_m, blur_m;
    double cell_m; /* of level 0 */
    double rugged, crags_m;
    double finest, depth; /* the last level that its ground has, and that its blur can show */
} Uncarved;

/* Bilinear in the middle four nodes. */
typedef struct {
    double headroom_m, rise_m, give;
} Lie;

KERNEL_INLINE Lie vicinity_lie(const Vicinity *vicinity) {
    Lie lie = {0, 0, 0};
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        const Node *node = vicinity_node(vicinity, 1 + corner % 2, 1 + corner / 2);
        const double weight = vicinity_weight(vicinity, corner);
        lie.headroom_m = fmad(weight, (double)maxf(node->top_m - node->bed_m, 0), lie.headroom_m);
        lie.rise_m = fmad(weight, (double)node->rise_m, lie.rise_m);
        lie.give = fmad(weight, (double)node->give, lie.give);
    }
    return lie;
}

/* Of 4 × 4 values, whose rows start `pitch` apart. */
KERNEL_INLINE double spline_sum(const float *values, int pitch, const SplineWeights *across,
                                const SplineWeights *down) {
    double sums[4] = {0, 0, 0, 0};
    EACH_OF_FOUR (k) {
        sums[k] =
            across->value[k] * fmad(down->value[0], (double)values[k],
                                    fmad(down->value[1], (double)values[pitch + k],
                                         fmad(down->value[2], (double)values[2 * pitch + k],
                                              down->value[3] * (double)values[3 * pitch + k])));
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/* `missed_m` is the ground's height over what the bake saw. Crags stand out towards the summits. */
KERNEL_INLINE double vicinity_ground_m(const Vicinity *vicinity, double crest, double missed_m,
                                       double crags_m) {
    const SplineWeights across = spline_weights(vicinity->x, true);
    const SplineWeights down = spline_weights(vicinity->y, true);
    const double bed_m =
        spline_sum(vicinity->block->bed_m + vicinity->first, BLOCK_SIDE, &across, &down);
    const double away = vicinity_away(vicinity);
    const Lie lie = vicinity_lie(vicinity);
    const double share = away * mind(CREST_HEADROOMS, crest * lie.rise_m / (lie.headroom_m + 1e-3));
    const double give = mixd(lie.give, 1, share);
    return bed_m + share * lie.headroom_m + give * missed_m +
           mixd(FOOT_CRAGS, 1, eased(2 * give)) * crags_m;
}

/* A lake's level holds over every square that has a corner in it, and sinks at their rim. */
KERNEL_INLINE double lake_level_m(const Vicinity *root, double otherwise_m) {
    double level_m = otherwise_m;
    double share = 0;
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        const double lake_m = (double)root->block->lake_m[5 + corner / 2 * 4 + corner % 2];
        if (lake_m > NO_WATER_M) {
            level_m = maxd(level_m, lake_m);
            share += vicinity_weight(root, corner);
        }
    }
    return share >= LAKE_RIM_SHARE ? level_m
                                   : mixd(otherwise_m, level_m, eased(share / LAKE_RIM_SHARE));
}

/* log2, with straight lines between the powers of two. A float's would show as steps. */
KERNEL_INLINE double doublings_of(double ratio) {
    const uint32_t power = float_bits((float)ratio) & 0x7f800000;
    return ((int)(power >> 23) - 128) + ratio / (double)float_from_bits(power);
}

KERNEL_INLINE Uncarved uncarved_at(const valleys_carve_args *a, int i) {
    const Sites *sites = &a->sites;
    Uncarved site;
    site.height_m = sites->shape[SHAPE_HEIGHT][i];
    site.water_m = sites->shape[SHAPE_WATER][i];
    site.blur_m = (double)sites->blur_m[i];
    site.cell_m = a->cell_m * cube_shrinking(site_direction(sites, i));
    site.rugged = saturated(sites->shape[SHAPE_RUGGED][i]);
    site.crags_m = a->places.crags_m[i];
    site.finest =
        maxd(a->finest - PLAIN_LEVELS * (1 - site.rugged), mind(a->watered + 1, a->finest));
    site.depth = clampd(doublings_of(site.cell_m / (WHOLE_BLURS * site.blur_m)), -1, site.finest);
    return site;
}

KERNEL_FUNCTION Carved spot_carve(const valleys_carve_args *a, const Blocks *blocks, Spot spot,
                                  const Uncarved *site) {
    const double depth = site->depth;
    Vicinity vicinity = vicinity_at(blocks, spot, 0);
    const SplineWeights across = spline_weights(vicinity.x, true);
    const SplineWeights down = spline_weights(vicinity.y, true);
    const double missed_m =
        site->height_m - spline_sum(vicinity.block->ground_m, 4, &across, &down);
    Carved carved = {
        depth < 0 ? site->height_m + spline_sum(vicinity.block->change_m, 4, &across, &down) : 0,
        a->wet > 0 ? lake_level_m(&vicinity, site->water_m) : site->water_m, 0, 0, 0};
    const Lie lie = vicinity_lie(&vicinity);
    const double spared =
        smoothstepd(SPARED_FROM, SPARED_TO, missed_m / (lie.headroom_m + SPARED_LEAST_M));
    Setting setting = {site->cell_m,
                       site->blur_m,
                       lie.headroom_m,
                       WALL_SHARE * lie.rise_m / site->cell_m,
                       0,
                       a->dissection < 1 ? 0 : eased(1 - 4 * spared),
                       a->wet > 0 ? eased(1 - 2 * spared) : 1,
                       RIVER_CELLS * a->grades[0].cell_m2};
    Valley valley = valley_none();
    const double crags_m = site->rugged * sqrt(site->rugged) * site->crags_m;
    /* It stops at the level of the streams, and at the two between which the blur lies. */
    const int coarser = (int)(depth + 1) - 1;
    for (int level = maxi(mini(coarser, a->watered), 0); level < depth + 1;
         level = maxi(level + 1, coarser)) {
        vicinity = vicinity_at(blocks, spot, level);
        setting.cell_m = site->cell_m / (1 << level);
        const double presence = mind(depth + 1 - level, 1);
        if (level <= a->watered) {
            setting.presence = level == a->watered ? presence : 0;
            valley = valley_gather(vicinity, &setting);
            carved.wet = mixd(carved.wet, valley.wet, presence);
            carved.flow_m2 = mixd(carved.flow_m2, valley.flow_m2, presence);
        }
        if (level >= coarser) {
            const double crest = (double)a->grades[level].crest * saturated(site->finest - level);
            carved.height_m = mixd(
                carved.height_m, vicinity_ground_m(&vicinity, crest, missed_m, crags_m), presence);
        }
    }
    carved.height_m =
        mixd(site->height_m, carved.height_m, a->dissection * fmad(-SPARED_SHARE, spared, 1));
    if (valley.weight > 0) {
        const double level_m = valley.level_m / valley.weight;
        const double rise_m = carved.height_m - level_m;
        carved.floor = valley_floor_share(&valley, rise_m);
        carved.height_m = a->wet > 0 ? level_m + valley_shape_m(&valley, rise_m)
                                     : carved.height_m - valley_dry_depth_m(&valley, rise_m);
        carved.water_m = maxd(carved.water_m, level_m + valley.table_m);
    }
    return carved;
}

/* `parts` are a place's, along the face's axes. */
KERNEL_INLINE Spot spot_of(int face, Vec3d parts, int side) {
    const double pace = 0.5 * side / maxd(maxd(fabs(parts.x), fabs(parts.y)), parts.z);
    const double past_x = maxd(fabs(parts.x) - parts.z, 0);
    const double past_y = maxd(fabs(parts.y) - parts.z, 0);
    const Spot spot = {face,
                       fmad(parts.x + (parts.x < 0 ? -past_x : past_x), pace, 0.5 * (side - 1)),
                       fmad(parts.y + (parts.y < 0 ? -past_y : past_y), pace, 0.5 * (side - 1))};
    return spot;
}

/* Faces agree but near a corner of the cube, where their results are blended across the edges.
 * Gives the weight of the face on that axis, and if it counts, the site's spot on it. */
KERNEL_INLINE double face_weight(const valleys_carve_args *a, int i, int axis, Spot *spot) {
    const int side = a->rivers.side;
    const Vec3d place = vec3d(a->places.x[i], a->places.y[i], a->places.z[i]);
    const double most = maxd(maxd(fabs(place.x), fabs(place.y)), fabs(place.z));
    const double least = mind(mind(fabs(place.x), fabs(place.y)), fabs(place.z));
    const double along = axis == 0 ? place.x : axis == 1 ? place.y : place.z;
    if ((most - fabs(along)) * side > most) {
        return 0;
    }
    const int face = 2 * axis + (along < 0);
    const double cells = 0.5 * side / most;
    const double blend = CORNER_BLEND_CELLS * saturated(CORNER_CELLS - (most - least) * cells);
    *spot = spot_of(face, cube_into(face, place), side);
    return blend > 0 ? eased(1 - (most - fabs(along)) * cells / blend)
                     : face == cube_face_of(place);
}

KERNEL_INLINE bool site_is_carved(const valleys_carve_args *a, int i) {
    return a->sites.shape[SHAPE_HEIGHT][i] > a->sea_m - UNTOUCHED_DEPTH_M;
}

KERNEL_INLINE void site_ask(const valleys_carve_args *a, const Blocks *blocks, int i) {
    const double depth = uncarved_at(a, i).depth;
    for (int axis = 0; axis < 3; axis++) {
        Spot spot;
        if (face_weight(a, i, axis, &spot) > 0) {
            blocks_ask(blocks, spot, maxi((int)ceil(depth), 0));
        }
    }
}

KERNEL_INLINE Carved faces_carve(const valleys_carve_args *a, const Blocks *blocks, int i,
                                 const Uncarved *site) {
    Carved sum = {0, 0, 0, 0, 0};
    double weights = 0;
    for (int axis = 0; axis < 3; axis++) {
        Spot spot;
        const double weight = face_weight(a, i, axis, &spot);
        if (weight > 0) {
            const Carved own = spot_carve(a, blocks, spot, site);
            weights += weight;
            const double share = weight / weights;
            sum.height_m = mixd(sum.height_m, own.height_m, share);
            sum.water_m = mixd(sum.water_m, own.water_m, share);
            sum.floor = mixd(sum.floor, own.floor, share);
            sum.wet = mixd(sum.wet, own.wet, share);
            sum.flow_m2 = mixd(sum.flow_m2, own.flow_m2, share);
        }
    }
    return sum;
}

KERNEL_INLINE void site_carve(const valleys_carve_args *a, const Blocks *blocks, int i) {
    const Sites *sites = &a->sites;
    const Uncarved site = uncarved_at(a, i);
    const Carved carved = faces_carve(a, blocks, i, &site);
    const double share = smoothstepd(-UNTOUCHED_DEPTH_M, -CARVED_DEPTH_M, site.height_m - a->sea_m);
    sites->shape[SHAPE_HEIGHT][i] = mixd(site.height_m, carved.height_m, share);
    sites->shape[SHAPE_WATER][i] = mixd(site.water_m, carved.water_m, share);
    sites->shape[SHAPE_RUGGED][i] *= fmad(-FLOOR_SMOOTHING * share, carved.floor, 1);
    const double risen_m = maxd(sites->shape[SHAPE_HEIGHT][i], sites->shape[SHAPE_WATER][i]) -
                           maxd(site.height_m, site.water_m);
    sites->cover[SITE_TEMPERATURE][i] =
        maxf(fmaf(-a->lapse_k_m, (float)risen_m, sites->cover[SITE_TEMPERATURE][i]), 0);
    sites->cover[SITE_WET][i] = (float)(share * carved.wet);
    sites->cover[SITE_FLOW][i] = (float)(share * carved.flow_m2);
}

/* The sites go in spans, which are halved until their blocks fit. */
TEAM_KERNEL(valleys_carve, 500, BLOCKS_BYTES_AN_ITEM) {
    const Blocks blocks = blocks_new(team);
    int span = TEAM_ROUND_ITEMS;
    for (int first = 0; first < a->sites.count;) {
        int kept[] = {first, span};
        team_rest(team, kept, 2);
        first = kept[0];
        span = mini(kept[1], a->sites.count - first);
        blocks_forget(&blocks);
        EACH_HEAVY_ITEM (n, span) {
            if (site_is_carved(a, first + n)) {
                site_ask(a, &blocks, first + n);
            }
        }
        team_meet();
        if (blocks_overflow(&blocks)) {
            span = (span + 1) / 2;
            continue;
        }
        blocks_make(&blocks, &a->rivers, a->grades, maxi(a->finest, 0));
        EACH_HEAVY_ITEM (n, span) {
            if (site_is_carved(a, first + n)) {
                site_carve(a, &blocks, first + n);
            }
        }
        first += span;
    }
}
