/* Routes the water, solves for the rivers' new beds, and lets the hillslopes follow. */
#include "terrain/erosion/incision.h"

#include "math/elementary.h"

/* Beyond this many explicit steps, creep is cut short rather than left to take all day. */
enum { MOST_CREEP_STEPS = 256 };
static const float STABLE_SPREAD = 0.15f;
static const float SLOT_STEEPNESS = 1.3f;

static Chain chain_new(Device *device, int cells) {
    Chain chain;
    chain.offset_m = DEVICE_NEW(device, float, cells);
    chain.share = DEVICE_NEW(device, float, cells);
    chain.next = DEVICE_NEW(device, int32_t, cells);
    return chain;
}

/* A change fades by F / (1 + F) a cell, so to nothing within 16 (1 + F) cells. A river that winds
 * for more than twice the map's width plus height lags behind its far end by a step. */
static int chain_rounds(Grid grid, const Incision *incision) {
    const float softest = 16;
    const float area_m2 =
        minf(incision->most_area_m2, (float)grid_cells(grid) * grid.cell_x_m * grid.cell_y_m);
    const float factor = softest * incision->cutting * math_pow(area_m2, incision->area_exponent) /
                         grid_cell_least_m(grid);
    const float reach = minf(16 * (1 + factor), 2 * (float)(grid.width + grid.height));
    int rounds = 0;
    for (int reached = 1; (float)reached < reach; reached *= CHAIN_GROWTH) {
        rounds++;
    }
    return rounds;
}

void incision_cut(Device *device, Drainage drainage, const Incision *incision, float *cut_m) {
    const int mark = device_mark(device);
    const Graph graph = drainage.graph;
    const int cells = graph_cells(graph);
    drainage.wander = incision->wander;
    drainage.seed = incision->seed;
    drainage.rain = incision->rain;
    drainage = drainage_new(device, drainage, cut_m);
    float *area_m2 = DEVICE_NEW(device, float, cells);
    drainage_accumulate(device, &drainage, area_m2);

    Chain chains[2] = {chain_new(device, cells)};
    const incision_link_args link = {.chain = chains[0],
                                     .receivers = drainage.receivers,
                                     .level_m = cut_m,
                                     .area_m2 = area_m2,
                                     .uplift = incision->uplift,
                                     .strength = incision->strength,
                                     .graph = graph,
                                     .cutting = incision->cutting,
                                     .exponent = incision->area_exponent,
                                     .threshold =
                                         math_pow(incision->least_area_m2, incision->area_exponent),
                                     .most_area_m2 = incision->most_area_m2,
                                     .base_level_m = incision->base_level_m,
                                     .outside_lift = incision->outside_lift};
    device_run(device, drainage.topology == TOPOLOGY_PLANE ? &incision_link : &sphere_incision_link,
               &link, graph.grid.width, graph.grid.height);
    /* The areas and receivers are spent. */
    chains[1] = (Chain){
        .offset_m = area_m2, .share = DEVICE_NEW(device, float, cells), .next = drainage.receivers};
    const int rounds = chain_rounds(graph.grid, incision);
    for (int round = 0; round < rounds; round++) {
        RUN_LIST(device, chain_extend, cells, .to = chains[(round + 1) % 2],
                 .from = chains[round % 2]);
    }
    RUN_LIST(device, incision_apply, cells, .cut_m = cut_m, .height_m = drainage.height_m,
             .change_m = chains[rounds % 2].offset_m, .uplift = incision->uplift,
             .lake_fill = incision->lake_fill,
             .rain = incision->rain ? incision->rain : drainage.height_m,
             .masked = incision->rain != NULL);
    device_release(device, mark);
}

/* Each sweep reads the first buffer, and leaves its result there. */
static void buffers_swap(float *ground_m[2]) {
    float *first = ground_m[0];
    ground_m[0] = ground_m[1];
    ground_m[1] = first;
}

static void slopes_slide(Device *device, Grid grid, const Incision *incision, float *ground_m[2],
                         float steepness, int sweeps) {
    for (int sweep = 0; sweep < sweeps; sweep++) {
        RUN_CELLS(device, slopes_limit, grid, .to = ground_m[1], .from = ground_m[0],
                  .strength = incision->strength, .grid = grid, .facets = facets_of(grid),
                  .most_slope = steepness * incision->most_slope);
        buffers_swap(ground_m);
    }
}

static void soil_creep(Device *device, Grid grid, const Incision *incision, float *ground_m[2]) {
    const float cell_m = grid_cell_least_m(grid);
    const float stable_m2 = STABLE_SPREAD * cell_m * cell_m;
    const int steps = mini(-floor_to_int(-incision->spread_m2 / stable_m2), MOST_CREEP_STEPS);
    const float spread_m2 = minf(incision->spread_m2 / (float)maxi(steps, 1), stable_m2);
    float *crept_m = incision->kept_m ? DEVICE_NEW(device, float, grid_cells(grid)) : NULL;
    if (crept_m) {
        RUN_CELLS(device, creep_step, grid, .to = crept_m, .from = incision->kept_m,
                  .strength = incision->strength, .grid = grid, .spread_m2 = spread_m2);
    }
    for (int step = 0; step < steps; step++) {
        RUN_CELLS(device, creep_step, grid, .to = ground_m[1], .from = ground_m[0],
                  .strength = incision->strength, .grid = grid, .spread_m2 = spread_m2);
        if (crept_m) {
            RUN_CELLS(device, creep_spare, grid, .after_m = ground_m[1], .before_m = ground_m[0],
                      .kept_m = incision->kept_m, .crept_m = crept_m, .grid = grid,
                      .share = incision->kept_share);
        }
        buffers_swap(ground_m);
    }
}

/* The walls of a fresh slot fall in before the soil creeps, which would otherwise fill the slot and
 * stall its river. They fall the rest of the way afterwards, which leaves crests sharp. */
void incision_step(Device *device, const Terrain *terrain, const Incision *incision) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    float *ground_m[2] = {DEVICE_NEW(device, float, grid_cells(grid))};
    const Drainage drainage = {
        .graph = {grid}, .height_m = terrain->fields[FIELD_HEIGHT], .outside = terrain->outside};
    incision_cut(device, drainage, incision, ground_m[0]);
    if (incision->record && incision->rivers_only) {
        RUN_LIST(device, incision_record, grid_cells(grid),
                 .height_m = terrain->fields[FIELD_HEIGHT], .from = ground_m[0],
                 .uplift = incision->uplift, .ledger = LEDGER_OF(terrain));
    }

    ground_m[1] = DEVICE_NEW(device, float, grid_cells(grid));
    slopes_slide(device, grid, incision, ground_m, SLOT_STEEPNESS, incision->slide_sweeps / 4);
    soil_creep(device, grid, incision, ground_m);
    slopes_slide(device, grid, incision, ground_m, 1, incision->slide_sweeps);
    RUN_LIST(device, incision_book, grid_cells(grid), .height_m = terrain->fields[FIELD_HEIGHT],
             .from = ground_m[0], .uplift = incision->uplift, .ledger = LEDGER_OF(terrain),
             .recorded = incision->record && !incision->rivers_only,
             .covers = !incision->provisional);
    device_release(device, mark);
}
