/* The range layer: the valleys of a network of streams that drains a long, uneven uplift. */
#include "math/noise.h"
#include "terrain/generators/mountains_kernel.h"
#include "terrain/generators/network.h"
#include "terrain/generators/placing.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    double center_m[2];
    float direction_deg, length_m, width_m, height_m;
    float wander, peaks, spur_m, roughness;
} MountainRange;

static const Param PARAMS[] = {
    CENTER_PARAM(MountainRange),
    PARAM(MountainRange, direction_deg, PARAM_FLOAT, "70", -360, 360, "degrees",
          "The way that its crest runs, clockwise from north."),
    PARAM(MountainRange, length_m, PARAM_FLOAT, "9000", 1, 1e8, "m", "From end to end."),
    PARAM(MountainRange, width_m, PARAM_FLOAT, "6000", 1, 1e8, "m", "From plain to plain."),
    PARAM(MountainRange, height_m, PARAM_FLOAT, "1000", 0, 1e6, "m",
          "About that of the highest peak."),
    PARAM(MountainRange, wander, PARAM_FLOAT, "0.5", 0, 1, "",
          "How far the crest strays from a straight line."),
    PARAM(MountainRange, peaks, PARAM_FLOAT, "0.5", 0, 1, "",
          "How much the massifs stand out from the passes between them."),
    PARAM(MountainRange, spur_m, PARAM_FLOAT, NULL, 0.01, 1e8, "m",
          "The width of the smallest spurs. Left out, it is a fiftieth of the range's."),
    PARAM(MountainRange, roughness, PARAM_FLOAT, "0.5", 0, 1, "", "How craggy its slopes are."),
    {0},
};

enum { SEED_NODES, SEED_CREST, SEED_MASSIFS, SEED_OUTLINE, NOISE_EAST, NOISE_NORTH, NOISE_CRAGS };

static const float SPURS_ACROSS = 50;
static const float CONCAVITY = 0.42f;
static const float WALL = 1.05f;  /* a valley's sides, over the slope of the smallest stream */
static const float CRAGS = 0.08f; /* of the height, at full roughness */
static const float MASSIF_DOUBLINGS = 3; /* of the uplift, by noise of 1 */
static const float MOST_ASPECT = 1000;
/* In half widths. */
static const float WANDER = 0.9f;
static const float MOST_WANDER = 0.6f;
static const float WANDER_SIZE = 1.25f;
static const float MASSIF_SIZE = 0.65f;
static const float BAYS = 0.25f;
static const float BAY_SIZE = 0.5f;
static const float FOOTHILLS = 0.5f;
/* In spacings of the nodes. */
static const float BEND = 0.55f;
static const float BEND_SIZE = 2.5f;

/* Two octaves of noise, taken off the lattice's lines. */
static float swell(uint32_t seed, int which, float x, float y, float size) {
    const float u = x / size + 0.37f;
    const float v = y / size + 0.41f;
    return fmaf(0.5f, noise_perlin(hash2(seed, which, 1), 2.1f * u, 2.1f * v),
                noise_perlin(hash2(seed, which, 0), u, v));
}

/* From 0 on the plain to about 1 on the crest. `across` and `along` run from -1 to 1. */
static float uplift_at(const MountainRange *range, uint32_t seed, float across, float along) {
    const float aspect = minf(range->length_m / range->width_m, MOST_ASPECT);
    const float y = along * aspect;
    const float stray = WANDER * range->wander * swell(seed, SEED_CREST, 0, y, WANDER_SIZE);
    const float crest = clampf(stray, -MOST_WANDER, MOST_WANDER);
    const float side = (across - crest) / (across > crest ? 1 - crest : 1 + crest);
    const float end = maxf(1 - (1 - fabsf(along)) * maxf(aspect, 1), 0);
    const float bay = BAYS * saturate(0.5f + swell(seed, SEED_OUTLINE, across, y, BAY_SIZE));
    const float inward = maxf(1 - length2(side, end) * (1 + bay), 0);
    const float massif =
        MASSIF_DOUBLINGS * range->peaks * swell(seed, SEED_MASSIFS, across, y, MASSIF_SIZE);
    return smoothstep(0, FOOTHILLS, inward) * mix(0.1f, 1, inward) * math_exp2(massif);
}

enum { PROBES_A_SIDE = 5 };
static const float PROBE_STEP = 0.3f;   /* in spacings */
static const float PROBED_LEVEL = 0.9f; /* of the highest bed's */

