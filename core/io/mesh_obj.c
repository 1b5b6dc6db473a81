/* Wavefront OBJ: Y up, with V up, and its material and texture in files beside it. */
#include "base/memory.h"
#include "base/path.h"
#include "io/mesh_codec.h"
#include "io/srgb.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LINE_BYTES = 128, MOST_DIGITS = 10 };

/* Nine digits read back as the same float. */
static char *position_record(const void *source, size_t index, char *to) {
    const Vec3 at = mesh_turn_y_up(((const Vec3 *)source)[index]);
    return to +
           snprintf(to, LINE_BYTES, "v %.9g %.9g %.9g\n", (double)at.x, (double)at.y, (double)at.z);
}

typedef struct {
    const Mesh *mesh;
    SrgbTable srgb;
} Painted;

/* The usual extension: sRGB from 0 to 1 after the position. */
static char *painted_record(const void *source, size_t index, char *to) {
    const Painted *painted = source;
    const float *light = (const float *)painted->mesh->colors + 3 * index;
    to = position_record(painted->mesh->positions, index, to) - 1;
    for (int i = 0; i < 3; i++) {
        to += snprintf(to, MOST_DIGITS, " %.4f", srgb_encode(&painted->srgb, light[i]) / 255.0);
    }
    *to++ = '\n';
    return to;
}

/* Colours go at the vertices only where no texture could hold them. */
static void vertices_write(FileOutput *output, const Mesh *mesh) {
    if (mesh->uvs || !mesh->colors) {
        mesh_records_write(output, position_record, mesh->positions, mesh->vertex_count,
                           LINE_BYTES);
        return;
    }
    Painted painted = {.mesh = mesh};
    srgb_fill_table(&painted.srgb);
    mesh_records_write(output, painted_record, &painted, mesh->vertex_count, LINE_BYTES);
}

static char *uv_record(const void *source, size_t index, char *to) {
    const Uv uv = ((const Uv *)source)[index];
    return to + snprintf(to, LINE_BYTES, "vt %.7g %.7g\n", (double)uv.u, 1 - (double)uv.v);
}

static char *normal_record(const void *source, size_t index, char *to) {
    const Vec3 normal = mesh_turn_y_up(((const Vec3 *)source)[index]);
    return to + snprintf(to, LINE_BYTES, "vn %.5f %.5f %.5f\n", (double)normal.x, (double)normal.y,
                         (double)normal.z);
}

static char *number_put(char *to, uint32_t number) {
    char digits[MOST_DIGITS];
    size_t count = 0;
    do {
        digits[MOST_DIGITS - ++count] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return mempcpy(to, digits + MOST_DIGITS - count, count);
}

/* A corner is V, V/T, V//N or V/T/N, counted from 1. */
static char *face_record(const void *source, size_t index, char *to) {
    const Mesh *mesh = source;
    *to++ = 'f';
    for (int i = 0; i < 3; i++) {
        const uint32_t number = mesh->triangles[index].corners[i] + 1;
        *to++ = ' ';
        to = number_put(to, number);
        if (mesh->uvs || mesh->normals) {
            *to++ = '/';
        }
        if (mesh->uvs) {
            to = number_put(to, number);
        }
        if (mesh->normals) {
            *to++ = '/';
            to = number_put(to, number);
        }
    }
    *to++ = '\n';
    return to;
}

/* The file's name without .obj. The format has no quoting, so what readers would take for a
 * separator, a comment or an option becomes _. */
static char *stem_new(const char *path) {
    const char *name = path_name(path);
    const char *extension = path_extension(path);
    char *stem = strcasecmp(extension, ".obj") == 0
                     ? text_new("%.*s", (int)(extension - name), name)
                     : text_new("%s", name);
    for (char *c = stem; *c; c++) {
        if ((unsigned char)*c <= ' ' || strchr("#\\\"", *c) || (c == stem && *c == '-')) {
            *c = '_';
        }
    }
    return stem;
}

static bool neighbour_write(const MeshEncoding *encoding, const char *name, const void *data,
                            size_t size, Error *error) {
    char *path = path_beside(encoding->file->path, name);
    const bool written = file_batch_write(encoding->batch, path, data, size, error);
    free(path);
    return written;
}

/* The texture is not STEM.png, which may well be the heights that the mesh is made of. */
static bool material_write(const MeshEncoding *encoding, const char *stem, Error *error) {
    const Bytes *texture = &encoding->file->texture;
    char *picture = text_new("%s.obj.png", stem);
    char *library = text_new("%s.mtl", stem);
    char *text =
        text_new("newmtl %s\nKd 1 1 1\nKs 0 0 0\nNs 0\nillum 1\nmap_Kd %s\n", stem, picture);
    const bool written = neighbour_write(encoding, picture, texture->data, texture->size, error) &&
                         neighbour_write(encoding, library, text, strlen(text), error);
    free(text);
    free(library);
    free(picture);
    return written;
}

static void lines_write(const MeshEncoding *encoding, const char *material) {
    const Mesh *mesh = encoding->mesh;
    FileOutput *output = encoding->output;
    mesh_text_write(output, "# Tellus: %s\n", encoding->file->summary);
    if (material) {
        mesh_text_write(output, "mtllib %s.mtl\n", material);
    }
    mesh_text_write(output, "o %s\n", encoding->file->name);
    vertices_write(output, mesh);
    if (mesh->uvs) {
        mesh_records_write(output, uv_record, mesh->uvs, mesh->vertex_count, LINE_BYTES);
    }
    if (mesh->normals) {
        mesh_records_write(output, normal_record, mesh->normals, mesh->vertex_count, LINE_BYTES);
    }
    if (material) {
        mesh_text_write(output, "usemtl %s\n", material);
    }
    mesh_text_write(output, "s 1\n");
    mesh_records_write(output, face_record, mesh, mesh->triangle_count, LINE_BYTES);
}

static bool encode(const MeshEncoding *encoding, Error *error) {
    const MeshFile *file = encoding->file;
    const bool textured = file->texture.size > 0 && !file_is_stream(file->path);
    if (file->texture.size > 0 && !textured) {
        notice("%s: can have no files beside it, so the OBJ has no colour", file->path);
    }
    char *stem = stem_new(file->texture_owner ? file->texture_owner : file->path);
    lines_write(encoding, textured ? stem : NULL);
    const bool written = !textured || file->texture_owner || material_write(encoding, stem, error);
    free(stem);
    return written;
}

const MeshFormat OBJ_FORMAT = {
    .extension = "obj", .up_axis = "y", .holds_texture = true, .encode = encode};
