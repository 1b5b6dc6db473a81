/* Reads a preset's top level. */
#include "stack/preset.h"

#include "base/array.h"
#include "stack/mask_tree.h"

#include <stdlib.h>

static const char *const KINDS[] = {"terrain", "planet", "volume", "system", NULL};
static const char *const EDGES[] = {"open", "closed", "wrap", NULL};
static const char *const FITS[] = {"stretch", "crop", "pad", NULL};

const Param PRESET_PARAMS[] = {
    PARAM(Settings, format, PARAM_INT, "1", 1, 1e6, "", "The version of the preset format."),
    PARAM(Settings, kind, PARAM_CHOICE, "\"terrain\"", 0, 0, "", "What it describes.",
          .choices = KINDS),
    PARAM(Settings, description, PARAM_TEXT, NULL, 0, 0, "", "A line for people."),
    PARAM(Settings, extends, PARAM_TEXT, NULL, 0, 0, "", "Another preset, which this one changes."),
    PARAM(Settings, seed, PARAM_SEED, "1", 0, UINT32_MAX, "", "The source of all randomness."),
    PARAM(Settings, layers, PARAM_LIST, NULL, 0, 0, "", "The layers, first to last.",
          .required = true),
    PARAM(Settings, masks, PARAM_OBJECT, NULL, 0, 0, "", "Masks by name, to reuse and to export."),
    PARAM(Settings, scene, PARAM_OBJECT, NULL, 0, 0, "", "Camera, sun and air."),
    {0},
};

const Param SETTINGS_PARAMS[] = {
    PARAM(Settings, size, PARAM_PAIR, NULL, 1, RASTER_MAX_SIDE, "samples",
          "The longer side, or both. Without it, the first file's, or 1024."),
    PARAM(Settings, extent_m, PARAM_PAIR, NULL, 0.01, 1e8, "m",
          "From west to east, or both ways. Without it, the first file's, or 8000."),
    PARAM(Settings, fit, PARAM_CHOICE, "\"stretch\"", 0, 0, "",
          "If the size has another shape than the ground: oblong cells, or square cells with the "
          "ground's middle or with no-data around it.",
          .choices = FITS),
    PARAM(Settings, fill_voids, PARAM_BOOL, "false", 0, 0, "",
          "Fills the no-data of imported files smoothly, before any other layer sees it."),
    PARAM(Settings, base_size, PARAM_INT, NULL, 0, RASTER_MAX_SIDE, "samples",
          "The longer side of the grid on which large forms are simulated; 0 simulates at the full "
          "size. Without it 512, or the size of a smaller file."),
    PARAM(Settings, edges, PARAM_CHOICE, "\"open\"", 0, 0, "",
          "Whether water leaves the map, stops at its edge, or comes in on the other side.",
          .choices = EDGES),
    PARAM(Settings, colors, PARAM_OBJECT, NULL, 0, 0, "", "The materials of the ground."),
    {0},
};

static bool settings_read(Preset *preset, const ParamBinding *bindings, int binding_count,
                          Error *error) {
    const Json *json = &preset->draft.json;
    cJSON *root = preset->draft.root;
    Settings *settings = &preset->settings;
    const cJSON *format = json_member(root, "format");
    if (cJSON_IsNumber(format) && format->valuedouble > PRESET_FORMAT) {
        return FAIL_AT(json, format, "", error, "format %g needs a newer Tellus; this one reads %d",
                       format->valuedouble, PRESET_FORMAT);
    }
    if (!params_read(json, root, "", bindings, binding_count, error)) {
        return false;
    }
    if (settings->extends) {
        return FAIL_AT(json, json_member(root, "extends"), "", error,
                       "\"extends\" works only in a preset's own text");
    }
    if (settings->size[0] != floor(settings->size[0]) ||
        settings->size[1] != floor(settings->size[1])) {
        return FAIL_AT(json, json_member(root, "size"), "", error,
                       "\"size\" must be whole samples");
    }
    return true;
}

bool preset_resolve_stack(Preset *preset, const Catalog *catalog, ParamBinding own, Error *error) {
    preset->catalog = catalog;
    const ParamBinding bindings[] = {{PRESET_PARAMS, &preset->settings}, own};
    if (!settings_read(preset, bindings, COUNT_OF(bindings), error)) {
        return false;
    }
    preset->is_resized |= preset->settings.size[0] > 0;
    return layers_read(preset, error) && masks_read(preset, error);
}

bool preset_resolve_bare(Preset *preset, const ParamBinding own[2], Error *error) {
    Param shared[COUNT_OF(PRESET_PARAMS)] = {0};
    int count = 0;
    for (const Param *param = PRESET_PARAMS; param->name; param++) {
        if (param->offset != offsetof(Settings, layers) &&
            param->offset != offsetof(Settings, masks)) {
            shared[count++] = *param;
        }
    }
    const ParamBinding bindings[] = {{shared, &preset->settings}, own[0], own[1]};
    return settings_read(preset, bindings, COUNT_OF(bindings), error);
}

bool preset_resolve(Preset *preset, const Catalog *catalog, SizeRequest size, Error *error) {
    const ParamBinding own = {SETTINGS_PARAMS, &preset->settings};
    preset->is_resized = size.width > 0;
    return preset_resolve_stack(preset, catalog, own, error) && size_settle(preset, size, error);
}

int preset_snapshot_slot(const Preset *preset, const Layer *layer, SnapshotOf of) {
    for (int slot = 0; slot < preset->snapshot_count; slot++) {
        if (preset->snapshots[slot].layer == layer && preset->snapshots[slot].of == of) {
            return slot;
        }
    }
    return -1;
}

void preset_free(Preset *preset) {
    free(preset->resume);
    masks_free(preset);
    layers_free(preset);
    preset_files_free(preset);
    draft_free(&preset->draft);
    *preset = (Preset){0};
}
