/* Masks and groups, tried with the terrain's layers. */
#include "base/array.h"
#include "base/test.h"
#include "terrain/catalog.h"
#include "terrain/terrain_fixture.h"

#include <stdio.h>

enum { CELLS = 40 * 40 };

#define HILLS "{'id': 'hills', 'type': 'noise'}"
#define SILT "{'id': 'silt', 'type': 'droplet', 'droplets': 500}"
#define SCREE "{'id': 'scree', 'type': 'thermal', 'angle_deg': 8}"

static Terrain stack_of(const char *layers) {
    return test_terrain_build("{'size': 40, 'base_size': 20, 'masks': {'a': {'noise': 'perlin'},"
                              "'b': {'noise': 'perlin'}}, 'layers': [%s]}",
                              layers);
}

/* The mask on what `layers` made, as heights from 0 to 1. */
static Terrain weights_of(const char *layers, const char *mask) {
    char text[1024];
    snprintf(text, sizeof text,
             "%s, {'type': 'constant'}, {'type': 'constant', 'height_m': 1, 'mask': %s}", layers,
             mask);
    return stack_of(text);
}

static void terrains_free(Terrain *terrains, int count) {
    for (int i = 0; i < count; i++) {
        test_terrain_free(&terrains[i]);
    }
}

static float height_at(const Terrain *terrain, int cell) {
    return terrain->fields[FIELD_HEIGHT][cell];
}

static void masks_combine_as_chances_do(void **state) {
    (void)state;
    Terrain of[] = {
        weights_of(HILLS, "'a'"),
        weights_of(HILLS, "'b'"),
        weights_of(HILLS, "['a', {'mask': 'b', 'invert': true, 'strength': 0.5}]"),
        weights_of(HILLS, "{'any': ['a', 'b']}"),
        weights_of(HILLS, "{'all': ['a', {'any': ['b', {'any': []}]}, []], 'invert': true}"),
        weights_of(HILLS, "{'mask': 'a', 'from': 0.4, 'to': 0.6}"),
    };
    assert_between(test_greatest_change(&of[0], &of[1]), 0.3, 1);
    for (int i = 0; i < CELLS; i++) {
        const float a = height_at(&of[0], i);
        const float b = height_at(&of[1], i);
        const float wanted[] = {
            a, b, a * (1 - b) / 2, a + b - a * b, 1 - a * b, a >= 0.4f && a <= 0.6f ? 1.0f : 0.0f};
        assert_between(a, 0, 1);
        for (int mask = 0; mask < COUNT_OF(of); mask++) {
            assert_between(height_at(&of[mask], i) - wanted[mask], -1e-6, 1e-6);
        }
    }
    terrains_free(of, COUNT_OF(of));
}

static void named_noise_is_the_same_in_every_layer_and_other_noise_is_not(void **state) {
    (void)state;
#define RAISED(id, mask) "{'id': '" id "', 'type': 'constant', 'height_m': 1, 'mask': " mask "}"
    Terrain of[] = {stack_of(RAISED("one", "'a'")), stack_of(RAISED("two", "['a']")),
                    stack_of(RAISED("one", "{'noise': 'perlin'}")),
                    stack_of(RAISED("two", "{'noise': 'perlin'}"))};
    assert_between(test_greatest_change(&of[0], &of[1]), 0, 0);
    assert_between(test_greatest_change(&of[2], &of[3]), 0.3, 1);
    terrains_free(of, COUNT_OF(of));
}

static void a_mask_sees_an_earlier_layers_height_and_change(void **state) {
    (void)state;
#define BOTH HILLS ", {'id': 'all', 'type': 'group', 'layers': [" SILT "," SCREE "]}"
    Terrain of[] = {stack_of(HILLS),
                    stack_of(HILLS "," SILT),
                    stack_of(BOTH),
                    weights_of(BOTH, "{'layer': 'silt', 'from': 750}"),
                    weights_of(BOTH, "{'layer': 'scree', 'of': 'change', 'to': -1}"),
                    weights_of(BOTH, "{'layer': 'all', 'of': 'change', 'from': 1}")};
    for (int i = 0; i < CELLS; i++) {
        assert_true(height_at(&of[3], i) == (height_at(&of[1], i) >= 750));
        assert_true(height_at(&of[4], i) == (height_at(&of[2], i) - height_at(&of[1], i) <= -1));
        assert_true(height_at(&of[5], i) == (height_at(&of[2], i) - height_at(&of[0], i) >= 1));
    }
    assert_true(test_volume(&of[4], FIELD_HEIGHT) > 0 && test_volume(&of[5], FIELD_HEIGHT) > 0);
    terrains_free(of, COUNT_OF(of));
}

