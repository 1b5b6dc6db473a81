/* Camera rays and shadow rays follow the same sheet. What a place does not see of the sky, by its
 * slope and by the hollows that it lies in, it sees of ground like its own. */
#include "render/orb/orb_kernel.h"

#include "device/dialect.h"
#include "render/orb/boughs.h"
#include "render/orb/foliage.h"
#include "render/orb/look.h"
#include "render/orb/regolith.h"
#include "render/orb/seek.h"

/* The facets lie within about this share of a cell of the smooth ground that is shaded. */
#define LIFT_IN_CELLS 0.12f
#define HOLLOW_SHUTS 0.55f
#define LEAST_SHUT 0.03f
#define LAKE_FETCH 0.25f
#define WAVE_SLOPE 0.1f
#define WAVES_SEEN_M 100.0f
#define LEAFY_THICKET_M 1.05f /* a tree that has sunk is as leafy as one so high */

KERNEL_INLINE Seeker seeker_of_beam(const orb_find_args *a, const Beam *beam) {
    Vec3d origin_m = vec3d_sub(vec3_widened(beam->origin_m), vec3_widened(a->camera_m));
    origin_m.z += a->tree.radius_m + a->eye_m;
    Seeker seeker = ZEROED;
    seeker.origin_m = basis_out_of(&a->basis, origin_m);
    seeker.direction = vec3d_unit(basis_out_of(&a->basis, vec3_widened(beam->direction)));
    return seeker;
}

KERNEL_INLINE void seeker_land(const orb_find_args *a, int i, const Seeker *seeker, float under_m) {
    Surface *surface = &a->batch.surfaces[i];
    surface->object = seeker->is_stopped ? OBJECT_GROUND : OBJECT_SKY;
    surface->distance_m = seeker->is_stopped ? (float)seeker->distance_m : SURFACE_NONE;
    const Landing landing = {seeker->distance_m, seeker->footing, 0, under_m, 0};
    a->landings[i] = landing;
}

RAGGED_KERNEL(orb_find, 700) {
    const Beam *beam = &a->batch.beams[c.i];
    Seeker seeker = ZEROED;
    if (beam->spread > 0) {
        seeker = seeker_of_beam(a, beam);
        seeker_run(&seeker, &a->tree);
    }
    seeker_land(a, c.i, &seeker, 0);
}

RAGGED_KERNEL(orb_thread, 300) {
    const Beam *beam = &a->batch.beams[c.i];
    const Surface *surface = &a->batch.surfaces[c.i];
    const Landing *landing = &a->landings[c.i];
    if (surface->object == OBJECT_SKY ||
        beam_width_m(beam, surface->distance_m) >= BOUGH_WIDEST_BEAM_M ||
        footing_trees_m(&a->tree, landing->footing) <= BOUGH_STEP_M) {
        return;
    }
    Seeker seeker = seeker_of_beam(a, beam);
    seeker.distance_m = landing->distance_m;
    seeker.footing = landing->footing;
    seeker.is_stopped = true;
    const float under_m = boughs_thread(&seeker, &a->tree, beam->width_m, beam->spread);
    seeker_land(a, c.i, &seeker, under_m);
}

KERNEL_INLINE Vec3d landing_place_m(const orb_find_args *a, int i) {
    const Seeker seeker = seeker_of_beam(a, &a->batch.beams[i]);
    return vec3d_step(seeker.origin_m, seeker.direction, a->landings[i].distance_m);
}

/* Under a low light, the slopes that face it are still well lit. */
KERNEL_INLINE Vec3 bounce_at(const Lighting *lighting, Place place, Vec3 albedo, float shut) {
    const float rise = vec3_dot(place.up, lighting->key.toward);
    const float lit = fmaf(0.7f, maxf(rise, 0), 0.15f * smoothstep(-0.02f, 0.15f, rise));
    const Vec3 around = vec3_step(lighting_sky(lighting, place, place.up),
                                  lighting_key(lighting, place), lit / MATH_PI);
    return vec3_scale(vec3_mul(albedo, around), shut);
}

