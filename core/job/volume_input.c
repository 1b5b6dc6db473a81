/* A shape model becomes a mesh layer, and a NRRD its own recipe or a grid layer. */
#include "job/volume_input.h"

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
    return !flag || FAIL_INPUT(error,
                               "%s is for an OBJ as the input, and %s is none; a volume's layers "
                               "have such keys, which --set changes",
                               flag, file_input_name(request->inputs[0]));
}

void volume_input_announce(const World *world, const WorldRequest *request) {
    (void)world;
    (void)request;
}
