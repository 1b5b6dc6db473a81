/* A scene's `keyframes`. */
#pragma once
#include "render/motion/timeline.h"

/* The keys of a keyframe, beside those of the scene. */
extern const Param KEYFRAME_PARAMS[];

/* Chooses the length, if the motion has none. Free the timeline even if this fails. */
bool keyframes_read(const Json *json, const SceneMotion *motion, Timeline *timeline, Error *error);

/* Those of a scene that scene_read has checked. */
Timeline keyframes_reread(const Scene *scene);
