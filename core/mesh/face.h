/* A triangle by its places, measured in doubles on the host. */
#pragma once
#include "mesh/mesh.h"
#include "mesh/tree.h"

static inline Face triangle_face(const Mesh *mesh, size_t index) {
    const uint32_t *corners = mesh->triangles[index].corners;
    return (Face){mesh->positions[corners[0]], mesh->positions[corners[1]],
                  mesh->positions[corners[2]]};
}

/* Twice its area, along its normal. */
static inline Vec3d face_normal(const Face *face) {
    const Vec3d a = vec3_widened(face->a);
    return vec3d_cross(vec3d_sub(vec3_widened(face->b), a), vec3d_sub(vec3_widened(face->c), a));
}

/* Of the tetrahedron that it makes with the origin. */
static inline double face_volume(const Face *face) {
    return vec3d_dot(vec3_widened(face->a), face_normal(face)) / 6;
}

static inline Face face_reversed(Face face) {
    return (Face){face.a, face.c, face.b};
}
