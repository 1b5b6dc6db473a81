/* Each edge of the outline gets two triangles of wall, and one of a fan from the base's middle. */
#include "mesh/solid.h"

#include <stdlib.h>

typedef struct {
    uint32_t from, to;
} Edge;

static bool is_on_outline(MeshBounds bounds, Vec3 a, Vec3 b) {
    return (a.x == b.x && (a.x == bounds.low.x || a.x == bounds.high.x)) ||
           (a.y == b.y && (a.y == bounds.low.y || a.y == bounds.high.y));
}

/* Counts the edges, and lists them unless `edges` is NULL. */
static size_t outline_find(const Mesh *mesh, MeshBounds bounds, Edge *edges) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        for (int k = 0; k < 3; k++) {
            const Edge edge = {corners[k], corners[(k + 1) % 3]};
            if (!is_on_outline(bounds, mesh->positions[edge.from], mesh->positions[edge.to])) {
                continue;
            }
            if (edges) {
                edges[count] = edge;
            }
            count++;
        }
    }
    return count;
}

static int edge_compare(const void *first, const void *second) {
    const Edge *a = first;
    const Edge *b = second;
    return (a->from > b->from) - (a->from < b->from);
}

static bool mesh_grow(Mesh *mesh, size_t vertices, size_t triangles, Error *error) {
    Vec3 *positions = reallocarray(mesh->positions, mesh->vertex_count + vertices, sizeof(Vec3));
    if (positions) {
        mesh->positions = positions;
    }
    Triangle *grown =
        reallocarray(mesh->triangles, mesh->triangle_count + triangles, sizeof(Triangle));
    if (grown) {
        mesh->triangles = grown;
    }
    return (positions && grown) || FAIL_RUNNING(error, "out of memory");
}

/* The foot under the start of edge i is the i-th new vertex, and `middle` is the last. */
static void walls_add(Mesh *mesh, const Edge *edges, size_t count, Vec3 middle) {
    const uint32_t first_foot = (uint32_t)mesh->vertex_count;
    const uint32_t hub = first_foot + (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const Edge edge = edges[i];
        const Edge *next =
            bsearch(&(Edge){.from = edge.to}, edges, count, sizeof *edges, edge_compare);
        const Edge foot = {first_foot + (uint32_t)i, first_foot + (uint32_t)(next - edges)};
        const Vec3 top = mesh->positions[edge.from];
        mesh->positions[mesh->vertex_count++] = vec3(top.x, top.y, middle.z);
        mesh->triangles[mesh->triangle_count++] = (Triangle){{edge.to, edge.from, foot.from}};
        mesh->triangles[mesh->triangle_count++] = (Triangle){{edge.to, foot.from, foot.to}};
        mesh->triangles[mesh->triangle_count++] = (Triangle){{foot.to, foot.from, hub}};
    }
    mesh->positions[mesh->vertex_count++] = middle;
}

bool mesh_make_solid(Mesh *mesh, float base_m, Error *error) {
    const MeshBounds bounds = mesh_bounds(mesh);
    const size_t count = outline_find(mesh, bounds, NULL);
    Edge *edges = mesh_array_new(count, sizeof *edges, error);
    const bool fine = edges && mesh_grow(mesh, count + 1, 3 * count, error);
    if (fine) {
        outline_find(mesh, bounds, edges);
        qsort(edges, count, sizeof *edges, edge_compare);
        walls_add(mesh, edges, count,
                  vec3(0.5f * (bounds.low.x + bounds.high.x), 0.5f * (bounds.low.y + bounds.high.y),
                       base_m));
    }
    free(edges);
    return fine;
}
