/* The colour map: what covers the ground, seen from above and unlit. */
#pragma once
#include "base/param.h"
#include "stack/terrain.h"

/* A preset's `colors`. A line that is NaN is chosen from the terrain's relief. */
typedef struct {
    float tree_line_m, snow_line_m;
    float cliff_deg;
    float woods;
    float tree_height_m;
    float streams;
    bool lakes;
    float rock[3], scree[3], meadow[3], heath[3], forest[3], snow[3], water[3];
} Colors;

extern const Param COLORS_PARAMS[];

/* What a preset with no `colors` has. */
Colors colors_usual(void);

/* Fills a plane with the density of the natural cover's plants, from 0 to 1. */
void terrain_vegetation(Device *device, const Terrain *terrain, const Colors *colors,
                        float *density);

/* Fills three planes of the terrain's size with linear albedo. */
void terrain_color(Device *device, const Terrain *terrain, const Colors *colors, float *rgb[3]);
