/* Each pellet adds to the optical depth τ of nine pixels, by a quadratic B-spline, whose sum and
 * spread are the same wherever it lies. The dust then hides 1 - exp(-τ) of a pixel, and goes on
 * brightening with log τ, so that a cluster's core still has a shape. In a sharp style a pellet
 * has one pixel, and τ picks one of a few flat tones. */
#include "render/raster/dust_kernel.h"

#include "device/dialect.h"
#include "render/raster/rod.h"

enum { FLAME_PUFFS = 28 };

#define DUST_GRAINS 4096.0f
#define DUST_IN_SHADOW 0.04f
#define DUST_AT_NEW 0.45f /* of its light, when it is lit from behind */
#define DUST_CORE_GAIN 0.45f
#define FAINTEST_TONE 0.09f
#define DUST_HUES 8.0f /* steps of each primary */
#define FLAME_RADII 11.0f

KERNEL_INLINE float spline_weight(float apart) {
    const float beyond = maxf(1.5f - fabsf(apart), 0);
    return fabsf(apart) < 0.5f ? 0.75f - apart * apart : 0.5f * beyond * beyond;
}

KERNEL_INLINE uint32_t grains_of(float depth) {
    return (uint32_t)floor_to_int(maxf(depth, 0) * DUST_GRAINS + 0.5f);
}

SCATTER_KERNEL(dust_scatter, 120) {
    const Viewport *viewport = &a->viewport;
    const Pellet *pellet = &a->pellets[i];
    const Vec3d at = pellet->at;
    const Vec3d seen = viewport_into(viewport, at);
    const double pixel = viewport_pixel(viewport, maxd(seen.z, VIEWPORT_NEAR));
    const double x = seen.x / pixel + 0.5 * (viewport->width - 1);
    const double y = seen.y / pixel + 0.5 * (viewport->height - 1);
    if (pellet->radius < 0 || seen.z < VIEWPORT_NEAR ||
        pellet_is_ball(pellet, viewport, a->least_pixels) || mind(x, y) < -2 ||
        x > viewport->width + 1 || y > viewport->height + 1) {
        return;
    }
    const float distance = (float)vec3d_length(at);
    const float radius = (float)(pellet->radius / pixel);
    const float area = maxf(pellet->dust, MATH_PI * radius * radius);
    const float full =
        0.5f - 0.5f * (float)vec3d_dot(vec3d_unit(at), vec3d_unit(vec3d_sub(a->light.at, at)));
    const float lit =
        mix(DUST_IN_SHADOW, 1, eclipsers_light(a->eclipsers, a->eclipser_count, &a->light, at));
    const Vec3 color = vec3_scale(pellet->color, lit * mix(DUST_AT_NEW, 1, full));
    for (int n = a->is_sharp ? 4 : 0; n < (a->is_sharp ? 5 : 9); n++) {
        const int column = (int)floor(x + 0.5) + n % 3 - 1;
        const int row = (int)floor(y + 0.5) + n / 3 - 1;
        const int index = row * viewport->width + column;
        if (mini(column, row) >= 0 && column < viewport->width && row < viewport->height &&
            distance < a->depths[index]) {
            const float share =
                spline_weight((float)(column - x)) * spline_weight((float)(row - y));
            const float depth = a->is_sharp ? area : area * share;
            atomic_add_32(&a->sums[index].red, grains_of(depth * color.x));
            atomic_add_32(&a->sums[index].green, grains_of(depth * color.y));
            atomic_add_32(&a->sums[index].blue, grains_of(depth * color.z));
            atomic_add_32(&a->sums[index].depth, grains_of(depth));
        }
    }
}

/* Each tone takes three times the depth of the one below, and the brightest is nearly white. */
KERNEL_INLINE Vec3 dust_flat(Vec3 color, float depth) {
    const float most = maxf(maxf(maxf(color.x, color.y), color.z), 1e-6f);
    const float tone = floorf(math_log2(depth * most / FAINTEST_TONE) * 0.63f);
    const Vec3 hue = vec3_scale(color, DUST_HUES / most);
    const Vec3 flat = vec3_scale(
        vec3(floorf(hue.x + 0.5f), floorf(hue.y + 0.5f), floorf(hue.z + 0.5f)), 1 / DUST_HUES);
    return tone >= 4 ? vec3_mix(flat, vec3_all(1), 0.7f)
                     : vec3_scale(flat, math_exp2(0.9f * (maxf(tone, -2) - 3)));
}

