/* Puts the keyframes, a path and the clearance of the ground together into shots. */
#include "render/motion/sequence.h"

#include "base/memory.h"
#include "render/motion/clearance.h"
#include "render/motion/flight.h"
#include "render/motion/keyframes.h"
#include "render/motion/rig.h"
#include "render/motion/tour.h"
#include "render/motion/visit.h"
#include "render/motion/voyage.h"

#include <stdlib.h>

enum { PROBE_FRAMES = 5 };
static const float NIGHT_PROBE_WEIGHT = 0.01f;

/* Waves, clouds and the corona start over after 34 years, before their noise leaves an int. */
static const double WEATHER_REPEAT_S = 1 << 30;

/* The least height of a camera that the user has not placed, in sizes of the scene. */
static const float FLYING_MARGIN = 0.008f;

/* A camera starts to rise twice this long before an obstacle. */
static const float LEAD_S = 1;
static const int LEADS_IN_A_SEQUENCE = 10;

struct Sequence {
    Device *device;
    Scene scene;
    Frame frame;
    int length;
    Timeline timeline;
    float home_latitude_deg; /* for the almanac, or NaN */
    Voyage voyage;           /* on a planet */
    Visit visit;             /* in a volume; all the rest is for a terrain */
    Ground ground;
    Framing framing;
    Rig rig;
    union {
        Turntable turntable;
        Flight flight;
        Descent descent;
    };
    bool keeps_clear; /* a camera that stays put on unchanging ground is as in a still */
    Clearance clearance;
};

float sequence_share(const Sequence *sequence, int frame) {
    return sequence->length > 1 ? (float)frame / (float)(sequence->length - 1) : 1;
}

/* The frame after a turntable's last would be its first. */
static float path_share(const Sequence *sequence, int frame) {
    return sequence->scene.motion.path == PATH_TURNTABLE ? (float)frame / (float)sequence->length
                                                         : sequence_share(sequence, frame);
}

/* False if no path moves the camera. */
static bool path_pose(const Sequence *sequence, int frame, Pose *pose) {
    const float share = path_share(sequence, frame);
    switch (sequence->scene.motion.path) {
    case PATH_TURNTABLE:
        *pose = turntable_pose(&sequence->turntable, share);
        return true;
    case PATH_FLYOVER:
        *pose = flight_pose(&sequence->flight, share);
        return true;
    case PATH_DESCENT:
        *pose = descent_pose(&sequence->descent, share);
        return true;
    default:
        return false;
    }
}

static Vec3 position_at(const void *course, int frame) {
    const Sequence *sequence = course;
    Pose pose;
    return path_pose(sequence, frame, &pose) ? pose.position_m
                                             : rig_position(&sequence->rig, (float)frame);
}

static Scene scene_at(const Sequence *sequence, int frame) {
    Scene scene = sequence->scene;
    timeline_apply(&sequence->timeline, (float)frame, &scene);
    style_stage(sequence->frame.style, &scene);
    const SceneSun keyed = scene.sun;
    heavens_turn(&scene.sun, motion_time_s(&scene.motion, frame));
    heavens_settle(&scene, sequence->home_latitude_deg);
    /* An angle in keyframes outranks the almanac. */
    if (timeline_track(&sequence->timeline, SCENE_AT(sun.azimuth_deg))) {
        scene.sun.azimuth_deg = keyed.azimuth_deg;
    }
    if (timeline_track(&sequence->timeline, SCENE_AT(sun.elevation_deg))) {
        scene.sun.elevation_deg = keyed.elevation_deg;
    }
    return scene;
}

