/* The laws of the crater ladder, measured from sampled heights. */
#include "base/sort.h"
#include "base/test.h"
#include "planet/bands/airless/craters.h"
#include "planet/bands/airless/craters_kernel.h"
#include "planet/bands/transect_fixture.h"

#define LUNA "{'extends': 'luna'}"
#define MOON "'format': 1, 'kind': 'planet', 'radius_m': 1737400, 'mass_kg': 7.342e22, "

enum { SIDE = 96, COUNT = SIDE * SIDE, PROFILE = 48, MOST_FOUND = 4096 };

static const Vec3d ANYWHERE = {0, 0, 0};

static const Ladder *ladder_of(const TestPlanet *test) {
    return craters_ladder(planet_stage(&test->planet, &CRATERS_BAND));
}

/* How far it lies under the ground three cells away, in the direction where that is least. */
static double hollowness_m(const double *here) {
    static const int STEPS[4] = {3, 3 * SIDE, 2 * SIDE + 2, 2 * SIDE - 2};
    double least = 1e9;
    for (int n = 0; n < 4; n++) {
        least = mind(least, 0.5 * (here[STEPS[n]] + here[-STEPS[n]]) - *here);
    }
    return least;
}

/* A pit is a few cells wide and a thirtieth of that deep, or more. Each counts once. */
static int pits_count(const double *heights, double cell_m) {
    int count = 0;
    for (int y = 4; y < SIDE - 4; y++) {
        for (int x = 4; x < SIDE - 4; x++) {
            const double *here = heights + y * SIDE + x;
            const double depth_m = hollowness_m(here);
            bool is_pit = depth_m > 0.2 * cell_m;
            for (int n = 0; is_pit && n < 9; n++) {
                is_pit = hollowness_m(here + (n / 3 - 1) * SIDE + n % 3 - 1) <= depth_m;
            }
            count += is_pit;
        }
    }
    return count;
}

static double pits_to_square_metre(const TestPlanet *test, double cell_m) {
    enum { PATCHES = 6 };
    int count = 0;
    for (int n = 0; n < PATCHES; n++) {
        const Basis highlands = basis_at(12 * n - 30, 150 + 9 * n);
        double *heights = test_planet_heights(test, layout_of_patch(highlands, cell_m, SIDE, SIDE));
        count += pits_count(heights, cell_m);
        free(heights);
    }
    assert_between(count, 40, COUNT);
    return count / (PATCHES * COUNT * cell_m * cell_m);
}

static void the_count_of_lunas_craters_falls_as_the_square_of_their_size(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new(LUNA);
    const double small = pits_to_square_metre(test, 2);
    const double middling = pits_to_square_metre(test, 60);
    const double large = pits_to_square_metre(test, 1800);
    print_message("slopes %.2f and %.2f\n", log(middling / small) / log(30),
                  log(large / middling) / log(30));
    assert_between(log(middling / small) / log(30), -2.25, -1.75);
    assert_between(log(large / middling) / log(30), -2.25, -1.75);
    test_planet_free(test);
}

typedef struct {
    const Ladder *ladder;
    double most_wear;
    Disc discs[MOST_FOUND];
    int count;
} Finds;

static void finds_take(void *context, const Disc *disc) {
    Finds *finds = context;
    if (finds->count < MOST_FOUND && crater_of_disc(finds->ladder, disc).wear < finds->most_wear) {
        finds->discs[finds->count++] = *disc;
    }
}

/* Across a crater, out to 1.2 radii. */
static double *profile_new(const TestPlanet *test, const Disc *disc) {
    const double radius_m = crater_of_disc(ladder_of(test), disc).radius_m;
    return test_planet_heights(test, layout_of_patch(basis_by_luck(disc->centre, 1),
                                                     2.4 * radius_m / PROFILE, PROFILE, 1));
}

/* From the mean of its two crests down to its lowest point. */
static double depth_measure_m(const TestPlanet *test, const Disc *disc) {
    double *heights = profile_new(test, disc);
    double crests[2] = {-1e9, -1e9};
    double lowest = 1e9;
    for (int i = 0; i < PROFILE; i++) {
        crests[2 * i / PROFILE] = maxd(crests[2 * i / PROFILE], heights[i]);
        lowest = mind(lowest, heights[i]);
    }
    free(heights);
    return 0.5 * (crests[0] + crests[1]) - lowest;
}

static void lunas_fresh_craters_follow_the_depth_law(void **state) {
    (void)state;
    enum { MEASURED = 15 };
    const double transition_m = 17900;
    TestPlanet *test = test_planet_new(LUNA);
    for (int rung = 2; rung <= 5; rung++) {
        static Finds finds;
        finds = (Finds){.ladder = ladder_of(test), .most_wear = 0.12};
        rung_survey(finds.ladder, rung, finds_take, &finds);
        assert_between(finds.count, MEASURED, MOST_FOUND);
        float ratios[MEASURED];
        for (int n = 0; n < MEASURED; n++) {
            const Disc *disc = &finds.discs[n * finds.count / MEASURED];
            const double diameter_m = 2 * crater_of_disc(finds.ladder, disc).radius_m;
            const double law_m =
                0.2 * mind(diameter_m, transition_m * pow(diameter_m / transition_m, 0.3));
            ratios[n] = (float)(depth_measure_m(test, disc) / law_m);
        }
        floats_sort(ratios, MEASURED);
        print_message("rung %d: %.2f of the law\n", rung, (double)ratios[MEASURED / 2]);
        assert_between(ratios[MEASURED / 2], 0.85, 1.15);
    }
    test_planet_free(test);
}

