/* Anything thin creases the distance into a V, which a blend of the nodes round it overshoots by at
 * most half their second differences. A ridge in the distance hides nothing, but may be the sign of
 * roughness finer than a cell. */
#include "volume/ray_charting_kernel.h"

#include "device/dialect.h"

#define RIDGE_MOST_CELLS 0.1f

/* Further than this from matter, nothing thin can be in a cell. */
#define NEAR_CELLS 2.5f

/* A shorter step than this is worth a closer reading. */
#define FREE_CELLS 1.0f

/* A thicket's stems may lie too close to the ground to show in the distance. */
RAGGED_KERNEL(chart_measure, 150) {
    const NodeBox *box = &a->chart.box;
    const Vec3 at_m = node_box_place(box, c.i);
    const float gap_m = sculpture_gaps(&a->sculpture, at_m, 0, 0).distance_m;
    const int piece = fabsf(gap_m) < 2 * NEAR_CELLS * box->cell_m
                          ? sculpture_matter(&a->sculpture, at_m).piece
                          : -1;
    const bool is_thicket = piece >= 0 && a->sculpture.pieces[piece].form == FORM_THICKET;
    a->chart.gaps_m[c.i] = minf(gap_m, 1e4f * box->cell_m);
    a->chart.doubts_m[c.i] = is_thicket ? CHART_DELICATE * box->cell_m : 0;
}

KERNEL_INLINE float bend_along(const RayChart *chart, int node, int at, int count, int stride) {
    const float *gap_m = chart->gaps_m + (node + (clampi(at, 1, count - 2) - at) * stride);
    const float second_m = gap_m[-stride] - 2 * gap_m[0] + gap_m[stride];
    return 0.5f * maxf(second_m, minf(-0.5f * second_m, RIDGE_MOST_CELLS * chart->box.cell_m));
}

RAGGED_KERNEL(chart_bend, 6) {
    const RayChart *chart = &a->chart;
    const NodeBox *box = &chart->box;
    const float bend_m =
        bend_along(chart, c.i, c.x, box->columns, 1) +
        bend_along(chart, c.i, c.y % box->rows, box->rows, box->columns) +
        bend_along(chart, c.i, c.y / box->rows, box->layers, box->columns * box->rows);
    a->bends_m[c.i] = maxf(bend_m, chart->doubts_m[c.i]);
}

/* Of the cell's corners, and so many nodes further each way. */
KERNEL_INLINE float greatest_bend_m(const chart_doubt_args *a, Cell c, int further) {
    const NodeBox *box = &a->chart.box;
    const int row = c.y % box->rows;
    const int layer = c.y / box->rows;
    float most_m = 0;
    for (int z = layer - further; z <= layer + 1 + further; z++) {
        for (int y = row - further; y <= row + 1 + further; y++) {
            const float *line = a->bends_m + node_box_index(box, 0, clampi(y, 0, box->rows - 1),
                                                            clampi(z, 0, box->layers - 1));
            for (int x = c.x - further; x <= c.x + 1 + further; x++) {
                most_m = maxf(most_m, line[clampi(x, 0, box->columns - 1)]);
            }
        }
    }
    return most_m;
}

/* The step that is safe from the nearest corner of a cell that is not on the chart's far faces. */
KERNEL_INLINE float cell_free_m(const chart_doubt_args *a, Cell c, float doubt_m) {
    const RayChart *chart = &a->chart;
    const int row = c.y % chart->box.rows;
    const int layer = c.y / chart->box.rows;
    const Vec3 middle = vec3_add(vec3((float)c.x, (float)row, (float)layer), vec3_all(0.5f));
    if (!node_box_covers(&chart->box, middle)) {
        return 0;
    }
    float least_m = chart->gaps_m[c.i];
    for (int k = 1; k < 8; k++) {
        least_m = minf(least_m,
                       chart->gaps_m[c.i + node_box_index(&chart->box, k & 1, k >> 1 & 1, k >> 2)]);
    }
    return (least_m - doubt_m) /
           chart_steepness(ray_chart_read(chart, middle), a->sculpture.steepness);
}

/* The foot of something thin shows only in the cells beside its own. */
RAGGED_KERNEL(chart_doubt, 15) {
    const float cell_m = a->chart.box.cell_m;
    const bool is_near = fabsf(a->chart.gaps_m[c.i]) < NEAR_CELLS * cell_m;
    const bool is_delicate = is_near && greatest_bend_m(a, c, 1) >= CHART_DELICATE * cell_m;
    const float doubt_m = maxf(greatest_bend_m(a, c, 0), is_delicate ? CHART_DELICATE * cell_m : 0);
    const float free_m = cell_free_m(a, c, doubt_m);
    a->chart.doubts_m[c.i] = free_m > FREE_CELLS * cell_m ? -free_m : doubt_m;
}
