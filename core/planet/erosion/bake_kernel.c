/* A cell's height is the mean of its peaks and valleys. Rivers are routed and cut on the valleys'
 * floors, which start as far below that mean as the ground is rugged. */
#include "planet/erosion/bake_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

#define PLAIN_DEPTH 0.012f /* of a range's */
#define DEEPEST_SEA_M 150.0f
#define SUNKEN_SHARE 0.7f /* of the hills on a coast, goes on under the sea */
#define CLIFFED_M 400.0f  /* with so much, the sea keeps nothing of its first shape */
#define DROWNED_SHARE 0.12f
#define MOUTH_SHARE 0.3f /* of its height, is left to a river in its last cell */
#define PLAIN_SLOPE 0.09f
#define STEEPEST_RUGGED 0.75f
/* Of a valley's depth, these lie below and above the ground that was given. */
#define FLOOR_SHARE 0.55f
#define SUMMIT_SHARE 0.9f
/* The most that a floor starts below the ground, as a share of its height over the sea. */
#define MOST_SUNK_SHARE 0.7f
#define PLAIN_WEAR 0.6f  /* the share of its rivers' cutting that a plain follows */
#define MEAN_SHARE 0.36f /* of the way from bed to top, where the finished ground's mean lies */
#define ARID_POWER 0.08f /* the share of a rainy cell's power to erode that a desert has */
/* A shallower hollow holds no lake, where it rains and where it does not. */
#define LEAST_LAKE_M 10.0f
#define LEAST_DESERT_LAKE_M 250.0f
#define LAKE_RUNOFF_M 0.25f
#define SILTED_SHARE 0.1f /* of the valleys' depth, is added to those */
#define SILTED_M 15.0f    /* of silt halves the hills of a filled hollow */

KERNEL_INLINE float valley_depth_m(float depth_m, float rugged) {
    rugged = saturate(rugged);
    return depth_m * mix(PLAIN_DEPTH, 1, rugged * sqrtf(rugged));
}

/* No floor starts under the sea. The sea counts as shallow, or a deep cell would drown the coast
 * beside it. */
SCATTER_KERNEL(bake_begin, 10) {
    const float ground_m = maxf(a->ground_m[i], grid_sea_m(a->graph.grid) - DEEPEST_SEA_M);
    a->ground_m[i] = ground_m;
    const float sunk_m = FLOOR_SHARE * valley_depth_m(a->depth_m, a->rugged[i]) *
                         (0.8f + 0.4f * hash_unit(hash1(a->seed, i)));
    const float above_m = MOST_SUNK_SHARE * clampf(ground_m - grid_sea_m(a->graph.grid), 0, 1e9f);
    a->bed_m[i] = ground_m - sunk_m * above_m / maxf(length2(above_m, sunk_m), 1e-6f);
    const float runoff_m = runoff_of_rain(maxf(a->runoff[i], a->least_rain_m));
    a->runoff[i] = saturate(runoff_m * (1 / MOST_RUNOFF_M));
    a->power[i] = mix(ARID_POWER, 1, saturate(runoff_m));
}

/* Where two diagonal links cross, the one with the higher end goes to the other's instead. */
SCATTER_KERNEL(bake_uncross, 20) {
    const Cell c = topology_cell(TOPOLOGY_SPHERE, a->graph, i);
    int32_t receiver = a->from[i];
    for (int link = 1; link < GRAPH_LINKS && receiver != i; link += 2) {
        if (topology_neighbour(TOPOLOGY_SPHERE, a->graph, c, link) == a->from[i]) {
            const int left = topology_neighbour(TOPOLOGY_SPHERE, a->graph, c, link - 1);
            const int right =
                topology_neighbour(TOPOLOGY_SPHERE, a->graph, c, (link + 1) % GRAPH_LINKS);
            const int other = a->from[left] == right   ? right
                              : a->from[right] == left ? left
                                                       : receiver;
            receiver = a->level_m[other] < a->level_m[receiver] ? other : receiver;
        }
    }
    a->to[i] = receiver;
}

/* On a wet planet a shallow hollow has silted up, and a deep one holds a lake. */
KERNEL_INLINE bool is_lake(const bake_record_args *a, int i) {
    const float least_m = mix(LEAST_DESERT_LAKE_M, LEAST_LAKE_M,
                              smoothstep(0, LAKE_RUNOFF_M, MOST_RUNOFF_M * a->runoff[i]));
    return a->wet > 0 && a->level_m[i] - a->bed_m[i] >
                             least_m + SILTED_SHARE * valley_depth_m(a->depth_m, a->rugged[i]);
}

