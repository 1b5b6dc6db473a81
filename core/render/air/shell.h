/* Air for a globe that is too small to hold it. The model keeps its own size and its tables, and
 * the globe's heights and angles are mapped into it:
 *
 *   height -> stretch × height        rise -> rise × (squash + (1 - squash) × rise^n)
 *
 * The second stands for the model's flatter horizon. It gives a sun that touches the globe's own
 * horizon the colours of a sunset, and still lets night come. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

#define SHELL_MODEL_HEIGHT_M 8e3f
#define SHELL_MODEL_RADIUS_M 6360e3f

/* The climb over which the air thins to 37%, in radii. It must hold hills and those who stand on
 * them, but from outside would then be a ball of fog. So it shrinks as the camera rises. */
#define SHELL_DEEP 0.3f
#define SHELL_THIN 0.017f

/* All zero for air that is its own size. */
typedef struct {
    float stretch;       /* for the light on surfaces, which does not depend on the camera */
    float sight_stretch; /* for the air that is seen */
    float squash;
    float outside; /* from 0 for a camera on the ground to 1 for one in space */
    float bend_m;  /* ψ times the distance from the centre */
} Shell;

INLINE Shell shell_round(float radius_m, float camera_height_m, float bend_m) {
    const float outside = smoothstep(0.1f, 0.75f, camera_height_m / (camera_height_m + radius_m));
    const float deep = maxf(SHELL_MODEL_HEIGHT_M / (SHELL_DEEP * radius_m), 1);
    const float thin = maxf(SHELL_MODEL_HEIGHT_M / (SHELL_THIN * radius_m), 1);
    const Shell shell = {deep, deep * math_pow(thin / deep, outside),
                         minf(math_pow(thin * radius_m / SHELL_MODEL_RADIUS_M, 0.75f), 1), outside,
                         clampf(bend_m, 0, 0.5f * radius_m)};
    return shell;
}

/* The cosine of a light's angle from the zenith, as the model is to take it. */
INLINE float shell_rise(const Shell *shell, float rise) {
    if (shell->stretch <= 0) {
        return rise;
    }
    const float square = rise * rise;
    return rise * mix(shell->squash, 1, rise > 0 ? sqrtf(rise) : square * square);
}
