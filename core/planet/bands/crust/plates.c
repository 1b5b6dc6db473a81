/* The plates layer: continents and ocean floors, or the highlands and lowlands of one plate. */
#include "planet/bands/crust/plates_kernel.h"
#include "planet/bands/crust/tectonics.h"
#include "planet/bands/survey.h"
#include "planet/planet.h"
#include "planet/sites_kernel.h"

typedef struct {
    float count, continents, step_m, swell_m, latitude_deg, longitude_deg;
} Plates;

static const Param PARAMS[] = {
    PARAM(Plates, count, PARAM_FLOAT, NULL, 1, MOST_PLATES, "",
          "How many plates there are. Default: 8 to 20 on a large body with a sea, and else 1."),
    PARAM(Plates, continents, PARAM_FLOAT, NULL, 0, 1, "",
          "The share that is continent, with its shelves, or highland. Default: a little more "
          "than the sea leaves dry, or 0.6."),
    PARAM(Plates, step_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "From the ocean floors or lowlands up to the continents. Default: by the body's relief."),
    PARAM(Plates, swell_m, PARAM_FLOAT, NULL, 0, 1e5, "m",
          "The height of broad plateaus, and the depth of basins. Default: by the body's relief."),
    PARAM(Plates, latitude_deg, PARAM_FLOAT, NULL, -90, 90, "degrees",
          "Of the middle of a single plate's lowlands. Default: by the seed."),
    PARAM(Plates, longitude_deg, PARAM_FLOAT, NULL, -360, 360, "degrees", "Of the same."),
    {0}};

enum { SURVEY_SIDE = 40, CRATONS_A_PLATE = 4 };

static const float SHELF_SHARE = 0.055f;

typedef struct {
    Tectonics tectonics; /* first, for tectonics_find */
    plates_gather_args gather;
    plates_lift_args lift;
} Crust;

/* A continent's cratons lie in a crooked row and dwindle along it, so that it tapers. */
static void cratons_draw(Crust *crust, Device *device, uint32_t *luck) {
    const Tectonics *tectonics = &crust->tectonics;
    const double size = mind(2.1 / sqrt(tectonics->count), 0.9);
    Craton cratons[MOST_CRATONS] = {0};
    int count = 0;
    for (int plate = 0; plate < tectonics->continents; plate++) {
        Vec3d heading = luck_direction(luck);
        Vec3d middle = tectonics->plates[plate].middle;
        double reach = size * luck_between(luck, 0.8, 1.35);
        for (int n = 0; n < CRATONS_A_PLATE; n++) {
            cratons[count++] = (Craton){middle, reach};
            heading = vec3d_step(heading, luck_direction(luck), 0.8);
            heading = vec3d_unit(vec3d_step(heading, middle, -vec3d_dot(heading, middle)));
            middle = vec3d_unit(vec3d_step(middle, heading, 0.7 * reach));
            reach *= luck_between(luck, 0.55, 0.85);
        }
    }
    Craton *there = DEVICE_NEW(device, Craton, MOST_CRATONS);
    device_upload(device, there, cratons, sizeof cratons);
    crust->gather.cratons = there;
    crust->gather.craton_count = count;
}

static void gather(const Stage *stage, const Sites *sites) {
    plates_gather_args args = ((const Crust *)stage->state)->gather;
    args.sites = *sites;
    device_run(stage->device, &plates_gather, &args, sites->count, 1);
}

typedef struct {
    const Stage *stage;
    float *cells;
} Survey;

static void survey_take(void *context, const Sites *sites, int first, int count) {
    const Survey *survey = context;
    gather(survey->stage, sites);
    RUN_LIST(survey->stage->device, shape_round, count, .to = survey->cells + first,
             .from = sites->shape[SHAPE_CRUST]);
}

static double edge_find(const Stage *stage, float continents) {
    Device *device = stage->device;
    const int mark = device_mark(device);
    const Planet bare = {.device = device, .body = *stage->body};
    Survey survey = {stage, DEVICE_NEW(device, float, CUBE_FACES *SURVEY_SIDE *SURVEY_SIDE)};
    planet_sweep(&bare, layout_of_cube(device, SURVEY_SIDE, 0), survey_take, &survey);
    const double edge = survey_level(device, survey.cells, SURVEY_SIDE, 1 - (double)continents);
    device_release(device, mark);
    return edge;
}

static bool prepare(Stage *stage) {
    const Plates *plates = stage->params;
    const Body *body = stage->body;
    Crust *crust = stage->state;
    uint32_t luck = hash1(stage->seed, 1);
    const int count = (int)given_or(plates->count, (float)tectonics_usual_count(body));
    const bool is_stagnant = count == 1;
    tectonics_draw(&crust->tectonics, stage->device, stage->seed, count);
    crust->gather = (plates_gather_args){.margins = crust->tectonics.there,
                                         .seed = hash1(stage->seed, 2),
                                         .radius_m = body->radius_m};
    cratons_draw(crust, stage->device, &luck);
    if (is_stagnant) {
        const float latitude = given_or(plates->latitude_deg, (float)luck_between(&luck, -70, 70));
        const float longitude = given_or(plates->longitude_deg, (float)luck_between(&luck, 0, 360));
        crust->gather.dichotomy = vec3d_scale(basis_at((double)latitude, (double)longitude).z, -1);
    }
    const float continents = given_or(
        plates->continents, body->ocean > 0 ? minf(1 - body->ocean + SHELF_SHARE, 1) : 0.6f);
    const float step_m =
        given_or(plates->step_m, body->relief_m * (is_stagnant ? 0.07f + 0.3f * body->air : 0.74f));
    crust->lift = (plates_lift_args){
        .seed = hash1(stage->seed, 3),
        .is_stagnant = is_stagnant,
        .radius_m = body->radius_m,
        .edge = edge_find(stage, continents),
        .lowland_age = (double)mix(0.8f, 0.1f, smoothstep(0, 0.3f, body->air)),
        .step_m = (double)step_m,
        .swell_m =
            (double)given_or(plates->swell_m, body->relief_m * (is_stagnant ? 0.04f : 0.11f)),
        .offset_m = is_stagnant ? (double)(0.6f * step_m * (1 - continents)) : 0};
    return true;
}

static void apply(const Stage *stage, const Sites *sites) {
    gather(stage, sites);
    plates_lift_args args = ((const Crust *)stage->state)->lift;
    args.sites = *sites;
    device_run(stage->device, &plates_lift, &args, sites->count, 1);
}

const Band PLATES_BAND = {
    .type = {.name = "plates",
             .help = "Continents and ocean floors, or the highlands and lowlands of one plate.",
             .example = "{ 'type': 'plates', 'count': 12, 'continents': 0.4 }",
             .params = PARAMS,
             .params_bytes = sizeof(Plates)},
    .state_bytes = sizeof(Crust),
    .prepare = prepare,
    .apply = apply};
