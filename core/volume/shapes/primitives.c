/* The simple forms. */
#include "volume/shape.h"
#include "volume/shapes/forms.h"

typedef struct {
    Stuff stuff;
    float center_m[3], rotation_deg[3];
    float radius_m, radii_m[3];
    double mass_kg;
    float size_m[3], round_m;
    float from_m[3], to_m[3], end_radius_m;
    float a_m[3], b_m[3], c_m[3], thickness_m;
} Primitive;

#define POINT(member, fallback, help)                                                              \
    PARAM(Primitive, member, PARAM_TRIPLE, fallback, -1e9, 1e9, "m", help)
#define LENGTH(member, type, fallback, help)                                                       \
    PARAM(Primitive, member, type, fallback, 1e-4, 1e9, "m", help)
#define POSE_PARAMS                                                                                \
    POINT(center_m, "[0, 0, 0]", "Its middle."),                                                   \
        PARAM(Primitive, rotation_deg, PARAM_TRIPLE, "[0, 0, 0]", -360, 360, "deg",                \
              "Its turns about X, then Y, then Z.")

static const Param SPHERE_PARAMS[] = {
    STUFF_PARAMS,
    POSE_PARAMS,
    LENGTH(radius_m, PARAM_FLOAT, "1000", "Its radius."),
    LENGTH(radii_m, PARAM_TRIPLE, NULL, "In place of that, the three of an ellipsoid."),
    PARAM(Primitive, mass_kg, PARAM_DOUBLE, NULL, 0, 1e40, "kg",
          "In place of the density, what the whole of it weighs."),
    {0}};

static const Param BOX_PARAMS[] = {
    STUFF_PARAMS,
    POSE_PARAMS,
    LENGTH(size_m, PARAM_TRIPLE, "[1000, 1000, 1000]", "Its whole sides."),
    PARAM(Primitive, round_m, PARAM_FLOAT, "0", 0, 1e9, "m",
          "The radius of its edges, up to half of its least side."),
    {0}};

static const Param CAPSULE_PARAMS[] = {
    STUFF_PARAMS,
    POINT(from_m, "[0, 0, -500]", "The middle of the ball at one end."),
    POINT(to_m, "[0, 0, 500]", "That of the other."),
    LENGTH(radius_m, PARAM_FLOAT, "300", "Of the first ball."),
    PARAM(Primitive, end_radius_m, PARAM_FLOAT, NULL, 0, 1e9, "m",
          "Of the second. Default: the same."),
    {0}};

static const Param SLAB_PARAMS[] = {
    STUFF_PARAMS,
    POINT(a_m, "[-500, -300, 0]", "A corner of the triangle midway between its faces."),
    POINT(b_m, "[500, -300, 0]", "The second."),
    POINT(c_m, "[0, 600, 0]", "The third."),
    LENGTH(thickness_m, PARAM_FLOAT, "100", "From face to face."),
    {0}};

static Piece bounded(Piece piece, PieceForm form, Vec3 size_m) {
    piece.form = form;
    piece.size_m = size_m;
    piece.bounds = piece_bounds(&piece);
    return piece;
}

static Piece posed(const Primitive *keys) {
    Piece piece = piece_of(&keys->stuff);
    piece.center_m = vec3_from(keys->center_m);
    piece.axes = axes_rotated(keys->rotation_deg);
    return piece;
}

static Vec3 sphere_radii(const Primitive *keys) {
    return isnan(keys->radii_m[0]) ? vec3_all(keys->radius_m) : vec3_from(keys->radii_m);
}

static double sphere_density(const Primitive *keys) {
    const Vec3d radii = vec3_widened(sphere_radii(keys));
    return isnan(keys->mass_kg)
               ? (double)keys->stuff.density_kg_m3
               : keys->mass_kg / (4 * PRECISE_PI / 3 * radii.x * radii.y * radii.z);
}

static bool sphere_check(const Json *json, cJSON *node, const char *path, void *params,
                         Error *error) {
    return (float)mind(sphere_density(params), 1e30) <= (float)MOST_DENSITY_KG_M3 ||
           FAIL_AT(json, node, path, error,
                   "that mass_kg needs a density of %.3g kg/m³, and %.3g is the most; make it "
                   "larger or lighter",
                   sphere_density(params), MOST_DENSITY_KG_M3);
}

static Piece sphere_piece(const void *params) {
    const Vec3 radii = sphere_radii(params);
    Piece piece = posed(params);
    piece.density_kg_m3 = (float)sphere_density(params);
    return bounded(piece, least_part(radii) == largest_part(radii) ? FORM_SPHERE : FORM_ELLIPSOID,
                   radii);
}

