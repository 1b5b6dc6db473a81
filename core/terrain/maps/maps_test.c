/* Maps of shapes whose answers are known. */
#include "base/array.h"
#include "base/test.h"
#include "terrain/catalog.h"
#include "terrain/maps/color_fixture.h"

#include <stdlib.h>

enum { WIDTH = 21, HEIGHT = 15, CELLS = WIDTH * HEIGHT };

static const Grid GRID = {WIDTH, HEIGHT, 10, 25, .edges = EDGES_OPEN};

static float *map_of(const char *name, Landform *landform) {
    return test_map(name, GRID, landform);
}

static void assert_everywhere(const char *name, Landform *landform, float low, float high) {
    float *map = map_of(name, landform);
    for (int i = 0; i < CELLS; i++) {
        assert_between(map[i], low, high);
    }
    free(map);
}

/* Its normal is (-1, -2, 2) / 3. */
static float plane(float east_m, float north_m) {
    return 0.5f * east_m + north_m;
}

static void a_plane_has_one_slope_and_normal_out_to_its_edges(void **state) {
    (void)state;
    float *slope = map_of("slope", plane);
    float *normal = map_of("normal", plane);
    for (int i = 0; i < CELLS; i++) {
        assert_between(slope[i], 48.189, 48.190);
        assert_between(2 * normal[i] - 1, -0.3334, -0.3333);
        assert_between(2 * normal[CELLS + i] - 1, -0.6667, -0.6666);
        assert_between(2 * normal[2 * CELLS + i] - 1, 0.6666, 0.6667);
    }
    free(slope);
    free(normal);
}

static float level(float east_m, float north_m) {
    (void)east_m;
    (void)north_m;
    return 7;
}

static float dome(float east_m, float north_m) {
    return -0.002f * east_m * east_m - 0.001f * north_m * north_m;
}

static void aspect_is_the_bearing_downhill(void **state) {
    (void)state;
    assert_everywhere("aspect", plane, 206.56f, 206.57f);
    assert_everywhere("aspect", level, 0, 0);
    float *aspect = map_of("aspect", dome);
    assert_between(aspect[WIDTH / 2], 0, 0);
    assert_between(aspect[CELLS / 2 + 4], 89.999, 90.001);
    assert_between(aspect[CELLS - 1 - WIDTH / 2], 179.999, 180.001);
    assert_between(aspect[CELLS / 2 - 4], 269.999, 270.001);
    free(aspect);
}

static void curvature_is_exact_on_a_paraboloid(void **state) {
    (void)state;
    assert_everywhere("curvature", dome, 0.005999f, 0.006001f);
    assert_everywhere("curvature", plane, 0, 0);
}

static float trench(float east_m, float north_m) {
    (void)north_m;
    return fabsf(east_m);
}

/* A plane sees (1 + cos slope) / 2 of the sky, and the floor of a V the cosine of its walls. */
static void occlusion_is_the_sky_view_factor(void **state) {
    (void)state;
    assert_everywhere("occlusion", level, 0.9999f, 1);
    assert_everywhere("occlusion", plane, 0.832f, 0.835f);
    float *open = test_map("occlusion", (Grid){81, 81, 10, 10, .edges = EDGES_OPEN}, trench);
    assert_between(open[81 * 81 / 2], 0.6, 0.72);
    assert_between(open[81 * 81 / 2 + 39], 0.85, 0.86);
    free(open);
}

static void plants_thin_out_with_height(void **state) {
    (void)state;
    const Grid grid = {64, 64, 150, 150, .edges = EDGES_OPEN};
    float *density = test_map("vegetation", grid, test_mountains);
    float *height = test_map("height", grid, test_mountains);
    float sums[2] = {0};
    float counts[2] = {0};
    for (int i = 0; i < grid_cells(grid); i++) {
        assert_between(density[i], 0, 1);
        if (height[i] < 1500 || height[i] > 2700) {
            sums[height[i] > 2700] += density[i];
            counts[height[i] > 2700]++;
        }
    }
    assert_between(sums[0] / counts[0], 0.5, 1);
    assert_between(sums[1] / counts[1], 0, 0.1);
    free(density);
    free(height);
}

