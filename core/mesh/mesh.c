/* The memory, bounds and digest of a mesh. */
#include "mesh/mesh.h"

#include "base/digest.h"
#include "base/memory.h"

#include <stdlib.h>

void *mesh_array_new(size_t count, size_t size, Error *error) {
    void *array = reallocarray(NULL, count ? count : 1, size);
    if (!array) {
        error_set(error, ERROR_RUNNING, "out of memory");
    }
    return array;
}

float *mesh_add_attribute(Mesh *mesh, const char *name, Error *error) {
    MeshAttribute *attributes =
        reallocarray(mesh->attributes, (size_t)mesh->attribute_count + 1, sizeof *attributes);
    if (!attributes) {
        error_set(error, ERROR_RUNNING, "out of memory");
        return NULL;
    }
    mesh->attributes = attributes;
    float *values = mesh_array_new(mesh->vertex_count, sizeof *values, error);
    if (values) {
        attributes[mesh->attribute_count++] = (MeshAttribute){text_new("%s", name), values};
    }
    return values;
}

MeshBounds mesh_bounds(const Mesh *mesh) {
    Vec3 low = mesh->positions[0];
    Vec3 high = low;
    for (size_t i = 1; i < mesh->vertex_count; i++) {
        const Vec3 at = mesh->positions[i];
        low = vec3(minf(low.x, at.x), minf(low.y, at.y), minf(low.z, at.z));
        high = vec3(maxf(high.x, at.x), maxf(high.y, at.y), maxf(high.z, at.z));
    }
    return (MeshBounds){low, high};
}

uint64_t mesh_digest(const Mesh *mesh) {
    const uint64_t digest = digest_bytes(0, mesh->positions, sizeof(Vec3) * mesh->vertex_count);
    return digest_bytes(digest, mesh->triangles, sizeof(Triangle) * mesh->triangle_count);
}

void mesh_free(Mesh *mesh) {
    for (int i = 0; i < mesh->attribute_count; i++) {
        free(mesh->attributes[i].name);
        free(mesh->attributes[i].values);
    }
    free(mesh->attributes);
    free(mesh->colors);
    free(mesh->uvs);
    free(mesh->normals);
    free(mesh->positions);
    free(mesh->triangles);
    *mesh = (Mesh){0};
}
