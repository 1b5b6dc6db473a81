/* What gen, erode, bake and render make of a terrain. Each is a JobWork for its request. */
#pragma once
#include "job/job.h"
#include "job/mesh.h"
#include "render/render.h"

typedef struct {
    const char *path;
    WriteOptions write;
    bool with_state;
} HeightsRequest;

typedef struct {
    const char *folder;
    const char *maps; /* maps and named masks, with commas between; NULL or "all" for every one */
    WriteOptions write;
    MeshRequest mesh; /* none if it has no format; its path and maps are filled in */
} MapsRequest;

typedef struct {
    const char *path;
    Frame frame;
} PictureRequest;

JobWork heights_make, maps_make, picture_make;

/* Allocates the map's planes and computes them, as a step of its own. */
MapRequest map_make(Device *device, const World *world, const Terrain *terrain,
                    const MapType *type);
