/* Looks along a ray's legs for the first matter. Far from it, the chart gives the steps. Near it
 * the shapes do: safe steps where something may be thin (Hart 1996; Keinert 2014), and elsewhere
 * the secant's, which may go into the matter and are then taken back. Valid as C and as CUDA. */
#pragma once
#include "volume/ray_chart.h"
#include "volume/ray_path.h"
#include "volume/sculpture.h"

/* A ray that has asked the shapes so often is grazing matter, and has met it. */
enum { SEARCH_MOST_ASKS = 600, SEARCH_MOST_SKIPS = 4000, SEARCH_WEARIEST = 32 };

/* The longest step over smooth ground, in distances from it, and in cells of the chart. */
#define SEARCH_BOLDEST 8.0f
#define SEARCH_STRIDE 0.9f

/* And over very even ground, as a share of the way that it has come. */
#define SEARCH_EVEN_SHARE 0.05f

/* In widths of the beam: how near to matter it ends, and the blur with which it sees the shapes. */
#define NEAR_IN_WIDTHS 0.25f
#define BLUR_IN_WIDTHS 0.5f

/* With less of its cone clear, a shadow is whole. */
#define SEARCH_DARK 0.1f

/* The shapes take over so many cells from where the chart's doubt begins. */
#define SEARCH_HANDOVER 0.04f
#define SEARCH_DOUBTFUL 0.3f

/* A few steps of a float. */
#define SEARCH_GRAIN 4e-7f

/* What a ray may meet. */
typedef struct {
    Cuboid bounds; /* of all matter */
    Cuboid forms;  /* beyond the chart, only this may hold something thin */
    RayChart chart;
    Sculpture sculpture;
} RaySolid;

/* Lengths are along the present leg. */
typedef struct {
    float at_m;            /* the next place to look at, or that of the matter */
    float before_m;        /* the length of the earlier legs */
    float width_m, spread; /* of the beam: at its start, and more in each metre */
    float weariness; /* the widths by which each asking widens what counts as meeting matter */
    float cone;      /* the half-angle within which `clear` is measured, or 0 */
    float clear;     /* the least share of that which matter left free */
    float out_m,
        out_gap_m; /* the last place outside matter; the gap is 0 unless the shapes gave it */
    float in_m, in_gap_m; /* a place within it, if the gap is negative */
    float descent;        /* of the distance in each metre, up to the last asking */
    int asks, skips;
    bool is_buried; /* it passes through matter, until it first comes out */
    bool has_met;
    bool was_far;      /* from matter, at the last step */
    bool has_ventured; /* the last step holds only if the clear balls at its two ends overlap */
} Search;

INLINE Search search_new(float width_m, float spread) {
    Search search = ZEROED;
    search.width_m = width_m;
    search.spread = spread;
    search.clear = 1;
    search.was_far = true;
    return search;
}

INLINE float search_width_m(const Search *search) {
    return fmaf(search->spread, search->before_m + search->at_m, search->width_m);
}

/* How near to matter counts as meeting it. */
INLINE float search_near_m(const Search *search, Vec3 at_m) {
    const float size_m = fabsf(at_m.x) + fabsf(at_m.y) + fabsf(at_m.z) + fabsf(search->at_m);
    return fmaf(SEARCH_GRAIN, size_m, NEAR_IN_WIDTHS * search_width_m(search));
}

INLINE void search_note_gap(Search *search, float gap_m) {
    const float cone_m = search->cone * (search->before_m + search->at_m);
    if (gap_m < search->clear * cone_m && cone_m > 0) {
        search->clear = maxf(gap_m, 0) * brisk_inverse(cone_m);
    }
}

/* No matter is nearer, or not by much. */
INLINE float solid_gap_m(const RaySolid *solid, Vec3 at_m) {
    const Vec3 cells = node_box_locate(&solid->chart.box, at_m);
    if (node_box_covers(&solid->chart.box, cells)) {
        return ray_chart_free_m(&solid->chart, cells);
    }
    return solid->chart.gaps_m ? cuboid_gap_m(solid->bounds, at_m)
                               : sculpture_distance_m(&solid->sculpture, at_m);
}

