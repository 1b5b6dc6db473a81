/* Writes meshes in every format, through one table. */
#pragma once
#include "base/file.h"
#include "base/json.h"
#include "io/raster.h"
#include "mesh/mesh.h"

typedef struct MeshEncoding MeshEncoding; /* in mesh_codec.h */

typedef struct {
    size_t vertices, triangles;
    int attributes;
} MeshSize;

/* To add one, define it and list it in mesh_format.c. */
typedef struct {
    const char *extension; /* without the dot; also its name */
    const char *up_axis;
    bool is_solid;          /* wants a closed mesh, and holds only positions and triangles */
    bool holds_vertex_data; /* colours and attributes */
    bool holds_texture;
    /* Refuses a mesh with normals, UVs and colours that is too large. NULL if none is. */
    bool (*check)(MeshSize size, Error *error);
    bool (*encode)(const MeshEncoding *encoding, Error *error);
} MeshFormat;

/* The format called `name`, or if that is NULL the one that `path`'s extension picks, in either
 * case. NULL if there is none. */
const MeshFormat *mesh_format_find(const char *name, const char *path);

/* Adds the names of all, with commas between, to a text of that size. */
void mesh_formats_append(char *text, size_t size);

/* The format of that name, with an error that lists the formats. */
const MeshFormat *mesh_format_choose(const char *name, Error *error);

typedef struct {
    const char *path;
    const MeshFormat *format;
    const Mesh *mesh;    /* with at least one triangle */
    const char *name;    /* of the object: letters, digits and _ */
    const char *summary; /* one short line of ASCII, for a header */
    const cJSON *facts;  /* the members that the sidecar has beside the mesh's own */
    Bytes texture;       /* a PNG for the UVs, or empty */
    /* A mesh in the same folder and batch that has this texture too, or NULL. A format that keeps
     * textures in files of their own then names that one's. */
    const char *texture_owner;
} MeshFile;

/* Adds the file to `batch`, and unless it is a stream its sidecar and whatever else belongs beside
 * it. `hash` covers positions and triangles, and is the same in every format. */
bool mesh_write(FileBatch *batch, const MeshFile *file, char hash[HASH_TEXT_SIZE], Error *error);

/* Encodes a window of a picture, `width` sRGB triples wide, as a PNG that the caller frees. */
bool mesh_texture_encode(const uint8_t *pixels, int width, Window window, Bytes *png, Error *error);
