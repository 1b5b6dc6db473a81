/* Bounds a ball by the two planes through each of the picture's axes that touch it. */
#include "render/orrery/vignette.h"

/* A sample may lie a little outside its pixel. */
static const double MARGIN_PIXELS = 1.5;

static const double WIDEST_ANGLE = 0.4999 * PRECISE_PI;

static double pixels_from_middle(double angle, const Camera *camera) {
    angle = clampd(angle, -WIDEST_ANGLE, WIDEST_ANGLE);
    return precise_sin(angle) / (precise_cos(angle) * (double)camera->pixel);
}

typedef struct {
    int first, end;
} PixelSpan;

static PixelSpan span_of(const Camera *camera, int side, double aside, double ahead,
                         double radius) {
    const double tangent2 = aside * aside + ahead * ahead - radius * radius;
    const double middle = tangent2 > 0 ? precise_atan2(aside, ahead) : 0;
    const double half = tangent2 > 0 ? precise_atan2(radius, sqrt(tangent2)) : PRECISE_PI;
    const double first = 0.5 * side + pixels_from_middle(middle - half, camera) - MARGIN_PIXELS;
    const double last = 0.5 * side + pixels_from_middle(middle + half, camera) + MARGIN_PIXELS;
    return (PixelSpan){(int)clampd(first, 0, side), (int)clampd(last + 1, 0, side)};
}

Vignette vignette_of_ball(const Camera *camera, Vec3d at, double radius) {
    const double ahead = vec3d_dot(at, vec3_widened(camera->forward));
    const PixelSpan across =
        span_of(camera, camera->width, vec3d_dot(at, vec3_widened(camera->right)), ahead, radius);
    const PixelSpan down =
        span_of(camera, camera->height, -vec3d_dot(at, vec3_widened(camera->up)), ahead, radius);
    return (Vignette){across.first, down.first, across.end, down.end};
}

Vignette vignette_in_batch(Vignette vignette, const Batch *batch) {
    vignette.top = maxi(vignette.top, batch->first_row);
    vignette.bottom = mini(vignette.bottom, batch->first_row + batch->rows);
    return vignette;
}
