/* What the bake leaves for the sites: one node and one basin for each cell of a cube map. Valid as
 * C and as CUDA. */
#pragma once
#include "planet/erosion/network.h"
#include "planet/sites.h"

/* The cross-section of a stream. */
typedef struct {
    float area_m2;
    float half_m, depth_m; /* of its channel */
    float floor_m;         /* half the width of its valley's floor */
    float wet;             /* 0 for a dry bed, to 1 */
} Section;

/* What the bake made of a cell's ground. */
typedef struct {
    float ground_m; /* before it was eroded */
    float change_m; /* of the mean height round it */
    float lake_m;   /* the level of the lake that it lies in, or NO_WATER_M */
} Basin;

typedef struct {
    int side;
    Node *nodes;
    Basin *basins;
} Rivers;

#define SECONDS_A_YEAR 3.156e7f
#define FLOOD_RUNOFF_M 0.03f /* what rare floods are worth, in shaping a dry bed */

/* What is left of a year's rain when the ground and the air have had theirs. */
INLINE float runoff_of_rain(float rain_m) {
    const float spare_m = maxf(rain_m - 0.2f, 0);
    return spare_m * spare_m / (rain_m + 0.3f);
}

/* Width goes as the root of the discharge, and depth as its power 3/8, near the 0.4 of hydraulic
 * geometry. */
INLINE Section section_of(float area_m2, float runoff_m) {
    const float flow_m3_s = area_m2 * runoff_m * (1 / SECONDS_A_YEAR);
    const float flood_m3_s = area_m2 * (FLOOD_RUNOFF_M / SECONDS_A_YEAR);
    const float root = sqrtf(flow_m3_s + flood_m3_s);
    const float half_m = 4 * root;
    const float breadth = sqrtf(sqrtf(area_m2));
    const Section section = {area_m2, half_m, 0.5f * sqrtf(root * sqrtf(root)),
                             maxf(8 * half_m, 0.2f * breadth * sqrtf(breadth)),
                             smoothstep(0.5f, 1, flow_m3_s / minf(flood_m3_s, 20))};
    return section;
}
