/* The simple forms. */
#include "volume/shape.h"

typedef struct {
    Stuff stuff;
    float center_m[3];
    float radius_m;
    float size_m[3];
} Primitive;

#define CENTER_PARAM                                                                               \
    PARAM(Primitive, center_m, PARAM_TRIPLE, "[0, 0, 0]", -1e9, 1e9, "m", "Its middle.")

static const Param SPHERE_PARAMS[] = {
    STUFF_PARAMS,
    CENTER_PARAM,
    PARAM(Primitive, radius_m, PARAM_FLOAT, "1000", 1e-4, 1e9, "m", "Its radius."),
    {0}};

static const Param BOX_PARAMS[] = {STUFF_PARAMS,
                                   CENTER_PARAM,
                                   PARAM(Primitive, size_m, PARAM_TRIPLE, "[1000, 1000, 1000]",
                                         1e-4, 1e9, "m", "Its whole sides."),
                                   {0}};

static Piece sphere_piece(const void *params) {
    const Primitive *sphere = params;
    Piece piece = piece_of(&sphere->stuff);
    piece.form = FORM_SPHERE;
    piece.center_m = vec3_from(sphere->center_m);
    piece.size_m = vec3_all(sphere->radius_m);
    piece.bounds = cuboid_around(piece.center_m, piece.size_m);
    return piece;
}

static Piece box_piece(const void *params) {
    const Primitive *box = params;
    Piece piece = piece_of(&box->stuff);
    piece.form = FORM_BOX;
    piece.center_m = vec3_from(box->center_m);
    piece.size_m = vec3_from(box->size_m);
    piece.bounds = cuboid_around(piece.center_m, vec3_scale(piece.size_m, 0.5f));
    return piece;
}

const ShapeType SPHERE_SHAPE = {
    .type = {.name = "sphere",
             .help = "A ball.",
             .example = "{ 'type': 'sphere', 'radius_m': 800, 'density_kg_m3': 2000 }",
             .params = SPHERE_PARAMS,
             .params_bytes = sizeof(Primitive)},
    .piece = sphere_piece};

const ShapeType BOX_SHAPE = {.type = {.name = "box",
                                      .help = "A box.",
                                      .example = "{ 'type': 'box', 'size_m': [400, 200, 200] }",
                                      .params = BOX_PARAMS,
                                      .params_bytes = sizeof(Primitive)},
                             .piece = box_piece};
