/* The keys of a scene's `air`. */
#include "render/air/air_keys.h"

static const char *const KINDS[] = {"earth", "mars", "none", NULL};

const Param AIR_PARAMS[] = {
    PARAM(SceneAir, kind, PARAM_CHOICE, "\"earth\"", 0, 0, "", "Whose air it is.",
          .choices = KINDS),
    PARAM(SceneAir, visibility_m, PARAM_FLOAT, NULL, 10, 1e8, "m",
          "How far one sees at the level of the lowest ground. Default: by the map's size."),
    PARAM(SceneAir, haze_height_m, PARAM_FLOAT, NULL, 10, 1e5, "m",
          "The climb over which haze thins to 37%. Default: 1200 on Earth and 11100 on Mars."),
    PARAM(SceneAir, gas_depth, PARAM_TRIPLE, NULL, 0, 2, "",
          "The optical depth of the gas, straight up from height 0, in red, green and blue. It "
          "gives the sky its colour. Default: [0.059, 0.108, 0.231] on Earth."),
    PARAM(
        SceneAir, ozone_depth, PARAM_TRIPLE, NULL, 0, 1, "",
        "The same for ozone, which makes twilight blue. Default: [0.032, 0.029, 0.002] on Earth."),
    PARAM(SceneAir, veil, PARAM_FLOAT, NULL, 0, 1, "",
          "Under 1, the ground is hazed as if it were that much nearer. Default: 1; 0.2 for a "
          "diorama; in a volume's shell of air, from 0.12 on the ground to 0.3 outside."),
    PARAM(
        SceneAir, planet_radius_m, PARAM_FLOAT, NULL, 1e3, 1e9, "m",
        "Sets the horizon. Default: the Earth's, Mars's or the Moon's. At least four map widths."),
    {0}};
