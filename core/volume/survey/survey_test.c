/* The mass, the surface and the soundings of bodies for which they are known. */
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "volume/survey/mass.h"
#include "volume/survey/soundings.h"
#include "volume/survey/surface.h"
#include "volume/volume_fixture.h"

#include <stdlib.h>

#define assert_near(value, wanted, by) assert_between(value, (wanted) - (by), (wanted) + (by))

enum { DEVICE_BYTES = 48 << 20 };

static const double G = 6.6743e-11;

/* It is 16 cells in radius, and off the grid's middle. */
#define BALL "{'type':'sphere','center_m':[70,-40,25],'radius_m':1000,'density_kg_m3':2000}"
#define GRID "'size':48,'extent_m':3000,"
static const Vec3d BALL_CENTER_M = {70, -40, 25};
static const double BALL_RADIUS_M = 1000;
static const double BALL_GRAVITY = 4 * PRECISE_PI / 3 * 6.6743e-11 * 2000 * 1000;

static Mass weighed(TestVolume *test, const char *text) {
    test_volume_open(test, text, DEVICE_BYTES);
    volume_weigh(&test->volume);
    return mass_measure(test->device, test->volume.voxels, test->volume.density_kg_m3);
}

static Mass solved(TestVolume *test, const char *text) {
    const Mass mass = weighed(test, text);
    volume_solve(&test->volume);
    return mass;
}

static void a_box_of_whole_cells_has_a_box_s_inertia(void **state) {
    (void)state;
    TestVolume test;
    const Mass mass =
        weighed(&test, "{'size':20,'extent_m':40,'center_m':[100,0,0],'layers':[{'type':"
                       "'box','center_m':[104,-2,1],'size_m':[8,20,14],'density_kg_m3':3}]}");
    const double kg = 3 * 8 * 20 * 14;
    const double wanted[] = {kg * (20 * 20 + 14 * 14) / 12, kg * (8 * 8 + 14 * 14) / 12,
                             kg * (8 * 8 + 20 * 20) / 12};
    assert_near(mass.mass_kg, kg, 1e-4 * kg);
    assert_between(vec3d_length(vec3d_sub(mass.center_m, vec3d(104, -2, 1))), 0, 1e-4);
    for (int i = 0; i < 3; i++) {
        assert_near(mass.inertia_kg_m2[i][i], wanted[i], 2e-4 * wanted[i]);
        assert_near(mass.inertia_kg_m2[i][(i + 1) % 3], 0, 1e-6 * wanted[i]);
        assert_near(mass.moments_kg_m2[i], wanted[(i + 1) % 3], 2e-4 * wanted[i]);
    }
    assert_true(mass.axes[0].y > 0.999999 && mass.axes[1].z > 0.999999 &&
                mass.axes[2].x > 0.999999);
    test_volume_close(&test);
}

/* Its share of each cell, from the centres of 27 parts. */
static float *ellipsoid_new(Voxels voxels, const Basis *basis, Vec3d radii_m) {
    float *density = memory_new((size_t)voxels_count(voxels), sizeof *density);
    const int side = voxels.side;
    for (int k = 0; k < 27 * voxels_count(voxels); k++) {
        const int i = k / 27;
        const Vec3 cell_m = voxels_place(voxels, i % side, i / side % side, i / (side * side));
        const int part[] = {k % 3 - 1, k / 3 % 3 - 1, k / 9 % 3 - 1};
        const Vec3d own = basis_into(
            basis, vec3d_step(vec3_widened(cell_m), vec3d(part[0], part[1], part[2]), 1.0 / 3));
        const Vec3d unit = vec3d(own.x / radii_m.x, own.y / radii_m.y, own.z / radii_m.z);
        density[i] += vec3d_dot(unit, unit) < 1 ? 1.0f / 27 : 0;
    }
    return density;
}

