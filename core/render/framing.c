/* Proposes views of the highest peaks from all round, and takes the one that scores best. */
#include "render/framing.h"

#include "base/array.h"
#include "base/memory.h"
#include "render/framing_kernel.h"

#include <stdlib.h>

enum { PEAKS = 3, HEADINGS = 20, STANCES = 6, VIEWS = PEAKS * HEADINGS * STANCES };

/* How far back the camera stands, in sizes of the scene, and how far below the peak, in reliefs. */
static const struct {
    float back, below;
} STANCE[STANCES] = {{0.42f, 0.1f},  {0.42f, 0.25f}, {0.56f, 0.1f},
                     {0.56f, 0.28f}, {0.7f, 0.12f},  {0.7f, 0.3f}};

/* On a wide map the scene is a part of it, this many reliefs across; on a tall one, more. */
static const float SCENE_MOST_RELIEFS = 8;
static const float SCENE_LEAST_RELIEFS = 3;
static const float SCENE_LEAST_CELLS = 400;
static const float PEAKS_APART = 0.25f;
static const float CLEARANCE = 0.035f;
static const float OFF_CENTRE = 0.1f; /* of the angle of view */
static const float EYE_LEVEL_M = 2;

typedef struct {
    const SceneCamera *wish;
    float sun_azimuth_deg;
    float fov;
    float low_m, relief_m, size_m;
} Brief;

static bool is_given(const float triple[3]) {
    return !isnan(triple[0]);
}

static float heading_between(Vec3 from, Vec3 to) {
    return math_atan2(to.x - from.x, to.y - from.y);
}

/* The highest landmarks that stand apart. The middle of the map wins among equals. */
static void find_peaks(Device *device, const Ground *ground, const Brief *brief,
                       Vec3 peaks[PEAKS]) {
    Landmark *on_device = DEVICE_NEW(device, Landmark, SURVEY_SPOTS);
    Landmark *landmarks = memory_new(SURVEY_SPOTS, sizeof *landmarks);
    RUN_GRID(device, framing_survey, SURVEY_SIDE, SURVEY_SIDE, .landmarks = on_device,
             .ground = *ground);
    device_download(device, landmarks, on_device, SURVEY_SPOTS * sizeof *landmarks);
    const float extent_m = heightfield_extent_m(&ground->field);
    for (int p = 0; p < PEAKS; p++) {
        float best = -INFINITY;
        peaks[p] = landmarks[0].at_m;
        for (int n = 0; n < SURVEY_SPOTS; n++) {
            const Vec3 at = landmarks[n].at_m;
            float merit = (at.z - brief->low_m) / brief->relief_m + 4 * landmarks[n].known -
                          0.2f * length2(at.x, at.y) / extent_m;
            for (int q = 0; q < p; q++) {
                const float apart_m = length2(at.x - peaks[q].x, at.y - peaks[q].y);
                merit -= apart_m < PEAKS_APART * brief->size_m ? 2.0f : 0.0f;
            }
            if (merit > best) {
                best = merit;
                peaks[p] = at;
            }
        }
    }
    free(landmarks);
}

static View propose(const Brief *brief, Vec3 peak_m, int turn, int stance) {
    const SceneCamera *wish = brief->wish;
    const float aside = (turn + stance) % 2 ? OFF_CENTRE : -OFF_CENTRE;
    const float off_centre = is_given(wish->target_m) ? 0 : aside * brief->fov;
    View view = {.subject_m = is_given(wish->target_m) ? vec3_from(wish->target_m) : peak_m,
                 .heading = isnan(wish->heading_deg) ? (float)turn * (2 * MATH_PI / HEADINGS)
                                                     : wish->heading_deg * RADIANS_PER_DEGREE,
                 .clearance_m = CLEARANCE * brief->size_m,
                 .room_m = CLEARANCE * brief->size_m};
    view.position_m = vec3_step(view.subject_m, vec3_bearing(view.heading + off_centre, 0),
                                -STANCE[stance].back * brief->size_m);
    view.position_m.z = peak_m.z - STANCE[stance].below * brief->relief_m;
    if (is_given(wish->position_m)) {
        view.position_m = vec3_from(wish->position_m);
        view.room_m = 0;
        view.clearance_m = minf(EYE_LEVEL_M, view.clearance_m);
        if (isnan(wish->heading_deg) || is_given(wish->target_m)) {
            view.heading = heading_between(view.position_m, view.subject_m);
        }
    }
    view.score = 2 * (peak_m.z - brief->low_m) / brief->relief_m;
    if (!isnan(brief->sun_azimuth_deg)) {
        view.score -= fabsf(math_cos(brief->sun_azimuth_deg * RADIANS_PER_DEGREE - view.heading));
    }
    return view;
}

static Brief brief_for(const Ground *ground, const Scene *scene) {
    const Heightfield *field = &ground->field;
    const float extent_m = heightfield_extent_m(field);
    const float relief_m = maxf(field->high_m - field->low_m, 1e-4f * extent_m);
    const float most_m =
        maxf(SCENE_MOST_RELIEFS * relief_m, SCENE_LEAST_CELLS * grid_cell_m(field->grid));
    return (Brief){.wish = &scene->camera,
                   .sun_azimuth_deg = scene->sun.azimuth_deg,
                   .fov = scene->camera.fov_deg * RADIANS_PER_DEGREE,
                   .low_m = field->low_m,
                   .relief_m = relief_m,
                   .size_m = maxf(minf(extent_m, most_m), SCENE_LEAST_RELIEFS * relief_m)};
}

Camera framing_choose(Device *device, const Ground *ground, const Scene *scene, int width,
                      int height) {
    const int mark = device_mark(device);
    const Brief brief = brief_for(ground, scene);
    Vec3 peaks[PEAKS];
    find_peaks(device, ground, &brief, peaks);
    const bool placed = is_given(scene->camera.position_m);
    const bool aimed = is_given(scene->camera.target_m);
    const int count = placed && aimed ? 1 : VIEWS;
    View views[VIEWS];
    for (int n = 0; n < count; n++) {
        views[n] = propose(&brief, peaks[n % PEAKS], n / PEAKS % HEADINGS, n / (PEAKS * HEADINGS));
    }

    View *on_device = DEVICE_NEW(device, View, count);
    Probe *probes = DEVICE_NEW(device, Probe, count * PROBE_RAYS);
    const size_t bytes = (size_t)count * sizeof *views;
    const Camera lens = camera_new(vec3_all(0), 0, 0, brief.fov, width, height);
    device_upload(device, on_device, views, bytes);
    RUN_LIST(device, framing_settle, count, .views = on_device, .field = ground->field,
             .half_height = 0.5f * (float)height * lens.pixel, .aim = !aimed);
    RUN_GRID(device, framing_probe, PROBE_RAYS, count, .probes = probes, .views = on_device,
             .ground = *ground, .fov = brief.fov, .width = width, .height = height);
    RUN_LIST(device, framing_score, count, .views = on_device, .probes = probes,
             .extent_m = brief.size_m, .relief_m = brief.relief_m);
    device_download(device, views, on_device, bytes);
    device_release(device, mark);

    View best = views[0];
    for (int n = 1; n < count; n++) {
        best = views[n].score > best.score ? views[n] : best;
    }
    return camera_new(best.position_m, best.heading, best.pitch, brief.fov, width, height);
}
