/* Builds each shot's quadtree, and traces it. */
#include "render/orb/orb.h"

#include "base/memory.h"
#include "grid/reduce.h"
#include "planet/bands/surface/biomes.h"
#include "render/orb/orb_kernel.h"
#include "render/orb/tiles_kernel.h"

#include <stdlib.h>

enum { SURVEY_SIDE = 96 };

/* The survey misses peaks and pits, by up to this share of the range that it finds or of the body's
 * relief. */
static const float UNSURVEYED = 0.25f;

/* At one sample a pixel. With more it follows the beams' width part of the way, to 1.1 at six. */
static const float CELL_IN_PIXELS = 1.5f;

/* What the defaults of a scene take for the size of the land in sight, from the ground. */
static const float LANDSCAPE_M = 40e3f;

/* An orbit's usual least height, and the share of any that the ground is taken to leave. */
static const float ORBIT_IN_RADII = 0.1f, ORBIT_OVER_GROUND = 0.5f;

/* Air packs the dust, between these thicknesses of it. */
static const float DUSTY_AIR = 0.2f;
static const float PACKING_AIR = 0.6f;

static Bounds bounds_survey(const Planet *planet) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    const Layout layout = layout_of_cube(device, SURVEY_SIDE, 0);
    float *height_m = DEVICE_NEW(device, float, layout.width *layout.height);
    planet_sample(planet, layout, &(Harvest){.shape[SHAPE_HEIGHT] = height_m});
    const Extremes found = field_extremes(device, height_m, layout.width * layout.height);
    device_release(device, mark);
    const float radius_m = (float)planet->body.radius_m;
    const float margin_m = UNSURVEYED * maxf(found.high - found.low, planet->body.relief_m);
    const float floor_m = maxf(found.low - margin_m, grid_sea_m((Grid){.sea = planet->sea}));
    return (Bounds){.floor_m = clampf(floor_m, -0.5f * radius_m, 0.4f * radius_m),
                    .top_m = minf(maxf(found.high + margin_m, floor_m), 0.5f * radius_m),
                    .extent_m = minf(LANDSCAPE_M, radius_m),
                    .planet_m = radius_m};
}

static float lowest_height_m(const Scene *scene, float radius_m) {
    const bool moves_up_or_down = scene->motion.keyframes || scene->motion.path == PATH_DESCENT ||
                                  scene->motion.path == PATH_FLYOVER;
    if (scene->motion.path == PATH_ORBIT) {
        const float usual_m = given_or(scene->camera.height_m, ORBIT_IN_RADII * radius_m);
        const SceneOrbit *orbit = &scene->motion.orbit;
        return ORBIT_OVER_GROUND *
                   given_or((float)orbit->periapsis_m,
                            minf(given_or((float)orbit->apoapsis_m, usual_m), usual_m)) +
               EYE_LEVEL_M;
    }
    return moves_up_or_down ? EYE_LEVEL_M : given_or(scene->camera.height_m, radius_m);
}

Orb orb_new(const Planet *planet, const Scene *scene, Frame frame) {
    Device *device = planet->device;
    device_step(device, "survey");
    Orb orb = {.planet = planet,
               .bounds = bounds_survey(planet),
               .cell_in_pixels = CELL_IN_PIXELS * mix(film_beam_pixels(frame.samples), 1, 0.3f)};
    const float pixels =
        (float)maxi(frame.width, frame.height) * (frame.scale > 0 ? frame.scale : 1);
    const int capacity =
        focus_capacity(pixels * scene->ground.detail / orb.cell_in_pixels,
                       lowest_height_m(scene, orb.bounds.planet_m) / orb.bounds.planet_m);
    orb.circulation = circulation_new(planet);
    orb.cache = tile_cache_new(planet, capacity);
    orb.list =
        (NodeList){.nodes = memory_new((size_t)capacity, sizeof(Node)), .capacity = capacity};
    orb.tree = (Quadtree){.radius_m = planet->body.radius_m, .slots = orb.cache.slots};
    orb.tree.nodes = DEVICE_NEW(device, Node, capacity);
    orb.tree.sheets_m = DEVICE_NEW(device, float, (size_t)capacity *SHEET_SAMPLES);
    orb.tree.peaks_m = DEVICE_NEW(device, float, capacity *NODE_PEAKS);
    orb.tree.tops_m = DEVICE_NEW(device, double, capacity);
    return orb;
}

