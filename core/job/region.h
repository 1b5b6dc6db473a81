/* Terrains that are cut out of planets. The terrain layer `planet` holds a planet's whole preset,
 * so a region's recipe rebuilds it as any other's does. */
#pragma once
#include "planet/body.h"
#include "stack/preset.h"

/* --region. */
typedef struct {
    bool given;
    double latitude_deg, longitude_deg, width_m;
} Region;

/* The planet of one such layer. */
typedef struct Cutout {
    Preset preset;
    Body body;
    Raster place; /* of the terrain on it */
    struct Cutout *next;
} Cutout;

/* TERRAIN_CATALOG with that layer. */
const Catalog *region_catalog(void);

/* As preset_resolve for a terrain, with the planets of its layers. They must outlast it, and be
 * freed even if this fails. */
bool regions_resolve(Preset *preset, SizeRequest size, Cutout **cutouts, Error *error);
void cutouts_free(Cutout *cutouts);

/* Turns a planet's completed draft into a terrain's, with that one layer. */
bool region_wrap(Draft *draft, Region region, Error *error);

/* These are for a draft that was wrapped. As draft_set, but what a terrain has no place for goes to
 * the planet. */
bool region_set(Draft *draft, const char *assignment, Error *error);

/* If the draft's selection stops at one of the planet's layers, leaves out those after it there. */
void region_select(Draft *draft);

/* Unless it has colours and air of its own, gives it bare ground where the body has no sea, and
 * the body's kind of air. */
bool region_dress(Draft *draft, const Cutout *cutout, Error *error);
