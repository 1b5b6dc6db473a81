/* Polygons as triangles. */
#pragma once
#include "mesh/mesh.h"

/* `fan` holds the `count` triangles (0, 1, 2), (0, 2, 3)... of a polygon's corners. If the polygon
 * is concave they are replaced by as many that lie within it, and are wound as it is. */
void polygon_untangle(const Vec3 *positions, Triangle *fan, size_t count);
