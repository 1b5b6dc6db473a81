/* Stands world space on the body right under the camera, as a picture of it alone would, and takes
 * only the beams that can meet it through its tracer. */
#include "render/air/atmosphere.h"
#include "render/motion/voyage.h"
#include "render/orb/regolith.h"
#include "render/orrery/portrait.h"
#include "render/orrery/vignette.h"
#include "render/styles/lamps.h"

enum { GROUND_SOUNDINGS = 4 };

/* Beams start no farther than this from the middle. */
static const double START_IN_REACHES = 3;

/* The ground is smoothed over this share of the camera's height. */
static const double GROUND_BLUR = 0.2;
static const double LEAST_HEIGHT_M = 0.2;

static const double CLOUDS_REPEAT_S = 1e8; /* which keeps their drift within a float */

/* Chosen by eye: the depths of its gas whose yellowing of the light is undone, and the most that
 * is; and how bright the middle of a full moon may be, beside matt ground of its albedo. */
static const float BALANCED_DEPTHS = 0.5f, MOST_BALANCE = 0.12f;
static const float FULL_MOON = 0.85f;

/* East, north and up. */
static Basis basis_over(Vec3d away) {
    const Vec3d up = vec3d_length(away) > 0 ? vec3d_unit(away) : basis_unturned().z;
    const Vec3d level = vec3d(-up.y, up.x, 0);
    const Vec3d east = vec3d_length(level) > 1e-12 ? vec3d_unit(level) : basis_unturned().x;
    return (Basis){east, vec3d_cross(up, east), up};
}

/* Each sounding tells how fine the next must be. */
static double ground_under_m(const Portrait *portrait, const Stance *stance) {
    double blur_m = GROUND_BLUR * (fabs(stance->eye_m) + (double)portrait->orb.bounds.top_m);
    double ground_m = 0;
    for (int n = 0; n < GROUND_SOUNDINGS; n++) {
        ground_m = surface_under_m(portrait->orb.planet, stance->basis, maxd(blur_m, 0.1));
        const double finer_m = GROUND_BLUR * fabs(stance->eye_m - ground_m);
        if (finer_m > 0.5 * blur_m) {
            break;
        }
        blur_m = finer_m;
    }
    return ground_m;
}

/* `eye_m` is in its preset's axes. False if that is under a planet's ground. */
static bool stance_take(Portrait *portrait, Vec3d eye_m, bool is_far) {
    const Vec3d away_m = vec3d_sub(eye_m, portrait->center_m);
    const double height_m = vec3d_length(away_m) - portrait->radius_m;
    const Basis basis = basis_over(away_m);
    Stance *stance = &portrait->shot.stance;
    portrait->posing.eye_m = vec3d(0, 0, height_m);
    /* The tracer counts from the camera's place in floats, which far beams do not start from. */
    *stance = (Stance){.basis = basis,
                       .eye_m = is_far ? (double)(float)height_m : height_m,
                       .home = axes_turned(0),
                       .first = basis_over(basis_unturned().x)};
    if (portrait_is_planet(portrait)) {
        const double ground_m = ground_under_m(portrait, stance);
        stance->ground_m = mind(ground_m, stance->eye_m - LEAST_HEIGHT_M);
        return height_m > ground_m;
    }
    const PsiView view = psi_view(portrait->story.volume->psi);
    stance->eye_m = maxd(stance->eye_m, 0);
    stance->shell = shell_round((float)portrait->radius_m, (float)stance->eye_m,
                                (float)(view.gm_m3_s2 * view.psi_per_potential));
    portrait->lens.basis = basis;
    portrait->lens.origin_m = vec3d_step(portrait->center_m, basis.z, portrait->radius_m);
    return true;
}

static Vec3 turned_in(const Portrait *portrait, Vec3d v) {
    return vec3d_narrowed(basis_into(&portrait->posing.basis, v));
}

