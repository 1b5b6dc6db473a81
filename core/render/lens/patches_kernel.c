/* bounce = the mean of the glows that a patch's links lead to, over its cosine-weighted hemisphere;
 * glow = albedo × (direct + bounce). Patches see the chart's smooth solid, along straight lines. */
#include "render/lens/patches_kernel.h"

#include "device/dialect.h"
#include "math/hash.h"
#include "volume/skin.h"

enum { GLANCE_MOST_STEPS = 64 };

#define GOLDEN_ANGLE 2.39996323f

/* In the chart's cells. */
#define PATCH_LIFT 0.4f
#define GLANCE_LEAST_STEP 0.7f

/* A patch is wide, so the edge of a shadow crosses it over this angle. */
#define PATCH_PENUMBRA 0.12f

KERNEL_INLINE ChartReading chart_read_near(const RayChart *chart, Vec3 at_m) {
    const NodeBox *box = &chart->box;
    const Vec3 cells = node_box_locate(box, at_m);
    const Vec3 within = vec3(clampf(cells.x, 0, (float)box->columns - 1.01f),
                             clampf(cells.y, 0, (float)box->rows - 1.01f),
                             clampf(cells.z, 0, (float)box->layers - 1.01f));
    ChartReading reading = ray_chart_read(chart, within);
    reading.gap_m += box->cell_m * vec3_dot(reading.gradient, vec3_sub(cells, within));
    return reading;
}

RAGGED_KERNEL(patches_place, 60) {
    const RayChart *chart = &a->solid.chart;
    const float spacing_m = a->patches.box.cell_m;
    const Vec3 node_m = node_box_place(&a->patches.box, c.i);
    SurfacePatch patch = ZEROED;
    Vec3 albedo = vec3_all(0);
    Vec3 at_m = node_m;
    float gap_m = 0;
    for (int n = 0; n < 3 && fabsf(gap_m) < 2 * spacing_m; n++) {
        const ChartReading reading = chart_read_near(chart, at_m);
        gap_m = reading.gap_m / maxf(vec3_length(reading.gradient), 0.7f);
        patch.normal = vec3_unit(reading.gradient);
        at_m = vec3_step(at_m, patch.normal, -gap_m);
    }
    const float moved = vec3_length(vec3_sub(at_m, node_m)) / spacing_m;
    if (fabsf(gap_m) < spacing_m && moved < 1.1f && vec3_length(patch.normal) > 0.5f) {
        Vec3 normal = patch.normal;
        albedo = sculpture_skin(&a->solid.sculpture, at_m, &normal, spacing_m).albedo;
        patch.weight = smoothstep(1.1f, 0.7f, moved);
        patch.at_m = vec3_step(at_m, patch.normal, PATCH_LIFT * chart->box.cell_m);
    }
    a->patches.patches[c.i] = patch;
    a->patches.albedos[c.i] = albedo;
}

typedef struct {
    Vec3 at_m, gradient; /* where it ends */
    float clear;         /* the least angle by which it passed matter; 0 if it met some */
} Glance;

KERNEL_INLINE Glance glance_from(const RayChart *chart, Vec3 from_m, Vec3 along) {
    Glance glance = {from_m, along, 1};
    float at_m = GLANCE_LEAST_STEP * chart->box.cell_m;
    bool is_within = true;
    for (int n = 0; n < GLANCE_MOST_STEPS && is_within && glance.clear > 0; n++) {
        glance.at_m = vec3_step(from_m, along, at_m);
        const Vec3 cells = node_box_locate(&chart->box, glance.at_m);
        is_within = node_box_covers(&chart->box, cells);
        if (is_within) {
            const ChartReading reading = ray_chart_read(chart, cells);
            /* Something thin may lie between the nodes, and never show as negative. */
            const float gap_m = reading.gap_m - 0.5f * minf(reading.doubt_m, 0.1f * at_m);
            glance.gradient = reading.gradient;
            glance.clear = clampf(gap_m / at_m, 0, glance.clear);
            at_m += maxf(gap_m, fmaf(0.05f, at_m, GLANCE_LEAST_STEP * chart->box.cell_m));
        }
    }
    return glance;
}

