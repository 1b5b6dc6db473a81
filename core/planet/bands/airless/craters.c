/* The craters layer of planets: the ladder's measures, and the choice of craters that have rays. */
#include "planet/bands/airless/craters.h"

#include "planet/bands/airless/craters_kernel.h"
#include "planet/bands/airless/rays_kernel.h"

typedef struct {
    float density, largest_m, smallest_m, depth, relaxation;
    int rays;
} Craters;

static const Param PARAMS[] = {
    PARAM(Craters, density, PARAM_FLOAT, NULL, 0, 1, "",
          "At 1 the oldest ground is saturated. Default: what air, tides and plates leave."),
    PARAM(Craters, largest_m, PARAM_FLOAT, NULL, 1, 1e7, "m",
          "The greatest diameter, up to 0.4 of the radius. Default: 0.3 of it, up to 262 km."),
    PARAM(Craters, smallest_m, PARAM_FLOAT, NULL, 0.1, 1e7, "m",
          "The least diameter, though one octave below largest_m is always there. Default: 1 m, or "
          "more under air."),
    PARAM(Craters, depth, PARAM_FLOAT, "1", 0, 2, "", "Scales the depth that gravity gives them."),
    PARAM(Craters, relaxation, PARAM_FLOAT, NULL, 0, 1, "",
          "How far large old craters have sagged flat. Default: by how icy and warm the crust is."),
    PARAM(Craters, rays, PARAM_INT, "16", 0, MOST_RAYED, "",
          "How many of the youngest large craters have bright rays. Air wears them away."),
    {0}};

static const double USUAL_LARGEST_M = 262144;
static const double LASTING_M = 4000;
static const double MOST_SURVEYED_CELLS = 60;
static const double LONGEST_RAY = 1.1; /* as a chord of the unit sphere */

typedef struct {
    Ladder ladder;
    band_rays_args rays;
    double merits[MOST_RAYED];
    int most_rayed;
} Cratering;

double craters_usual_density(const Body *body) {
    const double still = 1 - smoothstepd(0.3, 0.8, (double)body->mobility);
    return (double)body->retention * still;
}

static int rungs_between(double largest_m, double smallest_m) {
    int rungs = 1;
    while (rungs < MOST_RUNGS && largest_m / (2 << rungs) >= smallest_m) {
        rungs++;
    }
    return rungs;
}

Ladder ladder_of_body(const Body *body, uint32_t seed) {
    const double largest_m = mind(0.3 * body->radius_m, USUAL_LARGEST_M);
    const float warmth = smoothstep(60, 160, body->temperature_k);
    return (Ladder){.radius_m = body->radius_m,
                    .largest_m = largest_m,
                    .transition_m = (double)body->transition_m,
                    .lasting_m = LASTING_M,
                    .scoured_m = (double)(2e4f * math_pow(body->air, 4)),
                    .density = craters_usual_density(body),
                    .depth = 1,
                    .relaxation = (double)(body->icy * warmth),
                    .seed = seed};
}

const Ladder *craters_ladder(const Stage *stage) {
    return &((const Cratering *)stage->state)->ladder;
}

static void cell_survey(const Lattice *lattice, const int32_t cell[3], DiscTaker *take,
                        void *context) {
    for (int which = 0; which < BALLS_IN_CELL; which++) {
        const uint32_t hash = ball_hash(lattice, cell, which);
        if (ball_is_cut(lattice, cell, hash)) {
            const Disc disc = ball_disc(lattice, ball_centre(cell, hash), hash);
            take(context, &disc);
        }
    }
}

void rung_survey(const Ladder *ladder, int rung, DiscTaker *take, void *context) {
    const Lattice lattice = rung_lattice(ladder, rung);
    const double margin = BALL_DEPTH + 0.5 * CELL_DIAGONAL;
    const double outer = lattice.cells + margin;
    const double inner = maxd(lattice.cells - margin, 0);
    const int most = (int)outer + 1;
    for (int x = -most; x < most; x++) {
        for (int y = -most; y < most; y++) {
            const double across2 = (x + 0.5) * (x + 0.5) + (y + 0.5) * (y + 0.5);
            for (int z = (int)sqrt(maxd(inner * inner - across2, 0));
                 across2 + z * z < outer * outer; z++) {
                cell_survey(&lattice, (int32_t[]){x, y, z}, take, context);
                cell_survey(&lattice, (int32_t[]){x, y, -1 - z}, take, context);
            }
        }
    }
}

