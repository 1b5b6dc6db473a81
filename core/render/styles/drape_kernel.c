/* colour = ink(chart) × shade, where shade is 1 on level ground in the open. It comes from a fan of
 * lights about the key, as on a hand-shaded map, and casts no shadows. Lines are drawn for each
 * pixel, from how fast their field changes across it, so they are sharp at any distance. Inks are
 * mixed as they are encoded, and are chosen by eye. */
#include "render/styles/drape_kernel.h"

#include "device/dialect.h"

typedef drape_map_args Args;

enum { FAN = 3, INDEX_EVERY = 5 };

#define SNOWY_M 0.5f

/* Above 0 where it is lighter than level ground, and down to -1. */
KERNEL_INLINE float light_at(const Args *a, Vec3 normal, float openness) {
    const Vec3 key = vec3_unit(vec3(a->easel.toward_key.x, a->easel.toward_key.y, 0));
    normal = vec3_unit(vec3(a->exaggeration * normal.x, a->exaggeration * normal.y, normal.z));
    const float along = vec3_dot(normal, key);
    const float aside = normal.x * key.y - normal.y * key.x;
    const float leans[FAN] = {along, 0.6f * along + 0.8f * aside, 0.6f * along - 0.8f * aside};
    const float powers[FAN] = {0.5f, 0.2f, 0.2f};
    float shade = 0.1f * normal.z;
    UNROLL
    for (int k = 0; k < FAN; k++) {
        shade += powers[k] * maxf(normal.z + leans[k], 0);
    }
    return a->shading * (shade * mix(0.65f, 1, saturate(openness)) - 1);
}

/* The chart ends in a line. Beyond it is blank paper with a ghost of the form, which fades out. */
KERNEL_INLINE Vec3 chart_framed(const Args *a, Cell c, Patch patch, Vec3 color, float light) {
    const Batch *batch = &a->easel.batch;
    const Grid grid = a->chart.grid;
    const Reading inset = reading_of(chart_inset(grid, patch.at), chart_inset(grid, patch.right),
                                     chart_inset(grid, patch.above));
    if (a->chart.valid) {
        color = vec3_mix(vec3_all(NO_DATA_GREY * (1 + 0.3f * light)), color,
                         reading_over(chart_read(grid, a->chart.valid, patch), 0.5f));
    }
    const Vec3 paper = color_encode(easel_backdrop(&a->easel, batch->beams[c.i].direction));
    const float ghost = 1 - easel_fade(&a->easel, batch->surfaces[c.i].distance_m, 0.7f);
    const Vec3 blank =
        vec3_mix(paper, vec3(0.42f, 0.44f, 0.5f), ghost * saturate(0.14f - 0.22f * light));
    color = vec3_mix(blank, color, reading_over(inset, 0));
    return vec3_mix(color, vec3(0.24f, 0.25f, 0.28f), 0.8f * reading_line(inset, 0, patch.pen));
}

KERNEL_INLINE float turn_nearest(float share, float to) {
    return share - floorf(share - to + 0.5f);
}

KERNEL_INLINE Vec3 map_color(const Args *a, ChartSpot spot) {
    const Chart *chart = &a->chart;
    Quad quad = chart_quad(chart->grid, chart->planes[0], spot);
    if (chart->planes[1]) {
        return color_encode(vec3(quad_blend(quad), chart_value(chart->grid, chart->planes[1], spot),
                                 chart_value(chart->grid, chart->planes[2], spot)));
    }
    if (!a->is_cyclic) {
        return color_scale_at(&a->scale, quad_blend(quad));
    }
    quad.ne = turn_nearest(quad.ne, quad.nw);
    quad.sw = turn_nearest(quad.sw, quad.nw);
    quad.se = turn_nearest(quad.se, quad.nw);
    return color_scale_at(&a->scale, turn_nearest(quad_blend(quad), 0.5f));
}

/* Adds a beam that meets neither ground nor water: the scenery, or the plain side of a block. False
 * for any other. */
KERNEL_INLINE bool off_chart_add(const Easel *easel, Cell c) {
    const Surface *surface = &easel->batch.surfaces[c.i];
    if (surface->object == OBJECT_GROUND || surface->object == OBJECT_WATER) {
        return false;
    }
    const float light = 0.75f + 0.35f * vec3_dot(surface->normal, easel->toward_key);
    film_add(&easel->film, &easel->batch, c,
             easel_is_scenery(easel, surface->object)
                 ? easel_scenery(easel, c.i)
                 : vec3_scale(vec3(0.47f, 0.42f, 0.36f), light * light));
    return true;
}

KERNEL_INLINE Vec3 map_lit(Vec3 color, float light) {
    return light < 0 ? vec3_scale(color, maxf(1 + 0.42f * light, 0))
                     : vec3_mix(color, vec3_all(1), 0.3f * light);
}

/* Each place is shaded as if it lay under the camera, and the globe darkens to its limb. */
RAGGED_KERNEL(drape_dyed, 60) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    if (off_chart_add(easel, c)) {
        return;
    }
    const Vec3 up = surface->ripple;
    const float light =
        light_at(a, globe_tip(vec3(-up.x, -up.y, up.z), surface->normal), surface->openness);
    film_add(&easel->film, &easel->batch, c,
             vec3_scale(color_decode(map_lit(color_encode(surface->albedo), light)),
                        mix(0.6f, 1, saturate(up.z))));
}

