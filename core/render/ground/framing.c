/* Proposes views of the highest peaks from all round, lit from either side, and takes the one that
 * scores best. */
#include "render/ground/framing.h"

#include "base/array.h"
#include "base/memory.h"
#include "render/fitting.h"
#include "render/ground/brief.h"
#include "render/ground/framing_kernel.h"

#include <stdlib.h>

enum { SIDES = 2, HEADINGS = 20, STANCES = 6 };
enum { VIEWS = SIDES * BRIEF_PEAKS * HEADINGS * STANCES };

/* How far back the camera stands, in sizes of the scene, and how far below the peak, in reliefs. */
static const struct {
    float back, below;
} STANCE[STANCES] = {{0.45f, 0.15f}, {0.58f, 0.08f}, {0.58f, 0.25f},
                     {0.72f, 0.12f}, {0.72f, 0.3f},  {0.86f, 0.2f}};

static const float CLEARANCE = 0.035f; /* of the scene */
static const float OFF_CENTRE = 0.1f;  /* of the angle of view */

/* An island is seen whole, from the sea: so many radii back, and so far up for each metre of it. */
static const float ISLAND_BACK = 2.7f;
static const float ISLAND_RISE = 0.2f;

/* A diorama is seen across its south-west corner, and fills this much of the picture. */
static const float BLOCK_HEADING = 32 * RADIANS_PER_DEGREE;
static const float BLOCK_LIGHT = 112 * RADIANS_PER_DEGREE;
static const float BLOCK_FILL = 0.9f;

/* The sun stands a little behind the camera's side. */
static const float SIDE_LIGHT = 96 * RADIANS_PER_DEGREE;

static bool is_given(const float triple[3]) {
    return !isnan(triple[0]);
}

static float radians_or(float given_deg, float chosen) {
    return isnan(given_deg) ? chosen : given_deg * RADIANS_PER_DEGREE;
}

static View propose(const Brief *brief, int number) {
    const SceneCamera *wish = &brief->scene->camera;
    const bool aimed = is_given(wish->target_m);
    const float side = number % SIDES ? 1.0f : -1.0f;
    const Vec3 peak_m = brief->peaks_m[number / SIDES % BRIEF_PEAKS];
    const int turn = number / (SIDES * BRIEF_PEAKS) % HEADINGS;
    const int stance = number / (SIDES * BRIEF_PEAKS * HEADINGS);
    View view = {.subject_m = aimed ? vec3_from(wish->target_m) : peak_m,
                 .heading = radians_or(wish->heading_deg, (float)turn * (2 * MATH_PI / HEADINGS)),
                 .clearance_m = CLEARANCE * brief->size_m,
                 .room_m = CLEARANCE * brief->size_m};
    /* A peak stands off centre, with its sunlit face towards the middle. */
    const float bearing = view.heading - (aimed ? 0 : side * OFF_CENTRE * brief->fov);
    view.position_m =
        vec3_step(view.subject_m, vec3_bearing(bearing, 0), -STANCE[stance].back * brief->size_m);
    view.position_m.z = peak_m.z - STANCE[stance].below * brief->relief_m;
    if (brief->island_radius_m > 0) {
        const float back_m = ISLAND_BACK * brief->island_radius_m;
        view.position_m = vec3_step(view.subject_m, vec3_bearing(view.heading, 0), -back_m);
        view.position_m.z = brief->low_m + ISLAND_RISE * back_m;
    }
    if (wish->pitch_deg < 0) {
        const float back_m = vec3_length(vec3_sub(view.subject_m, view.position_m));
        const Vec3 sight = vec3_bearing(view.heading, wish->pitch_deg * RADIANS_PER_DEGREE);
        view.position_m = vec3_step(view.subject_m, sight, -back_m);
    }
    if (is_given(wish->position_m)) {
        view.position_m = vec3_from(wish->position_m);
        view.clearance_m = minf(EYE_LEVEL_M, view.clearance_m);
        view.room_m = 0;
        const Vec3 sight = vec3_sub(view.subject_m, view.position_m);
        if (isnan(wish->heading_deg) || (aimed && length2(sight.x, sight.y) > 0)) {
            view.heading = math_atan2(sight.x, sight.y);
        }
    }
    const float azimuth =
        radians_or(brief->scene->sun.azimuth_deg, view.heading + side * SIDE_LIGHT);
    view.toward_sun = vec3_bearing(azimuth, brief->sun_elevation);
    return view;
}

