/* A line lies where a field meets a level, so a pixel is |value - level| / |gradient| from it. */
#include "draw/plot_kernel.h"

#include "device/dialect.h"

/* Widths and gaps are in pixels. */
#define CONTOUR_WIDTH 1.0f
#define CONTOUR_OPACITY 0.5f
#define CROWDED_GAP 2.0f
#define CLEAR_GAP 6.0f
#define OUTLINE_WIDTH 1.8f
#define HALO_WIDTH 4.2f

typedef struct {
    float value, rise; /* the second in a pixel, where it is steepest */
} Slant;

KERNEL_INLINE float plot_sample(const plot_paint_args *a, const float *plane, float x, float y) {
    const Grid grid = a->field.grid;
    return grid_sample(grid, plane, (x + 0.5f) * (float)grid.width / (float)a->width - 0.5f,
                       (y + 0.5f) * (float)grid.height / (float)a->height - 0.5f);
}

/* From the four corners of the pixel. Beyond the outer samples a field is level, so it stays in. */
KERNEL_INLINE Slant slant_at(const plot_paint_args *a, const float *plane, double factor, Cell c) {
    const float inset = (float)a->width / (float)a->field.grid.width;
    const float x = clampf((float)c.x, inset, (float)(a->width - 1) - inset);
    const float y = clampf((float)c.y, inset, (float)(a->height - 1) - inset);
    const float here = plot_sample(a, plane, x, y);
    const float across = (float)(factor * (double)(plot_sample(a, plane, x + 0.5f, y) - here)) * 2;
    const float down = (float)(factor * (double)(plot_sample(a, plane, x, y + 0.5f) - here)) * 2;
    const Slant slant = {(float)(factor * (double)here) + across * ((float)c.x - x) +
                             down * ((float)c.y - y),
                         length2(across, down)};
    return slant;
}

KERNEL_INLINE float line_cover(float off, float rise, float width) {
    return off < width * rise ? saturate(0.5f + 0.5f * width - off / rise) : 0;
}

/* Contours fade where they crowd. */
KERNEL_INLINE float contour_cover(const Shading *shading, Slant slant) {
    float nearest = 1e30f;
    float gap = 0;
    for (int k = 0; k < shading->level_count; k++) {
        const float off = fabsf(slant.value - shading->levels[k]);
        if (off < nearest) {
            nearest = off;
            gap = fabsf(shading->levels[k] - shading->levels[k ? k - 1 : 1]);
        }
    }
    const float cover = line_cover(nearest, slant.rise, CONTOUR_WIDTH);
    return cover > 0 ? cover * smoothstep(CROWDED_GAP, CLEAR_GAP, gap / slant.rise) : 0;
}

RAGGED_KERNEL(plot_paint, 150) {
    const Shading *shading = &a->shading;
    const Vec3 dark = vec3(0.09f, 0.1f, 0.13f);
    const Slant slant = slant_at(a, a->field.values, shading->factor, c);
    Vec3 color = color_scale_at(&shading->scale, axis_share(shading->axis, slant.value));
    const bool is_dim = vec3_dot(color, vec3(0.3f, 0.6f, 0.1f)) < 0.4f;
    color = vec3_mix(color, is_dim ? vec3_all(0.85f) : dark,
                     CONTOUR_OPACITY * contour_cover(shading, slant));
    if (a->field.outline) {
        const Slant edge = slant_at(a, a->field.outline, 1, c);
        color = vec3_mix(color, vec3_all(1),
                         0.85f * line_cover(fabsf(edge.value), edge.rise, HALO_WIDTH));
        color = vec3_mix(color, dark, line_cover(fabsf(edge.value), edge.rise, OUTLINE_WIDTH));
    }
    if (a->field.valid) {
        const Slant known = slant_at(a, a->field.valid, 1, c);
        const float hatch = (c.x + c.y) % 8 == 0 ? 0.7f : 0.88f;
        color = vec3_mix(vec3_all(hatch), color,
                         saturate(0.5f + (known.value - 0.5f) / maxf(known.rise, 0.01f)));
    }
    const Print print = a->part.print;
    print.pixels[(a->part.top + c.y) * print.width + a->part.left + c.x] = color;
}
