/* The curve of IEC 61966-2-1, from arithmetic alone: libm's pow differs between systems. */
#include "io/srgb.h"

#include "math/elementary.h"

/* Enough to settle from a start at 1 for the smallest argument, which is near 0.008. */
enum { NEWTON_STEPS = 16 };

static double fifth_root(double x) {
    double root = 1;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        root = (4 * root + x / (root * root * root * root)) / 5;
    }
    return root;
}

static double light_of(double encoded) {
    if (encoded <= 0.04045) {
        return encoded / 12.92;
    }
    const double base = (encoded + 0.055) / 1.055;
    return base * base * fifth_root(base * base); /* base^2.4 */
}

void srgb_fill_table(SrgbTable *table) {
    for (int level = 0; level <= UINT8_MAX; level++) {
        table->least_light[level] = (float)light_of((level - 0.5) / UINT8_MAX);
    }
}

uint16_t srgb_encode_deep(float light) {
    const float encoded =
        light <= 0.0031308f ? 12.92f * light : 1.055f * math_pow(light, 1 / 2.4f) - 0.055f;
    return (uint16_t)(saturate(encoded) * UINT16_MAX + 0.5f);
}
