/* A planet: a function of direction and blur, made of a preset's layers. */
#pragma once
#include "planet/band.h"
#include "planet/layout.h"

struct Planet {
    Device *device;
    const Preset *preset;
    Body body;
    uint32_t seed;
    struct MaskImage *mask_images;
    Stage *stages; /* those that have something to do */
    int stage_count;
    Sea sea; /* which a layer may set as it is prepared */
};

/* Prepares each layer, as one step of the device's timings under its id. The planet points into the
 * preset and into itself, so it stays where it is begun. */
void planet_begin(Planet *planet, Device *device, const Preset *preset, const Body *body);
void planet_end(Planet *planet);

/* The last of its layers of that type, or NULL. */
const Stage *planet_stage(const Planet *planet, const Band *band);

/* Allocates them, unset. */
Sites sites_new(Device *device, int count);

/* Receives a layout's samples from `first` on, as the first `count` of the sites. */
typedef void SitesTaker(void *context, const Sites *sites, int first, int count);

/* Evaluates every sample, in batches that suit the device. Panels of up to so many samples are
 * never split between batches. */
enum { SWEEP_WHOLE_PANEL = 128 * 128 };
void planet_sweep(const Planet *planet, Layout layout, SitesTaker *take, void *context);

/* Planes of a layout's size on the device. Each may be NULL. */
typedef struct {
    float *shape[SHAPE_COUNT];
    float *cover[SITE_COVERS];
    double *exact_m; /* the height before it is rounded */
} Harvest;

void planet_sample(const Planet *planet, Layout layout, const Harvest *harvest);

/* These allocate their panels. A cube's samples are the centres of `side` × `side` cells a face. */
Layout layout_of_tiles(Device *device, const Tile *tiles, int count, int border);
Layout layout_of_cube(Device *device, int side, int border);
