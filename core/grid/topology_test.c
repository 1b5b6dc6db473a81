/* The sphere's graph, and drainage on it. */
#include "grid/topology.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/drainage.h"
#include "math/hash.h"

#include <stdlib.h>

static const float RADIUS_M = 1000;
static const double SPHERE_M2 = 4e6 * M_PI;

static int neighbour_of(Graph graph, int i, int link) {
    return topology_neighbour(TOPOLOGY_SPHERE, graph, topology_cell(TOPOLOGY_SPHERE, graph, i),
                              link);
}

static void areas_sum_to_the_spheres(void **state) {
    (void)state;
    const Graph graph = graph_of_sphere(64, RADIUS_M, (Sea){0});
    double sum_m2 = 0;
    for (int i = 0; i < graph_cells(graph); i++) {
        sum_m2 += (double)topology_area_m2(TOPOLOGY_SPHERE, graph, i);
    }
    assert_between(sum_m2 / SPHERE_M2, 1 - 2e-4, 1 + 2e-4);
}

static void links_are_mutual_on_all_edges_and_a_corner_has_seven(void **state) {
    (void)state;
    static const int sides[] = {2, 5, 16};
    for (int n = 0; n < COUNT_OF(sides); n++) {
        const int side = sides[n];
        const Graph graph = graph_of_sphere(side, RADIUS_M, (Sea){0});
        int walls = 0;
        int crossings = 0;
        for (int way = 0; way < GRAPH_LINKS * graph_cells(graph); way++) {
            const Cell c = topology_cell(TOPOLOGY_SPHERE, graph, way / GRAPH_LINKS);
            const int link = way % GRAPH_LINKS;
            const int neighbour = neighbour_of(graph, c.i, link);
            walls += neighbour == GRAPH_WALL;
            if (neighbour != GRAPH_WALL) {
                const int back = topology_link_back(TOPOLOGY_SPHERE, graph, c, link);
                const Cell there = topology_cell(TOPOLOGY_SPHERE, graph, neighbour);
                assert_int_equal(neighbour_of(graph, neighbour, back), c.i);
                assert_between(topology_distance_m(TOPOLOGY_SPHERE, graph, there, back) /
                                   topology_distance_m(TOPOLOGY_SPHERE, graph, c, link),
                               0.99999, 1.00001);
                crossings += c.y / side != there.y / side;
            }
        }
        assert_int_equal(walls, 8 * 3);
        assert_int_equal(crossings, 12 * 2 * (3 * side - 2));
    }
}

/* Lowers each level to its neighbours' until none changes. */
static float *levels_flood(Graph graph, const float *height_m) {
    float *level_m = memory_new((size_t)graph_cells(graph), sizeof(float));
    for (int i = 0; i < graph_cells(graph); i++) {
        level_m[i] = height_m[i] < grid_sea_m(graph.grid) ? height_m[i] : INFINITY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int way = 0; way < GRAPH_LINKS * graph_cells(graph); way++) {
            const int i = way / GRAPH_LINKS;
            const int neighbour = neighbour_of(graph, i, way % GRAPH_LINKS);
            if (neighbour >= 0 && maxf(height_m[i], level_m[neighbour]) < level_m[i]) {
                level_m[i] = maxf(height_m[i], level_m[neighbour]);
                changed = true;
            }
        }
    }
    return level_m;
}

static void all_of_a_rough_sphere_drains_to_its_one_sea(void **state) {
    (void)state;
    const Graph graph = graph_of_sphere(24, RADIUS_M, (Sea){true, 0});
    const int cells = graph_cells(graph);
    const int sea = 100;
    const size_t bytes = sizeof(float) * (size_t)cells;
    float *height_m = memory_new(bytes, 1);
    for (int i = 0; i < cells; i++) {
        height_m[i] = i == sea ? -1 : 50 * hash_unit(hash1(5, i));
    }
    Device *device = test_device_open(16 * bytes + 65536);
    Drainage drainage = {.graph = graph, .topology = TOPOLOGY_SPHERE, .wander = 0.8f};
    drainage.height_m = test_upload(device, height_m, bytes);
    float *levels = device_alloc(device, bytes);
    float *areas = device_alloc(device, bytes);
    drainage = drainage_new(device, drainage, levels);
    drainage_accumulate(device, &drainage, areas);
    float *level_m = test_download(device, levels, bytes);
    float *area_m2 = test_download(device, areas, bytes);
    test_device_close(device);
    float *flooded_m = levels_flood(graph, height_m);
    assert_memory_equal(level_m, flooded_m, bytes);
    assert_between((double)area_m2[sea] / SPHERE_M2, 0.999, 1.001);
    free(flooded_m);
    free(area_m2);
    free(level_m);
    free(height_m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(areas_sum_to_the_spheres),
        cmocka_unit_test(links_are_mutual_on_all_edges_and_a_corner_has_seven),
        cmocka_unit_test(all_of_a_rough_sphere_drains_to_its_one_sea),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
