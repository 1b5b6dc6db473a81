/* Samples the planet, runs the terrain's incision on it, and routes the rivers a last time. */
#include "planet/erosion/bake.h"

#include "grid/field.h"
#include "grid/reduce.h"
#include "planet/erosion/bake_kernel.h"
#include "planet/erosion/river_beds.h"
#include "planet/planet.h"
#include "terrain/erosion/incision.h"

static const float WANDER = 0.8f;
static const float LEAST_RAIN_M = 0.05f; /* a planet that has less everywhere has none */

/* The cells' planes, while they are eroded. */
typedef struct {
    Graph graph;
    float *ground_m, *rugged, *runoff, *power, *bed_m;
} Land;

static void land_erode(const Stage *stage, const Bake *bake, const Land *land) {
    Device *device = stage->device;
    const int mark = device_mark(device);
    const int cells = graph_cells(land->graph);
    float *ones = DEVICE_NEW(device, float, cells);
    float *cut_m = DEVICE_NEW(device, float, cells);
    field_fill(device, ones, 1, cells);
    const Incision incision = {.uplift = {ones, 0},
                               .strength = ones,
                               .rain = land->power,
                               .cutting = bake->cutting / (float)bake->steps,
                               .area_exponent = bake->area_exponent,
                               .most_area_m2 = 3e38f,
                               .lake_fill = bake->lake_fill,
                               .base_level_m = 3e38f,
                               .wander = WANDER,
                               .seed = stage->seed};
    const Drainage drainage = {
        .graph = land->graph, .topology = TOPOLOGY_SPHERE, .height_m = land->bed_m};
    RiverBeds beds;
    const int first = river_beds_begin(&beds, stage, land->bed_m, cells, bake->steps);
    for (int step = first; step < bake->steps; step++) {
        incision_cut(device, drainage, &incision, cut_m);
        device_copy(device, land->bed_m, cut_m, cells);
        river_beds_note(&beds, step + 1);
    }
    river_beds_end(&beds);
    device_release(device, mark);
}

static void land_record(const Stage *stage, const Bake *bake, const Land *land, Rivers rivers,
                        bool is_wet) {
    Device *device = stage->device;
    const int cells = graph_cells(land->graph);
    Drainage drainage = {.graph = land->graph,
                         .topology = TOPOLOGY_SPHERE,
                         .height_m = land->bed_m,
                         .receivers = DEVICE_NEW(device, int32_t, cells),
                         .wander = WANDER,
                         .seed = stage->seed};
    float *level_m = DEVICE_NEW(device, float, cells);
    drainage_descend(device, &drainage);
    drainage_route(device, &drainage, level_m);
    int32_t *receivers = DEVICE_NEW(device, int32_t, cells);
    RUN_LIST(device, bake_uncross, cells, .to = receivers, .from = drainage.receivers,
             .level_m = level_m, .graph = land->graph);
    drainage.receivers = receivers;
    float *area_m2 = DEVICE_NEW(device, float, cells);
    drainage_accumulate(device, &drainage, area_m2);
    float *watered_m2 = DEVICE_NEW(device, float, cells);
    drainage.rain = land->runoff;
    drainage_accumulate(device, &drainage, watered_m2);
    RUN_LIST(device, bake_record, cells, .rivers = rivers, .receivers = receivers,
             .ground_m = land->ground_m, .rugged = land->rugged, .runoff = land->runoff,
             .bed_m = land->bed_m, .level_m = level_m, .area_m2 = area_m2, .watered_m2 = watered_m2,
             .graph = land->graph, .depth_m = bake->depth_m, .most_slope = bake->most_slope,
             .wet = is_wet, .seed = stage->seed);
}

bool rivers_bake(const Stage *stage, const Bake *bake, Rivers *rivers) {
    Device *device = stage->device;
    const Sea sea = stage->planet->sea;
    Land land = {.graph = graph_of_sphere(bake->side, (float)stage->body->radius_m, sea)};
    const int cells = graph_cells(land.graph);
    rivers->side = bake->side;
    rivers->nodes = DEVICE_NEW(device, Node, cells);
    rivers->basins = DEVICE_NEW(device, Basin, cells);
    const int mark = device_mark(device);
    land.ground_m = DEVICE_NEW(device, float, cells);
    land.rugged = DEVICE_NEW(device, float, cells);
    land.runoff = DEVICE_NEW(device, float, cells);
    land.power = DEVICE_NEW(device, float, cells);
    land.bed_m = DEVICE_NEW(device, float, cells);
    planet_sample(
        stage->planet, layout_of_cube(device, bake->side, 0),
        &(Harvest){.shape = {[SHAPE_HEIGHT] = land.ground_m, [SHAPE_RUGGED] = land.rugged},
                   .cover = {[SITE_RAIN] = land.runoff}});
    const bool rains = field_extremes(device, land.runoff, cells).high > LEAST_RAIN_M;
    RUN_LIST(device, bake_begin, cells, .bed_m = land.bed_m, .runoff = land.runoff,
             .power = land.power, .ground_m = land.ground_m, .rugged = land.rugged,
             .graph = land.graph, .depth_m = bake->depth_m, .least_rain_m = rains ? 0 : EVEN_RAIN_M,
             .seed = stage->seed + 1);
    land_erode(stage, bake, &land);
    land_record(stage, bake, &land, *rivers, rains || sea.present);
    device_release(device, mark);
    return rains || sea.present;
}
