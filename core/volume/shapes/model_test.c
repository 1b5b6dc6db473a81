/* The mesh and grid layers, weighed on a device. */
#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "math/hash.h"
#include "volume/survey/mass.h"
#include "volume/volume_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEVICE_BYTES = 32 << 20, SIDE = 20 };

static char path[] = "/tmp/tellus-model-XXXXXX";

static void file_put(const char *text) {
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

/* Any %s in the preset is the file. */
static Mass weighed(TestVolume *test, const char *preset) {
    const char *mark = strstr(preset, "%s");
    char *text = mark ? text_new("%.*s%s%s", (int)(mark - preset), preset, path, mark + 2)
                      : text_new("%s", preset);
    test_volume_open(test, text, DEVICE_BYTES);
    free(text);
    volume_weigh(&test->volume);
    return mass_measure(test->device, test->volume.voxels, test->volume.density_kg_m3);
}

/* Closes the volume. */
static float *cells_take(TestVolume *test) {
    float *cells = test_download(test->device, test->volume.density_kg_m3,
                                 sizeof(float) * (size_t)voxels_count(test->volume.voxels));
    test_volume_close(test);
    return cells;
}

static void a_cubes_mesh_fills_the_cells_that_a_box_does(void **state) {
    (void)state;
    file_put("v -1 -2 -3\nv 1 -2 -3\nv 1 2 -3\nv -1 2 -3\nv -1 -2 3\nv 1 -2 3\nv 1 2 3\nv -1 2 3\n"
             "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
#define POSE "'center_m': [30, -20, 10], 'rotation_deg': [20, 30, 40] } ] }"
    TestVolume test;
    weighed(&test, "{ 'size': 12, 'extent_m': 900, 'layers': [ { 'type': 'mesh', 'file': '%s', "
                   "'unit': 'km', 'scale': 0.1, " POSE);
    float *mesh = cells_take(&test);
    weighed(&test, "{ 'size': 12, 'extent_m': 900, 'layers': [ { 'type': 'box', "
                   "'size_m': [200, 400, 600], " POSE);
    float *box = cells_take(&test);
    for (int i = 0; i < 12 * 12 * 12; i++) {
        assert_between(mesh[i] - box[i], -5, 5);
    }
    free(mesh);
    free(box);
}

static void mass_and_centre_are_the_meshs_own(void **state) {
    (void)state;
    file_put("v 7 1 1\nv 9 1 1\nv 7 4 1\nv 7 1 5\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n");
    TestVolume test;
    Mass mass = weighed(&test, "{ 'size': 32, 'layers': [ { 'type': 'mesh', 'file': '%s' } ] }");
    assert_between(mass.mass_kg / (4 * 2500), 0.998, 1.002);
    assert_between(vec3d_length(vec3d_sub(mass.center_m, vec3d(7.5, 1.75, 2))), 0, 0.005);
    test_volume_close(&test);
    mass = weighed(&test,
                   "{ 'size': 12, 'layers': [ { 'type': 'mesh', 'file': '%s', 'mass_kg': 77 } ] }");
    assert_between(mass.mass_kg / 77, 1 - 1e-6, 1 + 1e-6);
    test_volume_close(&test);
}

/* A rough ball in a haze, with cells of 2 m. Returns its mass. */
static double ball_put(const char *directions, float *cells) {
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fprintf(file,
            "NRRD0004\ntype: float\ndimension: 3\nsizes: %d %d %d\nencoding: text\n"
            "space dimension: 3\nspace directions: %s\n\n",
            SIDE, SIDE, SIDE, directions);
    const Voxels voxels = {.cell_m = 2, .side = SIDE};
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const float out_m =
            vec3_length(voxels_place(voxels, i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE));
        cells[i] = floorf(2000 * saturate((13 - out_m) / 2) + 100 * hash_unit(hash1(5, i)));
        sum += 8 * (double)cells[i];
        fprintf(file, "%d\n", (int)cells[i]);
    }
    fclose(file);
    return sum;
}

#define GRID "'layers': [ { 'type': 'grid', 'file': '%s' }"

static void a_grid_keeps_its_mass_on_any_cells_and_its_samples_on_its_own(void **state) {
    (void)state;
    static float cells[SIDE * SIDE * SIDE];
    const double mass_kg = ball_put("(2,0,0) (0,2,0) (0,0,2)", cells);
    TestVolume test;
    weighed(&test, "{ 'size': 20, 'extent_m': 40, " GRID "] }");
    float *own = cells_take(&test);
    assert_memory_equal(own, cells, sizeof cells);
    free(own);
    assert_between(weighed(&test, "{ 'size': 9, " GRID "] }").mass_kg / mass_kg, 0.9999, 1.0001);
    test_volume_close(&test);
    assert_between(weighed(&test, "{ 'size': 47, " GRID "] }").mass_kg / mass_kg, 0.9999, 1.0001);
    test_volume_close(&test);
    ball_put("(0,0,-2) (1.2,1.6,0) (-1.6,1.2,0)", cells);
    assert_between(weighed(&test, "{ 'size': 40, " GRID "] }").mass_kg / mass_kg, 0.998, 1.002);
    test_volume_close(&test);
}

static void a_grids_surface_is_at_half_its_density_and_can_be_dug(void **state) {
    (void)state;
    static float cells[SIDE * SIDE * SIDE];
    const double mass_kg = ball_put("(2,0,0) (0,2,0) (0,0,2)", cells);
    TestVolume test;
    const Mass dug =
        weighed(&test, "{ 'size': 20, 'extent_m': 40, " GRID ", { 'type': 'box', 'op': "
                       "'dig', 'center_m': [0, 0, 50], 'size_m': [100, 100, 100] } ] }");
    assert_between(dug.mass_kg / mass_kg, 0.49, 0.51);
    Sculpture ball = sculptor_on_host(&test.volume.sculptor);
    ball.count = 1;
    for (int i = 0; i < 200; i++) {
        const Vec3 way = vec3_bearing((float)i, 0.0077f * (float)i);
        assert_between(sculpture_distance_m(&ball, vec3_scale(way, 12)), -0.3, 0.3);
        assert_between(sculpture_distance_m(&ball, vec3_scale(way, 4)), -8, -3);
        assert_between(sculpture_distance_m(&ball, vec3_scale(way, 19)), 3, 7);
    }
    test_volume_close(&test);
}

static int notices;

static void notice_count(const char *message) {
    assert_contains(message, "lower threshold_kg_m3");
    notices++;
}

static void a_grid_that_never_reaches_its_threshold_says_so(void **state) {
    (void)state;
    static float cells[SIDE * SIDE * SIDE];
    ball_put("(2,0,0) (0,2,0) (0,0,2)", cells);
    TestVolume test;
    notice_listen(notice_count);
    weighed(&test, "{ 'size': 8, 'layers': [ { 'type': 'grid', 'file': '%s', "
                   "'threshold_kg_m3': 3000, 'density_scale': 2 } ] }");
    test_volume_close(&test);
    assert_int_equal(notices, 0);
    weighed(&test, "{ 'size': 8, 'layers': [ { 'type': 'grid', 'file': '%s', "
                   "'threshold_kg_m3': 3000 } ] }");
    test_volume_close(&test);
    assert_int_equal(notices, 1);
    notice_listen(NULL);
}

int main(void) {
    close(mkstemp(path));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cubes_mesh_fills_the_cells_that_a_box_does),
        cmocka_unit_test(mass_and_centre_are_the_meshs_own),
        cmocka_unit_test(a_grid_keeps_its_mass_on_any_cells_and_its_samples_on_its_own),
        cmocka_unit_test(a_grids_surface_is_at_half_its_density_and_can_be_dug),
        cmocka_unit_test(a_grid_that_never_reaches_its_threshold_says_so)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    return failures;
}
