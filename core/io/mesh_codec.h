/* What the mesh formats share. Binary numbers go out in the host's order, which io/samples.h holds
 * to be little-endian. */
#pragma once
#include "io/mesh_format.h"

struct MeshEncoding {
    const MeshFile *file;
    const Mesh *mesh;
    char *const *names;       /* of the attributes: distinct, in small letters, digits and _ */
    const cJSON *description; /* what the sidecar says */
    FileOutput *output;
    FileBatch *batch; /* for files that belong beside it */
};

extern const MeshFormat GLB_FORMAT, PLY_FORMAT, OBJ_FORMAT, STL_FORMAT;

/* From 0; NULL after the last. */
const MeshFormat *mesh_format_at(int index);

/* Puts the record of one vertex or triangle at `to`, and returns its end. */
typedef char *MeshRecord(const void *source, size_t index, char *to);

/* Writes `count` records of at most `most_bytes` each, in order. They are made in parallel. */
void mesh_records_write(FileOutput *output, MeshRecord *record, const void *source, size_t count,
                        size_t most_bytes);

void mesh_text_write(FileOutput *output, const char *format, ...) PRINTF_LIKE(2, 3);

/* A quarter turn about X, which takes north to -Z. Subtracting from 0 makes no -0. */
static inline Vec3 mesh_turn_y_up(Vec3 z_up) {
    return vec3(z_up.x, z_up.z, 0 - z_up.y);
}
