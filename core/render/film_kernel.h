/* The film as kernels see it. */
#pragma once
#include "device/kernel.h"
#include "math/vector.h"

typedef struct {
    Vec3 *light; /* the sum of each pixel's samples */
    int width, height, samples;
} Film;

typedef struct {
    int first_row, rows;
    int first_sample, samples;
} FilmPass;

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

/* One item is one channel of one pixel. */
typedef struct {
    uint8_t *picture;
    const float *light;
    float gain;
} film_tone_args;

extern const Kernel film_tone;
