/* Joins the faces of a mesh that belong together. Only positions and triangles are kept in step. */
#pragma once
#include "mesh/mesh.h"

/* Drops triangles with a corner twice, and those that repeat an earlier one. A reversed one is a
 * repeat only where `either_way`, which may be NULL, is set for both. */
void mesh_drop_repeats(Mesh *mesh, const bool *either_way);

/* Makes one of the vertices that are at one place, and drops the repeats. Along open edges it also
 * welds those within `reach`, and stitches a vertex that lies on another face's edge to it. */
void mesh_weld(Mesh *mesh, float reach);
