/* Each layer runs on every level before the next layer starts. A simulation then finds its coarser
 * result in the pyramid itself, and memory does not grow with the number of layers. */
#include "stack/stack.h"

#include "base/memory.h"
#include "grid/field.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "stack/pyramid.h"
#include "stack/refine.h"

#include <stdlib.h>
#include <string.h>

static bool layer_runs(const Layer *layer) {
    return layer->enabled && layer->opacity > 0;
}

static bool layer_blends(const Layer *layer) {
    return layer->blend != BLEND_REPLACE || layer->opacity < 1 || layer->mask_count > 0;
}

/* Once no later layer looks at them, the coarser levels are left behind. */
static bool coarser_levels_needed(const Preset *preset, int first_layer) {
    for (int i = first_layer; i < preset->layer_count; i++) {
        const Layer *layer = &preset->layers[i];
        if (layer_runs(layer) && (layer->kind->simulates || layer->kind->uses_base)) {
            return true;
        }
    }
    return false;
}

static void blend(Device *device, const Layer *layer, const Terrain *before, Terrain *after) {
    const int mark = device_mark(device);
    const int cells = grid_cells(after->grid);
    float *weights = DEVICE_NEW(device, float, cells);
    field_fill(device, weights, layer->opacity, cells);
    float *map = layer->mask_count ? DEVICE_NEW(device, float, cells) : NULL;
    for (const Mask *mask = layer->masks; mask < layer->masks + layer->mask_count; mask++) {
        mask->type->compute(&(MapRequest){
            .device = device, .type = mask->type, .terrain = before, .planes = {map}});
        RUN_LIST(device, mask_narrow, cells, .weights = weights, .map = map, .from = mask->from,
                 .to = mask->to, .fade = mask->fade, .invert = mask->invert);
    }
    for (int f = 0; f < FIELD_COUNT; f++) {
        RUN_LIST(device, layer_blend, cells, .after = after->fields[f], .before = before->fields[f],
                 .weights = weights, .blend = f == FIELD_HEIGHT ? layer->blend : BLEND_REPLACE);
    }
    after->has_history |= before->has_history;
    after->grid.sea = after->grid.sea.present ? after->grid.sea : before->grid.sea;
    if (after->valid) {
        RUN_LIST(device, layer_blend, cells, .after = after->valid, .before = before->valid,
                 .weights = weights,
                 .blend = layer->blend == BLEND_REPLACE ? BLEND_REPLACE : BLEND_MIN);
    }
    device_release(device, mark);
}

static void masks_check(const Layer *layer, const Terrain *before) {
    for (const Mask *mask = layer->masks; mask < layer->masks + layer->mask_count; mask++) {
        if (mask->type->needs_history && !before->has_history) {
            notice("layer %s: its mask's %s map is all zero, since no simulation comes before it",
                   layer->id, mask->type->name);
        }
    }
}

static float doublings_between(Grid coarse, Grid fine) {
    return math_log2((float)maxi(fine.width, fine.height) /
                     (float)maxi(coarse.width, coarse.height));
}

static void layer_run(Device *device, const Layer *layer, uint32_t seed, Terrain *levels,
                      int count) {
    const int mark = device_mark(device);
    const LayerType *kind = layer->kind;
    void *params = memcpy(memory_new(1, kind->params_bytes), layer->params, kind->params_bytes);
    if (device_is_live(device)) {
        masks_check(layer, levels);
    }
    Terrain before[MAX_LEVELS] = {0};
    for (int l = 0; l < count; l++) {
        if (layer_blends(layer) || (kind->simulates && l + 1 < count)) {
            before[l] = terrain_copy(device, &levels[l]);
        }
        const Pass pass = {.device = device,
                           .terrain = &levels[l],
                           .params = params,
                           .seed = hash_text(seed, layer->id),
                           .files = {layer->file.path ? &layer->file.raster : NULL},
                           .coarser = l > 0 ? &levels[l - 1] : NULL,
                           .doublings =
                               l > 0 ? doublings_between(levels[l - 1].grid, levels[l].grid) : 0};
        if (kind->simulates && l > 0) {
            refine_begin(device, &levels[l], &before[l - 1], &levels[l - 1]);
        }
        if (kind->generates && layer->blend == BLEND_REPLACE) {
            terrain_clear(device, &levels[l]);
        }
        const int scratch_mark = device_mark(device);
        kind->run(&pass);
        device_release(device, scratch_mark);
        levels[l].has_history |= kind->simulates;
    }
    for (int l = 0; l < count && layer_blends(layer); l++) {
        blend(device, layer, &before[l], &levels[l]);
    }
    free(params);
    device_release(device, mark);
}

static void terrain_reduce(Device *device, Terrain *to, const Terrain *from) {
    for (int f = 0; f < FIELD_COUNT; f++) {
        field_resample(device, to->fields[f], to->grid, from->fields[f], from->grid);
    }
    if (to->valid) {
        field_resample(device, to->valid, to->grid, from->valid, from->grid);
    }
}

Terrain stack_evaluate(Device *device, const Preset *preset) {
    const Pyramid pyramid = pyramid_of(preset);
    const int top = pyramid.count - 1;
    const bool reduced = grid_cells(pyramid.levels[top]) != grid_cells(pyramid.output);
    bool with_voids = false;
    for (int i = 0; i < preset->layer_count; i++) {
        with_voids |= preset->layers[i].file.has_voids;
    }

    device_step(device, "start");
    Terrain result = terrain_new(device, pyramid.output, with_voids);
    const int mark = device_mark(device);
    Terrain levels[MAX_LEVELS] = {0};
    for (int l = coarser_levels_needed(preset, 0) ? 0 : top; l <= top; l++) {
        levels[l] =
            l == top && !reduced ? result : terrain_new(device, pyramid.levels[l], with_voids);
        terrain_clear(device, &levels[l]);
    }
    for (int i = 0; i < preset->layer_count; i++) {
        const Layer *layer = &preset->layers[i];
        const int first = coarser_levels_needed(preset, i) ? 0 : top;
        if (layer_runs(layer)) {
            device_step(device, layer->id);
            layer_run(device, layer, preset->settings.seed, &levels[first], pyramid.count - first);
        }
    }
    if (reduced) {
        terrain_reduce(device, &result, &levels[top]);
    }
    result.has_history = levels[top].has_history;
    result.grid.sea = levels[top].grid.sea;
    device_release(device, mark);
    return result;
}
