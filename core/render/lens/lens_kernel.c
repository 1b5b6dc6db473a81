/* Camera rays and shadow rays follow the same field to the same shapes. */
#include "render/lens/lens_kernel.h"

#include "device/dialect.h"
#include "render/lens/daylight.h"
#include "render/orb/regolith.h"
#include "volume/ray.h"
#include "volume/skin.h"

/* A few rays graze one thing after another, and the rest of a GPU would wait for them. */
#define SEEN_WEARINESS 0.055f
#define MIRRORED_WEARINESS 0.3f

/* What is left of a surface where no light comes from. */
KERNEL_INLINE void surface_blacken(Surface *surface, const Beam *beam) {
    Surface black = ZEROED;
    black.distance_m = surface->distance_m;
    black.normal = vec3_scale(beam->direction, -1);
    black.object = OBJECT_GROUND;
    *surface = black;
}

RAY_KERNEL(lens_find, 1500) {
    Beam *beam = &a->batch.beams[c.i];
    Surface *surface = &a->batch.surfaces[c.i];
    surface->object = OBJECT_SKY;
    surface->distance_m = SURFACE_NONE;
    a->arrivals[c.i].part = LANDED_NOWHERE;
    if (beam->spread <= 0) {
        return;
    }
    Path path = path_from(siting_to_volume(&a->siting, beam->origin_m),
                          axes_out_of(&a->siting.axes, beam->direction));
    Search search = search_new(beam->width_m, beam->spread);
    search.is_buried = true;
    search.weariness = a->batch.mirrored ? MIRRORED_WEARINESS : a->is_plain ? 0 : SEEN_WEARINESS;
    int part = LANDED_ON_MATTER;
    do {
        ray_turn(&path, &search, &a->solid, &a->view, &a->optics);
        const BeadMeeting bead = beads_meet(a->beads, &path.leg, 0, 0);
        search_leg(&search, &a->solid, &path, bead.at_m);
        if (!search.has_met && bead.node >= 0) {
            search.has_met = true;
            search.at_m = bead.at_m;
            part = bead.node;
        }
    } while (ray_goes_on(&path, &search));
    const RayEnd end = ray_end(&path, &search);
    const bool is_met = end.hit || end.is_captured;
    const Vec3 chord_m = vec3_sub(end.at_m, siting_to_volume(&a->siting, beam->origin_m));
    if (is_met) {
        surface->object = OBJECT_GROUND;
        surface->distance_m = a->optics.is_curved ? vec3_length(chord_m) : end.length_m;
    }
    if (a->optics.is_curved && surface->distance_m > 0) {
        beam->direction = vec3_unit(axes_into(&a->siting.axes, is_met ? chord_m : end.direction));
    }
    if (end.hit) {
        const Arrival arrival = {end.at_m, search_width_m(&search), end.direction, part};
        a->arrivals[c.i] = arrival;
    } else if (end.is_captured) {
        surface_blacken(surface, beam);
    }
}

RAGGED_KERNEL(lens_swallow, 100) {
    const Beam *beam = &a->batch.beams[c.i];
    Arrival *arrival = &a->arrivals[c.i];
    if (arrival->part != LANDED_NOWHERE &&
        ray_has_fallen(&a->view, siting_to_volume(&a->siting, beam->origin_m), arrival->at_m)) {
        arrival->part = LANDED_NOWHERE;
        surface_blacken(&a->batch.surfaces[c.i], beam);
    }
}

/* Only plain styles draw outlines. Pieces that are blended into the rest are one object with it. */
KERNEL_INLINE uint32_t object_of(const lens_dress_args *a, const Arrival *arrival, int number) {
    const Sculpture *sculpture = &a->solid.sculpture;
    if (arrival->part >= 0) {
        return (uint32_t)(OBJECT_FIRST_FREE + sculpture->count + arrival->part);
    }
    const Piece *piece = &sculpture->pieces[maxi(number, 0)];
    const bool is_apart =
        a->is_plain && number > 0 &&
        (piece->smooth_m <= 0 || piece->form == FORM_THICKET || piece->form > FORM_SEA);
    return is_apart ? (uint32_t)(OBJECT_FIRST_FREE + number) : (uint32_t)OBJECT_GROUND;
}

