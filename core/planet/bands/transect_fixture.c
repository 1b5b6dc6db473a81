/* A step stands out in the third differences, ever more as the samples close in. */
#include "planet/bands/transect_fixture.h"

#include "planet/bands/crust/tectonics.h"

#include <stdlib.h>

enum { SAMPLES = 256, ZOOM = 48 };

static const double FINEST_M = 0.01;

static int sharpest_kink(const double *heights) {
    int sharpest = 1;
    double most = 0;
    for (int i = 1; i < SAMPLES - 2; i++) {
        const double kink =
            fabs(heights[i + 2] - heights[i - 1] - 3 * (heights[i + 1] - heights[i]));
        sharpest = kink > most ? i : sharpest;
        most = maxd(most, kink);
    }
    return sharpest;
}

double transect_steepest(const TestPlanet *test, Basis line, double length_m, double blur_m) {
    for (double cell_m = length_m / SAMPLES;; cell_m = maxd(cell_m / ZOOM, FINEST_M)) {
        Layout layout = layout_of_patch(line, cell_m, SAMPLES, 1);
        layout.blur_m = blur_m;
        double *heights = test_planet_heights(test, layout);
        double steepest = 0;
        for (int i = 1; i < SAMPLES; i++) {
            steepest = maxd(steepest, fabs(heights[i] - heights[i - 1]) / cell_m);
        }
        line.z = layout_bearing(&layout, test->planet.body.radius_m, sharpest_kink(heights), 0)
                     .direction;
        line.x = vec3d_cross(line.y, line.z);
        free(heights);
        if (cell_m <= FINEST_M) {
            return steepest;
        }
    }
}

double transects_steepest(const TestPlanet *test, Vec3d middle, double within, int count,
                          double length_m, double blur_m) {
    uint32_t luck = 1;
    double steepest = 0;
    for (int n = 0; n < count; n++) {
        const Vec3d up = vec3d_unit(vec3d_step(middle, luck_direction(&luck), within));
        const Vec3d along = vec3d_unit(vec3d_cross(luck_direction(&luck), up));
        const Basis line = {along, vec3d_cross(up, along), up};
        steepest = maxd(steepest, transect_steepest(test, line, length_m, blur_m));
    }
    return steepest;
}
