/* The laws of a planet's rivers, from the baked graph down to the water in a channel. */
#include "planet/erosion/stream_power.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "planet/bands/transect_fixture.h"
#include "planet/cube_cells.h"
#include "planet/state_fixture.h"

#include <stdlib.h>

/* A small world that is nearly all hills, with cells as wide as the Earth's. */
#define HILLS                                                                                      \
    "{'kind': 'planet', 'radius_m': 4e5, 'mass_kg': 1e21, 'pressure_pa': 1e5, 'ocean': 0.05, "     \
    "'layers': [{'type': 'noise', 'height_m': 2500, 'finest_m': 5e4}, "
#define SEA "{'type': 'sea'}, "
#define RIVERS "{'type': 'stream_power', 'cells': 16"

static void the_graph_lies_on_the_cube_of_the_maps(void **state) {
    (void)state;
    enum { SIDE = 32 };
    const Graph graph = graph_of_sphere(SIDE, 1, (Sea){0});
    for (int way = 0; way < GRAPH_LINKS * graph_cells(graph); way++) {
        const Cell c = topology_cell(TOPOLOGY_SPHERE, graph, way / GRAPH_LINKS);
        const int to = topology_neighbour(TOPOLOGY_SPHERE, graph, c, way % GRAPH_LINKS);
        if (to != GRAPH_WALL) {
            const double angle = acos(vec3d_dot(cube_cell_direction(SIDE, c.x, c.y),
                                                cube_cell_direction(SIDE, to % SIDE, to / SIDE)));
            assert_between(
                (double)topology_distance_m(TOPOLOGY_SPHERE, graph, c, way % GRAPH_LINKS) / angle,
                0.9999, 1.0001);
        }
    }
}

static void every_river_of_earth_falls_to_the_sea_and_some_cross_faces(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new("{'extends': 'earth'}");
    const Valleys *valleys = planet_stage(&test->planet, &STREAM_POWER_BAND)->state;
    const Rivers rivers = valleys->carve.rivers;
    const Graph graph = graph_of_sphere(rivers.side, 1, test->planet.sea);
    const int cells = graph_cells(graph);
    Node *nodes = test_download(test->planet.device, rivers.nodes, sizeof(Node) * (size_t)cells);
    Basin *basins =
        test_download(test->planet.device, rivers.basins, sizeof(Basin) * (size_t)cells);
    int crossings = 0;
    int longest = 0;
    for (int source = 0; source < cells; source++) {
        int i = source;
        float water_m = INFINITY;
        for (int length = 0;; length++) {
            const float here_m =
                maxf(maxf(nodes[i].bed_m, basins[i].lake_m), grid_sea_m(graph.grid));
            assert_true(here_m <= water_m && length < cells);
            water_m = here_m;
            longest = maxi(longest, length);
            if (nodes[i].link == LINK_OUTLET) {
                break;
            }
            const int next = topology_neighbour(
                TOPOLOGY_SPHERE, graph, topology_cell(TOPOLOGY_SPHERE, graph, i), nodes[i].link);
            crossings += length == 0 && next / (cells / CUBE_FACES) != i / (cells / CUBE_FACES);
            i = next;
        }
        assert_true(nodes[i].bed_m < grid_sea_m(graph.grid));
    }
    assert_true(crossings > 10 && longest > 10);
    free(basins);
    free(nodes);
    test_planet_free(test);
}

enum { PATCH = 33, PATCH_CELLS = PATCH * PATCH };

typedef struct {
    Layout layout;
    float *ground_m, *water_m, *flow_m2;
} Patch;

