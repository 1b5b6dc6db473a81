/* The point of a segment, a triangle or a tetrahedron of lattice points that is nearest the origin.
 */
#pragma once
#include "orbit/collide/lattice.h"

typedef struct {
    int count;         /* of the corners that it lies strictly between */
    int corners[4];    /* in rising order */
    double weights[4]; /* of those, adding up to 1 */
    double distance;
    Vec3d toward; /* the origin from it: of unit length however near, unless it is there */
} SimplexFoot;

/* Only the faces that hold all the corners in the mask `needed` are tried. */
SimplexFoot simplex_foot(const Vec3d *points, int count, unsigned needed);
