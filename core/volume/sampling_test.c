/* The mass that cells hold, against solids whose volumes are known. */
#include "volume/sampling.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "volume/volume_fixture.h"

#include <stdlib.h>

enum { BYTES = 32 << 20 };

/* With cells of a metre. */
static void grid_open(TestVolume *test, int side, const char *layers) {
    char *text = text_new("{'size': %d, 'extent_m': %d, 'layers': [%s]}", side, side, layers);
    test_volume_open(test, text, BYTES);
    free(text);
    volume_weigh(&test->volume);
}

static float *cells_of(const TestVolume *test) {
    return test_download(test->device, test->volume.density_kg_m3,
                         (size_t)voxels_count(test->volume.voxels) * sizeof(float));
}

static double mass_of(int side, const char *layers) {
    TestVolume test;
    grid_open(&test, side, layers);
    float *cells = cells_of(&test);
    double mass = 0;
    for (int i = 0; i < side * side * side; i++) {
        assert_between(cells[i], 0, 1e21);
        mass += (double)cells[i];
    }
    free(cells);
    test_volume_close(&test);
    return mass;
}

static double ball_m3(double radius_m) {
    return 4 * PRECISE_PI / 3 * radius_m * radius_m * radius_m;
}

#define assert_mass(side, layers, mass, within)                                                    \
    assert_between(mass_of(side, layers) / (mass), 1 - (within), 1 + (within))

static void a_sphere_of_32_cells_has_its_mass_to_a_part_in_20000(void **state) {
    (void)state;
    assert_mass(68, "{'type': 'sphere', 'radius_m': 32, 'center_m': [0.3, -0.17, 0.45]}",
                2500 * ball_m3(32), 5e-5);
}

static void each_form_has_its_volume(void **state) {
    (void)state;
    assert_mass(
        24, "{'type': 'sphere', 'radii_m': [11, 6, 4], 'rotation_deg': [20, 30, 40], 'mass_kg': 7}",
        7, 2e-3);
    assert_mass(16, "{'type': 'box', 'size_m': [9.3, 6.5, 4.2], 'center_m': [0.2, 0.1, 0.3]}",
                2500 * 9.3 * 6.5 * 4.2, 1e-3);
    assert_mass(16, "{'type': 'box', 'size_m': [9, 6, 4], 'rotation_deg': [20, 30, 40]}",
                2500 * 216, 1e-3);
    assert_mass(16, "{'type': 'box', 'size_m': [10, 8, 6], 'round_m': 2}",
                2500 * (48 + 4 * (24 + 12 + 8) + 4 * PRECISE_PI * 12 + ball_m3(2)), 1e-3);
    assert_mass(20, "{'type': 'capsule', 'from_m': [-3, -2, -6], 'to_m': [1, 1, 6], 'radius_m': 3}",
                2500 * (9 * PRECISE_PI * 13 + ball_m3(3)), 1e-3);
    assert_mass(20,
                "{'type': 'slab', 'a_m': [-6, -3, -4], 'b_m': [6, -3, -4], 'c_m': [1, 3, 4], "
                "'thickness_m': 2}",
                2500 * 120, 2e-3);
}

static void what_is_thinner_than_a_cell_still_weighs(void **state) {
    (void)state;
    assert_mass(12, "{'type': 'box', 'size_m': [8, 8, 0.2], 'center_m': [0, 0, 0.23]}", 2500 * 12.8,
                0.01);
    assert_mass(12, "{'type': 'box', 'size_m': [6, 6, 0.1], 'rotation_deg': [25, 15, 0]}",
                2500 * 3.6, 0.03);
    assert_mass(8, "{'type': 'box', 'size_m': [4, 4, 0.02], 'center_m': [0, 0, 0.263]}",
                2500 * 0.32, 0.05);
    assert_mass(12,
                "{'type': 'capsule', 'from_m': [-2, -1, -4], 'to_m': [2, 0, 4], 'radius_m': 0.2}",
                2500 * (0.04 * PRECISE_PI * 9 + ball_m3(0.2)), 0.03);
    assert_mass(8, "{'type': 'sphere', 'radius_m': 0.2, 'center_m': [0.3, 0.25, 0.22]}",
                2500 * ball_m3(0.2), 0.03);
}

#define MANTLE "{'type': 'sphere', 'radius_m': 12, 'density_kg_m3': 1}, "

