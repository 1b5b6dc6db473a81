/* Walks round every vertex. */
#include "mesh/closure_fixture.h"

#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>

Vec3 mesh_area_vector(const Mesh *mesh, size_t triangle) {
    const uint32_t *corners = mesh->triangles[triangle].corners;
    const Vec3 first = mesh->positions[corners[0]];
    return vec3_cross(vec3_sub(mesh->positions[corners[1]], first),
                      vec3_sub(mesh->positions[corners[2]], first));
}

/* The far side of a triangle at a vertex. */
typedef struct {
    uint32_t from, to;
} FarSide;

/* If they link into one ring, each edge at the vertex runs once each way. */
static bool sides_make_a_ring(const FarSide *sides, size_t count) {
    size_t at = 0;
    for (size_t steps = 1; steps <= count; steps++) {
        const uint32_t end = sides[at].to;
        for (at = 0; at < count && sides[at].from != end; at++) {
        }
        if (at == 0 || at == count) {
            return at == 0 && steps == count && count >= 3;
        }
    }
    return false;
}

void assert_mesh_is_closed(const Mesh *mesh) {
    const size_t count = 3 * mesh->triangle_count;
    size_t *starts = memory_new(mesh->vertex_count + 1, sizeof *starts);
    FarSide *sides = memory_new(count + 1, sizeof *sides);
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++) {
        starts[mesh->triangles[i / 3].corners[i % 3]]++;
    }
    for (size_t v = 1; v <= mesh->vertex_count; v++) {
        starts[v] += starts[v - 1];
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t *corners = mesh->triangles[i / 3].corners;
        sides[--starts[corners[i % 3]]] = (FarSide){corners[(i + 1) % 3], corners[(i + 2) % 3]};
    }
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const Vec3 at = mesh->positions[v];
        if (!sides_make_a_ring(sides + starts[v], starts[v + 1] - starts[v])) {
            fail_msg("no single fan at %g, %g, %g", (double)at.x, (double)at.y, (double)at.z);
        }
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const Vec3 area = mesh_area_vector(mesh, i);
        assert_true(area.x != 0 || area.y != 0 || area.z != 0);
    }
    free(sides);
    free(starts);
}

int mesh_euler_number(const Mesh *mesh) {
    return (int)mesh->vertex_count - (int)(mesh->triangle_count / 2);
}

/* As pyramids from the first vertex. */
double mesh_volume_m3(const Mesh *mesh) {
    double volume_m3 = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const Vec3 corner = mesh->positions[mesh->triangles[i].corners[0]];
        volume_m3 +=
            (double)vec3_dot(mesh_area_vector(mesh, i), vec3_sub(corner, mesh->positions[0])) / 6;
    }
    return volume_m3;
}