static Patch patch_new(const TestPlanet *test, Vec3d middle, double cell_m) {
    const Basis basis =
        basis_at(asin(middle.z) / PRECISE_DEGREE, atan2(middle.y, middle.x) / PRECISE_DEGREE);
    Patch patch = {.layout = layout_of_patch(basis, cell_m, PATCH, PATCH)};
    Device *device = test->planet.device;
    const int mark = device_mark(device);
    Harvest harvest = {0};
    harvest.shape[SHAPE_HEIGHT] = DEVICE_NEW(device, float, PATCH_CELLS);
    harvest.shape[SHAPE_WATER] = DEVICE_NEW(device, float, PATCH_CELLS);
    harvest.cover[SITE_FLOW] = DEVICE_NEW(device, float, PATCH_CELLS);
    planet_sample(&test->planet, patch.layout, &harvest);
    patch.ground_m = test_download(device, harvest.shape[SHAPE_HEIGHT], sizeof(float[PATCH_CELLS]));
    patch.water_m = test_download(device, harvest.shape[SHAPE_WATER], sizeof(float[PATCH_CELLS]));
    patch.flow_m2 = test_download(device, harvest.cover[SITE_FLOW], sizeof(float[PATCH_CELLS]));
    device_release(device, mark);
    return patch;
}

/* Frees the patch, and gives the direction of one of its samples. */
static Vec3d patch_leave(const TestPlanet *test, Patch patch, int i) {
    free(patch.ground_m);
    free(patch.water_m);
    free(patch.flow_m2);
    return layout_bearing(&patch.layout, test->planet.body.radius_m, i % PATCH, i / PATCH)
        .direction;
}

static float patch_depth_m(const Patch *patch, int i) {
    return patch->water_m[i] - patch->ground_m[i];
}

/* Closes in on the largest river well above the sea, and then on its deepest water. */
static Vec3d river_find(const TestPlanet *test, Vec3d near, double cell_m, int last_zoom) {
    for (int zoom = 7; zoom >= last_zoom; zoom--) {
        const Patch patch = patch_new(test, near, cell_m * pow(2.5, zoom));
        int best = 0;
        float most = -INFINITY;
        for (int i = 0; i < PATCH_CELLS; i++) {
            const bool is_high = zoom < 6 || patch.ground_m[i] > 900;
            const float worth = zoom <= 2 ? patch_depth_m(&patch, i)
                                : is_high ? patch.flow_m2[i]
                                          : 0;
            best = worth > most ? i : best;
            most = maxf(worth, most);
        }
        near = patch_leave(test, patch, best);
    }
    return near;
}

/* The lowest water on the patch's rim that water from its middle reaches without climbing, or -1.
 * Fails where that water stands above dry ground beside it. */
static int water_exit(const Patch *patch, float slack_m) {
    /* It starts from a few samples, since one on a ragged shore may have no lower neighbour. */
    int waiting[PATCH_CELLS];
    float least_m[PATCH_CELLS];
    bool reached[PATCH_CELLS] = {0};
    int count = 0;
    for (int n = 0; n < 25; n++) {
        const int i = PATCH_CELLS / 2 + (n / 5 - 2) * PATCH + n % 5 - 2;
        if (patch_depth_m(patch, i) > 0) {
            reached[i] = true;
            least_m[count] = patch->water_m[i];
            waiting[count++] = i;
        }
    }
    int exit = -1;
    for (int n = 0; n < count; n++) {
        const int i = waiting[n];
        if (i < PATCH || i >= PATCH_CELLS - PATCH || i % PATCH == 0 || i % PATCH == PATCH - 1) {
            const bool is_lower = exit < 0 || patch->water_m[i] < patch->water_m[exit];
            exit = is_lower ? i : exit;
            continue;
        }
        for (int link = 0; link < GRAPH_LINKS; link++) {
            const int next = i + link_dy(link) * PATCH + link_dx(link);
            if (patch_depth_m(patch, next) <= 0) {
                /* The surface slopes, so it is carried on to the bank as it came. */
                const float onward_m = 2 * patch->water_m[i] - patch->water_m[2 * i - next];
                assert_between(minf(patch->water_m[i], onward_m) - patch->ground_m[next], -1e4,
                               0.1);
            } else if (!reached[next] && patch->water_m[next] <= least_m[n] + slack_m) {
                reached[next] = true;
                least_m[count] = minf(least_m[n], patch->water_m[next]);
                waiting[count++] = next;
            }
        }
    }
    return exit;
}

