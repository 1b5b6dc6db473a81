/* What gen, erode and bake make of a planet. man/planet-files.md describes the files. */
#pragma once
#include "job/choice.h"
#include "job/products.h"
#include "planet/maps.h"

JobWork planet_heights_make, planet_maps_make, planet_mesh_make;

/* Every map, as `bench` times them. Returns the samples. */
double planet_exercise(Device *device, const World *world);

/* For a JobWork to call in both of its runs. It releases the device memory that it takes. */
bool job_write_globe(Job *job, const Planet *planet, const MeshRequest *request, Error *error);

MapChart chart_of(MeshMap item);

/* One map's worth of samples, or one tile's, for a run of the charts that were asked for. */
typedef struct {
    const Terrain *shape; /* has only a size and a sea */
    const Raster *place;
    const Tile *tile; /* or NULL */
    const MapChart *charts;
    int first, count; /* which of them those are */
} Leaf;

typedef bool LeafWriter(Job *job, const Leaf *leaf, const void *context, Error *error);

/* Draws the charts for the world's atlas in bounded memory, and hands each leaf to the writer. The
 * files of a level's tiles are put in place batch by batch. */
bool leaves_write(Job *job, const Planet *planet, const MapChart *charts, int count,
                  LeafWriter *write, const void *context, Error *error);
