/* Terrains from a formula, and colours from JSON, for tests. */
#pragma once
#include "stack/preset.h"
#include "terrain/maps/color.h"

/* The height at a place, in metres east and north of the middle. NaN is no-data. */
typedef float Landform(float east_m, float north_m);

/* Bare heights, with every other field zero. */
Terrain test_landform(Device *device, Grid grid, Landform *landform);

/* Ridges about 2 km apart, from 500 to 3500 m high. */
float test_mountains(float east_m, float north_m);

/* The named map's planes, one after another, as a mask would get them. The caller frees them. */
float *test_map(const char *name, Grid grid, Landform *landform);

typedef struct {
    Preset preset; /* owns the masks */
    Colors colors;
} TestLook;

/* From a preset's `colors`, with ' for ". */
void test_look_read(TestLook *look, const char *json_text);
void test_look_free(TestLook *look);

/* The same for colours with no materials. */
Colors test_colors(const char *json_text);
