/* A 3 × 3 matrix, by its rows. */
#pragma once
#include "math/precise.h"

typedef struct {
    Vec3d x, y, z;
} Rows;

static inline Vec3d rows_times(const Rows *m, Vec3d v) {
    return vec3d(vec3d_dot(m->x, v), vec3d_dot(m->y, v), vec3d_dot(m->z, v));
}

static inline Vec3d times_rows(Vec3d v, const Rows *m) {
    return vec3d_step(vec3d_step(vec3d_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline Rows rows_product(const Rows *a, const Rows *b, double factor) {
    return (Rows){times_rows(vec3d_scale(a->x, factor), b),
                  times_rows(vec3d_scale(a->y, factor), b),
                  times_rows(vec3d_scale(a->z, factor), b)};
}

/* diagonal × 1 + u vᵀ */
static inline Rows rows_outer(double diagonal, Vec3d u, Vec3d v) {
    return (Rows){vec3d_step(vec3d(diagonal, 0, 0), v, u.x),
                  vec3d_step(vec3d(0, diagonal, 0), v, u.y),
                  vec3d_step(vec3d(0, 0, diagonal), v, u.z)};
}

static inline Rows rows_step(const Rows *from, const Rows *along, double t) {
    return (Rows){vec3d_step(from->x, along->x, t), vec3d_step(from->y, along->y, t),
                  vec3d_step(from->z, along->z, t)};
}

/* Zero if there is none. */
static inline Rows rows_inverse(const Rows *m) {
    const Vec3d a = vec3d_cross(m->y, m->z);
    const Vec3d b = vec3d_cross(m->z, m->x);
    const Vec3d c = vec3d_cross(m->x, m->y);
    const double determinant = vec3d_dot(m->x, a);
    const double scale = fabs(determinant) > 1e-100 ? 1 / determinant : 0;
    return (Rows){vec3d_scale(vec3d(a.x, b.x, c.x), scale),
                  vec3d_scale(vec3d(a.y, b.y, c.y), scale),
                  vec3d_scale(vec3d(a.z, b.z, c.z), scale)};
}
