/* Writes maps into one folder, all in one manner. */
#pragma once
#include "job/job.h"

typedef struct {
    Job *job;
    const Terrain *terrain;
    const Raster *place; /* as in a PlaneFile */
    const char *ending;  /* of each name, or NULL */
    const char *folder;  /* empty within an archive; "-" for a lone file on standard output */
    WriteOptions write;  /* its range is for the heights alone */
    Tiling tiling;
    PlaneVoids voids;
    bool green_down;  /* a normal's green points south */
    bool is_uneroded; /* the terrain is from stack_evaluate_uneroded; names end in -before */
    cJSON *paths;     /* a list of those written so far */
} Baking;

/* Allocates the map's planes and computes them, as a step of its own. */
MapRequest map_make(Device *device, const World *world, const Terrain *terrain,
                    const MapType *type);

/* FOLDER/NAME.SUFFIX, with _x{x}_y{y} before the dot if it is `tiled`. The caller frees it. */
char *baking_path(const Baking *baking, const char *name, bool tiled, const char *suffix);

/* How many files the map takes in that format, without tiles. */
int baking_file_count(const Baking *baking, const MapType *type, int material_count);

/* Each releases the device memory that it takes. A file needs only its planes and content. */
bool baking_write_file(const Baking *baking, const char *name, PlaneFile file, Error *error);
bool baking_write_map(const Baking *baking, const MapType *type, Error *error);
bool baking_write_mask(const Baking *baking, const NamedMask *named, Error *error);

/* The same for planes that are already computed, and which these may change. Unless `levels` is
 * given, an integer format spans what the map's spread says. */
bool baking_write_planes(const Baking *baking, const MapType *type, float *const *planes,
                         Range levels, Error *error);
bool baking_write_materials(const Baking *baking, const MapType *type, const char *const *names,
                            float *const *planes, int count, Error *error);
bool baking_write_weighed(const Baking *baking, const NamedMask *named, float *plane, Error *error);

/* Weights as splat-1 and on: four materials to an RGBA file, with a texel for each quad. */
bool baking_write_splats(const Baking *baking, Error *error);

/* Takes `text` over. */
bool baking_write_text(const Baking *baking, const char *name, const char *suffix, char *text,
                       Error *error);

/* A map of TERRAIN_MAPS that is known to exist. */
const MapType *map_named(const char *name);

/* That map has a plane for each material, and is made by weights_make. */
bool map_is_weights(const MapType *type);
