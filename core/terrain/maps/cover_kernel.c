/* Each cover's level is 1/2 + the least of its margins, and a margin is how far the cell lies on
 * the right side of one limit: (limit - value) / the width of the transition. The weights are
 * chosen by eye. */
#include "terrain/maps/cover_kernel.h"

#include "device/dialect.h"

typedef cover_classify_args Args;

/* The lie of the land at one cell. */
typedef struct {
    float height_m, slope;
    float ashore_m;      /* above the sea, up to ASHORE_M */
    float shade;         /* from -1 on a wall facing south to 1 on one facing north */
    float gully, valley; /* from -1 on a crest to 1 in a hollow, at a small and a large scale */
    float talus;         /* 1 under a cliff */
    float loose;         /* from -1 on scoured bedrock to 1 on deep sediment */
    float channel;       /* 0 on an open slope, 1 where water gathers */
    float stream, lake;
    float broad, patchy; /* noise, of deviation about 1/3 */
} CoverSite;

#define ASHORE_M 1000

enum { RING_POINTS = 12 };

KERNEL_INLINE float height_beside(const Args *a, Cell c, float east_m, float south_m) {
    const int dx = floor_to_int(clampf(east_m / a->grid.cell_x_m, -1e4f, 1e4f) + 0.5f);
    const int dy = floor_to_int(clampf(south_m / a->grid.cell_y_m, -1e4f, 1e4f) + 0.5f);
    return a->height[grid_index(a->grid, c.x + dx, c.y + dy)];
}

/* The mean slope up to two rings of points around the cell. Opposite points cancel a plane. */
KERNEL_INLINE float hollowness(const Args *a, Cell c, float radius_m) {
    const float east[RING_POINTS / 2] = {1, 0.52f, 0.5f, 0, -0.5f, -0.52f};
    const float south[RING_POINTS / 2] = {0, 0.3f, 0.87f, 0.6f, 0.87f, 0.3f};
    const float reach_x = maxf(radius_m / a->grid.cell_x_m, 1.5f);
    const float reach_y = maxf(radius_m / a->grid.cell_y_m, 1.5f);
    float sum = 0;
    UNROLL
    for (int k = 0; k < RING_POINTS / 2; k++) {
        const int dx = floor_to_int(clampf(east[k] * reach_x, -1e4f, 1e4f) + 0.5f);
        const int dy = floor_to_int(clampf(south[k] * reach_y, -1e4f, 1e4f) + 0.5f);
        sum += (a->height[grid_index(a->grid, c.x + dx, c.y + dy)] - a->height[c.i]) +
               (a->height[grid_index(a->grid, c.x - dx, c.y - dy)] - a->height[c.i]);
    }
    return sum / (RING_POINTS * reach_x * a->grid.cell_x_m);
}

/* Mostly over a fixed distance, so that a finer grid, being rougher, is no rockier. */
KERNEL_INLINE Gradient hillside(const Args *a, Cell c) {
    const float own_share = 0.3f;
    const float reach_m = 0.13f * a->grain_m;
    const int dx = floor_to_int(clampf(reach_m / a->grid.cell_x_m, 1, 1e4f) + 0.5f);
    const int dy = floor_to_int(clampf(reach_m / a->grid.cell_y_m, 1, 1e4f) + 0.5f);
    Gradient gradient = grid_gradient(a->grid, a->height, c);
    const bool wraps = a->grid.edges == EDGES_WRAP;
    if (wraps || (c.x >= dx && c.x < a->grid.width - dx)) {
        const float rise_m = a->height[grid_index(a->grid, c.x + dx, c.y)] -
                             a->height[grid_index(a->grid, c.x - dx, c.y)];
        gradient.x = mix(rise_m / ((float)(2 * dx) * a->grid.cell_x_m), gradient.x, own_share);
    }
    if (wraps || (c.y >= dy && c.y < a->grid.height - dy)) {
        const float rise_m = a->height[grid_index(a->grid, c.x, c.y + dy)] -
                             a->height[grid_index(a->grid, c.x, c.y - dy)];
        gradient.y = mix(rise_m / ((float)(2 * dy) * a->grid.cell_y_m), gradient.y, own_share);
    }
    return gradient;
}

