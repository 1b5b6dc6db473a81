/* Near the vertical the heading to a target swings without bound, and there a change of heading is
 * the same as a roll. So a roll takes up all but a smooth turn from the heading at which the camera
 * came in to that at which it leaves. */
#include "render/motion/rig.h"

/* The tangent of the angle from the vertical within which that is done. */
static const float STEEP = 0.3f;

enum { SEARCH_STATIONS = 1024, SEARCH_HALVINGS = 20 };

Rig rig_new(const Timeline *timeline, const SceneCamera *camera, RestingView rest) {
    Rig rig = {.rest = rest,
               .position = timeline_track(timeline, CAMERA_AT(position_m)),
               .target = timeline_track(timeline, CAMERA_AT(target_m)),
               .heading = timeline_track(timeline, CAMERA_AT(heading_deg)),
               .pitch = timeline_track(timeline, CAMERA_AT(pitch_deg)),
               .orientation = timeline_track(timeline, CAMERA_AT(orientation)),
               .last_frame = (float)maxi(timeline->length - 1, 0)};
    const bool has_target = !isnan(camera->target_m[0]);
    const bool follows =
        rig.target || (rig.position && !camera->orientation &&
                       (has_target || (!rig.heading && isnan(camera->heading_deg))));
    rig.heading_follows = follows && !rig.heading;
    rig.pitch_follows =
        follows && !rig.pitch && (rig.target || has_target || isnan(camera->pitch_deg));
    rig.rest.target_m = has_target ? vec3_from(camera->target_m) : rest.target_m;
    return rig;
}

Vec3 rig_position(const Rig *rig, float frame) {
    return rig->position ? track_place(rig->position, frame) : rig->rest.pose.position_m;
}

static Vec3 target_at(const Rig *rig, float frame) {
    return rig->target ? track_place(rig->target, frame) : rig->rest.target_m;
}

static Vec3 sight_at(const Rig *rig, float frame) {
    return vec3_sub(target_at(rig, frame), rig_position(rig, frame));
}

static bool is_steep(const Rig *rig, float frame) {
    const Vec3 sight = sight_at(rig, frame);
    return length2(sight.x, sight.y) <= STEEP * fabsf(sight.z);
}

static float heading_at(const Rig *rig, float frame) {
    const Vec3 sight = sight_at(rig, frame);
    return length2(sight.x, sight.y) > 0 ? math_atan2(sight.x, sight.y) : rig->rest.heading;
}

/* Where the steep stretch round a frame ends, going forwards or back. False if the sequence ends
 * first. The stations are the same for every frame, and so is the answer. */
static bool steep_end(const Rig *rig, float frame, int sense, float *end) {
    const float step = maxf(rig->last_frame, 1) / SEARCH_STATIONS;
    int station = floor_to_int(frame / step) + (sense > 0);
    while (station >= 0 && station <= SEARCH_STATIONS && is_steep(rig, (float)station * step)) {
        station += sense;
    }
    float outside = (float)station * step;
    float inside = (float)(station - sense) * step;
    inside = is_steep(rig, inside) ? inside : frame;
    for (int i = 0; i < SEARCH_HALVINGS; i++) {
        const float middle = 0.5f * (inside + outside);
        *(is_steep(rig, middle) ? &inside : &outside) = middle;
    }
    *end = outside;
    return station >= 0 && station <= SEARCH_STATIONS;
}

static float shorter_way(float angle) {
    return angle - 2 * MATH_PI * floorf(angle / (2 * MATH_PI) + 0.5f);
}

static float heading_steadied(const Rig *rig, float frame) {
    float begins;
    float ends;
    const bool comes_in = steep_end(rig, frame, -1, &begins);
    const bool leaves = steep_end(rig, frame, 1, &ends);
    if (!comes_in || !leaves || ends <= begins) {
        return heading_at(rig, comes_in ? begins : leaves ? ends : 0);
    }
    const float first = heading_at(rig, begins);
    return first + smoothstep(begins, ends, frame) * shorter_way(heading_at(rig, ends) - first);
}

static float angle_or(const Track *track, float frame, float otherwise) {
    return track ? track_number(track, frame, 0, false) * RADIANS_PER_DEGREE : otherwise;
}

Quat rig_orientation(const Rig *rig, float frame, Vec3 position_m) {
    if (rig->orientation) {
        return track_orientation(rig->orientation, frame);
    }
    if (!rig->heading && !rig->pitch && !rig->heading_follows) {
        return rig->rest.pose.orientation;
    }
    const Vec3 sight = vec3_sub(target_at(rig, frame), position_m);
    const float pitch = rig->pitch_follows ? math_atan2(sight.z, length2(sight.x, sight.y))
                                           : angle_or(rig->pitch, frame, rig->rest.pitch);
    if (!rig->heading_follows) {
        return orientation_of(angle_or(rig->heading, frame, rig->rest.heading), pitch);
    }
    const float heading = heading_at(rig, frame);
    const float steadied = is_steep(rig, frame) ? heading_steadied(rig, frame) : heading;
    if (!rig->pitch_follows) {
        return orientation_of(steadied, pitch);
    }
    return orientation_rolled(orientation_of(heading, pitch),
                              pitch < 0 ? steadied - heading : heading - steadied);
}