static View view_search(Device *device, const Ground *ground, const Brief *brief,
                        const Camera *lens) {
    const SceneCamera *wish = &brief->scene->camera;
    const bool aimed = is_given(wish->target_m);
    const int count = aimed && is_given(wish->position_m) ? SIDES : VIEWS;
    View *views = memory_new((size_t)count, sizeof *views);
    for (int n = 0; n < count; n++) {
        views[n] = propose(brief, n);
    }

    View *on_device = DEVICE_NEW(device, View, count);
    Probe *probes = DEVICE_NEW(device, Probe, count * PROBE_RAYS);
    const size_t bytes = (size_t)count * sizeof *views;
    device_upload(device, on_device, views, bytes);
    RUN_LIST(device, framing_settle, count, .views = on_device, .field = ground->field,
             .half_height = 0.5f * (float)lens->height * lens->pixel,
             .sea_m = ground->palette.sea_m, .aim = !aimed,
             .is_diorama = brief->scene->ground.diorama);
    RUN_GRID(device, framing_probe, PROBE_RAYS, count, .probes = probes, .views = on_device,
             .ground = *ground, .fov = brief->fov, .width = lens->width, .height = lens->height);
    RUN_LIST(device, framing_score, count, .views = on_device, .probes = probes,
             .low_m = brief->low_m, .relief_m = brief->relief_m, .size_m = brief->size_m);
    device_download(device, views, on_device, bytes);

    View best = views[0];
    for (int n = 1; n < count; n++) {
        best = views[n].score > best.score ? views[n] : best;
    }
    free(views);
    best.pitch = aimed ? best.pitch : radians_or(wish->pitch_deg, best.pitch);
    return best;
}

/* The sun is on the right, where it lights one of the two sides in view. */
static View view_of_block(const Brief *brief, const Camera *lens) {
    const Scene *scene = brief->scene;
    View view = {.subject_m = {0, 0, brief->low_m + 0.5f * brief->relief_m},
                 .heading = radians_or(scene->camera.heading_deg, BLOCK_HEADING),
                 .pitch = radians_or(scene->camera.pitch_deg, FRAMING_BLOCK_PITCH)};
    Pose pose = {.orientation = orientation_of(view.heading, view.pitch)};
    if (scene->camera.orientation) {
        scene_orientation(scene->camera.orientation, &pose.orientation);
    }
    const Camera camera = camera_posed(pose, brief->fov, lens->width, lens->height);
    view.position_m = camera_fit(&camera, brief->outline_m, COUNT_OF(brief->outline_m), BLOCK_FILL);
    view.toward_sun = vec3_bearing(radians_or(scene->sun.azimuth_deg, view.heading + BLOCK_LIGHT),
                                   brief->sun_elevation);
    return view;
}

Framing framing_choose(Device *device, const Ground *ground, const Scene *scene, int width,
                       int height) {
    const int mark = device_mark(device);
    const SceneCamera *wish = &scene->camera;
    const Brief brief = brief_survey(device, ground, scene);
    const Camera lens = camera_new(vec3_all(0), 0, 0, brief.fov, width, height);
    const bool shows_block =
        scene->ground.diorama && !is_given(wish->position_m) && !is_given(wish->target_m);
    const View view =
        shows_block ? view_of_block(&brief, &lens) : view_search(device, ground, &brief, &lens);
    device_release(device, mark);

    Framing framing = {.toward_sun = view.toward_sun,
                       .orientation = orientation_of(view.heading, view.pitch),
                       .heading = view.heading,
                       .pitch = view.pitch,
                       .subject_m = view.subject_m,
                       .size_m = brief.size_m,
                       .low_m = brief.low_m,
                       .high_m = maxf(brief.low_m + brief.relief_m, ground->palette.sea_m),
                       .middle_m = brief.island_radius_m > 0 ? brief.peaks_m[0] : vec3_all(0),
                       .island_reach_m = brief.island_reach_m};
    if (wish->orientation) {
        scene_orientation(wish->orientation, &framing.orientation);
    }
    const Pose pose = {view.position_m, orientation_rolled(framing.orientation,
                                                           wish->roll_deg * RADIANS_PER_DEGREE)};
    framing.camera = camera_posed(pose, brief.fov, width, height);
    return framing;
}

Vec3 framing_aim(const Framing *framing) {
    const Camera *camera = &framing->camera;
    const float distance_m = vec3_length(vec3_sub(framing->subject_m, camera->position_m));
    return vec3_step(camera->position_m, camera->forward,
                     maxf(distance_m, 1e-3f * framing->size_m));
}
