/* display = x^c / (x^c + k) in each channel: a toe, a straight part of contrast c and a shoulder,
 * as on slide film. Then the sRGB curve, and triangular dither of one level. */
#include "render/film_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"

#define CONTRAST 1.45f
#define HALF_WHITE 0.38f /* k, which keeps 0.18 near 0.18 */
#define BRIGHTEST 1e6f

LIST_KERNEL(film_tone) {
    const float power = math_pow(clampf(a->light[i] * a->gain, 0, BRIGHTEST), CONTRAST);
    const float display = power / (power + HALF_WHITE);
    const float curved = 1.055f * math_pow(display, 1 / 2.4f) - 0.055f;
    const float encoded = display < 0.0031308f ? 12.92f * display : curved;
    const uint32_t hash = hash1(0, i);
    const float dither = hash_unit(hash) - hash_unit(hash << 16);
    a->picture[i] = (uint8_t)(int32_t)clampf(255 * encoded + 0.5f + dither, 0, 255);
}
