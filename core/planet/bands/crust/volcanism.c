/* The volcanism layer: where the volcanoes stand, and how large they are. */
#include "planet/bands/airless/balls.h"
#include "planet/bands/crust/tectonics.h"
#include "planet/bands/crust/volcanism_kernel.h"
#include "planet/cube.h"

enum { MOST_HOTSPOTS = 30, CHAIN_LENGTH = 8, MOST_VOLCANOES = 1024, MOST_GROUPS = 192 };

typedef struct {
    float hotspots, height_m, cone_m, rise_m, latitude_deg, longitude_deg;
} Volcanism;

static const Param PARAMS[] = {
    PARAM(Volcanism, hotspots, PARAM_FLOAT, NULL, 0, MOST_HOTSPOTS, "",
          "Each makes a chain of shields on a moving plate, or one giant on a single plate. "
          "Default: 10, or 4 giants, or none on a cold or icy body."),
    PARAM(Volcanism, height_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "Of the tallest shield, over its foot. Default: by the body's relief."),
    PARAM(Volcanism, cone_m, PARAM_FLOAT, NULL, 0, 1e4, "m",
          "The height of the tallest cones, in the arcs where a plate sinks. Default: half the "
          "body's relief, up to 4000."),
    PARAM(Volcanism, rise_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "The height of the broad rise that giants stand on. Default: a quarter of theirs."),
    PARAM(Volcanism, latitude_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "Of the middle of that rise. Default: by the seed."),
    PARAM(Volcanism, longitude_deg, PARAM_FLOAT, NULL, -360, 360, "degrees", "Of the same."),
    {0}};

/* A volcano's reach over its height, and lengths in radii. */
static const double SHIELD_SPREAD = 21, GIANT_SPREAD = 19, CONE_SPREAD = 7.5;
static const double MOST_REACH = 0.3, GROUP_REACH = 0.2;
static const double ARC_BEHIND = 0.038, ARC_SPACING = 0.016;

typedef struct {
    Tectonics tectonics;
    Volcano list[MOST_VOLCANOES];
    Volcanoes groups[MOST_GROUPS];
    int count;
    uint32_t luck;
    band_volcanism_args args;
} Eruptions;

/* Its reach is in metres here. One that is near the last joins its group. */
static void volcano_add(Eruptions *all, Vec3d summit, Volcano volcano) {
    int *group_count = &all->args.group_count;
    if (all->count == MOST_VOLCANOES || *group_count == MOST_GROUPS || volcano.reach < 1) {
        return;
    }
    volcano.seed = hash1(all->args.seed, all->count);
    volcano.axes = basis_by_luck(summit, volcano.seed);
    volcano.reach = mind(volcano.reach / all->args.radius_m, MOST_REACH);
    Volcanoes *group = &all->groups[maxi(*group_count - 1, 0)];
    if (*group_count == 0 || vec3d_chord2(summit, group->middle) > GROUP_REACH * GROUP_REACH) {
        group = &all->groups[(*group_count)++];
        *group = (Volcanoes){.middle = summit, .first = all->count};
    }
    group->reach = maxd(group->reach, sqrt(vec3d_chord2(summit, group->middle)) + volcano.reach);
    all->list[all->count++] = volcano;
    group->end = all->count;
}

static Vec3d drift_at(const Tectonics *tectonics, Vec3d place) {
    const Plate *nearest = tectonics->plates;
    for (const Plate *plate = nearest; plate < tectonics->plates + tectonics->count; plate++) {
        nearest =
            vec3d_dot(plate->middle, place) > vec3d_dot(nearest->middle, place) ? plate : nearest;
    }
    return vec3d_unit(vec3d_cross(nearest->spin, place));
}

/* The plate carries each shield away from the hotspot, and it sinks as it goes. */
static void chain_add(Eruptions *all, double height_m) {
    Vec3d place = luck_direction(&all->luck);
    const Vec3d drift = drift_at(&all->tectonics, place);
    height_m *= luck_between(&all->luck, 0.7, 1);
    for (int n = 0; n < CHAIN_LENGTH; n++) {
        const double own_m = height_m * (1 - 0.055 * n) * luck_between(&all->luck, 0.85, 1);
        const double reach_m = SHIELD_SPREAD * own_m;
        volcano_add(all, place,
                    (Volcano){.reach = reach_m,
                              .height_m = own_m,
                              .caldera = luck_between(&all->luck, 0.025, 0.06),
                              .steep = 0.25,
                              .on_land = n < 3 ? 0.4 : 0.1,
                              .lava = n == 0 ? 0.9f : 0});
        const Vec3d step = vec3d_step(drift, luck_direction(&all->luck), 0.4);
        place = vec3d_unit(vec3d_step(
            place, step, luck_between(&all->luck, 0.8, 1.5) * reach_m / all->args.radius_m));
    }
}

