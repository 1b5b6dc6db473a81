/* An entry that is one body. */
#include "orbit/bodies/intake.h"

#include "base/array.h"
#include "base/memory.h"
#include "orbit/bodies/units.h"
#include "orbit/stated.h"

#include <stdlib.h>

typedef struct {
    double mass, radius;
    bool star;
    cJSON *planet, *volume;
    double spin_period;
    Vec3d spin_axis;
    double spin_phase_deg;
} SingleKeys;

static const Param SINGLE_PARAMS[] = {
    PARAM(SingleKeys, mass, PARAM_DOUBLE, NULL, 0, SYSTEM_LARGEST, "",
          "Without it, that of its planet or volume, or 0: it feels the others and does not pull."),
    PARAM(SingleKeys, radius, PARAM_DOUBLE, NULL, 0, SYSTEM_LARGEST, "",
          "Without it, that of its planet or volume, or 0: a point."),
    PARAM(SingleKeys, star, PARAM_BOOL, "false", 0, 0, "", "It shines, and lights the others."),
    PARAM(SingleKeys, planet, PARAM_OBJECT, NULL, 0, 0, "",
          "The planet that it is: a preset, or just its name or path. The system must be in SI."),
    PARAM(SingleKeys, volume, PARAM_OBJECT, NULL, 0, 0, "",
          "The same for a volume, or the path of an OBJ or a NRRD. It pulls with that volume's "
          "field."),
    PARAM(SingleKeys, spin_period, PARAM_DOUBLE, NULL, -SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "The time of one turn: backwards if below 0, and none if 0. Without it, its volume's."),
    PARAM(SingleKeys, spin_axis, PARAM_VECTOR, "[0, 0, 1]", -SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "Where its north pole points."),
    PARAM(SingleKeys, spin_phase_deg, PARAM_DOUBLE, "0", -360, 360, "°",
          "How far it has turned at time 0."),
    {0},
};

static void single_spell_out(cJSON *node) {
    for (int i = 0; i < COUNT_OF(GUISE_KEYS); i++) {
        if (json_text(node, GUISE_KEYS[i])) {
            cJSON *name = cJSON_DetachItemFromObjectCaseSensitive(node, GUISE_KEYS[i]);
            cJSON *preset = cJSON_AddObjectToObject(node, GUISE_KEYS[i]);
            json_place_like(preset, name, true);
            json_put(preset, "extends", name);
        }
    }
}

static bool guise_settle(Intake *intake, Error *error) {
    SingleKeys *keys = intake->keys;
    const GuiseKind kind = keys->planet ? GUISE_PLANET : GUISE_VOLUME;
    if (keys->planet && keys->volume) {
        return INTAKE_FAIL(intake, "volume", error, "a body is a planet or a volume, not both");
    }
    if (!units_suit(&SI_UNITS, intake->G)) {
        return INTAKE_FAIL(
            intake, GUISE_KEYS[kind], error,
            "a %s is in metres and kilograms, and G is %g; leave G out, and give the system in SI",
            GUISE_KEYS[kind], intake->G);
    }
    char *path = text_new("%s.%s", intake->path, GUISE_KEYS[kind]);
    Guise *guise =
        guise_load(intake->preset, keys->planet ? keys->planet : keys->volume, path, kind, error);
    free(path);
    if (!guise) {
        return false;
    }
    intake->cohort.guise = guise;
    keys->mass = stated_or(keys->mass, guise->mass_kg);
    keys->radius = stated_or(keys->radius, guise->radius_m);
    if (kind == GUISE_VOLUME && isnan(keys->spin_period)) {
        keys->spin_period = guise->design.keys.spin_period_s;
    }
    return true;
}

static bool spin_settle(Intake *intake, Error *error) {
    const SingleKeys *keys = intake->keys;
    Cohort *cohort = &intake->cohort;
    const double period = stated_or(keys->spin_period, 0);
    if (period != 0 && fabs(period) < 1 / SYSTEM_LARGEST) {
        return INTAKE_FAIL(intake, "spin_period", error,
                           "\"spin_period\" is %g, but must be 0 or at least %g in size", period,
                           1 / SYSTEM_LARGEST);
    }
    if (vec3d_length(keys->spin_axis) < 1 / SYSTEM_LARGEST) {
        return INTAKE_FAIL(intake, "spin_axis", error,
                           "\"spin_axis\" has no length; give a direction, such as [0, 0, 1]");
    }
    cohort->spin_axis = vec3d_unit(keys->spin_axis);
    cohort->spin_rate = period == 0 ? 0 : 2 * PRECISE_PI / period;
    cohort->spin_phase = keys->spin_phase_deg * PRECISE_DEGREE;
    return true;
}

static bool single_count(Intake *intake, Error *error) {
    const SingleKeys *keys = intake->keys;
    intake->cohort.count = 1;
    intake->cohort.is_single = true;
    intake->cohort.star = keys->star;
    return (!(keys->planet || keys->volume) || guise_settle(intake, error)) &&
           spin_settle(intake, error);
}

static bool single_fill(Intake *intake, const Roster *roster, Orbiter *bodies, Error *error) {
    const SingleKeys *keys = intake->keys;
    bodies->mass = stated_or(keys->mass, 0);
    bodies->radius = stated_or(keys->radius, 0);
    return intake_place(intake, roster, bodies, error);
}

const IntakeType BODY_INTAKE = {
    .name = "body",
    .help = "One body, from a state vector or orbital elements.",
    .params = SINGLE_PARAMS,
    .keys_size = sizeof(SingleKeys),
    .is_placed = true,
    .spell_out = single_spell_out,
    .count = single_count,
    .fill = single_fill,
};
