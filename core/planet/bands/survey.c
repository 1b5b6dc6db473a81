/* Finds a level by halving, with each cell weighed by its area. */
#include "planet/bands/survey.h"

#include "base/memory.h"
#include "math/precise.h"
#include "planet/cube.h"

#include <stdlib.h>

enum { HALVINGS = 32 };

static float *cell_areas(int side) {
    float *areas = memory_new((size_t)side * (size_t)side, sizeof *areas);
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        const double u = (2.0 * (i % side) + 1) / side - 1;
        const double v = (2.0 * row + 1) / side - 1;
        const double distance2 = 1 + u * u + v * v;
        areas[i] = (float)(1 / (distance2 * sqrt(distance2)));
    }
    return areas;
}

static double area_under(const float *values, const float *areas, int face_cells, double level) {
    double sum = 0;
    for (int i = 0; i < face_cells; i++) {
        int under = 0;
        for (int face = 0; face < CUBE_FACES; face++) {
            under += (double)values[face * face_cells + i] < level;
        }
        sum += under * (double)areas[i];
    }
    return sum;
}

double survey_level(Device *device, const float *cells, int side, double share) {
    const size_t count = CUBE_FACES * (size_t)side * (size_t)side;
    float *values = memory_new(count, sizeof *values);
    float *areas = cell_areas(side);
    device_download(device, values, cells, count * sizeof *values);
    double low = (double)values[0];
    double high = low;
    for (size_t i = 0; i < count; i++) {
        low = mind(low, (double)values[i]);
        high = maxd(high, (double)values[i]);
    }
    const double wanted = share * area_under(values, areas, side * side, high + 1);
    for (int n = 0; n < HALVINGS; n++) {
        const double middle = 0.5 * (low + high);
        *(area_under(values, areas, side * side, middle) < wanted ? &low : &high) = middle;
    }
    free(areas);
    free(values);
    return high;
}
