/* What every kind of noise promises. */
#include "base/test.h"
#include "terrain/layers/fractal.h"
#include "terrain/layers/lattice.h"
#include "terrain/terrain_fixture.h"

enum { SIDE = 96, CELLS = SIDE * SIDE };

static Terrain noise_of(const char *kind, int side, const char *edges, const char *keys) {
    return test_terrain_build("{'size': %d, 'base_size': 0, 'edges': '%s', 'layers': [{'type': "
                              "'noise', 'noise': '%s', %s}]}",
                              side, edges, kind, keys);
}

/* Every third sample of the finer grid lies on a sample of the coarser. */
static void each_kind_is_a_function_of_the_place(void **state) {
    (void)state;
    for (const char *const *kind = NOISE_KINDS; *kind; kind++) {
        Terrain coarse = noise_of(*kind, SIDE, "open", "'octaves': 3");
        Terrain fine = noise_of(*kind, 3 * SIDE, "open", "'octaves': 3");
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                const float there_m = fine.fields[FIELD_HEIGHT][(3 * y + 1) * 3 * SIDE + 3 * x + 1];
                assert_between(coarse.fields[FIELD_HEIGHT][y * SIDE + x] - there_m, -0.05, 0.05);
            }
        }
        test_terrain_free(&coarse);
        test_terrain_free(&fine);
    }
}

static void each_kind_fills_its_height_and_stays_mostly_within_it(void **state) {
    (void)state;
    for (const char *const *kind = NOISE_KINDS; *kind; kind++) {
        Terrain hills = noise_of(*kind, SIDE, "open", "'feature_m': 700, 'height_m': 100");
        int outside = 0;
        int low = 0;
        int high = 0;
        for (int i = 0; i < CELLS; i++) {
            const float height_m = hills.fields[FIELD_HEIGHT][i];
            outside += height_m < 0 || height_m > 100;
            low += height_m < 30;
            high += height_m > 70;
        }
        assert_between(outside, 0, 0.02 * CELLS);
        assert_between(mini(low, high), 0.005 * CELLS, CELLS);
        test_terrain_free(&hills);
    }
}

static uint32_t hash_at(const Lattice *lattice, float east_m, float north_m) {
    const LatticePoint point = lattice_locate(lattice, east_m, north_m, 1).point;
    return lattice_hash(lattice, lattice_next_v(lattice, lattice_next_u(lattice, point)));
}

static void a_wrapping_lattice_repeats_with_the_map_and_no_sooner(void **state) {
    (void)state;
    const Grid grid = {
        .width = 80, .height = 30, .cell_x_m = 10, .cell_y_m = 15, .edges = EDGES_WRAP};
    int slanting = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        const float spacing_m = 20 + 30 * (float)seed;
        const Lattice lattice = lattice_over(grid, (LatticeShape)(seed % 2), spacing_m, seed);
        const uint32_t here = hash_at(&lattice, 31, -77);
        assert_int_equal(hash_at(&lattice, 31 + 800, -77), here);
        assert_int_equal(hash_at(&lattice, 31 - 1600, -77 + 450), here);
        assert_true(spacing_m > 150 || hash_at(&lattice, 31 + 400, -77) != here);
        slanting += lattice.v_by_east != 0 && lattice.u_by_east != 0;
    }
    assert_between(slanting, 5, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_a_function_of_the_place),
        cmocka_unit_test(each_kind_fills_its_height_and_stays_mostly_within_it),
        cmocka_unit_test(a_wrapping_lattice_repeats_with_the_map_and_no_sooner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
