/* What gen, erode, bake and render make of a terrain. Each is a JobWork for its request. */
#pragma once
#include "io/points.h"
#include "job/kind.h"
#include "job/mesh.h"
#include "job/target.h"
#include "render/render.h"

typedef struct {
    const char *path;
    WriteOptions write;
    Tiling tiling;
    bool with_state;
    bool may_be_nrrd; /* no other format is named, so a volume can be written */
} HeightsRequest;

typedef struct {
    const char *folder;
    const char *maps; /* as for choice_make; NULL for all, or for none beside a target's own */
    WriteOptions write;
    Tiling tiling;
    const BakeTarget *target; /* or NULL */
    MeshRequest mesh;         /* none if it has no format; its path and maps are filled in */
    const Points *probes;     /* of a volume, or NULL; with them the folder may be NULL */
} MapsRequest;

/* Inclusive. */
typedef struct {
    bool given;
    int first, last;
} FrameRange;

typedef struct {
    const char *path; /* as for frame_name_new */
    WriteOptions write;
    Frame frame;
    FrameRange frames;
} PictureRequest;

JobWork terrain_heights_make, terrain_maps_make;

/* For a PictureRequest. */
JobWork terrain_pictures_make, planet_pictures_make, volume_pictures_make;
