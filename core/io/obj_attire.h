/* What an OBJ says of how its faces look, as it says it. obj_read.c gathers this as it goes. */
#pragma once
#include "base/list.h"
#include "io/wavefront.h"
#include "mesh/mesh.h"

enum { OBJ_MOST_MATERIALS = 4096 };

/* Of a corner: the numbers of its uv and its normal, from 1, or 0 for none. They are unchecked. */
typedef struct {
    uint32_t uv, normal;
} ObjTrim;

enum { OBJ_SMOOTHING_UNSTATED, OBJ_SMOOTHING_OFF, OBJ_SMOOTHING_FIRST };

typedef struct {
    ObjTrim trims[3];
    uint32_t smoothing;
    uint32_t material; /* from 1, or 0 for none */
} ObjFace;

typedef struct {
    List uvs;                     /* of Uv, with v upwards */
    List normals;                 /* of Vec3, of any length */
    List faces;                   /* an ObjFace for each triangle */
    List libraries;               /* of char *: what follows each mtllib */
    List materials;               /* of char *: each name that follows a usemtl, once */
    uint32_t smoothing, material; /* that hold for the next face */
} ObjAttire;

/* Reads the statement to its end if it is one of these, and otherwise leaves it. */
bool obj_attire_read(ObjAttire *attire, Wavefront *text);

/* A negative number counts back from the last so far. */
ObjTrim obj_attire_trim(const ObjAttire *attire, int64_t uv, int64_t normal);

void obj_attire_add_face(ObjAttire *attire, const ObjTrim trims[3]);

/* As polygon_untangle, for `count` triangles from `first`, whose corners keep their trims. */
void obj_attire_untangle(ObjAttire *attire, Mesh *mesh, size_t first, size_t count);

void obj_attire_free(ObjAttire *attire);
