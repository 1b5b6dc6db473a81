/* Reads the parts of a script, and settles its length and its tick. */
#include "orbit/script.h"

#include "base/memory.h"
#include "orbit/stated.h"

#include <stdlib.h>

/* A film goes on for this long after its last edit or throw, to show it. */
static const double AFTERMATH_S = 1;
/* And one of vines, without a walker, for at least this long. */
static const double SWAYING_S = 10;

bool entries_count(const Json *json, const cJSON *list, const char *path, int *count,
                   Error *error) {
    *count = cJSON_GetArraySize(list);
    return *count <= SCRIPT_MOST_ENTRIES ||
           FAIL_AT(json, list, path, error, "has %d entries, and may have %d", *count,
                   SCRIPT_MOST_ENTRIES);
}

static double script_end_s(const Script *script) {
    const Move *last = script->move_count ? &script->moves[script->move_count - 1] : NULL;
    double end_s = last ? last->start_s + last->duration_s : script->has_walker ? AFTERMATH_S : 0;
    if (script->stir.is_stated && !script->has_walker) {
        const Lure *lure = &script->stir.lure;
        end_s = maxd(SWAYING_S, lure->place_count ? lure->places[lure->place_count - 1].time_s : 0);
    }
    if (script->edit_count) {
        end_s = maxd(end_s, script->edits[script->edit_count - 1].time_s + AFTERMATH_S);
    }
    for (const Role *role = script->roles; role < script->roles + script->mover_count; role++) {
        end_s = maxd(end_s, role->time_s > 0 ? role->time_s + AFTERMATH_S : 0);
    }
    return end_s;
}

bool script_read(Script *script, Preset *preset, const Design *design, Error *error) {
    *script = (Script){.ridden = -1};
    const Json *json = &preset->draft.json;
    const DesignKeys *keys = &design->keys;
    int particles;
    if (!entries_count(json, keys->particles, "particles", &particles, error)) {
        return false;
    }
    script->roles = memory_new((size_t)particles + 1, sizeof *script->roles);
    if ((keys->walker && !walker_read(script, json, design, error)) ||
        !particles_read(script, json, design, error) ||
        !edits_read(script, preset, design, error) ||
        !stir_read(&script->stir, preset, design, error)) {
        return false;
    }
    script->duration_s = stated_or(keys->duration_s, script_end_s(script));
    script->tick_s = !isnan(keys->tick_s)                      ? keys->tick_s
                     : script->has_walker || design->is_bubble ? WALKER_TICK_S
                                                               : 0;
    return true;
}

bool script_needs_field(const Script *script, const Design *design, double time_s) {
    bool needs = design->is_bubble && script->ridden >= 0;
    for (const Edit *edit = script->edits; edit < script->edits + script->edit_count; edit++) {
        needs |= edit->at != AT_ORIGIN && edit->time_s <= time_s;
    }
    return needs;
}

void script_free(Script *script) {
    free(script->edits);
    free(script->roles);
    free(script->moves);
    stir_free(&script->stir);
    *script = (Script){0};
}
