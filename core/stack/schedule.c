/* Lays a preset's tree of layers out as a row of steps. */
#include "stack/evaluation.h"
#include "stack/group.h"

bool step_opens(const Step *step) {
    return step->layer->runs && step->layer->kind == &GROUP_LAYER && !step->closes;
}

bool step_finishes(const Step *step) {
    return step->layer->runs && !step_opens(step);
}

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
    /* Frozen layers do not run. They follow the freeze, so that masks which name them find it. */
    const int frozen = preset->freeze ? preset->freeze->index : 0;
    const int rest = preset->freeze ? preset->freeze->end : 0;
    layers_schedule(schedule, preset, frozen, rest);
    layers_schedule(schedule, preset, 0, frozen);
    layers_schedule(schedule, preset, rest, preset->layer_count);
    schedule->first_level = preset->draft.selection.keeps_levels ? 0 : schedule->pyramid.count - 1;
    for (int i = schedule->count - 1; i >= 0; i--) {
        const Layer *layer = schedule->steps[i].layer;
        if (layer->runs && (layer->kind->simulates || layer->kind->uses_base)) {
            schedule->first_level = 0;
        }
        schedule->steps[i].first_level = schedule->first_level;
    }
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->layer_count;
         layer++) {
        schedule->with_voids |= layer->kind->files[0].covers && layer->files[0].has_voids;
    }
    schedule->with_voids &= !preset->settings.fill_voids;
}
