/* Takes batches of sites through the layers. */
#include "planet/planet.h"

#include "base/memory.h"
#include "math/hash.h"
#include "planet/masks.h"
#include "planet/sites_kernel.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_MOST_SITES = 1 << 20 };

static void stage_free(Stage *stage) {
    free(stage->params);
    free(stage->state);
}

void planet_begin(Planet *planet, Device *device, const Preset *preset, const Body *body) {
    *planet = (Planet){.device = device,
                       .preset = preset,
                       .body = *body,
                       .seed = preset->settings.seed,
                       .mask_images = mask_images_new(device, preset),
                       .stages = memory_new((size_t)preset->layer_count, sizeof(Stage))};
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->layer_count;
         layer++) {
        if (!layer->runs) {
            continue;
        }
        const Band *band = (const Band *)layer->kind;
        Stage *stage = &planet->stages[planet->stage_count];
        *stage = (Stage){.device = device,
                         .planet = planet,
                         .body = &planet->body,
                         .layer = layer,
                         .band = band,
                         .params = memory_new(1, band->type.params_bytes),
                         .state = memory_new(1, band->state_bytes),
                         .seed = hash_text(preset->settings.seed, layer->id)};
        memcpy(stage->params, layer->params, band->type.params_bytes);
        device_step(device, layer->id);
        if (!band->prepare || band->prepare(stage)) {
            planet->stage_count++;
        } else {
            stage_free(stage);
        }
    }
}

void planet_end(Planet *planet) {
    for (int i = 0; i < planet->stage_count; i++) {
        stage_free(&planet->stages[i]);
    }
    free(planet->stages);
    free(planet->mask_images);
}

const Stage *planet_stage(const Planet *planet, const Band *band) {
    for (int i = planet->stage_count - 1; i >= 0; i--) {
        if (planet->stages[i].band == band) {
            return &planet->stages[i];
        }
    }
    return NULL;
}

static int whole_packs(int count) {
    return (count + PACK_MOST - 1) / PACK_MOST * PACK_MOST;
}

static void state_allocate(Device *device, Sites *sites) {
    for (int f = 0; f < SHAPE_COUNT; f++) {
        sites->shape[f] = DEVICE_NEW(device, double, sites->count);
    }
    for (int f = 0; f < SITE_COVERS; f++) {
        sites->cover[f] = DEVICE_NEW(device, float, sites->count);
    }
}

Sites sites_new(Device *device, int count) {
    Sites sites = {.count = count};
    sites.x = DEVICE_NEW(device, double, count);
    sites.y = DEVICE_NEW(device, double, count);
    sites.z = DEVICE_NEW(device, double, count);
    sites.blur_m = DEVICE_NEW(device, float, count);
    state_allocate(device, &sites);
    return sites;
}

static Sites sites_copy(Device *device, const Sites *sites) {
    Sites copy = *sites;
    state_allocate(device, &copy);
    for (int f = 0; f < SHAPE_COUNT; f++) {
        device_copy(device, copy.shape[f], sites->shape[f], 2 * sites->count);
    }
    for (int f = 0; f < SITE_COVERS; f++) {
        device_copy(device, copy.cover[f], sites->cover[f], sites->count);
    }
    return copy;
}

static void stage_blend(const Stage *stage, const Sites *sites) {
    Device *device = stage->device;
    const Sites before = sites_copy(device, sites);
    double *weights = DEVICE_NEW(device, double, sites->count);
    if (stage->layer->where) {
        sites_weigh(stage->planet, stage->layer->where, sites, stage->layer->opacity, weights);
    } else {
        RUN_LIST(device, shape_fill, sites->count, .to = weights,
                 .value = (double)stage->layer->opacity);
    }
    stage->band->apply(stage, sites);
    for (int f = 0; f < SHAPE_COUNT; f++) {
        if (f != SHAPE_WATER) {
            RUN_LIST(device, shape_blend, sites->count, .after = sites->shape[f],
                     .before = before.shape[f], .weights = weights,
                     .blend = f == SHAPE_HEIGHT ? stage->layer->blend : BLEND_REPLACE);
        }
    }
    RUN_LIST(device, water_blend, sites->count, .after = sites->shape[SHAPE_WATER],
             .before = before.shape[SHAPE_WATER], .weights = weights,
             .ground_m = sites->shape[SHAPE_HEIGHT]);
    for (int f = 0; f < SITE_COVERS; f++) {
        RUN_LIST(device, cover_blend, sites->count, .after = sites->cover[f],
                 .before = before.cover[f], .weights = weights);
    }
}

static void sites_evaluate(const Planet *planet, const Sites *sites) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    RUN_LIST(device, sites_clear, sites->count, .sites = *sites,
             .temperature_k = planet->body.temperature_k);
    for (const Stage *stage = planet->stages; stage < planet->stages + planet->stage_count;
         stage++) {
        const Layer *layer = stage->layer;
        const bool blends = layer->blend != BLEND_REPLACE || layer->opacity < 1 || layer->where;
        (blends ? stage_blend : stage->band->apply)(stage, sites);
        device_release(device, mark);
    }
}

void planet_sweep(const Planet *planet, Layout layout, SitesTaker *take, void *context) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    const int total = layout.width * layout.height;
    const int panel = layout.width * layout.width;
    const int step = layout.kind == LAYOUT_PANELS && panel <= SWEEP_WHOLE_PANEL ? panel : 1;
    const int most = maxi(device_batch_items(device, BATCH_MOST_SITES) / step, 1) * step;
    Sites sites = sites_new(device, whole_packs(mini(most, total)));
    sites.row = layout.width;
    for (int first = 0; first < total; first += most) {
        const int count = mini(most, total - first);
        sites.count = whole_packs(count);
        RUN_LIST(device, sites_place, sites.count, .sites = sites, .layout = layout, .first = first,
                 .radius_m = planet->body.radius_m);
        sites_evaluate(planet, &sites);
        take(context, &sites, first, count);
    }
    device_release(device, mark);
}

typedef struct {
    Device *device;
    const Harvest *harvest;
} Reaping;

static void harvest_take(void *context, const Sites *sites, int first, int count) {
    Device *device = ((const Reaping *)context)->device;
    const Harvest *harvest = ((const Reaping *)context)->harvest;
    for (int f = 0; f < SHAPE_COUNT; f++) {
        if (harvest->shape[f]) {
            RUN_LIST(device, shape_round, count, .to = harvest->shape[f] + first,
                     .from = sites->shape[f]);
        }
    }
    for (int f = 0; f < SITE_COVERS; f++) {
        if (harvest->cover[f]) {
            device_copy(device, harvest->cover[f] + first, sites->cover[f], count);
        }
    }
    if (harvest->exact_m) {
        device_copy(device, harvest->exact_m + first, sites->shape[SHAPE_HEIGHT], 2 * count);
    }
}

void planet_sample(const Planet *planet, Layout layout, const Harvest *harvest) {
    planet_sweep(planet, layout, harvest_take, &(Reaping){planet->device, harvest});
}
