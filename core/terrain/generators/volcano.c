/* The volcano layer. */
#include "math/hash.h"
#include "terrain/generators/mountains_kernel.h"
#include "terrain/generators/network.h"
#include "terrain/generators/placing.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    Flanks flanks;
    double center_m[2], radius_m[2];
    float rotation_deg, height_m;
    float crater_radius_m, crater_depth_m;
    float gullies, gully_m;
    int cones;
    float roughness;
} Volcano;

static const char *const FLANKS[] = {"strato", "shield", NULL};

static const Param PARAMS[] = {
    PARAM(Volcano, flanks, PARAM_CHOICE, "\"strato\"", 0, 0, "",
          "Concave and steepest at the top, or broad and rounded.", .choices = FLANKS),
    CENTER_PARAM(Volcano),
    PARAM(Volcano, radius_m, PARAM_PAIR, "3800", 1, 1e8, "m",
          "To its foot: east and north, before it is turned."),
    ROTATION_PARAM(Volcano),
    PARAM(Volcano, height_m, PARAM_FLOAT, "1100", 0, 1e6, "m", "That of the crater's rim."),
    PARAM(Volcano, crater_radius_m, PARAM_FLOAT, "260", 0, 1e8, "m",
          "0 gives none. One that is wide for its depth has a flat floor: a caldera."),
    PARAM(Volcano, crater_depth_m, PARAM_FLOAT, "170", 0, 1e6, "m",
          "Below the rim, and at most down to the foot."),
    PARAM(Volcano, gullies, PARAM_FLOAT, "0.5", 0, 1, "",
          "How deeply streams have cut its flanks."),
    PARAM(Volcano, gully_m, PARAM_FLOAT, NULL, 0.01, 1e8, "m",
          "The width of the smallest gullies. Left out, it is a fiftieth of the radius."),
    PARAM(Volcano, cones, PARAM_INT, "5", 0, MOST_CONES, "", "How many small cones stand on it."),
    PARAM(Volcano, roughness, PARAM_FLOAT, "0.5", 0, 1, "",
          "How uneven its outline, rim and flanks are."),
    {0},
};

enum { SEED_RAVINES, SEED_GULLIES, SEED_CONES, NOISE_EAST, NOISE_NORTH, NOISE_LUMPS };

static const float GULLIES_IN_RADIUS = 50;
static const float RAVINE_GULLIES = 3.5f; /* how many times wider ravines are */
static const float WIDEST_CRATER = 0.8f;  /* of the radius */
static const float LUMP_SIZE = 0.15f;     /* likewise */
static const float CONCAVITY = 0.45f;
static const float GUIDANCE = 3;
static const float FULL_CUT = 1.6f;       /* a gully's sides at full strength, as rise over run */
static const float CUT_BY_SLOPE = 6;      /* or this many times the volcano's mean slope, if less */
static const float DEEPEST_GULLY = 0.87f; /* of what the widest valley allows */
static const float HALF_DEPTH_AREA = 12;  /* in nodes */
/* In spacings of the gullies. */
static const float BEND = 0.7f;
static const float BEND_SIZE = 4;

/* In spacings, under sides that rise by 1 in 1. A stream that nothing feeds starts from 0. */
static float depth_of(const Node *node) {
    return DEEPEST_GULLY * VALLEY_WIDEST * (node->area - 1) / (node->area - 1 + HALF_DEPTH_AREA);
}

/* Streams that run down a cone, and the valleys that they cut into a level surface. */
static Valleys gullies_of(const Pass *pass, const volcano_raise_args *form, float spacing_m,
                          int which) {
    const uint32_t seed = hash1(pass->seed, which);
    Network network = network_new(2 * form->radius_x_m, 2 * form->radius_y_m, spacing_m, seed);
    const int count = network.width * network.height;
    const float nodes_in_radius = 0.5f * (float)(mini(network.width, network.height) - 1);
    for (Node *node = network.nodes; node < network.nodes + count; node++) {
        const float r = length2(network_across(&network, node), network_along(&network, node));
        node->steepness = r < 1 ? 1 : 0;
        node->guide = (1 - r) * nodes_in_radius;
    }
    network_grow(&network, CONCAVITY, GUIDANCE, seed);
    const float wall_m = minf(network.spacing_x_m, network.spacing_y_m);
    for (int n = 0; n < count; n++) {
        const Node *node = &network.nodes[n];
        network_set_reach(&network, n, -wall_m * depth_of(node),
                          -wall_m * depth_of(&network.nodes[node->receiver]), wall_m);
    }
    return network_upload(pass->device, &network);
}