static void a_later_build_replaces_matter_up_to_its_true_boundary(void **state) {
    (void)state;
    assert_mass(28, MANTLE "{'type': 'sphere', 'radius_m': 6.3, 'density_kg_m3': 101}",
                ball_m3(12) + 100 * ball_m3(6.3), 3e-4);
    assert_mass(28, MANTLE "{'type': 'sphere', 'radius_m': 9.4, 'density_kg_m3': 0}",
                ball_m3(12) - ball_m3(9.4), 3e-4);
    assert_mass(28, MANTLE "{'type': 'sphere', 'radius_m': 9.4, 'op': 'dig'}",
                ball_m3(12) - ball_m3(9.4), 3e-4);
    assert_mass(28, MANTLE "{'type': 'sphere', 'radius_m': 11.6, 'density_kg_m3': 0}",
                ball_m3(12) - ball_m3(11.6), 0.01);
    /* Two balls of radius 6, each through the other's middle, share 5/16 of their volume. */
    assert_mass(24,
                "{'type': 'sphere', 'radius_m': 6, 'center_m': [-3, 0, 0], 'density_kg_m3': 10}, "
                "{'type': 'sphere', 'radius_m': 6, 'center_m': [3, 0, 0], 'density_kg_m3': 1}",
                ball_m3(6) * (1 + 10 * 11 / 16.0), 1e-3);
}

static void a_rough_world_with_a_sea_weighs_the_same_on_a_finer_grid(void **state) {
    (void)state;
    const char *world =
        "{'type': 'sphere', 'radius_m': %d}, {'type': 'noise', 'octaves': 3}, {'type': 'biomes'}";
    char *coarse = text_new(world, 6);
    char *fine = text_new(world, 18);
    assert_mass(16, coarse, mass_of(48, fine) / 27, 2e-3);
    free(coarse);
    free(fine);
}

static void a_cell_holds_the_share_of_it_that_a_face_cuts_off(void **state) {
    (void)state;
    TestVolume test;
    grid_open(
        &test, 8,
        "{'type': 'box', 'size_m': [40, 40, 20.6], 'center_m': [0, 0, -10], 'density_kg_m3': 10}");
    float *cells = cells_of(&test);
    assert_between(cells[voxels_index(test.volume.voxels, 2, 5, 3)], 10, 10);
    assert_between(cells[voxels_index(test.volume.voxels, 2, 5, 4)], 2.9999, 3.0001);
    assert_between(cells[voxels_index(test.volume.voxels, 2, 5, 5)], 0, 0);
    free(cells);
    test_volume_close(&test);
}

static void no_layers_weigh_nothing(void **state) {
    (void)state;
    assert_true(mass_of(8, "") == 0);
    assert_true(
        mass_of(8, "{'type': 'sphere', 'op': 'dig'}, {'type': 'noise'}, {'type': 'caves'}") == 0);
}

static void edits_resample_to_the_bytes_of_the_whole(void **state) {
    (void)state;
    TestVolume test;
    grid_open(&test, 21,
              "{'type': 'sphere', 'radius_m': 7}, {'type': 'noise', 'height_m': 2, 'octaves': 2}");
    Volume *volume = &test.volume;
    const size_t bytes = (size_t)voxels_count(volume->voxels) * sizeof(float);
    float *before = cells_of(&test);
    for (int k = 0; k < 6; k++) {
        Piece piece = piece_of(&(Stuff){.op = k & 1 ? OP_DIG : OP_BUILD,
                                        .density_kg_m3 = 9000,
                                        .smooth_m = 0.3f * (float)(k % 3)});
        piece.form = k < 3 ? FORM_BOX : FORM_ELLIPSOID;
        piece.size_m = vec3(3, 1.2f, 1.5f);
        const Axes axes = axes_turned((float)k);
        piece = piece_placed(piece, vec3_scale(vec3_bearing(0.7f * (float)k, 0.2f), 7), &axes);
        sculptor_add(&volume->sculptor, piece);
        const Sculpture sculpture = sculptor_on_device(&volume->sculptor);
        sculpture_sample(test.device, &sculpture, volume->voxels,
                         cuboid_grown(piece.bounds, 2 * piece.smooth_m + 0.01f),
                         volume->density_kg_m3);
    }
    float *edited = cells_of(&test);
    volume_weigh(volume);
    float *whole = cells_of(&test);
    assert_memory_not_equal(edited, before, bytes);
    assert_memory_equal(edited, whole, bytes);
    free(before);
    free(edited);
    free(whole);
    test_volume_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_of_32_cells_has_its_mass_to_a_part_in_20000),
        cmocka_unit_test(each_form_has_its_volume),
        cmocka_unit_test(what_is_thinner_than_a_cell_still_weighs),
        cmocka_unit_test(a_later_build_replaces_matter_up_to_its_true_boundary),
        cmocka_unit_test(a_rough_world_with_a_sea_weighs_the_same_on_a_finer_grid),
        cmocka_unit_test(a_cell_holds_the_share_of_it_that_a_face_cuts_off),
        cmocka_unit_test(no_layers_weigh_nothing),
        cmocka_unit_test(edits_resample_to_the_bytes_of_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
