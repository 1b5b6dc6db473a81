/* A triangle mesh in host memory: in metres, right-handed and with Z up. */
#pragma once
#include "base/error.h"
#include "math/vector.h"

#include <stddef.h>
#include <stdint.h>

/* Counter-clockwise seen from outside. */
typedef struct {
    uint32_t corners[3];
} Triangle;

/* From the top left corner of a picture, where 1 is its whole width or height. */
typedef struct {
    float u, v;
} Uv;

typedef struct {
    char *name; /* any text */
    float *values;
} MeshAttribute;

/* Owns all that it points to. Every value is finite. */
typedef struct {
    size_t vertex_count, triangle_count;
    Triangle *triangles;
    Vec3 *positions;
    Vec3 *normals; /* of unit length, or NULL */
    Uv *uvs;       /* or NULL */
    Vec3 *colors;  /* linear red, green and blue from 0 to 1, or NULL */
    MeshAttribute *attributes;
    int attribute_count;
} Mesh;

typedef struct {
    Vec3 low, high;
} MeshBounds;

/* Unset; NULL, with an error, if memory is short. */
void *mesh_array_new(size_t count, size_t size, Error *error);

/* Appends an attribute and returns its unset values; NULL, with an error, if memory is short. */
float *mesh_add_attribute(Mesh *mesh, const char *name, Error *error);

/* The mesh must have a vertex. */
MeshBounds mesh_bounds(const Mesh *mesh);

/* Covers positions and triangles only. */
uint64_t mesh_digest(const Mesh *mesh);

void mesh_free(Mesh *mesh);
