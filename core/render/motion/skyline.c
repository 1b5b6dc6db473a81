/* Each scale's steps are four times as long as the last one's, and its ground as much smoother. */
#include "render/motion/skyline.h"

/* The nearest of a scale's steps are left to the finer scale. */
enum { FIRST_STEP = 4, LINE_SAMPLES = 2 * (FIRST_STEP + SKYLINE_STEPS) - 1 };

/* So far, a sphere falls away as a parabola does. */
static const double FURTHEST_IN_RADII = 0.3;

static double step_m(int scale) {
    return 2 << 2 * scale;
}

Skyline skyline_survey(const Planet *planet, Basis basis) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    Skyline skyline = {.radius_m = planet->body.radius_m};
    float *line_m = DEVICE_NEW(device, float, LINE_SAMPLES);
    for (int scale = 0; scale < SKYLINE_SCALES; scale++) {
        planet_sample(planet, layout_of_patch(basis, step_m(scale), 1, LINE_SAMPLES),
                      &(Harvest){.shape[SHAPE_HEIGHT] = line_m});
        device_download(device, skyline.heights_m[scale], line_m, sizeof skyline.heights_m[scale]);
    }
    device_release(device, mark);
    return skyline;
}

/* The furthest sample comes first. */
float skyline_angle(const Skyline *skyline, double eye_m, float least) {
    float angle = least;
    for (int scale = 0; scale < SKYLINE_SCALES && skyline->radius_m > 0; scale++) {
        for (int n = 0; n < SKYLINE_STEPS; n++) {
            const double distance_m = (FIRST_STEP + SKYLINE_STEPS - 1 - n) * step_m(scale);
            const double rise_m = (double)skyline->heights_m[scale][n] - eye_m -
                                  distance_m * distance_m / (2 * skyline->radius_m);
            if (distance_m < FURTHEST_IN_RADII * skyline->radius_m) {
                angle = maxf(angle, math_atan2((float)rise_m, (float)distance_m));
            }
        }
    }
    return angle;
}
