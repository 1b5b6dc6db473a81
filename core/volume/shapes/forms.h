/* Signed distances to the simple forms, in their own axes. All but the ellipsoid's are exact, and
 * that one is never too great. Valid as C and as CUDA. */
#pragma once
#include "math/brisk.h"
#include "volume/piece.h"

INLINE float largest_part(Vec3 v) {
    return maxf(v.x, maxf(v.y, v.z));
}

INLINE float least_part(Vec3 v) {
    return minf(v.x, minf(v.y, v.z));
}

INLINE Vec3 part_sizes(Vec3 v) {
    return vec3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

/* How far a point is beyond a box's furthest face: negative within, and never more than the
 * distance to anything that the box holds. */
INLINE float cuboid_beyond_m(const Cuboid *box, Vec3 at_m) {
    return maxf(largest_part(vec3_sub(box->low, at_m)), largest_part(vec3_sub(at_m, box->high)));
}

/* To a corner of right angles, from the signed distances to its faces. */
INLINE float corner_distance_m(Vec3 past) {
    return vec3_length(vec3(maxf(past.x, 0), maxf(past.y, 0), maxf(past.z, 0))) +
           minf(largest_part(past), 0);
}

INLINE float box_distance_m(Vec3 at, Vec3 sides, float round_m) {
    return corner_distance_m(vec3_add(vec3_step(part_sizes(at), sides, -0.5f), vec3_all(round_m))) -
           round_m;
}

INLINE float ellipsoid_distance_m(Vec3 at, Vec3 radii) {
    return (vec3_length(vec3(at.x / radii.x, at.y / radii.y, at.z / radii.z)) - 1) *
           least_part(radii);
}

/* The hull of two balls, from a point `out` from their axis and `along` it. Its side leans by the
 * angle whose sine is the taper. Neither ball may hold the other. */
INLINE float round_cone_distance_m(float out, float along, float first_m, float last_m,
                                   float length_m) {
    const float sine = (first_m - last_m) / length_m;
    const float cosine = sqrtf(maxf(1 - sine * sine, 0));
    const float up_side = along * cosine - out * sine;
    return up_side < 0                   ? length2(out, along) - first_m
           : up_side > length_m * cosine ? length2(out, along - length_m) - last_m
                                         : out * cosine + along * sine - first_m;
}

/* The square of the distance to an edge from the origin, and whether the point is on its left. */
INLINE float edge_gap2(float x, float y, float edge_x, float edge_y, bool *is_left) {
    const float t = saturate((x * edge_x + y * edge_y) / (edge_x * edge_x + edge_y * edge_y));
    *is_left = *is_left && edge_x * y >= edge_y * x;
    return (x - t * edge_x) * (x - t * edge_x) + (y - t * edge_y) * (y - t * edge_y);
}

INLINE float slab_distance_m(Vec3 at, Vec3 corners, float half_m) {
    bool is_within = true;
    const float first = edge_gap2(at.x, at.y, corners.x, 0, &is_within);
    const float second =
        edge_gap2(at.x - corners.x, at.y, corners.y - corners.x, corners.z, &is_within);
    const float third =
        edge_gap2(at.x - corners.y, at.y - corners.z, -corners.y, -corners.z, &is_within);
    const float gap = sqrtf(minf(first, minf(second, third)));
    return corner_distance_m(vec3(is_within ? -gap : gap, fabsf(at.z) - half_m, -CUBOID_FAR));
}

/* Over a ball whose top is the origin. This form of the difference keeps its precision there. */
INLINE float body_height_m(Vec3 at_m, float radius_m) {
    return fmaf(2 * radius_m, at_m.z, brisk_dot(at_m, at_m)) *
           brisk_inverse(brisk_length(vec3(at_m.x, at_m.y, at_m.z + radius_m)) + radius_m);
}

/* What a round world's heights count from. */
typedef struct {
    Vec3 center_m;
    float radius_m;
    int is_body; /* its top is the origin */
} Datum;

INLINE float datum_height_m(const Datum *datum, Vec3 at_m) {
    return datum->is_body ? body_height_m(at_m, datum->radius_m)
                          : brisk_length(vec3_sub(at_m, datum->center_m)) - datum->radius_m;
}

/* The point of its surface that is under or over another. Deep down it sinks with that. */
INLINE Vec3 datum_foot_m(const Datum *datum, Vec3 at_m) {
    const float height_m = maxf(datum_height_m(datum, at_m), -0.1f * datum->radius_m);
    return brisk_step(at_m, vec3_sub(at_m, datum->center_m),
                      -height_m * brisk_inverse(datum->radius_m + height_m));
}
