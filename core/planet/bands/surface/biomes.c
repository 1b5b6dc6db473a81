/* The biomes layer: the cover and colour of a living world. */
#include "planet/bands/surface/biomes.h"

#include "planet/bands/surface/biomes_kernel.h"
#include "planet/bands/surface/climate.h"
#include "planet/planet.h"

typedef struct {
    float life, patchiness, canopy_m;
} Biomes;

static const Param PARAMS[] = {
    PARAM(Biomes, life, PARAM_FLOAT, NULL, 0, 1, "",
          "The share of the fit ground that plants cover. Default: 1 on a body with a sea; on any "
          "other the layer then does nothing."),
    PARAM(Biomes, patchiness, PARAM_FLOAT, "1", 0, 3, "",
          "Scales the chance differences in cover and colour."),
    PARAM(Biomes, canopy_m, PARAM_FLOAT, "14", 0, 100, "m",
          "How tall trees stand in pictures. Near the camera they sink to thickets."),
    {0}};

static const double LARGEST_RADII = 0.2;
static const double FINEST_M = 0.008;
static const double MOTTLE_STEP = 2.2;
static const float LEAST_LAPSE_K_M = 1e-4f;
static const float EVEN_RAIN_M = 0.8f;

/* Each mottle's deviation in one octave, by the octave's size: at 1 cm, 10 cm and so on to 1000 km.
 */
enum { DECADES = 9 };
// clang-format off
static const float SPECTRA[MOTTLES][DECADES] = {
    /*                  1 cm    10 cm   1 m     10 m   100 m  1 km   10 km  100 km 1000 km */
    [MOTTLE_WOODS]  = {0,      0,      0,      0.1f,  0.3f,  0.42f, 0.33f, 0.22f, 0.15f},
    [MOTTLE_TURF]   = {0.5f,   0.33f,  0.27f,  0.27f,  0.2f,  0.16f, 0.12f, 0.1f,  0.1f},
    [MOTTLE_DAMP]   = {0,      0,      0,      0.08f,0.1f,  0.1f,  0.1f,  0.12f, 0.14f},
    [MOTTLE_LEAF]   = {0.6f,   0.3f,   0.24f,  0.16f, 0.08f, 0.07f, 0.06f, 0.05f, 0.04f},
    [MOTTLE_TONE]   = {0.1f,   0.07f,  0.07f,  0.11f, 0.16f, 0.17f, 0.19f, 0.24f, 0.55f},
    [MOTTLE_HUE]    = {0.08f,  0.05f,  0.05f,  0.08f, 0.12f, 0.14f, 0.16f, 0.22f, 0.6f},
    [MOTTLE_CURRENTS] = {0,    0,      0,      0,     0,     0,     0.02f, 0.12f, 0.7f},
    [MOTTLE_BUMPS]  = {0.0002f, 0.0018f, 0.012f, 0.02f, 0,   0,     0,     0,     0},
    [MOTTLE_BLADES] = {0.0022f, 0.003f, 0,     0,     0,     0,     0,     0,     0}};
// clang-format on

static float spectrum_at(const float *spectrum, double size_m) {
    const float decade = clampf(math_log((float)size_m) / math_log(10) + 2, 0, DECADES - 1);
    const int below = mini((int)decade, DECADES - 2);
    return mix(spectrum[below], spectrum[below + 1], decade - (float)below);
}

static bool prepare(Stage *stage) {
    Biomes *biomes = stage->params;
    biomes_mottle_args *mottle = stage->state;
    biomes->life =
        given_or(biomes->life, stage->body->ocean > 0 || stage->planet->sea.present ? 1 : -1);
    mottle->radius_m = stage->body->radius_m;
    mottle->seed = stage->seed;
    double size_m = LARGEST_RADII * mottle->radius_m;
    for (; size_m > FINEST_M && mottle->count < MOTTLE_MOST_OCTAVES; size_m /= MOTTLE_STEP) {
        MottleOctave *octave = &mottle->octaves[mottle->count++];
        octave->size_m = size_m;
        for (int m = 0; m < MOTTLES; m++) {
            octave->weights[m] =
                spectrum_at(SPECTRA[m], size_m) * (m < MOTTLE_BUMPS ? biomes->patchiness : 1);
        }
        mottle->woods_variance += octave->weights[MOTTLE_WOODS] * octave->weights[MOTTLE_WOODS];
        mottle->turf_variance += octave->weights[MOTTLE_TURF] * octave->weights[MOTTLE_TURF];
    }
    return biomes->life >= 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    const Biomes *biomes = stage->params;
    const Stage *climate = planet_stage(stage->planet, &CLIMATE_BAND);
    const Warmth warmth = climate_warmth(climate, stage->body);
    Device *device = stage->device;
    biomes_mottle_args mottle = *(const biomes_mottle_args *)stage->state;
    mottle.sites = *sites;
    for (int p = 0; p < PATCH_COUNT; p++) {
        mottle.patches.of[p] = DEVICE_NEW(device, float, sites->count);
    }
    device_run(device, &biomes_mottle, &mottle, sites->count, 1);
    RUN_LIST(device, biomes_zone, sites->count, .sites = *sites, .patches = mottle.patches,
             .warmth = warmth,
             .metres_a_kelvin =
                 climate && warmth.lapse_k_m > LEAST_LAPSE_K_M ? 1 / warmth.lapse_k_m : 0,
             .even_rain_m = climate ? 0 : EVEN_RAIN_M, .life = biomes->life);
    RUN_LIST(device, biomes_plant, sites->count, .sites = *sites, .patches = mottle.patches,
             .radius_m = mottle.radius_m, .canopy_m = biomes->canopy_m, .seed = stage->seed);
    RUN_LIST(device, biomes_paint, sites->count, .sites = *sites, .patches = mottle.patches);
}

const Band BIOMES_BAND = {
    .type = {.name = "biomes",
             .help =
                 "Ice, tundra, forest, grassland and desert, by the climate, with their colours.",
             .example = "{ 'type': 'biomes', 'life': 0.8, 'canopy_m': 20 }",
             .params = PARAMS,
             .params_bytes = sizeof(Biomes)},
    .state_bytes = sizeof(biomes_mottle_args),
    .prepare = prepare,
    .apply = apply};
