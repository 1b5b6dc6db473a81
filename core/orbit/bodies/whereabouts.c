/* Where a body or a ship starts: its keys, and the state that they give. */
#include "orbit/bodies/whereabouts.h"

#include "math/growth.h"
#include "orbit/stated.h"

#include <string.h>
#include <strings.h>

#define LARGEST_ECCENTRICITY 1e30
#define LARGEST_ANOMALY_DEG 1e60

const char *const ORBIT_PLANES[] = {"system", "equator", NULL};

const Param WHEREABOUTS_PARAMS[] = {
    PARAM(Whereabouts, position, PARAM_VECTOR, NULL, -SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "Where it starts. Without it, at the origin or at what it is around."),
    PARAM(Whereabouts, velocity, PARAM_VECTOR, NULL, -SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "How it moves at first. Without it, it is at rest."),
    PARAM(Whereabouts, around, PARAM_TEXT, NULL, 0, 0, "",
          "The earlier body from which these are measured, or `barycenter` for the centre of mass "
          "of all earlier ones. Without it, an orbit is about the heaviest of them."),
    PARAM(Whereabouts, orbit, PARAM_OBJECT, NULL, 0, 0, "",
          "Orbital elements, in place of a position and a velocity."),
    {0},
};

const Param ORBIT_PARAMS[] = {
    PARAM(OrbitKeys, a, PARAM_DOUBLE, NULL, -SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "The semi-major axis. A hyperbola's may have either sign."),
    PARAM(OrbitKeys, periapsis, PARAM_DOUBLE, NULL, 0, SYSTEM_LARGEST, "",
          "The least distance, in place of `a`."),
    PARAM(OrbitKeys, period, PARAM_DOUBLE, NULL, 0, SYSTEM_LARGEST, "",
          "The time of one orbit, in place of `a`."),
    PARAM(OrbitKeys, e, PARAM_DOUBLE, "0", 0, LARGEST_ECCENTRICITY, "",
          "The eccentricity: 1 is a parabola, and more a hyperbola."),
    PARAM(OrbitKeys, inclination_deg, PARAM_DOUBLE, "0", -360, 360, "°",
          "The tilt of its plane; past 90 it goes round backwards."),
    PARAM(OrbitKeys, node_deg, PARAM_DOUBLE, "0", -1e9, 1e9, "°",
          "The longitude at which it rises through the plane, from x."),
    PARAM(OrbitKeys, periapsis_deg, PARAM_DOUBLE, "0", -1e9, 1e9, "°",
          "The angle from that node to the periapsis."),
    PARAM(OrbitKeys, mean_anomaly_deg, PARAM_DOUBLE, NULL, -LARGEST_ANOMALY_DEG,
          LARGEST_ANOMALY_DEG, "°",
          "The time since periapsis, as an angle. Without either anomaly, it starts there."),
    PARAM(OrbitKeys, true_anomaly_deg, PARAM_DOUBLE, NULL, -1e9, 1e9, "°",
          "The angle from the periapsis to the body, in place of the mean anomaly."),
    PARAM(OrbitKeys, plane, PARAM_CHOICE, "\"system\"", 0, 0, "",
          "What the angles refer to: the x-y plane, or the equator of what it is around.",
          .choices = ORBIT_PLANES),
    {0},
};

bool primary_find(const Roster *roster, const char *name, Primary *primary, Error *error) {
    if (roster->count == 0) {
        return FAIL_INPUT(error, "no body comes before it to be around; list that one first");
    }
    const int named = name ? roster_find(roster, name, error) : -1;
    const bool is_center = name && named < 0;
    if (is_center && strcasecmp(name, "barycenter") != 0 && strcasecmp(name, "barycentre") != 0) {
        error_locate(error, "\"around\" must name an earlier body");
        return false;
    }
    const int body = named < 0 ? roster->heaviest : named;
    *primary = (Primary){.state = is_center ? roster_barycenter(roster) : roster->bodies[body],
                         .body = body,
                         .equator = basis_with_pole(roster_cohort(roster, body)->spin_axis)};
    return true;
}

void primary_carry(const Primary *primary, Orbiter *state) {
    state->at = vec3d_add(state->at, primary->state.at);
    state->velocity = vec3d_add(state->velocity, primary->state.velocity);
}

bool primary_pull(const Primary *primary, double G, double mass, double *gm, Error *error) {
    *gm = G * (primary->state.mass + mass);
    return *gm > 0 || FAIL_INPUT(error, "%s",
                                 G > 0 ? "neither it nor what it is around has mass, so there is "
                                         "no orbit; give that body a \"mass\""
                                       : "there are no orbits where G is 0");
}

