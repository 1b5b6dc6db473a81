/* The chart covers all matter, or in a bubble the grid. */
#include "volume/ray_charting.h"

#include "volume/ray_charting_kernel.h"

enum { CHART_LEAST_SIDE = 32, CHART_MOST_SIDE = 128, SPARE_CELLS = 2, SIZES_AN_OCTAVE = 4 };

/* A bubble's hills are lower than this share of its radius. */
static const float HIGHEST_HILLS = 0.5f;

static NodeBox node_box_at(Cuboid within, float cell_m) {
    const float lows[3] = {within.low.x, within.low.y, within.low.z};
    const float highs[3] = {within.high.x, within.high.y, within.high.z};
    float firsts_m[3];
    int counts[3];
    for (int k = 0; k < 3; k++) {
        const float first = floorf(lows[k] / cell_m) - SPARE_CELLS;
        firsts_m[k] = first * cell_m;
        counts[k] = floor_to_int(highs[k] / cell_m - first) + SPARE_CELLS + 2;
    }
    return (NodeBox){vec3_from(firsts_m), cell_m, 1 / cell_m, counts[0], counts[1], counts[2]};
}

NodeBox node_box_fit(Cuboid within, int most_nodes) {
    const float finest_m = maxf(vec3_length(vec3_sub(within.high, within.low)) / VOXELS_MOST_SIDE,
                                1e-5f * cuboid_reach_m(within, vec3_all(0)));
    int size = floor_to_int(SIZES_AN_OCTAVE * math_log2(maxf(finest_m, 1e-9f)));
    NodeBox box;
    do {
        box = node_box_at(within, math_exp2((float)size++ / SIZES_AN_OCTAVE));
    } while ((int64_t)box.columns * box.rows * box.layers > most_nodes);
    return box;
}

static int chart_capacity(const Volume *volume) {
    const int side = clampi(volume->voxels.side, CHART_LEAST_SIDE, CHART_MOST_SIDE);
    return side * side * side;
}

RayChart ray_chart_new(const Volume *volume) {
    return (RayChart){.gaps_m = device_alloc_zeros(volume->device, chart_capacity(volume)),
                      .doubts_m = device_alloc_zeros(volume->device, chart_capacity(volume))};
}

static RaySolid solid_uncharted(const Volume *volume, Sculpture sculpture) {
    const Sculptor *sculptor = &volume->sculptor;
    RaySolid solid = {.bounds = sculptor->bounds, .forms = cuboid_none(), .sculpture = sculpture};
    for (const Piece *piece = sculptor->pieces; piece < sculptor->pieces + sculptor->count;
         piece++) {
        if (piece->form == FORM_BODY) {
            solid.bounds = cuboid_join(
                solid.bounds, cuboid_grown(piece->bounds, HIGHEST_HILLS * piece->size_m.x));
        } else if (piece->op == OP_BUILD && piece->form != FORM_SEA && piece->form < FORM_NOISE) {
            solid.forms = cuboid_join(solid.forms, piece->bounds);
        }
    }
    return solid;
}

static RaySolid sculpture_chart(const Volume *volume, Sculpture sculpture, RayChart chart) {
    Device *device = volume->device;
    RaySolid solid = solid_uncharted(volume, sculpture);
    if (cuboid_is_empty(solid.bounds)) {
        solid.bounds = voxels_bounds(volume->voxels);
        solid.sculpture.count = 0;
    }
    chart.box =
        node_box_fit(volume->design->is_bubble ? voxels_bounds(volume->voxels) : solid.bounds,
                     chart_capacity(volume));
    solid.chart = chart;
    solid.bounds = cuboid_grown(solid.bounds, 0.5f * chart.box.cell_m);
    const int mark = device_mark(device);
    const chart_measure_args args = {.chart = chart,
                                     .bends_m = DEVICE_NEW(device, float, chart_capacity(volume)),
                                     .sculpture = solid.sculpture};
    const int lines = chart.box.rows * chart.box.layers;
    device_run(device, &chart_measure, &args, chart.box.columns, lines);
    device_run(device, &chart_bend, &args, chart.box.columns, lines);
    device_run(device, &chart_doubt, &args, chart.box.columns, lines);
    device_release(device, mark);
    return solid;
}

RaySolid solid_chart(const Volume *volume, RayChart chart) {
    return sculpture_chart(volume, sculptor_on_device(&volume->sculptor), chart);
}

RaySolid solid_chart_bare(const Volume *volume, RayChart chart) {
    return sculpture_chart(volume, sculptor_bare_on_device(&volume->sculptor), chart);
}