static void course_plan(Sequence *sequence, const Scene *opening) {
    const Framing *framing = &sequence->framing;
    const Ground *ground = &sequence->ground;
    const PathKind path = opening->motion.path;
    const bool is_placed = path != PATH_FLYOVER && !isnan(opening->camera.position_m[0]);
    const float margin_m = is_placed ? EYE_LEVEL_M : FLYING_MARGIN * framing->size_m;
    const RestingView rest = {.pose = {framing->camera.position_m, framing->orientation},
                              .heading = framing->heading,
                              .pitch = framing->pitch,
                              .target_m = framing_aim(framing)};
    sequence->rig = rig_new(&sequence->timeline, &sequence->scene.camera, rest);
    if (path == PATH_TURNTABLE) {
        sequence->turntable = turntable_plan(sequence->device, ground, opening, framing, margin_m);
    } else if (path == PATH_FLYOVER) {
        sequence->flight = flight_plan(sequence->device, ground, framing);
    } else if (path == PATH_DESCENT) {
        sequence->descent = descent_plan(ground, framing);
    }

    const int lead_frames =
        mini(floor_to_int(LEAD_S * opening->motion.fps), sequence->length / LEADS_IN_A_SEQUENCE);
    sequence->keeps_clear = sequence->rig.position || path != PATH_NONE;
    sequence->clearance = (Clearance){.position_at = position_at,
                                      .course = sequence,
                                      .length = sequence->length,
                                      .lead_frames = clampi(lead_frames, 1, CLEARANCE_MOST_FRAMES),
                                      .margin_m = margin_m};
}

/* A diorama's block reaches under the sea's bed, so the sea must not hide that. */
static Framing framing_for(Device *device, Landmass landmass, const Scene *scene, Frame frame) {
    landmass.ground.field.grid.sea.present &= !scene->ground.diorama;
    return landmass_frame(device, &landmass, scene, frame.width, frame.height);
}

static Sequence *sequence_begin(Device *device, const Scene *scene, Frame frame) {
    Sequence *sequence = memory_new(1, sizeof *sequence);
    sequence->device = device;
    sequence->scene = *scene;
    sequence->frame = frame;
    sequence->home_latitude_deg = NAN;
    sequence->length = maxi(scene->motion.length, 1);
    sequence->timeline = keyframes_reread(scene);
    return sequence;
}

Scene sequence_opening(const Scene *scene) {
    Sequence *sequence = sequence_begin(NULL, scene, (Frame){0});
    const Scene opening = scene_at(sequence, 0);
    sequence_free(sequence);
    return opening;
}

Sequence *sequence_new_on_planet(const Planet *planet, const Scene *scene, Frame frame) {
    Sequence *sequence = sequence_begin(planet->device, scene, frame);
    const Scene opening = scene_at(sequence, 0);
    sequence->voyage = voyage_plan(planet, &opening, frame);
    sequence->home_latitude_deg = (float)sequence->voyage.home_latitude_deg;
    return sequence;
}

Sequence *sequence_new_in_volume(Story *story, Lens *lens, const Scene *scene, Frame frame,
                                 Bounds *bounds) {
    Sequence *sequence = sequence_begin(story->volume->device, scene, frame);
    const Scene opening = scene_at(sequence, 0);
    sequence->visit = visit_plan(story, lens, &opening, frame);
    sequence->home_latitude_deg = sequence->visit.home_latitude_deg;
    *bounds = visit_bounds(&sequence->visit);
    return sequence;
}

Sequence *sequence_new(Device *device, const Landmass *landmass, const float *highest_m,
                       const Scene *scene, Frame frame) {
    Sequence *sequence = sequence_begin(device, scene, frame);
    sequence->ground = landmass->ground;
    sequence->ground.field.heights = highest_m ? highest_m : landmass->ground.field.heights;
    const Scene opening = scene_at(sequence, 0);
    sequence->ground.is_diorama = opening.ground.diorama;
    sequence->framing = framing_for(device, *landmass, &opening, frame);
    course_plan(sequence, &opening);
    return sequence;
}

void sequence_free(Sequence *sequence) {
    timeline_free(&sequence->timeline);
    free(sequence);
}

static Pose pose_at(const Sequence *sequence, const Scene *scene, int frame) {
    Pose pose = {.position_m = position_at(sequence, frame)};
    const bool is_on_path = path_pose(sequence, frame, &pose);
    if (sequence->keeps_clear) {
        Ground ground = sequence->ground;
        ground.is_diorama = scene->ground.diorama;
        pose.position_m.z +=
            clearance_lift_m(sequence->device, &ground, &sequence->clearance, frame);
    }
    if (!is_on_path) {
        pose.orientation = rig_orientation(&sequence->rig, (float)frame, pose.position_m);
    }
    return pose;
}

