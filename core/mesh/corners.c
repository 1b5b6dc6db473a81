/* Groups corners by hashing and by counting, so that no order depends on a sort. */
#include "mesh/corners.h"

#include "base/memory.h"

#include <stdlib.h>

uint32_t *corners_look_up(const Mesh *mesh, uint32_t *of_vertices) {
    uint32_t *of_corners = memory_new(3 * mesh->triangle_count, sizeof *of_corners);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        of_corners[i] = of_vertices[side_from(mesh, i)];
    }
    free(of_vertices);
    return of_corners;
}

uint32_t *mesh_of_corners(MeshKey *keys, size_t triangle_count, bool has_colors, Mesh *mesh) {
    uint32_t *first = keys_match(keys, 3 * triangle_count);
    Triangle *triangles = memory_new(triangle_count, sizeof *triangles);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        const uint32_t same = first[i];
        triangles[i / 3].corners[i % 3] = same == i ? count : triangles[same / 3].corners[same % 3];
        if (same == i) {
            first[count++] = i;
        }
    }
    *mesh = (Mesh){.vertex_count = count,
                   .triangle_count = triangle_count,
                   .triangles = triangles,
                   .positions = memory_new(count, sizeof(Vec3)),
                   .normals = memory_new(count, sizeof(Vec3)),
                   .uvs = memory_new(count, sizeof(Uv)),
                   .colors = has_colors ? memory_new(count, sizeof(Vec3)) : NULL};
    return first;
}

CornerRings corner_rings_find(const uint32_t *places, size_t corner_count, size_t place_count) {
    const CornerRings rings = {memory_new(place_count + 2, sizeof(uint32_t)),
                               memory_new(corner_count, sizeof(uint32_t))};
    for (size_t i = 0; i < corner_count; i++) {
        rings.starts[places[i] + 2]++;
    }
    for (size_t i = 0; i < place_count; i++) {
        rings.starts[i + 2] += rings.starts[i + 1];
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        rings.corners[rings.starts[places[i] + 1]++] = i;
    }
    return rings;
}

void corner_rings_free(CornerRings *rings) {
    free(rings->starts);
    free(rings->corners);
    *rings = (CornerRings){0};
}

MeshEdges mesh_edges_find(const Mesh *mesh, const uint32_t *groups) {
    const size_t sides = 3 * mesh->triangle_count;
    MeshKey *keys = memory_new(sides, sizeof *keys);
    for (size_t side = 0; side < sides; side++) {
        const uint32_t from = side_from(mesh, side);
        const uint32_t to = side_to(mesh, side);
        keys[side] = (MeshKey){
            {from < to ? from : to, from < to ? to : from, groups ? groups[side / 3] : 0}};
    }
    const MeshEdges edges = {.first = keys_match(keys, sides),
                             .uses = memory_new(sides, sizeof(int)),
                             .excess = memory_new(sides, sizeof(int))};
    for (size_t side = 0; side < sides; side++) {
        const uint32_t first = edges.first[side];
        edges.uses[first]++;
        edges.excess[first] += side_from(mesh, side) == side_from(mesh, first) ? 1 : -1;
    }
    return edges;
}

void mesh_edges_free(MeshEdges *edges) {
    free(edges->first);
    free(edges->uses);
    free(edges->excess);
    *edges = (MeshEdges){0};
}