/* Where cones stand, as shares of the flank, and their radii, as shares of the volcano's. */
static const float CONES_FROM = 0.3f;
static const float CONES_TO = 0.8f;
static const float SMALLEST_CONE = 0.035f;
static const float LARGEST_CONE = 0.085f;
static const float CONE_SLOPE = 0.42f; /* height over radius */
static const float CONE_BY_SLOPE = 3;  /* or this many times the volcano's mean slope, if less */

/* Most stand along a rift through the summit. */
static void cones_scatter(volcano_raise_args *form, uint32_t seed) {
    const float rift = 2 * MATH_PI * hash_unit(seed);
    const float least_m = minf(form->radius_x_m, form->radius_y_m);
    for (int i = 0; i < form->cone_count; i++) {
        const float stray = mix(-1, 1, hash_unit(hash2(seed, i, 0)));
        const float angle = rift + MATH_PI * ((float)(i % 2) + 0.5f * stray * fabsf(stray));
        const float r =
            mix(form->crater, 1, mix(CONES_FROM, CONES_TO, hash_unit(hash2(seed, i, 1))));
        const float size = hash_unit(hash2(seed, i, 2));
        const float radius_m = least_m * mix(SMALLEST_CONE, LARGEST_CONE, size * size);
        form->cones[i] =
            (Cone){.x_m = r * form->radius_x_m * math_sin(angle),
                   .y_m = r * form->radius_y_m * math_cos(angle),
                   .radius_m = radius_m,
                   .height_m = radius_m * minf(CONE_SLOPE, CONE_BY_SLOPE * form->rim_m / least_m)};
    }
}

static void level_raise(const Pass *pass, volcano_raise_args form) {
    const Volcano *volcano = pass->params;
    const int mark = device_mark(pass->device);
    const float spacing_m = minf(1 / form.gullies.per_x_m, 1 / form.gullies.per_y_m);
    const Fractal bends = {.feature_m = BEND_SIZE * spacing_m, .octaves = 8, .gain = 0.42f};
    const Fractal lumps = {.feature_m = LUMP_SIZE * minf(form.radius_x_m, form.radius_y_m),
                           .octaves = 12,
                           .gain = 0.55f};
    form.height_m = heights_cleared(pass);
    form.east_m = noise_new(pass, NOISE_EAST, bends, BEND * spacing_m);
    form.north_m = noise_new(pass, NOISE_NORTH, bends, BEND * spacing_m);
    form.lumps = noise_new(pass, NOISE_LUMPS, lumps, volcano->roughness);
    const Copies copies = copies_of(pass->terrain->grid, volcano->center_m, volcano->rotation_deg,
                                    form.radius_x_m, form.radius_y_m);
    copies_run(pass->device, &copies, &volcano_raise, &form, &form.placement);
    device_release(pass->device, mark);
}

/* All levels share the cones and the two networks. */
static void run_levels(const Pass *passes, int count) {
    const Volcano *volcano = passes->params;
    const float x_m = (float)volcano->radius_m[0];
    const float y_m = pair_second(volcano->radius_m);
    const float least_m = minf(x_m, y_m);
    const float crater = minf(volcano->crater_radius_m / sqrtf(x_m * y_m), WIDEST_CRATER);
    volcano_raise_args form = {.flanks = volcano->flanks,
                               .radius_x_m = x_m,
                               .radius_y_m = y_m,
                               .rim_m = volcano->height_m,
                               .crater = crater,
                               .depth_m = volcano->crater_depth_m,
                               .roughness = volcano->roughness,
                               .seed = passes->seed,
                               .cone_count = volcano->cones};
    cones_scatter(&form, hash1(passes->seed, SEED_CONES));
    const float gully_m = isnan(volcano->gully_m) ? least_m / GULLIES_IN_RADIUS : volcano->gully_m;
    form.ravines = gullies_of(passes, &form, RAVINE_GULLIES * gully_m, SEED_RAVINES);
    form.gullies = gullies_of(passes, &form, gully_m, SEED_GULLIES);
    form.cut = volcano->gullies * minf(FULL_CUT, CUT_BY_SLOPE * volcano->height_m / least_m);
    for (int l = 0; l < count; l++) {
        level_raise(&passes[l], form);
    }
}

const LayerType VOLCANO_LAYER = {
    .name = "volcano",
    .help = "A volcano with a crater or caldera, branching gullies and parasitic cones.",
    .example = "{ 'type': 'volcano', 'crater_radius_m': 900, 'crater_depth_m': 300 }",
    .params = PARAMS,
    .params_bytes = sizeof(Volcano),
    .blend = BLEND_ADD,
    .generates = true,
    .run_levels = run_levels};
