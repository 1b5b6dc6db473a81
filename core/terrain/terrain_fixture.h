/* Terrains brought to the host, for tests. */
#pragma once
#include "stack/terrain.h"

/* A copy whose fields are in host memory. It leaves out the voids. */
Terrain test_terrain_fetch(Device *device, const Terrain *terrain);

/* Builds a preset, given as JSON with ' for ", on the test device. */
Terrain test_terrain_build(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same for a preset that may be refused. */
bool test_terrain_try(Terrain *terrain, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);

void test_terrain_free(Terrain *terrain);

/* In cubic metres. */
double test_volume(const Terrain *terrain, Field field);

/* The largest difference between the heights of two terrains of one size. */
double test_greatest_change(const Terrain *a, const Terrain *b);

/* The most by which a cell stands over its four neighbours, or under them. */
double test_spike_m(const Terrain *terrain);

/* The mean size of the second difference of the heights across a column, or a row. A seam shows
 * more in this than in the slope. */
double test_bend_m(const Terrain *terrain, int line, bool row);
