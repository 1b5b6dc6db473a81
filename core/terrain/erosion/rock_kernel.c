/* A hardness h slows wear to 1 - h of its rate, so it divides the strength by √(1 - h). */
#include "terrain/erosion/rock_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"
#include "math/hash.h"

#define LEAST_SOFTNESS 1e-16f

LIST_KERNEL(bodies_shape) {
    const float softness = maxf(1 - a->bodies[i], LEAST_SOFTNESS);
    a->bodies[i] = math_exp2(clampf(a->noise[i], -1, 1)) / sqrtf(softness);
}

/* Each period of height holds one hard bed, of its own place, thickness and strength. */
LIST_KERNEL(beds_expose) {
    const float at = clampf(a->height_m[i] * a->per_bed_m, -1e6f, 1e6f);
    const float period = floorf(at);
    const uint32_t luck = hash1(a->seed, (int32_t)period);
    const float half = mix(0.12f, 0.26f, hash_unit(luck));
    const float middle = mix(0.33f, 0.67f, hash_unit(luck << 8));
    const float inside = smoothstep(0.06f, -0.06f, fabsf(at - period - middle) - half);
    const float hard = mix(1.2f, 2.6f, hash_unit(luck << 16));
    a->strength[i] = a->bodies[i] * math_exp2(a->contrast * mix(-0.5f, hard, inside));
}