/* The highest ground lies between streams, so this looks all round the highest of them. */
static float summit_of(const Network *network) {
    const Valleys valleys = network_valleys(network);
    const int count = network->width * network->height;
    float top_level = 0;
    for (int n = 0; n < count; n++) {
        top_level = maxf(top_level, network->nodes[n].level);
    }
    float summit = 1e-6f;
    for (const Node *node = network->nodes; node < network->nodes + count; node++) {
        const int probes =
            node->level > PROBED_LEVEL * top_level ? PROBES_A_SIDE * PROBES_A_SIDE : 0;
        for (int probe = 0; probe < probes; probe++) {
            const int i = probe % PROBES_A_SIDE - PROBES_A_SIDE / 2;
            const int j = probe / PROBES_A_SIDE - PROBES_A_SIDE / 2;
            const float x =
                fmaf(PROBE_STEP, (float)i, node->x) - 0.5f * (float)(network->width - 1);
            const float y =
                fmaf(PROBE_STEP, (float)j, node->y) - 0.5f * (float)(network->height - 1);
            summit = maxf(summit, valleys_height(&valleys, x * network->spacing_x_m,
                                                 y * network->spacing_y_m, RANGE_FLOOR_WIDTH,
                                                 RANGE_CEILING));
        }
    }
    return summit;
}

/* A gentle valley beside a steep one would cut a shelf into it, so each takes the steepest walls
 * of those that it can reach. */
static float wall_of(const Network *network, int node) {
    const int reach = (int)VALLEY_WIDEST;
    const int column = node % network->width;
    const int row = node / network->width;
    float steepness = 0;
    for (int j = maxi(row - reach, 0); j <= mini(row + reach, network->height - 1); j++) {
        for (int i = maxi(column - reach, 0); i <= mini(column + reach, network->width - 1); i++) {
            steepness = maxf(steepness, network->nodes[j * network->width + i].steepness);
        }
    }
    return WALL * steepness;
}

static Network network_of(const MountainRange *range, uint32_t seed) {
    const float least_m = minf(range->width_m, range->length_m);
    const float spur_m = isnan(range->spur_m) ? least_m / SPURS_ACROSS : range->spur_m;
    Network network = network_new(range->width_m, range->length_m, spur_m, hash1(seed, SEED_NODES));
    const int count = network.width * network.height;
    for (Node *node = network.nodes; node < network.nodes + count; node++) {
        node->steepness =
            uplift_at(range, seed, network_across(&network, node), network_along(&network, node));
    }
    network_grow(&network, CONCAVITY, 0, hash1(seed, SEED_NODES));
    for (int n = 0; n < count; n++) {
        const Node *node = &network.nodes[n];
        network_set_reach(&network, n, node->level, network.nodes[node->receiver].level,
                          wall_of(&network, n));
    }
    return network;
}

static void level_raise(const Pass *pass, range_raise_args args, float spacing_m) {
    const MountainRange *range = pass->params;
    const int mark = device_mark(pass->device);
    const Fractal bends = {.feature_m = BEND_SIZE * spacing_m, .octaves = 8, .gain = 0.42f};
    const Fractal crags = {
        .noise = NOISE_RIDGED, .feature_m = spacing_m, .octaves = 8, .gain = 0.5f};
    args.height_m = heights_cleared(pass);
    args.east_m = noise_new(pass, NOISE_EAST, bends, BEND * spacing_m);
    args.north_m = noise_new(pass, NOISE_NORTH, bends, BEND * spacing_m);
    args.crags = noise_new(pass, NOISE_CRAGS, crags, CRAGS * range->roughness);
    const Copies copies = copies_of(pass->terrain->grid, range->center_m, range->direction_deg,
                                    range->width_m / 2, range->length_m / 2);
    copies_run(pass->device, &copies, &range_raise, &args, &args.placement);
    device_release(pass->device, mark);
}

/* All levels share one network. */
static void run_levels(const Pass *passes, int count) {
    const MountainRange *range = passes->params;
    Network network = network_of(range, passes->seed);
    const float spacing_m = minf(network.spacing_x_m, network.spacing_y_m);
    range_raise_args args = {.summit_m = range->height_m, .per_summit = 1 / summit_of(&network)};
    args.valleys = network_upload(passes->device, &network);
    for (int l = 0; l < count; l++) {
        level_raise(&passes[l], args, spacing_m);
    }
}

const LayerType RANGE_LAYER = {
    .name = "range",
    .help = "A mountain range: a wandering crest, branching spurs, and foothills on a plain.",
    .example = "{ 'type': 'range', 'direction_deg': 120, 'width_m': 5000, 'height_m': 1200 }",
    .params = PARAMS,
    .params_bytes = sizeof(MountainRange),
    .blend = BLEND_ADD,
    .generates = true,
    .run_levels = run_levels};
