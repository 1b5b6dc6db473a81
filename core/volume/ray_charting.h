/* Makes the chart of a volume's solid. */
#pragma once
#include "volume/ray_search.h"
#include "volume/volume.h"

/* The finest box of at most so many nodes round `within`, with two cells to spare. Its nodes stay
 * where they were if `within` moves or changes a little. */
NodeBox node_box_fit(Cuboid within, int most_nodes);

/* Allocates it, with no nodes as yet. */
RayChart ray_chart_new(const Volume *volume);

/* Fills the chart for the volume as it is now, and returns all that rays may meet, for kernels. */
RaySolid solid_chart(const Volume *volume, RayChart chart);

/* The same without the vines that sway. */
RaySolid solid_chart_bare(const Volume *volume, RayChart chart);