RAGGED_KERNEL(lens_dress, 800) {
    const Arrival arrival = a->arrivals[c.i];
    if (arrival.part == LANDED_NOWHERE) {
        return;
    }
    const Sculpture *sculpture = &a->solid.sculpture;
    const Axes *axes = &a->siting.axes;
    const float width_m = maxf(arrival.width_m, NORMAL_GRAIN * vec3_length(arrival.at_m) + 1e-12f);
    Skin skin = ZEROED;
    int piece = 0;
    Vec3 form;
    Vec3 normal;
    if (arrival.part >= 0) {
        const BeadNode *bead = &a->beads.nodes[arrival.part];
        normal = form = vec3_unit(vec3_sub(arrival.at_m, bead->center_m));
        skin.albedo = bead->albedo;
    } else {
        const float blur_m = BLUR_IN_WIDTHS * width_m;
        const Matter matter = pieces_matter(sculpture->pieces, sculpture->count, sculpture->pool,
                                            arrival.at_m, blur_m, 0);
        normal = form = matter_normal(sculpture, &matter, arrival.at_m, 0.7f * width_m, blur_m);
        skin = matter_skin(sculpture, matter, arrival.at_m, &normal, width_m);
        piece = matter.piece;
        normal = a->is_plain ? form : normal;
    }
    Surface surface = ZEROED;
    surface.distance_m = a->batch.surfaces[c.i].distance_m;
    surface.object = skin.water > 0.5f ? (uint32_t)OBJECT_WATER : object_of(a, &arrival, piece);
    surface.albedo = skin.albedo;
    surface.normal = axes_into(axes, normal);
    surface.water = skin.water;
    surface.fetch = a->fetch;
    surface.lift_m = LIFT_IN_WIDTHS * width_m;
    surface.ripple = axes_into(axes, form);
    if (skin.water > 0 && a->optics.is_curved) {
        const float steepness = maxf(-vec3_dot(arrival.direction, form), 0.002f);
        const Vec3 onward = vec3_step(arrival.direction, form, 2 * steepness);
        const Vec3 half = vec3_sub(axes_into(axes, onward), a->batch.beams[c.i].direction);
        surface.ripple = vec3_dot(half, surface.ripple) > 0.9f * vec3_length(half) ? vec3_unit(half)
                                                                                   : surface.ripple;
    }
    ambient_find(a, &surface, arrival.at_m, normal, nook_openness(a, arrival.at_m, form, width_m));
    a->batch.surfaces[c.i] = surface;
    a->arrivals[c.i].at_m = vec3_step(arrival.at_m, form, surface.lift_m);
}

RAY_KERNEL(lens_shadow, 600) {
    const Arrival arrival = a->arrivals[c.i];
    if (arrival.part == LANDED_NOWHERE) {
        return;
    }
    Surface *surface = &a->batch.surfaces[c.i];
    const Optics optics = a->optics;
    Path path = shadow_path(a, &optics, arrival.at_m);
    const Vec3 normal = axes_out_of(&a->siting.axes, surface->normal);
    const float facing =
        mix(maxf(vec3_dot(normal, path.leg.along), 0),
            regolith_facing(normal, path.leg.along, vec3_scale(arrival.direction, -1)),
            a->dustiness * (1 - surface->water) * fmaf(-0.6f, luminance_of(surface->albedo), 1));
    surface->facing = facing;
    if (facing <= 0) {
        return;
    }
    Search search = shadow_search(a, c, surface, &path);
    float clear = 1;
    bool goes_on = true;
    while (goes_on) {
        path_lay(&path, &a->view, &optics, ray_gap_m(&path, &a->solid, &a->view, &optics));
        const float cone = 0.5f * search.cone;
        clear *= beads_meet(a->beads, &path.leg, cone * search.before_m, cone).clear;
        search_leg(&search, &a->solid, &path, path.leg.length_m);
        goes_on = ray_goes_on(&path, &search) && ray_may_meet(&path, a->scenery);
        if (goes_on) {
            search_carry(&search, path.leg.length_m);
            path_advance(&path, &a->view, &optics);
        }
    }
    surface->unshaded = search.has_met || path_is_trapped(&path)
                            ? 0
                            : clear * smoothstep(SEARCH_DARK, 1, search.clear);
}
