/* Beads in a tree of balls, and the legs of rays against it. Valid as C and as CUDA. */
#pragma once
#include "volume/ray_path.h"

/* In depth-first order, so that a node's first child follows it. */
typedef struct __attribute__((aligned(16))) {
    Vec3 center_m;
    float radius_m;
    Vec3 albedo;
    int32_t after; /* the first node that is not under it: the next, for a bead */
} BeadNode;

typedef struct {
    const BeadNode *nodes;
    int count;
} BeadTree;

typedef struct {
    int node;    /* of the first bead on the leg, or -1 */
    float at_m;  /* where it is met, or else the leg's length */
    float clear; /* the share of the cone that the beads beside the leg leave */
} BeadMeeting;

/* Of a disc of the radius `cone_m`, by a ball whose middle is `miss_m` from the disc's. */
INLINE float bead_cover(float radius_m, float miss_m, float cone_m) {
    const float size = minf(radius_m / cone_m, 1);
    return size * size *
           smoothstep(radius_m + cone_m, fabsf(radius_m - cone_m) - 1e-3f * radius_m, miss_m);
}

/* The cone is `cone_m` in radius at the leg's start, and gains `cone` each metre. A ray that starts
 * within a bead does not meet it. */
INLINE BeadMeeting beads_meet(BeadTree tree, const Leg *leg, float cone_m, float cone) {
    BeadMeeting meeting = {-1, leg->length_m, 1};
    const float bend = vec3_length(leg->bend);
    const float twist = vec3_length(leg->twist);
    int i = 0;
    while (i < tree.count) {
        const BeadNode *node = &tree.nodes[i];
        const Vec3 toward = vec3_sub(node->center_m, leg->from_m);
        const float ahead_m = clampf(vec3_dot(toward, leg->along), 0, leg->length_m);
        const float far_m = minf(1.1f * (ahead_m + node->radius_m), leg->length_m);
        const float reach_m =
            node->radius_m + cone_m + far_m * (cone + far_m * (bend + far_m * twist));
        const Vec3 aside = vec3_step(toward, leg->along, -ahead_m);
        const bool is_near = vec3_dot(aside, aside) <= reach_m * reach_m;
        if (is_near && node->after == i + 1) {
            const Vec3 tangent = vec3_unit(leg_tangent(leg, ahead_m));
            const Vec3 apart = vec3_sub(node->center_m, leg_place(leg, ahead_m));
            const float abreast_m = ahead_m + vec3_dot(apart, tangent);
            const float miss_m = vec3_length(part_across(apart, tangent));
            const float within_m2 = (node->radius_m - miss_m) * (node->radius_m + miss_m);
            const float entry_m = abreast_m - sqrtf(maxf(within_m2, 0));
            /* Legs overlap a little, so that no bead falls between two. */
            const float last_m = meeting.at_m + (meeting.node < 0 ? 0.1f * node->radius_m : 0);
            if (within_m2 > 0 && entry_m > 0 && entry_m < last_m) {
                meeting.node = i;
                meeting.at_m = entry_m;
            }
            if (cone > 0 && abreast_m > 0 && abreast_m <= leg->length_m) {
                meeting.clear *= 1 - bead_cover(node->radius_m, miss_m, cone_m + cone * abreast_m);
            }
        }
        i = is_near ? i + 1 : node->after;
    }
    return meeting;
}
