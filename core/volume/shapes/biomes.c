/* The layer `biomes`. */
#include "base/sort.h"
#include "volume/shapes/strewing.h"

typedef struct {
    float sea, sea_level_m, sea_density_kg_m3;
    float forest, desert, ice_deg;
    float feature_m, soil_m, latitude_deg;
} BiomeKeys;

static const Param PARAMS[] = {
    PARAM(BiomeKeys, sea, PARAM_FLOAT, "0.42", 0, 1, "",
          "The share of the ground that the sea covers."),
    PARAM(BiomeKeys, sea_level_m, PARAM_FLOAT, NULL, -1e9, 1e9, "m",
          "In place of that, the sea's height over the first layer's radius."),
    PARAM(BiomeKeys, sea_density_kg_m3, PARAM_FLOAT, NULL, 0, 1e20, "kg/m³",
          "Default: 0.4 of the first layer's."),
    PARAM(BiomeKeys, forest, PARAM_FLOAT, "0.4", 0, 1, "",
          "Roughly, the share of the green land that is forest."),
    PARAM(BiomeKeys, desert, PARAM_FLOAT, "0.25", 0, 1, "",
          "How dry the land is, most of all near latitude 24."),
    PARAM(BiomeKeys, ice_deg, PARAM_FLOAT, "66", 0, 120, "deg",
          "The latitude where ice begins on low ground. With 120 there is next to none."),
    PARAM(BiomeKeys, feature_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "The size of a wood or a desert. Default: half of the radius of what is there."),
    PARAM(BiomeKeys, soil_m, PARAM_FLOAT, NULL, 1e-5, 1e9, "m",
          "The depth of the soil, over beds of rock. Default: a fortieth of feature_m."),
    PARAM(BiomeKeys, latitude_deg, PARAM_FLOAT, "42", -90, 90, "deg",
          "Of a bubble's origin, where north is +Y. Otherwise Z is the pole."),
    {0}};

enum { SOUNDINGS = 400, MOST_LINES = 8 * SOUNDINGS };

/* Lower ground is alpine only on a world so small that it is high beside its woods. */
static const float LOWEST_SUMMIT_M = 3000;

/* Rising, and at least one. */
static int heights_sound(const Sculptor *sculptor, const Piece *sea, const Biomes *biomes,
                         float *heights_m) {
    int count = 0;
    heights_m[0] = 0;
    for (int k = 0; k < MOST_LINES && count < SOUNDINGS; k++) {
        Touchdown touchdown;
        if (touchdown_find(sculptor, hash1(sea->seed, k), 0.01f * biomes->feature_m, &touchdown)) {
            heights_m[count++] = biomes_height_m(biomes, touchdown.at_m);
        }
    }
    floats_sort(heights_m, (size_t)count);
    return maxi(count, 1);
}

static Cuboid bounds(const ShapeLayer *shape, Cuboid before) {
    return cuboid_grown(before,
                        maxf(given_or(((const BiomeKeys *)shape->params)->sea_level_m, 0), 0));
}

static Piece sea_piece(const ShapeLayer *shape, const Sculptor *sculptor) {
    const BiomeKeys *keys = shape->params;
    const Piece *first = sculptor->pieces;

    const Vec3 pole = vec3_bearing(0, keys->latitude_deg * RADIANS_PER_DEGREE);
    return (Piece){.form = FORM_SEA,
                   .bounds = bounds(shape, sculptor->bounds),
                   .density_kg_m3 = given_or(keys->sea_density_kg_m3, 0.4f * first->density_kg_m3),
                   .material = SUBSTANCE_WATER,
                   .seed = shape->seed,
                   .center_m = sculptor_datum(sculptor).center_m,
                   .axes = first->form == FORM_BODY ? axes_facing(pole, vec3(0, 0, 1))
                                                    : axes_turned(0)};
}

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    const BiomeKeys *keys = shape->params;
    if (!sculptor->count) {
        return;
    }
    const float radius_m = cuboid_radius_m(sculptor_region(sculptor));
    Piece sea = sea_piece(shape, sculptor);
    Biomes biomes = {.datum = sculptor_datum(sculptor),
                     .feature_m = given_or(keys->feature_m, maxf(0.5f * radius_m, 1e-4f)),
                     .ice_deg = keys->ice_deg,
                     .forest = keys->forest,
                     .desert = keys->desert};
    float heights_m[SOUNDINGS];
    const int count = heights_sound(sculptor, &sea, &biomes, heights_m);
    const float range_m = heights_m[count - 1] - heights_m[0];
    /* A sea on level ground would only lie on top of it. */
    biomes.has_sea = !isnan(keys->sea_level_m) || (keys->sea > 0 && range_m > 1e-4f * radius_m);
    biomes.level_m = given_or(keys->sea_level_m, heights_m[(int)(keys->sea * (float)(count - 1))]);
    biomes.relief_m =
        maxf(heights_m[count - 1 - count / 100] - biomes.level_m, 0.02f * biomes.feature_m);
    biomes.summit_m = maxf(biomes.relief_m, minf(0.14f * biomes.feature_m, LOWEST_SUMMIT_M));
    biomes.beach_m = 0.035f * biomes.relief_m;
    biomes.soil_m = given_or(keys->soil_m, biomes.feature_m / 40);
    sea.data = sculptor_store(sculptor, &biomes, sizeof biomes);
    sculptor_add(sculptor, sea);
}

const ShapeType BIOMES_SHAPE = {
    .type = {.name = "biomes",
             .help = "Floods the low ground of a round world, and covers the rest with sand, "
                     "grass, forest, rock and snow.",
             .example = "{ 'type': 'biomes', 'sea_level_m': 10, 'desert': 0.5, 'ice_deg': 55 }",
             .params = PARAMS,
             .params_bytes = sizeof(BiomeKeys)},
    .bounds = bounds,
    .add = add};
