/* Places a camera so that it takes in a shape. */
#pragma once
#include "render/camera.h"

/* The nearest place from which it has all the points in view, centred, and within `fill` of the
 * picture's width and height. They must not all lie on one line of sight. */
Vec3 camera_fit(const Camera *camera, const Vec3 *points_m, int count, float fill);
