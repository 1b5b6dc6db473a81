/* PLACEHOLDER */
#include "volume/shape.h"

static const Param PARAMS[] = {STUFF_PARAMS, {0}};

const ShapeType OVERGROWTH_SHAPE = {.type = {.name = "overgrowth",
                                             .help = "",
                                             .example = "{ 'type': 'overgrowth' }",
                                             .params = PARAMS,
                                             .params_bytes = sizeof(Stuff)}};
