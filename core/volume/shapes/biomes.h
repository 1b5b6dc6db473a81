/* What covers a round world, by latitude, rain, height and slope. Its piece is the sea, and that
 * piece's z is the pole. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/forms.h"
#include "volume/shapes/simplex.h"

typedef struct {
    Datum datum;
    int has_sea;
    float level_m;   /* of the sea or the lowest ground, over that ball */
    float relief_m;  /* from there to the high ground */
    float summit_m;  /* where it is cold and bare */
    float feature_m; /* the size of a wood or a desert */
    float beach_m, soil_m;
    float ice_deg, forest, desert;
} Biomes;

/* Shares from 0 to 1, each of which covers those before it. The rest is grass. */
typedef struct {
    float forest, desert, beach, rock, snow;
    float cold, dry;
    float frozen; /* of the sea */
    float height_m;
    Vec3 up;
} Living;

INLINE float biomes_height_m(const Biomes *biomes, Vec3 at_m) {
    return datum_height_m(&biomes->datum, at_m) - biomes->level_m;
}

/* `fray` is a fine noise of deviation about 0.3, which breaks up every edge. */
OUTLINE Living living_at(const Piece *piece, const Biomes *biomes, Vec3 at_m, Vec3 normal,
                         float fray) {
    const Vec3 off_m = biomes->datum.is_body ? at_m : vec3_sub(at_m, piece->center_m);
    const float per_m = 1 / biomes->feature_m;
    const float patches = simplex_at(piece->seed + 2, off_m, 3.1f * per_m) + 0.35f * fray;
    const float rain = simplex_at(piece->seed, off_m, per_m) + 0.35f * patches;
    const float weather = simplex_at(piece->seed + 1, off_m, 1.2f * per_m) - 0.6f * patches;
    Living living;
    living.up = vec3_unit(vec3_sub(at_m, piece->center_m));
    living.height_m = biomes_height_m(biomes, at_m);
    const float high = living.height_m / biomes->summit_m;
    const float latitude_deg =
        math_asin(minf(fabsf(vec3_dot(living.up, piece->axes.z)), 1)) / RADIANS_PER_DEGREE;
    const float chill_deg = latitude_deg + 13 * weather + 58 * smoothstep(0.5f, 1.1f, high);
    /* Air sinks and dries about 24 degrees from the equator. */
    const float belt = smoothstep(19, 4, fabsf(latitude_deg - 24 + 24 * weather));
    const float steep = 1 - vec3_dot(normal, living.up);
    living.cold = smoothstep(biomes->ice_deg - 45, biomes->ice_deg - 5, chill_deg);
    living.dry =
        saturate(0.55f * belt - 1.1f * rain + biomes->desert - 0.3f) * saturate(8 * biomes->desert);
    living.desert = smoothstep(0.56f, 0.68f, living.dry + 0.08f * fray);
    living.forest = smoothstep(-0.06f, 0.06f, rain - 0.3f * belt + 1.6f * biomes->forest - 0.65f) *
                    saturate(8 * biomes->forest) *
                    smoothstep(biomes->ice_deg - 2, biomes->ice_deg - 10, chill_deg);
    living.beach =
        biomes->has_sea
            ? smoothstep(1.15f, 0.85f,
                         living.height_m / biomes->beach_m + 0.9f * patches + 0.3f * fray)
            : 0;
    living.rock = smoothstep(
        0.15f, 0.19f, steep + 0.05f * fray + 0.17f * smoothstep(0.4f, 0.9f, high + 0.4f * patches));
    living.snow = smoothstep(-0.4f, 0.4f, chill_deg + 5 * fray - 25 * steep - biomes->ice_deg);
    living.frozen = smoothstep(-0.15f, 0.15f, chill_deg + fray - 2 - biomes->ice_deg);
    return living;
}
