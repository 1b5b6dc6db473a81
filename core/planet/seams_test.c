/* The faults that planets are known for: cracks between tiles, pinched poles and terraced ground.
 */
#include "planet/state_fixture.h"

#include "base/array.h"
#include "base/test.h"

#include <stdlib.h>

static const int LEVELS[] = {0, 1, 7, 15, TILE_DEEPEST_LEVEL};

/* Of a tile at a cube's corner, only this many samples a side are compared, to save time. */
enum { NOOK = 5, NOOKS_A_FACE = 8 };

/* Those in the four corners of each face, and a third of the way along its four edges, counted from
 * the end at which the edge's own axis is least. */
static void nooks_list(int level, Panel *panels) {
    const double cells = level_cells(level);
    const double last = cells - (NOOK - 1);
    for (int face = 0; face < CUBE_FACES; face++) {
        for (int n = 0; n < NOOKS_A_FACE; n++) {
            Panel panel = {n & 1 ? last : 0, n & 2 ? last : 0, cells, face};
            if (n >= 4) {
                const Vec3d along = cube_out_of(face, vec3d(n & 1, !(n & 1), 0));
                const double third = floor(cells / 3);
                const double start = along.x + along.y + along.z > 0 ? third : last - third;
                panel.x = n & 1 ? start : n & 2 ? last : 0;
                panel.y = !(n & 1) ? start : n & 2 ? last : 0;
            }
            *panels++ = panel;
        }
    }
}

/* In cells from the cube's centre, and so exact. */
static Vec3d sample_point(const Panel *panels, int side, int sample) {
    const Panel *panel = &panels[sample / (side * side)];
    const int x = sample % side;
    const int y = sample / side % side;
    return cube_out_of((int)panel->face, vec3d(2 * (panel->x + x) - panel->cells,
                                               2 * (panel->y + y) - panel->cells, panel->cells));
}

static void faces_agree_along_all_12_edges_and_at_all_8_corners(void **state) {
    (void)state;
    enum { COUNT = CUBE_FACES * NOOKS_A_FACE, SAMPLES = COUNT * NOOK * NOOK };
    for (int p = 0; test_planet_preset(p); p++) {
        TestPlanet *test = test_planet_builtin(test_planet_preset(p));
        for (int l = 0; l < COUNT_OF(LEVELS); l++) {
            Panel panels[COUNT];
            Vec3d points[SAMPLES];
            nooks_list(LEVELS[l], panels);
            SiteState *states = test_panel_states(test, panels, COUNT, NOOK, test_planet_preset(p));
            int pairs = 0;
            for (int i = 0; i < SAMPLES; i++) {
                points[i] = sample_point(panels, NOOK, i);
                for (int j = 0; j < i; j++) {
                    const bool is_shared = vec3d_chord2(points[i], points[j]) == 0;
                    pairs += is_shared;
                    if (is_shared && !site_states_equal(&states[i], &states[j])) {
                        fail_msg("%s cracks at level %d", test_planet_preset(p), LEVELS[l]);
                    }
                }
            }
            /* Each edge has three stretches, and each corner its three pairs among those. */
            assert_int_equal(pairs, 12 * 3 * NOOK);
            free(states);
        }
        test_planet_free(test);
    }
}

static void neighbouring_tiles_share_their_edges(void **state) {
    (void)state;
    enum { CELLS = TILE_SAMPLES * TILE_SAMPLES };
    static const char *const names[] = {"earth", "luna"};
    for (int p = 0; p < COUNT_OF(names); p++) {
        TestPlanet *test = test_planet_builtin(names[p]);
        for (int l = 1; l < COUNT_OF(LEVELS); l++) {
            const int at = (1 << LEVELS[l]) / 3;
            const Tile tiles[] = {
                {l, LEVELS[l], at, at}, {l, LEVELS[l], at + 1, at}, {l, LEVELS[l], at, at + 1}};
            SiteState *states = test_tile_states(test, tiles, COUNT_OF(tiles), names[p]);
            for (int k = 0; k < TILE_SAMPLES; k++) {
                assert_true(site_states_equal(&states[k * TILE_SAMPLES + TILE_CELLS],
                                              &states[CELLS + k * TILE_SAMPLES]));
                assert_true(site_states_equal(&states[TILE_CELLS * TILE_SAMPLES + k],
                                              &states[2 * CELLS + k]));
            }
            assert_false(site_states_equal(&states[0], &states[CELLS]));
            free(states);
        }
        test_planet_free(test);
    }
}

enum { PATCH = 12 };

/* Mean squares of second differences: along the rows, down the columns, and along the rows where
 * they cross the middle. */
typedef struct {
    double across, down, middle;
} Roughness;

static void roughness_add(Roughness *sum, const TestPlanet *test, const double place_deg[2],
                          double cell_m) {
    double *z = test_planet_heights(
        test, layout_of_patch(basis_at(place_deg[0], place_deg[1]), cell_m, PATCH, PATCH));
    for (int y = 1; y < PATCH - 1; y++) {
        for (int x = 1; x < PATCH - 1; x++) {
            const double *at = z + (y * PATCH + x);
            const double across = pow(at[-1] + at[1] - 2 * at[0], 2);
            sum->across += across;
            sum->down += pow(at[-PATCH] + at[PATCH] - 2 * at[0], 2);
            sum->middle += x == PATCH / 2 || x == PATCH / 2 - 1 ? across * (PATCH - 2) / 2 : 0;
        }
    }
    free(z);
}

