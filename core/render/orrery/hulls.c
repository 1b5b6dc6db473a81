/* Builds a part's shape at several levels of detail, with bevelled edges and whole panels on each
 * face. Every level is built twice, first only to count. */
#include "render/orrery/hulls.h"

#include "base/array.h"
#include "base/memory.h"

#include <stdlib.h>

enum { COAT_SKIN, COAT_TRIM, COAT_SOOT, COAT_WINDOW, COAT_COUNT };
enum { FINEST_SEGMENTS = 96, BEVELLED_LEAST_SEGMENTS = 24, MOST_PANELS = 256 };
enum { WINDOW_ROWS = 3, MOST_WINDOWS = 12 };

static const int SEGMENTS[] = {FINEST_SEGMENTS, 48, BEVELLED_LEAST_SEGMENTS, 12, 6};
static const float BEVEL = 0.06f;        /* in panels, */
static const float BEVEL_SHARE = 0.12f;  /* and at most this much of a half side */
static const float CABIN_RADIUS = 0.75f; /* the least that has windows */

typedef struct {
    MaquetteLevel *level; /* whose arrays are NULL while it is only counted */
    const ShipPart *part;
    Vec3 half;
    float bevel;
    int segments;
} Slipway;

typedef struct {
    Vec3 at, normal;
    Uv uv;
} HullCorner;

/* In turn round it. */
static void quad_add(const Slipway *slip, const HullCorner corners[4], int coat) {
    Mesh *mesh = &slip->level->mesh;
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (uint32_t k = 0; k < 4 && mesh->positions; k++) {
        mesh->positions[first + k] = corners[k].at;
        mesh->normals[first + k] = corners[k].normal;
        mesh->uvs[first + k] = corners[k].uv;
    }
    for (uint32_t k = 0; k < 2 && mesh->positions; k++) {
        mesh->triangles[mesh->triangle_count + k] =
            (Triangle){{first, first + 1 + k, first + 2 + k}};
        slip->level->coatings[mesh->triangle_count + k] = (uint16_t)coat;
    }
    mesh->vertex_count += 4;
    mesh->triangle_count += 2;
}

/* The textures that fit a length: whole panels, or for a sliver its own share of one. */
static float textures_along(float length) {
    return (length < 0.4f ? length : clampf(floorf(length + 0.5f), 1, MOST_PANELS)) / FINISH_PANELS;
}

static Vec3 vec3_cycled(Vec3 v, int turns) {
    return turns == 0 ? v : turns == 1 ? vec3(v.z, v.x, v.y) : vec3(v.y, v.z, v.x);
}

/* A face has four lines each way. The outer ones lie halfway round the bevel, where it meets the
 * next face. `turns` brings z to its axis. */
static HullCorner face_corner(const Slipway *slip, int turns, float side, int column, int row) {
    const Vec3 half = vec3_cycled(slip->half, (3 - turns) % 3);
    const Vec3 sign = vec3(column < 2 ? -1 : 1, row < 2 ? -1 : 1, side);
    const Vec3 lean = vec3(column % 3 ? 0 : sign.x, row % 3 ? 0 : sign.y, side);
    const Vec3 normal = vec3_unit(lean);
    const Vec3 at =
        vec3_step(vec3_mul(sign, vec3_sub(half, vec3_all(slip->bevel))), normal, slip->bevel);
    const float shift = (float)(turns + (side > 0 ? 2 : 0)) / FINISH_PANELS;
    return (HullCorner){vec3_cycled(at, turns),
                        vec3_cycled(normal, turns),
                        {(0.5f + 0.5f * side * at.x / half.x) * textures_along(2 * half.x) + shift,
                         (0.5f - 0.5f * at.y / half.y) * textures_along(2 * half.y)}};
}

