/* Looks along a ray's legs for the first matter. Far from it the chart gives the steps, and near it
 * the shapes do. Valid as C and as CUDA. */
#pragma once
#include "volume/ray_asking.h"
#include "volume/ray_path.h"

enum { SEARCH_MOST_SKIPS = 4000 };

/* With less of its cone clear, a shadow is whole. */
#define SEARCH_DARK 0.1f

/* The shapes take over so many cells from where the chart's doubt begins; or where something may be
 * thin, that share of the doubt. */
#define SEARCH_HANDOVER 0.04f
#define SEARCH_DOUBTFUL 0.3f

/* No matter is nearer, or not by much. */
INLINE float solid_gap_m(const RaySolid *solid, Vec3 at_m) {
    const Vec3 cells = node_box_locate(&solid->chart.box, at_m);
    if (node_box_covers(&solid->chart.box, cells)) {
        return ray_chart_free_m(&solid->chart, cells);
    }
    return solid->chart.gaps_m ? cuboid_gap_m(solid->bounds, at_m)
                               : sculpture_distance_m(&solid->sculpture, at_m);
}

/* Takes the long steps that the chart holds ready. */
INLINE void search_stride(Search *search, const RayChart *chart, const Leg *leg, float end_m) {
    const float from_m = search->at_m;
    bool is_free = true;
    while (is_free) {
        const Vec3 cells = node_box_locate(&chart->box, leg_place(leg, search->at_m));
        const float step_m =
            node_box_covers(&chart->box, cells) ? ray_chart_free_m(chart, cells) : 0;
        is_free = step_m > search->clear * search->cone * (search->before_m + search->at_m) &&
                  search->at_m + step_m > search->at_m;
        search->out_m = is_free ? search->at_m : search->out_m;
        search->at_m += is_free ? step_m : 0;
        is_free &= search->at_m <= end_m;
    }
    if (search->at_m > from_m) {
        search->out_gap_m = 0;
        search->is_buried = false;
    }
}

/* Takes a step if the chart or the bounds allow one. */
INLINE Approach search_skip(Search *search, const RaySolid *solid, const Leg *leg) {
    const RayChart *chart = &solid->chart;
    Approach approach = {leg_place(leg, search->at_m), 1,    0,
                         solid->sculpture.steepness,   true, false};
    const Vec3 cells = node_box_locate(&chart->box, approach.at_m);
    float step_m = 0;
    if (node_box_covers(&chart->box, cells)) {
        const ChartReading reading = ray_chart_read(chart, cells);
        const float sure_m = reading.gap_m - reading.doubt_m;
        const float cone_m = search->cone * (search->before_m + search->at_m);
        const float stride_m = SEARCH_STRIDE * chart->box.cell_m;
        approach.descent = -brisk_dot(reading.gradient, leg_tangent(leg, search->at_m));
        approach.is_delicate = reading.doubt_m >= CHART_DELICATE * chart->box.cell_m;
        approach.bold_m = approach.is_delicate ? 0 : stride_m;
        approach.is_near =
            sure_m < maxf(SEARCH_HANDOVER * chart->box.cell_m,
                          approach.is_delicate ? SEARCH_DOUBTFUL * reading.doubt_m : 0) ||
            (sure_m < search->clear * cone_m && 4 * reading.doubt_m > cone_m);
        approach.steepness = chart_steepness(reading, approach.steepness);
        step_m = maxf(sure_m * brisk_inverse(approach.steepness),
                      minf(sure_m * brisk_inverse(maxf(approach.descent, 0.02f)), approach.bold_m));
        search_note_gap(search, approach.is_near ? RAY_ENDLESS_M : reading.gap_m);
    } else {
        step_m = cuboid_gap_m(solid->bounds, approach.at_m);
        approach.is_near = step_m <= 0;
        approach.bold_m = cuboid_gap_m(solid->forms, approach.at_m);
        step_m += chart->box.cell_m;
    }
    approach.is_near |= search->in_gap_m < 0 || search->has_ventured;
    search->was_far = !approach.is_near && step_m > chart->box.cell_m;
    if (!approach.is_near) {
        search->out_m = search->at_m;
        search->out_gap_m = 0;
        search->at_m += maxf(step_m, search_near_m(search, approach.at_m));
        search->is_buried = false;
        search->skips++;
    }
    return approach;
}

/* The stretch of a line within a box; `near` lies beyond `far` if there is none. */
typedef struct {
    float near_m, far_m;
} RaySpan;

INLINE RaySpan crossing_narrowed(RaySpan crossing, float low_m, float high_m, float along) {
    const float per = 1 / (fabsf(along) > 1e-7f ? along : 1e-7f);
    const RaySpan both = {maxf(crossing.near_m, minf(low_m * per, high_m * per)),
                          minf(crossing.far_m, maxf(low_m * per, high_m * per))};
    return both;
}

INLINE RaySpan cuboid_crossing(Cuboid box, Vec3 from_m, Vec3 along) {
    const Vec3 low = vec3_sub(box.low, from_m);
    const Vec3 high = vec3_sub(box.high, from_m);
    RaySpan crossing = {0, RAY_ENDLESS_M};
    crossing = crossing_narrowed(crossing, low.x, high.x, along.x);
    crossing = crossing_narrowed(crossing, low.y, high.y, along.y);
    return crossing_narrowed(crossing, low.z, high.z, along.z);
}

/* Up to `end_m`. Each loop has one way out, so that a GPU's rays ask the shapes together. */
INLINE void search_leg(Search *search, const RaySolid *solid, const Path *path, float end_m) {
    if (path->is_last) {
        const RaySpan crossing = cuboid_crossing(solid->bounds, path->leg.from_m, path->leg.along);
        if (crossing.near_m > maxf(search->at_m, 0)) {
            search->at_m = search->out_m = crossing.near_m;
            search->out_gap_m = 0;
            search->is_buried = false;
        }
        end_m = solid->sculpture.count ? minf(end_m, crossing.far_m) : -1;
    }
    while (!search->has_met && search->at_m <= end_m) {
        Approach approach = ZEROED;
        do {
            if (search->was_far) {
                search_stride(search, &solid->chart, &path->leg, end_m);
            }
            if (search->at_m <= end_m) {
                approach = search_skip(search, solid, &path->leg);
            }
        } while (!approach.is_near && search->at_m <= end_m && search->skips < SEARCH_MOST_SKIPS);
        if (approach.is_near) {
            search_ask(search, solid, approach, end_m);
        }
        search->has_met |= search->skips >= SEARCH_MOST_SKIPS || search->clear <= SEARCH_DARK;
    }
}

/* Counts from the start of the next leg. */
INLINE void search_carry(Search *search, float length_m) {
    search->before_m += length_m;
    search->at_m -= length_m;
    search->out_m -= length_m;
}
