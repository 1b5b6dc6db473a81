/* The ice layer: lays out the rifts of an icy moon. */
#include "base/memory.h"
#include "planet/band.h"
#include "planet/bands/airless/balls.h"
#include "planet/bands/airless/ice_kernel.h"
#include "planet/cube.h"

#include <stdlib.h>

typedef struct {
    float lanes, coronae, cliffs, stripes;
    float groove_m, cliff_m, chaos, raft_m, ridge_m;
} Ice;

static const Param PARAMS[] = {
    PARAM(Ice, lanes, PARAM_FLOAT, NULL, 0, 200, "",
          "How many lanes of grooves cross it. Default: up to 50, by its ice and its tide."),
    PARAM(Ice, coronae, PARAM_FLOAT, NULL, 0, 8, "",
          "How many patches of nested ridges it has. Default: 3 on a small moon with some tide."),
    PARAM(Ice, cliffs, PARAM_FLOAT, NULL, 0, 40, "",
          "How many great faults it has. Default: 3 for each corona."),
    PARAM(Ice, stripes, PARAM_FLOAT, NULL, 0, 8, "",
          "How many cracks cross new ground at the south pole. Default: 4 under a strong tide."),
    PARAM(Ice, groove_m, PARAM_FLOAT, NULL, 100, 1e5, "m",
          "The spacing of the widest grooves. Default: 0.03 of the radius, up to 10 km."),
    PARAM(Ice, cliff_m, PARAM_FLOAT, NULL, 0, 3e4, "m",
          "The height of the tallest cliff. Default: 0.4 of the body's relief."),
    PARAM(Ice, chaos, PARAM_FLOAT, NULL, 0, 1, "",
          "Roughly the share that has broken into rafts. Default: 0.2 under a strong tide."),
    PARAM(Ice, raft_m, PARAM_FLOAT, "16000", 100, 1e5, "m", "The width of the largest rafts."),
    PARAM(Ice, ridge_m, PARAM_FLOAT, "0", 0, 5e4, "m", "The height of a ridge along the equator."),
    {0}};

static const double GROOVE_HEIGHT = 0.11;  /* of their spacing */
static const double STRIPE_SPACING = 0.14; /* of the radius, as on Enceladus */
static const double STRIPE_DEPTH = 0.003;
static const double POLAR_REACH = 0.58;
static const double CORONA_LATITUDE_DEG = -40;

typedef struct {
    band_rifts_args rifts;
    band_chaos_args chaos;
} Fractures;

static Rift rift_anywhere(RiftKind kind, uint32_t luck) {
    return (Rift){.axes = basis_by_luck(direction_by_luck(luck), luck),
                  .bend = 0.5 * hash_signed(hash1(luck, 2)),
                  .kind = kind,
                  .luck = luck};
}

static Rift lane_new(uint32_t luck, double groove_m) {
    Rift lane = rift_anywhere(RIFT_LANE, luck);
    const double wide = luck_draw(luck, 3);
    lane.length = mixd(0.35, 0.75, luck_draw(luck, 4));
    lane.width = mixd(0.012, 0.17, wide * wide);
    lane.height_m = GROOVE_HEIGHT * groove_m * mixd(0.4, 1, luck_draw(luck, 5));
    lane.renewal = mixd(0.65, 0.92, luck_draw(luck, 7));
    lane.dark = (float)(0.5 * (1 - wide) * luck_draw(luck, 6));
    return lane;
}

static Rift corona_new(uint32_t luck, Vec3d middle, double reach, double uneven) {
    Rift corona = {.axes = basis_by_luck(middle, luck),
                   .length = 1.5 * reach,
                   .width = 1.5 * reach,
                   .kind = RIFT_CORONA,
                   .luck = luck};
    for (int n = 0; n < CORONA_SIDES; n++) {
        const uint32_t own = hash1(luck, n);
        const double turn = 2 * PRECISE_PI * (n + 0.3 * uneven * hash_signed(own)) / CORONA_SIDES;
        const double narrow = 1 - 0.35 * uneven * fabs(precise_sin(turn));
        corona.sides[n] = vec3d(precise_cos(turn), precise_sin(turn),
                                reach * narrow * (1 + 0.1 * uneven * hash_signed(own << 12)));
    }
    return corona;
}

