/* Chooses what the scene leaves open of the camera and the sun, and follows the paths. */
#include "render/motion/voyage.h"

#include "render/motion/globe_path.h"

static const float DISC_SHARE = 0.88f; /* of the picture's shorter side */

/* 30,000 km over the Earth. */
static const float DESCENT_FROM_RADII = 4.71f;

static const float FLYING_RELIEFS = 0.7f;
static const double FLOWN_HEIGHTS = 12;

/* The ground under the camera is smoothed over so many of its heights: it stands on the large
 * stones alone. In flight it follows broader ground, but keeps a share of its height over peaks. */
static const double STANDING_BLUR = 0.2;
static const double FLYING_BLUR = 3;
static const double FLYING_CLEARANCE = 0.4;

/* How far up the picture the horizon lies, from its middle: in a stance, and from high above. */
static const float HORIZON_STANDING = 0.22f;
static const float HORIZON_FLYING = 0.36f;
static const float HORIZON_IN_ORBIT = 0.3f;
static const float SKYLINE_FOLLOWED = 0.8f;

static const float SUN_AZIMUTH_DEG = 255;
static const float SUN_ELEVATION_DEG = 35;

/* In orbit the camera turns towards the day as the sun under it sinks between these sines, but
 * keeps it to one side by at least the third. */
static const double DAY_SINE = 0.45, NIGHT_SINE = -0.25, LEAST_ASIDE = 0.35;

/* As the scene gives it, for the first frame's place. */
static Vec3 sun_at_home(const SceneSun *sun) {
    return vec3_bearing(given_or(sun->azimuth_deg, SUN_AZIMUTH_DEG) * RADIANS_PER_DEGREE,
                        given_or(sun->elevation_deg, SUN_ELEVATION_DEG) * RADIANS_PER_DEGREE);
}

Circuit voyage_circuit(const Body *body, const Scene *opening) {
    const Basis home = camera_place(&opening->camera, 0);
    return circuit_plan(body, opening,
                        basis_out_of(&home, vec3_widened(sun_at_home(&opening->sun))));
}

Voyage voyage_plan(const Planet *planet, const Scene *opening, Frame frame) {
    const SceneCamera *camera = &opening->camera;
    Voyage voyage = {.planet = planet,
                     .frame = frame,
                     .home = camera_place(camera, 0),
                     .home_latitude_deg = isnan(camera->latitude_deg) ? 0 : camera->latitude_deg};
    if (isnan(camera->pitch_deg) && scene_keeps_its_place(opening)) {
        const Vec3d ahead = basis_out_of(
            &voyage.home,
            vec3_widened(vec3_bearing(given_or(camera->heading_deg, 0) * RADIANS_PER_DEGREE, 0)));
        voyage.skyline = skyline_survey(
            planet, (Basis){vec3d_cross(ahead, voyage.home.z), ahead, voyage.home.z});
    }
    if (opening->motion.path == PATH_ORBIT) {
        voyage.circuit = voyage_circuit(&planet->body, opening);
    }
    return voyage;
}

/* The tangent of half the angle across the picture's shorter side, or its height. */
static float half_view(const Voyage *voyage, const SceneCamera *camera, int pixels) {
    return math_tan(0.5f * camera->fov_deg * RADIANS_PER_DEGREE) * (float)pixels /
           (float)maxi(voyage->frame.width, voyage->frame.height);
}

static float height_at(const Voyage *voyage, const Scene *scene, float share) {
    const Body *body = &voyage->planet->body;
    const float radius_m = (float)body->radius_m;
    const float half = DISC_SHARE * half_view(voyage, &scene->camera,
                                              mini(voyage->frame.width, voyage->frame.height));
    const float whole_m = radius_m * (length2(1, half) / half - 1);
    const float given_m = scene->camera.height_m;
    if (scene->motion.path != PATH_DESCENT) {
        return given_or(given_m, scene->motion.path == PATH_FLYOVER
                                     ? FLYING_RELIEFS * body->relief_m
                                     : whole_m);
    }
    /* It falls by ratios, and comes to rest. */
    const float last_m = given_or(given_m, EYE_LEVEL_M);
    const float first_m = maxf(maxf(DESCENT_FROM_RADII * radius_m, whole_m), last_m);
    return last_m * math_pow(first_m / last_m, descent_left(share));
}

