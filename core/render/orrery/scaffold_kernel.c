/* A prop's luminance is albedo × (white × facing × unshaded + bounce). A disc's edge is as soft as
 * a pixel, so that its light is the same wherever it lies. The weights are chosen by eye. */
#include "render/orrery/scaffold_kernel.h"

#include "device/dialect.h"
#include "render/light.h"

/* In the styles of flat colours, a star is a pixel if it has this share of white. */
#define SPECK_FAINT 0.008f
#define SPECK_BRIGHT 0.05f

/* A dot keeps this share of its light on its night side, so that it is never lost. */
#define DOT_NIGHT 0.3f
#define HALO_BANDS 4.0f

RAGGED_KERNEL(scaffold_clear, 3) {
    Surface none = ZEROED;
    none.distance_m = SURFACE_NONE;
    a->batch.surfaces[c.i] = none;
}

RAGGED_KERNEL(scaffold_wash, 10) {
    const Scaffold *scaffold = &a->scaffold;
    const Surface *surface = &scaffold->batch.surfaces[c.i];
    Wash wash = ZEROED;
    if (surface->object == OBJECT_SKY && a->is_photo) {
        wash.light = a->backdrops[c.i];
    } else if (surface->object == OBJECT_SKY && a->backdrops) {
        const float share = luminance_of(a->backdrops[c.i]) / maxf(luminance_of(a->white), 1e-20f);
        wash.cover = share > SPECK_BRIGHT ? 0.8f : share > SPECK_FAINT ? 0.16f : 0;
        wash.light = vec3_scale(vec3(0.85f, 0.9f, 1), wash.cover);
    } else if (surface->fetch <= 0 && a->is_photo) {
        const Vec3d at =
            scaffold_place(scaffold, c.i, (double)surface->distance_m / scaffold->unit_m);
        const Vec3 key = vec3_mul(a->white, starlight_tint(&a->light, at));
        wash.light = vec3_mul(surface->albedo,
                              vec3_step(surface->bounce, key, surface->facing * surface->unshaded));
    }
    scaffold->washes[c.i] = wash;
}

/* A star darkens and reddens towards its limb. */
KERNEL_INLINE Vec3 roundel_face(const roundel_lay_args *a, Vec3 normal, float square) {
    const Roundel *roundel = &a->roundel;
    if (vec3_dot(roundel->to_light, roundel->to_light) <= 0) {
        return vec3_mul(roundel->color,
                        vec3_mix(vec3(0.55f, 0.42f, 0.3f), vec3_all(1), a->is_photo ? square : 1));
    }
    const float lit = smoothstep(-0.35f, 0.6f, vec3_dot(normal, roundel->to_light));
    return vec3_scale(roundel->color, mix(DOT_NIGHT, 1, a->is_sharp ? floorf(lit + 0.5f) : lit));
}

/* It falls as the cube of the distance, and is eased to nothing at its reach. */
KERNEL_INLINE float roundel_halo(const roundel_lay_args *a, float off) {
    const Roundel *roundel = &a->roundel;
    const float near = roundel->radius / maxf(off, roundel->radius);
    const float halo = near * near * near * smoothstep(roundel->reach, 0.3f * roundel->reach, off);
    const float banded = floorf(HALO_BANDS * sqrtf(halo)) / HALO_BANDS;
    return a->is_sharp ? banded * banded : halo;
}

RAGGED_KERNEL(roundel_lay, 15) {
    const Roundel *roundel = &a->roundel;
    const int beam = scaffold_beam(&a->scaffold, a->vignette, c);
    Surface *surface = &a->scaffold.batch.surfaces[beam];
    if (surface->distance_m < roundel->distance_m && surface->object != roundel->object) {
        return;
    }
    const Vec3 aside = vec3_sub(a->scaffold.batch.beams[beam].direction, roundel->toward);
    const float off = vec3_length(aside);
    const float inside = (roundel->radius - off) / a->pixel;
    const float cover = a->is_sharp ? (inside > 0 && roundel->opacity > 0.5f ? 1.0f : 0.0f)
                                    : roundel->opacity * saturate(0.5f + inside);
    const float out = minf(off / roundel->radius, 1);
    const float square = sqrtf(1 - out * out);
    const Vec3 normal =
        vec3_unit(vec3_step(vec3_scale(vec3_unit(aside), out), roundel->toward, -square));
    const Vec3 halo = vec3_scale(roundel->halo, roundel_halo(a, off));
    Wash wash = a->scaffold.washes[beam];
    const float hazed = a->is_photo ? 0 : maxf(maxf(halo.x, halo.y), halo.z);
    wash.light =
        vec3_mix(vec3_step(halo, wash.light, 1 - hazed), roundel_face(a, normal, square), cover);
    wash.cover = mix(mix(wash.cover, 1, hazed), 1, cover);
    a->scaffold.washes[beam] = wash;
    if (cover > 0.5f && surface->object != roundel->object) {
        Surface own = ZEROED;
        own.distance_m = roundel->distance_m;
        own.normal = normal;
        own.object = roundel->object;
        *surface = own;
    }
}

KERNEL_INLINE Vec3 carried(const Axes *from, const Axes *to, Vec3 v) {
    return axes_out_of(to, axes_into(from, v));
}

RAGGED_KERNEL(scaffold_restyle, 15) {
    const Scaffold *scaffold = &a->scaffold;
    Beam *beam = &scaffold->batch.beams[c.i];
    Surface *surface = &scaffold->batch.surfaces[c.i];
    if (surface->object == OBJECT_SKY) {
        beam->direction = vec3(0, 0, 1); /* space has no horizon */
        return;
    }
    const Vec3d at = scaffold_place(scaffold, c.i, (double)surface->distance_m / scaffold->unit_m);
    const Axes lit = axes_facing(vec3d_narrowed(vec3d_unit(vec3d_sub(a->star, at))), a->up);
    if (a->is_draped && surface->fetch >= PLANET_FETCH) {
        const Axes seen = axes_facing(vec3_scale(beam->direction, -1), a->up);
        surface->normal = axes_into(&seen, surface->normal);
        surface->ripple = axes_into(&seen, surface->ripple);
        surface->object = OBJECT_GROUND;
        return;
    }
    surface->normal = carried(&lit, &a->lamp, surface->normal);
    surface->object =
        surface->water > 0.5f && !a->is_draped ? (uint32_t)OBJECT_WATER : surface->object;
}

RAGGED_KERNEL(scaffold_gather, 3) {
    const Batch *batch = &a->scaffold.batch;
    Wash wash = a->scaffold.washes[c.i];
    if (!a->sums) {
        film_add(&a->film, batch, c, wash.light);
        return;
    }
    Wash *sum = &a->sums[batch->first_row * batch->width + c.i];
    if (batch->sample > 0) {
        wash.light = vec3_add(wash.light, sum->light);
        wash.cover += sum->cover;
    }
    *sum = wash;
}

RAGGED_KERNEL(scaffold_overlay, 3) {
    const Wash sum = a->sums[c.i];
    a->film.light[c.i] =
        vec3_step(sum.light, a->film.light[c.i], saturate(1 - sum.cover / (float)a->film.samples));
}

RAGGED_KERNEL(scaffold_survey, 3) {
    const uint32_t object = a->film.objects[c.i];
    const double depth = (double)a->film.depths_m[c.i] / a->unit_m;
    a->depths[c.i] = object == OBJECT_SKY ? SURFACE_NONE : (float)mind(depth, (double)SURFACE_NONE);
    a->objects[c.i] = object == OBJECT_SKY ? 0 : (float)(int32_t)(object - OBJECT_FIRST_BODY + 1);
}
