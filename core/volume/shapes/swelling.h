/* The displacement of a surface by octaves of noise. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/forms.h"
#include "volume/shapes/simplex.h"

enum { SWELLING_OCTAVES = 8 };

typedef enum { SWELLING_FBM, SWELLING_RIDGED, SWELLING_BILLOW, SWELLING_MOUNTAINS } SwellingKind;

typedef struct {
    SwellingKind kind;
    int octaves;
    float slack_m; /* how far later layers may move the surface */
    float peak_m;  /* what the highest ground gains */
    Datum datum;   /* that mountains stand on */
    float per_wavelength[SWELLING_OCTAVES];
    float height_m[SWELLING_OCTAVES];
    /* An octave is whole within `reach_m`, the sum of its height and the finer ones', and fades. */
    float reach_m[SWELLING_OCTAVES];
    float fade_per_m[SWELLING_OCTAVES];
} Swelling;

#define SWELLING_FOLD 1.5f
/* How much lower the fine octaves of mountains are in the lowlands. */
#define SWELLING_PLAINS 0.25f

INLINE float swelling_octave(const Swelling *swelling, uint32_t seed, Vec3 at_m, int k) {
    const float per_m = swelling->per_wavelength[k];
    const float plain = simplex_wobble(seed + (uint32_t)k * 0x632be5abu, at_m.x * per_m,
                                       at_m.y * per_m, at_m.z * per_m)
                            .value;
    const float crease = sqrtf(fmaf(plain, plain, 0.002f));
    const float ridge = maxf(SWELLING_FOLD * (0.23f - crease), -1);
    const float sign = swelling->kind == SWELLING_BILLOW ? -1.0f : 1.0f;
    const int folded =
        swelling->kind == SWELLING_FBM ? SWELLING_OCTAVES : swelling->kind == SWELLING_MOUNTAINS;
    return k < folded ? plain : sign * ridge;
}

INLINE float swelling_weight(const Swelling *swelling, int k, float distance_m, float blur_m) {
    const float beyond_m = fabsf(distance_m) - swelling->slack_m - swelling->reach_m[k];
    return saturate(fmaf(-beyond_m, swelling->fade_per_m[k], 1)) *
           blur_keeps(swelling->per_wavelength[k], blur_m);
}

/* An octave that cannot bring the surface near fades out, and so have all finer ones. Wide vectors
 * make all octaves at the price of one, and other targets make each as it is needed. */
OUTLINE float swelling_distance_m(const Swelling *swelling, uint32_t seed, Vec3 at_m,
                                  float distance_m, float blur_m) {
    float weight = swelling_weight(swelling, 0, distance_m, blur_m);
    if (weight == 0) {
        return distance_m;
    }
    const bool has_mountains = swelling->kind == SWELLING_MOUNTAINS;
    at_m = has_mountains ? datum_foot_m(&swelling->datum, at_m) : at_m;
    float rugged = 1;
#if defined(FOR_AVX2)
    float values[SWELLING_OCTAVES];
#pragma omp simd
    for (int k = 0; k < SWELLING_OCTAVES; k++) {
        values[k] = swelling_octave(swelling, seed, at_m, k);
    }
#endif
    for (int k = 0; weight > 0;) {
#if defined(FOR_AVX2)
        const float value = values[k];
#else
        const float value = swelling_octave(swelling, seed, at_m, k);
#endif
        distance_m = fmaf(-weight * rugged, swelling->height_m[k] * value, distance_m);
        if (has_mountains && k == 0) {
            const float high = saturate(2 * value - 0.1f);
            rugged = mix(SWELLING_PLAINS, 1, high * high * (3 - 2 * high));
            distance_m = fmaf(-weight * swelling->peak_m, high * high, distance_m);
        }
        k++;
        weight = k < swelling->octaves ? swelling_weight(swelling, k, distance_m, blur_m) : 0;
    }
    return distance_m;
}
