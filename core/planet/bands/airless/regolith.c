/* The regolith layer: the colours of a body without life. */
#include "planet/band.h"
#include "planet/bands/airless/regolith_kernel.h"

typedef struct {
    float soil_color[3], mare_color[3], ejecta_color[3];
    float sand_color[3], stone_color[3], dark_color[3];
    float dark, leading_deg, minerals, mottling;
} Regolith;

static const Param PARAMS[] = {
    PARAM(Regolith, soil_color, PARAM_COLOR, NULL, 0, 1, "",
          "Of highlands. Default: grey rock, red dust under air, or ice. A body with a sea is "
          "painted only if this is given."),
    PARAM(Regolith, mare_color, PARAM_COLOR, NULL, 0, 1, "",
          "Of lava plains, and of the dark bands in ice. Default: darker than the soil."),
    PARAM(Regolith, ejecta_color, PARAM_COLOR, NULL, 0, 1, "",
          "Of fresh craters and their rays. Default: brighter than the soil."),
    PARAM(Regolith, sand_color, PARAM_COLOR, NULL, 0, 1, "",
          "Of dunes. Default: between the soil and the dark ground."),
    PARAM(Regolith, stone_color, PARAM_COLOR, NULL, 0, 1, "",
          "Of rocks and cliffs. Default: brighter than the soil, but darker than dust."),
    PARAM(Regolith, dark_color, PARAM_COLOR, NULL, 0, 1, "",
          "Of dark provinces and the leading side. Default: basalt."),
    PARAM(Regolith, dark, PARAM_FLOAT, NULL, 0, 1, "",
          "Roughly the share that wind has swept clear of dust. Default: 0.3 under air."),
    PARAM(Regolith, leading_deg, PARAM_FLOAT, "0", 0, 170, "degrees",
          "How far east and west of longitude -90 a moon's leading side is dark."),
    PARAM(Regolith, minerals, PARAM_FLOAT, "1", 0, 4, "",
          "Scales the difference between the bluer and the redder provinces."),
    PARAM(Regolith, mottling, PARAM_FLOAT, NULL, 0, 4, "",
          "Scales its patches of light and dark. Default: 1, or less on ice."),
    {0}};

static const Vec3 ROCK_SOIL = {0.135f, 0.130f, 0.123f};
static const Vec3 DUST_SOIL = {0.36f, 0.185f, 0.088f};
static const Vec3 ICE_SOIL = {0.60f, 0.59f, 0.57f};
static const Vec3 BASALT = {0.105f, 0.078f, 0.06f};
/* Each over the soil's colour. */
static const Vec3 MARE_SHADE = {0.50f, 0.51f, 0.53f};
static const Vec3 DUSTY_STONE_SHADE = {0.45f, 0.62f, 0.9f};
static const Vec3 MINERAL_SHADE = {0.27f, 0.23f, 0.17f};
static const float USUAL_DARK = 0.3f;

static Vec3 color_or(const float given[3], Vec3 otherwise) {
    return isnan(given[0]) ? otherwise : vec3_from(given);
}

static bool prepare(Stage *stage) {
    const Regolith *regolith = stage->params;
    const Body *body = stage->body;
    const float dusty = smoothstep(0.1f, 0.3f, body->air) * (1 - body->icy);
    const Vec3 soil = color_or(
        regolith->soil_color, vec3_mix(vec3_mix(ROCK_SOIL, ICE_SOIL, body->icy), DUST_SOIL, dusty));
    const Vec3 dark = color_or(regolith->dark_color, BASALT);
    const Vec3 unweathered = vec3_mix(soil, vec3_all(1), mix(0.24f, 0.45f, body->icy));
    const Vec3 stone =
        vec3_mix(vec3_mix(soil, unweathered, 0.4f), vec3_mul(soil, DUSTY_STONE_SHADE), dusty);
    *(band_regolith_args *)stage->state = (band_regolith_args){
        .soil = soil,
        .mare = color_or(regolith->mare_color, vec3_mul(soil, MARE_SHADE)),
        .ejecta = color_or(regolith->ejecta_color,
                           vec3_mix(unweathered, vec3_mix(soil, dark, 0.4f), dusty)),
        .sand = color_or(regolith->sand_color, vec3_mix(soil, dark, 0.6f)),
        .stone = color_or(regolith->stone_color, stone),
        .dark = dark,
        .mineral = vec3_scale(MINERAL_SHADE, regolith->minerals * mix(1, 0.25f, body->icy)),
        .radius_m = body->radius_m,
        .mottling = given_or(regolith->mottling, mix(1, 0.4f, body->icy)),
        .bareness = 2 * sqrtf(given_or(regolith->dark, USUAL_DARK * dusty)) - 1,
        .leading = regolith->leading_deg * RADIANS_PER_DEGREE,
        .relief_m = body->relief_m,
        .seed = stage->seed};
    return body->ocean == 0 || !isnan(regolith->soil_color[0]);
}

static void apply(const Stage *stage, const Sites *sites) {
    band_regolith_args args = *(const band_regolith_args *)stage->state;
    args.sites = *sites;
    device_run(stage->device, &band_regolith, &args, sites->count, 1);
}

const Band REGOLITH_BAND = {
    .type = {.name = "regolith",
             .help = "The colours of lifeless ground: highlands, lava, rays, dust and provinces.",
             .example = "{ 'type': 'regolith', 'soil_color': '#a07850', 'dark': 0.3 }",
             .params = PARAMS,
             .params_bytes = sizeof(Regolith)},
    .state_bytes = sizeof(band_regolith_args),
    .prepare = prepare,
    .apply = apply};
