/* A mesh seen as its corners: corner c is number c % 3 of triangle c / 3. */
#pragma once
#include "mesh/weld.h"

/* For each, the place of the first that equals it. The caller frees these. */
uint32_t *vectors_match(const Vec3 *vectors, size_t count);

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
