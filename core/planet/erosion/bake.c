/* Samples the planet, runs the terrain's incision on it, and routes the rivers a last time. */
#include "planet/erosion/bake.h"

#include "base/digest.h"
#include "grid/field.h"
#include "grid/reduce.h"
#include "io/checkpoint.h"
#include "planet/erosion/bake_kernel.h"
#include "planet/planet.h"
#include "stack/mask_tree.h"
#include "terrain/erosion/incision.h"

#include <inttypes.h>
#include <stdio.h>

static const float WANDER = 0.8f;
static const float LEAST_RAIN_M = 0.05f; /* a planet that has less everywhere has none */

/* The cells' planes, while they are eroded. */
typedef struct {
    Graph graph;
    float *ground_m, *rugged, *runoff, *power, *bed_m;
} Land;

enum { SERIES_SIZE = 32 };

static uint64_t layer_digest(uint64_t digest, const Layer *layer) {
    return digest_json(digest_join(digest, layer->where ? layer->where->digest : 0), layer->node,
                       NULL);
}

/* One recipe may hold several planets, and one planet several erosions. */
static void series_name(const Stage *stage, char series[SERIES_SIZE]) {
    const Body *body = stage->body;
    const double facts[] = {body->radius_m,
                            body->mass_kg,
                            (double)body->pressure_pa,
                            (double)body->temperature_k,
                            (double)body->tide,
                            (double)body->relief_m,
                            (double)body->ocean};
    uint64_t digest = digest_bytes(stage->planet->seed, facts, sizeof facts);
    for (const Stage *part = stage->planet->stages; part <= stage; part++) {
        digest = layer_digest(digest, part->layer);
    }
    snprintf(series, SERIES_SIZE, "planet %016" PRIx64, digest);
}

/* Returns the step to go on with. */
static int beds_restore(const Stage *stage, const Bake *bake, const Land *land,
                        const char *series) {
    const int cells = graph_cells(land->graph);
    CheckpointStore *store = device_is_live(stage->device) ? stage->planet->checkpoints : NULL;
    Checkpoint *checkpoint = checkpoint_load(store, series, bake->steps);
    if (!checkpoint) {
        return 0;
    }
    const float *bed_m = checkpoint_floats(checkpoint, "bed_m", (size_t)cells);
    const int step = bed_m ? (int)checkpoint_position(checkpoint) : 0;
    if (bed_m) {
        notice("going on from a checkpoint in layer %s, at step %d", stage->layer->id, step);
        device_upload(stage->device, land->bed_m, bed_m, sizeof *bed_m * (size_t)cells);
    } else {
        checkpoint_refuse(checkpoint);
    }
    checkpoint_free(checkpoint);
    return step;
}

static void beds_offer(const Stage *stage, const Land *land, const char *series, int steps_done) {
    CheckpointStore *store = stage->planet->checkpoints;
    if (checkpoint_is_due(store, stage->device)) {
        CheckpointWriter *writer = checkpoint_begin(store, stage->device, series, steps_done);
        checkpoint_put_device(writer, "bed_m", land->bed_m,
                              sizeof(float) * (size_t)graph_cells(land->graph));
        checkpoint_end_latest(writer);
    }
}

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
    char series[SERIES_SIZE];
    series_name(stage, series);
    for (int step = beds_restore(stage, bake, land, series); step < bake->steps; step++) {
        incision_cut(device, drainage, &incision, cut_m);
        device_copy(device, land->bed_m, cut_m, cells);
        beds_offer(stage, land, series, step + 1);
    }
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
