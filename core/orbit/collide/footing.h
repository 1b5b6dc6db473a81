/* The face, edge or point that a shape turns in some direction, and would rest on. */
#pragma once
#include "orbit/collide/convex.h"

enum { FOOTING_MOST_CORNERS = 16 };

typedef struct {
    int count;                           /* below 2 for a point, which is then not given */
    Vec3d corners[FOOTING_MOST_CORNERS]; /* counter-clockwise about `facing` */
    Vec3d facing;                        /* the unit normal of a plane through them */
} ConvexFooting;

/* In the shape's own axes, for a unit vector. A disc is given as a polygon within it. */
ConvexFooting convex_footing(const Convex *shape, Vec3d toward);
