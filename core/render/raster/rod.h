/* Cords and pellets, as all that lies within a radius of a stretch of line. They are round at any
 * size, since each sample's line is met with the true shape. Valid as C and as CUDA. */
#pragma once
#include "render/raster/ensemble.h"

/* A cord that is thinner than this many pixels of a shadow map casts no shadow. */
#define ROD_LEAST_SHADING 0.25

typedef struct {
    Vec3d from, to;
    double radius;
    double least_pixels; /* across */
    bool is_drawn;
    bool is_speck; /* it is smaller than a pixel, and takes just one */
} Rod;

typedef struct {
    bool is_met;
    double depth;
    Vec3d center; /* of the ball that is met */
    double radius;
} RodHit;

/* Otherwise it is dust, or gone. */
INLINE bool pellet_is_ball(const Pellet *pellet, const Viewport *viewport, float least_pixels) {
    const double depth = viewport_into(viewport, pellet->at).z;
    return 2 * pellet->radius >=
           (double)least_pixels * viewport_pixel(viewport, maxd(depth, VIEWPORT_NEAR));
}

/* Of a primitive from the first cord on. */
INLINE Rod ensemble_rod(const Ensemble *ensemble, const Viewport *viewport, int primitive) {
    Rod rod = ZEROED;
    if (primitive >= ensemble->first_pellet) {
        const Pellet *pellet = &ensemble->pellets[primitive - ensemble->first_pellet];
        rod.from = rod.to = pellet->at;
        rod.radius = pellet->radius;
        rod.is_drawn = pellet_is_ball(pellet, viewport, ensemble->least_pixels);
        return rod;
    }
    const Cord *cord = &ensemble->cords[primitive - ensemble->first_cord];
    rod.from = vec3_widened(cord->from);
    rod.to = vec3_widened(cord->to);
    rod.radius = (double)cord->radius;
    rod.least_pixels = viewport->grain;
    const double pixel = viewport_pixel(viewport, viewport_into(viewport, rod.from).z);
    const double room = mind((double)MATH_SQRT2 * pixel - 2 * rod.radius, pixel);
    rod.is_drawn = 2 * rod.radius > (viewport->is_flat ? ROD_LEAST_SHADING * pixel : 0);
    rod.is_speck = room > 0 && vec3d_chord2(rod.from, rod.to) < room * room;
    return rod;
}

INLINE double rod_radius_at(const Rod *rod, const Viewport *viewport, Vec3d at) {
    return maxd(rod->radius,
                0.5 * rod->least_pixels * viewport_pixel(viewport, viewport_into(viewport, at).z));
}

/* It is met on the ball about the point of its axis that is beside where the line enters an endless
 * cylinder. From inside, it is not met. */
INLINE RodHit rod_hit(const Rod *rod, const Viewport *viewport, Sightline line) {
    const double per_depth = 1 / vec3d_length(line.along);
    const Vec3d ray = vec3d_scale(line.along, per_depth);
    const Vec3d span = vec3d_sub(rod->to, rod->from);
    const double length2 = vec3d_dot(span, span);
    RodHit hit = {false, 0, rod->from, rod_radius_at(rod, viewport, rod->from)};
    if (length2 > 0) {
        /* Seen along the line, it is a stretch in a plane. */
        const Vec3d start = vec3d_cross(vec3d_sub(rod->from, line.from), ray);
        const Vec3d run = vec3d_cross(span, ray);
        const double run2 = maxd(vec3d_dot(run, run), 1e-24 * length2);
        const double nearest = -vec3d_dot(start, run) / run2;
        const Vec3d miss = vec3d_step(start, run, nearest);
        hit.radius = rod_radius_at(rod, viewport, vec3d_step(rod->from, span, saturated(nearest)));
        const double inside = sqrt(maxd(hit.radius * hit.radius - vec3d_dot(miss, miss), 0));
        const double entry = nearest - inside * vec3d_dot(span, ray) / sqrt(run2 * length2);
        hit.center = vec3d_step(rod->from, span, saturated(entry));
    }
    const Vec3d toward = vec3d_sub(hit.center, line.from);
    const Vec3d aside = vec3d_cross(toward, ray);
    const double inside2 = hit.radius * hit.radius - vec3d_dot(aside, aside);
    /* Widening must not bring it through what lies just before it. */
    const double bulge = sqrt(maxd(inside2, 0)) * rod->radius / maxd(hit.radius, 1e-150);
    hit.depth = (vec3d_dot(toward, ray) - bulge) * per_depth;
    hit.is_met = inside2 >= 0 && (viewport->is_flat || hit.depth >= VIEWPORT_NEAR);
    return hit;
}

