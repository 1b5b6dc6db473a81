/* Proposes views of the highest peaks from all round, lit from either side, and takes the one that
 * scores best. */
#include "render/ground/framing.h"

#include "base/array.h"
#include "base/memory.h"
#include "render/fitting.h"
#include "render/ground/diorama.h"
#include "render/ground/framing_kernel.h"

#include <stdlib.h>

enum { SIDES = 2, PEAKS = 3, HEADINGS = 20, STANCES = 6 };
enum { VIEWS = SIDES * PEAKS * HEADINGS * STANCES };

/* How far back the camera stands, in sizes of the scene, and how far below the peak, in reliefs. */
static const struct {
    float back, below;
} STANCE[STANCES] = {{0.45f, 0.15f}, {0.58f, 0.08f}, {0.58f, 0.25f},
                     {0.72f, 0.12f}, {0.72f, 0.3f},  {0.86f, 0.2f}};

/* The scene is the whole map, or a part of a wide one, or more than a tall one. */
static const float SCENE_MOST_RELIEFS = 11;
static const float SCENE_LEAST_RELIEFS = 4.5f;
static const float SCENE_LEAST_CELLS = 400;
static const float PEAKS_APART = 0.25f; /* of the scene */
static const float CLEARANCE = 0.035f;  /* of the scene */
static const float OFF_CENTRE = 0.1f;   /* of the angle of view */

/* An island is seen whole, from the sea. Its radius is that of a disc with its land's spread, and
 * the camera stands so many radii back, and so far up for each metre of that. */
static const float ISLAND_BACK = 2.7f;
static const float ISLAND_RISE = 0.2f;
static const float ISLAND_LEAST_RELIEFS = 1.6f;
static const float ISLAND_MOST_REACH = 1.35f; /* in radii; land beyond is an islet */

/* A diorama is seen across its south-west corner, and fills this much of the picture. */
static const float BLOCK_HEADING = 32 * RADIANS_PER_DEGREE;
static const float BLOCK_LIGHT = 112 * RADIANS_PER_DEGREE;
static const float BLOCK_FILL = 0.9f;
enum { BLOCK_CORNERS = 4 };

/* The sun stands a little behind the camera's side, and low enough to graze the usual slope. */
static const float SIDE_LIGHT = 96 * RADIANS_PER_DEGREE;
static const float SUN_PER_SLOPE = 0.75f;
static const float SUN_LOWEST = 12 * RADIANS_PER_DEGREE;
static const float SUN_HIGHEST = 29 * RADIANS_PER_DEGREE;

typedef struct {
    const Scene *scene;
    float fov;
    float low_m, relief_m, extent_m, size_m;
    Vec3 peaks_m[PEAKS];
    float sun_elevation;
    float island_radius_m, island_reach_m;        /* or 0 */
    Vec3 outline_m[SURVEY_SPOTS + BLOCK_CORNERS]; /* of the map as a block */
} Brief;

static bool is_given(const float triple[3]) {
    return !isnan(triple[0]);
}

static float radians_or(float given_deg, float chosen) {
    return isnan(given_deg) ? chosen : given_deg * RADIANS_PER_DEGREE;
}

/* The highest landmark apart from the peaks before it. The middle of the map wins among equals. */
static Vec3 next_peak(const Brief *brief, const Landmark *landmarks, int peaks_before) {
    Vec3 peak_m = landmarks[0].at_m;
    float best = -INFINITY;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const Vec3 at = landmarks[n].at_m;
        float merit = (at.z - brief->low_m) / brief->relief_m + 4 * landmarks[n].known -
                      0.2f * length2(at.x, at.y) / brief->extent_m;
        for (int p = 0; p < peaks_before; p++) {
            const float apart_m = length2(at.x - brief->peaks_m[p].x, at.y - brief->peaks_m[p].y);
            merit -= apart_m < PEAKS_APART * brief->size_m ? 2.0f : 0.0f;
        }
        if (merit > best) {
            best = merit;
            peak_m = at;
        }
    }
    return peak_m;
}

static float sun_elevation_over(const Landmark *landmarks) {
    float sum = 0;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        sum += landmarks[n].slope;
    }
    return clampf(SUN_PER_SLOPE * math_atan(sum / SURVEY_SPOTS), SUN_LOWEST, SUN_HIGHEST);
}

