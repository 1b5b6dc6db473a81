/* Surveys the ground along each curve, has it graded, and cuts and fills to the result. */
#include "terrain/curves/corridor.h"

#include "base/memory.h"
#include "math/hash.h"
#include "terrain/curves/curve_field.h"
#include "terrain/shaping/roughness.h"

#include <stdlib.h>
#include <string.h>

/* A floor with this half width, in cells, is an unbroken chain of cells whichever way it runs. */
static const float LEAST_FLOOR_CELLS = 0.75f;
/* Beside a curve the ground may be much higher or lower than on it. Banks get room for this many
 * times the earthworks on it, and as many widths. */
static const float SPARE_ROOM = 4;
/* The size of the largest spurs in the banks, as a share of their room. */
static const float SPUR_REACHES = 0.12f;
/* The length of a bend over its sway. */
static const float MEANDER_LENGTH = 2.2f;

static float cell_on_grid(float offset_m, float cell_m, int size, Edges edges) {
    const float nearest_m = offset_nearest(offset_m, (float)size * cell_m, edges);
    const float at = fmaf(0.5f, (float)(size - 1), nearest_m / cell_m);
    return clampf(at, -0.5f, (float)size - 0.5f);
}

static void ground_survey(const Pass *pass, const Trace *trace, float *ground_m) {
    Device *device = pass->device;
    const Grid grid = pass->terrain->grid;
    const size_t count = (size_t)trace->count;
    float(*places)[2] = memory_new(count, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        const Station *station = &trace->stations[i];
        places[i][0] = cell_on_grid(station->east_m, grid.cell_x_m, grid.width, grid.edges);
        places[i][1] = cell_on_grid(-station->north_m, grid.cell_y_m, grid.height, grid.edges);
    }
    float *uploaded = DEVICE_NEW(device, float, 2 * count);
    float *sampled_m = DEVICE_NEW(device, float, count);
    device_upload(device, uploaded, places, count * sizeof *places);
    free(places);
    RUN_LIST(device, stations_sample, trace->count, .height_m = sampled_m, .places = uploaded,
             .ground_m = pass->terrain->fields[FIELD_HEIGHT], .grid = grid);
    device_download(device, ground_m, sampled_m, count * sizeof *ground_m);
}

/* Returns the earthworks. */
static float profile_settle(const Pass *pass, Grader *grade, const Trace *trace, float *profile_m) {
    float *ground_m = memory_new((size_t)trace->count, sizeof(float));
    ground_survey(pass, trace, ground_m);
    memcpy(profile_m, ground_m, (size_t)trace->count * sizeof(float));
    grade(pass->params, trace, profile_m);
    float earthworks_m = 0;
    for (int i = 0; i < trace->count; i++) {
        earthworks_m = maxf(earthworks_m, fabsf(profile_m[i] - ground_m[i]));
    }
    free(ground_m);
    return earthworks_m;
}

static void section_build(const Pass *pass, const Trace *trace, Section section,
                          float earthworks_m) {
    const Corridor *corridor = pass->params;
    const Grid grid = pass->terrain->grid;
    const float edge_m = maxf(section.edge_m[0], section.edge_m[1]);
    const float least_floor_m = LEAST_FLOOR_CELLS * maxf(grid.cell_x_m, grid.cell_y_m);
    const float room_m = SPARE_ROOM * (2 * edge_m + corridor->spacing_m +
                                       earthworks_m / minf(section.cut_slope, section.fill_slope));
    /* Half way across a wrapping map the curve's next copy is as near. */
    const float most_m = grid.edges == EDGES_WRAP ? 0.7f * grid_extent_m(grid) : NO_CURVE_M;
    const CurveReach reach = {.reach_m = minf(room_m + 2 * least_floor_m, most_m),
                              .exact_m = maxf(edge_m, least_floor_m)};
    const float *roughness = roughness_new(pass, 0, SPUR_REACHES * room_m, 1);
    const CurveField field = curve_field_new(pass->device, grid, trace, reach);
    RUN_LIST(pass->device, corridor_shape, grid_cells(grid), .ground = GROUND_OF(pass->terrain),
             .field = field, .roughness = roughness, .section = section,
             .least_floor_m = least_floor_m, .spur_m = 0.5f * SPUR_REACHES * room_m,
             .reach_m = reach.reach_m);
}

void corridor_build(const Pass *pass, Grader *grade, Section section, float meander_m) {
    Corridor *corridor = pass->params;
    if (!pass->coarser) {
        corridor->spacing_m = grid_cell_m(pass->terrain->grid);
        corridor->extent_m = grid_extent_m(pass->terrain->grid);
    }
    Tracing *tracing = tracing_new(&corridor->curves, corridor->spacing_m, corridor->extent_m);
    for (int t = 0; t < tracing->count; t++) {
        const int mark = device_mark(pass->device);
        const Trace *trace = &tracing->traces[t];
        if (meander_m > 0) {
            trace_wander(trace, meander_m, MEANDER_LENGTH * meander_m, hash1(pass->seed, 1 + t));
        }
        float *profile_m = &corridor->profile_m[trace->stations - tracing->stations];
        if (!pass->coarser) {
            corridor->earthworks_m[t] = profile_settle(pass, grade, trace, profile_m);
        }
        for (int i = 0; i < trace->count; i++) {
            trace->stations[i].height_m = profile_m[i];
        }
        section_build(pass, trace, section, corridor->earthworks_m[t]);
        device_release(pass->device, mark);
    }
    free(tracing);
}
