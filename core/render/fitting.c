/* Two opposite sides of the view, each pushed in until it touches a point, meet in a line. The
 * camera stands on the farther of the two such lines, and slides along it. */
#include "render/fitting.h"

enum { CENTRING_STEPS = 4 };

/* Of the points, along one of the picture's axes. */
typedef struct {
    float least, most;
} Reach;

static Reach reach_with(Reach reach, float low, float high) {
    return (Reach){minf(reach.least, low), maxf(reach.most, high)};
}

static Vec3 centred_along(Vec3 axis, Vec3 position_m, Vec3 forward, const Vec3 *points_m,
                          int count) {
    for (int step = 0; step < CENTRING_STEPS; step++) {
        Reach slopes = {INFINITY, -INFINITY};
        float nearest_m = INFINITY;
        for (int n = 0; n < count; n++) {
            const Vec3 sight = vec3_sub(points_m[n], position_m);
            const float depth_m = maxf(vec3_dot(sight, forward), 1e-6f);
            const float slope = vec3_dot(sight, axis) / depth_m;
            slopes = reach_with(slopes, slope, slope);
            nearest_m = minf(nearest_m, depth_m);
        }
        position_m = vec3_step(position_m, axis, 0.5f * (slopes.least + slopes.most) * nearest_m);
    }
    return position_m;
}

Vec3 camera_fit(const Camera *camera, const Vec3 *points_m, int count, float fill) {
    const Vec3 axes[] = {camera->right, camera->up};
    const int sides[] = {camera->width, camera->height};
    Vec3 position_m = vec3_all(0);
    float depths_m[2];
    for (int k = 0; k < 2; k++) {
        const float spread = 0.5f * fill * camera->pixel * (float)sides[k];
        Reach reach_m = {INFINITY, -INFINITY};
        for (int n = 0; n < count; n++) {
            const float along_m = vec3_dot(points_m[n], axes[k]);
            const float room_m = spread * vec3_dot(points_m[n], camera->forward);
            reach_m = reach_with(reach_m, along_m + room_m, along_m - room_m);
        }
        position_m = vec3_step(position_m, axes[k], 0.5f * (reach_m.least + reach_m.most));
        depths_m[k] = 0.5f * (reach_m.least - reach_m.most) / spread;
    }
    const int loose = depths_m[0] < depths_m[1];
    position_m = vec3_step(position_m, camera->forward, depths_m[!loose]);
    return centred_along(axes[loose], position_m, camera->forward, points_m, count);
}
