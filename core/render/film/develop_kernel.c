/* Glare gives each octave of distance the same share of a point's light, as a lens's inverse-square
 * halo does. The tone curve is AgX (Sobotka) in Wrensch's short form: the primaries are drawn in,
 * so that bright colours bleach, and a sigmoid is laid over 16.5 stops. */
#include "render/film/develop_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"
#include "render/light.h"

#define AGX_DARKEST (-12.47393f)
#define AGX_STOPS 16.5f
#define AGX_GREY (10 / AGX_STOPS)
#define BRIGHTEST 1e12f

KERNEL_INLINE Vec3 pixel_at(Print print, int x, int y) {
    return print
        .pixels[clampi(y, 0, print.height - 1) * print.width + clampi(x, 0, print.width - 1)];
}

KERNEL_INLINE Vec3 pixels_weighed(Print print, int x, int y, const float across[4],
                                  const float down[4]) {
    Vec3 sum = vec3_all(0);
    UNROLL
    for (int n = 0; n < 16; n++) {
        sum = vec3_step(sum, pixel_at(print, x + n % 4, y + n / 4), across[n % 4] * down[n / 4]);
    }
    return sum;
}

RAGGED_KERNEL(glare_halve, 20) {
    const float binomial[4] = {0.125f, 0.375f, 0.375f, 0.125f};
    a->to.pixels[c.i] = pixels_weighed(a->from, 2 * c.x - 1, 2 * c.y - 1, binomial, binomial);
}

RAGGED_KERNEL(glare_spread, 20) {
    /* The cubic B-spline, a quarter of a pixel to either side. */
    const float splines[2][4] = {{0.0026f, 0.3151f, 0.612f, 0.0703f},
                                 {0.0703f, 0.612f, 0.3151f, 0.0026f}};
    const Vec3 wider = pixels_weighed(a->from, (c.x + 1) / 2 - 2, (c.y + 1) / 2 - 2,
                                      splines[c.x & 1], splines[c.y & 1]);
    a->to.pixels[c.i] = vec3_mix(wider, a->to.pixels[c.i], a->own);
}

RAGGED_KERNEL(develop_expose, 8) {
    Vec3 light = a->from.pixels[c.i];
    if (a->glare_share > 0) {
        const int x = (c.x + 1) / 2 - 1;
        const int y = (c.y + 1) / 2 - 1;
        const float u = c.x & 1 ? 0.25f : 0.75f;
        const Vec3 glare =
            vec3_mix(vec3_mix(pixel_at(a->glare, x, y), pixel_at(a->glare, x + 1, y), u),
                     vec3_mix(pixel_at(a->glare, x, y + 1), pixel_at(a->glare, x + 1, y + 1), u),
                     c.y & 1 ? 0.25f : 0.75f);
        light = vec3_mix(light, glare, a->glare_share);
    }
    a->to.pixels[c.i] = vec3_scale(light, a->gain);
}

KERNEL_INLINE float agx_curve(float light, float contrast) {
    const float stop = (math_log2(minf(light, BRIGHTEST)) - AGX_DARKEST) * (1 / AGX_STOPS);
    /* Contrast eases off towards both ends, so that they keep most of their room. */
    const float above = stop - AGX_GREY;
    const float x =
        saturate(stop + (contrast - 1) * above * saturate(1 - maxf(1.6f * above, -3 * above)));
    float sum = fmaf(x, 15.5f, -40.14f);
    sum = fmaf(x, sum, 31.96f);
    sum = fmaf(x, sum, -6.868f);
    sum = fmaf(x, sum, 0.4298f);
    sum = fmaf(x, sum, 0.1191f);
    return fmaf(x, sum, -0.00232f) * (1 / 0.99858f);
}

LIST_KERNEL(develop_tone) {
    float *values = a->values;
    const Vec3 seen = vec3(values[3 * i], values[3 * i + 1], values[3 * i + 2]);
    /* Rods see no red, and pictures show their grey as blue. Bright things keep their colour. */
    const float rods = vec3_dot(seen, vec3(0.05f, 0.55f, 0.4f));
    const Vec3 light = vec3_mix(seen, vec3_scale(vec3(0.6f, 0.95f, 1.7f), rods),
                                a->night / (1 + 2 * maxf(rods, 0)));
    const Vec3 toned =
        vec3(agx_curve(vec3_dot(light, vec3(0.842479f, 0.078434f, 0.079224f)), a->contrast),
             agx_curve(vec3_dot(light, vec3(0.042328f, 0.878469f, 0.079166f)), a->contrast),
             agx_curve(vec3_dot(light, vec3(0.042376f, 0.078434f, 0.879143f)), a->contrast));
    const Vec3 shown = vec3(vec3_dot(toned, vec3(1.196879f, -0.098021f, -0.099030f)),
                            vec3_dot(toned, vec3(-0.052897f, 1.151903f, -0.098961f)),
                            vec3_dot(toned, vec3(-0.052972f, -0.098043f, 1.151074f)));
    const Vec3 graded = vec3_mix(vec3_all(luminance_of(shown)), shown, a->saturation);
    values[3 * i] = saturate(graded.x);
    values[3 * i + 1] = saturate(graded.y);
    values[3 * i + 2] = saturate(graded.z);
}

KERNEL_INLINE float source_of(int at, int size, int from_size) {
    return ((float)at + 0.5f) * (float)from_size / (float)size;
}

KERNEL_INLINE int nearest_of(int at, int size, int from_size) {
    return (2 * at + 1) * from_size / (2 * size);
}

RAGGED_KERNEL(develop_enlarge, 10) {
    const Print from = a->from;
    if (a->sharp) {
        a->to.pixels[c.i] = pixel_at(from, nearest_of(c.x, a->to.width, from.width),
                                     nearest_of(c.y, a->to.height, from.height));
        return;
    }
    const float x = source_of(c.x, a->to.width, from.width) - 0.5f;
    const float y = source_of(c.y, a->to.height, from.height) - 0.5f;
    const int left = floor_to_int(x);
    const int top = floor_to_int(y);
    const float u = x - (float)left;
    a->to.pixels[c.i] =
        vec3_mix(vec3_mix(pixel_at(from, left, top), pixel_at(from, left + 1, top), u),
                 vec3_mix(pixel_at(from, left, top + 1), pixel_at(from, left + 1, top + 1), u),
                 y - (float)top);
}

/* Triangular dither of one level, which fades out at black and white. */
LIST_KERNEL(develop_round) {
    const float level = 255 * saturate(a->values[i]);
    const uint32_t hash = hash1(0, i);
    const float dither =
        (hash_unit(hash) - hash_unit(hash << 16)) * saturate(minf(level, 255 - level));
    a->levels[i] = (uint8_t)(int32_t)clampf(level + 0.5f + a->dither * dither, 0, 255);
}

RAGGED_KERNEL(develop_plane, 3) {
    const size_t pixel =
        (size_t)nearest_of(c.y, a->height, a->from_height) * (size_t)a->from_width +
        (size_t)nearest_of(c.x, a->width, a->from_width);
    a->plane[c.i] = a->values[pixel * (size_t)a->stride];
}
