/* Convex shapes, and whether and how two of them meet. For the host. */
#pragma once
#include "base/error.h"
#include "math/precise.h"

typedef enum {
    CONVEX_BOX,
    CONVEX_SPHERE,
    CONVEX_CAPSULE,
    CONVEX_CYLINDER,
    CONVEX_CONE,
    CONVEX_HULL
} ConvexKind;

/* About its own origin, which is the middle of its box. The round ones lie along z, with a radius
 * of half.x, and a cone's tip is at +z. */
typedef struct {
    ConvexKind kind;
    Vec3d half;          /* half the sides of the box that holds it */
    const Vec3d *points; /* of a hull, which need not all be corners */
    int point_count;
} Convex;

typedef struct {
    const Convex *shape;
    Vec3d at;
    Basis axes;
} PlacedConvex;

/* Its farthest point in that direction. */
Vec3d convex_support(const PlacedConvex *convex, Vec3d toward);

/* The radius of a ball about its origin that holds it. */
double convex_reach(const Convex *shape);

typedef struct {
    double depth; /* of their overlap; where they are apart, less than 0 by their distance */
    Vec3d normal; /* of unit length: moving the second by depth × normal makes them touch */
    Vec3d on_first, on_second;
} Encounter;

/* By GJK, and EPA where they overlap. */
Encounter convex_encounter(const PlacedConvex *first, const PlacedConvex *second);

enum { MANIFOLD_MOST_POINTS = 4 };

/* The points at which two shapes rest on each other, all with one normal. */
typedef struct {
    int count;
    Encounter points[MANIFOLD_MOST_POINTS];
} Manifold;

/* It has none if they are more than `margin` apart. */
Manifold convex_manifold(const PlacedConvex *first, const PlacedConvex *second, double margin);
