/* The layer `caves`. */
#include "volume/sculptor.h"

typedef struct {
    float feature_m, radius_m, chambers, depth_m;
} CaveKeys;

static const Param PARAMS[] = {
    PARAM(CaveKeys, feature_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "The length of a tunnel's bends, and the gap between tunnels. Default: 0.45 of the "
          "radius of what is there."),
    PARAM(CaveKeys, radius_m, PARAM_FLOAT, NULL, 1e-5, 1e9, "m",
          "Of a tunnel, up to a fifth of feature_m. Default: a twelfth of that."),
    PARAM(CaveKeys, chambers, PARAM_FLOAT, "2.5", 0, 5, "",
          "How many radii a chamber adds to its tunnel's."),
    PARAM(CaveKeys, depth_m, PARAM_FLOAT, NULL, 0, 1e9, "m",
          "How far under the surface they go. Default: all the way."),
    {0}};

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    const CaveKeys *keys = shape->params;
    const float feature_m =
        given_or(keys->feature_m, maxf(0.45f * cuboid_radius_m(sculptor_region(sculptor)), 1e-4f));
    const float radius_m = minf(given_or(keys->radius_m, feature_m / 12), feature_m / 5);
    const Warren warren = {.per_wavelength = 1 / feature_m,
                           .span_m = 0.8f * feature_m,
                           .radius_m = radius_m,
                           .chamber_m = keys->chambers * radius_m,
                           .depth_m = given_or(keys->depth_m, 1e12f)};
    const float walls = length2(2.1f * radius_m, 2 * warren.chamber_m) / feature_m;
    sculptor->steepness =
        maxf(sculptor->steepness, WARREN_EASE * SIMPLEX_STEEPEST * length2(0.8f, 0.7f * walls));
    sculptor_add(sculptor, (Piece){.form = FORM_CAVES,
                                   .op = OP_DIG,
                                   .bounds = sculptor->bounds,
                                   .seed = shape->seed,
                                   .data = sculptor_store(sculptor, &warren, sizeof warren)});
}

const ShapeType CAVES_SHAPE = {
    .type = {.name = "caves",
             .help = "Digs winding tunnels and chambers through all that is there.",
             .example = "{ 'type': 'caves', 'feature_m': 700, 'radius_m': 50, 'depth_m': 400 }",
             .params = PARAMS,
             .params_bytes = sizeof(CaveKeys)},
    .add = add};
