/* The keys of a scene's `water` and `film`. */
#include "render/photo/photo_keys.h"

const Param WATER_PARAMS[] = {
    PARAM(SceneWater, wind_m_s, PARAM_FLOAT, "4", 0, 30, "m/s",
          "Raises the waves of the sea, and a little those of lakes. At 0 both are mirrors."),
    PARAM(SceneWater, wind_from_deg, PARAM_FLOAT, "250", -360, 360, "degrees",
          "Where the waves come from, clockwise from north."),
    {0}};

const Param FILM_PARAMS[] = {
    PARAM(SceneFilm, ev100, PARAM_FLOAT, NULL, -20, 40, "stops",
          "A fixed exposure, at which 1.2 × 2^ev100 cd/m² becomes 1. Default: metered."),
    PARAM(SceneFilm, contrast, PARAM_FLOAT, "1.45", 0.2, 4, "",
          "About middle grey; 1 is plain AgX."),
    PARAM(SceneFilm, saturation, PARAM_FLOAT, "1.1", 0, 4, "", "1 is plain AgX, and 0 is grey."),
    PARAM(SceneFilm, balance, PARAM_FLOAT, "0.35", 0, 1, "",
          "How far the colour of daylight is taken as white. Dusk keeps its colour."),
    PARAM(SceneFilm, glare, PARAM_FLOAT, "0.006", 0, 0.5, "",
          "The share of all light that the lens spreads."),
    PARAM(SceneFilm, night, PARAM_FLOAT, NULL, 0, 1, "",
          "Raises the light of night to this share of the sun's, and shows the stars and the "
          "moon's face at any exposure. Default: 0, which is true; 0.01 for a volume; 0.002 for a "
          "system."),
    {0}};
