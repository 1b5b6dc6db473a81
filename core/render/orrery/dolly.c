/* Settles the axes that the camera keeps its place in, and its place in them. */
#include "render/orrery/dolly.h"

#include "base/memory.h"
#include "orbit/bodies/conic.h"

#include <stdlib.h>

/* The shares of the picture's shorter side that what is followed spans. */
static const double BODY_SHARE = 0.7, SHIP_SHARE = 1.1, FOREGROUND_SHARE = 0.42;

static const double OVERVIEW_ELEVATION_DEG = 38, TURNING_ELEVATION_DEG = 65;
static const double CLOSE_ELEVATION_DEG = 16;
static const double BEHIND_DEG = -55; /* over a horizon: behind and to the right */
static const double SUNLIT_DEG = -50; /* from the star, which shows most of a lit face */
/* What is followed stands aside from what is looked at by these shares of half the view. */
static const double ASIDE = 0.45, BELOW = 0.3;

/* A camera that places itself stays this share of its distance above other bodies. */
static const double CLEARANCE = 0.1;

static const double LEAST_SINE = 1e-9;

Dolly dolly_new(System *system, const Outlook *outlook, const Gathering *gathering, int width,
                int height) {
    const int ships = system_charter(system)->armada.ship_count;
    Orbiter *first_ships = memory_new((size_t)ships + 1, sizeof *first_ships);
    for (int i = 0; i < ships; i++) {
        first_ships[i] = actor_state(system, (Actor){ACTOR_SHIP, i});
    }
    return (Dolly){.system = system,
                   .outlook = outlook,
                   .gathering = gathering,
                   .first_ships = first_ships,
                   .width = width,
                   .height = height};
}

void dolly_free(Dolly *dolly) {
    free(dolly->first_ships);
}

/* The names have been checked. */
static Actor named(const Dolly *dolly, const char *name) {
    return actor_find(system_charter(dolly->system), name, &(Error){0});
}

static Orbiter state_now(const Dolly *dolly, Actor actor) {
    return actor_state(dolly->system, actor_heir(dolly->system, actor));
}

/* A part's is its ship's. */
static Orbiter state_first(const Dolly *dolly, Actor actor) {
    const Charter *charter = system_charter(dolly->system);
    return actor.kind == ACTOR_BODY   ? charter->roster.bodies[actor.index]
           : actor.kind == ACTOR_SHIP ? dolly->first_ships[actor.index]
                                      : dolly->first_ships[charter->armada.parts[actor.index].ship];
}

double dolly_half_view(const Dolly *dolly, const SceneCamera *camera, int pixels) {
    return (double)math_tan(0.5f * camera->fov_deg * RADIANS_PER_DEGREE) * pixels /
           maxi(dolly->width, dolly->height);
}

static double degrees_of_slope(double slope) {
    return precise_atan2(slope, 1) / PRECISE_DEGREE;
}

/* In the system's axes, at time 0; NaN if no other body is a star. */
static double sunlit_azimuth_deg(const Dolly *dolly, Actor followed) {
    const Roster *roster = &system_charter(dolly->system)->roster;
    for (const Cohort *cohort = roster->cohorts; cohort < roster->cohorts + roster->cohort_count;
         cohort++) {
        if (cohort->star && !actors_are_one(followed, actor_of_body(cohort->first))) {
            const Vec3d way =
                vec3d_sub(roster->bodies[cohort->first].at, state_first(dolly, followed).at);
            return precise_atan2(way.y, way.x) / PRECISE_DEGREE + SUNLIT_DEG;
        }
    }
    return NAN;
}

static CameraAxes axes_choose(const Dolly *dolly, const SceneCamera *camera, Actor followed) {
    const bool has_pair = dolly->outlook->rotating.is_given;
    if (camera->axes != CAMERA_AXES_AUTO &&
        (followed.kind || camera->axes <= CAMERA_AXES_ROTATING)) {
        return camera->axes;
    }
    if (followed.kind && (camera->look_at || camera->around)) {
        return followed.kind == ACTOR_BODY || camera->look_at ? CAMERA_AXES_ORBIT
                                                              : CAMERA_AXES_HORIZON;
    }
    return has_pair                     ? CAMERA_AXES_ROTATING
           : followed.kind > ACTOR_BODY ? CAMERA_AXES_HORIZON
                                        : CAMERA_AXES_SYSTEM;
}