static void box_build(const Slipway *slip) {
    const bool is_framed = FINISH_LOOKS[slip->part->finish].is_framed;
    const float thinnest = minf(minf(slip->half.x, slip->half.y), slip->half.z);
    for (int face = 0; face < 6; face++) {
        const int turns = face / 2;
        const float side = face & 1 ? -1 : 1;
        const bool is_rim = is_framed && vec3_cycled(slip->half, (3 - turns) % 3).z > 4 * thinnest;
        for (int n = 0; n < 9; n++) {
            const int column = n % 3;
            const int row = n / 3;
            const bool is_bevel = column != 1 || row != 1;
            const HullCorner corners[4] = {face_corner(slip, turns, side, column, row),
                                           face_corner(slip, turns, side, column + 1, row),
                                           face_corner(slip, turns, side, column + 1, row + 1),
                                           face_corner(slip, turns, side, column, row + 1)};
            if (!is_bevel || slip->bevel > 0) {
                quad_add(slip, corners, is_rim || (is_framed && is_bevel) ? COAT_TRIM : COAT_SKIN);
            }
        }
    }
}

/* A point of an outline that is turned about z, and its normal. */
typedef struct {
    float radius, z;
    float outward, upward;
    float v; /* of the texture */
} Contour;

typedef struct {
    Contour from, to;
    int coat;
    bool is_lid; /* its texture is laid on from above */
    float first_turn, turns;
    int segments;
} Strake;

static HullCorner strake_corner(const Slipway *slip, const Strake *strake, Contour point,
                                int step) {
    const float turn = strake->first_turn + strake->turns * (float)step / (float)strake->segments;
    const float cosine = math_cos(2 * MATH_PI * (turn - floorf(turn)));
    const float sine = math_sin(2 * MATH_PI * (turn - floorf(turn)));
    const Vec3 at = vec3(point.radius * cosine, point.radius * sine, point.z);
    const Uv lid = {at.x / FINISH_PANELS + 0.375f, at.y / FINISH_PANELS + 0.125f};
    const Uv round = {turn * textures_along(2 * MATH_PI * slip->half.x), point.v};
    return (HullCorner){at,
                        vec3_unit(vec3(point.outward * cosine, point.outward * sine, point.upward)),
                        strake->is_lid ? lid : round};
}

/* Without a count of segments, it goes all round. */
static void strake_add(const Slipway *slip, Strake strake) {
    strake.turns = strake.segments ? strake.turns : 1;
    strake.segments = strake.segments ? strake.segments : slip->segments;
    for (int step = 0; step < strake.segments; step++) {
        const HullCorner corners[4] = {strake_corner(slip, &strake, strake.from, step),
                                       strake_corner(slip, &strake, strake.from, step + 1),
                                       strake_corner(slip, &strake, strake.to, step + 1),
                                       strake_corner(slip, &strake, strake.to, step)};
        quad_add(slip, corners, strake.coat);
    }
}

/* Rows of lit panes in their frames, along a painted cabin. */
static void windows_add(const Slipway *slip, float half_length) {
    const float radius = slip->half.x;
    if (slip->part->finish != FINISH_PAINT || radius < CABIN_RADIUS || half_length < radius) {
        return;
    }
    const int panels = floor_to_int(FINISH_PANELS * textures_along(2 * half_length));
    const int count = mini(panels - 2, MOST_WINDOWS);
    const float pitch = 2 * half_length / (float)panels;
    const float round = FINISH_PANELS * textures_along(2 * MATH_PI * radius);
    for (int n = 0; n < 2 * WINDOW_ROWS * count; n++) {
        const bool is_pane = n & 1;
        const int row = n / 2 % WINDOW_ROWS;
        const int place = (panels - count) / 2 + n / (2 * WINDOW_ROWS);
        const float z = ((float)place + 0.5f) * pitch - half_length;
        const float half = is_pane ? 0.13f : 0.18f;
        const float out = radius + (is_pane ? 0.016f : 0.008f);
        const float middle = (floorf(round * (float)row / WINDOW_ROWS) + 0.5f) / round;
        strake_add(slip, (Strake){.from = {out, z - half - 0.06f, 1, 0, 0},
                                  .to = {out, z + half + 0.06f, 1, 0, 0},
                                  .coat = is_pane ? COAT_WINDOW : COAT_SOOT,
                                  .first_turn = middle - half / round,
                                  .turns = 2 * half / round,
                                  .segments = 2});
    }
}

