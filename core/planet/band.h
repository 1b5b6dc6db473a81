/* What a type of planet layer tells the planet, and what the planet tells it. */
#pragma once
#include "planet/body.h"
#include "planet/sites.h"
#include "stack/preset.h"

typedef struct Planet Planet;
typedef struct Band Band;

/* One layer of one planet, on one device. */
typedef struct {
    Device *device;
    Planet *planet; /* while it is being prepared, a planet of the layers before it */
    const Body *body;
    const Layer *layer;
    const Band *band;
    void *params; /* its own copy, in which it may settle what the preset left out */
    void *state;  /* zeroed at first */
    uint32_t seed;
} Stage;

struct Band {
    LayerType type; /* without `run`; one that `generates` sets the height, for a blend to join */
    size_t state_bytes;
    /* Once, and may be NULL. What it allocates lasts as long as the planet. False if it has nothing
     * to do on this body, which may not depend on what it downloads. */
    bool (*prepare)(Stage *stage);
    /* Changes the sites' state. What it allocates is freed afterwards. */
    void (*apply)(const Stage *stage, const Sites *sites);
};
