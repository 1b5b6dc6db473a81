/* A fixed number of slots for a planet's tiles. What it holds changes only how long a shot takes.
 */
#pragma once
#include "planet/planet.h"
#include "render/orb/dye.h"
#include "render/orb/focus.h"

typedef struct {
    const Planet *planet;
    Slots slots;
    Dye dye; /* of all that it holds */
    int capacity;
    Tile *tiles;    /* by slot */
    int *used;      /* by slot: the round in which it was last wanted, or 0 if it is empty */
    int32_t *index; /* a hash table of slots */
    int index_size;
    int round, hand;
    int64_t made; /* tiles, in all */
} TileCache;

/* Allocates its slots on the planet's device. */
TileCache tile_cache_new(const Planet *planet, int capacity);
void tile_cache_free(TileCache *cache);

/* Gives each node the slot of its tile, and makes those that are missing. There may be no more
 * nodes than slots. The dye may be NULL. */
void tile_cache_fetch(TileCache *cache, const Dye *dye, NodeList *list);
