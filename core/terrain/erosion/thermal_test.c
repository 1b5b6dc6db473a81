/* The laws of rockfall and scree. */
#include "base/test.h"
#include "terrain/terrain_fixture.h"

static Terrain crags(const char *edges, const char *thermal) {
    return test_terrain_build(
        "{'size': [61, 40], 'extent_m': [610, 600], 'base_size': 0, 'edges': '%s', 'layers': ["
        "{'type': 'noise', 'feature_m': 150, 'height_m': 300}, {'type': 'thermal', %s}]}",
        edges, thermal);
}

static void talus_conserves_mass(void **state) {
    (void)state;
    static const char *const edges[] = {"open", "closed", "wrap"};
    for (int i = 0; i < 3; i++) {
        Terrain before = crags(edges[i], "'enabled': false");
        Terrain after = crags(edges[i], "'steps': 41");
        const double moved_m3 = test_volume(&after, FIELD_WEAR);
        assert_between(test_greatest_change(&before, &after), 10, 200);
        assert_between((test_volume(&after, FIELD_HEIGHT) - test_volume(&before, FIELD_HEIGHT)) /
                           moved_m3,
                       -1e-6, 1e-6);
        assert_between(test_volume(&after, FIELD_DEPOSIT) / moved_m3, 1 - 1e-6, 1 + 1e-6);
        for (int cell = 0; cell < grid_cells(after.grid); cell++) {
            const float bedrock_m =
                after.fields[FIELD_HEIGHT][cell] - after.fields[FIELD_SEDIMENT][cell];
            assert_true(bedrock_m <= before.fields[FIELD_HEIGHT][cell] + 1e-3f);
        }
        test_terrain_free(&before);
        test_terrain_free(&after);
    }
}

static void rock_and_scree_come_to_rest_at_their_angles(void **state) {
    (void)state;
    Terrain rested = crags("open", "'steps': 1500, 'angle_deg': 45, 'repose_deg': 30");
    const float *z = rested.fields[FIELD_HEIGHT];
    double rock = 0;
    double scree = 0;
    for (int i = 0; i < 61 * 40; i++) {
        if (i % 61 > 0) {
            const double slope = fabs((double)(z[i] - z[i - 1])) / 10;
            const bool loose = rested.fields[FIELD_SEDIMENT][z[i] > z[i - 1] ? i : i - 1] > 0.5f;
            rock = fmax(rock, slope);
            scree = fmax(scree, loose ? slope : 0);
        }
    }
    assert_between(rock, 0.99, 1.01);
    assert_between(scree, 0.57, 0.59);
    test_terrain_free(&rested);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(talus_conserves_mass),
        cmocka_unit_test(rock_and_scree_come_to_rest_at_their_angles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
