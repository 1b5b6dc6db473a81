/* A planet as one closed mesh: a cube of `cells` × `cells` squares a face, blown up to the ground.
 */
#pragma once
#include "mesh/mesh.h"
#include "planet/planet.h"

/* Its samples are the corners of those squares, and its panels are allocated. */
Layout layout_of_globe(Device *device, int cells, int border);

/* Heights at those samples, on the host, with the faces one under another. */
typedef struct {
    int cells;
    double radius_m;
    const float *height_m;
} Globe;

size_t globe_sample_count(int cells);

/* Fills positions, normals and triangles. `vertices` receives each sample's vertex: faces share
 * those on their edges, unless the mesh is `unfolded`. Then each sample is its own vertex, with UVs
 * into a picture of the samples. */
bool globe_mesh(const Globe *globe, bool unfolded, Mesh *mesh, uint32_t *vertices, Error *error);

/* How far, up or down, any sample of `fine` lies from the triangles of `coarse`. */
double globe_error_m(const Globe *coarse, const Globe *fine);