static Carousel pair_carousel(const Dolly *dolly, Actor one, Actor other) {
    const Orbiter states[] = {state_now(dolly, one), state_now(dolly, other)};
    return carousel_of(&states[0], &states[1]);
}

static Basis orbit_axes(const Dolly *dolly, const SceneCamera *camera, Actor followed) {
    Actor around = named(dolly, camera->around ? camera->around : camera->look_at);
    if (!around.kind) {
        around = actor_orbit(system_charter(dolly->system), followed, state_first(dolly, followed))
                     .primary;
    }
    return around.kind ? pair_carousel(dolly, around, followed).axes : basis_unturned();
}

static void perch_follow(const Dolly *dolly, const SceneCamera *camera, Actor followed,
                         CameraAxes axes, Perch *perch) {
    const Actor heir = actor_heir(dolly->system, followed);
    const Orbiter now = actor_state(dolly->system, heir);
    perch->origin = now.at;
    if (axes == CAMERA_AXES_OWN) {
        perch->axes = actor_axes(dolly->system, heir);
    } else if (axes == CAMERA_AXES_ORBIT) {
        perch->axes = orbit_axes(dolly, camera, followed);
    } else if (axes == CAMERA_AXES_HORIZON) {
        const Basis orbit = orbit_axes(dolly, camera, followed);
        perch->axes = (Basis){vec3d_scale(orbit.z, -1), orbit.y, orbit.x};
    }
    /* A merge makes a body larger, and the camera is not to jump back unless it changes bodies. */
    const bool is_plain = heir.kind == ACTOR_BODY &&
                          !roster_cohort(&system_charter(dolly->system)->roster, heir.index)->guise;
    const double radius = (is_plain ? state_first(dolly, heir) : now).radius;
    if (radius <= 0 && !camera->look_at) {
        return;
    }
    const double share = camera->look_at               ? FOREGROUND_SHARE
                         : followed.kind == ACTOR_BODY ? BODY_SHARE
                                                       : SHIP_SHARE;
    const double half = share * dolly_half_view(dolly, camera, mini(dolly->width, dolly->height));
    perch->distance = radius > 0 ? radius * sqrt(1 + half * half) / half : (double)NAN;
    perch->elevation_deg = CLOSE_ELEVATION_DEG;
    perch->azimuth_deg =
        axes == CAMERA_AXES_SYSTEM ? sunlit_azimuth_deg(dolly, followed) : BEHIND_DEG;
    if (camera->look_at && axes == CAMERA_AXES_ORBIT) {
        perch->azimuth_deg = degrees_of_slope(ASIDE * dolly_half_view(dolly, camera, dolly->width));
        perch->elevation_deg =
            degrees_of_slope(BELOW * dolly_half_view(dolly, camera, dolly->height));
    }
}

Perch dolly_perch(const Dolly *dolly, const SceneCamera *camera) {
    const Actor followed = named(dolly, camera->follow);
    const CameraAxes axes = axes_choose(dolly, camera, followed);
    Perch perch = {.axes = basis_unturned(),
                   .is_turning = axes != CAMERA_AXES_SYSTEM,
                   .distance = NAN,
                   .azimuth_deg = NAN,
                   .elevation_deg = OVERVIEW_ELEVATION_DEG};
    if (axes == CAMERA_AXES_ROTATING) {
        const Rotating *pair = &dolly->outlook->rotating;
        const Carousel carousel =
            pair_carousel(dolly, actor_of_body(pair->first), actor_of_body(pair->second));
        perch.origin = carousel.at;
        perch.axes = carousel.axes;
        perch.elevation_deg = TURNING_ELEVATION_DEG;
    } else if (!followed.kind && isnan(camera->position[0]) && isnan(camera->target[0])) {
        perch.origin = gathering_center(dolly->gathering, dolly->system).at;
    }
    if (followed.kind) {
        perch_follow(dolly, camera, followed, axes, &perch);
    }
    return perch;
}

Basis basis_looking_from(double azimuth_deg, double elevation_deg) {
    const Basis place = basis_at(elevation_deg, azimuth_deg);
    return (Basis){place.x, vec3d_scale(place.z, -1), place.y};
}