static void shot_take(Portrait *portrait, const Seating *seating, Vec3d at) {
    const Scene *system = &seating->sitting->setting.shot->scene;
    Camera *camera = &portrait->camera;
    *camera = *seating->camera;
    camera->position_m = vec3d_narrowed(portrait->posing.eye_m);
    camera->forward = turned_in(portrait, vec3_widened(camera->forward));
    camera->right = turned_in(portrait, vec3_widened(camera->right));
    camera->up = turned_in(portrait, vec3_widened(camera->up));

    const Sunbeam beam = starlight_beam(seating->light, at);
    const Vec3 toward = turned_in(portrait, beam.toward);
    Shot *shot = &portrait->shot;
    shot->camera = *camera;
    shot->time_s = (float)fmod(seating->time, CLOUDS_REPEAT_S);
    shot->scene = portrait->scene;
    shot->scene.sun = (SceneSun){.azimuth_deg = bearing_azimuth(toward) / RADIANS_PER_DEGREE,
                                 .elevation_deg = bearing_elevation(toward) / RADIANS_PER_DEGREE,
                                 .latitude_deg = NAN,
                                 .hour = NAN,
                                 .diameter_deg = maxf(2 * beam.radius / RADIANS_PER_DEGREE, 0.01f),
                                 .lux = system->sun.lux,
                                 .distance_au = 1};
    shot->scene.stars.glow_cd_m2 = given_or(system->film.night, 0) * system->sun.lux / MATH_PI;
}

/* What the meter and the white balance would do in a picture of it alone. Seen from close by, a
 * planet has no one phase. */
static Vec3 grade_of(const Portrait *portrait, const Seating *seating, Vec3d at) {
    if (!portrait_is_planet(portrait)) {
        return vec3_all(1);
    }
    const AirModel air = atmosphere_model(&portrait->scene.air, portrait->subject.bounds);
    const Vec3 depth = vec3_scale(air.gas, BALANCED_DEPTHS * air.gas_height_m);
    const Vec3 balance = vec3(math_exp(clampf(depth.x - depth.y, -MOST_BALANCE, MOST_BALANCE)), 1,
                              math_exp(clampf(depth.z - depth.y, -MOST_BALANCE, MOST_BALANCE)));
    const Vec3 to_eye = vec3d_narrowed(vec3d_scale(vec3d_unit(at), -1));
    const Vec3 to_light = vec3d_narrowed(starlight_beam(seating->light, at).toward);
    const float excess = maxf(regolith_facing(to_eye, to_light, to_eye) / FULL_MOON - 1, 0);
    const float afar = (float)saturated(1 - portrait->radius_m / vec3d_length(at));
    return vec3_scale(balance, 1 / (1 + afar * orb_dustiness(portrait->orb.planet) * excess));
}

static void sitting_begin(Portrait *portrait, const Seating *seating, Vec3d at) {
    Device *device = portrait->device;
    const Setting *outer = &seating->sitting->setting;
    const Subject *subject = &portrait->subject;
    Sitting *sitting = &portrait->sitting;
    *sitting = (Sitting){.device = device,
                         .kit = &portrait->kit,
                         .subject = subject,
                         .setting = {.shot = &portrait->shot,
                                     .circulation = subject->circulation,
                                     .bounds = bounds_shown(subject, &portrait->shot),
                                     .camera = &portrait->camera,
                                     .dye = outer->dye,
                                     .is_plain = outer->is_plain},
                         .film = seating->sitting->film};
    device_step(device, "light");
    if (outer->lighting) {
        lamps_light(sitting,
                    (Lamp){.lowest_deg = -90,
                           .least_radius_deg = outer->lighting->key.radius / RADIANS_PER_DEGREE});
    } else {
        portrait->grade = grade_of(portrait, seating, at);
        photo_light(device, &portrait->kit.photo, subject, &sitting->setting);
        Vec3 *glow = &portrait->kit.photo.lighting.glow;
        *glow = vec3_step(*glow, starlight_returned(seating->light, at, portrait->cohort->first),
                          portrait->shot.scene.sun.lux / MATH_PI);
    }
    subject->prepare(device, subject->body, &sitting->setting);
    const int beams = (portrait->vignette.right - portrait->vignette.left) * seating->most_rows;
    portrait->posing.own = (Batch){.beams = DEVICE_NEW(device, Beam, beams),
                                   .surfaces = DEVICE_NEW(device, Surface, beams)};
    if (!outer->lighting) {
        photo_begin(device, &portrait->kit.photo, &sitting->setting, beams);
    }
}

