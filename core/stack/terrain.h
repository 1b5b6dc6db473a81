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

#define FIELD_BIT(field) (1U << (field))
#define ALL_FIELDS (FIELD_BIT(FIELD_COUNT) - 1)

/* As channels of a state file. */
extern const char *const FIELD_CHANNELS[FIELD_COUNT];

/* The heights and changes of earlier layers that masks name: a plane for each of the preset's. */
typedef struct {
    float *planes;
    Grid grid;
} Snapshots;

typedef struct {
    Grid grid;
    float *fields[FIELD_COUNT];
    /* Under a half at no-data, or NULL if there is none. Heights are bridged there. */
    float *valid;
    float *outside;   /* with `valid`: 1 in the voids that reach an edge, where water leaves */
    bool is_bridged;  /* its voids are as finish_voids would leave them, which can be spared */
    bool has_history; /* a simulation has run, and until then all but the height is zero */
    Snapshots snapshots;
} Terrain;

/* Allocates level ground at height 0, with no voids yet and no history. */
Terrain terrain_new(Device *device, Grid grid, bool with_voids);

/* Makes it as it was when new. */
void terrain_clear(Device *device, Terrain *terrain);

float *terrain_snapshot(const Terrain *terrain, int slot);

/* Remembers a terrain whose voids, and fields of these FIELD_BITs, are about to change. The others
 * are shared with it, and those that are zero for want of a history are NULL. */
Terrain terrain_keep(Device *device, const Terrain *terrain, unsigned changing);

/* The same with a plane of zeros, which it may allocate, in place of each NULL. For reading. */
Terrain terrain_kept_whole(Device *device, const Terrain *kept);

/* A new terrain with the same contents. */
Terrain terrain_copy(Device *device, const Terrain *terrain);
