/* The displacement of a surface by octaves of noise. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/forms.h"
#include "volume/shapes/simplex.h"

enum { SWELLING_OCTAVES = 8 };

typedef enum { SWELLING_FBM, SWELLING_RIDGED, SWELLING_BILLOW, SWELLING_MOUNTAINS } SwellingKind;

/* It is whole within `reach_m`, the sum of its height and the finer ones', and then fades. */
typedef struct __attribute__((aligned(16))) {
    float per_wavelength, height_m;
    float reach_m, fade_per_m;
} SwellingOctave;

typedef struct {
    SwellingKind kind;
    int octaves;
    float slack_m; /* how far later layers may move the surface */
    float peak_m;  /* what the highest ground gains */
    SwellingOctave octave[SWELLING_OCTAVES];
    Datum datum; /* that mountains stand on */
} Swelling;

#define SWELLING_FOLD 1.5f
/* How much lower the fine octaves of mountains are in the lowlands. */
#define SWELLING_PLAINS 0.25f

INLINE float swelling_octave(SwellingKind kind, uint32_t seed, Vec3 at, int k) {
    const float plain = simplex_wobble(seed + (uint32_t)k * 0x632be5abu, at.x, at.y, at.z).value;
    const float crease = brisk_root(fmaf(plain, plain, 0.002f));
    const float ridge = maxf(fmaf(-SWELLING_FOLD, crease, SWELLING_FOLD * 0.23f), -1);
    const float sign = kind == SWELLING_BILLOW ? -1.0f : 1.0f;
    const int folded = kind == SWELLING_FBM ? SWELLING_OCTAVES : kind == SWELLING_MOUNTAINS;
    return k < folded ? plain : sign * ridge;
}

/* Where octaves are lower, they reach less far by as much. */
INLINE float swelling_weight(SwellingOctave octave, float off_m, float per_rugged, float blur_m) {
    const float beyond_m = fmaf(off_m, per_rugged, -octave.reach_m);
    return saturate(fmaf(-beyond_m, octave.fade_per_m, 1)) *
           blur_keeps(octave.per_wavelength, blur_m);
}

/* An octave that cannot bring the surface near fades out, and so have all finer ones. Wide vectors
 * make all octaves at the price of one, and other targets make each as it is needed. */
CPU_OUTLINE float swelling_distance_m(const Swelling *swelling, uint32_t seed, Vec3 at_m,
                                      float distance_m, float blur_m) {
    const SwellingKind kind = swelling->kind;
    const int octaves = swelling->octaves;
    const float slack_m = swelling->slack_m;
    SwellingOctave octave = swelling->octave[0];
    float weight = swelling_weight(octave, fabsf(distance_m) - slack_m, 1, blur_m);
    if (weight == 0) {
        return distance_m;
    }
    const bool has_mountains = kind == SWELLING_MOUNTAINS;
    at_m = has_mountains ? datum_foot_m(&swelling->datum, at_m) : at_m;
    float rugged = 1;
    float per_rugged = 1;
#if defined(FOR_AVX2)
    float values[SWELLING_OCTAVES];
#pragma omp simd
    for (int k = 0; k < SWELLING_OCTAVES; k++) {
        values[k] =
            swelling_octave(kind, seed, vec3_scale(at_m, swelling->octave[k].per_wavelength), k);
    }
#endif
    ROLLED
    for (int k = 0; weight > 0;) {
#if defined(FOR_AVX2)
        const float value = values[k];
#else
        const float value = swelling_octave(kind, seed, vec3_scale(at_m, octave.per_wavelength), k);
#endif
        distance_m = fmaf(-weight * rugged, octave.height_m * value, distance_m);
        if (has_mountains && k == 0) {
            const float high = saturate(2 * value - 0.1f);
            rugged = mix(SWELLING_PLAINS, 1, high * high * (3 - 2 * high));
            per_rugged = brisk_inverse(rugged);
            distance_m = fmaf(-weight * swelling->peak_m, high * high, distance_m);
        }
        if (++k == octaves) {
            break;
        }
        octave = swelling->octave[k];
        weight = swelling_weight(octave, fabsf(distance_m) - slack_m, per_rugged, blur_m);
    }
    return distance_m;
}
