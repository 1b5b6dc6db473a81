/* A Delaunay triangulation of some of the samples in a small rectangle, grown a site at a time.
 * Every test is made in integers, and is exact. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum {
    DELAUNAY_MAX_CELLS = 256, /* along a side */
    DELAUNAY_MAX_TRIANGLES = 2 * DELAUNAY_MAX_CELLS * DELAUNAY_MAX_CELLS
};

typedef struct {
    int16_t x, y;
    bool is_void; /* where two diagonals are equally good, the one without a void is taken */
} Site;

/* Triangle t has the corners 3t to 3t + 2, in the order that makes site_turn positive. Edge e runs
 * from corner e to the next. */
typedef struct {
    int64_t weight_x, weight_y; /* as the squares of a cell's sides */
    int triangle_count;
    Site corners[3 * DELAUNAY_MAX_TRIANGLES];
    int twins[3 * DELAUNAY_MAX_TRIANGLES]; /* the same edge the other way, or -1 on the outline */
    int changed_count;
    int changed[DELAUNAY_MAX_TRIANGLES]; /* the triangles that the last insertion made */
} Delaunay;

/* Twice the signed area. */
static inline int site_turn(Site a, Site b, Site c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Starts afresh from the rectangle's corners: north-west, north-east, south-east, south-west. */
void delaunay_begin(Delaunay *delaunay, const Site corners[4], float cell_x_m, float cell_y_m);

/* The site must lie in the rectangle and be no corner yet. It is sought from the triangle `near`.
 */
void delaunay_insert(Delaunay *delaunay, Site site, int near);