/* It stays level, or where it looks straight up or down keeps its right side. */
static Basis basis_aimed(const Basis *before, Vec3d way) {
    if (vec3d_length(way) < 1 / SYSTEM_LARGEST) {
        return *before;
    }
    const Vec3d forward = vec3d_unit(way);
    const Vec3d level = vec3d_cross(forward, vec3d(0, 0, 1));
    const Vec3d right =
        vec3d_unit(vec3d_length(level) > LEAST_SINE
                       ? level
                       : vec3d_step(before->x, forward, -vec3d_dot(before->x, forward)));
    return (Basis){right, forward, vec3d_cross(right, forward)};
}

static double first_given(float key, double own, double otherwise) {
    return !isnan(key) ? (double)key : !isnan(own) ? own : otherwise;
}

/* In the perch's axes. Where the target lies lower than a body's radius, that is its ground. */
static Vec3d lifted_clear(const Dolly *dolly, const Perch *perch, Vec3d target, Vec3d at) {
    const double clearance = CLEARANCE * vec3d_length(vec3d_sub(at, target));
    for (int i = 0; i < dolly->gathering->count; i++) {
        const Attendee *member = &dolly->gathering->members[i];
        if (member->swarm >= 0 || member->actor.kind != ACTOR_BODY) {
            continue;
        }
        const Orbiter body = actor_state(dolly->system, member->actor);
        const Vec3d center = basis_into(&perch->axes, vec3d_sub(body.at, perch->origin));
        const double ground = mind(body.radius, vec3d_length(vec3d_sub(target, center)));
        const double least = ground + mind(clearance, CLEARANCE * ground);
        const Vec3d out = vec3d_sub(at, center);
        if (vec3d_length(out) > 0 && vec3d_length(out) < least) {
            at = vec3d_step(center, vec3d_unit(out), least);
        }
    }
    return at;
}

Viewpoint dolly_place(const Dolly *dolly, const SceneCamera *camera, double turned_deg) {
    const Perch perch = dolly_perch(dolly, camera);
    const Overview *overview = &dolly->overview;
    const double distance = first_given(camera->distance, perch.distance, overview->distance);
    Basis view = basis_looking_from(
        first_given(camera->azimuth_deg, perch.azimuth_deg, overview->azimuth_deg) + turned_deg,
        first_given(camera->elevation_deg, perch.elevation_deg, 0));
    const bool has_target = !isnan(camera->target[0]);
    Vec3d target = has_target ? vec3_widened(vec3_from(camera->target)) : vec3d(0, 0, 0);
    if (!has_target && !camera->follow && isnan(camera->distance) && isnan(camera->position[0])) {
        target = basis_out_of(&view, vec3d(overview->right, 0, overview->up));
    }
    Vec3d at = vec3d_step(target, view.y, -distance);
    if (!isnan(camera->position[0])) {
        const Basis unturned = basis_unturned();
        const Basis table = basis_spun(&unturned, sine_cosine_of(turned_deg));
        at = vec3d_add(
            target,
            basis_out_of(&table, vec3d_sub(vec3_widened(vec3_from(camera->position)), target)));
        view = basis_aimed(&view, vec3d_sub(target, at));
    } else if (camera->follow && isnan(camera->distance)) {
        const Vec3d clear = lifted_clear(dolly, &perch, target, at);
        view = vec3d_chord2(clear, at) > 0 ? basis_aimed(&view, vec3d_sub(target, clear)) : view;
        at = clear;
    }
    const double range = vec3d_length(vec3d_sub(target, at));
    if (camera->look_at) {
        const Vec3d seen =
            vec3d_sub(state_now(dolly, named(dolly, camera->look_at)).at, perch.origin);
        view = basis_aimed(&view, vec3d_sub(basis_into(&perch.axes, seen), at));
    }
    const SineCosine roll = sine_cosine_of((double)camera->roll_deg);
    const Vec3d right = vec3d_step(vec3d_scale(view.x, roll.cosine), view.z, -roll.sine);
    return (Viewpoint){.time = system_time(dolly->system),
                       .at = vec3d_add(perch.origin, basis_out_of(&perch.axes, at)),
                       .axes = {basis_out_of(&perch.axes, right), basis_out_of(&perch.axes, view.y),
                                basis_out_of(&perch.axes, vec3d_cross(right, view.y))},
                       .fov = camera->fov_deg * RADIANS_PER_DEGREE,
                       .range = range > 0 ? range : distance};
}
