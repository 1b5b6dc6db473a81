/* The keys of a scene's `sun`, `moon` and `stars`. */
#include "render/heavens/heavens_keys.h"

#include "render/heavens/almanac.h"

#define HOURS_A_YEAR 8784

const Param SUN_PARAMS[] = {
    PARAM(SceneSun, azimuth_deg, PARAM_FLOAT, NULL, -360, 360, "degrees",
          "Clockwise from north. Default: to one side of the camera."),
    PARAM(SceneSun, elevation_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "Above the horizon. Default: from 12 over plains to 29 over steep mountains."),
    PARAM(SceneSun, latitude_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "North of the equator. This, date or hour places sun, moon and stars. Default: 45."),
    PARAM(SceneSun, date, PARAM_TEXT, NULL, 0, 0, "", "Year, month and day. Default: 2026-03-20."),
    PARAM(SceneSun, hour, PARAM_FLOAT, NULL, -HOURS_A_YEAR, HOURS_A_YEAR, "hours",
          "Local solar time: the sun is highest at 12, and 25 is on the next day. Default: 16."),
    PARAM(SceneSun, day_s, PARAM_FLOAT, NULL, 1e-3, 1e12, "s",
          "The length of a day in the world's time, by which date and hour run on from time 0. "
          "Default: they stand still."),
    PARAM(SceneSun, longitude_deg, PARAM_FLOAT, "0", -180, 180, "degrees",
          "East of Greenwich. At one solar hour it moves only the moon, by up to 7 degrees."),
    PARAM(SceneSun, diameter_deg, PARAM_FLOAT, "0.533", 0.01, 30, "degrees",
          "From 1 au. A larger sun casts softer shadows."),
    PARAM(SceneSun, lux, PARAM_FLOAT, "128000", 0, 1e7, "lux", "At 1 au, above the air."),
    PARAM(SceneSun, distance_au, PARAM_FLOAT, NULL, 0.05, 1000, "au",
          "Shrinks and dims it. Default: the Earth's, or 1.524 in the air of Mars."),
    PARAM(SceneSun, corona, PARAM_FLOAT, "1", 0, 1e6, "",
          "Scales the corona, the chromosphere and its prominences; 1 is true."),
    {0}};

const Param MOON_PARAMS[] = {
    PARAM(SceneMoon, enabled, PARAM_BOOL, "true", 0, 0, "",
          "If so, there is a moon once it is placed, by its angles or by the sun's date."),
    PARAM(SceneMoon, azimuth_deg, PARAM_FLOAT, NULL, -360, 360, "degrees",
          "Clockwise from north. Default: by the date, or else opposite the sun."),
    PARAM(SceneMoon, elevation_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "Above the horizon. Default: by the date, or else 25."),
    PARAM(SceneMoon, diameter_deg, PARAM_FLOAT, NULL, 0.01, 30, "degrees",
          "A larger moon gives more light. Default: by the date, or else 0.54."),
    PARAM(SceneMoon, exposure, PARAM_FLOAT, "0", -30, 10, "stops",
          "Dims its disc and not its light, so that its face can show over a night landscape."),
    {0}};

const Param STARS_PARAMS[] = {
    PARAM(SceneStars, brightness, PARAM_FLOAT, "1", 0, 1e9, "",
          "Scales the stars and the Milky Way; 1 is true, and 0 removes them."),
    PARAM(SceneStars, milky_way, PARAM_FLOAT, "1", 0, 1000, "", "Scales the Milky Way alone."),
    PARAM(SceneStars, glow_cd_m2, PARAM_FLOAT, NULL, 0, 1e6, "cd/m²",
          "An even, white light from the whole sky. Default: the airglow of a dark night."),
    PARAM(SceneStars, turn_deg, PARAM_FLOAT, "0", -360, 360, "degrees",
          "Turns them clockwise about the zenith."),
    PARAM(SceneStars, seed, PARAM_SEED, "1", 0, UINT32_MAX, "", "Of the procedural stars."),
    PARAM(SceneStars, catalog, PARAM_TEXT, NULL, 0, 0, "",
          "A file of real stars: HYG as CSV, or the Bright Star Catalogue as JSON. An empty name "
          "is none."),
    PARAM(SceneStars, catalog_hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that its stars had; another earns a warning."),
    PARAM(SceneStars, fill, PARAM_BOOL, "false", 0, 0, "",
          "Adds procedural stars that are fainter than the catalogue's."),
    PARAM(SceneStars, observer_pc, PARAM_TRIPLE, "[0, 0, 0]", -1e5, 1e5, "parsecs",
          "Where a catalogue with distances is seen from, in its own x, y and z."),
    {0}};

bool sun_read_date(const Json *json, const cJSON *node, SceneSun *sun, Error *error) {
    if (sun->date && !almanac_day(sun->date, &sun->day, error)) {
        json_locate(json, json_member(node, "date"), "scene.sun", error);
        return false;
    }
    return true;
}