/* In pixels from the top left corner. */
typedef struct {
    double left, top, right, bottom;
} ScreenBox;

/* Where a tangent from the eye touches the screen, on the side of `sign`. */
INLINE double ball_limb(double aside, double depth, double radius, double sign) {
    const double squeeze = depth * depth - radius * radius;
    return (aside * depth + sign * radius * sqrt(aside * aside + squeeze)) / squeeze;
}

/* Of a ball that is placed as viewport_into gives it, and lies wholly before the eye. */
INLINE ScreenBox ball_box(const Viewport *viewport, Vec3d seen, double radius) {
    ScreenBox box = {seen.x - radius, seen.y - radius, seen.x + radius, seen.y + radius};
    if (!viewport->is_flat) {
        box.left = ball_limb(seen.x, seen.z, radius, -1);
        box.top = ball_limb(seen.y, seen.z, radius, -1);
        box.right = ball_limb(seen.x, seen.z, radius, 1);
        box.bottom = ball_limb(seen.y, seen.z, radius, 1);
    }
    const ScreenBox placed = {box.left * viewport->scale + 0.5 * viewport->width,
                              box.top * viewport->scale + 0.5 * viewport->height,
                              box.right * viewport->scale + 0.5 * viewport->width,
                              box.bottom * viewport->scale + 0.5 * viewport->height};
    return placed;
}

/* Narrows a range of t to where from + (to - from) × t >= 0. */
INLINE void range_narrow(double from, double to, double *low, double *high) {
    if (from < 0 && to < 0) {
        *low = 2;
    } else if (from < 0) {
        *low = maxd(*low, from / (from - to));
    } else if (to < 0) {
        *high = mind(*high, from / (from - to));
    }
}

/* Fills two boxes whose hull holds all that shows of it. False if nothing does. */
INLINE bool rod_boxes(const Rod *rod, const Viewport *viewport, ScreenBox boxes[2]) {
    const Vec3d from = viewport_into(viewport, rod->from);
    const Vec3d to = viewport_into(viewport, rod->to);
    double low = 0;
    double high = 1;
    for (int side = 0; side < 4 && !viewport->is_flat; side++) {
        const double slope =
            (0.5 * (side < 2 ? viewport->width : viewport->height) + rod->least_pixels + 2) /
            viewport->scale;
        const double sign = side & 1 ? 1 : -1;
        const double margin = rod->radius * (1 + slope);
        range_narrow(slope * from.z + sign * (side < 2 ? from.x : from.y) + margin,
                     slope * to.z + sign * (side < 2 ? to.x : to.y) + margin, &low, &high);
    }
    bool is_bounded = true;
    for (int k = 0; k < 2 && low <= high; k++) {
        const Vec3d end = vec3d_step(from, vec3d_sub(to, from), k ? high : low);
        const double radius =
            maxd(rod->radius, 0.5 * rod->least_pixels * viewport_pixel(viewport, end.z)) *
            (1 + 1e-5);
        is_bounded = is_bounded && (viewport->is_flat || end.z > 1.001 * radius + VIEWPORT_NEAR);
        if (is_bounded) {
            boxes[k] = ball_box(viewport, end, radius);
        }
    }
    if (!is_bounded) {
        const ScreenBox all = {-1, -1, viewport->width + 1.0, viewport->height + 1.0};
        boxes[0] = boxes[1] = all;
    }
    return low <= high && (viewport->is_flat || maxd(from.z, to.z) + rod->radius > VIEWPORT_NEAR);
}
