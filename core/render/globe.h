/* The planet under a scene. World space is in metres east, north and up from a point at height 0,
 * so the planet's centre is one radius below the origin. Every formula works on heights, which
 * floats hold well, and never on the difference of two radii. Valid as C and as CUDA. */
#pragma once
#include "render/camera.h"

#define GLOBE_FLAT_M 1e12f /* a radius at which no curve shows */

/* A straight ray, by how it passes the planet. */
typedef struct {
    float radius_m; /* of the planet */
    float height_m; /* at its origin */
    float rise;     /* the cosine of its angle from the zenith there */
} Chord;

/* Distances along a ray. It is empty if near_m >= far_m. */
typedef struct {
    float near_m, far_m;
} Stretch;

/* The height h at which h (2 R + h) = excess. */
INLINE float globe_height_of(float radius_m, float excess_m2) {
    return excess_m2 / (sqrtf(maxf(radius_m * radius_m + excess_m2, 0)) + radius_m);
}

INLINE float globe_height(float radius_m, Vec3 at_m) {
    return globe_height_of(radius_m,
                           at_m.x * at_m.x + at_m.y * at_m.y + at_m.z * (2 * radius_m + at_m.z));
}

INLINE Vec3 globe_up(float radius_m, Vec3 at_m) {
    return vec3_unit(vec3(at_m.x, at_m.y, at_m.z + radius_m));
}

/* Tips a direction as the vertical is tipped between the origin and a place with this `up`. */
INLINE Vec3 globe_tip(Vec3 up, Vec3 v) {
    const Vec3 axis = vec3(-up.y, up.x, 0);
    const Vec3 turned = vec3_cross(axis, v);
    return vec3_step(vec3_add(v, turned), vec3_cross(axis, turned), 1 / maxf(1 + up.z, 1e-6f));
}

/* From map space, where z is the height above the curved datum, to world space. A place too far
 * out to be over the planet stays where it is. */
INLINE Vec3 globe_place(float radius_m, Vec3 map_m) {
    const float r = radius_m + map_m.z;
    const float out2 = map_m.x * map_m.x + map_m.y * map_m.y;
    const float drop_m = out2 < r * r ? out2 / (sqrtf(r * r - out2) + r) : 0;
    return vec3(map_m.x, map_m.y, map_m.z - drop_m);
}

/* How much of a ray from far out to skip, so that floats can place the air and the clouds on it.
 * The rest still starts above them. */
INLINE float globe_approach_m(float radius_m, Ray ray) {
    const float highest_in_radii = 5;
    return maxf(globe_height(radius_m, ray.origin_m) - highest_in_radii * radius_m, 0);
}

INLINE Chord chord_of(float radius_m, Ray ray) {
    const Chord chord = {radius_m, globe_height(radius_m, ray.origin_m),
                         vec3_dot(globe_up(radius_m, ray.origin_m), ray.direction)};
    return chord;
}

INLINE float chord_height(Chord chord, float distance_m) {
    const float r = chord.radius_m + chord.height_m;
    return globe_height_of(chord.radius_m, chord.height_m * (chord.radius_m + r) +
                                               distance_m * (2 * r * chord.rise + distance_m));
}

/* Where it is lowest, which may be behind its origin. */
INLINE float chord_lowest_m(Chord chord) {
    return -(chord.radius_m + chord.height_m) * chord.rise;
}

/* The part of its whole line that lies under a height. */
INLINE Stretch chord_under(Chord chord, float height_m) {
    const float middle_m = chord_lowest_m(chord);
    const float product =
        (chord.height_m - height_m) * (2 * chord.radius_m + chord.height_m + height_m);
    const float square = middle_m * middle_m - product;
    const float half_m = sqrtf(maxf(square, 0));
    const float outer_m = middle_m + (middle_m < 0 ? -half_m : half_m);
    const float inner_m = square > 0 ? product / outer_m : outer_m;
    const Stretch stretch = {minf(inner_m, outer_m), maxf(inner_m, outer_m)};
    return stretch;
}
