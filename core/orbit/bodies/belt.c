/* Belts and rings: many bodies on orbits about one. Eccentricities and inclinations follow
 * Rayleigh's distribution, as those of a stirred disc do. A belt that goes `with` a body takes that
 * body's orbit, turned by each member's longitude, so that 60° ahead is exactly L4. */
#include "orbit/bodies/dice.h"
#include "orbit/bodies/intake.h"
#include "orbit/bodies/whereabouts.h"

#define MOST_ECCENTRICITY 0.99

/* Where a ring lies unless it says, in radii of its planet: about where Saturn's bright ones do. */
static const double RING_RADII[2] = {1.5, 2.3};

typedef struct {
    int count;
    double mass, radius;
    const char *around, *with;
    double a[2], e, inclination_deg;
    double longitude_deg[2];
    double taper;
    OrbitPlane plane;
} BeltKeys;

#define BELT_ROWS(a_help, e_, inclination_, taper_, plane_)                                        \
    PARAM(BeltKeys, count, PARAM_INT, "1000", 1, SYSTEM_MOST_BODIES, "", "How many bodies."),      \
        PARAM(BeltKeys, mass, PARAM_DOUBLE, "0", 0, SYSTEM_LARGEST, "",                            \
              "Of all of them together. With none they do not pull, and are far quicker."),        \
        PARAM(BeltKeys, radius, PARAM_DOUBLE, "0", 0, SYSTEM_LARGEST, "", "Of each body."),        \
        PARAM(BeltKeys, around, PARAM_TEXT, NULL, 0, 0, "",                                        \
              "An earlier body, or `barycenter`. Without it, the heaviest."),                      \
        PARAM(BeltKeys, with, PARAM_TEXT, NULL, 0, 0, "",                                          \
              "An earlier body whose orbit they share. Longitudes then count from it."),           \
        PARAM(BeltKeys, a, PARAM_PAIR, NULL, 1 / SYSTEM_LARGEST, SYSTEM_LARGEST, "",               \
              "The least and the greatest semi-major axis. " a_help),                              \
        PARAM(BeltKeys, e, PARAM_DOUBLE, e_, 0, MOST_ECCENTRICITY, "",                             \
              "The root mean square of their eccentricities."),                                    \
        PARAM(BeltKeys, inclination_deg, PARAM_DOUBLE, inclination_, 0, 180, "°",                  \
              "The same of their inclinations."),                                                  \
        PARAM(BeltKeys, longitude_deg, PARAM_PAIR, NULL, -720, 720, "°",                           \
              "The range of their mean longitudes. Without it, all the way round."),               \
        PARAM(BeltKeys, taper, PARAM_DOUBLE, taper_, 0, 1, "",                                     \
              "The share of each range over which they thin out towards its ends."),               \
        PARAM(                                                                                     \
            BeltKeys, plane, PARAM_CHOICE, plane_, 0, 0, "",                                       \
            "Unless they go with a body: the x-y plane, or the equator of what they are around.",  \
            .choices = ORBIT_PLANES)

static const Param BELT_PARAMS[] = {
    BELT_ROWS("Without it, that of the body they go with.", "0.05", "3", "0.5", "\"system\""),
    {0},
};

static const Param RING_PARAMS[] = {
    BELT_ROWS("Without it, 1.5 to 2.3 radii of what they are around.", "0", "0", "0",
              "\"equator\""),
    {0},
};

typedef struct {
    double from, to, taper;
} BeltRange;

typedef struct {
    const BeltKeys *keys;
    Primary primary;
    Conic shared;    /* the orbit that they scatter about, but for its size */
    double mean_deg; /* on it, at longitude 0 */
    BeltRange a, longitude_deg;
} Belt;

/* The sum of two even draws is spread as a trapezoid. */
static double range_draw(BeltRange range, Dice *dice) {
    const double wide = dice_unit(dice);
    const double narrow = dice_unit(dice);
    return mixd(range.from, range.to, mixd(wide, narrow, range.taper / 2));
}

static Orbiter member_draw(const Belt *belt, Dice dice) {
    const BeltKeys *keys = belt->keys;
    const double a = range_draw(belt->a, &dice);
    const double longitude_deg = range_draw(belt->longitude_deg, &dice);
    const double inclination_deg = keys->inclination_deg * dice_rayleigh(&dice);
    const double node_deg = 360 * dice_unit(&dice);
    double e;
    double e_cosine;
    double e_sine;
    do {
        const double free = keys->e * dice_rayleigh(&dice);
        const SineCosine towards = sine_cosine_of(360 * dice_unit(&dice));
        e_cosine = fmad(free, towards.cosine, belt->shared.e);
        e_sine = free * towards.sine;
        e = sqrt(e_cosine * e_cosine + e_sine * e_sine);
    } while (e > MOST_ECCENTRICITY);
    const double swing_deg = e > 0 ? precise_atan2(e_sine, e_cosine) / PRECISE_DEGREE : 0;
    const Conic conic = {.gm = belt->shared.gm,
                         .periapsis = a * (1 - e),
                         .e = e,
                         .axes = conic_axes(&belt->shared.axes, inclination_deg, node_deg,
                                            longitude_deg + swing_deg - node_deg)};
    Orbiter body = conic_at_mean(&conic, belt->mean_deg - swing_deg);
    body.mass = keys->mass / keys->count;
    body.radius = keys->radius;
    primary_carry(&belt->primary, &body);
    return body;
}

