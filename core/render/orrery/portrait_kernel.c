/* wash = mist over (air over (ground, or the wash behind)). All of a body's light comes from the
 * star, so an eclipse scales each of the three by what it leaves at that one's own place. */
#include "render/orrery/portrait_kernel.h"

#include "device/dialect.h"
#include "render/air/shell_veil.h"
#include "render/photo/ending.h"

enum { MARCHED_STEPS = 24, SHELL_STEPS = 12 };

/* Light from outside an umbra keeps this share of it lit. */
#define UMBRA_LEAST 0.004f

/* In a hill's shadow a ship has no glint, and the ground round it is dark too. */
#define SHADED_BOUNCE 0.3f

KERNEL_INLINE Beam beam_carried(const Posing *posing, Cell c) {
    const Beam seen =
        posing->scaffold.batch.beams[scaffold_beam(&posing->scaffold, posing->vignette, c)];
    const Vec3d direction = vec3d_unit(basis_into(&posing->basis, vec3_widened(seen.direction)));
    const Beam beam = {vec3d_narrowed(vec3d_step(posing->eye_m, direction, posing->skip_m)),
                       seen.spread * (float)posing->skip_m, vec3d_narrowed(direction), seen.spread};
    return beam;
}

RAGGED_KERNEL(portrait_cast, 10) {
    a->posing.own.beams[c.i] = beam_carried(&a->posing, c);
}

KERNEL_INLINE Vec3 eclipse_at(const Posing *posing, const Starlight *light, int beam, float own_m) {
    return starlight_passed(light,
                            scaffold_place(&posing->scaffold, beam, posing->skip_m + (double)own_m),
                            posing->body);
}

KERNEL_INLINE Vec3 turned_out(const Posing *posing, Vec3 v) {
    return vec3d_narrowed(basis_out_of(&posing->basis, vec3_widened(v)));
}

RAGGED_KERNEL(portrait_merge, 15) {
    const Posing *posing = &a->posing;
    if (posing->own.surfaces[c.i].object == OBJECT_SKY) {
        return;
    }
    const int beam = scaffold_beam(&posing->scaffold, posing->vignette, c);
    Surface surface = posing->own.surfaces[c.i];
    const float own_m = surface.distance_m;
    surface.distance_m =
        scaffold_distance_m(posing->skip_m + (double)own_m, posing->scaffold.unit_m);
    if (surface.distance_m >= posing->scaffold.batch.surfaces[beam].distance_m) {
        return;
    }
    surface.object = (uint32_t)(OBJECT_FIRST_BODY + posing->body);
    surface.normal = turned_out(posing, surface.normal);
    surface.ripple = turned_out(posing, surface.ripple);
    surface.lift_m = (float)((double)surface.lift_m * posing->scaffold.unit_m);
    surface.fetch = a->is_planet ? PLANET_FETCH : VOLUME_FETCH;
    surface.unshaded =
        a->is_photo ? 1
                    : surface.unshaded * luminance_of(eclipse_at(posing, &a->light, beam, own_m));
    posing->scaffold.batch.surfaces[beam] = surface;
}

/* A pixel's samples share out the star's height. */
RAGGED_KERNEL(portrait_sunward, 8) {
    const Posing *posing = &a->posing;
    const Surface *surface = &posing->scaffold.batch.surfaces[c.i];
    Beam beam = ZEROED;
    if (surface->object != OBJECT_SKY && surface->fetch <= 0 && surface->unshaded > 0) {
        const double distance_m = (double)surface->distance_m / posing->scaffold.unit_m;
        const Vec3d at_m =
            basis_into(&posing->basis, scaffold_place(&posing->scaffold, c.i, distance_m));
        const float rise = 2 * ((float)posing->own.sample + 0.5f) / (float)posing->own.samples - 1;
        beam.spread = posing->scaffold.batch.beams[c.i].spread;
        beam.width_m = beam.spread * (float)distance_m;
        beam.origin_m = vec3d_narrowed(vec3d_add(posing->eye_m, at_m));
        beam.direction = vec3_unit(vec3_step(a->key.toward, vec3(0, 0, 1), rise * a->key.radius));
    }
    posing->own.beams[c.i] = beam;
}

RAGGED_KERNEL(portrait_darken, 3) {
    Surface *surface = &a->posing.scaffold.batch.surfaces[c.i];
    if (a->posing.own.surfaces[c.i].object != OBJECT_SKY) {
        surface->unshaded = 0;
        surface->bounce = vec3_scale(surface->bounce, SHADED_BOUNCE);
    }
}

