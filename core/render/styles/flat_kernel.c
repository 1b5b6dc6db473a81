/* Retro: colour = flat(albedo) × tint(level), where level = round(direct + Σ ambient lights).
 * Pixel: colour = palette[nearest pigment][tone], where the light picks one of three tones and the
 * mask's rule moves it. The weights are chosen by eye. */
#include "render/styles/flat_kernel.h"

#include "device/dialect.h"
#include "draw/color.h"

enum { AMBIENT_LIGHTS = 4, HUES = 12 };

RAGGED_KERNEL(flat_broaden, 2) {
    a->beams[c.i].spread *= a->factor;
}

KERNEL_INLINE float stepped(float value, float step) {
    return step * floorf(value / step + 0.5f);
}

/* One of a few lightnesses and hues, grey or plain or strong, and brighter than life. */
KERNEL_INLINE Vec3 flat_color(Vec3 albedo) {
    const Vec3 lab = oklab_of_linear(albedo);
    const float lightness = stepped(lab.x, 0.13f);
    const float purity = length2(lab.y, lab.z) / maxf(lab.x, 0.1f);
    const float hue = stepped(math_atan2(lab.z, lab.y) / RADIANS_PER_DEGREE - 15, 360.0f / HUES);
    const float chroma = purity < 0.06f ? 0 : purity < 0.2f ? 0.11f : 0.15f;
    return linear_of_oklab(oklab_polar(minf(0.36f + 0.72f * lightness, 0.98f), chroma, hue + 15));
}

/* From 0 to 1: the key, and lights from overhead, opposite the key and to each side of it. */
KERNEL_INLINE float flat_light(const Easel *easel, const Surface *surface) {
    const Vec3 key = easel->toward_key;
    const Vec3 level = vec3_unit(vec3(key.x, key.y, 0));
    const Vec3 towards[AMBIENT_LIGHTS] = {{0, 0, 1},
                                          {-0.9f * level.x, -0.9f * level.y, 0.44f},
                                          {0.9f * level.y, -0.9f * level.x, 0.44f},
                                          {-0.9f * level.y, 0.9f * level.x, 0.44f}};
    const float powers[AMBIENT_LIGHTS] = {0.16f, 0.1f, 0.12f, 0.04f};
    float ambient = 0;
    UNROLL
    for (int k = 0; k < AMBIENT_LIGHTS; k++) {
        ambient += powers[k] * maxf(vec3_dot(surface->normal, towards[k]), 0);
    }
    const float cosine = maxf(vec3_dot(surface->normal, key), 0);
    const float direct = surface->unshaded > 0.5f ? cosine * 0.56f / (0.45f + 0.55f * key.z) : 0;
    return saturate(easel->gain * (direct + ambient * saturate(surface->openness)));
}

KERNEL_INLINE float level_of(float share, int levels) {
    return floorf(share * (float)(levels - 1) + 0.5f) / (float)(levels - 1);
}

/* The lowest levels are blue, and the highest warm. */
KERNEL_INLINE Vec3 level_tint(float level) {
    return color_decode(
        vec3_mix(vec3(0.2f, 0.22f, 0.42f), vec3(1, 0.99f, 0.94f), level * (1.45f - 0.45f * level)));
}

RAGGED_KERNEL(retro_shade, 90) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    Vec3 light;
    if (surface->object == OBJECT_SKY) {
        const float height = easel_sky_height(easel, easel->batch.beams[c.i].direction);
        const Vec3 horizon = vec3_mix(easel->sky, vec3(0.9f, 0.95f, 1), 0.75f);
        light = color_decode(vec3_mix(color_encode(horizon), color_encode(easel->sky),
                                      level_of(sqrtf(height), a->levels)));
    } else {
        /* Haze would add colours, so distance only draws the levels together. */
        const float share = mix(flat_light(easel, surface), 0.6f,
                                0.75f * easel_fade(easel, surface->distance_m, 1.5f));
        light = vec3_mul(flat_color(surface->albedo), level_tint(level_of(share, a->levels)));
    }
    film_add(&easel->film, &easel->batch, c, light);
}

