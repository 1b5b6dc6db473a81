/* Makes closed shells of a mesh as people save one. */
#pragma once
#include "mesh/mesh.h"
#include "mesh/tree.h"

/* Each shell is closed and faces outwards, though shells may cross or hold each other. */
typedef struct {
    Face *faces;
    int *owners; /* the shell of each face */
    int face_count, count;
    int holes;               /* that were closed */
    int sheets, sheet_faces; /* that were left out, since they enclose nothing */
    bool is_branched;        /* some edge has more than two faces */
} Shells;

/* Uses the mesh up, but leaves it to be freed. Places within `slack` are the same. It fails, with
 * the rest of a sentence about the mesh, if that has one side or no volume. Free them even then. */
bool shells_make(Mesh *mesh, float slack, Shells *shells, Error *error);
void shells_free(Shells *shells);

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