/* The greatest stands on the flank of the rise, and the others in a row over its top. */
static void giants_add(Eruptions *all, int count, double height_m) {
    const Basis rise = basis_by_luck(all->args.province, hash_mix(all->luck));
    for (int n = 0; n < count; n++) {
        const double own_m = n == 0 ? height_m : height_m * luck_between(&all->luck, 0.45, 0.65);
        const double along = n == 0 ? 0.08 : 0.22 * ((n - 1) % 3 - 1);
        const Vec3d near = basis_out_of(
            &rise, vec3d(along, n == 0 ? 0.36 : luck_between(&all->luck, -0.03, 0.03), 1));
        const Vec3d summit = n < 4 ? vec3d_unit(near) : luck_direction(&all->luck);
        volcano_add(all, summit,
                    (Volcano){.reach = GIANT_SPREAD * own_m,
                              .height_m = own_m,
                              .caldera = luck_between(&all->luck, 0.1, n == 0 ? 0.12 : 0.2),
                              .scarp = n == 0 ? 0.28 : 0.06,
                              .on_land = 1});
    }
}

static void arc_add(Eruptions *all, const Margin *margin, double height_m) {
    const int count = (int)(2 * margin->half / ARC_SPACING);
    for (int n = 0; n < count; n++) {
        const double along = (n + luck_between(&all->luck, 0, 1)) * ARC_SPACING - margin->half;
        const double across =
            ARC_BEHIND + luck_between(&all->luck, -0.005, 0.005) - margin_bowing(margin, along);
        const double pace = 1 / (1 + 0.25 * along * along);
        const Vec3d point =
            vec3d_unit(basis_out_of(&margin->axes, vec3d(along * pace, across, 2 * pace - 1)));
        const double own_m = height_m * luck_between(&all->luck, 0.45, 1);
        if (margin_place(margin, point).meeting > luck_between(&all->luck, 0.3, 1.2)) {
            const double caldera = luck_between(&all->luck, 0.02, 0.06);
            volcano_add(all, tectonics_unwarp(&all->tectonics, point),
                        (Volcano){.reach = CONE_SPREAD * own_m,
                                  .height_m = own_m,
                                  .caldera = caldera,
                                  .steep = 1,
                                  .on_land = 0.8,
                                  .lava = (float)luck_between(&all->luck, 0.2, 1)});
        }
    }
}

static float usual_hotspots(const Body *body, bool is_stagnant) {
    const bool is_warm = body->icy < 0.5f && (body->air > 0.15f || body->young > 0.3f);
    return !is_stagnant ? 10 : is_warm ? 4.0f : 0;
}

static void volcanoes_draw(const Stage *stage, Eruptions *all) {
    const Volcanism *given = stage->params;
    const Body *body = stage->body;
    const bool is_stagnant = all->tectonics.count == 1;
    const int hotspots = (int)given_or(given->hotspots, usual_hotspots(body, is_stagnant));
    const float height_m = given_or(given->height_m, body->relief_m * (is_stagnant ? 0.9f : 1.35f));
    if (is_stagnant) {
        const float latitude =
            given_or(given->latitude_deg, (float)luck_between(&all->luck, -40, 40));
        const float longitude =
            given_or(given->longitude_deg, (float)luck_between(&all->luck, 0, 360));
        all->args.province = basis_at((double)latitude, (double)longitude).z;
        all->args.rise_m = (double)given_or(given->rise_m, 0.25f * height_m);
        giants_add(all, hotspots, (double)height_m);
        return;
    }
    for (int n = 0; n < hotspots; n++) {
        chain_add(all, (double)height_m);
    }
    for (int n = 0; n < all->tectonics.there.count; n++) {
        if (all->tectonics.margins[n].continents < 2) {
            arc_add(all, &all->tectonics.margins[n],
                    (double)given_or(given->cone_m, minf(0.5f * body->relief_m, 4000)));
        }
    }
}

static bool prepare(Stage *stage) {
    Eruptions *all = stage->state;
    Device *device = stage->device;
    tectonics_find(&all->tectonics, stage);
    all->luck = hash1(stage->seed, -2);
    all->args = (band_volcanism_args){.seed = stage->seed, .radius_m = stage->body->radius_m};
    volcanoes_draw(stage, all);
    Volcano *list = DEVICE_NEW(device, Volcano, MOST_VOLCANOES);
    Volcanoes *groups = DEVICE_NEW(device, Volcanoes, MOST_GROUPS);
    device_upload(device, list, all->list, sizeof all->list);
    device_upload(device, groups, all->groups, sizeof all->groups);
    all->args.list = list;
    all->args.groups = groups;
    return all->count > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    band_volcanism_args args = ((const Eruptions *)stage->state)->args;
    args.sites = *sites;
    device_run(stage->device, &band_volcanism, &args, sites->count, 1);
}

const Band VOLCANISM_BAND = {
    .type = {.name = "volcanism",
             .help = "Shields over hotspots, and arcs of cones where a plate sinks.",
             .example = "{ 'type': 'volcanism', 'hotspots': 6, 'height_m': 9000 }",
             .params = PARAMS,
             .params_bytes = sizeof(Volcanism)},
    .state_bytes = sizeof(Eruptions),
    .prepare = prepare,
    .apply = apply};
