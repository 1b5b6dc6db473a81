/* A scene's keyframes, as one track for each value that any of them gives. */
#pragma once
#include "render/motion/track.h"
#include "render/scene.h"

enum { TIMELINE_MAX_KEYFRAMES = 100000 };

typedef struct {
    const Param *param;
    size_t offset; /* in a Scene */
    Track track;
} Lane;

typedef struct {
    int length; /* of the sequence, in frames; 0 for a still */
    Lane *lanes;
    int lane_count;
} Timeline;

/* The keys of a keyframe, beside those of the scene. */
extern const Param KEYFRAME_PARAMS[];

/* Chooses the length, if the motion has none. Free the timeline even if this fails. */
bool timeline_read(const Json *json, const SceneMotion *motion, Timeline *timeline, Error *error);
void timeline_free(Timeline *timeline);

#define CAMERA_AT(member) offsetof(Scene, camera.member)

/* The track of the value at this offset in a Scene, or NULL. */
const Track *timeline_track(const Timeline *timeline, size_t offset);

/* Sets every keyframed value but the camera's orientation, which only its track gives. */
void timeline_apply(const Timeline *timeline, float frame, Scene *scene);
