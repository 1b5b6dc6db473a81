/* Patches of the surface that light each other, as in radiosity. Each node of a coarse box that
 * lies near the surface stands for the patch nearest to it. Valid as C and as CUDA. */
#pragma once
#include "volume/ray_chart.h"

/* A link is a node, or the sky. */
enum { PATCH_LINKS = 48, PATCH_SKY = 0xffff, PATCHES_MOST = PATCH_SKY };

typedef struct __attribute__((aligned(16))) {
    Vec3 normal;
    float weight; /* it falls to 0 as the node leaves the surface */
    Vec3 at_m;    /* just over the surface */
    float openness;
} SurfacePatch;

/* Each as the luminance of white. */
typedef struct __attribute__((aligned(16))) {
    Vec3 direct; /* from the key light and the sky */
    float unshaded;
    Vec3 bounce;
    float unused;
} PatchLight;

typedef struct {
    NodeBox box;
    SurfacePatch *patches;
    Vec3 *albedos;
    uint16_t *links; /* what each sees, in a plane for each direction */
    PatchLight *lights;
} Patches;

/* The patches round a point, blended. */
typedef struct {
    Vec3 normal, direct, bounce;
    float openness;
} Surround;

/* Those that face away count for little, so that light does not leak through a wall. Where there
 * are none, it comes to `otherwise`. */
INLINE Surround patches_blend(const Patches *patches, Vec3 at_m, Vec3 normal, Surround otherwise) {
    const Vec3 cells = node_box_locate(&patches->box, at_m);
    if (!node_box_covers(&patches->box, cells)) {
        return otherwise;
    }
    const Vec3 in = vec3_sub(cells, vec3(floorf(cells.x), floorf(cells.y), floorf(cells.z)));
    float total = 1e-4f;
    Surround sum = {vec3_scale(otherwise.normal, total), vec3_scale(otherwise.direct, total),
                    vec3_scale(otherwise.bounce, total), otherwise.openness * total};
    for (int k = 0; k < 8; k++) {
        const int node = node_box_index(&patches->box, (int)cells.x + (k & 1),
                                        (int)cells.y + (k >> 1 & 1), (int)cells.z + (k >> 2));
        const SurfacePatch patch = patches->patches[node];
        const float alike = 0.55f + 0.45f * brisk_dot(patch.normal, normal);
        const float weight = (k & 1 ? in.x : 1 - in.x) * (k & 2 ? in.y : 1 - in.y) *
                             (k & 4 ? in.z : 1 - in.z) * patch.weight * alike * alike * alike;
        if (weight > 0) {
            const PatchLight light = patches->lights[node];
            sum.normal = brisk_step(sum.normal, patch.normal, weight);
            sum.direct = brisk_step(sum.direct, light.direct, weight);
            sum.bounce = brisk_step(sum.bounce, light.bounce, weight);
            sum.openness += patch.openness * weight;
            total += weight;
        }
    }
    const Surround blend = {brisk_unit(sum.normal), vec3_scale(sum.direct, 1 / total),
                            vec3_scale(sum.bounce, 1 / total), sum.openness / total};
    return blend;
}
