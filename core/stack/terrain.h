/* The state that a stack of layers builds, on the device. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

/* All in metres. Bedrock is the ground less its sediment: the sum is what nearly every kernel
 * reads, and keeping it lets an untouched height come back exactly. */
typedef enum {
    FIELD_HEIGHT,   /* the ground: bedrock and the sediment on it */
    FIELD_SEDIMENT, /* loose cover */
    FIELD_SNOW,     /* on top of the ground */
    FIELD_WATER,    /* rain that has run over the cell */
    FIELD_WEAR,     /* all that erosion ever took from the cell */
    FIELD_DEPOSIT,  /* all that it ever laid there */
    FIELD_COUNT
} Field;

/* As channels of a state file. */
extern const char *const FIELD_CHANNELS[FIELD_COUNT];

typedef struct {
    Grid grid;
    float *fields[FIELD_COUNT];
    /* Under a half at no-data, or NULL if there is none. Fields hold plausible values there.
     */
    float *valid;
    bool has_history; /* a simulation has run, so that the fields after the height mean something */
} Terrain;

/* Allocates every field, unset. */
Terrain terrain_new(Device *device, Grid grid, bool with_voids);

/* Makes it level ground at height 0, with no voids and no history. */
void terrain_clear(Device *device, Terrain *terrain);

/* A new terrain with the same contents. */
Terrain terrain_copy(Device *device, const Terrain *terrain);
