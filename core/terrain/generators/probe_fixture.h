/* Small maps, and their heights by place, for the generators' tests. */
#pragma once
#include "terrain/terrain_fixture.h"

/* An odd side, with cells of 100 m, puts a sample on every round hundred. */
enum { PROBE_SIDE = 81, PROBE_CELLS = PROBE_SIDE * PROBE_SIDE };

Terrain probe_build(const char *edges, const char *layers);

/* Of the nearest sample. */
float probe_height_m(const Terrain *terrain, float east_m, float north_m);

#define assert_height(terrain, east_m, north_m, height_m, within_m)                                \
    assert_between(probe_height_m(&(terrain), east_m, north_m), (height_m) - (within_m),           \
                   (height_m) + (within_m))

typedef struct {
    float low_m, high_m;
} Relief;

Relief probe_relief(const Terrain *terrain);