/* Keeps the best so far, in order: the young before the old and the large before the small. */
static void rayed_consider(void *context, const Disc *disc) {
    Cratering *cratering = context;
    band_rays_args *rays = &cratering->rays;
    const Crater crater = crater_of_disc(&cratering->ladder, disc);
    const double radius = disc->reach / CRATER_REACH;
    const double merit = radius / (crater.wear + 0.02) * saturated(1 - crater.wear / 0.2);
    int place = rays->count;
    for (; place > 0 && cratering->merits[place - 1] < merit; place--) {
        if (place < cratering->most_rayed) {
            cratering->merits[place] = cratering->merits[place - 1];
            rays->craters[place] = rays->craters[place - 1];
        }
    }
    if (place < cratering->most_rayed) {
        rays->count = mini(rays->count + 1, cratering->most_rayed);
        cratering->merits[place] = merit;
        rays->craters[place] = (RayedCrater){.axes = basis_by_luck(disc->centre, disc->luck),
                                             .radius = (float)radius,
                                             .vintage = crater.vintage,
                                             .luck = disc->luck};
    }
}

static void rays_choose(Cratering *cratering, const Body *body, int count) {
    const Ladder *ladder = &cratering->ladder;
    const double lasting = 1 - smoothstepd(0.05, 0.35, (double)body->air);
    cratering->most_rayed = lasting > 0 ? count : 0;
    for (int rung = ladder->rungs > 1; cratering->most_rayed > 0 && rung < ladder->rungs &&
                                       rung_lattice(ladder, rung).cells < MOST_SURVEYED_CELLS;
         rung++) {
        rung_survey(ladder, rung, rayed_consider, cratering);
    }
    for (int n = 0; n < cratering->rays.count; n++) {
        RayedCrater *crater = &cratering->rays.craters[n];
        const double youth = 1 / (1 + 6.0 * n / count);
        crater->length = (float)mind(mixd(11, 40, youth), LONGEST_RAY / (double)crater->radius);
        crater->brightness = (float)(lasting * mixd(0.6, 0.9, youth));
    }
    cratering->rays.radius_m = body->radius_m;
}

static bool prepare(Stage *stage) {
    const Craters *craters = stage->params;
    const Body *body = stage->body;
    Cratering *cratering = stage->state;
    Ladder *ladder = &cratering->ladder;
    *ladder = ladder_of_body(body, stage->seed);
    ladder->largest_m =
        mind((double)given_or(craters->largest_m, (float)ladder->largest_m), 0.4 * body->radius_m);
    const float smallest_m = given_or(craters->smallest_m, maxf(1, (float)ladder->scoured_m / 50));
    ladder->rungs = rungs_between(ladder->largest_m, (double)smallest_m);
    ladder->density = (double)given_or(craters->density, (float)ladder->density);
    ladder->relaxation = (double)given_or(craters->relaxation, (float)ladder->relaxation);
    ladder->depth = (double)craters->depth;
    rays_choose(cratering, body, craters->rays);
    return ladder->density > 0;
}

static void apply(const Stage *stage, const Sites *sites) {
    const Cratering *cratering = stage->state;
    if (cratering->rays.count > 0) {
        band_rays_args rays = cratering->rays;
        rays.sites = *sites;
        device_run(stage->device, &band_rays, &rays, sites->count, 1);
    }
    RUN_LIST(stage->device, band_craters, sites->count, .sites = *sites,
             .ladder = cratering->ladder);
}

const Band CRATERS_BAND = {
    .type = {.name = "craters",
             .help = "Impact craters of every size and age, with rays from the youngest.",
             .example = "{ 'type': 'craters', 'density': 0.6, 'largest_m': 120000 }",
             .params = PARAMS,
             .params_bytes = sizeof(Craters)},
    .state_bytes = sizeof(Cratering),
    .prepare = prepare,
    .apply = apply};