void orb_free(Orb *orb) {
    tile_cache_free(&orb->cache);
    free(orb->list.nodes);
}

/* Its mountains cast no shadows into the air. */
static ShadeMap shade(Device *device, void *body, float radius_m, Light key) {
    (void)device, (void)body, (void)radius_m, (void)key;
    return (ShadeMap){0};
}

static void tree_build(Device *device, const Quadtree *tree, const NodeList *list) {
    const int *firsts = list->level_firsts;
    device_upload(device, tree->nodes, list->nodes, sizeof(Node) * (size_t)list->count);
    for (int level = 0; level < list->level_count; level++) {
        RUN_LIST(device, sheets_blend, (firsts[level + 1] - firsts[level]) * SHEET_SAMPLES,
                 .tree = *tree, .first = firsts[level]);
    }
    RUN_LIST(device, peaks_find, list->count * FINE_PEAKS, .tree = *tree);
    RUN_LIST(device, peaks_join, list->count * COARSE_PEAKS, .tree = *tree);
    for (int level = list->level_count - 1; level >= 0; level--) {
        RUN_LIST(device, tops_find, firsts[level + 1] - firsts[level], .tree = *tree,
                 .first = firsts[level]);
    }
}

static void prepare(Device *device, void *body, const Setting *setting) {
    Orb *orb = body;
    const Shot *shot = setting->shot;
    device_step(device, "tiles");
    focus_choose(&(Focus){.stance = &shot->stance,
                          .camera = setting->camera,
                          .radius_m = orb->tree.radius_m,
                          .low_m = orb->bounds.floor_m,
                          .high_m = orb->bounds.top_m,
                          .cell_in_pixels = orb->cell_in_pixels / shot->scene.ground.detail},
                 &orb->list);
    tile_cache_fetch(&orb->cache, setting->dye, &orb->list);
    tree_build(device, &orb->tree, &orb->list);
}

float orb_dustiness(const Planet *planet) {
    return smoothstep(PACKING_AIR, DUSTY_AIR, planet->body.air);
}

static void trace(Device *device, void *body, const Setting *setting, Batch batch) {
    const Orb *orb = body;
    const Planet *planet = orb->planet;
    const int mark = device_mark(device);
    const orb_find_args args = {.tree = orb->tree,
                                .batch = batch,
                                .landings = DEVICE_NEW(device, Landing, batch.width * batch.rows),
                                .lighting = *setting->lighting,
                                .basis = setting->shot->stance.basis,
                                .camera_m = setting->camera->position_m,
                                .eye_m = setting->shot->stance.eye_m,
                                .sea_m =
                                    planet->sea.present ? planet->sea.level_m : (float)NO_WATER_M,
                                .is_plain = setting->is_plain,
                                .dustiness = setting->is_plain ? 0 : orb_dustiness(planet)};
    device_run(device, &orb_find, &args, batch.width, batch.rows);
    if (!setting->is_plain && planet_stage(planet, &BIOMES_BAND)) {
        device_run(device, &orb_thread, &args, batch.width, batch.rows);
    }
    device_run(device, &orb_dress, &args, batch.width, batch.rows);
    device_run(device, &orb_shadow, &args, batch.width, batch.rows);
    device_release(device, mark);
}

Subject orb_subject(Orb *orb) {
    return (Subject){.body = orb,
                     .circulation = &orb->circulation,
                     .bounds = orb->bounds,
                     .diorama_bounds = orb->bounds,
                     .shade = shade,
                     .prepare = prepare,
                     .trace = trace};
}