/* Over many seeds, since any one place may be a plain or a range. The first place is ordinary. */
static void poles_the_date_line_and_cube_corners_are_as_rough_as_anywhere(void **state) {
    (void)state;
    enum { SEEDS = 48 };
    static const double places_deg[][2] = {{23, 17},  {90, 0}, {-90, 0},
                                           {10, 180}, {0, 45}, {35.264389682754654, 45}};
    Roughness sums[COUNT_OF(places_deg)] = {0};
    for (int seed = 0; seed < SEEDS; seed++) {
        TestPlanet *test = test_planet_new(
            "{'kind': 'planet', 'seed': %d, 'radius_m': 1737400, 'layers': [{'type': 'noise'}, "
            "{'type': 'craters'}, {'type': 'relief'}, {'type': 'grit'}]}",
            seed);
        for (int p = 0; p < COUNT_OF(places_deg); p++) {
            roughness_add(&sums[p], test, places_deg[p], 400);
        }
        test_planet_free(test);
    }
    for (int p = 0; p < COUNT_OF(places_deg); p++) {
        assert_between(sqrt(sums[p].across / sums[0].across), 0.6, 1.6);
        assert_between(sqrt(sums[p].down / sums[p].across), 0.85, 1.18);
        assert_between(sqrt(sums[p].middle / sums[p].across), 0.7, 1.4);
    }
}

/* A millimetre's step across a seam would be as high as the seam, however small the step. */
static void no_preset_has_a_cliff_at_a_pole_the_date_line_or_a_cube_edge(void **state) {
    (void)state;
    enum { SIDE = 4 };
    static const double places_deg[][2] = {
        {90, 0},   {-90, 0}, {0, 180}, {-40, 180},
        {70, 180}, {12, 45}, {45, 90}, {35.264389682754654, -135}};
    for (int p = 0; test_planet_preset(p); p++) {
        TestPlanet *test = test_planet_builtin(test_planet_preset(p));
        for (int n = 0; n < 2 * COUNT_OF(places_deg); n++) {
            Layout layout = layout_of_patch(basis_at(places_deg[n / 2][0], places_deg[n / 2][1]),
                                            1e-3, SIDE, SIDE);
            layout.blur_m = n % 2 ? 1 : 5000;
            double *z = test_planet_heights(test, layout);
            for (int i = 1; i < SIDE * SIDE; i++) {
                if (fabs(z[i] - z[0]) > 0.02) {
                    fail_msg("%s steps by %g m at %g, %g", test_planet_preset(p), z[i] - z[0],
                             places_deg[n / 2][0], places_deg[n / 2][1]);
                }
            }
            free(z);
        }
        test_planet_free(test);
    }
}

enum { TRANSECT = 400 };

/* With a blur of 100 m the true ground is so smooth that its third differences are rounding alone.
 */
static void transect_check(const TestPlanet *test, double latitude_deg, double longitude_deg) {
    const double most_rounding_m = 1e-6; /* a float at 1,000 m steps by 6e-5 m */
    Layout layout = layout_of_patch(basis_at(latitude_deg, longitude_deg), 0.01, TRANSECT, 1);
    double *fine = test_planet_heights(test, layout);
    layout.blur_m = 100;
    double *smooth = test_planet_heights(test, layout);
    int stairs = 0;
    for (int i = 3; i < TRANSECT; i++) {
        if (fine[i] == fine[i - 1] || smooth[i] == smooth[i - 1]) {
            fail_msg("a plateau at %g, %g", latitude_deg, longitude_deg);
        }
        stairs += fabs(smooth[i] - 3 * smooth[i - 1] + 3 * smooth[i - 2] - smooth[i - 3]) >
                  most_rounding_m;
    }
    /* One true crease, such as a stream's bed, spoils three differences. */
    if (stairs > 3) {
        fail_msg("%d stairs at %g, %g", stairs, latitude_deg, longitude_deg);
    }
    free(fine);
    free(smooth);
}

static void dry_land_has_no_plateaus_or_stairs_at_centimetre_steps(void **state) {
    (void)state;
    enum { WIDTH = 24, HEIGHT = 12 };
    TestPlanet *test = test_planet_builtin("earth");
    const Layout survey = {
        .kind = LAYOUT_EQUIRECT, .width = WIDTH, .height = HEIGHT, .blur_m = 0.01};
    SiteState *states = test_planet_states(test, survey, "earth");
    int transects = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int row = i / WIDTH;
        if (states[i].shape[SHAPE_HEIGHT] > maxd(states[i].shape[SHAPE_WATER], 0) + 5) {
            transect_check(test, 90 - 180 * (row + 0.5) / HEIGHT,
                           360 * (i % WIDTH + 0.5) / WIDTH - 180);
            transects++;
        }
    }
    assert_true(transects > 30);
    free(states);
    test_planet_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_agree_along_all_12_edges_and_at_all_8_corners),
        cmocka_unit_test(neighbouring_tiles_share_their_edges),
        cmocka_unit_test(poles_the_date_line_and_cube_corners_are_as_rough_as_anywhere),
        cmocka_unit_test(no_preset_has_a_cliff_at_a_pole_the_date_line_or_a_cube_edge),
        cmocka_unit_test(dry_land_has_no_plateaus_or_stairs_at_centimetre_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