/* The directions are Vogel's spiral, lifted onto the hemisphere and turned by the node's place. */
RAGGED_KERNEL(patches_link, 40) {
    const NodeBox *box = &a->patches.box;
    const SurfacePatch patch = a->patches.patches[c.x];
    int link = PATCH_SKY;
    if (patch.weight > 0) {
        const Vec3 own = vec3_step(vec3_all(0.5f), node_box_place(box, c.x), box->per_m);
        const float turn = hash_unit(
            hash2(hash1(7, floor_to_int(own.x)), floor_to_int(own.y), floor_to_int(own.z)));
        const float share = ((float)c.y + turn) / PATCH_LINKS;
        const float angle = fmaf((float)c.y, GOLDEN_ANGLE, 64 * MATH_PI * turn);
        const Axes axes = axes_facing(patch.normal, vec3(0, 0, 1));
        const Vec3 along =
            axes_out_of(&axes, vec3(sqrtf(share) * math_cos(angle), sqrtf(share) * math_sin(angle),
                                    sqrtf(1 - share)));
        const Glance glance = glance_from(&a->solid.chart, patch.at_m, along);
        const Vec3 cells =
            vec3_step(node_box_locate(box, glance.at_m), vec3_unit(glance.gradient), 0.25f);
        const int met =
            node_box_index(box, clampi(floor_to_int(cells.x + 0.5f), 0, box->columns - 1),
                           clampi(floor_to_int(cells.y + 0.5f), 0, box->rows - 1),
                           clampi(floor_to_int(cells.z + 0.5f), 0, box->layers - 1));
        link = glance.clear > 0 ? link : met;
    }
    a->patches.links[c.i] = (uint16_t)link;
}

RAGGED_KERNEL(patches_open, 10) {
    SurfacePatch *patch = &a->patches.patches[c.i];
    const int count = node_box_count(&a->patches.box);
    int open = 0;
    for (int k = 0; k < PATCH_LINKS && patch->weight > 0; k++) {
        open += a->patches.links[k * count + c.i] == PATCH_SKY;
    }
    patch->openness = (float)open / PATCH_LINKS;
}

RAGGED_KERNEL(patches_light, 60) {
    const SurfacePatch patch = a->patches.patches[c.i];
    PatchLight light = ZEROED;
    if (patch.weight > 0) {
        const Lighting *lighting = &a->lighting;
        Vec3 toward = axes_out_of(&a->siting.axes, lighting->key.toward);
        if (a->optics.is_curved) {
            toward = path_aim(&a->optics, patch.at_m, psi_slope(&a->view, patch.at_m), toward);
        }
        /* Under a low light, a patch's slopes that face it are still lit. */
        const float facing = smooth_max(vec3_dot(patch.normal, toward), 0, 0.2f);
        if (facing > 0) {
            light.unshaded =
                smoothstep(0, PATCH_PENUMBRA, glance_from(&a->chart, patch.at_m, toward).clear);
        }
        const Place place = lighting_place(lighting, siting_to_world(&a->siting, patch.at_m));
        const Vec3 sky = lighting_sky(lighting, place, axes_into(&a->siting.axes, patch.normal));
        light.direct = vec3_step(vec3_scale(sky, patch.openness), lighting_key(lighting, place),
                                 facing * light.unshaded / MATH_PI);
    }
    a->patches.lights[c.i] = light;
    a->glows[c.i] = vec3_mul(a->patches.albedos[c.i], light.direct);
}

RAGGED_KERNEL(patches_gather, 20) {
    const SurfacePatch patch = a->patches.patches[c.i];
    PatchLight *light = &a->patches.lights[c.i];
    if (patch.weight > 0 && patch.openness < 1) {
        const int count = node_box_count(&a->patches.box);
        Vec3 sum = vec3_all(0);
        UNROLL
        for (int k = 0; k < PATCH_LINKS; k++) {
            const int link = a->patches.links[k * count + c.i];
            sum = vec3_step(sum, a->glows[link == PATCH_SKY ? c.i : link],
                            link == PATCH_SKY ? 0.0f : 1.0f);
        }
        light->bounce = vec3_scale(sum, 1.0f / PATCH_LINKS);
    }
    a->next_glows[c.i] = vec3_mul(a->patches.albedos[c.i], vec3_add(light->direct, light->bounce));
}
