/* Triangulates one block of a request's window, without a look at what its neighbours chose. */
#pragma once
#include "mesh/delaunay.h"
#include "mesh/tin.h"

/* One thread's working memory. */
typedef struct Refiner Refiner;

/* To be freed. NULL if memory is short. */
Refiner *refiner_new(void);

/* `block` lies in the grid, and has at most DELAUNAY_MAX_CELLS cells a side. The corners of the
 * triangles count the samples of the request's window. They last until the next call. */
const Triangle *block_triangulate(Refiner *refiner, const Heights *heights,
                                  const TinRequest *request, Window block, size_t *count);
