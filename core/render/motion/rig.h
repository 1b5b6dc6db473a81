/* A camera that keyframes move. What they give outranks the scene's own values, and whatever they
 * leave out stays as in a view that was chosen once. */
#pragma once
#include "render/camera.h"
#include "render/motion/timeline.h"

typedef struct {
    Pose pose;
    float heading, pitch;
    Vec3 target_m; /* what a moving camera keeps in the middle, if nothing else aims it */
} RestingView;

typedef struct {
    RestingView rest;
    const Track *position, *target, *heading, *pitch, *orientation; /* each may be NULL */
    bool heading_follows, pitch_follows;                            /* the target */
    float last_frame;
} Rig;

/* It points into the timeline. `camera` is the scene's own, without keyframes. */
Rig rig_new(const Timeline *timeline, const SceneCamera *camera, RestingView rest);

Vec3 rig_position(const Rig *rig, float frame);

/* Before any roll, from that position or one above it. A camera that passes right over its target
 * turns round gradually. */
Quat rig_orientation(const Rig *rig, float frame, Vec3 position_m);
