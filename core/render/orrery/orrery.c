/* Keeps what lasts from frame to frame, and takes each frame from its camera to its print. */
#include "render/orrery/orrery.h"

#include "base/memory.h"
#include "render/film/meter.h"
#include "render/motion/keyframes.h"
#include "render/orrery/cinema.h"
#include "render/orrery/layering.h"
#include "render/repertoire.h"

#include <stdlib.h>

/* The distance of what the camera looks at, as surfaces count it. */
static const double RANGE_M = 1000;

/* A planet has room for the detail of a view from this many radii up, or from the ground if a ship
 * starts lower than that. */
static const double USUAL_HEIGHT_IN_RADII = 0.25;
static const float SHIP_HEIGHT_M = 100;

/* Without a star, the sun is over the left shoulder of the first frame's camera. */
static const Vec3d USUAL_SUN = {-0.72, -0.57, 0.39};

static const float CARD_A_LUX = 0.18f / MATH_PI;

/* In stops. If even the lightest planet or volume has less than that albedo, the exposure makes up
 * half of what it lacks. */
static const float USUAL_BIAS = 0.35f;
static const float MOST_LIFT = 0.5f;
static const float WELL_SEEN_ALBEDO = 0.2f;

static const float PALE = 0.18f;

const char *const ORRERY_PLANE_NAMES[ORRERY_PLANES] = {"R",   "G",   "B",   "Z",
                                                       "N.X", "N.Y", "N.Z", "object"};

struct Orrery {
    Device *device;
    System *system;
    const Scene *scene;
    Frame frame;
    Timeline timeline;
    Billing billing;
    Heavens heavens;
    Props *props;
    Cinema *cinema;
    Repertoire repertoire;
    Studio *studios; /* one for each of its styles */
    Vec3 usual_sun;  /* zero until it is needed */

    /* Of the last shot. */
    Studio *studio;
    double unit_m;
    bool is_pale;
};

static float lowest_height_m(System *system, const Cohort *cohort) {
    const Charter *charter = system_charter(system);
    const Vec3d at = charter->roster.bodies[cohort->first].at;
    const double radius_m = cohort->guise->radius_m;
    const double usual_m = USUAL_HEIGHT_IN_RADII * radius_m;
    for (int n = 0; n < charter->armada.ship_count; n++) {
        if (vec3d_length(vec3d_sub(system_fleet(system).ships[n].at, at)) < radius_m + usual_m) {
            return SHIP_HEIGHT_M;
        }
    }
    return (float)usual_m;
}

static void portraits_open(Orrery *orrery) {
    const Roster *roster = &system_charter(orrery->system)->roster;
    const Billing *billing = &orrery->billing;
    const StyleChoice photo = {.style = &PHOTO_STYLE};
    for (Player *player = billing->players; player < billing->players + billing->count; player++) {
        const Cohort *cohort = player->cohort;
        if (cohort->guise && !player->glows) {
            player->portrait = memory_new(1, sizeof(Portrait));
            portrait_begin(
                player->portrait, orrery->device,
                &(PortraitOrder){.cohort = cohort,
                                 .embodiment = system_embodiment(orrery->system,
                                                                 (int)(cohort - roster->cohorts)),
                                 .frame = orrery->frame,
                                 .has_photos = repertoire_find(&orrery->repertoire, photo) <
                                               orrery->repertoire.count,
                                 .lowest_m = lowest_height_m(orrery->system, cohort)});
        }
    }
}

/* All of one side of the first planet fixes the legend of a map, which the others share. */
static void studio_drape_system(Studio *studio, const Billing *billing) {
    for (int n = 0; n < billing->count; n++) {
        const Portrait *portrait = billing->players[n].portrait;
        if (portrait && portrait->orb.planet) {
            studio_drape_planet(
                studio, portrait->orb.planet,
                &(Shot){.stance = {.basis = basis_at(0, 0), .eye_m = portrait->radius_m}});
            return;
        }
    }
}

/* The portraits have what a photograph needs, so its studio opens no kit. */
static void studios_open(Orrery *orrery) {
    orrery->studios = memory_new((size_t)orrery->repertoire.count, sizeof(Studio));
    for (int n = 0; n < orrery->repertoire.count; n++) {
        Frame frame = orrery->frame;
        frame.style = orrery->repertoire.styles[n];
        orrery->studios[n] = frame.style.style->is_metered
                                 ? (Studio){.device = orrery->device, .frame = frame}
                                 : studio_new(orrery->device, orrery->scene, frame);
        studio_drape_system(&orrery->studios[n], &orrery->billing);
    }
}

Orrery *orrery_begin(Device *device, System *system, const Scene *scene, const Outlook *outlook,
                     Frame frame) {
    if (system_time(system) > 0) {
        system_seek(system, 0, &(Error){0});
    }
    Orrery *orrery = memory_new(1, sizeof *orrery);
    *orrery = (Orrery){.device = device,
                       .system = system,
                       .scene = scene,
                       .frame = frame,
                       .timeline = keyframes_reread(scene),
                       .billing = billing_new(system, scene),
                       .repertoire = repertoire_new(frame.style, scene)};
    orrery->heavens = heavens_new(device, scene);
    portraits_open(orrery);
    studios_open(orrery);
    orrery->props = props_begin(device, system);
    orrery->cinema = cinema_begin(device, system, scene, outlook, frame.width, frame.height);
    return orrery;
}

