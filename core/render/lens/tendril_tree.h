/* The forms of swaying vines in a tree of boxes, and the legs of rays against it. Valid as C and as
 * CUDA. */
#pragma once
#include "orbit/vines/tendril.h"
#include "volume/ray_search.h"

enum { TENDRIL_MOST_STEPS = 40 };

/* In depth-first order, so that a node's first child follows it. */
typedef struct __attribute__((aligned(16))) {
    Cuboid box;
    int32_t after;   /* the first node that is not under it */
    int32_t tendril; /* or -1 if it has children */
} TendrilNode;

typedef struct {
    const TendrilNode *nodes;
    const Tendril *tendrils;
    int count; /* of nodes */
} TendrilTree;

/* To the nearest form, or `most_m` if that is less. */
INLINE float tendrils_gap_m(TendrilTree tree, Vec3 at_m, float most_m) {
    float gap_m = most_m;
    int i = 0;
    while (i < tree.count) {
        const TendrilNode *node = &tree.nodes[i];
        const bool is_near = cuboid_beyond_m(&node->box, at_m) < gap_m;
        if (is_near && node->tendril >= 0) {
            gap_m = clampf(sprig_distance_m(&tree.tendrils[node->tendril].sprig, at_m), 0, gap_m);
        }
        i = is_near ? i + 1 : node->after;
    }
    return gap_m;
}

/* Steps by one form's distance through the ball that holds it, as a search does by the solid's.
 * Gives where it meets the form, or RAY_ENDLESS_M, and lowers the search's `clear`. */
INLINE float sprig_meet_m(const Sprig *sprig, const Leg *leg, Search *search) {
    const float ahead_m =
        clampf(vec3_dot(vec3_sub(sprig->center_m, leg->from_m), leg->along), 0, leg->length_m);
    const Vec3 tangent = leg_tangent(leg, ahead_m);
    const Vec3 apart_m = vec3_sub(sprig->center_m, leg_place(leg, ahead_m));
    Search there = *search;
    there.at_m = ahead_m + vec3_dot(apart_m, tangent);
    /* A leaf that has shrunk is not kept a pixel wide. */
    const float near_m = minf(search_near_m(&there, sprig->center_m), 0.5f * sprig->reach_m);
    const float reach_m =
        sprig->reach_m + maxf(near_m, search->cone * (search->before_m + there.at_m));
    const Vec3 miss_m = part_across(apart_m, tangent);
    const float half_m = sqrtf(maxf(reach_m * reach_m - vec3_dot(miss_m, miss_m), 0));
    const float end_m = minf(there.at_m + half_m, leg->length_m);
    there.at_m = maxf(there.at_m - half_m, search->at_m);
    bool has_met = false;
    for (int n = 0; n < TENDRIL_MOST_STEPS && there.at_m < end_m && !has_met; n++) {
        const float gap_m = sprig_distance_m(sprig, leg_place(leg, there.at_m));
        search_note_gap(&there, gap_m);
        has_met = gap_m < near_m;
        there.at_m += maxf(gap_m, 0);
    }
    search->clear = minf(search->clear, there.clear);
    return has_met ? there.at_m : RAY_ENDLESS_M;
}

typedef struct {
    int tendril; /* the first that is met, or -1 */
    float at_m;
} TendrilMeeting;

/* From the search's `at_m` on. Lowers its `clear` by the forms that the leg passes. */
INLINE TendrilMeeting tendrils_meet(TendrilTree tree, const Leg *leg, Search *search) {
    TendrilMeeting meeting = {-1, RAY_ENDLESS_M};
    if (!tree.count) {
        return meeting;
    }
    const float far_m = minf(cuboid_reach_m(tree.nodes->box, leg->from_m), leg->length_m);
    const float stray_m =
        far_m * far_m * (vec3_length(leg->bend) + far_m * vec3_length(leg->twist));
    const float margin_m =
        stray_m + NEAR_IN_WIDTHS * search->width_m +
        maxf(NEAR_IN_WIDTHS * search->spread, search->cone) * (search->before_m + far_m);
    const float length_m = leg->length_m + stray_m;
    int i = 0;
    while (i < tree.count) {
        const TendrilNode *node = &tree.nodes[i];
        const RaySpan span =
            cuboid_crossing(cuboid_grown(node->box, margin_m), leg->from_m, leg->along);
        const bool is_near = span.near_m <= minf(span.far_m, minf(length_m, meeting.at_m));
        if (is_near && node->tendril >= 0) {
            const float at_m = sprig_meet_m(&tree.tendrils[node->tendril].sprig, leg, search);
            meeting.tendril = at_m < meeting.at_m ? node->tendril : meeting.tendril;
            meeting.at_m = minf(at_m, meeting.at_m);
        }
        /* Any form will do for a shadow. */
        i = search->cone > 0 && meeting.tendril >= 0 ? tree.count : is_near ? i + 1 : node->after;
    }
    return meeting;
}