static bool periapsis_settle(const OrbitKeys *keys, Conic *conic, Error *error) {
    const double e = keys->e;
    if (!isnan(keys->a) + !isnan(keys->periapsis) + !isnan(keys->period) != 1) {
        return FAIL_INPUT(error, "give an orbit's size by just one of a, periapsis and period");
    }
    if (!isnan(keys->period) && e >= 1) {
        return FAIL_INPUT(error,
                          "with e = %.17g it never returns, and has no period; give its "
                          "periapsis",
                          e);
    }
    if (!isnan(keys->a) && e == 1) {
        return FAIL_INPUT(error, "with e = 1 it is a parabola, which has no a; give its periapsis");
    }
    if (keys->a < 0 && e < 1) {
        return FAIL_INPUT(error, "a is below 0, as only a hyperbola's is; make e greater than 1");
    }
    double a = fabs(keys->a);
    if (!isnan(keys->period)) {
        const double root = precise_cbrt(keys->period / (2 * PRECISE_PI));
        a = precise_cbrt(conic->gm) * root * root;
    }
    conic->periapsis = isnan(a) ? keys->periapsis : a * fabs(1 - e);
    return conic->periapsis >= 1 / SYSTEM_LARGEST ||
           FAIL_INPUT(error, "the orbit passes through the centre of what it is around; make it "
                             "larger, or give a position and a velocity");
}

bool orbiter_check(const Orbiter *state, Error *error) {
    const Vec3d both[] = {state->at, state->velocity};
    for (int i = 0; i < 2; i++) {
        if (!(fabs(both[i].x) <= SYSTEM_LARGEST && fabs(both[i].y) <= SYSTEM_LARGEST &&
              fabs(both[i].z) <= SYSTEM_LARGEST)) {
            return FAIL_INPUT(error, "its %s would be more than %g; choose other units",
                              i ? "speed" : "distance", SYSTEM_LARGEST);
        }
    }
    return true;
}

bool orbit_keys_settle(const OrbitKeys *keys, const Primary *primary, double G, Orbiter *state,
                       Error *error) {
    const Basis plane = keys->plane == PLANE_EQUATOR ? primary->equator : basis_unturned();
    Conic conic = {
        .e = keys->e,
        .axes = conic_axes(&plane, keys->inclination_deg, keys->node_deg, keys->periapsis_deg)};
    if (!primary_pull(primary, G, state->mass, &conic.gm, error) ||
        !periapsis_settle(keys, &conic, error)) {
        return false;
    }
    const bool is_mean = !isnan(keys->mean_anomaly_deg);
    if (is_mean && !isnan(keys->true_anomaly_deg)) {
        return FAIL_INPUT(error, "give either the mean anomaly or the true one");
    }
    const double true_deg = stated_or(keys->true_anomaly_deg, 0);
    if (!conic_reaches(&conic, true_deg)) {
        return FAIL_INPUT(error,
                          "with e = %.17g it never reaches a true anomaly of %g°; stay "
                          "within ±%.9g°",
                          conic.e, true_deg,
                          precise_atan2(sqrt(conic.e * conic.e - 1), -1) / PRECISE_DEGREE);
    }
    const Orbiter about =
        is_mean ? conic_at_mean(&conic, keys->mean_anomaly_deg) : conic_at_true(&conic, true_deg);
    state->at = about.at;
    state->velocity = about.velocity;
    primary_carry(primary, state);
    return orbiter_check(state, error);
}

static bool orbit_settle(const Whereabouts *keys, const WhereaboutsQuery *query,
                         const Primary *primary, Orbiter *state, Error *error) {
    if (!isnan(keys->position.x) || !isnan(keys->velocity.x)) {
        return FAIL_AT(query->json, keys->orbit, query->path, error,
                       "give either an \"orbit\", or a \"position\" and a \"velocity\"");
    }
    OrbitKeys orbit;
    if (!params_read_member(query->json, query->node, query->path, "orbit",
                            (ParamBinding){ORBIT_PARAMS, &orbit}, error)) {
        return false;
    }
    if (!orbit_keys_settle(&orbit, primary, query->G, state, error)) {
        json_locate(query->json, keys->orbit, query->path, error);
        return false;
    }
    return true;
}

bool whereabouts_settle(const Whereabouts *keys, const WhereaboutsQuery *query, Orbiter *state,
                        int *around, Error *error) {
    Primary primary = {.body = -1};
    if ((keys->around || keys->orbit) &&
        !primary_find(query->roster, keys->around, &primary, error)) {
        json_locate(query->json, keys->around ? json_member(query->node, "around") : keys->orbit,
                    query->path, error);
        return false;
    }
    Orbiter placed = {.at = vector_or_zero(keys->position),
                      .velocity = vector_or_zero(keys->velocity),
                      .mass = query->mass};
    primary_carry(&primary, &placed);
    if (keys->orbit && !orbit_settle(keys, query, &primary, &placed, error)) {
        return false;
    }
    state->at = placed.at;
    state->velocity = placed.velocity;
    *around = primary.body;
    return true;
}
