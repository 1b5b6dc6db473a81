/* The stack, tried with the terrain's layers: blends, masks and the pyramid. */
#include "terrain/catalog.h"

#include "base/array.h"
#include "base/test.h"
#include "terrain/terrain_fixture.h"

#define HILLS "{'id': 'hills', 'type': 'noise'}"
#define ERODED                                                                                     \
    HILLS ", {'type': 'normalize'}, {'type': 'stream_power'}, {'type': 'droplet', 'droplets': "    \
          "2000}, {'type': 'thermal'}"

static Terrain stack_of(const char *layers) {
    return test_terrain_build("{'size': 40, 'base_size': 20, 'layers': [%s]}", layers);
}

static bool has_required(const Param *table) {
    return table->name && (table->required || has_required(table + 1));
}

static bool needs_a_file(const LayerType *type) {
    return type->files[0].key && !type->files[0].optional;
}

/* On level ground, on hills, and on the smallest grids; the fixture refuses NaN. */
static void every_layer_works_with_only_its_type(void **state) {
    (void)state;
    static const char *const sizes[] = {"1", "[2, 3]", "[19, 4]"};
    for (const LayerType *const *type = TERRAIN_CATALOG.layers; *type; type++) {
        const bool needs_more = needs_a_file(*type) || has_required((*type)->params);
        for (int trial = 0; trial < 2 * COUNT_OF(sizes) && !needs_more; trial++) {
            Terrain terrain = test_terrain_build(
                "{'size': %s, 'base_size': %d, 'layers': [%s{'type': '%s'}]}", sizes[trial / 2],
                trial % 2 * 5, trial % 3 ? HILLS "," : "", (*type)->name);
            assert_int_equal(terrain.has_history, (*type)->simulates);
            test_terrain_free(&terrain);
        }
    }
}

/* Those that read a file are tried from end to end. */
static void every_example_in_the_manual_changes_the_ground(void **state) {
    (void)state;
    Terrain hills = stack_of(HILLS);
    for (const LayerType *const *type = TERRAIN_CATALOG.layers; *type; type++) {
        assert_contains((*type)->example, (*type)->name);
        if (!needs_a_file(*type)) {
            Terrain changed = test_terrain_build(
                "{'size': 40, 'base_size': 20, 'layers': [" HILLS ", %s]}", (*type)->example);
            if (test_greatest_change(&hills, &changed) + test_volume(&changed, FIELD_SNOW) < 0.5) {
                fail_msg("the example of %s does nothing", (*type)->name);
            }
            test_terrain_free(&changed);
        }
    }
    test_terrain_free(&hills);
}

/* Counts stop at 20, since more would only take longer. The fixture refuses what is not finite. */
static void every_number_may_be_at_either_end_of_its_range(void **state) {
    (void)state;
    for (const LayerType *const *type = TERRAIN_CATALOG.layers; *type; type++) {
        const bool alone = !needs_a_file(*type) && !has_required((*type)->params);
        for (const Param *param = (*type)->params; alone && param->name; param++) {
            for (int high = 0; high < 2 && param->type <= PARAM_INT; high++) {
                const double most = param->type == PARAM_INT ? fmin(param->high, 20) : param->high;
                Terrain terrain;
                Error error;
                if (test_terrain_try(&terrain, &error,
                                     "{'size': [9, 7], 'base_size': 6, 'layers': [" HILLS
                                     ", {'type': '%s', '%s': %.17g}]}",
                                     (*type)->name, param->name, high ? most : param->low)) {
                    test_terrain_free(&terrain);
                } else {
                    assert_contains(error.message, param->name);
                }
            }
        }
    }
}

static void each_blend_does_its_arithmetic(void **state) {
    (void)state;
#define OTHER "{'id': 'other', 'type': 'noise'"
    static const char *const blends[] = {"replace", "add", "subtract", "multiply", "max", "min"};
    Terrain under = stack_of(HILLS);
    Terrain over = stack_of(OTHER "}");
    for (int blend = 0; blend < COUNT_OF(blends); blend++) {
        Terrain joined = test_terrain_build("{'size': 40, 'base_size': 20, 'layers': [" HILLS
                                            "," OTHER ", 'blend': '%s', 'opacity': 0.25}]}",
                                            blends[blend]);
        for (int i = 0; i < 40 * 40; i++) {
            const double a = (double)under.fields[FIELD_HEIGHT][i];
            const double b = (double)over.fields[FIELD_HEIGHT][i];
            const double whole[] = {b, a + b, a - b, a * b, fmax(a, b), fmin(a, b)};
            assert_between((double)joined.fields[FIELD_HEIGHT][i] /
                               (0.75 * a + 0.25 * whole[blend]),
                           0.99999, 1.00001);
        }
        test_terrain_free(&joined);
    }
    test_terrain_free(&under);
    test_terrain_free(&over);
}

