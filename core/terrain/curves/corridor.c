/* Surveys the ground along each curve, has it graded, and cuts and fills to the result. */
#include "terrain/curves/corridor.h"

#include "base/memory.h"
#include "grid/offset.h"
#include "math/hash.h"
#include "terrain/curves/curve_field.h"
#include "terrain/shaping/roughness.h"

#include <stdlib.h>

/* A floor with this half width, in cells, is an unbroken chain of cells whichever way it runs. */
static const float LEAST_FLOOR_CELLS = 0.75f;
/* The cells that border such a floor lie within this many of its middle. */
static const float BANK_CELLS = 2.2f;
/* Beside a curve the ground may be much higher or lower than on it. Banks get room for this many
 * times the earthworks on it, and as many widths. */
static const float SPARE_ROOM = 4;
/* The size of the largest spurs in the banks, as a share of their room. */
static const float SPUR_REACHES = 0.12f;
/* How far they stand out, as a share of that. */
static const float SPUR_DEPTH = 0.3f;
/* The length of a bend over its sway. */
static const float MEANDER_LENGTH = 2.2f;

/* How far the floor may stray from its profile, so that fewer legs do. */
static const float STRAY_SPACINGS = 0.03f;
static const float MOST_STRAY_M = 0.5f;

/* The lowest ground within `aside_m` of each station. */
static void ground_survey(const Pass *pass, const Trace *trace, float aside_m, float *ground_m) {
    Device *device = pass->device;
    const Grid grid = pass->terrain->grid;
    const size_t count = (size_t)trace->count;
    float(*places)[SURVEY_LANES][2] = memory_new(count, sizeof *places);
    for (int i = 0; i < trace->count; i++) {
        const Station *behind = &trace->stations[maxi(i - 1, 0)];
        const Station *ahead = &trace->stations[mini(i + 1, trace->count - 1)];
        const Vec3 across =
            vec3_unit(vec3(ahead->north_m - behind->north_m, behind->east_m - ahead->east_m, 0));
        for (int lane = 0; lane < SURVEY_LANES; lane++) {
            const Vec3 place =
                vec3_step(vec3(trace->stations[i].east_m, trace->stations[i].north_m, 0), across,
                          aside_m * mix(-1, 1, (float)lane / (SURVEY_LANES - 1)));
            places[i][lane][0] = offset_in_cells(place.x, grid.cell_x_m, grid.width, grid.edges);
            places[i][lane][1] = offset_in_cells(-place.y, grid.cell_y_m, grid.height, grid.edges);
        }
    }
    float *uploaded = device_alloc(device, count * sizeof *places);
    float *sampled_m = DEVICE_NEW(device, float, count);
    device_upload(device, uploaded, places, count * sizeof *places);
    free(places);
    RUN_LIST(device, stations_sample, trace->count, .height_m = sampled_m, .places = uploaded,
             .ground_m = pass->terrain->fields[FIELD_HEIGHT], .grid = grid);
    device_download(device, ground_m, sampled_m, count * sizeof *ground_m);
}

/* Returns the earthworks. */
static float profile_settle(const Pass *pass, const Design *design, const Trace *trace,
                            float *profile_m) {
    const Grid grid = pass->terrain->grid;
    const float bank_m = fmaf(BANK_CELLS, grid_cell_most_m(grid), design->section.edge_m[1]);
    float *ground_m = memory_new((size_t)trace->count, sizeof(float));
    ground_survey(pass, trace, 0, ground_m);
    ground_survey(pass, trace, design->sunken ? bank_m : 0, profile_m);
    design->grade(pass->params, trace, profile_m);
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
    const float least_floor_m = LEAST_FLOOR_CELLS * grid_cell_most_m(grid);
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
             .least_floor_m = least_floor_m, .spur_m = SPUR_DEPTH * SPUR_REACHES * room_m,
             .reach_m = reach.reach_m);
}

void corridor_build(const Pass *pass, const Design *design) {
    Corridor *corridor = pass->params;
    if (!pass->coarser) {
        corridor->spacing_m = grid_cell_m(pass->terrain->grid);
        corridor->extent_m = grid_extent_m(pass->terrain->grid);
    }
    Tracing *tracing = tracing_new(&corridor->curves, corridor->spacing_m, corridor->extent_m);
    for (int t = 0; t < tracing->count; t++) {
        const int mark = device_mark(pass->device);
        Trace *trace = &tracing->traces[t];
        if (design->meander_m > 0) {
            trace_wander(trace, design->meander_m, MEANDER_LENGTH * design->meander_m,
                         hash1(pass->seed, 1 + t));
        }
        float *profile_m = &corridor->profile_m[trace->stations - tracing->stations];
        if (!pass->coarser) {
            corridor->earthworks_m[t] = profile_settle(pass, design, trace, profile_m);
        }
        for (int i = 0; i < trace->count; i++) {
            trace->stations[i].height_m = profile_m[i];
        }
        trace_simplify(trace, minf(STRAY_SPACINGS * corridor->spacing_m, MOST_STRAY_M));
        section_build(pass, trace, design->section, corridor->earthworks_m[t]);
        device_release(pass->device, mark);
    }
    free(tracing);
}
