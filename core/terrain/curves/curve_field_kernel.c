/* The signed distance from a chain of legs. The nearest leg's height jumps wherever two parts of a
 * curve are equally near, so away from the curve it gives way to a mean over all legs, weighted by
 * length × (reach² / distance² - 1)² (after Shepard 1968). */
#include "terrain/curves/curve_field_kernel.h"

#include "device/dialect.h"
#include "math/smooth.h"

/* Of the squared reach: keeps the weight of a leg underfoot finite. */
#define LEAST_SQUARE 1e-9f

KERNEL_INLINE int window_cell(const Legs *a, Cell c) {
    return (a->top + c.y) * a->grid.width + a->left + c.x;
}

KERNEL_INLINE Vec3 window_place(const Legs *a, Cell c) {
    return vec3_sub(grid_place(a->grid, (float)(a->left + c.x), (float)(a->top + c.y), 0),
                    vec3(a->east_lap_m, a->north_lap_m, 0));
}

GRID_KERNEL(legs_gather) {
    const int i = window_cell(a, c);
    const Vec3 place = window_place(a, c);
    const float reach_square = a->reach_m * a->reach_m;
    float least = a->field.distance_m[i];
    float near_height_m = a->field.height_m[i];
    float near_progress = a->field.progress[i];
    float weights = a->sums.weight[i];
    float heights_m = a->sums.height_m[i];
    float progresses = a->sums.progress[i];
    UNROLL
    for (int leg = 0; leg < LEGS_A_LAUNCH; leg++) {
        const float run_x = a->ends[leg + 1].east_m - a->ends[leg].east_m;
        const float run_y = a->ends[leg + 1].north_m - a->ends[leg].north_m;
        const float x = place.x - a->ends[leg].east_m;
        const float y = place.y - a->ends[leg].north_m;
        const float t = saturate(fmaf(x, run_x, y * run_y) * a->per_square[leg]);
        const float off_x = fmaf(-t, run_x, x);
        const float off_y = fmaf(-t, run_y, y);
        const float square = fmaf(off_x, off_x, off_y * off_y);
        const float height_m = mix(a->ends[leg].height_m, a->ends[leg + 1].height_m, t);
        const float progress = mix(a->ends[leg].progress, a->ends[leg + 1].progress, t);
        near_height_m = square < least ? height_m : near_height_m;
        near_progress = square < least ? progress : near_progress;
        least = minf(square, least);
        const float nearness = maxf(reach_square / fmaf(LEAST_SQUARE, reach_square, square) - 1, 0);
        const float weight = a->lengths[leg] * nearness * nearness;
        weights += weight;
        heights_m = fmaf(weight, height_m, heights_m);
        progresses = fmaf(weight, progress, progresses);
    }
    a->field.distance_m[i] = least;
    a->field.height_m[i] = near_height_m;
    a->field.progress[i] = near_progress;
    a->sums.weight[i] = weights;
    a->sums.height_m[i] = heights_m;
    a->sums.progress[i] = progresses;
}

/* Counts the legs that a ray to the east crosses, northward ones up and southward ones down. */
GRID_KERNEL(legs_wind) {
    const Vec3 place = window_place(a, c);
    int32_t winding = 0;
    UNROLL
    for (int leg = 0; leg < LEGS_A_LAUNCH; leg++) {
        const float from_y = a->ends[leg].north_m - place.y;
        const float to_y = a->ends[leg + 1].north_m - place.y;
        const float turn =
            (a->ends[leg].east_m - place.x) * to_y - (a->ends[leg + 1].east_m - place.x) * from_y;
        const int32_t northward = (to_y > 0 ? 1 : 0) - (from_y > 0 ? 1 : 0);
        winding += turn * (float)northward > 0 ? northward : 0;
    }
    a->sums.winding[window_cell(a, c)] += winding;
}

#define LEAST_WEIGHT 1e-25f

LIST_KERNEL(curve_finish) {
    const float distance_m = sqrtf(a->field.distance_m[i]);
    const float weight = a->sums.weight[i];
    const float per_weight = 1 / maxf(weight, LEAST_WEIGHT);
    const float far = smoothstep(1, 3, distance_m / a->exact_m);
    const float mean = weight > LEAST_WEIGHT ? far : 0;
    a->field.height_m[i] = mix(a->field.height_m[i], a->sums.height_m[i] * per_weight, mean);
    a->field.progress[i] = mix(a->field.progress[i], a->sums.progress[i] * per_weight, mean);
    a->field.distance_m[i] = a->sums.winding[i] != 0 ? -distance_m : distance_m;
}

LIST_KERNEL(distances_join) {
    a->joined_m[i] = smooth_min(a->joined_m[i], a->distance_m[i] - a->inset_m, a->join_m);
}

LIST_KERNEL(distances_cover) {
    a->values[i] = smoothstep(0.5f, -0.5f, a->values[i] / a->soft_m);
}
