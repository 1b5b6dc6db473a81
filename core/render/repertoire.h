/* The styles that the frames of a sequence are drawn in. */
#pragma once
#include "render/styles/style.h"

typedef struct {
    StyleChoice *styles; /* each once, in the order they appear; the caller frees them */
    int count;           /* at least 1 */
} Repertoire;

/* Just the choice, unless that is left zero. */
Repertoire repertoire_new(StyleChoice choice, const Scene *scene);

/* Its place among the styles, or their count. */
int repertoire_find(const Repertoire *repertoire, StyleChoice choice);

/* The style of the first frame. */
StyleChoice repertoire_opening(StyleChoice choice, const Scene *scene);

/* The last of the scene's styles that drapes a map over the ground, or NULL. */
const Style *repertoire_draped(const Scene *scene);

/* Asks style_suits of each. */
bool repertoire_suits(StyleChoice choice, const Scene *scene, const Terrain *terrain, Error *error);
