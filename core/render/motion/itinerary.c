/* Chooses what the scene leaves open of the camera, and follows the keyframes and the paths. */
#include "render/motion/itinerary.h"

#include "base/memory.h"
#include "render/fitting.h"
#include "render/motion/globe_path.h"
#include "render/motion/keyframes.h"

#include <stdlib.h>

enum { FITTED_WIDTH = 1600, FITTED_HEIGHT = 900, CRUISE_SOUNDINGS = 96 };

static const float FILL = 0.86f; /* of the picture */
static const float USUAL_HEADING_DEG = 32;
static const float USUAL_PITCH_DEG = -20;

/* A standing eye is no higher than this share of a small globe's radius. */
static const float STANDING_RADII = 0.05f;
static const float FLYING_RADII = 0.15f;
static const float HORIZON_HEIGHT = 0.2f; /* up the picture, from its middle */

static const float DESCENT_FROM = 4; /* times the distance at which it is seen whole */
static const float DESCENT_PITCH_DEG = -70;

/* A pass swings round by this angle, and in its middle is higher and nearer. */
static const float PASS_SWING_DEG = 150;
static const float PASS_PITCH_DEG = -50;
static const float PASS_NEAREST = 0.5f;
static const float PASS_CLEARANCE = 1.25f;

static bool is_given(const Itinerary *itinerary, size_t offset, double value) {
    return !isnan(value) || timeline_track(&itinerary->timeline, offset);
}

static Mount mount_choose(const Itinerary *itinerary, bool may_ride) {
    const SceneCamera *camera = &itinerary->scene.camera;
    const PathKind path = itinerary->scene.motion.path;
    const bool has_places = !itinerary->volume->design->is_bubble;
    if (is_given(itinerary, CAMERA_AT(position_m), (double)camera->position_m[0]) ||
        is_given(itinerary, CAMERA_AT(target_m), (double)camera->target_m[0])) {
        return MOUNT_POINT;
    }
    if (has_places &&
        (is_given(itinerary, CAMERA_AT(latitude_deg), camera->latitude_deg) ||
         is_given(itinerary, CAMERA_AT(longitude_deg), camera->longitude_deg) ||
         is_given(itinerary, CAMERA_AT(height_m), (double)camera->height_m) ||
         (itinerary->scene.up == UP_OUTWARD && (path == PATH_FLYOVER || path == PATH_DESCENT)))) {
        return MOUNT_PLACE;
    }
    return may_ride && path == PATH_NONE ? MOUNT_RIDER : MOUNT_POINT;
}

Itinerary *itinerary_new(const Scene *scene, const Volume *volume, bool may_ride) {
    Itinerary *itinerary = memory_new(1, sizeof *itinerary);
    *itinerary =
        (Itinerary){.volume = volume, .scene = *scene, .timeline = keyframes_reread(scene)};
    itinerary->mount = mount_choose(itinerary, may_ride);
    return itinerary;
}

void itinerary_free(Itinerary *itinerary) {
    figure_free(&itinerary->figure);
    timeline_free(&itinerary->timeline);
    free(itinerary);
}

static SceneCamera camera_at(const Itinerary *itinerary, float frame) {
    return timeline_camera(&itinerary->timeline, frame, itinerary->scene);
}

/* The frame after a turntable's last would be its first. */
static float share_at(const Itinerary *itinerary, float frame) {
    const SceneMotion *motion = &itinerary->scene.motion;
    return motion->path == PATH_TURNTABLE ? maxf(frame, 0) / (float)motion->length
           : motion->length > 1           ? saturate(frame / (float)(motion->length - 1))
                                          : 1;
}

/* The tangent of half the angle up the picture. */
static float half_view(const SceneCamera *camera) {
    return math_tan(0.5f * camera->fov_deg * RADIANS_PER_DEGREE) / ITINERARY_ASPECT;
}

/* From which a ball of that radius just fits. */
static float whole_distance_m(const SceneCamera *camera, float radius_m) {
    const float half = FILL * half_view(camera);
    return radius_m * length2(1, half) / half;
}

static bool orientation_given(const Itinerary *itinerary, const SceneCamera *camera, float frame,
                              Quat *orientation) {
    const Track *turning = timeline_track(&itinerary->timeline, CAMERA_AT(orientation));
    if (turning) {
        *orientation = track_orientation(turning, frame);
    }
    return turning || (camera->orientation && scene_orientation(camera->orientation, orientation));
}