static void shot_place_on_terrain(const Sequence *sequence, int frame, Shot *shot) {
    SceneSun *sun = &shot->scene.sun;
    const Vec3 toward = sequence->framing.toward_sun;
    sun->azimuth_deg = given_or(sun->azimuth_deg, bearing_azimuth(toward) / RADIANS_PER_DEGREE);
    sun->elevation_deg = given_or(sun->elevation_deg, math_asin(toward.z) / RADIANS_PER_DEGREE);
    const SceneCamera *lens = &shot->scene.camera;
    Pose pose = pose_at(sequence, &shot->scene, frame);
    pose.orientation = orientation_rolled(pose.orientation, lens->roll_deg * RADIANS_PER_DEGREE);
    shot->camera = camera_posed(pose, lens->fov_deg * RADIANS_PER_DEGREE, sequence->frame.width,
                                sequence->frame.height);
}

static void shot_place_on_planet(const Sequence *sequence, int frame, Shot *shot) {
    const Track *turning = timeline_track(&sequence->timeline, CAMERA_AT(orientation));
    const Quat orientation = turning ? track_orientation(turning, (float)frame) : (Quat){0};
    voyage_place(&sequence->voyage, path_share(sequence, frame),
                 motion_time_s(&shot->scene.motion, frame), turning ? &orientation : NULL, shot);
}

Shot sequence_shot(const Sequence *sequence, int frame) {
    device_step(sequence->device, "camera");
    /* Waves and clouds stand still on a turntable, so that it loops. */
    const SceneMotion *motion = &sequence->scene.motion;
    const double time_s = motion_time_s(motion, motion->path == PATH_TURNTABLE ? 0 : frame);
    Shot shot = {.scene = scene_at(sequence, frame),
                 .time_s = (float)fmod(time_s, WEATHER_REPEAT_S)};
    if (sequence->visit.story) {
        visit_place(&sequence->visit, frame, &shot);
    } else {
        (sequence->voyage.planet ? shot_place_on_planet : shot_place_on_terrain)(sequence, frame,
                                                                                 &shot);
    }
    return shot;
}

/* An orbit is exposed for its day: by night, the sun or a bright limb is all there is to meter. */
static float probe_weight(const Shot *shot) {
    return shot->scene.motion.path == PATH_ORBIT
               ? maxf(shot->scene.sun.elevation_deg, NIGHT_PROBE_WEIGHT)
               : 1;
}

typedef struct {
    int done;
    float mean, weights;
} Metering;

static void metering_restart(void *subject) {
    *(Metering *)subject = (Metering){0};
}

static void metering_visit(Folio *folio, void *subject) {
    Metering *metering = subject;
    folio_int(folio, "meter.done", &metering->done, 0, PROBE_FRAMES);
    folio_bytes(folio, "meter.mean", &metering->mean, sizeof metering->mean);
    folio_bytes(folio, "meter.weights", &metering->weights, sizeof metering->weights);
    folio_require(folio, isfinite(metering->mean + metering->weights) && metering->weights >= 0);
}

/* The mean over frames in the middles of equal parts, so a turntable is metered evenly all round.
 * That plays most of a volume's story, so it is kept with the story's checkpoints. */
float sequence_meter(const Sequence *sequence, Studio *studio, const Subject *subject) {
    const int count = mini(sequence->length, PROBE_FRAMES);
    const Frame *frame = &studio->frame;
    Story *story = sequence->visit.story;
    Logbook none = {0};
    Logbook *mover = story ? &story->logbook : &none;
    Metering metering = {0};
    Logbook logbook =
        logbook_beside(mover, (LogbookKeeper){metering_visit, metering_restart, &metering},
                       "meter of %s at %dx%d by %.9g with %d samples", frame->style.style->name,
                       frame->width, frame->height, (double)frame->scale, frame->samples);
    logbook_recall_latest(&logbook);
    if (metering.done >= count) {
        return metering.mean;
    }
    logbook_board(mover, &logbook);
    for (; metering.done < count; metering.done++) {
        const Shot shot =
            sequence_shot(sequence, (2 * metering.done + 1) * sequence->length / (2 * count));
        const float weight = probe_weight(&shot);
        metering.weights += weight;
        metering.mean +=
            (studio_meter(studio, subject, &shot) - metering.mean) * weight / metering.weights;
    }
    logbook_alight(mover, &logbook);
    logbook_conclude(&logbook, story ? story->time_s : 0);
    return metering.mean;
}

int sequence_next_turn(const Sequence *sequence, int frame) {
    return timeline_next_turn(&sequence->timeline, frame);
}
