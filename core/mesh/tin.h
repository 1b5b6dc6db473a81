/* Triangulated irregular networks: meshes whose vertices are some of the samples of a grid. They
 * are the same on every machine and at every thread count. */
#pragma once
#include "grid/grid.h"
#include "grid/window.h"
#include "mesh/mesh.h"

/* In host memory. */
typedef struct {
    Grid grid;
    const float *height_m; /* finite, even at voids */
    const bool *voids;     /* or NULL */
} Heights;

/* A seam is a side of the window that is no side of the grid. Two windows that share a whole seam,
 * and have one `seam_error_m`, have the same vertices on it. */
typedef struct {
    Window window;       /* at least 2 samples each way */
    double max_error_m;  /* vertical, at every sample; 0 makes every sample a vertex */
    double seam_error_m; /* the same along seams, and no larger */
} TinRequest;

/* No triangle touches a void. Every cell with four valid corners is covered, and so is half of
 * every cell with three. */
typedef struct {
    Mesh mesh;         /* with positions as grid_place gives them; it may have no triangle */
    uint32_t *samples; /* each vertex's index in the grid, rising */
} Tin;

/* Fills a zeroed Tin for each request; free them even if this fails. It stops, with an
 * ERROR_INPUT, once they have more than `most_triangles` together. */
bool tins_build(const Heights *heights, const TinRequest *requests, int count,
                size_t most_triangles, Tin *tins, Error *error);

/* Adds the normals of the whole grid, and the UVs of a picture with a texel for each sample of
 * `picture`. A vertex beyond that takes the nearest texel. */
bool tin_add_shading(Tin *tin, const Heights *heights, Window picture, Error *error);

void tin_free(Tin *tin);
