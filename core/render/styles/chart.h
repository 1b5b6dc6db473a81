/* A map that lies on the ground, as kernels see it. Valid as C and as CUDA. */
#pragma once
#include "grid/grid.h"
#include "render/globe.h"
#include "render/styles/easel.h"

enum { CHART_PLANES = 3 };

typedef struct {
    Grid grid;
    const float *height_m;
    const float *valid; /* under a half at no-data, or NULL */
    const float *planes[CHART_PLANES];
} Chart;

/* In cells, from the centre of the first. */
typedef struct {
    float x, y;
} ChartSpot;

/* Where a pixel falls on the chart, and where the next to its right and the next above it do. */
typedef struct {
    ChartSpot at, right, above;
    float pen; /* the width of a thin line, in pixels */
} Patch;

INLINE ChartSpot chart_spot(Grid grid, Vec3 at_m) {
    const float far = 1e6f;
    const ChartSpot spot = {
        clampf(0.5f * (float)(grid.width - 1) + at_m.x / grid.cell_x_m, -far, far),
        clampf(0.5f * (float)(grid.height - 1) - at_m.y / grid.cell_y_m, -far, far)};
    return spot;
}

/* The neighbours' rays are taken to the surface's own plane, unless they graze it. */
INLINE Patch chart_patch(const Chart *chart, const Easel *easel, const Beam *beam,
                         const Surface *surface) {
    const float pens_a_side = 1400;
    const Camera *camera = &easel->camera;
    const Vec3 at_m = ray_at(beam_ray(beam), surface->distance_m);
    const float pixel_m = camera->pixel * surface->distance_m;
    const float slant = maxf(-vec3_dot(beam->direction, surface->normal), 0.03f);
    const Vec3 right =
        vec3_step(camera->right, beam->direction, vec3_dot(camera->right, surface->normal) / slant);
    const Vec3 above =
        vec3_step(camera->up, beam->direction, vec3_dot(camera->up, surface->normal) / slant);
    const Patch patch = {chart_spot(chart->grid, at_m),
                         chart_spot(chart->grid, vec3_step(at_m, right, pixel_m)),
                         chart_spot(chart->grid, vec3_step(at_m, above, pixel_m)),
                         maxf((float)maxi(camera->width, camera->height) / pens_a_side, 0.8f)};
    return patch;
}

/* The four samples round a spot, which is held on the chart. */
typedef struct {
    float nw, ne, sw, se;
    float east, south;
} Quad;

INLINE Quad chart_quad(Grid grid, const float *plane, ChartSpot spot) {
    const float x = clampf(spot.x, 0, (float)(grid.width - 1));
    const float y = clampf(spot.y, 0, (float)(grid.height - 1));
    const int first = (int)y * grid.width + (int)x;
    const int east = (int)x + 1 < grid.width;
    const int south = (int)y + 1 < grid.height ? grid.width : 0;
    const Quad quad = {plane[first],         plane[first + east],
                       plane[first + south], plane[first + south + east],
                       x - (float)(int)x,    y - (float)(int)y};
    return quad;
}

INLINE float quad_blend(Quad quad) {
    return mix(mix(quad.nw, quad.ne, quad.east), mix(quad.sw, quad.se, quad.east), quad.south);
}

INLINE float chart_value(Grid grid, const float *plane, ChartSpot spot) {
    return quad_blend(chart_quad(grid, plane, spot));
}

/* A value, and the most that it changes over one pixel. */
typedef struct {
    float value, change;
} Reading;

INLINE Reading reading_of(float at, float right, float above) {
    const Reading reading = {at, maxf(length2(right - at, above - at), 1e-12f)};
    return reading;
}

INLINE Reading chart_read(Grid grid, const float *plane, Patch patch) {
    return reading_of(chart_value(grid, plane, patch.at), chart_value(grid, plane, patch.right),
                      chart_value(grid, plane, patch.above));
}

/* The share of a pixel that lies above a level. */
INLINE float reading_over(Reading reading, float level) {
    return saturate(0.5f + (reading.value - level) / reading.change);
}

/* The share of a pixel under a line along that level, so many pixels wide. */
INLINE float reading_line(Reading reading, float level, float width) {
    const float pixels = fabsf(reading.value - level) / reading.change;
    return saturate(0.5f + 0.5f * maxf(width, 1) - pixels) * minf(width, 1);
}

/* How many cells a spot lies inside the chart's border. */
INLINE float chart_inset(Grid grid, ChartSpot spot) {
    return minf(minf(spot.x, (float)(grid.width - 1) - spot.x),
                minf(spot.y, (float)(grid.height - 1) - spot.y));
}