/* Follows open water downstream, patch by patch. Returns the metres that it fell. */
static double river_follow(const TestPlanet *test, Vec3d near, int patches) {
    const double cell_m = 12;
    const float slack_m = 0.002f; /* a few roundings of a float */
    Vec3d place = river_find(test, near, cell_m, 0);
    double fall_m = 0;
    for (int n = 0; n < patches; n++) {
        const Patch patch = patch_new(test, place, cell_m);
        assert_true(patch_depth_m(&patch, PATCH_CELLS / 2) > 0);
        const int exit = water_exit(&patch, slack_m);
        assert_true(exit >= 0);
        fall_m += (double)(patch.water_m[PATCH_CELLS / 2] - patch.water_m[exit]);
        place = patch_leave(test, patch, exit);
    }
    return fall_m;
}

static void water_runs_down_its_channel_between_banks_and_is_never_dammed(void **state) {
    (void)state;
    static const char *const layers[] = {RIVERS "}", RIVERS "}, " RIVERS ", 'id': 'again'}"};
    for (int n = 0; n < COUNT_OF(layers); n++) {
        TestPlanet *test = test_planet_new(HILLS SEA "%s]}", layers[n]);
        double fall_m = 0;
        for (int face = 0; face < 3; face++) {
            fall_m += river_follow(test, cube_direction(2 * face, 1, 0.2), 40);
        }
        assert_between(fall_m, 5, 2000);
        test_planet_free(test);
    }
}

static void the_finished_rivers_of_earth_run_downhill_in_rainy_highlands(void **state) {
    (void)state;
    static const double degrees[][2] = {{-41, -74}, {-17, -54}, {39, 122}, {55, 77}};
    TestPlanet *test = test_planet_new("{'extends': 'earth'}");
    for (int n = 0; n < COUNT_OF(degrees); n++) {
        assert_between(river_follow(test, basis_at(degrees[n][0], degrees[n][1]).z, 30), 1, 500);
    }
    test_planet_free(test);
}

/* Pairs of samples a millimetre apart, on both sides of every edge from corner to corner. */
static void faces_make_the_same_valleys_along_their_edges(void **state) {
    (void)state;
    enum { PLACES = 41, COUNT = CUBE_FACES * 4 * PLACES };
    const double cells = 6e8;
    Panel panels[COUNT];
    for (int n = 0; n < COUNT; n++) {
        const int edge = n / PLACES % 4;
        const double along = cells * (0.5 + 0.5 * cos(M_PI * (n % PLACES) / (PLACES - 1))) - 0.5;
        const double across = edge & 1 ? cells - 0.5 : -0.5;
        panels[n] =
            (Panel){edge & 2 ? along : across, edge & 2 ? across : along, cells, n / (4 * PLACES)};
    }
    TestPlanet *test = test_planet_new(HILLS SEA RIVERS "}]}");
    const Layout layout = {.kind = LAYOUT_PANELS,
                           .width = 2,
                           .height = 2 * COUNT,
                           .panels = test_upload(test->planet.device, panels, sizeof panels)};
    double *z = test_planet_heights(test, layout);
    for (int i = 0; i < 4 * COUNT; i++) {
        assert_between(z[i] - z[i - i % 4], -0.01, 0.01);
    }
    free(z);
    test_planet_free(test);
}

static void there_is_no_cliff_between_cells_or_at_a_corner(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new(HILLS SEA RIVERS "}]}");
    assert_between(transects_steepest(test, vec3d(0, 0, 0), 1, 12, 6e4, 200), 0, 8);
    assert_between(transects_steepest(test, vec3d(0, 0, 0), 1, 12, 3e3, 3), 0, 8);
    assert_between(transects_steepest(test, cube_direction(0, 1, 1), 0.05, 12, 6e4, 200), 0, 8);
    test_planet_free(test);
}

typedef struct {
    double mean, deviation;
} Difference;

static Difference difference_of(const TestPlanet *a, double a_blur_m, const TestPlanet *b,
                                double b_blur_m) {
    Layout layout = {.kind = LAYOUT_EQUIRECT, .width = 40, .height = 20, .blur_m = a_blur_m};
    const int count = layout.width * layout.height;
    double *first = test_planet_heights(a, layout);
    layout.blur_m = b_blur_m;
    double *second = test_planet_heights(b, layout);
    Difference spread = {0, 0};
    for (int i = 0; i < count; i++) {
        spread.mean += (first[i] - second[i]) / count;
        spread.deviation += pow(first[i] - second[i], 2) / count;
    }
    spread.deviation = sqrt(spread.deviation - spread.mean * spread.mean);
    free(first);
    free(second);
    return spread;
}

