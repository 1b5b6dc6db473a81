/* Every layer and every preset, at every level. The device checks each launch against its twin. */
#include "planet/catalog.h"

#include "base/test.h"
#include "math/hash.h"
#include "planet/state_fixture.h"

#include <stdlib.h>

#define HILLS "{'type': 'noise', 'id': 'hills', 'finest_m': 20000}"

/* An odd side, so that a panel's sites fall into other packs when it is alone. */
enum { SIDE = 3, PANEL = SIDE * SIDE, LEVELS = TILE_DEEPEST_LEVEL + 1 };

static void panels_list(Panel *panels) {
    for (int level = 0; level < LEVELS; level++) {
        const double cells = level_cells(level);
        panels[level] =
            (Panel){floor(0x1p-32 * hash1(1, level) * (cells - SIDE)),
                    floor(0x1p-32 * hash1(2, level) * (cells - SIDE)), cells, level % CUBE_FACES};
    }
}

static SiteState *levels_sample(const TestPlanet *test, const char *what) {
    Panel panels[LEVELS];
    panels_list(panels);
    return test_panel_states(test, panels, LEVELS, SIDE, what);
}

/* Frees the planet. */
static void levels_check(TestPlanet *test, const char *what) {
    Panel panels[LEVELS];
    panels_list(panels);
    SiteState *together = levels_sample(test, what);
    for (int level = 0; level < LEVELS; level++) {
        SiteState *alone = test_panel_states(test, &panels[level], 1, SIDE, what);
        for (int i = 0; i < PANEL; i++) {
            if (!site_states_equal(&alone[i], &together[level * PANEL + i])) {
                fail_msg("%s at level %d depends on its batch", what, level);
            }
        }
        free(alone);
    }
    free(together);
    test_planet_free(test);
}

static void every_preset_is_the_same_in_a_batch_and_alone(void **state) {
    (void)state;
    for (int p = 0; test_planet_preset(p); p++) {
        levels_check(test_planet_builtin(test_planet_preset(p)), test_planet_preset(p));
    }
    assert_non_null(test_planet_preset(1));
}

static void every_layer_works_alone_on_any_body(void **state) {
    (void)state;
    for (const LayerType *const *type = PLANET_CATALOG.layers; *type; type++) {
        for (int b = 0; b < TEST_BODIES && !test_layer_needs_file(*type); b++) {
            levels_check(test_planet_new("{'kind': 'planet', %s, 'layers': [{'type': '%s'%s}]}",
                                         TEST_BODY_KEYS[b], (*type)->name,
                                         test_layer_economy(*type, "")),
                         (*type)->name);
        }
    }
}

static bool states_differ(const SiteState *a, const SiteState *b, int count) {
    for (int i = 0; i < count; i++) {
        if (!site_states_equal(&a[i], &b[i])) {
            return true;
        }
    }
    return false;
}

static void every_example_in_the_manual_changes_some_body(void **state) {
    (void)state;
    const Layout map = {.kind = LAYOUT_EQUIRECT, .width = 32, .height = 16, .blur_m = 0.05};
    SiteState *hills[TEST_BODIES];
    for (int b = 0; b < TEST_BODIES; b++) {
        TestPlanet *test =
            test_planet_new("{'kind': 'planet', %s, 'layers': [" HILLS "]}", TEST_BODY_KEYS[b]);
        hills[b] = test_planet_states(test, map, "hills");
        test_planet_free(test);
    }
    for (const LayerType *const *type = PLANET_CATALOG.layers; *type; type++) {
        assert_contains((*type)->example, (*type)->name);
        bool changes = test_layer_needs_file(*type);
        for (int b = 0; b < TEST_BODIES && !changes; b++) {
            TestPlanet *test = test_planet_new("{'kind': 'planet', %s, 'layers': [" HILLS ", %s]}",
                                               TEST_BODY_KEYS[b], (*type)->example);
            SiteState *states = test_planet_states(test, map, (*type)->example);
            changes = states_differ(states, hills[b], map.width * map.height);
            free(states);
            levels_check(test, (*type)->example);
        }
        if (!changes) {
            fail_msg("the example of %s does nothing", (*type)->name);
        }
    }
    for (int b = 0; b < TEST_BODIES; b++) {
        free(hills[b]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_is_the_same_in_a_batch_and_alone),
        cmocka_unit_test(every_layer_works_alone_on_any_body),
        cmocka_unit_test(every_example_in_the_manual_changes_some_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
