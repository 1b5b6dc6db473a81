/* A planet's maps. man/planet-files.md describes them. */
#pragma once
#include "planet/maps_kernel.h"
#include "planet/planet.h"

/* Ends with a NULL name. Those of one plane and no reach also serve as masks. */
extern const MapType PLANET_MAPS[];

/* The planes of the map `weights`. */
extern const char *const PLANET_MATERIAL_NAMES[PLANET_MATERIALS];

typedef struct {
    const Kernel *kernel;
    Gauge gauge; /* for chart_gauge */
    /* What any planet's values lie between, so that tiles can share the levels of an integer
     * format. Of the logarithm, or of the value times a cell's side, as the map's `spread` has it.
     */
    float low, high;
} MapRule;

static inline const MapRule *map_rule(const MapType *map) {
    return map->rule;
}

/* For a name that is known to be in the list. */
const MapType *planet_map(const char *name);

/* A map, or in its place a mask of the finished planet, with the planes that receive it. */
typedef struct {
    const MapType *map;
    const Mask *mask;
    float *planes[PLANET_MATERIALS];
} MapChart;

int chart_plane_count(const MapChart *chart);

/* Allocates its planes. */
void chart_allocate(Device *device, MapChart *chart, int cells);

/* The border that makes them true to the last sample. */
int charts_reach(const MapChart *charts, int count);

/* From a batch whose first `count` sites are whole panels, each `side` samples wide. The planes get
 * the panels one under another, less `border` samples on every side. With less border than the
 * map's reach, differences at the edge are one-sided. */
void chart_draw(const Planet *planet, const MapChart *chart, const Sites *sites, int count,
                int side, int border);

/* The same for all of a layout, of any size, whose sites are evaluated once. An equirectangular one
 * needs no border. */
void charts_draw(const Planet *planet, const MapChart *charts, int count, Layout layout,
                 int border);
