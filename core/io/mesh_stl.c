/* Binary STL: Z up, with each triangle's normal and corners in full. */
#include "io/mesh_codec.h"

#include <stdio.h>
#include <string.h>

enum { HEADER_BYTES = 80, FACET_BYTES = 50 };

static bool check(MeshSize size, Error *error) {
    return size.triangles <= UINT32_MAX ||
           FAIL_INPUT(error, "%zu triangles are more than the %u that an STL can count",
                      size.triangles, UINT32_MAX);
}

/* In double, where the products of floats neither overflow nor vanish. */
static Vec3 facet_normal(const Vec3 corners[3]) {
    double sides[2][3];
    for (int i = 0; i < 2; i++) {
        sides[i][0] = (double)corners[i + 1].x - (double)corners[0].x;
        sides[i][1] = (double)corners[i + 1].y - (double)corners[0].y;
        sides[i][2] = (double)corners[i + 1].z - (double)corners[0].z;
    }
    const double x = sides[0][1] * sides[1][2] - sides[0][2] * sides[1][1];
    const double y = sides[0][2] * sides[1][0] - sides[0][0] * sides[1][2];
    const double z = sides[0][0] * sides[1][1] - sides[0][1] * sides[1][0];
    const double length = sqrt(x * x + y * y + z * z);
    return length > 0
               ? vec3((float)(x / length) + 0, (float)(y / length) + 0, (float)(z / length) + 0)
               : vec3(0, 0, 0);
}

static char *facet_record(const void *source, size_t index, char *to) {
    const Mesh *mesh = source;
    const uint16_t unused = 0;
    Vec3 facet[4];
    for (int i = 0; i < 3; i++) {
        facet[i + 1] = mesh->positions[mesh->triangles[index].corners[i]];
    }
    facet[0] = facet_normal(facet + 1);
    return mempcpy(mempcpy(to, facet, sizeof facet), &unused, sizeof unused);
}

static bool encode(const MeshEncoding *encoding, Error *error) {
    (void)error;
    const uint32_t count = (uint32_t)encoding->mesh->triangle_count;
    char header[HEADER_BYTES] = "";
    /* One that began with "solid" would be taken for text. */
    snprintf(header, sizeof header, "Tellus: %s", encoding->file->summary);
    file_output_write(encoding->output, header, sizeof header);
    file_output_write(encoding->output, &count, sizeof count);
    mesh_records_write(encoding->output, facet_record, encoding->mesh, count, FACET_BYTES);
    return true;
}

const MeshFormat STL_FORMAT = {
    .extension = "stl", .up_axis = "z", .is_solid = true, .check = check, .encode = encode};
