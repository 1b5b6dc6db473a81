/* The light on a surface of a volume, for kernels. The light from all round comes from the patches,
 * less what the nooks too small for them shut out; and in place of that, a surface sees ground like
 * its own. The key light is sought along a shadow ray. */
#pragma once
#include "device/dialect.h"
#include "math/hash.h"
#include "render/lens/lens_kernel.h"

/* How far over a surface the next ray starts. */
#define LIFT_IN_WIDTHS 0.75f

/* A normal's samples are no closer than this share of their distance from the origin. */
#define NORMAL_GRAIN 2e-5f

/* The least angle over which a shadow's edge fades in a mirror, for a pixel's one sample. */
#define MIRRORED_PENUMBRA 0.12f

#define LEAST_SHUT 0.03f

/* The share of the hemisphere that matter within a few of the chart's cells leaves open, from how
 * much nearer it is than the surface to points along the normal. */
KERNEL_INLINE float nook_openness(const lens_dress_args *a, Vec3 at_m, Vec3 normal, float width_m) {
    const RayChart *chart = &a->solid.chart;
    const float cell_m = chart->box.cell_m;
    float open = 1;
    float doubt_m = 0;
    for (int k = 2; k > 0; k--) {
        const float out_m = 1.1f * (float)k * cell_m;
        const Vec3 cells = node_box_locate(&chart->box, vec3_step(at_m, normal, out_m));
        if (node_box_covers(&chart->box, cells)) {
            const ChartReading reading = ray_chart_read(chart, cells);
            open *= mix(1, saturate(reading.gap_m / out_m), 0.3f);
        }
    }
    const Vec3 cells = node_box_locate(&chart->box, at_m);
    if (node_box_covers(&chart->box, cells) && !a->batch.mirrored) {
        doubt_m = ray_chart_read(chart, cells).doubt_m;
    }
    const float out_m = maxf(0.4f * cell_m, 2 * width_m);
    if (doubt_m >= CHART_DELICATE * cell_m && out_m < cell_m) {
        const float gap_m =
            sculpture_distance_m(&a->solid.sculpture, vec3_step(at_m, normal, out_m));
        open *= mix(1, saturate(gap_m / out_m), 0.4f);
    }
    return open;
}

KERNEL_INLINE void ambient_find(const lens_dress_args *a, Surface *surface, Vec3 at_m, Vec3 normal,
                                float nook) {
    const Lighting *lighting = &a->lighting;
    Surround open_ground = {normal, {0, 0, 0}, {0, 0, 0}, 1};
    if (!node_box_covers(&a->patches.box, node_box_locate(&a->patches.box, at_m))) {
        const Place place = lighting_place(lighting, siting_to_world(&a->siting, at_m));
        const float lit = maxf(vec3_dot(place.up, lighting->key.toward), 0) / MATH_PI;
        open_ground.normal = axes_out_of(&a->siting.axes, place.up);
        open_ground.direct =
            vec3_step(lighting_sky(lighting, place, place.up), lighting_key(lighting, place), lit);
    }
    const Surround around = patches_blend(&a->patches, at_m, normal, open_ground);
    const float open = (1 - LEAST_SHUT) * nook * fmaf(0.5f, vec3_dot(normal, around.normal), 0.5f);
    const Vec3 own = vec3_mul(surface->albedo, vec3_add(around.direct, around.bounce));
    surface->openness = open * around.openness;
    surface->bounce = vec3_mix(vec3_scale(own, 0.75f), around.bounce, open);
}

/* A pixel's samples share out the light's disc, and each softens its own part. */
KERNEL_INLINE Vec3 key_sample(const Batch *batch, Cell c, Vec3 toward, float radius) {
    const Axes axes = axes_facing(toward, vec3(0, 0, 1));
    const float out = radius * sqrtf(batch_chance(batch, c.x, c.y));
    const float angle = 2 * MATH_PI *
                        fmaf(0.618034f, (float)(batch->sample % 89),
                             hash_unit(hash2(5, c.x, batch->first_row + c.y)));
    return vec3_unit(axes_out_of(&axes, vec3(out * math_cos(angle), out * math_sin(angle), 1)));
}

/* Aimed so as to leave towards the key light. */
KERNEL_INLINE Path shadow_path(const lens_shadow_args *a, const Optics *optics, Vec3 from_m) {
    Path path = path_from(from_m, axes_out_of(&a->siting.axes, a->lighting.key.toward));
    path_advance(&path, &a->view, optics);
    if (optics->is_curved) {
        path.leg.along = path_aim(optics, from_m, path.slope, path.leg.along);
    }
    return path;
}

/* Turns that path to this sample's part of the light. */
KERNEL_INLINE Search shadow_search(const lens_shadow_args *a, Cell c, const Surface *surface,
                                   Path *path) {
    const Light *key = &a->lighting.key;
    const float few = 1 / sqrtf((float)a->batch.samples);
    if (a->batch.samples > 1) {
        path->leg.along =
            key_sample(&a->batch, c, path->leg.along, key->radius * sqrtf(1 - few * few));
    }
    Search search = search_new(surface->lift_m / LIFT_IN_WIDTHS, 0);
    search.at_m = 4 * surface->lift_m;
    search.cone =
        maxf(2 * key->radius * few, a->batch.mirrored ? MIRRORED_PENUMBRA * few * few : 1e-4f);
    search.spread = 0.6f * search.cone;
    return search;
}
