/* A shape model becomes a mesh layer, and a NRRD its own recipe or a grid layer. */
#include "job/volume_input.h"

#include "base/memory.h"
#include "job/volume_reopen.h"

#include <strings.h>

static bool model_open(Draft *draft, const VolumeRequest *asked, Error *error) {
    cJSON *layer = json_member(draft->root, "layers")->child;
    const char *unit = asked->mesh_unit;
    if (asked->density_kg_m3 > 0 && asked->mass_kg > 0) {
        return FAIL_INPUT(error, "--density and --mass each settle the other; give only one");
    }
    if (unit && strcasecmp(unit, "m") != 0 && strcasecmp(unit, "km") != 0 &&
        strcasecmp(unit, "cm") != 0 && strcasecmp(unit, "mm") != 0) {
        return FAIL_INPUT(error, "--mesh-unit is %.40s, but must be m, km, cm or mm", unit);
    }
    if (unit) {
        cJSON_AddStringToObject(layer, "unit", unit);
    }
    if (asked->density_kg_m3 > 0) {
        json_put(layer, "density_kg_m3", json_new_number(asked->density_kg_m3));
    }
    if (asked->mass_kg > 0) {
        json_put(layer, "mass_kg", json_new_number(asked->mass_kg));
    }
    return true;
}

bool volume_input_open(Draft *draft, const WorldRequest *request, Error *error) {
    const VolumeRequest *asked = &request->volume;
    const char *flag = asked->mesh_unit           ? "--mesh-unit"
                       : asked->density_kg_m3 > 0 ? "--density"
                       : asked->mass_kg > 0       ? "--mass"
                                                  : NULL;
    if (draft->model.triangle_count) {
        return model_open(draft, asked, error);
    }
    if (flag) {
        return FAIL_INPUT(error,
                          "%s is for an OBJ as the input, and %s is none; a volume's layers have "
                          "such keys, which --set changes",
                          flag, file_input_name(request->inputs[0]));
    }
    return !draft->grid.samples || volume_reopen(draft, request->threads, error);
}

static void clause_add(Assumptions *assumptions, const char *clause) {
    text_append(assumptions->text, sizeof assumptions->text, "%s%s", *assumptions->text ? "; " : "",
                clause);
}

Assumptions volume_input_settle(Draft *draft) {
    Assumptions assumptions = {0};
    const cJSON *layers = json_member(draft->root, "layers");
    const cJSON *layer = cJSON_IsArray(layers) ? layers->child : NULL;
    const bool is_model = draft->model.triangle_count > 0;
    const Nrrd *grid = draft->grid.samples ? &draft->grid : NULL;
    const bool is_scaled = json_member(layer, "unit") || json_member(layer, "scale");
    if (is_model && !json_member(layer, "density_kg_m3") && !json_member(layer, "mass_kg")) {
        clause_add(&assumptions, "taking a density of " STUFF_DENSITY
                                 " kg/m³ (--density or --mass gives its own)");
    }
    if (is_model && !is_scaled && *assumptions.text) {
        clause_add(&assumptions, "taking its lengths as metres (--mesh-unit km if they are not)");
    }
    if (grid && !grid->states_steps && !is_scaled) {
        clause_add(&assumptions,
                   "taking its cells as 1 m (--set layers.grid.scale=M gives theirs)");
    }
    if (grid && !grid->unit && !json_member(layer, "density_scale")) {
        clause_add(
            &assumptions,
            "taking its samples as kg/m³ (--set layers.grid.density_scale=D multiplies them)");
    }
    volume_grid_choose(draft);
    return assumptions;
}
