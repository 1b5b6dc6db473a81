/* The laws of droplets. */
#include "terrain/erosion/rain.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "terrain/maps/color_fixture.h"
#include "terrain/terrain_fixture.h"

static const Rain RAIN = {.droplets_a_cell = 1.3f,
                          .lifetime = 30,
                          .radius_m = 60,
                          .capacity_m = 4,
                          .rain_m = 0.01f,
                          .inertia = 0.3f,
                          .erosion = 0.2f,
                          .deposition = 0.2f,
                          .hardness = 0.3f};

typedef struct {
    Terrain before, after;
    RainTotals totals;
} Shower;

static Shower shower_on(Landform *landform, Edges edges, Rain rain) {
    Device *device = test_device_open(1 << 21);
    const Terrain terrain = test_landform(device, (Grid){70, 53, 30, 40, .edges = edges}, landform);
    Shower shower = {.before = test_terrain_fetch(device, &terrain)};
    rain_fall(device, &terrain, &rain, &shower.totals);
    shower.after = test_terrain_fetch(device, &terrain);
    test_device_close(device);
    return shower;
}

static void shower_free(Shower *shower) {
    test_terrain_free(&shower->before);
    test_terrain_free(&shower->after);
}

static void droplets_conserve_mass_counting_what_leaves(void **state) {
    (void)state;
    for (Edges edges = EDGES_OPEN; edges <= EDGES_WRAP; edges++) {
        Shower shower = shower_on(test_mountains, edges, RAIN);
        const double worn_m3 = test_volume(&shower.after, FIELD_WEAR);
        const double laid_m3 = test_volume(&shower.after, FIELD_DEPOSIT);
        const double gone_m3 =
            test_volume(&shower.before, FIELD_HEIGHT) - test_volume(&shower.after, FIELD_HEIGHT);
        assert_between(worn_m3 / (70 * 53 * 30 * 40), 1, 100);
        assert_between(shower.totals.lost_m3 / worn_m3, edges == EDGES_OPEN ? 0.01 : 0,
                       edges == EDGES_OPEN ? 1 : 0);
        assert_between((gone_m3 - shower.totals.lost_m3) / worn_m3, -1e-5, 1e-5);
        assert_between((worn_m3 - laid_m3 - gone_m3) / worn_m3, -1e-5, 1e-5);
        shower_free(&shower);
    }
}

/* Falls eastwards to a plain. */
static float scarp(float east_m, float north_m) {
    (void)north_m;
    return maxf(-0.6f * east_m, 0);
}

static void slopes_wear_and_the_plain_below_gains(void **state) {
    (void)state;
    Shower shower = shower_on(scarp, EDGES_CLOSED, RAIN);
    float *const *after = shower.after.fields;
    const int high = 26 * 70 + 8;
    const int foot = 26 * 70 + 37;
    assert_true(after[FIELD_HEIGHT][high] < shower.before.fields[FIELD_HEIGHT][high] - 0.5f);
    assert_true(after[FIELD_HEIGHT][foot] > 1 && after[FIELD_SEDIMENT][foot] > 1);
    assert_true(after[FIELD_WATER][foot] > after[FIELD_WATER][high] &&
                after[FIELD_WATER][high] > 0);
    assert_between(after[FIELD_HEIGHT][26 * 70 + 69] / after[FIELD_HEIGHT][foot], 0, 0.01);
    shower_free(&shower);
}

static void harder_rock_wears_less_and_the_hardest_not_at_all(void **state) {
    (void)state;
    double softer_m3 = INFINITY;
    for (int i = 0; i <= 2; i++) {
        Rain rain = RAIN;
        rain.hardness = (float)i / 2;
        Shower shower = shower_on(test_mountains, EDGES_OPEN, rain);
        const double worn_m3 = test_volume(&shower.after, FIELD_WEAR);
        assert_true(worn_m3 < 0.9 * softer_m3 && (worn_m3 == 0) == (i == 2));
        softer_m3 = worn_m3;
        shower_free(&shower);
    }
}

static void the_number_of_droplets_is_not_their_strength(void **state) {
    (void)state;
    Rain dense = RAIN;
    dense.droplets_a_cell *= 3;
    Shower few = shower_on(scarp, EDGES_OPEN, RAIN);
    Shower many = shower_on(scarp, EDGES_OPEN, dense);
    assert_between((double)many.totals.steps / (double)few.totals.steps, 2.7, 3.3);
    assert_between(test_volume(&many.after, FIELD_SEDIMENT) /
                       test_volume(&few.after, FIELD_SEDIMENT),
                   0.85, 1.15);
    shower_free(&few);
    shower_free(&many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(droplets_conserve_mass_counting_what_leaves),
        cmocka_unit_test(slopes_wear_and_the_plain_below_gains),
        cmocka_unit_test(harder_rock_wears_less_and_the_hardest_not_at_all),
        cmocka_unit_test(the_number_of_droplets_is_not_their_strength),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