/* They stand apart, round the south. */
static Rift corona_of(uint32_t seed, int n, int count, double groove_m) {
    const uint32_t luck = hash2(seed, RIFT_CORONA, n);
    const double latitude_deg = CORONA_LATITUDE_DEG + 20 * hash_signed(luck);
    const Vec3d middle = basis_at(latitude_deg, (count > 3 ? 360.0 / count : 95) * n).z;
    Rift corona = corona_new(luck, middle, mixd(0.46, 0.66, luck_draw(luck, 7)), 1);
    corona.height_m = 1.4 * GROOVE_HEIGHT * groove_m;
    corona.renewal = 0.72;
    corona.dark = 1;
    return corona;
}

/* Younger bands cut across the middle of a corona in a V. */
static Rift chevron_within(const Rift *corona) {
    const uint32_t luck = hash_mix(corona->luck);
    const Vec3d middle = vec3d_unit(vec3d_step(corona->axes.z, corona->axes.x, 0.05));
    return (Rift){.axes = basis_by_luck(middle, luck),
                  .length = 0.33 * corona->length,
                  .width = 0.24 * corona->length,
                  .renewal = 0.3,
                  .kink = mixd(0.3, 1, luck_draw(luck, 0)),
                  .height_m = corona->height_m,
                  .dark = 1,
                  .kind = RIFT_LANE,
                  .luck = luck};
}

static Rift cliff_new(uint32_t luck, double height_m) {
    Rift cliff = rift_anywhere(RIFT_CLIFF, luck);
    cliff.length = mixd(0.45, 0.8, luck_draw(luck, 3));
    cliff.width = mixd(0.18, 0.3, luck_draw(luck, 4));
    cliff.height_m = height_m;
    return cliff;
}

static Rift stripe_of(uint32_t seed, int n, int count, double radius_m) {
    const uint32_t luck = hash2(seed, RIFT_STRIPE, n);
    const Basis pole = basis_by_luck(vec3d(0, 0, -1), hash_mix(seed));
    const double aside = mind(STRIPE_SPACING, 0.6 / count) * (n - 0.5 * (count - 1));
    const Vec3d middle = vec3d_unit(vec3d_step(pole.z, pole.y, aside));
    return (Rift){.axes = {pole.x, vec3d_cross(middle, pole.x), middle},
                  .length = mixd(0.3, 0.38, luck_draw(luck, 0)),
                  .width = 0.036,
                  .bend = 0.25 + 0.15 * hash_signed(luck),
                  .height_m = STRIPE_DEPTH * radius_m,
                  .dark = 1,
                  .kind = RIFT_STRIPE,
                  .luck = luck};
}

static void rifts_lay(const Stage *stage, band_rifts_args *args) {
    const Ice *ice = stage->params;
    const uint32_t seed = stage->seed;
    const double groove_m = (double)ice->groove_m;
    const int stripes = (int)ice->stripes;
    Rift *rifts = memory_new(
        (size_t)(ice->lanes + 2 * ice->coronae + ice->cliffs + ice->stripes) + 2, sizeof *rifts);
    int count = 0;
    for (int n = 0; n < (int)ice->lanes; n++) {
        rifts[count++] = lane_new(hash2(seed, RIFT_LANE, n), groove_m);
    }
    for (int n = 0; n < (int)ice->coronae; n++) {
        rifts[count] = corona_of(seed, n, (int)ice->coronae, groove_m);
        rifts[count + 1] = chevron_within(&rifts[count]);
        count += 2;
    }
    if (stripes > 0) {
        rifts[count] = corona_new(seed, vec3d(0, 0, -1), POLAR_REACH, 0.3);
        rifts[count].height_m = 0.4 * GROOVE_HEIGHT * groove_m;
        rifts[count].renewal = 1;
        rifts[count++].dark = 0.15f;
    }
    for (int n = 0; n < (int)ice->cliffs; n++) {
        rifts[count++] =
            cliff_new(hash2(seed, RIFT_CLIFF, n), (double)ice->cliff_m / (1 + 0.3 * n));
    }
    for (int n = 0; n < stripes; n++) {
        rifts[count++] = stripe_of(seed, n, stripes, args->radius_m);
    }
    if (count > 0) {
        Rift *there = DEVICE_NEW(stage->device, Rift, count);
        device_upload(stage->device, there, rifts, (size_t)count * sizeof *rifts);
        args->rifts = there;
    }
    args->count = count;
    free(rifts);
}