double surface_under_m(const Planet *planet, Basis basis, double blur_m) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    Harvest harvest = {.exact_m = DEVICE_NEW(device, double, 1)};
    harvest.shape[SHAPE_WATER] = DEVICE_NEW(device, float, 1);
    const double most_m = 0.4 * planet->body.radius_m;
    planet_sample(planet, layout_of_patch(basis, mind(blur_m, 0.05 * most_m), 1, 1), &harvest);
    double ground_m;
    float water_m;
    device_download(device, &ground_m, harvest.exact_m, sizeof ground_m);
    device_download(device, &water_m, harvest.shape[SHAPE_WATER], sizeof water_m);
    device_release(device, mark);
    return clampd(maxd(ground_m, (double)water_m), -most_m, most_m);
}

static Stance stance_at(const Voyage *voyage, const Scene *scene, float share, double height_m) {
    const Planet *planet = voyage->planet;
    const PathKind path = scene->motion.path;
    Stance stance = {
        .basis = camera_place(&scene->camera, path == PATH_TURNTABLE ? -360 * (double)share : 0)};
    if (path == PATH_FLYOVER) {
        stance.basis = basis_flown(
            stance.basis, given_or(scene->camera.heading_deg, 0) * RADIANS_PER_DEGREE,
            (double)share * mind(FLOWN_HEIGHTS * height_m / planet->body.radius_m, PRECISE_PI));
    }
    stance.ground_m = surface_under_m(planet, stance.basis, STANDING_BLUR * height_m);
    stance.eye_m = stance.ground_m + height_m;
    if (path == PATH_FLYOVER || path == PATH_TURNTABLE) {
        stance.eye_m =
            smooth_maxd(surface_under_m(planet, stance.basis, FLYING_BLUR * height_m) + height_m,
                        stance.ground_m + FLYING_CLEARANCE * height_m, FLYING_CLEARANCE * height_m);
    }
    return stance;
}

/* World space has its north along the way that it flies. */
static Stance stance_in_orbit(const Voyage *voyage, double time_s) {
    const Planet *planet = voyage->planet;
    const Vec3d at_m = circuit_at(&voyage->circuit, time_s).at;
    const Vec3d up = vec3d_unit(at_m);
    const Vec3d right = vec3d_scale(voyage->circuit.conic.axes.z, -1);
    Stance stance = {.basis = {right, vec3d_cross(up, right), up},
                     .eye_m = vec3d_length(at_m) - planet->body.radius_m};
    stance.ground_m =
        mind(surface_under_m(planet, stance.basis, STANDING_BLUR * maxd(stance.eye_m, 1)),
             stance.eye_m - (double)EYE_LEVEL_M);
    return stance;
}

/* From the way that it flies: ahead by day, and by night towards the light. */
static float heading_in_orbit_deg(const Voyage *voyage, const Shot *shot) {
    const Vec3d sun =
        basis_into(&shot->stance.basis,
                   basis_out_of(&voyage->home, vec3_widened(sun_at_home(&shot->scene.sun))));
    const double aside = (sun.x < -1e-6 ? -1 : 1) * maxd(fabs(sun.x), LEAST_ASIDE);
    return (float)(smoothstepd(DAY_SINE, NIGHT_SINE, sun.z) * precise_atan2(aside, sun.y) /
                   PRECISE_DEGREE);
}

/* The skyline is high in the picture, until the whole disc nearly fits; then that is centred. An
 * orbit keeps its limb in sight. */
