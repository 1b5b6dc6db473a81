/* The keys of a scene's `clouds` and `fog`. */
#include "render/clouds/cloud_keys.h"

const Param CLOUD_PARAMS[] = {
    PARAM(SceneClouds, cover, PARAM_FLOAT, "0", 0, 1, "",
          "The share of the sky that the main layer hides. 1 is overcast."),
    PARAM(SceneClouds, form, PARAM_FLOAT, "0.5", 0, 1, "",
          "From flat stratus at 0, through fair-weather cumulus, to towers at 1."),
    PARAM(SceneClouds, base_m, PARAM_FLOAT, NULL, -2e4, 1e5, "m",
          "The height of their bases. Default: just under the highest peaks, or well over hills."),
    PARAM(SceneClouds, thickness_m, PARAM_FLOAT, NULL, 10, 2e4, "m",
          "From the bases to the tallest tops. Default: 500 to 4500, by form."),
    PARAM(SceneClouds, feature_m, PARAM_FLOAT, NULL, 50, 1e5, "m",
          "The usual distance from one cloud to the next. Default: 1200 to 3600, by form."),
    PARAM(SceneClouds, density, PARAM_FLOAT, "1", 0, 10, "",
          "Scales how much light they stop in each metre."),
    PARAM(SceneClouds, reach_m, PARAM_FLOAT, NULL, 100, 1e8, "m",
          "They end this far from the middle of the map, which lets a low sun in. Default: never."),
    PARAM(SceneClouds, clearing_m, PARAM_FLOAT, NULL, 0, 1e6, "m",
          "Broken clouds part this far round a camera that is among them. Default: 2 features."),
    PARAM(SceneClouds, high_cover, PARAM_FLOAT, "0", 0, 1, "",
          "The share of the sky that a thin, high layer veils."),
    PARAM(SceneClouds, high_form, PARAM_FLOAT, "0", 0, 1, "",
          "From streaks of cirrus at 0 to flocks of altocumulus at 1."),
    PARAM(SceneClouds, high_m, PARAM_FLOAT, NULL, -2e4, 2e5, "m",
          "The height of that layer. Default: 8000 to 5000 over the lowest ground, by its form."),
    PARAM(SceneClouds, wind_m_s, PARAM_FLOAT, "10", 0, 1e4, "m/s",
          "How fast they drift and change. High cloud is twice as fast, and fog a fifth."),
    PARAM(SceneClouds, wind_from_deg, PARAM_FLOAT, "250", -360, 360, "degrees",
          "Where that wind comes from, clockwise from north."),
    PARAM(SceneClouds, seed, PARAM_SEED, "3", 0, UINT32_MAX, "",
          "Another number gives other clouds and fog."),
    {0}};

const Param FOG_PARAMS[] = {
    PARAM(SceneFog, density, PARAM_FLOAT, "0", 0, 1, "",
          "From none, through thin mist at 0.2, to a sea of cloud at 1."),
    PARAM(SceneFog, visibility_m, PARAM_FLOAT, NULL, 1, 1e7, "m",
          "How far one sees in it, in place of density. Default: 130 m over density squared."),
    PARAM(SceneFog, top_m, PARAM_FLOAT, NULL, -2e4, 1e5, "m",
          "The mean height of its top. Default: 30% of the way up the relief."),
    PARAM(SceneFog, billow_m, PARAM_FLOAT, NULL, 1, 5000, "m",
          "The most that its top rises and falls. Default: 40% of its depth."),
    {0}};
