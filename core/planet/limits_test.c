/* Every number at either end of its range gives finite ground, and in good time. */
#include "planet/catalog.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"
#include "planet/state_fixture.h"

#include <stdlib.h>

/* Frees the planet. One place at each of four levels, and all of it coarsely. */
static void planet_try(TestPlanet *test, const char *what) {
    static const int levels[] = {0, 9, 17, TILE_DEEPEST_LEVEL};
    Panel panels[COUNT_OF(levels) + CUBE_FACES];
    for (int i = 0; i < COUNT_OF(panels); i++) {
        const double cells = i < COUNT_OF(levels) ? level_cells(levels[i]) : 64;
        panels[i] = (Panel){floor(0.3 * cells), floor(0.6 * cells), cells, i % CUBE_FACES};
    }
    SiteState *states = test_panel_states(test, panels, COUNT_OF(panels), 2, what);
    for (int i = 0; i < 4 * COUNT_OF(panels); i++) {
        if (fabs(states[i].shape[SHAPE_HEIGHT]) > (double)HIGHEST_M) {
            fail_msg("%s: a height of %g m", what, states[i].shape[SHAPE_HEIGHT]);
        }
    }
    free(states);
    test_planet_free(test);
}

/* The first on which it has something to do. */
static const char *body_for(const LayerType *type) {
    for (int b = 0; b < TEST_BODIES; b++) {
        TestPlanet *test =
            test_planet_new("{'kind': 'planet', %s, 'layers': [{'type': '%s'%s}]}",
                            TEST_BODY_KEYS[b], type->name, test_layer_economy(type, ""));
        const bool works = test->planet.stage_count > 0;
        test_planet_free(test);
        if (works) {
            return TEST_BODY_KEYS[b];
        }
    }
    return TEST_BODY_KEYS[0];
}

static void every_key_of_a_layer_may_be_at_either_end(void **state) {
    (void)state;
    for (const LayerType *const *type = PLANET_CATALOG.layers; *type; type++) {
        const char *body = test_layer_needs_file(*type) ? NULL : body_for(*type);
        for (const Param *param = (*type)->params; body && param->name; param++) {
            const int ends = param->type > PARAM_INT ? 0 : 2 - test_key_is_costly(param);
            for (int high = 0; high < ends; high++) {
                char *layer = text_new("{'type': '%s', '%s': %.17g%s}", (*type)->name, param->name,
                                       high ? param->high : param->low,
                                       test_layer_economy(*type, param->name));
                planet_try(test_planet_new("{'kind': 'planet', %s, 'layers': [{'type': 'noise', "
                                           "'id': 'hills', 'finest_m': 1e5}, %s]}",
                                           body, layer),
                           layer);
                free(layer);
            }
        }
    }
}

/* A bit for each body in which that fact is at its highest. Any two facts meet in all four ways. */
static void the_facts_of_a_body_may_be_at_either_end_together(void **state) {
    (void)state;
    enum { BODIES = 6 };
    static const unsigned highs[] = {007, 013, 015, 016, 023, 025, 026, 031, 032, 034};
    char layers[2048] = "";
    for (const LayerType *const *type = PLANET_CATALOG.layers; *type; type++) {
        if (!test_layer_needs_file(*type)) {
            text_append(layers, sizeof layers, "%s{'type': '%s'%s}", *layers ? ", " : "",
                        (*type)->name, test_layer_economy(*type, ""));
        }
    }
    for (int body = 0; body < BODIES; body++) {
        char facts[512] = "";
        for (int i = 0; BODY_PARAMS[i].name; i++) {
            const Param *param = &BODY_PARAMS[i];
            text_append(facts, sizeof facts, "'%s': %.17g, ", param->name,
                        highs[i % COUNT_OF(highs)] >> body & 1 ? param->high : param->low);
        }
        planet_try(test_planet_new("{'kind': 'planet', %s'layers': [%s]}", facts, layers), facts);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_of_a_layer_may_be_at_either_end),
        cmocka_unit_test(the_facts_of_a_body_may_be_at_either_end_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