static float island_reach(const Brief *brief, const Landmark *landmarks, Vec3 middle_m) {
    float reach_m = brief->island_radius_m;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const Vec3 at = landmarks[n].at_m;
        if (at.z > brief->low_m) {
            reach_m = maxf(reach_m, length2(at.x - middle_m.x, at.y - middle_m.y));
        }
    }
    return minf(reach_m, ISLAND_MOST_REACH * brief->island_radius_m);
}

/* Makes the middle of the land the only subject. */
static void island_measure(Brief *brief, const Landmark *landmarks) {
    Vec3 sum_m = {0};
    float squares_m2 = 0;
    float count = 0;
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const Vec3 at = landmarks[n].at_m;
        if (at.z > brief->low_m) {
            sum_m = vec3_add(sum_m, at);
            squares_m2 += at.x * at.x + at.y * at.y;
            count++;
        }
    }
    if (count > 0) {
        const Vec3 middle_m = vec3(sum_m.x / count, sum_m.y / count, brief->peaks_m[0].z);
        const float spread_m2 =
            squares_m2 / count - middle_m.x * middle_m.x - middle_m.y * middle_m.y;
        brief->island_radius_m =
            maxf(sqrtf(2 * maxf(spread_m2, 0)), ISLAND_LEAST_RELIEFS * brief->relief_m);
        brief->island_reach_m = island_reach(brief, landmarks, middle_m);
        for (int p = 0; p < PEAKS; p++) {
            brief->peaks_m[p] = middle_m;
        }
    }
}

/* A landmark on the rim stands for the cut side beside it too. */
static void block_measure(Brief *brief, const Landmark *landmarks, const Ground *ground) {
    const Vec3 corner_m = grid_place(ground->field.grid, 0, 0, 0);
    for (int n = 0; n < SURVEY_SPOTS; n++) {
        const int column = n % SURVEY_SIDE;
        const int row = n / SURVEY_SIDE;
        brief->outline_m[n] = vec3(corner_m.x * (1 - 2 * (float)column / (SURVEY_SIDE - 1)),
                                   corner_m.y * (1 - 2 * (float)row / (SURVEY_SIDE - 1)),
                                   maxf(landmarks[n].at_m.z, ground->palette.sea_m));
    }
    for (int k = 0; k < BLOCK_CORNERS; k++) {
        brief->outline_m[SURVEY_SPOTS + k] =
            vec3(k & 1 ? corner_m.x : -corner_m.x, k & 2 ? corner_m.y : -corner_m.y,
                 diorama_floor_m(&ground->field));
    }
}

static Brief survey(Device *device, const Ground *ground, const Scene *scene) {
    const Heightfield *field = &ground->field;
    Landmark *on_device = DEVICE_NEW(device, Landmark, SURVEY_SPOTS);
    Landmark *landmarks = memory_new(SURVEY_SPOTS, sizeof *landmarks);
    RUN_GRID(device, framing_survey, SURVEY_SIDE, SURVEY_SIDE, .landmarks = on_device,
             .ground = *ground);
    device_download(device, landmarks, on_device, SURVEY_SPOTS * sizeof *landmarks);

    const float extent_m = grid_extent_m(field->grid);
    const float relief_m = maxf(field->high_m - field->low_m, 1e-4f * extent_m);
    const float most_m =
        maxf(SCENE_MOST_RELIEFS * relief_m, SCENE_LEAST_CELLS * grid_cell_m(field->grid));
    Brief brief = {.scene = scene,
                   .fov = scene->camera.fov_deg * RADIANS_PER_DEGREE,
                   .low_m = field->low_m,
                   .relief_m = relief_m,
                   .extent_m = extent_m,
                   .size_m = maxf(minf(extent_m, most_m), SCENE_LEAST_RELIEFS * relief_m),
                   .sun_elevation =
                       radians_or(scene->sun.elevation_deg, sun_elevation_over(landmarks))};
    for (int p = 0; p < PEAKS; p++) {
        brief.peaks_m[p] = next_peak(&brief, landmarks, p);
    }
    if (field->alone && !scene->ground.diorama) {
        island_measure(&brief, landmarks);
    }
    block_measure(&brief, landmarks, ground);
    free(landmarks);
    return brief;
}

static View propose(const Brief *brief, int number) {
    const SceneCamera *wish = &brief->scene->camera;
    const bool aimed = is_given(wish->target_m);
    const float side = number % SIDES ? 1.0f : -1.0f;
    const Vec3 peak_m = brief->peaks_m[number / SIDES % PEAKS];
    const int turn = number / (SIDES * PEAKS) % HEADINGS;
    const int stance = number / (SIDES * PEAKS * HEADINGS);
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
    const Brief brief = survey(device, ground, scene);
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