static void a_turned_ellipsoid_shows_its_axes(void **state) {
    (void)state;
    const Voxels voxels = {.center_m = {1.3f, 0.4f, -2}, .cell_m = 1, .side = 45};
    const Basis basis = {
        {2 / 7.0, 3 / 7.0, 6 / 7.0}, {6 / 7.0, 2 / 7.0, -3 / 7.0}, {-3 / 7.0, 6 / 7.0, -2 / 7.0}};
    const Vec3d axes[] = {basis.x, basis.y, basis.z};
    const double radii_m[] = {20, 14, 10};
    float *density = ellipsoid_new(voxels, &basis, vec3d(20, 14, 10));
    Device *device = test_device_open(DEVICE_BYTES);
    const Mass mass = mass_measure(
        device, voxels, test_upload(device, density, sizeof(float) * (size_t)voxels_count(voxels)));
    const double kg = 4 * PRECISE_PI / 3 * 20 * 14 * 10;
    assert_between(vec3d_length(mass.center_m), 0, 0.01);
    double product = 0;
    for (int i = 0; i < 3; i++) {
        const double a = radii_m[(i + 1) % 3];
        const double b = radii_m[(i + 2) % 3];
        const double moment = kg * (a * a + b * b) / 5;
        assert_near(mass.moments_kg_m2[i], moment + kg / 3, 1e-3 * moment);
        assert_between(vec3d_length(vec3d_sub(mass.axes[i], axes[i])), 0, 2e-3);
        product += moment * axes[i].x * axes[i].z;
    }
    assert_near(mass.inertia_kg_m2[0][2], product, 3e-3 * fabs(product));
    free(density);
    test_device_close(device);
}

static void volume_is_the_room_taken_at_any_density(void **state) {
    (void)state;
    TestVolume test;
    const Mass mass =
        weighed(&test, "{" GRID "'layers':[" BALL ",{'type':'sphere','radius_m':700,"
                       "'density_kg_m3':8000},{'type':'sphere','op':'dig','radius_m':400}]}");
    const double ball = 4 * PRECISE_PI / 3 * 1e9;
    assert_near(matter_volume_m3(&test.volume) / ball, 1 - 0.064, 2e-3);
    assert_near(mass.mass_kg / ball, 2000 * (1 - 0.343) + 8000 * (0.343 - 0.064), 20);
    test_volume_close(&test);
}

typedef struct {
    float *planes[RELIEF_PLANES], *valid;
    Relief relief;
} Maps;

static Maps maps_of(const TestVolume *test, Mass mass) {
    Maps maps = {.relief = surface_relief(&test->volume, mass.center_m)};
    const size_t bytes = sizeof(float) * (size_t)grid_cells(maps.relief.grid);
    for (int plane = 0; plane < RELIEF_PLANES; plane++) {
        maps.planes[plane] = test_download(test->device, maps.relief.planes[plane], bytes);
    }
    maps.valid = test_download(test->device, maps.relief.valid, bytes);
    return maps;
}

static void maps_close(Maps *maps, TestVolume *test) {
    for (int plane = 0; plane < RELIEF_PLANES; plane++) {
        free(maps->planes[plane]);
    }
    free(maps->valid);
    test_volume_close(test);
}

/* With q = ω²R/g, what is felt at a latitude is g (1 - q cos²) down and g q cos sin along. */
static void assert_ball_feels(const char *text, double period_s) {
    TestVolume test;
    Maps maps = maps_of(&test, solved(&test, text));
    const Grid grid = maps.relief.grid;
    const double q = pow(2 * PRECISE_PI / period_s, 2) * BALL_RADIUS_M / BALL_GRAVITY;
    assert_int_equal(maps.relief.void_count, 0);
    for (int i = 0; i < grid_cells(grid); i++) {
        const int row = i / grid.width;
        const double latitude = PRECISE_PI * (0.5 - (row + 0.5) / grid.height);
        const double cos2 = cos(latitude) * cos(latitude);
        const double down = 1 - q * cos2;
        const double along = fabs(q * cos(latitude) * sin(latitude));
        assert_near(maps.planes[RELIEF_RADIUS][i], BALL_RADIUS_M, 0.2);
        assert_near(maps.planes[RELIEF_SLOPE][i], atan2(along, down) / PRECISE_DEGREE, 0.75);
        assert_near((double)maps.planes[RELIEF_GRAVITY][i] / BALL_GRAVITY, hypot(down, along),
                    0.02);
        assert_near((double)maps.planes[RELIEF_POTENTIAL][i] / (BALL_GRAVITY * BALL_RADIUS_M),
                    -1 - q * cos2 / 2, 3e-3);
    }
    maps_close(&maps, &test);
}

