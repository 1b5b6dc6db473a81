#include "orbit/collide/landfall.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "orbit/bodies/guise_fixture.h"

static const char HILLS[] =
    "{ 'radius_m': 1e6, 'layers': "
    "[{ 'type': 'noise', 'feature_m': 4000, 'height_m': 1500, 'finest_m': 30 }] }";

typedef struct {
    TestGuise loaded;
    Device *device;
    Embodiment embodiment;
    Landfall *landfall;
} Shore;

static void shore_begin(Shore *shore, GuiseKind kind, const char *preset, double grain_m) {
    shore->loaded = test_guise_load(kind, preset);
    assert_ok(shore->loaded.guise, shore->loaded.error);
    shore->device = test_device_open(64 << 20);
    embodiment_begin(&shore->embodiment, shore->device, shore->loaded.guise);
    shore->landfall = landfall_begin(shore->device, &shore->embodiment, grain_m);
}

static void shore_end(Shore *shore) {
    landfall_end(shore->landfall);
    embodiment_end(&shore->embodiment);
    test_device_close(shore->device);
    test_guise_free(&shore->loaded);
}

/* The point of the ground under that one, with all its detail. */
static Vec3d ground_under(const Shore *shore, Vec3d at_m) {
    const int mark = device_mark(shore->device);
    const Harvest harvest = {.exact_m = DEVICE_NEW(shore->device, double, 1)};
    const Basis place = {.z = vec3d_unit(at_m)};
    planet_sample(&shore->embodiment.planet, layout_of_patch(place, 0.01, 1, 1), &harvest);
    double height_m;
    device_download(shore->device, &height_m, harvest.exact_m, sizeof height_m);
    device_release(shore->device, mark);
    return vec3d_scale(place.z, shore->loaded.guise->radius_m + height_m);
}

/* They go all round. The first two are a corner and an edge of the cube. */
static Vec3d way(int n) {
    return n < 2 ? vec3d_unit(vec3d(1, -1, n)) : basis_at(17 * n % 180 - 90, 137.5 * n).z;
}

static void the_gap_is_to_the_planets_own_ground(void **state) {
    (void)state;
    Shore shore;
    shore_begin(&shore, GUISE_PLANET, HILLS, 0.25);
    double most_tilt = 0;
    for (int n = 0; n < 12; n++) {
        const Vec3d ground_m = ground_under(&shore, way(n));
        const LandfallGap on = landfall_gap(shore.landfall, ground_m);
        assert_between(on.gap_m, -0.05, 0.05);
        assert_between(landfall_gap(shore.landfall, vec3d_step(ground_m, on.normal, 2)).gap_m, 1.8,
                       2.2);
        assert_between(landfall_gap(shore.landfall, vec3d_step(ground_m, on.normal, -1)).gap_m,
                       -1.1, -0.9);
        const Vec3d aside_m = ground_under(
            &shore, vec3d_step(ground_m, vec3d_unit(vec3d_cross(way(n), vec3d(1, 2, 3))), 0.5));
        assert_between(vec3d_dot(vec3d_sub(aside_m, ground_m), on.normal), -0.05, 0.05);
        most_tilt = maxd(most_tilt, vec3d_length(vec3d_cross(on.normal, way(n))));
    }
    assert_true(most_tilt > 0.2);
    shore_end(&shore);
}

static void a_step_of_the_gap_never_enters_the_ground(void **state) {
    (void)state;
    Shore shore;
    shore_begin(&shore, GUISE_PLANET, HILLS, 1);
    for (int n = 0; n < 24; n++) {
        const double over_m = ldexp(20, n % 12);
        const Vec3d at_m = vec3d_step(ground_under(&shore, way(n)), way(n), over_m);
        const double gap_m = landfall_gap(shore.landfall, at_m).gap_m;
        assert_between(gap_m, 0.05 * over_m, 1.01 * over_m);
        const Vec3d end_m =
            vec3d_step(at_m, vec3d_unit(vec3d_sub(way(n + 5), way(n))), 0.9 * gap_m);
        assert_true(vec3d_length(end_m) > vec3d_length(ground_under(&shore, end_m)));
    }
    shore_end(&shore);
}

