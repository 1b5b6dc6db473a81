/* Brings a terrain's maps from the device to the vertices of its meshes, a few planes at a time,
 * so that many maps take little more memory than one. */
#pragma once
#include "job/mesh.h"
#include "mesh/tin.h"

/* While planning there are no tins and no host memory, and only the device is used. */
typedef struct {
    Job *job;
    const Terrain *terrain;
    const MeshRequest *request;
    Tin *tins;
    int tin_count;
    float *plane;    /* room for one on the host */
    uint8_t *pixels; /* receives the colour map in sRGB, or is NULL */
} MeshPainting;

/* How many each vertex will get. */
int mesh_attribute_count(const World *world, const Terrain *terrain, const MeshRequest *request);

/* Adds the colours and attributes that the format holds. */
bool mesh_paint(const MeshPainting *painting, Error *error);
