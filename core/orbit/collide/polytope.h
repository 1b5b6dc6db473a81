/* The convex hull of lattice points, which grows a point at a time and is always exactly convex. */
#pragma once
#include "orbit/collide/lattice.h"

#include <stdbool.h>

enum { POLYTOPE_MOST_POINTS = 256, POLYTOPE_MOST_FACETS = 2 * POLYTOPE_MOST_POINTS };

typedef struct {
    uint8_t corners[3]; /* counter-clockwise from outside */
    Vec3d normal;       /* of unit length */
    double offset;      /* of its plane from the origin, along the normal */
} Facet;

typedef struct {
    int point_count, facet_count;
    Vec3d points[POLYTOPE_MOST_POINTS]; /* some of which may have come to lie within */
    Facet facets[POLYTOPE_MOST_FACETS];
} Polytope;

/* The points must not lie in one plane. */
void polytope_begin(Polytope *polytope, const Vec3d points[4]);

/* Makes it the last of the points, unless it is not outside or there is no room. */
bool polytope_add(Polytope *polytope, Vec3d point);

/* A unit vector at right angles to all that one, two or three independent points span. */
Vec3d polytope_way_out(const Vec3d *points, int count);
