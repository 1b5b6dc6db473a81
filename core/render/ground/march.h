/* Rays through a heightfield, by maximum mipmaps (Tevs et al. 2008): step over a node that the ray
 * clears, descend into one that it does not, and solve the bilinear patch at the leaf.
 * Rays are in world space. Over the planet's curve a ray's height is taken as a parabola.
 * Valid as C and as CUDA. */
#pragma once
#include "render/globe.h"
#include "render/ground/march_axis.h"

#define MARCH_MISS 1e30f

/* Ends a ray that skims a small map's copies for ever. Crossing the largest map takes fewer. */
enum { MARCH_MOST_STEPS = 1 << 17 };

enum { MARCH_STRIDE = 2 }; /* for march_seek, where a patch costs little */

/* t counts metres from `start_m` along the ray. */
typedef struct {
    MarchAxis x, y;
    float z, rise,
        bow; /* its height is z + rise t + bow t²; a caller may raise it between patches */
    float start_m, t, end;
    int level, steps;
    const float *maxima; /* the field's, unless a caller gives higher ones */
} March;

/* The ray's height over one patch, from t to t + length: gap(s) = c + b s + a s². */
typedef struct {
    float t, length;
    float a, b, c;
    Corners corners;
} Gap;

/* Narrows a stretch of a ray to where one coordinate lies within `half_m` of 0. */
INLINE void stretch_clip(float origin_m, float pace, float half_m, float *near_m, float *far_m) {
    const float per_pace = 1 / (fabsf(pace) < 1e-12f ? 1e-12f : pace);
    const float middle_m = -origin_m * per_pace;
    *near_m = maxf(*near_m, middle_m - half_m * fabsf(per_pace));
    *far_m = minf(*far_m, middle_m + half_m * fabsf(per_pace));
}

/* The part of a stretch of the ray that lies within the map's border. */
INLINE Stretch march_over(const Heightfield *field, Ray ray, float near_m, float far_m) {
    const Vec3 corner_m = grid_place(field->grid, 0, 0, 0);
    stretch_clip(ray.origin_m.x - field->east_m, ray.direction.x, -corner_m.x, &near_m, &far_m);
    stretch_clip(ray.origin_m.y - field->north_m, ray.direction.y, corner_m.y, &near_m, &far_m);
    const Stretch over = {near_m, far_m};
    return over;
}

/* The ray from that distance on, in map space, as far as it can be taken as straight there. */
INLINE Ray march_map_ray(const Heightfield *field, Ray ray, float distance_m) {
    ray.origin_m = ray_at(ray, distance_m);
    const Chord chord = chord_of(field->radius_m, ray);
    ray.origin_m.z = chord.height_m;
    ray.direction.z = chord.rise;
    return ray;
}

/* One that has ended. */
INLINE March march_none(const Heightfield *field) {
    March march = ZEROED;
    march.maxima = field->maxima;
    return march;
}

/* Covers the ray from `near_m` to `far_m`. */
INLINE March march_begin(const Heightfield *field, Ray ray, float near_m, float far_m, int level) {
    if (field->alone) {
        const Stretch over = march_over(field, ray, near_m, far_m);
        near_m = over.near_m;
        far_m = over.far_m;
    }
    ray = march_map_ray(field, ray, near_m);
    const Vec3 from = ray.origin_m;
    const Spot spot = heightfield_spot(field, from.x, from.y);
    March march;
    march.x = axis_new(spot.x, ray.direction.x / field->grid.cell_x_m);
    march.y = axis_new(spot.y, -ray.direction.y / field->grid.cell_y_m);
    march.z = from.z;
    march.rise = ray.direction.z;
    march.bow = (1 - march.rise * march.rise) / (2 * (field->radius_m + from.z));
    march.start_m = near_m;
    march.t = 0;
    march.end = far_m - near_m;
    march.level = mini(level, field->levels - 1);
    march.steps = 0;
    march.maxima = field->maxima;
    return march;
}

INLINE float march_climb(const March *march, float t) {
    return t * (march->rise + march->bow * t);
}

/* No more than the ray's least height from where it is to `leave`. */
INLINE float march_lowest(const March *march, float leave) {
    const float slope = march->rise + 2 * march->bow * march->t;
    return march->z + march_climb(march, march->t) + minf(slope, 0) * (leave - march->t);
}

/* All but its corners. */
INLINE Gap march_gap(const March *march, PatchHeights z, float leave) {
    const float east = z.ne - z.nw;
    const float south = z.sw - z.nw;
    const float twist = (z.se - z.sw) - east;
    const float u = (march->x.origin - (float)march->x.patch) + march->x.pace * march->t;
    const float v = (march->y.origin - (float)march->y.patch) + march->y.pace * march->t;
    Gap gap = ZEROED;
    gap.t = march->t;
    gap.length = leave - march->t;
    gap.a = march->bow - twist * march->x.pace * march->y.pace;
    gap.b = (march->rise + 2 * march->bow * march->t) -
            (march->x.pace * (east + twist * v) + march->y.pace * (south + twist * u));
    gap.c = (march->z - z.nw) + march_climb(march, march->t) - (u * (east + twist * v) + south * v);
    return gap;
}

INLINE bool march_goes_on(const March *march) {
    return (march->t < march->end) & (march->steps < MARCH_MOST_STEPS);
}

/* The node that the ray is in, counted within its level. */
INLINE int march_node(const Heightfield *field, const March *march) {
    const int level = march->level;
    return (march->y.patch >> level) * level_side(field->patches_x, level) +
           (march->x.patch >> level);
}