static void a_group_blends_as_one_in_every_field(void **state) {
    (void)state;
    Terrain of[] = {
        stack_of(HILLS "," SILT), stack_of(HILLS "," SILT "," SCREE ", {'type': 'warp'}"),
        stack_of(HILLS "," SILT ", {'type': 'group', 'opacity': 0.5, 'layers': [{'type': 'group',"
                       "'opacity': 0.5, 'layers': [" SCREE ", {'type': 'warp'}]}]}")};
    for (int f = 0; f < FIELD_COUNT; f++) {
        for (int i = 0; i < CELLS; i++) {
            assert_between(of[2].fields[f][i] - mix(of[0].fields[f][i], of[1].fields[f][i], 0.25f),
                           -0.01, 0.01);
        }
    }
    terrains_free(of, COUNT_OF(of));
}

static void a_group_from_level_ground_brings_its_history_where_it_wins(void **state) {
    (void)state;
#define OTHER "{'id': 'other', 'type': 'noise'}," SCREE
    Terrain of[] = {stack_of(HILLS "," SILT), stack_of(OTHER),
                    stack_of(HILLS "," SILT ", {'type': 'group', 'start': 'level', 'blend': 'max',"
                                   "'layers': [" OTHER "]}")};
    for (int i = 0; i < CELLS; i++) {
        const Terrain *winner = &of[height_at(&of[1], i) >= height_at(&of[0], i)];
        for (int f = 0; f < FIELD_COUNT; f++) {
            assert_true(of[2].fields[f][i] == winner->fields[f][i]);
        }
    }
    terrains_free(of, COUNT_OF(of));
}

/* A layer that changed a field which the stack took to be safe would leak through its mask. */
static void an_empty_mask_hides_all_that_any_layer_does(void **state) {
    (void)state;
#define TINY "{'size': 16, 'base_size': 8, 'layers': [" HILLS "%s, %s]}"
    static const char *const pasts[] = {"", "," SILT};
    for (int past = 0; past < COUNT_OF(pasts); past++) {
        Terrain before = test_terrain_build(TINY, pasts[past], "{'type': 'group'}");
        for (const LayerType *const *type = TERRAIN_CATALOG.layers; *type; type++) {
            if ((*type)->files[0].key && !(*type)->files[0].optional) {
                continue;
            }
            char text[1024];
            snprintf(text, sizeof text, "{'mask': {'any': []}, %s",
                     strchr((*type)->example, '{') + 1);
            Terrain after = test_terrain_build(TINY, pasts[past], text);
            for (int i = 0; i < FIELD_COUNT * 16 * 16; i++) {
                if (after.fields[i % FIELD_COUNT][i / FIELD_COUNT] !=
                    before.fields[i % FIELD_COUNT][i / FIELD_COUNT]) {
                    fail_msg("%s changes %s", (*type)->name, FIELD_CHANNELS[i % FIELD_COUNT]);
                }
            }
            test_terrain_free(&after);
        }
        test_terrain_free(&before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_combine_as_chances_do),
        cmocka_unit_test(named_noise_is_the_same_in_every_layer_and_other_noise_is_not),
        cmocka_unit_test(a_mask_sees_an_earlier_layers_height_and_change),
        cmocka_unit_test(a_group_blends_as_one_in_every_field),
        cmocka_unit_test(a_group_from_level_ground_brings_its_history_where_it_wins),
        cmocka_unit_test(an_empty_mask_hides_all_that_any_layer_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
