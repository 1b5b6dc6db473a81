/* A solid's surface by marching cubes, kept in chunks so that an edit rebuilds only those that it
 * touches. Together they are closed and manifold. man/volume-meshes.md says more. */
#pragma once
#include "volume/cubes/caliper.h"
#include "volume/cubes/octree.h"

/* Set the first three members, and leave the rest zero. */
typedef struct {
    CubesStyle style;
    size_t most_triangles; /* 0 for any number */
    const char *limiter;   /* what "holds" no more than those, for a message */

    bool is_built;
    int piece_count;     /* of the solid that it shows */
    ChunkPatch *patches; /* those that have triangles, in the order of their chunks */
    int patch_count;
    size_t triangle_count;

    /* Of the last update. */
    size_t marched_count; /* chunks, with or without a surface */
    Chunk *emptied;       /* those that lost their patch */
    int emptied_count;
} Cubes;

/* Makes it show the sculptor's first pieces, exactly as if it were built from nothing. The pieces
 * between those and the ones it showed must be edits. It leaves nothing allocated on the device.
 * After a failure it can only be freed. */
bool cubes_update(Cubes *cubes, const Sculptor *sculptor, int piece_count, Error *error);

/* Free the mesh even if this fails. */
bool cubes_weld(const Cubes *cubes, Mesh *mesh, Error *error);

void cubes_free(Cubes *cubes);