RAGGED_KERNEL(orb_dress, 300) {
    const Quadtree *tree = &a->tree;
    const Beam *beam = &a->batch.beams[c.i];
    Surface *surface = &a->batch.surfaces[c.i];
    if (surface->object == OBJECT_SKY) {
        return;
    }
    Landing *landing = &a->landings[c.i];
    GroundLook look = look_at(tree, landing->footing);
    const Vec3d at_m = landing_place_m(a, c.i);
    const double radius_m = vec3d_length(at_m);
    const Vec3d direction = vec3d_scale(at_m, 1 / radius_m);
    const Vec3d slope =
        cube_gradient(tree->nodes[landing->footing.node].tile.face, direction,
                      (double)look.rise_u / radius_m, (double)look.rise_v / radius_m);
    const Place place = {ray_at(beam_ray(beam), surface->distance_m),
                         vec3d_narrowed(basis_into(&a->basis, direction)),
                         (float)(radius_m - tree->radius_m)};
    Vec3 normal = vec3_unit(
        vec3_step(place.up, vec3d_narrowed(basis_into(&a->basis, slope)), look.water - 1));
    if (look.trees_m > 0 && !a->is_plain) {
        const float unsunk_m = look.trees_m / (1 - footing_sunk(tree, landing->footing));
        const float trees_m = maxf(look.trees_m, minf(unsunk_m, LEAFY_THICKET_M));
        const Foliage foliage =
            foliage_at(at_m, tree->radius_m, trees_m, beam_width_m(beam, surface->distance_m));
        normal = vec3_unit(vec3_add(normal, vec3d_narrowed(basis_into(&a->basis, foliage.lean))));
        look.albedo = vec3_scale(look.albedo, foliage.shade * foliage_dimming(landing->under_m));
    }
    const Vec3 toward = a->lighting.key.toward;
    const float cell_m = look.cell_m * (float)cube_shrinking(direction);

    surface->object = look.water > 0.5f ? OBJECT_WATER : OBJECT_GROUND;
    surface->albedo = look.albedo;
    surface->normal = normal;
    surface->ripple = place.up;
    surface->water = look.water;
    surface->fetch = mix(1, LAKE_FETCH, saturate(place.height_m - a->sea_m - 0.02f * cell_m));
    /* Bright grains scatter light many times over, which evens it out. */
    surface->facing =
        mix(maxf(vec3_dot(normal, toward), 0),
            regolith_facing(normal, toward, vec3_scale(beam->direction, -1)),
            a->dustiness * (1 - look.water) * fmaf(-0.6f, luminance_of(look.albedo), 1));
    const float hollow = HOLLOW_SHUTS * look_hollowness(tree, landing->footing);
    surface->openness =
        (1 - LEAST_SHUT) * fmaf(0.5f, vec3_dot(normal, place.up), 0.5f) / (1 + hollow);
    surface->bounce = bounce_at(&a->lighting, place, look.albedo, 1 - surface->openness);
    surface->unshaded = 0;
    surface->lift_m = fmaf(1e-6f, surface->distance_m, cell_m);
    /* A facet seen from afar is far wider than its hills are high. */
    landing->lift_m =
        LIFT_IN_CELLS * cell_m * minf(fmaf(3, vec3_length(vec3d_narrowed(slope)), 0.02f), 2);
}

/* The ray starts at the lower limb of the key light, and the share of its disc that it has to
 * tilt through is hidden. */
RAGGED_KERNEL(orb_shadow, 500) {
    Surface *surface = &a->batch.surfaces[c.i];
    if (surface->object == OBJECT_SKY || surface->facing <= 0) {
        return;
    }
    const Light *key = &a->lighting.key;
    const Landing *landing = &a->landings[c.i];
    const Vec3d up = vec3d_unit(landing_place_m(a, c.i));
    const Vec3d toward = basis_out_of(&a->basis, vec3_widened(key->toward));
    const Vec3d above = vec3d_step(up, toward, -vec3d_dot(up, toward));
    const double level = maxd(vec3d_length(above), 0.2);
    const double radius = (double)maxf(key->radius, 1e-5f);
    Seeker seeker = ZEROED;
    seeker.origin_m = vec3d_scale(up, a->tree.radius_m + (double)landing->lift_m +
                                          footing_height_m(&a->tree, landing->footing));
    seeker.direction = vec3d_unit(vec3d_step(toward, above, -radius / level));
    seeker.fan = (float)(2 * radius / level);
    seeker.footing = landing->footing;
    seeker_run(&seeker, &a->tree);
    /* From afar, where they are not drawn, waves shade each other from a low light. */
    const float waves =
        WAVE_SLOPE * surface->water * surface->lift_m / (surface->lift_m + WAVES_SEEN_M);
    const float rise = maxf((float)vec3d_dot(up, toward), 1e-6f);
    surface->unshaded =
        smoothstep(seeker.fan, 0, seeker.tilt) * rise * rise / fmaf(rise, rise, waves * waves);
}
