/* A shape covers a pixel by 1/2 less the distance from its edge to the pixel's centre. Inks are
 * mixed as they are encoded, which keeps dark and light lines of one width equally heavy. */
#include "draw/shapes_kernel.h"

#include "device/dialect.h"

KERNEL_INLINE Dot centre_of(PrintPart part, Cell c) {
    const Dot centre = {(float)(part.left + c.x) + 0.5f, (float)(part.top + c.y) + 0.5f};
    return centre;
}

KERNEL_INLINE Vec3 *pixel_of(const PrintPart *part, Cell c) {
    return part->print.pixels + ((part->top + c.y) * part->print.width + part->left + c.x);
}

/* Full cover reads nothing, so that a box can be the first thing on a print. */
KERNEL_INLINE void ink_lay(Vec3 *pixel, Vec3 color, float cover) {
    if (cover >= 1) {
        *pixel = color;
    } else if (cover > 0) {
        *pixel = vec3_mix(*pixel, color, cover);
    }
}

KERNEL_INLINE float dash_distance2(Dash dash, Dot at) {
    const float run_x = dash.to.x - dash.from.x;
    const float run_y = dash.to.y - dash.from.y;
    const float x = at.x - dash.from.x;
    const float y = at.y - dash.from.y;
    const float t = saturate((x * run_x + y * run_y) / maxf(run_x * run_x + run_y * run_y, 1e-12f));
    return (x - t * run_x) * (x - t * run_x) + (y - t * run_y) * (y - t * run_y);
}

/* A line under a pixel wide is drawn a pixel wide, and fainter. */
RAGGED_KERNEL(shape_stroke, 200) {
    const Strokes *strokes = &a->strokes;
    const Dot at = centre_of(a->part, c);
    float least2 = 1e30f;
    for (int k = 0; k < strokes->count; k++) {
        least2 = minf(least2, dash_distance2(strokes->dashes[k], at));
    }
    const float cover =
        saturate(0.5f + 0.5f * maxf(strokes->width, 1) - sqrtf(least2)) * minf(strokes->width, 1);
    ink_lay(pixel_of(&a->part, c), strokes->ink.color, cover * strokes->ink.opacity);
}

RAGGED_KERNEL(shape_box, 8) {
    const Rect rect = a->rect;
    const Dot at = centre_of(a->part, c);
    const float x = maxf(rect.left - at.x, at.x - (rect.left + rect.width)) + a->radius;
    const float y = maxf(rect.top - at.y, at.y - (rect.top + rect.height)) + a->radius;
    const float outside = length2(maxf(x, 0), maxf(y, 0)) + minf(maxf(x, y), 0) - a->radius;
    ink_lay(pixel_of(&a->part, c), color_scale_at(&a->scale, (at.x - rect.left) / rect.width),
            saturate(0.5f - outside) * a->opacity);
}

RAGGED_KERNEL(shape_paste, 3) {
    const size_t from =
        (size_t)((a->part.top + c.y - a->top) * a->from.width + a->part.left + c.x - a->left);
    if (a->levels) {
        const uint8_t *rgb = a->levels + 3 * from;
        *pixel_of(&a->part, c) =
            vec3((float)rgb[0] / 255, (float)rgb[1] / 255, (float)rgb[2] / 255);
    } else {
        *pixel_of(&a->part, c) = a->from.pixels[from];
    }
}

LIST_KERNEL(shape_encode) {
    a->values[i] = srgb_of_linear(a->values[i]);
}
