/* A planet's plates, drawn at random, and the margins between them. */
#pragma once
#include "planet/band.h"
#include "planet/bands/crust/margin.h"

enum { MOST_PLATES = 30, MOST_MARGINS = 3 * MOST_PLATES };

typedef struct {
    Vec3d middle;
    Vec3d spin; /* its drift at a place is spin × place */
} Plate;

/* The first `continents` plates carry one. A plate rides over those that follow it. */
typedef struct {
    int count, continents;
    Plate plates[MOST_PLATES];
    Margin margins[MOST_MARGINS];
    Margins there;
} Tectonics;

int tectonics_usual_count(const Body *body);

/* Allocates the margins on the device. */
void tectonics_draw(Tectonics *tectonics, Device *device, uint32_t seed, int count);

/* Those of the last `plates` layer before this stage, or else a set of the stage's own. */
void tectonics_find(Tectonics *tectonics, const Stage *stage);

/* The direction on the ground of a point on the plates' map. */
Vec3d tectonics_unwarp(const Tectonics *tectonics, Vec3d point);

/* Each call gives the next of a seed's numbers: from `low` to `high`, or any unit vector. */
double luck_between(uint32_t *luck, double low, double high);
Vec3d luck_direction(uint32_t *luck);
