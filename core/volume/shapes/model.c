/* PLACEHOLDER */
#include "volume/shape.h"

static const Param PARAMS[] = {STUFF_PARAMS, {0}};

const ShapeType MESH_SHAPE = {.type = {.name = "mesh",
                                       .help = "",
                                       .example = "{ 'type': 'mesh' }",
                                       .params = PARAMS,
                                       .params_bytes = sizeof(Stuff)}};
