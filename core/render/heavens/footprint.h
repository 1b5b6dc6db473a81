/* The patch of sky that a pixel covers once its beam has been turned. Valid as C and as CUDA.
 *
 * The directions of the beams beside it give the map from the film to the sky, which stretches a
 * pixel into an ellipse. A point that is drawn through the inverse of that map is a spot on the
 * film, and brighter by the magnification. Where an axis of the ellipse nears zero, on a critical
 * curve, the map is far from linear and the magnification has no bound; so no axis is taken to be
 * shorter than a share of a pixel. That gives each star such a size, and draws it as an arc. */
#pragma once
#include "device/kernel.h"
#include "render/heavens/spot.h"

/* In pixels. */
#define FOOTPRINT_SHORTEST 0.6f
#define FOOTPRINT_LONGEST 32.0f

INLINE bool sees_sky(const Batch *batch, int i) {
    return batch->beams[i].spread > 0 && batch->surfaces[i].distance_m >= SURFACE_NONE;
}

/* The change of direction from one beam to the next, `stride` on. False if neither of the two that
 * are there sees the sky. */
INLINE bool footprint_side(const Batch *batch, int i, int stride, bool has_last, bool has_next,
                           Vec3 *side) {
    const int last = has_last && sees_sky(batch, i - stride) ? i - stride : i;
    const int next = has_next && sees_sky(batch, i + stride) ? i + stride : i;
    *side = vec3_scale(vec3_sub(batch->beams[next].direction, batch->beams[last].direction),
                       last != i && next != i ? 0.5f : 1);
    return last != next;
}

/* For a beam that sees the sky, in a batch that has its `film_rows`. */
INLINE Gaze gaze_of_turned(const Batch *batch, Cell c, float pixel) {
    const Vec3 direction = batch->beams[c.i].direction;
    const int row = batch->first_row + c.y;
    Vec3 right;
    Vec3 down;
    const bool has_right = footprint_side(batch, c.i, 1, c.x > 0, c.x + 1 < batch->width, &right);
    const bool has_down =
        footprint_side(batch, c.i, batch->width, row > 0, row + 1 < batch->film_rows, &down);
    if (!has_right || !has_down) {
        return gaze_of_cone(pixel, direction);
    }
    /* In pixels, on a plane that touches the sky there, the ellipse has the matrix J Jᵀ. */
    const Axes plane = axes_facing(direction, vec3(0, 0, 1));
    const Vec3 u = axes_into(&plane, vec3_scale(right, 1 / pixel));
    const Vec3 v = axes_into(&plane, vec3_scale(down, 1 / pixel));
    const float mean = 0.5f * (u.x * u.x + v.x * v.x + u.y * u.y + v.y * v.y);
    const float skew = 0.5f * (u.x * u.x + v.x * v.x - u.y * u.y - v.y * v.y);
    const float shear = u.x * u.y + v.x * v.y;
    const float apart = length2(skew, shear);
    const Vec3 major = apart < 1e-6f ? vec3(1, 0, 0)
                       : skew >= 0   ? vec3_unit(vec3(apart + skew, shear, 0))
                                     : vec3_unit(vec3(shear, apart - skew, 0));
    const Vec3 minor = vec3(-major.y, major.x, 0);
    const float long_step =
        pixel * clampf(sqrtf(mean + apart), FOOTPRINT_SHORTEST, FOOTPRINT_LONGEST);
    const float short_step =
        pixel * clampf(sqrtf(maxf(mean - apart, 0)), FOOTPRINT_SHORTEST, FOOTPRINT_LONGEST);
    /* The long axis lies this way on the film, so that a spot is square to the film's lattice. */
    const Vec3 on_film = vec3(vec3_dot(u, major), vec3_dot(v, major), 0);
    const Vec3 lie = vec3_length(on_film) > 1e-6f ? vec3_unit(on_film) : vec3(1, 0, 0);
    const Vec3 along = vec3_scale(axes_out_of(&plane, major), 1 / long_step);
    const Vec3 aside =
        vec3_scale(axes_out_of(&plane, minor), (u.x * v.y < u.y * v.x ? -1.0f : 1.0f) / short_step);
    const Gaze gaze = {direction, vec3_step(vec3_scale(along, lie.x), aside, -lie.y),
                       vec3_step(vec3_scale(along, lie.y), aside, lie.x), long_step,
                       1 / (long_step * short_step)};
    return gaze;
}

/* The width of a gaze's step in a direction on the sky, in radians. */
INLINE float gaze_step_along(const Gaze *gaze, Vec3 way) {
    const float width = length2(vec3_dot(vec3_cross(gaze->across, gaze->direction), way),
                                vec3_dot(vec3_cross(gaze->down, gaze->direction), way)) /
                        gaze->density;
    return maxf(width, gaze->step / FOOTPRINT_LONGEST);
}
