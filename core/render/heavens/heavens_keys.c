/* The keys of a scene's `sun`, `moon` and `stars`. */
#include "render/heavens/heavens_keys.h"

const Param SUN_PARAMS[] = {
    PARAM(SceneSun, azimuth_deg, PARAM_FLOAT, NULL, -360, 360, "degrees",
          "Clockwise from north. Default: to one side of the camera."),
    PARAM(SceneSun, elevation_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "Above the horizon. Default: from 12 over plains to 29 over steep mountains."),
    PARAM(SceneSun, diameter_deg, PARAM_FLOAT, "0.533", 0.01, 30, "degrees",
          "A larger sun casts softer shadows."),
    {0}};

const Param MOON_PARAMS[] = {
    PARAM(SceneMoon, azimuth_deg, PARAM_FLOAT, NULL, -360, 360, "degrees", "Clockwise from north."),
    {0}};

const Param STARS_PARAMS[] = {
    PARAM(SceneStars, glow_cd_m2, PARAM_FLOAT, NULL, 0, 1e6, "cd/m²",
          "An even, white light from the whole sky. Default: the 0.0002 of a dark night."),
    {0}};
