/* How a beam sees a point of light. Valid as C and as CUDA.
 *
 * A point is drawn as a quadratic B-spline on the film's own lattice. Its values at whole steps add
 * up to 1 wherever it lies, and each sample of a film is such a lattice, so the point's light is
 * the same at any offset and with any number of samples. */
#pragma once
#include "math/axes.h"
#include "render/surface.h"

#define SPOT_REACH 2.13f /* from its middle to its corner, in steps */

typedef struct {
    Vec3 direction;
    Vec3 across, down; /* turn a small change of direction into steps of the lattice */
    float step;        /* in radians, at the most */
    float density;     /* square steps in a steradian, as stars count them */
} Gaze;

/* For a beam from a camera whose axes are right, up and forward. */
INLINE Gaze gaze_of_pixel(const Axes *camera, float pixel, Vec3 direction) {
    const Vec3 seen = axes_into(camera, direction);
    const float depth = 1 / maxf(seen.z, 1e-3f);
    const Gaze gaze = {direction,
                       vec3_scale(vec3_step(camera->x, camera->z, -seen.x * depth), depth / pixel),
                       vec3_scale(vec3_step(camera->y, camera->z, -seen.y * depth), depth / pixel),
                       pixel, 1 / (pixel * pixel)};
    return gaze;
}

/* For a beam that has left the lattice. */
INLINE Gaze gaze_of_cone(float step, Vec3 direction) {
    const Axes axes = axes_facing(direction, vec3(0, 0, 1));
    const Gaze gaze = {direction, vec3_scale(axes.x, 1 / step), vec3_scale(axes.y, 1 / step), step,
                       1 / (step * step)};
    return gaze;
}

INLINE Gaze gaze_into(const Axes *axes, Gaze gaze) {
    const Gaze turned = {axes_into(axes, gaze.direction), axes_into(axes, gaze.across),
                         axes_into(axes, gaze.down), gaze.step, gaze.density};
    return turned;
}

INLINE float spot_spline(float steps) {
    const float near = maxf(0.5f - fabsf(steps), 0);
    const float far = maxf(1.5f - fabsf(steps), 0);
    return 0.5f * far * far - 1.5f * near * near;
}

/* The luminance from one lux, which comes from `offset` beside the beam. */
INLINE float spot_luminance(const Gaze *gaze, Vec3 offset) {
    return spot_spline(vec3_dot(offset, gaze->across)) * spot_spline(vec3_dot(offset, gaze->down)) *
           vec3_length(vec3_cross(gaze->across, gaze->down));
}

/* A disc that is too small for the lattice to measure turns into a point. */
INLINE float spot_share(float radius, float step) {
    return smoothstep(1.8f * step, 0.9f * step, radius);
}

/* The share of a beam of that width that a disc covers, whose centre is `off` from the beam. */
INLINE float disc_cover(float radius, float off, float width) {
    return saturate(0.5f + (radius - off) / width) * minf(2 * radius / width, 1);
}
