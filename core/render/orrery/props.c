/* Sets a frame's tableau from a system. */
#include "render/orrery/props.h"

#include "base/memory.h"
#include "render/orrery/props_ships.h"
#include "render/raster/dust.h"

#include <stdlib.h>

static const float BALL_LEAST_PIXELS = 2;
/* A single body is at least this many pixels across, and this share of the picture. */
static const float DOT_PIXELS = 3;
static const float DOT_SHARE = 1.0f / 320;
static const float STAR_GLOW = 3;
/* A swarm of as many bodies as pixels gives each this many square pixels. */
static const float DUST_WEIGHT = 0.045f;
/* Only a photograph's tone curve lifts what is faint. */
static const float PLAIN_DUST = 2.2f;
static const float DUST_HEAVIEST = 1;
/* All of a swarm in one pixel must not overflow its sum. */
static const float DUST_MOST_IN_ALL = 1 << 18;

struct Props {
    Device *device;
    System *system;
    const Roster *roster;
    ShipModels models;
};

Props *props_begin(Device *device, System *system) {
    const Charter *charter = system_charter(system);
    Props *props = memory_new(1, sizeof *props);
    *props = (Props){.device = device,
                     .system = system,
                     .roster = &charter->roster,
                     .models = ship_models_new(device, &charter->armada)};
    return props;
}

void props_end(Props *props) {
    if (props) {
        ship_models_free(&props->models);
        free(props);
    }
}

static PropsFrame frame_of(const PropsView *view) {
    const Camera *camera = &view->camera;
    const Basis *seen = &view->viewpoint.axes;
    const Vec3d right = vec3_widened(camera->right);
    const Vec3d forward = vec3_widened(camera->forward);
    const Vec3d up = vec3_widened(camera->up);
    return (PropsFrame){.eye = view->viewpoint.at,
                        .axes = {basis_out_of(seen, vec3d(right.x, forward.x, up.x)),
                                 basis_out_of(seen, vec3d(right.y, forward.y, up.y)),
                                 basis_out_of(seen, vec3d(right.z, forward.z, up.z))},
                        .unit_m = view->unit_m};
}

static ShipsView ships_view(const Props *props, const PropsView *view) {
    return (ShipsView){.models = &props->models,
                       .state = system_fleet(props->system),
                       .frame = frame_of(view),
                       .camera = &view->camera,
                       .range_m = view->viewpoint.range * view->unit_m,
                       .first_object = view->first_object + (uint32_t)props->roster->count};
}

/* The more bodies a swarm has, the fainter is each, but by the root, so that it is denser too. */
static CohortLook cohort_look(const Cohort *cohort, const PropsView *view, bool is_hidden) {
    const Camera *camera = &view->camera;
    const float count = (float)maxi(cohort->count, 1);
    const float dust = (view->is_metered ? 1 : PLAIN_DUST) * DUST_WEIGHT *
                       sqrtf((float)(camera->width * camera->height) / count);
    const float dot = maxf(DOT_PIXELS, DOT_SHARE * (float)maxi(camera->width, camera->height));
    return (CohortLook){.first = cohort->first,
                        .is_hidden = is_hidden,
                        .color = vec3_from(cohort->color),
                        .glow = cohort->star ? STAR_GLOW : 0,
                        .dust = minf(minf(dust, DUST_HEAVIEST), DUST_MOST_IN_ALL / count),
                        .least_pixels = cohort->is_single ? dot : 0};
}

static const Pellet *pellets_new(const Props *props, const PropsView *view) {
    Device *device = props->device;
    const Roster *roster = props->roster;
    Pellet *pellets = DEVICE_NEW(device, Pellet, roster->count + 1);
    CohortLook *looks = DEVICE_NEW(device, CohortLook, roster->cohort_count + 1);
    CohortLook *host = memory_new((size_t)roster->cohort_count + 1, sizeof *host);
    for (int n = 0; n < roster->cohort_count; n++) {
        host[n] = cohort_look(&roster->cohorts[n], view, view->are_traced && view->are_traced[n]);
    }
    device_upload(device, looks, host, ((size_t)roster->cohort_count + 1) * sizeof *host);
    free(host);
    RUN_LIST(device, props_pellets, roster->count, .pellets = pellets,
             .bodies = system_bodies(props->system), .looks = looks,
             .look_count = roster->cohort_count, .first_object = view->first_object,
             .frame = frame_of(view), .pixel = (double)view->camera.pixel,
             .range = view->viewpoint.range * view->unit_m);
    return pellets;
}

