/* The relief layer: hills of every size, as high as the ground is rugged. */
#include "planet/band.h"
#include "planet/bands/relief_kernel.h"

typedef struct {
    float feature_m, finest_m, height_m, ridges;
} Relief;

static const Param PARAMS[] = {
    PARAM(Relief, feature_m, PARAM_FLOAT, NULL, 1, 1e7, "m",
          "The size of the largest hills. Default: 100 km, or a quarter of a small body's radius."),
    PARAM(Relief, finest_m, PARAM_FLOAT, "8", 0.1, 1e7, "m", "The size of the smallest."),
    PARAM(Relief, height_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "The most that the largest rise and sink, on the most rugged ground. Default: a fifth of "
          "the body's relief, up to a fortieth of their size."),
    PARAM(Relief, ridges, PARAM_FLOAT, NULL, 0, 1, "",
          "From rounded hills to sharp crests, on rugged ground. Default: by the air's thickness."),
    {0}};

static const float USUAL_FEATURE_M = 100e3f;
/* Heights hardly fall with size down to this share of the largest, and then nearly in step. */
static const float KNEE = 0.16f;
static const float HURST = 0.93f;
static const float WEATHERED_HURST = 0.82f; /* under the thickest air, where frost makes crags */
static const float DAMPING = 8;

static bool prepare(Stage *stage) {
    const Relief *relief = stage->params;
    const Body *body = stage->body;
    const float feature_m =
        given_or(relief->feature_m, minf(USUAL_FEATURE_M, 0.25f * (float)body->radius_m));
    const float height_m = given_or(relief->height_m, minf(0.2f * body->relief_m, feature_m / 40));
    const OctaveSum sum = octaves_between(stage->seed, body->radius_m, (double)feature_m,
                                          (double)relief->finest_m, 1);
    band_relief_args *hills = stage->state;
    hills->count = mini(sum.count, RELIEF_MOST_OCTAVES);
    hills->ridges = (double)given_or(relief->ridges, smoothstep(0, 0.6f, body->air));
    hills->damping = (double)(DAMPING * body->air);
    const float hurst = mix(HURST, WEATHERED_HURST, body->air * body->air);
    double size_m = sum.feature_m;
    for (int n = 0; n < hills->count; n++) {
        const float size = (float)size_m / feature_m;
        hills->octaves[n] =
            (ReliefOctave){solid_new(hash1(stage->seed, n), body->radius_m / size_m), size_m,
                           (double)(height_m * math_pow(size * (1 + KNEE) / (size + KNEE), hurst))};
        size_m /= OCTAVE_STEP;
    }
    return height_m > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    band_relief_args hills = *(const band_relief_args *)stage->state;
    hills.sites = *sites;
    device_run(stage->device, &band_relief, &hills, sites->count, 1);
}

const Band RELIEF_BAND = {
    .type = {.name = "relief",
             .help =
                 "Hills of every size: high where the ground is rugged, and low on young plains.",
             .example = "{ 'type': 'relief', 'height_m': 1500, 'ridges': 0.5 }",
             .params = PARAMS,
             .params_bytes = sizeof(Relief)},
    .state_bytes = sizeof(band_relief_args),
    .prepare = prepare,
    .apply = apply};
