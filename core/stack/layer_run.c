/* Keeps only what a layer can change, and only for as long as a blend or a finer level needs it. */
#include "stack/layer_run.h"

#include "base/memory.h"
#include "grid/field.h"
#include "math/elementary.h"
#include "math/hash.h"
#include "stack/group.h"
#include "stack/keeper_stack.h"
#include "stack/refine.h"

#include <stdlib.h>
#include <string.h>

bool layer_blends(const Layer *layer) {
    return layer->blend != BLEND_REPLACE || layer->opacity < 1 || layer->where;
}

static bool starts_level(const Layer *layer) {
    return layer->kind == &GROUP_LAYER && ((const Group *)layer->params)->start == START_LEVEL;
}

unsigned layer_changes(const Layer *layer) {
    const LayerType *kind = layer->kind;
    if (kind == &GROUP_LAYER && !starts_level(layer)) {
        unsigned fields = FIELD_BIT(FIELD_HEIGHT);
        for (const Layer *inner = layer + 1; inner < layer + (layer->end - layer->index); inner++) {
            fields |= inner->runs && inner->kind != &GROUP_LAYER ? layer_changes(inner) : 0;
            fields |= inner->runs && starts_level(inner) ? ALL_FIELDS : 0;
        }
        return fields;
    }
    if (kind->generates && layer->blend != BLEND_REPLACE &&
        layer->files[0].raster.channel_count <= 1) {
        return FIELD_BIT(FIELD_HEIGHT);
    }
    return kind->generates ? ALL_FIELDS : ALL_FIELDS & ~kind->keeps;
}

static float *weights_new(Device *device, const Layer *layer, const Terrain *before) {
    const int cells = grid_cells(before->grid);
    float *weights = DEVICE_NEW(device, float, cells);
    if (!layer->where) {
        field_fill(device, weights, layer->opacity, cells);
        return weights;
    }
    mask_evaluate(device, layer->where, before, weights);
    if (layer->opacity < 1) {
        RUN_LIST(device, mask_finish, cells, .weights = weights, .rise = layer->opacity);
    }
    return weights;
}

/* A group from level ground brings a history of its own. Where its heights win under max or min,
 * that replaces the one before; under other blends the two add up. */
static Blend history_blend(Device *device, const Layer *layer, const Terrain *before,
                           const Terrain *after, float *weights) {
    if (!starts_level(layer) || layer->blend == BLEND_REPLACE) {
        return BLEND_REPLACE;
    }
    if (layer->blend != BLEND_MAX && layer->blend != BLEND_MIN) {
        return BLEND_ADD;
    }
    const int cells = grid_cells(after->grid);
    float *wins = DEVICE_NEW(device, float, cells);
    field_add(device, wins, after->fields[FIELD_HEIGHT], -1, before->fields[FIELD_HEIGHT], NO_LEAST,
              cells);
    RUN_LIST(device, mask_narrow, cells, .weights = wins,
             .from = layer->blend == BLEND_MAX ? 0 : -2 * HIGHEST_M,
             .to = layer->blend == BLEND_MAX ? 2 * HIGHEST_M : 0);
    RUN_LIST(device, mask_join, cells, .weights = weights, .part = wins);
    return BLEND_REPLACE;
}

void layer_join(Device *device, const Layer *layer, const Terrain *kept, Terrain *after) {
    const int mark = device_mark(device);
    const int cells = grid_cells(after->grid);
    const Terrain before = terrain_kept_whole(device, kept);
    float *weights = weights_new(device, layer, &before);
    if (after->valid) {
        RUN_LIST(device, layer_blend, cells, .after = after->valid, .before = before.valid,
                 .weights = weights,
                 .blend = layer->blend == BLEND_REPLACE ? BLEND_REPLACE : BLEND_MIN);
    }
    const Blend of_history = history_blend(device, layer, &before, after, weights);
    for (int f = 0; f < FIELD_COUNT; f++) {
        if (before.fields[f] != after->fields[f]) {
            RUN_LIST(device, layer_blend, cells, .after = after->fields[f],
                     .before = before.fields[f], .weights = weights,
                     .blend = f == FIELD_HEIGHT ? layer->blend : of_history);
        }
    }
    after->is_bridged = false;
    after->has_history |= before.has_history;
    /* The level of a sea means nothing once its heights have been added to others. */
    const bool apart =
        (layer->kind->generates || starts_level(layer)) && layer->blend != BLEND_REPLACE;
    after->grid.sea = after->grid.sea.present && !apart ? after->grid.sea : before.grid.sea;
    device_release(device, mark);
}

void layer_check_masks(const Layer *layer, const Terrain *before) {
    for (int i = 0; i <= CONTROL_COUNT && !before->has_history; i++) {
        const Mask *mask = i < CONTROL_COUNT ? layer->controls[i] : layer->where;
        if (mask && mask_history_map(mask)) {
            notice("layer %s: its mask's %s map is all zero, since no simulation comes before it",
                   layer->id, mask_history_map(mask)->name);
        }
    }
}

