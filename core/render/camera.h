/* A pinhole camera that does not roll. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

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

/* Angles are in radians. `fov` spans the longer side. */
INLINE Camera camera_new(Vec3 position_m, float heading, float pitch, float fov, int width,
                         int height) {
    Camera camera;
    camera.position_m = position_m;
    camera.forward = vec3_bearing(heading, pitch);
    camera.right = vec3(math_cos(heading), -math_sin(heading), 0);
    camera.up = vec3_cross(camera.right, camera.forward);
    camera.pixel = 2 * math_tan(0.5f * fov) / (float)maxi(width, height);
    camera.width = width;
    camera.height = height;
    return camera;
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
