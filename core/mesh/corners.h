/* A mesh seen as its corners and sides: corner c is number c % 3 of triangle c / 3. */
#pragma once
#include "mesh/keys.h"
#include "mesh/mesh.h"

/* Side s of a mesh is the edge from corner s % 3 of triangle s / 3 to the next corner. */
static inline uint32_t side_from(const Mesh *mesh, size_t side) {
    return mesh->triangles[side / 3].corners[side % 3];
}

static inline uint32_t side_to(const Mesh *mesh, size_t side) {
    return mesh->triangles[side / 3].corners[(side + 1) % 3];
}

/* The corner that is so many steps on round the same triangle. */
static inline uint32_t corner_after(uint32_t corner, uint32_t steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

/* Takes over what each vertex has, and gives it for each corner. The caller frees that. */
uint32_t *corners_look_up(const Mesh *mesh, uint32_t *of_vertices);

/* Makes a mesh with a vertex for each different key, one key a corner, and takes `keys` over. Its
 * positions, normals, uvs and any colours are left to be filled: it returns the first corner of
 * each vertex, for the caller to free. */
uint32_t *mesh_of_corners(MeshKey *keys, size_t triangle_count, bool has_colors, Mesh *mesh);

/* The corners at place p are corners[starts[p]] up to corners[starts[p + 1]], in rising order. */
typedef struct {
    uint32_t *starts, *corners;
} CornerRings;

/* `places` has one for each corner. */
CornerRings corner_rings_find(const uint32_t *places, size_t corner_count, size_t place_count);
void corner_rings_free(CornerRings *rings);

/* Which sides lie along one edge. An edge is known by its first side, where its counts are. */
typedef struct {
    uint32_t *first;
    int *uses;
    int *excess; /* of the sides that run as the first does, over those that run against it */
} MeshEdges;

/* With `groups`, which numbers the triangles, no edge is shared between two groups. */
MeshEdges mesh_edges_find(const Mesh *mesh, const uint32_t *groups);
void mesh_edges_free(MeshEdges *edges);