/* Where it would leave that node. */
typedef struct {
    int border_x, border_y;
    float leave_x, leave_y, leave;
} NodeExit;

INLINE NodeExit march_exit(const Heightfield *field, const March *march) {
    NodeExit out;
    out.border_x = axis_border(&march->x, march->level, field->patches_x);
    out.border_y = axis_border(&march->y, march->level, field->patches_y);
    out.leave_x = ((float)out.border_x - march->x.origin) * march->x.per_pace;
    out.leave_y = ((float)out.border_y - march->y.origin) * march->y.per_pace;
    out.leave = clampf(minf(out.leave_x, out.leave_y), march->t, march->end);
    return out;
}

INLINE void march_leave(const Heightfield *field, March *march, NodeExit out) {
    march->t = out.leave;
    if (out.leave_x <= out.leave_y) {
        axis_cross(&march->x, out.border_x, field->patches_x, field->grid.edges);
        axis_slide(&march->y, out.border_y, out.leave);
    } else {
        axis_cross(&march->y, out.border_y, field->patches_y, field->grid.edges);
        axis_slide(&march->x, out.border_x, out.leave);
    }
    const int crossed = out.leave_x <= out.leave_y ? out.border_x : out.border_y;
    march->level = mini(march->level + (~(crossed >> march->level) & 1), field->levels - 1);
}

/* Descends into the node that the ray is in, or leaves it. True if that was a patch whose highest
 * corner the ray does not clear. */
INLINE bool march_step(const Heightfield *field, March *march, Gap *gap) {
    const NodeExit out = march_exit(field, march);
    const float top = march->maxima[field->level_start[march->level] + march_node(field, march)];
    const bool touches = march_lowest(march, out.leave) <= top;
    march->steps++;
    if (touches && march->level > 0) {
        march->level--;
        return false;
    }
    if (touches) {
        const Corners at = patch_corners(field->grid, march->x.patch, march->y.patch);
        *gap = march_gap(march, patch_heights(field, at), out.leave);
        gap->corners = at;
    }
    march_leave(field, march, out);
    return touches;
}

/* Takes up to so many steps towards such a patch. This loop and those around it each have one way
 * out, and a march is stopped by setting its end: after a `return` or `break` from within, a GPU's
 * rays never fall back into step, and tracing takes over three times as long. */
INLINE bool march_seek(const Heightfield *field, March *march, Gap *gap, int most_steps) {
    bool found = false;
    const int last = march->steps + most_steps;
    bool more = march_goes_on(march);
    while (more) {
        found = march_step(field, march, gap);
        more = !found && march->steps < last && march_goes_on(march);
    }
    return found;
}

/* The part of a stretch of the ray that can meet the surface, or what stands `tall_m` on it. */
INLINE Stretch march_among(const Heightfield *field, Ray ray, float near_m, float far_m,
                           float tall_m) {
    const float margin_m = 1e-3f * (field->high_m - field->low_m + field->grid.cell_x_m) +
                           1e-5f * (fabsf(ray.origin_m.z) + fabsf(field->high_m));
    const Chord chord = chord_of(field->radius_m, ray);
    const Stretch buried = chord_under(chord, field->low_m - margin_m);
    Stretch among = chord_under(chord, field->high_m + tall_m + margin_m);
    among.near_m = maxf(near_m, among.near_m);
    among.far_m = minf(far_m, among.far_m);
    if (chord.rise < 0 && buried.near_m < buried.far_m) {
        among.far_m = minf(among.far_m, maxf(buried.near_m, among.near_m + margin_m));
    }
    return among;
}

/* How far over the patch it first closes, or MARCH_MISS. */
INLINE float gap_root(Gap gap) {
    if (gap.c <= 0) {
        return 0;
    }
    /* The least positive root, in the form that stays accurate as a goes to 0. */
    const float discriminant = gap.b * gap.b - 4 * gap.a * gap.c;
    const float divisor = sqrtf(maxf(discriminant, 0)) - gap.b;
    return discriminant >= 0 && 2 * gap.c <= gap.length * divisor ? 2 * gap.c / divisor
                                                                  : MARCH_MISS;
}

/* Covers the part of a stretch of the ray that can meet the surface, or what stands `tall_m` on it.
 * `level` is a guess at the size of the first empty node. */
INLINE March march_towards(const Heightfield *field, Ray ray, Stretch stretch, float tall_m,
                           int level) {
    const Stretch among = march_among(field, ray, stretch.near_m, stretch.far_m, tall_m);
    return among.near_m < among.far_m ? march_begin(field, ray, among.near_m, among.far_m, level)
                                      : march_none(field);
}

/* The distance to its first hit, or MARCH_MISS. A ray that starts under the surface hits at once.
 */
INLINE float march_to_hit(const Heightfield *field, March march) {
    Gap gap = ZEROED;
    float root = MARCH_MISS;
    while (march_goes_on(&march)) {
        if (march_seek(field, &march, &gap, MARCH_STRIDE)) {
            root = gap_root(gap);
            march.end = root < MARCH_MISS ? 0 : march.end;
        }
    }
    return root < MARCH_MISS ? march.start_m + (gap.t + root) : MARCH_MISS;
}

INLINE float march_hit(const Heightfield *field, Ray ray, float near_m, float far_m, int level) {
    const Stretch stretch = {near_m, far_m};
    return march_to_hit(field, march_towards(field, ray, stretch, 0, level));
}
