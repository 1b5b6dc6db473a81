/* A tableau as kernels see it: one run of numbered primitives. Valid as C and as CUDA. */
#pragma once
#include "render/raster/stock_view.h"
#include "render/raster/tableau.h"
#include "render/raster/viewport.h"

/* A figurine at one level of detail. */
typedef struct {
    Figurine figurine;
    int first_primitive, first_triangle;
} Posed;

/* The figurines' triangles come first, then cords and pellets. */
typedef struct {
    StockView stock;
    const Posed *posed;
    const Cord *cords;
    const Pellet *pellets;
    int posed_count;
    int first_cord, first_pellet, count;
    float least_pixels;
} Ensemble;

/* A triangle in world space. */
typedef struct {
    Vec3d corners[3];
    const Posed *posed;
    const StockTriangle *triangle;
} Trigon;

INLINE const Posed *ensemble_posed(const Ensemble *ensemble, int primitive) {
    int low = 0;
    int high = ensemble->posed_count;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        const bool is_later = ensemble->posed[middle].first_primitive <= primitive;
        low = is_later ? middle : low;
        high = is_later ? high : middle;
    }
    return &ensemble->posed[low];
}

INLINE Vec3d figurine_place(const Figurine *figurine, Vec3d own) {
    return vec3d_step(figurine->at, basis_out_of(&figurine->axes, own), figurine->scale);
}

/* Of a primitive before the first cord. */
INLINE Trigon ensemble_trigon(const Ensemble *ensemble, int primitive) {
    Trigon trigon = ZEROED;
    trigon.posed = ensemble_posed(ensemble, primitive);
    trigon.triangle = ensemble->stock.triangles + trigon.posed->first_triangle +
                      (primitive - trigon.posed->first_primitive);
    for (int k = 0; k < 3; k++) {
        const Vec3 own = ensemble->stock.vertices[trigon.triangle->corners[k]].at;
        trigon.corners[k] = figurine_place(&trigon.posed->figurine, vec3_widened(own));
    }
    return trigon;
}

/* Twice its area long. */
INLINE Vec3d corners_normal(const Vec3d corners[3]) {
    return vec3d_cross(vec3d_sub(corners[1], corners[0]), vec3d_sub(corners[2], corners[0]));
}

/* The corners' weights where the line meets its plane. They come from the line and not from the
 * screen, so they are right in perspective, and however it was clipped. */
INLINE Vec3d trigon_weights(const Trigon *trigon, Sightline line) {
    const Vec3d second = vec3d_sub(trigon->corners[1], trigon->corners[0]);
    const Vec3d third = vec3d_sub(trigon->corners[2], trigon->corners[0]);
    const Vec3d swept = vec3d_cross(vec3d_sub(line.from, trigon->corners[0]), line.along);
    const double whole = vec3d_dot(second, vec3d_cross(line.along, third));
    const double share = fabs(whole) > 1e-200 ? 1 / whole : 0;
    const double y = clampd(vec3d_dot(third, swept) * share, -1e4, 1e4);
    const double z = clampd(-vec3d_dot(second, swept) * share, -1e4, 1e4);
    return vec3d(1 - y - z, y, z);
}

INLINE float footprint_step(Vec3d values, Vec3d from, Vec3d to) {
    return (float)clampd(vec3d_dot(values, vec3d_sub(to, from)), -1e6, 1e6);
}

/* Of a figurine's triangle, at a point in pixels. The more samples, the finer it is. */
INLINE Footprint trigon_footprint(const Trigon *trigon, const StockView *stock,
                                  const Viewport *viewport, double x, double y) {
    const StockVertex *first = &stock->vertices[trigon->triangle->corners[0]];
    const StockVertex *second = &stock->vertices[trigon->triangle->corners[1]];
    const StockVertex *third = &stock->vertices[trigon->triangle->corners[2]];
    const Vec3d us = vec3_widened(vec3(first->u, second->u, third->u));
    const Vec3d vs = vec3_widened(vec3(first->v, second->v, third->v));
    const double step = viewport->grain;
    const Vec3d own = trigon_weights(trigon, viewport_sightline(viewport, x, y));
    const Vec3d beside = trigon_weights(trigon, viewport_sightline(viewport, x + step, y));
    const Vec3d below = trigon_weights(trigon, viewport_sightline(viewport, x, y + step));
    const Footprint footprint = {vec3d_dot(us, own),
                                 vec3d_dot(vs, own),
                                 footprint_step(us, own, beside),
                                 footprint_step(vs, own, beside),
                                 footprint_step(us, own, below),
                                 footprint_step(vs, own, below)};
    return footprint;
}