static Piece box_piece(const void *params) {
    const Primitive *keys = params;
    Piece piece = posed(keys);
    piece.round_m = minf(keys->round_m, 0.5f * least_part(vec3_from(keys->size_m)));
    return bounded(piece, FORM_BOX, vec3_from(keys->size_m));
}

static Piece capsule_piece(const void *params) {
    const Primitive *keys = params;
    const Vec3 along = vec3_sub(vec3_from(keys->to_m), vec3_from(keys->from_m));
    const Vec3 size = {keys->radius_m, given_or(keys->end_radius_m, keys->radius_m),
                       vec3_length(along)};
    Piece piece = piece_of(&keys->stuff);
    if (size.z <= fabsf(size.x - size.y) + 1e-6f * size.x) { /* one ball holds the other */
        piece.center_m = vec3_from(size.x > size.y ? keys->from_m : keys->to_m);
        return bounded(piece, FORM_SPHERE, vec3_all(maxf(size.x, size.y)));
    }
    piece.center_m = vec3_from(keys->from_m);
    piece.axes = axes_facing(vec3_unit(along), vec3(0, 1, 0));
    return bounded(piece, FORM_CAPSULE, size);
}

static Vec3d slab_side(const Primitive *keys, const float corner_m[3]) {
    return vec3d_sub(vec3_widened(vec3_from(corner_m)), vec3_widened(vec3_from(keys->a_m)));
}

static bool slab_check(const Json *json, cJSON *node, const char *path, void *params,
                       Error *error) {
    const Primitive *keys = params;
    const Vec3d b = slab_side(keys, keys->b_m);
    const Vec3d c = slab_side(keys, keys->c_m);
    return vec3d_length(vec3d_cross(b, c)) > 1e-5 * (vec3d_dot(b, b) + vec3d_dot(c, c)) + 1e-12 ||
           FAIL_AT(json, node, path, error,
                   "a_m, b_m and c_m lie on one line; move one off it, or use a capsule");
}

static Piece slab_piece(const void *params) {
    const Primitive *keys = params;
    const Vec3d b = slab_side(keys, keys->b_m);
    const Vec3d c = slab_side(keys, keys->c_m);
    const Vec3d x = vec3d_unit(b);
    const Vec3d z = vec3d_unit(vec3d_cross(x, c));
    const Vec3d y = vec3d_cross(z, x);
    Piece piece = piece_of(&keys->stuff);
    piece.center_m = vec3_from(keys->a_m);
    piece.axes = (Axes){vec3d_narrowed(x), vec3d_narrowed(y), vec3d_narrowed(z)};
    piece.round_m = 0.5f * keys->thickness_m;
    return bounded(piece, FORM_SLAB,
                   vec3d_narrowed(vec3d(vec3d_length(b), vec3d_dot(c, x), vec3d_dot(c, y))));
}

const ShapeType SPHERE_SHAPE = {
    .type = {.name = "sphere",
             .help = "A ball or an ellipsoid.",
             .example = "{ 'type': 'sphere', 'radius_m': 800, 'density_kg_m3': 2000 }",
             .params = SPHERE_PARAMS,
             .params_bytes = sizeof(Primitive),
             .check = sphere_check},
    .piece = sphere_piece};

const ShapeType BOX_SHAPE = {
    .type = {.name = "box",
             .help = "A box, which may be turned and have round edges.",
             .example = "{ 'type': 'box', 'size_m': [2400, 200, 200], 'material': 'masonry' }",
             .params = BOX_PARAMS,
             .params_bytes = sizeof(Primitive)},
    .piece = box_piece};

const ShapeType CAPSULE_SHAPE = {
    .type = {.name = "capsule",
             .help = "Two balls and the cone that joins them.",
             .example =
                 "{ 'type': 'capsule', 'to_m': [0, 0, 1500], 'end_radius_m': 80, 'smooth_m': 100 }",
             .params = CAPSULE_PARAMS,
             .params_bytes = sizeof(Primitive)},
    .piece = capsule_piece};

const ShapeType SLAB_SHAPE = {
    .type = {.name = "slab",
             .help = "A triangle with a thickness.",
             .example = "{ 'type': 'slab', 'c_m': [0, 1600, 400], 'thickness_m': 60 }",
             .params = SLAB_PARAMS,
             .params_bytes = sizeof(Primitive),
             .check = slab_check},
    .piece = slab_piece};