/* Something else becomes a floor, which has all its light already but that of this body's sky. */
RAGGED_KERNEL(portrait_clip, 8) {
    const Posing *posing = &a->posing;
    const Surface *nearest =
        &posing->scaffold.batch.surfaces[scaffold_beam(&posing->scaffold, posing->vignette, c)];
    Surface *own = &posing->own.surfaces[c.i];
    if (nearest->object == (uint32_t)(OBJECT_FIRST_BODY + posing->body)) {
        own->unshaded *= nearest->unshaded;
        return;
    }
    const double distance_m = (double)nearest->distance_m / posing->scaffold.unit_m;
    if (nearest->object == OBJECT_SKY ||
        (own->object == OBJECT_SKY && distance_m > posing->end_m)) {
        return;
    }
    Surface other = ZEROED;
    other.distance_m = (float)clampd(distance_m - posing->skip_m, 0, posing->end_m);
    other.albedo = nearest->albedo;
    other.normal = vec3d_narrowed(basis_into(&posing->basis, vec3_widened(nearest->normal)));
    other.openness = other.distance_m > 0 ? nearest->openness : 0;
    other.object = OBJECT_FLOOR;
    *own = other;
}

KERNEL_FUNCTION Veil veil_to(const portrait_lay_args *a, Cell c, Ray ray, float distance_m) {
    const photo_gather_args *photo = &a->photo;
    if (photo->lighting.shell.stretch > 0) {
        return shell_march(&photo->lighting, ray, distance_m, photo->veil, SHELL_STEPS);
    }
    if (!photo->veils.veils) {
        return veil_march(&photo->lighting, ray, distance_m, MARCHED_STEPS);
    }
    const Vignette vignette = a->posing.vignette;
    return veil_grid_at(
        &photo->veils, ((float)(vignette.left + c.x) + 0.5f) / (float)photo->film.width,
        ((float)(vignette.top + c.y) + 0.5f) / (float)photo->film.height, distance_m);
}

KERNEL_FUNCTION Vec3 daylight_at(const portrait_lay_args *a, int beam, float own_m) {
    const Vec3 passed = eclipse_at(&a->posing, &a->light, beam, own_m);
    return vec3_mul(vec3_mix(passed, vec3_all(1), UMBRA_LEAST), a->gain);
}

RAGGED_KERNEL(portrait_lay, 400) {
    const photo_gather_args *photo = &a->photo;
    const Lighting *lighting = &photo->lighting;
    const Scenery *scenery = &photo->scenery;
    const int beam = scaffold_beam(&a->posing.scaffold, a->posing.vignette, c);
    Wash *wash = &a->posing.scaffold.washes[beam];
    /* A volume's field has turned the beams that did not meet it. */
    const uint32_t object = scenery->batch.surfaces[c.i].object;
    const bool is_own = object != OBJECT_SKY && object != OBJECT_FLOOR;
    const Beam sent = is_own ? scenery->batch.beams[c.i] : beam_carried(&a->posing, c);
    const Ray ray = beam_ray(&sent);
    const Ending ending = ending_of(lighting, scenery, c.i, ray);
    Vec3 seen = wash->light;
    if (ending.distance_m < SURFACE_NONE) {
        const Sheen sheen = photo->sheens[c.i];
        Vec3 own = ending.luminance;
        if (sheen.mirrored > 0) {
            own = vec3_step(vec3_mix(own, photo->reflections[c.i], sheen.mirrored), ending.key,
                            sheen.glint);
        }
        own = vec3_mul(own, daylight_at(a, beam, ending.distance_m));
        seen = object == OBJECT_FLOOR ? vec3_add(seen, own) : own;
    }
    if (lighting->air.model.depth_m > 0) {
        const float lowest_m = chord_lowest_m(chord_of(lighting->radius_m, ray));
        Veil veil = veil_to(a, c, ray, ending.distance_m);
        veil.glow =
            vec3_mul(veil.glow, daylight_at(a, beam, clampf(lowest_m, 0, ending.distance_m)));
        seen = veil_over(veil, seen);
    }
    if (scenery->mists && scenery->mists[c.i].clear < 1) {
        Mist mist = scenery->mists[c.i];
        const Vec3 daylight = daylight_at(a, beam, mist.distance_m);
        Veil nearer = veil_to(a, c, ray, mist.distance_m);
        mist.light = vec3_mul(mist.light, daylight);
        nearer.glow = vec3_mul(nearer.glow, daylight);
        seen = mist_over(mist, nearer, seen);
    }
    wash->light = seen;
}
