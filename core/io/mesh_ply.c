/* Binary PLY: Z up, with V up, colours as sRGB bytes, and a float property for each attribute. */
#include "io/mesh_codec.h"
#include "io/srgb.h"

#include <string.h>

enum { FIXED_BYTES = 2 * sizeof(Vec3) + sizeof(Uv) + 3, FACE_BYTES = 1 + sizeof(Triangle) };

typedef struct {
    const Mesh *mesh;
    SrgbTable srgb;
} Vertices;

static void header_write(const MeshEncoding *encoding) {
    const Mesh *mesh = encoding->mesh;
    mesh_text_write(
        encoding->output,
        "ply\nformat binary_little_endian 1.0\ncomment Tellus: %s\nelement vertex %zu\n"
        "property float x\nproperty float y\nproperty float z\n%s%s%s",
        encoding->file->summary, mesh->vertex_count,
        mesh->normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
        mesh->uvs ? "property float s\nproperty float t\n" : "",
        mesh->colors ? "property uchar red\nproperty uchar green\nproperty uchar blue\n" : "");
    for (int i = 0; i < mesh->attribute_count; i++) {
        mesh_text_write(encoding->output, "property float %s\n", encoding->names[i]);
    }
    mesh_text_write(encoding->output,
                    "element face %zu\nproperty list uchar uint vertex_indices\nend_header\n",
                    mesh->triangle_count);
}

static char *vertex_record(const void *source, size_t index, char *to) {
    const Vertices *vertices = source;
    const Mesh *mesh = vertices->mesh;
    to = mempcpy(to, &mesh->positions[index], sizeof(Vec3));
    if (mesh->normals) {
        to = mempcpy(to, &mesh->normals[index], sizeof(Vec3));
    }
    if (mesh->uvs) {
        const Uv from_bottom = {mesh->uvs[index].u, 1 - mesh->uvs[index].v};
        to = mempcpy(to, &from_bottom, sizeof from_bottom);
    }
    if (mesh->colors) {
        const Vec3 color = mesh->colors[index];
        const uint8_t levels[] = {srgb_encode(&vertices->srgb, color.x),
                                  srgb_encode(&vertices->srgb, color.y),
                                  srgb_encode(&vertices->srgb, color.z)};
        to = mempcpy(to, levels, sizeof levels);
    }
    for (int i = 0; i < mesh->attribute_count; i++) {
        to = mempcpy(to, &mesh->attributes[i].values[index], sizeof(float));
    }
    return to;
}

static char *face_record(const void *source, size_t index, char *to) {
    const Triangle *triangles = source;
    *to = 3;
    return mempcpy(to + 1, &triangles[index], sizeof(Triangle));
}

static bool encode(const MeshEncoding *encoding, Error *error) {
    (void)error;
    const Mesh *mesh = encoding->mesh;
    Vertices vertices = {.mesh = mesh};
    srgb_fill_table(&vertices.srgb);
    header_write(encoding);
    mesh_records_write(encoding->output, vertex_record, &vertices, mesh->vertex_count,
                       FIXED_BYTES + sizeof(float) * (size_t)mesh->attribute_count);
    mesh_records_write(encoding->output, face_record, mesh->triangles, mesh->triangle_count,
                       FACE_BYTES);
    return true;
}

const MeshFormat PLY_FORMAT = {
    .extension = "ply", .up_axis = "z", .holds_vertex_data = true, .encode = encode};
