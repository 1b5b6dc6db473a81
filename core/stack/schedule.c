/* Lays a preset's tree of layers out as a row of steps. */
#include "stack/evaluation.h"
#include "stack/group.h"

static void layers_schedule(Schedule *schedule, const Preset *preset, int first, int end) {
    for (int i = first; i < end; i = preset->layers[i].end) {
        const Layer *layer = &preset->layers[i];
        schedule->steps[schedule->count++] = (Step){.layer = layer};
        layers_schedule(schedule, preset, i + 1, layer->end);
        if (layer->kind == &GROUP_LAYER && layer->runs) {
            schedule->steps[schedule->count++] = (Step){.layer = layer, .closes = true};
        }
    }
}

void schedule_make(Schedule *schedule, const Preset *preset) {
    *schedule = (Schedule){.pyramid = pyramid_of(preset)};
    layers_schedule(schedule, preset, 0, preset->layer_count);
    int first_level = schedule->pyramid.count - 1;
    for (int i = schedule->count - 1; i >= 0; i--) {
        const Layer *layer = schedule->steps[i].layer;
        if (layer->runs && (layer->kind->simulates || layer->kind->uses_base)) {
            first_level = 0;
        }
        schedule->steps[i].first_level = first_level;
    }
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->layer_count;
         layer++) {
        schedule->with_voids |= layer->kind->files[0].covers && layer->files[0].has_voids;
    }
}