RAGGED_KERNEL(drape_map, 150) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    if (off_chart_add(easel, c)) {
        return;
    }
    const Grid grid = a->chart.grid;
    const Patch patch = chart_patch(&a->chart, easel, &easel->batch.beams[c.i], surface);
    const float light = light_at(a, surface->normal, surface->openness);
    Vec3 color = map_lit(map_color(a, patch.at), light);
    if (grid.sea.present) {
        const Reading height = chart_read(grid, a->chart.height_m, patch);
        color = vec3_mix(color, vec3(0.12f, 0.14f, 0.2f),
                         0.6f * reading_line(height, grid.sea.level_m, patch.pen));
    }
    film_add(&easel->film, &easel->batch, c, color_decode(chart_framed(a, c, patch, color, light)));
}

/* Lines that crowd together fade out. */
KERNEL_INLINE float contour_at(Reading height, float interval_m, float width) {
    const float level_m = interval_m * floorf(height.value / interval_m + 0.5f);
    return reading_line(height, level_m, width) *
           smoothstep(2, 6, interval_m / (height.change * maxf(width, 1)));
}

KERNEL_INLINE float contours_at(const Args *a, Reading height, float pen) {
    /* Ground that lies flat at a contour's own height is no line. */
    if (a->contour_m <= 0 || height.change < 1e-6f * a->contour_m) {
        return 0;
    }
    return maxf(0.36f * contour_at(height, a->contour_m, 0.75f * pen),
                0.6f * contour_at(height, INDEX_EVERY * a->contour_m, 1.15f * pen));
}

/* Shadows are blue and lights are yellow, and both are strongest on the heights. */
KERNEL_INLINE Vec3 relief_lit(Vec3 tint, float light, float share) {
    const float lit = light * mix(0.8f, 1.05f, saturate(share));
    return lit < 0 ? vec3_mix(tint, vec3_mul(tint, vec3(0.36f, 0.44f, 0.66f)), minf(-lit, 1))
                   : vec3_mix(tint, vec3(1, 0.98f, 0.86f), minf(1.3f * lit, 1));
}

/* Bicubic near by, where a line between the samples would show its corners. */
KERNEL_FUNCTION Reading smooth_read(Grid grid, const float *plane, Patch patch) {
    Reading reading = chart_read(grid, plane, patch);
    if (chart_inset(grid, patch.at) > 0) {
        reading.value = grid_sample(grid, plane, patch.at.x, patch.at.y);
    }
    return reading;
}

KERNEL_INLINE Vec3 relief_color(const Args *a, Patch patch, float light) {
    const Vec3 brown = vec3(0.47f, 0.31f, 0.17f);
    const Vec3 blue = vec3(0.2f, 0.52f, 0.78f);
    const Chart *chart = &a->chart;
    const Grid grid = chart->grid;
    const Reading height = smooth_read(grid, chart->height_m, patch);
    const float share = axis_share(a->axis, height.value);
    const float contours = contours_at(a, height, patch.pen);
    const float snowy = reading_over(chart_read(grid, chart->planes[RELIEF_SNOW], patch), SNOWY_M);
    Vec3 land = vec3_mix(color_scale_at(&a->scale, share), vec3(0.95f, 0.98f, 1), 0.9f * snowy);
    land = vec3_mix(relief_lit(land, light, share), vec3_mix(brown, blue, snowy), contours);
    if (chart_value(grid, chart->planes[RELIEF_RIVER], patch.at) > 0) {
        const Reading river = smooth_read(grid, chart->planes[RELIEF_RIVER], patch);
        const float sharp = saturate(0.5f + (river.value - 0.55f) / maxf(river.change, 0.3f));
        land = vec3_mix(land, blue,
                        (1 - snowy) * saturate(maxf(sharp, 1.1f * river.value)) *
                            smoothstep(0.05f, 0.3f, river.value));
    }
    const Reading depth = chart_read(grid, chart->planes[RELIEF_DEPTH], patch);
    const float deep = sqrtf(saturate(2 * depth.value / (a->axis.high - a->axis.low)));
    const Vec3 water = vec3_mix(vec3(0.76f, 0.89f, 0.95f), vec3(0.45f, 0.66f, 0.85f), deep);
    const Vec3 color =
        vec3_mix(land, vec3_mix(water, blue, 0.4f * contours), reading_over(depth, 0));
    return vec3_mix(color, blue, 0.85f * reading_line(depth, 0, patch.pen));
}

RAGGED_KERNEL(drape_relief, 300) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    if (off_chart_add(easel, c)) {
        return;
    }
    const Patch patch = chart_patch(&a->chart, easel, &easel->batch.beams[c.i], surface);
    const float light = light_at(a, surface->normal, surface->openness);
    const Vec3 color = vec3_mix(relief_color(a, patch, light), vec3(0.86f, 0.9f, 0.95f),
                                0.5f * easel_fade(easel, surface->distance_m, 0.8f));
    film_add(&easel->film, &easel->batch, c, color_decode(chart_framed(a, c, patch, color, light)));
}
