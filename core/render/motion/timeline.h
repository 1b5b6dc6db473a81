/* A scene through time, as one track for each value that any keyframe gives. */
#pragma once
#include "render/motion/track.h"
#include "render/scene.h"

#define SCENE_AT(member) offsetof(Scene, member)
#define CAMERA_AT(member) SCENE_AT(camera.member)

typedef struct {
    const Param *param;
    size_t offset; /* in a Scene */
    Track track;
} Lane;

typedef struct {
    int length;     /* of the sequence, in frames; 0 for a still */
    int most_knots; /* of a lane */
    Lane *lanes;
    int lane_count;
} Timeline;

Timeline timeline_new(int length, int most_knots);
void timeline_free(Timeline *timeline);

/* Ends the track of the value at this offset in a Scene with a knot. A date's holds its day. */
void timeline_add(Timeline *timeline, const Param *param, size_t offset, Knot knot);

/* That track, or NULL. */
const Track *timeline_track(const Timeline *timeline, size_t offset);

/* Sets every keyframed value but the camera's orientation, which only its track gives. Of a date it
 * sets the day alone. */
void timeline_apply(const Timeline *timeline, float frame, Scene *scene);

/* The camera of a scene to which that has been done. */
SceneCamera timeline_camera(const Timeline *timeline, float frame, Scene scene);

/* The first frame after this one that is at or beside a keyframe, or INT_MAX. Between two such
 * frames no value turns back. */
int timeline_next_turn(const Timeline *timeline, int frame);
