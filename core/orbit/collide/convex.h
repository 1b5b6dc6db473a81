/* Convex shapes, and whether and how two of them meet. For the host. */
#pragma once
#include "math/precise.h"

#include <stdbool.h>
#include <stddef.h>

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

/* A sphere is a point and a capsule is a line, with this much all round. It is 0 for the rest. */
double convex_rounding(const Convex *shape);

/* The farthest point of what lies within that rounding, in the shape's own axes. */
Vec3d convex_core_support(const Convex *shape, Vec3d toward);

typedef struct {
    Vec3d center;
    Vec3d inertia[3]; /* the rows of the tensor, about that centre */
} ConvexMass;

/* Of a unit mass that fills it evenly, in its own axes. A flat hull counts as its box. */
ConvexMass convex_mass(const Convex *shape);

enum { CONVEX_MOST_POINTS = 64 };

/* Chooses the corners that matter most to the hull of a model's vertices, and returns how many.
 * They have the same box as the model, and are not moved to its middle. */
int convex_choose_points(const Vec3 *vertices, size_t count, Vec3d points[CONVEX_MOST_POINTS]);

typedef struct {
    double depth; /* of their overlap; where they are apart, less than 0 by their distance */
    Vec3d normal; /* of unit length: moving the second by depth × normal makes them touch */
    Vec3d on_first, on_second;
} Encounter;

/* By GJK, and EPA where they overlap. The depth is always that along the normal, and is the least
 * to within 1e-11 of their sizes and distance together. Where nearby normals do as well, as on a
 * curve, the normal and the points are good to about 1e-6. */
Encounter convex_encounter(const PlacedConvex *first, const PlacedConvex *second);

enum { MANIFOLD_MOST_POINTS = 4 };

/* The points at which two shapes rest on each other, all with one normal. */
typedef struct {
    int count;
    Encounter points[MANIFOLD_MOST_POINTS];
} Manifold;

/* It has none if they are more than `margin` apart, and otherwise the deepest comes first. */
Manifold convex_manifold(const PlacedConvex *first, const PlacedConvex *second, double margin);
