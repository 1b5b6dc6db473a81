/* The surface of a solved volume, and the gravity on it. Both take its centre of mass. */
#pragma once
#include "grid/grid.h"
#include "volume/survey/surface_kernel.h"
#include "volume/volume.h"

/* Equirectangular maps of the outermost surface, with longitude 0 along x in the middle. */
typedef struct {
    Grid grid;
    float *planes[RELIEF_PLANES];
    float *valid; /* 0 where a ray finds no surface; the planes are bridged there */
    int void_count;
} Relief;

/* Allocates it, and waits for the device. */
Relief surface_relief(const Volume *volume, Vec3d center_m);

enum { SURFACE_POINTS_AT_ONCE = 1 << 16 };

typedef void SurfaceVisitor(void *context, const SurfacePoint *points, int count);

/* Hands over, some at a time, every point at which the surface crosses the line between the centres
 * of two neighbouring cells. Their areas add up to that of the surface. */
void surface_visit(const Volume *volume, Vec3d center_m, SurfaceVisitor *visit, void *context);
