/* A preset's `colors`: a natural cover, and materials painted over it. */
#pragma once
#include "terrain/maps/paint.h"

/* A line that is NaN is chosen from the terrain's relief. */
typedef struct {
    bool natural;
    cJSON *materials;
    float tree_line_m, snow_line_m;
    float cliff_deg;
    float woods;
    float tree_height_m;
    float streams;
    bool lakes;
    float clarity_m;
    float rock[3], scree[3], meadow[3], heath[3], forest[3], snow[3], water[3];
    float shallows[3], sea[3];

    Paint paints[MAX_COATS];
    int paint_count;
} Colors;

extern const Param COLORS_PARAMS[];

/* Reads the member `colors` of a resolved preset. Free them even if this fails. */
bool colors_read(Preset *preset, Colors *colors, Error *error);
void colors_free(Colors *colors);

/* What a preset with no `colors` has. They need no freeing. */
Colors colors_usual(void);