static void barrel_add(const Slipway *slip, float half_length) {
    strake_add(slip,
               (Strake){.from = {slip->half.x, -half_length, 1, 0, 0},
                        .to = {slip->half.x, half_length, 1, 0, -textures_along(2 * half_length)}});
    windows_add(slip, half_length);
}

static Contour dome_contour(const Slipway *slip, float base, float side, int ring, int rings) {
    const float share = (float)ring / (float)rings;
    const float outward = ring < rings ? math_cos(0.5f * MATH_PI * share) : 0;
    const float upward = side * math_sin(0.5f * MATH_PI * share);
    return (Contour){slip->half.x * outward, side * base + slip->half.x * upward, outward, upward,
                     -side * share * textures_along(0.5f * MATH_PI * slip->half.x)};
}

/* A sphere is one with no barrel. Near the poles, where its panels would narrow, it is plain. */
static void capsule_build(const Slipway *slip) {
    const float base = maxf(slip->half.z - slip->half.x, 0);
    const int rings = (slip->segments + 3) / 4;
    if (base > 0) {
        barrel_add(slip, base);
    }
    for (int n = 0; n < 2 * rings; n++) {
        const float side = n & 1 ? -1 : 1;
        const int ring = n / 2;
        const bool is_cap = 6 * ring >= 5 * rings;
        const bool is_bare = is_cap && slip->part->finish != FINISH_FOIL;
        strake_add(slip, (Strake){.from = dome_contour(slip, base, side, ring, rings),
                                  .to = dome_contour(slip, base, side, ring + 1, rings),
                                  .coat = is_bare ? COAT_TRIM : COAT_SKIN,
                                  .is_lid = is_cap});
    }
}

static void cylinder_build(const Slipway *slip) {
    const float inner = slip->half.x - slip->bevel;
    const float shoulder = slip->half.z - slip->bevel;
    barrel_add(slip, shoulder);
    for (int n = 0; n < 2; n++) {
        const float side = n ? -1 : 1;
        const Contour rim = {inner, side * slip->half.z, 0, side, 0};
        if (slip->bevel > 0) {
            strake_add(slip, (Strake){.from = {slip->half.x, side * shoulder, 1, 0.2f * side, 0},
                                      .to = {inner, rim.z, 0.2f, side, 0},
                                      .coat = COAT_TRIM});
        }
        strake_add(slip, (Strake){.from = rim, .to = {0, rim.z, 0, side, 0}, .is_lid = true});
    }
}

/* One of metal is an engine's bell, and so hollow. Rings keep its panels straight. */
static void cone_build(const Slipway *slip) {
    const float radius = slip->half.x;
    const float height = 2 * slip->half.z;
    const float textures = textures_along(length2(radius, height));
    const int rings = maxi(slip->segments / 12, 1);
    Contour below = {radius, -slip->half.z, height, radius, 0};
    for (int ring = 1; ring <= rings; ring++) {
        const float share = (float)ring / (float)rings;
        const Contour above = {radius * (1 - share), height * (share - 0.5f), height, radius,
                               -textures * share};
        strake_add(slip, (Strake){.from = below, .to = above});
        below = above;
    }
    const bool is_bell = slip->part->finish == FINISH_METAL;
    const float lip = is_bell ? 0.92f * radius : radius - slip->bevel;
    const Contour rim = {lip, -slip->half.z, 0, -1, 0};
    strake_add(slip, (Strake){.from = {radius, rim.z, 0.5f, -1, 0}, .to = rim, .coat = COAT_TRIM});
    strake_add(slip, is_bell ? (Strake){.from = {lip, rim.z, -height, -radius, 0},
                                        .to = {0, 0.6f * slip->half.z, -height, -radius, 0},
                                        .coat = COAT_SOOT}
                             : (Strake){.from = rim, .to = {0, rim.z, 0, -1, 0}, .is_lid = true});
}

