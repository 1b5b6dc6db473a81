/* Values that were worked out once for the cells of a cube map, as a smooth function of direction.
 * Each face has a rim of its neighbours' values, and near an edge the faces' splines are blended,
 * so neither the value nor its slope jumps there. Valid as C and as CUDA. */
#pragma once
#include "planet/cube.h"

enum { CUBE_FIELD_RIM = 3 };

/* The faces lie one under another, each `side` + 2 rims wide: a layout_of_cube with that border. */
typedef struct {
    float *values;
    int side;
} CubeField;

/* Its gradient is along the unit sphere, and so for each radius. */
typedef struct {
    double value;
    Vec3d slope;
} CubeValue;

/* The weights of four evenly spaced values, between the middle two, and of their slope. */
typedef struct {
    double value[4], slope[4];
} SplineWeights;

/* Catmull-Rom passes through the values. A B-spline is smoother, and stays within their range. */
INLINE SplineWeights spline_weights(double t, bool passes) {
    const double s = 1 - t;
    const SplineWeights through = {
        {-0.5 * t * s * s, 1 + t * t * (1.5 * t - 2.5), 1 + s * s * (1.5 * s - 2.5),
         -0.5 * s * t * t},
        {s * (1.5 * t - 0.5), t * (4.5 * t - 5), s * (5 - 4.5 * s), t * (0.5 - 1.5 * s)}};
    const SplineWeights within = {
        {s * s * s * (1.0 / 6), 2.0 / 3 + t * t * (0.5 * t - 1), 2.0 / 3 + s * s * (0.5 * s - 1),
         t * t * t * (1.0 / 6)},
        {-0.5 * s * s, t * (1.5 * t - 2), s * (2 - 1.5 * s), 0.5 * t * t}};
    return passes ? through : within;
}

/* `parts` are a direction's, along the face's axes. */
INLINE CubeValue cube_field_on_face(CubeField field, int face, Vec3d parts, bool passes) {
    const int pitch = field.side + 2 * CUBE_FIELD_RIM;
    const double per_out = 1 / parts.z;
    const double u = parts.x * per_out;
    const double v = parts.y * per_out;
    const double half = 0.5 * field.side;
    const double x = fmad(u, half, half + CUBE_FIELD_RIM - 0.5);
    const double y = fmad(v, half, half + CUBE_FIELD_RIM - 0.5);
    const SplineWeights across = spline_weights(x - (int)x, passes);
    const SplineWeights down = spline_weights(y - (int)y, passes);
    const float *row = field.values + ((face * pitch + (int)y - 1) * pitch + (int)x - 1);
    Vec3d sum = {0, 0, 0}; /* the slopes along u and v, and the value */
    UNROLL
    for (int j = 0; j < 4; j++) {
        double value = 0;
        double slope = 0;
        UNROLL
        for (int k = 0; k < 4; k++) {
            value = fmad(across.value[k], (double)row[j * pitch + k], value);
            slope = fmad(across.slope[k], (double)row[j * pitch + k], slope);
        }
        sum = vec3d(fmad(down.value[j], slope, sum.x), fmad(down.slope[j], value, sum.y),
                    fmad(down.value[j], value, sum.z));
    }
    const CubeValue result = {
        sum.z, cube_out_of(
                   face, vec3d_scale(vec3d(sum.x, sum.y, -u * sum.x - v * sum.y), half * per_out))};
    return result;
}

/* For a unit direction. It branches, so it is for scalar code. */
INLINE CubeValue cube_field_at(CubeField field, Vec3d direction, bool passes) {
    /* To pass through the outermost values too, the blend must end at their centres. */
    const double cell = (passes ? 1.0 : 2.0) / field.side;
    CubeValue sum = {0, {0, 0, 0}};
    double weights = 0;
    UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const double along = axis == 0 ? direction.x : axis == 1 ? direction.y : direction.z;
        const int face = 2 * axis + (along < 0);
        const Vec3d parts = cube_into(face, direction);
        if (maxd(fabs(parts.x), fabs(parts.y)) < (1 + cell) * parts.z) {
            const double pace = 0.5 / (cell * parts.z);
            const double weight = eased(fmad(parts.z - fabs(parts.x), pace, 0.5)) *
                                  eased(fmad(parts.z - fabs(parts.y), pace, 0.5));
            const CubeValue own = cube_field_on_face(field, face, parts, passes);
            sum.value = fmad(weight, own.value, sum.value);
            sum.slope = vec3d_step(sum.slope, own.slope, weight);
            weights += weight;
        }
    }
    const CubeValue mean = {sum.value / weights, vec3d_scale(sum.slope, 1 / weights)};
    return mean;
}
