/* Reads the materials of a Wavefront MTL file. */
#pragma once
#include "base/file.h"
#include "base/list.h"
#include "mesh/mesh.h"

/* Of a surface that is given no colour. */
#define MTL_PLAIN_GREY 0.6F

typedef struct {
    char *name;       /* as written, or NULL */
    Uv scale, offset; /* a place on it is offset + scale × uv, with v upwards */
} MtlMap;

typedef struct {
    char *name;
    const char *library; /* the path that it was read from */
    Vec3 color, glow;
    float gloss, opacity;
    MtlMap picture, mask;
} MtlMaterial;

/* Adds to a list of MtlMaterial, which keep `path`. Free them even if this fails. */
bool mtl_decode(const char *path, const Bytes *bytes, List *materials, Error *error);

/* The last of that name; or else the last that differs only in case or by a comment; or NULL. */
const MtlMaterial *mtl_find(const List *materials, const char *name);

void mtl_free(List *materials);
