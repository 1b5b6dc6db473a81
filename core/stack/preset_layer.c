/* Reads a preset's layers, with those in groups, into one list. */
#include "base/memory.h"
#include "base/suggest.h"
#include "stack/group.h"
#include "stack/merge.h"
#include "stack/preset.h"

#include <stdlib.h>
#include <string.h>

static const char *const BLENDS[] = {"replace", "add", "subtract", "multiply", "max", "min", NULL};

const Param LAYER_PARAMS[] = {
    PARAM(Layer, type, PARAM_TEXT, NULL, 0, 0, "", "What the layer is.", .required = true),
    PARAM(Layer, id, PARAM_TEXT, NULL, 0, 0, "",
          "Its name for --set, --until, extends and masks, and the source of its randomness. "
          "Without one, the type: noise, noise-2."),
    PARAM(Layer, enabled, PARAM_BOOL, "true", 0, 0, "", "Whether it runs."),
    PARAM(Layer, blend, PARAM_CHOICE, NULL, 0, 0, "",
          "How its heights join those before it. Without it, as suits the type: noise adds.",
          .choices = BLENDS),
    PARAM(Layer, opacity, PARAM_FLOAT, "1", 0, 1, "", "How much of its effect is kept."),
    PARAM(Layer, mask, PARAM_MASK, NULL, 0, 0, "", "Where it applies."),
    {0},
};

const Param CONTROL_PARAMS[CONTROL_COUNT] = {
    [CONTROL_RAIN] = PARAM(Layer, rain_mask, PARAM_MASK, NULL, 0, 0, "",
                           "The share of the rain or snow that falls on each place."),
    [CONTROL_HARDNESS] = PARAM(Layer, hardness_mask, PARAM_MASK, NULL, 0, 0, "",
                               "At 0 the ground wears as usual, and at 1 not at all."),
    [CONTROL_UPLIFT] = PARAM(Layer, uplift_mask, PARAM_MASK, NULL, 0, 0, "",
                             "The share of the uplift that each place gets."),
};

void control_keys_make(Param table[CONTROL_COUNT + 1], const LayerType *kind) {
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        if (kind->controls[control]) {
            *table++ = CONTROL_PARAMS[control];
        }
    }
    *table = (Param){0};
}

const Layer *preset_layer(const Preset *preset, const char *id, Error *error) {
    Suggestion suggestion = {.wrong = id};
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->layer_count;
         layer++) {
        if (strcmp(layer->id, id) == 0) {
            return layer;
        }
        suggestion_offer(&suggestion, layer->id);
    }
    error_set(error, ERROR_INPUT, "no layer has the id \"%.80s\"; %s", id,
              preset->layer_count ? suggestion_advice(&suggestion) : "the stack is empty");
    return NULL;
}

static const LayerType *kind_find(const Json *json, const Catalog *catalog, const cJSON *node,
                                  const char *path, Error *error) {
    const char *name = json_text(node, "type");
    const LayerType *kind = name ? catalog_layer(catalog, name, error) : NULL;
    if (!name) {
        error_set(error, ERROR_INPUT, "a layer needs a type, as in { \"type\": \"noise\" }");
    }
    if (!kind) {
        json_locate(json, name ? json_member(node, "type") : node, path, error);
    }
    return kind;
}

static bool layer_read(const Preset *preset, Layer *layer, Error *error) {
    const Json *json = &preset->draft.json;
    const LayerType *kind = kind_find(json, preset->catalog, layer->node, layer->path, error);
    if (!kind) {
        return false;
    }
    layer->kind = kind;
    json_respell(json_member(layer->node, "type")->valuestring, kind->name);
    layer->params = memory_new(1, kind->params_bytes);
    const Param naming[] = {LAYER_PARAMS[0], LAYER_PARAMS[1], LAYER_PARAMS[2], {0}};
    const bool is_blended = !preset->catalog->is_unblended;
    layer->opacity = 1;
    if (is_blended && !json_member(layer->node, "blend")) {
        cJSON_AddStringToObject(layer->node, "blend", BLENDS[kind->blend]);
    }
    Param controls[CONTROL_COUNT + 1];
    control_keys_make(controls, kind);
    ParamBinding bindings[3 + MAX_LAYER_FILES] = {{kind->params, layer->params},
                                                  {is_blended ? LAYER_PARAMS : naming, layer},
                                                  {controls, layer}};
    FileKeys files[MAX_LAYER_FILES];
    for (int f = 0; f < MAX_LAYER_FILES; f++) {
        file_keys_make(&files[f], kind, f);
        bindings[3 + f] = (ParamBinding){files[f].table, &layer->files[f]};
    }
    return params_read(json, layer->node, layer->path, bindings, 3 + MAX_LAYER_FILES, error) &&
           (!kind->check || kind->check(json, layer->node, layer->path, layer->params, error));
}

static bool list_read(Preset *preset, cJSON *list, const Layer *group, int depth, Error *error) {
    int place = 0;
    for (cJSON *node = list->child; node; node = node->next) {
        Layer *layer = &preset->layers[preset->layer_count];
        *layer = (Layer){
            .node = node,
            .path = text_new("%s%slayers[%d]", group ? group->path : "", group ? "." : "", place++),
            .group = group,
            .index = preset->layer_count++};
        if (!layer_read(preset, layer, error)) {
            return false;
        }
        if (layer->kind == &GROUP_LAYER && depth == MAX_GROUP_DEPTH) {
            return FAIL_AT(&preset->draft.json, node, layer->path, error, "groups may nest %d deep",
                           MAX_GROUP_DEPTH);
        }
        if (layer->kind == &GROUP_LAYER &&
            !list_read(preset, ((Group *)layer->params)->layers, layer, depth + 1, error)) {
            return false;
        }
        layer->end = preset->layer_count;
    }
    return true;
}

bool layers_read(Preset *preset, Error *error) {
    preset->layers = memory_new((size_t)layers_count(preset->settings.layers), sizeof(Layer));
    if (!list_read(preset, preset->settings.layers, NULL, 0, error) ||
        !layers_select(preset, error)) {
        return false;
    }
    for (Layer *layer = preset->layers; layer < preset->layers + preset->layer_count; layer++) {
        /* Backwards, since the first file may take its range from the second. */
        for (int f = MAX_LAYER_FILES - 1; f >= 0; f--) {
            if (!layer_file_load(preset, layer, f, error)) {
                return false;
            }
        }
    }
    return true;
}

void layers_free(Preset *preset) {
    for (Layer *layer = preset->layers; layer < preset->layers + preset->layer_count; layer++) {
        free(layer->params);
        free(layer->path);
        for (int f = 0; f < MAX_LAYER_FILES; f++) {
            raster_free(&layer->files[f].raster);
        }
    }
    free(preset->layers);
}