/* A turntable must hold the body from every side. */
static Vec3 position_fit(const Itinerary *itinerary, const SceneCamera *camera, Quat orientation) {
    const Figure *figure = &itinerary->figure;
    const Camera aimed =
        camera_posed((Pose){.orientation = orientation}, camera->fov_deg * RADIANS_PER_DEGREE,
                     FITTED_WIDTH, FITTED_HEIGHT);
    if (isnan(camera->target_m[0]) && itinerary->scene.motion.path == PATH_NONE) {
        return camera_fit(&aimed, figure->outline_m, figure->outline_count, FILL);
    }
    const float aside_m = vec3_length(vec3_sub(itinerary->pivot_m, figure->middle_m));
    return vec3_step(itinerary->pivot_m, aimed.forward,
                     -whole_distance_m(camera, figure->reach_m + 0.5f * aside_m));
}

static RestingView rest_choose(const Itinerary *itinerary, const SceneCamera *camera) {
    const bool is_placed = !isnan(camera->position_m[0]);
    const Vec3 sight = vec3_sub(itinerary->pivot_m, vec3_from(camera->position_m));
    RestingView rest = {.target_m = itinerary->pivot_m,
                        .heading = USUAL_HEADING_DEG * RADIANS_PER_DEGREE,
                        .pitch = USUAL_PITCH_DEG * RADIANS_PER_DEGREE};
    if (is_placed && vec3_length(sight) > 0) {
        rest.heading = length2(sight.x, sight.y) > 0 ? math_atan2(sight.x, sight.y) : 0;
        rest.pitch = math_atan2(sight.z, length2(sight.x, sight.y));
    }
    if (!is_placed || isnan(camera->target_m[0])) {
        rest.heading = given_or(camera->heading_deg * RADIANS_PER_DEGREE, rest.heading);
        rest.pitch = given_or(camera->pitch_deg * RADIANS_PER_DEGREE, rest.pitch);
    }
    if (!orientation_given(itinerary, camera, 0, &rest.pose.orientation)) {
        rest.pose.orientation = orientation_of(rest.heading, rest.pitch);
    }
    rest.pose.position_m = is_placed ? vec3_from(camera->position_m)
                                     : position_fit(itinerary, camera, rest.pose.orientation);
    return rest;
}

Basis itinerary_place(const Itinerary *itinerary, float frame) {
    const SceneCamera camera = camera_at(itinerary, frame);
    return camera_place(&camera, 0);
}

/* A flyover goes half way round. */
static Basis place_passed(const Itinerary *itinerary, const SceneCamera *camera, float share) {
    const PathKind path = itinerary->scene.motion.path;
    const Basis place = camera_place(camera, path == PATH_TURNTABLE ? -360 * (double)share : 0);
    return path != PATH_FLYOVER
               ? place
               : basis_flown(place, given_or(camera->heading_deg, 0) * RADIANS_PER_DEGREE,
                             PRECISE_PI * (double)share);
}

/* From the centre to the highest ground under the path. */
static float summit_m(const Itinerary *itinerary, const SceneCamera *camera) {
    float highest_m = 0;
    for (int n = 0; n <= CRUISE_SOUNDINGS; n++) {
        const Basis place = place_passed(itinerary, camera, (float)n / CRUISE_SOUNDINGS);
        highest_m = maxf(highest_m, figure_ground_m(&itinerary->figure, vec3d_narrowed(place.z)));
    }
    return highest_m;
}

void itinerary_plan(Itinerary *itinerary) {
    if (itinerary->is_planned) {
        return;
    }
    const SceneCamera opening = camera_at(itinerary, 0);
    const PathKind path = itinerary->scene.motion.path;
    itinerary->is_planned = true;
    itinerary->figure = figure_survey(itinerary->volume);
    itinerary->pivot_m =
        isnan(opening.target_m[0]) ? itinerary->figure.middle_m : vec3_from(opening.target_m);
    itinerary->is_fitted =
        itinerary->mount != MOUNT_RIDER && isnan(opening.position_m[0]) && isnan(opening.height_m);
    if (itinerary->mount == MOUNT_POINT) {
        itinerary->rig = rig_new(&itinerary->timeline, &itinerary->scene.camera,
                                 rest_choose(itinerary, &opening));
    } else if (path == PATH_FLYOVER || path == PATH_TURNTABLE) {
        itinerary->cruise_m = summit_m(itinerary, &opening);
    }
}

static Eye eye_of(Vec3d position_m, const Basis *basis, Quat orientation) {
    return (Eye){position_m,
                 basis_out_of(basis, vec3_widened(quat_rotate(orientation, vec3(0, 1, 0)))),
                 basis_out_of(basis, vec3_widened(quat_rotate(orientation, vec3(0, 0, 1))))};
}

