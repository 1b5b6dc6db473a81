/* A projection onto pixels: the camera's, or the flat one of a shadow map. Valid as C and as
 * CUDA. */
#pragma once
#include "render/film/film_kernel.h"

/* Places on the screen are whole numbers of 1 / SUBPIXELS of a pixel. */
enum { SUBPIXEL_BITS = 12, SUBPIXELS = 1 << SUBPIXEL_BITS };

#define VIEWPORT_NEAR 1e-4

typedef struct {
    Vec3d origin;
    Basis axes;   /* to the right, down and forwards */
    double scale; /* pixels in a unit of length, at a depth of 1 */
    int width, height;
    int is_flat;
    int samples;
    double grain; /* the pixels that one sample stands for, across */
} Viewport;

typedef struct {
    int32_t x, y;
} Subpixel;

/* A step along it adds 1 to the depth. */
typedef struct {
    Vec3d from, along;
} Sightline;

INLINE Viewport viewport_of_camera(const Camera *camera, int samples, float grain) {
    const Viewport viewport = {{0, 0, 0},
                               {vec3_widened(camera->right),
                                vec3_widened(vec3_scale(camera->up, -1)),
                                vec3_widened(camera->forward)},
                               1 / (double)camera->pixel,
                               camera->width,
                               camera->height,
                               0,
                               samples,
                               (double)grain};
    return viewport;
}

/* To the right, down, and the depth. */
INLINE Vec3d viewport_into(const Viewport *viewport, Vec3d at) {
    return basis_into(&viewport->axes, vec3d_sub(at, viewport->origin));
}

/* The side of a pixel at that depth. */
INLINE double viewport_pixel(const Viewport *viewport, double depth) {
    return (viewport->is_flat ? 1 : depth) / viewport->scale;
}

/* It grows towards the eye, and on a plane it is linear across the screen. */
INLINE double viewport_nearness(const Viewport *viewport, double depth) {
    return viewport->is_flat ? -depth : 1 / maxd(depth, VIEWPORT_NEAR);
}

/* Through a point counted in pixels from the top left corner. */
INLINE Sightline viewport_sightline(const Viewport *viewport, double x, double y) {
    const double pixel = 1 / viewport->scale;
    const Vec3d aside =
        vec3d_step(vec3d_scale(viewport->axes.x, (x - 0.5 * viewport->width) * pixel),
                   viewport->axes.y, (y - 0.5 * viewport->height) * pixel);
    const Sightline flat = {vec3d_add(viewport->origin, aside), viewport->axes.z};
    const Sightline fanned = {viewport->origin, vec3d_add(viewport->axes.z, aside)};
    return viewport->is_flat ? flat : fanned;
}

/* Where a sample falls, from its pixel's corner. */
INLINE Subpixel viewport_sample(const Viewport *viewport, int sample) {
    Film film = ZEROED;
    film.samples = viewport->samples;
    const FilmPoint point = film_sample(&film, sample);
    const Subpixel offset = {floor_to_int(point.x * SUBPIXELS + 0.5f),
                             floor_to_int(point.y * SUBPIXELS + 0.5f)};
    return offset;
}

/* In pixels. */
INLINE double subpixel_place(int pixel, int32_t offset) {
    return pixel + offset * (1.0 / SUBPIXELS);
}

/* What a sample sees. The least glimpse is the nearest, and of equals the first primitive. */
#define GLIMPSE_NONE (~(uint64_t)0)

INLINE uint64_t glimpse_of(double nearness, int primitive) {
    return (uint64_t)~float_rank((float)nearness) << 32 | (uint32_t)primitive;
}

INLINE float glimpse_nearness(uint64_t glimpse) {
    return float_from_rank(~(uint32_t)(glimpse >> 32));
}

INLINE int glimpse_primitive(uint64_t glimpse) {
    return (int)(glimpse & 0x7fffffffu);
}
