/* A pinhole camera. Valid as C and as CUDA. */
#pragma once
#include "math/quaternion.h"

typedef struct {
    Vec3 origin_m;
    Vec3 direction; /* of unit length */
} Ray;

typedef struct {
    Vec3 position_m;
    Vec3 forward, right, up;
    float pixel; /* the side of one, on a screen at unit distance */
    int width, height;
} Camera;

typedef struct {
    Vec3 position_m;
    Quat orientation; /* the turn from looking north, level and upright */
} Pose;

/* Angles are in radians. The heading runs clockwise from north, and the pitch upwards. */
INLINE Quat orientation_of(float heading, float pitch) {
    return quat_mul(quat_about(vec3(0, 0, -1), heading), quat_about(vec3(1, 0, 0), pitch));
}

/* A roll above 0 lowers the right side. */
INLINE Quat orientation_rolled(Quat orientation, float roll) {
    return quat_mul(orientation, quat_about(vec3(0, 1, 0), roll));
}

/* `fov` spans the longer side. */
INLINE Camera camera_posed(Pose pose, float fov, int width, int height) {
    Camera camera;
    camera.position_m = pose.position_m;
    camera.right = quat_rotate(pose.orientation, vec3(1, 0, 0));
    camera.forward = quat_rotate(pose.orientation, vec3(0, 1, 0));
    camera.up = quat_rotate(pose.orientation, vec3(0, 0, 1));
    camera.pixel = 2 * math_tan(0.5f * fov) / (float)maxi(width, height);
    camera.width = width;
    camera.height = height;
    return camera;
}

INLINE Camera camera_new(Vec3 position_m, float heading, float pitch, float fov, int width,
                         int height) {
    const Pose pose = {position_m, orientation_of(heading, pitch)};
    return camera_posed(pose, fov, width, height);
}

/* Through a point counted in pixels from the top left corner. */
INLINE Ray camera_ray(const Camera *camera, float x, float y) {
    const float across = (x - 0.5f * (float)camera->width) * camera->pixel;
    const float above = (0.5f * (float)camera->height - y) * camera->pixel;
    const Ray ray = {
        camera->position_m,
        vec3_unit(vec3_step(vec3_step(camera->forward, camera->right, across), camera->up, above))};
    return ray;
}

INLINE Vec3 ray_at(Ray ray, float distance_m) {
    return vec3_step(ray.origin_m, ray.direction, distance_m);
}
