/* The part of a mesh that one chunk makes, and how such parts are put together. */
#pragma once
#include "mesh/mesh.h"
#include "volume/cubes/cases.h"
#include "volume/cubes/trellis.h"

enum { PATCH_MOST_VERTICES = 3 * CHUNK_SAMPLES * CHUNK_SAMPLES * CHUNK_SAMPLES };

/* A vertex is a position, then perhaps a normal, then perhaps a colour. */
typedef struct {
    bool normals, colors;
} VertexTrim;

static inline int trim_vectors(VertexTrim trim) {
    return 1 + trim.normals + trim.colors;
}

/* Owns all that it points to. */
typedef struct {
    Chunk chunk;
    int vertex_count, triangle_count, rim_count;
    uint16_t *corners;        /* three for each triangle */
    uint16_t *rim;            /* the vertices that other patches may have too, in order */
    CubesCrossing *crossings; /* one for each vertex, until they are placed */
    Vec3 *vertices;           /* once they are */
    bool is_new;              /* the last update made it, and not as it was before */
} ChunkPatch;

/* One thread's room to work in. Free it with free. */
typedef struct Marcher Marcher;
Marcher *marcher_new(const CubeCase cases[CUBE_CASES]);

/* All but the vertices, from a word for each brick with a bit for each sample that is inside. In
 * both, x runs fastest. */
ChunkPatch patch_march(Marcher *marcher, Chunk chunk, const uint32_t signs[CHUNK_WORDS]);

/* For a patch to own. NULL if the list is empty. */
void *array_copy(const void *list, int count, size_t size);

void patch_free(ChunkPatch *patch);

/* One mesh, in which vertices of rims that lie in one place are one. Free it even if this fails. */
bool patches_weld(const ChunkPatch *patches, int count, VertexTrim trim, Mesh *mesh, Error *error);
