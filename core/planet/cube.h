/* The cube round a planet, from which points are projected straight to its centre. Z is the north
 * pole, and X has latitude and longitude 0. Valid as C and as CUDA.
 *
 * Faces 0 to 5 look along +X, -X, +Y, -Y, +Z and -Z. Seen from outside, u runs right and v down,
 * each from -1 to 1. North is up on the first four, and the polar faces join face 0 upright. */
#pragma once
#include "math/precise.h"

enum { CUBE_FACES = 6, TILE_CELLS = 64, TILE_SAMPLES = TILE_CELLS + 1, TILE_DEEPEST_LEVEL = 23 };

/* A level has 2^level tiles along each side of a face, counted from its top left. */
typedef struct {
    int face, level, x, y;
} Tile;

/* A vector's parts along a face's u, its v and its outward axis. */
INLINE Vec3d cube_into(int face, Vec3d p) {
    const double sign = face & 1 ? -1 : 1;
    const int axis = face >> 1;
    return axis == 0   ? vec3d(sign * p.y, -p.z, sign * p.x)
           : axis == 1 ? vec3d(-sign * p.x, -p.z, sign * p.y)
                       : vec3d(p.y, sign * p.x, sign * p.z);
}

/* The vector that has such parts. No part is rounded, so faces agree where they meet. */
INLINE Vec3d cube_out_of(int face, Vec3d parts) {
    const double sign = face & 1 ? -1 : 1;
    const int axis = face >> 1;
    const Vec3d p = axis == 0   ? vec3d(sign * parts.z, sign * parts.x, -parts.y)
                    : axis == 1 ? vec3d(-sign * parts.x, sign * parts.z, -parts.y)
                                : vec3d(sign * parts.y, parts.x, sign * parts.z);
    return vec3d_add(p, vec3d(0, 0, 0)); /* leaves no -0 */
}

/* u and v may lie beyond the face. */
INLINE Vec3d cube_direction(int face, double u, double v) {
    return vec3d_unit(cube_out_of(face, vec3d(u, v, 1)));
}

INLINE int cube_face_of(Vec3d p) {
    const double x = fabs(p.x);
    const double y = fabs(p.y);
    const double z = fabs(p.z);
    return x >= y && x >= z ? p.x < 0 : y >= z ? 2 + (p.y < 0) : 4 + (p.z < 0);
}

/* The side of a cell in that unit direction, over its side in the middle of a face: the root of
 * their areas' ratio. It falls to 0.44 at a corner. */
INLINE double cube_shrinking(Vec3d direction) {
    const double most = maxd(maxd(fabs(direction.x), fabs(direction.y)), fabs(direction.z));
    return most * sqrt(most);
}

/* The gradient along the unit sphere of what changes at these rates with a face's u and v. */
INLINE Vec3d cube_gradient(int face, Vec3d direction, double by_u, double by_v) {
    const Vec3d parts = cube_into(face, direction);
    const double per_out = 1 / parts.z;
    const double outward = -(parts.x * by_u + parts.y * by_v) * per_out;
    return cube_out_of(face, vec3d_scale(vec3d(by_u, by_v, outward), per_out));
}

/* The cells along a face's side. */
INLINE double level_cells(int level) {
    return (double)TILE_CELLS * (double)(1 << level);
}

/* East, north and up at a place. At a pole they are those of its meridian. */
INLINE Basis basis_at(double latitude_deg, double longitude_deg) {
    const double rise = precise_sin(latitude_deg * PRECISE_DEGREE);
    const double out = precise_cos(latitude_deg * PRECISE_DEGREE);
    const double sine = precise_sin(longitude_deg * PRECISE_DEGREE);
    const double cosine = precise_cos(longitude_deg * PRECISE_DEGREE);
    const Basis basis = {
        {-sine, cosine, 0}, {-rise * cosine, -rise * sine, out}, {out * cosine, out * sine, rise}};
    return basis;
}
