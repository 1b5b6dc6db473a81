/* What a ray may meet, and how far its search for that has got. Valid as C and as CUDA. */
#pragma once
#include "volume/ray_chart.h"
#include "volume/sculpture.h"

/* In widths of the beam: how near to matter it ends, and the blur with which it sees the shapes. */
#define NEAR_IN_WIDTHS 0.25f
#define BLUR_IN_WIDTHS 0.5f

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
    float weariness;       /* the widths by which each graze widens what counts as meeting matter */
    float cone;            /* the half-angle within which `clear` is measured, or 0 */
    float clear;           /* the least share of that which matter left free */
    float out_m,
        out_gap_m; /* the last place outside matter; the gap is 0 unless the shapes gave it */
    float in_m, in_gap_m; /* a place within it, if the gap is negative */
    float descent;        /* of the distance in each metre, up to the last asking */
    int asks, skips;
    int grazes;     /* askings within the chart at which something thin was nearest */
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

/* The longest step over smooth ground, in cells of the chart. */
#define SEARCH_STRIDE 0.9f

/* What is known of a place before the shapes are asked. */
typedef struct {
    Vec3 at_m;
    float descent; /* of the distance, in each metre along the ray */
    float bold_m; /* the longest step that cannot miss anything thin, if that is not the safe one */
    float steepness; /* of the distance there */
    bool is_near;
    bool is_delicate; /* the chart suspects something thin */
} Approach;