static float doublings_between(Grid coarse, Grid fine) {
    return math_log2((float)maxi(fine.width, fine.height) /
                     (float)maxi(coarse.width, coarse.height));
}

/* What a layer needs on its way up the pyramid. */
typedef struct {
    Device *device;
    const Layer *layer;
    int first, count; /* a checkpoint may spare the levels before the first */
    Pass passes[MAX_LEVELS];
    float *controls[CONTROL_COUNT]; /* large enough for the finest level, and used on each */
    Terrain before[MAX_LEVELS];
    int marks[MAX_LEVELS]; /* a release to one frees `before` of that level and the coarser ones */
} Climb;

static void passes_prepare(Climb *climb, Pass pass, Terrain *levels) {
    const Layer *layer = climb->layer;
    for (int f = 0; f < MAX_LAYER_FILES; f++) {
        pass.files[f] = layer->files[f].raster.width ? &layer->files[f].raster : NULL;
        pass.has_voids[f] = layer->files[f].has_voids;
    }
    for (Control c = 0; c < CONTROL_COUNT; c++) {
        if (layer->controls[c]) {
            climb->controls[c] =
                DEVICE_NEW(climb->device, float, grid_cells(levels[climb->count - 1].grid));
            pass.controls[c] = climb->controls[c];
        }
    }
    for (int l = 0; l < climb->count; l++) {
        pass.terrain = &levels[l];
        pass.coarser = l > 0 ? &levels[l - 1] : NULL;
        pass.doublings = l > 0 ? doublings_between(levels[l - 1].grid, levels[l].grid) : 0;
        climb->passes[l] = pass;
    }
}

/* The finest comes first, so that each can be freed as the climb leaves it behind. */
static void levels_keep(Climb *climb) {
    const Layer *layer = climb->layer;
    for (int l = climb->count - 1; l >= climb->first; l--) {
        Terrain *level = climb->passes[l].terrain;
        climb->marks[l] = device_mark(climb->device);
        if (layer_blends(layer) || (layer->kind->simulates && l + 1 < climb->count)) {
            climb->before[l] = terrain_keep(climb->device, level, layer_changes(layer));
        }
        if (layer->kind->generates && layer->blend == BLEND_REPLACE) {
            terrain_clear(climb->device, level);
        }
    }
}

static void level_prepare(const Climb *climb, int l) {
    Device *device = climb->device;
    const Layer *layer = climb->layer;
    const Pass *pass = &climb->passes[l];
    for (Control c = 0; c < CONTROL_COUNT; c++) {
        if (layer->controls[c]) {
            mask_evaluate(device, layer->controls[c], pass->terrain, climb->controls[c]);
        }
    }
    if (layer->kind->simulates && l > 0) {
        const int mark = device_mark(device);
        const Terrain coarser_before = terrain_kept_whole(device, &climb->before[l - 1]);
        refine_begin(device, pass->terrain, &coarser_before, pass->coarser);
        device_release(device, mark);
    }
}

static void level_run(const Climb *climb, int l) {
    const LayerType *kind = climb->layer->kind;
    const int mark = device_mark(climb->device);
    keeper_enter_level(climb->passes[l].keeper, l, &climb->before[l], climb->controls);
    if (kind->run) {
        kind->run(&climb->passes[l]);
    } else if (l == 0) {
        kind->run_levels(climb->passes, climb->count);
    }
    device_release(climb->device, mark);
    climb->passes[l].terrain->has_history |= kind->simulates;
}

static void level_leave(const Climb *climb, int l) {
    if (layer_blends(climb->layer)) {
        layer_join(climb->device, climb->layer, &climb->before[l], climb->passes[l].terrain);
    }
    device_release(climb->device, climb->marks[l]);
}

void layer_run(Device *device, const Layer *layer, uint32_t seed, Terrain *levels, int count,
               Keeper *keeper) {
    const int mark = device_mark(device);
    const LayerType *kind = layer->kind;
    void *params = memcpy(memory_new(1, kind->params_bytes), layer->params, kind->params_bytes);
    const int rejoined = keeper_level(keeper);
    Climb climb = {.device = device, .layer = layer, .first = maxi(rejoined, 0), .count = count};
    passes_prepare(&climb,
                   (Pass){.device = device,
                          .params = params,
                          .seed = hash_text(seed, layer->id),
                          .base = levels->grid,
                          .keeper = kind->simulates ? keeper : NULL},
                   levels);
    levels_keep(&climb);
    /* A simulation has all that it needs of the coarser level once that is enlarged, and wants the
     * memory. Any other layer sees its whole effect there, not yet blended. */
    for (int l = climb.first; l < count; l++) {
        if (l != rejoined) {
            level_prepare(&climb, l);
        }
        if (l > climb.first && kind->simulates) {
            level_leave(&climb, l - 1);
        }
        level_run(&climb, l);
        if (l > 0 && !kind->simulates) {
            level_leave(&climb, l - 1);
        }
        if (l == count - 1) {
            level_leave(&climb, l);
        }
    }
    free(params);
    device_release(device, mark);
}
