/* The kernels that fill slots, and build a shot's quadtree from them, in the order that they run.
 */
#pragma once
#include "device/kernel.h"
#include "render/orb/dye.h"
#include "render/orb/quadtree.h"

typedef struct {
    Tile tile;
    int32_t slot;
} Order;

/* One item is one site, and the sites are those of the orders. */
typedef struct {
    Slots slots;
    Sites sites;
    const Order *orders;
    double radius_m;
} tiles_store_args;

/* Colours them anew, from a map's planes, and dries them. */
typedef struct {
    Slots slots;
    float *planes[PLANET_MATERIALS];
    const Order *orders;
    Dye dye;
} tiles_dye_args;

/* For the nodes from `first` on: an item is a sample of a sheet, a fine peak, a coarse peak, and a
 * node. The first needs the level above, and the last the level below. */
typedef struct {
    Quadtree tree;
    int first;
} sheets_blend_args;

typedef sheets_blend_args peaks_find_args, peaks_join_args, tops_find_args;

extern const Kernel tiles_store, tiles_dye, sheets_blend, peaks_find, peaks_join, tops_find;