RAGGED_KERNEL(dust_blend, 10) {
    const DustSum sum = a->sums[c.i];
    const float depth = (float)sum.depth / DUST_GRAINS;
    const Vec3 colors = vec3((float)sum.red, (float)sum.green, (float)sum.blue);
    if (a->is_sharp && depth > FAINTEST_TONE) {
        a->film.light[c.i] =
            vec3_mul(dust_flat(vec3_scale(colors, 1 / (float)sum.depth), depth), a->white);
    } else if (!a->is_sharp && sum.depth) {
        const float gain =
            (1 + DUST_CORE_GAIN * math_log(1 + depth)) * (float)a->film.samples / (float)sum.depth;
        const Vec3 light = vec3_scale(colors, gain);
        a->film.light[c.i] =
            vec3_mix(vec3_mul(light, a->white), a->film.light[c.i], math_exp(-minf(depth, 60)));
    }
}

/* Of a Gaussian ball along a line that passes `miss` from its middle, blurred by the pixel. All is
 * in the flame's radii. */
KERNEL_INLINE float puff_seen(float size, float miss2, float blur, float behind) {
    const float spread = size * size + blur * blur;
    return size * size / spread * math_exp(-minf(miss2 / spread, 60)) *
           smoothstep(-size, size, behind);
}

/* A row of puffs: a narrow white core that pulses with its shocks, in a blue sheath that widens and
 * cools to violet. */
KERNEL_INLINE Vec3 flame_seen(const Flame *flame, Vec3d ray, double pixel, double depth) {
    const double radius = (double)flame->radius;
    const Vec3d start = vec3d_scale(vec3_widened(flame->at), 1 / radius);
    const Vec3d middle = vec3d_step(start, vec3_widened(flame->toward), 0.5 * (double)FLAME_RADII);
    const double blur = 0.6 * pixel * vec3d_length(middle);
    Vec3 light = vec3_all(0);
    if (blur > 1e6 || vec3d_length(vec3d_cross(middle, ray)) > (double)FLAME_RADII + 3 * blur) {
        return light;
    }
    ROLLED
    for (int n = 0; n < FLAME_PUFFS; n++) {
        const float even = ((float)n + 0.5f) / FLAME_PUFFS;
        const float along = even * (0.45f + 0.55f * even);
        const Vec3d at =
            vec3d_step(start, vec3_widened(flame->toward), (double)(FLAME_RADII * along));
        const Vec3d miss = vec3d_cross(at, ray);
        const float miss2 = (float)vec3d_dot(miss, miss);
        const float behind =
            vec3d_dot(at, ray) > 0 ? (float)clampd(depth / radius - vec3d_dot(at, ray), -9, 9) : -9;
        const float left = (1 - along) * (1 - along);
        const float shock = 0.7f + 0.3f * math_cos(42 * along);
        const float core = puff_seen(0.42f - 0.1f * along, miss2, (float)blur, behind);
        const float sheath = puff_seen(0.65f + 0.9f * along, miss2, (float)blur, behind);
        light = vec3_step(light, vec3(1, 0.9f, 0.8f), 1.5f * core * shock * left * left);
        light = vec3_step(light, vec3_mix(vec3(0.2f, 0.42f, 1), vec3(0.55f, 0.25f, 0.9f), along),
                          0.2f * sheath * left);
    }
    return light;
}

RAGGED_KERNEL(flames_burn, 30) {
    const Vec3d ray = vec3d_unit(viewport_sightline(&a->viewport, c.x + 0.5, c.y + 0.5).along);
    Vec3 light = vec3_all(0);
    for (int n = 0; n < a->count; n++) {
        light = vec3_add(light, flame_seen(&a->flames[n], ray, 1 / a->viewport.scale,
                                           (double)a->film.depths_m[c.i]));
    }
    const Vec3 white = vec3_scale(a->white, (float)a->film.samples);
    if (a->is_sharp && light.z > 0.22f) {
        a->film.light[c.i] = vec3_mul(white, light.x > 1.1f    ? vec3(1, 1, 0.9f)
                                             : light.z > 0.55f ? vec3(0.35f, 0.7f, 1)
                                                               : vec3(0.12f, 0.16f, 0.75f));
    } else if (!a->is_sharp && light.z > 0) {
        /* It hides a little, so that it shows before a white wall too. */
        a->film.light[c.i] =
            vec3_step(vec3_mul(light, white), a->film.light[c.i], math_exp(-minf(light.z, 60)));
    }
}