static void a_still_sphere_is_level(void **state) {
    (void)state;
    assert_ball_feels("{" GRID "'layers':[" BALL "]}", INFINITY);
}

static void a_spinning_sphere_slopes_to_its_equator(void **state) {
    (void)state;
    assert_ball_feels("{" GRID "'spin_period_s':12000,'layers':[" BALL "]}", 12000);
}

static void maps_show_the_outermost_surface_or_nothing(void **state) {
    (void)state;
    TestVolume test;
    /* In line at latitude 45 and longitude 90, about the origin. */
    solved(&test,
           "{'size':24,'extent_m':24,'layers':[{'type':'sphere','center_m':[0,3,3],'radius_m':1},"
           "{'type':'sphere','center_m':[0,7,7],'radius_m':2}]}");
    Maps maps = maps_of(&test, (Mass){0});
    const Grid grid = maps.relief.grid;
    const int toward = grid.height / 4 * grid.width + 3 * grid.width / 4;
    assert_near(maps.planes[RELIEF_RADIUS][toward], 7 * sqrt(2) + 2, 0.1);
    assert_true(maps.valid[toward] == 1 && maps.valid[toward - grid.width / 2] == 0);
    assert_between(maps.relief.void_count, 0.95 * grid_cells(grid), grid_cells(grid) - 20);
    maps_close(&maps, &test);
}

typedef struct {
    double area_m2[2]; /* of the outside, and of the cave */
    double flux, farthest_m;
    int count;
} Tally;

static const Vec3d CAVE_CENTER_M = {300, 0, 0};
static const double CAVE_RADIUS_M = 500;

static void tally_add(void *context, const SurfacePoint *points, int count) {
    Tally *tally = context;
    for (const SurfacePoint *point = points; point < points + count; point++) {
        const Vec3d at_m = vec3_widened(point->at_m);
        const double off_m[] = {fabs(vec3d_length(vec3d_sub(at_m, BALL_CENTER_M)) - BALL_RADIUS_M),
                                fabs(vec3d_length(vec3d_sub(at_m, CAVE_CENTER_M)) - CAVE_RADIUS_M)};
        tally->area_m2[off_m[1] < off_m[0]] += (double)point->area_m2;
        tally->farthest_m = maxd(tally->farthest_m, mind(off_m[0], off_m[1]));
        tally->flux += (double)(point->area_m2 * vec3_dot(point->gravity_m_s2, point->normal));
    }
    tally->count += count;
}

/* The flux is -4πGM, by Gauss. The grid's rows take three words, of which the last holds one bit.
 */
static void points_cover_the_surface_and_its_caves(void **state) {
    (void)state;
    TestVolume test;
    const Mass mass =
        solved(&test, "{'size':65,'extent_m':2300,'layers':[" BALL ",{'type':'sphere',"
                      "'op':'dig','center_m':[300,0,0],'radius_m':500}]}");
    Tally tally = {0};
    surface_visit(&test.volume, mass.center_m, tally_add, &tally);
    assert_true(tally.count > 3 * 65 * 65);
    assert_near(tally.area_m2[0] / (4 * PRECISE_PI * 1e6), 1, 3e-3);
    assert_near(tally.area_m2[1] / (4 * PRECISE_PI * 25e4), 1, 5e-3);
    assert_between(tally.farthest_m, 0, 0.01);
    assert_near(tally.flux / (4 * PRECISE_PI * G * mass.mass_kg), -1, 0.01);
    test_volume_close(&test);
}

