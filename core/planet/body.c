/* The laws are those of InertialRef's planet grammar, but for the air, which here counts from a
 * column of one kilogram a square metre. */
#include "planet/body.h"

#include "base/si.h"
#include "math/precise.h"

const Param BODY_PARAMS[] = {
    PARAM(Body, radius_m, PARAM_DOUBLE, "6371000", 1e4, 2e7, "m", "Of the sphere at height 0."),
    PARAM(Body, mass_kg, PARAM_DOUBLE, NULL, 1e14, 1e27, "kg",
          "It sets gravity, and by the density whether the crust is rock or ice. Default: that of "
          "a rocky body of this size."),
    PARAM(Body, pressure_pa, PARAM_FLOAT, "0", 0, 1e7, "Pa", "Of the air at height 0."),
    PARAM(Body, temperature_k, PARAM_FLOAT, "288", 10, 1000, "K",
          "The mean over the ground, at height 0."),
    PARAM(Body, tide, PARAM_FLOAT, "0", 0, 1, "",
          "For a moon: its planet's mass over its own, times the cube of its radius over its "
          "distance, times its orbit's eccentricity. At 3e-6 tides renew all its surface."),
    PARAM(Body, relief_m, PARAM_FLOAT, NULL, 1, 1e5, "m",
          "The scale of its mountains and basins. Default: what its crust can bear."),
    PARAM(Body, ocean, PARAM_FLOAT, NULL, 0, 1, "",
          "The share that is sea. Default: 0.68 where air and warmth keep water liquid."),
    {0}};

static const double EARTH_RADIUS_M = 6371e3;
static const float CRUST_STRENGTH_PA = 3.2e8f;
static const float HIGHEST_RELIEF_M = 22e3f;
static const float RENEWING_TIDE = 3e-6f;
static const float USUAL_OCEAN = 0.68f;

/* A larger planet squeezes its rock: 3.3 g/cm³ for the Moon, 3.9 for Mars and 5.5 for the Earth. */
static double rock_density(double radius_m) {
    const double size = mind(radius_m / EARTH_RADIUS_M, 1.6);
    return 3200 + 2310 * size * size;
}

static bool keeps_water(const Body *body) {
    return body->pressure_pa >= 1e4f && body->temperature_k >= 255 && body->temperature_k <= 350;
}

/* A cold body that is a little lighter than rock has its water on the outside, as Europa has. */
static float ice_shell(const Body *body) {
    return saturate((170 - body->temperature_k) / 40) *
           saturate((3200 - body->density_kg_m3) / 150);
}

void body_settle(Body *body) {
    const double radius_m = body->radius_m;
    const double volume_m3 = 4 * PRECISE_PI / 3 * radius_m * radius_m * radius_m;
    body->mass_kg = isnan(body->mass_kg) ? volume_m3 * rock_density(radius_m) : body->mass_kg;
    body->density_kg_m3 = (float)(body->mass_kg / volume_m3);
    body->gravity_m_s2 = (float)(SI_G * body->mass_kg / (radius_m * radius_m));
    body->air = saturate(math_log(1 + body->pressure_pa / body->gravity_m_s2) / math_log(1e6f));
    body->young = saturate(body->tide / RENEWING_TIDE);
    body->icy = maxf(saturate((2400 - body->density_kg_m3) / 800), ice_shell(body));
    if (isnan(body->ocean)) {
        body->ocean = keeps_water(body) ? USUAL_OCEAN : 0;
    }
    if (isnan(body->relief_m)) {
        body->relief_m = minf(CRUST_STRENGTH_PA / (body->density_kg_m3 * body->gravity_m_s2),
                              minf(0.09f * (float)radius_m, HIGHEST_RELIEF_M));
    }
    body->mobility = saturate((float)(radius_m / EARTH_RADIUS_M) * (0.3f + 0.7f * body->air) *
                              (body->ocean > 0 ? 1 : 0.3f) * (1 + 2 * body->young));
    body->transition_m = mix(29000, 3500, body->icy) / body->gravity_m_s2;
    body->retention = math_pow(1 - body->air, 1.5f) * (1 - body->young);
}
