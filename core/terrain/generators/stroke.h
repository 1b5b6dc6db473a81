/* One stroke of a brush, as a preset writes it. */
#pragma once
#include "base/param.h"
#include "terrain/generators/sculpt_kernel.h"

typedef struct {
    Brush brush;
    cJSON *points; /* at least one, each [east, north] */
    float radius_m, strength, falloff;
    float height_m; /* NaN if none is given */
} Stroke;

extern const Param STROKE_PARAMS[];

/* Reads each of a list's strokes, so that errors are found early and its defaults are written in.
 */
bool strokes_check(const Json *json, cJSON *list, const char *path, Error *error);

/* For an item of a list that has passed the check. */
Stroke stroke_of(cJSON *node);

/* For an item of a stroke's points. */
Offset stroke_point(const cJSON *point);