static void masks_fade_invert_and_multiply(void **state) {
    (void)state;
    Terrain hills = stack_of(HILLS);
    Terrain masked = stack_of(HILLS ", {'type': 'normalize', 'min_m': 0, 'max_m': 0, 'mask': ["
                                    "{'map': 'height', 'from': 700, 'fade': 100},"
                                    "{'map': 'height', 'from': 900, 'invert': true}]}");
    int fading = 0;
    for (int i = 0; i < 40 * 40; i++) {
        const float was_m = hills.fields[FIELD_HEIGHT][i];
        const float weight = was_m >= 900 ? 0 : smoothstep(600, 700, was_m);
        assert_between(masked.fields[FIELD_HEIGHT][i] - was_m * (1 - weight), -0.01, 0.01);
        fading += weight > 0 && weight < 1;
    }
    assert_true(fading > 50);
    test_terrain_free(&hills);
    test_terrain_free(&masked);
}

static void a_masked_simulation_leaves_the_rest_untouched(void **state) {
    (void)state;
    Terrain hills = stack_of(HILLS);
    Terrain eroded =
        stack_of(HILLS ", {'type': 'stream_power', 'mask': {'map': 'height', 'from': 750}}");
    for (int i = 0; i < 40 * 40; i++) {
        const float was_m = hills.fields[FIELD_HEIGHT][i];
        assert_true(was_m >= 750 ||
                    (eroded.fields[FIELD_HEIGHT][i] == was_m && eroded.fields[FIELD_WEAR][i] == 0));
    }
    assert_between(test_greatest_change(&hills, &eroded), 5, 500);
    test_terrain_free(&hills);
    test_terrain_free(&eroded);
}

static void a_layers_randomness_follows_its_id_and_not_its_place(void **state) {
    (void)state;
    Terrain alone = stack_of(HILLS);
    Terrain second = stack_of("{'type': 'noise', 'height_m': 0}," HILLS);
    Terrain renamed = stack_of("{'type': 'noise'}");
    assert_between(test_greatest_change(&alone, &second), 0, 0);
    assert_between(test_greatest_change(&alone, &renamed), 100, 2000);
    test_terrain_free(&alone);
    test_terrain_free(&second);
    test_terrain_free(&renamed);
}

static void erosion_of_no_strength_changes_no_bit(void **state) {
    (void)state;
    Terrain hills = stack_of(HILLS);
    Terrain eroded =
        stack_of(HILLS ", {'type': 'stream_power', 'duration_yr': 0},"
                       "{'type': 'droplet', 'capacity_m': 0}, {'type': 'thermal', 'rate': 0}");
    assert_between(test_greatest_change(&hills, &eroded), 0, 0);
    test_terrain_free(&hills);
    test_terrain_free(&eroded);
}

static void sediment_stretches_with_the_heights_and_goes_when_they_are_replaced(void **state) {
    (void)state;
#define SILTED HILLS ", {'type': 'droplet', 'droplets': 500}"
    Terrain tall = stack_of(SILTED ", {'type': 'normalize', 'max_m': 1000}");
    Terrain low = stack_of(SILTED ", {'type': 'normalize', 'max_m': 10}");
    Terrain fresh = stack_of(SILTED ", {'type': 'noise', 'blend': 'replace'}");
    assert_between(test_volume(&tall, FIELD_SEDIMENT) / test_volume(&low, FIELD_SEDIMENT), 99.9,
                   100.1);
    assert_true(!fresh.has_history && test_volume(&fresh, FIELD_SEDIMENT) == 0);
    test_terrain_free(&tall);
    test_terrain_free(&low);
    test_terrain_free(&fresh);
}

/* The root mean square of the difference, after averaging the finer one down. */
static double drift_m(const Terrain *coarse, const Terrain *fine) {
    const int side = coarse->grid.width;
    const int ratio = fine->grid.width / side;
    double squares = 0;
    for (int i = 0; i < side * side; i++) {
        double mean_m = 0;
        for (int j = 0; j < ratio * ratio; j++) {
            const int cell =
                (i / side * ratio + j / ratio) * side * ratio + i % side * ratio + j % ratio;
            mean_m += (double)fine->fields[FIELD_HEIGHT][cell] / (ratio * ratio);
        }
        squares += pow(mean_m - (double)coarse->fields[FIELD_HEIGHT][i], 2);
    }
    return sqrt(squares) / side;
}

static void every_size_is_the_same_mountain(void **state) {
    (void)state;
#define SIZED "{'size': %d, 'base_size': 64, 'layers': [" ERODED "]}"
    Terrain half = test_terrain_build(SIZED, 32);
    Terrain base = test_terrain_build(SIZED, 64);
    Terrain triple = test_terrain_build(SIZED, 192);
    assert_between(drift_m(&half, &base), 0, 1e-3);
    assert_between(drift_m(&base, &triple), 0.1, 15); /* 1% of the relief */
    test_terrain_free(&half);
    test_terrain_free(&base);
    test_terrain_free(&triple);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_works_with_only_its_type),
        cmocka_unit_test(every_example_in_the_manual_changes_the_ground),
        cmocka_unit_test(every_number_may_be_at_either_end_of_its_range),
        cmocka_unit_test(each_blend_does_its_arithmetic),
        cmocka_unit_test(masks_fade_invert_and_multiply),
        cmocka_unit_test(a_masked_simulation_leaves_the_rest_untouched),
        cmocka_unit_test(a_layers_randomness_follows_its_id_and_not_its_place),
        cmocka_unit_test(erosion_of_no_strength_changes_no_bit),
        cmocka_unit_test(sediment_stretches_with_the_heights_and_goes_when_they_are_replaced),
        cmocka_unit_test(every_size_is_the_same_mountain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
