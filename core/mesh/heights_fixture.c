/* Makes ground with something of everything that a triangulation meets. */
#include "mesh/heights_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "math/hash.h"

#include <stdlib.h>

static float ground_m(int x, int y, int width, int height) {
    if (x > 3 * width / 4 && y > 3 * height / 4) {
        return 1000;
    }
    const float waves_m = 60 * sinf(0.05f * (float)x) * cosf(0.03f * (float)(y + x));
    return 1000 + waves_m + (3 * x > width + y ? 45.0f : 0) + 2 * hash_unit(hash2(1, x, y));
}

static bool is_void(int x, int y, int width, int height) {
    const int east = x - width / 2;
    const int south = y - height / 2;
    return east * east + south * south < height * height / 25 || x + y < height / 5 ||
           x - y == width / 2 || (x < width / 3 && y > height / 2 && hash2(2, x, y) % 5 == 0);
}

Heights heights_rough(int width, int height, float cell_y_m, bool voids) {
    const size_t cells = (size_t)width * (size_t)height;
    float *height_m = memory_new(cells, sizeof(float));
    bool *marks = voids ? memory_new(cells, sizeof(bool)) : NULL;
    for (int i = 0; i < width * height; i++) {
        height_m[i] = ground_m(i % width, i / width, width, height);
        if (marks) {
            marks[i] = is_void(i % width, i / width, width, height);
        }
    }
    const Grid grid = {.width = width, .height = height, .cell_x_m = 10, .cell_y_m = cell_y_m};
    return (Heights){grid, height_m, marks};
}

void heights_free(Heights *heights) {
    free((void *)heights->height_m);
    free((void *)heights->voids);
}

Tin tin_of(const Heights *heights, TinRequest request) {
    Tin tin = {0};
    Error error;
    assert_ok(tins_build(heights, &request, 1, SIZE_MAX, &tin, &error), error);
    return tin;
}

Tin tin_of_whole(const Heights *heights, double max_error_m) {
    const Window whole = {.width = heights->grid.width, .height = heights->grid.height};
    return tin_of(heights, (TinRequest){whole, max_error_m, max_error_m});
}
