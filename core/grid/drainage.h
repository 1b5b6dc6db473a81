/* Where rain goes. Each cell drains to one neighbour, its receiver; an outlet is its own. Outlets
 * lie on open edges, under the sea and outside, and without open edges the lowest cell is one.
 * A sphere has no outside. All answers are exact. Every array has one value a cell, and is the
 * caller's. */
#pragma once
#include "device/device.h"
#include "grid/topology.h"

typedef struct {
    Graph graph;
    Topology topology;
    const float *height_m;
    int32_t *receivers;
    /* 0: each cell takes its steepest way down. Up to 1: it may take any way down, the steeper the
     * likelier, which keeps rivers from following the grid. */
    float wander;
    uint32_t seed;
    const float *rain;    /* the share of each cell's area that counts, from 0 to 1; NULL for all */
    const float *outside; /* above 0 at cells that count as beyond an open edge; NULL for none */
} Drainage;

/* Chooses receivers. A cell with no way down that is no outlet is a pit, and has none. */
void drainage_descend(Device *device, const Drainage *drainage);

/* Leads each pit over its lowest pass, so that all cells reach an outlet. `level_m`, unless NULL,
 * receives the height of the ground, or of the lake on it when every hollow is full. */
void drainage_route(Device *device, const Drainage *drainage, float *level_m);

/* Both of those, for a drainage that is given no receivers. It allocates them. */
Drainage drainage_new(Device *device, Drainage drainage, float *level_m);

/* The area that drains through each cell, its own included. Pits keep what reaches them. */
void drainage_accumulate(Device *device, const Drainage *drainage, float *area_m2);
