/* Decides which layers run, and what stands in for those that a mask names but that do not. */
#include "stack/group.h"
#include "stack/state_file.h"

#include <stdlib.h>
#include <string.h>

static bool is_enabled(const Layer *layer) {
    return !layer || (layer->enabled && is_enabled(layer->group));
}

/* Stopping above a freeze thaws it, which is how its file is made. */
static bool freeze_find(Preset *preset, Error *error) {
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->reached; layer++) {
        if (layer->kind != &FREEZE_LAYER || !is_enabled(layer) || layer->opacity == 0) {
            continue;
        }
        if (layer->group) {
            return FAIL_AT(&preset->draft.json, layer->node, layer->path, error,
                           "a freeze stands in for all above it, so it cannot be in a group; put "
                           "it after \"%s\"",
                           layer->group->id);
        }
        preset->freeze = layer;
    }
    return true;
}

bool layers_select(Preset *preset, Error *error) {
    const Selection *selection = &preset->draft.selection;
    const Layer *last = selection->until ? preset_layer(preset, selection->until, error) : NULL;
    if (selection->until && !last) {
        error_locate(error, "--until");
        return false;
    }
    preset->reached = last ? last->end : preset->layer_count;
    if (!freeze_find(preset, error)) {
        return false;
    }
    for (Layer *layer = preset->layers; layer < preset->layers + preset->layer_count; layer++) {
        layer->counts = is_enabled(layer) && (!preset->freeze || layer >= preset->freeze) &&
                        (layer->kind != &FREEZE_LAYER || layer == preset->freeze);
        const bool left_out =
            layer->index >= preset->reached || (selection->no_simulation && layer->kind->simulates);
        layer->runs = layer->counts && !left_out && layer->opacity > 0 &&
                      (!layer->group || layer->group->runs);
        if (left_out) {
            /* The recipe then rebuilds what was written. */
            json_put(layer->node, "enabled", cJSON_CreateFalse());
        }
    }
    return true;
}

static void stand_in_seek(Snapshot *snapshot, const Layer *holder, const char *id) {
    char *name = snapshot_name(id, snapshot->of);
    const Plane *plane = raster_extra(&holder->files[0].raster, name);
    free(name);
    if (plane) {
        snapshot->file = &holder->files[0].raster;
        snapshot->plane_name = plane->name;
    }
}

bool layer_is_inherited(const Layer *layer) {
    return !layer->runs && strncmp(layer->id, INHERITED_ID, strlen(INHERITED_ID)) == 0;
}

Snapshot snapshot_of(const Preset *preset, const Layer *layer, SnapshotOf of) {
    Snapshot snapshot = {.layer = layer, .of = of};
    const bool inherited = layer_is_inherited(layer);
    const bool frozen = preset->freeze && layer < preset->freeze;
    const Layer *end = frozen ? preset->freeze + 1 : layer;
    for (const Layer *holder = preset->layers; holder < end && !layer->runs; holder++) {
        if (holder->runs && holder->kind->files[0].covers) {
            stand_in_seek(&snapshot, holder, layer->id);
            stand_in_seek(&snapshot, holder, layer->id + (inherited ? strlen(INHERITED_ID) : 0));
        }
    }
    if (frozen && !snapshot.file) {
        notice("%s was frozen before a mask named \"%s\", so that mask sees the frozen heights and "
               "no change; write the file again",
               preset->freeze->files[0].path, layer->id);
    }
    return snapshot;
}
