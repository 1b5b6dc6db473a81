/* Launches each group of legs over only the cells within its reach. */
#include "terrain/curves/curve_field.h"

#include "grid/field.h"

enum { MOST_LAPS = 3 };
/* On a wrapping map no cell is further than this, in extents, from the nearest copy of a curve. */
static const float WRAPPED_REACH = 0.75f;

typedef struct {
    float west_m, east_m, south_m, north_m;
} CurveBounds;

static CurveBounds bounds_of(const Station *stations, int count, float margin_m) {
    CurveBounds bounds = {NO_CURVE_M, -NO_CURVE_M, NO_CURVE_M, -NO_CURVE_M};
    for (const Station *station = stations; station < stations + count; station++) {
        bounds.west_m = minf(bounds.west_m, station->east_m - margin_m);
        bounds.east_m = maxf(bounds.east_m, station->east_m + margin_m);
        bounds.south_m = minf(bounds.south_m, station->north_m - margin_m);
        bounds.north_m = maxf(bounds.north_m, station->north_m + margin_m);
    }
    return bounds;
}

/* The cell, from 0 to `size`, that lies so far along an axis from its middle. */
static int cell_at(float offset_m, float cell_m, int size) {
    return clampi(floor_to_int(fmaf(0.5f, (float)size, offset_m / cell_m)), 0, size);
}

static void legs_launch(Device *device, const Kernel *kernel, Legs *legs, CurveBounds bounds) {
    const Grid grid = legs->grid;
    const int laps = grid.edges == EDGES_WRAP ? MOST_LAPS : 0;
    for (int lap_y = -laps; lap_y <= laps; lap_y++) {
        for (int lap_x = -laps; lap_x <= laps; lap_x++) {
            const float east_m = (float)(lap_x * grid.width) * grid.cell_x_m;
            const float north_m = (float)(lap_y * grid.height) * grid.cell_y_m;
            const int right =
                cell_at(bounds.east_m + east_m + grid.cell_x_m, grid.cell_x_m, grid.width);
            const int bottom =
                cell_at(grid.cell_y_m - (bounds.south_m + north_m), grid.cell_y_m, grid.height);
            legs->left = cell_at(bounds.west_m + east_m, grid.cell_x_m, grid.width);
            legs->top = cell_at(-(bounds.north_m + north_m), grid.cell_y_m, grid.height);
            legs->east_lap_m = east_m;
            legs->north_lap_m = north_m;
            if (right > legs->left && bottom > legs->top) {
                device_run(device, kernel, legs, right - legs->left, bottom - legs->top);
            }
        }
    }
}

static void legs_load(Legs *legs, const Trace *trace, int first) {
    const float length_m = maxf(trace->stations[trace->count - 1].along_m, 1e-9f);
    for (int end = 0; end <= LEGS_A_LAUNCH; end++) {
        const Station *station = &trace->stations[mini(first + end, trace->count - 1)];
        legs->ends[end] = (LegEnd){station->east_m, station->north_m, station->height_m,
                                   station->along_m / length_m};
    }
    for (int leg = 0; leg < LEGS_A_LAUNCH; leg++) {
        const LegEnd *ends = &legs->ends[leg];
        const float leg_m =
            length2(ends[1].east_m - ends[0].east_m, ends[1].north_m - ends[0].north_m);
        legs->per_square[leg] = 1 / maxf(leg_m * leg_m, 1e-12f);
        legs->lengths[leg] = minf(leg_m / legs->reach_m, 1);
    }
}

CurveField curve_field_new(Device *device, Grid grid, const Trace *trace, CurveReach reach) {
    const int cells = grid_cells(grid);
    const bool fills = reach.fills && trace->closed;
    const CurveBounds whole = bounds_of(trace->stations, trace->count, 0);
    const float deepest_m = minf(whole.east_m - whole.west_m, whole.north_m - whole.south_m);
    Legs legs = {.grid = grid, .reach_m = maxf(reach.reach_m, fills ? 0.6f * deepest_m : 0)};
    if (grid.edges == EDGES_WRAP) {
        legs.reach_m = minf(legs.reach_m, WRAPPED_REACH * grid_extent_m(grid));
    }
    legs.field.distance_m = field_new_filled(device, legs.reach_m * legs.reach_m, cells);
    legs.field.height_m = field_new_filled(device, 0, cells);
    legs.field.progress = field_new_filled(device, 0, cells);
    const int mark = device_mark(device);
    legs.sums.weight = field_new_filled(device, 0, cells);
    legs.sums.height_m = field_new_filled(device, 0, cells);
    legs.sums.progress = field_new_filled(device, 0, cells);
    legs.sums.winding = DEVICE_NEW(device, int32_t, cells);
    device_fill(device, legs.sums.winding, 0, cells);

    for (int first = 0; first + 1 < trace->count; first += LEGS_A_LAUNCH) {
        const int count = mini(LEGS_A_LAUNCH + 1, trace->count - first);
        legs_load(&legs, trace, first);
        legs_launch(device, &legs_gather, &legs,
                    bounds_of(&trace->stations[first], count, legs.reach_m));
        if (fills) {
            CurveBounds behind = bounds_of(&trace->stations[first], count, 0);
            behind.west_m = whole.west_m;
            legs_launch(device, &legs_wind, &legs, behind);
        }
    }
    RUN_LIST(device, curve_finish, cells, .field = legs.field, .sums = legs.sums,
             .exact_m = reach.exact_m);
    device_release(device, mark);
    return legs.field;
}