/* Plains are worn down with their rivers, and ranges stand above theirs. */
KERNEL_INLINE float top_of(const bake_record_args *a, int i, float bed_m) {
    const float rugged = saturate(a->rugged[i]);
    const float shore_m = clampf(a->ground_m[i] - grid_sea_m(a->graph.grid), 0, 1e9f);
    const float depth_m = valley_depth_m(a->depth_m, rugged);
    const float relief_m = maxf(a->ground_m[i] - bed_m, 0) * (1 - PLAIN_WEAR * (1 - rugged)) +
                           minf(SUMMIT_SHARE * depth_m, 2 * shore_m);
    const float silt_m = bed_m - a->bed_m[i];
    const float kept =
        is_lake(a, i) ? 0 : (SILTED_M + 0.1f * depth_m) / (SILTED_M + 0.1f * depth_m + silt_m);
    return fmaf(relief_m, mix(kept, 1, smoothstep(0.6f, 1, rugged)), bed_m);
}

/* A cell of the sea holds the drowned ends of the ridges beside it. */
KERNEL_INLINE float coast_relief_m(const bake_record_args *a, Cell c) {
    float relief_m = 0;
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int i = topology_neighbour_or_self(TOPOLOGY_SPHERE, a->graph, c, link);
        const float above_m = a->ground_m[i] - grid_sea_m(a->graph.grid);
        relief_m = maxf(relief_m, minf(above_m, valley_depth_m(a->depth_m, a->rugged[i])));
    }
    return SUNKEN_SHARE * relief_m;
}

KERNEL_INLINE int16_t stretch_of(const bake_record_args *a, Cell c, int link) {
    const float along_m = topology_distance_m(TOPOLOGY_SPHERE, a->graph, c, link) +
                          topology_distance_m(TOPOLOGY_SPHERE, a->graph, c, link + 4);
    const float across_m = topology_distance_m(TOPOLOGY_SPHERE, a->graph, c, link + 2) +
                           topology_distance_m(TOPOLOGY_SPHERE, a->graph, c, link + 6);
    return (int16_t)(int)clampf((along_m - across_m) / (along_m + across_m) / STRETCH_UNIT, -2048,
                                2048);
}

SCATTER_KERNEL(bake_record, 120) {
    const Cell c = topology_cell(TOPOLOGY_SPHERE, a->graph, i);
    const int32_t receiver = a->receivers[i];
    int link = receiver == i ? LINK_OUTLET : 0;
    while (link < GRAPH_LINKS &&
           topology_neighbour(TOPOLOGY_SPHERE, a->graph, c, link) != receiver) {
        link++;
    }
    const float cell_m = sqrtf(topology_area_m2(TOPOLOGY_SPHERE, a->graph, i));
    const float floor_m = a->wet > 0 && !is_lake(a, i) ? a->level_m[i] : a->bed_m[i];
    const float sea_m = grid_sea_m(a->graph.grid);
    const bool is_sea = floor_m < sea_m;
    const float depth_m = valley_depth_m(a->depth_m, a->rugged[i]);
    const float top_m = is_sea ? floor_m + coast_relief_m(a, c) : top_of(a, i, floor_m);
    /* The sea has drowned the mouths of a rugged coast's valleys. */
    const float drowned_m = DROWNED_SHARE * depth_m * hash_unit(hash1(a->seed + 2, i));
    const bool is_mouth = !is_sea && !is_lake(a, i) && a->bed_m[receiver] < sea_m;
    const float bed_m = is_sea     ? floor_m - drowned_m
                        : is_mouth ? mix(sea_m, floor_m, MOUTH_SHARE) - drowned_m
                                   : floor_m;
    const float area_m2 = maxf(a->area_m2[i], 1);
    const Node node = {bed_m,
                       top_m,
                       cell_m * a->most_slope *
                           mix(PLAIN_SLOPE, 1, smoothstep(0, STEEPEST_RUGGED, a->rugged[i])),
                       is_sea ? smoothstep(CLIFFED_M, 0, top_m - floor_m) : 0,
                       area_m2,
                       a->wet * MOST_RUNOFF_M * a->watered_m2[i] / area_m2,
                       a->wet * MOST_RUNOFF_M * a->runoff[i],
                       hash1(a->seed, i),
                       {stretch_of(a, c, 0), stretch_of(a, c, 1)},
                       is_lake(a, i),
                       0,
                       (uint8_t)link,
                       NODE_OLD};
    a->rivers.nodes[i] = node;
    const Basin basin = {a->ground_m[i], mix(bed_m, top_m, MEAN_SHARE) - a->ground_m[i],
                         is_lake(a, i) ? a->level_m[i] : (float)NO_WATER_M};
    a->rivers.basins[i] = basin;
}
