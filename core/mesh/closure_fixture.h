/* For tests of meshes that should enclose a solid. */
#pragma once
#include "mesh/mesh.h"

/* Each edge runs once each way, the triangles at each vertex make one fan, and all have an area. */
void assert_mesh_is_closed(const Mesh *mesh);

/* Of a closed mesh: 2 for each ball, less 2 for each handle. */
int mesh_euler_number(const Mesh *mesh);

/* Positive if it is wound outwards. */
double mesh_volume_m3(const Mesh *mesh);

/* Twice the triangle's area, along its normal. */
Vec3 mesh_area_vector(const Mesh *mesh, size_t triangle);