/* What is known of a place before the shapes are asked. */
typedef struct {
    Vec3 at_m;
    float descent; /* of the distance, in each metre along the ray */
    float bold_m; /* the longest step that cannot miss anything thin, if that is not the safe one */
    float steepness; /* of the distance there */
    bool is_near;
} Approach;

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
    Approach approach = {leg_place(leg, search->at_m), 1, 0, solid->sculpture.steepness, true};
    const Vec3 cells = node_box_locate(&chart->box, approach.at_m);
    float step_m = 0;
    if (node_box_covers(&chart->box, cells)) {
        const ChartReading reading = ray_chart_read(chart, cells);
        const float sure_m = reading.gap_m - reading.doubt_m;
        const float cone_m = search->cone * (search->before_m + search->at_m);
        const float stride_m = SEARCH_STRIDE * chart->box.cell_m;
        approach.descent = -brisk_dot(reading.gradient, leg_tangent(leg, search->at_m));
        approach.bold_m = reading.doubt_m < CHART_DELICATE * chart->box.cell_m ? stride_m : 0;
        approach.is_near =
            sure_m < maxf(SEARCH_HANDOVER * chart->box.cell_m,
                          approach.bold_m > 0 ? 0 : SEARCH_DOUBTFUL * reading.doubt_m) ||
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

/* Asks the shapes, and takes a step or ends the search. */
INLINE void search_ask(Search *search, const RaySolid *solid, Approach approach, float end_m) {
    const float stride_m = SEARCH_STRIDE * solid->chart.box.cell_m;
    const Gaps gaps =
        sculpture_gaps(&solid->sculpture, approach.at_m, BLUR_IN_WIDTHS * search_width_m(search),
                       approach.bold_m < stride_m ? stride_m : 0);
    const float gap_m = gaps.distance_m;
    const float near_m = search_near_m(search, approach.at_m);
    const float ease = brisk_inverse(approach.steepness);
    const float safe_m = maxf(fabsf(gap_m), near_m) * ease;
    if (gaps.thin_m > fabsf(gap_m)) {
        approach.bold_m = maxf(approach.bold_m, gaps.thin_m * ease);
    }
    const float apart_m = search->at_m - search->out_m;
    const float descent = search->out_gap_m > 0 && apart_m > 0
                              ? (search->out_gap_m - gap_m) * brisk_inverse(apart_m)
                              : approach.descent;
    search->asks++;
    const float swerve = fabsf(descent - search->descent);
    search->descent = descent;
    search->is_buried &= gap_m < near_m && (search->out_gap_m <= 0 || descent <= 0) &&
                         search->asks < SEARCH_MOST_ASKS;
    if (search->is_buried) {
        search->out_m = search->at_m;
        search->out_gap_m = maxf(gap_m, 0);
        search->at_m += maxf(safe_m, 4 * near_m);
        return;
    }
    const bool is_shadowed = gap_m < 0 && search->cone > 0; /* by any matter, first or not */
    if (search->has_ventured && !is_shadowed &&
        apart_m * approach.steepness > search->out_gap_m + maxf(gap_m, 0)) {
        search->at_m = fmaf(search->out_gap_m, ease, search->out_m);
        search->has_ventured = false;
        return;
    }
    search->has_ventured = false;
    search_note_gap(search, gap_m);
    const float ahead_m = gap_m * brisk_inverse(maxf(descent, 1e-9f)); /* by the secant */
    const bool is_pinned = is_shadowed || (gap_m < 0 && apart_m < near_m);
    /* Once two secants agree, the third's end needs no asking. */
    const bool is_foreseen = approach.bold_m > 0 && search->out_gap_m > 0 && descent > 0.1f &&
                             fabsf(gap_m) < 6 * near_m &&
                             fabsf(gap_m) * swerve < 0.5f * near_m * descent;
    const float weary_m = descent > 0
                              ? search->weariness * (float)mini(search->asks, SEARCH_WEARIEST) *
                                    search_width_m(search)
                              : 0;
    if (fabsf(gap_m) < maxf(near_m, weary_m) || is_foreseen || is_pinned ||
        search->asks >= SEARCH_MOST_ASKS) {
        search->at_m += descent > 0.1f && gap_m < 6 * near_m ? maxf(ahead_m, -apart_m) : 0;
        search->has_met = true;
        return;
    }
    if (gap_m < 0) {
        search->in_m = search->at_m;
        search->in_gap_m = gap_m;
    } else {
        search->out_m = search->at_m;
        search->out_gap_m = gap_m;
    }
    if (search->in_gap_m < 0) {
        const float span_m = search->in_m - search->out_m;
        const float fall_m = search->out_gap_m > 0 ? search->out_gap_m - search->in_gap_m
                                                   : maxf(descent, 0.1f) * span_m;
        const float share = fmaf(search->in_gap_m, brisk_inverse(fall_m), 1);
        search->at_m = fmaf(span_m, clampf(share, 0.05f, 0.95f), search->out_m);
        search->has_met = span_m < near_m;
    } else {
        /* Over ground that has been even, as far as the horizon, the steps may keep doubling. */
        const float even_m =
            minf(minf(2 * apart_m, gap_m * brisk_inverse(SEARCH_BOLDEST * swerve + 1e-9f)),
                 SEARCH_EVEN_SHARE * (search->before_m + search->at_m));
        const float secant_m = minf(ahead_m, maxf(SEARCH_BOLDEST * gap_m, even_m));
        const float bold_m = maxf(safe_m, minf(secant_m, approach.bold_m));
        const float venture_m =
            1.8f * gap_m * brisk_inverse(approach.steepness + maxf(descent, -0.4f));
        search->has_ventured = venture_m > 1.15f * bold_m && search->at_m + venture_m < end_m;
        search->at_m += search->has_ventured ? venture_m : bold_m;
    }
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