static void ice_settle(Ice *ice, const Body *body) {
    const float radius_m = (float)body->radius_m;
    const float stirred = body->icy * smoothstep(0.12f, 0.45f, body->young);
    const float molten = body->icy * smoothstep(0.45f, 0.85f, body->young);
    const bool is_small = radius_m < 5e5f;
    ice->lanes = given_or(ice->lanes, 50 * stirred);
    ice->coronae = given_or(ice->coronae, is_small && stirred > 0.5f && molten < 0.5f ? 3 : 0);
    ice->cliffs = given_or(ice->cliffs, 3 * floorf(ice->coronae));
    ice->stripes = given_or(ice->stripes, is_small && molten >= 0.5f ? 4 : 0);
    ice->groove_m = given_or(ice->groove_m, minf(0.03f * radius_m, 1e4f));
    ice->cliff_m = given_or(ice->cliff_m, 0.4f * body->relief_m);
    ice->chaos = given_or(ice->chaos, is_small ? 0 : 0.2f * molten);
}

static bool prepare(Stage *stage) {
    Ice *ice = stage->params;
    Fractures *fractures = stage->state;
    const double radius_m = stage->body->radius_m;
    ice_settle(ice, stage->body);
    fractures->rifts = (band_rifts_args){
        .radius_m = radius_m, .groove = (double)ice->groove_m / radius_m, .seed = stage->seed};
    rifts_lay(stage, &fractures->rifts);
    /* The logistic curve stands in for the noise's own distribution. */
    const float share = clampf(ice->chaos, 1e-3f, 0.999f);
    fractures->chaos = (band_chaos_args){.radius_m = radius_m,
                                         .raft_m = mind((double)ice->raft_m, 0.3 * radius_m),
                                         .level = 0.21 * (double)math_log((1 - share) / share),
                                         .seed = stage->seed};
    return fractures->rifts.count > 0 || ice->chaos > 0 || ice->ridge_m > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    const Ice *ice = stage->params;
    Fractures fractures = *(const Fractures *)stage->state;
    fractures.rifts.sites = fractures.chaos.sites = *sites;
    if (ice->ridge_m > 0) {
        RUN_LIST(stage->device, band_ridge, sites->count, .sites = *sites,
                 .radius_m = stage->body->radius_m, .height_m = (double)ice->ridge_m,
                 .seed = stage->seed);
    }
    if (fractures.rifts.count > 0) {
        device_run(stage->device, &band_rifts, &fractures.rifts, sites->count, 1);
    }
    if (ice->chaos > 0) {
        device_run(stage->device, &band_chaos, &fractures.chaos, sites->count, 1);
    }
}

const Band ICE_BAND = {
    .type = {.name = "ice",
             .help =
                 "The forms of icy moons: grooves, coronae, cliffs, stripes, chaos and a ridge.",
             .example = "{ 'type': 'ice', 'lanes': 30, 'chaos': 0.2 }",
             .params = PARAMS,
             .params_bytes = sizeof(Ice)},
    .state_bytes = sizeof(Fractures),
    .prepare = prepare,
    .apply = apply};