/* They take that body's pull too, or they would not keep its period. */
static bool companion_follow(Belt *belt, const Roster *roster, double G, Error *error) {
    const int companion = roster_find(roster, belt->keys->with, error);
    if (companion < 0) {
        error_locate(error, "\"with\" must name an earlier body");
        return false;
    }
    const Orbiter *body = &roster->bodies[companion];
    const Orbiter about = {.at = vec3d_sub(body->at, belt->primary.state.at),
                           .velocity = vec3d_sub(body->velocity, belt->primary.state.velocity)};
    double gm;
    double true_deg;
    if (!primary_pull(&belt->primary, G, body->mass, &gm, error)) {
        return false;
    }
    if (!conic_through(&about, gm, &belt->shared, &true_deg) ||
        !(belt->shared.e < MOST_ECCENTRICITY)) {
        return FAIL_INPUT(error,
                          "\"%.80s\" has no orbit with e below %g about what they are around; name "
                          "its own primary as \"around\"",
                          belt->keys->with, MOST_ECCENTRICITY);
    }
    belt->mean_deg = conic_mean_of(&belt->shared, true_deg);
    belt->a.from = belt->a.to = belt->shared.periapsis / (1 - belt->shared.e);
    return true;
}

/* Leaves the range as it is if the key is not given. */
static void range_take(BeltRange *range, const Intake *intake, const char *key,
                       const double pair[2]) {
    const cJSON *node = json_member(intake->node, key);
    if (node) {
        range->from = pair[0];
        range->to = pair[cJSON_IsArray(node)];
    }
}

static bool belt_settle(Belt *belt, const Intake *intake, const Roster *roster, Error *error) {
    const BeltKeys *keys = intake->keys;
    *belt = (Belt){.keys = keys, .a = {.taper = keys->taper}, .longitude_deg = {.to = 360}};
    if (!primary_find(roster, keys->around, &belt->primary, error)) {
        return intake_locate(intake, "around", error);
    }
    belt->shared.axes = keys->plane == PLANE_EQUATOR ? belt->primary.equator : basis_unturned();
    if (intake->type == &RING_INTAKE) {
        belt->a.from = RING_RADII[0] * belt->primary.state.radius;
        belt->a.to = RING_RADII[1] * belt->primary.state.radius;
    }
    if (keys->with ? !companion_follow(belt, roster, intake->G, error)
                   : !primary_pull(&belt->primary, intake->G, keys->mass / keys->count,
                                   &belt->shared.gm, error)) {
        return intake_locate(intake, "with", error);
    }
    range_take(&belt->a, intake, "a", keys->a);
    range_take(&belt->longitude_deg, intake, "longitude_deg", keys->longitude_deg);
    const bool is_arc = fabs(belt->longitude_deg.to - belt->longitude_deg.from) < 360;
    belt->longitude_deg.taper = is_arc ? keys->taper : 0;
    return belt->a.to > 0 ||
           INTAKE_FAIL(intake, "a", error,
                       "\"a\" is missing; give the least and the greatest semi-major axis, as in "
                       "[2.1, 3.3]");
}

static bool belt_count(Intake *intake, Error *error) {
    (void)error;
    intake->cohort.count = ((const BeltKeys *)intake->keys)->count;
    return true;
}

static bool belt_fill(Intake *intake, const Roster *roster, Orbiter *bodies, Error *error) {
    Belt belt;
    if (!belt_settle(&belt, intake, roster, error)) {
        return false;
    }
    const uint64_t key = dice_key(intake->preset->settings.seed, intake->cohort.name);
    const int count = belt.keys->count;
#pragma omp parallel for if (count >= BODIES_WORTH_THREADS)
    for (int i = 0; i < count; i++) {
        bodies[i] = member_draw(&belt, dice_of(key, i));
    }
    return true;
}

const IntakeType BELT_INTAKE = {
    .name = "belt",
    .help = "Many bodies on scattered orbits about one: an asteroid belt, or a cloud of Trojans.",
    .params = BELT_PARAMS,
    .keys_size = sizeof(BeltKeys),
    .count = belt_count,
    .fill = belt_fill,
};

const IntakeType RING_INTAKE = {
    .name = "ring",
    .help = "Many bodies on circles over the equator of one.",
    .params = RING_PARAMS,
    .keys_size = sizeof(BeltKeys),
    .count = belt_count,
    .fill = belt_fill,
};
