/* Keeps the river beds of one erosion: in checkpoints on the way, and in the cache at the end. */
#pragma once
#include "planet/band.h"

typedef struct {
    const Stage *stage;
    float *bed_m; /* on the device */
    int cells, steps;
    char series[32];
    uint64_t key;
    bool is_cached;
    double began_ms;
} RiverBeds;

/* Fills the beds with the latest that are kept, and returns how many steps those have had. While
 * another run makes them for the same cache, it waits; and others wait for this one until it ends.
 */
int river_beds_begin(RiverBeds *beds, const Stage *stage, float *bed_m, int cells, int steps);

void river_beds_note(const RiverBeds *beds, int steps_done);
void river_beds_end(const RiverBeds *beds);