typedef struct {
    Device *device;
    const Ladder *ladder;
    int wider;
    double *heights;
    float *ejecta;
} Digging;

static void digging_take(void *context, const Sites *sites, int first, int count) {
    const Digging *digging = context;
    Device *device = digging->device;
    RUN_LIST(device, band_craters, sites->count, .sites = *sites, .ladder = *digging->ladder,
             .wider = digging->wider);
    device_download(device, digging->heights + first, sites->shape[SHAPE_HEIGHT],
                    (size_t)count * sizeof(double));
    device_download(device, digging->ejecta + first, sites->cover[SITE_EJECTA],
                    (size_t)count * sizeof(float));
}

static void widening_the_search_by_two_cells_changes_no_byte(void **state) {
    (void)state;
    enum { WIDTH = 32, HEIGHT = 16 };
    TestPlanet *luna = test_planet_new(LUNA);
    TestPlanet *bare = test_planet_new("{" MOON "'layers': [{'type': 'regolith'}]}");
    for (int n = 0; n < 8; n++) {
        double heights[2][WIDTH * HEIGHT];
        float ejecta[2][WIDTH * HEIGHT];
        const Layout patch =
            layout_of_patch(basis_at(90 - 25 * n, 45 * n), 0.2 * pow(4.6, n), WIDTH, HEIGHT);
        for (int wide = 0; wide < 2; wide++) {
            Digging digging = {bare->planet.device, ladder_of(luna), 2 * wide, heights[wide],
                               ejecta[wide]};
            planet_sweep(&bare->planet, patch, digging_take, &digging);
        }
        assert_true(heights[0][0] != heights[0][WIDTH * HEIGHT - 1]);
        assert_memory_equal(heights[0], heights[1], sizeof heights[0]);
        assert_memory_equal(ejecta[0], ejecta[1], sizeof ejecta[0]);
    }
    test_planet_free(bare);
    test_planet_free(luna);
}

static void no_crater_makes_a_cliff(void **state) {
    (void)state;
    TestPlanet *test = test_planet_new("{" MOON "'layers': [{'type': 'craters'}]}");
    assert_between(transects_steepest(test, ANYWHERE, 1, 30, 3e5, 2e3), 0.1, 2);
    assert_between(transects_steepest(test, ANYWHERE, 1, 30, 5e3, 40), 0.1, 2);
    assert_between(transects_steepest(test, ANYWHERE, 1, 30, 20, 0.2), 0.1, 2);
    test_planet_free(test);
}

/* On one rung of simple craters, a fresh bowl is the same parabola whether or not the rim of an
 * older one crosses its middle, and whichever of the two is dug first. */
static void a_young_crater_erases_an_old_one(void **state) {
    (void)state;
    TestPlanet *test =
        test_planet_new("{'format': 1, 'kind': 'planet', 'radius_m': 200000, 'layers': "
                        "[{'type': 'craters', 'largest_m': 4000, 'smallest_m': 2000}]}");
    static Finds all;
    all = (Finds){.ladder = ladder_of(test), .most_wear = 1};
    rung_survey(all.ladder, 0, finds_take, &all);
    int pairs = 0;
    for (const Disc *young = all.discs; young < all.discs + all.count; young++) {
        const Crater fresh = crater_of_disc(all.ladder, young);
        for (const Disc *old = all.discs; fresh.wear < 0.2 && old < all.discs + all.count; old++) {
            const Crater worn = crater_of_disc(all.ladder, old);
            const double t =
                CRATER_REACH * sqrt(vec3d_chord2(young->centre, old->centre)) / old->reach;
            if (t > 0.3 && t < 1.2 && worn.vintage > 2.5 * fresh.vintage) {
                double *height_m = test_planet_heights(
                    test, layout_of_patch(basis_by_luck(young->centre, 1), 1, 1, 1));
                assert_between(*height_m / (fresh.rim_m - fresh.depth_m), 0.995, 1.005);
                free(height_m);
                pairs++;
            }
        }
    }
    assert_between(pairs, 5, MOST_FOUND);
    test_planet_free(test);
}

static double share_dented(const char *body, double cell_m) {
    TestPlanet *test = test_planet_new(
        "{'format': 1, 'kind': 'planet', %s, 'layers': [{'type': 'craters'}]}", body);
    const Layout line = layout_of_patch(basis_at(0, 0), cell_m, COUNT, 1);
    double *heights = test_planet_heights(test, line);
    int dented = 0;
    for (int i = 1; i < COUNT - 1; i++) {
        dented += heights[i - 1] + heights[i + 1] - 2 * heights[i] > 0.05 * cell_m;
    }
    free(heights);
    test_planet_free(test);
    return (double)dented / COUNT;
}

static void air_removes_small_craters_and_plates_the_rest(void **state) {
    (void)state;
    const char *mars = "'radius_m': 3389500, 'pressure_pa': 636, 'temperature_k': 210";
    const char *airless = "'radius_m': 3389500";
    assert_between(share_dented(mars, 1000) / share_dented(airless, 1000), 0.3, 0.8);
    assert_between(share_dented(mars, 2) / share_dented(airless, 2), 0, 0.2);
    assert_between(share_dented("'pressure_pa': 101325", 1000) / share_dented(airless, 1000), 0,
                   0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_count_of_lunas_craters_falls_as_the_square_of_their_size),
        cmocka_unit_test(lunas_fresh_craters_follow_the_depth_law),
        cmocka_unit_test(widening_the_search_by_two_cells_changes_no_byte),
        cmocka_unit_test(no_crater_makes_a_cliff),
        cmocka_unit_test(a_young_crater_erases_an_old_one),
        cmocka_unit_test(air_removes_small_craters_and_plates_the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