KERNEL_INLINE float talus_at(const Args *a, Cell c, Gradient gradient, float slope) {
    const float reach_m = maxf(0.9f * a->grain_m, 2 * grid_cell_m(a->grid));
    const float stride_m = reach_m / maxf(slope, 0.01f);
    const float above_m = height_beside(a, c, gradient.x * stride_m, gradient.y * stride_m);
    return smoothstep(0.7f, 1.15f, (above_m - a->height[c.i]) / (reach_m * a->cliff_slope));
}

KERNEL_INLINE float patches(const Args *a, Cell c, uint32_t seed, float wavelength_m) {
    const Vec3 at_m = grid_place(a->grid, (float)c.x, (float)c.y, 0);
    return period_patches(period_of(a->grid, wavelength_m), seed, at_m.x / wavelength_m,
                          at_m.y / wavelength_m);
}

/* The share of the cell that a stream's bed takes. Its width goes as the root of the drained area,
 * and some of a wide bed spills into level cells beside it. */
KERNEL_INLINE float stream_at(const Args *a, Cell c, float slope) {
    float beside = 0;
    for (int k = 0; k < 4; k++) {
        const int step = k & 1 ? 1 : -1;
        beside = maxf(beside, a->flow[grid_near(a->grid, c, k < 2 ? step : 0, k < 2 ? 0 : step)]);
    }
    const float scale = a->streams * STREAM_WIDTH_PER_ROOT_AREA;
    const float cell_m = grid_cell_m(a->grid);
    const float own = (scale * sqrtf(a->flow[c.i]) - STREAM_SPRING_M) / cell_m;
    const float spilt = 0.5f * ((scale * sqrtf(beside) - STREAM_SPRING_M) / cell_m - 0.5f);
    return saturate(maxf(own, minf(spilt, 1) * smoothstep(0.35f, 0.1f, slope)));
}

KERNEL_INLINE float lake_at(const Args *a, Cell c) {
    return a->lake ? saturate(a->lake[c.i] / 3) : 0;
}

KERNEL_INLINE CoverSite site_at(const Args *a, Cell c) {
    const Gradient gradient = hillside(a, c);
    CoverSite site;
    site.height_m = a->height[c.i];
    site.ashore_m = minf(site.height_m - grid_sea_m(a->grid), ASHORE_M);
    site.slope = length2(gradient.x, gradient.y);
    site.shade = gradient.y / length2(site.slope, 1);
    site.gully = clampf(9 * hollowness(a, c, 0.2f * a->grain_m), -1, 1);
    site.valley = clampf(6 * hollowness(a, c, 1.3f * a->grain_m), -1, 1);
    site.talus = talus_at(a, c, gradient, site.slope);
    const float buried = a->sediment ? smoothstep(0.3f, 6, a->sediment[c.i]) : 0;
    const float scoured = a->wear ? smoothstep(20, 400, a->wear[c.i]) : 0;
    site.loose = buried - 0.3f * scoured * (1 - buried);
    const float least_m2 = maxf(2e4f, 20 * a->grid.cell_x_m * a->grid.cell_y_m);
    site.channel = smoothstep(0, 4, math_log2(a->flow[c.i] / least_m2));
    site.stream = stream_at(a, c, site.slope);
    site.lake = lake_at(a, c);
    site.broad = patches(a, c, 1, 9 * a->grain_m);
    site.patchy = patches(a, c, 2, 2.5f * a->grain_m);
    return site;
}

/* How far the cell is from the tree line to the snow line. */
KERNEL_INLINE float bleakness(const Args *a, const CoverSite *s) {
    const float belt_m = maxf(a->snow_line_m - a->tree_line_m, 300);
    return (s->height_m - a->tree_line_m) / belt_m + 0.15f * s->shade + 0.3f * s->broad;
}

KERNEL_INLINE float rock_margin(const Args *a, const CoverSite *s) {
    const float frost = clampf(bleakness(a, s) - 0.3f, -0.9f, 0.8f);
    return 0.75f * (s->slope / a->cliff_slope - 1) + 0.25f * frost - 0.16f * s->gully -
           0.08f * s->valley - 0.15f * s->loose + 0.3f * s->patchy;
}

KERNEL_INLINE float turf_margin(const Args *a, const CoverSite *s) {
    const float rubble = s->talus * (0.12f + 0.45f * maxf(s->gully, s->channel));
    const float inland = minf(0.7f * (0.68f - bleakness(a, s)), 0.5f) - rubble + 0.1f * s->patchy +
                         0.3f * (0.5f - minf(s->slope, 0.6f)) + 0.12f * s->loose;
    return minf(inland, (s->ashore_m - 3) / 8);
}

