/* Normals for a mesh that has none: smooth where it bends a little, and sharp at its creases. */
#pragma once
#include "mesh/mesh.h"

#define CREASE_EVERYWHERE 2.0F

/* A triangle is smoothed with those of its group whose normals are near enough to its own. */
typedef struct {
    uint32_t group;
    float least_cosine;
} Crease;

/* There is a crease for each triangle and a normal for each corner. It fills those that are zero.
 */
void crease_fill_normals(const Mesh *mesh, const Crease *creases, Vec3 *normals);
