/* Sets a frame's tableau from a system. */
#include "render/orrery/props.h"

#include "base/memory.h"
#include "render/orrery/actor.h"
#include "render/orrery/props_ships.h"
#include "render/raster/dust.h"

#include <stdlib.h>

static const float BALL_LEAST_PIXELS = 2;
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

/* A camera's axes are floats, whose error would move a planet's ground, so they are set square. */
static PropsFrame frame_of(const PropsView *view) {
    const Camera *camera = &view->camera;
    const Basis *seen = &view->viewpoint.axes;
    const Vec3d right = vec3_widened(camera->right);
    const Vec3d forward = vec3_widened(camera->forward);
    const Vec3d up = vec3_widened(camera->up);
    const Vec3d x = vec3d_unit(basis_out_of(seen, vec3d(right.x, forward.x, up.x)));
    const Vec3d z = vec3d_unit(vec3d_cross(x, basis_out_of(seen, vec3d(right.y, forward.y, up.y))));
    return (PropsFrame){
        .eye = view->viewpoint.at, .axes = {x, vec3d_cross(z, x), z}, .unit_m = view->unit_m};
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
    return (CohortLook){.first = cohort->first,
                        .is_hidden = is_hidden,
                        .color = vec3_from(cohort->color),
                        .dust = minf(minf(dust, DUST_HEAVIEST), DUST_MOST_IN_ALL / count)};
}

static const Pellet *pellets_new(const Props *props, const PropsView *view) {
    Device *device = props->device;
    const Roster *roster = props->roster;
    Pellet *pellets = DEVICE_NEW(device, Pellet, roster->count + 1);
    CohortLook *looks = DEVICE_NEW(device, CohortLook, roster->cohort_count + 1);
    CohortLook *host = memory_new((size_t)roster->cohort_count + 1, sizeof *host);
    for (int n = 0; n < roster->cohort_count; n++) {
        host[n] = cohort_look(&roster->cohorts[n], view, view->are_taken && view->are_taken[n]);
    }
    device_upload(device, looks, host, ((size_t)roster->cohort_count + 1) * sizeof *host);
    free(host);
    RUN_LIST(device, props_pellets, roster->count, .pellets = pellets,
             .bodies = system_bodies(props->system), .looks = looks,
             .look_count = roster->cohort_count, .first_object = view->first_object,
             .frame = frame_of(view), .range = view->viewpoint.range * view->unit_m);
    return pellets;
}

_Static_assert((int)STARLIGHT_MOST_OCCULTERS <= (int)TABLEAU_MOST_ECLIPSERS, "all of them fit");

/* Allocates its pellets. */
static Tableau bodies_tableau(const Props *props, const PropsView *view) {
    const PropsFrame frame = frame_of(view);
    const Starlight *light = view->light;
    const double unit_m = view->unit_m;
    Tableau tableau = {.pellets = pellets_new(props, view),
                       .pellet_count = props->roster->count,
                       .least_pixels = BALL_LEAST_PIXELS,
                       .light = {.at = vec3d_scale(basis_into(&frame.axes, light->at), unit_m),
                                 .radius = light->radius * unit_m,
                                 .white = view->white,
                                 .fill = view->fill},
                       .eclipser_count = light->occulter_count};
    for (int n = 0; n < light->occulter_count; n++) {
        const Occulter *ball = &light->occulters[n];
        tableau.eclipsers[n] =
            (Eclipser){.at = vec3d_scale(basis_into(&frame.axes, ball->at), unit_m),
                       .radius = ball->radius * unit_m,
                       .albedo = ball->albedo};
    }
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

void props_veil(Props *props, const PropsView *view, const Film *film) {
    if (roster_has_swarm(props->roster)) {
        const int mark = device_mark(props->device);
        const Tableau tableau = bodies_tableau(props, view);
        dust_lay(props->device, film, &view->camera, &tableau, view->is_sharp);
        device_release(props->device, mark);
    }
    const ShipsView ships = ships_view(props, view);
    Blaze blaze = {.white = view->white, .is_sharp = view->is_sharp};
    Flame *flames = ships_flames(&ships, &blaze.count);
    blaze.flames = flames;
    flames_lay(props->device, film, &view->camera, &blaze);
    free(flames);
}
