/* The climate layer: warmth by latitude and height, and rain that the winds bring from the sea. */
#include "planet/bands/surface/climate.h"

#include "planet/bands/surface/climate_kernel.h"
#include "planet/cube_field_kernel.h"
#include "planet/planet.h"

typedef struct {
    float contrast_k, lapse_k_m, rain_m_yr, inland_m;
    bool retrograde;
} Climate;

static const Param PARAMS[] = {
    PARAM(Climate, contrast_k, PARAM_FLOAT, NULL, 0, 300, "K",
          "How much warmer the equator is than the poles. Default: 47 on the Earth, and more under "
          "thinner air."),
    PARAM(Climate, lapse_k_m, PARAM_FLOAT, NULL, 0, 0.1, "K/m",
          "How fast it grows colder with height. Default: 0.006 on the Earth, by gravity and air."),
    PARAM(Climate, rain_m_yr, PARAM_FLOAT, "1.15", 0, 20, "m/yr",
          "The rain on a level, windward coast in middle latitudes. None falls without a sea."),
    PARAM(Climate, inland_m, PARAM_FLOAT, NULL, 1e3, 1e8, "m",
          "How far over land the wind carries its moisture. Default: 0.6 of the radius."),
    PARAM(Climate, retrograde, PARAM_BOOL, "false", 0, 0, "",
          "The planet turns westwards, so each wind blows the other way."),
    {0}};

enum { SIDE = 112, CARRY_ROUNDS = 28 };

static const float LEAST_AIR = 0.1f;
static const float EARTH_AIR = 0.67f;
static const float EARTH_CONTRAST = 47.0f / 288;
static const float EARTH_LAPSE_K_S2_M2 = 0.006f / 9.81f;

Warmth climate_warmth(const Stage *climate, const Body *body) {
    const float thinness = (1 - body->air) / (1 - EARTH_AIR);
    const Warmth usual = {body->temperature_k, body->temperature_k * EARTH_CONTRAST * thinness,
                          EARTH_LAPSE_K_S2_M2 * body->gravity_m_s2 *
                              smoothstep(LEAST_AIR, EARTH_AIR, body->air)};
    if (!climate) {
        return usual;
    }
    const Climate *given = climate->params;
    return (Warmth){usual.mean_k, given_or(given->contrast_k, usual.contrast_k),
                    given_or(given->lapse_k_m, usual.lapse_k_m)};
}

CubeField climate_rain(const Stage *climate) {
    return climate ? *(const CubeField *)climate->state : (CubeField){0};
}

static Airflow airflow_survey(const Stage *stage) {
    const Climate *climate = stage->params;
    Device *device = stage->device;
    const int count = CUBE_FACES * SIDE * SIDE;
    const float radius_m = (float)stage->body->radius_m;
    Airflow air = {.side = SIDE, .count = count, .step_m = 3 * radius_m / SIDE};
    air.ground_m = DEVICE_NEW(device, float, count);
    air.sources = DEVICE_NEW(device, int32_t, CLIMATE_SOURCES * count);
    air.zone_deg = DEVICE_NEW(device, float, count);
    air.kept = DEVICE_NEW(device, float, count);
    air.gained = DEVICE_NEW(device, float, count);
    air.most = DEVICE_NEW(device, float, count);
    float *water_m = DEVICE_NEW(device, float, count);
    planet_sample(stage->planet, layout_of_cube(device, SIDE, 0),
                  &(Harvest){.shape = {[SHAPE_HEIGHT] = air.ground_m, [SHAPE_WATER] = water_m}});
    RUN_LIST(device, climate_winds, count, .air = air, .water_m = water_m, .seed = stage->seed,
             .spin = climate->retrograde ? -1 : 1,
             .inland_m = given_or(climate->inland_m, 0.6f * radius_m));
    return air;
}

static void rain_find(const Stage *stage, CubeField field) {
    const Climate *climate = stage->params;
    Device *device = stage->device;
    const int mark = device_mark(device);
    const Airflow air = airflow_survey(stage);
    float *humidity = DEVICE_NEW(device, float, air.count);
    float *spare = DEVICE_NEW(device, float, air.count);
    device_fill(device, humidity, float_bits(0.4f), air.count);
    for (int round = 0; round < CARRY_ROUNDS; round++) {
        RUN_LIST(device, climate_carry, air.count, .air = air, .before = humidity, .after = spare);
        RUN_LIST(device, climate_carry, air.count, .air = air, .before = spare, .after = humidity);
    }
    RUN_LIST(device, climate_fall, air.count, .air = air, .humidity = humidity, .rain_m = spare,
             .scale_m = climate->rain_m_yr);
    RUN_LIST(device, climate_spread, air.count, .side = SIDE, .before = spare, .after = humidity);
    cube_field_fill(device, field, humidity);
    device_release(device, mark);
}

static bool prepare(Stage *stage) {
    CubeField *rain_m = stage->state;
    if (stage->body->air < LEAST_AIR) {
        return false;
    }
    if (stage->planet->sea.present) {
        *rain_m = cube_field_new(stage->device, SIDE);
        rain_find(stage, *rain_m);
    }
    return true;
}

static void apply(const Stage *stage, const Sites *sites) {
    RUN_LIST(stage->device, band_climate, sites->count, .sites = *sites,
             .rain_m = climate_rain(stage), .warmth = climate_warmth(stage, stage->body));
}

const Band CLIMATE_BAND = {
    .type = {.name = "climate",
             .help = "Temperature by latitude and height; rain by the winds, with rain shadows.",
             .example = "{ 'type': 'climate', 'rain_m_yr': 0.8 }",
             .params = PARAMS,
             .params_bytes = sizeof(Climate)},
    .state_bytes = sizeof(CubeField),
    .prepare = prepare,
    .apply = apply};
