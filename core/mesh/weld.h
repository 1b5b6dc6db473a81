/* Joins the faces of a mesh that belong together. Only positions and triangles are kept in step. */
#pragma once
#include "mesh/mesh.h"

typedef struct {
    uint32_t words[3];
} MeshKey;

/* For each key, the place of the first that equals it. Takes `keys` over; the caller frees these.
 */
uint32_t *keys_match(MeshKey *keys, size_t count);

/* Side s of a mesh is the edge from corner s % 3 of triangle s / 3 to the next corner. */
static inline uint32_t side_from(const Mesh *mesh, size_t side) {
    return mesh->triangles[side / 3].corners[side % 3];
}

static inline uint32_t side_to(const Mesh *mesh, size_t side) {
    return mesh->triangles[side / 3].corners[(side + 1) % 3];
}

/* Which sides lie along one edge. An edge is known by its first side, where its counts are. */
typedef struct {
    uint32_t *first;
    int *uses;
    int *excess; /* of the sides that run as the first does, over those that run against it */
} MeshEdges;

/* With `groups`, which numbers the triangles, no edge is shared between two groups. */
MeshEdges mesh_edges_find(const Mesh *mesh, const uint32_t *groups);
void mesh_edges_free(MeshEdges *edges);

/* Drops triangles with a corner twice, and those that repeat an earlier one. A reversed one is a
 * repeat only where `either_way`, which may be NULL, is set for both. */
void mesh_drop_repeats(Mesh *mesh, const bool *either_way);

/* Makes one of the vertices that are at one place, and drops the repeats. Along open edges it also
 * welds those within `reach`, and stitches a vertex that lies on another face's edge to it. */
void mesh_weld(Mesh *mesh, float reach);