/* Hue counts for more than lightness. */
KERNEL_INLINE int pigment_nearest(const pixel_sort_args *a, Vec3 albedo, int first, int end) {
    const Vec3 lab = oklab_of_linear(albedo);
    int nearest = first;
    float least = 1e30f;
    for (int k = first; k < end; k++) {
        const Vec3 apart = vec3_mul(vec3_sub(lab, a->matches[k]), vec3(1, 3, 3));
        const float distance = vec3_dot(apart, apart);
        nearest = distance < least ? k : nearest;
        least = minf(distance, least);
    }
    return nearest;
}

RAGGED_KERNEL(pixel_sort, 80) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    /* Bands of the sky meet in a row or two of checks. */
    const float check = (c.x + c.y + easel->batch.first_row) & 1 ? 0.11f : -0.11f;
    const float height = easel_sky_height(easel, easel->batch.beams[c.i].direction);
    int pigment = PIGMENT_SKY;
    int tone = clampi(floor_to_int((1 - sqrtf(height)) * TONES + check), 0, TONES - 1);
    if (surface->object != OBJECT_SKY) {
        const float light = flat_light(easel, surface);
        const float remoteness = easel_remoteness(easel, surface->distance_m);
        const bool is_water = surface->object == OBJECT_WATER;
        tone = light < 0.3f ? TONE_SHADOW : light < 0.62f ? TONE_MIDDLE : TONE_LIT;
        pigment = is_water ? pigment_nearest(a, surface->albedo, PIGMENT_SHALLOWS, PIGMENT_SEA + 1)
                  : remoteness > 1.6f ? PIGMENT_FARTHEST
                  : remoteness > 0.6f ? PIGMENT_FAR
                                      : pigment_nearest(a, surface->albedo, 0, LAND_PIGMENTS);
        if (is_water) {
            const bool is_far = remoteness * (1 + check) > 1.2f;
            tone = is_far ? TONE_LIT : surface->unshaded > 0.5f ? TONE_MIDDLE : TONE_SHADOW;
        }
    }
    film_add(&easel->film, &easel->batch, c, vec3((float)(pigment * TONES + tone), 0, 0));
}

/* A pixel unlike its four neighbours joins the most of those on its own object. */
KERNEL_INLINE int code_tidied(const pixel_paint_args *a, Cell c) {
    const Film *film = &a->film;
    const int own = (int)a->sorted[c.i].x;
    int codes[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        const int near = mask_index(film, c.x + (k == 0) - (k == 1), c.y + (k == 2) - (k == 3));
        codes[k] = film->objects[near] == film->objects[c.i] ? (int)a->sorted[near].x : own;
    }
    int best = own;
    int most = 0;
    UNROLL
    for (int k = 0; k < 4; k++) {
        const int votes = (codes[k] == codes[0]) + (codes[k] == codes[1]) + (codes[k] == codes[2]) +
                          (codes[k] == codes[3]) + (codes[k] == own ? 4 : 0);
        best = votes > most ? codes[k] : best;
        most = maxi(votes, most);
    }
    return best;
}

RAGGED_KERNEL(pixel_paint, 60) {
    const uint32_t object = a->film.objects[c.i];
    const bool is_land = object != OBJECT_SKY && object != OBJECT_WATER;
    const int code = is_land ? code_tidied(a, c) : (int)a->sorted[c.i].x;
    const int fill = code % TONES;
    const Role role = object == OBJECT_SKY ? ROLE_FILL : mask_role(&a->film, c.x, c.y, a->sunward);
    const int tone = role == ROLE_OUTLINE ? TONE_OUTLINE
                     : role == ROLE_RIM   ? mini(fill + 2, TONE_RIM)
                     : role == ROLE_SHADE ? fill - 1
                                          : fill;
    a->film.light[c.i] = a->colors[code / TONES][tone];
}
