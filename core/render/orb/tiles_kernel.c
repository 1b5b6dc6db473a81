/* sheet = mix(the parent's sheet, the tile's own heights, weight) */
#include "render/orb/tiles_kernel.h"

#include "device/dialect.h"
#include "planet/albedo.h"

/* Dry land counts as no higher over the water than so many cells, so that a shore lies between its
 * two samples even where one knows of no water. */
#define DRIEST_CELLS 2

/* No ray could find its way round a planet that reached much nearer its centre. */
#define TALLEST_IN_RADII 0.4

KERNEL_INLINE double surface_m(const tiles_store_args *a, int i, float trees_m) {
    const double most_m = TALLEST_IN_RADII * a->radius_m;
    return clampd(
        maxd(a->sites.shape[SHAPE_HEIGHT][i] + (double)trees_m, a->sites.shape[SHAPE_WATER][i]),
        -most_m, most_m);
}

/* The border's own colours are never shown. */
KERNEL_INLINE float slope_at(const tiles_store_args *a, Tile tile, int i, int x, int y) {
    if (x == 0 || y == 0 || x == SLOT_SIDE - 1 || y == SLOT_SIDE - 1) {
        return 0;
    }
    const double *height_m = a->sites.shape[SHAPE_HEIGHT] + i;
    const double pace = 0.25 * level_cells(tile.level) / a->radius_m;
    return vec3_length(vec3d_narrowed(
        cube_gradient(tile.face, site_direction(&a->sites, i), pace * (height_m[1] - height_m[-1]),
                      pace * (height_m[SLOT_SIDE] - height_m[-SLOT_SIDE]))));
}

SCATTER_KERNEL(tiles_store, 20) {
    const Sites *sites = &a->sites;
    const Order *order = &a->orders[i / SLOT_SAMPLES];
    const int sample = i % SLOT_SAMPLES;
    const size_t at = (size_t)order->slot * SLOT_SAMPLES + (size_t)sample;
    const double anchor_m = surface_m(a, i - sample + SLOT_SAMPLES / 2, 0);
    if (sample == 0) {
        a->slots.anchors_m[order->slot] = anchor_m;
    }
    const float slope = slope_at(a, order->tile, i, sample % SLOT_SIDE, sample / SLOT_SIDE);
    const double bare_m = surface_m(a, i, 0);
    const float trees_m = (float)(surface_m(a, i, sites->cover[SITE_CANOPY][i]) - bare_m);
    const int trees = (int)clampf(trees_m / TREE_STEP_M + 0.5f, 0, UINT16_MAX);
    a->slots.heights_m[at] = fmaf((float)trees, TREE_STEP_M, (float)(bare_m - anchor_m));
    a->slots.trees[at] = (uint16_t)trees;
    a->slots.depths_m[at] = maxf(site_depth_m(sites, i), -DRIEST_CELLS * sites->blur_m[i]);
    a->slots.albedos[at] = albedo_pack(site_albedo(sites, i, slope));
    a->slots.wets[at] = (uint8_t)(int)fmaf(saturate(sites->cover[SITE_WET][i]), 255, 0.5f);
}

SCATTER_KERNEL(tiles_dye, 30) {
    const size_t at =
        (size_t)a->orders[i / SLOT_SAMPLES].slot * SLOT_SAMPLES + (size_t)(i % SLOT_SAMPLES);
    a->slots.albedos[at] = albedo_pack(dye_color(&a->dye, a->planes, i));
    a->slots.depths_m[at] = -1;
    a->slots.wets[at] = 0;
}

SCATTER_KERNEL(sheets_blend, 5) {
    const Quadtree *tree = &a->tree;
    const int sample = i % SHEET_SAMPLES;
    const int x = sample % TILE_SAMPLES;
    const int y = sample / TILE_SAMPLES;
    const Footing at = {a->first + i / SHEET_SAMPLES, (float)x, (float)y};
    const size_t slot = (size_t)tree->nodes[at.node].slot;
    const float weight = footing_weight(tree, at);
    float height_m =
        slots_height_m(&tree->slots, slot * SLOT_SAMPLES + (size_t)((y + 1) * SLOT_SIDE + x + 1),
                       footing_sunk(tree, at));
    if (weight < 1) {
        const double above_m = footing_height_m(tree, footing_above(tree, at));
        height_m = mix((float)(above_m - tree->slots.anchors_m[slot]), height_m, weight);
    }
    tree->sheets_m[(size_t)at.node * SHEET_SAMPLES + (size_t)sample] = height_m;
}

KERNEL_INLINE float highest_of(const float *corner, int side, int row) {
    float highest = corner[0];
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            highest = maxf(highest, corner[y * row + x]);
        }
    }
    return highest;
}

SCATTER_KERNEL(peaks_find, 12) {
    const int node = a->first + i / FINE_PEAKS;
    const int block = i % FINE_PEAKS;
    a->tree.peaks_m[node * NODE_PEAKS + block] = highest_of(
        node_sheet(&a->tree, node) + (block / 16 * TILE_SAMPLES + block % 16) * 4, 5, TILE_SAMPLES);
}

SCATTER_KERNEL(peaks_join, 8) {
    float *peaks_m = a->tree.peaks_m + (a->first + i / COARSE_PEAKS) * NODE_PEAKS;
    const int block = i % COARSE_PEAKS;
    peaks_m[FINE_PEAKS + block] = highest_of(peaks_m + (block / 4 * 16 + block % 4) * 4, 4, 16);
}

/* Where a child lies over a quarter, the node's own surface there does not count. */
SCATTER_KERNEL(tops_find, 20) {
    const Quadtree *tree = &a->tree;
    const int node = a->first + i;
    const float *peaks_m = tree->peaks_m + (node * NODE_PEAKS + FINE_PEAKS);
    double top_m = -tree->radius_m;
    for (int quarter = 0; quarter < 4; quarter++) {
        const int child = tree->nodes[node].children[quarter];
        const float own_m = highest_of(peaks_m + (quarter / 2 * 8 + quarter % 2 * 2), 2, 4);
        top_m = maxd(top_m, child == NO_NODE ? node_anchor_m(tree, node) + (double)own_m
                                             : tree->tops_m[child]);
    }
    tree->tops_m[node] = top_m;
}