static void gullies_add_relief_at_fine_levels_only_and_keep_the_mean(void **state) {
    (void)state;
    TestPlanet *fine = test_planet_new(HILLS SEA RIVERS "}]}");
    TestPlanet *plain = test_planet_new(HILLS SEA RIVERS ", 'finest_m': 500}]}");
    assert_true(difference_of(fine, 5000, plain, 5000).deviation == 0);
    assert_between(difference_of(fine, 5, plain, 5).deviation, 5, 200);
    const Difference faded = difference_of(fine, 5, fine, 8000);
    assert_between(faded.deviation, 50, 1000);
    assert_between(faded.mean / faded.deviation, -0.5, 0.5);
    test_planet_free(plain);
    test_planet_free(fine);
}

static void without_sea_or_rain_beds_are_dry_and_end_in_the_lowest_basin(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new(HILLS RIVERS "}]}");
    const Valleys *valleys = planet_stage(&test->planet, &STREAM_POWER_BAND)->state;
    const int cells = CUBE_FACES * 16 * 16;
    Node *nodes = test_download(test->planet.device, valleys->carve.rivers.nodes,
                                sizeof(Node) * (size_t)cells);
    int lowest = 0;
    int outlets = 0;
    for (int i = 0; i < cells; i++) {
        lowest = nodes[i].bed_m < nodes[lowest].bed_m ? i : lowest;
        outlets += nodes[i].link == LINK_OUTLET;
    }
    assert_true(outlets == 1 && nodes[lowest].link == LINK_OUTLET);
    const Patch patch = patch_new(test, river_find(test, cube_direction(0, 0, 0), 12, 3), 12);
    assert_true(patch.flow_m2[PATCH_CELLS / 2] > 1e9f);
    for (int i = 0; i < PATCH_CELLS; i++) {
        assert_true(patch_depth_m(&patch, i) < 0);
    }
    patch_leave(test, patch, 0);
    free(nodes);
    test_planet_free(test);
}

/* Each needs a dozen blocks of the network to itself, so together they want many times what fits.
 */
static void scattered_sites_are_carved_as_they_are_alone(void **state) {
    (void)state;
    enum { COUNT = 300 };
    const double cells = level_cells(16);
    TestPlanet *test = test_planet_new(HILLS SEA RIVERS "}]}");
    Panel panels[COUNT];
    for (int n = 0; n < COUNT; n++) {
        panels[n] = (Panel){floor(0x1p-32 * hash1(1, n) * cells),
                            floor(0x1p-32 * hash1(2, n) * cells), cells, n % CUBE_FACES};
    }
    SiteState *together = test_panel_states(test, panels, COUNT, 1, "together");
    for (int n = 0; n < COUNT; n += 3) {
        SiteState *alone = test_panel_states(test, &panels[n], 1, 1, "alone");
        assert_true(site_states_equal(alone, &together[n]));
        free(alone);
    }
    free(together);
    test_planet_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_graph_lies_on_the_cube_of_the_maps),
        cmocka_unit_test(every_river_of_earth_falls_to_the_sea_and_some_cross_faces),
        cmocka_unit_test(water_runs_down_its_channel_between_banks_and_is_never_dammed),
        cmocka_unit_test(the_finished_rivers_of_earth_run_downhill_in_rainy_highlands),
        cmocka_unit_test(faces_make_the_same_valleys_along_their_edges),
        cmocka_unit_test(there_is_no_cliff_between_cells_or_at_a_corner),
        cmocka_unit_test(gullies_add_relief_at_fine_levels_only_and_keep_the_mean),
        cmocka_unit_test(scattered_sites_are_carved_as_they_are_alone),
        cmocka_unit_test(without_sea_or_rain_beds_are_dry_and_end_in_the_lowest_basin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