static void a_sea_counts_as_ground(void **state) {
    (void)state;
    Shore shore;
    shore_begin(&shore, GUISE_PLANET,
                "{ 'radius_m': 1e6, 'ocean': 0.9, 'layers': [{ 'type': 'noise' }, "
                "{ 'type': 'sea' }] }",
                1);
    int drowned = 0;
    for (int n = 0; n < 10; n++) {
        drowned += landfall_gap(shore.landfall, ground_under(&shore, way(n))).gap_m < -5;
    }
    assert_in_range(drowned, 6, 10);
    shore_end(&shore);
}

/* The places between push the first one off its shelf. */
static void no_answer_depends_on_those_before(void **state) {
    (void)state;
    Shore shore;
    shore_begin(&shore, GUISE_PLANET, HILLS, 1);
    const Vec3d at_m = ground_under(&shore, cube_direction(0, 0.3, 0.2));
    const LandfallGap first = landfall_gap(shore.landfall, at_m);
    for (int n = 1; n < 9; n++) {
        landfall_gap(shore.landfall, vec3d_scale(cube_direction(0, 0.3 + n / 16.0, 0.2), 0.99e6));
    }
    const LandfallGap again = landfall_gap(shore.landfall, at_m);
    assert_memory_equal(&first, &again, sizeof first);
    shore_end(&shore);
}

static void a_volumes_gap_is_about_its_centre_of_mass(void **state) {
    (void)state;
    Shore shore;
    shore_begin(&shore, GUISE_VOLUME,
                "{ 'size': 16, 'layers': [{ 'type': 'box', 'center_m': [500, 0, 0], 'size_m': "
                "[200, 100, 60] }] }",
                0.5);
    const Vec3d center_m = vec3d_sub(shore.loaded.guise->center_m, vec3d(500, 0, 0));
    const LandfallGap over = landfall_gap(shore.landfall, vec3d_sub(vec3d(80, 10, 32), center_m));
    const LandfallGap within = landfall_gap(shore.landfall, vec3d_sub(vec3d(0, -49, 0), center_m));
    assert_between(over.gap_m, 1.99, 2.01);
    assert_between(over.normal.z, 0.999, 1.001);
    assert_between(within.gap_m, -1.01, -0.99);
    assert_between(within.normal.y, -1.001, -0.999);
    assert_between(landfall_gap(shore.landfall, vec3d(0, 0, 1030)).gap_m, 850, 1000);
    shore_end(&shore);
}

static void a_rough_volumes_gap_leads_to_its_surface(void **state) {
    (void)state;
    Shore shore;
    shore_begin(&shore, GUISE_VOLUME, "{ 'extends': 'asteroid', 'size': 16 }", 0.1);
    const Guise *guise = shore.loaded.guise;
    const Sculpture solid = sculptor_on_host(&shore.embodiment.volume.sculptor);
    for (int n = 0; n < 20; n++) {
        Vec3d at_m = vec3d_scale(way(n), guise->reach_m);
        for (int step = 0; step < 200; step++) {
            const LandfallGap gap = landfall_gap(shore.landfall, at_m);
            at_m = vec3d_step(at_m, gap.normal, -gap.gap_m);
        }
        assert_between(
            sculpture_distance_m(&solid, vec3d_narrowed(vec3d_add(at_m, guise->center_m))), -0.1,
            0.1);
    }
    shore_end(&shore);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gap_is_to_the_planets_own_ground),
        cmocka_unit_test(a_step_of_the_gap_never_enters_the_ground),
        cmocka_unit_test(a_sea_counts_as_ground),
        cmocka_unit_test(no_answer_depends_on_those_before),
        cmocka_unit_test(a_volumes_gap_is_about_its_centre_of_mass),
        cmocka_unit_test(a_rough_volumes_gap_leads_to_its_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