void orrery_end(Orrery *orrery) {
    cinema_end(orrery->cinema);
    props_end(orrery->props);
    for (int n = 0; n < orrery->billing.count; n++) {
        Portrait *portrait = orrery->billing.players[n].portrait;
        if (portrait) {
            portrait_end(portrait);
        }
        free(portrait);
    }
    billing_free(&orrery->billing);
    timeline_free(&orrery->timeline);
    free(orrery->repertoire.styles);
    free(orrery->studios);
    free(orrery);
}

static bool sun_settle(Orrery *orrery, SceneSun *sun, Error *error) {
    const bool is_open = isnan(sun->azimuth_deg) || isnan(sun->elevation_deg);
    if (is_open && !orrery->billing.has_star && vec3_length(orrery->usual_sun) <= 0) {
        Viewpoint first;
        if (!cinema_seek(orrery->cinema, 0, false, &first, error)) {
            return false;
        }
        orrery->usual_sun = vec3d_narrowed(basis_out_of(&first.axes, USUAL_SUN));
    }
    /* A star that has merged into another body leaves the sun of the usual view. */
    const Vec3 usual = orrery->billing.has_star ? vec3d_narrowed(USUAL_SUN) : orrery->usual_sun;
    sun->azimuth_deg = given_or(sun->azimuth_deg, bearing_azimuth(usual) / RADIANS_PER_DEGREE);
    sun->elevation_deg =
        given_or(sun->elevation_deg, bearing_elevation(usual) / RADIANS_PER_DEGREE);
    return true;
}

static float bias_of(const Billing *billing) {
    float lightest = 0;
    for (int n = 0; n < billing->count; n++) {
        const Portrait *portrait = billing->players[n].portrait;
        lightest = maxf(lightest, portrait ? luminance_of(portrait->color) : 0);
    }
    const float lacking = lightest > 0 ? math_log2(WELL_SEEN_ALBEDO / lightest) : 0;
    return USUAL_BIAS + clampf(0.5f * lacking, 0, MOST_LIFT);
}

bool orrery_shoot(Orrery *orrery, int frame, Negative *negative, Error *error) {
    Shot shot = {.scene = *orrery->scene};
    Scene *scene = &shot.scene;
    timeline_apply(&orrery->timeline, (float)frame, scene);
    style_stage(orrery->frame.style, scene);
    scene->ground.diorama = false;
    Viewpoint viewpoint;
    if (!sun_settle(orrery, &scene->sun, error) ||
        !cinema_seek(orrery->cinema, frame, true, &viewpoint, error)) {
        return false;
    }
    Studio *studio = &orrery->studios[repertoire_find(&orrery->repertoire, scene->style.choice)];
    const Style *style = studio->frame.style.style;
    orrery->studio = studio;
    orrery->unit_m = RANGE_M / viewpoint.range;
    orrery->is_pale =
        !style->is_metered &&
        luminance_of(vec3_from(style->is_sharp ? scene->style.sky : scene->style.backdrop)) > PALE;
    *negative = studio_load(studio, &shot);
    if (style->is_metered) {
        negative->tone = meter_tone(scene, CARD_A_LUX * scene->sun.lux, bias_of(&orrery->billing));
    }
    layering_expose(&(Layering){.studio = studio,
                                .system = orrery->system,
                                .billing = &orrery->billing,
                                .props = orrery->props,
                                .heavens = &orrery->heavens,
                                .scene = scene,
                                .viewpoint = &viewpoint,
                                .unit_m = orrery->unit_m},
                    &negative->film);
    return true;
}

const Studio *orrery_studio(const Orrery *orrery) {
    return orrery->studio;
}

Print orrery_print(const Orrery *orrery, const Negative *negative) {
    const Studio *studio = orrery->studio;
    const bool is_sharp = studio->frame.style.style->is_sharp;
    const Print developed = studio_develop(studio, negative);
    const Print print = is_sharp ? developed : studio_mount(studio, negative, developed);
    cinema_annotate(orrery->cinema, &(Overlay){.print = print,
                                               .depths = negative->film.depths_m,
                                               .depth_width = negative->film.width,
                                               .depth_height = negative->film.height,
                                               .unit_m = orrery->unit_m,
                                               .is_sharp = is_sharp,
                                               .is_pale = orrery->is_pale});
    return is_sharp ? studio_mount(studio, negative, print) : print;
}

void orrery_planes(const Orrery *orrery, const Negative *negative, float *planes[ORRERY_PLANES]) {
    Device *device = orrery->device;
    const Film *film = &negative->film;
    Negative surveyed = *negative;
    surveyed.film.depths_m = DEVICE_NEW(device, float, film->width * film->height);
    float *objects = DEVICE_NEW(device, float, film->width * film->height);
    RUN_GRID(device, scaffold_survey, film->width, film->height, .film = *film,
             .depths = surveyed.film.depths_m, .objects = objects, .unit_m = orrery->unit_m);
    studio_planes(orrery->studio, &surveyed, planes);
    planes[FILM_PLANES] =
        plane_enlarged(device, film, objects, orrery->frame.width, orrery->frame.height);
}

int orrery_next_turn(const Orrery *orrery, int frame) {
    return timeline_next_turn(&orrery->timeline, frame);
}
