/* Colour = flat(albedo) × tint(level), where level = round(banded(direct) + Σ ambient lights). An
 * outline is the same colour at a low level. The weights are chosen by eye. */
#include "render/styles/retro_kernel.h"

#include "draw/color.h"
#include "render/marks.h"
#include "render/styles/flat_light.h"
#include "render/styles/mask_rule.h"

enum { HUES = 12 };

#define BANDS 3.0f      /* of direct light */
#define BAND_EDGE 0.06f /* the share of one over which it gives way to the next */
#define INK_GAP 0.012f  /* see MASK_GAP */
#define SCENERY (-1.0f)

KERNEL_INLINE float stepped(float value, float step) {
    return step * floorf(value / step + 0.5f);
}

/* One of a few lightnesses, hues and strengths, brighter than life. The hue of a grey is noise, and
 * that of water is drawn towards blue, so that neither breaks into patches. */
KERNEL_INLINE Vec3 flat_color(const Surface *surface) {
    const Vec3 lab = oklab_of_linear(surface->albedo);
    const float lightness = minf(0.45f + 0.66f * stepped(lab.x, 0.14f), 0.98f);
    const float purity = length2(lab.y, lab.z) / maxf(lab.x, 0.1f);
    const float hue_deg = math_atan2(lab.z, lab.y) / RADIANS_PER_DEGREE;
    if (surface->object == OBJECT_WATER && lab.y < 0) {
        return linear_of_oklab(lab.x < 0.36f ? oklab_polar(0.68f, 0.15f, 250)
                                             : oklab_polar(0.8f, 0.125f, 215));
    }
    if (purity < 0.05f) {
        return linear_of_oklab(oklab_polar(lightness, 0.015f, 70));
    }
    const float chroma = purity < 0.09f ? 0.07f : purity < 0.125f ? 0.1f : 0.145f;
    return linear_of_oklab(
        oklab_polar(lightness, chroma, stepped(hue_deg - 15, 360.0f / HUES) + 15));
}

KERNEL_INLINE float banded(float direct) {
    const float bands = fmaf(BANDS / 0.75f, direct, 0.5f);
    const float whole = floorf(bands);
    return 0.75f / BANDS * clampf(whole - 1 + saturate((bands - whole) / BAND_EDGE), 0, BANDS);
}

KERNEL_INLINE float level_of(float share, int levels) {
    return floorf(share * (float)(levels - 1) + 0.5f) / (float)(levels - 1);
}

/* The lowest levels are blue, and the highest warm. */
KERNEL_INLINE Vec3 level_tint(float level) {
    return color_decode(
        vec3_mix(vec3(0.2f, 0.24f, 0.52f), vec3(1, 1, 0.96f), level * (1.45f - 0.45f * level)));
}

/* A float holds three bytes exactly. */
KERNEL_INLINE float color_packed(Vec3 linear) {
    const Vec3 shown =
        color_encode(vec3(saturate(linear.x), saturate(linear.y), saturate(linear.z)));
    return (float)(floor_to_int(fmaf(shown.x, 255, 0.5f)) << 16 |
                   floor_to_int(fmaf(shown.y, 255, 0.5f)) << 8 |
                   floor_to_int(fmaf(shown.z, 255, 0.5f)));
}

KERNEL_INLINE Vec3 color_unpacked(float packed) {
    const int bytes = (int)packed;
    return color_decode(vec3_scale(
        vec3((float)(bytes >> 16), (float)(bytes >> 8 & 255), (float)(bytes & 255)), 1.0f / 255));
}

/* The film gets the flat colour, its level, and the level of its ink. */
RAGGED_KERNEL(retro_shade, 90) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    Vec3 cel;
    if (easel_is_scenery(easel, surface->object)) {
        const float height = scenery_height(easel, c);
        const Vec3 horizon = vec3_mix(easel->sky, vec3(0.9f, 0.95f, 1), 0.75f);
        const Vec3 sky = color_decode(vec3_mix(color_encode(horizon), color_encode(easel->sky),
                                               level_of(sqrtf(height), a->levels)));
        cel = vec3(color_packed(sky), SCENERY, SCENERY);
    } else {
        /* Haze would add colours, so distance only draws the levels together. */
        const float fade = 0.85f * easel_fade(easel, surface->distance_m, 1.2f);
        const float light = flat_light(easel, surface, banded(flat_direct(easel, surface)));
        const float level = level_of(mix(light, 0.7f, fade), a->levels);
        const float ink = surface->fetch <= FETCH_WISP ? level : level_of(0.7f * fade, a->levels);
        cel = vec3(color_packed(flat_color(surface)), level, ink);
    }
    film_add(&easel->film, &easel->batch, c, cel);
}

/* Near where an object ends, unless it is so thin there that it would be all ink. */
KERNEL_INLINE bool is_inked(const retro_paint_args *a, Cell c) {
    const Film *film = &a->film;
    const Hop four[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    bool inked = false;
    for (int k = 0; k < 4; k++) {
        const Hop hop = four[k];
        const int reach = 2 * a->ink_pixels;
        const int within = mask_index(film, c.x - reach * hop.x, c.y - reach * hop.y);
        for (int n = 0; n < a->ink_pixels && film->objects[within] == film->objects[c.i]; n++) {
            const int x = c.x + n * hop.x;
            const int y = c.y + n * hop.y;
            inked = inked || (film->objects[mask_index(film, x, y)] == film->objects[c.i] &&
                              mask_parts(film, x, y, hop, INK_GAP));
        }
    }
    return inked;
}

RAGGED_KERNEL(retro_paint, 60) {
    const Vec3 cel = a->film.light[c.i];
    const Vec3 color = color_unpacked(cel.x);
    const bool takes_ink = cel.z < cel.y && a->film.objects[c.i] != OBJECT_WATER;
    a->film.light[c.i] =
        cel.y == SCENERY ? color
                         : vec3_mul(color, level_tint(takes_ink && is_inked(a, c) ? cel.z : cel.y));
}
