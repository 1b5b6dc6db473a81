/* Which chunks a trellis has, and which of them marches each cube. The solid has no say in it. */
#pragma once
#include "volume/cubes/trellis.h"

enum { OCTANTS = 8 };

/* Over the grid's bounds, with `side` cells across and all of them finest. */
Trellis trellis_over(Voxels voxels, int side);

/* The same, but finest only about a point. */
Trellis trellis_focused(Trellis trellis, const double near_m[3], int reach);

/* Twice as wide as the coarsest chunk may be. It holds the grid, and is always split. */
Chunk octree_root(const Trellis *trellis);

bool chunk_is_split(const Trellis *trellis, Chunk chunk);

/* Lists those that meet the grid, and returns their number. */
int chunk_children(const Trellis *trellis, Chunk chunk, Chunk children[OCTANTS]);

/* Fills in the regions of one that is not split. */
Chunk chunk_joined(const Trellis *trellis, Chunk chunk);

/* What holds every sample of the chunk, or of any chunk within it. */
Cuboid chunk_reach_m(const Trellis *trellis, Chunk chunk);

/* Whether one of those samples may lie beyond the grid. */
bool chunk_is_at_edge(const Trellis *trellis, Chunk chunk);

/* As qsort wants it, by level and then z, y and x. */
int chunk_order(const void *first, const void *second);
