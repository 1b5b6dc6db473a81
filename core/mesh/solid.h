/* Closes a surface into a solid that can be printed. */
#pragma once
#include "mesh/mesh.h"

/* Adds walls down to a flat base at `base_m`, so that each edge is used once in each direction.
 * From above, the mesh must cover a rectangle along X and Y exactly once. It must lie above the
 * base, and have nothing but positions and triangles. */
bool mesh_make_solid(Mesh *mesh, float base_m, Error *error);