/* Trees stop at the tree line, and keep off cliffs, avalanche tracks and the level pastures. */
KERNEL_INLINE float forest_margin(const Args *a, const CoverSite *s) {
    const float cold = (a->tree_line_m - s->height_m) / 600 - 0.16f * s->gully - 0.15f * s->valley +
                       0.4f * s->broad + 0.25f * s->patchy;
    const float swept = s->talus * maxf(s->channel, s->gully);
    const float footing = minf(0.12f - rock_margin(a, s), 0.5f - 0.8f * swept);
    const float pasture = 1 - smoothstep(0.08f, 0.4f, s->slope);
    const float wild = 1.6f * (a->woods - 0.5f) - 0.55f * pasture + 0.25f * s->shade +
                       0.25f * s->channel * pasture + 0.6f * s->patchy - 0.35f * s->broad;
    const float dry = minf(0.6f - 2 * s->stream - 4 * s->lake, (s->ashore_m - 7) / 14);
    return a->woods > 0 ? minf(minf(cold, footing), minf(wild, dry)) : -1;
}

/* Snow lasts lower in shade and in hollows, and slides off steep ground. */
KERNEL_INLINE float snow_margin(const Args *a, const CoverSite *s) {
    const float cold = (s->height_m - a->snow_line_m) / 900 + 0.3f * s->shade + 0.08f * s->gully +
                       0.2f * s->valley + 0.15f * s->broad + 0.15f * s->patchy;
    const float sliding = clampf(s->slope / a->cliff_slope - 0.7f, 0, 1.2f) *
                          (0.46f - 0.17f * s->gully + 0.3f * s->patchy);
    const float clinging = minf(cold, 0.4f + 0.15f * cold);
    return clinging - sliding;
}

KERNEL_INLINE float lushness(const Args *a, const CoverSite *s) {
    return 0.3f - 0.55f * clampf(bleakness(a, s), -0.8f, 1) + 0.15f * s->gully + 0.15f * s->valley +
           0.15f * s->channel + 0.1f * s->loose + 0.25f * s->shade - 0.35f * s->patchy;
}

KERNEL_INLINE uint8_t level_byte(float level) {
    return (uint8_t)(int32_t)(saturate(level) * 255 + 0.5f);
}

/* Materials keep off trees and lasting snow, but simulated snow lies on them, and buries trees
 * where it is deep. */
RAGGED_KERNEL(cover_classify, 200) {
    const float white_m = 0.4f;
    const float burying_m = 8;
    c.inner = c.x > 0 && c.y > 0 && c.x < a->grid.width - 1 && c.y < a->grid.height - 1;
    const bool known = !a->valid || a->valid[c.i] >= 0.5f;
    const float snow_m = a->snow ? a->snow[c.i] : 0;
    float levels[COVER_COUNT] = {0};
    if (a->natural) {
        const CoverSite site = site_at(a, c);
        const float gap = coats_gap(&a->coats, c.i);
        const float room = known ? minf(gap, 1 - snow_m / burying_m) : 0;
        levels[COVER_ROCK] = 0.5f + rock_margin(a, &site);
        levels[COVER_TURF] = 0.5f + turf_margin(a, &site);
        levels[COVER_FOREST] = minf(0.5f + forest_margin(a, &site), room);
        levels[COVER_SNOW] = minf(0.5f + snow_margin(a, &site), gap);
        levels[COVER_LUSH] = lushness(a, &site);
        levels[COVER_STREAM] = site.stream;
    } else {
        const Gradient gradient = hillside(a, c);
        levels[COVER_ROCK] = 1;
        levels[COVER_STREAM] = stream_at(a, c, length2(gradient.x, gradient.y));
    }
    levels[COVER_SNOW] = maxf(levels[COVER_SNOW], snow_m / white_m);
    levels[COVER_LAKE] = lake_at(a, c);
    levels[COVER_KNOWN] = known ? 1 : 0;
    CoverCell cell;
    for (int k = 0; k < COVER_COUNT; k++) {
        cell.levels[k] = level_byte(levels[k]);
    }
    a->cells[c.i] = cell;
}

LIST_KERNEL(mask_pack) {
    a->bytes[i] = level_byte(a->mask[i]);
}

LIST_KERNEL(cover_raise) {
    a->surface[i] = a->height[i] + maxf(a->lake_share * a->surface[i], a->snow_share * a->snow[i]);
}
