/* A landform draws the ground towards a height by a weight that falls with distance. A corridor
 * holds it between a cutting and an embankment that both start from its edge. */
#include "terrain/curves/section_kernel.h"

#include "device/dialect.h"
#include "math/smooth.h"

/* The nearest curve has by far the greatest weight, and one out of reach has none. */
LIST_KERNEL(aims_add) {
    const float out = saturate(a->field.distance_m[i] / a->reach_m);
    const float nearness = (1 - out) / (out + 0.01f);
    const float weight = nearness * nearness * nearness;
    const float swell = maxf(fmaf(0.6f * a->irregularity, a->roughness[i], 1), 0);
    const float own_m = a->field.height_m[i];
    const float relative_m = fmaf(a->rise_m, swell, a->datum_m[i]);
    a->aims.height_m[i] =
        fmaf(weight, a->has_heights != 0 ? own_m : relative_m, a->aims.height_m[i]);
    a->aims.weight[i] += weight;
}

LIST_KERNEL(landform_shape) {
    const float widening =
        clampf(fmaf(a->irregularity, a->roughness[i], 1), 1 / LANDFORM_WIDENING, LANDFORM_WIDENING);
    const float u = saturate(a->distance_m[i] / (a->half_width_m * widening));
    const float sharp = u * fmaf(u, fmaf(u, a->crease - 2, 3 - 2 * a->crease), a->crease);
    const float round = smoothstep(0, 1, mix(u, u * u, a->flatness));
    const float weight = u < 1 ? 1 - mix(sharp, round, a->roundness) : 0;
    const float z = a->ground.height_m[i];
    const float aim_m = a->aims.height_m[i] / maxf(a->aims.weight[i], 1e-20f);
    const float change_m = a->sense * maxf(a->sense * (aim_m - z), 0);
    ground_set(a->ground, i, fmaf(weight, change_m, z));
}

SCATTER_KERNEL(stations_sample, 150) {
    float lowest_m = 3e38f;
    for (int lane = 0; lane < SURVEY_LANES; lane++) {
        const float *place = a->places + 2 * ((size_t)i * SURVEY_LANES + (size_t)lane);
        lowest_m = minf(lowest_m, grid_sample(a->grid, a->ground_m, place[0], place[1]));
    }
    a->height_m[i] = lowest_m;
}

/* Cuttings and embankments meet the ground in a curve over this share of their height. */
#define SHOULDER 0.5f
/* From this share of the reach outwards they fade, where the ground is steeper than they are. */
#define FULL_REACH 0.5f

LIST_KERNEL(corridor_shape) {
    const float progress = a->field.progress[i];
    const float distance_m = a->field.distance_m[i];
    const float noise = a->section.irregularity * a->roughness[i];
    const float own_floor_m = mix(a->section.floor_m[0], a->section.floor_m[1], progress);
    const float floor_m = maxf(own_floor_m, a->least_floor_m);
    const float bank_m = (mix(a->section.edge_m[0], a->section.edge_m[1], progress) - own_floor_m) *
                         maxf(fmaf(2, noise, 1), 0.3f);
    const float top_m =
        fmaf(mix(a->section.depth_m[0], a->section.depth_m[1], progress),
             smoothstep(0, 1, (distance_m - floor_m) / maxf(bank_m, 1e-6f)), a->field.height_m[i]);
    const float out_m = maxf(distance_m - floor_m - bank_m, 0);
    const float spur_m = out_m * a->spur_m / (out_m + a->spur_m);
    const float cut_m = a->section.cut_slope * fmaf(clampf(-2 * noise, -0.8f, 2), spur_m, out_m);
    const float fill_m = a->section.fill_slope * out_m;
    const float knee_m = SHOULDER * minf(cut_m, fill_m);
    const float z = a->ground.height_m[i];
    const float held_m = smooth_min(smooth_max(z, top_m - fill_m, knee_m), top_m + cut_m, knee_m);
    const float fade = smoothstep(FULL_REACH, 0.99f, distance_m / a->reach_m);
    ground_set(a->ground, i, fade < 1 ? mix(held_m, z, fade) : z);
}