bool portrait_pose(Portrait *portrait, const Seating *seating, Vec3d at) {
    const Camera *camera = seating->camera;
    const bool is_live = device_is_live(portrait->device);
    portrait->vignette = is_live ? vignette_of_ball(camera, at, portrait->reach_m)
                                 : (Vignette){0, 0, camera->width, camera->height};
    if (vignette_is_empty(portrait->vignette)) {
        return false;
    }
    at = is_live ? at : vec3d(0, 2 * portrait->reach_m, 0);
    const double distance_m = vec3d_length(at);
    const Basis axes = cohort_axes(portrait->cohort, seating->time);
    Posing *posing = &portrait->posing;
    *posing = (Posing){.skip_m = maxd(distance_m - START_IN_REACHES * portrait->reach_m, 0),
                       .end_m = distance_m + portrait->reach_m,
                       .body = portrait->cohort->first};
    if (!stance_take(portrait, vec3d_sub(portrait->cohort->guise->center_m, basis_into(&axes, at)),
                     posing->skip_m > 0)) {
        if (!portrait->has_told_of_burial) {
            notice("the camera is under the ground of %s at time %g, which is then left out; raise "
                   "scene.camera.elevation_deg or move the camera",
                   portrait->cohort->name, seating->time);
        }
        portrait->has_told_of_burial = true;
        return false;
    }
    const Basis *own = &portrait->shot.stance.basis;
    posing->basis = (Basis){basis_out_of(&axes, own->x), basis_out_of(&axes, own->y),
                            basis_out_of(&axes, own->z)};
    shot_take(portrait, seating, at);
    sitting_begin(portrait, seating, at);
    return true;
}

void portrait_trace(Portrait *portrait, const Seating *seating, const Scaffold *scaffold) {
    Device *device = portrait->device;
    Posing *posing = &portrait->posing;
    posing->scaffold = *scaffold;
    posing->vignette = vignette_in_batch(portrait->vignette, &scaffold->batch);
    if (vignette_is_empty(posing->vignette)) {
        return;
    }
    Batch *own = &posing->own;
    own->width = posing->vignette.right - posing->vignette.left;
    own->first_row = posing->vignette.top;
    own->rows = posing->vignette.bottom - posing->vignette.top;
    own->sample = scaffold->batch.sample;
    own->samples = scaffold->batch.samples;
    RUN_GRID(device, portrait_cast, own->width, own->rows, .posing = *posing);
    portrait->subject.trace(device, portrait->subject.body, &portrait->sitting.setting, *own);
    RUN_GRID(device, portrait_merge, own->width, own->rows, .posing = *posing,
             .is_photo = !seating->sitting->setting.lighting,
             .is_planet = portrait_is_planet(portrait), .light = *seating->light);
}

bool portrait_is_close(const Portrait *portrait) {
    return portrait->posing.skip_m <= 0 &&
           (!portrait_is_planet(portrait) ||
            portrait->shot.stance.eye_m < (double)portrait->orb.bounds.top_m);
}

void portrait_shade(const Portrait *portrait) {
    Device *device = portrait->device;
    if (device_is_live(device) && !portrait_is_close(portrait)) {
        return;
    }
    const int mark = device_mark(device);
    Posing posing = portrait->posing;
    Batch *own = &posing.own;
    *own = posing.scaffold.batch;
    own->beams = DEVICE_NEW(device, Beam, own->width * own->rows);
    own->surfaces = DEVICE_NEW(device, Surface, own->width * own->rows);
    const portrait_sunward_args args = {posing, portrait->sitting.setting.lighting->key};
    device_run(device, &portrait_sunward, &args, own->width, own->rows);
    portrait->subject.trace(device, portrait->subject.body, &portrait->sitting.setting, *own);
    device_run(device, &portrait_darken, &args, own->width, own->rows);
    device_release(device, mark);
}

void portrait_expose(const Portrait *portrait, const Seating *seating) {
    Device *device = portrait->device;
    const Posing *posing = &portrait->posing;
    const Batch own = posing->own;
    if (vignette_is_empty(posing->vignette)) {
        return;
    }
    RUN_GRID(device, portrait_clip, own.width, own.rows, .posing = *posing);
    const photo_gather_args photo =
        photo_trace(device, &portrait->kit.photo, &portrait->subject, &portrait->sitting.setting,
                    own, portrait->sitting.film);
    /* The star's light is white, as it is on the props. */
    const Vec3 lux = photo.lighting.key.lux;
    const Vec3 gain = lux.y > 0 ? vec3(lux.y / lux.x, 1, lux.y / lux.z) : vec3_all(1);
    RUN_GRID(device, portrait_lay, own.width, own.rows, .posing = *posing, .photo = photo,
             .gain = vec3_mul(gain, portrait->grade), .light = *seating->light);
}