static double eclipser_size(const Eclipser *eclipser) {
    return eclipser->radius / maxd(vec3d_length(eclipser->at), 1e-150);
}

/* The single bodies that look largest, largest first. */
static void eclipsers_choose(const Props *props, const PropsFrame *frame, Tableau *tableau) {
    for (int n = 0; n < props->roster->cohort_count; n++) {
        const Cohort *cohort = &props->roster->cohorts[n];
        if (!cohort->is_single || cohort->star) {
            continue;
        }
        Orbiter body;
        system_read(props->system, cohort->first, 1, &body);
        const Eclipser eclipser = {vec3d_scale(props_offset(frame, body.at), frame->unit_m),
                                   body.radius * frame->unit_m,
                                   vec3_scale(vec3_from(cohort->color), 0.5f)};
        if (eclipser.radius <= 0 ||
            vec3d_chord2(eclipser.at, tableau->light.at) <= eclipser.radius * eclipser.radius) {
            continue;
        }
        int place = tableau->eclipser_count;
        for (;
             place > 0 && eclipser_size(&tableau->eclipsers[place - 1]) < eclipser_size(&eclipser);
             place--) {
            if (place < TABLEAU_MOST_ECLIPSERS) {
                tableau->eclipsers[place] = tableau->eclipsers[place - 1];
            }
        }
        if (place < TABLEAU_MOST_ECLIPSERS) {
            tableau->eclipsers[place] = eclipser;
        }
        tableau->eclipser_count = mini(tableau->eclipser_count + 1, TABLEAU_MOST_ECLIPSERS);
    }
}

/* Allocates its pellets. */
static Tableau bodies_tableau(const Props *props, const PropsView *view) {
    const PropsFrame frame = frame_of(view);
    Tableau tableau = {.pellets = pellets_new(props, view),
                       .pellet_count = props->roster->count,
                       .least_pixels = BALL_LEAST_PIXELS,
                       .is_built = true,
                       .light = view->light};
    tableau.light.at = vec3d_scale(props_offset(&frame, view->light.at), view->unit_m);
    tableau.light.radius *= view->unit_m;
    eclipsers_choose(props, &frame, &tableau);
    return tableau;
}

Rasteriser *props_rasteriser(Props *props, const PropsView *view) {
    const ShipsView ships = ships_view(props, view);
    Figurine *figurines = ships_figurines(&ships);
    Cord *cords = ships_cords(&ships);
    Tableau tableau = bodies_tableau(props, view);
    tableau.figurines = figurines;
    tableau.figurine_count = props->models.armada->part_count;
    tableau.cords = cords;
    tableau.cord_count = props->models.armada->knot_count;
    tableau.canopy_count = ships_canopies(&ships, tableau.canopies);
    Rasteriser *rasteriser =
        rasteriser_begin(props->device, props->models.stock, &tableau, &view->camera);
    free(figurines);
    free(cords);
    return rasteriser;
}

static bool roster_has_swarm(const Roster *roster) {
    bool has = false;
    for (int n = 0; n < roster->cohort_count; n++) {
        has = has || !roster->cohorts[n].is_single;
    }
    return has;
}

void props_veil(Props *props, const PropsView *view, const Film *film) {
    if (roster_has_swarm(props->roster)) {
        const int mark = device_mark(props->device);
        const Tableau tableau = bodies_tableau(props, view);
        dust_lay(props->device, film, &view->camera, &tableau, view->is_sharp);
        device_release(props->device, mark);
    }
    const ShipsView ships = ships_view(props, view);
    Blaze blaze = {.white = view->light.white, .is_sharp = view->is_sharp};
    Flame *flames = ships_flames(&ships, &blaze.count);
    blaze.flames = flames;
    flames_lay(props->device, film, &view->camera, &blaze);
    free(flames);
}
