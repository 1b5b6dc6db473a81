/* A scene's `sun`, `moon` and `stars`. */
#pragma once
#include "base/param.h"

typedef struct {
    float azimuth_deg, elevation_deg;
    float latitude_deg, longitude_deg, hour;
    float day_s;
    const char *date;
    int day; /* that date's number, from sun_read_date; 0 if there is none */
    float diameter_deg, lux, distance_au;
    float corona;
} SceneSun;

typedef struct {
    bool enabled;
    float azimuth_deg, elevation_deg;
    float diameter_deg;
    float exposure;
} SceneMoon;

typedef struct {
    float brightness, milky_way;
    float glow_cd_m2;
    float turn_deg;
    uint32_t seed;
    const char *catalog, *catalog_hash;
    const struct StarCatalog *loaded; /* that file, borrowed; NULL for procedural stars */
    const struct StarShelf *shelf;    /* all that keyframes may change it for, or NULL */
    bool fill;
    float observer_pc[3];
} SceneStars;

extern const Param SUN_PARAMS[], MOON_PARAMS[], STARS_PARAMS[];

/* After `sun` is read: sets its day, or refuses its date. */
bool sun_read_date(const Json *json, const cJSON *node, SceneSun *sun, Error *error);
