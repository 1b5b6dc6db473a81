/* The film as kernels see it. */
#pragma once
#include "device/kernel.h"
#include "math/axes.h"
#include "render/surface.h"

typedef struct {
    Vec3 *light; /* the sum of each pixel's samples */
    /* Of each pixel's middle sample. The sky has no normal. */
    float *depths_m;
    Vec3 *normals;
    uint32_t *objects;
    int width, height, samples;
} Film;

typedef struct {
    float x, y;
} FilmPoint;

/* Spreads an even scatter from 0 to 1 into a filter with a flat top and tails that reach a little
 * into the next pixels. */
INLINE float film_filter(float even) {
    const float centred = even - 0.5f;
    return 0.5f + centred * (1 + 0.9f * centred * centred);
}

/* Where a sample falls within its pixel: a golden-ratio lattice, centred so that a lone sample is
 * in the middle. */
INLINE FilmPoint film_sample(const Film *film, int sample) {
    const float golden = 0.618033989f;
    const float turns = 0.5f + golden * ((float)sample - 0.5f * (float)(film->samples - 1));
    const FilmPoint point = {film_filter(((float)sample + 0.5f) / (float)film->samples),
                             film_filter(turns - floorf(turns))};
    return point;
}

INLINE Ray film_ray(const Film *film, const Batch *batch, const Camera *camera, Cell c) {
    const FilmPoint point = film_sample(film, batch->sample);
    return camera_ray(camera, (float)c.x + point.x, (float)(batch->first_row + c.y) + point.y);
}

INLINE void film_add(const Film *film, const Batch *batch, Cell c, Vec3 light) {
    Vec3 *sum = &film->light[batch->first_row * film->width + c.i];
    *sum = batch->sample > 0 ? vec3_add(*sum, light) : light;
}

/* In both, one item is one beam of the batch. */
typedef struct {
    Film film;
    Batch batch;
    Camera camera;
    float spread;
} film_cast_args;

typedef struct {
    Film film;
    Batch batch;
} film_record_args;

/* One item is one pixel. */
typedef struct {
    Vec3 *to;
    const Vec3 *from;
    Axes axes;
} film_turn_args;

extern const Kernel film_cast, film_record, film_turn;
