/* Reads a mesh from Wavefront OBJ, or from the plate tables that archives keep shape models in. */
#pragma once
#include "base/file.h"
#include "io/obj_attire.h"

enum { OBJ_MOST_TRIANGLES = 1 << 25 };
#define OBJ_MOST_BYTES ((size_t)8 << 30)

/* By its extension, or else by its first lines. `bytes` may be NULL. */
bool obj_recognises(const char *path, const Bytes *bytes);

/* Gives positions and triangles in the file's own axes, units and order, with colours if every
 * vertex has one. There is at least one triangle. Free the mesh even if this fails. */
bool obj_decode(const char *path, const Bytes *bytes, Mesh *mesh, Error *error);

/* The same, with how its faces look. `attire` begins as zeros; free it too. */
bool obj_decode_attired(const char *path, const Bytes *bytes, Mesh *mesh, ObjAttire *attire,
                        Error *error);
