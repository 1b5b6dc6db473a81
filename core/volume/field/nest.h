/* Lattices about the grid's middle, one within another, and their reading by B-splines. The first
 * is the solver's, and the others are ever coarser shells. Valid as C and as CUDA.
 *
 * A B-spline blurs by a multiple of ∇²u, which is nothing in empty space and a constant in uniform
 * matter. So it needs no filter first, and cannot ring at a surface. */
#pragma once
#include "volume/field/far_field.h"
#include "volume/field/lattice.h"

enum { SHELLS = 4, SHELL_SIDE = 32, SHELL_NODES = SHELL_SIDE * SHELL_SIDE * SHELL_SIDE };

typedef struct {
    NodeLattice lattice;
    float per_cell, middle; /* node = middle + per_cell × place */
    /* Along each axis it fades into the next from the first of these distances to the second. */
    float whole, end;
} Nest;

/* Returns the first of the four nodes. */
INLINE int nest_weights(const Nest *nest, double place, double weights[4], double slopes[4]) {
    const double node = (double)nest->middle + (double)nest->per_cell * place;
    const int below = (int)clampd(node, 1, nest->lattice.last - 2);
    const double t = node - below;
    const double s = 1 - t;
    weights[0] = s * s * s * (1.0 / 6);
    weights[1] = 2.0 / 3 - t * t * (1 - 0.5 * t);
    weights[2] = 2.0 / 3 - s * s * (1 - 0.5 * s);
    weights[3] = t * t * t * (1.0 / 6);
    slopes[0] = -0.5 * s * s;
    slopes[1] = t * (1.5 * t - 2);
    slopes[2] = s * (2 - 1.5 * s);
    slopes[3] = 0.5 * t * t;
    return below - 1;
}

/* The cubic spline and its exact gradient. */
INLINE PsiReading nest_read(const Nest *nest, const float *values, Vec3d at) {
    double weights[3][4];
    double slopes[3][4];
    const int x = nest_weights(nest, at.x, weights[0], slopes[0]);
    const int y = nest_weights(nest, at.y, weights[1], slopes[1]);
    const int z = nest_weights(nest, at.z, weights[2], slopes[2]);
    PsiReading sum = {0, {0, 0, 0}};
    UNROLL
    for (int i = 0; i < 4; i++) {
        Vec3d sheet = {0, 0, 0}; /* the value, and its slopes along y and z */
        UNROLL
        for (int j = 0; j < 4; j++) {
            double line = 0;
            double line_z = 0;
            UNROLL
            for (int k = 0; k < 4; k++) {
                const double value =
                    (double)values[lattice_index(nest->lattice, x + i, y + j, z + k)];
                line += weights[2][k] * value;
                line_z += slopes[2][k] * value;
            }
            sheet = vec3d_add(
                sheet, vec3d(weights[1][j] * line, slopes[1][j] * line, weights[1][j] * line_z));
        }
        sum.potential += weights[0][i] * sheet.x;
        sum.gradient =
            vec3d_add(sum.gradient, vec3d(slopes[0][i] * sheet.x, weights[0][i] * sheet.y,
                                          weights[0][i] * sheet.z));
    }
    sum.gradient = vec3d_scale(sum.gradient, (double)nest->per_cell);
    return sum;
}

/* The quadratic spline of three values, at `t` from 0 to 1 across the middle one's cell. */
INLINE float parabola_value(float before, float middle, float after, float t) {
    return fmaf(0.5f * t * t, after - middle,
                fmaf(-0.5f * (1 - t) * (1 - t), middle - before, middle));
}

INLINE float parabola_slope(float before, float middle, float after, float t) {
    return mix(middle - before, after - middle, t);
}

/* The quadratic spline's gradient, which is continuous, from 27 nodes. */
INLINE Vec3 nest_gradient(const Nest *nest, const float *values, Vec3 at) {
    const Vec3 node = vec3_step(vec3_all(nest->middle + 0.5f), at, nest->per_cell);
    const int x = (int)node.x;
    const int y = (int)node.y;
    const int z = (int)node.z;
    const Vec3 t = vec3(node.x - (float)x, node.y - (float)y, node.z - (float)z);
    Vec3 sheets[3]; /* the slopes along x and y, and the value */
    UNROLL
    for (int k = 0; k < 3; k++) {
        float lines[3];
        float slopes[3];
        UNROLL
        for (int j = 0; j < 3; j++) {
            const float *row = values + lattice_index(nest->lattice, x, y + j - 1, z + k - 1);
            lines[j] = parabola_value(row[-1], row[0], row[1], t.x);
            slopes[j] = parabola_slope(row[-1], row[0], row[1], t.x);
        }
        sheets[k] = vec3(parabola_value(slopes[0], slopes[1], slopes[2], t.y),
                         parabola_slope(lines[0], lines[1], lines[2], t.y),
                         parabola_value(lines[0], lines[1], lines[2], t.y));
    }
    return vec3_scale(vec3(parabola_value(sheets[0].x, sheets[1].x, sheets[2].x, t.z),
                           parabola_value(sheets[0].y, sheets[1].y, sheets[2].y, t.z),
                           parabola_slope(sheets[0].z, sheets[1].z, sheets[2].z, t.z)),
                      nest->per_cell);
}

/* How much of the field this nest gives there, and the gradient of that. */
INLINE PsiReading nest_share(const Nest *nest, Vec3d at) {
    const double places[] = {at.x, at.y, at.z};
    const double steepness = 1 / (double)(nest->end - nest->whole);
    double parts[3];
    double slopes[3];
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const double t = saturated(((double)nest->end - fabs(places[axis])) * steepness);
        parts[axis] = t * t * (3 - 2 * t);
        slopes[axis] = t * (1 - t) * (places[axis] < 0 ? 6 : -6) * steepness;
    }
    const PsiReading share = {parts[0] * parts[1] * parts[2],
                              {slopes[0] * parts[1] * parts[2], parts[0] * slopes[1] * parts[2],
                               parts[0] * parts[1] * slopes[2]}};
    return share;
}

/* The distance from the grid's middle along the axis where it is greatest. */
INLINE float nest_reach(Vec3 at) {
    return maxf(maxf(fabsf(at.x), fabsf(at.y)), fabsf(at.z));
}
