/* The keys of a scene's `ground`. */
#include "render/ground/ground_keys.h"

const Param GROUND_PARAMS[] = {PARAM(SceneGround, diorama, PARAM_BOOL, "false", 0, 0, "",
                                     "Shows the map alone, as a block with cut sides."),
                               {0}};
