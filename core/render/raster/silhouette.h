/* Which samples a triangle covers. It is clipped to the near plane and to a guard band (Sutherland
 * and Hodgman 1974), and its corners are snapped to subpixels. Each edge's function (Pineda 1988)
 * is then solved, in whole numbers, for the first sample of a row that lies on it or to its right.
 * An edge owns its top end and not its bottom one. Together these are the top-left rule.
 *
 * All that is done to an edge depends on its two ends alone, in either order. So two triangles that
 * share it agree on it to the bit. Valid as C and as CUDA. */
#pragma once
#include "render/raster/viewport.h"

enum { CLIP_PLANES = 5, SILHOUETTE_MOST = 3 + CLIP_PLANES };

/* From the middle of the screen. An edge's function then needs 60 bits. */
#define GUARD_PIXELS 65536.0

typedef struct {
    Subpixel corners[SILHOUETTE_MOST];
    int count; /* 0 if none of it is left */
} Silhouette;

/* In pixels from the middle of the screen, x and y being times z. Below 0 is outside. */
INLINE double clip_margin(Vec3d corner, int plane) {
    const double across = plane <= 2 ? corner.x : corner.y;
    return plane == 0 ? corner.z - VIEWPORT_NEAR
                      : GUARD_PIXELS * corner.z + (plane & 1 ? across : -across);
}

INLINE Vec3d clip_crossing(Vec3d inside, Vec3d outside, int plane) {
    const double margin = clip_margin(inside, plane);
    Vec3d at = vec3d_step(inside, vec3d_sub(outside, inside),
                          margin / (margin - clip_margin(outside, plane)));
    at.z = maxd(at.z, VIEWPORT_NEAR);
    return at;
}

/* Returns how many corners are left. */
INLINE int clip_to_plane(Vec3d corners[SILHOUETTE_MOST], int count, int plane) {
    Vec3d kept[SILHOUETTE_MOST];
    int left = 0;
    for (int k = 0; k < count; k++) {
        const Vec3d from = corners[k];
        const Vec3d to = corners[k + 1 < count ? k + 1 : 0];
        const bool is_inside = clip_margin(from, plane) >= 0;
        if (is_inside && left < SILHOUETTE_MOST) {
            kept[left++] = from;
        }
        if (is_inside != (clip_margin(to, plane) >= 0) && left < SILHOUETTE_MOST) {
            kept[left++] = clip_crossing(is_inside ? from : to, is_inside ? to : from, plane);
        }
    }
    for (int k = 0; k < left; k++) {
        corners[k] = kept[k];
    }
    return left;
}

INLINE int32_t subpixel_snapped(double from_middle, int side) {
    const double pixels = clampd(from_middle, -2 * GUARD_PIXELS, 2 * GUARD_PIXELS) + 0.5 * side;
    return (int32_t)floor(pixels * SUBPIXELS + 0.5);
}

/* The corners are as viewport_into gives them. */
INLINE Silhouette silhouette_of(const Viewport *viewport, const Vec3d seen[3]) {
    Vec3d corners[SILHOUETTE_MOST];
    bool is_cut = false;
    for (int k = 0; k < 3; k++) {
        const Vec3d corner = vec3d(seen[k].x * viewport->scale, seen[k].y * viewport->scale,
                                   viewport->is_flat ? 1 : seen[k].z);
        corners[k] = corner;
        is_cut = is_cut || corner.z < VIEWPORT_NEAR ||
                 maxd(fabs(corner.x), fabs(corner.y)) > GUARD_PIXELS * corner.z;
    }
    Silhouette silhouette = ZEROED;
    silhouette.count = 3;
    ROLLED
    for (int plane = 0; is_cut && plane < CLIP_PLANES; plane++) {
        silhouette.count = clip_to_plane(corners, silhouette.count, plane);
    }
    for (int k = 0; k < silhouette.count; k++) {
        const double nearness = 1 / corners[k].z;
        silhouette.corners[k].x = subpixel_snapped(corners[k].x * nearness, viewport->width);
        silhouette.corners[k].y = subpixel_snapped(corners[k].y * nearness, viewport->height);
    }
    return silhouette;
}

/* The first pixel whose sample has (x - top.x) × rise - (y - top.y) × run >= 0. */
INLINE int edge_first_pixel(Subpixel top, Subpixel bottom, int32_t y, int32_t offset_x) {
    const int64_t rise = bottom.y - top.y;
    const int64_t lack = (int64_t)(y - top.y) * (bottom.x - top.x) + (top.x - offset_x) * rise;
    const int64_t step = rise * SUBPIXELS;
    /* Doubles divide faster, and are off by less than a pixel. */
    const int64_t guess = (int64_t)floor((double)lack / (double)step + 0.5);
    return (int)(guess + (guess * step < lack));
}

/* Fills the pixels at which a row enters and leaves it, in order, and returns how many. Snapping
 * can dent a clipped triangle, so there may be more than two. */
INLINE int silhouette_cross(const Silhouette *silhouette, int row, Subpixel offset,
                            int crossings[SILHOUETTE_MOST]) {
    const int32_t y = row * SUBPIXELS + offset.y;
    int count = 0;
    for (int k = 0; k < silhouette->count; k++) {
        const Subpixel from = silhouette->corners[k];
        const Subpixel to = silhouette->corners[k + 1 < silhouette->count ? k + 1 : 0];
        if ((from.y <= y) != (to.y <= y)) {
            const int x =
                edge_first_pixel(from.y <= y ? from : to, from.y <= y ? to : from, y, offset.x);
            int place = count++;
            for (; place > 0 && crossings[place - 1] > x; place--) {
                crossings[place] = crossings[place - 1];
            }
            crossings[place] = x;
        }
    }
    return count;
}
