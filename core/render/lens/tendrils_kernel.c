/* Vines that sway are met along the same bent paths as the solid, but apart from it, so that its
 * chart and its patches hold from frame to frame. Where one is nearer it takes the beam's arrival,
 * and the solid then shades it as it would itself. */
#include "render/lens/tendrils_kernel.h"

#include "device/dialect.h"
#include "render/lens/daylight.h"
#include "volume/ray.h"

RAY_KERNEL(tendrils_find, 150) {
    const lens_find_args *lens = &a->lens;
    const Beam *beam = &lens->batch.beams[c.i];
    Arrival arrival = ZEROED;
    arrival.part = LANDED_NOWHERE;
    Path path = path_from(siting_to_volume(&lens->siting, beam->origin_m),
                          axes_out_of(&lens->siting.axes, beam->direction));
    Search search = search_new(beam->width_m, beam->spread);
    bool goes_on = beam->spread > 0;
    while (goes_on) {
        ray_turn(&path, &search, &lens->solid, &lens->view, &lens->optics);
        search.at_m = 0;
        const TendrilMeeting meeting = tendrils_meet(a->tree, &path.leg, &search);
        if (meeting.tendril >= 0) {
            search.has_met = true;
            search.at_m = meeting.at_m;
            const RayEnd end = ray_end(&path, &search);
            const Arrival met = {end.at_m, search_width_m(&search), end.direction, meeting.tendril};
            arrival = met;
        }
        goes_on = ray_goes_on(&path, &search);
    }
    a->meetings[c.i] = arrival;
}

/* As nook_openness, for the vines. */
KERNEL_INLINE float tendrils_openness(const tendrils_dress_args *a, Vec3 at_m, Vec3 normal) {
    float open = 1;
    for (int k = 0; k < 2; k++) {
        const float out_m = (k ? 1.1f : 0.4f) * a->lens.solid.chart.box.cell_m;
        const float gap_m = tendrils_gap_m(a->tree, vec3_step(at_m, normal, out_m), out_m);
        open *= mix(1, gap_m / out_m, 0.4f);
    }
    return open;
}

KERNEL_INLINE Vec3 sprig_normal(const Sprig *sprig, Vec3 at_m, float step_m) {
    Vec3 sum = vec3_all(0);
    for (int k = 0; k < 4; k++) {
        const Vec3 corner = vec3(k & 1 ? 1.0f : -1.0f, k & 2 ? 1.0f : -1.0f, k % 3 ? -1.0f : 1.0f);
        sum = vec3_step(sum, corner,
                        sprig_distance_m(sprig, vec3_step(at_m, corner, 0.57735f * step_m)));
    }
    return vec3_unit(vec3_scale(sum, 1 / step_m));
}

KERNEL_INLINE Surface tendril_surface(const tendrils_dress_args *a, Arrival *arrival) {
    const lens_dress_args *lens = &a->lens;
    const Tendril *tendril = &a->tree.tendrils[arrival->part];
    const Vec3 at_m = arrival->at_m;
    const float width_m = maxf(arrival->width_m, NORMAL_GRAIN * vec3_length(at_m) + 1e-12f);
    const Vec3 form = sprig_normal(&tendril->sprig, at_m, 0.7f * width_m);
    Vec3 normal = form;
    Surface surface = ZEROED;
    surface.albedo = sprig_skin(&tendril->sprig, tendril->grain, at_m, &normal, width_m).albedo;
    normal = lens->is_plain ? form : normal;
    surface.object =
        lens->is_plain ? (uint32_t)(OBJECT_FIRST_FREE + tendril->piece) : (uint32_t)OBJECT_GROUND;
    surface.normal = axes_into(&lens->siting.axes, normal);
    surface.ripple = axes_into(&lens->siting.axes, form);
    surface.fetch = lens->fetch;
    surface.lift_m = LIFT_IN_WIDTHS * width_m;
    ambient_find(lens, &surface, at_m, normal,
                 nook_openness(lens, at_m, form, width_m) * tendrils_openness(a, at_m, form));
    arrival->at_m = vec3_step(at_m, form, surface.lift_m);
    arrival->part = LANDED_ON_MATTER;
    return surface;
}

RAGGED_KERNEL(tendrils_dress, 150) {
    const lens_dress_args *lens = &a->lens;
    Beam *beam = &lens->batch.beams[c.i];
    Surface *surface = &lens->batch.surfaces[c.i];
    Arrival meeting = a->meetings[c.i];
    const Vec3 chord_m = vec3_sub(meeting.at_m, siting_to_volume(&lens->siting, beam->origin_m));
    const float distance_m = vec3_length(chord_m);
    if (meeting.part != LANDED_NOWHERE && distance_m < surface->distance_m) {
        *surface = tendril_surface(a, &meeting);
        surface->distance_m = distance_m;
        lens->arrivals[c.i] = meeting;
        if (lens->optics.is_curved && distance_m > 0) {
            beam->direction = vec3_unit(axes_into(&lens->siting.axes, chord_m));
        }
    } else if (lens->arrivals[c.i].part != LANDED_NOWHERE) {
        surface->openness *= tendrils_openness(a, lens->arrivals[c.i].at_m,
                                               axes_out_of(&lens->siting.axes, surface->ripple));
    }
}

RAY_KERNEL(tendrils_shadow, 150) {
    const lens_shadow_args *lens = &a->lens;
    const Arrival arrival = lens->arrivals[c.i];
    Surface *surface = &lens->batch.surfaces[c.i];
    if (arrival.part == LANDED_NOWHERE || surface->unshaded <= 0) {
        return;
    }
    Path path = shadow_path(lens, &lens->optics, arrival.at_m);
    Search search = shadow_search(lens, c, surface, &path);
    bool goes_on = true;
    while (goes_on) {
        path_lay(&path, &lens->view, &lens->optics,
                 ray_gap_m(&path, &lens->solid, &lens->view, &lens->optics));
        search.has_met = tendrils_meet(a->tree, &path.leg, &search).tendril >= 0;
        goes_on = ray_goes_on(&path, &search) && ray_may_meet(&path, lens->scenery);
        if (goes_on) {
            search_carry(&search, path.leg.length_m);
            search.at_m = maxf(search.at_m, 0);
            path_advance(&path, &lens->view, &lens->optics);
        }
    }
    surface->unshaded *= search.has_met ? 0 : smoothstep(SEARCH_DARK, 1, search.clear);
}
