/* Small pictures of two rasters and of what changed between them, to stand side by side. */
#pragma once
#include "io/raster.h"

enum { PANEL_MOST_SIDE = 480 };
typedef enum { PANEL_BEFORE, PANEL_AFTER, PANEL_DIFFERENCE, PANEL_COUNT } PanelId;

/* Values take one scale of colour in both, and if they `are_ground` are lit from the north-west.
 * The difference is red where `b` is higher or brighter and blue where it is lower, by the root of
 * its share of the largest, and magenta where one side has no data. No differing cell is lost by
 * the reduction. It stays empty if the shapes differ. Free all three even if this fails. */
bool raster_panels(const Raster *a, const Raster *b, bool are_ground, Raster panels[PANEL_COUNT],
                   Error *error);
