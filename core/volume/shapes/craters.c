/* The layer `craters`. Each range of sizes is a piece, so that small craters land on the walls of
 * large ones, and each has bins that suit it. */
#include "base/memory.h"
#include "volume/shapes/strewing.h"

#include <stdlib.h>

typedef struct {
    int count;
    float largest_m, smallest_m, exponent, depth, wear;
} CraterKeys;

static const Param PARAMS[] = {
    PARAM(CraterKeys, count, PARAM_INT, "300", 0, 20000, "", "How many."),
    PARAM(CraterKeys, largest_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "The diameter of the largest. Default: 0.7 of the radius of what is there."),
    PARAM(CraterKeys, smallest_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "That of the smallest. Default: where the power law has so many."),
    PARAM(CraterKeys, exponent, PARAM_FLOAT, "2", 0.5, 4, "",
          "The number above a diameter falls as this power of it."),
    PARAM(CraterKeys, depth, PARAM_FLOAT, "0.18", 0, 0.25, "",
          "Of a fresh one, over its diameter."),
    PARAM(CraterKeys, wear, PARAM_FLOAT, "0.5", 0, 1, "",
          "With 0 all are fresh, and with 1 nearly all are soft and shallow."),
    {0}};

enum { TRIES = 64, SLOPE_PROBES = 6 };

/* The largest of a piece over its smallest. */
static const float RANGE = 2.5f;
/* No pile of rims is higher than this share of the largest diameter. */
static const float HIGHEST_RIM = 0.06f;

/* For slopes that lie between the places where they are measured. */
static const float UNSEEN = 1.1f;

static float largest_of(const CraterKeys *keys, Cuboid region) {
    return given_or(keys->largest_m,
                    maxf(0.7f * cuboid_radius_m(region), given_or(keys->smallest_m, 1e-4f)));
}

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    const CraterKeys *keys = params;
    return !(keys->smallest_m > keys->largest_m) ||
           FAIL_AT(json, node, path, error, "smallest_m is more than largest_m; swap them");
}

static Cuboid bounds(const ShapeLayer *shape, Cuboid before) {
    return cuboid_grown(before,
                        HIGHEST_RIM * largest_of(shape->params, before) * RANGE / (RANGE - 1));
}

/* The most that they add to the slope of the distance to level ground, which is under their walls.
 * Walls that overlap add up, so it is measured. */
static float slope_measure(const Piece *piece, const Strewing *strewing) {
    float most = 0;
    for (int i = 0; i < strewing->count * SLOPE_PROBES; i++) {
        const Strewn *crater = &strewn_things(strewing)[i / SLOPE_PROBES];
        const Axes axes = axes_facing(crater->up, vec3(0, 0, 1));
        const Vec3 own = vec3_bearing(2.4f * (float)i, -0.35f * (float)(i % 3));
        const Vec3 at_m = vec3_step(crater->at_m, axes_out_of(&axes, own), 0.48f * crater->reach_m);
        const float step_m = 0.02f * crater->reach_m;
        const float here_m = craters_distance_m(piece, strewing, at_m, 0, 0);
        const Vec3 change = {
            craters_distance_m(piece, strewing, vec3_step(at_m, axes.x, step_m), 0, 0) - here_m,
            craters_distance_m(piece, strewing, vec3_step(at_m, axes.y, step_m), 0, 0) - here_m,
            craters_distance_m(piece, strewing, vec3_step(at_m, axes.z, step_m), 0, 0) - here_m};
        most = maxf(most, vec3_length(vec3_step(vec3(0, 0, 1), change, 1 / step_m)) - 1);
    }
    return most;
}

static void range_add(const ShapeLayer *shape, Sculptor *sculptor, Strewn *craters, int first,
                      int count) {
    const CraterKeys *keys = shape->params;
    for (int i = first; i < first + count; i++) {
        const uint32_t luck = hash1(shape->seed, i);
        Touchdown touchdown;
        bool found = false;
        for (int k = 0; k < TRIES && !found; k++) {
            found = touchdown_find(sculptor, hash1(luck, k), 0.4f * craters[i].reach_m, &touchdown);
        }
        if (found) {
            craters[i].at_m = touchdown.at_m;
            craters[i].up = touchdown.normal;
            craters[i].trait =
                math_pow(maxf(hash_unit(luck), 1e-3f), 4 * keys->wear * keys->wear + keys->wear);
        }
    }
    const float diameter_m = 2 * craters[first].reach_m / CRATER_REACH;
    const Piece piece = {
        .form = FORM_CRATERS,
        .bounds = bounds(shape, sculptor->bounds),
        .size_m = {2 * keys->depth, diameter_m, 0},
        .data = strewing_store(sculptor, craters + first, count, 0, HIGHEST_RIM * diameter_m)};
    sculptor_displace(sculptor, keys->depth * diameter_m,
                      UNSEEN *
                          slope_measure(&piece, PIECE_WORDS(Strewing, &piece, sculptor->pool)));
    sculptor_add(sculptor, piece);
}

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    const CraterKeys *keys = shape->params;
    const float largest_m = largest_of(keys, sculptor_region(sculptor));
    const float smallest_m = given_or(
        keys->smallest_m, largest_m * math_pow((float)maxi(keys->count, 1), -1 / keys->exponent));
    Strewn *craters = memory_new((size_t)keys->count + 1, sizeof *craters);
    for (int i = 0; i < keys->count; i++) {
        craters[i].reach_m = 0.5f * CRATER_REACH *
                             size_by_rank(i, keys->count, smallest_m, largest_m, keys->exponent);
    }
    for (int first = 0, end = 0; first < keys->count; first = end) {
        while (end < keys->count && RANGE * craters[end].reach_m >= craters[first].reach_m) {
            end++;
        }
        range_add(shape, sculptor, craters, first, end - first);
    }
    free(craters);
}

const ShapeType CRATERS_SHAPE = {
    .type = {.name = "craters",
             .help =
                 "Bowls with raised rims, few large and many small, on the surface that is there.",
             .example = "{ 'type': 'craters', 'count': 500, 'largest_m': 600, 'wear': 0.3 }",
             .params = PARAMS,
             .params_bytes = sizeof(CraterKeys),
             .check = check},
    .bounds = bounds,
    .add = add};
