/* The two paths that follow from the default view: round the subject, and down to it. Each is a
 * pose for a share from 0 to 1 of the way. */
#pragma once
#include "render/ground/framing.h"

typedef struct {
    Vec3 axis_m; /* a point on it, at the camera's height */
    float radius_m;
    float heading, pitch; /* at the start */
} Turntable;

/* It goes round the scene's target through its position, if the scene gives both, and otherwise
 * takes in the whole subject. Either way it is high enough all round, with the margin to spare. */
Turntable turntable_plan(Device *device, const Ground *ground, const Scene *scene,
                         const Framing *framing, float margin_m);
Pose turntable_pose(const Turntable *turntable, float share);

typedef struct {
    Vec3 first_aim_m, last_aim_m;
    float first_distance_m, last_distance_m;
    Quat first_orientation, last_orientation;
} Descent;

/* It starts straight above the subject, and ends in the framing's view. */
Descent descent_plan(const Ground *ground, const Framing *framing);
Pose descent_pose(const Descent *descent, float share);
