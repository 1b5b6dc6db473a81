/* luminance = glow + moon + (1 - moon's cover) × (sun + (1 - sun's cover) × stars).
 * The airglow is a thin shell 90 km up, and so brighter towards the horizon (van Rhijn 1921). */
#include "render/heavens/heavens_kernel.h"

#include "device/dialect.h"
#include "render/heavens/footprint.h"

#define AIRGLOW_SHELL 0.972f /* the square of the ground's radius over its own */

KERNEL_INLINE Gaze gaze_of_beam(const Batch *batch, Cell c, const Axes *camera, float pixel) {
    return batch->film_rows ? gaze_of_turned(batch, c, pixel)
                            : gaze_of_pixel(camera, pixel, batch->beams[c.i].direction);
}

KERNEL_INLINE Vec3 glow_toward(const Glow *glow, Vec3 direction) {
    return vec3_step(glow->even, glow->airglow,
                     math_rsqrt(1 - AIRGLOW_SHELL * (1 - direction.z * direction.z)));
}

RAGGED_KERNEL(heavens_stars, 30) {
    if (!sees_sky(&a->batch, c.i)) {
        return;
    }
    const Beam beam = a->batch.beams[c.i];
    Vec3 luminance = glow_toward(&a->glow, beam.direction);
    const float step = a->batch.mirrored ? maxf(a->pixel, beam.spread) : a->pixel;
    if (a->batch.film_rows ? a->stars.few_count > 0
                           : starfield_may_show(&a->stars, beam.direction, step)) {
        const Gaze gaze = a->batch.mirrored ? gaze_of_cone(step, beam.direction)
                                            : gaze_of_beam(&a->batch, c, &a->camera, step);
        if (!a->batch.film_rows || starfield_may_show(&a->stars, beam.direction, gaze.step)) {
            luminance =
                vec3_add(luminance, starfield_luminance(&a->stars, gaze, a->batch.mirrored));
        }
    }
    a->backdrops[c.i] = luminance;
}

KERNEL_INLINE bool is_within(Vec3 offset, float reach) {
    return vec3_dot(offset, offset) < reach * reach;
}

/* The share of the sun's part of a beam that the moon leaves. Limbs that curve the same way cover
 * the same side of the beam, and those that meet head on cover opposite sides. */
KERNEL_INLINE float disc_unhidden(Vec3 from_sun, Vec3 from_moon, float cover, float moon_cover) {
    const float alike = 0.5f + 0.5f * vec3_dot(vec3_unit(from_sun), vec3_unit(from_moon));
    const float left = mix(minf(cover, 1 - moon_cover), maxf(cover - moon_cover, 0), alike * alike);
    return cover > 0 ? saturate(left / cover) : 1 - moon_cover;
}

/* A turned beam has another width in each direction. */
KERNEL_INLINE float width_along(const heavens_discs_args *a, const Gaze *gaze, Vec3 offset,
                                float spread) {
    return a->batch.film_rows ? gaze_step_along(gaze, vec3_unit(offset)) * spread / a->pixel
                              : spread;
}

RAGGED_KERNEL(heavens_discs, 4) {
    const Beam beam = a->batch.beams[c.i];
    const Sun *sun = &a->sun;
    const Moon *moon = &a->moon;
    const Vec3 from_sun = vec3_sub(beam.direction, sun->toward);
    const Vec3 from_moon = vec3_add(beam.direction, moon->view.z);
    const float margin =
        minf(SPOT_REACH * a->pixel * (a->batch.film_rows ? FOOTPRINT_LONGEST : 1), 1);
    const bool near_sun = is_within(from_sun, sun->radius * sun->corona_reach + margin);
    const bool near_moon = moon->radius > 0 && is_within(from_moon, moon->radius + margin);
    if (!(near_sun || near_moon) || !sees_sky(&a->batch, c.i)) {
        return;
    }
    const Gaze gaze = gaze_of_beam(&a->batch, c, &a->camera, a->pixel);
    const float sun_width = width_along(a, &gaze, from_sun, beam.spread);
    const float moon_width = width_along(a, &gaze, from_moon, beam.spread);
    const Vec3 glow = glow_toward(&a->glow, beam.direction);
    Vec3 beyond = vec3_sub(a->backdrops[c.i], glow);
    Vec3 bodies = vec3_all(0);
    const float moon_cover =
        near_moon ? disc_cover(moon->radius, vec3_length(from_moon), moon_width) : 0;
    if (near_sun) {
        const float as_point = spot_share(sun->radius, gaze.step);
        const float cover = disc_cover(sun->radius, vec3_length(from_sun), sun_width);
        const float disc_left =
            a->sun_lux.y > 0 ? disc_unhidden(from_sun, from_moon, cover, moon_cover) : 0;
        const SunLight light = sun_luminance(sun, from_sun, sun_width);
        beyond = vec3_step(light.around, beyond, 1 - cover);
        bodies = vec3_step(vec3_scale(light.disc, disc_left * (1 - as_point)), a->sun_lux,
                           as_point * spot_luminance(&gaze, from_sun));
    }
    if (near_moon) {
        const float as_point = spot_share(moon->radius, gaze.step);
        beyond = vec3_scale(beyond, 1 - moon_cover);
        bodies = vec3_step(bodies, moon->lux, as_point * spot_luminance(&gaze, from_moon));
        if (as_point < 1) {
            bodies = vec3_step(bodies, moon_disc(moon, from_moon, moon_width), 1 - as_point);
        }
    }
    a->backdrops[c.i] = vec3_add(vec3_add(glow, beyond), bodies);
}