/* At the surface the field may be 3% off with 32 cells to the radius, and so 6% with 16. */
static void assert_ball_pulls(Vec3d at_m, double psi, Vec3d gravity) {
    const Vec3d toward = vec3d_sub(BALL_CENTER_M, at_m);
    const double r = vec3d_length(toward) / BALL_RADIUS_M;
    const double strength = BALL_GRAVITY * (r < 1 ? r : 1 / (r * r));
    const double potential = BALL_GRAVITY * BALL_RADIUS_M * (r < 1 ? (3 - r * r) / 2 : 1 / r);
    assert_near(psi * 299792458.0 * 299792458.0 / 2 / potential, 1, 3e-3);
    assert_between(vec3d_length(vec3d_step(gravity, vec3d_unit(toward), -strength)), 0,
                   fabs(r - 1) < 0.15 ? 0.06 * strength : 5e-3 * (r < 1 ? BALL_GRAVITY : strength));
}

static void cells_cuts_and_points_hold_a_sphere_s_field(void **state) {
    (void)state;
    enum { SIDE = 48, AREA = SIDE * SIDE, FIRST = 20, SLICES = 2, CUT_SIDE = 10 };
    TestVolume test;
    solved(&test, "{" GRID "'layers':[" BALL "]}");
    const Vec3d at_m[] = {
        {0, 0, 0}, {500, 300, -200}, {1499, 0, 1501}, {-9e3, 4e3, 1}, {1e19, -1e19, 3}};
    Sounding soundings[5];
    points_sound(&test.volume, at_m, 5, soundings);
    for (int i = 0; i < 5; i++) {
        assert_ball_pulls(at_m[i], soundings[i].psi, soundings[i].gravity_m_s2);
    }
    float *both = DEVICE_NEW(test.device, float, 4 * SLICES * AREA);
    cells_sound(&test.volume, false, FIRST, SLICES, both);
    cells_sound(&test.volume, true, FIRST, SLICES, both + (ptrdiff_t)SLICES * AREA);
    float *cells = test_download(test.device, both, sizeof(float) * 4 * SLICES * AREA);
    for (int i = 0; i < SLICES * AREA; i++) {
        const int first = SLICES * AREA + i / AREA * 3 * AREA + i % AREA;
        const Vec3 place =
            voxels_place(test.volume.voxels, i % SIDE, i / SIDE % SIDE, FIRST + i / AREA);
        assert_ball_pulls(
            vec3_widened(place), (double)cells[i],
            vec3_widened(vec3(cells[first], cells[first + AREA], cells[first + 2 * AREA])));
    }
    free(cells);
    /* The third sample of the second row lies 750 m left of the middle and 1050 m above it. */
    const Vec3d wanted_m[CUT_COUNT] = {{-750, 1050, 600}, {-750, -300, 1050}, {100, -750, 1050}};
    const Cuts cuts = cuts_sound(&test.volume, vec3d(100, -300, 600), CUT_SIDE);
    points_sound(&test.volume, wanted_m, CUT_COUNT, soundings);
    for (int cut = 0; cut < CUT_COUNT; cut++) {
        float seen[CUT_PLANES];
        for (int plane = 0; plane < CUT_PLANES; plane++) {
            const int sample = (cut * CUT_SIDE + 1) * CUT_SIDE + 2;
            device_download(test.device, &seen[plane], cuts.planes[plane] + sample, sizeof(float));
        }
        const Vec3 pull = vec3d_narrowed(soundings[cut].gravity_m_s2);
        assert_true(seen[CUT_RIGHTWARD] == (cut == 2 ? pull.y : pull.x));
        assert_true(seen[CUT_UPWARD] == (cut == 0 ? pull.y : pull.z));
        assert_true(seen[CUT_DISTANCE] > 0);
    }
    test_volume_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_of_whole_cells_has_a_box_s_inertia),
        cmocka_unit_test(a_turned_ellipsoid_shows_its_axes),
        cmocka_unit_test(volume_is_the_room_taken_at_any_density),
        cmocka_unit_test(a_still_sphere_is_level),
        cmocka_unit_test(a_spinning_sphere_slopes_to_its_equator),
        cmocka_unit_test(maps_show_the_outermost_surface_or_nothing),
        cmocka_unit_test(points_cover_the_surface_and_its_caves),
        cmocka_unit_test(cells_cuts_and_points_hold_a_sphere_s_field)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
