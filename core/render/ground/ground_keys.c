/* The keys of a scene's `ground`. */
#include "render/ground/ground_keys.h"

const Param GROUND_PARAMS[] = {
    PARAM(SceneGround, diorama, PARAM_BOOL, "false", 0, 0, "",
          "Shows the map alone, as a block with cut sides."),
    PARAM(SceneGround, detail, PARAM_FLOAT, "1", 0.1, 2, "",
          "On a planet: scales how many samples of the ground a pixel has, each way. Time and "
          "memory go as its square."),
    {0},
};
