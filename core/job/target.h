/* The programs that `bake --target` exports to. man/engines.md describes their files. */
#pragma once
#include "job/baking.h"

/* What was written, as an engine sees it: a vertex on each sample. */
typedef struct {
    int width, height; /* samples, of one tile if there are tiles */
    Tiling tiling;
    double cell_x_m, cell_y_m;
    Range range_m;       /* of the lowest and highest levels, or of the floats */
    const char *heights; /* the file's name, with {x} and {y} for tiles */
} Landscape;

struct BakeTarget {
    const char *name;
    const char *formats[2]; /* that it reads heights from, the usual one first */
    bool as_rgb, south_first, green_down;
    bool is_square;   /* unless a size names both sides */
    bool tiles_abut;  /* whatever is asked */
    bool tiles_share; /* they may not abut */
    bool needs_square_cells;
    /* Turns the wanted sides of one tile into legal ones; NULL if any will do. `across` is how many
     * tiles lie along the longer side. With this, the ground is cropped to fit by default. */
    void (*legalise)(int sides[2], int across);
    /* Adds the numbers to type in to `facts`, and returns them as a line for the caller to free. */
    char *(*describe)(const Landscape *landscape, cJSON *facts);
    /* Writes all the rasters. `heights` is how to write those, and gets their range. */
    bool (*write)(Baking *heights, cJSON *facts, Error *error);
    const char *maps; /* those that `write` takes care of, each between commas */
};

extern const BakeTarget UNREAL_TARGET, UNITY_TARGET, GODOT_TARGET, BLENDER_TARGET, WEB_TARGET;

/* From 0; NULL after the last. */
const BakeTarget *bake_target_at(int index);

/* Any case will do. Failing, it suggests a name. */
const BakeTarget *target_find(const char *name, Error *error);

/* Gives a resolved preset the legal size nearest to its own, and says what that changes. */
bool target_resize(const BakeTarget *target, Preset *preset, bool sides_given, Tiling tiling,
                   Error *error);

bool target_writes(const BakeTarget *target, const MapType *map);

/* Writes its rasters and TARGET.json, and leaves the numbers in the job's summary. */
bool target_bake(const BakeTarget *target, const Baking *baking, Error *error);

/* For the targets themselves. */

/* Unless --range gave one, that of these terrains' heights. `other` may be NULL. */
Range target_range(const Baking *heights, const Terrain *other);

/* How pictures are written beside the heights: as PNG of that depth, with voids filled. */
Baking target_pictures(const Baking *heights, int bits);
