/* What covers a terrain, cell by cell: the common ground of the colour map and the renderer. */
#pragma once
#include "terrain/maps/color.h"
#include "terrain/maps/material.h"

typedef struct {
    Palette palette;
    const CoverCell *cells;
    const float *surface_m; /* the top of the ground, its snow and its lakes */
} Cover;

/* Allocates 12 bytes a cell, which the result points into. */
Cover cover_build(Device *device, const Terrain *terrain, const Colors *colors);