static void every_map_is_finite_on_the_least_grids(void **state) {
    (void)state;
    const Grid grids[] = {{1, 1, 10, 25, .edges = EDGES_OPEN},
                          {1, 1, 10, 25, .edges = EDGES_WRAP},
                          {2, 3, 10, 25, .edges = EDGES_CLOSED},
                          {2, 3, 10, 25, .edges = EDGES_WRAP},
                          {40, 1, 0.01f, 1000, .edges = EDGES_OPEN}};
    for (const MapType *type = TERRAIN_MAPS; type->name; type++) {
        for (int g = 0; g < COUNT_OF(grids) && type->compute; g++) {
            float *map = test_map(type->name, grids[g], g % 2 ? level : plane);
            for (int i = 0; i < grid_cells(grids[g]); i++) {
                assert_between(map[i], -1e6, 1e6);
            }
            free(map);
        }
    }
}

static float bowl(float east_m, float north_m) {
    return length2(east_m, north_m);
}

static void a_bowl_fills_to_the_lowest_point_of_its_rim(void **state) {
    (void)state;
    float *lakes = map_of("lakes", bowl);
    assert_between(lakes[CELLS / 2], 100, 100);
    assert_between(lakes[CELLS / 2 + 3], 70, 70);
    assert_between(lakes[WIDTH + 1], 0, 0);
    free(lakes);
}

enum { TILE = 96 };

static float rolling(float east_m, float north_m) {
    const float turn = 2 * MATH_PI / (TILE * 10);
    return 110 * math_sin(turn * east_m + 0.7f) + 90 * math_sin(turn * (north_m + east_m) + 2);
}

/* The mean step between two neighbouring columns, or rows. */
static float step_after(const float *map, int line, int along, int across) {
    float sum = 0;
    for (int n = 0; n < TILE; n++) {
        sum += fabsf(map[n * along + line * across] - map[n * along + (line + 1) % TILE * across]);
    }
    return sum / TILE;
}

/* The step across the edges over the greatest of those near them. */
static float seam_of(const char *name, Edges edges, Landform *landform) {
    float *map = test_map(name, (Grid){TILE, TILE, 10, 10, .edges = edges}, landform);
    float seam = 0;
    float near = 1e-9f;
    for (int line = TILE - 7; line < TILE + 6; line++) {
        const float step =
            step_after(map, line % TILE, TILE, 1) + step_after(map, line % TILE, 1, TILE);
        seam = line == TILE - 1 ? step : seam;
        near = line == TILE - 1 ? near : maxf(near, step);
    }
    free(map);
    return seam / near;
}

static void every_map_tiles_when_edges_wrap(void **state) {
    (void)state;
    for (const MapType *type = TERRAIN_MAPS; type->name; type++) {
        if (type->compute && seam_of(type->name, EDGES_WRAP, rolling) > 1.2f) {
            fail_msg("%s has a seam", type->name);
        }
    }
    /* On level ground all that shows is noise. */
    assert_between(seam_of("color", EDGES_WRAP, level), 0, 1.2);
    assert_between(seam_of("color", EDGES_OPEN, level), 1.5, 1e9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_has_one_slope_and_normal_out_to_its_edges),
        cmocka_unit_test(aspect_is_the_bearing_downhill),
        cmocka_unit_test(curvature_is_exact_on_a_paraboloid),
        cmocka_unit_test(occlusion_is_the_sky_view_factor),
        cmocka_unit_test(plants_thin_out_with_height),
        cmocka_unit_test(every_map_tiles_when_edges_wrap),
        cmocka_unit_test(every_map_is_finite_on_the_least_grids),
        cmocka_unit_test(a_bowl_fills_to_the_lowest_point_of_its_rim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