static float height_at(const Itinerary *itinerary, const SceneCamera *camera, float ground_m,
                       float share) {
    const float radius_m = (float)itinerary->figure.radius_m;
    const float whole_m = whole_distance_m(camera, itinerary->figure.reach_m);
    if (itinerary->scene.motion.path != PATH_DESCENT) {
        return given_or(camera->height_m, itinerary->scene.motion.path == PATH_FLYOVER
                                              ? FLYING_RADII * radius_m
                                              : whole_m - ground_m);
    }
    const float last_m = given_or(camera->height_m, minf(EYE_LEVEL_M, STANDING_RADII * radius_m));
    return last_m * math_pow(maxf(DESCENT_FROM * whole_m / last_m, 1), descent_left(share));
}

/* The horizon is high in the picture, until the whole disc nearly fits; then that is centred. */
static float pitch_over(const Itinerary *itinerary, const SceneCamera *camera, float distance_m,
                        float ground_m) {
    const float view = 2 * math_atan(half_view(camera));
    const float radius_m = 0.5f * (ground_m + (float)itinerary->figure.radius_m);
    const float disc = math_asin(minf(radius_m / distance_m, 1));
    const float near = smoothstep(0.5f * view, minf(1.6f * view, 1.2f), disc);
    return near * maxf(disc - HORIZON_HEIGHT * view, 0) - 0.5f * MATH_PI;
}

static Eye eye_over_place(const Itinerary *itinerary, float frame) {
    const SceneCamera camera = camera_at(itinerary, frame);
    const float share = share_at(itinerary, frame);
    const Basis place = place_passed(itinerary, &camera, share);
    const float ground_m = itinerary->cruise_m > 0
                               ? itinerary->cruise_m
                               : figure_ground_m(&itinerary->figure, vec3d_narrowed(place.z));
    const float height_m = height_at(itinerary, &camera, ground_m, share);
    Quat orientation;
    if (!orientation_given(itinerary, &camera, frame, &orientation)) {
        orientation =
            orientation_of(given_or(camera.heading_deg, 0) * RADIANS_PER_DEGREE,
                           given_or(camera.pitch_deg * RADIANS_PER_DEGREE,
                                    pitch_over(itinerary, &camera, ground_m + height_m, ground_m)));
    }
    return eye_of(
        vec3d_step(itinerary->figure.center_m, place.z, (double)ground_m + (double)height_m),
        &place, orientation);
}

/* The resting view, swung about the pivot and then moved to a multiple of its distance. */
static Pose pose_swung(const Itinerary *itinerary, float round, float over, float distance) {
    const Pose rest = itinerary->rig.rest.pose;
    const Quat swing = quat_mul(quat_about(vec3(0, 0, -1), round),
                                quat_about(quat_rotate(rest.orientation, vec3(1, 0, 0)), over));
    const Vec3 away_m = quat_rotate(swing, vec3_sub(rest.position_m, itinerary->pivot_m));
    return (Pose){vec3_step(itinerary->pivot_m, away_m, distance),
                  quat_mul(swing, rest.orientation)};
}

static Pose pose_at(const Itinerary *itinerary, float frame) {
    const Rig *rig = &itinerary->rig;
    const Figure *figure = &itinerary->figure;
    const float share = share_at(itinerary, frame);
    const float distance_m = vec3_length(vec3_sub(rig->rest.pose.position_m, itinerary->pivot_m));
    const PathKind path = itinerary->scene.motion.path;
    if (path == PATH_TURNTABLE) {
        return pose_swung(itinerary, 2 * MATH_PI * share, 0, 1);
    }
    if (path == PATH_DESCENT) {
        const float left = descent_left(share);
        const float over = minf(DESCENT_PITCH_DEG * RADIANS_PER_DEGREE - rig->rest.pitch, 0);
        return pose_swung(itinerary, 0, left * over, math_pow(DESCENT_FROM, left));
    }
    if (path == PATH_FLYOVER) {
        const float clear_m = PASS_CLEARANCE * figure->reach_m +
                              vec3_length(vec3_sub(itinerary->pivot_m, figure->middle_m));
        const float nearest = clear_m < distance_m ? maxf(clear_m / distance_m, PASS_NEAREST) : 1;
        const float over = minf(PASS_PITCH_DEG * RADIANS_PER_DEGREE - rig->rest.pitch, 0);
        const float height = math_sin(MATH_PI * share);
        return pose_swung(itinerary, PASS_SWING_DEG * RADIANS_PER_DEGREE * share, height * over,
                          mix(1, nearest, height));
    }
    const Vec3 position_m = rig_position(rig, frame);
    return (Pose){position_m, rig_orientation(rig, frame, position_m)};
}

Eye itinerary_eye(const Itinerary *itinerary, float frame) {
    if (itinerary->mount == MOUNT_PLACE) {
        return eye_over_place(itinerary, frame);
    }
    const Pose pose = pose_at(itinerary, maxf(frame, 0));
    const Basis own = basis_unturned();
    return eye_of(vec3_widened(pose.position_m), &own, pose.orientation);
}
