/* Chooses the tiles of a shot, from its camera alone. */
#pragma once
#include "render/orb/quadtree.h"
#include "render/subject.h"

typedef struct {
    const Stance *stance;
    const Camera *camera; /* in world space */
    double radius_m;
    float low_m, high_m; /* all the surface lies between these, or nearly */
    float cell_in_pixels;
} Focus;

typedef struct {
    Node *nodes; /* with no slots as yet */
    int capacity;
    int count;
    int level_count;
    int level_firsts[QUADTREE_DEEPEST + 2]; /* and after the last level's, the count */
} NodeList;

/* The room for the tiles of a picture so many cells across, from no lower than that. A view along
 * the ground through a long lens wants more. */
int focus_capacity(float cells_across, float height_in_radii);

/* If they would not fit the list's capacity, all cells are made that much larger. */
void focus_choose(const Focus *focus, NodeList *list);
