/* The layer `noise`. */
#include "volume/sculptor.h"

typedef struct {
    SwellingKind noise;
    float feature_m, height_m, gain;
    int octaves;
} NoiseKeys;

static const char *const KINDS[] = {"fbm", "ridged", "billow", "mountains", NULL};

static const Param PARAMS[] = {
    PARAM(NoiseKeys, noise, PARAM_CHOICE, "\"fbm\"", 0, 0, "",
          "Rolling ground, sharp crests, round lumps, or a round world's plains and ranges.",
          .choices = KINDS),
    PARAM(NoiseKeys, feature_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "The longest wavelength. Default: 0.8 of the radius of what is there."),
    PARAM(NoiseKeys, height_m, PARAM_FLOAT, NULL, 0, 1e9, "m",
          "The most that the first octave moves the surface, out or in. Default: a tenth of "
          "feature_m."),
    PARAM(NoiseKeys, octaves, PARAM_INT, "5", 1, SWELLING_OCTAVES, "",
          "Each is half as long as the last."),
    PARAM(NoiseKeys, gain, PARAM_FLOAT, "0.42", 0, 1, "",
          "The height of each octave over the last's."),
    {0}};

/* Not quite 2, so that the octaves' lattices never line up. */
static const float LACUNARITY = 2.07f;
/* An octave fades over this many times its reach. */
static const float FADE = 3;
/* The slope of several octaves is nearly Gaussian, and is not seen beyond so many deviations. */
static const float DEVIATIONS = 5;

/* How much higher the fine octaves of mountains are, and their peaks over the first octave. */
static const float RANGES = 1.7f;
static const float PEAK = 0.4f;

/* The share of a slope that lies along the ground. */
static const float SIDEWAYS = 0.88f;

static Swelling swelling_of(const NoiseKeys *keys, Cuboid region) {
    Swelling swelling = {.kind = keys->noise, .octaves = keys->octaves};
    float wavelength_m = given_or(keys->feature_m, maxf(0.8f * cuboid_radius_m(region), 1e-4f));
    float height_m = given_or(keys->height_m, 0.1f * wavelength_m);
    for (int k = 0; k < keys->octaves; k++) {
        swelling.octave[k].per_wavelength = 1 / wavelength_m;
        swelling.octave[k].height_m = height_m;
        wavelength_m /= LACUNARITY;
        height_m *= keys->gain * (k == 0 && keys->noise == SWELLING_MOUNTAINS ? RANGES : 1);
    }
    swelling.peak_m = keys->noise == SWELLING_MOUNTAINS ? PEAK * swelling.octave[0].height_m : 0;
    float reach_m = 0;
    for (int k = keys->octaves - 1; k >= 0; k--) {
        reach_m += swelling.octave[k].height_m + (k ? 0 : swelling.peak_m);
        swelling.octave[k].reach_m = reach_m;
        swelling.octave[k].fade_per_m = 1 / maxf(FADE * reach_m, 1e-12f);
    }
    return swelling;
}

static float swelling_slope(const Swelling *swelling) {
    float sum = 0;
    float root = 0;
    for (int k = 0; k < swelling->octaves; k++) {
        const float slope = (swelling->octave[k].height_m + (k ? 0 : swelling->peak_m)) *
                            swelling->octave[k].per_wavelength;
        sum += slope;
        root = length2(root, slope);
    }
    const float fading = swelling->octave[0].reach_m > 0 ? 0.5f / FADE : 0;
    return length2(minf(SIMPLEX_STEEPEST * sum, DEVIATIONS * SIMPLEX_SLOPE * root) *
                       (swelling->kind == SWELLING_FBM ? 1 : SWELLING_FOLD),
                   2 * fading);
}

static Cuboid bounds(const ShapeLayer *shape, Cuboid before) {
    return cuboid_grown(before, swelling_of(shape->params, before).octave[0].reach_m);
}

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    Swelling swelling = swelling_of(shape->params, sculptor_region(sculptor));
    const float slope = swelling_slope(&swelling);
    swelling.datum = sculptor_datum(sculptor);
    /* Mountains on a bare ball change its distance only sideways, at right angles to its own
     * change. */
    const bool is_sideways = swelling.kind == SWELLING_MOUNTAINS && sculptor->count == 1 &&
                             piece_is_ball(sculptor->pieces);
    sculptor_displace(sculptor, swelling.octave[0].reach_m,
                      is_sideways ? length2(1, SIDEWAYS * slope) - 1 : slope);
    sculptor_align(sculptor);
    sculptor_add(sculptor, (Piece){.form = FORM_NOISE,
                                   .bounds = bounds(shape, sculptor->bounds),
                                   .seed = shape->seed,
                                   .data = sculptor_store(sculptor, &swelling, sizeof swelling)});
}

const ShapeType NOISE_SHAPE = {
    .type = {.name = "noise",
             .help = "Moves the surface of all that is there, out and in.",
             .example = "{ 'type': 'noise', 'noise': 'ridged', 'feature_m': 600, 'height_m': 50 }",
             .params = PARAMS,
             .params_bytes = sizeof(NoiseKeys)},
    .bounds = bounds,
    .add = add};
