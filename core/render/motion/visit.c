/* Stands world space in a volume, and carries the camera, the heavens and the air into it. */
#include "render/motion/visit.h"

#include "render/heavens/heavens.h"
#include "render/volume_scene.h"

/* The air's floor lies this far under a thing that floats, which is thus over the thickest haze. */
static const float FLOATING_M = 400;
static const float LANDSCAPE_M = 12e3f;

/* The usual sun, for one who looks north: over the left shoulder, and far enough to the side to
 * show the form. */
static const float SUN_AZIMUTH_DEG = 243;
static const float SUN_ELEVATION_DEG = 24;
/* Over level ground it is higher and to the right, where it lights the front of a box. */
static const float STANDING_SUN_AZIMUTH_DEG = 138;
static const float STANDING_SUN_ELEVATION_DEG = 32;

static const double ALOOF_REACHES = 1.5; /* from which a globe is seen whole */

static bool is_outward(const Visit *visit) {
    return visit->itinerary->scene.up == UP_OUTWARD;
}

static Eye eye_at(const Visit *visit, int frame) {
    return visit->itinerary->mount == MOUNT_RIDER ? visit->story->eye
                                                  : itinerary_eye(visit->itinerary, (float)frame);
}

/* From the centre. At the centre itself, any way is up. */
static Vec3d up_at(const Visit *visit, Vec3d at_m) {
    const Vec3d away_m = vec3d_sub(at_m, visit->itinerary->figure.center_m);
    return vec3d_length(away_m) > 0 ? vec3d_unit(away_m) : basis_unturned().z;
}

/* With y as near to `north` as it can be. */
static Basis basis_upright(Vec3d up, Vec3d north, Vec3d otherwise) {
    const Vec3d side = vec3d_cross(north, up);
    const Vec3d east = vec3d_unit(vec3d_length(side) > 1e-6 ? side : vec3d_cross(otherwise, up));
    return (Basis){east, vec3d_cross(up, east), up};
}

/* Carried there along a great circle. */
static Basis basis_carried(const Basis *from, Vec3d up) {
    const double nearness = 1 + vec3d_dot(from->z, up);
    const Vec3d north =
        vec3d_step(from->y, vec3d_add(from->z, up), -vec3d_dot(from->y, up) / maxd(nearness, 1e-9));
    return basis_upright(up, north, from->x);
}

/* A view of the whole is lit as its picture lies, and one from the ground as the ground does. */
static Vec3 sun_choose(const Visit *visit, Eye eye) {
    const Itinerary *itinerary = visit->itinerary;
    const Figure *figure = &itinerary->figure;
    const double distance_m = vec3d_length(vec3d_sub(eye.position_m, figure->center_m));
    const bool is_aloof =
        is_outward(visit) && itinerary->scene.motion.path != PATH_DESCENT &&
        distance_m > ALOOF_REACHES * maxd((double)figure->reach_m, figure->radius_m);
    const Basis view = basis_upright(is_aloof ? eye.up : visit->first.z, eye.forward, eye.up);
    const float azimuth_deg = is_aloof ? SUN_AZIMUTH_DEG : STANDING_SUN_AZIMUTH_DEG;
    const float elevation_deg = is_aloof ? SUN_ELEVATION_DEG : STANDING_SUN_ELEVATION_DEG;
    return vec3d_narrowed(
        basis_out_of(&view, vec3_widened(vec3_bearing(azimuth_deg * RADIANS_PER_DEGREE,
                                                      elevation_deg * RADIANS_PER_DEGREE))));
}

Visit visit_plan(Story *story, Lens *lens, const Scene *opening, Frame frame) {
    Itinerary *itinerary = story->lookout.context;
    device_step(story->volume->device, "camera");
    itinerary_plan(itinerary);
    Visit visit = {.story = story,
                   .lens = lens,
                   .itinerary = itinerary,
                   .frame = frame,
                   .first = basis_unturned(),
                   .home = basis_unturned(),
                   .home_latitude_deg = NAN};
    const Eye eye = eye_at(&visit, 0);
    const bool has_place = itinerary->mount == MOUNT_PLACE;
    if (is_outward(&visit) && !story->volume->design->is_bubble) {
        visit.first = has_place ? itinerary_place(itinerary, 0)
                                : basis_upright(up_at(&visit, eye.position_m), basis_unturned().z,
                                                basis_unturned().y);
        if (has_place || heavens_have_almanac(&opening->sun)) {
            visit.home = visit.first;
            visit.home_latitude_deg =
                bearing_elevation(vec3d_narrowed(visit.first.z)) / RADIANS_PER_DEGREE;
        }
    } else if (has_place) {
        visit.home = itinerary_place(itinerary, 0);
    }
    visit.usual_sun = sun_choose(&visit, eye);
    return visit;
}

Bounds visit_bounds(const Visit *visit) {
    const Figure *figure = &visit->itinerary->figure;
    const Design *design = visit->story->volume->design;
    if (is_outward(visit)) {
        return figure_globe_bounds(figure);
    }
    return (Bounds){.floor_m = design->is_bubble ? 0 : -FLOATING_M,
                    .top_m = figure->highest_m - (design->is_bubble ? 0 : figure->lowest_m),
                    .extent_m = maxf(LANDSCAPE_M, 4 * figure->reach_m),
                    .is_floating = !design->is_bubble,
                    .is_adrift = true};
}

