/* Draws a Plummer sphere as Aarseth, Hénon and Wielen (1974) do: a radius from the mass within it,
 * and a share q of the escape speed there from q² (1 - q²)^(7/2), by rejection. */
#include "orbit/bodies/plummer.h"

#include "orbit/bodies/conic.h"
#include "orbit/bodies/dice.h"
#include "orbit/bodies/intake.h"

#define SPEED_DENSITY_CEILING 0.1

static const Param PLUMMER_PARAMS[] = {
    PARAM(Plummer, count, PARAM_INT, "1000", 1, SYSTEM_MOST_BODIES, "", "How many bodies."),
    PARAM(Plummer, mass, PARAM_DOUBLE, "1", 0, SYSTEM_LARGEST, "", "Of all of them together."),
    PARAM(Plummer, scale, PARAM_DOUBLE, "1", 1 / SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "The radius of its core. Half of the mass lies within 1.305 times this."),
    PARAM(Plummer, radius, PARAM_DOUBLE, "0", 0, SYSTEM_LARGEST, "", "Of each body."),
    {0},
};

static Vec3d direction_draw(Dice *dice) {
    const double z = 2 * dice_unit(dice) - 1;
    const SineCosine turn = sine_cosine_of(360 * dice_unit(dice));
    const double level = sqrt(fmad(-z, z, 1));
    return vec3d(level * turn.cosine, level * turn.sine, z);
}

static double speed_share_draw(Dice *dice) {
    for (;;) {
        const double q = dice_unit(dice);
        const double rest = 1 - q * q;
        if (SPEED_DENSITY_CEILING * dice_unit(dice) < q * q * rest * rest * rest * sqrt(rest)) {
            return q;
        }
    }
}

static Orbiter member_draw(const Plummer *plummer, double G, Dice dice) {
    const double root = precise_cbrt(dice_unit(&dice));
    const double depth = sqrt(maxd(fmad(-root, root, 1), 0x1p-53)); /* 1 / sqrt(1 + r²) */
    const double speed =
        speed_share_draw(&dice) * sqrt(2 * G * plummer->mass / plummer->scale * depth);
    Orbiter body = {.mass = plummer->mass / plummer->count, .radius = plummer->radius};
    body.at = vec3d_scale(direction_draw(&dice), plummer->scale * root / depth);
    body.velocity = vec3d_scale(direction_draw(&dice), speed);
    return body;
}

static void bodies_shift(Orbiter *bodies, int count, const Orbiter *by, double share) {
    for (int i = 0; i < count; i++) {
        bodies[i].at = vec3d_step(bodies[i].at, by->at, share);
        bodies[i].velocity = vec3d_step(bodies[i].velocity, by->velocity, share);
    }
}

void plummer_fill(const Plummer *plummer, double G, uint64_t key, Orbiter *bodies) {
#pragma omp parallel for if (plummer->count >= BODIES_WORTH_THREADS)
    for (int i = 0; i < plummer->count; i++) {
        bodies[i] = member_draw(plummer, G, dice_of(key, i));
    }
    Orbiter sum = {0};
    for (int i = 0; i < plummer->count; i++) {
        sum.at = vec3d_add(sum.at, bodies[i].at);
        sum.velocity = vec3d_add(sum.velocity, bodies[i].velocity);
    }
    bodies_shift(bodies, plummer->count, &sum, -1.0 / plummer->count);
}

static bool cluster_count(Intake *intake, Error *error) {
    const Plummer *plummer = intake->keys;
    intake->cohort.count = plummer->count;
    return plummer->mass > 0 ||
           INTAKE_FAIL(intake, "mass", error,
                       "\"mass\" must be above 0, since a cluster is held together by its own");
}

static bool cluster_fill(Intake *intake, const Roster *roster, Orbiter *bodies, Error *error) {
    const Plummer *plummer = intake->keys;
    Orbiter center = {.mass = plummer->mass};
    if (!intake_place(intake, roster, &center, error)) {
        return false;
    }
    plummer_fill(plummer, intake->G, dice_key(intake->preset->settings.seed, intake->cohort.name),
                 bodies);
    bodies_shift(bodies, plummer->count, &center, 1);
    return true;
}

const IntakeType PLUMMER_INTAKE = {
    .name = "plummer",
    .help = "A round cluster of equal bodies, in balance under its own gravity.",
    .params = PLUMMER_PARAMS,
    .keys_size = sizeof(Plummer),
    .is_placed = true,
    .count = cluster_count,
    .fill = cluster_fill,
};