/* A hull with no model of its own is shown by its box. */
static void (*const BUILDERS[])(const Slipway *slip) = {
    [CONVEX_BOX] = box_build,         [CONVEX_SPHERE] = capsule_build,
    [CONVEX_CAPSULE] = capsule_build, [CONVEX_CYLINDER] = cylinder_build,
    [CONVEX_CONE] = cone_build,       [CONVEX_HULL] = box_build};

static void level_build(const Slipway *slip) {
    MaquetteLevel *level = slip->level;
    Mesh *mesh = &level->mesh;
    BUILDERS[slip->part->shape.kind](slip);
    level->coatings = memory_new(mesh->triangle_count, sizeof *level->coatings);
    *mesh = (Mesh){.triangles = memory_new(mesh->triangle_count, sizeof(Triangle)),
                   .positions = memory_new(mesh->vertex_count, sizeof(Vec3)),
                   .normals = memory_new(mesh->vertex_count, sizeof(Vec3)),
                   .uvs = memory_new(mesh->vertex_count, sizeof(Uv))};
    BUILDERS[slip->part->shape.kind](slip);
}

static Coating *coatings_new(const HullOrder *order) {
    Coating *coatings = memory_new(COAT_COUNT, sizeof *coatings);
    coatings[COAT_SKIN] = (Coating){.color = finish_color(order->part),
                                    .gloss = FINISH_LOOKS[order->part->finish].gloss,
                                    .texels = order->texels,
                                    .width = FINISH_SIDE,
                                    .height = FINISH_SIDE};
    coatings[COAT_TRIM] = (Coating){.color = {0.36f, 0.37f, 0.39f}, .gloss = 0.45f};
    coatings[COAT_SOOT] = (Coating){.color = {0.05f, 0.05f, 0.055f}, .gloss = 0.2f};
    coatings[COAT_WINDOW] = (Coating){.glow = {0.7f, 0.42f, 0.14f}, .gloss = 0.8f};
    return coatings;
}

Maquette hull_new(const HullOrder *order) {
    const Convex *shape = &order->part->shape;
    const Vec3d panels = vec3d_scale(shape->half, 1 / order->panel);
    const Vec3 half =
        vec3((float)clampd(panels.x, 1e-12, 1e12), (float)clampd(panels.y, 1e-12, 1e12),
             (float)clampd(panels.z, 1e-12, 1e12));
    const float bevel = minf(BEVEL, BEVEL_SHARE * minf(minf(half.x, half.y), half.z));
    const bool is_round = BUILDERS[shape->kind] != box_build;
    Maquette hull = {.coatings = coatings_new(order), .coating_count = COAT_COUNT};
    for (int n = 0; n < COUNT_OF(SEGMENTS); n++) {
        const bool is_bevelled = SEGMENTS[n] >= BEVELLED_LEAST_SEGMENTS;
        if (is_round || n == 0 || n + 1 == COUNT_OF(SEGMENTS)) {
            MaquetteLevel *level = &hull.levels[hull.level_count++];
            const float sag = is_round ? half.x * (1 - math_cos(MATH_PI / (float)SEGMENTS[n])) : 0;
            level->error = n ? sag + (is_bevelled ? 0 : bevel) : 0;
            level_build(&(Slipway){.level = level,
                                   .part = order->part,
                                   .half = half,
                                   .bevel = is_bevelled ? bevel : 0,
                                   .segments = SEGMENTS[n]});
        }
    }
    return hull;
}

void hull_free(Maquette *hull) {
    for (int n = 0; n < hull->level_count; n++) {
        mesh_free(&hull->levels[n].mesh);
        free(hull->levels[n].coatings);
    }
    free(hull->coatings);
}