/* Along the ground, in the stance's axes. */
static Vec3 travel_m(const Stance *stance, double radius_m) {
    const Vec3 back = vec3d_narrowed(basis_into(&stance->basis, stance->first.z));
    const float angle = math_atan2(length2(back.x, back.y), back.z);
    return vec3_scale(vec3_unit(vec3(back.x, back.y, 0)), -angle * (float)radius_m);
}

/* Stands the lens there too. */
static Stance stance_at(const Visit *visit, Eye eye) {
    const Figure *figure = &visit->itinerary->figure;
    const Volume *volume = visit->story->volume;
    Lens *lens = visit->lens;
    Stance stance = {.basis = basis_unturned(), .first = visit->first};
    lens->origin_m = volume->design->is_bubble
                         ? vec3d(0, 0, 0)
                         : vec3d(figure->center_m.x, figure->center_m.y, (double)figure->lowest_m);
    if (is_outward(visit)) {
        stance.basis = basis_carried(&visit->first, up_at(visit, eye.position_m));
        stance.travelled_m = travel_m(&stance, figure->radius_m);
        lens->origin_m = vec3d_step(figure->center_m, stance.basis.z, figure->radius_m);
    }
    lens->basis = stance.basis;
    stance.home = axes_seen_from(&stance.basis, &visit->home);
    stance.eye_m = maxd(vec3d_dot(vec3d_sub(eye.position_m, lens->origin_m), stance.basis.z), 0);
    if (is_outward(visit)) {
        const PsiView view = psi_view(volume->psi);
        const double gm_m3_s2 = view.gm_m3_s2 + volume->design->law.body_gm_m3_s2;
        stance.shell = shell_round((float)figure->radius_m, (float)stance.eye_m,
                                   (float)(gm_m3_s2 * view.psi_per_potential));
    }
    return stance;
}

/* A sun that the scene leaves open goes round with a turntable, so that every side is lit. */
static void sun_carry(const Visit *visit, int frame, Shot *shot) {
    const SceneMotion *motion = &shot->scene.motion;
    const float turn =
        motion->path == PATH_TURNTABLE ? -2 * MATH_PI * (float)frame / (float)motion->length : 0;
    const Vec3 usual = vec3d_narrowed(
        basis_into(&visit->home,
                   vec3_widened(quat_rotate(quat_about(vec3(0, 0, 1), turn), visit->usual_sun))));
    SceneSun *sun = &shot->scene.sun;
    const Vec3 toward = axes_out_of(
        &shot->stance.home,
        vec3_bearing(given_or(sun->azimuth_deg * RADIANS_PER_DEGREE, bearing_azimuth(usual)),
                     given_or(sun->elevation_deg * RADIANS_PER_DEGREE, bearing_elevation(usual))));
    sun->azimuth_deg = bearing_azimuth(toward) / RADIANS_PER_DEGREE;
    sun->elevation_deg = bearing_elevation(toward) / RADIANS_PER_DEGREE;
}

static Vec3 direction_seen(const Lens *lens, Vec3d direction) {
    return vec3d_narrowed(basis_into(&lens->basis, direction));
}

/* A picture that is narrower than the one that the camera was fitted for sees wider. */
static Camera camera_of(const Visit *visit, Eye eye, const SceneCamera *wish) {
    const Frame *frame = &visit->frame;
    const Lens *lens = visit->lens;
    Camera camera = camera_posed((Pose){.orientation.w = 1}, wish->fov_deg * RADIANS_PER_DEGREE,
                                 frame->width, frame->height);
    const float aspect =
        (float)maxi(frame->width, frame->height) / (float)mini(frame->width, frame->height);
    const float narrower = frame->width < frame->height ? aspect : aspect / ITINERARY_ASPECT;
    const bool is_whole =
        visit->itinerary->is_fitted && visit->itinerary->scene.motion.path <= PATH_TURNTABLE;
    camera.pixel *= is_whole && narrower > 1.01f ? narrower : 1;
    camera.position_m = direction_seen(lens, vec3d_sub(eye.position_m, lens->origin_m));
    camera.forward = direction_seen(lens, eye.forward);
    const Quat roll = quat_about(camera.forward, wish->roll_deg * RADIANS_PER_DEGREE);
    camera.up = quat_rotate(roll, direction_seen(lens, eye.up));
    camera.right = vec3_cross(camera.forward, camera.up);
    return camera;
}

void visit_place(const Visit *visit, int frame, Shot *shot) {
    story_seek(visit->story, motion_time_s(&shot->scene.motion, (double)frame));
    const Eye eye = eye_at(visit, frame);
    shot->scene.ground.diorama = false;
    if (is_outward(visit) || shot->scene.air.kind == AIR_NONE) {
        volume_scene_drop_weather(&shot->scene);
    }
    if (visit->story->volume->design->is_bubble) {
        shot->scene.air.planet_radius_m = (float)visit->itinerary->figure.radius_m;
    }
    shot->stance = stance_at(visit, eye);
    sun_carry(visit, frame, shot);
    shot->camera = camera_of(visit, eye, &shot->scene.camera);
}
