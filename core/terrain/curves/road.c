/* The road layer. */
#include "base/memory.h"
#include "terrain/curves/corridor.h"
#include "terrain/curves/curve_field.h"

#include <stdlib.h>

typedef struct {
    Corridor corridor;
    float width_m, max_grade, smoothing_m, cut_deg, fill_deg;
} Road;

static const Param PARAMS[] = {
    CURVE_SET_PARAMS,
    PARAM(Road, width_m, PARAM_FLOAT, "14", 0.01, 1e6, "m", "Of the level surface."),
    PARAM(Road, max_grade, PARAM_FLOAT, "0.1", 0, 10, "",
          "The most that it rises or falls for each metre along its middle."),
    PARAM(Road, smoothing_m, PARAM_FLOAT, "50", 0, 1e6, "m",
          "It cuts through bumps and fills dips of about this length."),
    PARAM(Road, cut_deg, PARAM_FLOAT, "45", 1, 89, "degrees", "The slope of cuttings."),
    PARAM(Road, fill_deg, PARAM_FLOAT, "34", 1, 89, "degrees", "The slope of embankments."),
    {0},
};

static const float CUTTING_IRREGULARITY = 0.15f;

/* What a station's height becomes, given that of the one before it in a sweep. */
typedef float Rule(const Road *road, float here_m, float before_m, float run_m);

static float smoothed(const Road *road, float here_m, float before_m, float run_m) {
    return mix(here_m, before_m, road->smoothing_m / maxf(road->smoothing_m + run_m, 1e-9f));
}

static float cut_only(const Road *road, float here_m, float before_m, float run_m) {
    return minf(here_m, fmaf(road->max_grade, run_m, before_m));
}

static float filled_only(const Road *road, float here_m, float before_m, float run_m) {
    return maxf(here_m, fmaf(-road->max_grade, run_m, before_m));
}

/* Forwards and then backwards; twice round each way if the road is closed. */
static void sweep(const Road *road, const Trace *trace, Rule *rule, float *height_m) {
    const int last = trace->count - 1;
    for (int step = 1; step >= -1; step -= 2) {
        const int start = step > 0 ? 0 : last;
        for (int lap = 0; lap < (trace->closed ? 2 : 1); lap++) {
            for (int i = start + step; i >= 0 && i <= last; i += step) {
                const float run_m =
                    fabsf(trace->stations[i].along_m - trace->stations[i - step].along_m);
                height_m[i] = rule(road, height_m[i], height_m[i - step], run_m);
            }
            height_m[start] = trace->closed ? height_m[last - start] : height_m[start];
        }
    }
}

/* Midway between the road that only cuts and the one that only fills. No profile within the grade
 * has a smaller greatest departure. */
static void grade_limit(const Road *road, const Trace *trace, float *height_m, float *spare_m) {
    for (int i = 0; i < trace->count; i++) {
        spare_m[i] = height_m[i];
    }
    sweep(road, trace, cut_only, height_m);
    sweep(road, trace, filled_only, spare_m);
    for (int i = 0; i < trace->count; i++) {
        height_m[i] = 0.5f * (height_m[i] + spare_m[i]);
    }
}

/* Holds the profile where the heights given can be reached from it, on one side. */
static void heights_meet(const Road *road, const Trace *trace, bool from_above, float *height_m,
                         float *bound_m) {
    for (int i = 0; i < trace->count; i++) {
        const float given_m = trace->stations[i].height_m;
        bound_m[i] = !isnan(given_m) ? given_m : from_above ? NO_CURVE_M : -NO_CURVE_M;
    }
    sweep(road, trace, from_above ? cut_only : filled_only, bound_m);
    for (int i = 0; i < trace->count; i++) {
        height_m[i] = from_above ? minf(height_m[i], bound_m[i]) : maxf(height_m[i], bound_m[i]);
    }
}

/* Each step after the limit keeps within it, since a mean, a least and a greatest of such profiles
 * do. The second smoothing rounds the crests and dips that the limit made. */
static void grade(const void *params, const Trace *trace, float *height_m) {
    const Road *road = params;
    float *spare_m = memory_new((size_t)trace->count, sizeof(float));
    for (int round = 0; round < 2; round++) {
        sweep(road, trace, smoothed, height_m);
        grade_limit(road, trace, height_m, spare_m);
    }
    heights_meet(road, trace, false, height_m, spare_m);
    heights_meet(road, trace, true, height_m, spare_m);
    free(spare_m);
}

static void run(const Pass *pass) {
    const Road *road = pass->params;
    const float half_m = 0.5f * road->width_m;
    const Section section = {.floor_m = {half_m, half_m},
                             .edge_m = {half_m, half_m},
                             .cut_slope = slope_of_degrees(road->cut_deg),
                             .fill_slope = slope_of_degrees(road->fill_deg),
                             .irregularity = CUTTING_IRREGULARITY};
    corridor_build(pass, &(Design){.grade = grade, .section = section});
}

const LayerType ROAD_LAYER = {
    .name = "road",
    .help = "Cuts and fills a level road along a curve, no steeper than a grade.",
    .example = "{ 'type': 'road', 'curve': [[-4000, -2000], [-1500, -2400], [500, -1200], "
               "[4000, -1500]], 'max_grade': 0.12 }",
    .params = PARAMS,
    .params_bytes = sizeof(Road),
    .uses_base = true,
    .check = curve_set_read,
    .run = run};
