/* All that sites come to hold, for tests that walk the catalog and the presets. */
#pragma once
#include "planet/planet_fixture.h"

typedef struct {
    double shape[SHAPE_COUNT];
    float cover[SITE_COVERS];
} SiteState;

/* One for each of the layout's samples. It fails on any that is not finite, naming `what`. The
 * caller frees them. */
SiteState *test_planet_states(const TestPlanet *test, Layout layout, const char *what);
SiteState *test_tile_states(const TestPlanet *test, const Tile *tiles, int count, const char *what);

/* The same for the `side` × `side` samples of each panel. */
SiteState *test_panel_states(const TestPlanet *test, const Panel *panels, int count, int side,
                             const char *what);

/* To the bit. */
bool site_states_equal(const SiteState *a, const SiteState *b);

/* The name of the built-in planet at `index`, or NULL past the last. */
const char *test_planet_preset(int index);

/* Whether more of it would only take longer. */
bool test_key_is_costly(const Param *param);

/* More keys for a layer, each after a comma, that make a simulation quick. The text lasts until the
 * next call. `but` names a key to leave out, or is empty. */
const char *test_layer_economy(const LayerType *type, const char *but);

/* The facts of a few bodies that between them give every layer something to do. */
enum { TEST_BODIES = 4 };
extern const char *const TEST_BODY_KEYS[TEST_BODIES];

bool test_layer_needs_file(const LayerType *type);

/* A built-in planet, with its erosion on a grid small enough for a test. */
TestPlanet *test_planet_builtin(const char *name);
