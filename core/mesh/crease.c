/* The mean of the normals round a place, each weighted by its triangle's angle there (Thürmer and
 * Wüthrich 1998), so that it does not matter how a face is cut into triangles. */
#include "mesh/crease.h"

#include "mesh/corners.h"
#include "mesh/face.h"

#include <stdlib.h>

/* Round a place with more triangles, so many are asked, evenly spread. */
enum { MOST_ASKED = 64 };

typedef struct {
    Vec3 normal;
    float angle;
    uint32_t group;
} Leaning;

static Leaning leaning_at(const Mesh *mesh, const Crease *creases, uint32_t corner) {
    const uint32_t *corners = mesh->triangles[corner / 3].corners;
    const Vec3d at = vec3_widened(mesh->positions[corners[corner % 3]]);
    const Vec3d next = vec3_widened(mesh->positions[corners[(corner + 1) % 3]]);
    const Vec3d last = vec3_widened(mesh->positions[corners[(corner + 2) % 3]]);
    const double cosine =
        vec3d_dot(vec3d_unit(vec3d_sub(next, at)), vec3d_unit(vec3d_sub(last, at)));
    const Face face = triangle_face(mesh, corner / 3);
    return (Leaning){vec3d_narrowed(vec3d_unit(face_normal(&face))),
                     math_atan2((float)sqrt(maxd(1 - cosine * cosine, 1e-12)), (float)cosine),
                     creases[corner / 3].group};
}

static Vec3 normal_among(Leaning own, float least_cosine, const Leaning *asked, uint32_t count) {
    const bool has_area = vec3_dot(own.normal, own.normal) > 0;
    Vec3d sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!has_area || (asked[i].group == own.group &&
                          vec3_dot(asked[i].normal, own.normal) >= least_cosine)) {
            sum = vec3d_step(sum, vec3_widened(asked[i].normal), (double)asked[i].angle);
        }
    }
    return vec3d_dot(sum, sum) > 0 ? vec3d_narrowed(vec3d_unit(sum))
           : has_area              ? own.normal
                                   : vec3(0, 0, 1);
}

static void ring_fill(const Mesh *mesh, const Crease *creases, const uint32_t *ring, uint32_t count,
                      Vec3 *normals) {
    Leaning asked[MOST_ASKED];
    uint32_t asked_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t corner = ring[i];
        if (vec3_dot(normals[corner], normals[corner]) > 0) {
            continue;
        }
        const uint32_t wanted = count < MOST_ASKED ? count : MOST_ASKED;
        for (; asked_count < wanted; asked_count++) {
            asked[asked_count] =
                leaning_at(mesh, creases, ring[(uint64_t)asked_count * count / wanted]);
        }
        const Leaning own = count == wanted ? asked[i] : leaning_at(mesh, creases, corner);
        normals[corner] = normal_among(own, creases[corner / 3].least_cosine, asked, asked_count);
    }
}

void crease_fill_normals(const Mesh *mesh, const Crease *creases, Vec3 *normals) {
    const size_t count = 3 * mesh->triangle_count;
    uint32_t *places = corners_look_up(mesh, vectors_match(mesh->positions, mesh->vertex_count));
    CornerRings rings = corner_rings_find(places, count, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        ring_fill(mesh, creases, rings.corners + rings.starts[i],
                  rings.starts[i + 1] - rings.starts[i], normals);
    }
    corner_rings_free(&rings);
    free(places);
}