static float pitch_at(const Voyage *voyage, const SceneCamera *camera, float height_m,
                      double eye_m) {
    const float radius_m = (float)voyage->planet->body.radius_m;
    const float view = 2 * math_atan(half_view(voyage, camera, voyage->frame.height));
    const float disc = math_atan2(radius_m, sqrtf(height_m * (2 * radius_m + height_m)));
    if (voyage->circuit.period_s > 0) {
        return maxf(disc - HORIZON_IN_ORBIT * view, 0) - 0.5f * MATH_PI;
    }
    const float horizon = mix(HORIZON_STANDING, HORIZON_FLYING, height_m / (height_m + 500));
    const float near = smoothstep(0.5f * view, minf(2.2f * view, 1.55f), disc);
    const float level = disc - 0.5f * MATH_PI;
    const float raised = skyline_angle(&voyage->skyline, eye_m, level) - level;
    return near * (maxf(disc - horizon * view, 0) + SKYLINE_FOLLOWED * raised) - 0.5f * MATH_PI;
}

static Quat orientation_at(const Voyage *voyage, const Shot *shot, float height_m) {
    const SceneCamera *camera = &shot->scene.camera;
    Quat orientation;
    if (camera->orientation && scene_orientation(camera->orientation, &orientation)) {
        return orientation;
    }
    return orientation_of(given_or(camera->heading_deg, 0) * RADIANS_PER_DEGREE,
                          given_or(camera->pitch_deg * RADIANS_PER_DEGREE,
                                   pitch_at(voyage, camera, height_m, shot->stance.eye_m)));
}

/* The heavens keep their place as the camera moves, but on a turntable the planet turns under both.
 */
static void heavens_carry(const Voyage *voyage, Shot *shot) {
    Stance *stance = &shot->stance;
    const Basis *home = shot->scene.motion.path == PATH_TURNTABLE ? &stance->basis : &voyage->home;
    stance->home = axes_seen_from(&stance->basis, home);
    stance->first = voyage->home;
    stance->travelled_m = vec3d_narrowed(
        vec3d_scale(basis_into(&stance->basis, vec3d_sub(stance->basis.z, stance->first.z)),
                    voyage->planet->body.radius_m));
    SceneSun *sun = &shot->scene.sun;
    const Vec3 toward = axes_out_of(&stance->home, sun_at_home(sun));
    sun->azimuth_deg = bearing_azimuth(toward) / RADIANS_PER_DEGREE;
    sun->elevation_deg = bearing_elevation(toward) / RADIANS_PER_DEGREE;
}

/* Returns the camera's height over the ground. */
static float shot_stand(const Voyage *voyage, float share, double time_s, Shot *shot) {
    if (shot->scene.motion.path != PATH_ORBIT) {
        const float height_m = height_at(voyage, &shot->scene, share);
        shot->stance = stance_at(voyage, &shot->scene, share, (double)height_m);
        return height_m;
    }
    SceneCamera *camera = &shot->scene.camera;
    shot->stance = stance_in_orbit(voyage, time_s);
    camera->heading_deg = given_or(camera->heading_deg, heading_in_orbit_deg(voyage, shot));
    return maxf((float)shot->stance.eye_m, EYE_LEVEL_M);
}

void voyage_place(const Voyage *voyage, float share, double time_s, const Quat *orientation,
                  Shot *shot) {
    const SceneCamera *camera = &shot->scene.camera;
    const float height_m = shot_stand(voyage, share, time_s, shot);
    shot->scene.ground.diorama = false;
    heavens_carry(voyage, shot);
    const Pose pose = {
        {0, 0, (float)shot->stance.eye_m},
        orientation_rolled(orientation ? *orientation : orientation_at(voyage, shot, height_m),
                           camera->roll_deg * RADIANS_PER_DEGREE)};
    shot->camera = camera_posed(pose, camera->fov_deg * RADIANS_PER_DEGREE, voyage->frame.width,
                                voyage->frame.height);
}
