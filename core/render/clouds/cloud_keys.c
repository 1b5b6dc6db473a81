/* The keys of a scene's `clouds` and `fog`. */
#include "render/clouds/cloud_keys.h"

const Param CLOUD_PARAMS[] = {
    PARAM(SceneClouds, cover, PARAM_FLOAT, "0", 0, 1, "", "The share of the sky."), {0}};

const Param FOG_PARAMS[] = {PARAM(SceneFog, density, PARAM_FLOAT, "0", 0, 1, "", "How thick."),
                            {0}};
